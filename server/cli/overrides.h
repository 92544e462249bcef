/* overrides.h: the values of `--set KEY=VALUE`. */
#pragma once
#include "base/options.h"
#include "content/content.h"

/* One for each of `sets`, and then room for `spare` more, all in the arena. NULL after printing
 * a mistake. */
Override *overrides_read(const char *program, const TextList *sets, size_t spare, Arena *arena);
