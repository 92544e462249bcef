/* scenario.c: `gloam scenario`. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/overrides.h"
#include "harness/scenario/run.h"

typedef struct {
    ContentOptions game;
    TextList settings;
    const char *picture, *crop, *during;
    uint64_t seed, seeds;
    bool seed_given, trace, verbose;
    double corners[4], span[2];
} Request;

/* "1,2.5": exactly `count` numbers, none negative or over `most`. */
static bool read_numbers(const char *text, double most, double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = strtod(text, &end);
        if (end == text || *end != (i + 1 < count ? ',' : '\0') ||
            !(numbers[i] >= 0 && numbers[i] <= most))
            return false;
        text = end + 1;
    }
    return true;
}

static const char *find_mistake(Request *request, uint32_t file_count)
{
    const double *corners = request->corners;
    if (request->picture && file_count > 1)
        return "--picture draws one scenario, but several were given";
    if (!request->picture && (request->crop || request->during))
        return "--crop and --during need --picture";
    if (request->crop && (!read_numbers(request->crop, GRID_MAX_SIDE, request->corners, 4) ||
                          corners[0] > corners[2] || corners[1] > corners[3]))
        return "--crop must be the top left and bottom right cells, such as 40,40,100,90";
    if (request->during &&
        (!read_numbers(request->during, fix_to_double(SCENARIO_MOST_SECONDS), request->span, 2) ||
         request->span[0] > request->span[1]))
        return "--during must be two times in seconds, such as 30,45";
    return NULL;
}

static int cannot_write(const char *what)
{
    fprintf(stderr, "gloam scenario: cannot write %s: %s\n", what, strerror(errno));
    return EXIT_BAD_INPUT;
}

static int run(Scenario *scenario, const Request *request)
{
    uint32_t rate = scenario->content->defs->tick_rate;
    const double *corners = request->corners;
    RunOptions options = {
        .report = request->trace ? stderr : stdout,
        .trace = request->trace ? stdout : NULL,
        .view = {.cropped = request->crop != NULL,
                 .low = cell_at((int32_t)corners[0], (int32_t)corners[1]),
                 .high = cell_at((int32_t)corners[2], (int32_t)corners[3])},
        .first = fix_ticks(fix_from_double(request->span[0]), rate),
        .last = request->during ? fix_ticks(fix_from_double(request->span[1]), rate) : UINT32_MAX,
        .verbose = request->verbose,
    };
    if (options.first > scenario->last) {
        fprintf(stderr, "gloam scenario: --during starts after the scenario ends\n");
        return EXIT_BAD_INPUT;
    }
    if (request->picture && !(options.picture = fopen(request->picture, "w")))
        return cannot_write(request->picture);
    if (request->seed_given)
        scenario->seed = request->seed;
    if (request->seeds)
        scenario->seeds = (uint32_t)request->seeds;

    bool passed = scenario_run(scenario, &options);
    fflush(stdout); /* Or the verdict lands inside a line of the trace, where both are piped. */
    fprintf(options.report, "%-6s %s\n", passed ? "ok" : "FAILED", scenario->path);
    if (options.picture) {
        bool written = !ferror(options.picture);
        if (fclose(options.picture) != 0 || !written)
            return cannot_write(request->picture);
    }
    if (fflush(stdout) != 0 || ferror(stdout))
        return cannot_write("to standard output");
    return passed ? EXIT_FINE : EXIT_CHECK_FAILED;
}

static int run_files(const TextList *files, const Request *request)
{
    int worst = EXIT_FINE;
    uint32_t passed = 0;
    for (uint32_t i = 0; i < files->count; i++) {
        Problems problems = {0};
        Scenario *scenario = scenario_load(files->items[i], request->game, &problems);
        problems_print(&problems, stderr);
        problems_free(&problems);
        int status = scenario ? run(scenario, request) : EXIT_BAD_INPUT;
        scenario_destroy(scenario);
        worst = MAX(worst, status);
        passed += status == EXIT_FINE;
    }
    if (files->count > 1)
        fprintf(request->trace ? stderr : stdout, "%u of %u scenarios passed\n", passed,
                files->count);
    return worst;
}

int command_scenario(int argc, char **argv)
{
    Request request = {0};
    const Option options[] = {
        {"config", "FILE", "the game whose creatures and items to use (default: the shipped one)",
         .text = &request.game.path},
        {"set", "KEY=VALUE", "change a setting of the config; may be repeated",
         .list = &request.settings},
        {"seed", "N", "the first seed, in place of the file's `seed`", .number = &request.seed,
         .most = UINT64_MAX, .given = &request.seed_given},
        {"seeds", "N", "how many seeds to run, in place of the file's `seeds`",
         .number = &request.seeds, .least = 1, .most = SCENARIO_MOST_SEEDS},
        {"trace", NULL, "print the first seed's run as JSON Lines; results go to standard error",
         .flag = &request.trace},
        {"picture", "FILE.svg", "draw the first seed's tracks on the map, coloured by state",
         .text = &request.picture},
        {"crop", "X,Y,X,Y", "draw only from this top left cell to this bottom right one",
         .text = &request.crop},
        {"during", "FROM,TO", "draw only these seconds", .text = &request.during},
        {"rates", NULL, "also print the pass rates that were high enough",
         .flag = &request.verbose},
    };
    const Usage usage = {
        .program = "gloam scenario",
        .operands = "FILE...",
        .about = "Runs small scripted worlds with no network or Redis, and checks what each file\n"
                 "expects. Exits with 1 when something expected did not happen.",
        .examples = "  gloam scenario tests/scenarios/wolves/*.yaml\n"
                    "  gloam scenario hunt.yaml --seed 7 --picture hunt.svg\n"
                    "  gloam scenario hunt.yaml --trace | jq -c 'select(.event == \"state\")'\n",
        .options = options,
        .option_count = COUNT_OF(options),
        .least_operands = 1,
        .most_operands = UINT32_MAX,
    };
    TextList files = {0};
    int status;
    if (!options_read(&usage, argc, argv, &files, &status))
        return status;
    const char *mistake = find_mistake(&request, files.count);
    if (mistake)
        fprintf(stderr, "gloam scenario: %s\n", mistake);
    Arena arena = {0};
    request.game.overrides = overrides_read(usage.program, &request.settings, 0, &arena);
    request.game.override_count = request.settings.count;
    status = mistake || !request.game.overrides ? EXIT_BAD_INPUT : run_files(&files, &request);
    arena_free(&arena);
    free(request.settings.items);
    free(files.items);
    return status;
}
