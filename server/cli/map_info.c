/* map_info.c: `gloam map info`. */
#include <inttypes.h>
#include <stdlib.h>

#include "cli/commands.h"
#include "content/maps/load.h"

static void print_figures(const Map *map, MapCounts counts, bool json)
{
    uint64_t cells[TERRAIN_COUNT] = {0};
    for (int32_t i = 0; i < map->width * map->height; i++)
        cells[map->terrain[i]]++;
    const struct {
        const char *name;
        uint64_t value;
    } figures[] = {
        {"width", (uint64_t)map->width},
        {"height", (uint64_t)map->height},
        {"tiles", counts.tiles},
        {"objects", counts.objects},
        {"walkable", cells[TERRAIN_FLOOR]},
        {"wall", cells[TERRAIN_WALL]},
        {"water", cells[TERRAIN_WATER]},
        {"low_cover", cells[TERRAIN_LOW_COVER]},
    };
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        if (json)
            printf("%s\"%s\": %" PRIu64, i ? ", " : "{", figures[i].name, figures[i].value);
        else
            printf("%-10s %" PRIu64 "\n", figures[i].name, figures[i].value);
    }
}

static void print_markers(const Map *map, bool json)
{
    uint32_t counts[MARKER_CLASS_COUNT] = {0};
    for (uint32_t i = 0; i < map->markers.count; i++)
        counts[map->markers.items[i].type]++;
    fputs(json ? ", \"markers\": {" : "markers    ", stdout);
    const char *separator = "";
    for (MarkerClass type = 0; type < MARKER_CLASS_COUNT; type++) {
        if (!counts[type])
            continue;
        if (json)
            printf("%s\"%s\": %u", separator, marker_class_name(type), counts[type]);
        else
            printf("%s%u %s", separator, counts[type], marker_class_name(type));
        separator = ", ";
    }
    if (json)
        puts("}}");
    else
        puts(map->markers.count ? "" : "none");
}

int command_map_info(int argc, char **argv)
{
    bool json = false;
    const Option options[] = {{.name = "json", .help = "print one JSON object", .flag = &json}};
    const Usage usage = {
        .program = "gloam map info",
        .operands = "FILE",
        .about = "Loads a Tiled (.tmx, .tmj, .json), text (.txt) or Moving AI (.map) map, reports\n"
                 "its mistakes, and counts its cells and markers.",
        .examples = "  gloam map info config/maps/wilds.tmx\n"
                    "  gloam map info cave.tmj --json\n",
        .options = options,
        .option_count = COUNT_OF(options),
        .least_operands = 1,
        .most_operands = 1,
    };
    TextList files = {0};
    int status;
    if (!options_read(&usage, argc, argv, &files, &status))
        return status;

    Problems problems = {0};
    MapCounts counts;
    Map *map = map_load(files.items[0], NULL, &counts, &problems);
    problems_print(&problems, stderr);
    status = map ? EXIT_FINE : EXIT_BAD_INPUT;
    if (map) {
        print_figures(map, counts, json);
        print_markers(map, json);
    }
    map_destroy(map);
    problems_free(&problems);
    free(files.items);
    return status;
}
