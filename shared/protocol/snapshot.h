/* snapshot.h: what changed in a client's view. It is encoded in parts, so that a server can encode
 * an entity once and copy it to many clients. */
#pragma once
#include "grid/leg.h"
#include "grid/walker.h"
#include "protocol/protocol.h"

enum {
    WIRE_STOPS = CELL_SOLID, /* The CELL_STOPS flags that it puts on its cell. */
    WIRE_LOW = 8,
    WIRE_CORPSE = 16,
};

typedef struct {
    uint32_t id;
    Leg leg;
    Angle facing;
    uint8_t gait;
} WireMotion;

typedef struct {
    uint16_t kind, state;
    uint8_t mood, health;
    uint32_t flags;
} WireDetails;

/* The end of an entity's record, which differs from one client to the next. */
typedef struct {
    uint32_t target;
    Span name;
    bool has_contents;
    uint32_t first_stack, stack_count; /* A range of the stacks that go with it. */
} WireExtras;

enum { SELF_DEAD = 1, SELF_HELD = 2, SELF_HIDDEN = 4, SELF_WINDED = 8 };

/* Until another comes, it holds for later ticks too, the position moving on by `velocity`. */
typedef struct {
    uint32_t body, flags;
    Walker walker; /* Its `winded` travels in the flags. */
    Vec velocity;
    Fix health;
    uint64_t last_action;
} WireSelf;

typedef enum { NEWS_CUE, NEWS_HIT, NEWS_SHOT, NEWS_DEATH, NEWS_SOUND, NEWS_TYPE_COUNT } NewsType;

typedef struct {
    NewsType type;
    uint32_t tick, who, other;
    Vec at;
    uint16_t index; /* The cue, or the kind that died. */
    uint32_t corpse;
    Fix amount, seconds, height; /* A sound's amount is its loudness. */
    Vec end;
} WireEvent;

/* The values of a record without its list header, which entity_record_encode supplies. */
void motion_encode(Text *out, const WireMotion *motion, uint32_t tick);
void details_encode(Text *out, const WireDetails *details);

/* In the short form of a stride, if that gives the very same motion. */
void move_record_encode(Text *out, const WireMotion *motion, uint32_t tick);
/* From what motion_encode and then details_encode gave. */
void entity_record_encode(Text *out, Span motion_and_details, const WireExtras *extras,
                          const WireStack *stacks);
void event_encode(Text *out, const WireEvent *event, uint32_t tick);
void self_encode(Text *out, const WireSelf *self);

typedef enum { PART_SELF, PART_ENTITIES, PART_MOVES, PART_REMOVED, PART_EVENTS, PART_COUNT } Part;

typedef struct {
    uint32_t catalogue, tick, last_input;
} SnapshotHeader;

/* Each part's values, already encoded. PART_SELF holds one or none. */
typedef struct {
    Text bytes[PART_COUNT];
    uint32_t counts[PART_COUNT];
} SnapshotParts;

/* The most that a snapshot adds to the bytes of its parts. */
#define SNAPSHOT_FRAME_MAX_BYTES 30

void snapshot_encode(Text *out, SnapshotHeader header, const SnapshotParts *parts);

typedef struct {
    WireMotion motion;
    WireDetails details;
    WireExtras extras;
} WireEntity;

/* Zeroed is empty. Decoding into it again reuses its memory. */
typedef struct {
    SnapshotHeader header;
    bool has_self;
    WireSelf self;
    ARRAY(WireEntity) entities;
    ARRAY(WireMotion) moves;
    ARRAY(uint32_t) removed;
    ARRAY(WireEvent) events; /* Without those of unknown types. */
    WireStacks stacks;
} Snapshot;

void snapshot_decode(Reader *reader, Snapshot *snapshot);
void snapshot_free(Snapshot *snapshot);
