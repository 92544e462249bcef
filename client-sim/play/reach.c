/* reach.c: what to offer the player. The server decides whether it can be done. */
#include <string.h>

#include "play/game.h"

static double distance_to(const GloamSelf *self, const GloamEntity *entity)
{
    return length_of(entity->x - self->predicted_x, entity->y - self->predicted_y);
}

const GloamEntity *reach_nearest(const GloamClient *client, int32_t role, int32_t kind)
{
    const GloamSelf *self = gloam_client_self(client);
    const GloamEntity *entity, *nearest = NULL;
    double best = gloam_client_world(client)->reach;
    for (uint32_t i = 0; (entity = gloam_client_entity_at(client, i)); i++)
        if ((kind < 0 ? entity->role == role : entity->kind == kind) && entity->id != self->body &&
            distance_to(self, entity) <= best) {
            best = distance_to(self, entity);
            nearest = entity;
        }
    return nearest;
}

static Reach offer(const GloamClient *client, const GloamEntity *entity)
{
    const GloamKind *kind = gloam_client_kind(client, entity->kind);
    const char *state = gloam_client_name(client, GLOAM_TABLE_STATES, entity->state);
    if (!kind)
        return (Reach){0};
    if (entity->role == GLOAM_ROLE_CORPSE) {
        const char *verb = kind->role == GLOAM_ROLE_CREATURE ? "Harvest" : "Take from";
        return (Reach){
            entity->id, GLOAM_ACTION_HARVEST,
            words_of("%s the %s", verb,
                     kind->role == GLOAM_ROLE_PLAYER ? "body" : words_plain(kind->name).text)};
    }
    if (entity->role == GLOAM_ROLE_DOOR)
        return (Reach){entity->id, GLOAM_ACTION_USE,
                       words_of("%s the door", strcmp(state, "locked") == 0     ? "Unlock"
                                               : strncmp(state, "open", 4) == 0 ? "Shut"
                                                                                : "Open")};
    if (strcmp(kind->name, "hiding_place") == 0)
        return (Reach){entity->id, GLOAM_ACTION_HIDE, words_of("Hide")};
    if (entity->role == GLOAM_ROLE_PROP && style_of_kind(client, entity->kind).usable)
        return (Reach){entity->id, GLOAM_ACTION_USE,
                       words_of("Use the %s", words_plain(kind->name).text)};
    return (Reach){0};
}

Reach reach_find(const GloamClient *client)
{
    const GloamSelf *self = gloam_client_self(client);
    const GloamWorld *world = gloam_client_world(client);
    if (!self || !world || self->dead || self->held)
        return (Reach){0};
    if (self->hidden)
        return (Reach){self->body, GLOAM_ACTION_UNHIDE, words_of("Come out")};
    Reach best = {0};
    double best_distance = INFINITY;
    const GloamEntity *entity;
    for (uint32_t i = 0; (entity = gloam_client_entity_at(client, i)); i++) {
        double distance = distance_to(self, entity);
        if (distance > world->reach)
            continue;
        /* An empty corpse must not keep the player from a door. */
        if (entity->role == GLOAM_ROLE_CORPSE && !entity->content_count)
            distance += world->reach;
        Reach reach = offer(client, entity);
        if (reach.target && distance < best_distance) {
            best = reach;
            best_distance = distance;
        }
    }
    return best;
}
