#include "record/cast.h"

#include <stdlib.h>

/* Marks a value of `by_entity` as a corpse, and not a body. */
#define CORPSE_BIT 0x80000000U

void cast_free(Cast *cast)
{
    free(cast->actors.items);
    table_free(&cast->by_entity);
    table_free(&cast->by_character);
    table_free(&cast->unnamed);
    arena_free(&cast->arena);
    *cast = (Cast){0};
}

uint32_t cast_await(Cast *cast, const Defs *defs, KindId kind, const char *name)
{
    Actor actor = {.kind = kind, .character = NO_CHARACTER};
    if (name) {
        actor.name = arena_copy_text(&cast->arena, name);
    } else {
        /* Copies of a kind share its name, so they must share its count. */
        const char *kind_name = defs->kinds.items[kind].name;
        KindId original = defs_find_kind(defs, kind_name);
        uint32_t number = 0;
        table_get(&cast->unnamed, original, &number);
        table_put(&cast->unnamed, original, ++number);
        actor.name = arena_format(&cast->arena, "%s#%u", kind_name, number);
    }
    ARRAY_PUSH(cast->actors, actor);
    return cast->actors.count;
}

void cast_add(Cast *cast, Actor actor)
{
    if (cast_find(cast, actor.body, actor.character) != NO_ACTOR)
        return;
    if (actor.body)
        table_put(&cast->by_entity, actor.body, cast->actors.count);
    if (actor.character != NO_CHARACTER)
        table_put(&cast->by_character, actor.character, cast->actors.count);
    ARRAY_PUSH(cast->actors, actor);
}

void cast_clear(Cast *cast)
{
    cast->actors.count = 0;
    table_clear(&cast->by_entity);
    table_clear(&cast->by_character);
    arena_free(&cast->arena);
}

static bool is_awaited(const Cast *cast, uint32_t tag)
{
    return tag && tag <= cast->actors.count &&
           cast->actors.items[tag - 1].presence == ACTOR_AWAITED;
}

static void join(Cast *cast, const World *world, const Event *event)
{
    if (event->character == NO_CHARACTER)
        return;
    uint32_t tag = event->answer.tag;
    bool returns = tag && tag <= cast->actors.count &&
                   cast->actors.items[tag - 1].character == event->character &&
                   cast->actors.items[tag - 1].presence == ACTOR_LEFT;
    if (!returns &&
        (!is_awaited(cast, tag) || cast->actors.items[tag - 1].kind != world->defs->player))
        tag = cast_await(cast, world->defs, world->defs->player,
                         world->characters.items[event->character].name);
    uint32_t before = 0;
    if (table_get(&cast->by_character, event->character, &before))
        cast->actors.items[before].presence = ACTOR_LEFT;
    Actor *actor = &cast->actors.items[tag - 1];
    actor->character = event->character;
    actor->presence = ACTOR_LIVING;
    actor->appeared_at = world->tick;
    actor->body = world->characters.items[event->character].body;
    actor->position = world->characters.items[event->character].walker.position;
    table_put(&cast->by_character, event->character, tag - 1);
    if (actor->body)
        table_put(&cast->by_entity, actor->body, tag - 1);
    else
        actor->presence = ACTOR_DEAD;
}

static void appear(Cast *cast, const World *world, const Event *event)
{
    if (!event->who)
        return;
    uint32_t index = 0;
    if (event->character != NO_CHARACTER) {
        if (!table_get(&cast->by_character, event->character, &index))
            return;
    } else if (is_awaited(cast, event->answer.tag)) {
        index = event->answer.tag - 1;
    } else {
        index = cast_await(cast, world->defs, event->kind, NULL) - 1;
    }
    Actor *actor = &cast->actors.items[index];
    actor->presence = ACTOR_LIVING;
    actor->body = event->who;
    actor->position = event->at;
    actor->appeared_at = world->tick;
    table_put(&cast->by_entity, event->who, index);
}

static void depart(Cast *cast, const Event *event)
{
    uint32_t index = cast_find(cast, event->who, event->character);
    if (index == NO_ACTOR)
        return;
    Actor *actor = &cast->actors.items[index];
    actor->position = event->at;
    actor->presence = event->type == EVENT_DIED ? ACTOR_DEAD : ACTOR_LEFT;
    if (event->type != EVENT_DIED || !event->corpse)
        return;
    actor->corpse = event->corpse;
    if (!actor->corpse_name)
        actor->corpse_name = arena_format(&cast->arena, "corpse:%s", actor->name);
    table_put(&cast->by_entity, event->corpse, index | CORPSE_BIT);
}

static void move(Actor *actor, const World *world)
{
    const Entity *body = actor_body(actor, world);
    actor->stride = (Vec){0, 0};
    if (body && actor->appeared_at != world->tick)
        actor->stride = vec_sub(body->position, actor->position);
    if (body)
        actor->position = body->position;
    if (!vec_is_zero(actor->stride) || actor->appeared_at == world->tick) {
        actor->moved_at = world->tick;
        actor->travelled_cells += fix_to_double(vec_length(actor->stride));
    }
    /* One who goes while dead has no body to report it. */
    if (actor->presence == ACTOR_DEAD && actor->character != NO_CHARACTER &&
        !world->characters.items[actor->character].online)
        actor->presence = ACTOR_LEFT;
}

void cast_follow(Cast *cast, const World *world)
{
    /* A player's body may appear before their join is answered. */
    for (uint32_t i = 0; i < world->events.count; i++)
        if (world->events.items[i].type == EVENT_JOINED)
            join(cast, world, &world->events.items[i]);
    for (uint32_t i = 0; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        if (event->type == EVENT_SPAWNED)
            appear(cast, world, event);
        else if (event->type == EVENT_DIED || event->type == EVENT_LEFT)
            depart(cast, event);
    }
    for (uint32_t i = 0; i < cast->actors.count; i++)
        move(&cast->actors.items[i], world);
}

uint32_t cast_find(const Cast *cast, EntityId entity, CharacterId character)
{
    uint32_t index = 0;
    if (table_get(&cast->by_entity, entity, &index))
        return index & ~CORPSE_BIT;
    return table_get(&cast->by_character, character, &index) ? index : NO_ACTOR;
}

const char *cast_name(const Cast *cast, const World *world, EntityId entity, CharacterId character)
{
    uint32_t index = 0;
    if (table_get(&cast->by_entity, entity, &index) ||
        table_get(&cast->by_character, character, &index)) {
        const Actor *actor = &cast->actors.items[index & ~CORPSE_BIT];
        return index & CORPSE_BIT ? actor->corpse_name : actor->name;
    }
    const Entity *thing = world_find(world, entity);
    if (thing && thing->role == ROLE_PROP && (thing->flags & ENTITY_HIDDEN))
        return CAST_WORLD;
    return thing ? world_kind(world, thing)->name : NULL;
}

const Entity *actor_body(const Actor *actor, const World *world)
{
    return actor->presence == ACTOR_LIVING ? world_find(world, actor->body) : NULL;
}

const char *actor_state(const Actor *actor, const World *world)
{
    const Names *states = &world->defs->states;
    if (actor->presence == ACTOR_DEAD)
        return states->items[STATE_DEAD];
    const Entity *body = actor_body(actor, world);
    return body && body->state < states->count ? states->items[body->state] : NULL;
}
