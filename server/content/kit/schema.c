#include "content/kit/schema.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "content/kit/shapes.h"
#include "content/library.h"

enum { SHORTEST_GUARDED_NAME = 4 }; /* Shorter ones are a slip away from too many good names. */

/* The loader takes quoted numbers and percentages, which a validator sees as strings. */
#define NUMBER "{'type': ['number', 'string'], 'pattern': '^[-+]?[0-9.]+([eE][-+]?[0-9]+)?%?$'}"
#define WHOLE "{'type': ['integer', 'string'], 'pattern': '^[-+]?[0-9.]+([eE][-+]?[0-9]+)?$'}"
#define PAIR_OF(item) "{'type': 'array', 'minItems': 2, 'maxItems': 2, 'items': " item "}"

static const struct {
    const char *name, *json;
} literals[] = {
    {"text", "{'type': ['string', 'number', 'boolean', 'null']}"},
    {"name", "{'type': 'string', 'pattern': '^[A-Za-z][A-Za-z0-9_-]{0,47}$'}"},
    {"flag", "{'anyOf': [{'type': 'boolean'}, {'enum': ['yes', 'no', 'on', 'off', 1, 0]}]}"},
    {"number", NUMBER},
    {"whole", WHOLE},
    {"cell", PAIR_OF(WHOLE)},
    {"area", PAIR_OF(PAIR_OF(WHOLE))},
    {"count", "{'anyOf': [" WHOLE ", " PAIR_OF(WHOLE) "]}"},
    {"anything", "{}"},
};

static json_t *parse(Schema *schema, const char *literal)
{
    char *text = arena_copy_text(&schema->arena, literal);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return json_loads(text, 0, NULL);
}

static void add_slips(Text *pattern, const char *name)
{
    for (int i = 0; name[i]; i++) {
        /* A letter is dropped or changed, or has another beside it; or two are swapped. */
        text_add(pattern, "|%.*s(.?|.%c|%c.)%s", i, name, name[i], name[i], name + i + 1);
        if (name[i + 1])
            text_add(pattern, "|%.*s%c%c%s", i, name, name[i + 1], name[i], name + i + 2);
    }
}

json_t *schema_not_a_slip(json_t *known, json_t *guarded)
{
    Text pattern = {0};
    const char *name;
    json_t *value;
    text_add(&pattern, "^((");
    json_object_foreach (known, name, value)
        text_add(&pattern, "%s|", name);
    text_add(&pattern, ")$|(?!(");
    json_object_foreach (guarded, name, value) {
        if (strlen(name) >= SHORTEST_GUARDED_NAME)
            add_slips(&pattern, name);
    }
    text_add(&pattern, ")$))");
    json_t *made = json_pack("{ss ss}", "pattern", text_get(&pattern), "patternErrorMessage",
                             "This looks misspelt. If it is a new name of yours, run `gloam kit`.");
    text_free(&pattern);
    return made;
}

json_t *schema_mapping(void)
{
    return json_pack("{s[ss] s{} sb}", "type", "object", "null", "properties",
                     "additionalProperties", false);
}

void schema_add_key(Schema *schema, json_t *mapping, const char *name, json_t *value)
{
    json_t *properties = json_object_get(mapping, "properties");
    for (const char *dot = name; (dot = strchr(dot, '.')); dot++) {
        const char *start = arena_format(&schema->arena, "%.*s", (int)(dot - name), name);
        if (!json_object_get(properties, start))
            json_object_set_new(properties, start, schema_mapping());
        json_t *group = json_object_get(properties, start);
        if (json_object_get(group, "properties"))
            schema_add_key(schema, group, dot + 1, json_incref(value));
    }
    json_object_set_new(properties, name, value);
}

/* A plain shape written out, so that limits can stand beside it. */
static json_t *literal_named(Schema *schema, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(literals); i++)
        if (strcmp(literals[i].name, name) == 0)
            return parse(schema, literals[i].json);
    return NULL;
}

static json_t *entry_schema(Schema *schema, const Entry *entry)
{
    json_t *made = NULL;
    if (entry->choices) {
        made = json_pack("{s[]}", "enum");
        for (const char *const *choice = entry->choices; *choice; choice++)
            json_array_append_new(json_object_get(made, "enum"), json_string(*choice));
    } else if (entry->bounded) {
        made = literal_named(schema, entry->shape);
        json_object_set_new(made, "minimum", json_real(entry->least));
        json_object_set_new(made, "maximum", json_real(entry->most));
    } else {
        made = schema_shape(schema, entry->shape);
    }
    json_object_set_new(made, "description", json_string(entry->about));
    if (entry->usual) {
        json_t *usual = json_loads(entry->usual, JSON_DECODE_ANY, NULL);
        json_object_set_new(made, "default", usual ? usual : json_string(entry->usual));
    }
    return made;
}

/* Lets a mapping, and the groups in it, hold numbers that a brain has yet to declare. */
static void leave_open(Schema *schema, json_t *mapping)
{
    json_t *properties = json_object_get(mapping, "properties");
    if (!properties)
        return;
    json_object_set_new(mapping, "additionalProperties", schema_shape(schema, "undeclared"));
    json_object_set_new(mapping, "propertyNames", schema_not_a_slip(properties, properties));
    const char *name;
    json_t *inner;
    json_object_foreach (properties, name, inner)
        leave_open(schema, inner);
}

/* Their limits differ from brain to brain, and are left to `gloam check`. */
static void add_brain_settings(Schema *schema, json_t *kind)
{
    const Shelf *brains = &schema->library->brains;
    for (uint32_t i = 0; i < brains->all.count; i++) {
        const Brain *brain = brains->all.items[i]->made.brain;
        for (uint32_t j = 0; brain && j < brain->setting_count; j++)
            schema_add_key(schema, kind, brain->settings[j].name,
                           schema_described(schema, "undeclared", brain->settings[j].about));
    }
}

static void add_world_extras(Schema *schema, json_t *world)
{
    const Defs *defs = schema->library->defs;
    for (uint32_t i = 0; i < generate_form.count; i++)
        schema_add_key(schema, world,
                       arena_format(&schema->arena, "generate.%s", generate_form.fields[i].name),
                       schema_described(schema, "number", generate_form.fields[i].about));
    for (uint32_t i = 0; i < defs->world_slots.count; i++)
        if (defs->world_slots.items[i]->type == SLOT_COUNTER)
            schema_add_key(schema, world, defs->world_slots.items[i]->name,
                           schema_described(schema, "number or flag",
                                            "What this counter of `world.memory` starts as."));
}

static json_t *section_schema(Schema *schema, const Section *section)
{
    json_t *made = schema_mapping();
    json_t *required = json_array();
    Entries entries = section_entries(section, &schema->arena);
    for (uint32_t i = 0; i < entries.count; i++) {
        const Entry *entry = &entries.items[i];
        schema_add_key(schema, made, entry->name, entry_schema(schema, entry));
        if (entry->required)
            json_array_append_new(required, json_string(entry->name));
    }
    free(entries.items);
    json_object_set_new(made, "required", required);
    json_object_set_new(made, "description", json_string(section->about));
    if (section->form == &kind_form)
        add_brain_settings(schema, made);
    if (section->form == &world_form)
        add_world_extras(schema, made);
    if (section->form == &kind_form || section->form == &world_form)
        leave_open(schema, made);
    return made;
}

static const Shelf *shelf_for(const Library *library, const char *shape)
{
    const struct {
        const char *shape;
        const Shelf *shelf;
    } shelves[] = {{"kind_name", &library->kinds},
                   {"item_name", &library->items},
                   {"loot_name", &library->loot},
                   {"brain_name", &library->brains},
                   {"world_name", &library->worlds}};
    for (size_t i = 0; i < COUNT_OF(shelves); i++)
        if (strcmp(shelves[i].shape, shape) == 0)
            return shelves[i].shelf;
    return NULL;
}

/* The game's present names are offered, and any other is let through. */
static json_t *content_name(Schema *schema, const char *shape)
{
    const Shelf *shelf = shelf_for(schema->library, shape);
    const Names *factions = &schema->library->defs->factions;
    if (!shelf && strcmp(shape, "faction_name") != 0)
        return NULL;
    json_t *names = json_array();
    for (uint32_t i = 0; i < (shelf ? shelf->all.count : factions->count); i++)
        json_array_append_new(names,
                              json_string(shelf ? shelf->all.items[i]->name : factions->items[i]));
    json_t *made = literal_named(schema, "name");
    json_object_set_new(made, "examples", names);
    return made;
}

static json_t *by_item(Schema *schema, const char *shape)
{
    const Shelf *items = &schema->library->items;
    json_t *made = schema_mapping();
    for (uint32_t i = 0; i < items->all.count; i++)
        schema_add_key(schema, made, items->all.items[i]->name, schema_shape(schema, shape));
    json_object_set_new(made, "additionalProperties", schema_shape(schema, shape));
    return made;
}

/* A mapping that has one of these keys is in full, and any other is read the short way. */
static json_t *full_or_short(Schema *schema, const char *key, const char *full, const char *brief)
{
    return json_pack("{s{ss s[s]} so so}", "if", "type", "object", "required", key, "then",
                     schema_shape(schema, full), "else", schema_shape(schema, brief));
}

static json_t *special(Schema *schema, const char *name)
{
    if (strcmp(name, "item_counts") == 0)
        return by_item(schema, "whole");
    if (strcmp(name, "loot_table") == 0)
        return by_item(schema, "count or loot_row");
    if (strcmp(name, "undeclared") == 0)
        return schema_shape(schema, "number or flag or mapping of undeclared");
    if (strcmp(name, "declaration") == 0)
        return full_or_short(schema, "default", "setting",
                             "number or flag or mapping of declaration");
    if (strcmp(name, "new_word") == 0)
        return full_or_short(schema, "takes", "fragment", "tree or amount");
    if (!shape_choice(name, 0))
        return NULL;
    json_t *choices = json_array();
    for (size_t i = 0; shape_choice(name, i); i++)
        json_array_append_new(choices, json_string(shape_choice(name, i)));
    return json_pack("{so}", "enum", choices);
}

static json_t *build(Schema *schema, const char *name)
{
    for (size_t i = 0; shape_section(i); i++)
        if (strcmp(shape_section(i)->name, name) == 0)
            return section_schema(schema, shape_section(i));
    for (size_t i = 0; shape_plain(i); i++)
        if (strcmp(shape_plain(i)->name, name) == 0 && shape_plain(i)->same_as)
            return schema_shape(schema, shape_plain(i)->same_as);
    json_t *(*const builders[])(Schema *, const char *) = {literal_named, content_name, special,
                                                           schema_of_words};
    json_t *made = NULL;
    for (size_t i = 0; i < COUNT_OF(builders) && !made; i++)
        made = builders[i](schema, name);
    assert(made && "a table names a shape that does not exist");
    return made;
}

void schema_define(Schema *schema, const char *name, json_t *definition)
{
    if (!schema->definitions)
        schema->definitions = json_object();
    json_object_set_new(schema->definitions, name, definition);
}

static const char *after(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

json_t *schema_shape(Schema *schema, const char *shape)
{
    const char *rest = strstr(shape, " or ");
    if (rest) {
        json_t *first =
            schema_shape(schema, arena_format(&schema->arena, "%.*s", (int)(rest - shape), shape));
        return json_pack("{s[oo]}", "anyOf", first, schema_shape(schema, after(rest, " or ")));
    }
    if ((rest = after(shape, "list of ")))
        return json_pack("{s[ss] so}", "type", "array", "null", "items",
                         schema_shape(schema, rest));
    if ((rest = after(shape, "mapping of ")))
        return json_pack("{s[ss] so}", "type", "object", "null", "additionalProperties",
                         schema_shape(schema, rest));
    if ((rest = after(shape, "some ")))
        return schema_shape(schema, arena_format(&schema->arena, "%s or list of %s", rest, rest));
    if (!json_object_get(schema->definitions, shape)) {
        schema_define(schema, shape, json_true()); /* It may hold itself. */
        schema_define(schema, shape, build(schema, shape));
    }
    return json_pack("{ss+}", "$ref", "#/definitions/", shape);
}

json_t *schema_described(Schema *schema, const char *shape, const char *about)
{
    json_t *made = schema_shape(schema, shape);
    if (about && *about)
        json_object_set_new(made, "description", json_string(about));
    return made;
}

json_t *schema_finish(Schema *schema, const char *title, const char *shape)
{
    json_t *top = schema_shape(schema, shape);
    json_t *document =
        json_pack("{ss ss ss s[o] so}", "$schema", "http://json-schema.org/draft-07/schema#",
                  "$comment", "Written by `gloam kit`, which replaces any edit.", "title", title,
                  "allOf", top, "definitions", schema->definitions);
    arena_free(&schema->arena);
    schema->definitions = NULL;
    return document;
}
