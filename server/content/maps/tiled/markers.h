/* markers.h: objects of the classes that the server knows, to Markers. */
#pragma once
#include "content/maps/tiled/shape.h"
#include "defs/map.h"

/* A spawner's route, which may be drawn later in the file. */
typedef struct {
    uint32_t spawner;
    bool alert;
    const Node *property;
} RouteLink;

/* Set `trees` and `map`, and leave the rest zeroed. */
typedef struct {
    Trees *trees;
    Map *map;
    ARRAY(RouteLink) links;
    Table routes_by_id, routes_by_name, door_cells, classes_noted;
} Markers;

/* MARKER_CLASS_COUNT when the name is not one of ours. */
MarkerClass marker_class_named(const char *name);
/* `covered` is read for a door alone. */
void markers_add(Markers *markers, MarkerClass type, const Object *object, const Shape *shape,
                 const Cells *covered, const Frame *frame);
/* Notes an object that is neither a marker nor terrain, if it looks meant to be one. */
void markers_pass_over(Markers *markers, const Object *object);
/* Once the terrain is complete: links the routes, and clears the cells that things stand on. */
void markers_finish(Markers *markers);
void markers_free(Markers *markers);
