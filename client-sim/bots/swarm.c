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
    GOODBYE_MOST_MS = 3000, /* How long one who leaves waits for the answers on their way. */
    STRANGERS = 9999999,    /* As many as a name has room for. Then the numbers go round. */
};

/* Apart from the bot, so that looking for those that are due touches little memory. */
typedef struct {
    Bot *bot;
    uint64_t due_ns; /* With no bot: when the next visit begins, or UINT64_MAX. */
    Visit visit;
    Rng rng;
    uint32_t visits;
} Member;

struct Swarm {
    SwarmPlan plan;
    Tally *tally;
    Scout *scout;
    GloamMapCache *maps;
    int poller;
    struct epoll_event *ready;
    Member *members;
    uint32_t started, remaining, strangers;
    uint64_t began_ns, pulse_ns;
};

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
                     .ready = NEW(struct epoll_event, plan->clients),
                     .members = NEW(Member, plan->clients),
                     .began_ns = clock_now_ns()};
    return swarm;
}

static void dismiss(Swarm *swarm, Member *member, bool for_good)
{
    uint64_t now_ns = clock_now_ns();
    bot_destroy(member->bot, now_ns);
    member->bot = NULL;
    member->due_ns = for_good ? UINT64_MAX : now_ns + member->visit.away_ns;
    swarm->remaining -= for_good;
}

void swarm_destroy(Swarm *swarm)
{
    if (!swarm)
        return;
    for (uint32_t i = 0; i < swarm->started; i++)
        if (swarm->members[i].bot)
            dismiss(swarm, &swarm->members[i], true);
    close(swarm->poller);
    gloam_map_cache_destroy(swarm->maps);
    free(swarm->scout);
    free(swarm->ready);
    free(swarm->members);
    free(swarm);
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

/* The last ones, since bots take worlds and behaviours in turn. */
bool swarm_is_guest(const SwarmPlan *plan, uint32_t index)
{
    return index >= plan->clients - (plan->clients * plan->guest_percent + 50) / 100;
}

static void begin_visit(Swarm *swarm, uint32_t index)
{
    const SwarmPlan *plan = &swarm->plan;
    Member *member = &swarm->members[index];
    bool guest = swarm_is_guest(plan, index), stranger = guest && member->visits > 0;
    if (stranger)
        swarm->strangers = swarm->strangers % STRANGERS + 1;
    /* The secret follows from the name, so that a later run gets the same character. */
    char name[40], secret[64];
    snprintf(name, sizeof name, "%.*s%c%u", SWARM_PREFIX_MOST_BYTES, plan->prefix,
             stranger ? '+' : '-', stranger ? swarm->strangers : index + 1);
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
                          .behaviour = plan->behaviour,
                          .seed = seed,
                          .index = index,
                          .scout = swarm->scout,
                          .tally = swarm->tally,
                          .watcher = plan->watcher};
    member->bot = bot_create(&options, clock_now_ns());
    member->visit = churn_draw_visit(&plan->churn, &member->rng, clock_now_ns());
    member->due_ns = 0;
    swarm->tally->visits++;
    text_free(&token);
    text_free(&servers);
    text_free(&world);
}

static void start_bot(Swarm *swarm)
{
    uint32_t index = swarm->started++;
    swarm->members[index].rng = rng_stream(swarm->plan.seed, SWARM_MOST_CLIENTS + index);
    swarm->remaining++;
    begin_visit(swarm, index);
}

static void start_those_due(Swarm *swarm)
{
    uint64_t elapsed_ms = (clock_now_ns() - swarm->began_ns) / NS_A_MS;
    uint64_t due = MIN(1 + elapsed_ms * swarm->plan.joins_per_second / 1000, swarm->plan.clients);
    /* After a stall it catches up at twice the pace, and not all at once. */
    uint32_t most = 1 + swarm->plan.joins_per_second / 500;
    for (uint32_t i = 0; i < most && swarm->started < due; i++)
        start_bot(swarm);
}

/* One that is out of play goes on trying, so that churn hides no refusal and no outage. */
static bool end_visit(Swarm *swarm, Member *member, uint64_t now_ns)
{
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
    dismiss(swarm, member, false);
    return true;
}

/* After any call into a bot, which may have changed its socket or its schedule. */
static void review(Swarm *swarm, Member *member, BotMode mode)
{
    const GloamClient *client = bot_client(member->bot);
    int32_t status = gloam_client_status(client);
    if (status == GLOAM_STATUS_CLOSED || (mode == BOT_FINISHING && bot_settled(member->bot))) {
        dismiss(swarm, member, mode == BOT_FINISHING || !swarm->plan.churn.stay_ms);
        return;
    }
    if (mode != BOT_FINISHING && end_visit(swarm, member, clock_now_ns()))
        return;
    member->due_ns = bot_due_ns(member->bot);
    /* Each attempt to join has a new socket. A closed one leaves the set by itself, and adding
     * one twice does nothing. */
    if (status != GLOAM_STATUS_PLAYING && gloam_client_socket(client) >= 0)
        epoll_ctl(swarm->poller, EPOLL_CTL_ADD, gloam_client_socket(client),
                  &(struct epoll_event){.events = EPOLLIN, .data.ptr = member});
}

/* Waking for each datagram would cost more than handling it. */
static void await_pulse(Swarm *swarm)
{
    uint64_t now_ns = clock_now_ns();
    if (now_ns < swarm->pulse_ns)
        nanosleep(&(struct timespec){.tv_nsec = (long)(swarm->pulse_ns - now_ns)}, NULL);
    swarm->pulse_ns = MAX(now_ns, swarm->pulse_ns) + NS_A_MS;
}

void swarm_step(Swarm *swarm, BotMode mode)
{
    await_pulse(swarm);
    if (mode != BOT_FINISHING)
        start_those_due(swarm);

    int count = epoll_wait(swarm->poller, swarm->ready, (int)swarm->plan.clients, 0);
    for (int i = 0; i < count; i++) {
        Member *member = swarm->ready[i].data.ptr;
        if (!member->bot)
            continue;
        bot_receive(member->bot, clock_now_ns());
        review(swarm, member, mode);
    }

    uint64_t now_ns = clock_now_ns();
    for (uint32_t i = 0; i < swarm->started; i++) {
        Member *member = &swarm->members[i];
        if (mode == BOT_FINISHING && !member->bot && member->due_ns != UINT64_MAX)
            dismiss(swarm, member, true);
        if (member->due_ns > now_ns)
            continue;
        if (!member->bot)
            begin_visit(swarm, i);
        bool leaving = now_ns >= member->visit.ends_ns && !member->visit.vanishes;
        bot_tick(member->bot, clock_now_ns(), leaving ? BOT_FINISHING : mode);
        review(swarm, member, mode);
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
    return index < swarm->started ? swarm->members[index].bot : NULL;
}
