#include "support/saving.h"

#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#define MARK "\ufeff"

const Saving savings[] = {
    {"a byte order mark", "UTF-8", MARK, "\n"},
    {"two byte order marks", "UTF-8", MARK MARK, "\n"},
    {"CRLF", "UTF-8", "", "\r\n"},
    {"CRLF made twice", "UTF-8", "", "\r\r\n"},
    {"lone CR", "UTF-8", "", "\r"},
    {"UTF-16LE", "UTF-16LE", MARK, "\r\n"},
    {"UTF-16BE", "UTF-16BE", MARK, "\r"},
    {"UTF-16LE with no mark", "UTF-16LE", "", "\n"},
    {"UTF-16BE with no mark", "UTF-16BE", "", "\n"},
    {"plain", "UTF-8", "", "\n"},
};
const Saving saving_notepad = {"Notepad's Unicode", "UTF-16LE", MARK, "\r\n"};
const Saving saving_windows_1252 = {"Windows-1252", "WINDOWS-1252", "", "\r\n"};

Text saving_bytes(const Saving *saving, const char *text)
{
    Text lines = {0};
    text_add(&lines, "%s", saving->mark);
    while (*text) {
        size_t length = strcspn(text, "\n");
        text_add(&lines, "%.*s%s", (int)length, text, text[length] ? saving->line_end : "");
        text += length + (text[length] != '\0');
    }
    size_t left = lines.length, room = 4 * left;
    Text bytes = {NEW(char, room + 1), 0, (uint32_t)room + 1};
    char *in = lines.bytes, *out = bytes.bytes;
    iconv_t converter = iconv_open(saving->encoding, "UTF-8");
    assert_int_equal(iconv(converter, &in, &left, &out, &room), 0);
    iconv_close(converter);
    bytes.length = (uint32_t)(out - bytes.bytes);
    text_free(&lines);
    return bytes;
}

void saving_write(const Saving *saving, const char *folder, const char *name, const char *text)
{
    Text bytes = saving_bytes(saving, text), draft_name = {0};
    text_add(&draft_name, "%s~", name);
    char *draft = test_write_file(folder, text_get(&draft_name), "");
    FILE *file = fopen(draft, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes.bytes, 1, bytes.length, file), bytes.length);
    assert_int_equal(fclose(file), 0);
    char *path = strndup(draft, strlen(draft) - 1);
    assert_int_equal(rename(draft, path), 0);
    free(path);
    free(draft);
    text_free(&draft_name);
    text_free(&bytes);
}
