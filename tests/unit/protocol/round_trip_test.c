/* Every message is decoded as it was encoded, with random values and those at the limits. */
#include <stdlib.h>

#include "client/catalogue.h"
#include "protocol/living.h"
#include "protocol/snapshot.h"
#include "protocol/stride.h"
#include "protocol/terrain.h"
#include "protocol/to_client.h"
#include "protocol/to_server.h"
#include "protocol/transport.h"
#include "sim/weapons.h"
#include "support/test.h"
#include "support/yard.h"
#include "view/catalogue.h"

typedef struct {
    Rng rng;
    MessageType type;
    Arena arena; /* For the texts that are sent. */
    Text packet;
    Reader reader;
    Yard yard;
} Trip;

/* These compare a member of two values that are named `sent` and `got`. */
#define SAME(member) assert_int_equal(got.member, sent.member)
#define SAME_SPAN(member) assert_true(span_equal(got.member, sent.member))
#define SAME_VEC(member) assert_true(vec_equal(got.member, sent.member))

/* Often a limit, or next to a power of two, where MessagePack changes its form. */
static int64_t any(Trip *trip, int64_t least, int64_t most)
{
    Rng *rng = &trip->rng;
    int64_t value = 0;
    switch (rng_below(rng, 6)) {
    case 0:
        return least;
    case 1:
        return most;
    case 2:
    case 3:
        value = (int64_t)1 << rng_below(rng, 54);
        value *= rng_below(rng, 2) ? 1 : -1;
        value += rng_between(rng, -1, 1);
        if (value >= least && value <= most)
            return value;
        break;
    default:
        break;
    }
    uint64_t bits = rng_next(rng);
    return least + (int64_t)((bits >> rng_below(rng, 64)) % (uint64_t)(most - least + 1));
}

static bool any_bool(Trip *trip)
{
    return rng_below(&trip->rng, 2);
}

static uint32_t any_up_to(Trip *trip, uint32_t most)
{
    return (uint32_t)any(trip, 0, most);
}

static uint32_t any_u32(Trip *trip)
{
    return any_up_to(trip, UINT32_MAX);
}

static uint16_t any_index(Trip *trip)
{
    return (uint16_t)any(trip, 0, WIRE_INDEX_MAX);
}

static Angle any_angle(Trip *trip)
{
    return (Angle)any(trip, 0, UINT16_MAX);
}

static Fix any_fix(Trip *trip)
{
    return (Fix)any(trip, -FIX_MAX, FIX_MAX);
}

static Fix any_size(Trip *trip, Fix most)
{
    return (Fix)any(trip, 0, most);
}

static Vec any_vec(Trip *trip)
{
    Fix x = any_fix(trip);
    return (Vec){x, any_fix(trip)};
}

static Span any_bytes(Trip *trip, uint32_t most)
{
    uint32_t size = any_up_to(trip, most);
    char *bytes = ARENA_NEW(&trip->arena, char, size + 1);
    for (uint32_t i = 0; i < size; i++)
        bytes[i] = (char)rng_next(&trip->rng);
    return (Span){bytes, size};
}

static Span any_text(Trip *trip, uint32_t most)
{
    static const char *const letters[] = {"a", " ", "\"", "~", "é", "狼", "🐺"};
    uint32_t size = any_up_to(trip, most);
    char *bytes = ARENA_NEW(&trip->arena, char, size + 1);
    for (char *end = bytes; end < bytes + size;) {
        const char *letter = letters[rng_below(&trip->rng, COUNT_OF(letters))];
        end = stpcpy(end, end + strlen(letter) <= bytes + size ? letter : "z");
    }
    return (Span){bytes, size};
}

static Reader *deliver(Trip *trip)
{
    assert_true(reader_open(&trip->reader, trip->packet.bytes, trip->packet.length));
    assert_int_equal(trip->reader.type, trip->type);
    return &trip->reader;
}

static void end_trip(Trip *trip)
{
    assert_string_equal(trip->reader.problem, "");
    reader_close(&trip->reader);
    trip->reader = (Reader){0};
    text_clear(&trip->packet);
    arena_free(&trip->arena);
    trip->arena = (Arena){0};
}

static void send_hello(Trip *trip)
{
    Hello sent = {.version = PROTOCOL_VERSION, .world = any_text(trip, WIRE_TEXT_MAX_BYTES)};
    Span *const spans[] = {&sent.name,  &sent.secret, &sent.resume,  &sent.password,
                           &sent.token, &sent.map_id, &sent.referral};
    for (size_t i = 0; i < COUNT_OF(spans); i++)
        *spans[i] = any_bytes(trip, WIRE_CLIENT_MAX_BYTES);
    sent.guest = any_bool(trip);
    sent.rejoin = any_bool(trip);
    hello_encode(&trip->packet, &sent);
    Hello got = hello_decode(deliver(trip));
    SAME(version), SAME(guest), SAME(rejoin);
    SAME_SPAN(world), SAME_SPAN(name), SAME_SPAN(secret), SAME_SPAN(resume);
    SAME_SPAN(password), SAME_SPAN(token), SAME_SPAN(map_id), SAME_SPAN(referral);
}

static WireMove any_move(Trip *trip)
{
    WireMove move = {.walk.moving = any_bool(trip)};
    move.walk.direction = move.walk.moving ? any_angle(trip) : 0;
    move.walk.gait = any_up_to(trip, GAIT_COUNT - 1);
    move.aim = any_angle(trip);
    return move;
}

static WireAction any_action(Trip *trip)
{
    WireAction action = {.number = (uint64_t)any(trip, 1, WIRE_INT_MAX)};
    action.type = any_index(trip);
    action.aim = any_angle(trip);
    action.target = any_u32(trip);
    action.item = (int32_t)any(trip, -1, WIRE_INDEX_MAX);
    action.seen_tick = any_u32(trip);
    action.after_move = any_u32(trip);
    action.count = any_size(trip, INT32_MAX);
    return action;
}

static void send_input(Trip *trip)
{
    Input sent = {.ack_tick = any_u32(trip)}, got = {0};
    sent.ack_bits = any_u32(trip);
    sent.move_count = any_up_to(trip, INPUT_MAX_MOVES);
    sent.action_count = any_up_to(trip, INPUT_MAX_ACTIONS);
    if (sent.move_count)
        sent.first_move = (uint32_t)any(trip, 1, UINT32_MAX - INPUT_MAX_MOVES);
    for (uint32_t i = 0; i < sent.move_count; i++)
        sent.moves[i] = any_move(trip);
    for (uint32_t i = 0; i < sent.action_count; i++)
        sent.actions[i] = any_action(trip);
    input_encode(&trip->packet, &sent);
    input_decode(deliver(trip), &got);
    SAME(ack_tick), SAME(ack_bits), SAME(first_move), SAME(move_count), SAME(action_count);
    for (uint32_t i = 0; i < sent.move_count; i++) {
        SAME(moves[i].walk.moving), SAME(moves[i].walk.direction), SAME(moves[i].walk.gait);
        SAME(moves[i].aim);
    }
    for (uint32_t i = 0; i < sent.action_count; i++) {
        SAME(actions[i].number), SAME(actions[i].type), SAME(actions[i].aim);
        SAME(actions[i].target), SAME(actions[i].item), SAME(actions[i].seen_tick);
        SAME(actions[i].after_move), SAME(actions[i].count);
    }
}

static void send_list_worlds(Trip *trip)
{
    list_worlds_encode(&trip->packet);
    assert_null(reader_field(deliver(trip), 1));
}

static void send_say(Trip *trip)
{
    Span sent = any_bytes(trip, WIRE_CLIENT_MAX_BYTES);
    say_encode(&trip->packet, sent);
    assert_true(span_equal(say_decode(deliver(trip)), sent));
}

static void send_closed(Trip *trip)
{
    Closed sent = {.reason = any_up_to(trip, 999)};
    sent.text = any_text(trip, WIRE_TEXT_MAX_BYTES);
    sent.retry = any_bool(trip);
    sent.redirect = any_text(trip, WIRE_TEXT_MAX_BYTES);
    sent.world = any_text(trip, WIRE_TEXT_MAX_BYTES);
    sent.referral = any_text(trip, sent.world.size ? WIRE_REFERRAL_MAX_BYTES : 0);
    closed_encode(&trip->packet, &sent);
    Closed got = closed_decode(deliver(trip));
    SAME(reason), SAME(retry);
    SAME_SPAN(text), SAME_SPAN(redirect), SAME_SPAN(world), SAME_SPAN(referral);
}

static void add_any_world(Trip *trip, Listings *worlds)
{
    Listing world = {.name = any_text(trip, WIRE_TEXT_MAX_BYTES)};
    world.players = any_u32(trip);
    world.max_players = any_u32(trip);
    world.open = any_bool(trip);
    world.copies = any_up_to(trip, 17);
    ARRAY_PUSH(*worlds, world);
    for (uint32_t i = 0; i < world.copies; i++) {
        Listing copy = {.max_players = world.max_players / world.copies, .open = any_bool(trip)};
        copy.players = copy.open ? any_u32(trip) : 0;
        ARRAY_PUSH(*worlds, copy);
    }
}

static void send_worlds(Trip *trip)
{
    Listings sent = {0}, got = {0};
    for (uint32_t left = any_up_to(trip, 17); left; left--)
        add_any_world(trip, &sent);
    worlds_encode(&trip->packet, &sent);
    worlds_decode(deliver(trip), &got);
    SAME(count);
    for (uint32_t i = 0; i < sent.count; i++) {
        SAME_SPAN(items[i].name), SAME(items[i].players), SAME(items[i].max_players);
        SAME(items[i].open), SAME(items[i].copies);
    }
    free(sent.items);
    free(got.items);
}

static void add_any_fallbacks(Trip *trip, Welcome *welcome)
{
    welcome->fallback_count = any_up_to(trip, WELCOME_MAX_FALLBACKS);
    for (uint32_t i = 0; i < welcome->fallback_count; i++)
        welcome->fallbacks[i] = any_text(trip, WIRE_TEXT_MAX_BYTES);
}

static void assert_same_fallbacks(Welcome got, Welcome sent)
{
    SAME(fallback_count);
    for (uint32_t i = 0; i < sent.fallback_count; i++)
        SAME_SPAN(fallbacks[i]);
}

static void send_fallbacks(Trip *trip)
{
    Welcome sent = {0}, got = {0};
    add_any_fallbacks(trip, &sent);
    fallbacks_encode(&trip->packet, sent.fallbacks, sent.fallback_count);
    got.fallback_count = fallbacks_decode(deliver(trip), got.fallbacks);
    assert_same_fallbacks(got, sent);
}

static void send_welcome(Trip *trip)
{
    Welcome sent = {.world = any_text(trip, WIRE_TEXT_MAX_BYTES)};
    sent.name = any_text(trip, WIRE_NAME_MAX_BYTES);
    sent.tick_rate = (uint32_t)any(trip, 1, 1000);
    sent.tick = any_u32(trip);
    sent.view_radius = any_size(trip, FIX_MAX);
    sent.width = (int32_t)any(trip, 1, GRID_MAX_SIDE);
    sent.height = (int32_t)any(trip, 1, GRID_MAX_SIDE);
    sent.map_id = any_text(trip, WIRE_MAP_ID_MAX_BYTES);
    sent.last_action = (uint64_t)any(trip, 0, WIRE_INT_MAX);
    sent.saved_action = (uint64_t)any(trip, 0, WIRE_INT_MAX);
    bool *const truths[] = {&sent.by_sight, &sent.map_follows, &sent.saving, &sent.hunger,
                            &sent.players_hurt_players};
    for (size_t i = 0; i < COUNT_OF(truths); i++)
        *truths[i] = any_bool(trip);
    add_any_fallbacks(trip, &sent);
    welcome_encode(&trip->packet, &sent);
    Welcome got = welcome_decode(deliver(trip));
    SAME_SPAN(world), SAME_SPAN(name), SAME_SPAN(map_id);
    SAME(tick_rate), SAME(tick), SAME(view_radius), SAME(width), SAME(height);
    SAME(last_action), SAME(saved_action), SAME(by_sight), SAME(map_follows), SAME(saving);
    SAME(hunger), SAME(players_hurt_players);
    assert_same_fallbacks(got, sent);
}

static Fix alter_kind(Trip *trip, const Kind *kind, uint32_t number)
{
    return ((Fix *)kind->numbers)[number] = any_fix(trip);
}

static void alter_item(Trip *trip, const Defs *defs, ItemDef *item)
{
    Weapon *weapon = &item->weapon;
    Fix *const numbers[] = {&weapon->damage,      &weapon->reach_cells, &weapon->cooldown_seconds,
                            &weapon->arc_degrees, &item->consume.food,  &item->consume.health};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        *numbers[i] = any_fix(trip);
    weapon->type = (WeaponType[]){WEAPON_NONE, WEAPON_MELEE, WEAPON_GUN}[any_up_to(trip, 2)];
    weapon->ammo = any_bool(trip) ? NO_ID : (ItemId)any_up_to(trip, defs->items.count - 1);
    weapon->magazine = any_size(trip, INT32_MAX);
    weapon->reload_seconds = any_size(trip, FIX_MAX);
    item->consume.possible = any_bool(trip);
    item->recipe.makes = any_size(trip, INT32_MAX);
    item->recipe.at = any_bool(trip) ? NO_ID : (KindId)any_up_to(trip, defs->kinds.count - 1);
}

static void assert_same_weapon(const GloamItem *got, const Weapon *sent)
{
    assert_int_equal(got->weapon == GLOAM_WEAPON_GUN, sent->type == WEAPON_GUN);
    assert_int_equal(got->weapon == GLOAM_WEAPON_MELEE, sent->type == WEAPON_MELEE);
    if (sent->type == WEAPON_NONE)
        return;
    assert_true(got->damage == fix_to_double(sent->damage));
    assert_true(got->reach == fix_to_double(sent->reach_cells));
    assert_true(got->cooldown_seconds == fix_to_double(sent->cooldown_seconds));
    assert_true(got->arc_degrees == fix_to_double(sent->arc_degrees));
    if (sent->type != WEAPON_GUN)
        return;
    assert_int_equal(got->ammo, sent->ammo == NO_ID ? -1 : sent->ammo);
    assert_int_equal(got->magazine, sent->magazine);
    assert_true(got->reload_seconds == fix_to_double(sent->reload_seconds));
}

static void assert_same_item(const GloamItem *got, const ItemDef *sent)
{
    assert_string_equal(got->name, sent->name);
    assert_same_weapon(got, &sent->weapon);
    assert_int_equal(got->consumable, sent->consume.possible);
    if (got->consumable)
        assert_true(got->food == fix_to_double(sent->consume.food) &&
                    got->health == fix_to_double(sent->consume.health));
    assert_int_equal(got->makes, sent->recipe.makes);
    if (!got->makes)
        return;
    assert_int_equal(got->station, sent->recipe.at == NO_ID ? -1 : sent->recipe.at);
    assert_int_equal(got->need_count, sent->recipe.need_count);
    for (uint32_t i = 0; i < got->need_count; i++)
        assert_true(got->needs[i].item == sent->recipe.needs[i].item &&
                    got->needs[i].count == sent->recipe.needs[i].count);
}

static void assert_same_names(const Catalogue *got, int32_t table, const Names *sent)
{
    assert_int_equal(got->tables[table].count, sent->count);
    for (uint32_t i = 0; i < sent->count; i++)
        assert_string_equal(got->tables[table].names[i], sent->items[i]);
}

/* The shipped content, with other numbers. */
static void send_catalogue(Trip *trip)
{
    Defs *defs = trip->yard.content->defs;
    for (uint32_t i = 0; i < defs->items.count; i++)
        alter_item(trip, defs, &defs->items.items[i]);
    for (uint32_t i = 0; i < defs->kinds.count; i++)
        alter_kind(trip, &defs->kinds.items[i], KIND_RADIUS);
    Catalogue sent = {.number = (uint32_t)any(trip, 1, UINT32_MAX)}, got = {0};
    sent.health = alter_kind(trip, &defs->kinds.items[defs->player], KIND_HEALTH);
    sent.reach = alter_kind(trip, &defs->kinds.items[defs->player], KIND_USE_CELLS);
    sent.rules.radius = any_fix(trip);
    sent.rules.stamina_drain = any_size(trip, FIX_ONE);
    sent.rules.stamina_recover = any_size(trip, FIX_ONE);
    sent.rules.stamina_resume = any_size(trip, FIX_ONE);
    for (int gait = 0; gait < GAIT_COUNT; gait++)
        sent.rules.speed[gait] = any_size(trip, FIX_MAX);

    catalogue_encode(&trip->packet, sent.number, defs, &sent.rules);
    catalogue_decode(deliver(trip), &got);
    SAME(number), SAME(health), SAME(reach);
    assert_memory_equal(&got.rules, &sent.rules, sizeof sent.rules);
    Weapon hands = weapon_bare_hands(&defs->kinds.items[defs->player]);
    assert_same_weapon(&got.hands, &hands);
    assert_same_names(&got, GLOAM_TABLE_STATES, &defs->states);
    assert_same_names(&got, GLOAM_TABLE_CUES, &defs->cues);
    assert_int_equal(got.tables[GLOAM_TABLE_ITEMS].count, defs->items.count);
    for (uint32_t i = 0; i < defs->items.count; i++)
        assert_same_item(&got.items[i], &defs->items.items[i]);
    assert_int_equal(got.tables[GLOAM_TABLE_KINDS].count, defs->kinds.count);
    for (uint32_t i = 0; i < defs->kinds.count; i++) {
        const Kind *kind = &defs->kinds.items[i];
        assert_string_equal(got.kinds[i].name, kind->name);
        assert_int_equal(got.kinds[i].role, kind->role);
        assert_true(got.kinds[i].radius == fix_to_double(kind->numbers[KIND_RADIUS]));
    }
    catalogue_free(&got);
}

static void send_map(Trip *trip)
{
    Rng *rng = &trip->rng;
    uint32_t count = (uint32_t)any(trip, 1, 40000), radix = (uint32_t)any(trip, 1, 256);
    uint8_t *sent = NEW(uint8_t, count), *got = NEW(uint8_t, count);
    for (uint32_t at = 0; at < count;) {
        uint32_t length = 1 + rng_below(rng, rng_below(rng, 500) ? 3 : 20000);
        length = MIN(length, count - at);
        memset(sent + at, (int)rng_below(rng, radix), length);
        at += length;
    }
    for (uint32_t at = 0, next; at < count; at = next) {
        end_trip(trip);
        next = terrain_encode(&trip->packet, sent, count, at, radix);
        assert_in_range(trip->packet.length, 1, TRANSPORT_MTU - TRANSPORT_OVERHEAD);
        assert_int_equal(terrain_decode(deliver(trip), got, count, at), next);
    }
    assert_memory_equal(got, sent, count);
    free(sent);
    free(got);
}

static uint32_t add_any_stacks(Trip *trip, WireStacks *stacks)
{
    uint32_t count = any_up_to(trip, 17);
    for (uint32_t i = 0; i < count; i++) {
        WireStack stack = {.item = any_index(trip)};
        stack.count = any_size(trip, INT32_MAX);
        stack.lent = any_size(trip, stack.count);
        ARRAY_PUSH(*stacks, stack);
    }
    return count;
}

static void assert_same_stacks(WireStacks got, WireStacks sent)
{
    SAME(count);
    for (uint32_t i = 0; i < sent.count; i++)
        SAME(items[i].item), SAME(items[i].count), SAME(items[i].lent);
}

static void send_inventory(Trip *trip)
{
    WireStacks sent = {0}, got = {0};
    uint32_t tick = any_u32(trip);
    add_any_stacks(trip, &sent);
    inventory_encode(&trip->packet, tick, &sent);
    assert_int_equal(inventory_decode(deliver(trip), &got), tick);
    assert_same_stacks(got, sent);
    free(sent.items);
    free(got.items);
}

static WireSelf any_self(Trip *trip)
{
    WireSelf self = {.body = any_u32(trip)};
    self.flags = any_u32(trip) & ~(uint32_t)SELF_WINDED;
    self.walker.winded = any_bool(trip);
    self.walker.position = any_vec(trip);
    self.walker.stamina = any_fix(trip);
    self.walker.push_ticks = any_u32(trip);
    if (self.walker.push_ticks)
        self.walker.push = any_vec(trip);
    self.velocity = any_vec(trip);
    self.health = any_fix(trip);
    self.last_action = (uint64_t)any(trip, 0, WIRE_INT_MAX);
    return self;
}

static void assert_same_self(WireSelf got, WireSelf sent)
{
    SAME(body), SAME(flags), SAME(health), SAME(last_action), SAME_VEC(velocity);
    SAME(walker.winded), SAME(walker.stamina), SAME(walker.push_ticks);
    SAME_VEC(walker.position), SAME_VEC(walker.push);
}

static Cell any_cell(Trip *trip)
{
    int32_t x = (int32_t)any_up_to(trip, GRID_MAX_SIDE - 1);
    return cell_at(x, (int32_t)any_up_to(trip, GRID_MAX_SIDE - 1));
}

static WireMotion any_motion(Trip *trip)
{
    WireMotion motion = {.id = (uint32_t)any(trip, 1, UINT32_MAX)};
    motion.leg.origin = any_vec(trip);
    motion.leg.velocity = any_vec(trip);
    motion.leg.start = any_u32(trip);
    motion.leg.ticks = any_u32(trip);
    motion.facing = any_angle(trip);
    motion.gait = (uint8_t)any_up_to(trip, UINT8_MAX);
    /* Half are strides, or miss being one by the least that they can. */
    if (any_up_to(trip, 1)) {
        motion.leg.ticks = (uint32_t)any(trip, 1, STRIDE_MOST_TICKS);
        Cell from = any_cell(trip), to = any_cell(trip);
        stride_apply((Stride){from, cell_at(to.x - from.x, to.y - from.y)}, &motion);
        motion.leg.origin.x += any_up_to(trip, 3) == 0;
        motion.leg.velocity.y += any_up_to(trip, 3) == 0;
        motion.facing = (Angle)(motion.facing + (any_up_to(trip, 3) == 0));
    }
    return motion;
}

static void assert_same_motion(WireMotion got, WireMotion sent)
{
    SAME(id), SAME(facing), SAME(gait);
    SAME_VEC(leg.origin), SAME_VEC(leg.velocity), SAME(leg.start), SAME(leg.ticks);
}

static WireEntity any_entity(Trip *trip, WireStacks *stacks)
{
    WireEntity entity = {.motion = any_motion(trip), .extras.first_stack = stacks->count};
    entity.details.kind = any_index(trip);
    entity.details.state = any_index(trip);
    entity.details.mood = (uint8_t)any_up_to(trip, UINT8_MAX);
    entity.details.health = (uint8_t)any_up_to(trip, UINT8_MAX);
    entity.details.flags = any_u32(trip);
    entity.extras.target = any_u32(trip);
    entity.extras.name = any_text(trip, WIRE_NAME_MAX_BYTES);
    entity.extras.has_contents = any_bool(trip);
    if (entity.extras.has_contents)
        entity.extras.stack_count = add_any_stacks(trip, stacks);
    return entity;
}

static void assert_same_entity(WireEntity got, WireEntity sent)
{
    assert_same_motion(got.motion, sent.motion);
    SAME(details.kind), SAME(details.state), SAME(details.mood), SAME(details.health);
    SAME(details.flags), SAME(extras.target), SAME_SPAN(extras.name), SAME(extras.has_contents);
    SAME(extras.first_stack), SAME(extras.stack_count);
}

static WireEvent any_event(Trip *trip, uint32_t now)
{
    WireEvent event = {.type = any_up_to(trip, NEWS_TYPE_COUNT - 1)};
    event.tick = any_up_to(trip, now);
    event.who = any_u32(trip);
    event.other = any_u32(trip);
    event.at = any_vec(trip);
    if (event.type == NEWS_CUE || event.type == NEWS_DEATH || event.type == NEWS_SOUND)
        event.index = any_index(trip);
    if (event.type == NEWS_CUE) {
        event.seconds = any_fix(trip);
        event.height = any_fix(trip);
    } else if (event.type == NEWS_SHOT) {
        event.end = any_vec(trip);
    } else if (event.type == NEWS_DEATH) {
        event.corpse = any_u32(trip);
    } else {
        event.amount = any_fix(trip);
    }
    return event;
}

static void assert_same_event(WireEvent got, WireEvent sent)
{
    SAME(type), SAME(tick), SAME(who), SAME(other), SAME_VEC(at), SAME(index), SAME(corpse);
    SAME(amount), SAME(seconds), SAME(height), SAME_VEC(end);
}

static void add_any_record(Trip *trip, Snapshot *sent, Part part, Text *out)
{
    uint32_t tick = sent->header.tick;
    Text values = {0};
    if (part == PART_SELF) {
        sent->has_self = true;
        sent->self = any_self(trip);
        self_encode(out, &sent->self);
    } else if (part == PART_ENTITIES) {
        WireEntity entity = any_entity(trip, &sent->stacks);
        ARRAY_PUSH(sent->entities, entity);
        motion_encode(&values, &entity.motion, tick);
        details_encode(&values, &entity.details);
        entity_record_encode(out, (Span){values.bytes, values.length}, &entity.extras,
                             sent->stacks.items);
    } else if (part == PART_MOVES) {
        WireMotion motion = any_motion(trip);
        ARRAY_PUSH(sent->moves, motion);
        move_record_encode(out, &motion, tick);
    } else if (part == PART_REMOVED) {
        uint32_t id = (uint32_t)any(trip, 1, UINT32_MAX);
        ARRAY_PUSH(sent->removed, id);
        pack_int(out, id);
    } else {
        WireEvent event = any_event(trip, tick);
        ARRAY_PUSH(sent->events, event);
        event_encode(out, &event, tick);
    }
    text_free(&values);
}

static void send_snapshot(Trip *trip)
{
    Snapshot sent = {.header.catalogue = any_u32(trip)}, got = {0};
    sent.header.tick = any_u32(trip);
    sent.header.last_input = any_u32(trip);
    SnapshotParts parts = {0};
    uint32_t most_bytes = SNAPSHOT_FRAME_MAX_BYTES;
    for (Part part = 0; part < PART_COUNT; part++) {
        parts.counts[part] = any_up_to(trip, part == PART_SELF ? 1 : 17);
        for (uint32_t i = 0; i < parts.counts[part]; i++)
            add_any_record(trip, &sent, part, &parts.bytes[part]);
        most_bytes += parts.bytes[part].length;
    }
    snapshot_encode(&trip->packet, sent.header, &parts);
    assert_in_range(trip->packet.length, 1, most_bytes);
    snapshot_decode(deliver(trip), &got);

    SAME(header.catalogue), SAME(header.tick), SAME(header.last_input), SAME(has_self);
    SAME(entities.count), SAME(moves.count), SAME(removed.count), SAME(events.count);
    assert_same_self(got.self, sent.self);
    assert_same_stacks(got.stacks, sent.stacks);
    for (uint32_t i = 0; i < sent.entities.count; i++)
        assert_same_entity(got.entities.items[i], sent.entities.items[i]);
    for (uint32_t i = 0; i < sent.moves.count; i++)
        assert_same_motion(got.moves.items[i], sent.moves.items[i]);
    for (uint32_t i = 0; i < sent.removed.count; i++)
        SAME(removed.items[i]);
    for (uint32_t i = 0; i < sent.events.count; i++)
        assert_same_event(got.events.items[i], sent.events.items[i]);
    for (Part part = 0; part < PART_COUNT; part++)
        text_free(&parts.bytes[part]);
    snapshot_free(&sent);
    snapshot_free(&got);
}

static void send_outcome(Trip *trip)
{
    WireOutcome sent = {.tick = any_u32(trip)};
    sent.number = (uint64_t)any(trip, 1, WIRE_INT_MAX);
    sent.action = any_index(trip);
    sent.outcome = any_index(trip);
    sent.other = any_u32(trip);
    outcome_encode(&trip->packet, &sent);
    WireOutcome got = outcome_decode(deliver(trip));
    SAME(tick), SAME(number), SAME(action), SAME(outcome), SAME(other);
}

static void send_saved(Trip *trip)
{
    uint64_t sent = (uint64_t)any(trip, 0, WIRE_INT_MAX);
    saved_encode(&trip->packet, sent);
    assert_int_equal(saved_decode(deliver(trip)), sent);
}

static void send_saving(Trip *trip)
{
    bool sent = any_bool(trip);
    saving_encode(&trip->packet, sent);
    assert_int_equal(saving_decode(deliver(trip)), sent);
}

static void send_died(Trip *trip)
{
    Died sent = {.tick = any_u32(trip)};
    sent.by = any_u32(trip);
    died_encode(&trip->packet, sent);
    Died got = died_decode(deliver(trip));
    SAME(tick), SAME(by);
}

static void send_condition(Trip *trip)
{
    WireCondition sent = {.tick = any_u32(trip)};
    sent.hunger = any_size(trip, FIX_ONE);
    sent.gun = (int32_t)any(trip, -1, WIRE_INDEX_MAX);
    sent.loaded = any_size(trip, INT32_MAX);
    sent.reload_ticks = any_u32(trip);
    sent.respawn_ticks = any_u32(trip);
    condition_encode(&trip->packet, &sent);
    WireCondition got = condition_decode(deliver(trip));
    SAME(tick), SAME(hunger), SAME(gun), SAME(loaded), SAME(reload_ticks), SAME(respawn_ticks);
}

static void send_sky(Trip *trip)
{
    WireSky sent = {.tick = any_u32(trip)};
    sent.hour = any_size(trip, FIX(24));
    sent.light = any_size(trip, FIX_ONE);
    sent.view_radius = any_size(trip, FIX_MAX);
    sent.day_seconds = any_u32(trip);
    sky_encode(&trip->packet, &sent);
    WireSky got = sky_decode(deliver(trip));
    SAME(tick), SAME(hour), SAME(light), SAME(view_radius), SAME(day_seconds);
}

static void send_chat(Trip *trip)
{
    WireChat sent = {.sort = any_index(trip)};
    sent.name = any_text(trip, WIRE_NAME_MAX_BYTES);
    sent.text = any_text(trip, WIRE_TEXT_MAX_BYTES);
    chat_encode(&trip->packet, &sent);
    WireChat got = chat_decode(deliver(trip));
    SAME(sort), SAME_SPAN(name), SAME_SPAN(text);
}

static void send_early(Trip *trip)
{
    uint32_t sent = any_u32(trip);
    early_encode(&trip->packet, sent);
    assert_int_equal(early_decode(deliver(trip)), sent);
}

static void send_paused(Trip *trip)
{
    Paused sent = {.paused = any_bool(trip)};
    sent.tick = any_u32(trip);
    paused_encode(&trip->packet, sent);
    Paused got = paused_decode(deliver(trip));
    SAME(paused), SAME(tick);
}

typedef void Sender(Trip *trip);

/* So a new type of message does not compile until it has a case here. */
#pragma GCC diagnostic error "-Wswitch"

/* NULL for a number that is no type. */
static Sender *sender_of(MessageType type)
{
    // clang-format off
    switch (type) {
    case MESSAGE_HELLO: return send_hello;
    case MESSAGE_LIST_WORLDS: return send_list_worlds;
    case MESSAGE_INPUT: return send_input;
    case MESSAGE_SAY: return send_say;
    case MESSAGE_CLOSED: return send_closed;
    case MESSAGE_WORLDS: return send_worlds;
    case MESSAGE_WELCOME: return send_welcome;
    case MESSAGE_CATALOGUE: return send_catalogue;
    case MESSAGE_MAP: return send_map;
    case MESSAGE_SNAPSHOT: return send_snapshot;
    case MESSAGE_INVENTORY: return send_inventory;
    case MESSAGE_OUTCOME: return send_outcome;
    case MESSAGE_SAVED: return send_saved;
    case MESSAGE_SAVING: return send_saving;
    case MESSAGE_DIED: return send_died;
    case MESSAGE_CONDITION: return send_condition;
    case MESSAGE_SKY: return send_sky;
    case MESSAGE_CHAT: return send_chat;
    case MESSAGE_EARLY: return send_early;
    case MESSAGE_PAUSED: return send_paused;
    case MESSAGE_FALLBACKS: return send_fallbacks;
    }
    // clang-format on
    return NULL;
}

static void every_message_arrives_as_it_was_sent(void **state)
{
    (void)state;
    uint64_t seed = test_seed(1);
    Trip trip = {0};
    yard_open(&trip.yard, NULL);
    for (trip.type = 0; trip.type <= UINT8_MAX; trip.type++) {
        Sender *send = sender_of(trip.type);
        trip.rng = rng_stream(seed, trip.type);
        for (int round = 0; send && round < 500; round++) {
            send(&trip);
            end_trip(&trip);
        }
    }
    text_free(&trip.packet);
    yard_close(&trip.yard);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_message_arrives_as_it_was_sent)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
