#include <stdlib.h>

#include "protocol/snapshot.h"
#include "protocol/stride.h"
#include "protocol/to_client.h"

/* No datagram holds more records, or a record more fields. */
enum { LIST_MAX = 4096 };

/* Reads the fields of a record in their order. */
typedef struct {
    Reader *reader;
    Value list;
    uint32_t next;
} Fields;

static Value take(Fields *fields)
{
    return value_at(fields->list, fields->next++);
}

static int64_t take_int(Fields *fields, const char *name, int64_t least, int64_t most)
{
    return read_int(fields->reader, take(fields), name, least, most);
}

static uint32_t take_u32(Fields *fields, const char *name)
{
    return (uint32_t)take_int(fields, name, 0, UINT32_MAX);
}

static uint16_t take_index(Fields *fields, const char *name)
{
    return (uint16_t)take_int(fields, name, 0, WIRE_INDEX_MAX);
}

static Fix take_fix(Fields *fields, const char *name)
{
    return (Fix)take_int(fields, name, -FIX_MAX, FIX_MAX);
}

static Vec take_vec(Fields *fields, const char *name)
{
    Fix x = take_fix(fields, name);
    return (Vec){x, take_fix(fields, name)};
}

static uint32_t take_tick_by_age(Fields *fields, uint32_t tick)
{
    return (uint32_t)(tick - take_int(fields, "age", (int64_t)tick - UINT32_MAX, tick));
}

static WireMotion take_motion(Fields *fields, uint32_t tick)
{
    WireMotion motion = {.id = (uint32_t)take_int(fields, "id", 1, UINT32_MAX)};
    motion.leg.origin = take_vec(fields, "origin");
    motion.leg.velocity = take_vec(fields, "velocity");
    motion.leg.start = take_tick_by_age(fields, tick);
    motion.leg.ticks = take_u32(fields, "ticks");
    motion.facing = (Angle)take_int(fields, "facing", 0, UINT16_MAX);
    motion.gait = (uint8_t)take_int(fields, "gait", 0, UINT8_MAX);
    return motion;
}

static int16_t take_cells(Fields *fields, const char *name, int32_t least)
{
    return (int16_t)take_int(fields, name, least, GRID_MAX_SIDE);
}

static WireMotion take_move(Fields *fields, uint32_t tick)
{
    if (read_list(fields->reader, fields->list, "move", LIST_MAX) != STRIDE_FIELDS)
        return take_motion(fields, tick);
    WireMotion motion = {.id = (uint32_t)take_int(fields, "id", 1, UINT32_MAX)};
    Stride stride;
    stride.from.x = take_cells(fields, "column", 0);
    stride.from.y = take_cells(fields, "row", 0);
    stride.by.x = take_cells(fields, "across", -GRID_MAX_SIDE);
    stride.by.y = take_cells(fields, "down", -GRID_MAX_SIDE);
    motion.leg.start = take_tick_by_age(fields, tick);
    motion.leg.ticks = (uint32_t)take_int(fields, "ticks", 1, STRIDE_MOST_TICKS);
    motion.gait = (uint8_t)take_int(fields, "gait", 0, UINT8_MAX);
    stride_apply(stride, &motion);
    return motion;
}

static WireEntity take_entity(Fields *fields, Snapshot *snapshot)
{
    WireEntity entity = {.motion = take_motion(fields, snapshot->header.tick)};
    entity.details.kind = take_index(fields, "kind");
    entity.details.state = take_index(fields, "state");
    entity.details.mood = (uint8_t)take_int(fields, "mood", 0, UINT8_MAX);
    entity.details.health = (uint8_t)take_int(fields, "health", 0, UINT8_MAX);
    entity.details.flags = take_u32(fields, "flags");
    entity.extras.target = take_u32(fields, "target");
    entity.extras.name = read_text(fields->reader, take(fields), "name", WIRE_NAME_MAX_BYTES);
    Value contents = take(fields);
    entity.extras.has_contents = contents && contents->type != MSGPACK_OBJECT_BOOLEAN;
    entity.extras.first_stack = snapshot->stacks.count;
    if (entity.extras.has_contents)
        stacks_decode(fields->reader, contents, &snapshot->stacks);
    entity.extras.stack_count = snapshot->stacks.count - entity.extras.first_stack;
    return entity;
}

static WireSelf take_self(Fields *fields)
{
    WireSelf self = {.body = take_u32(fields, "body")};
    self.flags = take_u32(fields, "flags");
    self.walker.winded = self.flags & SELF_WINDED;
    self.flags &= ~(uint32_t)SELF_WINDED;
    self.walker.position = take_vec(fields, "position");
    self.velocity = take_vec(fields, "velocity");
    self.health = take_fix(fields, "health");
    self.walker.stamina = take_fix(fields, "stamina");
    self.last_action = (uint64_t)take_int(fields, "last_action", 0, WIRE_INT_MAX);
    if (value_at(fields->list, fields->next)) {
        self.walker.push = take_vec(fields, "push");
        self.walker.push_ticks = take_u32(fields, "push_ticks");
    }
    return self;
}

static void take_event(Fields *fields, Snapshot *snapshot)
{
    uint32_t type = take_u32(fields, "event");
    if (type >= NEWS_TYPE_COUNT)
        return;
    WireEvent event = {.type = (NewsType)type};
    event.tick = take_tick_by_age(fields, snapshot->header.tick);
    event.who = take_u32(fields, "who");
    event.other = take_u32(fields, "other");
    event.at = take_vec(fields, "place");
    if (type == NEWS_CUE) {
        event.index = take_index(fields, "cue");
        event.seconds = take_fix(fields, "seconds");
        event.height = take_fix(fields, "height");
    } else if (type == NEWS_HIT) {
        event.amount = take_fix(fields, "amount");
    } else if (type == NEWS_SHOT) {
        event.end = take_vec(fields, "end");
    } else if (type == NEWS_SOUND) {
        event.index = take_index(fields, "cue");
        event.amount = take_fix(fields, "loudness");
    } else {
        event.index = take_index(fields, "kind");
        event.corpse = take_u32(fields, "corpse");
    }
    ARRAY_PUSH(snapshot->events, event);
}

static void take_part(Reader *reader, Snapshot *snapshot, Part part, const char *name)
{
    Value list = reader_field(reader, 4 + part);
    uint32_t count = read_list(reader, list, name, LIST_MAX);
    for (uint32_t i = 0; i < count && reader_ok(reader); i++) {
        Fields fields = {reader, value_at(list, i), 0};
        if (part == PART_ENTITIES)
            ARRAY_PUSH(snapshot->entities, take_entity(&fields, snapshot));
        else if (part == PART_MOVES)
            ARRAY_PUSH(snapshot->moves, take_move(&fields, snapshot->header.tick));
        else if (part == PART_REMOVED)
            ARRAY_PUSH(snapshot->removed,
                       (uint32_t)read_int(reader, fields.list, "id", 1, UINT32_MAX));
        else
            take_event(&fields, snapshot);
    }
}

void snapshot_decode(Reader *reader, Snapshot *snapshot)
{
    Fields header = {reader, &reader->message, 1};
    snapshot->header.catalogue = take_u32(&header, "catalogue");
    snapshot->header.tick = take_u32(&header, "tick");
    snapshot->header.last_input = take_u32(&header, "last_input");

    Fields self = {reader, take(&header), 0};
    snapshot->has_self = read_list(reader, self.list, "self", LIST_MAX) > 0;
    if (snapshot->has_self)
        snapshot->self = take_self(&self);

    snapshot->entities.count = snapshot->moves.count = snapshot->removed.count = 0;
    snapshot->events.count = snapshot->stacks.count = 0;
    take_part(reader, snapshot, PART_ENTITIES, "entities");
    take_part(reader, snapshot, PART_MOVES, "moves");
    take_part(reader, snapshot, PART_REMOVED, "removed");
    take_part(reader, snapshot, PART_EVENTS, "events");
}

void snapshot_free(Snapshot *snapshot)
{
    free(snapshot->entities.items);
    free(snapshot->moves.items);
    free(snapshot->removed.items);
    free(snapshot->events.items);
    free(snapshot->stacks.items);
    *snapshot = (Snapshot){0};
}
