#include "store/backup/transfer.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "store/scripts.h"

/* KEYS holds the parts in their order, then the lease, and then the passes. */

#define QUOTE(number) #number
#define QUOTED(number) QUOTE(number)

/* The fields and values of those passes that are homes. */
#define FIND_HOMES                                                                                 \
    "local passes, for_ever, homes = KEYS[5], ' " QUOTED(                                          \
        LEDGER_FOR_EVER) "', {}\n"                                                                 \
                         "local all = redis.call('TYPE', passes).ok == 'hash' and "                \
                         "redis.call('HGETALL', passes) or {}\n"                                   \
                         "for i = 2, #all, 2 do\n"                                                 \
                         "  if all[i]:sub(-#for_ever) == for_ever then\n"                          \
                         "    homes[#homes + 1] = all[i - 1]\n"                                    \
                         "    homes[#homes + 1] = all[i]:sub(1, -#for_ever - 1)\n"                 \
                         "  end\n"                                                                 \
                         "end\n"

/* A script and not a transaction, which a server's own ACL user may not start. */
static const char read_script[] =
    FIND_HOMES "local found = {'done'}\n"
               "for i = 1, 3 do\n"
               "  local kind = redis.call('TYPE', KEYS[i]).ok\n"
               "  if kind ~= 'none' and kind ~= 'hash' then\n"
               "    return {'refused', KEYS[i] .. ' is a ' .. kind .. ', and must be a hash'}\n"
               "  end\n"
               "  found[i + 1] = redis.call('HGETALL', KEYS[i])\n"
               "end\n"
               "found[5] = homes\n"
               "return found\n";

/* The claim is stamped later than any holder's, so that one who wakes finds a successor. */
static const char claim_script[] =
    "local meta, lease = KEYS[1], KEYS[4]\n"
    "local token, lease_ms, replace, force, take = unpack(ARGV)\n"
    "local function get(field)\n"
    "  return redis.call('TYPE', meta).ok == 'hash' and redis.call('HGET', meta, field) or ''\n"
    "end\n"
    "if force == '0' and redis.call('EXISTS', lease) == 1 then return {'held', get('address')} "
    "end\n"
    "if replace == '0' and redis.call('EXISTS', unpack(KEYS, 1, 3)) > 0 then\n"
    "  return {'refused', 'it is already stored'}\n"
    "end\n"
    "local now = redis.call('TIME')\n"
    "local before = tonumber(string.match(get('taken_at_ms'), '^%d+$') or 0)\n"
    "local taken_at = string.format('%.0f', math.max(before < 2^52 and before + 1 or 0,\n"
    "  now[1] * 1000 + math.floor(now[2] / 1000)))\n"
    "if take == '1' then redis.call('SET', lease, token .. ' ' .. taken_at, 'PX', lease_ms) end\n"
    "return {'done', taken_at}\n";

/* Redis does not roll a script back. So this checks first, and its first write is a SET, which a
 * full or read-only Redis refuses. Writes go in batches, because `unpack` fails near 8,000. */
static const char write_script[] = LUA_TRY
    "if slot_is_leaving() then return try_again end\n" FIND_HOMES
    "local meta, lease = KEYS[1], KEYS[4]\n"
    "local token, lease_ms, taken_at, format, commit, clock, next_record = unpack(ARGV, 1, 7)\n"
    "if redis.call('GET', lease) ~= token .. ' ' .. taken_at then return {'held', ''} end\n"
    "for verb, words in pairs(redis.acl_check_cmd and {HSET = {'a', 'b'}, DEL = {}, HLEN = {},\n"
    "                         HDEL = {'a'}} or {}) do\n"
    "  if not redis.acl_check_cmd(verb, meta, unpack(words)) then\n"
    "    return {err = 'NOPERM this user may not run ' .. verb}\n"
    "  end\n"
    "end\n"
    "redis.call('SET', lease, token .. ' ' .. taken_at, 'PX', lease_ms)\n"
    "redis.call('DEL', unpack(KEYS, 1, 3))\n"
    "local from = 11\n"
    "for part = 1, 3 do\n"
    "  local last = from + tonumber(ARGV[7 + part]) - 1\n"
    "  for first = from, last, 1000 do\n"
    "    redis.call('HSET', KEYS[part], unpack(ARGV, first, math.min(first + 999, last)))\n"
    "  end\n"
    "  from = last + 1\n"
    "end\n"
    "if #all == 0 then redis.call('DEL', passes) end\n"
    "for i = 1, #homes, 2 do redis.call('HDEL', passes, homes[i]) end\n"
    "for i = from, #ARGV, 2 do redis.call('HSET', passes, ARGV[i], ARGV[i + 1] .. for_ever) end\n"
    "redis.call('HSET', meta, 'format', format, 'commit', commit, 'clock_ms', clock,\n"
    "  'next_record', next_record, 'holder', token, 'address', '', 'taken_at_ms', taken_at,\n"
    "  'characters', redis.call('HLEN', KEYS[2]), 'corpses', redis.call('HLEN', KEYS[3]))\n"
    "return {'done'}\n";

static Request begin_request(const Keys *keys)
{
    Request request = {0};
    const char *words[] = {"5",           keys->meta,  keys->characters,
                           keys->corpses, keys->lease, keys->passes};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        request_add(&request, words[i]);
    return request;
}

static void add_number(Request *request, Keys *keys, uint64_t number)
{
    request_add(request, arena_format(&keys->arena, "%" PRIu64, number));
}

static void add_entries(Request *request, const Entries *entries)
{
    for (uint32_t i = 0; i < entries->count; i++) {
        request_add_bytes(request, entries->items[i].field, entries->items[i].field_size);
        request_add_bytes(request, entries->items[i].value, entries->items[i].value_size);
    }
}

/* Frees the request. */
static redisReply *run(Link *link, const char *script, Request *request)
{
    char hash[SCRIPT_HASH_SIZE] = "";
    redisReply *reply = link_run(link, script, hash, request);
    request_free(request);
    return reply;
}

static Entry entry_of(const redisReply *hash, size_t index)
{
    const redisReply *field = hash->element[2 * index];
    const redisReply *value = hash->element[2 * index + 1];
    return (Entry){field->str, value->str, field->len, value->len};
}

static bool read_stamp(Keys *keys, Entry entry, BackupWorld *world)
{
    uint64_t format = STORE_FORMAT;
    uint64_t *number = backup_field_is(entry, "format")        ? &format
                       : backup_field_is(entry, "commit")      ? &world->commit
                       : backup_field_is(entry, "clock_ms")    ? &world->clock_ms
                       : backup_field_is(entry, "next_record") ? &world->next_record
                                                               : NULL;
    Text *error = &keys->link->error;
    text_clear(error);
    if (number && (!record_read_number(entry.value, entry.value_size, number) || *number >> 53))
        text_add(error, "%s, field `%s`: it must be a whole number", keys->meta, entry.field);
    else if (format > STORE_FORMAT)
        text_add(error, "%s has format %s, and this gloam reads format %d; use a newer one",
                 keys->meta, entry.value, STORE_FORMAT);
    return !error->length;
}

static KeysAnswer keep_world(Keys *keys, redisReply **hashes, const char *name, Backup *backup)
{
    if (!hashes[PART_META]->elements && !hashes[PART_CHARACTERS]->elements &&
        !hashes[PART_CORPSES]->elements)
        return KEYS_MISSING;
    BackupWorld *world = backup_add_world(backup, name);
    for (Part part = 0; part < PART_COUNT; part++) {
        for (size_t i = 0; i < hashes[part]->elements / 2; i++) {
            Entry entry = entry_of(hashes[part], i);
            if (part != PART_META || !backup_is_stamp(entry))
                backup_add_entry(backup, &world->parts[part], entry);
            else if (!read_stamp(keys, entry, world))
                return KEYS_REFUSED;
        }
    }
    for (size_t i = 0; i < hashes[PART_COUNT]->elements / 2; i++)
        if (backup_is_home(entry_of(hashes[PART_COUNT], i)))
            backup_add_entry(backup, &world->homes, entry_of(hashes[PART_COUNT], i));
    return KEYS_DONE;
}

KeysAnswer transfer_read(Keys *keys, const char *name, Backup *backup)
{
    Request request = begin_request(keys);
    redisReply *reply = run(keys->link, read_script, &request);
    KeysAnswer answer = keys_answer_in(keys, reply);
    if (answer == KEYS_DONE)
        answer = keep_world(keys, reply->element + 1, name, backup);
    freeReplyObject(reply);
    return answer;
}

static KeysAnswer claim(Keys *keys, ClaimRules rules, bool take)
{
    Request request = begin_request(keys);
    request_add(&request, keys->token);
    const uint64_t numbers[] = {keys->lease_ms, rules.replace, rules.force, take};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        add_number(&request, keys, numbers[i]);
    redisReply *reply = run(keys->link, claim_script, &request);
    KeysAnswer answer = keys_answer_in(keys, reply);
    if (answer == KEYS_DONE)
        record_read_number(reply->element[1]->str, reply->element[1]->len, &keys->taken_at_ms);
    freeReplyObject(reply);
    return answer;
}

KeysAnswer transfer_claim(Keys *keys, ClaimRules rules)
{
    return claim(keys, rules, true);
}

KeysAnswer transfer_ask(Keys *keys, ClaimRules rules)
{
    return claim(keys, rules, false);
}

KeysAnswer transfer_write(Keys *keys, const BackupWorld *world)
{
    Request request = begin_request(keys);
    request_add(&request, keys->token);
    const uint64_t numbers[] = {keys->lease_ms, keys->taken_at_ms, STORE_FORMAT,
                                world->commit,  world->clock_ms,   world->next_record};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        add_number(&request, keys, numbers[i]);
    for (Part part = 0; part < PART_COUNT; part++)
        add_number(&request, keys, (uint64_t)2 * world->parts[part].count);
    for (Part part = 0; part < PART_COUNT; part++)
        add_entries(&request, &world->parts[part]);
    add_entries(&request, &world->homes);
    redisReply *reply = run(keys->link, write_script, &request);
    KeysAnswer answer = keys_answer_in(keys, reply);
    freeReplyObject(reply);
    return answer;
}

bool transfer_read_bans(Link *link, const char *key_prefix, Backup *backup, uint32_t *left_out)
{
    const char *key = arena_format(&backup->arena, "%s:bans", key_prefix);
    redisReply *hash = link_call(link, WORDS("HGETALL", key));
    if (!hash)
        return false;
    Text problem = {0};
    for (size_t i = 0; i < hash->elements / 2; i++) {
        Entry entry = entry_of(hash, i);
        if (backup_is_ban(entry, &problem) && strlen(entry.field) == entry.field_size)
            backup_add_entry(backup, &backup->bans, entry);
        else
            *left_out += !backup_field_is(entry, "version");
    }
    text_free(&problem);
    freeReplyObject(hash);
    return true;
}

bool transfer_add_bans(Link *link, const char *key_prefix, const Backup *backup, uint32_t *added)
{
    /* A new version makes running servers read the bans again. */
    static const char script[] =
        "redis.call('HSET', KEYS[1], 'version', ARGV[1])\n"
        "local added = 0\n"
        "for i = 2, #ARGV, 2 do\n"
        "  added = added + redis.call('HSETNX', KEYS[1], ARGV[i], ARGV[i + 1])\n"
        "end\n"
        "return added\n";
    Arena arena = {0};
    Request request = {0};
    request_add(&request, "1");
    request_add(&request, arena_format(&arena, "%s:bans", key_prefix));
    request_add(&request,
                arena_format(&arena, "%08x%08x", randombytes_random(), randombytes_random()));
    add_entries(&request, &backup->bans);
    redisReply *reply = run(link, script, &request);
    arena_free(&arena);
    if (!reply)
        return false;
    *added = (uint32_t)reply->integer;
    freeReplyObject(reply);
    return true;
}
