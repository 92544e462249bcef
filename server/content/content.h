/* content.h: a game's whole config folder, read, checked and compiled. */
#pragma once
#include "content/problems.h"
#include "content/yaml/tree.h"
#include "defs/defs.h"
#include "defs/settings.h"
#include "defs/world_def.h"

typedef struct {
    Settings settings;
    Defs *defs;
    ARRAY(WorldDef) worlds; /* The first is where a client goes that names none. */
    ARRAY(Map *) maps;
    struct Library *library; /* The loader's own. */
} Content;

/* A setting given outside the file. A later one beats an earlier one. */
typedef struct {
    const char *key, *value; /* "net.max_clients", "bench.creatures", "worlds.wilds.rot_seconds" */
    const char *origin;      /* For messages: "--set", "--listen". */
} Override;

typedef struct {
    const char *path; /* Of gloam.yaml or the like. NULL for GLOAM_CONFIG, or the shipped one. */
    const Override *overrides;
    size_t override_count;
    /* `environ`, or NULL. GLOAM_NET_MAX_CLIENTS sets net.max_clients; overrides beat it. */
    char *const *environment;
    bool keep_capsule; /* Fill the Defs' `capsule`, even if the settings ask for no recording. */
    bool skip_worlds;
    bool every_world; /* Also those that `worlds` does not list, after the ones that it does. */
    /* A mapping, or NULL. What stands under its keys `brains`, `kinds`, `items` and `loot` is added
     * to the files' content, and replaces what has the same name. Its other keys are not read. */
    const Yaml *extra;
    /* If set, it gets `log.format` as soon as that is known, even if the load then fails. */
    LogFormat *log_format;
} ContentOptions;

/* NULL after reporting at least one error. */
Content *content_load(const ContentOptions *options, Problems *problems);
/* The same from a Defs' `capsule`, with no file read. Of the settings only `tick_rate` is kept. */
Content *content_load_capsule(const void *bytes, size_t size, Problems *problems);
void content_destroy(Content *content); /* Accepts NULL. */

/* The key of the next setting that differs, or NULL. Start with `at` at 0. */
const char *content_next_difference(const Settings *a, const Settings *b, uint32_t *at);

/* Adds a copy of a kind under the same name, changed by a mapping of anything that a kind may set.
 * NO_ID after reporting an error. It moves the kinds, so call it before creating any world. */
KindId content_derive_kind(Content *content, KindId base, const Yaml *with, Problems *problems);

/* Loads a map file with the `terrain` rules of a world's mapping, which may be NULL.
 * NULL after reporting an error. */
Map *content_load_map(const char *path, const Yaml *world, Problems *problems);

/* Changes `world`, which holds the caller's defaults, by a mapping (or NULL) of anything that a
 * world's file may hold but `map` and `generate`, and fills it from the map's markers. The content
 * takes the map over, even on failure, and owns all that `world` points to. With no map, the
 * mapping must be given, and says which as a world's file does. */
bool content_build_world(Content *content, const Yaml *settings, Map *map, WorldDef *world,
                         Problems *problems);

/* Each reads a name and looks it up. NO_ID for NULL, or after reporting an error. */
KindId content_read_kind(const Defs *defs, const Yaml *name, Problems *problems);
ItemId content_read_item(const Defs *defs, const Yaml *name, Problems *problems);

/* The path of a file in the shipped config folder, such as "bench.yaml". The caller frees it. */
char *content_shipped_path(const char *name);
/* Copies the shipped config into a folder, which it makes. If any of the files is already there,
 * it reports that and writes nothing. */
bool content_copy_shipped(const char *folder, Problems *problems);
