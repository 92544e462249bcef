/* Scenarios. The first part of an input is read as one, and is run, traced and drawn for its first
 * seconds. Its expectations may fail, and the world's invariants may not. */
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/support/editor.h"
#include "fuzz/support/stock.h"
#include "fuzz/support/trial.h"
#include "harness/scenario/run.h"

enum { MOST_TICKS = 80 };

static void play(Scenario *scenario, bool shown)
{
    scenario->last = MIN(scenario->last, MOST_TICKS);
    scenario->seeds = 1;
    scenario->world.max_corpses = MIN(scenario->world.max_corpses, 100);
    char *report = NULL;
    size_t size = 0;
    FILE *sink = shown ? trial_sink() : NULL;
    RunOptions options = {open_memstream(&report, &size), sink, sink, .last = MOST_TICKS,
                          .verbose = true};
    bool passed = scenario_run(scenario, &options);
    fclose(options.report);
    FUZZ_CHECK(passed || strstr(report, scenario->path));
    /* A file can ask for more than its world has room for. */
    if (strstr(report, ": an invariant was broken\n") && !strstr(report, "had no room for") &&
        !strstr(report, "have both rested"))
        FUZZ_FAIL("%s", report);
    free(report);
}

static void run(const uint8_t *bytes, size_t size)
{
    const char *path = stock_mount((FuzzBytes){bytes, size});
    Problems problems = {0};
    Scenario *scenario = scenario_load(path ? path : DISK_ROOT "none.yaml",
                                       (ContentOptions){.path = DISK_ROOT "config"}, &problems);
    stock_check_problems(&problems, scenario);
    if (scenario && trial_is_small(scenario->content->defs, &scenario->world))
        play(scenario, size % 8 == 0);
    scenario_destroy(scenario);
    disk_unmount();
}

/* The tests run them all anyway, so only a run of libFuzzer takes more than a few. */
static void offer_seeds(const FuzzSeeds *seeds)
{
    glob_t found;
    FUZZ_CHECK(glob(GLOAM_SOURCE_DIR "/tests/scenarios/*/*.yaml", 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i += getenv("GLOAM_FUZZ_SEEDS") ? 1 : 20) {
        const char *name = found.gl_pathv[i] + sizeof GLOAM_SOURCE_DIR;
        Text input = {0};
        stock_add_shipped(&input, name);
        fuzz_seed(seeds, name, input.bytes, input.length);
        text_free(&input);
    }
    globfree(&found);
}

static void seed(const FuzzSeeds *seeds)
{
    stock_offer_seeds(seeds, offer_seeds);
}

static void start(void)
{
    editor_start(true);
}

const FuzzTarget fuzz_scenario = {start, seed, run, .max_bytes = 8192};
