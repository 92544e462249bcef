/* Moves and actions, which are repeated in every packet until the server confirms them. */
#include <math.h>

#include "client/internal.h"

enum {
    REPEAT_MS = 90,
    HEARTBEAT_MS = 150, /* Four a second, even when updates come only every 100 ms. */
    MOVES_A_PACKET = 8,
    ACTIONS_A_PACKET = 8,
};

static void drop_moves(Intent *intent, uint32_t count)
{
    intent->move_count -= count;
    memmove(intent->moves, intent->moves + count, intent->move_count * sizeof *intent->moves);
}

void intent_add_move(Intent *intent, const PendingMove *move)
{
    if (intent->move_count == MOVES_KEPT)
        drop_moves(intent, 1);
    intent->moves[intent->move_count++] = *move;
    intent->last_move++;
    intent->fresh = true;
}

static uint64_t add_action(GloamClient *client, WireAction action)
{
    Intent *intent = &client->intent;
    if (client->status != GLOAM_STATUS_PLAYING || client->world.paused ||
        intent->action_count == ACTIONS_KEPT || action.item < -1 || action.item > WIRE_INDEX_MAX ||
        action.count < 0)
        return 0;
    action.number = ++intent->last_action;
    action.after_move = intent->last_move;
    intent->actions[intent->action_count++] = action;
    intent->fresh = true;
    return action.number;
}

uint64_t gloam_client_act(GloamClient *client, int32_t action, double aim, uint32_t target,
                          int32_t item, uint32_t seen_tick)
{
    if (!isfinite(aim) || action < 0 || action > WIRE_INDEX_MAX)
        return 0;
    if (seen_tick == 0)
        seen_tick = (uint32_t)CLAMP(client->timing.draw_tick + 0.5, 1, UINT32_MAX);
    return add_action(client, (WireAction){.type = (uint16_t)action,
                                           .aim = angle_from_radians(aim),
                                           .target = target,
                                           .item = item,
                                           .seen_tick = seen_tick});
}

uint64_t gloam_client_drop(GloamClient *client, int32_t item, int32_t count)
{
    return add_action(client,
                      (WireAction){.type = GLOAM_ACTION_DROP, .item = item, .count = count});
}

uint64_t gloam_client_give(GloamClient *client, uint32_t target, int32_t item, int32_t count)
{
    return add_action(
        client,
        (WireAction){.type = GLOAM_ACTION_GIVE, .target = target, .item = item, .count = count});
}

void intent_acknowledge(GloamClient *client, uint32_t tick, uint32_t last_input)
{
    Intent *intent = &client->intent;
    uint32_t gap = tick - intent->ack_tick;
    uint64_t bits = (uint64_t)intent->ack_bits << 1 | 1;
    intent->ack_bits = intent->ack_tick && gap <= 32 ? (uint32_t)(bits << (gap - 1)) : 0;
    intent->ack_tick = tick;
    uint32_t unconfirmed = intent->last_move - MIN(last_input, intent->last_move);
    uint32_t confirmed = intent->move_count - MIN(unconfirmed, intent->move_count);
    if (confirmed == 0)
        return;
    timing_applied(&client->timing, tick, intent->moves[confirmed - 1].made_ms);
    client->stats.moves += confirmed;
    drop_moves(intent, confirmed);
}

static void answer_oldest(GloamClient *client, uint32_t tick, int32_t outcome, uint32_t other)
{
    Intent *intent = &client->intent;
    events_add(client, (GloamEvent){.type = GLOAM_EVENT_OUTCOME,
                                    .tick = tick,
                                    .number = intent->actions[0].number,
                                    .action = intent->actions[0].type,
                                    .outcome = outcome,
                                    .other = other});
    memmove(intent->actions, intent->actions + 1, --intent->action_count * sizeof(WireAction));
}

void intent_answered(GloamClient *client, const WireOutcome *outcome)
{
    const Intent *intent = &client->intent;
    while (intent->action_count && intent->actions[0].number < outcome->number)
        answer_oldest(client, outcome->tick, GLOAM_OUTCOME_LOST, 0);
    if (intent->action_count && intent->actions[0].number == outcome->number)
        answer_oldest(client, outcome->tick, outcome->outcome, outcome->other);
}

/* They are not sent again: after a rejoin a blow or a shot would be aimed at the past. */
void intent_reset(GloamClient *client, uint64_t last_action)
{
    while (client->intent.action_count)
        answer_oldest(client, client->tick, GLOAM_OUTCOME_LOST, 0);
    client->intent = (Intent){.last_action = last_action, .sent_ms = client->now_ms};
}

static void send_input(GloamClient *client)
{
    Intent *intent = &client->intent;
    uint32_t count = MIN(intent->move_count, MOVES_A_PACKET);
    Input input = {.ack_tick = intent->ack_tick,
                   .ack_bits = intent->ack_bits,
                   .first_move = intent->last_move - count + 1,
                   .move_count = count};
    for (uint32_t i = 0; i < count; i++)
        input.moves[i] = intent->moves[intent->move_count - count + i].wire;
    for (uint32_t i = 0; i < intent->action_count && input.action_count < ACTIONS_A_PACKET; i++)
        if (intent->actions[i].number > client->self.last_action)
            input.actions[input.action_count++] = intent->actions[i];
    text_clear(&client->out);
    input_encode(&client->out, &input);
    link_send(client, CHANNEL_SNAPSHOTS);
    intent->fresh = false;
    intent->sent_ack_tick = intent->ack_tick;
    intent->sent_ms = client->now_ms;
}

uint64_t intent_due_ms(const Intent *intent)
{
    bool pending =
        intent->move_count || intent->action_count || intent->ack_tick != intent->sent_ack_tick;
    return intent->fresh ? 0 : intent->sent_ms + (pending ? REPEAT_MS : HEARTBEAT_MS);
}

void intent_send_if_due(GloamClient *client)
{
    if (client->now_ms >= intent_due_ms(&client->intent))
        send_input(client);
}

void gloam_client_flush(GloamClient *client)
{
    if (client->status == GLOAM_STATUS_PLAYING && client->intent.fresh)
        send_input(client);
}
