/* camera.h: from cells to pixels and back. */
#pragma once
#include "play/paint/maths.h"

/* The view is from above and a little to the south: a cell of height shows as this much of one. */
#define CAMERA_TILT 0.8

typedef struct {
    int scale;     /* Pixels a cell. */
    int left, top; /* The pixel of the world at the canvas's corner. */
    int width, height;
} Camera;

static inline Point camera_project(const Camera *camera, Point at, double height)
{
    return point(at.x * camera->scale - camera->left,
                 (at.y - height * CAMERA_TILT) * camera->scale - camera->top);
}

static inline Point camera_unproject(const Camera *camera, Point pixel, double height)
{
    return point((pixel.x + camera->left) / camera->scale,
                 (pixel.y + camera->top) / camera->scale + height * CAMERA_TILT);
}

/* Includes all four sides. */
typedef struct {
    int left, top, right, bottom;
} CellRange;

/* The cells in view, and `margin` more all round. */
static inline CellRange camera_cells(const Camera *camera, int margin)
{
    Point low = camera_unproject(camera, point(0, 0), 0);
    Point high = camera_unproject(camera, point(camera->width, camera->height), 0);
    return (CellRange){floor_int(low.x) - margin, floor_int(low.y) - margin,
                       floor_int(high.x) + margin, floor_int(high.y) + margin};
}
