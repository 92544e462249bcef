#include "store/registry.h"

#include <pthread.h>
#include <signal.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/fix.h"
#include "base/wake.h"
#include "store/link.h"

enum { HURRIED_BEAT_MS = 40, DIGEST_BYTES = 16 };

struct Registry {
    const Log *log;
    pthread_t thread;
    uint64_t started_at_ms;

    pthread_mutex_t lock; /* Guards this group. */
    pthread_cond_t changed;
    json_t *entry;
    char *list, digest[2 * DIGEST_BYTES + 1];
    bool stop, urgent, hurry, turning, tried;
    RegistryNews news;

    Link link;
    Text key, field;
    char script_hash[SCRIPT_HASH_SIZE];
    Text stored_list; /* The field of this process's list, if Redis was last seen to have it. */
    RollKeeper keeper;
    bool failing;
    Text last_complaint;
};

/* Writes one entry, removes those that have lapsed and the lists that none names, and returns
 * Redis's clock, the entry that it replaced, and the fields that are left with their values. It
 * notes when it last removed an entry, for processes that start just afterwards. */
static const char beat_script[] =
    "local key, field, entry, list_field, list = KEYS[1], unpack(ARGV)\n"
    "local time = redis.call('TIME')\n"
    "local now = time[1] * 1000 + math.floor(time[2] / 1000)\n"
    "local found = {string.format('%.0f', now), redis.call('HGET', key, field) or ''}\n"
    "redis.call('HSET', key, field, found[1] .. ' ' .. entry)\n"
    "if list ~= '' then redis.call('HSET', key, list_field, list) end\n"
    "local all, named = redis.call('HGETALL', key), {}\n"
    "local swept = redis.call('HGET', key, '" ROLL_SWEPT "')\n"
    "local function keep(i, wanted)\n"
    "  if not wanted then return redis.call('HDEL', key, all[i]) end\n"
    "  found[#found + 1] = all[i]\n"
    "  found[#found + 1] = all[i + 1]\n"
    "end\n"
    "for i = 1, #all, 2 do\n"
    "  if string.find(all[i], '^" ROLL_PROCESS "') then\n"
    "    local at, lasts, digest = string.match(all[i + 1], '^(%d+) (%d+) (%x+) ')\n"
    "    local live = at and math.abs(now - at) <= tonumber(lasts)\n"
    "    if live then named['" ROLL_WORLDS "' .. digest] = true end\n"
    "    if not live then\n"
    "      swept = found[1]\n"
    "      redis.call('HSET', key, '" ROLL_SWEPT "', swept)\n"
    "    end\n"
    "    keep(i, live)\n"
    "  end\n"
    "end\n"
    "for i = 1, #all, 2 do\n"
    "  if string.find(all[i], '^" ROLL_WORLDS "') then keep(i, named[all[i]]) end\n"
    "end\n"
    "if swept then\n"
    "  found[#found + 1] = '" ROLL_SWEPT "'\n"
    "  found[#found + 1] = swept\n"
    "end\n"
    "return found\n";

/* The last one to leave takes the rest along. */
static const char leave_script[] =
    "redis.call('HDEL', KEYS[1], ARGV[1])\n"
    "for _, field in ipairs(redis.call('HKEYS', KEYS[1])) do\n"
    "  if string.find(field, '^" ROLL_PROCESS "') then return 0 end\n"
    "end\n"
    "return redis.call('DEL', KEYS[1])\n";

static redisReply *run_script(Registry *registry, const char *script, char *hash,
                              const char *const *arguments)
{
    Request request = {0};
    request_add(&request, "1");
    request_add(&request, text_get(&registry->key));
    for (; *arguments; arguments++)
        request_add(&request, *arguments);
    redisReply *reply =
        link_open(&registry->link) ? link_run(&registry->link, script, hash, &request) : NULL;
    request_free(&request);
    return reply;
}

static redisReply *send_entry(Registry *registry, Text *list_field)
{
    Arena arena = {0};
    pthread_mutex_lock(&registry->lock);
    json_object_set_new(registry->entry, "up_ms",
                        json_integer((json_int_t)(clock_now_ms() - registry->started_at_ms)));
    char *json = json_dumps(registry->entry, JSON_COMPACT);
    const char *entry =
        arena_format(&arena, "%u %s %s", registry->keeper.lease_ms, registry->digest, json);
    text_add(list_field, ROLL_WORLDS "%s", registry->digest);
    bool stored = strcmp(text_get(list_field), text_get(&registry->stored_list)) == 0;
    const char *list = stored ? "" : arena_copy_text(&arena, registry->list);
    pthread_mutex_unlock(&registry->lock);

    redisReply *reply =
        run_script(registry, beat_script, registry->script_hash,
                   WORDS(text_get(&registry->field), entry, text_get(list_field), list));
    free(json);
    arena_free(&arena);
    return reply;
}

static Roll *read_reply(Registry *registry, const redisReply *reply, const char *list_field)
{
    const char **texts = NEW(const char *, reply->elements);
    for (size_t i = 0; i < reply->elements; i++) {
        texts[i] = reply->element[i]->str ? reply->element[i]->str : "";
        if (i % 2 == 0 && strcmp(texts[i], list_field) == 0)
            text_add(&registry->stored_list, "%s", list_field);
    }
    Roll *roll = roll_read(&registry->keeper, &(Reading){.fields = texts + 2,
                                                         .count = reply->elements - 2,
                                                         .own_before = texts[1],
                                                         .redis_ms = strtoull(texts[0], NULL, 10),
                                                         .now_ms = clock_now_ms(),
                                                         .after_failure = registry->failing});
    free((void *)texts);
    return roll;
}

static void report(Registry *registry)
{
    const char *cause = registry->failing ? text_get(&registry->link.error) : "";
    if (strcmp(cause, text_get(&registry->last_complaint)) == 0)
        return;
    if (registry->failing)
        log_write(registry->log, LOG_WARNING, "fleet: cannot write %s: Redis at %s: %s",
                  text_get(&registry->key), registry->link.url->shown, cause);
    else
        log_write(registry->log, LOG_INFO, "fleet: in touch with Redis again");
    text_clear(&registry->last_complaint);
    text_add(&registry->last_complaint, "%s", cause);
}

static void beat(Registry *registry)
{
    uint64_t began_ms = clock_now_ms();
    Text list_field = {0};
    redisReply *reply = send_entry(registry, &list_field);
    text_clear(&registry->stored_list);
    Roll *roll =
        reply && reply->elements >= 2 ? read_reply(registry, reply, text_get(&list_field)) : NULL;
    freeReplyObject(reply);
    text_free(&list_field);
    registry->failing = !roll;
    report(registry);

    pthread_mutex_lock(&registry->lock);
    RegistryNews *news = &registry->news;
    if (roll) {
        roll_destroy(news->roll);
        *news = (RegistryNews){.roll = roll};
        registry->urgent |= !registry->stored_list.length;
    } else if (!news->failing_since_ms) {
        news->failing_since_ms = began_ms;
    }
    registry->tried = true;
    pthread_cond_broadcast(&registry->changed);
    pthread_mutex_unlock(&registry->lock);
}

static void wait_until(Registry *registry, uint64_t at_ms)
{
    struct timespec deadline = wake_deadline(at_ms);
    pthread_cond_timedwait(&registry->changed, &registry->lock, &deadline);
}

/* False if it is to stop. */
static bool await_beat(Registry *registry, uint64_t last_ms)
{
    uint32_t beat_ms = roll_beat_ms(registry->keeper.lease_ms);
    pthread_mutex_lock(&registry->lock);
    while (!registry->stop) {
        bool hurry = registry->hurry && !registry->failing;
        uint64_t due_ms = last_ms + (hurry ? MIN(beat_ms, HURRIED_BEAT_MS) : beat_ms);
        bool due = clock_now_ms() >= due_ms;
        if (registry->entry && registry->list && (registry->urgent || (due && registry->turning)))
            break;
        wait_until(registry, due ? clock_now_ms() + HURRIED_BEAT_MS : due_ms);
    }
    registry->urgent = registry->turning = false;
    bool going = !registry->stop;
    pthread_mutex_unlock(&registry->lock);
    return going;
}

static void *run(void *argument)
{
    Registry *registry = argument;
    for (uint64_t last_ms = 0; await_beat(registry, last_ms); last_ms = clock_now_ms())
        beat(registry);
    char hash[SCRIPT_HASH_SIZE] = "";
    if (!registry->failing)
        freeReplyObject(
            run_script(registry, leave_script, hash, WORDS(text_get(&registry->field))));
    return NULL;
}

Registry *registry_start(const RedisUrl *url, const Settings *settings, const char *id,
                         const Log *log)
{
    json_object_seed(0); /* Jansson asks for this before there are threads. */
    Registry *registry = NEW(Registry, 1);
    *registry = (Registry){.log = log,
                           .started_at_ms = clock_now_ms(),
                           .link.url = url,
                           .keeper = {.own_id = id, .lease_ms = settings->lease_ms}};
    text_add(&registry->key, "%s:fleet", settings->key_prefix);
    text_add(&registry->field, ROLL_PROCESS "%s", id);
    pthread_mutex_init(&registry->lock, NULL);
    wake_init(&registry->changed);

    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (pthread_create(&registry->thread, NULL, run, registry) != 0) {
        log_write(log, LOG_ERROR, "fleet: cannot start a thread");
        abort();
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return registry;
}

void registry_stop(Registry *registry)
{
    if (!registry)
        return;
    pthread_mutex_lock(&registry->lock);
    registry->stop = true;
    pthread_cond_broadcast(&registry->changed);
    pthread_mutex_unlock(&registry->lock);
}

void registry_close(Registry *registry)
{
    if (!registry)
        return;
    registry_stop(registry);
    pthread_join(registry->thread, NULL);
    pthread_cond_destroy(&registry->changed);
    pthread_mutex_destroy(&registry->lock);
    json_decref(registry->entry);
    free(registry->list);
    roll_destroy(registry->news.roll);
    link_free(&registry->link);
    text_free(&registry->key);
    text_free(&registry->field);
    text_free(&registry->stored_list);
    text_free(&registry->last_complaint);
    roll_keeper_free(&registry->keeper);
    free(registry);
}

void registry_set_list(Registry *registry, const WorldList *list)
{
    json_t *names = json_array();
    for (uint32_t i = 0; i < list->count; i++)
        json_array_append_new(names, json_string(list->names[i]));
    char *text = json_dumps(names, JSON_COMPACT);
    json_decref(names);
    uint8_t digest[DIGEST_BYTES];
    crypto_generichash(digest, sizeof digest, (const uint8_t *)text, strlen(text), NULL, 0);

    pthread_mutex_lock(&registry->lock);
    free(registry->list);
    registry->list = text;
    sodium_bin2hex(registry->digest, sizeof registry->digest, digest, sizeof digest);
    pthread_mutex_unlock(&registry->lock);
}

void registry_set_entry(Registry *registry, const Member *own, bool urgent)
{
    json_t *entry = member_encode(own);
    pthread_mutex_lock(&registry->lock);
    json_decref(registry->entry);
    registry->entry = entry;
    registry->urgent |= urgent;
    if (urgent)
        pthread_cond_broadcast(&registry->changed);
    pthread_mutex_unlock(&registry->lock);
}

RegistryNews registry_poll(Registry *registry, bool hurry)
{
    pthread_mutex_lock(&registry->lock);
    if (hurry && !registry->hurry)
        pthread_cond_broadcast(&registry->changed);
    registry->hurry = hurry;
    registry->turning = true;
    RegistryNews news = registry->news;
    registry->news.roll = NULL;
    pthread_mutex_unlock(&registry->lock);
    return news;
}

void registry_await_first(Registry *registry, uint32_t most_ms)
{
    uint64_t deadline_ms = clock_now_ms() + most_ms;
    pthread_mutex_lock(&registry->lock);
    while (!registry->tried && clock_now_ms() < deadline_ms)
        wait_until(registry, deadline_ms);
    pthread_mutex_unlock(&registry->lock);
}
