#include "store/keys.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "store/record.h"

/* Redis does not roll a script back, so each one checks first and writes last. Its first write is
 * a SET: a full Redis refuses that, but lets a script that began with a DEL write on freely. */

#define LUA_START                                                                                  \
    "local meta, lease, corpses, characters, passes = unpack(KEYS)\n"                              \
    "local token, address, lease_ms, format = unpack(ARGV, 1, 4)\n"                                \
    "for i, wanted in ipairs{'hash', 'string', 'hash', 'hash', 'hash'} do\n"                       \
    "  local found = redis.call('TYPE', KEYS[i]).ok\n"                                             \
    "  if found ~= 'none' and found ~= wanted then\n"                                              \
    "    return {'refused', KEYS[i] .. ' is a ' .. found .. ', and must be a ' .. wanted}\n"       \
    "  end\n"                                                                                      \
    "end\n"                                                                                        \
    "for _, verb in ipairs(redis.acl_check_cmd and {'HSET', 'HDEL', 'DEL', 'HLEN'} or {}) do\n"    \
    "  local words = ({HSET = {'a', 'b'}, HDEL = {'a'}})[verb] or {}\n"                            \
    "  if not redis.acl_check_cmd(verb, meta, unpack(words)) then\n"                               \
    "    return {err = 'NOPERM this user may not run ' .. verb}\n"                                 \
    "  end\n"                                                                                      \
    "end\n"                                                                                        \
    "local function get(field) return redis.call('HGET', meta, field) end\n"                       \
    "local function whole(field, fallback)\n"                                                      \
    "  local text = get(field)\n"                                                                  \
    "  if not text then return fallback end\n"                                                     \
    "  return string.match(text, '^%d+$') and tonumber(text) < 2^53 and tonumber(text)\n"          \
    "end\n"                                                                                        \
    "local function digits(number) return string.format('%.0f', number) end\n"                     \
    "local function stamp(taken_at, commit, clock, next_record)\n"                                 \
    "  redis.call('HSET', meta, 'format', format, 'commit', commit,\n"                             \
    "    'holder', token, 'address', address, 'taken_at_ms', taken_at,\n"                          \
    "    'clock_ms', clock, 'next_record', next_record, 'passes', redis.call('HLEN', passes),\n"   \
    "    'corpses', redis.call('HLEN', corpses), 'characters', redis.call('HLEN', characters))\n"  \
    "end\n"                                                                                        \
    "local function renew(taken_at)\n"                                                             \
    "  redis.call('SET', lease, token .. ' ' .. taken_at, 'PX', lease_ms)\n"                       \
    "end\n"                                                                                        \
    "local leased, holder = redis.call('GET', lease), get('holder')\n"                             \
    "local leased_to, leased_at = string.match(leased or '', '^(%x+) (%d+)$')\n"                   \
    "local leased_to_another = leased and leased_to ~= token\n"                                    \
    "local held = {'held', get('address') or ''}\n"

/* Nothing renews a lease while the records are read, so the first one is longer by far more than
 * each of them takes. Otherwise two servers could take a large world from each other for ever. */
static const char take_script[] = LUA_START
    "local mode, stored = ARGV[5], redis.call('EXISTS', meta) == 1\n"
    "if (whole('format') or 0) > tonumber(format) then\n"
    "  return {'refused', meta .. ' has format ' .. get('format') ..\n"
    "    ', and this server reads format ' .. format .. '; use a newer gloam'}\n"
    "end\n"
    "for _, field in ipairs(stored and {'format', 'commit', 'clock_ms', 'next_record'} or {}) do\n"
    "  if not whole(field) then\n"
    "    return {'refused', meta .. ', field `' .. field .. '`: it must be a whole number'}\n"
    "  end\n"
    "end\n"
    "if leased_to_another and mode ~= 'force' then return held end\n"
    "if not stored and mode == 'stored' then return {'missing'} end\n"
    "local taken_at = whole('taken_at_ms') or 0\n"
    "if holder ~= token then\n"
    "  local now = redis.call('TIME')\n"
    "  taken_at = math.max(taken_at + 1, now[1] * 1000 + math.floor(now[2] / 1000))\n"
    "end\n"
    "local found = {digits(taken_at), digits(whole('commit', 0)), digits(whole('clock_ms', 0)),\n"
    "  digits(whole('next_record', 1))}\n"
    "local records = redis.call('HLEN', corpses) + redis.call('HLEN', characters)\n"
    "lease_ms = digits(lease_ms + math.floor(records / 5))\n"
    "renew(found[1])\n"
    "stamp(unpack(found))\n"
    "return {'done', unpack(found)}\n";

/* Another holder that came after this one is a successor, even when its lease has run out too. One
 * that came before shows that Redis has gone back in time, or has forgotten this one. Writes go in
 * batches, because `unpack` fails near 8,000 values. */
static const char commit_script[] = LUA_START
    "local taken_at, mode, previous, number, clock, next_record = unpack(ARGV, 5, 10)\n"
    "local mine = holder == token\n"
    "local function earlier(time) return time and tonumber(time) < tonumber(taken_at) end\n"
    "if holder and not mine and not earlier(whole('taken_at_ms')) then return held end\n"
    "if leased_to_another and not earlier(leased_at) then return held end\n"
    "local at = mine and whole('commit') or -1\n"
    "local intact = redis.call('HLEN', corpses) >= (whole('corpses') or 0) and\n"
    "  redis.call('HLEN', passes) >= (whole('passes') or 0) and\n"
    "  redis.call('HLEN', characters) >= (whole('characters') or 0)\n"
    "renew(taken_at)\n"
    "if at >= tonumber(number) then return {intact and 'done' or 'behind'} end\n"
    "if mode ~= 'whole' and (at ~= tonumber(previous) or not intact) then return {'behind'} end\n"
    "if mode == 'whole' then redis.call('DEL', corpses, characters, passes) end\n"
    "local from = 17\n"
    "local function write(verb, key, count)\n"
    "  local last = from + tonumber(count) - 1\n"
    "  for first = from, last, 1000 do\n"
    "    redis.call(verb, key, unpack(ARGV, first, math.min(first + 999, last)))\n"
    "  end\n"
    "  from = last + 1\n"
    "end\n"
    "write('HDEL', corpses, ARGV[11])\n"
    "write('HSET', corpses, ARGV[12])\n"
    "write('HSET', characters, ARGV[13])\n"
    "write('HDEL', passes, ARGV[14])\n"
    "write('HSET', passes, ARGV[15])\n"
    "if ARGV[16] ~= '' then redis.call('HSET', meta, 'progress', ARGV[16]) end\n"
    "stamp(taken_at, number, clock, next_record)\n"
    "return {'done'}\n";

static const char release_script[] =
    "local leased_to = string.match(redis.call('GET', KEYS[2]) or '', '^%x+')\n"
    "if leased_to == ARGV[1] then redis.call('DEL', KEYS[2]) end\n"
    "return {'done'}\n";

void keys_init(Keys *keys, Link *link, const Settings *settings, const char *world,
               const char *address)
{
    const char *prefix = settings->key_prefix;
    *keys =
        (Keys){.link = link, .world = world, .address = address, .lease_ms = settings->lease_ms};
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
    freeReplyObject(records->progress);
    *records = (StoredRecords){0};
}

void writes_free(Writes *writes)
{
    request_free(&writes->corpses);
    request_free(&writes->characters);
    request_free(&writes->removed_corpses);
    request_free(&writes->passes);
    request_free(&writes->removed_passes);
    arena_free(&writes->arena);
}

/* A script's keys and arguments, and room for the numbers among them. */
typedef struct {
    Request request;
    char numbers[14][24];
    uint32_t number_count;
} Call;

static void add_number(Call *call, uint64_t number)
{
    char *text = call->numbers[call->number_count++];
    snprintf(text, sizeof *call->numbers, "%" PRIu64, number);
    request_add(&call->request, text);
}

static void begin_call(Call *call, const Keys *keys)
{
    *call = (Call){0};
    const char *words[] = {"5",          keys->meta,  keys->lease,  keys->corpses, keys->characters,
                           keys->passes, keys->token, keys->address};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        request_add(&call->request, words[i]);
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

static KeysAnswer take_lease(Keys *keys, TakeMode mode, StoredRecords *records)
{
    static const char *const modes[] = {
        [TAKE_IF_FREE] = "free", [TAKE_IF_STORED] = "stored", [TAKE_BY_FORCE] = "force"};
    Call call;
    begin_call(&call, keys);
    request_add(&call.request, modes[mode]);
    redisReply *reply = link_run(keys->link, take_script, keys->take_hash, &call.request);
    request_free(&call.request);

    KeysAnswer answer = keys_answer_in(keys, reply);
    uint64_t *found[] = {&keys->taken_at_ms, &keys->commit, &records->clock_ms,
                         &records->next_record};
    for (size_t i = 0; answer == KEYS_DONE && i < COUNT_OF(found); i++)
        record_read_number(text_at(reply, i + 1), strlen(text_at(reply, i + 1)), found[i]);
    freeReplyObject(reply);
    return answer;
}

/* The reads need no transaction. Should another server write between them, this one has lost the
 * world, and can never commit what it read. */
KeysAnswer keys_take(Keys *keys, TakeMode mode, StoredRecords *records)
{
    *records = (StoredRecords){0};
    KeysAnswer answer = take_lease(keys, mode, records);
    if (answer != KEYS_DONE)
        return answer;
    records->corpses = link_call(keys->link, WORDS("HGETALL", keys->corpses));
    records->characters = link_call(keys->link, WORDS("HGETALL", keys->characters));
    records->progress = link_call(keys->link, WORDS("HGET", keys->meta, "progress"));
    records->passes = link_call(keys->link, WORDS("HGETALL", keys->passes));
    bool read = records->corpses && records->characters && records->progress && records->passes;
    return read ? KEYS_DONE : KEYS_FAILED;
}

static KeysAnswer run_commit(Keys *keys, const Writes *writes, uint64_t number)
{
    Call call;
    begin_call(&call, keys);
    add_number(&call, keys->taken_at_ms);
    request_add(&call.request, writes->whole ? "whole" : "changes");
    add_number(&call, keys->commit);
    add_number(&call, number);
    add_number(&call, writes->clock_ms);
    add_number(&call, writes->next_record);
    const Request *parts[] = {&writes->removed_corpses, &writes->corpses, &writes->characters,
                              &writes->removed_passes, &writes->passes};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        add_number(&call, parts[i]->words.count);
    request_add(&call.request, writes->progress ? writes->progress : "");
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        for (uint32_t at = 0; at < parts[i]->words.count; at++)
            request_add_bytes(&call.request, parts[i]->words.items[at], parts[i]->sizes.items[at]);

    redisReply *reply = link_run(keys->link, commit_script, keys->commit_hash, &call.request);
    KeysAnswer answer = keys_answer_in(keys, reply);
    freeReplyObject(reply);
    request_free(&call.request);
    /* A key of the wrong type can be put right while the server plays on. */
    return answer == KEYS_REFUSED ? KEYS_FAILED : answer;
}

KeysAnswer keys_commit(Keys *keys, const Writes *writes)
{
    KeysAnswer answer = run_commit(keys, writes, keys->commit + 1);
    /* A refused commit uses up its number, so no two commits ever share one. */
    if (answer == KEYS_DONE || answer == KEYS_BEHIND)
        keys->commit++;
    return answer;
}

/* To the script this is the last commit, sent again. */
KeysAnswer keys_renew(Keys *keys)
{
    return run_commit(keys, &(Writes){0}, keys->commit);
}

void keys_release(Keys *keys)
{
    Call call;
    begin_call(&call, keys);
    freeReplyObject(link_run(keys->link, release_script, keys->release_hash, &call.request));
    request_free(&call.request);
}
