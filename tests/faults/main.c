/* The fault run of docs/reliability.md: its options, and its summary. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/options.h"
#include "faults.h"
#include "lanes.h"

static bool is_outage(uint32_t fault)
{
    return faults[fault].strike == sit_out_an_outage;
}

/* A name also stands for all that go on from it with a dash. */
static bool choose(Plan *plan, const char *name, size_t length)
{
    bool found = false;
    for (uint32_t i = 0; i < fault_count; i++)
        if (strncmp(faults[i].name, name, length) == 0 && strchr("-", faults[i].name[length]))
            found = plan->chosen[i] = true;
    if (found)
        return true;
    fprintf(stderr, "fault_run: there is no fault `%.*s`; there are", (int)length, name);
    for (uint32_t i = 0; i < fault_count; i++)
        fprintf(stderr, "%s %s", i ? "," : "", faults[i].name);
    fputc('\n', stderr);
    return false;
}

static bool choose_all(Plan *plan, const char *names)
{
    for (uint32_t i = 0; !names && i < fault_count; i++)
        plan->chosen[i] = !is_outage(i);
    for (const char *at = names; at; at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL)
        if (!choose(plan, at, strcspn(at, ",")))
            return false;
    return true;
}

static bool make_room_for_kills(Plan *plan, uint64_t kills)
{
    uint64_t kinds = 0;
    for (uint32_t i = 0; i < fault_count; i++)
        kinds += plan->chosen[i] && faults[i].is_kill;
    if (kinds)
        plan->rounds = MAX(plan->rounds, (kills + kinds - 1) / kinds);
    else if (kills)
        fprintf(stderr, "fault_run: --kills needs a kill among the --faults\n");
    return kinds || !kills;
}

static void put(json_t *object, const char *key, uint64_t count)
{
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

static json_t *describe_outage(const Plan *plan, const OutageScore *score)
{
    json_t *outage =
        json_pack("{sf sf}", "longest_tick_ms", score->longest_tick_ms, "most_load", score->load);
    put(outage, "seconds", plan->outage_seconds);
    put(outage, "harvests", score->harvests);
    put(outage, "ticks", score->ticks);
    put(outage, "ticks_late", score->late);
    put(outage, "ticks_skipped", score->skipped);
    put(outage, "before_kb", score->before_kb);
    put(outage, "settled_kb", score->settled_kb);
    put(outage, "most_kb", score->most_kb);
    return outage;
}

static void print_summary(const Plan *plan, const Score *score, bool passed, uint64_t took_ms)
{
    json_t *summary = json_pack("{sb}", "passed", passed), *struck = json_object();
    uint64_t kills = 0, kills_in_flight = 0;
    for (uint32_t i = 0; i < fault_count; i++) {
        kills += faults[i].is_kill ? score->struck[i] : 0;
        kills_in_flight += faults[i].is_kill ? score->in_flight[i] : 0;
        if (plan->chosen[i])
            put(struck, faults[i].name, score->struck[i]);
    }
    put(summary, "seed", plan->seed);
    put(summary, "seconds", (took_ms + 500) / 1000);
    json_object_set_new(summary, "faults", struck);
    put(summary, "kills", kills);
    put(summary, "kills_with_a_commit_in_flight", kills_in_flight);
    put(summary, "actions_saved", score->actions_saved);
    put(summary, "harvests_saved", score->harvests_saved);
    put(summary, "unsaved_moves_undone", score->moves_undone);
    put(summary, "readings_of_redis", score->readings);
    put(summary, "audits_of_the_books", score->book_audits);
    put(summary, "saved_actions_lost", (uint64_t)score->harm.actions_lost);
    put(summary, "items_lost", (uint64_t)score->harm.items_lost);
    put(summary, "items_doubled", (uint64_t)score->harm.items_doubled);
    if (score->merged.changes)
        json_object_set_new(summary, "merged",
                            json_pack("{sI sI sf}", "changes", (json_int_t)score->merged.changes,
                                      "sends", (json_int_t)score->merged.sends, "seconds",
                                      score->merged.seconds));
    if (score->outage.ticks)
        json_object_set_new(summary, "outage", describe_outage(plan, &score->outage));
    json_dumpf(summary, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(3));
    putchar('\n');
    json_decref(summary);
}

int main(int argc, char **argv)
{
    Plan plan = {.program = GLOAM_BIN_DIR "/gloam",
                 .rounds = 1,
                 .lanes = 2,
                 .hunters = 6,
                 .outage_seconds = 300,
                 .late_per_mille = 1,
                 .growth_kb = 256};
    const char *names = NULL;
    uint64_t kills = 0;
    bool seeded = false;
    const Option options[] = {
        {"faults", "LIST", "with commas; `kill` is every kill-* (all but `outage`)",
         .text = &names},
        {"rounds", "N", "times that each strikes, but for `merged` and `outage` (1)",
         .number = &plan.rounds, 1, 100000},
        {"kills", "N", "as many rounds as make this many kills", .number = &kills, 1, 100000},
        {"lanes", "N", "servers side by side, with each sort of Redis (2)", .number = &plan.lanes,
         1, 64},
        {"hunters", "N", "bots on each server (6)", .number = &plan.hunters, 2, HUNTERS_MOST},
        {"seed", "N", "for the faults' order and moments, and the bots (GLOAM_TEST_SEED, or 1)",
         .number = &plan.seed, 0, INT64_MAX, &seeded},
        {"outage", "S", "the length of `outage` (300)", .number = &plan.outage_seconds, 2, 86400},
        {"late", "N", "ticks in 1,000 that may be late in it (1)", .number = &plan.late_per_mille,
         0, 1000},
        {"growth", "KB", "how much the server may grow after its first tenth (256)",
         .number = &plan.growth_kb, 0, 1000000},
        {"gloam", "FILE", "the server to try (this build's)", .text = &plan.program},
    };
    const Usage usage = {.program = "fault_run",
                         .about = "Does harm to real servers while bots harvest, and counts the "
                                  "items lost and doubled.",
                         .examples = "  fault_run\n"
                                     "  fault_run --faults kill --kills 500 --lanes 4\n"
                                     "  fault_run --faults outage --hunters 50\n",
                         .options = options,
                         .option_count = COUNT_OF(options)};
    int status = EXIT_FINE;
    if (!options_read(&usage, argc, argv, NULL, &status))
        return status;
    if (!choose_all(&plan, names) || !make_room_for_kills(&plan, kills))
        return EXIT_BAD_INPUT;
    const char *usual_seed = getenv("GLOAM_TEST_SEED");
    if (!seeded)
        plan.seed = usual_seed ? strtoull(usual_seed, NULL, 10) : 1;
    fprintf(stderr, "seed %" PRIu64 "\n", plan.seed);

    Score score = {0};
    uint64_t began_ms = clock_now_ms();
    bool passed = lanes_run(&plan, &score);
    print_summary(&plan, &score, passed, clock_now_ms() - began_ms);
    return passed ? EXIT_FINE : EXIT_CHECK_FAILED;
}
