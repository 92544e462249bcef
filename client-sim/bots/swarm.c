#include "bots/swarm.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "token/token.h"

/* Within the life that a server allows, unless it is set very short. */
enum { TOKEN_SECONDS = 30 };
enum {
    GOODBYE_MOST_MS = 3000,  /* How long one who leaves waits for the answers on their way. */
    JOINS_OWED_MOST_MS = 20, /* After a stall, it does not start all that are due at once. */
    /* A server sends to everybody at once, and inputs that fall due must not wait for all that. */
    READS_A_TURN = 64,
    FIRST_ANSWER_MOST_MS = 1000, /* How long the rest wait for the first to be let in. */
    STRANGERS = 9999999,         /* As many as a name has room for. Then the numbers go round. */
};

typedef struct {
    Bot *bot;
    Visit visit;
    Rng rng;
    uint32_t visits;
    bool present; /* It has a bot, or will have one again. */
} Member;

struct Swarm {
    SwarmPlan plan;
    Tally *tally;
    Scout *scout;
    GloamMapCache *maps;
    int poller;
    Member *members;
    /* By member, and apart from them, so that looking for those that are due touches little
     * memory. With no bot: when the next visit begins, or UINT64_MAX. */
    uint64_t *due_ns;
    uint32_t *due; /* Room for a list of members. */
    uint32_t wanted, started;
    uint32_t used; /* The most that `started` has been. */
    uint32_t remaining, strangers;
    uint64_t first_ns; /* When the first was started, while the rest wait for it. Otherwise 0. */
    uint64_t join_ns, pulse_ns; /* When the next of each is due. */
};

/* How many of the plan's first so many clients are this swarm's. */
static uint32_t own_share(const SwarmPlan *plan, uint32_t clients)
{
    return (clients + plan->parts - 1 - plan->part) / plan->parts;
}

Swarm *swarm_create(const SwarmPlan *plan, Tally *tally)
{
    int poller = epoll_create1(EPOLL_CLOEXEC);
    if (poller < 0)
        return NULL;
    Swarm *swarm = NEW(Swarm, 1);
    *swarm = (Swarm){.plan = *plan,
                     .tally = tally,
                     .scout = scout_create(),
                     .maps = gloam_map_cache_create(),
                     .poller = poller,
                     .join_ns = clock_now_ns() +
                                (uint64_t)plan->part * NS_A_SECOND / plan->joins_per_second};
    swarm->plan.parts = MAX(plan->parts, 1);
    swarm_want(swarm, plan->clients);
    swarm->members = NEW(Member, MAX(swarm->wanted, 1));
    swarm->due_ns = NEW(uint64_t, MAX(swarm->wanted, 1));
    swarm->due = NEW(uint32_t, MAX(swarm->wanted, 1));
    return swarm;
}

static void dismiss(Swarm *swarm, uint32_t index, bool for_good)
{
    Member *member = &swarm->members[index];
    uint64_t now_ns = clock_now_ns();
    bot_destroy(member->bot, now_ns);
    member->bot = NULL;
    for_good |= index >= swarm->started;
    swarm->due_ns[index] = for_good ? UINT64_MAX : now_ns + member->visit.away_ns;
    swarm->remaining -= for_good && member->present;
    member->present = !for_good;
}

void swarm_destroy(Swarm *swarm)
{
    if (!swarm)
        return;
    for (uint32_t i = 0; i < swarm->used; i++)
        dismiss(swarm, i, true);
    close(swarm->poller);
    gloam_map_cache_destroy(swarm->maps);
    free(swarm->scout);
    free(swarm->due_ns);
    free(swarm->due);
    free(swarm->members);
    free(swarm);
}

void swarm_want(Swarm *swarm, uint32_t clients)
{
    swarm->wanted = own_share(&swarm->plan, MIN(clients, swarm->plan.clients));
    while (swarm->started > swarm->wanted) {
        Member *member = &swarm->members[--swarm->started];
        if (member->bot)
            member->visit = (Visit){.ends_ns = clock_now_ns()};
        else
            dismiss(swarm, swarm->started, true);
    }
}

/* Where an entry of a list with commas starts. The count goes round. */
static const char *entry_at(const char *list, uint32_t index)
{
    uint32_t count = 1;
    for (const char *at = list; *at; at++)
        count += *at == ',';
    for (index %= count; index > 0; index--)
        list += strcspn(list, ",") + 1;
    return list;
}

/* A bot knows every server, and starts with its own. */
static Text servers_for(const char *list, uint32_t index)
{
    const char *own = entry_at(list, index);
    Text servers = {0};
    text_add(&servers, "%s", own);
    if (own > list)
        text_add(&servers, ",%.*s", (int)(own - list - 1), list);
    return servers;
}

static Text world_for(const char *list, uint32_t index)
{
    const char *own = list ? entry_at(list, index) : "";
    Text world = {0};
    text_add(&world, "%.*s", (int)strcspn(own, ","), own);
    return world;
}

bool swarm_is_guest(const SwarmPlan *plan, uint32_t index)
{
    return mix_picks(plan->guest_percent, index, plan->clients);
}

static void begin_visit(Swarm *swarm, uint32_t own_index)
{
    const SwarmPlan *plan = &swarm->plan;
    Member *member = &swarm->members[own_index];
    uint32_t index = own_index * plan->parts + plan->part, number = index;
    if (member->visits == 0)
        member->rng = rng_stream(plan->seed, SWARM_MOST_CLIENTS + index);
    bool guest = swarm_is_guest(plan, index), stranger = guest && member->visits > 0;
    if (stranger)
        number = swarm->strangers++ % (STRANGERS / plan->parts) * plan->parts + plan->part;
    /* The secret follows from the name, so that a later run gets the same character. */
    char name[40], secret[64];
    snprintf(name, sizeof name, "%.*s%c%u", SWARM_PREFIX_MOST_BYTES, plan->prefix,
             stranger ? '+' : '-', number + 1);
    snprintf(secret, sizeof secret, "gloam-sim secret %s", name);
    uint64_t seed = plan->seed + ((uint64_t)member->visits++ << 32);
    Text token = {0};
    Text servers = servers_for(plan->server, index), world = world_for(plan->world, index);
    if (plan->token_key && *plan->token_key)
        token_mint(&token, plan->token_key, name, world.length ? text_get(&world) : NULL,
                   clock_unix_ms() / 1000, TOKEN_SECONDS);
    BotOptions options = {.client = {.size = sizeof(GloamOptions),
                                     .server = text_get(&servers),
                                     .world = text_get(&world),
                                     .name = name,
                                     .secret = secret,
                                     .password = plan->password,
                                     .token = text_get(&token),
                                     .map_cache = swarm->maps,
                                     .give_up_ms = plan->give_up_ms,
                                     .guest = guest,
                                     .look_up_names = true,
                                     .loss_percent = plan->loss_percent,
                                     .latency_ms = plan->latency_ms,
                                     .jitter_ms = plan->jitter_ms,
                                     .network_seed = rng_scramble(seed) + index},
                          .behaviour = plan->behaviour ? plan->behaviour
                                                       : mix_deal(&plan->mix, index, plan->clients),
                          .seed = seed,
                          .index = index,
                          .scout = swarm->scout,
                          .tally = swarm->tally,
                          .watcher = plan->watcher};
    member->bot = bot_create(&options, clock_now_ns());
    member->visit = churn_draw_visit(&plan->churn, &member->rng, clock_now_ns());
    swarm->tally->visits++;
    text_free(&token);
    text_free(&servers);
    text_free(&world);
}

/* One that is still taking its leave comes back as soon as it has gone. */
static void start_bot(Swarm *swarm)
{
    uint32_t index = swarm->started++;
    if (swarm->used == 0 && swarm->plan.first_fetches_map)
        swarm->first_ns = clock_now_ns();
    swarm->used = MAX(swarm->used, swarm->started);
    if (swarm->members[index].present)
        return;
    swarm->members[index].present = true;
    swarm->remaining++;
    begin_visit(swarm, index);
    swarm->due_ns[index] = 0;
}

static bool awaits_first(Swarm *swarm, uint64_t now_ns)
{
    const Bot *first = swarm->first_ns ? swarm->members[0].bot : NULL;
    int32_t status = first ? gloam_client_status(bot_client(first)) : GLOAM_STATUS_CLOSED;
    if (status == GLOAM_STATUS_LOADING ||
        (status == GLOAM_STATUS_CONNECTING &&
         now_ns < swarm->first_ns + (uint64_t)FIRST_ANSWER_MOST_MS * NS_A_MS))
        return true;
    swarm->first_ns = 0;
    return false;
}

static void start_those_due(Swarm *swarm)
{
    uint64_t now_ns = clock_now_ns(), owed_most_ns = (uint64_t)JOINS_OWED_MOST_MS * NS_A_MS;
    if (now_ns > swarm->join_ns + owed_most_ns)
        swarm->join_ns = now_ns - owed_most_ns;
    while (swarm->started < swarm->wanted && swarm->join_ns <= now_ns &&
           !awaits_first(swarm, now_ns)) {
        swarm->join_ns += (uint64_t)swarm->plan.parts * NS_A_SECOND / swarm->plan.joins_per_second;
        start_bot(swarm);
    }
}

/* One that is out of play goes on trying, so that churn hides no refusal and no outage. */
static bool end_visit(Swarm *swarm, uint32_t index, uint64_t now_ns)
{
    const Member *member = &swarm->members[index];
    const Visit *visit = &member->visit;
    if (now_ns < visit->ends_ns || !bot_playing(member->bot))
        return false;
    if (visit->vanishes) {
        bot_cut_off(member->bot, now_ns);
        swarm->tally->vanished++;
    } else if (bot_settled(member->bot) || (now_ns - visit->ends_ns) / NS_A_MS >= GOODBYE_MOST_MS) {
        swarm->tally->left++;
    } else {
        return false;
    }
    dismiss(swarm, index, false);
    return true;
}

/* After any call into a bot, which may have changed its socket or its schedule. */
static void review(Swarm *swarm, uint32_t index, BotMode mode, uint64_t now_ns)
{
    const Bot *bot = swarm->members[index].bot;
    const GloamClient *client = bot_client(bot);
    int32_t status = gloam_client_status(client);
    if (status == GLOAM_STATUS_CLOSED || (mode == BOT_FINISHING && bot_settled(bot))) {
        dismiss(swarm, index, mode == BOT_FINISHING || !swarm->plan.churn.stay_ms);
        return;
    }
    if (mode != BOT_FINISHING && end_visit(swarm, index, now_ns))
        return;
    swarm->due_ns[index] = bot_due_ns(bot);
    /* Each attempt to join has a new socket. A closed one leaves the set by itself, and adding
     * one twice does nothing. */
    if (status != GLOAM_STATUS_PLAYING && gloam_client_socket(client) >= 0)
        epoll_ctl(swarm->poller, EPOLL_CTL_ADD, gloam_client_socket(client),
                  &(struct epoll_event){.events = EPOLLIN, .data.u32 = index});
}

/* Waking for each datagram would cost more than handling it, and on loopback it is the sender
 * who pays. */
static void await_pulse(Swarm *swarm)
{
    uint64_t now_ns = clock_now_ns();
    if (now_ns < swarm->pulse_ns)
        nanosleep(&(struct timespec){.tv_nsec = (long)(swarm->pulse_ns - now_ns)}, NULL);
    swarm->pulse_ns = MAX(now_ns, swarm->pulse_ns) + NS_A_MS;
}

/* For the members whose turns follow that at `at`. */
static void prefetch_next(const Swarm *swarm, const uint32_t *members, uint32_t at, uint32_t count,
                          bool snapshot)
{
    for (uint32_t turns = 1; turns <= BOT_PREFETCH_TURNS && at + turns < count; turns++)
        if (swarm->members[members[at + turns]].bot)
            bot_prefetch(swarm->members[members[at + turns]].bot, turns, snapshot);
}

/* Returns whether more may be waiting. */
static bool read_some(Swarm *swarm, BotMode mode)
{
    struct epoll_event ready[READS_A_TURN];
    int found = epoll_wait(swarm->poller, ready, READS_A_TURN, 0);
    uint32_t members[READS_A_TURN], count = (uint32_t)MAX(found, 0);
    for (uint32_t i = 0; i < count; i++)
        members[i] = ready[i].data.u32;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = members[i];
        prefetch_next(swarm, members, i, count, true);
        if (!swarm->members[index].bot)
            continue;
        uint64_t now_ns = clock_now_ns();
        bot_receive(swarm->members[index].bot, now_ns);
        review(swarm, index, mode, now_ns);
    }
    return count == READS_A_TURN;
}

static void tick(Swarm *swarm, uint32_t index, BotMode mode)
{
    Member *member = &swarm->members[index];
    if (!member->bot)
        begin_visit(swarm, index);
    uint64_t now_ns = clock_now_ns();
    bool leaving = now_ns >= member->visit.ends_ns && !member->visit.vanishes;
    bot_tick(member->bot, now_ns, leaving ? BOT_FINISHING : mode);
    review(swarm, index, mode, now_ns);
}

/* Returns how many there were. */
static uint32_t tick_those_due(Swarm *swarm, BotMode mode)
{
    uint64_t now_ns = clock_now_ns();
    const uint64_t *due_ns = swarm->due_ns;
    uint32_t *due = swarm->due, count = 0;
    for (uint32_t i = 0, used = swarm->used; i < used; i++)
        if (due_ns[i] <= now_ns)
            due[count++] = i;
    for (uint32_t i = 0; i < count; i++) {
        prefetch_next(swarm, due, i, count, false);
        tick(swarm, due[i], mode);
    }
    return count;
}

void swarm_step(Swarm *swarm, BotMode mode)
{
    await_pulse(swarm);
    for (uint32_t i = 0; mode == BOT_FINISHING && i < swarm->used; i++)
        if (!swarm->members[i].bot)
            dismiss(swarm, i, true);
    /* Sending gets a turn after as many reads as it last made sends, so that neither starves. */
    bool more = true;
    for (uint32_t read = 0, turn = 0; more;) {
        more = read_some(swarm, mode) && (read += READS_A_TURN) <= swarm->used;
        if (more && read < turn)
            continue;
        if (mode != BOT_FINISHING)
            start_those_due(swarm);
        turn = read + tick_those_due(swarm, mode);
    }
}

uint32_t swarm_started(const Swarm *swarm)
{
    return swarm->started;
}

uint32_t swarm_remaining(const Swarm *swarm)
{
    return swarm->remaining;
}

Bot *swarm_bot(const Swarm *swarm, uint32_t index)
{
    return index < swarm->used ? swarm->members[index].bot : NULL;
}
