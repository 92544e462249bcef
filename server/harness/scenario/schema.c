/* The keys are those that the readers check. This file adds what each holds and means. */
#include "harness/scenario/schema.h"

#include <string.h>

#include "harness/scenario/scenario.h"

typedef struct {
    const char *key, *shape, *about; /* A NULL key ends the list. */
} Gloss;

static const Gloss of_file[] = {
    {"seconds", "number", "How long it runs."},
    {"seed", "seed", "The first seed. By default 1."},
    {"seeds", "whole", "How many consecutive seeds to run. By default 1."},
    {"at_least", "number", "The least share of seeds with which each expectation holds."},
    {"at_most", "number", "The greatest share of seeds with which each expectation holds."},
    {"world", "world", "Any settings of a world."},
    {"map", "text", "A text map."},
    {"map_file", "path", "A map, from this file's folder."},
    {"world_file", "path", "In place of a map: a world's file, from this file's folder."},
    {"creatures", "list of listed_creature", "The creatures that it starts with."},
    {"players", "list of listed_player", "The players that it starts with."},
    {"script", "list of script_line", "What is done, and when."},
    {"expect", "list of expectation", "What must happen."},
    {"brains", "mapping of brain", "Brains and rules, added to the game's or replacing them."},
    {"kinds", "mapping of kind", "Kinds, added to the game's or replacing them."},
    {"items", "mapping of item", "Items, added to the game's or replacing them."},
    {"loot", "mapping of loot_table", "Loot tables, added to the game's or replacing them."},
    {NULL, NULL, NULL},
};

static const Gloss of_lines[] = {
    {"name", "text", "Its name."},
    {"kind", "some kind_name", "Its kind."},
    {"at", "cell", "Where it starts."},
    {"facing", "direction", "The way that it looks."},
    {"group", "text", "Creatures of the same group are a pack."},
    {"route", "list of cell", "Its route, which loops."},
    {"alert_route", "list of cell", "Its route when it is alerted."},
    {"health", "number", "What it starts with."},
    {"with", "kind", "Changes any of the kind's settings for this one."},
    {"items", "item_counts", "Besides its kit. A negative count takes some away."},
    {"invulnerable", "flag", "Whether they lose no health."},
    {"t", "number", "When, in seconds."},
    {"every", "number", "Repeats it at this interval."},
    {"until", "number", "The end of `every` or `when`."},
    {"when", "check", "Waits until these facts hold."},
    {"who", "some text", "A name, a kind, or a list of them."},
    {"to", "cell", "A cell."},
    {"target", "some text", "A name, a kind, or a list of them."},
    {"item", "item_name", "An item."},
    {"count", "whole", "How many."},
    {"amount", "number", "How much damage."},
    {"by", "some text", "Who deals it."},
    {"carries", "number", "How far the sound carries."},
    {"open_doors", "flag", "Whether they open the doors in their way."},
    {"between", "list of number", "At some moment between two times."},
    {"always", "flag or list of number", "Throughout the run, or between two times."},
    {"at_least", "number", "The lowest that will do."},
    {"at_most", "number", "The highest that will do."},
    {"over", "number", "It must be more than this."},
    {"under", "number", "It must be less than this."},
    {"enters", "some text", "They go into this state."},
    {"never", "some text", "They are never in this state."},
    {"times", "range", "How often, for each of `who`. By default at least once."},
    {"how_many", "range", "Of `who`, for how many it is so. By default all."},
    {"in_all", "range", "How often, summed over `who`."},
    {"where", "facts", "Narrows `who`."},
    {"within", "number", "How close `near` is. By default 0.5."},
    {"from", "cell or some text", "For `distance` and `farthest`: a cell, or some characters."},
    {"corpses", "range", "How many corpses the world has."},
    {"total", "mapping of range", "How many of each item the world holds."},
    {"flags", "mapping of range", "The flags of the world, or of `who`."},
    {"objective", "text", "A part of the objective."},
    {NULL, NULL, NULL},
};

/* A key with no gloss may hold anything. */
static void add_keys(Schema *schema, json_t *mapping, const char *const *keys, const Gloss *glosses)
{
    for (; *keys; keys++) {
        const Gloss *gloss = glosses;
        while (gloss->key && strcmp(gloss->key, *keys) != 0)
            gloss++;
        schema_add_key(
            schema, mapping, *keys,
            schema_described(schema, gloss->key ? gloss->shape : "anything", gloss->about));
    }
}

static json_t *mapping_of(Schema *schema, const char *const *keys, const Gloss *glosses)
{
    json_t *mapping = schema_mapping();
    add_keys(schema, mapping, keys, glosses);
    return mapping;
}

static json_t *requiring(json_t *mapping, json_t *keys)
{
    json_object_set_new(mapping, "required", keys);
    return mapping;
}

static json_t *facts(Schema *schema)
{
    json_t *mapping = mapping_of(schema, fact_helper_keys, of_lines);
    const char *shape = NULL;
    const char *key;
    for (size_t i = 0; (key = fact_key(i, &shape)); i++)
        schema_add_key(schema, mapping, key,
                       schema_described(schema, shape, "A fact about `who`."));
    return mapping;
}

static json_t *check(Schema *schema)
{
    json_t *mapping = facts(schema);
    add_keys(schema, mapping, check_own_keys, of_lines);
    return mapping;
}

static json_t *script_line(Schema *schema)
{
    json_t *mapping = mapping_of(schema, script_keys, of_lines);
    add_keys(schema, mapping, (const char *[]){"who", NULL}, of_lines);
    json_t *names = json_array();
    for (Verb verb = 0; verb < VERB_COUNT; verb++) {
        json_array_append_new(names, json_string(verb_name(verb)));
        add_keys(schema, mapping, verb_keys(verb), of_lines);
    }
    schema_add_key(schema, mapping, "do",
                   json_pack("{so ss}", "enum", names, "description", "What is done."));
    return requiring(mapping, json_pack("[s]", "do"));
}

static json_t *of_events(Schema *schema)
{
    json_t *mapping = mapping_of(schema, expectation_event_keys, of_lines);
    add_keys(schema, mapping, (const char *[]){"who", "enters", NULL}, of_lines);
    json_t *names = json_array();
    for (TraceEvent event = TRACE_SAMPLE + 1; event < TRACE_EVENT_COUNT; event++) {
        const TraceForm *form = trace_form(event);
        json_array_append_new(names, json_string(form->name));
        for (size_t i = 0; form->fields[i].name; i++) {
            const char *shape =
                form->fields[i].type == FIELD_ITEMS ? "mapping of range" : "some text";
            schema_add_key(schema, mapping, form->fields[i].name,
                           schema_described(schema,
                                            form->fields[i].type == FIELD_NUMBER ? "range" : shape,
                                            "A field of the event."));
        }
    }
    schema_add_key(schema, mapping, "event",
                   json_pack("{so ss}", "enum", names, "description", "An event of the trace."));
    return mapping;
}

static json_t *expectation(Schema *schema)
{
    json_t *of_facts = check(schema);
    add_keys(schema, of_facts, expectation_fact_keys, of_lines);
    return json_pack("{s{s[{s[s]} {s[s]}]} so so}", "if", "anyOf", "required", "event", "required",
                     "enters", "then", of_events(schema), "else", of_facts);
}

void scenario_define_schema(Schema *schema)
{
    schema_define(schema, "bounds", mapping_of(schema, range_keys, of_lines));
    schema_define(schema, "range", schema_shape(schema, "number or list of number or bounds"));
    schema_define(schema, "facts", facts(schema));
    schema_define(schema, "check", check(schema));
    schema_define(schema, "script_line", script_line(schema));
    schema_define(schema, "expectation", expectation(schema));
    schema_define(schema, "listed_player", mapping_of(schema, scenario_player_keys, of_lines));
    schema_define(schema, "listed_creature",
                  requiring(mapping_of(schema, scenario_creature_keys, of_lines),
                            json_pack("[ss]", "kind", "at")));
    schema_define(
        schema, "scenario",
        requiring(mapping_of(schema, scenario_keys, of_file), json_pack("[s]", "seconds")));
}
