#include "net/intake.h"

/* With more waiting than this, moves that only stand are skipped: no position depends on them. */
enum { EASY_MOVES = 4 };

static void drop_move(Intake *intake)
{
    memmove(intake->moves, intake->moves + 1, --intake->move_count * sizeof *intake->moves);
}

uint32_t intake_add(Intake *intake, const Input *input)
{
    uint32_t dropped = 0;
    for (uint32_t i = 0; i < input->move_count; i++) {
        if (input->first_move + i <= intake->last_move)
            continue;
        if (intake->move_count == INTAKE_MOVES) {
            drop_move(intake);
            dropped++;
        }
        intake->last_move = input->first_move + i;
        intake->moves[intake->move_count++] = (NumberedMove){intake->last_move, input->moves[i]};
    }
    for (uint32_t i = 0; i < input->action_count && intake->action_count < INTAKE_ACTIONS; i++) {
        WireAction action = input->actions[i];
        if (action.number != intake->last_action + 1)
            continue;
        /* It must not wait for a move that may never come. */
        action.after_move = MIN(action.after_move, intake->last_move);
        intake->last_action++;
        intake->actions[intake->action_count++] = action;
    }
    return dropped;
}

bool intake_take_move(Intake *intake, NumberedMove *move)
{
    while (intake->move_count > EASY_MOVES && !intake->moves[0].move.walk.moving)
        drop_move(intake);
    if (intake->move_count == 0)
        return false;
    *move = intake->moves[0];
    intake->taken_move = move->number;
    drop_move(intake);
    return true;
}

bool intake_take_action(Intake *intake, bool before_move, WireAction *action)
{
    const WireAction *oldest = &intake->actions[0];
    if (intake->action_count == 0 || oldest->after_move > intake->taken_move ||
        (before_move && oldest->after_move == 0))
        return false;
    *action = *oldest;
    memmove(intake->actions, intake->actions + 1, --intake->action_count * sizeof *action);
    return true;
}

uint32_t intake_early_by(Intake *intake, uint32_t window_ticks)
{
    uint32_t spare = intake->move_count;
    intake->least_spare = intake->early_ticks ? MIN(intake->least_spare, spare) : spare;
    intake->early_ticks = spare ? intake->early_ticks + 1 : 0;
    intake->told_early &= spare > 0;
    if (intake->early_ticks < window_ticks)
        return 0;
    intake->early_ticks = 0;
    if (!intake->told_early) {
        intake->told_early = true;
        return intake->least_spare;
    }
    for (uint32_t i = 1; i < intake->least_spare; i++)
        drop_move(intake);
    intake->told_early = false;
    return 0;
}
