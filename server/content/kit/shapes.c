#include "content/kit/shapes.h"

#include <stdlib.h>
#include <string.h>

#include "defs/world_def.h"

const Section *shape_section(size_t index)
{
    static const Section sections[] = {
        {"config", &config_form, "The top of `gloam.yaml`."},
        {"bench_mix", &bench_mix_form, "One of `bench.mixes`."},
        {"world", &world_form,
         "A file under `worlds/`. It may also set, by name, any counter that a brain declares "
         "under `world.memory`."},
        {"generate", &generate_form, "A map that is made from a seed."},
        {"terrain", &terrain_form, "The meaning of the tiles of a Tiled map."},
        {"spawner", &spawner_form, "One of a world's `spawners`."},
        {"player_spawn", &player_spawn_form, "One of a world's `player_spawns`."},
        {"object", &object_form, "One of a world's `objects`."},
        {"kind", &kind_form,
         "An entry of a file under `kinds/`. A creature may also set whatever its brain declares "
         "under `settings`."},
        {"item", &item_form, "An entry of `items.yaml`."},
        {"weapon", &weapon_form, "What makes an item a weapon."},
        {"consume", &consume_form, "What eating or applying an item does."},
        {"recipe", &recipe_form, "How a player makes an item."},
        {"loot_row", &loot_row_form, "A row of a loot table, in full."},
        {"brain", &brain_form, "A file under `brains/` or `rules/`."},
        {"setting", &brain_setting_form, "One of a brain's `settings`, in full."},
        {"fragment", &fragment_form, "A fragment that has parameters."},
        {"state", &state_form, "One of a brain's `states`."},
        {"reaction", &reaction_form, "A rule that changes no state."},
        {"transition", &transition_form, "A rule that leads to a state."},
        {"home", &home_form, "A rule that says where `to: home` leads."},
        {"modifier", &modifier_form, "A rule that changes how long conditions wait."},
        {"interrupt", &interrupt_form, "Work that suspends a state's own."},
        {"group_rule", &group_rule_form, "A rule that runs once for a whole group."},
    };
    return index < COUNT_OF(sections) ? &sections[index] : NULL;
}

const PlainShape *shape_plain(size_t index)
{
    static const PlainShape shapes[] = {
        {"text", "Any text.", NULL},
        {"name", "Up to 48 letters, digits, `_` and `-`, starting with a letter.", NULL},
        {"path", "From the folder of the file that holds it.", "text"},
        {"address", "HOST:PORT.", "text"},
        {"flag", "`true` or `false`.", NULL},
        {"number", "`2`, `2.5`, `1e3` or `30%`.", NULL},
        {"whole", "A whole number.", NULL},
        {"seed", "A whole number of up to 64 bits.", "whole"},
        {"cell", "`[x, y]`, from `[0, 0]` at the north-west corner.", NULL},
        {"area", "Two opposite corners: `[[x, y], [x, y]]`.", NULL},
        {"count", "A whole number, or `[least, most]`.", NULL},
        {"compass_point", "", NULL},
        {"direction", "A compass point, or degrees clockwise from east.",
         "compass_point or number"},
        {"place_to_appear", "Where players appear.", "cell or player_spawn"},
        {"item_counts", "A count for each item: `{ammo: 12}`.", NULL},
        {"loot_table", "An entry of `loot.yaml`: for each item, a count or a loot row.", NULL},
        {"role", "", NULL},
        {"mood", "", NULL},
        {"senses", "", NULL},
        {"slot_type", "", NULL},
        {"terrain_name", "", NULL},
        {"kind_name", "The name of a kind.", NULL},
        {"item_name", "The name of an item.", NULL},
        {"loot_name", "The name of a loot table.", NULL},
        {"brain_name", "The name of a file under `brains/` or `rules/`, less its ending.", NULL},
        {"world_name", "The name of a file under `worlds/`, less its ending.", NULL},
        {"faction_name", "The name of a faction.", NULL},
        {"declaration", "A default, a setting in full, or a group of more.", NULL},
        {"new_word", "A fragment: its body alone, or `takes` and `is`.", NULL},
        {"conditions", "A condition, or a list that must all hold.", NULL},
        {"effects", "An effect, or a list of them.", NULL},
        {"tree", "An action, condition or effect, or a list of steps.", NULL},
        {"amount", "A number, a `$setting`, a counter, or a word that works one out.", NULL},
        {"anything", "Any value.", NULL},
    };
    return index < COUNT_OF(shapes) ? &shapes[index] : NULL;
}

const char *shape_choice(const char *shape, size_t index)
{
    static const Role roles[] = {ROLE_CREATURE, ROLE_PLAYER, ROLE_DOOR, ROLE_PROP};
    if (!strcmp(shape, "role") && index < COUNT_OF(roles))
        return role_name(roles[index]);
    if (!strcmp(shape, "mood") && index < MOOD_COUNT)
        return mood_name((Mood)index);
    if (!strcmp(shape, "slot_type") && index < SLOT_TYPE_COUNT)
        return slot_type_name((SlotType)index);
    if (!strcmp(shape, "terrain_name") && index < TERRAIN_COUNT)
        return terrain_name((Terrain)index);
    if (!strcmp(shape, "compass_point") && index < COUNT_OF(compass_points))
        return compass_points[index];
    return !strcmp(shape, "senses") && index < COUNT_OF(state_senses) ? state_senses[index] : NULL;
}

/* As a person would write it: 0.05, where the nearest Fix is 0.050003. */
static double rounded(Fix value)
{
    char text[32];
    snprintf(text, sizeof text, "%.3f", fix_to_double(value));
    return strtod(text, NULL);
}

static const char *world_default(const Field *field, Arena *arena)
{
    const WorldDef usual = world_def_defaults();
    const void *member = (const char *)&usual + MIN(field->offset, sizeof usual);
    switch (field->type) {
    case FIELD_FLAG:
        return *(const bool *)member ? "true" : "false";
    case FIELD_WHOLE:
        return arena_format(arena, "%u", *(const uint32_t *)member);
    case FIELD_NUMBER:
        return arena_format(arena, "%.10g", rounded(*(const Fix *)member));
    case FIELD_CHOICE:
        return field->choices[*(const int *)member];
    default:
        return NULL;
    }
}

static Entry field_entry(const Form *form, const Field *field, Arena *arena)
{
    static const char *const shapes[FIELD_YAML + 1] = {
        [FIELD_TEXT] = "text",       [FIELD_NAME] = "name",           [FIELD_PATH] = "path",
        [FIELD_ADDRESS] = "address", [FIELD_FLAG] = "flag",           [FIELD_WHOLE] = "whole",
        [FIELD_NUMBER] = "number",   [FIELD_MILLISECONDS] = "number", [FIELD_SEED] = "seed"};
    bool whole = field->type == FIELD_WHOLE;
    const char *usual = form == &world_form ? world_default(field, arena) : field->usual;
    Entry entry = {.name = field->name,
                   .about = field->about,
                   .shape = field->shape ? field->shape : shapes[field->type],
                   .choices = field->choices,
                   .usual = usual && *usual ? usual : NULL,
                   .required = strstr(field->about, "Required.") != NULL};
    entry.bounded = whole || field->type == FIELD_NUMBER || field->type == FIELD_MILLISECONDS;
    entry.least = whole ? (double)field->least : rounded((Fix)field->least);
    entry.most = whole ? (double)field->most : rounded((Fix)field->most);
    return entry;
}

Entry number_entry(const NumberInfo *info, Arena *arena)
{
    Entry entry = {.name = info->name,
                   .about = info->about,
                   .shape = info->form == NUMBER_WHOLE ? "whole" : "number",
                   .usual = arena_format(arena, "%.10g", rounded(info->usual)),
                   .bounded = info->form != NUMBER_FLAG,
                   .least = rounded(info->least),
                   .most = rounded(info->most),
                   .roles = info->roles};
    if (info->form == NUMBER_FLAG) {
        entry.shape = "flag";
        entry.usual = info->usual ? "true" : "false";
    }
    return entry;
}

Entries section_entries(const Section *section, Arena *arena)
{
    Entries entries = {0};
    for (uint32_t i = 0; i < section->form->count; i++)
        ARRAY_PUSH(entries, field_entry(section->form, &section->form->fields[i], arena));
    for (KindNumber i = 0; section->form == &kind_form && i < KIND_NUMBER_COUNT; i++)
        ARRAY_PUSH(entries, number_entry(kind_number_info(i), arena));
    return entries;
}
