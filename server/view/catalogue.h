/* catalogue.h: the message that tells clients of a game's content. */
#pragma once
#include "defs/defs.h"
#include "grid/walker.h"
#include "protocol/pack.h"

void catalogue_encode(Text *out, uint32_t number, const Defs *defs, const WalkerRules *rules);
