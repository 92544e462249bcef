/* skimming.h: holds store/skim.h against the JSON parser. */
#pragma once
#include "store/record.h"

typedef enum { SKIM_DECLINED, SKIM_AGREED, SKIM_DIFFERED } SkimOutcome;

/* Any bytes will do. They are tried both as a corpse and as a character. */
SkimOutcome skimming_compare(const Defs *defs, const char *bytes, size_t size);
