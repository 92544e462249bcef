/* fragments.c: a designer's own words, which are expanded where they are used.
 *
 * A fragment hides a built-in word of the same name, so a word added to the vocabulary never
 * changes the meaning of an existing brain. */
#include <string.h>

#include "content/brains/compiler.h"

enum { MOST_FRAGMENTS = 1024 };

static const Field fields[] = {
    PART("takes", Fragment, takes, "some name",
         "The names of its parameters. The body writes them <name>."),
    PART("is", Fragment, body, "tree or amount",
         "Its body: a word, a list of words, or a number. Required."),
};
const Form fragment_form = FORM("key", fields);

Fragment *find_fragment(const Compiler *compiler, const char *name)
{
    for (uint32_t i = 0; i < compiler->fragments.count; i++)
        if (strcmp(compiler->fragments.items[i].source->key, name) == 0)
            return &compiler->fragments.items[i];
    return NULL;
}

static bool check_takes(Compiler *compiler, const Fragment *fragment)
{
    uint32_t errors = compiler->problems->errors;
    if (fragment->take_count > WORD_MAX_PARAMS) {
        yaml_error(fragment->takes, compiler->problems, "a fragment may take only %d parameters",
                   WORD_MAX_PARAMS);
        return false;
    }
    for (uint32_t i = 0; i < fragment->take_count; i++) {
        const char *name = "";
        if (!yaml_name(&fragment->takes[i], &name, compiler->problems))
            continue;
        for (uint32_t j = 0; j < i; j++)
            if (strcmp(fragment->takes[j].text, name) == 0)
                yaml_error(&fragment->takes[i], compiler->problems,
                           "the parameter `%s` is listed twice", name);
    }
    return compiler->problems->errors == errors;
}

/* A broken one has no body. It is kept, so that its uses are not reported as unknown words. */
static Fragment read_fragment(Compiler *compiler, const Yaml *value)
{
    Fragment fragment = {.source = value, .body = value};
    if (yaml_get(value, "takes")) {
        fragment.body = NULL;
        if (form_read(&fragment_form, value, &fragment, &compiler->library->arena,
                      compiler->problems))
            yaml_require(value, "is", compiler->problems);
        fragment.takes = yaml_each(fragment.takes, &fragment.take_count);
        if (!check_takes(compiler, &fragment))
            fragment.body = NULL;
    }
    if (fragment.body && fragment.body->type == YAML_NOTHING) {
        yaml_mismatch(fragment.body, "a word, a list of words or a number", compiler->problems);
        fragment.body = NULL;
    }
    return fragment;
}

void declare_fragments(Compiler *compiler)
{
    for (uint32_t i = 0; i < compiler->parts.count; i++) {
        const Yaml *map = compiler->parts.items[i].fragments;
        if (!yaml_is_map(map, compiler->problems))
            continue;
        for (uint32_t j = 0; j < map->count; j++) {
            if (!yaml_key_is_name(&map->items[j], compiler->problems))
                continue;
            Fragment fragment = read_fragment(compiler, &map->items[j]);
            fragment.included = i + 1 < compiler->parts.count;
            Fragment *old = find_fragment(compiler, map->items[j].key);
            if (old)
                *old = fragment;
            else if (compiler->fragments.count == MOST_FRAGMENTS)
                compiler_halt(compiler, fragment.source, "has more than 1024 fragments");
            else
                ARRAY_PUSH(compiler->fragments, fragment);
        }
    }
}

typedef struct {
    Compiler *compiler;
    const char *names[WORD_MAX_PARAMS];
    const Yaml *values[WORD_MAX_PARAMS];
    uint32_t count;
    bool failed;
} Expansion;

static void put_argument(Expansion *expansion, Yaml *place)
{
    Arena *arena = &expansion->compiler->library->arena;
    Unknown unknown = {.wrong = place->text};
    size_t length = strlen(place->text) - 2;
    for (uint32_t i = 0; i < expansion->count; i++) {
        if (strlen(expansion->names[i]) != length ||
            strncmp(expansion->names[i], place->text + 1, length) != 0)
            continue;
        Yaml argument = *expansion->values[i];
        argument.key = place->key;
        argument.key_line = argument.line;
        *place = argument;
        return;
    }
    for (uint32_t i = 0; i < expansion->count; i++)
        unknown_offer(&unknown, arena_format(arena, "<%s>", expansion->names[i]));
    unknown_report(&unknown, "parameter", place, expansion->compiler->problems);
    expansion->failed = true;
}

/* `value` is a copy that still shares its items with the body. */
static void put_arguments(Expansion *expansion, Yaml *value)
{
    if (!compiler_spend(expansion->compiler, value)) {
        expansion->failed = true;
    } else if (value->text[0] == '<' && value->text[strlen(value->text) - 1] == '>') {
        put_argument(expansion, value);
    } else if (value->count) {
        Yaml *items = arena_copy(&expansion->compiler->library->arena, value->items, value->count,
                                 sizeof *items);
        value->items = items;
        for (uint32_t i = 0; i < value->count; i++)
            put_arguments(expansion, &items[i]);
    }
}

const Yaml *fragment_enter(Compiler *compiler, Fragment *fragment, const Use *use)
{
    fragment->used = true;
    if (compiler->expanding_count == FRAGMENT_MAX_DEPTH)
        compiler_halt(compiler, use->source, "has fragments more than 32 deep; flatten them");
    if (!fragment->body || compiler->halted)
        return NULL;
    Expansion expansion = {.compiler = compiler, .count = fragment->take_count};
    for (uint32_t i = 0; i < expansion.count; i++)
        expansion.names[i] = fragment->takes[i].text;
    if (!match_arguments(compiler, use, expansion.names, expansion.count, expansion.values))
        return NULL;
    for (uint32_t i = 0; i < expansion.count; i++) {
        if (!expansion.values[i]) {
            yaml_error(use->source, compiler->problems, "`%s` needs `%s`; add it", use->name,
                       expansion.names[i]);
            return NULL;
        }
    }
    Yaml *body = arena_copy(&compiler->library->arena, fragment->body, 1, sizeof *body);
    put_arguments(&expansion, body);
    if (expansion.failed)
        return NULL;
    compiler->expanding[compiler->expanding_count++] = fragment;
    return body;
}

void fragment_leave(Compiler *compiler)
{
    compiler->expanding_count--;
}

/* A fragment may fairly stand in its own argument, so a repeat counts as a circle only once it has
 * run into a limit. */
bool fragments_report_circle(Compiler *compiler)
{
    for (uint32_t end = compiler->expanding_count; end-- > 0;) {
        const Fragment *fragment = compiler->expanding[end];
        for (uint32_t start = end; start-- > 0;) {
            if (compiler->expanding[start] != fragment)
                continue;
            Text circle = {0};
            for (uint32_t i = start; i < end; i++)
                text_add(&circle, "%s -> ", compiler->expanding[i]->source->key);
            yaml_key_error(fragment->source, compiler->problems,
                           "fragments go in a circle: %s%s; remove one step", text_get(&circle),
                           fragment->source->key);
            text_free(&circle);
            return true;
        }
    }
    return false;
}

void fragments_note_unused(const Compiler *compiler)
{
    for (uint32_t i = 0; i < compiler->fragments.count; i++) {
        const Fragment *fragment = &compiler->fragments.items[i];
        if (!fragment->used && !fragment->included)
            problems_note(compiler->problems, fragment->source->file, fragment->source->key_line,
                          "the fragment `%s` is never used, so it is not checked",
                          fragment->source->key);
    }
}
