#include <string.h>

#include "base/clock.h"
#include "serve/hosted_state.h"
#include "store/member.h"

const Tenure *tenure_of(const Hosted *hosted)
{
    return &hosted->tenure;
}

static void enter(Hosted *hosted, TenurePhase phase)
{
    hosted->tenure.phase = phase;
    hosted->tenure.since_ms = clock_now_ms();
    hosted->tenure.standing_by = hosted->tenure.saved = false;
}

void tenure_take(Hosted *hosted, Manner manner)
{
    hosted->storage.wary = manner.wary;
    hosted->storage.eager = manner.eager;
    hosted->storage.check_settings = manner.check_settings;
    hosted->store = store_open(&hosted->storage);
    hosted->tenure.holder = (HolderAddress){""};
    enter(hosted, TENURE_TAKING);
}

void tenure_note_stored(Hosted *hosted)
{
    hosted->storage.seen_stored = true;
}

void tenure_freeze(Hosted *hosted)
{
    enter(hosted, TENURE_SAVING);
    hosted->tenure.saved = hosted_wind_down(hosted);
}

void tenure_thaw(Hosted *hosted)
{
    enter(hosted, TENURE_SERVING);
    hosted_play(hosted);
}

static void log_unsaved(const Hosted *hosted)
{
    Unsaved unsaved = store_unsaved(hosted->store);
    if (unsaved.whole)
        log_world(hosted->storage.log, LOG_ERROR, hosted->name,
                  "unsaved: all that Redis has lost, since the world was not written again");
    else if (hosted->tenure.saved && unsaved.unreplicated)
        log_world(hosted->storage.log, LOG_ERROR, hosted->name,
                  "unsaved: too few replicas have its last changes, which a failover could undo");
    else
        log_world(hosted->storage.log, LOG_ERROR, hosted->name,
                  "unsaved: the world's clock, %u changes to characters and %u to corpses",
                  unsaved.characters, unsaved.corpses);
}

static void close_down(Hosted *hosted, bool lost)
{
    hosted_stand_down(hosted);
    if (hosted->game)
        hosted_end(hosted, lost);
    store_stop(hosted->store);
    hosted->tenure.saving = hosted->tenure.paused = false;
    enter(hosted, TENURE_CLOSING);
}

bool tenure_release(Hosted *hosted, const char *successor, const char *text)
{
    bool saved =
        !hosted->game || (hosted->tenure.saved && !store_unsaved(hosted->store).unreplicated);
    if (!saved)
        log_unsaved(hosted);
    if (hosted->game)
        net_world_close(hosted->clients, successor ? CLOSE_MOVED : CLOSE_SHUTDOWN,
                        successor ? NULL : text, successor);
    if (hosted->store)
        close_down(hosted, false);
    return saved;
}

/* A lease with this server's own address is that of its last run, and soon lapses. */
const char *tenure_holder(const Hosted *hosted)
{
    const char *address = hosted->tenure.holder.text;
    return member_can_be_reached_at(address) && strcmp(address, hosted->storage.address) != 0
               ? address
               : NULL;
}

static TenureNews lose(Hosted *hosted)
{
    if (hosted->game)
        log_unsaved(hosted);
    const char *address = tenure_holder(hosted);
    net_world_close(hosted->clients, address ? CLOSE_MOVED : CLOSE_NOT_READY, NULL, address);
    close_down(hosted, true);
    return TENURE_LOST;
}

static StoreState hear_from_store(Hosted *hosted)
{
    StoreNews news = store_poll(hosted->store);
    Tenure *tenure = &hosted->tenure;
    tenure->standing_by = news.state == STORE_STANDBY;
    tenure->holder = news.holder;
    tenure->taken_at_ms = news.taken_at_ms;
    tenure->saving = news.saving;
    if (news.state != STORE_WAITING && news.state != STORE_REFUSED)
        tenure_note_stored(hosted);
    probe_hear_store(&hosted->probe, &news);
    if (hosted->game) {
        for (uint32_t i = 0; i < news.saved_count; i++)
            net_world_saved(hosted->clients, news.saved[i].character, news.saved[i].last_action);
        net_world_set_saving(hosted->clients, news.saving);
    }
    return news.state;
}

static TenureNews go_on_taking(Hosted *hosted, StoreState state)
{
    if (state != STORE_REFUSED && (state != STORE_LOADED || !net_world_may_open(hosted->clients))) {
        hosted_stand_down(hosted);
        return TENURE_AS_BEFORE;
    }
    if (state == STORE_REFUSED || !hosted_begin(hosted)) {
        close_down(hosted, false);
        return TENURE_REFUSED;
    }
    enter(hosted, TENURE_SERVING);
    return TENURE_BEGAN;
}

TenureNews tenure_tick(Hosted *hosted)
{
    Tenure *tenure = &hosted->tenure;
    if (tenure->phase == TENURE_CLOSING && store_stopped(hosted->store)) {
        store_close(hosted->store);
        hosted->store = NULL;
        enter(hosted, TENURE_NONE);
    }
    if (tenure->phase == TENURE_NONE || tenure->phase == TENURE_CLOSING) {
        hosted_stand_down(hosted);
        return TENURE_AS_BEFORE;
    }
    StoreState state = hear_from_store(hosted);
    if (state == STORE_LOST)
        return lose(hosted);
    if (tenure->phase == TENURE_TAKING)
        return go_on_taking(hosted, state);
    if (tenure->phase == TENURE_SERVING)
        hosted_play(hosted);
    else
        tenure->saved = hosted_wind_down(hosted);
    tenure->paused = hosted->steward.paused;
    return TENURE_AS_BEFORE;
}
