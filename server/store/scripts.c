#include "store/scripts.h"

#include "store/books.h"

/* The commit is longer than the 4,095 bytes that ISO C asks of a compiler. GCC and Clang have no
 * such limit. */
#pragma GCC diagnostic ignored "-Woverlength-strings"

/* Redis does not roll a script back, so each one checks first and writes last. Its first write is
 * a SET: a full Redis refuses that, but lets a script that began with a DEL write on freely.
 *
 * While a slot migrates, Redis refuses a script unless every key that it names exists on one node,
 * and an empty hash or a lapsed lease does not exist. So a script may name only `meta`. It then
 * goes ahead if each hash is either beside `meta` or, by the counts there, empty. The `holder` in
 * `meta` is what keeps an old holder out, so the lease may be on the other node. */

#define LUA_START                                                                                  \
    LUA_TRY                                                                                        \
    "local meta, stem, narrow = KEYS[1], string.sub(KEYS[1], 1, -5), #KEYS == 1\n"                 \
    "local lease, corpses = stem .. 'lease', stem .. 'corpses'\n"                                  \
    "local characters, passes = stem .. 'characters', stem .. 'passes'\n"                          \
    "local token, address, lease_ms, format = unpack(ARGV, 1, 4)\n"                                \
    "local here = {}\n"                                                                            \
    "for _, key in ipairs{meta, lease, corpses, characters, passes} do\n"                          \
    "  local wanted = key == lease and 'string' or 'hash'\n"                                       \
    "  local found = (try('TYPE', key) or {ok = 'none'}).ok\n"                                     \
    "  here[key] = found ~= 'none'\n"                                                              \
    "  if here[key] and found ~= wanted then\n"                                                    \
    "    return {'refused', key .. ' is a ' .. found .. ', and must be a ' .. wanted}\n"           \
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
    "if narrow and not here[meta] then return try_again end\n"                                     \
    "for _, part in ipairs(narrow and {'corpses', 'characters', 'passes'} or {}) do\n"             \
    "  if not here[stem .. part] and whole(part) ~= 0 then return try_again end\n"                 \
    "end\n"                                                                                        \
    "local function size(key) return try('HLEN', key) or 0 end\n"                                  \
    "local function digits(number) return string.format('%.0f', number) end\n"                     \
    "local function stamp(taken_at, commit, clock, next_record)\n"                                 \
    "  redis.call('HSET', meta, 'format', format, 'commit', commit,\n"                             \
    "    'holder', token, 'address', address, 'taken_at_ms', taken_at,\n"                          \
    "    'clock_ms', clock, 'next_record', next_record, 'passes', size(passes),\n"                 \
    "    'corpses', size(corpses), 'characters', size(characters))\n"                              \
    "end\n"                                                                                        \
    "local function renew(taken_at)\n"                                                             \
    "  if narrow then return redis.call('HSET', meta, 'format', get('format') or format) end\n"    \
    "  redis.call('SET', lease, token .. ' ' .. taken_at, 'PX', lease_ms)\n"                       \
    "end\n"                                                                                        \
    "local leased, holder = try('GET', lease), get('holder')\n"                                    \
    "local leased_to, leased_at = string.match(leased or '', '^(%x+) (%d+)$')\n"                   \
    "local leased_to_another = leased and leased_to ~= token\n"                                    \
    "local held = {'held', get('address') or ''}\n"

/* Nothing renews a lease while the records are read, so the first one is longer by far more than
 * each of them takes. Otherwise two servers could take a large world from each other for ever. */
const char take_script[] = LUA_START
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
    "local records = size(corpses) + size(characters)\n"
    "lease_ms = digits(lease_ms + math.floor(records / 5))\n"
    "renew(found[1])\n"
    "stamp(unpack(found))\n"
    "return {'done', found[1], found[2], found[3], found[4], lease_ms, holder or ''}\n";

/* Another holder that came after this one is a successor, even when its lease has run out too. One
 * that came before shows that Redis has gone back in time, or has forgotten this one. But a holder
 * whose taking has not reached the replicas has saved nothing, and so gives way to anyone who may
 * have: the last of the fixed arguments has the holder and the commit that it took over from.
 *
 * Even a commit that is sent again writes something, so that a WAIT after it covers the first.
 * The books come as totals, so Lua does no sums on them, and a second sending adds nothing.
 * Writes go in batches, because `unpack` fails near 8,000 values. On a node that the slot is
 * leaving, a `pin` keeps each hash from being empty until the last write to it. */
const char commit_script[] = LUA_START
    "local taken_at, mode, previous, number, clock, next_record = unpack(ARGV, 5, 10)\n"
    "local mine = holder == token\n"
    "local function earlier(time) return time and tonumber(time) < tonumber(taken_at) end\n"
    "if holder and not mine and not earlier(whole('taken_at_ms')) then return held end\n"
    "if leased_to_another and not earlier(leased_at) then return held end\n"
    "local found_holder, found_commit = string.match(ARGV[18], '^(.*) (%d+)$')\n"
    "if found_holder and holder and not mine and\n"
    "  (holder ~= found_holder or (whole('commit') or 0) > tonumber(found_commit)) then\n"
    "  return held\n"
    "end\n"
    "local at = mine and whole('commit') or -1\n"
    "local intact = size(corpses) >= (whole('corpses') or 0) and\n"
    "  size(passes) >= (whole('passes') or 0) and\n"
    "  size(characters) >= (whole('characters') or 0)\n"
    "renew(taken_at)\n"
    "if at >= tonumber(number) then return {intact and 'done' or 'behind'} end\n"
    "if mode ~= 'whole' and (at ~= tonumber(previous) or not intact) then return {'behind'} end\n"
    "local parts = {{corpses, ARGV[11], ARGV[12]}, {characters, '0', ARGV[13]},\n"
    "  {passes, ARGV[14], ARGV[15]}}\n"
    "local leaving, pin, from = slot_is_leaving(), token, 19\n"
    "-- If this user may not run HKEYS, fail now.\n"
    "local fields = (leaving or mode == 'whole') and redis.call('HKEYS', meta)\n"
    "for _, part in ipairs(leaving and parts or {}) do\n"
    "  if not here[part[1]] and part[3] ~= '0' then return try_again end\n"
    "end\n"
    "local function write(verb, key, count)\n"
    "  local last = from + tonumber(count) - 1\n"
    "  for first = from, (here[key] or verb == 'HSET') and last or 0, 1000 do\n"
    "    redis.call(verb, key, unpack(ARGV, first, math.min(first + 999, last)))\n"
    "  end\n"
    "  from = last + 1\n"
    "end\n"
    "for _, part in ipairs(parts) do\n"
    "  local key, pinned = part[1], leaving and here[part[1]]\n"
    "  if pinned then redis.call('HSET', key, pin, '') end\n"
    "  if mode == 'whole' and not leaving then redis.call('DEL', key) end\n"
    "  for _, field in ipairs(mode == 'whole' and pinned and redis.call('HKEYS', key) or {}) do\n"
    "    if field ~= pin then redis.call('HDEL', key, field) end\n"
    "  end\n"
    "  write('HDEL', key, part[2])\n"
    "  write('HSET', key, part[3])\n"
    "  if pinned then redis.call('HDEL', key, pin) end\n"
    "end\n"
    "for _, field in ipairs(mode == 'whole' and fields or {}) do\n"
    "  if field:find('^" BOOKS_FIELD_PREFIX "') then redis.call('HDEL', meta, field) end\n"
    "end\n"
    "write('HSET', meta, ARGV[16])\n"
    "if ARGV[17] ~= '' then redis.call('HSET', meta, 'progress', ARGV[17]) end\n"
    "stamp(taken_at, number, clock, next_record)\n"
    "return {'done'}\n";

const char lease_script[] =
    "local leased = redis.call('GET', KEYS[1])\n"
    "if leased and string.match(leased, '^%x+') ~= ARGV[1] then return {'held'} end\n"
    "redis.call('SET', KEYS[1], ARGV[1] .. ' ' .. ARGV[3], 'PX', ARGV[2])\n"
    "return {'done'}\n";

const char release_script[] =
    "local leased_to = string.match(redis.call('GET', KEYS[1]) or '', '^%x+')\n"
    "if leased_to == ARGV[1] then redis.call('DEL', KEYS[1]) end\n"
    "return {'done'}\n";
