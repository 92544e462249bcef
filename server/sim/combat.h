/* combat.h: strikes, shots, damage and death. Players and creatures go through the same checks. */
#pragma once
#include "sim/world.h"

typedef struct {
    Fix damage, reach_cells;
    Angle aim;
    uint32_t seen_tick; /* As in an Action. */

    /* Strikes only. */
    Fix arc_degrees, knockback_cells;
    EntityId target; /* If given, it is hit when in reach, and so are enemies in the arc. */
} Attack;

/* Whether a strike could land on the victim where both now stand. */
bool combat_in_reach(const World *world, const Entity *attacker, const Entity *victim, Fix reach);

/* Without a target it hits the nearest in the arc. Returns who was hit (the target, if there is
 * one), or NULL. */
Entity *combat_strike(World *world, const Entity *attacker, const Attack *attack);

/* Hits the first in the line of fire, and returns them or NULL. */
Entity *combat_shoot(World *world, const Entity *attacker, const Attack *attack);

/* `by` may be NULL. At no health the victim is ENTITY_DYING until combat_reap. */
void combat_damage(World *world, Entity *victim, const Entity *by, Fix amount);

/* Turns the dying into corpses. */
void combat_reap(World *world);
