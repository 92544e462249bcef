/* interpreter.h: runs a brain's hierarchical state machine.
 *
 * A creature senses, decides and acts, each at its own rate. A decision fires every reaction that
 * matches, and then the first transition that does: of `any`, of the outermost state, and so on
 * inward. Acting runs the work of the innermost state, or of an interrupt. */
#pragma once
#include "ai/thought.h"

/* Enters the first state, unless it has already. */
void interpreter_start(Thought *thought);
/* Starts in the state of that name, as if it had been there all along: no `enter` runs. It does
 * nothing when it has started already, or its brain has no such state. */
void interpreter_resume(Thought *thought, StateId name);
void interpreter_think(Ai *ai, Entity *creature);

/* Shows a public state, with the reasons noted so far, if it is not the one shown already. */
void interpreter_show_state(Thought *thought, StateId state, Mood mood);
