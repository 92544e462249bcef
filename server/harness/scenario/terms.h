/* terms.h: what a scenario's script and expectations are made of: times, ranges, places and whom
 * they mean. Each reader reports what is wrong, and takes a NULL value as not given. */
#pragma once
#include "content/yaml/read.h"
#include "game/game.h"
#include "record/cast.h"

/* Ticks since t = 0, which is the world's first step. */
typedef uint32_t Moment;

typedef struct {
    Arena *arena;
    Problems *problems;
    const Defs *defs;
    const Map *map;
    const Cast *listed; /* The creatures and players that the file lists. */
    Moment last;
} Reader;

/* A world between two steps. */
typedef struct {
    const Game *game;
    const World *world;
    const Cast *cast;
} Scene;

#define SCENARIO_MOST_SECONDS FIX(30000)

bool read_moment(const Reader *reader, const Yaml *value, Moment *out);
bool read_cell(const Reader *reader, const Yaml *value, Cell *out);
/* Also refuses a cell where nobody can stand. */
bool read_floor(const Reader *reader, const Yaml *value, Cell *out);
double moment_seconds(const Defs *defs, Moment moment);

/* Both ends are included. */
typedef struct {
    bool given;
    double low, high;
} Range;

/* 5, [2, 5], or a mapping of at_least, at_most, over and under. */
Range read_range(const Reader *reader, const Yaml *value);
extern const char *const range_keys[]; /* They end with NULL. */
bool range_holds(Range range, double value);

typedef struct {
    ItemId item;
    Range count;
} ItemRange;

typedef struct {
    const ItemRange *items;
    uint32_t count;
} ItemRanges;

/* {raw_meat: 2, hide: [0, 1]} */
ItemRanges read_item_ranges(const Reader *reader, const Yaml *value);
bool item_ranges_hold(ItemRanges ranges, const World *world, uint32_t inventory);

/* Any one of these will do. */
typedef struct {
    const char **items;
    uint32_t count;
} Choices;

/* A name or a list of them, each of which must be among `known`. */
Choices read_choices(const Reader *reader, const Yaml *value, const char *what,
                     const char *const *known, uint32_t known_count);
bool choices_include(Choices choices, const char *name);

/* "combat" also stands for "combat.cover". */
Choices read_states(const Reader *reader, const Yaml *value);
bool state_within(const char *state, const char *outer);
bool states_include(Choices states, const char *state);

typedef struct {
    const char *text;
    enum { WHO_NAME, WHO_KIND, WHO_CORPSE, WHO_NOBODY } type;
} WhoTerm;

typedef struct {
    const WhoTerm *terms;
    uint32_t count; /* 0 when it is not given. */
} Who;

enum { WHO_MAY_BE_NOBODY = 1, WHO_MAY_BE_CORPSE = 2 };

/* A name, KIND#N or a kind, or a list of them. `may` allows `none` and corpse:NAME. */
Who read_who(const Reader *reader, const Yaml *value, int may);
/* A kind stands for the living, and with `or_dead` for all who have appeared. */
bool who_includes(Who who, const Scene *scene, const Actor *actor, bool or_dead);
/* By the name in a trace, which is NULL for nobody. */
bool who_includes_name(Who who, const Scene *scene, const char *name);

/* A cell, or wherever some characters are. */
typedef struct {
    bool given;
    Cell cell;
    Who who;
} Spot;

Spot read_spot(const Reader *reader, const Yaml *value);
/* Of the spot's places, the nearest to `self` or the farthest, leaving out its own. */
bool spot_place(const Spot *spot, const Scene *scene, const Actor *self, bool farthest, Vec *out);

/* Writes a value on one line, as YAML. */
void describe_yaml(const Yaml *value, Text *text);
void describe_items(const World *world, uint32_t inventory, Text *text);
