#include "serve/muster.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { STEADY_AFTER_LEASES = 2, MOST_DOUBLINGS = 6 };

/* What is needed only while a muster is taken. */
typedef struct {
    Muster *muster;
    bool unsettled;
    uint32_t lease_ms;
    ARRAY(const char *) names; /* As this process shows them. */
    uint32_t *shown_at;        /* For each world in the order of deciding, where it is shown. */
    uint32_t *rank;            /* The other way round. */
    const Claim **claims;      /* For each stake. */
} Taking;

static int compare_members(const void *one, const void *other)
{
    return strcmp(((const Member *)one)->id, ((const Member *)other)->id);
}

static int compare_names(const void *one, const void *other)
{
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

static uint32_t find_member(const Muster *muster, const char *id)
{
    const Member *found = bsearch(&(Member){.id = id}, muster->members, muster->view.member_count,
                                  sizeof *found, compare_members);
    return found ? (uint32_t)(found - muster->members) : NO_MEMBER;
}

static void gather_members(Muster *muster, const Member *own, const Roll *roll)
{
    uint32_t count = 1 + (roll ? roll->count : 0);
    Member *members = ARENA_NEW(&muster->arena, Member, count);
    members[0] = *own;
    for (uint32_t i = 1; i < count; i++)
        members[i] = roll->members[i - 1];
    qsort(members, count, sizeof *members, compare_members);
    muster->members = members;
    muster->view.member_count = count;
    muster->view.self = find_member(muster, own->id);
}

uint32_t muster_find(const Muster *muster, const char *world)
{
    const json_t *number = json_object_get(muster->numbers, world);
    return number ? (uint32_t)json_integer_value(number) : NO_WORLD;
}

static void add_name(Taking *taking, const char *name)
{
    if (muster_find(taking->muster, name) != NO_WORLD)
        return;
    json_object_set_new(taking->muster->numbers, name, json_integer(taking->names.count));
    ARRAY_PUSH(taking->names, name);
}

/* The first member that has the same list. */
static uint32_t first_with_list(const Muster *muster, uint32_t member)
{
    uint32_t first = 0;
    while (muster->members[first].list != muster->members[member].list)
        first++;
    return first;
}

static void gather_names(Taking *taking, const Member *own)
{
    Muster *muster = taking->muster;
    muster->numbers = json_object();
    for (uint32_t i = 0; i < own->list->count; i++)
        add_name(taking, own->list->names[i]);
    uint32_t listed = taking->names.count;
    for (uint32_t m = 0; m < muster->view.member_count; m++) {
        const Member *member = &muster->members[m];
        uint32_t unseen = first_with_list(muster, m) == m ? member->list->count : 0;
        for (uint32_t i = 0; i < unseen; i++)
            add_name(taking, member->list->names[i]);
        for (uint32_t i = 0; i < member->claim_count; i++)
            add_name(taking, member->claims[i].world);
    }
    if (taking->names.count > listed)
        qsort((void *)(taking->names.items + listed), taking->names.count - listed,
              sizeof(const char *), compare_names);
    for (uint32_t i = listed; i < taking->names.count; i++)
        json_integer_set(json_object_get(muster->numbers, taking->names.items[i]), i);
    muster->view.world_count = taking->names.count;
}

static void rank_name(Taking *taking, const char *name, uint32_t *ranked)
{
    uint32_t at = muster_find(taking->muster, name);
    if (taking->rank[at] != NO_WORLD)
        return;
    taking->rank[at] = *ranked;
    taking->shown_at[(*ranked)++] = at;
}

/* Configs may differ, and every process must decide in one order: that of the first member's. */
static void rank_names(Taking *taking)
{
    Muster *muster = taking->muster;
    uint32_t count = taking->names.count, ranked = 0;
    taking->shown_at = ARENA_NEW(&muster->arena, uint32_t, count);
    taking->rank = ARENA_NEW(&muster->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        taking->rank[i] = NO_WORLD;
    for (uint32_t m = 0; m < muster->view.member_count && ranked < count; m++)
        for (uint32_t i = 0; i < muster->members[m].list->count; i++)
            rank_name(taking, muster->members[m].list->names[i], &ranked);
    for (uint32_t i = 0; i < count && ranked < count; i++)
        rank_name(taking, taking->names.items[i], &ranked);
}

static const bool *mark_listed(const Taking *taking, const WorldList *list)
{
    bool *lists = ARENA_NEW(&taking->muster->arena, bool, taking->names.count);
    for (uint32_t i = 0; i < list->count; i++)
        lists[taking->rank[muster_find(taking->muster, list->names[i])]] = true;
    return lists;
}

/* One crash is forgiven. After more, each doubles the time that a process has to last. */
static bool has_served_its_time(const Member *member, uint64_t steady_ms)
{
    uint32_t doublings = member->crashes < MOST_DOUBLINGS ? member->crashes : MOST_DOUBLINGS;
    return doublings < 2 || member->up_ms >= steady_ms << doublings;
}

static void describe_candidates(const Taking *taking)
{
    Muster *muster = taking->muster;
    uint64_t steady_ms = (uint64_t)STEADY_AFTER_LEASES * taking->lease_ms;
    Candidate *candidates = ARENA_NEW(&muster->arena, Candidate, muster->view.member_count);
    for (uint32_t i = 0; i < muster->view.member_count; i++) {
        const Member *member = &muster->members[i];
        uint32_t first = first_with_list(muster, i);
        candidates[i] = (Candidate){.lists = first < i ? candidates[first].lists
                                                       : mark_listed(taking, member->list),
                                    .max_worlds = member->max_worlds,
                                    .up_ms = member->up_ms,
                                    .draining = member->draining,
                                    .absent = member->quiet,
                                    .steady = member->up_ms >= steady_ms,
                                    .balances = *member->address && !muster_has_twin(muster, i) &&
                                                has_served_its_time(member, steady_ms)};
    }
    muster->situation = (Situation){.members = candidates,
                                    .member_count = muster->view.member_count,
                                    .world_count = taking->names.count,
                                    .calm = !taking->unsettled};
}

/* A quiet member's worlds count as free, so that a taker is waiting when their leases lapse. */
static void gather_stakes(Taking *taking)
{
    Muster *muster = taking->muster;
    uint32_t most = 0, count = 0;
    for (uint32_t m = 0; m < muster->view.member_count; m++)
        most += muster->members[m].claim_count;
    Stake *stakes = ARENA_NEW(&muster->arena, Stake, most);
    taking->claims = ARENA_NEW(&muster->arena, const Claim *, most);
    for (uint32_t m = 0; m < muster->view.member_count; m++) {
        const Member *member = &muster->members[m];
        for (uint32_t i = 0; (!member->quiet || taking->unsettled) && i < member->claim_count;
             i++) {
            const Claim *claim = taking->claims[count] = &member->claims[i];
            stakes[count++] = (Stake){.member = m,
                                      .world = taking->rank[muster_find(muster, claim->world)],
                                      .state = claim->state,
                                      .heir = find_member(muster, claim->heir),
                                      .taken_at_ms = claim->taken_at_ms,
                                      .players = claim->players,
                                      .stays = claim->stays};
        }
    }
    muster->situation.stakes = stakes;
    muster->situation.stake_count = count;
}

static void find_the_fallen(const Taking *taking)
{
    Muster *muster = taking->muster;
    uint32_t *fallen = ARENA_NEW(&muster->arena, uint32_t, taking->names.count);
    for (uint32_t i = 0; i < taking->names.count; i++)
        fallen[i] = NO_MEMBER;
    for (uint32_t m = 0; !taking->unsettled && m < muster->view.member_count; m++) {
        const Member *member = &muster->members[m];
        for (uint32_t i = 0; member->quiet && i < member->claim_count; i++) {
            ClaimState state = member->claims[i].state;
            uint32_t *last = &fallen[muster_find(muster, member->claims[i].world)];
            if ((state == CLAIM_TAKING || state == CLAIM_READY) &&
                (*last == NO_MEMBER || member->silent_ms < muster->members[*last].silent_ms))
                *last = m;
        }
    }
    muster->fallen = fallen;
}

static FleetMember *show_members(Muster *muster)
{
    FleetMember *shown = ARENA_NEW(&muster->arena, FleetMember, muster->view.member_count);
    for (uint32_t i = 0; i < muster->view.member_count; i++) {
        const Member *member = &muster->members[i];
        shown[i] = (FleetMember){.id = member->id,
                                 .name = member->name,
                                 .address = member->address,
                                 .admin_address = member->admin_address,
                                 .version = member->version,
                                 .max_worlds = member->max_worlds,
                                 .up_ms = member->up_ms,
                                 .draining = member->draining};
    }
    muster->view.members = shown;
    return shown;
}

static void show(const Taking *taking, const Place *decided, uint32_t listed)
{
    Muster *muster = taking->muster;
    uint32_t count = taking->names.count;
    FleetMember *members = show_members(muster);
    FleetWorld *worlds = ARENA_NEW(&muster->arena, FleetWorld, count);
    Place *places = ARENA_NEW(&muster->arena, Place, count);
    ClaimState *next_claims = ARENA_NEW(&muster->arena, ClaimState, count);
    for (uint32_t i = 0; i < count; i++) {
        places[i] = decided[taking->rank[i]];
        worlds[i] = (FleetWorld){.name = taking->names.items[i],
                                 .state = places[i].state,
                                 .holder = places[i].holder,
                                 .listed = i < listed};
    }
    for (uint32_t i = 0; i < muster->situation.stake_count; i++) {
        const Stake *stake = &muster->situation.stakes[i];
        uint32_t at = taking->shown_at[stake->world];
        if (stake->member == places[at].next)
            next_claims[at] = stake->state;
        if (stake->member != places[at].holder)
            continue;
        worlds[at].players = stake->players;
        worlds[at].saving = taking->claims[i]->saving;
        worlds[at].paused = taking->claims[i]->paused;
        members[stake->member].worlds++;
        members[stake->member].players += stake->players;
    }
    muster->view.worlds = worlds;
    muster->places = places;
    muster->next_claims = next_claims;
    muster->ranks = taking->rank;
}

void muster_take(Muster *muster, const Member *own, const Roll *roll, uint32_t lease_ms)
{
    muster_free(muster);
    Taking taking = {.muster = muster, .unsettled = roll && roll->unsettled, .lease_ms = lease_ms};
    gather_members(muster, own, roll);
    gather_names(&taking, own);
    rank_names(&taking);
    describe_candidates(&taking);
    gather_stakes(&taking);
    find_the_fallen(&taking);
    Place *decided = ARENA_NEW(&muster->arena, Place, taking.names.count);
    placement_decide(&muster->situation, decided);
    show(&taking, decided, own->list->count);
    free((void *)taking.names.items);
}

void muster_free(Muster *muster)
{
    json_decref(muster->numbers);
    arena_free(&muster->arena);
    *muster = (Muster){0};
}

bool muster_is_alive(const Muster *muster, uint32_t member)
{
    return member != NO_MEMBER && member != muster->view.self && muster->members[member].proven &&
           !muster->members[member].quiet;
}

const char *muster_address(const Muster *muster, uint32_t member)
{
    if (!muster_is_alive(muster, member))
        return NULL;
    const char *address = muster->members[member].address;
    return *address && strcmp(address, muster->members[muster->view.self].address) != 0 ? address
                                                                                        : NULL;
}

bool muster_has_twin(const Muster *muster, uint32_t member)
{
    const char *address = muster->members[member].address;
    for (uint32_t i = 0; *address && i < muster->view.member_count; i++)
        if (i != member && (i == muster->view.self || muster_is_alive(muster, i)) &&
            strcmp(muster->members[i].address, address) == 0)
            return true;
    return false;
}

bool muster_watches(const Muster *muster, uint32_t world)
{
    const char *name = muster->view.worlds[world].name;
    uint8_t digest[crypto_generichash_BYTES_MIN];
    crypto_generichash(digest, sizeof digest, (const uint8_t *)name, strlen(name), NULL, 0);
    return placement_watcher(&muster->situation, muster->ranks[world], muster->places[world].holder,
                             (uint64_t)digest[0] << 16 | (uint64_t)digest[1] << 8 | digest[2]) ==
           muster->view.self;
}
