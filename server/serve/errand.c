#include "serve/errand.h"

#include <stdio.h>
#include <string.h>

enum {
    OFFER_MS = 2000, /* For the heir to get ready. The world is played meanwhile. */
    /* Clients wait this long at most for the last save, unless the process is stopping. */
    FREEZE_MS = 1000,
    /* For so long after a world has left, this process knows better than the registry. */
    FORWARD_MS = 2000,
    LOAD_MS = 3000, /* A fair time to start a world, besides waiting for its lease. */
    STUCK_AFTER_LEASES = 2,
    RETRY_AFTER_LEASES = 6,
    SHUN_AFTER_DEATHS = 2,
    SHUN_FOR_MS = 5 * 60 * 1000,
};

static uint64_t time_to_retry(const Outlook *outlook)
{
    return outlook->now_ms + (uint64_t)RETRY_AFTER_LEASES * outlook->lease_ms;
}

static void note_leaving(Seat *seat, const Outlook *outlook, const char *address)
{
    Errand *errand = &seat->errand;
    snprintf(errand->left_for.text, sizeof errand->left_for.text, "%s", address ? address : "");
    errand->left_at_ms = outlook->now_ms;
    errand->heir[0] = '\0';
    errand->said_standby = true;
}

void errand_tick(Seat *seat, Outlook *outlook)
{
    Errand *errand = &seat->errand;
    switch (tenure_tick(seat->hosted)) {
    case TENURE_BEGAN:
        outlook->taken++;
        outlook->taken_over += errand->orphan;
        *errand = (Errand){0};
        seat->added = false;
        break;
    case TENURE_LOST:
        note_leaving(seat, outlook, tenure_holder(seat->hosted));
        outlook->left_unsaved |= outlook->draining;
        break;
    case TENURE_REFUSED:
        errand->retry_at_ms = time_to_retry(outlook);
        break;
    case TENURE_AS_BEFORE:
        if (outlook->now_ms >= errand->retry_at_ms)
            errand->retry_at_ms = 0;
        break;
    }
}

static ClaimState claim_state(const Seat *seat, const Outlook *outlook)
{
    const Tenure *tenure = tenure_of(seat->hosted);
    uint64_t patience_ms = (uint64_t)STUCK_AFTER_LEASES * outlook->lease_ms + LOAD_MS;
    if (tenure->phase == TENURE_SERVING || tenure->phase == TENURE_SAVING)
        return CLAIM_HOLDING;
    if (tenure->phase != TENURE_TAKING)
        return seat->errand.retry_at_ms ? CLAIM_REFUSED : CLAIM_NONE;
    if (outlook->now_ms > tenure->since_ms + patience_ms)
        return CLAIM_STUCK;
    /* It is `saving` once it has loaded the world. */
    return tenure->standing_by || tenure->saving ? CLAIM_READY : CLAIM_TAKING;
}

Claim errand_claim(const Seat *seat, const Outlook *outlook)
{
    const Tenure *tenure = tenure_of(seat->hosted);
    Claim claim = {
        .world = hosted_name(seat->hosted), .state = claim_state(seat, outlook), .heir = ""};
    if (claim.state != CLAIM_HOLDING)
        return claim;
    claim.heir = seat->errand.heir;
    claim.taken_at_ms = tenure->taken_at_ms;
    claim.players = net_world_clients(hosted_clients(seat->hosted));
    claim.saving = tenure->saving;
    claim.paused = tenure->paused;
    claim.stays = !tenure->saving || tenure->paused || !seat->def || seat->stale ||
                  outlook->now_ms < seat->errand.stays_until_ms;
    return claim;
}

static uint32_t number_of(const Seat *seat, const Outlook *outlook)
{
    return muster_find(&outlook->muster, hosted_name(seat->hosted));
}

static bool is_leaving(const Seat *seat, const Outlook *outlook)
{
    return outlook->draining || !seat->def;
}

static void note_state(Seat *seat, const Outlook *outlook, FleetWorldState state)
{
    if (state != seat->errand.said_state && state == FLEET_WORLD_NO_ROOM)
        log_world(outlook->log, LOG_WARNING, hosted_name(seat->hosted),
                  "not served: no process has room for it; start another, or raise "
                  "`fleet.max_worlds`");
    seat->errand.said_state = state;
}

/* A world whose loading kills, as one that is too large for memory does, must not go on to kill
 * every process in turn. Those that have no other world to lose may still try. */
static void beware(Seat *seat, const Outlook *outlook, uint32_t world)
{
    const Muster *muster = &outlook->muster;
    Errand *errand = &seat->errand;
    if (muster->places[world].holder != NO_MEMBER) {
        if (errand->fallen_takers >= SHUN_AFTER_DEATHS)
            errand->retry_at_ms = 0;
        errand->fallen_takers = 0;
        return;
    }
    uint32_t fallen = muster->fallen[world];
    if (fallen == NO_MEMBER || strcmp(muster->members[fallen].id, errand->last_fallen) == 0)
        return;
    snprintf(errand->last_fallen, sizeof errand->last_fallen, "%s", muster->members[fallen].id);
    if (++errand->fallen_takers < SHUN_AFTER_DEATHS ||
        !muster->view.members[muster->view.self].worlds)
        return;
    log_world(
        outlook->log, LOG_ERROR, hosted_name(seat->hosted),
        "%u processes in a row died while taking it; this one leaves it alone for %d minutes, "
        "or until a reload",
        errand->fallen_takers, SHUN_FOR_MS / 60000);
    errand->retry_at_ms = outlook->now_ms + SHUN_FOR_MS;
}

static void observe(Seat *seat, const Outlook *outlook, const Place *place)
{
    const Muster *muster = &outlook->muster;
    Errand *errand = &seat->errand;
    bool held = place->holder != NO_MEMBER && place->holder != muster->view.self;
    if (held) {
        tenure_note_stored(seat->hosted);
        errand->orphan =
            place->state == FLEET_WORLD_SERVING && !muster->members[place->holder].draining;
    }
    if (held && !errand->said_standby)
        log_world(outlook->log, LOG_INFO, hosted_name(seat->hosted),
                  "another server holds its lease; waiting as a standby");
    errand->said_standby |= held;
    note_state(seat, outlook, place->state);
}

/* By its own count, which holds whatever the muster says. A world that was renamed keeps its keys,
 * and the old one must have let go of them. */
static bool has_room(const Seat *seat, const Outlook *outlook)
{
    uint32_t used = 0;
    for (uint32_t i = 0; i < outlook->seats->count; i++) {
        const Hosted *other = outlook->seats->items[i].hosted;
        if (tenure_of(other)->phase == TENURE_NONE)
            continue;
        if (strcmp(hosted_stored_as(other), hosted_stored_as(seat->hosted)) == 0)
            return false;
        used++;
    }
    return !outlook->max_worlds || used < outlook->max_worlds;
}

/* The process that should take it has not so much as tried, for a whole lease period. */
static bool is_overdue(Seat *seat, const Outlook *outlook, uint32_t world)
{
    const Muster *muster = &outlook->muster;
    const Place *place = &muster->places[world];
    uint64_t *since_ms = &seat->errand.unclaimed_since_ms;
    if (place->holder != NO_MEMBER || place->next == NO_MEMBER ||
        place->next == muster->view.self || muster->next_claims[world] != CLAIM_NONE)
        *since_ms = 0;
    else if (!*since_ms)
        *since_ms = outlook->now_ms;
    return *since_ms && outlook->now_ms - *since_ms > outlook->lease_ms + OFFER_MS;
}

static bool is_wanted(Seat *seat, const Outlook *outlook, uint32_t world)
{
    const Muster *muster = &outlook->muster;
    const Place *place = &muster->places[world];
    bool mine = place->next == muster->view.self, taking = claim_state(seat, outlook) != CLAIM_NONE;
    if (outlook->blind)
        return taking || (place->holder == NO_MEMBER && mine) ||
               ((place->holder != NO_MEMBER || place->next != NO_MEMBER) &&
                muster_watches(muster, world));
    bool overdue = is_overdue(seat, outlook, world);
    if (place->holder != NO_MEMBER)
        return mine && place->state == FLEET_WORLD_MOVING;
    return mine || overdue || claim_state(seat, outlook) == CLAIM_STUCK;
}

static void take(Seat *seat, Outlook *outlook, const Place *place)
{
    bool heir = outlook->informed && place->state == FLEET_WORLD_MOVING;
    tenure_take(seat->hosted, (Manner){.wary = outlook->wary && !heir,
                                       .eager = heir,
                                       .check_settings = outlook->check_settings && !heir});
    outlook->check_settings &= heir;
}

/* True while it is the heir. */
static bool seek(Seat *seat, Outlook *outlook, uint32_t world)
{
    const Tenure *tenure = tenure_of(seat->hosted);
    if (is_leaving(seat, outlook)) {
        tenure_release(seat->hosted, NULL, NULL);
        return false;
    }
    if (!outlook->informed && !outlook->blind)
        return false;
    const Place *place = &outlook->muster.places[world];
    if (outlook->informed) {
        observe(seat, outlook, place);
        beware(seat, outlook, world);
    }
    bool wanted = !seat->errand.retry_at_ms && is_wanted(seat, outlook, world);
    bool may_ask = !seat->stale && (!outlook->early || place->state == FLEET_WORLD_MOVING);
    if (wanted && tenure->phase == TENURE_NONE && may_ask && has_room(seat, outlook))
        take(seat, outlook, place);
    else if (!wanted && tenure->phase == TENURE_TAKING && !tenure->saving)
        tenure_release(seat->hosted, NULL, NULL);
    return wanted && place->state == FLEET_WORLD_MOVING;
}

static void call_off(Seat *seat, const Outlook *outlook, const char *why)
{
    log_world(outlook->log, LOG_WARNING, hosted_name(seat->hosted), "not handed over: %s", why);
    seat->errand.heir[0] = '\0';
    seat->errand.stays_until_ms = time_to_retry(outlook);
    if (tenure_of(seat->hosted)->phase == TENURE_SAVING)
        tenure_thaw(seat->hosted);
}

/* The member that is to have it next, or NO_MEMBER. */
static uint32_t find_heir(const Seat *seat, const Outlook *outlook, uint32_t world)
{
    const Place *place = &outlook->muster.places[world];
    bool can = outlook->informed && seat->def && place->holder == outlook->muster.view.self;
    return can ? place->next : NO_MEMBER;
}

static bool heir_is_ready(const Seat *seat, const Outlook *outlook, uint32_t world)
{
    uint32_t heir = find_heir(seat, outlook, world);
    return heir != NO_MEMBER && outlook->muster.next_claims[world] == CLAIM_READY &&
           strcmp(outlook->muster.members[heir].id, seat->errand.heir) == 0;
}

static void offer(Seat *seat, const Outlook *outlook, uint32_t world)
{
    Errand *errand = &seat->errand;
    uint32_t heir = tenure_of(seat->hosted)->saving ? find_heir(seat, outlook, world) : NO_MEMBER;
    if (!*errand->heir)
        errand->offered_at_ms = outlook->now_ms;
    bool late = outlook->now_ms - errand->offered_at_ms > OFFER_MS;
    if (heir_is_ready(seat, outlook, world) ||
        (is_leaving(seat, outlook) && ((heir == NO_MEMBER && !outlook->asking) || late)))
        tenure_freeze(seat->hosted);
    else if (late)
        call_off(seat, outlook, "the process that was to take it did not get ready");
    else
        snprintf(errand->heir, sizeof errand->heir, "%s",
                 heir == NO_MEMBER ? "" : outlook->muster.members[heir].id);
}

static void let_go(Seat *seat, Outlook *outlook, const char *address, const char *text)
{
    bool saved = tenure_release(seat->hosted, address, text);
    outlook->left_unsaved |= !saved && outlook->draining;
    note_leaving(seat, outlook, address);
}

static void hand_over(Seat *seat, Outlook *outlook, uint32_t heir)
{
    const Muster *muster = &outlook->muster;
    const char *address = muster_address(muster, heir);
    log_world(outlook->log, LOG_INFO, hosted_name(seat->hosted),
              "handed over to %s at %s, with %u players%s", muster->members[heir].name,
              *muster->members[heir].address ? muster->members[heir].address : "no address",
              net_world_clients(hosted_clients(seat->hosted)),
              tenure_of(seat->hosted)->paused ? "; its pause ends" : "");
    let_go(seat, outlook, address, NULL);
    outlook->handed_over++;
    outlook->handed_over_at_ms = outlook->now_ms;
}

static void finish(Seat *seat, Outlook *outlook, uint32_t world)
{
    const Tenure *tenure = tenure_of(seat->hosted);
    bool late = outlook->now_ms >= tenure->since_ms + FREEZE_MS;
    const char *text = seat->def ? NULL : "The world has stopped.";
    if (tenure->saved && heir_is_ready(seat, outlook, world)) {
        hand_over(seat, outlook, find_heir(seat, outlook, world));
    } else if (tenure->saved && is_leaving(seat, outlook)) {
        let_go(seat, outlook, NULL, text);
    } else if (late && !seat->def) {
        net_world_close(hosted_clients(seat->hosted), CLOSE_SHUTDOWN, text, NULL);
    } else if (!is_leaving(seat, outlook) && (late || tenure->saved)) {
        call_off(seat, outlook,
                 tenure->saved ? "the process that was to take it no longer can"
                               : "Redis did not confirm the last save in time");
    }
}

bool errand_act(Seat *seat, Outlook *outlook)
{
    uint32_t world = number_of(seat, outlook);
    switch (tenure_of(seat->hosted)->phase) {
    case TENURE_NONE:
    case TENURE_TAKING:
        return seek(seat, outlook, world);
    case TENURE_SERVING:
        offer(seat, outlook, world);
        break;
    case TENURE_SAVING:
        finish(seat, outlook, world);
        break;
    case TENURE_CLOSING:
        break;
    }
    return *seat->errand.heir;
}

/* A process that is taking a world keeps its clients asking, unless a holder shows that it lives by
 * keeping its lease. So no two processes send a client to and fro. */
const char *errand_address(const Seat *seat, const Outlook *outlook)
{
    const Tenure *tenure = tenure_of(seat->hosted);
    const Errand *errand = &seat->errand;
    if (tenure->phase == TENURE_TAKING) {
        bool lives = outlook->blind || outlook->now_ms > tenure->since_ms + outlook->lease_ms;
        return lives ? tenure_holder(seat->hosted) : NULL;
    }
    uint32_t world = number_of(seat, outlook);
    const char *listed =
        world == NO_WORLD ? NULL
                          : muster_address(&outlook->muster, outlook->muster.places[world].holder);
    if (listed && outlook->informed)
        return listed;
    bool lately = !outlook->informed || outlook->now_ms - errand->left_at_ms < FORWARD_MS;
    return *errand->left_for.text && lately && !listed ? errand->left_for.text : listed;
}
