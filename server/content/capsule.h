/* capsule.h: all that a load took from outside, as bytes from which the same content loads
 * anywhere.
 *
 * A load reaches files only through here. YAML is kept as trees, and so without its comments. Of
 * gloam.yaml, variables and flags it keeps only the keys that are listed as shaping a world, so a
 * secret has no way in.
 *
 * The capsule travels with the Problems. Where they have none, files are simply read. */
#pragma once
#include "content/content.h"
#include "content/maps/source.h"

typedef struct Capsule Capsule;

/* One that reads files and keeps them. */
Capsule *capsule_create(void);
/* One that stands in for the files. It borrows the bytes. NULL if they are no capsule. */
Capsule *capsule_open(const void *bytes, size_t size);
/* Destroys it, and hands over what it has kept. Accepts NULL. */
Text capsule_close(Capsule *capsule);
bool capsule_stands_in(const Capsule *capsule); /* Accepts NULL. */

/* Of one that stands in: the config's path and the overrides, which it owns. */
ContentOptions capsule_options(const Capsule *capsule);
/* And the next content folder, or NULL. Start with `at` at 0. */
const char *capsule_next_folder(const Capsule *capsule, uint32_t *at);

void capsule_keep_config(Problems *problems, const Yaml *top);
void capsule_keep_override(Problems *problems, const char *prefix, const char *key,
                           const char *value);
void capsule_keep_folder(Problems *problems, const char *folder);

/* As yaml_load and source_read. */
const Yaml *capsule_yaml(const char *path, Arena *arena, Problems *problems);
const char *capsule_source(const char *path, Source *source, Problems *problems);
/* False sets errno. */
bool capsule_has(const char *path, Problems *problems);
/* Adds the paths of a folder's YAML files, in order. Returns 0 or an errno. */
int capsule_list(const char *folder, Names *paths, Arena *arena, Problems *problems);
