/* scripts.h: the Lua that changes a world's keys. keys.c gives the arguments. */
#pragma once

/* Both take all five keys, or during a migration `meta` alone, and then leave the lease alone. */
extern const char take_script[], commit_script[];
/* Both take the lease alone. */
extern const char lease_script[], release_script[];

/* Defines `try`, which is redis.call but gives nil for a key that the node does not serve. A node
 * from which a slot is migrating serves only the keys that it has. It stops serving one the moment
 * that it is emptied, even in the middle of a script, and can make no new one. */
#define LUA_TRY                                                                                    \
    "local function try(...)\n"                                                                    \
    "  local reply = redis.pcall(...)\n"                                                           \
    "  if type(reply) ~= 'table' or not reply.err then return reply end\n"                         \
    "  if not string.find(reply.err, 'non local') then return redis.call(...) end\n"               \
    "end\n"                                                                                        \
    "local function slot_is_leaving() return not try('EXISTS', KEYS[1] .. ':none') end\n"          \
    "local try_again = {err = 'TRYAGAIN the slot is migrating'}\n"
