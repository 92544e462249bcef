/* hosted_state.h: a Hosted's members, for hosted.c and tenure.c alone. */
#pragma once
#include "game/game.h"
#include "record/take.h"
#include "serve/chronicle.h"
#include "serve/fullness.h"
#include "serve/pace.h"
#include "serve/steward.h"
#include "serve/tenure.h"

struct Hosted {
    char *name, *stored_as; /* They outlast any one content. */
    const WorldDef *def;
    StoreOptions storage;
    Store *store; /* NULL in TENURE_NONE. */
    Tenure tenure;
    NetWorld *clients;
    Game *game;               /* NULL unless the world is being served or saved. */
    Transitions *transitions; /* Likewise. */
    uint32_t content; /* Drawn at each load and reload, so that it differs across restarts too. */
    Meter meter;
    Probe probe;
    Steward steward;
    Chronicle chronicle;
    Recorder *recorder;
    Take *take; /* NULL unless it is being served and recorded. */
    Fullness fullness;
    uint64_t warn_overrun_at_ms;
};

/* Makes the game from what the store has loaded, and lets clients in. False after logging why. */
bool hosted_begin(Hosted *hosted);
/* One tick of a world that is being served. */
void hosted_play(Hosted *hosted);
/* One tick of a world that has stopped. True once Redis has all of it. */
bool hosted_wind_down(Hosted *hosted);
/* Answers the orders for a world that is not being served. */
void hosted_stand_down(Hosted *hosted);
/* Drops the game, once its clients have been sent away. */
void hosted_end(Hosted *hosted, bool lost);
