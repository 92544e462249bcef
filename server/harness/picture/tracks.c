#include "harness/picture/tracks.h"

#include <stdlib.h>

/* More than the greatest speed gives at the usual tick rate. */
#define JUMP_CELLS (FIX(3) / 2)

static uint16_t style_of(Tracks *tracks, const World *world, const Actor *actor, const Entity *body)
{
    static const char *const gaits[GAIT_COUNT] = {"sneak", "walk", "sprint"};
    TrackStyle style = {actor_state(actor, world), body->role == ROLE_PLAYER, body->mood};
    if (style.of_player)
        style.name = gaits[body->gait];
    else if (!style.name)
        style.name = "no state";
    for (uint32_t i = 0; i < tracks->styles.count; i++)
        if (tracks->styles.items[i].name == style.name)
            return (uint16_t)i;
    ARRAY_PUSH(tracks->styles, style);
    return (uint16_t)(tracks->styles.count - 1);
}

static void extend(Tracks *tracks, Track *track, const World *world, const Actor *actor,
                   const Entity *body)
{
    if (track->points.count == 0) {
        ARRAY_PUSH(track->points,
                   (TrackPoint){actor->position, style_of(tracks, world, actor, body), true});
        return;
    }
    TrackPoint *last = &track->points.items[track->points.count - 1];
    Vec stride = vec_sub(actor->position, last->at);
    /* A player's gait means nothing while they stand. */
    if (vec_is_zero(stride) && body->role == ROLE_PLAYER)
        return;
    TrackPoint point = {actor->position, style_of(tracks, world, actor, body), false};
    if (vec_is_zero(stride) && point.style == last->style)
        return;
    point.jumped = !vec_within(last->at, point.at, JUMP_CELLS);
    if (!point.jumped && !last->jumped && point.style == last->style &&
        vec_equal(stride, track->stride))
        *last = point;
    else
        ARRAY_PUSH(track->points, point);
    track->stride = stride;
}

void tracks_follow(Tracks *tracks, const World *world, const Cast *cast)
{
    while (tracks->tracks.count < cast->actors.count)
        ARRAY_PUSH(tracks->tracks, (Track){0});
    for (uint32_t i = 0; i < cast->actors.count; i++) {
        const Entity *body = actor_body(&cast->actors.items[i], world);
        tracks->tracks.items[i].ends_dead = cast->actors.items[i].presence == ACTOR_DEAD;
        if (body)
            extend(tracks, &tracks->tracks.items[i], world, &cast->actors.items[i], body);
    }
    for (uint32_t i = 0; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        if (event->type == EVENT_HIT)
            ARRAY_PUSH(tracks->incidents, (Incident){INCIDENT_HIT, event->at, event->at});
        else if (event->type == EVENT_SHOT)
            ARRAY_PUSH(tracks->incidents, (Incident){INCIDENT_SHOT, event->at, event->end});
        else if (event->type == EVENT_DIED)
            ARRAY_PUSH(tracks->incidents, (Incident){INCIDENT_DEATH, event->at, event->at});
    }
}

void tracks_free(Tracks *tracks)
{
    for (uint32_t i = 0; i < tracks->tracks.count; i++)
        free(tracks->tracks.items[i].points.items);
    free(tracks->tracks.items);
    free(tracks->styles.items);
    free(tracks->incidents.items);
    *tracks = (Tracks){0};
}
