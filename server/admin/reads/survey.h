/* survey.h: a copy of the entities in a box, which the tick thread makes in one pass. */
#pragma once
#include "admin/reads/reading.h"

typedef struct {
    Entity entity;
    union {
        struct {
            const char *name;
            bool online;
        } player;
        struct {
            uint64_t record;
            bool container;
        } corpse;
        bool locked; /* A door. */
    };
} Surveyed;

typedef struct {
    /* What is asked for. */
    Vec low, high;            /* `high` is outside. */
    const char *kind, *state; /* Either may be NULL. They limit only the creatures. */
    uint32_t limit;
    Arena *arena; /* Takes all that is found. */

    /* What is found. */
    bool state_exists;
    Fix hour, daylight;
    uint32_t totals[ROLE_COUNT], counts[ROLE_COUNT];
    Surveyed *lists[ROLE_COUNT];
    uint32_t **census; /* Of the whole world, by kind and then state. NULL for a kind with none. */
} Survey;

/* A Visitor, for a Survey. */
void survey_take(const AdminWorld *served, void *into);
Surveyed survey_one(const Game *game, const Entity *entity, Arena *arena);

/* entities.c: the members of its JSON object, without the braces. */
void surveyed_add_members(Text *out, const Defs *defs, const Surveyed *surveyed);
