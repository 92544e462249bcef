/* Kicks and bans. */
#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>

#include "base/clock.h"
#include "net/internal.h"

static void add_time_left(Text *text, uint64_t ms)
{
    static const struct {
        const char *name;
        uint64_t ms;
    } units[] = {{"day", 86400000}, {"hour", 3600000}, {"minute", 60000}, {"second", 1000}};
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) && ms < 2 * units[unit].ms)
        unit++;
    uint64_t count = MAX((ms + units[unit].ms - 1) / units[unit].ms, 1);
    text_add(text, " for %" PRIu64 " more %s%s", count, units[unit].name, count == 1 ? "" : "s");
}

static void close_with_reason(Session *session, CloseReason code, Text *text, const char *reason)
{
    if (reason && *reason)
        text_add(text, ": %s", reason);
    else
        text_add(text, ".");
    session_close(session, code, text_get(text), NULL);
    text_free(text);
}

bool eviction_bars(Session *session)
{
    Ban ban;
    Bans *bans = session->net->bans;
    if (!bans || !bans_find(bans, session->name, ntohl(session->peer->address.host), &ban))
        return false;
    if (session->world)
        credentials_end_pass(session->world, session->name);
    Text text = {0};
    uint64_t now_ms = clock_unix_ms();
    text_add(&text, "%s banned from this server", *ban.name ? "You are" : "Your address is");
    if (ban.until_ms)
        add_time_left(&text, ban.until_ms - MIN(now_ms, ban.until_ms));
    close_with_reason(session, CLOSE_BANNED, &text, ban.reason);
    return true;
}

/* Else one who was between connections could rejoin once the ban is lifted. */
static void end_passes_of_the_banned(Net *net)
{
    BanList list = bans_since(net->bans, net->bans_version);
    for (uint32_t i = 0; i < list.count; i++)
        for (uint32_t at = 0; *list.items[i].name && at < net->worlds.count; at++)
            credentials_end_pass(net->worlds.items[at], list.items[i].name);
    free(list.items);
}

void eviction_enforce(Net *net)
{
    uint64_t version = net->bans ? bans_version(net->bans) : 0;
    if (version == net->bans_version)
        return;
    end_passes_of_the_banned(net);
    net->bans_version = version;
    for (size_t i = 0; i < net->gate.in_use; i++)
        if (net->sessions[i].world)
            eviction_bars(&net->sessions[i]);
}

void net_set_bans(Net *net, Bans *bans)
{
    net->bans = bans;
}

bool net_world_may_open(const NetWorld *world)
{
    return !world->net->bans || bans_loaded(world->net->bans);
}

bool eviction_was_kicked(const NetWorld *world, const Session *session)
{
    for (uint32_t i = 0; i < MIN(world->kicks, COUNT_OF(world->kicked)); i++)
        if (sodium_memcmp(world->kicked[i], session->resume_hash, SECRET_HASH_BYTES) == 0)
            return true;
    return false;
}

bool net_world_kick(NetWorld *world, const char *name, const char *reason)
{
    Net *net = world->net;
    bool found = false;
    if (strlen(name) <= NAME_MAX_BYTES)
        credentials_end_pass(world, name);
    for (size_t i = 0; i < net->gate.in_use; i++) {
        if (net->sessions[i].world != world || !entry_same_name(net->sessions[i].name, name))
            continue;
        memcpy(world->kicked[world->kicks++ % COUNT_OF(world->kicked)],
               net->sessions[i].resume_hash, SECRET_HASH_BYTES);
        Text text = {0};
        text_add(&text, "You were removed from the game");
        close_with_reason(&net->sessions[i], CLOSE_KICKED, &text, reason);
        found = true;
    }
    return found;
}
