#include "store/keys.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "base/clock.h"
#include "store/connection.h"
#include "store/record.h"
#include "store/scripts.h"

enum { WORDS_A_SECOND = 10000, MOST_DOUBLINGS = 6 };

void keys_init(Keys *keys, Link *link, const Settings *settings, const char *world,
               const char *address)
{
    const char *prefix = settings->key_prefix;
    *keys = (Keys){.link = link,
                   .world = world,
                   .address = address,
                   .lease_ms = settings->lease_ms,
                   .quorum = durability_quorum(settings)};
    keys->meta = arena_format(&keys->arena, "%s:{%s}:meta", prefix, world);
    keys->lease = arena_format(&keys->arena, "%s:{%s}:lease", prefix, world);
    keys->corpses = arena_format(&keys->arena, "%s:{%s}:corpses", prefix, world);
    keys->characters = arena_format(&keys->arena, "%s:{%s}:characters", prefix, world);
    keys->passes = arena_format(&keys->arena, "%s:{%s}:passes", prefix, world);
    uint8_t random[sizeof keys->token / 2];
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(keys->token, sizeof keys->token, random, sizeof random);
}

void keys_free(Keys *keys)
{
    arena_free(&keys->arena);
}

void stored_records_free(StoredRecords *records)
{
    freeReplyObject(records->corpses);
    freeReplyObject(records->characters);
    freeReplyObject(records->passes);
    freeReplyObject(records->meta);
    freeReplyObject(records->progress);
    *records = (StoredRecords){0};
}

void writes_free(Writes *writes)
{
    request_free(&writes->corpses);
    request_free(&writes->characters);
    request_free(&writes->removed_corpses);
    request_free(&writes->passes);
    request_free(&writes->books);
    request_free(&writes->removed_passes);
    arena_free(&writes->arena);
}

/* A script's keys and arguments, and room for the numbers among them. */
typedef struct {
    Request request;
    char numbers[16][24];
    uint32_t number_count;
} Call;

static void add_number(Call *call, uint64_t number)
{
    char *text = call->numbers[call->number_count++];
    snprintf(text, sizeof *call->numbers, "%" PRIu64, number);
    request_add(&call->request, text);
}

/* A `narrow` one names only `meta`. */
static void begin_call(Call *call, const Keys *keys, bool narrow)
{
    *call = (Call){0};
    const char *names[] = {keys->meta, keys->lease, keys->corpses, keys->characters, keys->passes};
    size_t count = narrow ? 1 : COUNT_OF(names);
    add_number(call, count);
    for (size_t i = 0; i < count; i++)
        request_add(&call->request, names[i]);
    request_add(&call->request, keys->token);
    request_add(&call->request, keys->address);
    add_number(call, keys->lease_ms);
    add_number(call, STORE_FORMAT);
}

static const char *text_at(const redisReply *reply, size_t index)
{
    return index < reply->elements && reply->element[index]->str ? reply->element[index]->str : "";
}

KeysAnswer keys_answer_in(Keys *keys, const redisReply *reply)
{
    static const char *const words[] = {[KEYS_DONE] = "done",
                                        [KEYS_HELD] = "held",
                                        [KEYS_MISSING] = "missing",
                                        [KEYS_BEHIND] = "behind"};
    if (!reply)
        return KEYS_FAILED;
    bool held = strcmp(text_at(reply, 0), words[KEYS_HELD]) == 0;
    snprintf(keys->holder.text, sizeof keys->holder.text, "%s", held ? text_at(reply, 1) : "");
    for (KeysAnswer answer = 0; answer < COUNT_OF(words); answer++)
        if (words[answer] && strcmp(text_at(reply, 0), words[answer]) == 0)
            return answer;
    text_clear(&keys->link->error);
    text_add(&keys->link->error, "%s", text_at(reply, 1));
    return KEYS_REFUSED;
}

static uint64_t number_at(const redisReply *reply, size_t index)
{
    uint64_t number = 0;
    record_read_number(text_at(reply, index), strlen(text_at(reply, index)), &number);
    return number;
}

static KeysAnswer run_on_lease(Keys *keys, const char *script, char *hash, uint64_t lease_ms)
{
    Call call = {0};
    request_add(&call.request, "1");
    request_add(&call.request, keys->lease);
    request_add(&call.request, keys->token);
    add_number(&call, lease_ms);
    add_number(&call, keys->taken_at_ms);
    redisReply *reply = link_run(keys->link, script, hash, &call.request);
    request_free(&call.request);
    KeysAnswer answer = keys_answer_in(keys, reply);
    freeReplyObject(reply);
    return answer;
}

/* One key can be written at any stage of a migration. */
static KeysAnswer lease_alone(Keys *keys, uint64_t lease_ms)
{
    return run_on_lease(keys, lease_script, keys->lease_hash, lease_ms);
}

static KeysAnswer await_replicas(Keys *keys)
{
    Replication replication = durability_await(keys->link, keys->quorum);
    keys->unreplicated = replication != REPLICAS_ENOUGH;
    if (!keys->unreplicated)
        *keys->found = '\0';
    return replication == REPLICAS_FAILED ? KEYS_FAILED : KEYS_DONE;
}

static KeysAnswer run_take(Keys *keys, TakeMode mode, bool narrow, StoredRecords *records)
{
    static const char *const modes[] = {
        [TAKE_IF_FREE] = "free", [TAKE_IF_STORED] = "stored", [TAKE_BY_FORCE] = "force"};
    Call call;
    begin_call(&call, keys, narrow);
    request_add(&call.request, modes[mode]);
    redisReply *reply = link_run(keys->link, take_script, keys->take_hash, &call.request);
    request_free(&call.request);

    KeysAnswer answer = keys_answer_in(keys, reply);
    if (answer == KEYS_DONE) {
        keys->taken_at_ms = number_at(reply, 1);
        keys->commit = number_at(reply, 2);
        records->clock_ms = number_at(reply, 3);
        records->next_record = number_at(reply, 4);
        snprintf(keys->found, sizeof keys->found, "%.32s %" PRIu64, text_at(reply, 6),
                 keys->commit);
        answer = await_replicas(keys);
    }
    if (answer == KEYS_DONE && narrow && lease_alone(keys, number_at(reply, 5)) == KEYS_FAILED)
        answer = KEYS_FAILED;
    freeReplyObject(reply);
    return answer;
}

static KeysAnswer name_holder(Keys *keys)
{
    redisReply *reply = link_call(keys->link, WORDS("HGET", keys->meta, "address"));
    if (!reply)
        return KEYS_FAILED;
    snprintf(keys->holder.text, sizeof keys->holder.text, "%s", reply->str ? reply->str : "");
    freeReplyObject(reply);
    return KEYS_HELD;
}

static KeysAnswer take_lease(Keys *keys, TakeMode mode, StoredRecords *records)
{
    KeysAnswer answer = run_take(keys, mode, false, records);
    if (answer != KEYS_FAILED || !keys->link->moving)
        return answer;
    answer = lease_alone(keys, keys->lease_ms);
    if (answer != KEYS_DONE)
        return answer == KEYS_HELD ? name_holder(keys) : answer;
    answer = run_take(keys, mode, true, records);
    if (answer != KEYS_DONE)
        keys_release(keys);
    return answer;
}

/* Redis gathers all of a hash before it sends any, so a large one is given time for that. */
static redisReply *read_hash(Keys *keys, const char *key)
{
    redisReply *fields = link_call(keys->link, WORDS("HLEN", key));
    if (!fields)
        return NULL;
    keys->link->extra_ms = (uint32_t)(2 * fields->integer / WORDS_A_SECOND * 1000);
    freeReplyObject(fields);
    redisReply *hash = link_call(keys->link, WORDS("HGETALL", key));
    keys->link->extra_ms = 0;
    return hash;
}

/* The reads need no transaction. Should another server write between them, this one has lost the
 * world, and can never commit what it read. */
KeysAnswer keys_take(Keys *keys, TakeMode mode, StoredRecords *records)
{
    *records = (StoredRecords){0};
    KeysAnswer answer = take_lease(keys, mode, records);
    if (answer != KEYS_DONE)
        return answer;
    records->corpses = read_hash(keys, keys->corpses);
    records->characters = read_hash(keys, keys->characters);
    records->progress = link_call(keys->link, WORDS("HGET", keys->meta, "progress"));
    records->passes = read_hash(keys, keys->passes);
    records->meta = link_call(keys->link, WORDS("HGETALL", keys->meta));
    bool read = records->corpses && records->characters && records->progress && records->passes &&
                records->meta;
    return read ? KEYS_DONE : KEYS_FAILED;
}

static KeysAnswer run_commit(Keys *keys, const Writes *writes, uint64_t number, bool narrow)
{
    Call call;
    begin_call(&call, keys, narrow);
    add_number(&call, keys->taken_at_ms);
    request_add(&call.request, writes->whole ? "whole" : "changes");
    add_number(&call, keys->commit);
    add_number(&call, number);
    add_number(&call, writes->clock_ms);
    add_number(&call, writes->next_record);
    const Request *parts[] = {&writes->removed_corpses, &writes->corpses, &writes->characters,
                              &writes->removed_passes,  &writes->passes,  &writes->books};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        add_number(&call, parts[i]->words.count);
    request_add(&call.request, writes->progress ? writes->progress : "");
    request_add(&call.request, keys->found);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        for (uint32_t at = 0; at < parts[i]->words.count; at++)
            request_add_bytes(&call.request, parts[i]->words.items[at], parts[i]->sizes.items[at]);

    redisReply *reply = link_run(keys->link, commit_script, keys->commit_hash, &call.request);
    KeysAnswer answer = keys_answer_in(keys, reply);
    freeReplyObject(reply);
    request_free(&call.request);
    if (answer == KEYS_DONE)
        return await_replicas(keys);
    /* A key of the wrong type can be put right while the server plays on. */
    return answer == KEYS_REFUSED ? KEYS_FAILED : answer;
}

/* The lease is kept even while the hashes are on two nodes and nothing can be saved, or the world
 * would be free for the taking when the migration ends. */
static KeysAnswer send_commit(Keys *keys, const Writes *writes, uint64_t number)
{
    KeysAnswer answer = run_commit(keys, writes, number, false);
    if (answer != KEYS_FAILED || !keys->link->moving)
        return answer;
    answer = run_commit(keys, writes, number, true);
    if (answer != KEYS_HELD && lease_alone(keys, keys->lease_ms) == KEYS_FAILED)
        return KEYS_FAILED;
    return answer;
}

/* Every try carries the whole commit. One that cannot be sent and run within the usual time would
 * fail for ever, even once Redis has it. Whole seconds, so that a small one never waits longer. */
static uint32_t extra_ms_for(const Keys *keys, const Writes *writes)
{
    uint64_t words = writes->corpses.words.count + writes->removed_corpses.words.count +
                     writes->characters.words.count + writes->passes.words.count +
                     writes->removed_passes.words.count;
    return (uint32_t)((words << MIN(keys->overruns, MOST_DOUBLINGS)) / WORDS_A_SECOND * 1000);
}

KeysAnswer keys_commit(Keys *keys, const Writes *writes)
{
    uint32_t extra_ms = extra_ms_for(keys, writes);
    uint64_t began_ms = clock_now_ms();
    keys->link->extra_ms = extra_ms;
    KeysAnswer answer = send_commit(keys, writes, keys->commit + 1);
    keys->link->extra_ms = 0;
    /* A prompt refusal, as from a Redis that is full or down, is no cause for more time. */
    bool overran = clock_now_ms() - began_ms > extra_ms + connection_usual_ms(keys->link) / 2;
    keys->overruns = answer == KEYS_FAILED ? keys->overruns + overran : 0;
    /* A refused commit uses up its number, so no two commits ever share one. */
    if (answer == KEYS_DONE || answer == KEYS_BEHIND)
        keys->commit++;
    return answer;
}

/* To the script this is the last commit, sent again. */
KeysAnswer keys_renew(Keys *keys)
{
    return send_commit(keys, &(Writes){0}, keys->commit);
}

void keys_release(Keys *keys)
{
    HolderAddress holder = keys->holder;
    run_on_lease(keys, release_script, keys->release_hash, 0);
    keys->holder = holder;
}
