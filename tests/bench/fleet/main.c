/* Prints the tables of docs/scaling.md, which gives the method. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/options.h"
#include "faults.h"
#include "sizing.h"
#include "support/test.h"

/* The servers would take them for settings. */
static void forget_variables(void)
{
    for (char **variable = environ; *variable;) {
        if (strncmp(*variable, "GLOAM_", strlen("GLOAM_")) != 0) {
            variable++;
            continue;
        }
        for (char **rest = variable; *rest; rest++)
            rest[0] = rest[1];
    }
}

static void measure_load(const Plan *plan)
{
    Load load = {0};
    load_measure_players(plan, &load);
    load_measure_idle(plan, &load);
    load_measure_registry(plan, sizing_worlds_a_process(plan, &load), sizing_processes(plan, &load),
                          &load);
    load_print(plan, &load);
    sizing_print(plan, &load);
}

static int measure(Plan *plan, bool faults, bool load)
{
    forget_variables();
    setvbuf(stdout, NULL, _IOLBF, 0);
    void *folder = NULL;
    if (test_folder_setup(&folder) != 0) {
        perror("bench_fleet: cannot make a temporary folder");
        free(folder);
        return EXIT_BAD_INPUT;
    }
    plan->folder = folder;
    if (faults)
        faults_measure(plan);
    if (load)
        measure_load(plan);
    return test_folder_teardown(&folder) == 0 ? EXIT_FINE : EXIT_CHECK_FAILED;
}

int main(int argc, char **argv)
{
    Plan plan = {.repeats = 4,
                 .bots = 20,
                 .node_timeout_ms = 2000,
                 .seconds = 20,
                 .world_players = 100,
                 .target_players = 100000,
                 .seed = 1};
    bool faults = false, load = false;
    const Option options[] = {
        {"faults", NULL, "only time takeovers, hand-overs and failovers", .flag = &faults},
        {"load", NULL, "only measure the load, and size a fleet from it", .flag = &load},
        {"repeats", "N", "runs of each fault; half as many of the long ones (4)",
         .number = &plan.repeats, 1, 100},
        {"bots", "N", "in each world during the faults (20)", .number = &plan.bots, 1, 300},
        {"node-timeout", "MS", "Redis's cluster-node-timeout (2000)",
         .number = &plan.node_timeout_ms, 500, 15000},
        {"seconds", "S", "of walking, and of hunting; a multiple of 5 (20)",
         .number = &plan.seconds, 5, 3600},
        {"world-players", "N", "in each world, for the load and the sizing (100)",
         .number = &plan.world_players, 30, 300},
        {"players", "N", "to size a fleet for (100000)", .number = &plan.target_players, 1, 500000},
        {"seed", "N", "for the bots (1)", .number = &plan.seed, 0, INT64_MAX},
    };
    const Usage usage = {.program = "bench_fleet",
                         .about = "Measures a fleet on this machine, in about six minutes.",
                         .examples = "  bench_fleet > tables.md\n"
                                     "  bench_fleet --faults --repeats 1\n"
                                     "  bench_fleet --load --seconds 5\n",
                         .options = options,
                         .option_count = COUNT_OF(options)};
    int status = EXIT_FINE;
    if (!options_read(&usage, argc, argv, NULL, &status))
        return status;
    if (plan.seconds % 5) {
        fprintf(stderr, "bench_fleet: --seconds must be a multiple of 5, the time between saves\n");
        return EXIT_BAD_INPUT;
    }
    return measure(&plan, faults || !load, load || !faults);
}
