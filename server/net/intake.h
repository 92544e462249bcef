/* intake.h: one client's moves and actions, between their arrival and their tick. It is small and
 * empties at a fixed rate, so sending more, or all at once, gains nothing. */
#pragma once
#include "protocol/to_server.h"

enum { INTAKE_MOVES = 4, INTAKE_ACTIONS = 8, INTAKE_ACTIONS_A_TICK = 2 };

typedef struct {
    uint32_t number;
    WireMove move;
} NumberedMove;

/* Zero it, and set `last_action` to the welcome's. */
typedef struct {
    uint32_t last_move; /* The numbers of the last that were let in. */
    uint64_t last_action;
    uint32_t move_count, action_count;
    uint32_t backed_up_ticks;
    NumberedMove moves[INTAKE_MOVES];
    WireAction actions[INTAKE_ACTIONS];
} Intake;

/* Returns how many moves were pushed out by newer ones. An action that is out of turn, or finds
 * no room, is left for the client to repeat. */
uint32_t intake_add(Intake *intake, const Input *input);

/* Call it once a tick. */
bool intake_take_move(Intake *intake, NumberedMove *move);
bool intake_take_action(Intake *intake, WireAction *action);
