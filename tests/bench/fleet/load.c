#include "load.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/text.h"
#include "defs/world_def.h"
#include "gauge.h"
#include "support/armada.h"
#include "throng.h"

enum {
    SAVE_SECONDS = 5, /* The default of store.save_every_seconds. Work repeats with this period. */
    HEADER_BYTES = 28,
    MORE_WORLDS = 50,
    LEAST_LARGE_FLEET = 50, /* Fewer would be too near to one for a line through the two. */
};

/* A fleet on a Redis of its own. */
typedef struct {
    TestRedis redis;
    Armada armada;
    Arena arena;
    const char *environment[3];
    uint32_t processes;
} Rig;

static Rig *rig_start(const Plan *plan, const char *world, uint32_t processes, uint32_t each,
                      uint32_t copies)
{
    Rig *rig = NEW(Rig, 1);
    rig->processes = processes;
    Arena *arena = &rig->arena;
    const char *folder = arena_format(arena, "%s/%" PRIu64, plan->folder, clock_now_ns());
    const char *name = strrchr(folder, '/') + 1;
    free(test_write_file(plan->folder, arena_format(arena, "%s/gloam.yaml", name),
                         arena_format(arena, "content: shipped\nworlds: [%s]\n", world)));
    free(test_write_file(folder, "worlds/empty.yaml", "map: |\n  ..\n  ..\n"));
    test_redis_start_with(
        &rig->redis, folder,
        (const char *[]){"--appendfsync", "always", "--auto-aof-rewrite-percentage", "0", NULL});
    rig->environment[0] = arena_format(arena, "GLOAM_WORLDS_%s_COPIES=%u",
                                       strcmp(world, "wilds") == 0 ? "WILDS" : "EMPTY", copies);
    rig->environment[1] = arena_format(arena, "GLOAM_FLEET_MAX_WORLDS=%u", each);
    rig->armada.folder = folder;
    rig->armada.config = arena_format(arena, "%s/gloam.yaml", folder);
    rig->armada.redis_url = rig->redis.url;
    rig->armada.environment = rig->environment;
    for (uint32_t i = 0; i < processes; i++)
        armada_launch(&rig->armada, (int)i);
    if (processes)
        WAIT_UNTIL(usleep(200000) == 0 && armada_is_even(&rig->armada, processes * each));
    sleep(1);
    return rig;
}

static void rig_stop(Rig *rig)
{
    armada_free(&rig->armada);
    test_redis_free(&rig->redis);
    arena_free(&rig->arena);
    free(rig);
}

static double servers_cpu_seconds(const Rig *rig)
{
    double seconds = 0;
    for (uint32_t i = 0; i < rig->processes; i++) {
        clockid_t clock;
        struct timespec used;
        assert_int_equal(clock_getcpuclockid(rig->armada.servers[i].process.pid, &clock), 0);
        assert_int_equal(clock_gettime(clock, &used), 0);
        seconds += (double)used.tv_sec + (double)used.tv_nsec / NS_A_SECOND;
    }
    return seconds;
}

static double on_the_wire(uint64_t bytes, uint64_t datagrams)
{
    return (double)(bytes + HEADER_BYTES * datagrams);
}

static PlayerLoad measure_throng(const Plan *plan, Rig *rig, const Behaviour *behaviour, Cost idle)
{
    static const char *const worlds[THRONG_WORLDS] = {"wilds-1", "wilds-2", "wilds-3"};
    fprintf(stderr, "players who %s\n", behaviour->name);
    Throng *throng = throng_start((SwarmPlan){.server = rig->armada.servers[0].address,
                                              .prefix = "bot",
                                              .behaviour = behaviour,
                                              .clients = (uint32_t)plan->world_players,
                                              .seed = plan->seed},
                                  worlds);
    sleep(SAVE_SECONDS); /* They leave the place where all start. */
    ThrongTotals from = throng_totals(throng);
    double cpu = servers_cpu_seconds(rig);
    Cost busy = gauge_cost(&rig->redis, plan->seconds);
    cpu = servers_cpu_seconds(rig) - cpu;
    ThrongTotals to = throng_totals(throng);
    throng_stop(throng);

    double players = (double)(THRONG_WORLDS * plan->world_players);
    double played = players * (double)plan->seconds;
    return (PlayerLoad){
        .redis = cost_of_each(busy, idle, players),
        .harvests = (double)(to.harvests - from.harvests) / played,
        .bytes_down =
            on_the_wire(to.bytes_down - from.bytes_down, to.datagrams_down - from.datagrams_down) /
            played,
        .bytes_up =
            on_the_wire(to.bytes_up - from.bytes_up, to.datagrams_up - from.datagrams_up) / played,
        .world_cores = cpu / (double)(THRONG_WORLDS * plan->seconds)};
}

/* The hunters are the walkers come back, and so are spread over the map. */
void load_measure_players(const Plan *plan, Load *load)
{
    Rig *rig = rig_start(plan, "wilds", THRONG_WORLDS, 1, THRONG_WORLDS);
    Cost idle = gauge_cost(&rig->redis, SAVE_SECONDS);
    load->walking = measure_throng(plan, rig, &behaviour_walk, idle);
    load->hunting = measure_throng(plan, rig, &behaviour_hunt, idle);
    rig_stop(rig);
}

static Cost measure_idle(const Plan *plan, uint32_t processes, uint32_t worlds)
{
    Rig *rig = rig_start(plan, "empty", processes, worlds, worlds);
    Cost cost = gauge_cost(&rig->redis, SAVE_SECONDS);
    rig_stop(rig);
    return cost;
}

void load_measure_idle(const Plan *plan, Load *load)
{
    fprintf(stderr, "idle worlds\n");
    Cost nothing = measure_idle(plan, 0, 0), one = measure_idle(plan, 1, 1);
    load->world = cost_of_each(measure_idle(plan, 1, 1 + MORE_WORLDS), one, MORE_WORLDS);
    load->process = cost_of_each(cost_of_each(one, nothing, 1), load->world, 1);
}

static RegistryLoad measure_registry(const Plan *plan, uint32_t processes, uint32_t worlds_each)
{
    fprintf(stderr, "a registry of %u\n", processes);
    Rig *rig =
        rig_start(plan, "empty", 1, worlds_each, MIN(processes * worlds_each, WORLD_MAX_COPIES));
    const TestServer *server = &rig->armada.servers[0];
    double cpu = servers_cpu_seconds(rig);
    uint64_t began_ms = clock_now_ms();
    RegistryLoad load = gauge_registry(&rig->redis, processes, worlds_each, SAVE_SECONDS);
    double seconds = (double)(clock_now_ms() - began_ms) / 1000;
    load.cores = (servers_cpu_seconds(rig) - cpu) / seconds;
    json_t *fleet = test_http_json(server->admin_port, "/api/fleet");
    if (json_array_size(json_object_get(fleet, "processes")) != processes)
        fail_msg("the server does not take the stand-ins for processes");
    json_decref(fleet);
    rig_stop(rig);
    return load;
}

void load_measure_registry(const Plan *plan, uint32_t worlds_each, uint32_t processes, Load *load)
{
    load->small = measure_registry(plan, 1, worlds_each);
    load->large = measure_registry(plan, MAX(processes, LEAST_LARGE_FLEET), worlds_each);
}

static void print_cost(const char *name, const Cost *cost)
{
    printf("| %s | %.3f | %.2f |", name, cost->of[COST_SCRIPTS], cost->of[COST_COMMANDS]);
    printf(" %.0f | %.1f | %.1f |", cost->of[COST_BYTES_IN], cost->of[COST_BYTES_OUT],
           cost->of[COST_CPU_US]);
    printf(" %.0f | %.0f |\n", cost->of[COST_LOG_BYTES], cost->of[COST_MEMORY]);
}

static void print_player(const char *name, const PlayerLoad *player)
{
    printf("| %s | %.3f | %.0f | %.0f | %.1f%% |\n", name, player->harvests, player->bytes_down,
           player->bytes_up, 100 * player->world_cores);
}

static void print_registry(const RegistryLoad *load)
{
    printf("| %.0f | %.1f | %.0f | %.0f | %.1f%% |\n", load->processes, load->beats, load->bytes,
           load->script_us, 100 * load->cores);
}

void load_print(const Plan *plan, const Load *load)
{
    printf("| Redis, for each | Scripts/s | Commands/s | Bytes in/s | Bytes out/s | CPU, µs/s | "
           "Append-only bytes/s | Memory, bytes |\n|---|--:|--:|--:|--:|--:|--:|--:|\n");
    print_cost("Walking player", &load->walking.redis);
    print_cost("Hunting player", &load->hunting.redis);
    print_cost("Idle world", &load->world);
    print_cost("Process, when alone", &load->process);
    printf(
        "\n| A player | Harvests/s | Bytes down/s | Bytes up/s | A server's core, for a world of "
        "%u |\n|---|--:|--:|--:|--:|\n",
        (unsigned)plan->world_players);
    print_player("Walking", &load->walking);
    print_player("Hunting", &load->hunting);
    printf("\n| Processes | Beats/s of each | Bytes that a beat reads | µs that a beat takes |"
           " An idle server's core |\n"
           "|--:|--:|--:|--:|--:|\n");
    print_registry(&load->small);
    print_registry(&load->large);
    printf("\n");
}
