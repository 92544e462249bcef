#include "serve/placement.h"

#include <stdlib.h>

#include "base/table.h"

typedef struct {
    uint32_t load; /* The worlds that it will have once all moves are made. */
    uint32_t used; /* Against its limit: a world that is leaving counts until it has left. */
} Tally;

typedef struct {
    const Stake *held;
    uint32_t stuck;
} Standing;

typedef struct {
    const Situation *given;
    Place *places;
    Tally *tallies;
    Standing *standings;
    Table barred; /* The pairs of a member and a world that it has tried in vain. */
    uint32_t moves;
} Plan;

typedef enum { FOR_A_FREE_WORLD, FOR_A_DRAIN, FOR_BALANCE } Purpose;

static uint64_t pair(uint32_t member, uint32_t world)
{
    return (uint64_t)member << 32 | world;
}

static bool is_willing(const Candidate *member, uint32_t world)
{
    return member->lists[world] && !member->draining && !member->absent;
}

static bool can_take(const Plan *plan, uint32_t member, uint32_t world)
{
    const Candidate *candidate = &plan->given->members[member];
    return is_willing(candidate, world) && member != plan->places[world].holder &&
           (!candidate->max_worlds || plan->tallies[member].used < candidate->max_worlds) &&
           !table_get(&plan->barred, pair(member, world), NULL);
}

static void count_in(Plan *plan, uint32_t member)
{
    plan->tallies[member].load++;
    plan->tallies[member].used++;
}

static void assign(Plan *plan, uint32_t world, uint32_t member)
{
    if (member == NO_MEMBER)
        return;
    Place *place = &plan->places[world];
    place->next = member;
    count_in(plan, member);
    if (place->holder != NO_MEMBER) {
        plan->tallies[place->holder].load--;
        plan->moves++;
    }
}

/* A free world avoids a process that may be crashing again and again. Of equals the youngest is
 * best: in a rolling upgrade, it is the one that has had its turn. */
static bool is_better(const Plan *plan, uint32_t one, uint32_t other, Purpose purpose)
{
    const Candidate *members = plan->given->members;
    if (purpose == FOR_A_FREE_WORLD && members[one].steady != members[other].steady)
        return members[one].steady;
    if (plan->tallies[one].load != plan->tallies[other].load)
        return plan->tallies[one].load < plan->tallies[other].load;
    return members[one].up_ms < members[other].up_ms;
}

static bool is_welcoming(const Candidate *member)
{
    return member->steady && member->balances && !member->absent;
}

static uint32_t best_for(const Plan *plan, uint32_t world, Purpose purpose)
{
    uint32_t best = NO_MEMBER;
    for (uint32_t i = 0; i < plan->given->member_count; i++)
        if ((purpose != FOR_BALANCE || is_welcoming(&plan->given->members[i])) &&
            (best == NO_MEMBER || is_better(plan, i, best, purpose)) && can_take(plan, i, world))
            best = i;
    return best;
}

static void find_holders(Plan *plan)
{
    for (uint32_t i = 0; i < plan->given->stake_count; i++) {
        const Stake *stake = &plan->given->stakes[i];
        Standing *standing = &plan->standings[stake->world];
        if (stake->state != CLAIM_HOLDING)
            continue;
        count_in(plan, stake->member);
        if (!standing->held || stake->taken_at_ms > standing->held->taken_at_ms) {
            standing->held = stake;
            plan->places[stake->world].holder = stake->member;
        }
    }
}

static void note_failures(Plan *plan)
{
    for (uint32_t i = 0; i < plan->given->stake_count; i++) {
        const Stake *stake = &plan->given->stakes[i];
        if (stake->state == CLAIM_STUCK || stake->state == CLAIM_REFUSED)
            table_put(&plan->barred, pair(stake->member, stake->world), stake->state);
        if (stake->state == CLAIM_STUCK && !plan->standings[stake->world].held) {
            plan->standings[stake->world].stuck++;
            count_in(plan, stake->member);
        }
    }
}

static bool is_open(const Plan *plan, uint32_t world)
{
    return plan->places[world].holder == NO_MEMBER && plan->places[world].next == NO_MEMBER;
}

static uint32_t fair_share(const Situation *given)
{
    uint32_t takers = 0;
    for (uint32_t i = 0; i < given->member_count; i++)
        takers += !given->members[i].draining && !given->members[i].absent;
    return takers ? (given->world_count + takers - 1) / takers : 0;
}

/* What has been begun is carried through, unless a process went for more than its share before it
 * knew of the others. */
static void keep_what_is_under_way(Plan *plan)
{
    uint32_t share = fair_share(plan->given);
    for (uint32_t i = 0; i < plan->given->stake_count; i++) {
        const Stake *stake = &plan->given->stakes[i];
        bool stands = stake->state == CLAIM_READY ||
                      (stake->state == CLAIM_TAKING && plan->tallies[stake->member].load < share);
        if (stands && is_open(plan, stake->world) && can_take(plan, stake->member, stake->world))
            assign(plan, stake->world, stake->member);
    }
    for (uint32_t world = 0; world < plan->given->world_count; world++) {
        const Stake *held = plan->standings[world].held;
        if (held && held->heir != NO_MEMBER && can_take(plan, held->heir, world) &&
            (!held->stays || plan->given->members[held->member].draining))
            assign(plan, world, held->heir);
    }
}

static int compare_numbers(const void *one, const void *other)
{
    uint64_t a = *(const uint64_t *)one, b = *(const uint64_t *)other;
    return (a > b) - (a < b);
}

/* Those with the fewest takers go first, or the others could use up their room. */
static void place_free_worlds(Plan *plan)
{
    uint64_t *queue = NEW(uint64_t, plan->given->world_count);
    uint32_t count = 0;
    for (uint32_t world = 0; world < plan->given->world_count; world++) {
        if (!is_open(plan, world) || plan->standings[world].stuck >= PLACEMENT_MOST_STUCK)
            continue;
        uint64_t takers = 0;
        for (uint32_t i = 0; i < plan->given->member_count; i++)
            takers += can_take(plan, i, world);
        queue[count++] = takers << 32 | world;
    }
    qsort(queue, count, sizeof *queue, compare_numbers);
    for (uint32_t i = 0; i < count; i++)
        assign(plan, (uint32_t)queue[i], best_for(plan, (uint32_t)queue[i], FOR_A_FREE_WORLD));
    free(queue);
}

static void place_draining_worlds(Plan *plan)
{
    for (uint32_t world = 0; world < plan->given->world_count; world++) {
        const Place *place = &plan->places[world];
        if (place->holder != NO_MEMBER && place->next == NO_MEMBER &&
            plan->given->members[place->holder].draining)
            assign(plan, world, best_for(plan, world, FOR_A_DRAIN));
    }
}

static bool may_balance(const Plan *plan, uint32_t world)
{
    const Stake *held = plan->standings[world].held;
    return held && !held->stays && plan->places[world].next == NO_MEMBER &&
           plan->given->members[held->member].balances &&
           !plan->given->members[held->member].absent;
}

/* Across the widest gap in load, the world with the fewest players. False if no gap is 2 or more.
 */
static bool move_one(Plan *plan)
{
    uint32_t least = UINT32_MAX - 2, widest = 2, chosen_heir = NO_MEMBER;
    for (uint32_t i = 0; i < plan->given->member_count; i++)
        if (is_welcoming(&plan->given->members[i]) && plan->tallies[i].load < least)
            least = plan->tallies[i].load;
    const Stake *chosen = NULL;
    for (uint32_t world = 0; world < plan->given->world_count; world++) {
        const Stake *held = plan->standings[world].held;
        if (!may_balance(plan, world) || plan->tallies[held->member].load < least + widest)
            continue;
        uint32_t load = plan->tallies[held->member].load, heir = best_for(plan, world, FOR_BALANCE);
        if (heir == NO_MEMBER || load < plan->tallies[heir].load + widest)
            continue;
        uint32_t gap = load - plan->tallies[heir].load;
        if (!chosen || gap > widest || held->players < chosen->players) {
            chosen = held;
            chosen_heir = heir;
            widest = gap;
        }
    }
    if (chosen)
        assign(plan, chosen->world, chosen_heir);
    return chosen != NULL;
}

/* While a process drains, more are likely to follow, and any move might have to be made again. */
static void balance(Plan *plan)
{
    bool calm = plan->given->calm;
    for (uint32_t i = 0; i < plan->given->member_count; i++)
        calm &= !plan->given->members[i].draining;
    while (calm && plan->moves < PLACEMENT_MOST_MOVES && move_one(plan))
        continue;
}

static FleetWorldState state_of(const Plan *plan, uint32_t world)
{
    const Standing *standing = &plan->standings[world];
    if (standing->held)
        return standing->held->heir == NO_MEMBER ? FLEET_WORLD_SERVING : FLEET_WORLD_MOVING;
    if (plan->places[world].next != NO_MEMBER || standing->stuck)
        return FLEET_WORLD_WAITING;
    uint32_t willing = 0, refusing = 0;
    for (uint32_t i = 0; i < plan->given->member_count; i++) {
        if (is_willing(&plan->given->members[i], world)) {
            willing++;
            refusing += table_get(&plan->barred, pair(i, world), NULL);
        }
    }
    return willing && refusing == willing ? FLEET_WORLD_REFUSED : FLEET_WORLD_NO_ROOM;
}

void placement_decide(const Situation *situation, Place *places)
{
    Plan plan = {.given = situation,
                 .places = places,
                 .tallies = NEW(Tally, situation->member_count),
                 .standings = NEW(Standing, situation->world_count)};
    for (uint32_t world = 0; world < situation->world_count; world++)
        places[world] = (Place){.holder = NO_MEMBER, .next = NO_MEMBER};
    find_holders(&plan);
    note_failures(&plan);
    keep_what_is_under_way(&plan);
    place_free_worlds(&plan);
    place_draining_worlds(&plan);
    balance(&plan);
    for (uint32_t world = 0; world < situation->world_count; world++)
        places[world].state = state_of(&plan, world);
    free(plan.tallies);
    free(plan.standings);
    table_free(&plan.barred);
}

uint32_t placement_watcher(const Situation *situation, uint32_t world, uint32_t holder,
                           uint64_t hash)
{
    for (uint32_t i = 0; i < situation->member_count; i++) {
        uint32_t member =
            (uint32_t)((hash % situation->member_count + i) % situation->member_count);
        if (member != holder && is_willing(&situation->members[member], world))
            return member;
    }
    return NO_MEMBER;
}
