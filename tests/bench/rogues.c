/* Prints what each kind of bad client costs a real server and the bots that play in it.
 * docs/reliability.md gives the method. */
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

#include "base/clock.h"
#include "base/options.h"
#include "bots/swarm.h"
#include "support/entry.h"
#include "support/rogue.h"
#include "support/scrape.h"

enum { SETTLE_MS = 2000 };

typedef struct {
    uint64_t seconds, bots, max_clients, seed;
    const char *kind;
} Plan;

typedef struct {
    double sent, counted, cpu_percent, growth_mb, late_percent, tick_p99_ms, dropped, input_p99_ms,
        join_ms;
} Result;

static const Result bounds = {.growth_mb = 16,
                              .late_percent = 1,
                              .tick_p99_ms = 25,
                              .dropped = 0,
                              .input_p99_ms = 150,
                              .join_ms = 3000};

/* It has a thread of its own, so that the bots do not wait for it. */
typedef struct {
    Rogue *rogue;
    pthread_t thread;
    atomic_bool over;
} Flood;

static void *flood_run(void *argument)
{
    Flood *flood = argument;
    while (!flood->over) {
        rogue_step(flood->rogue);
        nanosleep(&(struct timespec){.tv_nsec = NS_A_MS}, NULL);
    }
    return NULL;
}

static double rise(const char *before, const char *after, const char *series)
{
    return test_scraped(after, series) - test_scraped(before, series);
}

/* The upper bound of the bucket that has it. */
static double tick_p99_ms(const char *before, const char *after)
{
    static const char bucket[] = "gloam_tick_duration_seconds_bucket{le=\"";
    double ticks = rise(before, after, "gloam_tick_duration_seconds_count"), bound = 0;
    for (const char *line = after; (line = strstr(line, bucket)); line++) {
        char series[96];
        snprintf(series, sizeof series, "%.*s", (int)strcspn(line, "}"), line);
        bound = strtod(line + strlen(bucket), NULL);
        if (rise(before, after, series) >= 0.99 * ticks)
            break;
    }
    return bound * 1000;
}

static void play_until(Swarm *swarm, uint64_t end_ms)
{
    while (clock_now_ms() < end_ms)
        swarm_step(swarm, BOT_ACTIVE);
}

static double time_a_join(Swarm *swarm, const Precinct *precinct)
{
    uint64_t began_ms = clock_now_ms();
    GloamClient *client = precinct_visitor(precinct, "newcomer");
    while (!gloam_client_self(client) &&
           (double)(clock_now_ms() - began_ms) <= 2 * bounds.join_ms) {
        swarm_step(swarm, BOT_ACTIVE);
        gloam_client_update(client, clock_now_ms());
    }
    gloam_client_destroy(client);
    return (double)(clock_now_ms() - began_ms);
}

/* `kind` is NULL for none. */
static Result endure(const Plan *plan, const RogueKind *kind, const Precinct *precinct,
                     Swarm *swarm)
{
    Result result = {0};
    char *before = test_scrape(&precinct->server);
    Flood flood = {.rogue = kind ? rogue_create(kind, precinct, plan->seed) : NULL};
    if (kind)
        pthread_create(&flood.thread, NULL, flood_run, &flood);
    uint64_t began_ms = clock_now_ms();
    for (uint64_t second = 1; second <= plan->seconds; second++) {
        play_until(swarm, began_ms + second * 1000);
        double bytes = test_metric(&precinct->server, "process_resident_memory_bytes") -
                       test_scraped(before, "process_resident_memory_bytes");
        result.growth_mb = MAX(result.growth_mb, bytes / 1e6);
        double join_ms = second % 3 == 0 ? time_a_join(swarm, precinct) : 0;
        result.join_ms = MAX(result.join_ms, join_ms);
    }
    flood.over = true;
    if (kind)
        pthread_join(flood.thread, NULL);
    play_until(swarm, clock_now_ms() + 200);

    char *after = test_scrape(&precinct->server);
    result.sent = kind ? (double)flood.rogue->deeds : 0;
    result.counted = kind ? rise(before, after, kind->series) : 0;
    result.late_percent = 100 * rise(before, after, "gloam_ticks_late_total") /
                          rise(before, after, "gloam_tick_duration_seconds_count");
    result.cpu_percent = 1e5 * rise(before, after, "process_cpu_seconds_total") /
                         (double)(clock_now_ms() - began_ms);
    result.tick_p99_ms = tick_p99_ms(before, after);
    rogue_destroy(flood.rogue);
    free(before);
    free(after);
    return result;
}

static Result measure(const Plan *plan, const RogueKind *kind)
{
    void *folder = NULL;
    test_folder_setup(&folder);
    Precinct precinct = {.tokens = kind && kind->tokens,
                         .max_clients = (uint32_t)plan->max_clients,
                         .victim = "honest-1"};
    precinct_open(&precinct, folder);
    Tally *tally = NEW(Tally, 1);
    Swarm *swarm = swarm_create(&(SwarmPlan){.server = precinct.server.address,
                                             .prefix = "honest",
                                             .token_key = precinct.tokens ? TEST_KEY : NULL,
                                             .behaviour = &behaviour_walk,
                                             .clients = (uint32_t)plan->bots,
                                             .joins_per_second = 200,
                                             .seed = plan->seed},
                                tally);
    assert_non_null(swarm);
    play_until(swarm, clock_now_ms() + SETTLE_MS + plan->bots * 5);
    tally->input_latency_us = (Histogram){0};

    Result result = endure(plan, kind, &precinct, swarm);
    result.dropped = (double)MAX(tally->dropped, plan->bots - tally->playing);
    result.input_p99_ms = (double)histogram_percentile(&tally->input_latency_us, 99) / 1000;
    swarm_destroy(swarm);
    tally_free(tally);
    free(tally);
    test_server_free(&precinct.server);
    test_folder_teardown(&folder);
    return result;
}

static bool report(const RogueKind *kind, Result result)
{
    bool fine = (!kind || result.counted > 0) && result.growth_mb <= bounds.growth_mb &&
                result.late_percent <= bounds.late_percent &&
                result.tick_p99_ms <= bounds.tick_p99_ms && result.dropped <= bounds.dropped &&
                result.input_p99_ms <= bounds.input_p99_ms && result.join_ms <= bounds.join_ms;
    printf("%-20s %8.0f %8.0f %6.1f %9.1f %7.1f %11.1f %8.0f %12.0f %8.0f%s\n",
           kind ? kind->name : "none", result.sent, result.counted, result.cpu_percent,
           result.growth_mb, result.late_percent, result.tick_p99_ms, result.dropped,
           result.input_p99_ms, result.join_ms, fine ? "" : "  PAST A BOUND");
    fflush(stdout);
    return fine;
}

static bool is_known(const char *name)
{
    for (const RogueKind *kind = rogue_kinds; kind->name; kind++)
        if (strcmp(kind->name, name) == 0)
            return true;
    fprintf(stderr, "bench_rogues: there is no kind `%s`; there are:", name);
    for (const RogueKind *kind = rogue_kinds; kind->name; kind++)
        fprintf(stderr, " %s", kind->name);
    fputs("\n", stderr);
    return false;
}

int main(int argc, char **argv)
{
    Plan plan = {12, 50, 1000, 1, NULL};
    const Option options[] = {
        {"kind", "NAME", "only this one (all)", .text = &plan.kind},
        {"seconds", "S", "of each; a time-out takes 10 (12)", .number = &plan.seconds, 3, 60},
        {"bots", "N", "honest ones, who walk (50)", .number = &plan.bots, 1, 900},
        {"max-clients", "N", "the server's (1000)", .number = &plan.max_clients, 1000, 4000},
        {"seed", "N", "for the bots and the rogues (1)", .number = &plan.seed, 0, INT64_MAX},
    };
    const Usage usage = {.program = "bench_rogues",
                         .about = "Measures a server of its own under each kind of bad client. It "
                                  "exits with 1 past a bound.",
                         .examples = "  bench_rogues --kind connect-flood --max-clients 4000\n",
                         .options = options,
                         .option_count = COUNT_OF(options)};
    int status = EXIT_FINE;
    if (!options_read(&usage, argc, argv, NULL, &status))
        return status;
    if (plan.kind && !is_known(plan.kind))
        return EXIT_BAD_INPUT;
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});

    printf("%-20s %8s %8s %6s %9s %7s %11s %8s %12s %8s\n", "kind", "sent", "counted", "CPU %",
           "growth MB", "late %", "tick p99 ms", "dropped", "input p99 ms", "join ms");
    printf("%-20s %8s %8s %6s %9.1f %7.1f %11.1f %8.0f %12.0f %8.0f\n", "(bound)", "", "over 0", "",
           bounds.growth_mb, bounds.late_percent, bounds.tick_p99_ms, bounds.dropped,
           bounds.input_p99_ms, bounds.join_ms);
    bool fine = plan.kind || report(NULL, measure(&plan, NULL));
    for (const RogueKind *kind = rogue_kinds; kind->name; kind++)
        if (!plan.kind || strcmp(plan.kind, kind->name) == 0)
            fine &= report(kind, measure(&plan, kind));
    return fine ? EXIT_FINE : EXIT_CHECK_FAILED;
}
