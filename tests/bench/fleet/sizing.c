#include "sizing.h"

#include <math.h>
#include <stdio.h>

#define BUSY 0.5       /* The share of a core that a server or a shard may use. */
#define SPARE 1.1      /* Room for the worlds of those that die. */
#define CLIENTS 1000.0 /* The default of net.max_clients. */
#define LEAST_SHARDS 3 /* It takes three primaries to elect a replica. */

typedef struct {
    double players, worlds, processes;
    const Load *load;
} Size;

static double world_cores(const Load *load)
{
    return fmax(load->walking.world_cores, load->hunting.world_cores);
}

uint32_t sizing_worlds_a_process(const Plan *plan, const Load *load)
{
    return (uint32_t)fmax(1, fmin(BUSY / world_cores(load), CLIENTS / (double)plan->world_players));
}

static double worlds_needed(const Plan *plan)
{
    return ceil((double)plan->target_players / (double)plan->world_players);
}

uint32_t sizing_processes(const Plan *plan, const Load *load)
{
    return (uint32_t)ceil(worlds_needed(plan) / sizing_worlds_a_process(plan, load) * SPARE - 1e-9);
}

static Size print_servers(const Plan *plan, const Load *load)
{
    double each = sizing_worlds_a_process(plan, load), crowd = (double)plan->world_players;
    Size size = {.players = (double)plan->target_players, .load = load};
    size.worlds = worlds_needed(plan);
    size.processes = sizing_processes(plan, load);
    printf("| Worlds | %.0f / %.0f | %.0f |\n", size.players, crowd, size.worlds);
    printf("| Worlds a process | the lesser of %.0f%% / %.1f%% and %.0f clients / %.0f | %.0f |\n",
           100 * BUSY, 100 * world_cores(load), CLIENTS, crowd, each);
    printf("| Processes, a core each | %.0f / %.0f × %.1f | %.0f |\n", size.worlds, each, SPARE,
           size.processes);
    double down = fmax(load->walking.bytes_down, load->hunting.bytes_down);
    double up = fmax(load->walking.bytes_up, load->hunting.bytes_up);
    printf("| To players | %.0f × %.0f B/s × 8 | %.2f Gbit/s |\n", size.players, down,
           size.players * down * 8 / 1e9);
    printf("| From players | %.0f × %.0f B/s × 8 | %.2f Gbit/s |\n", size.players, up,
           size.players * up * 8 / 1e9);
    return size;
}

/* Returns the sum over all players and worlds, in `units` of `scale`. */
static double print_redis(const Size *size, const char *name, int cost, double scale,
                          const char *units)
{
    const Load *load = size->load;
    double player = fmax(load->walking.redis.of[cost], load->hunting.redis.of[cost]);
    double sum = (size->players * player + size->worlds * load->world.of[cost]) / scale;
    printf("| %s | %.0f × %.*f + %.0f × %.1f | %.*f%s |\n", name, size->players, player < 1 ? 3 : 1,
           player, size->worlds, load->world.of[cost], sum < 100 ? 2 : 0, sum, units);
    return sum;
}

typedef struct {
    double base, slope;
} Line;

static Line line_through(const Load *load, double small, double large)
{
    double slope = (large - small) / (load->large.processes - load->small.processes);
    return (Line){small - slope * load->small.processes, slope};
}

static void print_registry(const Size *size, double players_a_process)
{
    const Load *load = size->load;
    double count = size->processes, beats = load->large.beats;
    Line bytes = line_through(load, load->small.bytes, load->large.bytes);
    Line us = line_through(load, load->small.script_us, load->large.script_us);
    printf("| The registry's answers | %.0f × %.1f/s × (%.0f + %.0f × %.0f) B | %.1f MB/s |\n",
           count, beats, bytes.base, count, bytes.slope,
           count * beats * (bytes.base + count * bytes.slope) / 1e6);
    printf("| The registry's CPU, on one shard | %.0f × %.1f/s × (%.0f + %.0f × %.1f) µs | %.2f "
           "cores |\n",
           count, beats, us.base, count, us.slope,
           count * beats * (us.base + count * us.slope) / 1e6);
    if (us.slope <= 0)
        return;
    double most =
        (sqrt(us.base * us.base + 4 * us.slope * BUSY * 1e6 / beats) - us.base) / (2 * us.slope);
    printf(
        "| Processes at which that is %.0f%% of a core | P × %.1f/s × (%.0f + P × %.1f) µs = %.1f "
        "s/s | %.0f, for %.0f players |\n",
        100 * BUSY, beats, us.base, us.slope, BUSY, floor(most),
        1000 * floor(most * players_a_process / 1000));
}

void sizing_print(const Plan *plan, const Load *load)
{
    printf("| Reckoned | From | Comes to |\n|---|---|--:|\n");
    Size size = print_servers(plan, load);
    print_redis(&size, "Redis's scripts", COST_SCRIPTS, 1, "/s");
    print_redis(&size, "Bytes to Redis", COST_BYTES_IN, 1e6, " MB/s");
    print_redis(&size, "Append-only bytes", COST_LOG_BYTES, 1e6, " MB/s");
    print_redis(&size, "Redis's memory", COST_MEMORY, 1e6, " MB");
    double cores = print_redis(&size, "Redis's CPU", COST_CPU_US, 1e6, " cores");
    printf("| Shards | %.2f / %.0f%%, and at least %d | %.0f |\n", cores, 100 * BUSY, LEAST_SHARDS,
           fmax(LEAST_SHARDS, ceil(cores / BUSY)));
    print_registry(&size, size.players / size.processes);
    printf("\n");
}
