/* trial.h: what is asked of a world that has loaded, whatever its files held. */
#pragma once
#include "content/content.h"
#include "record/pack.h"

/* Whether it is small enough to run hundreds of times a second. */
bool trial_is_small(const Defs *defs, const WorldDef *def);

/* With players who act at random, its invariants hold. Its checkpoint is taken back, and it can be
 * reloaded. */
void trial_play(Content *content, const WorldDef *def, uint32_t ticks);

/* An honest checkpoint is never refused. */
void trial_checkpoint(const Game *game);
/* The same game in its own content, with its items left behind. It destroys the old one. */
Game *trial_reload(Game *old);

/* A stream that goes nowhere. */
FILE *trial_sink(void);
