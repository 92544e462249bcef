#include "protocol/to_client.h"

#include "grid/grid.h"

static void start(Text *out, MessageType type, uint32_t more_fields)
{
    pack_list(out, 1 + more_fields);
    pack_int(out, type);
}

static uint32_t field_u32(Reader *reader, uint32_t index, const char *name)
{
    return (uint32_t)read_int(reader, reader_field(reader, index), name, 0, UINT32_MAX);
}

static int64_t member_int(Reader *reader, Value map, const char *key, int64_t least, int64_t most)
{
    return read_int(reader, value_member(map, key), key, least, most);
}

static Span member_text(Reader *reader, Value map, const char *key, uint32_t most)
{
    return read_text(reader, value_member(map, key), key, most);
}

static bool member_bool(Reader *reader, Value map, const char *key)
{
    return read_bool(reader, value_member(map, key), key);
}

void closed_encode(Text *out, const Closed *closed)
{
    start(out, MESSAGE_CLOSED, closed->world.size ? 6 : 4);
    pack_int(out, closed->reason);
    pack_span(out, closed->text);
    pack_bool(out, closed->retry);
    pack_span(out, closed->redirect);
    if (!closed->world.size)
        return;
    pack_span(out, closed->world);
    pack_span(out, closed->referral);
}

Closed closed_decode(Reader *reader)
{
    Closed closed = {0};
    closed.reason = (uint32_t)read_int(reader, reader_field(reader, 1), "reason", 0, 999);
    closed.text = read_text(reader, reader_field(reader, 2), "text", WIRE_TEXT_MAX_BYTES);
    closed.retry = read_bool(reader, reader_field(reader, 3), "retry");
    closed.redirect = read_text(reader, reader_field(reader, 4), "redirect", WIRE_TEXT_MAX_BYTES);
    closed.world = read_text(reader, reader_field(reader, 5), "world", WIRE_TEXT_MAX_BYTES);
    closed.referral =
        read_text(reader, reader_field(reader, 6), "referral", WIRE_REFERRAL_MAX_BYTES);
    return closed;
}

static void listing_encode(Text *out, const Listing *world)
{
    pack_map(out, world->copies ? 5 : 4);
    pack_key_span(out, "name", world->name);
    pack_key_int(out, "players", world->players);
    pack_key_int(out, "max_players", world->max_players);
    pack_key_bool(out, "open", world->open);
    if (!world->copies)
        return;
    pack_text(out, "copies");
    pack_list(out, world->copies);
    for (uint32_t i = 1; i <= world->copies; i++)
        pack_int(out, world[i].open ? (int64_t)world[i].players : -1);
}

void worlds_encode(Text *out, const Listings *worlds)
{
    uint32_t rows = 0;
    for (uint32_t i = 0; i < worlds->count; i += 1 + worlds->items[i].copies)
        rows++;
    start(out, MESSAGE_WORLDS, 1);
    pack_list(out, rows);
    for (uint32_t i = 0; i < worlds->count; i += 1 + worlds->items[i].copies)
        listing_encode(out, &worlds->items[i]);
}

static void listing_decode(Reader *reader, Value map, Listings *worlds)
{
    Listing world = {.name = member_text(reader, map, "name", WIRE_TEXT_MAX_BYTES)};
    world.players = (uint32_t)member_int(reader, map, "players", 0, UINT32_MAX);
    world.max_players = (uint32_t)member_int(reader, map, "max_players", 0, UINT32_MAX);
    world.open = member_bool(reader, map, "open");
    Value copies = value_member(map, "copies");
    world.copies =
        read_list(reader, copies, "copies", WIRE_INDEX_MAX - MIN(worlds->count, WIRE_INDEX_MAX));
    ARRAY_PUSH(*worlds, world);
    for (uint32_t i = 0; i < world.copies; i++) {
        int64_t players = read_int(reader, value_at(copies, i), "copies", -1, UINT32_MAX);
        ARRAY_PUSH(*worlds, (Listing){.players = (uint32_t)MAX(players, 0),
                                      .max_players = world.max_players / world.copies,
                                      .open = players >= 0});
    }
}

void worlds_decode(Reader *reader, Listings *worlds)
{
    Value list = reader_field(reader, 1);
    uint32_t count = read_list(reader, list, "worlds", WIRE_INDEX_MAX);
    worlds->count = 0;
    for (uint32_t i = 0; i < count; i++)
        listing_decode(reader, value_at(list, i), worlds);
}

static void addresses_encode(Text *out, const Span *addresses, uint32_t count)
{
    pack_list(out, count);
    for (uint32_t i = 0; i < count; i++)
        pack_span(out, addresses[i]);
}

static uint32_t addresses_decode(Reader *reader, Value list, Span *addresses)
{
    uint32_t count = read_list(reader, list, "fallbacks", WIRE_INDEX_MAX);
    count = MIN(count, WELCOME_MAX_FALLBACKS);
    for (uint32_t i = 0; i < count; i++)
        addresses[i] = read_text(reader, value_at(list, i), "fallback", WIRE_TEXT_MAX_BYTES);
    return count;
}

void fallbacks_encode(Text *out, const Span *addresses, uint32_t count)
{
    start(out, MESSAGE_FALLBACKS, 1);
    addresses_encode(out, addresses, count);
}

uint32_t fallbacks_decode(Reader *reader, Span *addresses)
{
    return addresses_decode(reader, reader_field(reader, 1), addresses);
}

void welcome_encode(Text *out, const Welcome *welcome)
{
    start(out, MESSAGE_WELCOME, 1);
    pack_map(out, 16);
    pack_key_span(out, "world", welcome->world);
    pack_key_span(out, "name", welcome->name);
    pack_key_int(out, "tick_rate", welcome->tick_rate);
    pack_key_int(out, "tick", welcome->tick);
    pack_key_int(out, "view_radius", welcome->view_radius);
    pack_key_span(out, "visibility", span_of(welcome->by_sight ? "sight" : "radius"));
    pack_key_int(out, "width", welcome->width);
    pack_key_int(out, "height", welcome->height);
    pack_key_span(out, "map_id", welcome->map_id);
    pack_key_bool(out, "map_follows", welcome->map_follows);
    pack_key_int(out, "last_action", (int64_t)welcome->last_action);
    pack_key_int(out, "saved_action", (int64_t)welcome->saved_action);
    pack_key_bool(out, "saving", welcome->saving);
    pack_key_bool(out, "hunger", welcome->hunger);
    pack_key_bool(out, "players_hurt_players", welcome->players_hurt_players);
    pack_text(out, "fallbacks");
    addresses_encode(out, welcome->fallbacks, welcome->fallback_count);
}

Welcome welcome_decode(Reader *reader)
{
    Value map = read_map(reader, reader_field(reader, 1), "welcome");
    Welcome welcome = {.world = member_text(reader, map, "world", WIRE_TEXT_MAX_BYTES)};
    welcome.name = member_text(reader, map, "name", WIRE_NAME_MAX_BYTES);
    welcome.tick_rate = (uint32_t)member_int(reader, map, "tick_rate", 1, 1000);
    welcome.tick = (uint32_t)member_int(reader, map, "tick", 0, UINT32_MAX);
    welcome.view_radius = (Fix)member_int(reader, map, "view_radius", 0, FIX_MAX);
    welcome.by_sight =
        span_equal(member_text(reader, map, "visibility", WIRE_TEXT_MAX_BYTES), span_of("sight"));
    welcome.width = (int32_t)member_int(reader, map, "width", 1, GRID_MAX_SIDE);
    welcome.height = (int32_t)member_int(reader, map, "height", 1, GRID_MAX_SIDE);
    welcome.map_id = member_text(reader, map, "map_id", WIRE_MAP_ID_MAX_BYTES);
    welcome.map_follows = member_bool(reader, map, "map_follows");
    welcome.last_action = (uint64_t)member_int(reader, map, "last_action", 0, WIRE_INT_MAX);
    welcome.saved_action = (uint64_t)member_int(reader, map, "saved_action", 0, WIRE_INT_MAX);
    welcome.saving = member_bool(reader, map, "saving");
    welcome.hunger = member_bool(reader, map, "hunger");
    welcome.players_hurt_players = member_bool(reader, map, "players_hurt_players");
    welcome.fallback_count =
        addresses_decode(reader, value_member(map, "fallbacks"), welcome.fallbacks);
    return welcome;
}

void stacks_encode(Text *out, const WireStack *stacks, uint32_t count)
{
    pack_list(out, count);
    for (uint32_t i = 0; i < count; i++) {
        pack_list(out, stacks[i].lent ? 3 : 2);
        pack_int(out, stacks[i].item);
        pack_int(out, stacks[i].count);
        if (stacks[i].lent)
            pack_int(out, stacks[i].lent);
    }
}

void stacks_decode(Reader *reader, Value list, WireStacks *stacks)
{
    uint32_t count = read_list(reader, list, "stacks", WIRE_INDEX_MAX);
    for (uint32_t i = 0; i < count; i++) {
        Value row = value_at(list, i);
        WireStack stack = {0};
        stack.item = (uint16_t)read_int(reader, value_at(row, 0), "item", 0, WIRE_INDEX_MAX);
        stack.count = (int32_t)read_int(reader, value_at(row, 1), "count", 0, INT32_MAX);
        stack.lent = (int32_t)read_int_or(reader, value_at(row, 2), "lent", 0, stack.count, 0);
        ARRAY_PUSH(*stacks, stack);
    }
}

void inventory_encode(Text *out, uint32_t tick, const WireStacks *stacks)
{
    start(out, MESSAGE_INVENTORY, 2);
    pack_int(out, tick);
    stacks_encode(out, stacks->items, stacks->count);
}

uint32_t inventory_decode(Reader *reader, WireStacks *stacks)
{
    uint32_t tick = field_u32(reader, 1, "tick");
    stacks->count = 0;
    stacks_decode(reader, reader_field(reader, 2), stacks);
    return tick;
}

void outcome_encode(Text *out, const WireOutcome *outcome)
{
    start(out, MESSAGE_OUTCOME, 5);
    pack_int(out, outcome->tick);
    pack_int(out, (int64_t)outcome->number);
    pack_int(out, outcome->action);
    pack_int(out, outcome->outcome);
    pack_int(out, outcome->other);
}

WireOutcome outcome_decode(Reader *reader)
{
    WireOutcome outcome = {.tick = field_u32(reader, 1, "tick")};
    outcome.number = (uint64_t)read_int(reader, reader_field(reader, 2), "number", 1, WIRE_INT_MAX);
    outcome.action =
        (uint16_t)read_int(reader, reader_field(reader, 3), "action", 0, WIRE_INDEX_MAX);
    outcome.outcome =
        (uint16_t)read_int(reader, reader_field(reader, 4), "outcome", 0, WIRE_INDEX_MAX);
    outcome.other = field_u32(reader, 5, "other");
    return outcome;
}

void saved_encode(Text *out, uint64_t last_action)
{
    start(out, MESSAGE_SAVED, 1);
    pack_int(out, (int64_t)last_action);
}

uint64_t saved_decode(Reader *reader)
{
    return (uint64_t)read_int(reader, reader_field(reader, 1), "number", 0, WIRE_INT_MAX);
}

void saving_encode(Text *out, bool saving)
{
    start(out, MESSAGE_SAVING, 1);
    pack_bool(out, saving);
}

bool saving_decode(Reader *reader)
{
    return read_bool(reader, reader_field(reader, 1), "saving");
}

void died_encode(Text *out, Died died)
{
    start(out, MESSAGE_DIED, 2);
    pack_int(out, died.tick);
    pack_int(out, died.by);
}

Died died_decode(Reader *reader)
{
    Died died = {.tick = field_u32(reader, 1, "tick")};
    died.by = field_u32(reader, 2, "by");
    return died;
}

void early_encode(Text *out, uint32_t ticks)
{
    start(out, MESSAGE_EARLY, 1);
    pack_int(out, ticks);
}

uint32_t early_decode(Reader *reader)
{
    return field_u32(reader, 1, "ticks");
}

void paused_encode(Text *out, Paused paused)
{
    start(out, MESSAGE_PAUSED, 2);
    pack_bool(out, paused.paused);
    pack_int(out, paused.tick);
}

Paused paused_decode(Reader *reader)
{
    Paused paused = {.paused = read_bool(reader, reader_field(reader, 1), "paused")};
    paused.tick = field_u32(reader, 2, "tick");
    return paused;
}
