#include "sim/players.h"

#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "sim/entities.h"
#include "sim/items.h"
#include "sim/motion.h"
#include "sim/places.h"
#include "sim/progress.h"
#include "sim/props.h"

#define STEP_SOUND_SECONDS (FIX_ONE * 2 / 5)

static const Kind *player_kind(const Defs *defs)
{
    return &defs->kinds.items[defs->player];
}

WalkerRules players_walker_rules(const Defs *defs)
{
    const Fix *numbers = player_kind(defs)->numbers;
    Fix sprint_ticks = (Fix)fix_ticks(numbers[KIND_STAMINA_SECONDS], defs->tick_rate);
    Fix rest_ticks = (Fix)fix_ticks(numbers[KIND_STAMINA_REST_SECONDS], defs->tick_rate);
    WalkerRules rules = {
        .radius = MIN(numbers[KIND_RADIUS], FIX_HALF - FIX_ONE / 20),
        .stamina_drain = sprint_ticks ? (FIX_ONE + sprint_ticks - 1) / sprint_ticks : 0,
        .stamina_recover = rest_ticks ? (FIX_ONE + rest_ticks - 1) / rest_ticks : FIX_ONE,
        .stamina_resume = numbers[KIND_STAMINA_RESUME],
    };
    for (int gait = 0; gait < GAIT_COUNT; gait++)
        rules.speed[gait] = numbers[KIND_SPEED_SNEAK + gait] / (Fix)defs->tick_rate;
    return rules;
}

/* Not tolower, which follows the locale. */
static uint8_t folded(char letter)
{
    return (uint8_t)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static uint64_t name_key(const char *name)
{
    uint64_t key = 0;
    for (; *name; name++)
        key = digest_add(key, folded(*name));
    return key;
}

CharacterId world_character_named(const World *world, const char *name)
{
    CharacterId id = NO_CHARACTER;
    table_get(&world->character_by_name, name_key(name), &id);
    return id;
}

static bool same_name(const char *a, const char *b)
{
    for (; *a && folded(*a) == folded(*b); a++)
        b++;
    return *a == *b;
}

static bool same_secret(const uint8_t *a, const uint8_t *b)
{
    uint8_t difference = 0;
    for (int i = 0; i < SECRET_HASH_BYTES; i++)
        difference |= a[i] ^ b[i];
    return difference == 0;
}

static CharacterId add_character(World *world, const char *name, const uint8_t *secret_hash)
{
    CharacterId id = world->characters.count;
    if (world->free_characters.count)
        id = world->free_characters.items[--world->free_characters.count];
    else
        ARRAY_PUSH(world->characters, (Character){0});
    Character *character = &world->characters.items[id];
    *character = (Character){0};
    memcpy(character->name, name, strnlen(name, NAME_MAX_BYTES));
    memcpy(character->secret_hash, secret_hash, SECRET_HASH_BYTES);
    table_put(&world->character_by_name, name_key(character->name), id);
    return id;
}

static void note_change(World *world, CharacterId id)
{
    if (!world->characters.items[id].guest)
        ARRAY_PUSH(world->changes, (Change){.type = CHANGE_CHARACTER, .character = id});
}

void player_restore(World *world, const SavedCharacter *saved)
{
    CharacterId id = add_character(world, saved->name, saved->secret_hash);
    Character *character = &world->characters.items[id];
    character->dead = saved->dead;
    character->walker.position = place_nearest_reachable(world, saved->position);
    character->walker.stamina = CLAMP(saved->stamina, 0, FIX_ONE);
    character->health = saved->dead ? 0 : MAX(saved->health, 1);
    character->hunger = CLAMP(saved->hunger, 0, FIX_ONE);
    character->last_action = saved->last_action;
    progress_restore_flags(world, id, saved->flags, saved->flag_count);
    items_restore(world, holder_character(world, id), saved->items, saved->item_count);
}

static void embody(World *world, CharacterId id)
{
    Character *character = &world->characters.items[id];
    Entity *body =
        entity_add(world, ROLE_PLAYER, world->defs->player, character->walker.position, 0);
    body->part = id;
    character->body = body->id;
    character->walker.push_ticks = 0;
    entity_set_health(world, body, character->health);
    entity_set_flags(world, body, ENTITY_INVULNERABLE,
                     character->invulnerable || world->def->players_invulnerable);
    event_add(world, EVENT_SPAWNED, body, NULL);
}

static bool has_hiding_place(const World *world, Vec position)
{
    SpaceQuery query = world_near(world, position, FIX_HALF, SPACE_ROLE(ROLE_PROP));
    for (const Entity *prop; (prop = world_next(world, &query));)
        if (prop_is_hiding_place(world, prop))
            return true;
    return false;
}

static void carry_body(World *world, const World *old, CharacterId id)
{
    Character *character = &world->characters.items[id];
    const Entity *was = world_find(old, character->body);
    bool was_hidden = was->flags & ENTITY_HIDDEN;
    bool hidden = was_hidden && has_hiding_place(world, was->position);
    character->walker.position =
        hidden ? was->position
               : place_carried_over(world, old, was_hidden ? character->hid_from : was->position);
    embody(world, id);
    Entity *body = world_find(world, character->body);
    body->facing = was->facing;
    entity_set_flags(world, body, ENTITY_HIDDEN, hidden);
    entity_set_flags(world, body, ENTITY_FROZEN, was->flags & ENTITY_FROZEN);
}

void players_carry_over(World *world, const World *old, const SavedCharacter *saved)
{
    for (CharacterId id = 0; id < old->characters.count; id++) {
        Character character = old->characters.items[id];
        character.flags = NULL;
        character.items = character.last_input = 0;
        ARRAY_PUSH(world->characters, character);
        if (!character.name[0])
            continue;
        table_put(&world->character_by_name, name_key(character.name), id);
        if (character.body)
            carry_body(world, old, id);
        else if (!grid_contains(&world->grid, cell_of(character.walker.position)))
            world->characters.items[id].walker.position =
                place_nearest_reachable(world, character.walker.position);
        progress_restore_flags(world, id, saved[id].flags, saved[id].flag_count);
        items_restore(world, holder_character(world, id), saved[id].items, saved[id].item_count);
    }
    for (uint32_t i = 0; i < old->present.count; i++)
        ARRAY_PUSH(world->present, old->present.items[i]);
    for (uint32_t i = 0; i < old->free_characters.count; i++)
        ARRAY_PUSH(world->free_characters, old->free_characters.items[i]);
}

static void begin_life(World *world, CharacterId id, Cell at)
{
    Character *character = &world->characters.items[id];
    character->dead = false;
    character->hunger = character->shots_fired = 0;
    character->walker = (Walker){.position = cell_centre(at), .stamina = FIX_ONE};
    character->health = player_kind(world->defs)->numbers[KIND_HEALTH];
    embody(world, id);
    items_give_kit(world, holder_character(world, id), player_kind(world->defs));
    note_change(world, id);
}

static Outcome may_join(const World *world, const Command *command, const Character *known)
{
    if (known && (!same_name(known->name, command->join.name) ||
                  !same_secret(known->secret_hash, command->join.secret_hash)))
        return OUTCOME_NAME_TAKEN;
    /* Taking over a guest would give them a character that is silently never stored. */
    if (known && known->guest && !command->join.guest)
        return OUTCOME_NAME_TAKEN;
    if (known && known->present)
        return OUTCOME_DONE;
    if (!known && !command->join.guest &&
        world_character_count(world) >= world->def->max_characters)
        return OUTCOME_FULL;
    bool room = world->present.count < world->def->max_players && entities_have_room(world, 1);
    return room ? OUTCOME_DONE : OUTCOME_FULL;
}

static CharacterId admit(World *world, const Command *command, CharacterId id)
{
    bool is_new = id == NO_CHARACTER;
    if (is_new) {
        id = add_character(world, command->join.name, command->join.secret_hash);
        world->characters.items[id].guest = command->join.guest;
    }
    Character *character = &world->characters.items[id];
    if (!character->present)
        ARRAY_PUSH(world->present, id);
    character->present = character->online = true;
    character->invulnerable = command->join.invulnerable;
    character->last_input = 0;
    character->placed |= command->join.placed;
    if (command->join.placed)
        character->placed_at = command->join.at;

    if (is_new) {
        begin_life(world, id,
                   command->join.placed && grid_walkable(&world->grid, command->join.at)
                       ? command->join.at
                       : place_for_player(world));
    } else if (!character->dead && !character->body) {
        Vec at = command->join.placed ? cell_centre(command->join.at) : character->walker.position;
        character->walker.position = place_for_body(world, at);
        embody(world, id);
    }
    return id;
}

void player_join(World *world, const Command *join)
{
    CharacterId id = world_character_named(world, join->join.name);
    Outcome outcome =
        may_join(world, join, id == NO_CHARACTER ? NULL : &world->characters.items[id]);
    id = outcome == OUTCOME_DONE ? admit(world, join, id) : NO_CHARACTER;
    Event *event = event_add(world, EVENT_JOINED,
                             id == NO_CHARACTER ? NULL : holder_character(world, id).entity, NULL);
    event->character = id;
    event->answer.tag = join->tag;
    event->answer.outcome = outcome;
}

Character *player_online(const World *world, CharacterId id)
{
    return id < world->characters.count && world->characters.items[id].online
               ? &world->characters.items[id]
               : NULL;
}

void player_leave(World *world, const Command *leave)
{
    Character *character = player_online(world, leave->character);
    if (!character)
        return;
    character->online = false;
    character->leaves_at = world->tick;
    if (!leave->leave.at_once)
        character->leaves_at += world_ticks(world, world->def->linger_seconds);
    note_change(world, leave->character);
}

static void move(World *world, Character *character, Entity *body, WalkerInput input)
{
    character->moved_at = world->tick;
    if (body->flags & (ENTITY_HIDDEN | ENTITY_HELD | ENTITY_FROZEN | ENTITY_DYING)) {
        input.moving = false;
        character->walker.push_ticks = 0;
    }
    Vec before = body->position;
    Gait gait = walker_step(&character->walker, &world->walker_rules, &world->grid, input);
    motion_follow(world, body, character->walker.position);
    entity_set_gait(world, body, gait);

    Fix noise = world_kind(world, body)->numbers[KIND_NOISE_SNEAK + gait];
    if (input.moving && noise > 0 && !vec_equal(before, body->position) &&
        world->tick >= character->step_sound_at) {
        character->step_sound_at = world->tick + world_ticks(world, STEP_SOUND_SECONDS);
        event_sound(world, body, body->position, (CueId)(CUE_STEP_SNEAK + gait), noise);
    }
}

void player_input(World *world, const Command *input)
{
    Character *character = player_online(world, input->character);
    if (!character || character->moved_at == world->tick || input->input.move.gait >= GAIT_COUNT)
        return;
    character->last_input = input->input.number;
    Entity *body = world_find(world, character->body);
    if (!body)
        return;
    entity_face(world, body, input->input.aim);
    move(world, character, body, input->input.move);
}

void players_stand(World *world)
{
    for (uint32_t i = 0; i < world->present.count; i++) {
        Character *character = &world->characters.items[world->present.items[i]];
        Entity *body = world_find(world, character->body);
        if (body && character->moved_at != world->tick)
            move(world, character, body, (WalkerInput){.gait = body->gait});
    }
}

void player_died(World *world, CharacterId id)
{
    Character *character = &world->characters.items[id];
    character->dead = true;
    character->body = NO_ENTITY;
    character->respawn_at = world->tick + world_ticks(world, world->def->respawn_seconds);
    note_change(world, id);
}

void player_vanish(World *world, Entity *body)
{
    if (body->role != ROLE_PLAYER)
        return;
    CharacterId id = body->part;
    items_move_all(world, holder_entity(body), HOLDER_NONE, CAUSE_DEATH);
    entity_set_health(world, body, 0);
    player_died(world, id);
    world->characters.items[id].respawn_at = world->tick;
    entity_remove(world, body);
}

static Cell place_for_respawn(World *world, const Character *character)
{
    if (!character->placed || world->def->map->player_spawns.count)
        return place_for_player(world);
    return cell_of(place_for_body(world, cell_centre(character->placed_at)));
}

Outcome player_respawn(World *world, CharacterId id)
{
    const Character *character = &world->characters.items[id];
    if (!character->dead)
        return OUTCOME_ALIVE;
    if (world->tick < character->respawn_at)
        return OUTCOME_TOO_SOON;
    if (!entities_have_room(world, 1))
        return OUTCOME_FULL;
    begin_life(world, id, place_for_respawn(world, character));
    return OUTCOME_DONE;
}

void player_start_over(World *world, CharacterId id, bool wipe)
{
    Character *character = &world->characters.items[id];
    Holder holder = holder_character(world, id);
    if (!character->name[0] || (holder.entity && !entity_alive(holder.entity)))
        return;
    if (wipe)
        items_move_all(world, holder, HOLDER_NONE, CAUSE_RULE);
    Vec start = cell_centre(place_for_player(world));
    if (holder.entity)
        prop_unhide(world, holder.entity);
    const Kind *kind = player_kind(world->defs);
    character->walker = (Walker){.position = start, .stamina = FIX_ONE};
    character->health = kind->numbers[KIND_HEALTH];
    character->hunger = character->shots_fired = 0;
    if (holder.entity) {
        event_add(world, EVENT_TELEPORTED, holder.entity, NULL);
        motion_place(world, holder.entity, start);
        entity_set_health(world, holder.entity, character->health);
    } else if (character->online && entities_have_room(world, 1)) {
        embody(world, id);
    }
    character->dead = character->online && !character->body;

    for (uint32_t i = 0; !character->dead && i < kind->kit_count; i++) {
        int32_t has = items_count(world, character->items, kind->kit[i].item);
        items_move(world, HOLDER_NONE, holder_character(world, id), kind->kit[i].item,
                   kind->kit[i].count - has, CAUSE_KIT);
    }
    note_change(world, id);
}

static void depart(World *world, CharacterId id)
{
    Character *character = &world->characters.items[id];
    Holder holder = holder_character(world, id);
    if (character->guest)
        items_move_all(world, holder, HOLDER_NONE, CAUSE_LEFT);
    if (holder.entity) {
        character->walker.position = prop_way_out(world, character);
        event_add(world, EVENT_LEFT, holder.entity, NULL);
        entity_remove(world, holder.entity);
    }
    character->body = NO_ENTITY;
    character->present = false;
    note_change(world, id);
    if (character->guest) {
        table_remove(&world->character_by_name, name_key(character->name));
        free(character->flags);
        *character = (Character){.guest = true};
        ARRAY_PUSH(world->free_characters, id);
    }
}

void players_depart(World *world)
{
    for (uint32_t i = world->present.count; i-- > 0;) {
        CharacterId id = world->present.items[i];
        const Character *character = &world->characters.items[id];
        const Entity *body = world_find(world, character->body);
        if (character->online ||
            (body && (world->tick < character->leaves_at || !entity_alive(body))))
            continue;
        world->present.items[i] = world->present.items[--world->present.count];
        depart(world, id);
    }
}
