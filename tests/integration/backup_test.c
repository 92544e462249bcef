/* `gloam export` and `gloam import`: what they keep, and what they refuse. */
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "support/shapes.h"
#include "support/venue.h"

#define SHORT_LEASE "--set", "store.lease_seconds=1"
/* Every test runs in its venue's folder. */
#define ON_PRIVATE(...) test_run("gloam", __VA_ARGS__, "--config", "gloam.yaml", SHORT_LEASE, NULL)
#define ON_REDIS(venue, ...) ON_PRIVATE(__VA_ARGS__, "--redis", (venue)->redis.url)
#define ASK(venue, ...) test_redis_ask(&(venue)->redis, __VA_ARGS__, NULL)

#define CORPSE(more)                                                                               \
    "{\"format\":1,\"kind\":\"deer\",\"x\":1.5,\"y\":1.5,\"facing\":90.0,\"rots_at_ms\":9000000,"  \
    "\"items\":{\"raw_meat\":3}" more "}"
#define WORLD(name, corpses, more)                                                                 \
    "\"" name "\":{\"commit\":4,\"clock_ms\":1000,\"next_record\":9,\"characters\":{},"            \
    "\"corpses\":{" corpses "}" more "}"
#define MEADOW WORLD("meadow", "\"7\":" CORPSE(""), "")
#define BANNING(bans) "{\"gloam_backup\":1,\"bans\":{" bans "},\"worlds\":{" MEADOW "}}"
#define FILE_OF(worlds) "{\"gloam_backup\":1,\"worlds\":{" worlds "}}"

static int setup(void **state)
{
    return venue_setup(state) || chdir(((Venue *)*state)->folder);
}

static void expect(TestRun run, int status, const char *said)
{
    if (run.status != status)
        fail_msg("status %d, not %d: %s", run.status, status, run.err);
    assert_contains(run.err, said);
    test_run_free(&run);
}

/* The caller releases it. */
static json_t *exported(TestRun run)
{
    json_t *backup = json_loads(run.out, JSON_REJECT_DUPLICATES, NULL);
    expect(run, 0, "exported");
    assert_non_null(backup);
    json_object_del(backup, "exported_at");
    return backup;
}

static void put_file(const char *text)
{
    free(test_write_file(".", "backup.json", text));
}

static void serve_on_redis(Venue *venue)
{
    test_server_start(&venue->server, venue->folder, "--config", venue->config, SHORT_LEASE,
                      "--redis", venue->redis.url, NULL);
}

static void a_private_redis_is_backed_up_running_or_not_and_restored_elsewhere(void **state)
{
    Venue *venue = *state;
    expect(ON_PRIVATE("export", "backup.json"), 2, "cannot use the data folder `data`");
    assert_int_not_equal(access("data", F_OK), 0);
    test_server_start(&venue->server, venue->folder, "--config", venue->config, NULL);
    venue_join(venue, &venue->server);
    uint64_t action = venue_act(venue);
    venue_await_saved(venue, action);

    expect(ON_PRIVATE("export", "backup.json"), 0, "meadow: exported 1 characters");
    struct stat about;
    assert_int_equal(stat("backup.json", &about), 0);
    assert_int_equal(about.st_mode & 0777, 0600);
    expect(ON_PRIVATE("import", "backup.json", "--replace"), 2, "it is running on 127.0.0.1:");
    expect(ON_PRIVATE("import", "backup.json", "--world", "meadow", "--as", "copy"), 0,
           "copy: the config's `worlds` does not list it");

    /* This leaves a lease behind, which nobody can be using. */
    test_process_stop(&venue->server.process, SIGKILL);
    json_t *copy = exported(ON_PRIVATE("export", "--world", "copy"));
    assert_string_equal(json_text_at(copy, "worlds.copy.characters.ada.name"), "Ada");
    /* Every field that a server writes has a place of its own in the file, or none. */
    assert_null(json_object_get(json_at(copy, "worlds.copy"), "verbatim"));
    json_decref(copy);
    expect(ON_PRIVATE("import", "backup.json"), 2, "add --replace");
    expect(ON_PRIVATE("import", "backup.json", "--replace"), 0, "cave: imported");

    expect(ON_PRIVATE("import", "backup.json", "--data-dir", "new/data"), 0, "meadow: imported 1");
    test_server_start(&venue->other, "new", "--config", venue->config, NULL);
    venue_join(venue, &venue->other);
    assert_int_equal(venue_play(venue)->last_action, action);
}

static void a_round_trip_keeps_what_the_server_cannot_use(void **state)
{
    static const char *const kept[][3] = {
        {"gloam:{meadow}:corpses", "7", CORPSE(",\"later\":{\"a\":[0.30000000000000004,null]}")},
        {"gloam:{meadow}:corpses", "10",
         "{\"format\":1,\"kind\":\"yeti\",\"x\":41.53125,\"y\":2.000015259,\"facing\":0.0,"
         "\"rots_at_ms\":5,\"items\":{\"fur\":2}}"},
        {"gloam:{meadow}:corpses", "11", "{\"cut short\n\xff"},
        {"gloam:{meadow}:corpses", "no id", CORPSE("")},
        {"gloam:{meadow}:characters", "b\xf6rk", "{\"format\":1}"},
        {"gloam:{meadow}:meta", "progress", "{\"format\":1,\"flags\":{\"gone\":2}}"},
        {"gloam:{meadow}:meta", "item:fur", "{\"made\":{\"loot\":9007199254740993},\"gone\":{}}"},
        {"gloam:{meadow}:meta", "item:hide", "{\"made\":3}"},
        {"gloam:{meadow}:meta", "later", "a \"field\""},
        {"gloam:bans", "name:eve", "{\"format\":1,\"name\":\"Eve\",\"since_ms\":5}"},
    };
    Venue *venue = *state;
    test_redis_start(&venue->redis, NULL);
    expect(ON_REDIS(venue, "export"), 2, "nothing to export");
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        ASK(venue, "HSET", kept[i][0], kept[i][1], kept[i][2]);
    expect(ON_REDIS(venue, "export", "--world", "cave"), 2, "has nothing of it");
    expect(ON_REDIS(venue, "export", "backup.json"), 0, "cave: Redis at");
    json_t *before = exported(ON_REDIS(venue, "export"));
    assert_string_equal(json_text_at(before, "worlds.meadow.corpses.10.kind"), "yeti");

    ASK(venue, "FLUSHALL");
    ASK(venue, "HSET", "gloam:{meadow}:characters", "stale", "{}");
    ASK(venue, "SET", "gloam:{meadow}:corpses", "the wrong type");
    ASK(venue, "HSET", "gloam:{meadow}:passes", "spent", "1");
    expect(ON_REDIS(venue, "export"), 2, "is a string, and must be a hash");
    expect(ON_REDIS(venue, "import", "backup.json", "--replace"), 0, "2 of the file's records");
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        assert_string_equal(ASK(venue, "HGET", kept[i][0], kept[i][1]), kept[i][2]);
    assert_string_equal(ASK(venue, "HGET", "gloam:{meadow}:passes", "spent"), "1");
    assert_string_equal(ASK(venue, "EXISTS", "gloam:{meadow}:lease"), "0");
    json_t *after = exported(ON_REDIS(venue, "export"));
    assert_true(json_equal(before, after));
    json_decref(before);
    json_decref(after);

    const char *lifted = "{\"format\":1,\"name\":\"Eve\",\"since_ms\":9,\"lifted\":true}";
    ASK(venue, "HSET", "gloam:bans", "name:eve", lifted);
    expect(ON_REDIS(venue, "import", "backup.json", "--replace"), 0, "1 were there already");
    assert_string_equal(ASK(venue, "HGET", "gloam:bans", "name:eve"), lifted);
    ASK(venue, "HSET", "gloam:{meadow}:corpses", "12", "{\"format\":2}");
    expect(ON_REDIS(venue, "export"), 2, "use a newer gloam");
}

static void a_file_with_any_mistake_changes_nothing(void **state)
{
    static const char *const files[][2] = {
        {"", "cut short"},
        {"{\"gloam_backup\":1,\"worlds\":{" MEADOW, "cut short"},
        {"worlds: [meadow]", "it is not JSON: line 1"},
        {"[]", "it is not a backup"},
        {"{\"gloam_backup\":2}", "it has format 2"},
        {FILE_OF(""), "at least one world"},
        {FILE_OF(MEADOW "," MEADOW), "duplicate"},
        {FILE_OF(MEADOW ",\"a}b\":{}"), "cannot be a world's name"},
        {FILE_OF(MEADOW ",\"cave\":{\"commit\":-1}"), "world `cave`: `commit` must be"},
        {FILE_OF(MEADOW "," WORLD("cave", "", ",\"corpse\":{}")), "unknown key `corpse`"},
        {FILE_OF(MEADOW "," WORLD("cave", "\"x\":" CORPSE(""), "")), "under its id"},
        {FILE_OF(MEADOW "," WORLD("cave", "\"1\":" CORPSE(",\"lent\":{\"raw_meat\":4}"), "")),
         "corpses, `1`: `lent.raw_meat` must be"},
        {FILE_OF(WORLD("cave", "\"1\":{\"format\":2}", "")), "use a newer gloam"},
        {FILE_OF(WORLD("cave", "", ",\"progress\":{\"format\":1,\"locks\":3}")), "`locks` must"},
        {FILE_OF(WORLD("cave", "", ",\"verbatim\":[{\"key\":\"lease\"}]")), "entry 1 of"},
        {FILE_OF(WORLD("cave", "",
                       ",\"verbatim\":[{\"key\":\"meta\",\"field\":\"holder\",\"value\":\"\"}]")),
         "already has the field `holder`"},
        {FILE_OF(WORLD("cave", "", ",\"books\":{\"fur\":{\"made\":{\"loot\":-1},\"gone\":{}}}")),
         "books, `fur`: `made` and `gone` must be"},
        {BANNING("\"version\":{}"), "bans, `version`"},
        {BANNING("\"name:Eve\":{\"name\":\"Eve\",\"since_ms\":5}"), "must be `name:eve`"},
        {BANNING("\"address:x\":{\"address\":\"x\",\"since_ms\":5}"), "bans, `address:x`"},
        {BANNING("\"name:a\":{\"name\":\"a\",\"since_ms\":5,\"until_ms\":-1}"), "its times must"},
        {"\xff\xfe{", "it is UTF-16"},
        {"\x1f\x8b\x08", "it is compressed"},
        {"\xef" FILE_OF(MEADOW), "it is not JSON"},
    };
    Venue *venue = *state;
    test_redis_start(&venue->redis, NULL);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        put_file(files[i][0]);
        expect(ON_REDIS(venue, "import", "backup.json"), 2, files[i][1]);
    }
    put_file("\xef\xbb\xbf" FILE_OF(MEADOW "," WORLD("cave", "", ""))); /* A mark is no mistake. */
    expect(ON_REDIS(venue, "import", "absent.json"), 2, "absent.json: No such file");
    expect(ON_REDIS(venue, "import", "backup.json", "--as", "x"), 2, "--world from meadow, cave");
    expect(ON_REDIS(venue, "import", "backup.json", "--as", "a}b"), 2, "cannot be a world's name");
    expect(ON_REDIS(venue, "import", "backup.json", "--world", "moor"), 2, "no world `moor`");
    assert_string_equal(ASK(venue, "DBSIZE"), "0");

    /* Nor is the first world written when the second is refused, or any when Redis is full. */
    ASK(venue, "HSET", "gloam:{cave}:corpses", "1", "old");
    expect(ON_REDIS(venue, "import", "backup.json"), 2, "cave: not imported: it is already stored");
    ASK(venue, "CONFIG", "SET", "maxmemory", "1");
    expect(ON_REDIS(venue, "import", "backup.json", "--replace"), 2, "OOM");
    assert_string_equal(ASK(venue, "KEYS", "*"), "gloam:{cave}:corpses\n");
    expect(ON_REDIS(venue, "export"), 0, "cave: exported");
}

static void a_running_world_is_refused_and_a_stalled_holder_cannot_undo_an_import(void **state)
{
    Venue *venue = *state;
    test_redis_start(&venue->redis, NULL);
    serve_on_redis(venue);
    put_file(FILE_OF(MEADOW));
    expect(ON_REDIS(venue, "import", "backup.json", "--replace"), 2, venue->server.address);
    ASK(venue, "FLUSHALL");
    expect(test_run("gloam", "import", "backup.json", "--replace", "--config", venue->config,
                    "--redis", venue->redis.url, NULL),
           2, "it is running");

    kill(venue->server.process.pid, SIGSTOP);
    WAIT_UNTIL(strcmp(ASK(venue, "EXISTS", "gloam:{meadow}:lease"), "0") == 0);
    expect(ON_REDIS(venue, "import", "backup.json", "--replace"), 0, "and 1 corpses");
    kill(venue->server.process.pid, SIGCONT);
    test_process_await(&venue->server.process, "meadow: loaded 0 characters and 1 corpses");
}

static void a_failed_export_leaves_the_last_one_and_no_draft(void **state)
{
    Venue *venue = *state;
    test_redis_start(&venue->redis, NULL);
    Text record = {0};
    text_add(&record, CORPSE(",\"long\":\"%010000d\""), 0);
    ASK(venue, "HSET", "gloam:{meadow}:corpses", "1", text_get(&record));
    text_free(&record);
    put_file("[\"the last one\"]");

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){5000, usual.rlim_max});
    TestRun run = ON_REDIS(venue, "export", "backup.json");
    setrlimit(RLIMIT_FSIZE, &usual);
    expect(run, 2, "cannot write backup.json: File too large");
    expect(ON_REDIS(venue, "export", "absent/backup.json"), 2, "No such file or directory");

    json_t *last = json_load_file("backup.json", 0, NULL);
    assert_json(last, "['the last one']");
    json_decref(last);
    glob_t found;
    assert_int_equal(glob("backup.json?*", 0, NULL, &found), GLOB_NOMATCH);
    globfree(&found);
}

static void the_servers_own_acl_user_can_do_both(void **state)
{
    Venue *venue = *state;
    test_redis_start(&venue->redis, NULL);
    ASK(venue, "ACL", "SETUSER", "game", "on", ">word", "~gloam:*", "+@read", "+@write",
        "+@scripting", "+select", "+time");
    char url[64];
    snprintf(url, sizeof url, "redis://game:word@127.0.0.1:%u", venue->redis.port);
    put_file(FILE_OF(MEADOW));
    expect(ON_PRIVATE("import", "backup.json", "--redis", url), 0, "imported");
    expect(ON_PRIVATE("export", "--redis", url), 0, "and 1 corpses, as of commit 4");
}

#define BACKUP_TEST(test) cmocka_unit_test_setup_teardown(test, setup, venue_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        BACKUP_TEST(a_private_redis_is_backed_up_running_or_not_and_restored_elsewhere),
        BACKUP_TEST(a_round_trip_keeps_what_the_server_cannot_use),
        BACKUP_TEST(a_file_with_any_mistake_changes_nothing),
        BACKUP_TEST(a_running_world_is_refused_and_a_stalled_holder_cannot_undo_an_import),
        BACKUP_TEST(a_failed_export_leaves_the_last_one_and_no_draft),
        BACKUP_TEST(the_servers_own_acl_user_can_do_both),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
