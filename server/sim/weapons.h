/* weapons.h: a player's strikes, shots and reloads. */
#pragma once
#include "sim/world.h"

/* Carries out ACTION_STRIKE or ACTION_SHOOT, and says through `hit` whom it hit. */
Outcome weapon_attack(World *world, Entity *player, const Action *action, const Entity **hit);
Outcome weapon_reload(World *world, Entity *player, ItemId named);
/* What a player of this kind strikes with when they carry no melee weapon. */
Weapon weapon_bare_hands(const Kind *kind);

typedef struct {
    ItemId gun;     /* The one that a shot would use, or NO_ID. */
    int32_t loaded; /* Shots before the next reload. They are still counted in the inventory. */
    uint32_t reloading_ticks;
} Magazine;

Magazine weapon_magazine(const World *world, const Character *character);
