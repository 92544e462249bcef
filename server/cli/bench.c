/* bench.c: `gloam bench`. */
#include <inttypes.h>
#include <stdlib.h>

#include "cli/commands.h"
#include "cli/overrides.h"
#include "harness/bench.h"

typedef struct {
    uint64_t creatures, players, warm_up, ticks, seed;
    bool creatures_given, seed_given, json;
    const char *config;
    TextList settings;
} Request;

static void print_times_json(const char *name, const BenchTimes *times)
{
    printf("\"%s\": {\"mean\": %.4f, \"p50\": %.4f, \"p99\": %.4f, \"max\": %.4f}, ", name,
           times->mean, times->p50, times->p99, times->max);
}

static void print_times_row(const char *name, const BenchTimes *times)
{
    printf("%-8s mean %.3f, p50 %.3f, p99 %.3f, max %.3f\n", name, times->mean, times->p50,
           times->p99, times->max);
}

static void print_json(const BenchPlan *plan, const Map *map, const BenchResult *result)
{
    printf("{\"creatures\": %u, \"awake\": %u, \"players\": %u, \"ticks\": %u, \"seed\": %" PRIu64
           ", \"width\": %d, \"height\": %d, ",
           result->creatures, result->awake, result->players, plan->ticks, plan->seed, map->width,
           map->height);
    printf("\"warm_up\": %u, \"fill_ms\": %.2f, ", plan->warm_up, result->fill_ms);
    print_times_json("tick_ms", &result->wall);
    print_times_json("cpu_ms", &result->cpu);
    printf("\"rss_mb\": %.1f, \"map_mb\": %.1f, \"bytes_per_creature\": %.0f, ", result->rss_mb,
           result->map_mb, result->bytes_per_creature);
    printf("\"paths\": {\"per_tick\": %.1f, \"nodes_per_tick\": %.0f}, \"path_wait_ms\": {\"max\": "
           "%.0f}, ",
           result->paths_per_tick, result->nodes_per_tick, result->longest_path_wait_ms);
    printf("\"deaths\": %" PRIu64 ", \"corpses\": %u, \"hash\": \"%016" PRIx64 "\"}\n",
           result->deaths, result->corpses, result->hash);
}

static void print_table(const BenchPlan *plan, const Map *map, const BenchResult *result)
{
    printf("world    %d x %d cells, seed %" PRIu64 ", %u players, %u ticks after %u\n", map->width,
           map->height, plan->seed, result->players, plan->ticks, plan->warm_up);
    printf("awake    %u of %u creatures; %" PRIu64 " deaths, %u corpses\n", result->awake,
           result->creatures, result->deaths, result->corpses);
    printf("fill_ms  %.1f\n", result->fill_ms);
    print_times_row("tick_ms", &result->wall);
    print_times_row("cpu_ms", &result->cpu);
    printf("rss_mb   %.1f; the map takes %.1f, and the rest of the world %.0f bytes a creature\n",
           result->rss_mb, result->map_mb, result->bytes_per_creature);
    printf("paths    %.1f a tick, in %.0f nodes; the longest wait was %.0f ms\n",
           result->paths_per_tick, result->nodes_per_tick, result->longest_path_wait_ms);
    printf("hash     %016" PRIx64 "\n", result->hash);
}

static Content *load(const Request *request, Problems *problems)
{
    Arena arena = {0};
    Override *overrides = overrides_read("gloam bench", &request->settings, 1, &arena);
    size_t count = request->settings.count;
    if (overrides && request->creatures_given)
        overrides[count++] = (Override){
            "bench.creatures", arena_format(&arena, "%" PRIu64, request->creatures), "--creatures"};

    char *shipped = content_shipped_path("bench.yaml");
    ContentOptions options = {.path = request->config ? request->config : shipped,
                              .overrides = overrides,
                              .override_count = count};
    Content *content = overrides ? content_load(&options, problems) : NULL;
    free(shipped);
    arena_free(&arena);
    return content;
}

static int run(const Request *request, const Content *content)
{
    WorldDef world = content->worlds.items[0];
    BenchPlan plan = {request->seed, (uint32_t)request->players, (uint32_t)request->warm_up,
                      (uint32_t)request->ticks};
    if (!request->seed_given && world.has_seed)
        plan.seed = world.seed;
    world.max_players = MAX(world.max_players, plan.players);
    BenchResult result = bench_run(content->defs, &world, &plan);
    if (request->json)
        print_json(&plan, world.map, &result);
    else
        print_table(&plan, world.map, &result);
    return EXIT_FINE;
}

int command_bench(int argc, char **argv)
{
    Request request = {.ticks = 200, .seed = 1};
    const Option options[] = {
        {"creatures", "N", "how many creatures (default: the config's)",
         .number = &request.creatures, .most = WORLD_MAX_CREATURES,
         .given = &request.creatures_given},
        {"players", "N", "how many players walk about (default 0)", .number = &request.players,
         .most = 100000},
        {"ticks", "N", "how many ticks to time (default 200)", .number = &request.ticks, .least = 1,
         .most = 10000000},
        {"warm-up", "N", "how many ticks to run before those (default 0)",
         .number = &request.warm_up, .most = 10000000},
        {"seed", "N", "seeds the creatures and the players (default: the world's)",
         .number = &request.seed, .most = UINT64_MAX, .given = &request.seed_given},
        {"set", "KEY=VALUE", "change a setting, such as bench.mix or bench.size",
         .list = &request.settings},
        {"config", "FILE", "time the first world of this config (default: the shipped bench.yaml)",
         .text = &request.config},
        {"json", NULL, "print one JSON object", .flag = &request.json},
    };
    const Usage usage = {
        .program = "gloam bench",
        .about = "Times the simulation alone, with no network and no Redis. The same arguments\n"
                 "give the same hash on every machine.",
        .examples = "  gloam bench --creatures 10000 --players 100 --warm-up 1200 --ticks 600\n"
                    "  gloam bench --creatures 5000 --set bench.mix=wanderers --json\n",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    int status;
    if (!options_read(&usage, argc, argv, NULL, &status))
        return status;

    Problems problems = {0};
    Content *content = load(&request, &problems);
    if (content && content->worlds.count == 0)
        problems_error(&problems, request.config ? request.config : "bench.yaml", 0,
                       "there is no world to time");
    problems_print(&problems, stderr);
    status = content && !problems.errors ? run(&request, content) : EXIT_BAD_INPUT;
    content_destroy(content);
    problems_free(&problems);
    free(request.settings.items);
    return status;
}
