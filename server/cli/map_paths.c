/* map_paths.c: `gloam map paths`. */
#include <stdlib.h>

#include "cli/commands.h"
#include "content/maps/load.h"
#include "harness/path_check.h"

static void print_figures(PathCheck check, bool json)
{
    if (json)
        printf("{\"queries\": %u, \"optimal\": %u, \"skipped\": %u, \"mean_us\": %.3f}\n",
               check.queries, check.optimal, check.skipped, check.mean_us);
    else
        printf("queries    %u\noptimal    %u\nskipped    %u\nmean_us    %.3f\n", check.queries,
               check.optimal, check.skipped, check.mean_us);
}

int command_map_paths(int argc, char **argv)
{
    bool json = false;
    const Option options[] = {{.name = "json", .help = "print one JSON object", .flag = &json}};
    const Usage usage = {
        .program = "gloam map paths",
        .operands = "MAP SCEN",
        .about = "Runs the queries of a Moving AI scenario file through the server's pathfinder,\n"
                 "and compares each length with the published one. Exits with 1 if any differs.",
        .examples = "  gloam map paths arena.map arena.map.scen\n"
                    "  gloam map paths arena.map arena.map.scen --json\n",
        .options = options,
        .option_count = COUNT_OF(options),
        .least_operands = 2,
        .most_operands = 2,
    };
    TextList files = {0};
    int status;
    if (!options_read(&usage, argc, argv, &files, &status))
        return status;

    Problems problems = {0};
    PathCheck check;
    Map *map = map_load(files.items[0], NULL, NULL, &problems);
    bool ran = map && path_check_run(map, files.items[1], &check, &problems);
    problems_print(&problems, stderr);
    status = EXIT_BAD_INPUT;
    if (ran) {
        print_figures(check, json);
        status = check.optimal == check.queries ? EXIT_FINE : EXIT_CHECK_FAILED;
    }
    map_destroy(map);
    problems_free(&problems);
    free(files.items);
    return status;
}
