#include "base/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

#include "base/memory.h"

const char *encoding_wide(uint8_t first, uint8_t second)
{
    if ((first == 0xff && second == 0xfe) || (first && !second))
        return "UTF-16LE";
    if ((first == 0xfe && second == 0xff) || (!first && second))
        return "UTF-16BE";
    return NULL;
}

static const char *convert(Text *text, const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (converter == (iconv_t)-1)
        return "this system cannot read UTF-16; save it as UTF-8";
    Text converted = {0};
    char *in = text->bytes;
    size_t left = text->length;
    bool fine = true;
    while (left && fine) {
        char block[16384];
        char *out = block;
        size_t room = sizeof block;
        fine = iconv(converter, &in, &left, &out, &room) != (size_t)-1 || errno == E2BIG;
        text_add_bytes(&converted, block, sizeof block - room);
    }
    iconv_close(converter);
    text_free(text);
    *text = converted;
    return fine ? NULL : "its UTF-16 text is damaged or cut short";
}

/* A file that was converted to CRLF twice has \r\r\n, which ends one line. */
static void end_lines_alike(Text *text)
{
    char *out = memchr(text->bytes, '\r', text->length);
    if (!out)
        return;
    for (const char *at = out; *at;) {
        size_t returns = strspn(at, "\r");
        at += returns;
        if (*at != '\n') {
            memset(out, '\n', returns);
            out += returns;
        }
        size_t plain = strcspn(at, "\r");
        memmove(out, at, plain);
        out += plain;
        at += plain;
    }
    *out = '\0';
    text->length = (uint32_t)(out - text->bytes);
}

const char *encoding_decode(Text *text)
{
    const char *wide =
        text->length < 2 ? NULL : encoding_wide((uint8_t)text->bytes[0], (uint8_t)text->bytes[1]);
    const char *why = wide ? convert(text, wide) : NULL;
    if (why || !text->length)
        return why;
    if (strlen(text->bytes) != text->length)
        return "it holds zero bytes, so it is not text in UTF-8 or UTF-16";
    uint32_t marks = 0;
    while (strncmp(text->bytes + marks, "\xef\xbb\xbf", 3) == 0)
        marks += 3;
    text->length -= marks;
    if (marks)
        memmove(text->bytes, text->bytes + marks, (size_t)text->length + 1);
    end_lines_alike(text);
    return NULL;
}

const Lookalike *encoding_lookalike(const char *at)
{
    static const char hard[] = "a no-break space; type a plain space in its place";
    static const char wide[] = "a space of another width; type a plain space in its place";
    static const char unseen[] = "an invisible character; type that part again";
    static const char curly[] = "a curly quote; type a straight one in its place";
    static const Lookalike all[] = {
        {"\u00a0", false, hard},   {"\u202f", false, hard},   {"\u2007", false, hard},
        {"\u2002", false, wide},   {"\u2003", false, wide},   {"\u2009", false, wide},
        {"\u3000", false, wide},   {"\u200b", false, unseen}, {"\u2060", false, unseen},
        {"\ufeff", false, unseen}, {"\u2018", true, curly},   {"\u2019", true, curly},
        {"\u201c", true, curly},   {"\u201d", true, curly},   {"\u201e", true, curly},
    };
    for (size_t i = 0; (uint8_t)*at >= 0xc0 && i < COUNT_OF(all); i++)
        if (strncmp(at, all[i].bytes, strlen(all[i].bytes)) == 0)
            return &all[i];
    return NULL;
}

const Lookalike *encoding_find_lookalike(const char *line)
{
    const Lookalike *found = NULL;
    for (; !found && *line && *line != '\n'; line++)
        found = encoding_lookalike(line);
    return found;
}

const char *encoding_line(const char *text, int line)
{
    for (; line > 1 && *text; text++)
        line -= *text == '\n';
    return text;
}

int encoding_line_of(const char *text, const char *at)
{
    int line = 1;
    for (; text < at && *text; text++)
        line += *text == '\n';
    return line;
}

size_t encoding_character_size(const char *text)
{
    enum { LONGEST = 4 };
    for (size_t size = 1; size <= LONGEST && text[size - 1]; size++)
        if (text_is_printable(text, size))
            return size;
    return 0;
}
