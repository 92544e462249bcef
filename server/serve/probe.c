#include "serve/probe.h"

#include <string.h>

#include "base/clock.h"
#include "sim/entities.h"

void probe_init(Probe *probe, const char *world)
{
    *probe = (Probe){.readings.commits = durations_of_commits()};
    snprintf(probe->readings.name, sizeof probe->readings.name, "%s", world);
}

void probe_free(Probe *probe)
{
    census_reset(&probe->census);
}

void probe_start(Probe *probe)
{
    probe->lap_began_ns = clock_now_ns();
}

void probe_lap(Probe *probe, TickPhase phase)
{
    uint64_t now_ns = clock_now_ns();
    probe->tick_ns[phase] += now_ns - probe->lap_began_ns;
    probe->readings.phase_ns[phase] += now_ns - probe->lap_began_ns;
    probe->lap_began_ns = now_ns;
}

static void count_step(Probe *probe, const World *world)
{
    WorldReadings *readings = &probe->readings;
    for (uint32_t i = 0; i < world->events.count; i++)
        if (world->events.items[i].type == EVENT_ACTED)
            readings->outcomes[world->events.items[i].answer.outcome]++;
    NavStats nav = nav_stats(world->nav);
    readings->path_requests += nav.requests - probe->nav_seen.requests;
    readings->path_nodes += nav.nodes - probe->nav_seen.nodes;
    probe->nav_seen = nav;
}

void probe_step(Probe *probe, Game *game, const Command *commands, size_t count)
{
    probe_lap(probe, PHASE_COMMANDS); /* Gathering them. */
    for (StepPhase phase = 0; phase < STEP_PHASE_COUNT; phase++) {
        game_step_phase(game, phase, commands, count);
        probe_lap(probe, (TickPhase)(PHASE_PATHS + (int)phase));
    }
    count_step(probe, game_world(game));
    probe_start(probe);
}

void probe_hear_store(Probe *probe, const StoreNews *news)
{
    WorldReadings *readings = &probe->readings;
    if (news->commit_ns)
        durations_observe(&readings->commits, news->commit_ns);
    readings->store_failures += news->failures;
    readings->leases_lost += news->state == STORE_LOST && readings->hosting == HOSTING_SERVING;
}

void probe_forget_game(Probe *probe)
{
    census_reset(&probe->census);
    probe->nav_seen = (NavStats){0};
}

static void read_census(Probe *probe, const World *world)
{
    WorldReadings *readings = &probe->readings;
    Census *census = &probe->census;
    if (world)
        census_advance(census, world);
    readings->headcounts = census->rows.items;
    readings->headcount_count = census->rows.count;
    readings->census = census->number;
    readings->asleep = census->asleep;
    readings->frozen = census->frozen;
}

void probe_read(Probe *probe, const World *world, const Store *store, uint32_t players)
{
    WorldReadings *readings = &probe->readings;
    read_census(probe, world);
    if (world)
        readings->hosting = HOSTING_SERVING;
    readings->players = players;
    readings->creatures = world ? world->counts[ROLE_CREATURE] : 0;
    readings->corpses = world ? world->counts[ROLE_CORPSE] : 0;
    readings->most_corpses = world ? world->def->max_corpses : 0;
    readings->entities = world ? entities_count(world) : 0;
    readings->most_entities = world ? world->slot_capacity : 0;
    readings->characters = world ? world_character_count(world) : 0;
    readings->most_characters = world ? world->def->max_characters : 0;
    readings->paths_waiting = probe->nav_seen.pending;
    uint64_t wait_ns =
        world ? nav_current_wait(world->nav) * UINT64_C(1000000000) / world->defs->tick_rate : 0;
    readings->longest_path_wait_ns = peak_add(&probe->path_wait, wait_ns, clock_now_ms());
    Unsaved unsaved = world ? store_unsaved(store) : (Unsaved){0};
    readings->unsaved_since_ms = unsaved.since_ms;
    readings->unsaved_records = (uint64_t)unsaved.characters + unsaved.corpses;
}
