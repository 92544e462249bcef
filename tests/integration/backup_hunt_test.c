/* An export of a large world is one commit's state, however busily bots move its items. Every
 * corpse ever made had the same pelts and none are destroyed, so `next_record` gives their sum. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "support/shapes.h"
#include "support/venue.h"

enum { OLD_CORPSES = 50000, PELTS = 4, EXPORTS = 3 };

#define SETTINGS(venue)                                                                            \
    "--config", (venue)->config, "--set", "worlds=moor", "--redis", (venue)->redis.url

static void write_content(const Venue *venue)
{
    free(test_write_file(venue->folder, "items.yaml", "pelt: {}\n"));
    free(test_write_file(venue->folder, "loot.yaml", "pelts: {pelt: 4}\n"));
    free(test_write_file(venue->folder, "kinds/moor.yaml",
                         "fawn: {extends: deer, health: 1, loot: pelts, fears: []}\n"));
    Text world = {0};
    text_add(&world, "map: |\n");
    for (int row = 0; row < 8; row++)
        text_add(&world, "  ..............\n");
    text_add(&world, "view_radius: 10\nmax_corpses: 60000\nreplace_seconds: 0.1\n"
                     "replace_singly: true\nspawn_in_sight: true\nplayer_spawns: [[2, 2]]\n"
                     "spawners: [{kind: fawn, creatures: 12, at: [6, 4]}]\n");
    free(test_write_file(venue->folder, "worlds/moor.yaml", text_get(&world)));
    text_free(&world);
}

/* They are of a kind that the content lacks. So they fill Redis, and take no time to simulate. */
static void import_old_corpses(Venue *venue)
{
    Text text = {0};
    text_add(&text,
             "{\"gloam_backup\":1,\"worlds\":{\"moor\":{\"commit\":1,\"clock_ms\":0,"
             "\"next_record\":%d,\"characters\":{},\"corpses\":{",
             OLD_CORPSES + 1);
    for (int id = 1; id <= OLD_CORPSES; id++)
        text_add(&text,
                 "%s\"%d\":{\"format\":1,\"kind\":\"elk\",\"x\":50,\"y\":2,\"facing\":0,"
                 "\"rots_at_ms\":%d,\"items\":{\"pelt\":%d}}",
                 id > 1 ? "," : "", id, id, PELTS);
    text_add(&text, "}}}}");
    char *path = test_write_file(venue->folder, "old.json", text_get(&text));
    TestRun run =
        test_run("gloam", "import", path, SETTINGS(venue), "--set", "store.lease_seconds=1", NULL);
    assert_contains(run.err, "and 50000 corpses");
    test_run_free(&run);
    free(path);
    text_free(&text);
}

static json_int_t pelts_in(json_t *records)
{
    json_int_t sum = 0;
    for (void *at = json_object_iter(records); at; at = json_object_iter_next(records, at))
        sum += json_integer_value(
            json_object_get(json_at(json_object_iter_value(at), "items"), "pelt"));
    return sum;
}

static bool has_stored_a_harvest(Venue *venue)
{
    return strstr(test_redis_ask(&venue->redis, "HVALS", "gloam:{moor}:characters", NULL), "pelt");
}

/* Returns how many pelts the players hold. */
static json_int_t export_and_balance(Venue *venue)
{
    TestRun run = test_run("gloam", "export", SETTINGS(venue), NULL);
    assert_int_equal(run.status, 0);
    json_t *backup = json_loads(run.out, 0, NULL);
    json_t *world = json_at(backup, "worlds.moor");
    json_int_t made = PELTS * (json_integer_value(json_at(world, "next_record")) - 1);
    json_int_t carried = pelts_in(json_at(world, "characters"));
    print_message("%lld pelts made, %lld carried\n", made, carried);
    assert_int_equal(carried + pelts_in(json_at(world, "corpses")), made);
    json_decref(backup);
    test_run_free(&run);
    return carried;
}

static void items_balance_in_each_export_while_bots_hunt(void **state)
{
    Venue *venue = *state;
    write_content(venue);
    test_redis_start(&venue->redis, NULL);
    import_old_corpses(venue);
    test_server_start(&venue->server, venue->folder, SETTINGS(venue), NULL);
    static const char sim[] = GLOAM_BIN_DIR "/gloam-sim";
    test_process_start(&venue->other.process,
                       (const char *[]){sim, "--server", venue->server.address, "--clients", "16",
                                        "--seconds", "200", "--behaviour", "hunt", "--seed", "1",
                                        NULL},
                       NULL);
    WAIT_UNTIL(has_stored_a_harvest(venue));

    json_int_t carried = 0;
    for (int i = 0; i < EXPORTS; i++) {
        json_int_t before = carried;
        WAIT_UNTIL((carried = export_and_balance(venue)) > before);
    }
    assert_null(strstr(test_process_output(&venue->server.process), "taken its lease"));
    assert_null(strstr(test_process_output(&venue->server.process), "not saving"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {VENUE_TEST(items_balance_in_each_export_while_bots_hunt)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
