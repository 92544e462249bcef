/* overrides.c: settings from GLOAM_* variables and from the command line. */
#include <ctype.h>
#include <string.h>

#include "content/capsule.h"
#include "content/library.h"

static const char world_prefix[] = "worlds.";
static const char kind_prefix[] = "kinds.";

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static Yaml outside_value(Arena *arena, const char *origin, const char *key, const char *text)
{
    return (Yaml){YAML_SCALAR, .file = arena_copy_text(arena, origin ? origin : "--set"),
                  .key = arena_copy_text(arena, key), .text = arena_copy_text(arena, text)};
}

static void answer_with(Library *library, Answer *answer, const char *origin, const char *key,
                        const char *text)
{
    Yaml value = outside_value(&library->arena, origin, key, text);
    answer->value = arena_copy(&library->arena, &value, 1, sizeof value);
}

/* An empty variable counts as unset, since that is how Compose and shells pass on a missing one. */
static void answer_from_environment(Library *library, const char *prefix, Answer *answer)
{
    Text variable = {0};
    text_add(&variable, "GLOAM_%s%s", prefix, answer->name);
    for (uint32_t i = 0; i < variable.length; i++) {
        unsigned char letter = (unsigned char)variable.bytes[i];
        variable.bytes[i] = (char)(isalnum(letter) ? toupper(letter) : '_');
    }
    for (char *const *entry = library->options->environment; *entry; entry++) {
        if (!starts_with(*entry, text_get(&variable)))
            continue;
        const char *rest = *entry + variable.length;
        if (rest[0] != '=' || !rest[1])
            continue;
        answer_with(library, answer, text_get(&variable), answer->name, rest + 1);
        capsule_keep_override(library->problems, prefix, answer->name, rest + 1);
    }
    text_free(&variable);
}

static void answer_from_override(Library *library, const char *prefix, const Override *override,
                                 Answers *answers)
{
    Unknown unknown = {.wrong = override->key + strlen(prefix)};
    for (uint32_t i = 0; i < answers->count; i++) {
        if (strcmp(answers->items[i].name, unknown.wrong) == 0) {
            answer_with(library, &answers->items[i], override->origin, override->key,
                        override->value);
            return;
        }
    }
    for (uint32_t i = 0; i < answers->count; i++)
        unknown_offer(&unknown, answers->items[i].name);
    Yaml place = outside_value(&library->arena, override->origin, override->key, "");
    unknown_report(&unknown, "setting", &place, library->problems);
}

void overrides_answer(Library *library, const char *prefix, Answers *answers)
{
    const ContentOptions *options = library->options;
    if (!options)
        return;
    for (uint32_t i = 0; options->environment && i < answers->count; i++)
        answer_from_environment(library, prefix, &answers->items[i]);
    for (size_t i = 0; i < options->override_count; i++) {
        const char *key = options->overrides[i].key;
        bool for_a_part = starts_with(key, world_prefix) || starts_with(key, kind_prefix);
        if (!starts_with(key, prefix) || (!*prefix && for_a_part))
            continue;
        library->overrides_used[i] = true;
        capsule_keep_override(library->problems, "", key, options->overrides[i].value);
        answer_from_override(library, prefix, &options->overrides[i], answers);
    }
}

static void report_unused(Library *library, const Override *override, const Shelf *shelf)
{
    const char *name = strchr(override->key, '.') + 1;
    const char *dot = strchr(name, '.');
    Yaml place = outside_value(&library->arena, override->origin, override->key, name);
    if (!dot) {
        yaml_error(&place, library->problems, "`%.80s` names no setting; write %ss.NAME.SETTING",
                   override->key, shelf->what);
        return;
    }
    place.text = arena_format(&library->arena, "%.*s", (int)(dot - name), name);
    const char *origin = shelf == &library->worlds ? copies_origin(library, place.text) : NULL;
    if (origin) {
        yaml_error(&place, library->problems, "copies share their settings; write worlds.%s%.80s",
                   origin, dot);
        return;
    }
    /* A known kind, or a world that is served, is passed over only after another error. */
    if (shelf_read(shelf, &place, library->problems) != NO_ID && !library->problems->errors)
        yaml_error(&place, library->problems, "the world `%s` is not served; add it to `worlds`",
                   place.text);
}

void overrides_report_unused(Library *library)
{
    const ContentOptions *options = library->options;
    for (size_t i = 0; i < options->override_count; i++) {
        const Override *override = &options->overrides[i];
        if (library->overrides_used[i])
            continue;
        if (starts_with(override->key, kind_prefix))
            report_unused(library, override, &library->kinds);
        else if (!options->skip_worlds)
            report_unused(library, override, &library->worlds);
    }
}
