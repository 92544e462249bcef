#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>

#include "base/clock.h"
#include "serve/hosted_state.h"

enum { OVERRUN_WARNING_EVERY_MS = 60000 };

Hosted *hosted_create(const WorldDef *def, Net *net, Admin *admin, Recorder *recorder,
                      StoreOptions storage)
{
    Hosted *hosted = NEW(Hosted, 1);
    hosted->def = def;
    hosted->recorder = recorder;
    hosted->name = memory_copy_text(def->name);
    storage.world = hosted->name;
    storage.stored_as = hosted->stored_as = memory_copy_text(def->stored_as);
    hosted->storage = storage;
    hosted->steward.orders = admin_orders(admin);
    hosted->chronicle = (Chronicle){.feed = admin_feed(admin), .world = hosted->name};
    probe_init(&hosted->probe, def->name);
    hosted->clients = net_add_world(net, def->name);
    net_world_describe(hosted->clients, def);
    return hosted;
}

void hosted_stand_down(Hosted *hosted)
{
    steward_dismiss(&hosted->steward, hosted->name);
    chronicle_note_stop(&hosted->chronicle, hosted->clients);
}

void hosted_end(Hosted *hosted, bool lost)
{
    take_end(hosted->take, hosted->game, lost ? END_LOST : END_STOPPED);
    hosted->take = NULL;
    game_destroy(hosted->game);
    hosted->game = NULL;
    transitions_destroy(hosted->transitions);
    hosted->transitions = NULL;
    probe_forget_game(&hosted->probe);
}

void hosted_destroy(Hosted *hosted)
{
    if (!hosted)
        return;
    net_remove_world(hosted->clients);
    store_close(hosted->store);
    hosted_end(hosted, false);
    steward_free(&hosted->steward);
    chronicle_free(&hosted->chronicle);
    probe_free(&hosted->probe);
    free(hosted->name);
    free(hosted->stored_as);
    free(hosted);
}

static uint64_t choose_seed(const WorldDef *def)
{
    /* 32 bits, so that it is easy to copy from the log into a world's `seed`. */
    return def->has_seed ? def->seed : randombytes_random();
}

bool hosted_begin(Hosted *hosted)
{
    store_limit_corpses(hosted->store, world_most_saved_corpses(hosted->def, 0));
    const SavedWorld *saved = store_loaded(hosted->store);
    uint64_t seed = choose_seed(hosted->def);
    hosted->game = game_create(hosted->storage.defs, hosted->def, seed, saved->corpse_count);
    hosted->take = take_begin(hosted->recorder, hosted->game);
    const Command restore = {.type = COMMAND_RESTORE, .restore = saved};
    game_step(hosted->game, &restore, 1);
    take_step(hosted->take, hosted->game, &restore, 1);
    const World *world = game_world(hosted->game);
    log_world(hosted->storage.log, LOG_INFO, hosted->def->name,
              "loaded %u characters and %u corpses; %d x %d cells, %u creatures, seed %" PRIu64,
              saved->character_count, saved->corpse_count, world->grid.width, world->grid.height,
              world->counts[ROLE_CREATURE], seed);
    store_note_step(hosted->store, world);
    hosted->transitions = transitions_create(world);
    transitions_note_step(hosted->transitions, world);
    hosted->content = randombytes_random();

    hosted->meter = (Meter){0};
    Text error = {0};
    net_world_set_ledger(hosted->clients, store_ledger(hosted->store));
    bool open = net_world_open(hosted->clients, world, &error);
    if (!open)
        log_world(hosted->storage.log, LOG_ERROR, hosted->def->name, "%s", text_get(&error));
    text_free(&error);
    return open;
}

static void warn_of_overruns(Hosted *hosted, const World *world)
{
    for (uint32_t i = 0; world->def->rules && i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        if (event->type != EVENT_RULES_OVERRAN || clock_now_ms() < hosted->warn_overrun_at_ms)
            continue;
        hosted->warn_overrun_at_ms = clock_now_ms() + OVERRUN_WARNING_EVERY_MS;
        bool named = event->rule.name != NO_ID;
        log_world(hosted->storage.log, LOG_WARNING, hosted->name,
                  "its rules set one another off without end, and were cut short%s%s",
                  named ? "; the last to fire was " : "",
                  named ? world->defs->reasons.items[event->rule.name] : "");
    }
}

static void step(Hosted *hosted)
{
    uint64_t began_ns = clock_now_ns();
    probe_start(&hosted->probe);
    size_t count = 0;
    const Command *commands = net_world_commands(hosted->clients, &count);
    commands = steward_commands(&hosted->steward, commands, &count);
    probe_step(&hosted->probe, hosted->game, commands, count);
    take_step(hosted->take, hosted->game, commands, count);
    hosted->probe.readings.unrecorded_ticks += take_in_gap(hosted->take);
    probe_lap(&hosted->probe, PHASE_RECORD);
    store_note_step(hosted->store, game_world(hosted->game));
    probe_lap(&hosted->probe, PHASE_STORE);
    net_world_stepped(hosted->clients);
    probe_lap(&hosted->probe, PHASE_SNAPSHOTS);
    transitions_note_step(hosted->transitions, game_world(hosted->game));
    warn_of_overruns(hosted, game_world(hosted->game));
    fullness_warn(&hosted->fullness, game_world(hosted->game), hosted->storage.log);
    meter_add(&hosted->meter, began_ns, clock_now_ns());
}

static Served served_now(const Hosted *hosted)
{
    return (Served){hosted->name, game_world(hosted->game), hosted->store, hosted->clients,
                    hosted->tenure.saving};
}

void hosted_play(Hosted *hosted)
{
    Served served = served_now(hosted);
    bool steps = steward_begin(&hosted->steward, &served);
    chronicle_hear(&hosted->chronicle, &served, hosted->steward.paused);
    if (steps) {
        step(hosted);
        chronicle_note_step(&hosted->chronicle, &served);
    } else {
        store_note_idle(hosted->store, served.world);
        net_world_idle(hosted->clients);
        hosted->meter.count = 0;
    }
    steward_end(&hosted->steward, &served);
}

bool hosted_wind_down(Hosted *hosted)
{
    Served served = served_now(hosted);
    bool saved = store_finish(hosted->store, served.world);
    steward_wind_down(&hosted->steward, &served);
    chronicle_hear(&hosted->chronicle, &served, hosted->steward.paused);
    return saved;
}

bool hosted_reload(Hosted *hosted, const Defs *defs, const WorldDef *def)
{
    uint64_t began_ms = clock_now_ms();
    Game *old = hosted->game;
    if (hosted->tenure.phase == TENURE_SAVING || hosted->tenure.phase == TENURE_CLOSING)
        return false;
    /* A paused world needs a step to reap the dying. */
    hosted->steward.owes_step = old && !game_can_reload(old);
    if ((old && !game_can_reload(old)) ||
        (hosted->store && !store_reload(hosted->store, old ? game_world(old) : NULL, defs)))
        return false;
    hosted->def = def;
    hosted->storage.defs = defs;
    net_world_describe(hosted->clients, def);
    if (!old)
        return true;
    store_limit_corpses(hosted->store,
                        world_most_saved_corpses(def, game_world(old)->present.count));
    EntityId *successors;
    hosted->game = game_reload_mapped(old, defs, def, store_loaded(hosted->store), &successors);
    take_reload(hosted->take, hosted->game, store_loaded(hosted->store));
    const World *world = game_world(hosted->game);
    store_note_reload(hosted->store, world);
    transitions_carry_over(hosted->transitions, game_world(old), world, successors);
    free(successors);
    hosted->content = randombytes_random();
    net_world_reload(hosted->clients, world);
    game_destroy(old);
    /* Neither the store nor the clients have the new world until it has taken one. */
    hosted->steward.owes_step = true;
    chronicle_note_reload(&hosted->chronicle);
    probe_forget_game(&hosted->probe);
    log_world(hosted->storage.log, LOG_INFO, hosted->name,
              "took the new content in %" PRIu64 " ms; %u corpses, %u creatures",
              clock_now_ms() - began_ms, world->counts[ROLE_CORPSE], world->counts[ROLE_CREATURE]);
    return true;
}

uint32_t hosted_broadcast(Hosted *hosted, const char *text)
{
    if (hosted->chronicle.started)
        net_world_announce(hosted->clients, text);
    return net_world_clients(hosted->clients);
}

NetWorld *hosted_clients(const Hosted *hosted)
{
    return hosted->clients;
}

const char *hosted_name(const Hosted *hosted)
{
    return hosted->name;
}

const char *hosted_stored_as(const Hosted *hosted)
{
    return hosted->stored_as;
}

static bool is_standby(const Hosted *hosted)
{
    return hosted->tenure.phase != TENURE_TAKING || hosted->tenure.standing_by;
}

AdminWorld hosted_facts(const Hosted *hosted)
{
    if (!hosted->game)
        return (AdminWorld){.def = hosted->def, .standby = is_standby(hosted)};
    MeterReading reading = meter_read(&hosted->meter);
    return (AdminWorld){.def = hosted->def,
                        .game = hosted->game,
                        .transitions = hosted->transitions,
                        .content = hosted->content,
                        .saving = hosted->tenure.saving,
                        .paused = hosted->steward.paused,
                        .players = net_world_clients(hosted->clients),
                        .ticks_per_second = reading.ticks_per_second,
                        .tick_mean_ms = reading.mean_ms,
                        .tick_max_ms = reading.max_ms};
}

Probe *hosted_probe(Hosted *hosted)
{
    hosted->probe.readings.hosting = is_standby(hosted) ? HOSTING_STANDBY : HOSTING_LOADING;
    hosted->probe.readings.saving = hosted->tenure.saving;
    probe_read(&hosted->probe, hosted->game ? game_world(hosted->game) : NULL, hosted->store,
               net_world_clients(hosted->clients));
    hosted->probe.readings.paused = hosted->steward.paused;
    return &hosted->probe;
}
