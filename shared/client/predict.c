/* The player's own movement, shown before the server has confirmed it. */
#include <math.h>

#include "client/internal.h"

/* The most cells across that one step is given room for. */
enum { PATCH_SIDE = 16 };

static int32_t floor_cell(int64_t place)
{
    return (int32_t)(place >> 16);
}

/* The map is shared and knows no doors or props, so the walker gets a copy of the cells that it
 * could touch. Its rule depends only on positions within cells, and is the same there. */
static void step(const GloamClient *client, Walker *walker, WalkerInput input)
{
    const WalkerRules *rules = &client->catalogue.rules;
    if (client->self.dead)
        return;
    if (client->self.held || client->self.hidden) {
        input.moving = false;
        walker->push_ticks = 0;
    }
    Fix longest = walker->push_ticks ? MAX(fix_abs(walker->push.x), fix_abs(walker->push.y))
                                     : MAX(rules->speed[input.gait], rules->speed[GAIT_WALK]);
    int64_t reach = MIN((int64_t)longest + FIX_HALF, FIX(PATCH_SIDE / 2 - 1));
    Vec at = walker->position;
    int32_t left = floor_cell(at.x - reach), top = floor_cell(at.y - reach);
    uint8_t flags[PATCH_SIDE * PATCH_SIDE];
    Grid patch = {floor_cell(at.x + reach) - left + 1, floor_cell(at.y + reach) - top + 1,
                  .flags = flags};
    for (int32_t y = 0; y < patch.height; y++)
        for (int32_t x = 0; x < patch.width; x++)
            flags[y * patch.width + x] = (uint8_t)gloam_client_cell(client, left + x, top + y);

    int64_t shift_x = (int64_t)left * FIX_ONE, shift_y = (int64_t)top * FIX_ONE;
    walker->position = (Vec){(Fix)(at.x - shift_x), (Fix)(at.y - shift_y)};
    walker_step(walker, rules, &patch, input);
    walker->position = (Vec){fix_saturate(walker->position.x + shift_x),
                             fix_saturate(walker->position.y + shift_y)};
}

/* Each move is shown over the time until the next. */
static Point stride_at(const Prediction *prediction, double now_ms)
{
    double left = 1 - (now_ms - prediction->stride_since_ms) / MAX(prediction->stride_ms, 1);
    return point_add(point_of(prediction->walker.position), prediction->stride, -CLAMP(left, 0, 1));
}

void prediction_move(GloamClient *client, const PendingMove *move, double lasts_ms)
{
    Prediction *prediction = &client->prediction;
    Point from = stride_at(prediction, move->made_ms);
    step(client, &prediction->walker, move->wire.walk);
    prediction->stride = point_add(point_of(prediction->walker.position), from, -1);
    prediction->stride_since_ms = move->made_ms;
    prediction->stride_ms = lasts_ms;
}

void prediction_reconcile(GloamClient *client, Walker confirmed)
{
    Prediction *prediction = &client->prediction;
    confirmed.stamina = CLAMP(confirmed.stamina, 0, FIX_ONE);
    for (uint32_t i = 0; i < client->intent.move_count; i++)
        step(client, &confirmed, client->intent.moves[i].wire.walk);
    if (!client->self.body || client->self.body != prediction->body) {
        *prediction = (Prediction){.body = client->self.body};
    } else if (!vec_equal(confirmed.position, prediction->walker.position)) {
        Point jump =
            point_add(point_of(confirmed.position), point_of(prediction->walker.position), -1);
        client->stats.corrections++;
        client->stats.snaps += !slack_absorb(&prediction->slack, jump, client->now_ms);
    }
    prediction->walker = confirmed;
}

void prediction_show(GloamClient *client)
{
    const Prediction *prediction = &client->prediction;
    Point drawn = point_add(stride_at(prediction, (double)client->now_ms),
                            slack_at(&prediction->slack, client->now_ms), 1);
    client->self.predicted_x = fix_to_double(prediction->walker.position.x);
    client->self.predicted_y = fix_to_double(prediction->walker.position.y);
    client->self.draw_x = drawn.x;
    client->self.draw_y = drawn.y;
}
