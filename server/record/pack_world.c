/* pack_world.c: a World's share of a checkpoint. It is read over a new world of the same content.
 */
#include <stdlib.h>
#include <string.h>

#include "record/members.h"
#include "record/pack.h"

static void pack_flags(Codec *codec, Fix **flags, const Names *names)
{
    bool given = *flags != NULL;
    codec_bool(codec, &given);
    if (given && !*flags)
        *flags = NEW(Fix, names->count);
    for (uint32_t i = 0; given && i < names->count; i++) {
        PACK(codec, (*flags)[i]);
        codec_require(codec, (*flags)[i] >= -FIX_MAX, "a flag is out of range");
    }
}

/* clang-format off */
#define WALKER(X)                                                                                  \
    X(INSIDE, position, &world->grid) X(WITHIN, stamina, 0, FIX_ONE) X(ONE, winded)                \
    X(NEARBY, push) X(ONE, push_ticks)
#define CHARACTER(X)                                                                               \
    X(CHARS, name) X(BLOCK, secret_hash) X(ONE, guest) X(ONE, online) X(ONE, present) X(ONE, dead) \
    X(ONE, invulnerable) X(ONE, body) X(APART, walker) X(WITHIN, health, 0, FIX_MAX)               \
    X(WITHIN, hunger, 0, FIX_ONE) X(APART, flags) X(ONE, items)                                    \
    X(WITHIN, shots_fired, 0, ITEM_MAX_COUNT) X(ONE, last_input) X(ONE, last_action)               \
    X(ONE, moved_at) X(ONE, weapon_ready_at) X(ONE, reloaded_at) X(ONE, use_ready_at)              \
    X(ONE, step_sound_at) X(ONE, respawn_at) X(ONE, leaves_at) X(NEARBY, hid_from) X(ONE, placed)  \
    X(ONE, placed_at)
/* clang-format on */

static void pack_characters(Codec *codec, const Packing *packing, World *world)
{
    PACK_COUNT(codec, world->characters);
    for (uint32_t i = 0; i < world->characters.count && !codec->failed; i++) {
        Character *character = &world->characters.items[i];
        PACK_MEMBERS(codec, character, CHARACTER);
        PACK_MEMBERS(codec, &character->walker, WALKER);
        pack_secret(codec, packing, character->secret_hash);
        pack_flags(codec, &character->flags, &world->defs->player_flags);
    }
}

/* clang-format off */
#define ENTITY(X)                                                                                  \
    X(ONE, id) X(ONE, flags) X(UNDER, role, ROLE_COUNT) X(UNDER, kind, world->defs->kinds.count)   \
    X(INSIDE, position, &world->grid) X(WITHIN, health, 0, FIX_MAX) X(ONE, wire_id)                \
    X(ONE, changed) X(ONE, leg) X(ONE, target) X(UNDER, shown, world->defs->kinds.count)           \
    X(UNDER, state, world->defs->states.count) X(ONE, facing) X(UNDER, mood, MOOD_COUNT)           \
    X(UNDER, gait, GAIT_COUNT) X(ONE, health_share) X(ONE, part) X(ONE, items) X(ONE, claimed_by)
#define SPACE_NODE(X) X(INSIDE, position, &world->grid) X(APART, entry) X(ONE, tags)
#define SPACE(X)                                                                                   \
    X(APART, columns) X(APART, rows) X(APART, buckets) X(APART, nodes) X(APART, entries)           \
    X(BLOCK, free_blocks)
/* clang-format on */

/* The buckets follow from the nodes, given the order in which they were added. */
static void pack_space(Codec *codec, World *world)
{
    Space *space = &world->space;
    PACK_MEMBERS(codec, space, SPACE);
    Indexes order = {0};
    for (int32_t i = 0; codec->out && i < space->columns * space->rows; i++) {
        const SpaceBucket *bucket = &space->buckets[i];
        for (uint32_t at = bucket->first; at < bucket->first + bucket->count; at++)
            if (space->entries.items[at].slot != SPACE_END)
                ARRAY_PUSH(order, space->entries.items[at].slot);
    }
    PACK_COUNT(codec, order);
    PACK_EACH(codec, order.items, order.count);
    if (!codec->out) {
        space_clear(space);
        for (uint32_t i = 0; i < order.count && !codec->failed; i++) {
            uint32_t slot = order.items[i];
            if (codec_require(codec, slot < world->slots_used, "the index of places is wrong"))
                space_add(space, slot, space->nodes[slot].position, space->nodes[slot].tags);
        }
    }
    free(order.items);
}

static void pack_slots(Codec *codec, World *world)
{
    for (uint32_t slot = 0; slot < world->slots_used && !codec->failed; slot++) {
        PACK_MEMBERS(codec, &world->entities[slot], ENTITY);
        PACK_MEMBERS(codec, &world->space.nodes[slot], SPACE_NODE);
    }
    pack_space(codec, world);
    PACK_EACH(codec, world->generations, world->slots_used);
    PACK_EACH(codec, world->moving, world->slots_used / 64 + 1);
    PACK_EACH(codec, world->history, (size_t)world->slots_used * world->history_depth);
    for (uint32_t i = 0; i < world->free_count; i++)
        PACK(codec, world->free_slots[(world->free_first + i) % world->slot_capacity]);
}

/* What the Nav knows of the ground follows from the cells. */
static void pack_grid(Codec *codec, World *world)
{
    Grid *grid = &world->grid;
    const void *bytes = grid->flags;
    uint32_t cells = (uint32_t)grid->width * (uint32_t)grid->height;
    uint32_t size = cells;
    codec_span(codec, &bytes, &size);
    if (codec->out || !codec_expect(codec, size == cells))
        return;
    const uint8_t *flags = bytes;
    for (uint32_t i = 0; i < cells; i++) {
        if (grid->flags[i] == flags[i])
            continue;
        if (!codec_require(codec, grid->flags[i] & flags[i] & CELL_GATE,
                           "a cell has changed that never can"))
            return;
        Cell cell = cell_at((int32_t)i % grid->width, (int32_t)i / grid->width);
        grid_set_flags(grid, cell, flags[i]);
        nav_cell_changed(world->nav, cell);
    }
}

/* clang-format off */
#define CORPSE(X)                                                                                  \
    X(ONE, record) X(ONE, rots_at_ms) X(ONE, entity) X(ONE, group) X(ONE, heap_at)                 \
    X(ONE, container)
/* clang-format on */

static void pack_corpse(Codec *codec, Corpse *corpse)
{
    PACK_MEMBERS(codec, corpse, CORPSE);
}

/* clang-format off */
#define DOOR(X)                                                                                    \
    X(ONE, entity) X(ONE, swing_ends_at) X(LINK, key, world->defs->items.count) X(ONE, locked)     \
    X(ONE, starts_locked) X(ONE, starts_open) X(ONE, swinging)
/* clang-format on */

static void pack_doors(Codec *codec, World *world)
{
    PACK_COUNT(codec, world->doors);
    for (uint32_t i = 0; i < world->doors.count; i++)
        PACK_MEMBERS(codec, &world->doors.items[i], DOOR);
}

#define ITEM_NODE(X) X(APART, holding) X(ONE, next)

static void pack_item_node(Codec *codec, ItemNode *node)
{
    PACK_MEMBERS(codec, node, ITEM_NODE);
    pack_holding(codec, &node->holding);
}

#define DEATH(X) X(ONE, who) X(ONE, by)

static void pack_death(Codec *codec, Death *death)
{
    PACK_MEMBERS(codec, death, DEATH);
}

/* clang-format off */
#define TOTALS(X) X(WITHIN, made, 0, INT64_MAX / 2) X(WITHIN, destroyed, 0, INT64_MAX / 2)
#define WORLD(X)                                                                                   \
    X(APART, defs) X(APART, def) X(APART, seed) X(WITHIN, tick, 1, UINT32_MAX)                     \
    X(ONE, clock_base_ms) X(WITHIN, hour, 0, FIX(24)) X(WITHIN, daylight, 0, FIX_ONE)              \
    X(ONE, next_record) X(APART, grid) X(APART, nav) X(APART, space) X(APART, walker_rules)        \
    X(APART, events) X(APART, changes) X(APART, bookings) X(APART, texts) X(APART, flags)          \
    X(LINK, rules_state, world->defs->states.count) X(CHARS, objective) X(APART, containers)       \
    X(APART, entities) X(WITHIN, slots_used, furnished, it->slot_capacity) X(APART, slot_capacity) \
    X(APART, corpse_room) X(EACH, counts) X(APART, characters) X(LIST, present) X(APART, corpses)  \
    X(APART, doors) X(APART, item_totals) X(APART, generations) X(APART, free_slots)               \
    X(UNDER, free_first, it->slot_capacity) X(WITHIN, free_count, 0, it->slots_used)               \
    X(ONE, wire_ids_drawn) X(APART, moving) X(APART, history) X(APART, history_depth)              \
    X(APART, character_by_name) X(APART, door_by_cell) X(LIST, free_characters)                    \
    X(LIST, free_corpses) X(LIST, rot_heap) X(LIST, swinging_doors) X(APART, item_nodes)           \
    X(ONE, free_item_node) X(APART, deaths) X(LIST, bumped) X(APART, found) X(ONE, loot_rng)       \
    X(ONE, place_rng)
/* clang-format on */

void pack_world(Codec *codec, const Packing *packing, World *world)
{
    uint32_t furnished = world->slots_used;
    PACK_MEMBERS(codec, world, WORLD);
    if (codec->failed)
        return;
    pack_grid(codec, world);
    pack_slots(codec, world);
    pack_characters(codec, packing, world);
    pack_table(codec, &world->character_by_name);
    pack_flags(codec, &world->flags, &world->defs->flags);
    PACK_EACH(codec, world->containers, world->def->container_count);
    PACK_ARRAY(codec, world->corpses, pack_corpse);
    pack_doors(codec, world);
    PACK_ARRAY(codec, world->item_nodes, pack_item_node);
    PACK_ARRAY(codec, world->deaths, pack_death);
    for (uint32_t i = 0; i < world->defs->items.count; i++)
        PACK_MEMBERS(codec, &world->item_totals[i], TOTALS);
    pack_nav(codec, world->nav, world->slots_used);
}
