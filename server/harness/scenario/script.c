#include "harness/scenario/script.h"

#include <string.h>

#include "content/content.h"

typedef struct {
    const char *name;
    const char *keys[4]; /* Those that it adds. They end with NULL. */
    bool needs_spot;
} VerbForm;

static const VerbForm verbs[VERB_COUNT] = {
    [VERB_SNEAK] = {"sneak", {"to", "target", "open_doors"}, true},
    [VERB_WALK] = {"walk", {"to", "target", "open_doors"}, true},
    [VERB_SPRINT] = {"sprint", {"to", "target", "open_doors"}, true},
    [VERB_STOP] = {"stop", {NULL}, false},
    [VERB_FACE] = {"face", {"to", "target"}, true},
    [VERB_STRIKE] = {"strike", {"to", "target", "item"}, false},
    [VERB_SHOOT] = {"shoot", {"to", "target", "item"}, false},
    [VERB_HIDE] = {"hide", {NULL}, false},
    [VERB_UNHIDE] = {"unhide", {NULL}, false},
    [VERB_USE] = {"use", {NULL}, false},
    [VERB_HARVEST] = {"harvest", {"target", "item"}, false},
    [VERB_RELOAD] = {"reload", {"item"}, false},
    [VERB_EAT] = {"eat", {"item"}, false},
    [VERB_CRAFT] = {"craft", {"item"}, false},
    [VERB_DROP] = {"drop", {"item", "count"}, false},
    [VERB_GIVE] = {"give", {"item", "count", "target"}, false},
    [VERB_RESPAWN] = {"respawn", {NULL}, false},
    [VERB_LEAVE] = {"leave", {NULL}, false},
    [VERB_JOIN] = {"join", {NULL}, false},
    [VERB_TELEPORT] = {"teleport", {"to"}, true},
    [VERB_DAMAGE] = {"damage", {"amount", "by"}, false},
    [VERB_FREEZE] = {"freeze", {NULL}, false},
    [VERB_THAW] = {"thaw", {NULL}, false},
    [VERB_SOUND] = {"sound", {"to", "carries"}, true},
};

static bool read_verb(const Reader *reader, const Yaml *value, Verb *out)
{
    const char *text = NULL;
    if (!yaml_text(value, &text, reader->problems))
        return false;
    for (*out = 0; *out < VERB_COUNT; (*out)++)
        if (strcmp(text, verbs[*out].name) == 0)
            return true;
    Unknown unknown = {.wrong = text};
    for (Verb verb = 0; verb < VERB_COUNT; verb++)
        unknown_offer(&unknown, verbs[verb].name);
    unknown_report(&unknown, "verb", value, reader->problems);
    *out = 0;
    return false;
}

const char *const script_keys[] = {"t", "do", "every", "until", "when", NULL};

const char *verb_name(Verb verb)
{
    return verbs[verb].name;
}

const char *const *verb_keys(Verb verb)
{
    return verbs[verb].keys;
}

static void check_keys(const Reader *reader, const Yaml *map, Verb verb)
{
    const char *keys[12] = {0};
    size_t count = 0;
    for (; script_keys[count]; count++)
        keys[count] = script_keys[count];
    if (verb != VERB_SOUND)
        keys[count++] = "who";
    for (const char *const *key = verbs[verb].keys; *key; key++)
        keys[count++] = *key;
    yaml_check_keys(map, keys, reader->problems);
}

static void read_timing(const Reader *reader, const Yaml *map, ScriptLine *line)
{
    static const char *const none[] = {NULL};
    const Yaml *when = yaml_get(map, "when"), *until = yaml_get(map, "until");
    line->waits = when != NULL;
    if (when)
        line->when = check_read(reader, when, none);
    read_moment(reader, yaml_get(map, "t"), &line->first);
    if (read_moment(reader, yaml_get(map, "every"), &line->every))
        line->every = MAX(line->every, 1);
    line->last = reader->last;
    if (until && !line->every && !when)
        yaml_key_error(until, reader->problems, "`until` needs `every` or `when`");
    else if (read_moment(reader, until, &line->last) && line->last < line->first)
        yaml_error(until, reader->problems, "`until` is before `t`");
    if (line->first > reader->last)
        problems_note(reader->problems, map->file, map->line,
                      "this line is never done: the scenario ends before it");
}

static bool is_player(const Reader *reader, const WhoTerm *term)
{
    const Defs *defs = reader->defs;
    if (term->type == WHO_KIND)
        return defs_find_kind(defs, term->text) == defs->player;
    for (uint32_t i = 0; i < reader->listed->actors.count; i++)
        if (strcmp(reader->listed->actors.items[i].name, term->text) == 0)
            return reader->listed->actors.items[i].kind == defs->player;
    return term->type == WHO_NOBODY;
}

static void read_doers(const Reader *reader, const Yaml *map, ScriptLine *line)
{
    if (line->verb == VERB_SOUND)
        return;
    const Yaml *who = yaml_require(map, "who", reader->problems);
    line->who = read_who(reader, who, 0);
    for (uint32_t i = 0; line->verb < VERB_TELEPORT && i < line->who.count; i++)
        if (!is_player(reader, &line->who.terms[i]))
            yaml_error(who, reader->problems,
                       "only a player can be told to `%s`, and `%s` follows its brain",
                       verbs[line->verb].name, line->who.terms[i].text);
}

static void read_object(const Reader *reader, const Yaml *map, ScriptLine *line)
{
    const Yaml *to = yaml_get(map, "to"), *target = yaml_get(map, "target");
    line->spot = (Spot){.given = to || target, .who = read_who(reader, target, 0)};
    if (to && target)
        yaml_error(map, reader->problems, "give `to` or `target`, not both");
    else if (!line->spot.given && verbs[line->verb].needs_spot)
        yaml_require(map, "to", reader->problems);
    else if (line->verb == VERB_TELEPORT)
        read_floor(reader, to, &line->spot.cell);
    else
        read_cell(reader, to, &line->spot.cell);

    if (line->verb == VERB_DROP || line->verb == VERB_GIVE)
        yaml_require(map, "item", reader->problems);
    yaml_whole(yaml_get(map, "count"), 1, ITEM_MAX_COUNT, &line->count, reader->problems);
    yaml_flag(yaml_get(map, "open_doors"), &line->open_doors, reader->problems);
    line->item = content_read_item(reader->defs, yaml_get(map, "item"), reader->problems);
    line->by = read_who(reader, yaml_get(map, "by"), 0);
    if (line->verb == VERB_DAMAGE)
        yaml_number(yaml_require(map, "amount", reader->problems), 0, FIX(32767), &line->amount,
                    reader->problems);
    if (line->verb == VERB_SOUND)
        yaml_number(yaml_require(map, "carries", reader->problems), 0, FIX(GRID_MAX_SIDE),
                    &line->amount, reader->problems);
}

ScriptLine script_line_read(const Reader *reader, const Yaml *map)
{
    ScriptLine line = {.item = NO_ID};
    if (!yaml_is_map(map, reader->problems) ||
        !read_verb(reader, yaml_require(map, "do", reader->problems), &line.verb))
        return line;
    check_keys(reader, map, line.verb);
    read_timing(reader, map, &line);
    read_doers(reader, map, &line);
    read_object(reader, map, &line);
    return line;
}
