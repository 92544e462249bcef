/* schema.h: JSON Schemas (draft 7) of the YAML files, made from the loader's tables.
 *
 * Every json_t that is returned is the caller's, and every one that is passed by value is taken
 * over, unless it is being changed. */
#pragma once
#include <jansson.h>

#include "base/memory.h"

/* Set `library`, whose names are offered for completion, and leave the rest zeroed. */
typedef struct {
    const struct Library *library;
    json_t *definitions;
    Arena arena;
} Schema;

/* For a shape in the notation of shapes.h, which may also use the names that were defined. */
json_t *schema_shape(Schema *schema, const char *shape);
json_t *schema_described(Schema *schema, const char *shape, const char *about);
void schema_define(Schema *schema, const char *name, json_t *definition);

/* A mapping that has no keys but those that are put in its `properties`. */
json_t *schema_mapping(void);
/* Adds a key in each way that a dotted name can be written. */
void schema_add_key(Schema *schema, json_t *mapping, const char *name, json_t *value);

/* The whole document for a file of that shape. It frees what the Schema holds. */
json_t *schema_finish(Schema *schema, const char *title, const char *shape);

/* For the schema's own files. */

/* A name that is one of the keys of `known`, or is not a single slip from one of `guarded`'s.
 * It borrows both. */
json_t *schema_not_a_slip(json_t *known, json_t *guarded);
/* NULL when that is not one of the shapes that are made of words. */
json_t *schema_of_words(Schema *schema, const char *name);
