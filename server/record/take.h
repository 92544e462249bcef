/* take.h: the recording of one game, from its making to its end, over as many files as it takes.
 * Each file stands alone, so the oldest can go. When the disk fails or falls behind, a take leaves
 * a gap, and begins a new file as soon as it can. It only ever reads the game.
 *
 * Every function accepts a NULL recorder or take, and then does nothing. */
#pragma once
#include "game/game.h"
#include "record/format.h"
#include "record/recorder.h"

typedef struct Take Take;

/* Call it between game_create and the first step. The Defs must have their `capsule`. */
Take *take_begin(Recorder *recorder, const Game *game);
/* Call each just after game_step or game_reload, with what that was given. */
void take_step(Take *take, const Game *game, const Command *commands, size_t count);
void take_reload(Take *take, const Game *game, const SavedWorld *saved);
/* Whether steps are going unrecorded. False for NULL. */
bool take_in_gap(const Take *take);
/* Call it before the game is destroyed. It frees the take. */
void take_end(Take *take, const Game *game, RecordingEnd why);
