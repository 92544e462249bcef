#include "serve/hosted.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "game/game.h"
#include "record/take.h"
#include "serve/chronicle.h"
#include "serve/pace.h"
#include "serve/steward.h"

enum {
    OVERRUN_WARNING_EVERY_MS = 60000,
    /* The clients of a world that is to go wait this long at most to hear that all is saved. */
    RETIRE_WAIT_MS = 1000,
};

struct Hosted {
    char *name; /* It outlasts any one content. */
    const WorldDef *def;
    StoreOptions storage;
    Store *store;
    NetWorld *clients;
    Game *game;               /* NULL unless the world is being served. */
    Transitions *transitions; /* Likewise. */
    uint32_t content; /* Drawn at each load and reload, so that it differs across restarts too. */
    bool standby, saving, finished;
    HolderAddress sending_to; /* Where clients are sent while it is not served, or "". */
    Meter meter;
    Probe probe;
    Steward steward;
    Chronicle chronicle;
    Recorder *recorder;
    Take *take; /* NULL unless it is being served and recorded. */
    uint64_t warn_overrun_at_ms, retiring_since_ms;
    bool retired;
};

Hosted *hosted_create(const WorldDef *def, Net *net, Admin *admin, Recorder *recorder,
                      StoreOptions storage)
{
    Hosted *hosted = NEW(Hosted, 1);
    hosted->def = def;
    hosted->recorder = recorder;
    storage.world = hosted->name = memory_copy_text(def->name);
    hosted->storage = storage;
    hosted->steward.orders = admin_orders(admin);
    hosted->chronicle = (Chronicle){.feed = admin_feed(admin), .world = hosted->name};
    probe_init(&hosted->probe, def->name);
    hosted->store = store_open(&storage);
    hosted->clients = net_add_world(net, def->name);
    return hosted;
}

/* The world is not being served, and its clients have been sent away. */
static void stand_down(Hosted *hosted)
{
    steward_dismiss(&hosted->steward, hosted->name);
    chronicle_note_stop(&hosted->chronicle, hosted->clients);
}

void hosted_stop(Hosted *hosted)
{
    net_world_close(hosted->clients, CLOSE_SHUTDOWN, NULL, NULL);
    stand_down(hosted);
    store_stop(hosted->store);
}

void hosted_destroy(Hosted *hosted)
{
    if (!hosted)
        return;
    net_remove_world(hosted->clients);
    store_close(hosted->store);
    take_end(hosted->take, hosted->game, END_STOPPED);
    game_destroy(hosted->game);
    steward_free(&hosted->steward);
    chronicle_free(&hosted->chronicle);
    probe_free(&hosted->probe);
    transitions_destroy(hosted->transitions);
    free(hosted->name);
    free(hosted);
}

static uint64_t choose_seed(const WorldDef *def)
{
    /* 32 bits, so that it is easy to copy from the log into a world's `seed`. */
    return def->has_seed ? def->seed : randombytes_random();
}

static bool begin_serving(Hosted *hosted)
{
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
    meter_add(&hosted->meter, began_ns, clock_now_ns());
}

static Served served_now(const Hosted *hosted)
{
    return (Served){hosted->name, game_world(hosted->game), hosted->store, hosted->clients,
                    hosted->saving};
}

static void step_or_idle(Hosted *hosted)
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

/* A lease with this server's own address is that of its last run, and soon lapses. */
static void send_clients_to(Hosted *hosted, const HolderAddress *holder)
{
    const char *address = holder->text;
    bool reachable = *address && text_is_printable(address, strlen(address)) &&
                     strcmp(address, hosted->storage.address) != 0 &&
                     strncmp(address, "0.0.0.0:", 8) != 0;
    net_world_close(hosted->clients, reachable ? CLOSE_MOVED : CLOSE_NOT_READY, NULL,
                    reachable ? address : NULL);
    hosted->sending_to = *holder;
}

static void give_up(Hosted *hosted, const HolderAddress *holder)
{
    hosted_log_unsaved(hosted);
    send_clients_to(hosted, holder);
    stand_down(hosted);
    store_close(hosted->store);
    take_end(hosted->take, hosted->game, END_LOST);
    hosted->take = NULL;
    game_destroy(hosted->game);
    hosted->game = NULL;
    transitions_destroy(hosted->transitions);
    hosted->transitions = NULL;
    probe_forget_game(&hosted->probe);
    hosted->storage.seen_stored = true;
    hosted->storage.check_settings = false;
    hosted->store = store_open(&hosted->storage);
}

static StoreNews hear_from_store(Hosted *hosted)
{
    StoreNews news = store_poll(hosted->store);
    hosted->standby = news.state == STORE_STANDBY || news.state == STORE_LOST;
    hosted->saving = news.saving;
    probe_hear_store(&hosted->probe, &news);
    if (hosted->game) {
        for (uint32_t i = 0; i < news.saved_count; i++)
            net_world_saved(hosted->clients, news.saved[i].character, news.saved[i].last_action);
        net_world_set_saving(hosted->clients, news.saving);
    }
    return news;
}

bool hosted_tick(Hosted *hosted)
{
    StoreNews news = hear_from_store(hosted);
    switch (news.state) {
    case STORE_WAITING:
    case STORE_STANDBY:
        if (strcmp(news.holder.text, hosted->sending_to.text) != 0)
            send_clients_to(hosted, &news.holder);
        stand_down(hosted);
        return true;
    case STORE_LOADED:
        return !net_world_may_open(hosted->clients) || begin_serving(hosted);
    case STORE_HELD:
        step_or_idle(hosted);
        return true;
    case STORE_LOST:
        give_up(hosted, &news.holder);
        return true;
    case STORE_REFUSED:
        break;
    }
    return false;
}

bool hosted_finish(Hosted *hosted)
{
    StoreNews news = hear_from_store(hosted);
    hosted->finished = !hosted->game || (news.state == STORE_HELD &&
                                         store_finish(hosted->store, game_world(hosted->game)));
    if (hosted->game) {
        Served served = served_now(hosted);
        steward_wind_down(&hosted->steward, &served);
        chronicle_hear(&hosted->chronicle, &served, hosted->steward.paused);
    }
    return hosted->finished;
}

bool hosted_reload(Hosted *hosted, const Defs *defs, const WorldDef *def)
{
    uint64_t began_ms = clock_now_ms();
    Game *old = hosted->game;
    /* A paused world needs a step to reap the dying. */
    hosted->steward.owes_step = old && !game_can_reload(old);
    if ((old && !game_can_reload(old)) ||
        !store_reload(hosted->store, old ? game_world(old) : NULL, defs))
        return false;
    hosted->def = def;
    hosted->storage.defs = defs;
    if (!old)
        return true;
    EntityId *successors;
    hosted->game = game_reload_mapped(old, defs, def, store_loaded(hosted->store), &successors);
    take_reload(hosted->take, hosted->game, store_loaded(hosted->store));
    const World *world = game_world(hosted->game);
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

bool hosted_retire(Hosted *hosted)
{
    if (hosted->retired)
        return store_stopped(hosted->store);
    if (!hosted->retiring_since_ms)
        hosted->retiring_since_ms = clock_now_ms();
    hosted->retired = hosted_finish(hosted) || hosted->standby;
    if (hosted->retired || clock_now_ms() - hosted->retiring_since_ms >= RETIRE_WAIT_MS)
        net_world_close(hosted->clients, CLOSE_SHUTDOWN, "The world has stopped.", NULL);
    if (hosted->retired) {
        hosted_log_unsaved(hosted);
        stand_down(hosted);
        store_stop(hosted->store);
    }
    return false;
}

uint32_t hosted_broadcast(Hosted *hosted, const char *text)
{
    if (hosted->chronicle.started)
        net_world_announce(hosted->clients, text);
    return net_world_clients(hosted->clients);
}

void hosted_list_last(Hosted *hosted)
{
    net_list_last(hosted->clients);
}

const char *hosted_name(const Hosted *hosted)
{
    return hosted->name;
}

void hosted_log_unsaved(const Hosted *hosted)
{
    if (!hosted->game || hosted->finished)
        return;
    Unsaved unsaved = store_unsaved(hosted->store);
    if (unsaved.whole)
        log_world(hosted->storage.log, LOG_ERROR, hosted->def->name,
                  "unsaved: all that Redis has lost, since the world was not written again");
    else
        log_world(hosted->storage.log, LOG_ERROR, hosted->def->name,
                  "unsaved: the world's clock, %u changes to characters and %u to corpses",
                  unsaved.characters, unsaved.corpses);
}

bool hosted_ready(const Hosted *hosted)
{
    return hosted->game && hosted->saving;
}

AdminWorld hosted_facts(const Hosted *hosted)
{
    if (!hosted->game)
        return (AdminWorld){.def = hosted->def, .standby = hosted->standby};
    MeterReading reading = meter_read(&hosted->meter);
    return (AdminWorld){.def = hosted->def,
                        .game = hosted->game,
                        .transitions = hosted->transitions,
                        .content = hosted->content,
                        .saving = hosted->saving,
                        .paused = hosted->steward.paused,
                        .players = net_world_clients(hosted->clients),
                        .ticks_per_second = reading.ticks_per_second,
                        .tick_mean_ms = reading.mean_ms,
                        .tick_max_ms = reading.max_ms};
}

Probe *hosted_probe(Hosted *hosted)
{
    probe_read(&hosted->probe, hosted->game ? game_world(hosted->game) : NULL, hosted->store,
               net_world_clients(hosted->clients));
    hosted->probe.readings.paused = hosted->steward.paused;
    return &hosted->probe;
}
