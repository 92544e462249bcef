/* light.h: daylight, lamps and line of sight, worked out on a coarse grid and laid over the
 * picture. */
#pragma once
#include "base/memory.h"
#include "client/gloam_client.h"
#include "play/paint/camera.h"
#include "play/paint/canvas.h"

enum { SIGHT_RAYS = 512 };

/* How far can be seen from a point, all round. What stops sight is itself seen. */
typedef struct {
    Point from;
    double reach;
    double depths[SIGHT_RAYS];
} Sight;

void sight_cast(Sight *sight, const GloamClient *client, Point from, double reach);
/* From 0, hidden, to 1. */
double sight_at(const Sight *sight, Point at);

typedef struct {
    float channels[3];
} Lumen;

/* Zeroed is ready for light_begin. */
typedef struct {
    ARRAY(Lumen) grid, scratch;
    Camera camera;
    int step, left, top, columns, rows; /* Pixels between samples, and the samples in view. */
} Light;

void light_begin(Light *light, const Camera *camera, Colour ambient);
/* A lamp that lights what `sight` sees, out to `radius`. `beam` is the share of it that goes only
 * toward `facing`. */
void light_add(Light *light, const Sight *sight, double radius, Colour colour, double facing,
               double beam);
/* Multiplies what the viewer cannot see by `unseen`, and the rim of the view by `rim`, and lays it
 * all over the canvas. */
void light_finish(Light *light, const Sight *viewer, Colour unseen, Colour rim, Canvas *canvas);
void light_free(Light *light);
