#include "harness/scenario/terms.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "content/content.h"
#include "sim/items.h"

/* What fixed point may be out by, after a few sums. */
#define ROUNDING 0.001

bool read_moment(const Reader *reader, const Yaml *value, Moment *out)
{
    Fix seconds = 0;
    if (!yaml_number(value, 0, SCENARIO_MOST_SECONDS, &seconds, reader->problems))
        return false;
    *out = fix_ticks(seconds, reader->defs->tick_rate);
    return true;
}

double moment_seconds(const Defs *defs, Moment moment)
{
    return (double)moment / defs->tick_rate;
}

bool read_cell(const Reader *reader, const Yaml *value, Cell *out)
{
    return yaml_cell(value, reader->map->width, reader->map->height, out, reader->problems);
}

bool read_floor(const Reader *reader, const Yaml *value, Cell *out)
{
    if (!read_cell(reader, value, out))
        return false;
    const Map *map = reader->map;
    Terrain terrain = map->terrain[(size_t)out->y * map->width + out->x];
    const char *obstacle = terrain == TERRAIN_FLOOR ? NULL : terrain_name(terrain);
    for (uint32_t i = 0; i < map->markers.count; i++) {
        const Marker *marker = &map->markers.items[i];
        if (marker->type == MARKER_DOOR && !marker->open && cell_equal(marker->cell, *out))
            obstacle = "a closed door";
    }
    if (obstacle)
        yaml_error(value, reader->problems, "nobody can stand on cell [%d, %d], which is %s",
                   out->x, out->y, obstacle);
    return !obstacle;
}

static void read_bound(const Reader *reader, const Yaml *value, double slack, double *out)
{
    Fix number = 0;
    if (yaml_number(value, -FIX(32767), FIX(32767), &number, reader->problems))
        *out = fix_to_double(number) + slack;
}

const char *const range_keys[] = {"at_least", "at_most", "over", "under", NULL};

Range read_range(const Reader *reader, const Yaml *value)
{
    Range range = {value != NULL, -INFINITY, INFINITY};
    if (!value)
        return range;
    if (value->type == YAML_SCALAR) {
        read_bound(reader, value, 0, &range.high);
        range.low = range.high - ROUNDING;
        range.high += ROUNDING;
    } else if (value->type == YAML_LIST && value->count == 2) {
        read_bound(reader, &value->items[0], -ROUNDING, &range.low);
        read_bound(reader, &value->items[1], ROUNDING, &range.high);
    } else if (value->type == YAML_MAP && value->count) {
        yaml_check_keys(value, range_keys, reader->problems);
        read_bound(reader, yaml_get(value, "at_least"), -ROUNDING, &range.low);
        read_bound(reader, yaml_get(value, "at_most"), ROUNDING, &range.high);
        read_bound(reader, yaml_get(value, "over"), ROUNDING, &range.low);
        read_bound(reader, yaml_get(value, "under"), -ROUNDING, &range.high);
    } else {
        yaml_mismatch(value, "a number, [low, high] or a bound such as {at_least: 2}",
                      reader->problems);
    }
    if (range.low > range.high)
        yaml_error(value, reader->problems, "no number lies in the range given for `%s`",
                   value->key);
    return range;
}

bool range_holds(Range range, double value)
{
    return value >= range.low && value <= range.high;
}

ItemRanges read_item_ranges(const Reader *reader, const Yaml *value)
{
    if (!yaml_is_map(value, reader->problems))
        return (ItemRanges){0};
    ItemRange *items = ARENA_NEW(reader->arena, ItemRange, value->count);
    for (uint32_t i = 0; i < value->count; i++) {
        const Yaml *entry = &value->items[i];
        Yaml name = {YAML_SCALAR,
                     .file = entry->file,
                     .line = entry->key_line,
                     .key_line = entry->key_line,
                     .key = value->key,
                     .text = entry->key};
        items[i].item = content_read_item(reader->defs, &name, reader->problems);
        items[i].count = read_range(reader, entry);
    }
    return (ItemRanges){items, value->count};
}

bool item_ranges_hold(ItemRanges ranges, const World *world, uint32_t inventory)
{
    for (uint32_t i = 0; i < ranges.count; i++)
        if (!range_holds(ranges.items[i].count,
                         items_count(world, inventory, ranges.items[i].item)))
            return false;
    return true;
}

static bool same_text(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool state_within(const char *state, const char *outer)
{
    size_t length = strlen(outer);
    return state && !strncmp(state, outer, length) && (!state[length] || state[length] == '.');
}

static Choices read_among(const Reader *reader, const Yaml *value, const char *what,
                          const char *const *known, uint32_t known_count,
                          bool (*matches)(const char *known, const char *written))
{
    uint32_t count = 0;
    const Yaml *each = yaml_each(value, &count);
    if (value && !count)
        yaml_mismatch(value, "a name or a list of names", reader->problems);
    Choices choices = {ARENA_NEW(reader->arena, const char *, count), 0};
    for (uint32_t i = 0; i < count; i++) {
        const char *text = NULL;
        if (!yaml_text(&each[i], &text, reader->problems))
            continue;
        uint32_t at = 0;
        while (at < known_count && !matches(known[at], text))
            at++;
        if (at < known_count) {
            choices.items[choices.count++] = text;
            continue;
        }
        Unknown unknown = {.wrong = text};
        for (at = 0; at < known_count; at++)
            unknown_offer(&unknown, known[at]);
        unknown_report(&unknown, what, &each[i], reader->problems);
    }
    return choices;
}

Choices read_choices(const Reader *reader, const Yaml *value, const char *what,
                     const char *const *known, uint32_t known_count)
{
    return read_among(reader, value, what, known, known_count, same_text);
}

Choices read_states(const Reader *reader, const Yaml *value)
{
    const Names *states = &reader->defs->states;
    return read_among(reader, value, "state", states->items, states->count, state_within);
}

bool choices_include(Choices choices, const char *name)
{
    for (uint32_t i = 0; name && i < choices.count; i++)
        if (same_text(choices.items[i], name))
            return true;
    return false;
}

bool states_include(Choices states, const char *state)
{
    for (uint32_t i = 0; i < states.count; i++)
        if (state_within(state, states.items[i]))
            return true;
    return false;
}

static bool is_character_kind(const Defs *defs, const char *name)
{
    KindId kind = defs_find_kind(defs, name);
    return kind != NO_ID && defs->kinds.items[kind].role <= ROLE_CREATURE;
}

/* Listed, or the KIND#N of a creature that a spawner may make. */
static bool is_name(const Reader *reader, const char *text)
{
    for (uint32_t i = 0; i < reader->listed->actors.count; i++)
        if (same_text(reader->listed->actors.items[i].name, text))
            return true;
    char *kind = arena_copy_text(reader->arena, text), *hash = strchr(kind, '#');
    if (!hash || hash[1] < '1' || hash[1] > '9' || hash[1 + strspn(hash + 1, "0123456789")])
        return false;
    *hash = '\0';
    return is_character_kind(reader->defs, kind);
}

static void report_stranger(const Reader *reader, const Yaml *value)
{
    Unknown unknown = {.wrong = value->text};
    for (uint32_t i = 0; i < reader->listed->actors.count; i++)
        unknown_offer(&unknown, reader->listed->actors.items[i].name);
    for (uint32_t i = 0; i < reader->defs->kinds.count; i++) {
        const Kind *kind = &reader->defs->kinds.items[i];
        if (kind->role <= ROLE_CREATURE && defs_find_kind(reader->defs, kind->name) == i)
            unknown_offer(&unknown, kind->name);
    }
    unknown_report(&unknown, "name or kind", value, reader->problems);
}

static const char corpse_prefix[] = "corpse:";

static WhoTerm read_who_term(const Reader *reader, const Yaml *value, int may)
{
    WhoTerm term = {"", WHO_NOBODY};
    const size_t prefix = sizeof corpse_prefix - 1;
    if (((may & WHO_MAY_BE_NOBODY) && value->type == YAML_NOTHING) ||
        !yaml_text(value, &term.text, reader->problems))
        return term;
    if (is_name(reader, term.text))
        term.type = WHO_NAME;
    else if (is_character_kind(reader->defs, term.text))
        term.type = WHO_KIND;
    else if ((may & WHO_MAY_BE_CORPSE) && !strncmp(term.text, corpse_prefix, prefix) &&
             is_name(reader, term.text + prefix))
        term = (WhoTerm){term.text + prefix, WHO_CORPSE};
    else if (!(may & WHO_MAY_BE_NOBODY) || !same_text(term.text, "none"))
        report_stranger(reader, value);
    return term;
}

Who read_who(const Reader *reader, const Yaml *value, int may)
{
    if (!value)
        return (Who){0};
    bool listed = value->type == YAML_LIST && value->count;
    uint32_t count = listed ? value->count : 1;
    WhoTerm *terms = ARENA_NEW(reader->arena, WhoTerm, count);
    for (uint32_t i = 0; i < count; i++)
        terms[i] = read_who_term(reader, listed ? &value->items[i] : value, may);
    return (Who){terms, count};
}

bool who_includes(Who who, const Scene *scene, const Actor *actor, bool or_dead)
{
    for (uint32_t i = 0; i < who.count; i++) {
        const WhoTerm *term = &who.terms[i];
        if (term->type == WHO_KIND
                ? (or_dead || actor->presence == ACTOR_LIVING) &&
                      same_text(term->text, scene->world->defs->kinds.items[actor->kind].name)
                : term->type != WHO_NOBODY && same_text(term->text, actor->name))
            return true;
    }
    return false;
}

static bool term_includes_name(const WhoTerm *term, const Scene *scene, const char *name)
{
    const size_t prefix = sizeof corpse_prefix - 1;
    if (!name || term->type == WHO_NOBODY)
        return !name && term->type == WHO_NOBODY;
    if (term->type == WHO_CORPSE)
        return !strncmp(name, corpse_prefix, prefix) && same_text(name + prefix, term->text);
    if (term->type == WHO_NAME)
        return same_text(name, term->text);
    for (uint32_t i = 0; i < scene->cast->actors.count; i++)
        if (scene->cast->actors.items[i].name == name)
            return who_includes((Who){term, 1}, scene, &scene->cast->actors.items[i], true);
    return false;
}

bool who_includes_name(Who who, const Scene *scene, const char *name)
{
    for (uint32_t i = 0; i < who.count; i++)
        if (term_includes_name(&who.terms[i], scene, name))
            return true;
    return false;
}

Spot read_spot(const Reader *reader, const Yaml *value)
{
    Spot spot = {.given = value != NULL};
    if (value && value->type == YAML_LIST && value->count &&
        strspn(value->items[0].text, "-.0123456789"))
        read_cell(reader, value, &spot.cell);
    else
        spot.who = read_who(reader, value, 0);
    return spot;
}

bool spot_place(const Spot *spot, const Scene *scene, const Actor *self, bool farthest, Vec *out)
{
    *out = cell_centre(spot->cell);
    int64_t best = -1;
    for (uint32_t i = 0; spot->who.count && i < scene->cast->actors.count; i++) {
        const Actor *other = &scene->cast->actors.items[i];
        if (other == self || !who_includes(spot->who, scene, other, false))
            continue;
        int64_t distance = vec_distance_squared(self->position, other->position);
        if (best < 0 || (farthest ? distance > best : distance < best)) {
            best = distance;
            *out = other->position;
        }
    }
    return best >= 0 || !spot->who.count;
}

void describe_yaml(const Yaml *value, Text *text)
{
    if (value->type == YAML_NOTHING || value->type == YAML_SCALAR) {
        text_add(text, "%s", value->type == YAML_SCALAR ? value->text : "null");
        return;
    }
    bool is_map = value->type == YAML_MAP;
    text_add(text, "%c", is_map ? '{' : '[');
    for (uint32_t i = 0; i < value->count; i++) {
        text_add(text, "%s%s%s", i ? ", " : "", is_map ? value->items[i].key : "",
                 is_map ? ": " : "");
        describe_yaml(&value->items[i], text);
    }
    text_add(text, "%c", is_map ? '}' : ']');
}

void describe_items(const World *world, uint32_t inventory, Text *text)
{
    text_add(text, "{");
    for (uint32_t at = inventory; at; at = items_next(world, at))
        text_add(text, "%s%s: %d", at == inventory ? "" : ", ",
                 world->defs->items.items[items_at(world, at)->item].name,
                 items_at(world, at)->count);
    text_add(text, "}");
}
