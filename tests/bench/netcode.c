/* Prints how play feels on a bad link. docs/clients.md gives the method. */
#include <stdio.h>

#include "base/options.h"
#include "support/feel.h"
#include "support/test.h"

typedef struct {
    uint64_t loss_percent, latency_ms, jitter_ms, seconds, shots, seed;
} Plan;

static void print_share(const char *what, uint64_t part, uint64_t whole)
{
    printf("%-44s %6.2f%%  (%llu of %llu)\n", what, 100.0 * (double)part / (double)MAX(whole, 1),
           (unsigned long long)part, (unsigned long long)whole);
}

static void measure(Loop *loop, const Plan *plan)
{
    Rng rng = rng_stream(plan->seed, 1);
    LoopPlayer *player =
        feel_begin(loop, (FeelLink){(double)plan->loss_percent, (uint32_t)plan->latency_ms,
                                    (uint32_t)plan->jitter_ms, plan->seed});
    FeelWalk walk = feel_walk(loop, player, &rng, (uint32_t)plan->seconds);
    print_share("ticks of walking that needed correcting", walk.corrections, walk.moves);
    FeelHunt hunt = feel_hunt(loop, player, &rng, (uint32_t)plan->shots, true);
    print_share("shots at a running deer that hit", hunt.hits, hunt.shots);
    print_share("  when it ran across the line of fire", hunt.crossing_hits, hunt.crossing_shots);
    print_share("frames that moved it at over twice its pace", hunt.jerks, hunt.frames);
    hunt = feel_hunt(loop, player, &rng, (uint32_t)plan->shots, false);
    print_share("shots that hit without lag compensation", hunt.hits, hunt.shots);
    printf("%-44s %6llu\n", "rejoins",
           (unsigned long long)gloam_client_stats(player->client)->welcomes - 1);
}

int main(int argc, char **argv)
{
    Plan plan = {5, 150, 30, 1800, 2000, 1};
    const Option options[] = {
        {"loss", "PERCENT", "of datagrams, each way (5)", .number = &plan.loss_percent, 0, 25},
        {"latency", "MS", "the round trip (150)", .number = &plan.latency_ms, 0, 600},
        {"jitter", "MS", "more or less, each way (30)", .number = &plan.jitter_ms, 0, 200},
        {"seconds", "S", "of walking (1800)", .number = &plan.seconds, 1, 100000},
        {"shots", "N", "at running deer (2000)", .number = &plan.shots, 1, 100000},
        {"seed", "N", "for the link and the player (1)", .number = &plan.seed, 0, INT64_MAX},
    };
    const Usage usage = {.program = "bench_netcode",
                         .about = "Measures prediction and lag compensation on a bad link.",
                         .examples = "  bench_netcode --latency 250 --loss 10\n",
                         .options = options,
                         .option_count = COUNT_OF(options)};
    int status = EXIT_FINE;
    if (!options_read(&usage, argc, argv, NULL, &status))
        return status;
    void *loop = NULL;
    loop_setup(&loop);
    measure(loop, &plan);
    return loop_teardown(&loop);
}
