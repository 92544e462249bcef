/* shapes.h: what a value in a YAML file may look like, for the schemas and the reference.
 *
 * A shape is the name of a section or of a plain shape, or is made of others:
 *
 *     list of cell        mapping of kind        some name        text or list of cell
 *
 * `some X` is one, or a list of them. `or` binds loosest. */
#pragma once
#include "content/forms.h"
#include "defs/kind.h"

/* A mapping that the loader reads by a form. */
typedef struct {
    const char *name;
    const Form *form;
    const char *about;
} Section;

typedef struct {
    const char *name, *about;
    const char *same_as; /* Another shape, or NULL when the schema has a builder for it. */
} PlainShape;

/* Each is NULL past the last. */
const Section *shape_section(size_t index);
const PlainShape *shape_plain(size_t index);
/* The values of a plain shape that is a choice. NULL past the last, and for any other shape. */
const char *shape_choice(const char *shape, size_t index);

/* One key of a section. */
typedef struct {
    const char *name, *about;
    const char *shape;          /* NULL when it has `choices`. */
    const char *const *choices; /* They end with NULL. */
    const char *usual;          /* As it would be written, or NULL. */
    bool required, bounded;
    double least, most;
    uint8_t roles; /* For a kind's number: 1 << Role, for each that has a use for it. */
} Entry;

typedef ARRAY(Entry) Entries;

/* Those of its form, and for a kind the engine's numbers. Free the `items`. */
Entries section_entries(const Section *section, Arena *arena);
Entry number_entry(const NumberInfo *info, Arena *arena);
