#include "protocol/to_server.h"

void hello_encode(Text *out, const Hello *hello)
{
    const struct {
        const char *key;
        Span value;
    } texts[] = {
        {"world", hello->world},   {"name", hello->name},         {"secret", hello->secret},
        {"resume", hello->resume}, {"password", hello->password}, {"token", hello->token},
        {"map_id", hello->map_id}, {"referral", hello->referral},
    };
    uint32_t count = (uint32_t)hello->guest + hello->rejoin;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        count += texts[i].value.size > 0;

    pack_list(out, 3);
    pack_int(out, MESSAGE_HELLO);
    pack_int(out, hello->version);
    pack_map(out, count);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (texts[i].value.size)
            pack_key_span(out, texts[i].key, texts[i].value);
    if (hello->guest)
        pack_key_bool(out, "guest", true);
    if (hello->rejoin)
        pack_key_bool(out, "rejoin", true);
}

static Span member_bytes(Reader *reader, Value map, const char *key)
{
    return read_bytes(reader, value_member(map, key), key, WIRE_CLIENT_MAX_BYTES);
}

Hello hello_decode(Reader *reader)
{
    Hello hello = {0};
    hello.version = (uint32_t)read_int(reader, reader_field(reader, 1), "version", 0, UINT32_MAX);
    if (hello.version != PROTOCOL_VERSION)
        return hello;
    Value map = read_map(reader, reader_field(reader, 2), "hello");
    hello.world = read_text(reader, value_member(map, "world"), "world", WIRE_TEXT_MAX_BYTES);
    hello.name = member_bytes(reader, map, "name");
    hello.secret = member_bytes(reader, map, "secret");
    hello.resume = member_bytes(reader, map, "resume");
    hello.password = member_bytes(reader, map, "password");
    hello.token = member_bytes(reader, map, "token");
    hello.map_id = member_bytes(reader, map, "map_id");
    hello.referral = member_bytes(reader, map, "referral");
    hello.guest = read_bool(reader, value_member(map, "guest"), "guest");
    hello.rejoin = read_bool(reader, value_member(map, "rejoin"), "rejoin");
    return hello;
}

void list_worlds_encode(Text *out)
{
    pack_list(out, 1);
    pack_int(out, MESSAGE_LIST_WORLDS);
}

static void move_encode(Text *out, const WireMove *move)
{
    pack_list(out, 3);
    pack_int(out, move->walk.moving ? move->walk.direction : -1);
    pack_int(out, move->walk.gait);
    pack_int(out, move->aim);
}

static WireMove move_decode(Reader *reader, Value list)
{
    WireMove move = {0};
    int64_t direction = read_int(reader, value_at(list, 0), "direction", -1, UINT16_MAX);
    move.walk.moving = direction >= 0;
    move.walk.direction = (Angle)MAX(direction, 0);
    move.walk.gait = (Gait)read_int(reader, value_at(list, 1), "gait", 0, GAIT_COUNT - 1);
    move.aim = (Angle)read_int(reader, value_at(list, 2), "aim", 0, UINT16_MAX);
    return move;
}

static void action_encode(Text *out, const WireAction *action)
{
    pack_list(out, action->count ? 8 : 7);
    pack_int(out, (int64_t)action->number);
    pack_int(out, action->type);
    pack_int(out, action->aim);
    pack_int(out, action->target);
    pack_int(out, action->item);
    pack_int(out, action->seen_tick);
    pack_int(out, action->after_move);
    if (action->count)
        pack_int(out, action->count);
}

static WireAction action_decode(Reader *reader, Value list)
{
    WireAction action = {0};
    action.number = (uint64_t)read_int(reader, value_at(list, 0), "number", 1, WIRE_INT_MAX);
    action.type = (uint16_t)read_int(reader, value_at(list, 1), "action", 0, WIRE_INDEX_MAX);
    action.aim = (Angle)read_int_or(reader, value_at(list, 2), "aim", 0, UINT16_MAX, 0);
    action.target = (uint32_t)read_int_or(reader, value_at(list, 3), "target", 0, UINT32_MAX, 0);
    action.item = (int32_t)read_int_or(reader, value_at(list, 4), "item", -1, WIRE_INDEX_MAX, -1);
    action.seen_tick =
        (uint32_t)read_int_or(reader, value_at(list, 5), "seen_tick", 0, UINT32_MAX, 0);
    action.after_move =
        (uint32_t)read_int_or(reader, value_at(list, 6), "after_move", 0, UINT32_MAX, 0);
    action.count = (int32_t)read_int_or(reader, value_at(list, 7), "count", 0, INT32_MAX, 0);
    return action;
}

void input_encode(Text *out, const Input *input)
{
    uint32_t fields = input->action_count ? 6 : input->move_count ? 5 : 3;
    pack_list(out, fields);
    pack_int(out, MESSAGE_INPUT);
    pack_int(out, input->ack_tick);
    pack_int(out, input->ack_bits);
    if (fields < 5)
        return;
    pack_int(out, input->first_move);
    pack_list(out, input->move_count);
    for (uint32_t i = 0; i < input->move_count; i++)
        move_encode(out, &input->moves[i]);
    if (fields < 6)
        return;
    pack_list(out, input->action_count);
    for (uint32_t i = 0; i < input->action_count; i++)
        action_encode(out, &input->actions[i]);
}

void input_decode(Reader *reader, Input *input)
{
    Value moves = reader_field(reader, 4), actions = reader_field(reader, 5);
    input->ack_tick =
        (uint32_t)read_int(reader, reader_field(reader, 1), "ack_tick", 0, UINT32_MAX);
    input->ack_bits =
        (uint32_t)read_int(reader, reader_field(reader, 2), "ack_bits", 0, UINT32_MAX);
    input->move_count = read_list(reader, moves, "moves", INPUT_MAX_MOVES);
    input->first_move =
        (uint32_t)read_int_or(reader, reader_field(reader, 3), "first_move", input->move_count > 0,
                              UINT32_MAX - INPUT_MAX_MOVES, 0);
    for (uint32_t i = 0; i < input->move_count; i++)
        input->moves[i] = move_decode(reader, value_at(moves, i));
    input->action_count = read_list(reader, actions, "actions", INPUT_MAX_ACTIONS);
    for (uint32_t i = 0; i < input->action_count; i++)
        input->actions[i] = action_decode(reader, value_at(actions, i));
}
