#include "game/carry.h"

#include <stdlib.h>
#include <string.h>

#include "ai/groups.h"
#include "ai/inherit.h"
#include "ai/travel.h"
#include "sim/containers.h"
#include "sim/corpses.h"
#include "sim/daylight.h"
#include "sim/doors.h"
#include "sim/entities.h"
#include "sim/items.h"
#include "sim/motion.h"
#include "sim/places.h"
#include "sim/players.h"
#include "sim/progress.h"

static void note_successor(Carry *carry, EntityId was, EntityId is)
{
    if (was)
        carry->successors[entity_slot(was)] = is;
}

KindId carry_kind(const Carry *carry, KindId kind)
{
    return defs_find_kind(carry->to->world->defs, carry->from->world->defs->kinds.items[kind].name);
}

static void carry_doors(Carry *carry)
{
    const World *old = carry->from->world;
    for (uint32_t i = 0; i < old->doors.count; i++) {
        const Entity *was = world_find(old, old->doors.items[i].entity);
        Entity *door = door_at(carry->to->world, cell_of(was->position));
        if (!door)
            continue;
        door_restore_open(carry->to->world, door, door_is_open(was));
        note_successor(carry, was->id, door->id);
    }
}

static void carry_corpses(Carry *carry, const SavedWorld *saved)
{
    const World *old = carry->from->world;
    World *world = carry->to->world;
    for (uint32_t i = 0; i < saved->corpse_count; i++)
        corpse_restore(world, &saved->corpses[i]);
    Table by_record = {0};
    for (uint32_t i = 0; i < world->corpses.count; i++)
        table_put(&by_record, world->corpses.items[i].record, i);
    for (uint32_t i = 0, at; i < old->corpses.count; i++) {
        const Corpse *was = &old->corpses.items[i];
        if (!was->entity || !table_get(&by_record, was->record, &at))
            continue;
        Corpse *corpse = &world->corpses.items[at];
        Entity *entity = world_find(world, corpse->entity);
        Vec lay = world_find(old, was->entity)->position;
        corpse->group = was->group;
        note_successor(carry, was->entity, corpse->entity);
        if (!corpse->container && !vec_equal(lay, entity->position))
            motion_place(world, entity, place_carried_over(world, old, lay));
    }
    table_free(&by_record);
    containers_furnish(world);
}

Carry carry_begin(Ai *from, Ai *to, const SavedWorld *saved)
{
    const World *old = from->world;
    World *world = to->world;
    Carry carry = {from, to, NEW(EntityId, old->slots_used)};
    world->tick = old->tick;
    world->clock_base_ms = old->clock_base_ms;
    world->next_record = saved->next_record;
    world->loot_rng = old->loot_rng;
    world->place_rng = old->place_rng;
    to->minds_made = from->minds_made;
    to->groups_made = from->groups_made;
    ai_begin_step(to);
    daylight_update(world);

    progress_restore(world, &saved->progress);
    carry_doors(&carry);
    players_carry_over(world, old, saved->characters);
    for (uint32_t i = 0; i < old->characters.count; i++)
        note_successor(&carry, old->characters.items[i].body, world->characters.items[i].body);
    carry_corpses(&carry, saved);
    return carry;
}

/* In place of the kit that it was made with. */
static void carry_items(const World *old, const Entity *was, World *world, Entity *creature)
{
    items_move_all(world, holder_entity(creature), HOLDER_NONE, CAUSE_LEFT);
    for (uint32_t at = was->items; at; at = items_next(old, at)) {
        Holding held = *items_at(old, at);
        held.item = defs_find_item(world->defs, old->defs->items.items[held.item].name);
        if (held.item != NO_ID)
            items_restore(world, holder_entity(creature), &held, 1);
    }
}

/* Its place if that is still floor, or else the nearest that is. */
static Vec footing(const World *world, Vec position)
{
    Cell cell = cell_of(position);
    return grid_walkable(&world->grid, cell) ? position
                                             : cell_centre(place_nearest_floor(world, cell));
}

static Mind *carry_creature(Carry *carry, const Entity *was, KindId kind, uint32_t group)
{
    const World *old = carry->from->world;
    World *world = carry->to->world;
    Vec at = footing(world, was->position);
    Entity *creature = ai_spawn(carry->to, kind, cell_of(at), was->facing, group);
    note_successor(carry, was->id, creature->id);
    if (!vec_equal(at, creature->position)) {
        motion_place(world, creature, at);
        travel_disturb(carry->to, creature);
    }
    int64_t health =
        (int64_t)was->health * creature->health / world_kind(old, was)->numbers[KIND_HEALTH];
    entity_set_health(world, creature, (Fix)MAX(health, 1));
    carry_items(old, was, world, creature);

    const Mind *had = ai_mind(carry->from, was);
    Mind *mind = ai_mind(carry->to, creature);
    mind->morale = had->morale;
    mind->post = footing(world, had->post);
    mind->post_facing = had->post_facing;
    return mind;
}

static Route route_of(const Marker *marker)
{
    return (Route){marker->points, marker->point_count};
}

/* The new map's route of the same name, or for one with no name, from the same cell. */
static Route carry_route(const Carry *carry, Route route)
{
    const Map *old = carry->from->world->def->map;
    const Map *map = carry->to->world->def->map;
    const char *name = "";
    for (uint32_t i = 0; route.count && i < old->markers.count; i++)
        if (old->markers.items[i].points == route.points)
            name = old->markers.items[i].name;
    for (uint32_t i = 0; route.count && i < map->markers.count; i++) {
        const Marker *marker = &map->markers.items[i];
        if (marker->point_count && (*name ? strcmp(marker->name, name) == 0
                                          : cell_equal(marker->points[0], route.points[0])))
            return route_of(marker);
    }
    return (Route){0};
}

/* Members share their group's memory, so one whose kind has another brain now cannot stay. */
static bool fits_group(const Carry *carry, KindId kind, const Brain *brain)
{
    const Kind *kinds = carry->to->world->defs->kinds.items;
    return kind != NO_ID && kinds[kind].role == ROLE_CREATURE &&
           (!brain || kinds[kind].brain == brain);
}

void carry_group(Carry *carry, uint32_t from, uint32_t to, uint32_t most, Route route,
                 Route alert_route)
{
    const Group *had = &carry->from->groups.items[from];
    Group *group = &carry->to->groups.items[to];
    group->serial = had->serial;
    group->start_size = MIN(had->start_size, most);
    group->lost_at = had->lost_at;
    group->retired = had->retired;
    group->stopped_at = carry->to->world->tick;
    for (const Entity *was = group_first(carry->from, had); was;
         was = group_next(carry->from, was)) {
        KindId kind = carry_kind(carry, was->kind);
        if (group->alive == most || !fits_group(carry, kind, group->brain) ||
            !entities_have_room(carry->to->world, 1))
            continue;
        Mind *mind = carry_creature(carry, was, kind, to);
        mind->route = route;
        mind->alert_route = alert_route;
    }
}

static void carry_strays(Carry *carry)
{
    for (uint32_t i = 0; i < carry->from->groups.count; i++) {
        const Group *had = &carry->from->groups.items[i];
        const Entity *first = had->brain && !had->kept ? group_first(carry->from, had) : NULL;
        while (first && !fits_group(carry, carry_kind(carry, first->kind), NULL))
            first = group_next(carry->from, first);
        if (!first || !entities_have_room(carry->to->world, 1))
            continue;
        const Kind *kind = &carry->to->world->defs->kinds.items[carry_kind(carry, first->kind)];
        const Mind *mind = ai_mind(carry->from, first);
        carry_group(carry, i, group_create(carry->to, kind->brain, false), UINT32_MAX,
                    carry_route(carry, mind->route), carry_route(carry, mind->alert_route));
    }
}

void carry_end(Carry *carry)
{
    carry_strays(carry);
    inherit_minds(carry->from, carry->to, carry->successors);
}
