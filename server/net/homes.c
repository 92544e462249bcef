/* Which copy of a world a name lives in.
 *
 * The first copy decides, and keeps the answer in its ledger. So there is one writer, under a
 * lease, and the answer does not depend on the process that was asked or on how many copies there
 * are by now. A line's value is a list of copies' numbers, two bytes each with the high one first.
 * The first that there still is counts, so a name whose copy has gone gets another until it is
 * back. */
#include "base/clock.h"
#include "net/internal.h"

enum {
    MOST_HOMES = LEDGER_DIGEST_BYTES / 2,
    /* Longer than another server takes to let a player in and to report it. */
    SENT_COUNTS_FOR_MS = 1500,
};

static uint32_t home_at(const LedgerDigest *homes, size_t index)
{
    return (uint32_t)homes->bytes[2 * index] << 8 | homes->bytes[2 * index + 1];
}

static void add_home(LedgerDigest *homes, uint32_t copy)
{
    size_t at = 0;
    while (at + 1 < MOST_HOMES && home_at(homes, at))
        at++;
    homes->bytes[2 * at] = (uint8_t)(copy >> 8);
    homes->bytes[2 * at + 1] = (uint8_t)copy;
}

static bool is_sibling(const NetWorld *world, const NetWorld *first)
{
    return world->copy_of && world->copy <= first->copies &&
           strcmp(world->copy_of, first->copy_of) == 0;
}

static NetWorld *find_copy(const NetWorld *first, uint32_t number)
{
    const Net *net = first->net;
    for (uint32_t i = 0; i < net->worlds.count; i++)
        if (net->worlds.items[i]->copy == number && is_sibling(net->worlds.items[i], first))
            return net->worlds.items[i];
    return NULL;
}

static NetWorld *find_home(const NetWorld *first, const LedgerDigest *homes)
{
    NetWorld *home = NULL;
    for (size_t i = 0; !home && i < MOST_HOMES && home_at(homes, i); i++)
        home = find_copy(first, home_at(homes, i));
    return home;
}

/* Such as one from before the world had copies. */
static bool has_character(const NetWorld *world, const char *name)
{
    CharacterId id = world_character_named(world->state, name);
    return id != NO_CHARACTER && !world->state->characters.items[id].guest;
}

static uint32_t crowd_in(const NetWorld *world)
{
    if (world->state)
        return world->members.count + world->joins.count;
    return world->players_elsewhere +
           (world->net->gate.now_ms < world->sent_until_ms ? world->sent : 0);
}

static void count_as_sent(NetWorld *world)
{
    uint64_t now_ms = world->net->gate.now_ms;
    if (now_ms >= world->sent_until_ms) {
        world->sent = 0;
        world->sent_until_ms = now_ms + SENT_COUNTS_FOR_MS;
    }
    world->sent++;
}

static NetWorld *find_emptiest(NetWorld *first)
{
    const Net *net = first->net;
    NetWorld *best = first;
    for (uint32_t i = 0; i < net->worlds.count; i++) {
        NetWorld *world = net->worlds.items[i];
        if (is_sibling(world, first) && directory_listing(world).open &&
            crowd_in(world) < crowd_in(best))
            best = world;
    }
    return best;
}

/* The name picks a copy, which spreads players evenly whatever the hour at which they first came,
 * and gives the same answer again if a crash loses the line. So while nothing can be saved, that
 * pick stands. The last quarter of a copy is kept for those who already live there. */
static NetWorld *choose_home(NetWorld *first, LedgerDigest key)
{
    uint32_t hash = (uint32_t)key.bytes[0] << 16 | (uint32_t)key.bytes[1] << 8 | key.bytes[2];
    NetWorld *picked = find_copy(first, 1 + hash % first->copies);
    if (picked && (!first->saving || (directory_listing(picked).open &&
                                      4 * crowd_in(picked) < 3 * first->max_players)))
        return picked;
    return find_emptiest(first);
}

/* NULL after turning the hello away. */
static NetWorld *find_new_home(Session *session, NetWorld *first, const Hello *hello,
                               LedgerDigest key)
{
    Ticket unused;
    if (!credentials_check(session, first, hello, true, &unused))
        return NULL;
    bool known = has_character(first, session->name);
    NetWorld *home = known ? first : choose_home(first, key);
    if (!known && directory_listing(home).players >= first->max_players) {
        session_close(session, CLOSE_FULL, NULL, NULL);
        return NULL;
    }
    return home;
}

/* A guest has nothing to come back to. But a token must lead to only one copy, for as long as a
 * server with any leeway could take it. */
static uint64_t home_until(const Policy *policy, const Hello *hello)
{
    if (!hello->guest)
        return LEDGER_FOR_EVER;
    if (policy->mode != ENTRY_TOKEN)
        return 0;
    return clock_unix_ms() / 1000 + policy->token_seconds + 2 * (uint64_t)ENTRY_MOST_LEEWAY_SECONDS;
}

static void refer(Session *session, const NetWorld *home, const Hello *hello)
{
    char referral[WIRE_REFERRAL_MAX_BYTES + 1];
    credentials_refer(home, session->name, hello->token, referral);
    session_close_with(session, (Closed){.reason = home->reason,
                                         .text = span_of(home->text),
                                         .redirect = span_of(home->redirect),
                                         .world = span_of(home->name),
                                         .referral = span_of(referral)});
}

void homes_route(Session *session, NetWorld *first, const Hello *hello)
{
    if (!first->state) {
        session_close(session, first->reason, first->text, first->redirect);
        return;
    }
    LedgerLine line = {.key = credentials_home_key(session->name)};
    const LedgerLine *kept = ledger_find(first->ledger, line.key, 0);
    if (kept)
        line = *kept;
    NetWorld *home = find_home(first, &line.value);
    Ticket unused;
    bool is_new = !home;
    if (is_new)
        home = find_new_home(session, first, hello, line.key);
    else if (!home->state && !credentials_check(session, first, hello, true, &unused))
        return;
    if (!home)
        return;
    if (home->state)
        entry_go(session, home, hello, true);
    else
        refer(session, home, hello);
    /* A line may last for ever, so nobody whom this server turned away leaves one. */
    if (home->state && session->state != SESSION_JOINING)
        return;
    uint64_t until = home_until(first->net->policy, hello);
    if (is_new) {
        count_as_sent(home);
        add_home(&line.value, home->copy);
    }
    if (until > (is_new ? 0 : line.until))
        ledger_put(first->ledger, (LedgerLine){line.key, line.value, MAX(until, line.until)});
}

const char *net_world_home(const NetWorld *first, const char *name)
{
    if (strlen(name) > NAME_MAX_BYTES)
        return NULL;
    const LedgerLine *kept = ledger_find(first->ledger, credentials_home_key(name), 0);
    const NetWorld *home = kept ? find_home(first, &kept->value) : NULL;
    return home ? home->name : has_character(first, name) ? first->name : NULL;
}

void homes_warn(const NetWorld *world)
{
    uint32_t names = 0, highest = 0;
    for (uint32_t i = 0; world->ledger && i < world->ledger->rows.count; i++) {
        const LedgerLine *line = ledger_line(world->ledger, i);
        uint32_t home = line->until == LEDGER_FOR_EVER ? home_at(&line->value, 0) : 0;
        names += home > MAX(world->copies, 1);
        highest = MAX(highest, home);
    }
    if (names)
        log_world(
            world->net->log, LOG_WARNING, world->name,
            "%u of its players live in copies that are not served. Their characters are kept, "
            "and they play others until `copies` is %u again",
            names, highest);
}
