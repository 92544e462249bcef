#include "store/store.h"

#include <jansson.h>
#include <signal.h>
#include <sodium.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/wake.h"
#include "store/books.h"
#include "store/receipts.h"
#include "store/worker.h"

/* A request that has gone unanswered for this long counts as "not saving". */
enum { SLOW_MS = 2000 };

struct Store {
    Desk desk;
    pthread_t thread;

    bool restored;
    Backlog backlog;
    Daybook daybook;
    Commit *sent; /* One at a time. Later changes wait in the backlog. */
    uint64_t sent_at_ns;
    uint64_t sent_since_ms, unsent_since_ms; /* When the oldest change fell due, or 0. */
    bool wants_whole;
    Commit *reloaded;       /* What the desk's `loaded` borrows from, after a reload. */
    bool rewrite;           /* Since a reload, no whole commit has been cut. */
    uint64_t vitals_due_ms; /* In world time. */
    bool clock_due;         /* Commit even with nothing else to write. */
    bool finishing;
    bool load_confirmed; /* Replicas have what was loaded. */
    ARRAY(SavedAction) saved;
    /* What Redis has, until its replicas have it too. By character: the last action, plus one. */
    ARRAY(uint64_t) stored_actions;
    ARRAY(CharacterId) stored_characters;
    uint64_t stored_since_ms; /* When the oldest change that replicas lack fell due, or 0. */
    uint64_t commits_cut, last_stored, last_confirmed; /* Counted from 1, by this store alone. */
    Receipts receipts;
};

Store *store_open(const StoreOptions *options)
{
    if (sodium_init() < 0)
        abort();
    json_object_seed(0); /* Jansson asks for this before there are threads. */

    Store *store = NEW(Store, 1);
    store->desk.options = *options;
    pthread_mutex_init(&store->desk.lock, NULL);
    wake_init(&store->desk.wake);

    /* The worker takes no signal, least of all the SIGPIPE of a Redis that has gone. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (pthread_create(&store->thread, NULL, worker_run, &store->desk) != 0) {
        log_world(options->log, LOG_ERROR, options->world, "cannot start a thread");
        abort();
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return store;
}

void store_stop(Store *store)
{
    pthread_mutex_lock(&store->desk.lock);
    store->desk.stop = true;
    pthread_cond_signal(&store->desk.wake);
    pthread_mutex_unlock(&store->desk.lock);
}

bool store_stopped(Store *store)
{
    pthread_mutex_lock(&store->desk.lock);
    bool ended = store->desk.ended;
    pthread_mutex_unlock(&store->desk.lock);
    return ended;
}

void store_close(Store *store)
{
    if (!store)
        return;
    store_stop(store);
    pthread_join(store->thread, NULL);
    pthread_cond_destroy(&store->desk.wake);
    pthread_mutex_destroy(&store->desk.lock);
    arena_free(&store->desk.loaded.arena);
    ledger_free(&store->desk.ledger);
    archive_destroy(store->desk.archive);
    commit_destroy(store->reloaded);
    backlog_free(&store->backlog);
    daybook_free(&store->daybook);
    commit_destroy(store->sent);
    free(store->saved.items);
    free(store->stored_actions.items);
    free(store->stored_characters.items);
    receipts_free(&store->receipts);
    free(store);
}

static void note_stored(Store *store, CharacterId character, uint64_t last_action)
{
    while (store->stored_actions.count <= character)
        ARRAY_PUSH(store->stored_actions, 0);
    if (!store->stored_actions.items[character])
        ARRAY_PUSH(store->stored_characters, character);
    store->stored_actions.items[character] = last_action + 1;
}

/* Replicas take writes in order, so those that have the latest have all. */
static void confirm_stored(Store *store)
{
    for (uint32_t i = 0; i < store->stored_characters.count; i++) {
        CharacterId character = store->stored_characters.items[i];
        ARRAY_PUSH(store->saved,
                   (SavedAction){character, store->stored_actions.items[character] - 1});
        store->stored_actions.items[character] = 0;
    }
    store->stored_characters.count = 0;
    store->last_confirmed = store->last_stored;
    store->stored_since_ms = 0;
    store->load_confirmed = true;
}

/* A commit that was not confirmed needs no second try: the whole one that follows covers it. */
static void retire(Store *store, bool confirmed)
{
    const Commit *commit = store->sent;
    for (uint32_t i = 0; confirmed && i < commit->characters.count; i++)
        note_stored(store, commit->character_ids.items[i], commit->characters.items[i].last_action);
    if (confirmed)
        store->last_stored = store->commits_cut;
    if (confirmed && !store->stored_since_ms)
        store->stored_since_ms = store->sent_since_ms;
    commit_destroy(store->sent);
    store->sent = NULL;
    if (!confirmed)
        store->unsent_since_ms = store->sent_since_ms;
    store->sent_since_ms = 0;
}

StoreNews store_poll(Store *store)
{
    Desk *desk = &store->desk;
    pthread_mutex_lock(&desk->lock);
    desk->turns++;
    StoreState state = desk->state;
    HolderAddress holder = desk->holder;
    uint64_t taken_at_ms = desk->taken_at_ms;
    bool slow = desk->asked_at_ms && clock_now_ms() - desk->asked_at_ms > SLOW_MS;
    bool replicated = state >= STORE_LOADED && !desk->unreplicated;
    bool healthy = replicated && !desk->failing && !desk->wants_whole && !slow;
    bool answered = store->sent && !desk->outbox;
    bool confirmed = desk->confirmed;
    uint64_t commit_ns =
        answered && confirmed && replicated ? desk->answered_at_ns - store->sent_at_ns : 0;
    uint32_t failures = desk->failures;
    desk->failures = 0;
    store->wants_whole = desk->wants_whole;
    pthread_mutex_unlock(&desk->lock);

    store->saved.count = 0;
    if (answered)
        retire(store, confirmed);
    if (replicated)
        confirm_stored(store);
    return (StoreNews){.state = state == STORE_LOADED && store->restored ? STORE_HELD : state,
                       .holder = holder,
                       .taken_at_ms = taken_at_ms,
                       .saving = state == STORE_LOADED && healthy,
                       .saved = store->saved.items,
                       .commit_ns = commit_ns,
                       .failures = failures,
                       .saved_count = store->saved.count};
}

bool store_reload(Store *store, const World *world, const Defs *defs)
{
    Desk *desk = &store->desk;
    pthread_mutex_lock(&desk->lock);
    bool can = world ? !desk->busy && !store->reloaded : !desk->archive;
    if (can)
        desk->options.defs = defs;
    pthread_mutex_unlock(&desk->lock);
    if (!can || !world)
        return can;

    /* The rest of the backlog names old entities, but a whole commit does not look at that. */
    Backlog *backlog = &store->backlog;
    store->reloaded = commit_copy_world(world);
    for (uint32_t i = 0; i < backlog->gone.count; i++)
        ARRAY_PUSH(store->reloaded->gone, backlog->gone.items[i]);
    backlog->gone.count = 0;
    backlog->first_unsent = world->next_record;
    store->reloaded->bookings = daybook_cut(&store->daybook);
    archive_reload(desk->archive, defs, store->reloaded, &desk->loaded);
    store->rewrite = true;
    return true;
}

/* A stand-in is never written, yet a new round hands it a kit like anyone else. */
static void note_bookings(Store *store, const World *world)
{
    for (uint32_t i = 0; i < world->bookings.count; i++) {
        Booking booking = world->bookings.items[i];
        if (booking.character == NO_CHARACTER ||
            store_keeps_character(store, world->characters.items[booking.character].name))
            daybook_note(&store->daybook, booking);
    }
}

void store_note_reload(Store *store, const World *world)
{
    note_bookings(store, world);
}

const SavedWorld *store_loaded(const Store *store)
{
    return &store->desk.loaded.world;
}

void store_limit_corpses(Store *store, uint32_t most)
{
    archive_limit_corpses(store->desk.archive, &store->desk.loaded, most);
}

Ledger *store_ledger(Store *store)
{
    return &store->desk.ledger;
}

static bool has_work(const Store *store)
{
    return store->wants_whole || store->rewrite || store->clock_due || store->desk.ledger.changed ||
           backlog_size(&store->backlog);
}

static void send_if_free(Store *store, const World *world)
{
    if (!has_work(store))
        store->unsent_since_ms = 0;
    else if (!store->unsent_since_ms)
        store->unsent_since_ms = clock_now_ms();
    if (store->sent || !has_work(store))
        return;
    store->sent_at_ns = clock_now_ns();
    store->sent_since_ms = store->unsent_since_ms;
    store->unsent_since_ms = 0;
    store->sent = backlog_cut(&store->backlog, world, store->wants_whole || store->rewrite);
    ledger_cut(&store->desk.ledger, store->sent->whole, &store->sent->passes);
    store->sent->receipts = receipts_cut(&store->receipts);
    store->sent->bookings = daybook_cut(&store->daybook);
    store->commits_cut++;
    store->clock_due = store->rewrite = false;
    pthread_mutex_lock(&store->desk.lock);
    store->desk.outbox = store->sent;
    store->desk.busy = true;
    pthread_cond_signal(&store->desk.wake);
    pthread_mutex_unlock(&store->desk.lock);
}

static void note_vitals(Store *store, const World *world)
{
    backlog_note_vitals(&store->backlog, world);
    store->clock_due = true;
    store->vitals_due_ms = world_clock_ms(world) + store->desk.options.settings->save_every_ms;
}

void store_note_step(Store *store, const World *world)
{
    if (!store->restored) {
        Loaded *loaded = &store->desk.loaded;
        store->restored = true;
        store->receipts = receipts_load(store->desk.archive);
        store->backlog.first_unsent = loaded->world.next_record;
        store->vitals_due_ms = loaded->world.clock_ms + store->desk.options.settings->save_every_ms;
        arena_free(&loaded->arena);
    }
    if (store->reloaded) {
        arena_free(&store->desk.loaded.arena);
        commit_destroy(store->reloaded);
        store->reloaded = NULL;
    }
    store->finishing = false;
    backlog_note_step(&store->backlog, world);
    note_bookings(store, world);
    if (world_clock_ms(world) >= store->vitals_due_ms)
        note_vitals(store, world);
    send_if_free(store, world);
}

void store_note_idle(Store *store, const World *world)
{
    store->finishing = false;
    send_if_free(store, world);
}

uint64_t store_ticket(const Store *store)
{
    return store->commits_cut + has_work(store);
}

/* A commit that is not confirmed is followed by a whole one, so a later one stands for it too. */
bool store_redeemed(const Store *store, uint64_t ticket)
{
    return store->load_confirmed && store->last_confirmed >= ticket;
}

bool store_keeps_character(const Store *store, const char *name)
{
    return receipts_can_keep(&store->receipts, name);
}

const json_t *store_receipt(const Store *store, const char *name, const char *key)
{
    return receipts_find(&store->receipts, name, key);
}

void store_add_receipt(Store *store, const char *name, const char *key, const json_t *changes)
{
    receipts_add(&store->receipts, name, key, changes, clock_unix_ms());
}

bool store_finish(Store *store, const World *world)
{
    if (!store->finishing)
        note_vitals(store, world);
    store->finishing = true;
    send_if_free(store, world);
    return !store->sent;
}

Unsaved store_unsaved(const Store *store)
{
    const Backlog *backlog = &store->backlog;
    Unsaved unsaved = {.characters = backlog->characters.count,
                       .corpses = backlog->corpses.count + backlog->gone.count,
                       .whole = store->wants_whole,
                       .unreplicated = store->stored_since_ms != 0,
                       .since_ms = store->sent ? store->sent_since_ms : store->unsent_since_ms};
    if (unsaved.unreplicated)
        unsaved.since_ms = store->stored_since_ms;
    if (store->sent) {
        unsaved.characters += store->sent->characters.count;
        unsaved.corpses += store->sent->corpses.count + store->sent->gone.count;
    }
    return unsaved;
}
