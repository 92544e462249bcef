/* content.h: a game's whole config folder, read, checked and compiled. */
#pragma once
#include "content/problems.h"
#include "defs/defs.h"
#include "defs/settings.h"
#include "defs/world_def.h"

typedef struct {
    Settings settings;
    Defs *defs;
    ARRAY(WorldDef) worlds; /* The first is where a client goes that names none. */
    ARRAY(Map *) maps;
} Content;

/* A setting given outside the file. A later one beats an earlier one. */
typedef struct {
    const char *key, *value; /* "net.max_clients", "bench.creatures", "worlds.wilds.rot_seconds" */
    const char *origin;      /* For messages: "--set", "--listen". */
} Override;

typedef struct {
    const char *path; /* Of gloam.yaml or the like. NULL for the shipped gloam.yaml. */
    const Override *overrides;
    size_t override_count;
    /* `environ`, or NULL. GLOAM_NET_MAX_CLIENTS sets net.max_clients; overrides beat it. */
    char *const *environment;
    bool skip_worlds;
} ContentOptions;

/* NULL after reporting at least one error. */
Content *content_load(const ContentOptions *options, Problems *problems);
void content_destroy(Content *content); /* Accepts NULL. */

/* The path of a file in the shipped config folder, such as "bench.yaml". The caller frees it. */
char *content_shipped_path(const char *name);
