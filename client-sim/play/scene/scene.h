/* scene.h: the picture of the world. It only shows what the client library tells it. */
#pragma once
#include "play/land/flora.h"
#include "play/land/ground.h"
#include "play/scene/cast.h"
#include "play/scene/effects.h"

/* Zeroed is empty. */
typedef struct {
    Survey survey;
    Ground ground;
    Flora flora;
    Light light;
    Sight sight;
    Cast cast;
    Effects effects;
    Camera camera;

    double time;
    int zoom;     /* Steps in from the usual. */
    Point viewer; /* The player, or where they last were. */
    Point lead;   /* How far the camera looks toward the pointer, in cells. */
    double aim;
    double daylight, view_cells; /* As last told. */
    double peril;                /* From 0 to 1: how red the rim of the view is. */
    double shown; /* From 0 to 1: it fades in once the ground is painted and the player is there. */
    bool painted;
    Gesture jolt, wound, gunlight;
    Point gunlight_at;
} Scene;

/* Starts afresh in the client's world. */
void scene_enter(Scene *scene, const GloamClient *client);
void scene_free(Scene *scene);
void scene_zoom(Scene *scene, int steps);
/* `pointer` is NULL while the player is not aiming. Without a body the scene stands still. */
void scene_update(Scene *scene, const GloamClient *client, const Canvas *canvas,
                  const Point *pointer, double seconds);
void scene_draw(Scene *scene, const GloamClient *client, Canvas *canvas, Type *type);

/* Of eyes. */
Colour scene_mood_colour(int32_t mood);

/* Acts out an event. */
void scene_show(Scene *scene, const GloamClient *client, const GloamEvent *event);
/* The player's own attacks are shown as they are made, and not when the server tells of them. */
void scene_show_strike(Scene *scene, Actor *actor);
void scene_show_shot(Scene *scene, Actor *actor);
