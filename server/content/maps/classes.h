/* classes.h: the classes of objects in Tiled, and their properties. The loader, the Tiled project
 * and the reference all go by this table. */
#pragma once
#include "defs/map.h"

typedef enum {
    PROPERTY_CREATURE, /* These five are picked from a list. */
    PROPERTY_PROP,
    PROPERTY_ITEM,
    PROPERTY_FACING,
    PROPERTY_TIME,
    PROPERTY_WHOLE,
    PROPERTY_FLAG,
    PROPERTY_ROUTE,
} PropertyType;

typedef struct {
    const char *name; /* NULL ends the list. */
    PropertyType type;
    /* What leaving it out means, or "". Tiled does not save a value that equals the default. */
    const char *usual;
    const char *about;
} ClassProperty;

typedef struct {
    const char *about, *colour;
    bool clears_cell;            /* It makes its cell floor. */
    ClassProperty properties[6]; /* Besides facing_property, which all have. */
} ClassInfo;

#define USUAL_CONTAINER "chest"

extern const ClassProperty facing_property;
const ClassInfo *class_info(MarkerClass type);
