/* The books in Redis, along each path by which a store writes, and `gloam audit`. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "store/audit/audit.h"
#include "store/backup/transfer.h"
#include "support/rabble.h"
#include "support/shapes.h"
#include "support/store_rig.h"
#include "support/venue.h"

#define ASK(rig, ...) test_redis_ask(&(rig)->redis, __VA_ARGS__, NULL)

static json_t *reckon(Rig *rig)
{
    Link link = {.url = &rig->url};
    Keys keys;
    Backup backup = {0};
    Text error = {0};
    keys_init(&keys, &link, &rig->settings, rig->def.name, "");
    assert_true(link_open(&link));
    assert_int_equal(transfer_read(&keys, rig->def.name, &backup), KEYS_DONE);
    json_t *reckoning = audit_reckon(backup.worlds.items, &error);
    assert_non_null(reckoning);
    backup_free(&backup);
    keys_free(&keys);
    link_free(&link);
    return reckoning;
}

/* The caller releases it. */
static json_t *balanced(Rig *rig)
{
    json_t *reckoning = reckon(rig);
    if (!audit_is_balanced(reckoning)) {
        Text text = {0};
        audit_describe(rig->def.name, reckoning, &text);
        fail_msg("%s", text_get(&text));
    }
    return reckoning;
}

/* `path` starts with an item. */
static void expect(Rig *rig, const char *path, const char *expected)
{
    keeper_settle(&rig->first);
    json_t *reckoning = balanced(rig);
    assert_json(json_at(json_at(reckoning, "items"), path), expected);
    json_decref(reckoning);
}

static void grant(Keeper *keeper, CharacterId who, const char *item, int32_t count)
{
    keeper_do(keeper, (Command){.type = COMMAND_GRANT,
                                .character = who,
                                .give = {defs_find_item(keeper->world->defs, item), count}});
}

static void kill_player(Keeper *keeper, CharacterId who)
{
    keeper_do(keeper, (Command){.type = COMMAND_DAMAGE,
                                .entity = keeper->world->characters.items[who].body,
                                .damage.amount = FIX(10000)});
}

static void what_guests_take_and_leave_is_booked_and_what_they_use_is_not(void **state)
{
    Rig *rig = *state;
    Keeper *keeper = &rig->first;
    keeper_start(keeper);
    CharacterId ada = keeper_join(keeper, "Ada", false);
    CharacterId guest = keeper_join(keeper, "Guest", true);
    expect(rig, "knife.made", "{'kit':1}");
    grant(keeper, ada, "ichor", 4);
    grant(keeper, ada, "ichor", -1);
    grant(keeper, guest, "ichor", 100);
    kill_player(keeper, ada);
    keeper_harvest(keeper, guest, "ichor");
    kill_player(keeper, guest);
    expect(rig, "ichor",
           "{'made':{'bridge':4,'guest':101},'gone':{'bridge':1,'guest':1},'difference':0,"
           "'held':{'corpses':103,'containers':0,'characters':0}}");
    expect(rig, "knife.gone", "{'kit':1}");
}

static void totals_beyond_a_double_stay_exact_and_a_commit_has_only_changed_pages(void **state)
{
    Rig *rig = *state;
    Keeper *keeper = &rig->first;
    keeper_start(keeper);
    keeper_join(keeper, "Ada", false);
    keeper_finish(keeper);
    ASK(rig, "HSET", META, "item:ichor",
        "{\"made\":{\"bridge\":9007199254740993},\"gone\":{\"later\":9007199254740993}}");
    keeper_start(keeper);
    keeper_settle(keeper);
    const char *marked = "{\"made\": {\"kit\": 1}, \"gone\": {}}";
    ASK(rig, "HSET", META, "item:knife", marked);
    grant(keeper, 0, "ichor", 2);
    expect(rig, "ichor.made", "{'bridge':9007199254740995}");
    assert_string_equal(ASK(rig, "HGET", META, "item:knife"), marked);
}

static void a_whole_commit_replaces_the_books_and_keeps_a_malformed_page(void **state)
{
    Rig *rig = *state;
    Keeper *keeper = &rig->first;
    keeper_start(keeper);
    keeper_join(keeper, "Ada", false);
    keeper_finish(keeper);
    ASK(rig, "HSET", META, "item:hide", "{\"made\":\xff");
    keeper_start(keeper);
    assert_contains(rig_log(rig), "field `item:hide`: `made` and `gone` must be");
    grant(keeper, 0, "hide", 1);
    keeper_settle(keeper);

    ASK(rig, "HSET", META, "item:ichor", "{\"made\":{\"loot\":7},\"gone\":{}}");
    ASK(rig, "HDEL", META, "item:knife", "item:hide");
    ASK(rig, "DEL", CHARACTERS);
    WAIT_UNTIL(keeper_logs(keeper, "replaced, and saving again"));
    assert_string_equal(ASK(rig, "HGET", META, "item:ichor"), "(nil)");
    assert_string_equal(ASK(rig, "HGET", META, "item:knife"), "{\"made\":{\"kit\":1},\"gone\":{}}");
    assert_string_equal(ASK(rig, "HGET", META, "item:hide"), "{\"made\":\xff");
}

static void a_commit_that_is_sent_twice_is_booked_once(void **state)
{
    Rig *rig = *state;
    Link link = {.url = &rig->url};
    Keys keys;
    StoredRecords records;
    keys_init(&keys, &link, &rig->settings, "field", "");
    assert_true(link_open(&link));
    assert_int_equal(keys_take(&keys, TAKE_IF_FREE, &records), KEYS_DONE);
    Writes writes = {0};
    request_add(&writes.books, "item:ichor");
    request_add(&writes.books, "{\"made\":{\"loot\":2},\"gone\":{}}");
    request_add(&writes.corpses, "1");
    request_add(&writes.corpses, "{\"items\":{\"ichor\":2}}");
    for (int sending = 0; sending < 2; sending++) {
        keys.commit = 0; /* As when the answer is lost. */
        assert_int_equal(keys_commit(&keys, &writes), KEYS_DONE);
        json_t *reckoning = balanced(rig);
        assert_json(json_at(reckoning, "items.ichor.made"), "{'loot':2}");
        json_decref(reckoning);
    }
    writes_free(&writes);
    stored_records_free(&records);
    keys_free(&keys);
    link_free(&link);
}

#define CORPSE(kind, rots_at, items)                                                               \
    "{\"format\":1,\"kind\":\"" kind                                                               \
    "\",\"x\":10.5,\"y\":10.5,\"facing\":0,\"rots_at_ms\":" rots_at ",\"items\":{" items "}}"

static void what_is_out_of_play_stays_held_until_its_corpse_rots(void **state)
{
    Rig *rig = *state;
    Keeper *keeper = &rig->first;
    ASK(rig, "HSET", CORPSES, "1", CORPSE("deer", "1", "\"ichor\":1,\"amber\":1"), "2",
        CORPSE("deer", "9000000", "\"ichor\":1,\"amber\":20"), "3",
        CORPSE("yeti", "1", "\"ichor\":1,\"amber\":300"), "4", "{\"items\":{\"amber\":4000}}");
    ASK(rig, "HSET", META, "format", "1", "commit", "1", "clock_ms", "0", "next_record", "5",
        "item:amber", "{\"made\":{\"loot\":4321},\"gone\":{}}", "item:ichor",
        "{\"made\":{\"loot\":3},\"gone\":{}}");
    keeper_start(keeper);
    keeper_harvest(keeper, keeper_join(keeper, "Ada", false), "ichor");
    expect(rig, "amber.gone", "{'rot':1}");
    expect(rig, "amber.held.corpses", "4320");
    expect(rig, "ichor.held", "{'corpses':1,'containers':0,'characters':1}");
}

#define AUDIT(rig, ...)                                                                            \
    test_run("gloam", "audit", "--redis", (rig)->redis.url, "--set", "store.lease_seconds=0.5",    \
             "--world", __VA_ARGS__, NULL)

static void expect_run(TestRun run, int status, const char *said)
{
    if (run.status != status)
        fail_msg("status %d, not %d: %s%s", run.status, status, run.out, run.err);
    assert_contains(status == 2 ? run.err : run.out, said);
    test_run_free(&run);
}

static void doubled_and_lost_items_are_named_until_they_are_written_off(void **state)
{
    Rig *rig = *state;
    Keeper *keeper = &rig->first;
    keeper_start(keeper);
    CharacterId ada = keeper_join(keeper, "Ada", false);
    grant(keeper, ada, "ichor", 5);
    grant(keeper, ada, "ichor", -2);
    kill_player(keeper, ada);
    keeper_settle(keeper);
    expect_run(AUDIT(rig, "field"), 0, "5         3         2  +5 bridge  -2 bridge\n");

    ASK(rig, "HSET", CORPSES, "90", CORPSE("deer", "9000000", "\"hide\":4"), "1", "{cut short");
    expect_run(AUDIT(rig, "field"), 1,
               "  hide: 4 too many\n  ichor: 3 missing\n  corpses, field `1`: not all");
    TestRun run = AUDIT(rig, "field", "--json");
    json_t *all = json_loads(run.out, 0, NULL);
    expect_run(run, 1, "\"balanced\": false");
    assert_json(json_at(all, "surplus"), "4");
    assert_json(json_at(all, "missing"), "3");
    assert_json(json_at(all, "worlds.field.items.ichor.difference"), "-3");
    json_decref(all);

    keeper_close(keeper);
    rig->settings.lease_ms = 60000;
    keeper_start(keeper);
    expect_run(AUDIT(rig, "field", "--write-off"), 2, "not written off: it is running");
    keeper_finish(keeper);
    ASK(rig, "HSET", META, "item:knife", "[]");
    expect_run(AUDIT(rig, "field"), 1, "knife: its page of the books is malformed");
    expect_run(AUDIT(rig, "field", "--write-off"), 0, "-2 bridge  -3 write_off");
    assert_string_equal(ASK(rig, "HGET", CORPSES, "1"), "{cut short");
    keeper_start(keeper);
    grant(keeper, ada, "hide", 1);
    expect(rig, "hide.made", "{'write_off':4,'bridge':1}");
}

static void what_cannot_be_audited_is_refused_with_the_cause(void **state)
{
    Rig *rig = *state;
    expect_run(AUDIT(rig, "field"), 2, "has nothing of it");
    expect_run(AUDIT(rig, "a}b"), 2, "cannot be a world's name");
    expect_run(test_run("gloam", "audit", "--redis", rig->redis.url, NULL), 2, "nothing to audit");
    ASK(rig, "HSET", CORPSES, "1", "{\"format\":2}");
    expect_run(AUDIT(rig, "field", "--write-off"), 2, "field `1`: it has format 2");
    ASK(rig, "SET", CORPSES, "text");
    expect_run(AUDIT(rig, "field"), 2, "is a string, and must be a hash");
}

static TestRun audit_private(const Venue *venue)
{
    char data[512];
    snprintf(data, sizeof data, "%s/data", venue->folder);
    return test_run("gloam", "audit", "--config", venue->config, "--data-dir", data, NULL);
}

static void a_private_redis_is_audited_running_or_not_with_what_a_reload_made(void **state)
{
    Venue *venue = *state;
    test_server_start(&venue->server, venue->folder, "--config", venue->config, NULL);
    free(test_write_file(venue->folder, "kinds/urn.yaml", "urn: {role: prop, loot: {ichor: 7}}"));
    free(test_write_file(venue->folder, "worlds/meadow.yaml",
                         "map: |\n  ....\n  ....\n"
                         "objects: [{class: container, at: [0, 0], kind: urn}]\n"));
    kill(venue->server.process.pid, SIGHUP);
    test_process_await(&venue->server.process, "meadow: took the new content");
    venue_join(venue, &venue->server);
    venue_await_saved(venue, venue_act(venue));
    expect_run(audit_private(venue), 0, "7         7         0  +7 loot");
    test_process_stop(&venue->server.process, SIGKILL);
    expect_run(audit_private(venue), 0, "7         7         0  +7 loot");
}

/* The rest plays on content of its own, with no Keeper. */
typedef struct {
    Rig *rig;
    Rabble rabble;
    Store *store;
} Play;

static void take_world(Play *play, uint64_t seed)
{
    Rig *rig = play->rig;
    Rabble *rabble = &play->rabble;
    store_close(play->store);
    play->store = store_open(&(StoreOptions){.url = &rig->url,
                                             .settings = &rig->settings,
                                             .defs = rabble->content->defs,
                                             .world = rig->def.name,
                                             .address = "",
                                             .log = &rig->log,
                                             .is_private = true});
    WAIT_UNTIL(store_poll(play->store).state == STORE_LOADED);
    rabble->saved = store_loaded(play->store);
    game_destroy(rabble->game);
    rabble->game =
        game_create(rabble->content->defs, rabble->def, seed, rabble->saved->corpse_count);
}

static void step(Play *play)
{
    rabble_step(&play->rabble);
    store_note_step(play->store, game_world(play->rabble.game));
}

static bool commit_has_landed(Play *play)
{
    bool landed = store_poll(play->store).commit_ns != 0;
    /* One that finds Redis empty is followed by a whole one. */
    if (!landed)
        store_note_idle(play->store, game_world(play->rabble.game));
    return landed;
}

static Content *load_content(Rig *rig, const char *config)
{
    char *path = test_write_file(rig->folder, "gloam.yaml", config);
    Problems problems = {0};
    Content *content = content_load(&(ContentOptions){.path = path}, &problems);
    problems_print(&problems, stderr);
    problems_free(&problems);
    free(path);
    assert_non_null(content);
    return content;
}

static void reload(Play *play, Content *content)
{
    Rabble *rabble = &play->rabble;
    while (!game_can_reload(rabble->game))
        step(play);
    WAIT_UNTIL(store_reload(play->store, game_world(rabble->game), content->defs));
    rabble->def = content->worlds.items;
    Game *game = game_reload(rabble->game, content->defs, rabble->def, store_loaded(play->store));
    store_note_reload(play->store, game_world(game));
    game_destroy(rabble->game);
    content_destroy(rabble->content);
    rabble->game = game;
    rabble->content = content;
}

#define YARD(kinds, items, objects)                                                                \
    "content: shipped\n"                                                                           \
    "worlds: [yard]\n"                                                                             \
    "kinds: {" kinds "}\n"                                                                         \
    "items: {" items "}\n",                                                                        \
        "map: |\n  .....\n  .....\n  .....\n"                                                      \
        "rules: rounds\n"                                                                          \
        "rot_seconds: 8\n"                                                                         \
        "respawn_seconds: 0\n"                                                                     \
        "linger_seconds: 1\n"                                                                      \
        "objects: [" objects "]\n"

/* The second has an item, a creature and a container that the first lacks. */
static Content *load_yard(Rig *rig, bool richer)
{
    static const char *const files[][2] = {
        {YARD("", "", "")},
        {YARD("imp: {extends: deer, kit: {amber: 2}, loot: {amber: 3, hide: 1}},"
              "urn: {role: prop, loot: {amber: 9, raw_meat: 9}}",
              "amber: {}", "{class: container, at: [2, 1], kind: urn}")}};
    free(test_write_file(rig->folder, "worlds/yard.yaml", files[richer][1]));
    return load_content(rig, files[richer][0]);
}

static void note_causes(json_t *seen, const json_t *reckoning, const char *column)
{
    const char *name, *cause;
    json_t *item, *count;
    json_object_foreach (json_at(reckoning, "items"), name, item)
        json_object_foreach (json_at(item, column), cause, count)
            json_object_set_new(json_at(seen, column), cause, json_true());
}

static void random_play_balances_after_every_commit(void **state)
{
    Rig *rig = *state;
    uint64_t seed = test_seed(1);
    free(test_write_file(
        rig->folder, "rules/rounds.yaml",
        "states:\n"
        "  early: {transitions: [{when: {after: 9}, then: reset_world, to: late}]}\n"
        "  late:\n"
        "    transitions: [{when: {after: 9}, then: {reset_world: true}, to: early}]\n"));
    ASK(rig, "HSET", CHARACTERS, "sealed", "malformed");
    rig->settings.save_every_ms = 1; /* So that every step has something to commit. */
    rig->settings.lease_ms = 60000;
    Rng rng = rng_stream(seed, 2);
    Play play = {rig, {.content = load_yard(rig, true), .rng = rng_stream(seed, 1)}, NULL};
    play.rabble.def = play.rabble.content->worlds.items;
    take_world(&play, seed);
    json_t *seen = json_pack("{s{} s{}}", "made", "gone");
    for (uint32_t commit = 1; commit <= 600; commit++) {
        /* The first step's changes go at once, and the others' merge into the next commit. */
        for (uint32_t steps = 1 + rng_below(&rng, 80); steps; steps--)
            step(&play);
        WAIT_UNTIL(commit_has_landed(&play));
        json_t *reckoning = balanced(rig);
        note_causes(seen, reckoning, "made");
        note_causes(seen, reckoning, "gone");
        json_decref(reckoning);
        if (commit % 40 == 0)
            reload(&play, load_yard(rig, commit % 80 == 0));
        else if (commit % 67 == 0)
            take_world(&play, seed + commit);
        else if (commit % 53 == 0)
            ASK(rig, "FLUSHALL");
    }
    store_close(play.store);
    rabble_close(&play.rabble);
    static const char *const paths[] = {"made.loot",   "made.kit",   "made.guest", "made.creature",
                                        "made.bridge", "made.grant", "made.craft", "gone.craft",
                                        "gone.kit",    "gone.guest", "gone.rot",   "gone.eat",
                                        "gone.spent",  "gone.rule",  "gone.bridge"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        json_at(seen, paths[i]);
    json_decref(seen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(what_guests_take_and_leave_is_booked_and_what_they_use_is_not),
        RIG_TEST(totals_beyond_a_double_stay_exact_and_a_commit_has_only_changed_pages),
        RIG_TEST(a_whole_commit_replaces_the_books_and_keeps_a_malformed_page),
        RIG_TEST(a_commit_that_is_sent_twice_is_booked_once),
        RIG_TEST(what_is_out_of_play_stays_held_until_its_corpse_rots),
        RIG_TEST(doubled_and_lost_items_are_named_until_they_are_written_off),
        RIG_TEST(what_cannot_be_audited_is_refused_with_the_cause),
        VENUE_TEST(a_private_redis_is_audited_running_or_not_with_what_a_reload_made),
        RIG_TEST(random_play_balances_after_every_commit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
