/* One step of the `storage` row of tests/bench/run, on a Redis that the script has started. Each
 * step has a process of its own, so that it pays for its memory as a starting server does. */
#include <hiredis.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "base/options.h"
#include "store/record.h"
#include "support/store_rig.h"

enum { CHANGES = 100, CLEARING = 16, DAY_MS = 86400000 };

typedef struct {
    Rig rig;
    redisContext *redis;
    uint32_t corpses;
} Bench;

/* Milliseconds of CPU time. */
typedef struct {
    double own, redis;
} Cost;

/* The linker sends the rig's steps through here. A server takes them whether or not it commits. */
static uint64_t stepping_ns;
/* NOLINTBEGIN(bugprone-reserved-identifier) */
void __real_game_step(Game *game, const Command *commands, size_t count);
void __wrap_game_step(Game *game, const Command *commands, size_t count);

void __wrap_game_step(Game *game, const Command *commands, size_t count)
{
    uint64_t before = clock_cpu_ns();
    __real_game_step(game, commands, count);
    stepping_ns += clock_cpu_ns() - before;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static double process_cpu_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static redisReply *checked(redisReply *reply)
{
    if (reply && reply->type != REDIS_REPLY_ERROR)
        return reply;
    fprintf(stderr, "bench_storage: Redis: %s\n", reply ? reply->str : "it does not answer");
    exit(EXIT_BAD_INPUT);
}

static double info_ms(const char *info, const char *name)
{
    const char *line = strstr(info, name);
    return line ? 1e3 * strtod(line + strlen(name), NULL) : 0;
}

static Cost cost_so_far(const Bench *bench)
{
    redisReply *info = checked(redisCommand(bench->redis, "INFO cpu"));
    double redis = info_ms(info->str, "used_cpu_sys:") + info_ms(info->str, "used_cpu_user:");
    freeReplyObject(info);
    return (Cost){process_cpu_ms(), redis};
}

static void report(const Bench *bench, Cost before, uint32_t times, size_t corpses)
{
    Cost now = cost_so_far(bench);
    printf("{\"corpses\": %zu, \"own_ms\": %.4f, \"redis_ms\": %.4f}\n", corpses,
           (now.own - before.own) / times, (now.redis - before.redis) / times);
}

/* A deer, a wolf or a bear with its loot, anywhere but in the corner where `commit` hunts. */
static void write_corpse(const Bench *bench, Rng *rng, Text *record)
{
    static const char *const kinds[] = {"deer", "wolf", "bear"};
    const Defs *defs = bench->rig.content->defs;
    const Map *map = bench->rig.def.map;
    Holding items[8];
    SavedCorpse corpse = {.kind = defs_find_kind(defs, kinds[rng_between(rng, 0, 2)]),
                          .items = items};
    Cell cell;
    do {
        corpse.position.x = rng_between(rng, FIX(CLEARING), FIX_ONE * map->width - 1);
        corpse.position.y = rng_between(rng, FIX(CLEARING), FIX_ONE * map->height - 1);
        cell = cell_of(corpse.position);
    } while (map->terrain[cell.y * map->width + cell.x] != TERRAIN_FLOOR);
    corpse.facing = (Angle)rng_between(rng, 0, UINT16_MAX);
    corpse.rots_at_ms = (uint64_t)rng_between(rng, DAY_MS, 2 * DAY_MS);
    const Kind *kind = &defs->kinds.items[corpse.kind];
    for (uint32_t i = 0; i < MIN(kind->loot_count, COUNT_OF(items)); i++)
        items[corpse.item_count++] = (Holding){kind->loot[i].item, kind->loot[i].most, 0};
    record_write_corpse(defs, &corpse, NULL, record);
}

/* The store mends the counts in `meta` when it takes the world. */
static void fill(Bench *bench)
{
    freeReplyObject(checked(redisCommand(bench->redis, "DEL " CORPSES " " CHARACTERS " " LEASE)));
    freeReplyObject(checked(redisCommand(
        bench->redis, "HSET " META " format %d commit 0 clock_ms 0 next_record 1", STORE_FORMAT)));
    Rng rng = rng_stream(1, 1);
    Text record = {0};
    for (uint32_t id = 1; id <= bench->corpses; id++) {
        text_clear(&record);
        write_corpse(bench, &rng, &record);
        redisAppendCommand(bench->redis, "HSET " CORPSES " %u %s", id, text_get(&record));
    }
    text_free(&record);
    for (uint32_t id = 1; id <= bench->corpses; id++) {
        void *reply = NULL;
        redisGetReply(bench->redis, &reply);
        freeReplyObject(checked(reply));
    }
    printf("{\"corpses\": %u}\n", bench->corpses);
}

/* The baseline: one command on an open connection, and the reply is not even freed in its time. */
static void read_plainly(Bench *bench)
{
    Cost before = cost_so_far(bench);
    redisReply *hash = checked(redisCommand(bench->redis, "HGETALL " CORPSES));
    report(bench, before, 1, hash->elements / 2);
    freeReplyObject(hash);
}

static void load(Bench *bench)
{
    Cost before = cost_so_far(bench);
    keeper_start(&bench->rig.first);
    report(bench, before, 1, bench->rig.first.world->counts[ROLE_CORPSE]);
}

/* Returns the CPU time of going to sleep and waking, which is no part of a commit. */
static uint64_t await_commit(Keeper *keeper)
{
    uint64_t asleep_ns = 0;
    uint64_t ticket = store_ticket(keeper->store), began_ms = 0;
    while (keeper_poll(keeper) != STORE_HELD || !store_redeemed(keeper->store, ticket)) {
        store_note_idle(keeper->store, keeper->world);
        uint64_t before = clock_cpu_ns();
        test_keep_waiting(&began_ms, "Redis has confirmed the commit", __FILE__, __LINE__);
        asleep_ns += clock_cpu_ns() - before;
    }
    return asleep_ns;
}

/* By turns, a deer dies and a player takes something from it. The cost is all that the store
 * does on both its threads, and Redis's. */
static void commit(Bench *bench)
{
    Keeper *keeper = &bench->rig.first;
    keeper_start(keeper);
    uint32_t stored = keeper->world->counts[ROLE_CORPSE];
    CharacterId hunter = keeper_join(keeper, "hunter", false);
    keeper_settle(keeper);
    Cost before = cost_so_far(bench);
    uint64_t asleep_ns = stepping_ns = 0;
    for (int i = 0; i < CHANGES / 2; i++) {
        keeper_kill_deer(keeper);
        asleep_ns += await_commit(keeper);
        keeper_harvest(keeper, hunter, "raw_meat");
        asleep_ns += await_commit(keeper);
    }
    before.own += (double)(asleep_ns + stepping_ns) / 1e6;
    report(bench, before, CHANGES, stored);
}

/* The benchmark world with no creatures, under the name that the rig's keys have. */
static bool prepare(Bench *bench, uint64_t port)
{
    Rig *rig = &bench->rig;
    const Override empty = {"bench.creatures", "0", "bench_storage"};
    Problems problems = {0};
    rig->content = content_load(&(ContentOptions){.path = GLOAM_SOURCE_DIR "/config/bench.yaml",
                                                  .overrides = &empty,
                                                  .override_count = 1},
                                &problems);
    problems_print(&problems, stderr);
    problems_free(&problems);
    if (!rig->content)
        return false;
    rig->settings = rig->content->settings;
    rig->def = rig->content->worlds.items[0];
    rig->def.name = "field";
    rig->log = (Log){.out = stderr, .least = LOG_WARNING};
    rig->first.rig = rig;
    char url[40];
    snprintf(url, sizeof url, "redis://127.0.0.1:%" PRIu64, port);
    Text error = {0};
    bool parsed = redis_url_parse(url, &rig->url, &error);
    text_free(&error);
    bench->redis = redisConnect("127.0.0.1", (int)port);
    return parsed && bench->redis;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(Bench *bench);
    } steps[] = {{"fill", fill}, {"read", read_plainly}, {"load", load}, {"commit", commit}};
    uint64_t port = 0, corpses = 50000;
    const Option options[] = {
        {"port", "N", "of a Redis on the loopback, for this alone", .number = &port, 1, 65535},
        {"corpses", "N", "to fill it with (50000)", .number = &corpses, 1, 1000000},
    };
    const Usage usage = {.program = "bench_storage",
                         .operands = "fill|read|load|commit",
                         .about = "One step of `tests/bench/run storage`. It prints CPU times.",
                         .examples = "  bench_storage fill --port 6400\n"
                                     "  bench_storage load --port 6400\n",
                         .options = options,
                         .option_count = COUNT_OF(options),
                         .least_operands = 1,
                         .most_operands = 1};
    TextList operands = {0};
    int status = EXIT_FINE;
    if (!options_read(&usage, argc, argv, &operands, &status))
        return status;
    size_t step = 0;
    while (step < COUNT_OF(steps) && strcmp(steps[step].name, operands.items[0]) != 0)
        step++;
    free((void *)operands.items);
    if (step == COUNT_OF(steps) || !port) {
        fprintf(stderr, "bench_storage: give --port, and one of %s\n", usage.operands);
        return EXIT_BAD_INPUT;
    }
    Bench bench = {.corpses = (uint32_t)corpses};
    status = prepare(&bench, port) ? EXIT_FINE : EXIT_BAD_INPUT;
    if (status == EXIT_FINE)
        steps[step].run(&bench);
    keeper_close(&bench.rig.first);
    redisFree(bench.redis);
    content_destroy(bench.rig.content);
    return status;
}
