/* errand.h: what this process does about one world of its config: take it, keep it, or hand it
 * over, as the muster says. */
#pragma once
#include "serve/muster.h"
#include "serve/tenure.h"

/* Zeroed has done nothing yet. */
typedef struct {
    char heir[65]; /* The id of the member that it is offered to, or "". */
    uint64_t offered_at_ms;
    uint64_t stays_until_ms; /* After a move that failed. */
    uint64_t retry_at_ms;    /* 0 unless it could not be loaded. */
    uint64_t unclaimed_since_ms;
    char last_fallen[65];   /* The id of the last member that fell silent while taking it. */
    uint32_t fallen_takers; /* Since it was last served. */
    HolderAddress left_for; /* Where its clients were sent. */
    uint64_t left_at_ms;
    bool orphan;       /* Its holder, when last seen, showed no sign of letting go. */
    bool said_standby; /* For the log. */
    FleetWorldState said_state;
} Errand;

typedef struct {
    Hosted *hosted;
    const WorldDef *def; /* In the latest content, or NULL for a world that is on its way out. */
    bool stale;          /* It still runs on the content before. */
    bool added;          /* By a reload, so the server goes on if it cannot be loaded. */
    Errand errand;
} Seat;

typedef ARRAY(Seat) Seats;

/* What the errands of one process share. */
typedef struct {
    const Log *log;
    const Seats *seats;
    Muster muster;
    uint32_t lease_ms, max_worlds;
    uint64_t now_ms;
    bool informed; /* The muster is up to date. */
    bool blind;    /* It is not, and waiting for the registry is of no more use. */
    bool wary;     /* Leases may have lapsed through no fault of their holders. */
    bool early;    /* It has just started, and holders may be on their way back to Redis. */
    bool draining;
    bool asking;         /* It has just begun to, and has not yet heard who is there now. */
    bool check_settings; /* Until a store has been asked to. */

    uint64_t taken, taken_over, handed_over;
    uint64_t handed_over_at_ms;
    bool left_unsaved; /* While draining. */
} Outlook;

/* Steps the world, if it is here, and notes what became of it. */
void errand_tick(Seat *seat, Outlook *outlook);
/* What to tell the fleet. It borrows from the seat. */
Claim errand_claim(const Seat *seat, const Outlook *outlook);
/* Acts on the muster. True while it waits for another process's next word. */
bool errand_act(Seat *seat, Outlook *outlook);
/* Where to send the clients of a world that is not served here, or NULL. */
const char *errand_address(const Seat *seat, const Outlook *outlook);
