#include "serve/roster.h"

#include <stdlib.h>
#include <string.h>

static Hosted *host(Roster *roster, const Content *content, const WorldDef *def)
{
    StoreOptions storage = roster->storage;
    storage.defs = content->defs;
    return hosted_create(def, roster->net, roster->admin, roster->recorder, storage);
}

static Recorder *start_recorder(const Settings *settings, const Log *log)
{
    if (!settings->record_dir)
        return NULL;
    log_write(log, LOG_INFO, "recording in %s, which is kept within %u MB", settings->record_dir,
              settings->record_max_mb);
    return recorder_start(&(RecorderOptions){.folder = settings->record_dir,
                                             .most_bytes = settings->record_max_mb * 1000000ULL,
                                             .file_ms = settings->record_file_seconds * 1000,
                                             .hash_ms = settings->record_hash_ms,
                                             .log = log});
}

void roster_open(Roster *roster)
{
    roster->recorder = start_recorder(&roster->first->settings, roster->storage.log);
    for (uint32_t i = 0; i < roster->first->worlds.count; i++) {
        const WorldDef *def = &roster->first->worlds.items[i];
        ARRAY_PUSH(roster->seats, (Seat){.hosted = host(roster, roster->first, def), .def = def});
    }
    roster->fleet = fleet_create(&roster->storage, roster->net, roster->admin, &roster->seats);
}

void roster_free(Roster *roster)
{
    fleet_destroy(roster->fleet);
    for (uint32_t i = 0; i < roster->seats.count; i++)
        hosted_destroy(roster->seats.items[i].hosted);
    free(roster->seats.items);
    recorder_stop(roster->recorder);
    content_destroy(roster->latest);
    content_destroy(roster->prior);
}

/* Takes a world's seat out of the old ones, or makes one. */
static Seat seat_for(Roster *roster, const WorldDef *def, Seat *old, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!old[i].hosted || strcmp(hosted_name(old[i].hosted), def->name) != 0)
            continue;
        Seat seat = old[i];
        seat.def = def;
        seat.stale = true;
        seat.errand.retry_at_ms = seat.errand.fallen_takers = 0;
        old[i].hosted = NULL;
        return seat;
    }
    return (Seat){.hosted = host(roster, roster->latest, def), .def = def, .added = true};
}

void roster_reload(Roster *roster, Content *content)
{
    roster->reloading = true;
    roster->prior = roster->latest;
    roster->latest = content;
    Seat *old = roster->seats.items;
    uint32_t count = roster->seats.count;
    memset(&roster->seats, 0, sizeof roster->seats);
    for (uint32_t i = 0; i < content->worlds.count; i++) {
        Seat seat = seat_for(roster, &content->worlds.items[i], old, count);
        ARRAY_PUSH(roster->seats, seat);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!old[i].hosted)
            continue;
        log_world(roster->storage.log, LOG_INFO, hosted_name(old[i].hosted),
                  "no longer listed; saving and stopping it");
        ARRAY_PUSH(roster->seats, (Seat){.hosted = old[i].hosted, .stale = true});
    }
    free(old);
    for (uint32_t i = 0; i < roster->seats.count; i++)
        net_list_last(hosted_clients(roster->seats.items[i].hosted));
    fleet_note_seats(roster->fleet);
}

/* Those that are not served here cost nothing, and cannot be taken until they have been swapped. */
static void swap_some(Roster *roster)
{
    bool swapped_one = false;
    for (uint32_t i = 0; i < roster->seats.count; i++) {
        Seat *seat = &roster->seats.items[i];
        bool served = tenure_of(seat->hosted)->phase == TENURE_SERVING;
        if (seat->stale && seat->def && !(served && swapped_one) &&
            hosted_reload(seat->hosted, roster->latest->defs, seat->def)) {
            seat->stale = false;
            swapped_one |= served;
        }
    }
}

static void end_reload_if_done(Roster *roster)
{
    for (uint32_t i = 0; i < roster->seats.count; i++)
        if (roster->seats.items[i].stale)
            return;
    if (roster->prior && admin_reads(roster->admin, roster->prior->defs))
        return;
    content_destroy(roster->prior);
    roster->prior = NULL;
    roster->reloading = false;
    roster->reloads++;
    log_write(roster->storage.log, LOG_INFO, "reloaded");
}

/* With other processes about, a world that this one cannot load is theirs to try. */
static bool is_beyond_help(const Roster *roster, const Seat *seat)
{
    return seat->errand.retry_at_ms && fleet_is_alone(roster->fleet);
}

static bool is_over(const Roster *roster, const Seat *seat)
{
    return tenure_of(seat->hosted)->phase == TENURE_NONE &&
           (!seat->def || (seat->added && is_beyond_help(roster, seat)));
}

static void clear_seats(Roster *roster)
{
    uint32_t kept = 0, count = roster->seats.count;
    for (uint32_t i = 0; i < count; i++) {
        Seat seat = roster->seats.items[i];
        if (!is_over(roster, &seat)) {
            roster->seats.items[kept++] = seat;
            continue;
        }
        log_world(roster->storage.log, seat.def ? LOG_ERROR : LOG_INFO, hosted_name(seat.hosted),
                  "%s", seat.def ? "not served; mend it and reload again" : "stopped");
        hosted_destroy(seat.hosted);
    }
    roster->seats.count = kept;
    if (kept < count)
        fleet_note_seats(roster->fleet);
}

bool roster_tick(Roster *roster)
{
    swap_some(roster);
    fleet_tick(roster->fleet);
    clear_seats(roster);
    if (roster->reloading)
        end_reload_if_done(roster);
    for (uint32_t i = 0; !fleet_has_started(roster->fleet) && i < roster->seats.count; i++)
        if (!roster->seats.items[i].added && is_beyond_help(roster, &roster->seats.items[i]))
            return false;
    return true;
}

const FleetView *roster_fleet(const Roster *roster)
{
    return fleet_view(roster->fleet);
}
