/* look.c: the free-form `look` of kinds and items. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "content/library.h"
#include "content/yaml/decimal.h"

/* Every client is sent every look as it joins. */
enum { MOST_BYTES = 16384, BYTES_A_VALUE = 8 };

static Look read_scalar(Arena *arena, const Yaml *value)
{
    const char *text = value->text;
    Decimal decimal;
    if (!value->quoted && (!strcasecmp(text, "true") || !strcasecmp(text, "false")))
        return (Look){LOOK_BOOL, .truth = !strcasecmp(text, "true")};
    if (!value->quoted && decimal_read(text, 1, &decimal) && !decimal.percent) {
        char *end;
        errno = 0;
        int64_t whole = strtoll(text, &end, 10);
        if (!*end && !errno)
            return (Look){LOOK_INT, .whole = whole};
        double real = strtod(text, NULL);
        if (isfinite(real))
            return (Look){LOOK_REAL, .real = real};
    }
    return (Look){LOOK_TEXT, .text = arena_copy_text(arena, text)};
}

/* A mapping adds to the one under it, key by key. Anything else replaces what is under it. */
static Look convert(Library *library, const Yaml *value, Look under)
{
    Arena *arena = &library->defs->arena;
    if (value->type == YAML_SCALAR)
        return read_scalar(arena, value);
    bool is_map = value->type == YAML_MAP;
    uint32_t inherited = is_map && under.type == LOOK_MAP ? under.count : 0;
    Look *members = ARENA_NEW(arena, Look, inherited + value->count);
    Look look = {is_map ? LOOK_MAP : LOOK_LIST, .members = members, .count = inherited};
    for (uint32_t i = 0; i < inherited; i++)
        members[i] = under.members[i];
    for (uint32_t i = 0; i < value->count; i++) {
        const Yaml *item = &value->items[i];
        uint32_t at = 0;
        while (at < inherited && strcmp(members[at].key, item->key) != 0)
            at++;
        if (at == inherited)
            at = look.count++;
        members[at] = convert(library, item, members[at]);
        members[at].key = is_map ? arena_copy_text(arena, item->key) : NULL;
    }
    return look;
}

/* Returns about how many bytes it takes. */
static size_t check(const Yaml *value, uint32_t depth, Problems *problems)
{
    size_t bytes = BYTES_A_VALUE + strlen(value->key) + strlen(value->text);
    if (value->type == YAML_NOTHING)
        yaml_error(value, problems, "`%.60s` has no value; one that starts with # needs quotes",
                   value->key);
    if (depth == LOOK_MAX_DEPTH && value->type > YAML_SCALAR) {
        yaml_error(value, problems, "a `look` may be nested only %d deep", LOOK_MAX_DEPTH);
        return bytes;
    }
    for (uint32_t i = 0; i < value->count && bytes <= MOST_BYTES; i++)
        bytes += check(&value->items[i], depth + 1, problems);
    return bytes;
}

Look look_read(Library *library, const Yaml *value, Look under)
{
    Problems *problems = library->problems;
    if (!yaml_is_map(value, problems) || value->type == YAML_NOTHING)
        return under;
    uint32_t errors = problems->errors;
    if (check(value, 0, problems) > MOST_BYTES)
        yaml_key_error(value, problems,
                       "this `look` is larger than 16 KB; name a file that clients have instead");
    return problems->errors == errors ? convert(library, value, under) : under;
}
