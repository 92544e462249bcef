/* transitions.h: each creature's last changes of state, with their reasons. They are kept beside a
 * game and never in it, so they shape nothing. It is the tick thread's alone. */
#pragma once
#include "sim/world.h"

enum { TRANSITIONS_KEPT = 12 };

typedef struct Transitions Transitions;

Transitions *transitions_create(const World *world);
void transitions_destroy(Transitions *transitions); /* Accepts NULL. */

/* Call it after every step. It allocates nothing. */
void transitions_note_step(Transitions *transitions, const World *world);
/* Follows the creatures into a reloaded world. `successors` is from game_reload_mapped. */
void transitions_carry_over(Transitions *transitions, const World *old, const World *world,
                            const EntityId *successors);

typedef struct {
    uint32_t tick;
    const char *from, *to; /* `from` is NULL for the first. */
    const char *why[EVENT_MAX_REASONS];
    uint32_t why_count;
} Transition;

/* Fills `out`, newest first, and returns how many. The texts are put in the arena. */
uint32_t transitions_read(const Transitions *transitions, EntityId creature, Arena *arena,
                          Transition out[TRANSITIONS_KEPT]);
