#include "store/worker.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "base/wake.h"
#include "store/passes.h"

enum {
    LOOK_EVERY_MS = 100, /* How often a standby asks, and the first pause after a failure. */
    LEAST_GREETING_MS = 300,
    EAGER_LOOK_EVERY_MS = 20,
};

typedef struct {
    Desk *desk;
    const StoreOptions *options;
    Link link;
    Keys keys;
    bool seen_stored, settings_checked;
    RedisNode checked_node; /* In a cluster. */
    bool was_answered;      /* So the URL is right, and a refusal is an outage like any other. */
    uint32_t pause_ms;      /* 0 unless the last request failed. */
    Text last_complaint;
} Worker;

static void lock(Worker *worker)
{
    pthread_mutex_lock(&worker->desk->lock);
}

static void unlock(Worker *worker)
{
    pthread_mutex_unlock(&worker->desk->lock);
}

static void set_state(Worker *worker, StoreState state)
{
    lock(worker);
    worker->desk->state = state;
    worker->desk->holder = state == STORE_STANDBY ? worker->keys.holder : (HolderAddress){""};
    unlock(worker);
}

/* False if the store is closing. With `or_commit`, a commit in the outbox ends the wait. */
static bool rest(Worker *worker, uint32_t ms, bool or_commit)
{
    Desk *desk = worker->desk;
    uint64_t end = clock_now_ms() + ms;
    struct timespec deadline = wake_deadline(end);
    lock(worker);
    while (!desk->stop && !(or_commit && desk->outbox) &&
           pthread_cond_timedwait(&desk->wake, &desk->lock, &deadline) == 0)
        continue;
    bool going = !desk->stop;
    unlock(worker);
    return going;
}

static uint32_t beat_ms(const Worker *worker)
{
    return keys_beat_ms(worker->keys.lease_ms);
}

/* Pauses longer each time, but never for so long that a standby would get in first. */
static uint32_t next_pause(const Worker *worker)
{
    return MIN(beat_ms(worker), MAX(LOOK_EVERY_MS, worker->pause_ms * 2));
}

static void note_failure(Worker *worker, const char *consequence)
{
    const char *cause = text_get(&worker->link.error);
    if (!worker->pause_ms || strcmp(cause, text_get(&worker->last_complaint)) != 0)
        log_world(worker->options->log, LOG_WARNING, worker->options->world, "%s: Redis at %s: %s",
                  consequence, worker->link.url->shown, cause);
    text_clear(&worker->last_complaint);
    text_add(&worker->last_complaint, "%s", cause);
    worker->pause_ms = next_pause(worker);
    lock(worker);
    worker->desk->failures++;
    unlock(worker);
}

/* Each node of a cluster has settings of its own, and the world's node can change. */
static void check_settings(Worker *worker)
{
    Link *link = &worker->link;
    bool due = link->clustered
                   ? !link->visited && !nodes_same(&worker->checked_node, &link->home.node)
                   : worker->options->check_settings && !worker->settings_checked;
    if (!due)
        return;
    worker->settings_checked = true;
    worker->checked_node = link->home.node;
    durability_check(link, worker->options->log);
}

static KeysAnswer take_and_load(Worker *worker, TakeMode mode, Loaded *loaded)
{
    const StoreOptions *options = worker->options;
    StoredRecords records;
    KeysAnswer answer =
        keys_take(&worker->keys, options->is_private ? TAKE_BY_FORCE : mode, &records);
    if (answer == KEYS_DONE) {
        loaded->world =
            (SavedWorld){.clock_ms = records.clock_ms, .next_record = records.next_record};
        text_clear(&worker->link.error);
        lock(worker);
        Archive *archive = worker->desk->archive =
            archive_create(options->defs, &worker->keys, options->log);
        worker->desk->busy = true;
        unlock(worker);
        if (!archive_load(archive, &records, loaded, &worker->link.error)) {
            keys_release(&worker->keys);
            arena_free(&loaded->arena);
            answer = KEYS_REFUSED;
        }
    }
    if (answer == KEYS_DONE && passes_load(records.passes, &worker->desk->ledger))
        log_write(options->log, LOG_WARNING,
                  "%s has fields that cannot be read; they are passed over", worker->keys.passes);
    stored_records_free(&records);
    return answer;
}

/* A Redis that has just come back empty looks like a new one, while the holder has the only copy of
 * the world. The holder needs a beat to notice and at most another to connect again. */
static KeysAnswer start_afresh(Worker *worker, Loaded *loaded)
{
    uint32_t wait_ms = 2 * beat_ms(worker) + LOOK_EVERY_MS;
    log_world(worker->options->log, LOG_INFO, worker->options->world,
              "not in Redis; starting it afresh unless a server claims it within %.1f s",
              wait_ms / 1000.0);
    return rest(worker, wait_ms, false) ? take_and_load(worker, TAKE_IF_FREE, loaded) : KEYS_HELD;
}

/* A server that played on through Redis's absence gets one lease period to come back to it. */
static KeysAnswer connect_and_take(Worker *worker, Loaded *loaded)
{
    const StoreOptions *options = worker->options;
    if (!link_open(&worker->link))
        return KEYS_FAILED;
    if (worker->pause_ms && !options->is_private) {
        worker->link.wary = false;
        redisReply *reply = link_call(&worker->link, WORDS("TYPE", worker->keys.lease));
        freeReplyObject(reply);
        if (!reply)
            return KEYS_FAILED;
        worker->link.wary = true;
        if (!rest(worker, worker->keys.lease_ms, false))
            return KEYS_HELD;
    }
    bool may_be_new = !worker->seen_stored;
    bool waited = worker->pause_ms != 0;
    KeysAnswer answer =
        take_and_load(worker, may_be_new && waited ? TAKE_IF_FREE : TAKE_IF_STORED, loaded);
    if (answer == KEYS_MISSING && may_be_new)
        answer = start_afresh(worker, loaded);
    if (answer != KEYS_FAILED && answer != KEYS_REFUSED)
        check_settings(worker);
    /* To a standby, a promotion is as an outage: the new primary may lack the holder's lease. */
    worker->link.wary = answer == KEYS_HELD || answer == KEYS_MISSING;
    return answer;
}

static void note_waiting(Worker *worker, KeysAnswer answer, KeysAnswer before)
{
    const StoreOptions *options = worker->options;
    set_state(worker, answer == KEYS_FAILED ? STORE_WAITING : STORE_STANDBY);
    if (answer == KEYS_FAILED) {
        note_failure(worker, "waiting to load");
        return;
    }
    worker->was_answered = worker->seen_stored = true;
    worker->pause_ms = 0;
    if (answer != before && answer == KEYS_HELD)
        log_world(options->log, options->eager ? LOG_DEBUG : LOG_INFO, options->world,
                  "another server holds its lease; waiting as a standby");
    else if (answer != before)
        log_world(options->log, LOG_WARNING, options->world,
                  "it was in Redis and is gone; waiting for its holder to write it again "
                  "(to start the world afresh, restart every server, or reload without it and "
                  "then with it)");
}

/* False if the world is refused, or the store is closing. */
static bool acquire(Worker *worker)
{
    const StoreOptions *options = worker->options;
    KeysAnswer before = KEYS_DONE;
    uint32_t look_ms = options->eager ? EAGER_LOOK_EVERY_MS : LOOK_EVERY_MS;
    worker->pause_ms = options->wary ? LOOK_EVERY_MS : 0;
    do {
        Loaded loaded = {0};
        KeysAnswer answer = connect_and_take(worker, &loaded);
        if (answer == KEYS_DONE) {
            worker->pause_ms = 0;
            lock(worker);
            worker->desk->loaded = loaded;
            worker->desk->unreplicated = worker->keys.unreplicated;
            worker->desk->taken_at_ms = worker->keys.taken_at_ms;
            worker->desk->state = STORE_LOADED;
            worker->desk->busy = false;
            unlock(worker);
            return true;
        }
        if (answer == KEYS_REFUSED ||
            (answer == KEYS_FAILED && worker->link.denied && !worker->was_answered)) {
            log_world(options->log, LOG_ERROR, options->world,
                      "cannot be loaded from Redis at %s: %s", options->url->shown,
                      text_get(&worker->link.error));
            set_state(worker, STORE_REFUSED);
            return false;
        }
        if (!rest(worker, 0, false))
            return false;
        note_waiting(worker, answer, before);
        before = answer;
    } while (rest(worker, MAX(worker->pause_ms, look_ms), false));
    return false;
}

static void log_answer(Worker *worker, KeysAnswer answer, bool whole, bool was_behind)
{
    const Log *log = worker->options->log;
    const char *world = worker->options->world;
    if (answer == KEYS_FAILED || (answer == KEYS_DONE && worker->keys.unreplicated)) {
        note_failure(worker, "not saving");
        return;
    }
    if (answer == KEYS_HELD)
        log_world(log, LOG_ERROR, world, "another server has taken its lease");
    else if (answer == KEYS_BEHIND && !was_behind)
        log_world(log, LOG_WARNING, world,
                  "Redis is empty or behind; replacing the stored world with this one");
    else if (answer == KEYS_DONE && (whole || worker->pause_ms))
        log_world(log, LOG_INFO, world, "%ssaving again, at commit %" PRIu64,
                  whole ? "replaced, and " : "", worker->keys.commit);
    worker->pause_ms = 0;
}

/* Sends the commit, or with NULL renews the lease, and puts the outcome on the desk. */
static KeysAnswer send_once(Worker *worker, const Writes *writes)
{
    Desk *desk = worker->desk;
    lock(worker);
    desk->asked_at_ms = clock_now_ms();
    bool was_behind = desk->wants_whole;
    unlock(worker);

    KeysAnswer answer = KEYS_FAILED;
    if (link_open(&worker->link))
        answer = writes ? keys_commit(&worker->keys, writes) : keys_renew(&worker->keys);
    log_answer(worker, answer, writes && writes->whole && was_behind, was_behind);

    lock(worker);
    desk->asked_at_ms = 0;
    desk->failing = answer == KEYS_FAILED;
    if (answer == KEYS_DONE)
        desk->unreplicated = worker->keys.unreplicated;
    desk->holder = worker->keys.holder;
    if (answer == KEYS_HELD)
        desk->state = STORE_LOST;
    if (answer == KEYS_BEHIND)
        desk->wants_whole = true;
    else if (answer == KEYS_DONE && writes && writes->whole)
        desk->wants_whole = false;
    if (writes && answer != KEYS_FAILED) {
        desk->confirmed = answer == KEYS_DONE;
        desk->answered_at_ns = clock_now_ns();
        desk->outbox = NULL;
    }
    unlock(worker);
    if (answer == KEYS_DONE)
        check_settings(worker);
    return answer;
}

static KeysAnswer deliver(Worker *worker, const Commit *commit)
{
    Writes writes;
    archive_encode(worker->desk->archive, commit, &writes);
    passes_encode(&commit->passes, &writes);
    lock(worker);
    worker->desk->busy = false;
    unlock(worker);
    KeysAnswer answer = send_once(worker, &writes);
    while (answer == KEYS_FAILED && rest(worker, worker->pause_ms, false))
        answer = send_once(worker, &writes);
    writes_free(&writes);
    return answer;
}

static void hold(Worker *worker)
{
    Desk *desk = worker->desk;
    uint64_t turns_seen = 0;
    uint32_t wait_ms = 0; /* Loading has used up some of the lease. */
    while (rest(worker, wait_ms, true)) {
        lock(worker);
        const Commit *commit = desk->outbox;
        bool turning = desk->turns != turns_seen;
        turns_seen = desk->turns;
        unlock(worker);
        if ((commit || turning) &&
            (commit ? deliver(worker, commit) : send_once(worker, NULL)) == KEYS_HELD)
            return;
        wait_ms = worker->pause_ms ? worker->pause_ms : beat_ms(worker);
    }
    keys_release(&worker->keys);
}

void *worker_run(void *desk)
{
    Worker worker = {.desk = desk};
    const StoreOptions *options = worker.options = &worker.desk->options;
    worker.link.url = options->url;
    worker.link.hurry = &worker.desk->stop;
    /* A holder must find a promoted replica well within the lease period that a standby allows. */
    worker.link.greeting_ms = MAX(LEAST_GREETING_MS, keys_beat_ms(options->settings->lease_ms));
    worker.was_answered = worker.seen_stored = options->seen_stored;
    keys_init(&worker.keys, &worker.link, options->settings,
              options->stored_as ? options->stored_as : options->world, options->address);
    worker.keys.world = options->world;

    if (acquire(&worker))
        hold(&worker);

    keys_free(&worker.keys);
    link_free(&worker.link);
    text_free(&worker.last_complaint);
    lock(&worker);
    worker.desk->ended = true;
    unlock(&worker);
    return NULL;
}
