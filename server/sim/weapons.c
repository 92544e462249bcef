#include "sim/weapons.h"

#include "sim/combat.h"
#include "sim/entities.h"
#include "sim/items.h"

static int32_t ammo_for(const World *world, const Character *character, const Weapon *weapon)
{
    return weapon->ammo == NO_ID ? ITEM_MAX_COUNT
                                 : items_count(world, character->items, weapon->ammo);
}

static const Weapon *weapon_of(const World *world, ItemId item)
{
    return item == NO_ID ? NULL : &world->defs->items.items[item].weapon;
}

/* The one named, or else the hardest hitter that can be used. */
static ItemId choose(const World *world, const Character *character, WeaponType type, ItemId named)
{
    ItemId best = NO_ID;
    for (uint32_t at = character->items; at; at = items_next(world, at)) {
        ItemId item = items_at(world, at)->item;
        const Weapon *weapon = weapon_of(world, item);
        if (weapon->type != type || (named != NO_ID && named != item))
            continue;
        if (best == NO_ID || !ammo_for(world, character, weapon_of(world, best)) ||
            (ammo_for(world, character, weapon) && weapon->damage > weapon_of(world, best)->damage))
            best = item;
    }
    return best;
}

Magazine weapon_magazine(const World *world, const Character *character)
{
    Magazine magazine = {.gun = choose(world, character, WEAPON_GUN, NO_ID)};
    const Weapon *gun = weapon_of(world, magazine.gun);
    if (!gun)
        return magazine;
    int32_t room = gun->magazine ? MAX(gun->magazine - character->shots_fired, 1) : ITEM_MAX_COUNT;
    magazine.loaded = MIN(room, ammo_for(world, character, gun));
    if (character->reloaded_at > world->tick)
        magazine.reloading_ticks = character->reloaded_at - world->tick;
    return magazine;
}

static void start_reload(World *world, const Entity *player, const Weapon *gun)
{
    Character *character = &world->characters.items[player->part];
    character->shots_fired = 0;
    character->reloaded_at = world->tick + world_ticks(world, gun->reload_seconds);
    event_cue(world, player, CUE_RELOAD)->cue.seconds = gun->reload_seconds;
}

Outcome weapon_reload(World *world, Entity *player, ItemId named)
{
    const Character *character = &world->characters.items[player->part];
    const Weapon *gun = weapon_of(world, choose(world, character, WEAPON_GUN, named));
    if (!gun)
        return OUTCOME_NO_WEAPON;
    if (world->tick < character->reloaded_at)
        return OUTCOME_RELOADING;
    if (!ammo_for(world, character, gun))
        return OUTCOME_NO_AMMO;
    if (!gun->magazine || !character->shots_fired)
        return OUTCOME_NO_NEED;
    start_reload(world, player, gun);
    return OUTCOME_DONE;
}

Weapon weapon_bare_hands(const Kind *kind)
{
    return (Weapon){.type = WEAPON_MELEE,
                    .damage = kind->numbers[KIND_ATTACK_DAMAGE],
                    .reach_cells = kind->numbers[KIND_ATTACK_REACH_CELLS],
                    .cooldown_seconds = kind->numbers[KIND_ATTACK_COOLDOWN_SECONDS],
                    .arc_degrees = kind->numbers[KIND_ATTACK_ARC_DEGREES],
                    .ammo = NO_ID};
}

Outcome weapon_attack(World *world, Entity *player, const Action *action, const Entity **hit)
{
    Character *character = &world->characters.items[player->part];
    bool gun = action->type == ACTION_SHOOT;
    ItemId item = choose(world, character, gun ? WEAPON_GUN : WEAPON_MELEE, action->item);
    if (item == NO_ID && (gun || action->item != NO_ID))
        return OUTCOME_NO_WEAPON;
    Weapon weapon =
        item == NO_ID ? weapon_bare_hands(world_kind(world, player)) : *weapon_of(world, item);
    if (gun && world->tick < character->reloaded_at)
        return OUTCOME_RELOADING;
    if (world->tick < character->weapon_ready_at)
        return OUTCOME_TOO_SOON;
    if (!ammo_for(world, character, &weapon))
        return OUTCOME_NO_AMMO;

    if (weapon.ammo != NO_ID)
        items_move(world, holder_entity(player), HOLDER_NONE, weapon.ammo, 1, CAUSE_SPENT);
    character->weapon_ready_at = world->tick + MAX(world_ticks(world, weapon.cooldown_seconds), 1);
    entity_face(world, player, action->aim);
    Attack attack = {.damage = weapon.damage,
                     .reach_cells = weapon.reach_cells,
                     .arc_degrees = weapon.arc_degrees,
                     .aim = action->aim,
                     .seen_tick = action->seen_tick};
    *hit = (gun ? combat_shoot : combat_strike)(world, player, &attack);
    event_sound(world, player, player->position, gun ? CUE_SHOT : CUE_STRIKE, weapon.noise_cells);
    if (weapon.magazine && ++character->shots_fired >= weapon.magazine)
        start_reload(world, player, &weapon);
    return *hit ? OUTCOME_DONE : OUTCOME_MISSED;
}
