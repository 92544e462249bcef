#include "serve/fleet.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "serve/identity.h"
#include "serve/signposts.h"
#include "store/registry.h"

enum {
    FIRST_ANSWER_MS = 100,
    MUSTER_EVERY_MS = 500, /* At least: some answers depend on the time alone. */
    /* After the last hand-over, until the others no longer send clients here. */
    LINGER_BEATS = 2,
    PATIENT_FOR_LEASES = 3,
};

struct Fleet {
    Seats *seats;
    Registry *registry; /* NULL with a private Redis. */
    Roll *roll;         /* NULL until it has answered. */
    Outlook outlook;
    Signposts signposts;
    FleetView view;

    Member own; /* As in the muster. */
    WorldList list;
    ARRAY(Claim) claims; /* As they are now. */
    Arena for_good, for_the_list, for_the_claims;

    uint64_t started_at_ms, draining_since_ms, mustered_at_ms;
    bool hurry, started, said_twin;
};

static void list_worlds(Fleet *fleet)
{
    arena_free(&fleet->for_the_list);
    WorldList *list = &fleet->list;
    *list =
        (WorldList){.names = ARENA_NEW(&fleet->for_the_list, const char *, fleet->seats->count)};
    for (uint32_t i = 0; i < fleet->seats->count; i++)
        if (fleet->seats->items[i].def)
            list->names[list->count++] =
                arena_copy_text(&fleet->for_the_list, hosted_name(fleet->seats->items[i].hosted));
    if (fleet->registry)
        registry_set_list(fleet->registry, list);
}

typedef enum { NO_CHANGE, SMALL_CHANGE, URGENT_CHANGE } Difference;

static Difference compare_claims(const Fleet *fleet)
{
    if (fleet->claims.count != fleet->own.claim_count ||
        fleet->own.draining != fleet->outlook.draining)
        return URGENT_CHANGE;
    Difference change = NO_CHANGE;
    for (uint32_t i = 0; i < fleet->claims.count; i++) {
        const Claim *now = &fleet->claims.items[i], *was = &fleet->own.claims[i];
        if (now->state != was->state || strcmp(now->world, was->world) != 0 ||
            strcmp(now->heir, was->heir) != 0)
            return URGENT_CHANGE;
        if (now->players != was->players || now->saving != was->saving ||
            now->paused != was->paused || now->stays != was->stays)
            change = SMALL_CHANGE;
    }
    return change;
}

static void adopt_claims(Fleet *fleet)
{
    Arena *arena = &fleet->for_the_claims;
    arena_free(arena);
    Claim *claims = arena_copy(arena, fleet->claims.items, fleet->claims.count, sizeof *claims);
    for (uint32_t i = 0; i < fleet->claims.count; i++) {
        claims[i].world = arena_copy_text(arena, claims[i].world);
        claims[i].heir = arena_copy_text(arena, claims[i].heir);
    }
    fleet->own.claims = claims;
    fleet->own.claim_count = fleet->claims.count;
    fleet->own.draining = fleet->outlook.draining;
}

static void warn_of_a_twin(Fleet *fleet)
{
    bool twin = muster_has_twin(&fleet->outlook.muster, fleet->view.self);
    if (twin && !fleet->said_twin)
        log_write(fleet->outlook.log, LOG_WARNING,
                  "fleet: another process advertises %s too, so clients cannot be sent between the "
                  "two; give each its own `advertise`",
                  fleet->own.address);
    fleet->said_twin = twin;
}

static void take_muster(Fleet *fleet)
{
    Outlook *outlook = &fleet->outlook;
    /* Ages are compared, so this one is as of the same moment as the others. */
    fleet->own.up_ms =
        (fleet->roll ? fleet->roll->read_at_ms : outlook->now_ms) - fleet->started_at_ms;
    muster_take(&outlook->muster, &fleet->own, fleet->roll, outlook->lease_ms);
    fleet->mustered_at_ms = outlook->now_ms;
    uint64_t edition = fleet->view.edition;
    fleet->view = outlook->muster.view;
    fleet->view.edition = edition + 1;
    fleet->view.shared = fleet->registry != NULL;
    fleet->view.fresh = outlook->informed;
    fleet->view.taken = outlook->taken;
    fleet->view.taken_over = outlook->taken_over;
    fleet->view.handed_over = outlook->handed_over;
    signposts_update(&fleet->signposts, outlook);
    warn_of_a_twin(fleet);
}

/* Brings the registry and the muster up to date with the seats. */
static void report(Fleet *fleet, bool new_list, bool muster_anyway)
{
    fleet->claims.count = 0;
    for (uint32_t i = 0; i < fleet->seats->count; i++) {
        Claim claim = errand_claim(&fleet->seats->items[i], &fleet->outlook);
        if (claim.state != CLAIM_NONE)
            ARRAY_PUSH(fleet->claims, claim);
    }
    Difference change = new_list ? URGENT_CHANGE : compare_claims(fleet);
    if (change != NO_CHANGE)
        adopt_claims(fleet);
    if (change != NO_CHANGE && fleet->registry)
        registry_set_entry(fleet->registry, &fleet->own, change == URGENT_CHANGE);
    if (change != NO_CHANGE || muster_anyway)
        take_muster(fleet);
}

void fleet_note_seats(Fleet *fleet)
{
    list_worlds(fleet);
    report(fleet, true, true);
}

Fleet *fleet_create(const StoreOptions *storage, Net *net, Admin *admin, Seats *seats)
{
    const Settings *settings = storage->settings;
    Fleet *fleet = NEW(Fleet, 1);
    fleet->seats = seats;
    fleet->signposts.net = net;
    fleet->started_at_ms = clock_now_ms();
    fleet->outlook = (Outlook){.log = storage->log,
                               .seats = seats,
                               .lease_ms = settings->lease_ms,
                               .max_worlds = settings->max_worlds,
                               .now_ms = fleet->started_at_ms,
                               .informed = storage->is_private,
                               .check_settings = storage->check_settings};
    fleet->own = identity_make(settings, admin_id(admin), storage->address, admin_address(admin),
                               &fleet->for_good);
    fleet->own.list = &fleet->list;
    if (!storage->is_private)
        fleet->registry = registry_start(storage->url, settings, fleet->own.id, storage->log);
    fleet_note_seats(fleet);
    if (fleet->registry)
        registry_await_first(fleet->registry, FIRST_ANSWER_MS);
    return fleet;
}

void fleet_destroy(Fleet *fleet)
{
    if (!fleet)
        return;
    registry_close(fleet->registry);
    signposts_free(&fleet->signposts);
    muster_free(&fleet->outlook.muster);
    roll_destroy(fleet->roll);
    free(fleet->claims.items);
    arena_free(&fleet->for_good);
    arena_free(&fleet->for_the_list);
    arena_free(&fleet->for_the_claims);
    free(fleet);
}

/* True if the muster is out of date. A process that has never had an answer does not wait for one:
 * it knows of nobody, and goes by the leases alone. */
static bool hear_from_registry(Fleet *fleet)
{
    Outlook *outlook = &fleet->outlook;
    RegistryNews news = registry_poll(fleet->registry, fleet->hurry);
    outlook->now_ms = clock_now_ms();
    if (news.roll) {
        roll_destroy(fleet->roll);
        fleet->roll = news.roll;
    }
    const Roll *roll = fleet->roll;
    bool was_informed = outlook->informed, failing = news.failing_since_ms != 0;
    outlook->informed =
        roll && !failing && outlook->now_ms - roll->read_at_ms <= roll_quiet_ms(outlook->lease_ms);
    outlook->blind =
        failing && (!roll || outlook->now_ms - news.failing_since_ms > outlook->lease_ms);
    outlook->wary = roll && (roll->unsettled || outlook->blind);
    outlook->early = outlook->informed && roll->early;
    outlook->asking = outlook->informed && roll->read_at_ms < fleet->draining_since_ms;
    return news.roll || was_informed != outlook->informed;
}

static bool has_company(const Fleet *fleet)
{
    for (uint32_t i = 0; i < fleet->view.member_count; i++)
        if (muster_is_alive(&fleet->outlook.muster, i))
            return true;
    return false;
}

bool fleet_is_alone(const Fleet *fleet)
{
    for (uint32_t i = 0; i < fleet->view.member_count; i++)
        if (i != fleet->view.self && !fleet->outlook.muster.members[i].quiet)
            return false;
    return true;
}

/* Until it has first been ready, a process also waits for the worlds that fall to it, and for those
 * whose holder may be dead: that may be its own last run. Among others it does not wait for ever.
 */
static bool is_awaited(const Fleet *fleet, const Seat *seat)
{
    const Outlook *outlook = &fleet->outlook;
    const Muster *muster = &outlook->muster;
    uint32_t world = muster_find(muster, hosted_name(seat->hosted));
    if (fleet->started || world == NO_WORLD)
        return false;
    const Place *place = &muster->places[world];
    if (place->holder != NO_MEMBER)
        return !muster_is_alive(muster, place->holder);
    if (has_company(fleet) &&
        fleet->own.up_ms > (uint64_t)PATIENT_FOR_LEASES * outlook->lease_ms + 3000)
        return false;
    return place->next == muster->view.self || tenure_of(seat->hosted)->phase != TENURE_NONE ||
           (place->next != NO_MEMBER && !muster_is_alive(muster, place->next)) ||
           (seat->errand.retry_at_ms && !has_company(fleet));
}

void fleet_explain_unreadiness(const Fleet *fleet, Text *why)
{
    bool can_write = fleet->outlook.informed;
    for (uint32_t i = 0; i < fleet->seats->count; i++) {
        const Seat *seat = &fleet->seats->items[i];
        const Tenure *tenure = tenure_of(seat->hosted);
        bool held = tenure->phase == TENURE_SERVING || tenure->phase == TENURE_SAVING;
        can_write |= held;
        if (held ? tenure->saving : !is_awaited(fleet, seat))
            continue;
        text_add(why, "world `%s` is %s", hosted_name(seat->hosted),
                 held                                 ? "not saving"
                 : hosted_facts(seat->hosted).standby ? "on standby"
                                                      : "loading");
        return;
    }
    if (!can_write)
        text_add(why, "Redis is not taking this server's writes");
}

static void note_if_started(Fleet *fleet)
{
    Text why = {0};
    fleet_explain_unreadiness(fleet, &why);
    fleet->started = !why.length;
    text_free(&why);
}

void fleet_tick(Fleet *fleet)
{
    Outlook *outlook = &fleet->outlook;
    outlook->now_ms = clock_now_ms();
    for (uint32_t i = 0; i < fleet->seats->count; i++)
        errand_tick(&fleet->seats->items[i], outlook);
    bool news = fleet->registry && hear_from_registry(fleet);
    report(fleet, false, news || outlook->now_ms - fleet->mustered_at_ms >= MUSTER_EVERY_MS);
    fleet->hurry = outlook->draining;
    for (uint32_t i = 0; i < fleet->seats->count; i++)
        fleet->hurry |= errand_act(&fleet->seats->items[i], outlook);
    report(fleet, false, false);
    if (!fleet->started)
        note_if_started(fleet);
}

const FleetView *fleet_view(const Fleet *fleet)
{
    return &fleet->view;
}

bool fleet_has_started(const Fleet *fleet)
{
    return fleet->started;
}

void fleet_drain(Fleet *fleet)
{
    fleet->outlook.draining = true;
    fleet->draining_since_ms = clock_now_ms();
}

bool fleet_is_drained(const Fleet *fleet)
{
    for (uint32_t i = 0; i < fleet->seats->count; i++) {
        TenurePhase phase = tenure_of(fleet->seats->items[i].hosted)->phase;
        if (phase != TENURE_NONE && phase != TENURE_CLOSING)
            return false;
    }
    const Outlook *outlook = &fleet->outlook;
    return !outlook->handed_over_at_ms ||
           outlook->now_ms >= outlook->handed_over_at_ms +
                                  (uint64_t)LINGER_BEATS * roll_beat_ms(outlook->lease_ms);
}

bool fleet_leave(Fleet *fleet)
{
    bool saved = !fleet->outlook.left_unsaved;
    for (uint32_t i = 0; i < fleet->seats->count; i++)
        saved &= tenure_release(fleet->seats->items[i].hosted, NULL, NULL);
    registry_stop(fleet->registry);
    return saved;
}
