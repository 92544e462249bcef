/* plan.h: a world's map as the server understands it, with nobody on it. */
#pragma once
#include <stdio.h>

#include "defs/defs.h"
#include "defs/world_def.h"

void plan_draw_svg(const Defs *defs, const WorldDef *world, FILE *out);
/* A character a cell, and then a list of what was placed. */
void plan_draw_text(const Defs *defs, const WorldDef *world, FILE *out);
