/* world_def.h: one world's map, rules and population. The comments give each setting's key in a
 * world's file where that differs, and its default. */
#pragma once
#include "defs/kind.h"
#include "defs/map.h"

typedef struct {
    const Cell *points; /* They loop. */
    uint32_t count;     /* 0 for no route. */
} Route;

typedef struct {
    KindId kind;
    uint32_t groups; /* How many groups it keeps alive. */
    /* When not 0, it makes groups until it has this many creatures, and `groups` is unused. */
    uint32_t creatures;
    Cell low, high; /* Where they appear. */
    Angle facing;
    Route route, alert_route;
    SpawnTime when;
} SpawnerDef;

/* A prop, a hiding place or a campfire; or a mimic spot and the prop that it looks like. */
typedef struct {
    KindId kind;
    Cell cell;
    Angle facing;
    bool named; /* So that a player can use it, for the world's rules to notice. */
} PropDef;

#define WORLD_MAX_CREATURES 500000

/* What a player is told of: all within the view radius, or only what walls do not hide. */
typedef enum { VISIBILITY_RADIUS, VISIBILITY_SIGHT, VISIBILITY_COUNT } Visibility;

/* As in a world's file. They end with NULL. */
extern const char *const visibility_names[VISIBILITY_COUNT + 1];

#define WORLD_MAX_COPIES 1000

typedef struct {
    const char *name;
    /* A world with `copies` becomes that many of these, which share all that they point to. Without
     * it, these three are NULL and 0. */
    const char *copy_of;
    uint32_t copy, copies; /* This one's number, from 1, and how many there are. */
    /* Its name in Redis. The first copy has that of its world, so a world that gains or loses
     * `copies` keeps its state and its lease. */
    const char *stored_as;
    bool has_seed; /* Without a `seed`, each run of the server draws its own. */
    uint64_t seed;
    /* Doors, player spawns and points of interest are read from its markers. With no player
     * spawn, players appear evenly over the whole map. */
    const Map *map;

    /* From the map's markers and the world's file, with their kinds looked up. */
    const SpawnerDef *spawners;
    uint32_t spawner_count;
    const PropDef *props, *mimic_spots, *containers;
    uint32_t prop_count, mimic_spot_count, container_count;
    const Kind
        *rules; /* Its brain is the world's rules. It is not among the Defs' kinds. Or NULL. */

    Fix view_cells;                /* view_radius: 24 */
    Visibility visibility;         /* radius */
    uint32_t max_players;          /* 2000 */
    uint32_t max_characters;       /* 1000000. Past it, new names are refused. */
    uint32_t max_corpses;          /* 50000. Past it, spawners wait; no corpse is dropped. */
    uint32_t rot_seconds;          /* 1800 */
    uint32_t empty_corpse_seconds; /* 60: how long a corpse lies that never held anything. */
    Fix linger_seconds;            /* 10: how long a body stays after its player has gone. */
    Fix respawn_seconds;           /* 3: how long a dead player must wait. */
    bool players_hurt_players;     /* false */
    bool players_invulnerable;     /* false */

    bool hunger;              /* true */
    uint32_t day_seconds;     /* 0: a whole day and night, or 0 for a sun that stands still. */
    Fix hour;                 /* 12: when the world is new. */
    Fix dawn_hour, dusk_hour; /* 6 and 20: the middle of each twilight. */
    Fix twilight_hours;       /* 2 */
    Fix night_view_share;     /* night_view: 100% of the view radius. */

    Fix replace_seconds;   /* 90: from a group's last death to its replacement. */
    bool replace_singly;   /* false: replace each dead member, without waiting for the rest. */
    bool spawn_in_sight;   /* false */
    Fix sleep_cells;       /* sleep_beyond: 0, for never. Groups this far from all players sleep. */
    uint32_t path_budget;  /* 0: nodes a tick, or 0 to suit the population. */
    Fix door_muffle_cells; /* 4: what a closed door adds to the distance that a sound travels. */

    /* What the brains' world slots start as: Defs.world_memory_cells of them, or NULL for zeros.
     * A world's file sets a counter by its name, as it does any other setting. */
    const int32_t *memory;
} WorldDef;

/* Every default, with no name, map or population. */
WorldDef world_def_defaults(void);
