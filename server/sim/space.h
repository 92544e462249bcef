/* space.h: which entities are near a place. The map is cut into square buckets, and each holds a
 * linked list of slots. A query reads only this index, never the entities. */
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
    uint32_t next;
    uint32_t tags;
} SpaceNode;

typedef struct {
    uint32_t first;
    uint32_t tags; /* Those of all its nodes, so that a query can pass it by. */
} SpaceBucket;

typedef struct {
    int32_t columns, rows;
    SpaceBucket *buckets;
    SpaceNode *nodes; /* By slot. */
} Space;

Space space_create(const Grid *grid, uint32_t slots);
void space_destroy(Space *space);
/* Positions must be on the grid. */
void space_add(Space *space, uint32_t slot, Vec position, uint32_t tags);
void space_remove(Space *space, uint32_t slot);

static inline void space_move(Space *space, uint32_t slot, Vec to)
{
    SpaceNode *node = &space->nodes[slot];
    if (((node->position.x ^ to.x) | (node->position.y ^ to.y)) >> (16 + SPACE_BUCKET_BITS)) {
        space_remove(space, slot);
        space_add(space, slot, to, node->tags);
    }
    node->position = to;
}

/* Nothing may be added, removed or moved while a query is in use. */
typedef struct {
    const Space *space;
    Vec centre;
    int64_t radius_squared;
    uint32_t tags, next;
    int32_t column, row, first_column, last_column, last_row;
} SpaceQuery;

/* Those within the radius that have any of the tags. */
static inline SpaceQuery space_query(const Space *space, Vec centre, Fix radius, uint32_t tags)
{
    const int shift = 16 + SPACE_BUCKET_BITS;
    radius = CLAMP(radius, 0, FIX(2 * GRID_MAX_SIDE));
    SpaceQuery query = {space, centre, (int64_t)radius * radius, tags, SPACE_END, 0, 0, 0, 0, 0};
    query.first_column = MAX(fix_add(centre.x, -radius), 0) >> shift;
    query.last_column = MIN(MAX(fix_add(centre.x, radius), 0) >> shift, space->columns - 1);
    query.row = MAX(fix_add(centre.y, -radius), 0) >> shift;
    query.last_row = MIN(MAX(fix_add(centre.y, radius), 0) >> shift, space->rows - 1);
    query.column = query.first_column;
    if (query.first_column > query.last_column)
        query.last_row = -1;
    return query;
}

/* All that are in one bucket. */
static inline SpaceQuery space_bucket(const Space *space, int32_t column, int32_t row)
{
    Vec corner = {FIX(column << SPACE_BUCKET_BITS), FIX(row << SPACE_BUCKET_BITS)};
    SpaceQuery query = space_query(space, corner, 0, SPACE_ALL);
    query.radius_squared = INT64_MAX;
    return query;
}

/* The next slot, or SPACE_END. */
static inline uint32_t space_next(SpaceQuery *query)
{
    for (;;) {
        while (query->next != SPACE_END) {
            uint32_t slot = query->next;
            const SpaceNode *node = &query->space->nodes[slot];
            query->next = node->next;
            int64_t x = (int64_t)node->position.x - query->centre.x;
            int64_t y = (int64_t)node->position.y - query->centre.y;
            if ((node->tags & query->tags) && x * x + y * y <= query->radius_squared)
                return slot;
        }
        if (query->row > query->last_row)
            return SPACE_END;
        const SpaceBucket *bucket =
            &query->space->buckets[query->row * query->space->columns + query->column];
        if (bucket->tags & query->tags)
            query->next = bucket->first;
        if (query->column++ == query->last_column) {
            query->column = query->first_column;
            query->row++;
        }
    }
}
