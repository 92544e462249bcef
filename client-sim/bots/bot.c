#include "bots/bot.h"

#include <stdlib.h>
#include <string.h>

#include "base/prefetch.h"
#include "bots/meter.h"
#include "client/ahead.h"

enum {
    /* The client must be updated ten times a second, even when nothing arrives. */
    UPDATE_EVERY_NS = 75 * NS_A_MS,
    RESPAWN_PAUSE_MS = 500,
};

struct Bot {
    GloamClient *client;
    const Behaviour *behaviour;
    void *memory;
    char *name;
    BotWatcher watcher;
    uint32_t index;
    uint32_t body; /* The last that it had: news of a kill can come after its own death. */
    bool guest, delayed, playing, connected, dropped, finishing;
    uint64_t created_ns, updated_ns;
    /* How far the client's clock was behind at the last input. It dates that input by its clock,
     * and so would repeat it that much too soon. */
    uint64_t behind_ns;
    GloamStats counted;
    Problem refusal; /* The latest. */
    Meter meter;
    Pilot pilot;
};

Bot *bot_create(const BotOptions *options, uint64_t now_ns)
{
    const Behaviour *behaviour = options->behaviour;
    Bot *bot = NEW(Bot, 1);
    *bot = (Bot){.client = gloam_client_create(&options->client),
                 .behaviour = behaviour,
                 .memory = memory_new(1, MAX(behaviour->memory_size, 1)),
                 .name = memory_copy_text(options->client.name),
                 .watcher = options->watcher,
                 .index = options->index,
                 .guest = options->client.guest,
                 .delayed = options->client.latency_ms || options->client.jitter_ms,
                 .created_ns = now_ns,
                 .meter.tally = options->tally};
    bot->pilot = (Pilot){.client = bot->client,
                         .scout = options->scout,
                         .tally = options->tally,
                         .rng = rng_stream(options->seed, options->index)};
    return bot;
}

GloamClient *bot_client(const Bot *bot)
{
    return bot->client;
}

void bot_prefetch(const Bot *bot, uint32_t turns, bool snapshot)
{
    if (turns == 3) {
        prefetch_bytes(bot, sizeof *bot);
    } else if (turns == 2) {
        client_prefetch(bot->client);
        prefetch(bot->memory);
    } else {
        client_prefetch_parts(bot->client, snapshot);
    }
}

const char *bot_name(const Bot *bot)
{
    return bot->name;
}

bool bot_playing(const Bot *bot)
{
    return bot->playing;
}

void bot_cut_off(Bot *bot, uint64_t now_ns)
{
    gloam_client_impair(bot->client, 100, 0, 0);
    gloam_client_update(bot->client, now_ns / NS_A_MS); /* The bad network starts here. */
}

static void count_traffic(Bot *bot)
{
    Tally *tally = bot->meter.tally;
    const GloamStats *stats = gloam_client_stats(bot->client);
    tally->bytes_down += stats->bytes_in - bot->counted.bytes_in;
    tally->bytes_up += stats->bytes_out - bot->counted.bytes_out;
    tally->datagrams_down += stats->datagrams_in - bot->counted.datagrams_in;
    tally->datagrams_up += stats->datagrams_out - bot->counted.datagrams_out;
    tally->moves_predicted += stats->moves - bot->counted.moves;
    tally->corrections += stats->corrections - bot->counted.corrections;
    tally->snaps += stats->snaps - bot->counted.snaps;
    tally->moves += stats->server_changes - bot->counted.server_changes;
    bot->counted = *stats;
}

static void stop_playing(Bot *bot, uint64_t now_ns)
{
    if (!bot->playing)
        return;
    bot->playing = false;
    bot->meter.tally->playing--;
    meter_end(&bot->meter, now_ns);
}

static void drop(Bot *bot, int32_t reason, const char *text)
{
    bot->meter.tally->dropped += !bot->dropped;
    bot->dropped = true;
    tally_add_problem(bot->meter.tally, reason, text);
}

void bot_destroy(Bot *bot, uint64_t now_ns)
{
    if (!bot)
        return;
    Tally *tally = bot->meter.tally;
    count_traffic(bot);
    if (bot->connected && !bot->playing) {
        tally->still_out++;
        if (!bot->dropped)
            drop(bot, GLOAM_REASON_MOVED, "It was handed over, and did not get back in.");
    }
    if (bot->playing && bot->finishing)
        meter_give_up(&bot->meter, now_ns);
    stop_playing(bot, now_ns);
    if (!bot->connected) {
        tally->failed++;
        if (bot->refusal.text)
            tally_add_problem(tally, bot->refusal.reason, bot->refusal.text);
        else
            tally_add_problem(tally, GLOAM_REASON_SILENCE, "The run ended before it was let in.");
    }
    gloam_client_destroy(bot->client);
    meter_free(&bot->meter);
    free(bot->refusal.text);
    free(bot->memory);
    free(bot->name);
    free(bot);
}

/* Multiples of the golden ratio spread evenly over the tick, however many bots there are. */
static uint64_t first_due_ns(const Bot *bot, uint64_t now_ns, uint64_t period_ns)
{
    uint32_t share = bot->index * 0x9e3779b9U;
    uint64_t due_ns = now_ns - now_ns % period_ns + (period_ns * share >> 32);
    return due_ns > now_ns ? due_ns : due_ns + period_ns;
}

static void on_welcome(Bot *bot, const GloamEvent *event, uint64_t now_ns)
{
    Tally *tally = bot->meter.tally;
    /* Both are NULL if the connection has already ended again. */
    const GloamWorld *world = gloam_client_world(bot->client);
    const GloamSelf *self = gloam_client_self(bot->client);
    if (bot->playing) {
        stop_playing(bot, now_ns); /* The server has reloaded its content. */
    } else if (bot->connected) {
        tally->rejoins++;
        histogram_add(&tally->out_of_play_us,
                      gloam_client_stats(bot->client)->out_of_play_ms * (NS_A_MS / NS_A_US));
    } else {
        tally->connected++;
        if (world)
            tally_add_to_world(tally, world->name);
        histogram_add(&tally->join_us, (now_ns - bot->created_ns) / NS_A_US);
    }
    tally->playing++;
    tally->tick_rate = world ? world->tick_rate : tally->tick_rate;
    bot->connected = bot->playing = true;

    uint64_t period_ns = MAX(NS_A_SECOND / (world ? MAX(world->tick_rate, 1) : 1), 1);
    meter_begin(&bot->meter, now_ns, gloam_client_tick(bot->client),
                first_due_ns(bot, now_ns, period_ns), period_ns);
    meter_rewind(&bot->meter, event->number);
    meter_saved(&bot->meter, self ? self->saved_action : 0);
    pilot_reset(&bot->pilot);
    bot->body = 0;
}

static void on_disconnected(Bot *bot, const GloamEvent *event, uint64_t now_ns)
{
    if (bot->playing)
        meter_give_up(&bot->meter, now_ns);
    stop_playing(bot, now_ns);
    if (event->reason != GLOAM_REASON_MOVED)
        drop(bot, event->reason, event->text);
}

static void on_outcome(Bot *bot, const GloamEvent *event)
{
    Tally *tally = bot->meter.tally;
    pilot_answered(&bot->pilot, event->number);
    bool done = event->outcome == GLOAM_OUTCOME_DONE;
    bool shot = event->action == GLOAM_ACTION_SHOOT, strike = event->action == GLOAM_ACTION_STRIKE;
    if (done && event->action == GLOAM_ACTION_HARVEST)
        meter_harvested(&bot->meter, event->number, !bot->guest);
    /* Bots use nothing but doors. */
    tally->doors += done && event->action == GLOAM_ACTION_USE;
    tally->hides += done && event->action == GLOAM_ACTION_HIDE;
    if (done || event->outcome == GLOAM_OUTCOME_MISSED) {
        tally->shots += shot;
        tally->strikes += strike;
        tally->hits += done && (shot || strike);
    }
}

static bool is_own_kill(const Bot *bot, const GloamEvent *death)
{
    const GloamKind *kind = gloam_client_kind(bot->client, death->kind);
    return bot->body && death->other == bot->body && kind && kind->role == GLOAM_ROLE_CREATURE;
}

static void on_event(Bot *bot, const GloamEvent *event, uint64_t now_ns)
{
    switch (event->type) {
    case GLOAM_EVENT_WELCOME:
        on_welcome(bot, event, now_ns);
        break;
    case GLOAM_EVENT_DISCONNECTED:
        on_disconnected(bot, event, now_ns);
        break;
    case GLOAM_EVENT_REFUSED:
    case GLOAM_EVENT_CLOSED:
        free(bot->refusal.text);
        bot->refusal = (Problem){event->reason, memory_copy_text(event->text), 1};
        break;
    case GLOAM_EVENT_OUTCOME:
        on_outcome(bot, event);
        break;
    case GLOAM_EVENT_SAVED:
        meter_saved(&bot->meter, event->number);
        break;
    case GLOAM_EVENT_YOU_DIED:
        bot->meter.tally->deaths++;
        break;
    case GLOAM_EVENT_DEATH:
        bot->meter.tally->kills += is_own_kill(bot, event);
        break;
    default:
        break;
    }
}

void bot_receive(Bot *bot, uint64_t now_ns)
{
    bot->updated_ns = now_ns;
    gloam_client_update(bot->client, now_ns / NS_A_MS);
    for (const GloamEvent *event; (event = gloam_client_next_event(bot->client));) {
        if (bot->watcher.see)
            bot->watcher.see(bot->watcher.context, bot->index, bot->client, event);
        on_event(bot, event, now_ns);
    }
    const GloamSelf *self = gloam_client_self(bot->client);
    if (self && bot->playing)
        meter_observe(&bot->meter, now_ns, gloam_client_tick(bot->client), self->last_input);
    /* As a player's client does. Otherwise one hiccup would add a tick to every later input. */
    uint64_t early_ticks = gloam_client_stats(bot->client)->early_ticks - bot->counted.early_ticks;
    if (early_ticks && bot->playing)
        meter_rest(&bot->meter, early_ticks);
    count_traffic(bot);
}

static void think(Bot *bot, const GloamSelf *self)
{
    if (self->dead) {
        pilot_act(&bot->pilot, GLOAM_ACTION_RESPAWN, NULL, -1, RESPAWN_PAUSE_MS);
        return;
    }
    if (self->body != bot->body) {
        bot->body = self->body;
        memset(bot->memory, 0, bot->behaviour->memory_size);
        pilot_stop(&bot->pilot);
    }
    bot->behaviour->think(&bot->pilot, bot->memory);
}

static uint64_t update_due_ns(const Bot *bot)
{
    uint64_t asked_ns = gloam_client_due_ms(bot->client) * NS_A_MS;
    return MIN(bot->updated_ns + UPDATE_EVERY_NS, asked_ns + (bot->playing ? bot->behind_ns : 0));
}

void bot_tick(Bot *bot, uint64_t now_ns, BotMode mode)
{
    bot->finishing = mode == BOT_FINISHING;
    /* A bad network counts a datagram's delay from the last update. */
    if (bot->delayed || now_ns >= update_due_ns(bot))
        bot_receive(bot, now_ns);
    const GloamSelf *self = gloam_client_self(bot->client);
    if (!self || !bot->playing || bot->finishing || now_ns < meter_next_due_ns(&bot->meter))
        return;
    if (gloam_client_world(bot->client)->paused) {
        meter_put_off(&bot->meter, now_ns);
        return;
    }

    pilot_begin(&bot->pilot, now_ns / NS_A_MS);
    if (mode == BOT_ACTIVE)
        think(bot, self);
    /* More than one is due only when we are late. None is skipped, so each wait is measured. */
    while (meter_next_due_ns(&bot->meter) <= now_ns) {
        pilot_send_move(&bot->pilot);
        meter_input_sent(&bot->meter, now_ns);
    }
    gloam_client_flush(bot->client);
    bot->behind_ns = now_ns - bot->updated_ns;
    bot->meter.tally->views++;
    bot->meter.tally->entities_viewed += gloam_client_entity_count(bot->client);
}

uint64_t bot_due_ns(const Bot *bot)
{
    uint64_t update_ns = update_due_ns(bot);
    return bot->playing && !bot->finishing ? MIN(meter_next_due_ns(&bot->meter), update_ns)
                                           : update_ns;
}

bool bot_settled(const Bot *bot)
{
    return bot->playing && !bot->pilot.unanswered && meter_settled(&bot->meter);
}
