/* The whole job: hunters in the shipped wilds kill and harvest, the server is killed and started
 * again, and what it holds is checked against the hunters' own records. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "bots/swarm.h"
#include "support/server.h"

enum { HUNTERS = 24, HARVESTS_MOST = 256, HUNT_PATIENCE_MS = 90000 };

/* What one hunter was told. */
typedef struct {
    uint64_t harvests[HARVESTS_MOST]; /* Their action numbers. Each took one item. */
    uint32_t harvest_count;
    uint64_t saved;
    uint64_t in_doubt; /* A harvest whose answer was lost with the connection. */
    uint64_t resumed;  /* The last action that the world had, at the latest welcome. */
    int32_t reason;    /* Why playing last ended. */
} Diary;

typedef struct {
    char *folder;
    TestServer server;
    char address[24];
    Swarm *swarm;
    Tally tally;
    Diary diaries[HUNTERS];
    json_t *corpses_before, *corpses_after;
} Hunt;

static void write_diary(void *context, uint32_t index, const GloamClient *client,
                        const GloamEvent *event)
{
    (void)client;
    Diary *diary = &((Hunt *)context)->diaries[index];
    bool harvest = event->type == GLOAM_EVENT_OUTCOME && event->action == GLOAM_ACTION_HARVEST;
    if (harvest && event->outcome == GLOAM_OUTCOME_DONE) {
        assert_true(diary->harvest_count < HARVESTS_MOST);
        diary->harvests[diary->harvest_count++] = event->number;
    }
    if (harvest && event->outcome == GLOAM_OUTCOME_LOST)
        diary->in_doubt = event->number;
    if (event->type == GLOAM_EVENT_SAVED)
        diary->saved = event->number;
    if (event->type == GLOAM_EVENT_WELCOME)
        diary->resumed = event->number;
    if (event->type == GLOAM_EVENT_DISCONNECTED)
        diary->reason = event->reason;
}

static int setup(void **state)
{
    Hunt *hunt = *state = NEW(Hunt, 1);
    snprintf(hunt->address, sizeof hunt->address, "127.0.0.1:0");
    return test_folder_setup((void **)&hunt->folder);
}

static int teardown(void **state)
{
    Hunt *hunt = *state;
    swarm_destroy(hunt->swarm);
    tally_free(&hunt->tally);
    json_decref(hunt->corpses_before);
    json_decref(hunt->corpses_after);
    test_server_free(&hunt->server);
    int result = test_folder_teardown((void **)&hunt->folder);
    free(hunt);
    return result;
}

/* Nobody can die, so a hunter must carry exactly what it has harvested. With no cooldown, the
 * last round of harvests cannot come too soon. */
static void start_server(Hunt *hunt)
{
    test_server_start(&hunt->server, hunt->folder, "--listen", hunt->address, "--set",
                      "worlds.wilds.players_invulnerable=true", "--set",
                      "kinds.player.use.cooldown_seconds=0", "--set",
                      "store.save_every_seconds=0.5", NULL);
    memcpy(hunt->address, hunt->server.address, sizeof hunt->address);
}

static void start_hunters(Hunt *hunt)
{
    SwarmPlan plan = {.server = hunt->address,
                      .prefix = "hunter",
                      .behaviour = &behaviour_hunt,
                      .clients = HUNTERS,
                      .joins_per_second = 500,
                      .seed = test_seed(1),
                      .watcher = {write_diary, hunt}};
    hunt->swarm = swarm_create(&plan, &hunt->tally);
    assert_non_null(hunt->swarm);
}

/* Always true, to go in a condition that is waited for. */
static bool step(Hunt *hunt, BotMode mode)
{
    swarm_step(hunt->swarm, mode);
    return true;
}

static GloamClient *client_of(const Hunt *hunt, uint32_t index)
{
    const Bot *bot = swarm_bot(hunt->swarm, index);
    assert_non_null(bot);
    return bot_client(bot);
}

/* Once this action is saved, so is everything that happened before it. It changes nothing. */
static void await_all_saved(Hunt *hunt)
{
    uint64_t marks[HUNTERS];
    for (uint32_t i = 0; i < HUNTERS; i++) {
        marks[i] = gloam_client_act(client_of(hunt, i), GLOAM_ACTION_RESPAWN, 0, 0, -1, 0);
        assert_true(marks[i] > 0);
    }
    for (uint32_t i = 0; i < HUNTERS; i++)
        WAIT_UNTIL(step(hunt, BOT_STANDING) && hunt->diaries[i].saved >= marks[i]);
}

/* A corpse within a hunter's reach that has more than one part left, or 0. */
static uint32_t corpse_at_hand(const GloamClient *client)
{
    const GloamSelf *self = gloam_client_self(client);
    const GloamEntity *entity;
    for (uint32_t i = 0; self && (entity = gloam_client_entity_at(client, i)); i++)
        if (entity->role == GLOAM_ROLE_CORPSE && entity->content_count > 1 &&
            point_distance((Point){self->x, self->y}, point_of(entity)) <
                gloam_client_world(client)->reach)
            return entity->id;
    return 0;
}

static bool someone_has_a_corpse_at_hand(const Hunt *hunt)
{
    for (uint32_t i = 0; i < HUNTERS; i++)
        if (corpse_at_hand(client_of(hunt, i)))
            return true;
    return false;
}

static void hunt_until_there_is_much_to_lose(Hunt *hunt)
{
    uint64_t deadline_ms = clock_now_ms() + HUNT_PATIENCE_MS;
    do {
        while (hunt->tally.kills < 3 || hunt->tally.harvests_saved < 4 ||
               !someone_has_a_corpse_at_hand(hunt)) {
            assert_true(clock_now_ms() < deadline_ms);
            step(hunt, BOT_ACTIVE);
        }
        await_all_saved(hunt);
    } while (!someone_has_a_corpse_at_hand(hunt));
    assert_int_equal(hunt->tally.connected, HUNTERS);
    assert_int_equal(hunt->tally.dropped, 0);
}

static int64_t spoils_of(const GloamClient *client)
{
    const GloamSelf *self = gloam_client_self(client);
    int64_t count = 0;
    for (uint32_t i = 0; i < self->stack_count; i++)
        count += self->stacks[i].count - self->stacks[i].lent;
    return count;
}

static const json_t *same_corpse(const json_t *corpses, const json_t *corpse)
{
    size_t i;
    const json_t *other;
    json_array_foreach (corpses, i, other)
        if (json_equal(json_object_get(other, "id"), json_object_get(corpse, "id")))
            return other;
    return NULL;
}

/* Wolves go on killing, so corpses newer than the first listing are left out. */
static int64_t count_everywhere(const Hunt *hunt, const json_t *corpses, const char *item)
{
    int64_t count = 0;
    size_t i;
    const json_t *corpse;
    json_array_foreach (hunt->corpses_before, i, corpse)
        count += json_integer_value(
            json_object_get(json_object_get(same_corpse(corpses, corpse), "items"), item));
    for (uint32_t hunter = 0; hunter < HUNTERS; hunter++) {
        const GloamClient *client = client_of(hunt, hunter);
        count += gloam_client_carried(client, gloam_client_find(client, GLOAM_TABLE_ITEMS, item));
    }
    return count;
}

static void assert_corpses_lie_where_they_fell(const Hunt *hunt)
{
    size_t i;
    const json_t *before;
    json_array_foreach (hunt->corpses_before, i, before) {
        /* One that is gone must have been emptied, which the count of items shows. */
        const json_t *after = same_corpse(hunt->corpses_after, before);
        if (!after)
            continue;
        assert_true(json_equal(json_object_get(after, "kind"), json_object_get(before, "kind")));
        for (const char *const *axis = (const char *[]){"x", "y", NULL}; *axis; axis++)
            assert_float_equal(json_number_value(json_object_get(after, *axis)),
                               json_number_value(json_object_get(before, *axis)), 0.01);
    }
}

static void assert_inventory_matches_diary(const GloamClient *client, const Diary *diary)
{
    assert_true(diary->resumed >= diary->saved);
    int64_t kept = 0;
    for (uint32_t i = 0; i < diary->harvest_count; i++)
        kept += diary->harvests[i] <= diary->resumed;
    bool perhaps_one_more = diary->in_doubt && diary->in_doubt <= diary->resumed;
    assert_in_range(spoils_of(client), kept, kept + perhaps_one_more);
}

static json_t *list_corpses(const Hunt *hunt)
{
    return test_http_json(hunt->server.admin_port, "/api/worlds/wilds/corpses");
}

/* The server dies as the first answer to a last round of harvests arrives. */
static void kill_in_mid_harvest(Hunt *hunt, const uint32_t *targets)
{
    uint64_t harvests = hunt->tally.harvests;
    for (uint32_t i = 0; i < HUNTERS; i++)
        if (targets[i])
            gloam_client_act(client_of(hunt, i), GLOAM_ACTION_HARVEST, 0, targets[i], -1, 0);
    WAIT_UNTIL(step(hunt, BOT_STANDING) && hunt->tally.harvests > harvests);
    assert_int_equal(test_process_stop(&hunt->server.process, SIGKILL), 128 + SIGKILL);
}

static void await_rejoins(Hunt *hunt)
{
    WAIT_UNTIL(step(hunt, BOT_STANDING) && hunt->tally.rejoins >= HUNTERS &&
               hunt->tally.playing == HUNTERS);
}

static void nothing_is_lost_or_doubled_by_a_kill(void **state)
{
    Hunt *hunt = *state;
    start_server(hunt);
    start_hunters(hunt);
    hunt_until_there_is_much_to_lose(hunt);
    uint32_t targets[HUNTERS];
    for (uint32_t i = 0; i < HUNTERS; i++)
        targets[i] = corpse_at_hand(client_of(hunt, i));
    hunt->corpses_before = list_corpses(hunt);
    await_all_saved(hunt);
    int64_t meat = count_everywhere(hunt, hunt->corpses_before, "raw_meat");
    int64_t hides = count_everywhere(hunt, hunt->corpses_before, "hide");
    assert_true(meat > 0 && hides > 0);

    kill_in_mid_harvest(hunt, targets);
    start_server(hunt);
    await_rejoins(hunt);
    hunt->corpses_after = list_corpses(hunt);
    for (uint32_t i = 0; i < HUNTERS; i++)
        assert_inventory_matches_diary(client_of(hunt, i), &hunt->diaries[i]);
    assert_int_equal(count_everywhere(hunt, hunt->corpses_after, "raw_meat"), meat);
    assert_int_equal(count_everywhere(hunt, hunt->corpses_after, "hide"), hides);
    assert_corpses_lie_where_they_fell(hunt);
    print_message("%zu corpses, %d meat and %d hides came through\n",
                  json_array_size(hunt->corpses_before), (int)meat, (int)hides);
}

static int reloads_logged(Hunt *hunt)
{
    int count = 0;
    for (const char *at = test_process_output(&hunt->server.process);
         (at = strstr(at, "info reloaded")); at++)
        count++;
    return count;
}

static bool all_welcomed(const Hunt *hunt, uint64_t times)
{
    for (uint32_t i = 0; i < HUNTERS; i++)
        if (gloam_client_stats(client_of(hunt, i))->welcomes < times)
            return false;
    return true;
}

static void reload_under(Hunt *hunt, BotMode mode)
{
    int before = reloads_logged(hunt);
    kill(hunt->server.process.pid, SIGHUP);
    WAIT_UNTIL(step(hunt, mode) && all_welcomed(hunt, before + 2) && reloads_logged(hunt) > before);
}

static void nothing_is_lost_or_doubled_by_reloads(void **state)
{
    Hunt *hunt = *state;
    start_server(hunt);
    start_hunters(hunt);
    hunt_until_there_is_much_to_lose(hunt);
    uint64_t harvests = hunt->tally.harvests;
    uint64_t deadline_ms = clock_now_ms() + HUNT_PATIENCE_MS;
    while (reloads_logged(hunt) < 5 || hunt->tally.harvests < harvests + 3) {
        assert_true(clock_now_ms() < deadline_ms);
        reload_under(hunt, BOT_ACTIVE);
        for (uint32_t tick = gloam_client_tick(client_of(hunt, 0));
             gloam_client_tick(client_of(hunt, 0)) < tick + 10;)
            assert_true(step(hunt, BOT_ACTIVE) && clock_now_ms() < deadline_ms);
    }
    await_all_saved(hunt);
    hunt->corpses_before = list_corpses(hunt);
    int64_t meat = count_everywhere(hunt, hunt->corpses_before, "raw_meat");
    int64_t hides = count_everywhere(hunt, hunt->corpses_before, "hide");
    assert_true(meat > 0 && hides > 0);

    reload_under(hunt, BOT_STANDING);
    await_all_saved(hunt);
    assert_int_equal(hunt->tally.dropped + hunt->tally.rejoins, 0);
    assert_int_equal(hunt->tally.playing, HUNTERS);
    for (uint32_t i = 0; i < HUNTERS; i++)
        assert_int_equal(spoils_of(client_of(hunt, i)), hunt->diaries[i].harvest_count);
    /* What the reloads left in Redis must add up too. */
    uint64_t welcomes = (uint64_t)reloads_logged(hunt) + 2;
    test_process_stop(&hunt->server.process, SIGKILL);
    start_server(hunt);
    WAIT_UNTIL(step(hunt, BOT_STANDING) && all_welcomed(hunt, welcomes));
    hunt->corpses_after = list_corpses(hunt);
    assert_int_equal(count_everywhere(hunt, hunt->corpses_after, "raw_meat"), meat);
    assert_int_equal(count_everywhere(hunt, hunt->corpses_after, "hide"), hides);
    assert_corpses_lie_where_they_fell(hunt);
}

static Point place_of(const Hunt *hunt, uint32_t index)
{
    const GloamSelf *self = gloam_client_self(client_of(hunt, index));
    assert_non_null(self);
    return (Point){self->x, self->y};
}

static bool all_moves_applied(const Hunt *hunt, uint64_t inputs_before)
{
    const Tally *tally = &hunt->tally;
    return tally->input_latency_us.count > inputs_before + (uint64_t)HUNTERS * 8;
}

static void sigterm_tells_the_clients_and_keeps_their_places(void **state)
{
    Hunt *hunt = *state;
    /* No timed save falls within the test, so only the stop can keep the places. */
    test_server_start(&hunt->server, hunt->folder, "--set", "store.save_every_seconds=600", NULL);
    memcpy(hunt->address, hunt->server.address, sizeof hunt->address);
    start_hunters(hunt);
    WAIT_UNTIL(step(hunt, BOT_STANDING) && hunt->tally.playing == HUNTERS);
    Point spawn = place_of(hunt, 0), places[HUNTERS];
    WAIT_UNTIL(step(hunt, BOT_ACTIVE) && point_distance(place_of(hunt, 0), spawn) > 2);
    uint64_t inputs = hunt->tally.inputs;
    WAIT_UNTIL(step(hunt, BOT_STANDING) && all_moves_applied(hunt, inputs));
    for (uint32_t i = 0; i < HUNTERS; i++)
        places[i] = place_of(hunt, i);

    kill(hunt->server.process.pid, SIGTERM);
    WAIT_UNTIL(step(hunt, BOT_STANDING) && hunt->tally.playing == 0);
    assert_int_equal(test_process_stop(&hunt->server.process, 0), 0);
    start_server(hunt);
    await_rejoins(hunt);
    for (uint32_t i = 0; i < HUNTERS; i++) {
        assert_int_equal(hunt->diaries[i].reason, GLOAM_REASON_SHUTDOWN);
        assert_true(point_distance(place_of(hunt, i), places[i]) < 0.01);
    }
}

int main(void)
{
#define TEST(test) cmocka_unit_test_setup_teardown(test, setup, teardown)
    const struct CMUnitTest tests[] = {
        TEST(nothing_is_lost_or_doubled_by_a_kill),
        TEST(nothing_is_lost_or_doubled_by_reloads),
        TEST(sigterm_tells_the_clients_and_keeps_their_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
