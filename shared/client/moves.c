/* Making moves: one at the user's word, or one a tick from what they steer. */
#include <math.h>

#include "client/internal.h"

enum {
    /* Moves go on this long after the last change. They keep the server's buffer as deep as the
     * link needs, through the short stops that are most of a player's standing. */
    LIVELY_MS = 1000,
    MOST_BEHIND_MS = 200, /* Moves missed in a longer stall are not made up for. */
    EARLY_MOST_TICKS = 8,
};

#define SLOW_SHARE 0.25 /* What is added to a tick while the server says that moves are early. */

Angle angle_from_radians(double radians)
{
    return (Angle)lround(fmod(radians, 2 * M_PI) * (ANGLE_HALF / M_PI));
}

static bool to_wire(bool moving, double direction, int32_t gait, double aim, WireMove *move)
{
    if (!isfinite(direction) || !isfinite(aim) || gait < 0 || gait >= GAIT_COUNT)
        return false;
    *move =
        (WireMove){{moving, angle_from_radians(direction), (Gait)gait}, angle_from_radians(aim)};
    return true;
}

static void make(GloamClient *client, const PendingMove *move, double lasts_ms)
{
    intent_add_move(&client->intent, move);
    prediction_move(client, move, lasts_ms);
}

uint32_t gloam_client_move(GloamClient *client, bool moving, double direction, int32_t gait,
                           double aim)
{
    PendingMove move = {.made_ms = (double)client->now_ms};
    if (client->status != GLOAM_STATUS_PLAYING || client->world.paused ||
        !to_wire(moving, direction, gait, aim, &move.wire))
        return 0;
    client->steering.on = false;
    make(client, &move, 1 / client->timing.ticks_a_ms);
    prediction_show(client);
    return client->intent.last_move;
}

bool gloam_client_steer(GloamClient *client, bool moving, double direction, int32_t gait,
                        double aim)
{
    Steering *steering = &client->steering;
    WireMove wish;
    if (!to_wire(moving, direction, gait, aim, &wish))
        return false;
    steering->changed |= !steering->on || wish.aim != steering->wish.aim ||
                         wish.walk.gait != steering->wish.walk.gait;
    steering->on = true;
    steering->wish = wish;
    return true;
}

void steering_early(Steering *steering, uint32_t ticks)
{
    steering->early_ticks = MIN(ticks, EARLY_MOST_TICKS);
}

void steering_update(GloamClient *client)
{
    Steering *steering = &client->steering;
    double now_ms = (double)client->now_ms;
    bool resting = client->now_ms >= steering->lively_until_ms;
    if (steering->changed || steering->wish.walk.moving || client->prediction.walker.push_ticks)
        steering->lively_until_ms = client->now_ms + LIVELY_MS;
    steering->changed = false;
    if (!steering->on || client->world.paused || client->now_ms >= steering->lively_until_ms)
        return;
    if (resting || now_ms - steering->next_ms > MOST_BEHIND_MS) {
        steering->next_ms = MAX(steering->next_ms, now_ms);
        steering->early_ticks = 0;
    }
    while (steering->next_ms <= now_ms) {
        double slowed = MIN(steering->early_ticks, SLOW_SHARE);
        double lasts_ms = (1 + slowed) / client->timing.ticks_a_ms;
        steering->early_ticks -= slowed;
        make(client, &(PendingMove){steering->wish, steering->next_ms}, lasts_ms);
        steering->next_ms += lasts_ms;
    }
}
