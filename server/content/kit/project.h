/* project.h: a Tiled project in which every class and property is ready to pick. */
#pragma once
#include <jansson.h>

#include "base/text.h"
#include "defs/defs.h"

/* Tiled 1.8 reads the classes of objects from this file, and later versions from the project. */
#define PROJECT_OBJECT_TYPES "maps/objecttypes.xml"

/* Puts Gloam's types into a project, which may be an empty object. All else in it is kept. */
void project_update(json_t *project, const Defs *defs);
void project_write_object_types(Text *out);
