/* object.h: an object as Tiled shows it: its own fields, over its template's, over its tile's. */
#pragma once
#include "content/maps/tiled/tilesets.h"

typedef struct {
    const Node *own;
    const Node *inherited; /* The object in its template, or NULL. */
    Tile tile;             /* Zeroed unless it is a tile object. */
} Object;

/* The tilesets of each template, which numbers its tiles apart from the map. Zeroed is empty. */
typedef struct {
    ARRAY(Tilesets) sets;
    Table by_root;
} Templates;

/* Returns false after an error. The object lasts as long as its files and tilesets do. */
bool object_read(Object *object, const Node *node, Files *files, const Tilesets *map_sets,
                 Templates *templates);
void templates_free(Templates *templates);

/* The node that gives an attribute. */
const Node *object_holder(const Object *object, const char *attribute);
const char *object_class(const Object *object);
const Node *object_property(const Object *object, const char *name);
/* Its <point>, <ellipse>, <polygon> or <polyline>; NULL for a rectangle. */
const Node *object_outline(const Object *object);
