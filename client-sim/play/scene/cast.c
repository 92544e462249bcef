#include "play/scene/cast.h"

#include <stdlib.h>
#include <string.h>

enum { REMEMBERED_CELLS = 40 };

Actor *cast_find(const Cast *cast, uint32_t id)
{
    for (uint32_t i = 0; i < cast->count && id; i++)
        if (cast->items[i].id == id)
            return &cast->items[i];
    return NULL;
}

bool actor_is_alive(const Actor *actor)
{
    return actor->role == GLOAM_ROLE_PLAYER || actor->role == GLOAM_ROLE_CREATURE;
}

static bool in_state(const GloamClient *client, const GloamEntity *entity, const char *state)
{
    return strcmp(gloam_client_name(client, GLOAM_TABLE_STATES, entity->state), state) == 0;
}

static bool stands_open(const GloamClient *client, const GloamEntity *entity)
{
    return entity->role == GLOAM_ROLE_DOOR &&
           (in_state(client, entity, "open") || in_state(client, entity, "opening"));
}

static Actor *enlist(Cast *cast, const GloamClient *client, const GloamEntity *entity, Point at)
{
    /* What is remembered of a place gives way to what is there now, whatever its id. */
    for (Actor *old = cast->items; old < cast->items + cast->count; old++)
        if (!actor_is_alive(old) && point_distance(old->at, at) < 0.1 &&
            !gloam_client_entity(client, old->id))
            old->alpha = 0;
    ARRAY_PUSH(*cast, (Actor){.id = entity->id,
                              .at = at,
                              .facing = entity->facing,
                              .mood = entity->mood,
                              .fallen = entity->role == GLOAM_ROLE_CORPSE,
                              .open = stands_open(client, entity)});
    return &cast->items[cast->count - 1];
}

static void follow(Actor *actor, const GloamClient *client, const GloamEntity *entity, Point at,
                   double time, double seconds)
{
    double moved = least(point_distance(actor->at, at), 10 * seconds);
    if (entity->mood > actor->mood)
        actor->alarm = (Gesture){time, 1.4};
    const GloamKind *kind = gloam_client_kind(client, entity->kind);
    actor->inert = kind && kind->role == GLOAM_ROLE_PROP;
    actor->present = true;
    actor->kind = entity->kind;
    actor->role = entity->role;
    actor->mood = entity->mood;
    actor->health = entity->health;
    actor->at = at;
    actor->stride += moved / (1 + actor->speed * 0.13);
    actor->speed = approach(actor->speed, moved / seconds, 12, seconds);
    actor->facing += approach(0, remainder(entity->facing - actor->facing, TURN), 14, seconds);
    actor->crouch = approach(actor->crouch, entity->low, 12, seconds);
    actor->fallen = approach(
        actor->fallen, entity->role == GLOAM_ROLE_CORPSE || in_state(client, entity, "unconscious"),
        9, seconds);
    actor->open = approach(actor->open, stands_open(client, entity), 8, seconds);
}

/* Characters show only in sight. Doors and props stay where they were last seen, until the player
 * sees that they have gone. */
static double wanted_alpha(const Actor *actor, const Sight *sight)
{
    double seen = sight_at(sight, actor->at);
    if (actor->present)
        return !actor_is_alive(actor) || seen > 0.05;
    bool fixed = actor->role == GLOAM_ROLE_DOOR || actor->role == GLOAM_ROLE_PROP;
    return fixed && actor->alpha > 0 && seen < 0.95 &&
           point_distance(actor->at, sight->from) < REMEMBERED_CELLS;
}

static int compare_actors(const void *first, const void *second)
{
    const Actor *a = first, *b = second;
    if (a->at.y != b->at.y)
        return a->at.y > b->at.y ? 1 : -1;
    return (a->id > b->id) - (a->id < b->id);
}

void cast_update(Cast *cast, const GloamClient *client, const Sight *sight, double aim, double time,
                 double seconds)
{
    const GloamSelf *self = gloam_client_self(client);
    for (uint32_t i = 0; i < cast->count; i++)
        cast->items[i].present = false;
    const GloamEntity *entity;
    for (uint32_t i = 0; (entity = gloam_client_entity_at(client, i)); i++) {
        Point at = point(entity->x, entity->y);
        gloam_client_draw_position(client, entity->id, &at.x, &at.y);
        Actor *actor = cast_find(cast, entity->id);
        if (!actor)
            actor = enlist(cast, client, entity, at);
        follow(actor, client, entity, at, time, seconds);
        if (self && entity->id == self->body) {
            actor->facing = aim;
            actor->armed = self->gun >= 0;
        }
    }
    uint32_t kept = 0;
    for (Actor *actor = cast->items; actor < cast->items + cast->count; actor++) {
        actor->alpha = approach(actor->alpha, wanted_alpha(actor, sight), 11, seconds);
        if (actor->present || actor->alpha > 0.02)
            cast->items[kept++] = *actor;
    }
    cast->count = kept;
    if (kept)
        qsort(cast->items, kept, sizeof(Actor), compare_actors);
}
