/* pilot.h: a bot's hands and feet. Behaviours say where to go and what to do, and the pilot turns
 * that into one move a tick and one action at a time. */
#pragma once
#include "base/rng.h"
#include "bots/scout.h"
#include "bots/tally.h"

enum { PILOT_STEPS_KEPT = 8 };

typedef struct {
    bool active, lost;
    Point goal;
    Trail trail;
    uint32_t next; /* The cell of the trail that it is making for. */
    ScoutResult result;
    double nearest; /* The least distance to the goal at which a trail has ended. */
    uint64_t plan_again_ms;
    Point was_at; /* Where it last made headway, and when. */
    uint64_t was_at_ms;
} Journey;

/* Set `client`, `scout`, `tally` and `rng`, and zero the rest. */
typedef struct {
    GloamClient *client;
    Scout *scout;
    Tally *tally;
    Rng rng;

    /* Of this tick. */
    uint64_t now_ms;
    Land land;
    Point at; /* Where the body will be once the server has applied the moves on their way. */
    bool moving;
    double heading;
    int32_t gait;

    uint32_t last_move;
    Point steps[PILOT_STEPS_KEPT]; /* By move number. */
    uint64_t unanswered;           /* An action's number, or 0. */
    uint64_t act_again_ms;
    Journey journey;
    bool roaming;
    Point roam_goal;
    uint64_t roam_again_ms;
} Pilot;

/* After a welcome. */
void pilot_reset(Pilot *pilot);
/* A tick lies between these two. The client must be playing. With no move chosen, it stands. */
void pilot_begin(Pilot *pilot, uint64_t now_ms);
void pilot_send_move(Pilot *pilot);

/* Acts on a thing, or on nothing if that is NULL, unless the last action is unanswered or its
 * `pause_ms` has not passed. Returns whether it did. */
bool pilot_act(Pilot *pilot, int32_t action, const GloamEntity *thing, int32_t item,
               uint32_t pause_ms);
void pilot_answered(Pilot *pilot, uint64_t number);

/* One tick of the way to a goal, which may move a little between calls. It opens doors. Returns
 * false, and ends the journey, when it finds no way or is stuck. */
bool pilot_go(Pilot *pilot, Point goal, int32_t gait);
/* Ends the journey. Call it before going somewhere else. */
void pilot_stop(Pilot *pilot);
/* One tick of walking from one random place on the map to the next. */
void pilot_roam(Pilot *pilot);
