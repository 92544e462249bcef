#include "sim/corpses.h"

#include "sim/containers.h"
#include "sim/entities.h"
#include "sim/items.h"
#include "sim/places.h"
#include "sim/props.h"

/* `rot_heap` is a binary heap of indexes into `corpses`, with the first to rot on top. */

static bool rots_before(const World *world, uint32_t a, uint32_t b)
{
    const Corpse *first = &world->corpses.items[a];
    const Corpse *second = &world->corpses.items[b];
    return first->rots_at_ms != second->rots_at_ms ? first->rots_at_ms < second->rots_at_ms
                                                   : first->record < second->record;
}

static void heap_set(World *world, uint32_t at, uint32_t corpse)
{
    world->rot_heap.items[at] = corpse;
    world->corpses.items[corpse].heap_at = at;
}

/* Fills the hole at `at` with the corpse, moved up or down to where it belongs. */
static void heap_settle(World *world, uint32_t at, uint32_t corpse)
{
    const uint32_t *heap = world->rot_heap.items;
    for (; at > 0 && rots_before(world, corpse, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap_set(world, at, heap[(at - 1) / 2]);
    for (uint32_t child; (child = 2 * at + 1) < world->rot_heap.count; at = child) {
        if (child + 1 < world->rot_heap.count && rots_before(world, heap[child + 1], heap[child]))
            child++;
        if (!rots_before(world, heap[child], corpse))
            break;
        heap_set(world, at, heap[child]);
    }
    heap_set(world, at, corpse);
}

Entity *corpse_add(World *world, KindId kind, Vec position, Angle facing, uint64_t record)
{
    Entity *entity = entity_add(world, ROLE_CORPSE, kind, position, facing);
    entity->state = STATE_DEAD;
    if (world->free_corpses.count) {
        entity->part = world->free_corpses.items[--world->free_corpses.count];
    } else {
        entity->part = world->corpses.count;
        ARRAY_PUSH(world->corpses, (Corpse){0});
    }
    world->corpses.items[entity->part] = (Corpse){.record = record, .entity = entity->id};
    return entity;
}

static void schedule_rot(World *world, const Entity *corpse, uint64_t at_ms)
{
    world->corpses.items[corpse->part].rots_at_ms = at_ms;
    ARRAY_PUSH(world->rot_heap, corpse->part);
    heap_settle(world, world->rot_heap.count - 1, corpse->part);
}

static void take_away(World *world, Entity *entity, bool rotted)
{
    items_move_all(world, holder_entity(entity), HOLDER_NONE, CAUSE_ROT);
    Corpse *corpse = &world->corpses.items[entity->part];
    ARRAY_PUSH(world->changes, (Change){.type = CHANGE_CORPSE_GONE,
                                        .corpse = entity->id,
                                        .record = corpse->record,
                                        .rotted = rotted});
    uint32_t last = world->rot_heap.items[--world->rot_heap.count];
    if (last != entity->part)
        heap_settle(world, corpse->heap_at, last);
    *corpse = (Corpse){0};
    ARRAY_PUSH(world->free_corpses, entity->part);
    entity_remove(world, entity);
}

/* Not in a doorway, where a door could shut on it. */
static Vec resting_place(const World *world, Vec position)
{
    Cell floor = place_nearest_floor(world, cell_of(position));
    return cell_equal(floor, cell_of(position)) ? position : cell_centre(floor);
}

Entity *corpse_bundle_at(World *world, const Entity *player)
{
    Vec at = resting_place(world, player->position);
    uint64_t rots_at_ms = world_clock_ms(world) + (uint64_t)world->def->rot_seconds * 1000;
    SpaceQuery query = world_near(world, at, FIX_ONE, SPACE_ROLE(ROLE_CORPSE));
    for (Entity *bundle; (bundle = world_next(world, &query));) {
        /* A container may be of any prop kind, and has no place in the heap. */
        if (bundle->kind != world->defs->bundle || entity_is_container(world, bundle) ||
            !place_in_reach(world, player, bundle))
            continue;
        Corpse *corpse = &world->corpses.items[bundle->part];
        corpse->rots_at_ms = rots_at_ms;
        heap_settle(world, corpse->heap_at, bundle->part);
        return bundle;
    }
    if (world->counts[ROLE_CORPSE] >= world->def->max_corpses || !entities_have_room(world, 1))
        return NULL;
    Entity *bundle =
        corpse_add(world, world->defs->bundle, at, player->facing, world->next_record++);
    schedule_rot(world, bundle, rots_at_ms);
    return bundle;
}

void corpse_roll_loot(World *world, Entity *corpse)
{
    ARRAY_PUSH(world->changes, (Change){.type = CHANGE_CORPSE,
                                        .corpse = corpse->id,
                                        .record = world->corpses.items[corpse->part].record});
    const Kind *kind = world_kind(world, corpse);
    for (uint32_t i = 0; i < kind->loot_count; i++) {
        const LootRow *row = &kind->loot[i];
        if (!rng_chance(&world->loot_rng, row->chance))
            continue;
        int32_t count = rng_between(&world->loot_rng, row->least, row->most);
        items_move(world, HOLDER_NONE, holder_entity(corpse), row->item, count, CAUSE_LOOT);
    }
}

Entity *corpse_make(World *world, Entity *dying)
{
    Vec at = resting_place(world, dying->role == ROLE_PLAYER
                                      ? prop_way_out(world, &world->characters.items[dying->part])
                                      : dying->position);
    uint64_t record = world->next_record++;
    Entity *corpse = corpse_add(world, dying->kind, at, dying->facing, record);
    world->corpses.items[corpse->part].group = dying->role == ROLE_CREATURE ? dying->part : 0;

    items_move_all(world, holder_entity(dying), holder_entity(corpse), CAUSE_DEATH);
    corpse_roll_loot(world, corpse);

    uint32_t seconds = world->def->rot_seconds;
    if (!corpse->items)
        seconds = MIN(seconds, world->def->empty_corpse_seconds);
    /* At least a moment, so that it outlasts the step that tells of it. */
    schedule_rot(world, corpse, world_clock_ms(world) + MAX((uint64_t)seconds * 1000, 1));
    return corpse;
}

void corpse_restore(World *world, const SavedCorpse *saved)
{
    world->next_record = MAX(world->next_record, saved->record + 1);
    if (saved->container && container_restore(world, saved))
        return;
    Vec at = place_nearest_reachable(world, saved->position);
    Entity *corpse = corpse_add(world, saved->kind, at, saved->facing, saved->record);
    items_restore(world, holder_entity(corpse), saved->items, saved->item_count);
    uint64_t from_now = world_clock_ms(world) + (uint64_t)world->def->rot_seconds * 1000;
    schedule_rot(world, corpse, saved->container ? from_now : saved->rots_at_ms);
}

Outcome corpse_harvest(World *world, Entity *taker, Entity *corpse, ItemId item)
{
    if (!place_in_reach(world, taker, corpse))
        return OUTCOME_TOO_FAR;
    if (item == NO_ID && corpse->items)
        item = items_at(world, corpse->items)->item;
    if (items_count(world, corpse->items, item) == 0)
        return OUTCOME_GONE;
    if (!items_move(world, holder_entity(corpse), holder_entity(taker), item,
                    world->defs->items.items[item].harvest_count, CAUSE_HARVEST))
        return OUTCOME_FULL;
    event_cue(world, taker, CUE_HARVEST);
    if (!corpse->items && !entity_is_container(world, corpse))
        take_away(world, corpse, false);
    return OUTCOME_DONE;
}

void corpses_rot(World *world)
{
    uint64_t now = world_clock_ms(world);
    while (world->rot_heap.count) {
        const Corpse *first = &world->corpses.items[world->rot_heap.items[0]];
        if (first->rots_at_ms > now)
            break;
        take_away(world, world_find(world, first->entity), true);
    }
}

void corpses_clear(World *world)
{
    while (world->rot_heap.count) {
        uint32_t last = world->rot_heap.items[world->rot_heap.count - 1];
        take_away(world, world_find(world, world->corpses.items[last].entity), true);
    }
}
