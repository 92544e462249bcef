/* rovers.h: scripted players who do all that a player can, at random and for as long as wanted. */
#pragma once
#include "sim/world.h"

enum { ROVERS = 20 };

typedef struct {
    CharacterId character;
    bool online;
    bool bold;          /* It fights what it meets, until its next errand. */
    uint32_t waits_for; /* A tick. */
    uint32_t gives_up_at;
    Gait gait;
    Cell goal;
    NavPath path;
    uint32_t next;
    EntityId thing; /* The hiding place or corpse at the goal. */
    EntityId door;  /* One that it means to shut behind it. */
    Vec was_at;
} Rover;

/* Zeroed, with `rng` seeded, is ready. */
typedef struct {
    Rng rng;
    Rover all[ROVERS];
    ARRAY(Command) commands; /* For the next step. The caller frees the items. */
} Rovers;

/* Call it before every step. */
void rovers_plan(Rovers *rovers, const World *world);
