/* internal.h: what the files of this folder share. */
#pragma once
#include "nav/flood.h"
#include "view/scene.h"
#include "view/view.h"

/* An entity that a client has, or ought to have. A `sent` is the tick of a snapshot whose fate is
 * not known yet, or 0. */
typedef struct {
    uint32_t wire_id;
    EntityId entity;
    uint32_t edition; /* The one that the client is known to have in full, or 0. */
    uint32_t seen_tick;
    uint64_t motion, details;           /* Digests of what was last sent; 0 once that is lost. */
    uint32_t motion_sent, details_sent; /* While it is `leaving`, the second is the removal's. */
    uint16_t waited;                    /* Ticks for which there has been no room for its news. */
    uint8_t remoteness;                 /* It rises by 16 as the distance doubles. */
    bool told;                          /* The client may have it. */
    bool leaving;
    bool echo;  /* Its motion is to be sent once more, in case that was lost. */
    bool privy; /* The player may know what only some are told of it. */
} Known;

/* A record that wants room in a snapshot. */
typedef struct {
    uint64_t urgency;
    uint32_t known; /* An index. */
    Part part;
} Candidate;

typedef struct {
    WireEvent event;
    EntityId who, other;
    uint32_t sent;
    uint8_t rank; /* 0 is the most urgent. */
} News;

typedef struct {
    WireEvent event;
    uint32_t maker;  /* Its wire id, or 0. */
    uint32_t before; /* What the same player heard before it: an index plus one, or 0. */
} Heard;

/* What players hear in one tick. Zeroed is silence. */
typedef struct {
    ARRAY(Heard) heard;
    Table last_by_character;
    Flood flood;
} Hearing;

struct View {
    const World *world;
    uint32_t catalogue_number;
    Text catalogue, map;
    Indexes chunk_ends;
    char map_id[33];

    Scene scene;
    Hearing hearing;
    /* Scratch for whichever viewer is at work. */
    uint32_t *known_by_slot; /* Right for those that it had in view, and junk for the rest. */
    SnapshotParts parts;
    ARRAY(Candidate) candidates;
    WireStacks stacks;
};

struct Viewer {
    View *view;
    CharacterId character;
    Sight sight;
    ARRAY(Known) known;
    Table known_by_wire;
    uint32_t leaving_count;
    ViewBacklog backlog;
    ARRAY(News) news;

    uint32_t sent_tick, acked_tick;
    uint64_t acked_bits;  /* Bit n: the snapshot of acked_tick - n was applied. */
    bool in_flight;       /* Something was found this tick whose fate is not known. */
    uint64_t sent_bits;   /* Bit n: a snapshot was sent on sent_tick - n. */
    uint32_t lossy_until; /* A tick. */
    uint32_t sent_input;
    WireSelf self;       /* As the client will work it out for `self_tick`. */
    uint32_t self_tick;  /* The last one looked at. */
    uint32_t self_since; /* Every snapshot from this one holds it, until one is acknowledged. */
    uint64_t inventory, condition; /* Digests. */
    uint32_t sky, next_sky_tick;   /* The step of the day that was last told, or 0. */
};

typedef enum { FATE_UNKNOWN, FATE_APPLIED, FATE_LOST } Fate;

/* A client never applies a snapshot after a later one, so a gap in its acknowledgements is final.
 */
static inline Fate viewer_fate(const Viewer *viewer, uint32_t sent)
{
    if (sent > viewer->acked_tick)
        return FATE_UNKNOWN;
    uint32_t age = viewer->acked_tick - sent;
    return age < 64 && (viewer->acked_bits >> age & 1) ? FATE_APPLIED : FATE_LOST;
}

/* Whether a snapshot was lost of late. Such a client is told more, so as to wait less. */
static inline bool viewer_lossy(const Viewer *viewer)
{
    return viewer->view->world->tick < viewer->lossy_until;
}

static inline Known *viewer_find(const Viewer *viewer, uint32_t wire_id)
{
    uint32_t index = 0;
    return table_get(&viewer->known_by_wire, wire_id, &index) ? &viewer->known.items[index] : NULL;
}

static inline uint32_t view_parts_size(const View *view)
{
    uint32_t size = SNAPSHOT_FRAME_MAX_BYTES;
    for (int part = 0; part < PART_COUNT; part++)
        size += view->parts.bytes[part].length;
    return size;
}

/* Keeps what was just added to a part, which was `before` bytes long, if all fit `most_bytes`. */
static inline bool view_keep(View *view, Part part, uint32_t before, uint32_t most_bytes)
{
    bool fits = view_parts_size(view) <= most_bytes;
    if (fits)
        view->parts.counts[part]++;
    else
        view->parts.bytes[part].length = before;
    return fits;
}

/* hearing.c */
void hearing_gather(Hearing *hearing, const World *world);
/* The first for NULL, and NULL after the last. */
const Heard *hearing_next(const Hearing *hearing, CharacterId listener, const Heard *previous);
void hearing_free(Hearing *hearing);

/* interest.c */
void interest_look(Viewer *viewer, const Eye *eye);
void interest_write(Viewer *viewer, const Eye *eye, uint32_t most_bytes);

/* queue.c: the order in which the candidates get room. */
typedef struct {
    Candidate *heap;
    uint32_t count;
    uint8_t nearest; /* The remoteness within which the VIEW_NEAREST are. */
} Queue;

Queue queue_candidates(const Viewer *viewer, const Eye *eye, uint32_t room_bytes);
/* Removes `heap[0]`, which is the most urgent. */
void queue_pop(Queue *queue);
ViewBacklog queue_backlog(const Queue *queue, const Viewer *viewer);

/* news.c: after interest_look, and before interest_write forgets those who have gone. */
void news_gather(Viewer *viewer, const Eye *eye);
void news_write(Viewer *viewer, const Eye *eye, uint32_t most_bytes);
