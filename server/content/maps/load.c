#include "content/maps/load.h"

#include <string.h>
#include <strings.h>

#include "content/capsule.h"
#include "content/inputs.h"
#include "content/maps/plain.h"
#include "content/maps/tiled/tiled.h"

static bool ends_in(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

/* Neither `<` nor `{` is a cell in the other formats, so Tiled's files load under any name. */
static bool is_tiled(const char *path, const char *text)
{
    char first = text[strspn(text, " \t\r\n")];
    return first == '<' || first == '{' || ends_in(path, ".tmx") || ends_in(path, ".tmj") ||
           ends_in(path, ".json");
}

bool map_has_ending(const char *path)
{
    return is_tiled(path, "") || ends_in(path, ".txt") || ends_in(path, ".map");
}

static Map *load_plain(const char *path, const char *text, const MapOptions *options,
                       Problems *problems)
{
    if (options->rule_count) {
        problems_error(problems, options->rules[0].file, options->rules[0].line,
                       "a `terrain` mapping is for Tiled maps, and `%s` is not one", path);
        return NULL;
    }
    if (ends_in(path, ".txt"))
        return map_from_text(text, path, 1, problems);
    if (ends_in(path, ".map"))
        return map_from_moving_ai(text, path, problems);
    problems_error(problems, path, 0,
                   "unknown map format; a map is Tiled (.tmx, .tmj, .json), text (.txt) or "
                   "Moving AI (.map)");
    return NULL;
}

Map *map_load(const char *path, const MapOptions *options, MapCounts *counts, Problems *problems)
{
    const MapOptions no_options = {0};
    if (!options)
        options = &no_options;
    Source source;
    inputs_note(problems, path);
    const char *why = capsule_source(path, &source, problems);
    const char *text = text_get(&source.text);
    MapCounts found = {0};
    Map *map = NULL;
    if (why) {
        problems_error(problems, path, 0, "cannot read the map: %s", why);
    } else if (is_tiled(path, text)) {
        map = map_from_tiled(&source, path, options, &found, problems);
    } else {
        map = load_plain(path, text, options, problems);
        if (map)
            found = (MapCounts){(uint64_t)map->width * (uint64_t)map->height, map->markers.count};
    }
    if (counts)
        *counts = found;
    text_free(&source.text);
    return map;
}
