#include "sim/combat.h"

#include "grid/line.h"
#include "sim/corpses.h"
#include "sim/entities.h"
#include "sim/motion.h"
#include "sim/players.h"

/* Someone this near is hit whichever way the attacker faces. */
#define POINT_BLANK FIX_HALF

static bool exposed(const Entity *attacker, const Entity *victim)
{
    return entity_alive(victim) && victim != attacker && !(victim->flags & ENTITY_HIDDEN);
}

/* Whom an attack hits without being meant for them. A creature spares all but its enemies. */
static bool fair_game(const World *world, const Entity *attacker, const Entity *victim)
{
    if (!exposed(attacker, victim))
        return false;
    if (attacker->role == ROLE_PLAYER)
        return victim->role != ROLE_PLAYER || world->def->players_hurt_players;
    const Kind *kind = world_kind(world, attacker);
    return (kind->hunts | kind->fears) >> world_kind(world, victim)->faction & 1;
}

static bool reaches(const World *world, Vec from, Vec to, Fix reach)
{
    return vec_within(from, to, reach) && line_clear(&world->grid, from, to, CELL_STOPS_SHOTS);
}

bool combat_in_reach(const World *world, const Entity *attacker, const Entity *victim, Fix reach)
{
    return exposed(attacker, victim) && reaches(world, attacker->position, victim->position, reach);
}

static void land(World *world, const Entity *attacker, Entity *victim, const Attack *attack)
{
    combat_damage(world, victim, attacker, attack->damage);
    if (attack->knockback_cells <= 0 || !entity_alive(victim))
        return;
    Vec away = vec_sub(victim->position, attacker->position);
    Angle direction = vec_is_zero(away) ? attack->aim : vec_angle(away);
    motion_push(world, victim, vec_from_angle(direction, attack->knockback_cells));
}

static bool in_arc(const World *world, const Entity *attacker, Vec at, const Attack *attack)
{
    Vec from = attacker->position;
    return reaches(world, from, at, attack->reach_cells) &&
           (vec_within(from, at, POINT_BLANK) ||
            angle_in_cone(vec_angle(vec_sub(at, from)), attack->aim, attack->arc_degrees));
}

static Fix search_radius(const Attack *attack, Fix around)
{
    return fix_add(around, attack->seen_tick ? MOTION_MEMORY_CELLS : 0);
}

static Entity *strike_nearest(World *world, const Entity *attacker, const Attack *attack)
{
    Entity *nearest = NULL;
    int64_t least = INT64_MAX;
    SpaceQuery query = world_near(world, attacker->position,
                                  search_radius(attack, attack->reach_cells), SPACE_CHARACTERS);
    for (Entity *victim; (victim = world_next(world, &query));) {
        Vec at = motion_recall(world, victim, attack->seen_tick);
        int64_t distance = vec_distance_squared(attacker->position, at);
        if (distance < least && fair_game(world, attacker, victim) &&
            in_arc(world, attacker, at, attack)) {
            least = distance;
            nearest = victim;
        }
    }
    if (nearest)
        land(world, attacker, nearest, attack);
    return nearest;
}

static void sweep(World *world, const Entity *attacker, const Attack *attack)
{
    /* Listed first, because a knock back moves its victim in the index. */
    Indexes *victims = &world->found;
    victims->count = 0;
    SpaceQuery query = world_near(world, attacker->position, attack->reach_cells, SPACE_CHARACTERS);
    for (const Entity *victim; (victim = world_next(world, &query));)
        if (victim->id != attack->target && fair_game(world, attacker, victim) &&
            in_arc(world, attacker, victim->position, attack))
            ARRAY_PUSH(*victims, entity_slot(victim->id));
    for (uint32_t i = 0; i < victims->count; i++)
        land(world, attacker, &world->entities[victims->items[i]], attack);
}

Entity *combat_strike(World *world, const Entity *attacker, const Attack *attack)
{
    event_cue(world, attacker, CUE_STRIKE);
    if (!attack->target)
        return strike_nearest(world, attacker, attack);
    if (attack->arc_degrees > 0)
        sweep(world, attacker, attack);
    Entity *target = world_find(world, attack->target);
    if (!combat_in_reach(world, attacker, target, attack->reach_cells))
        return NULL;
    land(world, attacker, target, attack);
    return target;
}

Entity *combat_shoot(World *world, const Entity *attacker, const Attack *attack)
{
    const Grid *grid = &world->grid;
    Vec from = attacker->position;
    Vec way = vec_from_angle(attack->aim, MIN(attack->reach_cells, FIX(GRID_MAX_SIDE)));
    Vec end = line_end(grid, from, vec_add(from, way), CELL_STOPS_SHOTS);

    Entity *first = NULL;
    Vec stop = end;
    Vec middle = {from.x + (end.x - from.x) / 2, from.y + (end.y - from.y) / 2};
    Fix around = vec_distance(from, middle) + kind_number_info(KIND_RADIUS)->most;
    SpaceQuery query = world_near(world, middle, search_radius(attack, around), SPACE_CHARACTERS);
    for (Entity *victim; (victim = world_next(world, &query));) {
        Vec at = motion_recall(world, victim, attack->seen_tick);
        Vec passes = vec_nearest_on_segment(from, end, at);
        Fix radius = world->defs->kinds.items[victim->shown].numbers[KIND_RADIUS];
        if (!fair_game(world, attacker, victim) || vec_dot(vec_sub(at, from), way) < 0 ||
            !vec_within(from, at, attack->reach_cells) || !reaches(world, passes, at, radius) ||
            vec_distance_squared(from, passes) > vec_distance_squared(from, stop))
            continue;
        if ((victim->flags & ENTITY_LOW) && line_ends_behind_cover(grid, from, at))
            continue;
        first = victim;
        stop = passes;
    }

    event_add(world, EVENT_SHOT, attacker, first)->end = stop;
    event_cue(world, attacker, CUE_SHOT);
    if (first)
        combat_damage(world, first, attacker, attack->damage);
    return first;
}

void combat_damage(World *world, Entity *victim, const Entity *by, Fix amount)
{
    if (!entity_alive(victim))
        return;
    amount = MAX(amount, 0);
    event_add(world, EVENT_HIT, victim, by)->amount = amount;
    if (victim->flags & ENTITY_INVULNERABLE)
        return;
    entity_set_health(world, victim, victim->health - amount);
    if (victim->health == 0) {
        victim->flags |= ENTITY_DYING;
        ARRAY_PUSH(world->deaths, (Death){victim->id, by ? by->id : NO_ENTITY});
    }
}

static void report_death(World *world, const Entity *dying, EntityId killer, EntityId corpse)
{
    if (dying->role == ROLE_CREATURE) {
        Event *event = event_add(world, EVENT_STATE, dying, NULL);
        event->state.from = dying->state;
        event->state.to = STATE_DEAD;
        event->state.why[0] = REASON_KILLED;
        event->state.why_count = 1;
    }
    event_add(world, EVENT_DIED, dying, world_find(world, killer))->corpse = corpse;
}

void combat_reap(World *world)
{
    for (uint32_t i = 0; i < world->deaths.count; i++) {
        Entity *dying = world_find(world, world->deaths.items[i].who);
        report_death(world, dying, world->deaths.items[i].by, corpse_make(world, dying)->id);
        if (dying->role == ROLE_PLAYER)
            player_died(world, dying->part);
        entity_remove(world, dying);
    }
    world->deaths.count = 0;
}
