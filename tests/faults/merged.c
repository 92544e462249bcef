/* While Redis is down, 50,000 moths die behind a wall. All their corpses then go in one commit,
 * over a link so slow that it takes longer than the lease and than a request is usually allowed,
 * with a rival standing by. */
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "faults.h"
#include "support/scrape.h"

enum {
    CHANGES = 50000,
    MOTHS = 5100, /* They are replaced once a second. */
    GLADE_WIDTH = 7,
    GLADE_HEIGHT = 5,
    FIELD_FROM = 16,
    DONE_BUT_NOT_SAVED = 202,
    SIDE = 480,
    BYTES_A_MS = 1000,
    COMMIT_PATIENCE_MS = 4 * TEST_PATIENCE_MS, /* For a busy machine, under the sanitizers. */
};

void prepare_moths(Stage *stage)
{
    Text ground = {0};
    text_add(&ground, "map: |\n");
    for (int y = 0; y < SIDE; y++) {
        text_add(&ground, "  ");
        for (int x = 0; x < SIDE; x++)
            text_add(&ground, x >= FIELD_FROM || (x < GLADE_WIDTH && y < GLADE_HEIGHT) ? "." : "#");
        text_add(&ground, "\n");
    }
    text_add(&ground,
             "view_radius: 8\n"
             "max_corpses: %d\n"
             "player_spawns: [[3, 3]]\n"
             "spawners:\n"
             "  - {kind: fawn, count: 3, area: [[0, 0], [%d, %d]]}\n"
             "  - {kind: moth, count: %d, area: [[%d, 0], [%d, %d]]}\n",
             2 * CHANGES, GLADE_WIDTH - 1, GLADE_HEIGHT - 1, MOTHS, FIELD_FROM, SIDE - 1, SIDE - 1);
    witness_write_world(stage->folder, text_get(&ground));
    text_free(&ground);
    free(test_write_file(stage->folder, "kinds/moth.yaml",
                         "moth: {brain: moth, faction: moths, loot: {hide: 1}}\n"));
    free(test_write_file(stage->folder, "brains/moth.yaml",
                         "world: {flags: [frost]}\n"
                         "states:\n"
                         "  resting:\n"
                         "    senses: none\n"
                         "    do: stand\n"
                         "    transitions: [{when: {is: world.frost}, to: dying}]\n"
                         "  dying: {enter: {hurt: self}, do: stand}\n"));
}

static double unsaved(Stage *stage)
{
    stage_play(stage, 50);
    return test_metric(&stage->server, "gloam_unsaved_records");
}

static long stored_corpses(Stage *stage)
{
    return strtol(test_redis_ask(&stage->redis, "HLEN", stored_key("glade", "corpses").text, NULL),
                  NULL, 10);
}

void merge_many_changes(Stage *stage, Moment moment)
{
    MergedScore *score = &stage->score->merged;
    stage_add_rival(stage);
    stage_await_moment(stage, moment);
    HolderToken holder = stage->witness->stored.holder;
    stage_kill_redis(stage);
    sluice_cut(stage->sluice);
    stage_await_harvest(stage);
    PLAY_UNTIL_LOGGED(stage, "not saving");
    assert_int_equal(stage_set_flags(stage, "{\"frost\": 1}"), DONE_BUT_NOT_SAVED);
    for (int part = 1; part <= 10; part++)
        PLAY_UNTIL(stage, unsaved(stage) >= (CHANGES + 100.0) * part / 10);
    assert_int_equal(stage_set_flags(stage, "{\"frost\": 0}"), DONE_BUT_NOT_SAVED);
    assert_int_equal(stage_times_logged(stage, "not saving"), 1);

    stage_launch_redis(stage, NULL);
    stage_await_redis(stage);
    long before = stored_corpses(stage), after = before;
    uint64_t began_ms = clock_now_ms();
    sluice_set_flow(stage->sluice, (Flow){.bytes_a_ms = BYTES_A_MS});
    while (after < before + MOTHS / 10 || unsaved(stage) > MOTHS / 10.0) {
        if (clock_now_ms() > began_ms + COMMIT_PATIENCE_MS)
            fail_msg("the commit is still unsaved, and was sent %u times",
                     sluice_large_requests(stage->sluice));
        stage_play(stage, 50);
        if (after < before + MOTHS / 10)
            after = stored_corpses(stage);
    }
    score->changes = (uint64_t)(after - before);
    assert_true(score->changes >= CHANGES);
    score->seconds = (double)(clock_now_ms() - began_ms) / 1000;
    score->sends = sluice_large_requests(stage->sluice);

    sluice_set_flow(stage->sluice, (Flow){0});
    assert_string_equal(
        test_redis_ask(&stage->redis, "HGET", stored_key("glade", "meta").text, "holder", NULL),
        holder.text);
}
