/* intake.h: one client's moves and actions, between their arrival and their tick. It is small and
 * empties at a fixed rate, so sending more, or all at once, gains nothing.
 *
 * It sizes itself against jitter. A move that comes late leaves the player standing for a tick,
 * and from then on each move waits a tick longer. The wait shrinks again when the client is told
 * that it is early. Skipping moves does that too, but spoils the client's prediction, so it is
 * kept for clients that take no notice. */
#pragma once
#include "protocol/to_server.h"

enum { INTAKE_MOVES = 8, INTAKE_ACTIONS = 8, INTAKE_ACTIONS_A_TICK = 2 };

typedef struct {
    uint32_t number;
    WireMove move;
} NumberedMove;

/* Zero it, and set `last_action` to the welcome's. */
typedef struct {
    uint32_t last_move; /* The numbers of the last that were let in. */
    uint64_t last_action;
    uint32_t taken_move; /* The number of the last that was taken. */
    uint32_t move_count, action_count;
    uint32_t early_ticks, least_spare; /* For how long moves have been left over, and how many. */
    bool told_early;                   /* And some have been left over ever since. */
    NumberedMove moves[INTAKE_MOVES];
    WireAction actions[INTAKE_ACTIONS];
} Intake;

/* Returns how many moves were pushed out by newer ones. An action that is out of turn, or finds
 * no room, is left for the client to repeat. */
uint32_t intake_add(Intake *intake, const Input *input);

/* Call it once a tick. */
bool intake_take_move(Intake *intake, NumberedMove *move);
/* Only one whose `after_move` has been taken. With `before_move`, only one that names a move. */
bool intake_take_action(Intake *intake, bool before_move, WireAction *action);

/* Call it after taking the move. Whenever some have been left over on each of `window_ticks` in a
 * row, it returns the fewest that were; otherwise 0. The second time running, it skips all but
 * one of them instead. */
uint32_t intake_early_by(Intake *intake, uint32_t window_ticks);
