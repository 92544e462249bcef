#include "bots/pilot.h"

void pilot_reset(Pilot *pilot)
{
    *pilot = (Pilot){
        .client = pilot->client, .scout = pilot->scout, .tally = pilot->tally, .rng = pilot->rng};
}

void pilot_begin(Pilot *pilot, uint64_t now_ms)
{
    const GloamSelf *self = gloam_client_self(pilot->client);
    pilot->now_ms = now_ms;
    pilot->land = land_of(pilot->client);
    pilot->moving = false;
    pilot->at = (Point){self->x, self->y};

    /* Steering by the last snapshot alone would overshoot every turn. */
    uint32_t on_their_way = pilot->last_move - MIN(self->last_input, pilot->last_move);
    for (uint32_t back = MIN(on_their_way, PILOT_STEPS_KEPT); back-- > 0;) {
        Point step = pilot->steps[(pilot->last_move - back) % PILOT_STEPS_KEPT];
        Point next = {pilot->at.x + step.x, pilot->at.y + step.y};
        if (!(land_at(&pilot->land, next) & GLOAM_STOPS_FEET))
            pilot->at = next;
    }
}

void pilot_send_move(Pilot *pilot)
{
    const GloamWorld *world = gloam_client_world(pilot->client);
    if (pilot->gait == GLOAM_GAIT_SPRINT && gloam_client_self(pilot->client)->winded)
        pilot->gait = GLOAM_GAIT_WALK;
    pilot->last_move = gloam_client_move(pilot->client, pilot->moving, pilot->heading, pilot->gait,
                                         pilot->heading);
    double length = pilot->moving && world ? world->speed[pilot->gait] / world->tick_rate : 0;
    pilot->steps[pilot->last_move % PILOT_STEPS_KEPT] =
        point_ahead((Point){0, 0}, pilot->heading, length);
}

bool pilot_act(Pilot *pilot, int32_t action, const GloamEntity *thing, int32_t item,
               uint32_t pause_ms)
{
    if (pilot->unanswered || pilot->now_ms < pilot->act_again_ms)
        return false;
    /* It aims at what the last snapshot shows, and the server looks back to that tick. */
    double aim = thing ? point_bearing(pilot->at, point_of(thing)) : pilot->heading;
    pilot->unanswered = gloam_client_act(pilot->client, action, aim, thing ? thing->id : 0, item,
                                         gloam_client_tick(pilot->client));
    pilot->act_again_ms = pilot->now_ms + pause_ms;
    if (!pilot->moving)
        pilot->heading = aim;
    return pilot->unanswered != 0;
}

void pilot_answered(Pilot *pilot, uint64_t number)
{
    if (number == pilot->unanswered)
        pilot->unanswered = 0;
}
