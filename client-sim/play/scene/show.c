/* show.c: turns events into gestures and effects. */
#include <stdio.h>
#include <string.h>

#include "play/scene/scene.h"
#include "play/ui/words.h"

static bool is_own(const GloamClient *client, uint32_t id)
{
    const GloamSelf *self = gloam_client_self(client);
    return self && id && self->body == id;
}

void scene_show_strike(Scene *scene, Actor *actor)
{
    actor->wind_up = (Gesture){0};
    actor->strike = (Gesture){scene->time, 0.22};
    if (actor->alpha > 0.3)
        effects_add(&scene->effects,
                    (Effect){EFFECT_SLASH, actor->at, point_toward(actor->at, actor->facing, 1),
                             1.05, 0.22, .colour = rgb(0xffffff)});
}

void scene_show_shot(Scene *scene, Actor *actor)
{
    Point muzzle = point_toward(actor->at, actor->facing, 0.8);
    actor->armed = true;
    actor->recoil = (Gesture){scene->time, 0.2};
    scene->gunlight = (Gesture){scene->time, 0.12};
    scene->gunlight_at = actor->at;
    effects_add(&scene->effects, (Effect){EFFECT_FLASH, point_shift(muzzle, 0, -0.2), .size = 1.3,
                                          .seconds = 0.12, .colour = rgb(0xffc060)});
    effects_burst(&scene->effects,
                  (Effect){EFFECT_PUFF, point_shift(muzzle, 0, -0.6), .size = 0.14, .seconds = 0.6,
                           .colour = rgba(0xdddddd, 0.4)},
                  2, 0.4);
}

static void show_sound(Scene *scene, Point at, const char *cue, double loudness, bool unseen)
{
    bool step = strncmp(cue, "step", 4) == 0;
    Colour colour = rgba(step ? 0xdfe8f5 : 0xffe2a8, 0.45 + 0.45 * loudness);
    effects_add(&scene->effects, (Effect){EFFECT_RING, at, .size = step ? 0.7 : 1 + loudness,
                                          .seconds = 0.9, .colour = colour});
    if (unseen)
        effects_add(&scene->effects, (Effect){EFFECT_HEARD, at, .seconds = 1, .colour = colour});
    if (!step)
        effects_word(&scene->effects, at, words_sound(cue).text, rgba(0xf0e2c4, 0.9));
}

static void show_bang(Scene *scene, Point at)
{
    for (Actor *door = scene->cast.items; door < scene->cast.items + scene->cast.count; door++)
        if (door->role == GLOAM_ROLE_DOOR && point_distance(door->at, at) < 1.8) {
            door->shake = (Gesture){scene->time, 0.35};
            effects_burst(&scene->effects,
                          (Effect){EFFECT_DROP, door->at, .size = 0.04, .seconds = 0.5,
                                   .colour = rgb(0xc09a62)},
                          6, 1);
        }
    if (point_distance(scene->viewer, at) < 8)
        scene->jolt = (Gesture){scene->time, 0.2};
}

/* False for a cue that has no gesture. */
static bool show_gesture(Scene *scene, const GloamClient *client, const GloamEvent *event,
                         const char *cue, Actor *actor)
{
    const GloamWorld *world = gloam_client_world(client);
    /* Others are drawn a little in the past, and an arc must keep step with its leaper. */
    double wait =
        world ? clamp((event->tick - gloam_client_draw_tick(client)) / world->tick_rate, 0, 0.3)
              : 0;
    if (strcmp(cue, "wind_up") == 0) {
        actor->wind_up = (Gesture){scene->time, event->seconds};
    } else if (strcmp(cue, "leap") == 0) {
        actor->leap = (Gesture){scene->time + wait, event->seconds};
        actor->leap_height = clamp(event->height, 0, 10);
    } else if (strcmp(cue, "strike") == 0) {
        if (!is_own(client, actor->id))
            scene_show_strike(scene, actor);
    } else if (strcmp(cue, "harvest") == 0 || strcmp(cue, "craft") == 0 ||
               strcmp(cue, "eat") == 0) {
        actor->crouch = 1;
    } else {
        return is_own(client, actor->id);
    }
    return true;
}

static void show_cue(Scene *scene, const GloamClient *client, const GloamEvent *event)
{
    const char *cue = gloam_client_name(client, GLOAM_TABLE_CUES, event->cue);
    Point at = point(event->x, event->y);
    Actor *actor = cast_find(&scene->cast, event->who);
    bool unseen = event->type == GLOAM_EVENT_SOUND || sight_at(&scene->sight, at) < 0.05;
    if (strcmp(cue, "door_bang") == 0) {
        show_bang(scene, at);
        show_sound(scene, at, cue, 1, unseen);
    } else if (event->type == GLOAM_EVENT_SOUND) {
        show_sound(scene, at, cue, clamp(event->amount, 0, 1), true);
    } else if (strcmp(cue, "transform") == 0) {
        if (!unseen)
            effects_burst(&scene->effects,
                          (Effect){EFFECT_PUFF, at, .size = 0.42, .seconds = 0.8,
                                   .colour = rgba(0x4a3466, 0.9)},
                          14, 1.1);
    } else if (strcmp(cue, "shot") != 0 && strcmp(cue, "door_open") != 0 &&
               strcmp(cue, "door_close") != 0 &&
               !(actor && show_gesture(scene, client, event, cue, actor))) {
        show_sound(scene, at, cue, 0.5, unseen);
    }
}

static void show_hit(Scene *scene, const GloamClient *client, const GloamEvent *event)
{
    Actor *actor = cast_find(&scene->cast, event->who);
    Point at = actor ? actor->at : point(event->x, event->y);
    bool own = is_own(client, event->who);
    if (actor)
        actor->hurt = (Gesture){scene->time, 0.2};
    if (event->amount < 0.5 || sight_at(&scene->sight, at) < 0.05)
        return;
    if (own) {
        scene->wound = (Gesture){scene->time, 0.6};
        scene->jolt = (Gesture){scene->time, event->other ? 0.25 : 0};
    }
    char number[24];
    snprintf(number, sizeof number, "%.0f", least(event->amount, 99999));
    effects_word(&scene->effects, at, number, rgb(own ? 0xff6a5c : 0xfff2cf));
    if (!event->other)
        return;
    effects_burst(
        &scene->effects,
        (Effect){EFFECT_DROP, at, .size = 0.055, .seconds = 0.45, .colour = rgb(0xb8242c)}, 9, 1);
    effects_burst(
        &scene->effects,
        (Effect){EFFECT_STAIN, at, .size = 0.11, .seconds = 14, .colour = rgba(0x6e161a, 0.65)}, 3,
        0.7);
}

static void show_shot(Scene *scene, const GloamClient *client, const GloamEvent *event)
{
    Actor *actor = cast_find(&scene->cast, event->who);
    const Actor *struck = cast_find(&scene->cast, event->other);
    Point from = actor ? actor->at : point(event->x, event->y),
          end = struck ? struck->at : point(event->end_x, event->end_y);
    if (actor && !is_own(client, actor->id))
        scene_show_shot(scene, actor);
    from = point_shift(
        point_toward(from, point_angle(from, end), least(0.8, point_distance(from, end))), 0, -0.2);
    effects_add(&scene->effects,
                (Effect){EFFECT_TRACER, from, end, 0.06, 0.18, .colour = rgb(0xffe9a8)});
    if (!event->other)
        effects_burst(
            &scene->effects,
            (Effect){EFFECT_DROP, end, .size = 0.04, .seconds = 0.3, .colour = rgb(0xe8d8b0)}, 5,
            0.6);
}

/* The corpse takes over from the body, and falls. */
static void show_death(Scene *scene, const GloamEvent *event)
{
    Actor *actor = cast_find(&scene->cast, event->who);
    if (!actor || !event->corpse || cast_find(&scene->cast, event->corpse))
        return;
    actor->id = event->corpse;
    actor->wind_up = actor->leap = (Gesture){0};
}

void scene_show(Scene *scene, const GloamClient *client, const GloamEvent *event)
{
    if (event->type == GLOAM_EVENT_CUE || event->type == GLOAM_EVENT_SOUND)
        show_cue(scene, client, event);
    else if (event->type == GLOAM_EVENT_HIT)
        show_hit(scene, client, event);
    else if (event->type == GLOAM_EVENT_SHOT)
        show_shot(scene, client, event);
    else if (event->type == GLOAM_EVENT_DEATH)
        show_death(scene, event);
}
