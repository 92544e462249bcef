#include "game/commands.h"

#include "ai/groups.h"
#include "sim/actions.h"
#include "sim/combat.h"
#include "sim/corpses.h"
#include "sim/entities.h"
#include "sim/items.h"
#include "sim/places.h"
#include "sim/players.h"
#include "sim/progress.h"

static void restore(World *world, const SavedWorld *saved)
{
    if (world->tick != 1 || world->characters.count || world->corpses.count)
        return;
    world->clock_base_ms = saved->clock_ms;
    world->next_record = MAX(saved->next_record, 1);
    progress_restore(world, &saved->progress);
    for (uint32_t i = 0; i < saved->character_count; i++)
        player_restore(world, &saved->characters[i]);
    for (uint32_t i = 0; i < saved->corpse_count; i++)
        corpse_restore(world, &saved->corpses[i]);
}

static Cell standable(const World *world, Cell cell)
{
    return grid_walkable(&world->grid, cell) ? cell : place_nearest_floor(world, cell);
}

/* Members share a group's memory, so creatures of another brain make a group of their own. */
static uint32_t group_for(Ai *ai, Table *groups, const Command *command, const Brain *brain)
{
    uint32_t group = 0;
    uint64_t key = command->spawn.group;
    for (; key && table_get(groups, key, &group); key += (uint64_t)1 << 32)
        if (ai->groups.items[group].brain == brain)
            return group;
    group = group_create(ai, brain, false);
    if (key)
        table_put(groups, key, group);
    return group;
}

static void spawn(Ai *ai, Table *groups, const Command *command)
{
    World *world = ai->world;
    KindId kind = command->spawn.kind;
    Outcome outcome = entities_have_room(world, 1) ? OUTCOME_DONE : OUTCOME_FULL;
    if (kind >= world->defs->kinds.count || world->defs->kinds.items[kind].role != ROLE_CREATURE)
        outcome = OUTCOME_UNKNOWN;

    uint32_t answer = world->events.count;
    if (outcome == OUTCOME_DONE) {
        uint32_t group = group_for(ai, groups, command, world->defs->kinds.items[kind].brain);
        Entity *creature =
            ai_spawn(ai, kind, standable(world, command->spawn.at), command->spawn.facing, group);
        ai_mind(ai, creature)->route = command->spawn.route;
        ai_mind(ai, creature)->alert_route = command->spawn.alert_route;
        if (command->spawn.health > 0)
            entity_set_health(world, creature, command->spawn.health);
    } else {
        event_add(world, EVENT_SPAWNED, NULL, NULL);
    }
    world->events.items[answer].answer.tag = command->tag;
    world->events.items[answer].answer.outcome = outcome;
}

static void give(World *world, Entity *entity, Stack stack)
{
    if (stack.item >= world->defs->items.count || stack.count < -ITEM_MAX_COUNT)
        return;
    if (stack.count > 0)
        items_move(world, HOLDER_NONE, holder_entity(entity), stack.item, stack.count, CAUSE_GRANT);
    else
        items_move(world, holder_entity(entity), HOLDER_NONE, stack.item, -stack.count,
                   CAUSE_GRANT);
}

static void apply_to_entity(Ai *ai, const Command *command)
{
    World *world = ai->world;
    Entity *entity = world_find(world, command->entity);
    if (!entity_alive(entity))
        return;
    if (command->type == COMMAND_TELEPORT)
        ai_teleport(ai, entity, standable(world, command->teleport));
    else if (command->type == COMMAND_DAMAGE)
        combat_damage(world, entity, world_find(world, command->damage.by), command->damage.amount);
    else if (command->type == COMMAND_GIVE)
        give(world, entity, command->give);
    else if (command->type == COMMAND_VANISH)
        player_vanish(world, entity);
    else if (entity->role == ROLE_CREATURE)
        ai_set_stopped(ai, entity, ENTITY_FROZEN, command->type == COMMAND_FREEZE);
    else
        entity_set_flags(world, entity, ENTITY_FROZEN, command->type == COMMAND_FREEZE);
}

static bool is_character(const World *world, CharacterId id)
{
    return id < world->characters.count && world->characters.items[id].name[0];
}

static void grant(World *world, CharacterId id, Stack stack)
{
    if (!is_character(world, id) || stack.item >= world->defs->items.count ||
        stack.count < -ITEM_MAX_COUNT)
        return;
    Holder holder = holder_character(world, id);
    if (stack.count > 0)
        items_move(world, HOLDER_NONE, holder, stack.item, stack.count, CAUSE_BRIDGE);
    else
        items_move(world, holder, HOLDER_NONE, stack.item, -stack.count, CAUSE_BRIDGE);
}

static void set_flag(World *world, const Command *command)
{
    bool of_world = command->character == NO_CHARACTER;
    const Names *names = of_world ? &world->defs->flags : &world->defs->player_flags;
    if ((of_world || is_character(world, command->character)) && command->flag.index < names->count)
        progress_set_flag(world, command->character, command->flag.index, command->flag.value);
}

static void place(Ai *ai, CharacterId id, Cell to)
{
    World *world = ai->world;
    if (!is_character(world, id) || world->characters.items[id].dead)
        return;
    Character *character = &world->characters.items[id];
    Entity *body = world_find(world, character->body);
    if (!body)
        character->walker.position = cell_centre(standable(world, to));
    else if (entity_alive(body))
        ai_teleport(ai, body, standable(world, to));
    if (!character->guest)
        ARRAY_PUSH(world->changes, (Change){.type = CHANGE_CHARACTER, .character = id});
}

static void freeze_all(Ai *ai, bool frozen)
{
    for (uint32_t slot = 0; slot < ai->world->slots_used; slot++) {
        Entity *entity = &ai->world->entities[slot];
        if (entity->id && entity->role == ROLE_CREATURE && entity_alive(entity))
            ai_set_stopped(ai, entity, ENTITY_FROZEN, frozen);
    }
}

static void apply(Ai *ai, Table *groups, const Command *command)
{
    World *world = ai->world;
    switch (command->type) {
    case COMMAND_RESTORE:
        restore(world, command->restore);
        break;
    case COMMAND_JOIN:
        player_join(world, command);
        break;
    case COMMAND_LEAVE:
        player_leave(world, command);
        break;
    case COMMAND_INPUT:
        player_input(world, command);
        break;
    case COMMAND_ACT:
        action_apply(world, command);
        break;
    case COMMAND_SPAWN:
        spawn(ai, groups, command);
        break;
    case COMMAND_SOUND:
        if (grid_contains(&world->grid, command->sound.at))
            event_sound(world, NULL, cell_centre(command->sound.at), CUE_NOISE,
                        command->sound.carries);
        break;
    case COMMAND_TELEPORT:
    case COMMAND_DAMAGE:
    case COMMAND_FREEZE:
    case COMMAND_THAW:
    case COMMAND_GIVE:
    case COMMAND_VANISH:
        apply_to_entity(ai, command);
        break;
    case COMMAND_GRANT:
        grant(world, command->character, command->give);
        break;
    case COMMAND_SET_FLAG:
        set_flag(world, command);
        break;
    case COMMAND_PLACE:
        place(ai, command->character, command->teleport);
        break;
    case COMMAND_FREEZE_ALL:
    case COMMAND_THAW_ALL:
        freeze_all(ai, command->type == COMMAND_FREEZE_ALL);
        break;
    }
}

void commands_apply(Ai *ai, Table *groups, const Command *commands, size_t count)
{
    table_clear(groups);
    for (size_t i = 0; i < count; i++)
        apply(ai, groups, &commands[i]);
}
