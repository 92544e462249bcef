/* internal.h: what the files of this folder share. */
#pragma once
#include "nav/ranging.h"
#include "view/scene.h"
#include "view/view.h"

/* An entity that a client has, or ought to have. A `sent` is the tick of a snapshot whose fate is
 * not known yet, or 0. */
typedef struct {
    uint32_t wire_id;
    EntityId entity;
    uint64_t motion, details;           /* Digests of what was last sent; 0 once that is lost. */
    uint32_t motion_sent, details_sent; /* While it is `leaving`, the second is the removal's. */
    bool told;                          /* The client may have it. */
    bool gone;                          /* Out of view, as of the last look. */
    bool leaving;                       /* Gone, and its removal is due or on its way. */
    bool echo; /* Its motion is to be sent once more, in case that was lost. */
} Known;

/* Each Known has one, at the same index. Most ticks read no more than this of most entities. */
typedef struct {
    uint32_t slot, wire_id;
    uint32_t edition; /* The one that the client is sure to have in full, or one of these. */
    uint32_t waited;  /* Snapshots in which there has been no room for its news. */
} Mark;

enum { MARK_GONE, MARK_UNSURE };

/* A Mark, filed under its slot while its viewer looks. */
typedef struct {
    uint32_t index;
    uint32_t edition; /* It goes back to MARK_GONE when the entity is found, and after the look. */
} FiledMark;

typedef enum { NEED_NOTHING, NEED_ECHO, NEED_MOVE, NEED_WHOLE, NEED_REMOVAL } Need;

/* An entity that wants room in a snapshot. */
typedef struct {
    /* The low half is its opaque id, so that ties say nothing of the server's own order. */
    uint64_t urgency;
    uint32_t known;     /* An index. */
    uint8_t remoteness; /* It rises by 16 as the distance doubles. */
    uint8_t need;       /* A Need: this, or less. */
    bool privy;         /* The player may know what only some are told of it. */
    bool after_me;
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
    Ranging ranging;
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
    FiledMark *filed; /* By slot. */
    Figures *seen, unsure;
    Indexes gone; /* Of its Knowns, in rising order. */
    SnapshotParts parts;
    ARRAY(Candidate) candidates;
    WireStacks stacks;
};

struct Viewer {
    View *view;
    CharacterId character;
    Sight sight;
    ARRAY(Known) known;
    ARRAY(Mark) marks;
    Table known_by_wire;
    uint32_t leaving_count;
    ViewBacklog backlog;
    uint8_t nearest; /* As in its last Queue that had to be weighed. */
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

/* viewer.c */
/* The Known behind an id, if this client may be told of it; or else NULL. It is quicker with the
 * entity that it is `likely` to be. */
const Known *viewer_may_mention(const Viewer *viewer, const Eye *eye, uint32_t wire_id,
                                EntityId likely);

/* hearing.c */
void hearing_gather(Hearing *hearing, const World *world);
/* The first for NULL, and NULL after the last. */
const Heard *hearing_next(const Hearing *hearing, CharacterId listener, const Heard *previous);
void hearing_free(Hearing *hearing);

/* look.c: fills the View's `seen`, `candidates` and `gone`. */
void look_around(Viewer *viewer, const Eye *eye);

/* interest.c */
/* What the client lacks of an entity in view. It first learns the fate of what was sent. */
Need interest_need(Viewer *viewer, Known *known, const Face *face, bool privy);
/* Writes the candidates that fit, and the removals of those that are gone. */
void interest_write(Viewer *viewer, const Eye *eye, uint32_t most_bytes);

/* queue.c: the order in which the candidates get room. */
typedef struct {
    Candidate *heap;
    uint32_t count;
    uint8_t nearest; /* The remoteness within which the VIEW_NEAREST are. */
} Queue;

enum { REMOTENESS_LEAST_BIT = 28 }; /* A quarter of a cell, squared. */

/* The place of the top bit of the squared distance, and the three bits below it. */
static inline uint8_t queue_remoteness(const Eye *eye, Vec place)
{
    uint64_t square = (uint64_t)knowledge_distance_squared(eye, place);
    int top = 63 - __builtin_clzll(square | 1 << REMOTENESS_LEAST_BIT);
    return (uint8_t)((top - REMOTENESS_LEAST_BIT) << 3 | (int)(square >> (top - 3) & 7));
}

Queue queue_candidates(Viewer *viewer, const Eye *eye, uint32_t room_bytes);
/* Removes `heap[0]`, which is the most urgent. */
void queue_pop(Queue *queue);
/* Those that are left wait for another snapshot. */
ViewBacklog queue_put_off(const Queue *queue, Viewer *viewer);

/* news.c: after look_around, and before interest_write forgets those who have gone. */
void news_gather(Viewer *viewer, const Eye *eye);
void news_write(Viewer *viewer, const Eye *eye, uint32_t most_bytes);
