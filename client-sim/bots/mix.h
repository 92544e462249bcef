/* mix.h: deals behaviours to a crowd, by weight. */
#pragma once
#include "base/text.h"
#include "bots/behaviour.h"

/* In the order of behaviour_at. */
typedef struct {
    uint32_t weights[BEHAVIOUR_COUNT];
} Mix;

/* The same of each. */
Mix mix_even(void);
/* "hunt", "mixed" or "walk=70,hunt=30". False after adding the cause to `error`. */
bool mix_parse(const char *text, Mix *mix, Text *error);
/* What the bot of that index does in a crowd of `count`. The shares are as exact as whole bots
 * allow. They nearly hold too for the first so many, and for every second or third. */
const Behaviour *mix_deal(const Mix *mix, uint32_t index, uint32_t count);
/* The same for one share, which is dealt with no regard to the behaviours. */
bool mix_picks(uint32_t percent, uint32_t index, uint32_t count);
