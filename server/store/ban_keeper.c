/* The hash has a record for each name or range, and a random `version` that every write replaces.
 * When either side has changed, the keeper reads it all, merges, and writes back what Redis lacks.
 * So a new ban, another server's, and a Redis that has lost some are all one case. */
#include "store/ban_keeper.h"

#include <pthread.h>
#include <signal.h>
#include <sodium.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "store/ban_record.h"
#include "store/durability.h"
#include "store/record.h"

enum { LOOK_EVERY_MS = 500, HURRIED_LOOK_EVERY_MS = 100, MOST_REPORTS = 20 };

struct BanKeeper {
    Bans *bans;
    const Log *log;
    pthread_t thread;
    atomic_bool stop;

    Link link;
    Quorum quorum;
    Text key;
    char script_hash[SCRIPT_HASH_SIZE];
    bool in_step;           /* The two sides were the same, as of the three below. */
    Text stored_version;    /* "" while Redis has none. */
    long long stored_count; /* Of fields. It shows a record that was added or deleted by hand. */
    uint64_t own_version;
    json_t *reported; /* The fields that could not be read. */
    Text last_complaint;
};

/* Its arguments are the version that was read, the next, and fields with values; "" deletes. */
static const char write_script[] =
    "if (redis.call('HGET', KEYS[1], 'version') or '') ~= ARGV[1] then return -1 end\n"
    "redis.call('HSET', KEYS[1], 'version', ARGV[2])\n"
    "for i = 3, #ARGV, 2 do\n"
    "  if ARGV[i + 1] == '' then redis.call('HDEL', KEYS[1], ARGV[i])\n"
    "  else redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1]) end\n"
    "end\n"
    "return redis.call('HLEN', KEYS[1])\n";

/* One reading of the hash. */
typedef struct {
    BanList bans;
    json_t *texts; /* By field: each of those as this server would write it. */
    Arena arena;
} Stored;

static void read_record(BanKeeper *keeper, Stored *stored, const char *field,
                        const redisReply *value)
{
    Ban ban;
    Text problem = {0};
    if (ban_record_read(field, value->str, value->len, &ban, &problem)) {
        ARRAY_PUSH(stored->bans, ban);
        json_object_set_new(stored->texts, field,
                            json_string(ban_record_write(&ban, &stored->arena)));
    } else if (!json_object_get(keeper->reported, field) &&
               json_object_size(keeper->reported) < MOST_REPORTS) {
        json_object_set_new_nocheck(keeper->reported, field, json_null());
        log_write(keeper->log, LOG_WARNING, "%s, field `%.64s`: %s; it is kept, and bans nobody",
                  text_get(&keeper->key), field, text_get(&problem));
    }
    text_free(&problem);
}

static void set_stored_version(BanKeeper *keeper, const char *version)
{
    text_clear(&keeper->stored_version);
    text_add(&keeper->stored_version, "%s", version);
}

static bool read_all(BanKeeper *keeper, Stored *stored)
{
    redisReply *hash = link_call(&keeper->link, WORDS("HGETALL", text_get(&keeper->key)));
    if (!hash)
        return false;
    set_stored_version(keeper, "");
    keeper->stored_count = (long long)hash->elements / 2;
    for (size_t i = 0; i + 1 < hash->elements; i += 2) {
        if (strcmp(hash->element[i]->str, "version") == 0)
            set_stored_version(keeper, hash->element[i + 1]->str);
        else
            read_record(keeper, stored, hash->element[i]->str, hash->element[i + 1]);
    }
    freeReplyObject(hash);
    return true;
}

static void add_differences(Request *request, const BanList *all, Stored *stored)
{
    for (uint32_t i = 0; i < all->count; i++) {
        const char *field = ban_record_field(&all->items[i], &stored->arena);
        const char *text = ban_record_write(&all->items[i], &stored->arena);
        const char *was = json_string_value(json_object_get(stored->texts, field));
        if (!was || strcmp(was, text) != 0) {
            request_add(request, field);
            request_add(request, text);
        }
        json_object_del(stored->texts, field);
    }
    const char *field;
    json_t *forgotten;
    json_object_foreach (stored->texts, field, forgotten) {
        request_add(request, field);
        request_add(request, "");
    }
}

/* It leaves `in_step` false if another server wrote first. */
static bool write_differences(BanKeeper *keeper, const BanList *all, Stored *stored)
{
    uint8_t random[8];
    char next[2 * sizeof random + 1];
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(next, sizeof next, random, sizeof random);
    Request request = {0};
    const char *head[] = {"1", text_get(&keeper->key), text_get(&keeper->stored_version), next};
    for (size_t i = 0; i < COUNT_OF(head); i++)
        request_add(&request, head[i]);
    add_differences(&request, all, stored);
    bool same = request.words.count == COUNT_OF(head);
    /* WAIT needs a write. The version is left as it is, so that other servers are not stirred. */
    if (same && keeper->quorum.replicas && keeper->stored_count &&
        !bans_await_saved(keeper->bans, 0)) {
        same = false;
        if (keeper->stored_version.length == strlen(next))
            memcpy(next, text_get(&keeper->stored_version), sizeof next);
    }
    redisReply *reply =
        same ? NULL : link_run(&keeper->link, write_script, keeper->script_hash, &request);
    request_free(&request);
    keeper->in_step = same || (reply && reply->integer >= 0);
    if (!reply)
        return same;
    set_stored_version(keeper, next);
    keeper->stored_count = reply->integer;
    freeReplyObject(reply);
    if (!keeper->in_step)
        return true;
    keeper->in_step = durability_await(&keeper->link, keeper->quorum) == REPLICAS_ENOUGH;
    return keeper->in_step;
}

static bool merge(BanKeeper *keeper)
{
    Stored stored = {.texts = json_object()};
    bool fine = read_all(keeper, &stored);
    if (fine) {
        BanList all = bans_merge(keeper->bans, &stored.bans, &keeper->own_version);
        fine = write_differences(keeper, &all, &stored);
        free(all.items);
    }
    if (keeper->in_step)
        bans_note_saved(keeper->bans, keeper->own_version);
    free(stored.bans.items);
    json_decref(stored.texts);
    arena_free(&stored.arena);
    return fine;
}

static bool redis_is_as_it_was(BanKeeper *keeper)
{
    const char *key = text_get(&keeper->key);
    redisReply *version = link_call(&keeper->link, WORDS("HGET", key, "version"));
    redisReply *count = link_call(&keeper->link, WORDS("HLEN", key));
    bool same = version && count && count->integer == keeper->stored_count &&
                strcmp(version->str ? version->str : "", text_get(&keeper->stored_version)) == 0;
    freeReplyObject(version);
    freeReplyObject(count);
    return same;
}

/* False if Redis failed. */
static bool look(BanKeeper *keeper)
{
    keeper->in_step = link_open(&keeper->link) && keeper->in_step &&
                      bans_version(keeper->bans) == keeper->own_version &&
                      redis_is_as_it_was(keeper);
    return keeper->in_step || merge(keeper);
}

/* The worlds already tell of an outage, so this speaks only when a ban is at stake. */
static void report(BanKeeper *keeper, bool fine)
{
    bool loaded = bans_loaded(keeper->bans);
    const char *cause = text_get(&keeper->link.error);
    if (fine && keeper->last_complaint.length) {
        log_write(keeper->log, LOG_INFO, "bans: in step with Redis");
        text_clear(&keeper->last_complaint);
    } else if (!fine && (!loaded || !bans_await_saved(keeper->bans, 0)) &&
               strcmp(cause, text_get(&keeper->last_complaint)) != 0) {
        log_write(keeper->log, LOG_WARNING, "bans: %s %s: Redis at %s: %s",
                  loaded ? "in force, but not saved to" : "nobody gets in until they are read from",
                  text_get(&keeper->key), keeper->link.url->shown, cause);
        text_clear(&keeper->last_complaint);
        text_add(&keeper->last_complaint, "%s", cause);
    }
}

static void *run(void *argument)
{
    BanKeeper *keeper = argument;
    while (!keeper->stop) {
        bool fine = look(keeper);
        report(keeper, fine);
        bool hurried = !bans_loaded(keeper->bans) || (fine && !keeper->in_step);
        bans_await_change(keeper->bans, keeper->in_step ? keeper->own_version : UINT64_MAX,
                          hurried ? HURRIED_LOOK_EVERY_MS : LOOK_EVERY_MS);
    }
    return NULL;
}

BanKeeper *ban_keeper_start(Bans *bans, const RedisUrl *url, const Settings *settings,
                            const Log *log)
{
    json_object_seed(0); /* Jansson asks for this before there are threads. */
    BanKeeper *keeper = NEW(BanKeeper, 1);
    *keeper = (BanKeeper){.bans = bans,
                          .log = log,
                          .link.url = url,
                          .reported = json_object(),
                          .quorum = durability_quorum(settings)};
    text_add(&keeper->key, "%s:bans", settings->key_prefix);

    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (pthread_create(&keeper->thread, NULL, run, keeper) != 0) {
        log_write(log, LOG_ERROR, "bans: cannot start a thread");
        abort();
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return keeper;
}

void ban_keeper_stop(BanKeeper *keeper)
{
    if (!keeper)
        return;
    keeper->stop = true;
    bans_wake(keeper->bans);
}

void ban_keeper_close(BanKeeper *keeper)
{
    if (!keeper)
        return;
    ban_keeper_stop(keeper);
    pthread_join(keeper->thread, NULL);
    link_free(&keeper->link);
    text_free(&keeper->key);
    text_free(&keeper->stored_version);
    text_free(&keeper->last_complaint);
    json_decref(keeper->reported);
    free(keeper);
}
