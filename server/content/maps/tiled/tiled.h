/* tiled.h: a Tiled map, in XML or JSON, to a Map. */
#pragma once
#include "content/maps/load.h"
#include "content/maps/source.h"

/* Returns NULL after an error. No argument may be NULL. */
Map *map_from_tiled(const Source *source, const char *path, const MapOptions *options,
                    MapCounts *counts, Problems *problems);
