#include "net/intake.h"

/* After one burst, a steady client would stay that far behind for ever. One move in hand is kept
 * against jitter; any more, for this long, and one is skipped. */
enum { BACKED_UP_MOST_TICKS = 20 };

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
        if (input->actions[i].number != intake->last_action + 1)
            continue;
        intake->last_action++;
        intake->actions[intake->action_count++] = input->actions[i];
    }
    return dropped;
}

bool intake_take_move(Intake *intake, NumberedMove *move)
{
    intake->backed_up_ticks = intake->move_count > 2 ? intake->backed_up_ticks + 1 : 0;
    if (intake->backed_up_ticks > BACKED_UP_MOST_TICKS) {
        intake->backed_up_ticks = 0;
        drop_move(intake);
    }
    if (intake->move_count == 0)
        return false;
    *move = intake->moves[0];
    drop_move(intake);
    return true;
}

bool intake_take_action(Intake *intake, WireAction *action)
{
    if (intake->action_count == 0)
        return false;
    *action = intake->actions[0];
    memmove(intake->actions, intake->actions + 1, --intake->action_count * sizeof *action);
    return true;
}
