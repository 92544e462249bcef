/* shape.h: from an object's pixels to the map's cells.
 *
 * A shape covers the cells whose centres lie within it. One too thin to hold a centre covers the
 * cells that it runs through, so a door drawn as a narrow bar still closes its doorway. */
#pragma once
#include "content/maps/tiled/object.h"
#include "grid/grid.h"

typedef struct {
    double x, y;
} Point;

/* Where a layer lies on the map. */
typedef struct {
    Point offset;    /* Pixels from the corner of cell 0, 0 to the layer's origin. */
    Point tile_size; /* Pixels. */
    int32_t width, height;
} Frame;

typedef struct {
    /* A box is a point, or a rectangle that lies square to the grid. */
    enum { SHAPE_BOX, SHAPE_AREA, SHAPE_LINE } kind;
    ARRAY(Point) points; /* In cells. Free its items. */
    Angle rotation;
    bool on_map;
    Cell centre, low, high; /* Of the part that is on the map. */
} Shape;

typedef ARRAY(Cell) Cells;

/* Reuses the shape's memory. Returns false after an error. */
bool shape_read(Shape *shape, const Object *object, const Frame *frame, Problems *problems);
/* A bound on the steps that shape_cover takes. */
uint64_t shape_cost(const Shape *shape);
/* Replaces `cells` with those that it covers, some perhaps twice. It must be on the map. */
void shape_cover(const Shape *shape, Cells *cells);
/* A point on the map's far edge belongs to the last cell. False when it is off the map. */
bool frame_cell(const Frame *frame, Point point, Cell *cell);
/* Any number of degrees, clockwise from east. */
Angle angle_of_degrees(double degrees);
