#include "content/maps/load.h"

#include <string.h>
#include <strings.h>

#include "content/maps/plain.h"
#include "content/maps/source.h"

static bool ends_in(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

Map *map_load(const char *path, const MapOptions *options, MapCounts *counts, Problems *problems)
{
    (void)options;
    Source source;
    const char *why = source_read(path, &source);
    const char *text = text_get(&source.text);
    Map *map = NULL;
    if (why)
        problems_error(problems, path, 0, "cannot read the map: %s", why);
    else if (ends_in(path, ".txt"))
        map = map_from_text(text, path, 1, problems);
    else if (ends_in(path, ".map"))
        map = map_from_moving_ai(text, path, problems);
    else
        problems_error(problems, path, 0, "a map's name ends in .txt (text) or .map (Moving AI)");
    if (map && counts)
        *counts = (MapCounts){(uint64_t)map->width * (uint64_t)map->height, map->markers.count};
    text_free(&source.text);
    return map;
}
