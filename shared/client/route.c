#include "client/route.h"

#include <stdlib.h>

#include "base/fix.h"
#include "client/gloam_client.h"

enum {
    LEAST_PATIENCE_MS = 400,
    PATIENCE_GROWS_MS = 100,
    WAIT_GROWS_MS = 100,
    /* A join passes any server, the first copy's and its own. More in a row may be a loop. */
    REDIRECTS_AT_ONCE = 3,
    /* A server that is loading the world is the one to ask, but one that has lost Redis is not. */
    ASKS_IN_A_ROW = 4,
};

static bool same(ENetAddress a, ENetAddress b)
{
    return a.host == b.host && a.port == b.port;
}

static bool is_home(const Route *route, ENetAddress address)
{
    for (uint32_t i = 0; i < route->homes.count; i++)
        if (same(route->homes.items[i], address))
            return true;
    return false;
}

static bool add_given(Route *route, Span text, Text *error)
{
    while (text.size && *text.bytes == ' ')
        text = (Span){text.bytes + 1, text.size - 1};
    Address address;
    if (!address_parse(text, &address) || address.port == 0) {
        text_add(error, "`%.*s` is not an address: write it as HOST:PORT.", (int)text.size,
                 text.bytes);
        return false;
    }
    if (route->given.count == ROUTE_MOST_GIVEN) {
        text_add(error, "At most %d servers can be given.", ROUTE_MOST_GIVEN);
        return false;
    }
    ARRAY_PUSH(route->given, address);
    uint32_t ips[HOST_MOST_ADDRESSES], count = hosts_look_up(address.host, ips);
    for (uint32_t i = 0; i < count; i++)
        if (!is_home(route, (ENetAddress){ips[i], address.port}))
            ARRAY_PUSH(route->homes, (ENetAddress){ips[i], address.port});
    return true;
}

/* A name with no address may be that of a server which is down, so one that has some is enough. */
bool route_start(Route *route, const char *servers, Text *error)
{
    for (const char *at = servers;; at++) {
        Span text = {at, (uint32_t)strcspn(at, ",")};
        if (!add_given(route, text, error))
            return false;
        at += text.size;
        if (!*at)
            break;
    }
    if (route->homes.count)
        route->current = route->homes.items[0];
    else
        text_add(error, "`%s` has no IPv4 address.", route->given.items[0].host);
    return route->homes.count > 0;
}

void route_free(Route *route)
{
    free(route->given.items);
    free(route->homes.items);
    free(route->fallbacks.items);
}

void route_set_fallbacks(Route *route, const Span *addresses, uint32_t count)
{
    route->fallbacks.count = route->turn = 0;
    for (uint32_t i = 0; i < count; i++) {
        Address address;
        if (address_parse(addresses[i], &address) && address.port)
            ARRAY_PUSH(route->fallbacks, address);
    }
}

void route_note_handshake(Route *route, uint32_t took_ms)
{
    route->answered = true;
    route->handshake_ms = took_ms;
}

bool route_note_playing(Route *route)
{
    bool changed = route->played.port && !same(route->played, route->current);
    route->played = route->current;
    route->guide = (ENetAddress){0};
    route->waits = route->silences = route->redirects = route->put_off = 0;
    return changed;
}

/* Until its lease lapses, the others go on sending clients to a dead server, so it must not cost
 * each of them long. The wait grows, in case it is only far away or busy. */
uint32_t route_patience_ms(const Route *route)
{
    bool has_choice =
        route->fallbacks.count || route->homes.count > 1 || !is_home(route, route->current);
    if (!has_choice)
        return ROUTE_SILENCE_MS;
    uint64_t trip_ms = route->answered ? route->handshake_ms : LEAST_PATIENCE_MS / 2;
    return (uint32_t)MIN(LEAST_PATIENCE_MS + 2 * trip_ms +
                             (uint64_t)route->silences * PATIENCE_GROWS_MS,
                         ROUTE_SILENCE_MS);
}

bool route_has_untried(const Route *route)
{
    return !route->answered && route->silences + 1 < route->homes.count;
}

/* With no look-ups, the one name that is known is that of a lone server in the options. */
static bool resolve(Route *route, const Address *address, uint64_t now_ms, ENetAddress *found)
{
    *found = (ENetAddress){.port = address->port};
    if (enet_address_set_host_ip(found, address->host) == 0)
        return true;
    if (route->look_up_names)
        found->host = hosts_find(route->hosts, address->host, now_ms);
    else if (route->given.count == 1 && strcmp(address->host, route->given.items[0].host) == 0)
        found->host = route->homes.items[0].host;
    return found->host != 0;
}

/* The next of: the fallbacks, the given addresses, the given names as they stand now, and where it
 * last played. It stays where it is if there is no other, or a look-up fails. */
static void take_turn(Route *route, uint64_t now_ms)
{
    uint32_t homes_from = route->fallbacks.count, names_from = homes_from + route->homes.count;
    uint32_t last = names_from + (route->look_up_names ? route->given.count : 0);
    for (uint32_t tried = 0; tried <= last; tried++) {
        uint32_t turn = route->turn++ % (last + 1);
        ENetAddress next = route->played;
        const Address *named = NULL;
        if (turn < homes_from)
            named = &route->fallbacks.items[turn];
        else if (turn < names_from)
            next = route->homes.items[turn - homes_from];
        else if (turn < last)
            named = &route->given.items[turn - names_from];
        if (named && !resolve(route, named, now_ms, &next)) {
            if (route->look_up_names)
                return;
        } else if (next.port && !same(next, route->current) &&
                   (turn < names_from || !is_home(route, next))) {
            route->current = next;
            return;
        }
    }
}

/* Short while a hand-over or a takeover may be under way, and always spread out, so that a server
 * does not meet all of its clients at once. */
static uint32_t draw_wait_ms(Route *route, uint64_t now_ms)
{
    uint64_t tried_ms = now_ms - route->trying_since_ms;
    uint32_t longest_ms = tried_ms < 3000 ? 250 : tried_ms < 10000 ? 500 : 1000;
    route->waits = MIN(route->waits + 1, 100);
    uint32_t most_ms = MIN(route->waits * WAIT_GROWS_MS, longest_ms);
    return most_ms / 2 + rng_below(&route->rng, most_ms / 2);
}

static bool find_redirect(Route *route, const Closed *why, uint64_t now_ms, ENetAddress *found)
{
    Address address;
    if (address_parse(why->redirect, &address) && address.port)
        return resolve(route, &address, now_ms, found);
    /* Another world on the same server. */
    *found = route->current;
    return why->reason == GLOAM_REASON_MOVED && why->world.size;
}

/* In a loop it pauses every few redirects, and every other time asks some other server. */
static bool follow(Route *route, ENetAddress target, bool was_playing, uint64_t now_ms)
{
    uint32_t hop = ++route->redirects;
    bool pauses = hop % (REDIRECTS_AT_ONCE + 1) == 0;
    route->next_try_ms = now_ms + (pauses ? draw_wait_ms(route, now_ms) : 0);
    route->put_off = 0;
    if (hop % (2 * (REDIRECTS_AT_ONCE + 1)) == 0) {
        take_turn(route, now_ms);
        return false;
    }
    /* One that hands its players over is about to go. */
    route->guide = was_playing ? (ENetAddress){0} : route->current;
    route->current = target;
    return true;
}

/* Whoever sent it here is alive, and will be among the first to know better. But every other time
 * it asks another, since that one may be cut off from the rest. */
static void leave_silence(Route *route, uint64_t now_ms)
{
    ENetAddress silent = route->current;
    if (++route->silences % 2 && route->guide.port && !same(route->guide, silent))
        route->current = route->guide;
    else
        take_turn(route, now_ms);
    route->guide = (ENetAddress){0};
    route->next_try_ms =
        now_ms + (same(route->current, silent) ? draw_wait_ms(route, now_ms)
                                               : rng_below(&route->rng, WAIT_GROWS_MS));
}

bool route_choose(Route *route, const Closed *why, bool was_playing, uint64_t now_ms)
{
    ENetAddress target;
    if (find_redirect(route, why, now_ms, &target))
        return follow(route, target, was_playing, now_ms);
    route->redirects = 0;
    if (why->reason == GLOAM_REASON_SILENCE) {
        leave_silence(route, now_ms);
        return false;
    }
    bool lacks_world = why->reason == GLOAM_REASON_SHUTDOWN || why->reason == GLOAM_REASON_MOVED;
    bool stays = why->reason == GLOAM_REASON_NOT_READY ? ++route->put_off % ASKS_IN_A_ROW != 0
                                                       : was_playing && !lacks_world;
    if (!stays)
        take_turn(route, now_ms);
    route->next_try_ms = now_ms + draw_wait_ms(route, now_ms);
    return false;
}
