/* plain.h: the formats with one character a cell. map_from_text, in load.h, is the other. */
#pragma once
#include "content/maps/load.h"

Map *map_from_moving_ai(const char *text, const char *file, Problems *problems);
