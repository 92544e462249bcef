/* ground.h: all the scenery that never moves, painted a square at a time as it comes into view. */
#pragma once
#include "play/land/survey.h"
#include "play/paint/camera.h"
#include "play/paint/canvas.h"

enum { TILE_CELLS = 8, GROUND_TILES = 16 };

typedef struct {
    Canvas picture;
    int x, y;
} Tile;

/* Zeroed is empty. The view must be under GROUND_TILES - 2 tiles each way. */
typedef struct {
    Tile tiles[GROUND_TILES][GROUND_TILES];
} Ground;

/* Unless it must `finish`, it paints only a few tiles, and returns false if it left gaps. */
bool ground_draw(Ground *ground, const Survey *survey, Canvas *canvas, const Camera *camera,
                 double time, bool finish);
/* Forgets what it has painted. */
void ground_free(Ground *ground);

/* The two coats of a tile, whose top left cell is at the camera's corner. */
void surface_paint(const Survey *survey, Canvas *canvas, const Camera *camera);
void clutter_paint(const Survey *survey, Canvas *canvas, const Camera *camera);

/* The colour at a point of a floor or of masonry. */
Colour building_floor(const Survey *survey, double x, double y);
Colour building_wall(const Survey *survey, double x, double y);
