#include "fuzz/support/editor.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/rig/fuzz.h"
#include "fuzz/support/phrases.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t most) __attribute__((weak));
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed);

static bool writes_yaml;

void editor_start(bool yaml)
{
    writes_yaml = yaml;
}

typedef struct {
    const char *start, *end;
} Span;

/* `with` is to take the place of `part`. */
typedef struct {
    Span all, part;
    Text with;
    Rng rng;
} Edit;

static bool in_number(char letter)
{
    return isdigit((unsigned char)letter) || letter == '.';
}

static bool in_name(char letter)
{
    return isalpha((unsigned char)letter) || letter == '_';
}

static bool in_line(char letter)
{
    return letter != '\n';
}

/* A run of such letters, at random. It may be empty. */
static Span any_run(Edit *edit, bool (*belongs)(char))
{
    Span all = edit->all;
    const char *start = all.start + rng_below(&edit->rng, (uint32_t)(all.end - all.start));
    while (start < all.end && !belongs(*start))
        start++;
    Span run = {start, start};
    while (run.start > all.start && belongs(run.start[-1]))
        run.start--;
    while (run.end < all.end && belongs(*run.end))
        run.end++;
    return run;
}

static void add_span(Edit *edit, Span span)
{
    text_add_bytes(&edit->with, span.start, (size_t)(span.end - span.start));
}

static Span indent_of(Span line)
{
    return (Span){line.start, line.start + strspn(line.start, " ")};
}

/* Chooses the place before some line, and writes that line's indent. Returns the line. */
static Span open_line(Edit *edit)
{
    Span line = any_run(edit, in_line);
    edit->part = (Span){line.start, line.start};
    add_span(edit, indent_of(line));
    return line;
}

static void copy_line(Edit *edit)
{
    open_line(edit);
    Span line = any_run(edit, in_line);
    add_span(edit, (Span){indent_of(line).end, line.end});
    text_add(&edit->with, "\n");
}

static void add_setting(Edit *edit)
{
    open_line(edit);
    phrases_setting(&edit->with, &edit->rng);
    text_add(&edit->with, "\n");
}

/* In place of the rest of a line that takes a word. */
static void rephrase(Edit *edit)
{
    static const struct {
        const char *key;
        PhraseUse use;
    } keys[] = {{"when: ", PHRASE_CONDITION},
                {"then: ", PHRASE_EFFECT},
                {"enter: ", PHRASE_EFFECT},
                {"exit: ", PHRASE_EFFECT},
                {"do: ", PHRASE_TREE}};
    for (int tries = 0; tries < 40; tries++) {
        Span line = any_run(edit, in_line);
        const char *at = line.start + strspn(line.start, " -");
        for (size_t i = 0; i < COUNT_OF(keys); i++) {
            if (strncmp(at, keys[i].key, strlen(keys[i].key)) != 0)
                continue;
            edit->part = (Span){at + strlen(keys[i].key), line.end};
            phrases_word(&edit->with, &edit->rng, keys[i].use, rng_below(&edit->rng, 3));
            return;
        }
    }
}

static void choose(Edit *edit)
{
    uint32_t way = rng_below(&edit->rng, writes_yaml ? 12 : 7);
    if (way < 3) {
        edit->part = any_run(edit, in_number);
        text_add(&edit->with, "%s", phrases_number(&edit->rng));
    } else if (way < 5) {
        bool (*belongs)(char) = way == 3 ? in_name : in_number;
        edit->part = any_run(edit, belongs);
        add_span(edit, any_run(edit, belongs));
    } else if (way == 5) {
        edit->part = any_run(edit, in_line);
    } else if (way == 6) {
        copy_line(edit);
    } else if (way < 9) {
        add_setting(edit);
    } else {
        rephrase(edit);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed)
{
    char *text = fuzz_copy_text(bytes, size);
    Edit edit = {{text, text + size}, .rng = rng_stream(seed, 0)};
    if (size && rng_below(&edit.rng, writes_yaml ? 8 : 3))
        choose(&edit);
    size_t after = edit.part.end ? (size_t)(edit.all.end - edit.part.end) : 0;
    size_t before = edit.part.end ? (size_t)(edit.part.start - text) : 0;
    if (edit.part.end && before + edit.with.length + after <= most) {
        memcpy(mempcpy(bytes + before, text_get(&edit.with), edit.with.length), edit.part.end,
               after);
        size = before + edit.with.length + after;
    } else {
        size = LLVMFuzzerMutate(bytes, size, most);
    }
    text_free(&edit.with);
    free(text);
    return size;
}
