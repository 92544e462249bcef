/* requests.c: path requests, and how they share a tick's budget.
 *
 * Nobody knows how long a search is before it has run. So requests wait in tiers, each of which
 * allows eight times the nodes of the one before; a search that outgrows its tier moves to the back
 * of the next. The tiers take turns, and each serves its queue in order. A short search thus never
 * waits for a long one to finish, and only one search a tier holds memory. */
#include <assert.h>

#include "nav/route.h"
#include "nav/state.h"

enum {
    FIRST_TIER_NODES = 256,
    TURN_NODES = 64,
};

static uint8_t tier_for(uint64_t work)
{
    uint8_t tier = 0;
    while (tier + 1 < TIER_COUNT && work >= (uint64_t)FIRST_TIER_NODES << (3 * tier))
        tier++;
    return tier;
}

static void enqueue(Nav *nav, uint32_t asker, uint8_t tier_index)
{
    Request *request = &nav->requests[asker];
    Tier *tier = &nav->tiers[tier_index];
    request->state = REQUEST_WAITING;
    request->tier = tier_index;
    request->earlier = tier->last;
    request->later = NO_ASKER;
    *(tier->last == NO_ASKER ? &tier->first : &nav->requests[tier->last].later) = asker;
    tier->last = asker;
    nav->stats.pending++;
}

static void dequeue(Nav *nav, Request *request)
{
    Tier *tier = &nav->tiers[request->tier];
    uint32_t earlier = request->earlier;
    uint32_t later = request->later;
    *(earlier == NO_ASKER ? &tier->first : &nav->requests[earlier].later) = later;
    *(later == NO_ASKER ? &tier->last : &nav->requests[later].earlier) = earlier;
    if (earlier == NO_ASKER)
        tier->started = false;
    request->state = REQUEST_NONE;
    nav->stats.pending--;
    nav->stats.longest_wait = MAX(nav->stats.longest_wait, nav->tick - request->asked_tick);
}

/* Queues a search that has begun. It keeps its progress if its tier is idle. */
static void enqueue_begun(Nav *nav, uint32_t asker, Search *search)
{
    uint8_t tier_index = tier_for(search->work);
    Tier *tier = &nav->tiers[tier_index];
    if (tier->first == NO_ASKER) {
        Search idle = tier->search;
        tier->search = *search;
        *search = idle;
        tier->started = true;
    }
    enqueue(nav, asker, tier_index);
}

static SearchResult run_charged(Nav *nav, Search *search, uint32_t nodes)
{
    uint64_t before = search->work;
    SearchResult result = search_run(search, nodes);
    nav_charge(nav, MAX(search->work - before, 1));
    return result;
}

/* `found` is NULL when there is no path. */
static void answer(Nav *nav, uint32_t asker, Search *found)
{
    NavAnswer reply = {.asker = asker, .status = found ? NAV_FOUND : NAV_UNREACHABLE};
    if (found)
        search_path(found, &reply.path);
    Request *request = &nav->requests[asker];
    dequeue(nav, request);
    request->state = REQUEST_ANSWERED;
    request->answer = nav->answers.count;
    ARRAY_PUSH(nav->answers, reply);
}

/* Works on the first request of a tier. Only the regions ever say "unreachable": a search that
 * runs dry has been misled by a gate that moved during a pause, and starts again. */
static void serve(Nav *nav, Tier *tier, uint32_t nodes)
{
    uint32_t asker = tier->first;
    Request *request = &nav->requests[asker];
    if (!nav_reachable(nav, request->mover, request->from, request->to)) {
        nav_charge(nav, 1);
        answer(nav, asker, NULL);
        return;
    }
    if (!tier->started)
        search_start(&tier->search, &nav->ground[request->mover], request->from, request->to);
    tier->started = true;

    bool in_one_go = request->restarts == MOST_RESTARTS;
    SearchResult result = run_charged(nav, &tier->search, in_one_go ? SEARCH_UNLIMITED : nodes);
    if (result == SEARCH_FOUND) {
        answer(nav, asker, &tier->search);
    } else if (result == SEARCH_EXHAUSTED) {
        assert(!in_one_go);
        request->restarts++;
        tier->started = false;
    } else if (tier_for(tier->search.work) > request->tier) {
        dequeue(nav, request);
        enqueue_begun(nav, asker, &tier->search);
    }
}

/* The next tier after the first that has work, in rotation, or NULL. */
static Tier *next_long_tier(Nav *nav)
{
    for (int tried = 1; tried < TIER_COUNT; tried++) {
        nav->long_tier = nav->long_tier % (TIER_COUNT - 1) + 1;
        if (nav->tiers[nav->long_tier].first != NO_ASKER)
            return &nav->tiers[nav->long_tier];
    }
    return NULL;
}

/* One request after another, until `nodes` are spent or the queue is empty. Returns how many it
 * spent. */
static uint32_t take_turn(Nav *nav, Tier *tier, uint32_t nodes)
{
    uint32_t before = nav->stats.budget_left;
    uint32_t until = before - MIN(nodes, before);
    while (tier && tier->first != NO_ASKER && nav->stats.budget_left > until)
        serve(nav, tier, nav->stats.budget_left - until);
    return before - nav->stats.budget_left;
}

void nav_begin_tick(Nav *nav, uint32_t budget)
{
    nav->tick++;
    nav->stats.budget_left = budget;
    if (nav->answers_taken == nav->answers.count)
        nav->answers_taken = nav->answers.count = 0;

    /* Long searches leave a quarter, so that they do not make this tick's short ones wait. */
    uint32_t long_left = budget - budget / 4;
    for (int idle_turns = 0; idle_turns < 2 && nav->stats.budget_left;) {
        uint32_t spent = 0;
        if (!nav->long_turn) {
            spent = take_turn(nav, &nav->tiers[0], TURN_NODES);
        } else if (long_left) {
            spent = take_turn(nav, next_long_tier(nav), MIN(long_left, TURN_NODES));
            long_left -= MIN(spent, long_left);
        }
        nav->long_turn = !nav->long_turn;
        idle_turns = spent ? 0 : idle_turns + 1;
    }
}

static void finish(Nav *nav, uint32_t asker)
{
    const Request *request = &nav->requests[asker];
    if (!nav_reachable(nav, request->mover, request->from, request->to)) {
        answer(nav, asker, NULL);
        return;
    }
    search_start(&nav->search, &nav->ground[request->mover], request->from, request->to);
    SearchResult result = run_charged(nav, &nav->search, SEARCH_UNLIMITED);
    assert(result == SEARCH_FOUND);
    answer(nav, asker, &nav->search);
}

void nav_finish_overdue(Nav *nav, uint32_t ticks)
{
    for (const Tier *tier = nav->tiers; tier < nav->tiers + TIER_COUNT; tier++) {
        for (uint32_t asker = tier->first, later; asker != NO_ASKER; asker = later) {
            later = nav->requests[asker].later;
            if (nav->tick - nav->requests[asker].asked_tick >= ticks)
                finish(nav, asker);
        }
    }
}

bool nav_take_answer(Nav *nav, NavAnswer *out)
{
    while (nav->answers_taken < nav->answers.count) {
        uint32_t place = nav->answers_taken++;
        Request *request = &nav->requests[nav->answers.items[place].asker];
        if (request->state == REQUEST_ANSWERED && request->answer == place) {
            request->state = REQUEST_NONE;
            *out = nav->answers.items[place];
            return true;
        }
    }
    return false;
}

void nav_cancel(Nav *nav, uint32_t asker)
{
    assert(asker < nav->asker_count);
    Request *request = &nav->requests[asker];
    if (request->state == REQUEST_WAITING)
        dequeue(nav, request);
    request->state = REQUEST_NONE;
}

uint32_t nav_current_wait(const Nav *nav)
{
    uint32_t longest = 0;
    for (const Tier *tier = nav->tiers; tier < nav->tiers + TIER_COUNT; tier++)
        for (uint32_t asker = tier->first; asker != NO_ASKER; asker = nav->requests[asker].later)
            longest = MAX(longest, nav->tick + 1 - nav->requests[asker].asked_tick);
    return longest;
}

/* NAV_PENDING when it takes a search. */
static NavStatus answer_at_once(Nav *nav, Mover mover, Cell from, Cell to, NavPath *out)
{
    *out = (NavPath){0};
    if (!nav_passable(nav, mover, from) || !nav_passable(nav, mover, to))
        return NAV_UNREACHABLE;
    if (route_plain(&nav->ground[mover], from, to, out))
        return NAV_FOUND;
    return nav_reachable(nav, mover, from, to) ? NAV_PENDING : NAV_UNREACHABLE;
}

/* A new request may use an eighth of what is left, so a quiet tick answers long ones at once. */
static NavStatus try_new(Nav *nav, uint32_t asker, NavPath *out)
{
    const Request *request = &nav->requests[asker];
    uint32_t left = nav->stats.budget_left;
    if (left == 0) {
        enqueue(nav, asker, 0);
        return NAV_PENDING;
    }
    search_start(&nav->search, &nav->ground[request->mover], request->from, request->to);
    if (run_charged(nav, &nav->search, CLAMP(left / 8, FIRST_TIER_NODES, left)) == SEARCH_FOUND) {
        search_path(&nav->search, out);
        return NAV_FOUND;
    }
    enqueue_begun(nav, asker, &nav->search);
    return NAV_PENDING;
}

/* Asking the same again must not cost a request its place in the queue. Nor must a new goal that
 * would only join the back of the same queue, or a hunter whose prey moves would never be served.
 */
static bool keeps_its_place(Nav *nav, uint32_t asker, Mover mover, Cell from, Cell to)
{
    Request *request = &nav->requests[asker];
    if (request->mover == mover && cell_equal(request->from, from) && cell_equal(request->to, to))
        return true;
    if (request->tier != 0 || nav->stats.budget_left)
        return false;
    request->mover = (uint8_t)mover;
    request->from = from;
    request->to = to;
    request->restarts = 0;
    if (nav->tiers[0].first == asker)
        nav->tiers[0].started = false;
    return true;
}

NavStatus nav_request(Nav *nav, uint32_t asker, Mover mover, Cell from, Cell to, NavPath *out)
{
    assert(asker < nav->asker_count);
    nav->stats.requests++;
    NavStatus status = answer_at_once(nav, mover, from, to, out);
    Request *request = &nav->requests[asker];
    bool waiting = request->state == REQUEST_WAITING;
    if (status == NAV_PENDING && waiting && keeps_its_place(nav, asker, mover, from, to))
        return NAV_PENDING;

    uint32_t since = waiting ? request->asked_tick : nav->tick;
    nav_cancel(nav, asker);
    if (status != NAV_PENDING) {
        nav_charge(nav, 1);
        return status;
    }
    *request = (Request){.from = from, .to = to, .asked_tick = since, .mover = (uint8_t)mover};
    return try_new(nav, asker, out);
}

static void search_now(Nav *nav, Mover mover, Cell from, Cell to)
{
    search_start(&nav->search, &nav->ground[mover], from, to);
    SearchResult result = search_run(&nav->search, SEARCH_UNLIMITED);
    assert(result == SEARCH_FOUND);
}

bool nav_find_now(Nav *nav, Mover mover, Cell from, Cell to, NavPath *out, Fix *length)
{
    NavStatus status = answer_at_once(nav, mover, from, to, out);
    if (status == NAV_UNREACHABLE)
        return false;
    uint64_t cost = route_cost(from, to);
    if (status == NAV_PENDING) {
        search_now(nav, mover, from, to);
        cost = search_path(&nav->search, out);
    }
    if (length)
        *length = route_length(cost);
    return true;
}

bool nav_find_steps(Nav *nav, Mover mover, Cell from, Cell to, Cell *steps, uint32_t *count)
{
    NavPath plain;
    NavStatus status = answer_at_once(nav, mover, from, to, &plain);
    *count = 0;
    if (status == NAV_PENDING) {
        search_now(nav, mover, from, to);
        *count = search_steps(&nav->search, steps);
    }
    for (uint32_t i = 0; i < plain.count; from = plain.points[i++])
        *count += route_steps(from, plain.points[i], steps + *count);
    return status != NAV_UNREACHABLE;
}
