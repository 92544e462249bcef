#include "sim/actions.h"

#include "sim/corpses.h"
#include "sim/doors.h"
#include "sim/entities.h"
#include "sim/places.h"
#include "sim/players.h"
#include "sim/props.h"
#include "sim/survival.h"
#include "sim/weapons.h"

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

static Outcome attack(Deed *deed)
{
    const Entity *hit = NULL;
    Outcome outcome = weapon_attack(deed->world, deed->body, deed->action, &hit);
    involve(deed, hit);
    return outcome;
}

static bool hands_busy(const Deed *deed)
{
    return deed->world->tick < deed->character->use_ready_at;
}

static Outcome occupy_hands(Deed *deed, Outcome outcome)
{
    Fix pause = world_kind(deed->world, deed->body)->numbers[KIND_USE_COOLDOWN_SECONDS];
    if (outcome == OUTCOME_DONE)
        deed->character->use_ready_at = deed->world->tick + MAX(world_ticks(deed->world, pause), 1);
    return outcome;
}

static Outcome handle_item(Deed *deed)
{
    const Action *action = deed->action;
    if (hands_busy(deed))
        return OUTCOME_TOO_SOON;
    if (action->type == ACTION_DROP)
        return occupy_hands(deed,
                            survival_drop(deed->world, deed->body, action->item, action->count));
    return occupy_hands(deed, (action->type == ACTION_EAT ? survival_consume : survival_craft)(
                                  deed->world, deed->body, action->item));
}

static bool can_receive(const World *world, const Entity *thing)
{
    return thing->role == ROLE_PLAYER && entity_alive(thing) && !(thing->flags & ENTITY_HIDDEN) &&
           world->characters.items[thing->part].online;
}

/* A disguise gets the answers that the real thing would, until it is touched. */
static bool seems_hiding_place(const World *world, const Entity *thing)
{
    return thing->role != ROLE_CORPSE && thing->shown == world->defs->hiding_place;
}

static bool is_usable(const World *world, const Entity *thing)
{
    return thing->role == ROLE_DOOR || (thing->flags & ENTITY_USABLE) ||
           seems_hiding_place(world, thing);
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
    if (!thing || thing == deed->body || !wanted(world, thing))
        return outcome;
    if (!place_in_reach(world, deed->body, thing))
        return OUTCOME_TOO_FAR;
    if (hands_busy(deed))
        return OUTCOME_TOO_SOON;

    involve(deed, thing);
    outcome = OUTCOME_DONE;
    if (thing->role == ROLE_CORPSE)
        outcome = corpse_harvest(world, deed->body, thing, action->item);
    else if (thing->role == ROLE_PLAYER)
        outcome = survival_give(world, deed->body, thing, action->item, action->count);
    else if (seems_hiding_place(world, thing))
        outcome = prop_hide(world, deed->body, thing);
    else if (thing->role == ROLE_DOOR)
        outcome = door_use(world, deed->body, thing);
    return occupy_hands(deed, outcome);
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
    /* A hiding place is somewhere to bind a wound or to reload. */
    if (hidden && type != ACTION_EAT && type != ACTION_RELOAD)
        return OUTCOME_HIDDEN;

    switch (type) {
    case ACTION_STRIKE:
    case ACTION_SHOOT:
        return attack(deed);
    case ACTION_RELOAD:
        return weapon_reload(deed->world, deed->body, deed->action->item);
    case ACTION_EAT:
    case ACTION_CRAFT:
    case ACTION_DROP:
        return handle_item(deed);
    case ACTION_GIVE:
        return handle(deed, can_receive);
    case ACTION_USE:
        return handle(deed, is_usable);
    case ACTION_HARVEST:
        return handle(deed, holds_something);
    case ACTION_HIDE:
        return handle(deed, seems_hiding_place);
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
