#include "sim/actions.h"

#include "sim/combat.h"
#include "sim/corpses.h"
#include "sim/doors.h"
#include "sim/entities.h"
#include "sim/items.h"
#include "sim/places.h"
#include "sim/players.h"
#include "sim/props.h"

typedef struct {
    World *world;
    Character *character;
    Entity *body;
    const Action *action;
    /* Who was hit or what was used. An emptied corpse is gone before the answer is made. */
    EntityId other;
    uint32_t other_wire;
} Deed;

static void involve(Deed *deed, const Entity *other)
{
    deed->other = other ? other->id : NO_ENTITY;
    deed->other_wire = other ? other->wire_id : 0;
}

static bool has_ammo(const Deed *deed, const Weapon *weapon)
{
    return weapon->ammo == NO_ID || items_count(deed->world, deed->character->items, weapon->ammo);
}

/* The one named, or else the hardest hitter that can be used. */
static const Weapon *choose_weapon(const Deed *deed, WeaponType type)
{
    const World *world = deed->world;
    const Weapon *best = NULL;
    for (uint32_t at = deed->character->items; at; at = items_next(world, at)) {
        ItemId item = items_at(world, at)->item;
        const Weapon *weapon = &world->defs->items.items[item].weapon;
        if (weapon->type != type || (deed->action->item != NO_ID && deed->action->item != item))
            continue;
        if (!best || !has_ammo(deed, best) ||
            (has_ammo(deed, weapon) && weapon->damage > best->damage))
            best = weapon;
    }
    return best;
}

static Outcome attack_with(Deed *deed, const Weapon *weapon)
{
    World *world = deed->world;
    bool gun = weapon->type == WEAPON_GUN;
    if (world->tick < deed->character->weapon_ready_at)
        return OUTCOME_TOO_SOON;
    if (!has_ammo(deed, weapon))
        return OUTCOME_NO_AMMO;
    if (weapon->ammo != NO_ID)
        items_move(world, holder_entity(deed->body), HOLDER_NONE, weapon->ammo, 1, CAUSE_SPENT);
    deed->character->weapon_ready_at =
        world->tick + MAX(world_ticks(world, weapon->cooldown_seconds), 1);

    entity_face(world, deed->body, deed->action->aim);
    Attack attack = {.damage = weapon->damage,
                     .reach_cells = weapon->reach_cells,
                     .arc_degrees = weapon->arc_degrees,
                     .aim = deed->action->aim,
                     .seen_tick = deed->action->seen_tick};
    involve(deed, (gun ? combat_shoot : combat_strike)(world, deed->body, &attack));
    event_sound(world, deed->body, deed->body->position, gun ? CUE_SHOT : CUE_STRIKE,
                weapon->noise_cells);
    return deed->other ? OUTCOME_DONE : OUTCOME_MISSED;
}

static Outcome strike(Deed *deed)
{
    const Weapon *weapon = choose_weapon(deed, WEAPON_MELEE);
    if (!weapon && deed->action->item != NO_ID)
        return OUTCOME_NO_WEAPON;
    const Fix *numbers = world_kind(deed->world, deed->body)->numbers;
    Weapon hands = {.type = WEAPON_MELEE,
                    .damage = numbers[KIND_ATTACK_DAMAGE],
                    .reach_cells = numbers[KIND_ATTACK_REACH_CELLS],
                    .cooldown_seconds = numbers[KIND_ATTACK_COOLDOWN_SECONDS],
                    .arc_degrees = numbers[KIND_ATTACK_ARC_DEGREES],
                    .ammo = NO_ID};
    return attack_with(deed, weapon ? weapon : &hands);
}

static Outcome shoot(Deed *deed)
{
    const Weapon *weapon = choose_weapon(deed, WEAPON_GUN);
    return weapon ? attack_with(deed, weapon) : OUTCOME_NO_WEAPON;
}

static bool is_usable(const World *world, const Entity *thing)
{
    return thing->role == ROLE_DOOR || prop_is_hiding_place(world, thing);
}

static bool holds_something(const World *world, const Entity *thing)
{
    (void)world;
    return thing->role == ROLE_CORPSE && thing->items;
}

/* Finds the thing that the action names, or the nearest that is wanted, and handles it. */
static Outcome handle(Deed *deed, bool (*wanted)(const World *, const Entity *))
{
    World *world = deed->world;
    const Action *action = deed->action;
    Outcome outcome = OUTCOME_GONE;
    Entity *thing = world_find(world, action->target);
    if (!action->target && !action->target_gone)
        thing = place_nearest_in_reach(world, deed->body, SPACE_ALL, wanted, &outcome);
    if (!thing || !wanted(world, thing))
        return outcome;
    if (!place_in_reach(world, deed->body, thing))
        return OUTCOME_TOO_FAR;
    if (world->tick < deed->character->use_ready_at)
        return OUTCOME_TOO_SOON;

    involve(deed, thing);
    outcome = OUTCOME_DONE;
    if (thing->role == ROLE_CORPSE)
        outcome = corpse_harvest(world, deed->body, thing, action->item);
    else if (thing->role == ROLE_PROP)
        outcome = prop_hide(world, deed->body, thing);
    else if (door_is_open(thing))
        outcome = door_close(world, deed->body, thing);
    else
        door_open(world, deed->body, thing);

    Fix pause = world_kind(world, deed->body)->numbers[KIND_USE_COOLDOWN_SECONDS];
    if (outcome == OUTCOME_DONE)
        deed->character->use_ready_at = world->tick + MAX(world_ticks(world, pause), 1);
    return outcome;
}

static Outcome carry_out(Deed *deed)
{
    ActionType type = deed->action->type;
    if (!entity_alive(deed->body))
        return OUTCOME_DEAD;
    if (deed->body->flags & (ENTITY_HELD | ENTITY_FROZEN))
        return OUTCOME_HELD;
    bool hidden = deed->body->flags & ENTITY_HIDDEN;
    if (type == ACTION_UNHIDE || (type == ACTION_USE && hidden)) {
        prop_unhide(deed->world, deed->body);
        return OUTCOME_DONE;
    }
    if (hidden)
        return OUTCOME_HIDDEN;

    switch (type) {
    case ACTION_STRIKE:
        return strike(deed);
    case ACTION_SHOOT:
        return shoot(deed);
    case ACTION_USE:
        return handle(deed, is_usable);
    case ACTION_HARVEST:
        return handle(deed, holds_something);
    case ACTION_HIDE:
        return handle(deed, prop_is_hiding_place);
    default:
        return OUTCOME_UNKNOWN;
    }
}

void action_apply(World *world, const Command *command)
{
    const Action *action = &command->act;
    Character *character = player_online(world, command->character);
    if (!character || (action->number && action->number <= character->last_action))
        return;
    character->last_action = MAX(character->last_action, action->number);

    Deed deed = {world, character, world_find(world, character->body), action, NO_ENTITY, 0};
    Outcome outcome = action->type == ACTION_RESPAWN ? player_respawn(world, command->character)
                                                     : carry_out(&deed);
    Event *event = event_add(world, EVENT_ACTED, world_find(world, character->body), NULL);
    event->character = command->character;
    event->other = deed.other;
    event->other_wire = deed.other_wire;
    event->answer.tag = command->tag;
    event->answer.outcome = outcome;
    event->answer.number = action->number;
    event->answer.action = action->type;
}
