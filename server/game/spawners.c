#include "game/spawners.h"

#include <stdlib.h>

#include "ai/groups.h"
#include "sim/daylight.h"
#include "sim/entities.h"
#include "sim/places.h"
#include "sim/sight.h"

enum {
    STREAM_SPAWNERS = 100,
    HUDDLE_CELLS = 2, /* Members appear this near the first. */
};

static uint32_t draw_size(Spawners *spawners, const Kind *kind)
{
    return (uint32_t)rng_between(&spawners->rng, fix_round(kind->numbers[KIND_GROUP_LEAST]),
                                 fix_round(kind->numbers[KIND_GROUP_MOST]));
}

static uint32_t quota(const SpawnerDef *def)
{
    return def->creatures ? def->creatures : def->groups;
}

static void add_broods(Spawners *spawners, Ai *ai, const SpawnerDef *def, uint32_t left)
{
    const Kind *kind = &ai->world->defs->kinds.items[def->kind];
    while (left) {
        Brood brood = {def, group_create(ai, kind->brain, true), 0};
        if (def->creatures) {
            brood.size = draw_size(spawners, kind);
            if (left <= (uint32_t)fix_round(kind->numbers[KIND_GROUP_MOST]))
                brood.size = left;
        }
        left -= MAX(brood.size, 1);
        ARRAY_PUSH(spawners->broods, brood);
    }
}

Spawners spawners_create(Ai *ai)
{
    const WorldDef *def = ai->world->def;
    Spawners spawners = {.rng = rng_stream(ai->world->seed, STREAM_SPAWNERS)};
    for (uint32_t i = 0; i < def->spawner_count; i++)
        add_broods(&spawners, ai, &def->spawners[i], quota(&def->spawners[i]));
    return spawners;
}

void spawners_destroy(Spawners *spawners)
{
    free(spawners->broods.items);
}

static bool sees_huddle(const World *world, const Entity *player, Cell middle, Fix range)
{
    Sight sight = {0};
    sight_update(&sight, &world->grid,
                 sight_viewpoint(world, &world->characters.items[player->part]), range);
    bool seen = false;
    for (int32_t y = middle.y - HUDDLE_CELLS; y <= middle.y + HUDDLE_CELLS; y++)
        for (int32_t x = middle.x - HUDDLE_CELLS; x <= middle.x + HUDDLE_CELLS; x++)
            seen = seen || (sight_steps(&sight, cell_at(x, y)) <= SIGHT_MARGIN_STEPS &&
                            nav_distance(world->nav, MOVER_WALKER, middle, cell_at(x, y),
                                         FIX(2 * HUDDLE_CELLS), 0) != NAV_FAR);
    sight_free(&sight);
    return seen;
}

/* Whether a client would be told of a group that appeared there. */
static bool watched(const World *world, Cell cell)
{
    if (world->def->spawn_in_sight)
        return false;
    Fix range = fix_add(world->def->view_cells, FIX(2 * HUDDLE_CELLS));
    SpaceQuery query = world_near(world, cell_centre(cell), range, SPACE_ROLE(ROLE_PLAYER));
    for (const Entity *player; (player = world_next(world, &query));)
        if (world->def->visibility == VISIBILITY_RADIUS || sees_huddle(world, player, cell, range))
            return true;
    return false;
}

static Cell beside(Spawners *spawners, const World *world, Cell first)
{
    Cell low = cell_at(first.x - HUDDLE_CELLS, first.y - HUDDLE_CELLS);
    Cell high = cell_at(first.x + HUDDLE_CELLS, first.y + HUDDLE_CELLS);
    Cell cell = place_in_area(world, &spawners->rng, low, high);
    Fix walk = nav_distance(world->nav, MOVER_WALKER, first, cell, FIX(2 * HUDDLE_CELLS), 0);
    return walk == NAV_FAR ? first : cell;
}

static void fill(Spawners *spawners, Ai *ai, const Brood *brood, bool unwatched_only)
{
    World *world = ai->world;
    const SpawnerDef *def = brood->def;
    const Group *group = &ai->groups.items[brood->group];
    const Entity *survivor = group_first(ai, group);
    Cell first = survivor ? place_nearest_floor(world, cell_of(survivor->position))
                          : place_in_area(world, &spawners->rng, def->low, def->high);
    uint32_t size = survivor ? group->start_size : brood->size;
    if (size == 0)
        size = draw_size(spawners, &world->defs->kinds.items[def->kind]);
    if ((unwatched_only && watched(world, first)) || !entities_may_spawn(world, size))
        return;
    if (!survivor)
        group_reset(ai, brood->group);
    while (group->alive < size) {
        Cell at = group->alive ? beside(spawners, world, first) : first;
        Mind *mind = ai_mind(ai, ai_spawn(ai, def->kind, at, def->facing, brood->group));
        mind->route = def->route;
        mind->alert_route = def->alert_route;
    }
}

static bool in_season(const World *world, const SpawnerDef *def)
{
    return def->when == SPAWN_ALWAYS || (def->when == SPAWN_AT_NIGHT) == daylight_is_night(world);
}

/* For each new spawner, the old one whose place it takes, or NULL. Spawners have no names, so it is
 * one of the same kind: in the same area, or failing that any that is left. The caller frees it. */
static const SpawnerDef **pair_spawners(const Carry *carry)
{
    const WorldDef *old = carry->from->world->def;
    const WorldDef *def = carry->to->world->def;
    const SpawnerDef **pairs = NEW(const SpawnerDef *, def->spawner_count);
    KindId *unpaired = NEW(KindId, old->spawner_count);
    for (uint32_t k = 0; k < old->spawner_count; k++)
        unpaired[k] = carry_kind(carry, old->spawners[k].kind);
    for (int anywhere = 0; anywhere < 2; anywhere++) {
        for (uint32_t i = 0; i < def->spawner_count; i++) {
            const SpawnerDef *is = &def->spawners[i];
            for (uint32_t k = 0; !pairs[i] && k < old->spawner_count; k++) {
                const SpawnerDef *was = &old->spawners[k];
                bool alike = cell_equal(was->low, is->low) && cell_equal(was->high, is->high) &&
                             was->when == is->when;
                if (unpaired[k] == is->kind && (anywhere || alike)) {
                    pairs[i] = was;
                    unpaired[k] = NO_ID;
                }
            }
        }
    }
    free(unpaired);
    return pairs;
}

/* Returns how much of the spawner's quota is left. */
static uint32_t take_over(Spawners *spawners, const SpawnerDef *def, const Spawners *old,
                          const SpawnerDef *was, Carry *carry)
{
    const Brain *brain = carry->to->world->defs->kinds.items[def->kind].brain;
    uint32_t left = quota(def);
    for (uint32_t i = 0; left && i < old->broods.count; i++) {
        const Brood *had = &old->broods.items[i];
        if (had->def != was)
            continue;
        uint32_t size = had->size ? had->size : carry->from->groups.items[had->group].start_size;
        Brood brood = {def, group_create(carry->to, brain, true),
                       def->creatures ? CLAMP(size, 1, left) : 0};
        carry_group(carry, had->group, brood.group, brood.size ? brood.size : UINT32_MAX,
                    def->route, def->alert_route);
        left -= MAX(brood.size, 1);
        ARRAY_PUSH(spawners->broods, brood);
    }
    return left;
}

Spawners spawners_carry_over(const Spawners *old, Carry *carry)
{
    const World *world = carry->to->world;
    Spawners spawners = {.rng = old->rng};
    const SpawnerDef **pairs = pair_spawners(carry);
    for (uint32_t i = 0; i < world->def->spawner_count; i++) {
        const SpawnerDef *def = &world->def->spawners[i];
        uint32_t left = take_over(&spawners, def, old, pairs[i], carry);
        uint32_t first_new = spawners.broods.count;
        add_broods(&spawners, carry->to, def, left);
        for (uint32_t k = first_new; k < spawners.broods.count && in_season(world, def); k++)
            fill(&spawners, carry->to, &spawners.broods.items[k], false);
    }
    free((void *)pairs);
    return spawners;
}

/* They slip away all together, and only when nobody is looking. */
static void withdraw(Ai *ai, const Group *group)
{
    for (const Entity *member = group_first(ai, group); member; member = group_next(ai, member))
        if (watched(ai->world, cell_of(member->position)) || (member->flags & ENTITY_FROZEN))
            return;
    while (group->alive)
        ai_dismiss(ai, group_first(ai, group));
}

void spawners_step(Spawners *spawners, Ai *ai)
{
    const World *world = ai->world;
    if (world->tick == 1) {
        for (uint32_t i = 0; i < spawners->broods.count; i++)
            if (in_season(world, spawners->broods.items[i].def))
                fill(spawners, ai, &spawners->broods.items[i], false);
        return;
    }
    bool room = world->counts[ROLE_CORPSE] < world->def->max_corpses;
    /* Each is looked at once a second. */
    uint32_t rate = world->defs->tick_rate;
    uint32_t delay = world_ticks(world, world->def->replace_seconds);
    for (uint32_t i = world->tick % rate; i < spawners->broods.count; i += rate) {
        const Group *group = &ai->groups.items[spawners->broods.items[i].group];
        bool short_of =
            group->alive == 0 || (world->def->replace_singly && group->alive < group->start_size);
        bool waited = !group->lost_at || world->tick - group->lost_at >= delay;
        if (!in_season(world, spawners->broods.items[i].def))
            withdraw(ai, group);
        else if (short_of && room && waited && !group->retired)
            fill(spawners, ai, &spawners->broods.items[i], true);
    }
}

static void start_afresh(Spawners *spawners, Ai *ai)
{
    World *world = ai->world;
    for (uint32_t slot = 0; slot < world->slots_used; slot++) {
        Entity *entity = &world->entities[slot];
        if (entity->id && entity->role == ROLE_CREATURE && entity_alive(entity))
            ai_dismiss(ai, entity);
    }
    for (uint32_t i = 0; i < spawners->broods.count; i++) {
        const Brood *brood = &spawners->broods.items[i];
        ai->groups.items[brood->group].retired = false;
        if (in_season(world, brood->def))
            fill(spawners, ai, brood, false);
    }
}

static Route route_of(const Map *map, uint32_t marker)
{
    return marker == NO_MARKER
               ? (Route){0}
               : (Route){map->markers.items[marker].points, map->markers.items[marker].point_count};
}

static void spawn_ordered(Spawners *spawners, Ai *ai, const Order *order)
{
    const World *world = ai->world;
    const Marker *at = order->at;
    const Kind *kind = &world->defs->kinds.items[order->kind];
    if (kind->role != ROLE_CREATURE || !entities_may_spawn(world, order->count))
        return;
    SpawnerDef def = {.kind = order->kind,
                      .low = at->low,
                      .high = at->high,
                      .facing = at->facing,
                      .route = route_of(world->def->map, at->route),
                      .alert_route = route_of(world->def->map, at->alert_route)};
    if (at->point_count) {
        def.route = (Route){at->points, at->point_count};
        def.low = def.high = at->points[0];
    }
    fill(spawners, ai, &(Brood){&def, group_create(ai, kind->brain, false), order->count}, false);
}

void spawners_obey(Spawners *spawners, Ai *ai)
{
    for (uint32_t i = 0; i < ai->rules.orders.count; i++) {
        if (ai->rules.orders.items[i].at)
            spawn_ordered(spawners, ai, &ai->rules.orders.items[i]);
        else
            start_afresh(spawners, ai);
    }
    ai->rules.orders.count = 0;
}
