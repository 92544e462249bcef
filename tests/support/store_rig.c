#include "support/store_rig.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sim/items.h"

int rig_setup(void **state)
{
    Rig *rig = *state = NEW(Rig, 1);
    assert_int_equal(test_folder_setup((void **)&rig->folder), 0);
    test_redis_start(&rig->redis, NULL);
    Text error = {0};
    assert_true(redis_url_parse(rig->redis.url, &rig->url, &error));

    Problems problems = {0};
    rig->content = content_load(&(ContentOptions){.skip_worlds = true}, &problems);
    problems_print(&problems, stderr);
    problems_free(&problems);
    assert_non_null(rig->content);

    rig->settings = (Settings){.key_prefix = "gloam", .lease_ms = 500, .save_every_ms = 3600000};
    rig->def = world_def_defaults();
    rig->def.hunger = false; /* So that a character who does nothing stays as they are. */
    rig->def.name = "field";
    rig->def.map = rig->map = map_create("field", 64, 64);
    rig->log = (Log){.out = tmpfile(), .least = LOG_DEBUG};
    rig->first.rig = rig->second.rig = rig;
    return 0;
}

int rig_teardown(void **state)
{
    Rig *rig = *state;
    test_redis_free(&rig->redis);
    keeper_close(&rig->first);
    keeper_close(&rig->second);
    fclose(rig->log.out);
    free(rig->logged);
    map_destroy(rig->map);
    content_destroy(rig->content);
    int result = test_folder_teardown((void **)&rig->folder);
    free(rig);
    return result;
}

const char *rig_log(Rig *rig)
{
    struct stat file;
    assert_int_equal(fstat(fileno(rig->log.out), &file), 0);
    free(rig->logged);
    rig->logged = NEW(char, (size_t)file.st_size + 1);
    assert_true(pread(fileno(rig->log.out), rig->logged, (size_t)file.st_size, 0) >= 0);
    return rig->logged;
}

bool keeper_logs(Keeper *keeper, const char *part)
{
    keeper_tick(keeper);
    return strstr(rig_log(keeper->rig), part);
}

int64_t rig_stored_count(Rig *rig, const char *key, const char *field, const char *item)
{
    return rig_count_at(&rig->redis, key, field, item);
}

int64_t rig_count_at(TestRedis *redis, const char *key, const char *field, const char *item)
{
    json_t *record = json_loads(test_redis_ask(redis, "HGET", key, field, NULL), 0, NULL);
    int64_t count =
        record ? json_integer_value(json_object_get(json_object_get(record, "items"), item)) : -1;
    json_decref(record);
    return count;
}

uint64_t rig_stored_number(Rig *rig, const char *meta_field)
{
    return strtoull(test_redis_ask(&rig->redis, "HGET", META, meta_field, NULL), NULL, 10);
}

void keeper_close(Keeper *keeper)
{
    store_close(keeper->store);
    game_destroy(keeper->game);
    *keeper = (Keeper){.rig = keeper->rig};
}

void keeper_open(Keeper *keeper, const char *address)
{
    keeper_close(keeper);
    Rig *rig = keeper->rig;
    keeper->store = store_open(&(StoreOptions){.url = &rig->url,
                                               .settings = &rig->settings,
                                               .defs = rig->content->defs,
                                               .world = rig->def.name,
                                               .address = address,
                                               .log = &rig->log,
                                               .check_settings = true});
}

void keeper_start(Keeper *keeper)
{
    keeper_open(keeper, "127.0.0.1:1");
    WAIT_UNTIL(keeper_poll(keeper) == STORE_HELD);
}

static void step(Keeper *keeper, const Command *command)
{
    game_step(keeper->game, command, command != NULL);
    store_note_step(keeper->store, keeper->world);
}

StoreState keeper_poll(Keeper *keeper)
{
    StoreNews news = keeper->news = store_poll(keeper->store);
    for (uint32_t i = 0; i < news.saved_count; i++) {
        assert_in_range(news.saved[i].character, 0, COUNT_OF(keeper->saved) - 1);
        keeper->saved[news.saved[i].character] = news.saved[i].last_action;
    }
    if (news.state == STORE_LOADED) {
        const SavedWorld *saved = store_loaded(keeper->store);
        Rig *rig = keeper->rig;
        keeper->game = game_create(rig->content->defs, &rig->def, 1, saved->corpse_count);
        keeper->world = game_world(keeper->game);
        step(keeper, &(Command){.type = COMMAND_RESTORE, .restore = saved});
    }
    return news.state;
}

StoreState keeper_tick(Keeper *keeper)
{
    if (keeper_poll(keeper) == STORE_HELD)
        step(keeper, NULL);
    return keeper->news.state;
}

void keeper_do(Keeper *keeper, Command command)
{
    keeper_poll(keeper);
    step(keeper, &command);
}

static bool settled(Keeper *keeper)
{
    assert_int_equal(keeper_tick(keeper), STORE_HELD);
    Unsaved unsaved = store_unsaved(keeper->store);
    return keeper->news.saving && !unsaved.characters && !unsaved.corpses && !unsaved.whole;
}

void keeper_settle(Keeper *keeper)
{
    WAIT_UNTIL(settled(keeper));
}

void keeper_finish(Keeper *keeper)
{
    WAIT_UNTIL(keeper_poll(keeper) == STORE_HELD && store_finish(keeper->store, keeper->world));
    keeper_close(keeper);
}

static Event event_of(const Keeper *keeper, EventType type)
{
    for (uint32_t i = 0; i < keeper->world->events.count; i++)
        if (keeper->world->events.items[i].type == type)
            return keeper->world->events.items[i];
    fail_msg("the step had no event of type %d", type);
    return (Event){0};
}

CharacterId keeper_join(Keeper *keeper, const char *name, bool guest)
{
    Command join = {.type = COMMAND_JOIN, .join = {.guest = guest, .placed = true, .at = {10, 10}}};
    snprintf(join.join.name, sizeof join.join.name, "%s", name);
    memcpy(join.join.secret_hash, join.join.name, SECRET_HASH_BYTES);
    keeper_do(keeper, join);
    return event_of(keeper, EVENT_JOINED).character;
}

uint64_t keeper_kill_deer(Keeper *keeper)
{
    KindId deer = defs_find_kind(keeper->world->defs, "deer");
    keeper_do(keeper, (Command){.type = COMMAND_SPAWN, .spawn = {.kind = deer, .at = {11, 10}}});
    keeper_do(keeper, (Command){.type = COMMAND_DAMAGE,
                                .entity = event_of(keeper, EVENT_SPAWNED).who,
                                .damage.amount = FIX(10000)});
    const Entity *corpse = world_find(keeper->world, event_of(keeper, EVENT_DIED).corpse);
    return keeper->world->corpses.items[corpse->part].record;
}

uint64_t keeper_harvest(Keeper *keeper, CharacterId who, const char *item)
{
    const World *world = keeper->world;
    while (world->tick < world->characters.items[who].use_ready_at)
        step(keeper, NULL);
    Action harvest = {.number = world->characters.items[who].last_action + 1,
                      .type = ACTION_HARVEST,
                      .item = defs_find_item(world->defs, item)};
    keeper_do(keeper, (Command){.type = COMMAND_ACT, .character = who, .act = harvest});
    assert_int_equal(event_of(keeper, EVENT_ACTED).answer.outcome, OUTCOME_DONE);
    return harvest.number;
}

int32_t keeper_carried(Keeper *keeper, CharacterId who, const char *item)
{
    const World *world = keeper->world;
    return items_count(world, world->characters.items[who].items,
                       defs_find_item(world->defs, item));
}
