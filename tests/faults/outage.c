/* Redis hangs for half of a long outage, and is dead for the rest. The hunters play on. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "admin/feed.h"
#include "base/clock.h"
#include "faults.h"
#include "support/scrape.h"

/* Memory may grow during the first tenth, while the backlog comes to list every record. */
enum { SETTLES_IN_ONE_OF = 10, SAMPLE_EVERY_MS = 500 };

/* The feed's ring of events takes its 5 MB as it first fills, outage or not. So before any but the
 * shortest outage it is filled, by setting flags. */
enum { FLAGS = 64, SHORT_SECONDS = 10 };

void prepare_flags(Stage *stage)
{
    Text brain = {0};
    text_add(&brain, "states: {waiting: {do: stand}}\nworld:\n  flags:\n");
    for (int i = 0; i < FLAGS; i++)
        text_add(&brain, "    - flag_%d\n", i);
    free(test_write_file(stage->folder, "brains/herald.yaml", text_get(&brain)));
    free(test_write_file(stage->folder, "kinds/herald.yaml",
                         "herald: {brain: herald, faction: heralds}\n"));
    text_free(&brain);
}

static void fill_the_feed(Stage *stage)
{
    for (int value = 1; value <= FEED_EVENTS / FLAGS; value++) {
        Text body = {0};
        for (int i = 0; i < FLAGS; i++)
            text_add(&body, "%c\"flag_%d\": %d", i ? ',' : '{', i, value);
        text_add(&body, "}");
        assert_int_equal(stage_set_flags(stage, text_get(&body)) / 100, 2);
        text_free(&body);
        stage_play(stage, 0);
    }
}

typedef struct {
    double ticks, late, skipped, longest_seconds, saving;
} Sample;

static Sample take_sample(const Stage *stage)
{
    char *page = test_scrape(&stage->server);
    Sample sample = {test_scraped(page, "gloam_tick_duration_seconds_count"),
                     test_scraped(page, "gloam_ticks_late_total"),
                     test_scraped(page, "gloam_ticks_skipped_total"),
                     test_scraped(page, "gloam_tick_longest_seconds"),
                     test_scraped(page, "gloam_saving")};
    free(page);
    return sample;
}

static uint64_t resident_kb(const Stage *stage)
{
    char path[32], line[128] = "";
    snprintf(path, sizeof path, "/proc/%d/statm", stage->server.process.pid);
    FILE *file = fopen(path, "re");
    assert_non_null(file);
    assert_non_null(fgets(line, sizeof line, file));
    fclose(file);
    const char *second = line + strcspn(line, " ");
    return strtoull(second, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE) / 1024;
}

static void watch_until(Stage *stage, uint64_t end_ms)
{
    OutageScore *score = &stage->score->outage;
    while (clock_now_ms() < end_ms) {
        stage_play(stage, SAMPLE_EVERY_MS);
        double longest_ms = take_sample(stage).longest_seconds * 1000, load = 0;
        uint64_t kb = resident_kb(stage);
        getloadavg(&load, 1);
        score->longest_tick_ms = MAX(score->longest_tick_ms, longest_ms);
        score->most_kb = MAX(score->most_kb, kb);
        score->load = MAX(score->load, load);
    }
}

static void judge(const Plan *plan, const OutageScore *score)
{
    assert_true(score->ticks > 0 && score->harvests >= plan->outage_seconds);
    if ((score->late + score->skipped) * 1000 > score->ticks * plan->late_per_mille)
        fail_msg("%" PRIu64 " of %" PRIu64 " ticks were late, and %" PRIu64 " were skipped",
                 score->late, score->ticks, score->skipped);
    if (score->most_kb > score->settled_kb + plan->growth_kb)
        fail_msg("the server grew from %" PRIu64 " to %" PRIu64 " kB", score->settled_kb,
                 score->most_kb);
}

void sit_out_an_outage(Stage *stage, Moment moment)
{
    OutageScore *score = &stage->score->outage;
    uint64_t length_ms = stage->plan->outage_seconds * 1000;
    if (stage->plan->outage_seconds > SHORT_SECONDS)
        fill_the_feed(stage);
    stage_await_moment(stage, moment);
    stage_watch_redis(stage, false);
    pause_process(&stage->redis.process);
    sluice_release(stage->sluice);

    uint64_t began_ms = clock_now_ms(), harvests = stage->witness->tally.harvests;
    Sample first = take_sample(stage);
    score->before_kb = resident_kb(stage);
    watch_until(stage, began_ms + length_ms / SETTLES_IN_ONE_OF);
    score->settled_kb = score->most_kb;
    watch_until(stage, began_ms + length_ms / 2);
    stage_kill_redis(stage);
    watch_until(stage, began_ms + length_ms);

    Sample last = take_sample(stage);
    assert_true(last.saving == 0);
    assert_int_equal(stage->witness->tally.dropped, 0);
    score->ticks = (uint64_t)(last.ticks - first.ticks);
    score->late = (uint64_t)(last.late - first.late);
    score->skipped = (uint64_t)(last.skipped - first.skipped);
    score->harvests = stage->witness->tally.harvests - harvests;
    stage_restart_redis(stage);
    PLAY_UNTIL_LOGGED(stage, "saving again");
    stage_check(stage); /* Even on a machine too busy to keep time, all must have been saved. */
    judge(stage->plan, score);
}
