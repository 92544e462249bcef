/* space.h: which entities are near a place. The map is cut into square buckets, and each keeps the
 * positions of what is in it side by side. A query reads only those, never the entities. */
#pragma once
#include "sim/entity.h"

#define SPACE_BUCKET_BITS 4
#define SPACE_END UINT32_MAX

/* What a query looks for: 1 << faction for characters, and these. */
#define SPACE_ROLE(role) (1U << (FACTION_MAX + (role)))
#define SPACE_CHARACTERS (SPACE_ROLE(ROLE_PLAYER) | SPACE_ROLE(ROLE_CREATURE))
#define SPACE_ALL UINT32_MAX

typedef struct {
    Vec position;
    uint32_t entry;
    uint32_t tags;
} SpaceNode;

/* A node's copy in its bucket. A gap has the slot SPACE_END and no tags. */
typedef struct {
    Vec position;
    uint32_t slot;
    uint32_t tags;
} SpaceEntry;

/* A block of entries, in the order in which they came. */
typedef struct {
    uint32_t tags; /* At least those of its entries, so that a query can pass it by. */
    uint32_t first, count;
    uint16_t gaps;
    uint8_t room_bits; /* The block has room for 1 << this. With 0 there is no block. */
} SpaceBucket;

typedef struct {
    int32_t columns, rows;
    SpaceBucket *buckets;
    SpaceNode *nodes; /* By slot. */
    ARRAY(SpaceEntry) entries;
    uint32_t free_blocks[32]; /* By `room_bits`: a list, through each first entry's `slot`. */
} Space;

Space space_create(const Grid *grid, uint32_t slots);
void space_destroy(Space *space);
/* Empties the buckets, and leaves the nodes as they are. */
void space_clear(Space *space);
/* Positions must be on the grid. Neither costs more, on average, in a fuller bucket. */
void space_add(Space *space, uint32_t slot, Vec position, uint32_t tags);
void space_remove(Space *space, uint32_t slot);

static inline void space_move(Space *space, uint32_t slot, Vec to)
{
    SpaceNode *node = &space->nodes[slot];
    if (((node->position.x ^ to.x) | (node->position.y ^ to.y)) >> (16 + SPACE_BUCKET_BITS)) {
        space_remove(space, slot);
        space_add(space, slot, to, node->tags);
    }
    space->entries.items[node->entry].position = to;
    node->position = to;
}

/* The buckets that a circle may touch. There are none when `first_row` is past `last_row`. */
typedef struct {
    int32_t first_column, last_column, first_row, last_row;
} SpaceBox;

static inline SpaceBox space_box(const Space *space, Vec centre, Fix radius)
{
    const int shift = 16 + SPACE_BUCKET_BITS;
    SpaceBox box = {
        (int32_t)(MAX((int64_t)centre.x - radius, 0) >> shift),
        MIN((int32_t)(MAX((int64_t)centre.x + radius, 0) >> shift), space->columns - 1),
        (int32_t)(MAX((int64_t)centre.y - radius, 0) >> shift),
        MIN((int32_t)(MAX((int64_t)centre.y + radius, 0) >> shift), space->rows - 1),
    };
    if (box.first_column > box.last_column)
        box.last_row = -1;
    return box;
}

/* Nothing may be added, removed or moved while a query is in use. */
typedef struct {
    const Space *space;
    Vec centre;
    int64_t radius_squared; /* It may be lowered on the way. What was already found still comes. */
    uint32_t tags;
    SpaceBox box;         /* Its first row moves on as rows are done, */
    int32_t column;       /* and this is the next bucket in that row. */
    uint32_t first, left; /* The entries of the present bucket that are still to be read. */
    uint64_t found;       /* A bit for each entry after those that is still to be handed out. */
} SpaceQuery;

/* Those within the radius that have any of the tags: by rows of buckets, the latest comer first. */
SpaceQuery space_query(const Space *space, Vec centre, Fix radius, uint32_t tags);

/* For space_next: reads on until it has found some, and returns whether it did. */
bool space_gather(SpaceQuery *query);

/* The next slot, or SPACE_END. */
static inline uint32_t space_next(SpaceQuery *query)
{
    if (!query->found && !space_gather(query))
        return SPACE_END;
    uint32_t last = 63 ^ (uint32_t)__builtin_clzll(query->found);
    query->found ^= (uint64_t)1 << last;
    return query->space->entries.items[query->first + query->left + last].slot;
}

/* Ask the cache for what such a query will read: first the buckets, and a while later the rest. */
void space_prefetch_buckets(const Space *space, Vec centre, Fix radius);
void space_prefetch_entries(const Space *space, Vec centre, Fix radius, uint32_t tags);
