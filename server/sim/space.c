#include "sim/space.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/pages.h"
#include "base/prefetch.h"

enum {
    FIRST_ENTRIES = 4096,
    LEAST_ROOM_BITS = 2,
    ENTRIES_A_GAP = 8, /* A bucket with fewer for each gap is closed up. */
};

static void reserve_entries(Space *space, uint32_t capacity)
{
    SpaceEntry *items = NEW_TABLE(SpaceEntry, capacity);
    if (space->entries.count)
        memcpy(items, space->entries.items, space->entries.count * sizeof *items);
    free(space->entries.items);
    space->entries.items = items;
    space->entries.capacity = capacity;
}

Space space_create(const Grid *grid, uint32_t slots)
{
    Space space = {.columns = ((grid->width - 1) >> SPACE_BUCKET_BITS) + 1,
                   .rows = ((grid->height - 1) >> SPACE_BUCKET_BITS) + 1};
    space.buckets = NEW_TABLE(SpaceBucket, (size_t)space.columns * (size_t)space.rows);
    space.nodes = NEW(SpaceNode, slots);
    reserve_entries(&space, FIRST_ENTRIES);
    space_clear(&space);
    return space;
}

void space_destroy(Space *space)
{
    free(space->buckets);
    free(space->nodes);
    free(space->entries.items);
}

void space_clear(Space *space)
{
    memset(space->buckets, 0, (size_t)space->columns * (size_t)space->rows * sizeof(SpaceBucket));
    space->entries.count = 0;
    for (size_t i = 0; i < COUNT_OF(space->free_blocks); i++)
        space->free_blocks[i] = SPACE_END;
}

static SpaceBucket *bucket_at(const Space *space, Vec position)
{
    assert(position.x >= 0 && position.y >= 0);
    int32_t column = position.x >> (16 + SPACE_BUCKET_BITS);
    int32_t row = position.y >> (16 + SPACE_BUCKET_BITS);
    assert(column < space->columns && row < space->rows);
    return &space->buckets[row * space->columns + column];
}

static uint32_t take_block(Space *space, uint8_t room_bits)
{
    uint32_t first = space->free_blocks[room_bits];
    if (first != SPACE_END) {
        space->free_blocks[room_bits] = space->entries.items[first].slot;
        return first;
    }
    first = space->entries.count;
    if (first + (1U << room_bits) > space->entries.capacity)
        reserve_entries(space, 2 * MAX(space->entries.capacity, 1U << room_bits));
    space->entries.count += 1U << room_bits;
    return first;
}

/* Closes its gaps, in a block of that size, and makes its tags exact. */
static void repack(Space *space, SpaceBucket *bucket, uint8_t room_bits)
{
    const SpaceBucket old = *bucket;
    bool moves = room_bits != old.room_bits;
    *bucket = (SpaceBucket){.first = moves && room_bits ? take_block(space, room_bits) : old.first,
                            .room_bits = room_bits};
    SpaceEntry *entries = space->entries.items;
    for (uint32_t at = old.first; at < old.first + old.count; at++) {
        if (entries[at].slot == SPACE_END)
            continue;
        uint32_t to = bucket->first + bucket->count++;
        bucket->tags |= entries[at].tags;
        if (to != at) {
            entries[to] = entries[at];
            space->nodes[entries[to].slot].entry = to;
        }
    }
    if (moves && old.room_bits) {
        entries[old.first].slot = space->free_blocks[old.room_bits];
        space->free_blocks[old.room_bits] = old.first;
    }
}

void space_add(Space *space, uint32_t slot, Vec position, uint32_t tags)
{
    SpaceBucket *bucket = bucket_at(space, position);
    if (!bucket->room_bits || bucket->count == 1U << bucket->room_bits)
        repack(space, bucket, (uint8_t)MAX(bucket->room_bits + 1, LEAST_ROOM_BITS));
    uint32_t entry = bucket->first + bucket->count++;
    space->entries.items[entry] = (SpaceEntry){position, slot, tags};
    space->nodes[slot] = (SpaceNode){position, entry, tags};
    bucket->tags |= tags;
}

void space_remove(Space *space, uint32_t slot)
{
    const SpaceNode *node = &space->nodes[slot];
    SpaceBucket *bucket = bucket_at(space, node->position);
    space->entries.items[node->entry] = (SpaceEntry){.slot = SPACE_END};
    bucket->gaps++;
    if (bucket->gaps < UINT16_MAX && (uint32_t)bucket->gaps * ENTRIES_A_GAP < bucket->count)
        return;
    uint32_t left = bucket->count - bucket->gaps;
    uint8_t room_bits = bucket->room_bits;
    if (room_bits > LEAST_ROOM_BITS && left <= (1U << room_bits) / 4)
        room_bits--;
    repack(space, bucket, left ? room_bits : 0);
}

SpaceQuery space_query(const Space *space, Vec centre, Fix radius, uint32_t tags)
{
    radius = CLAMP(radius, 0, FIX(2 * GRID_MAX_SIDE));
    SpaceBox box = space_box(space, centre, radius);
    return (SpaceQuery){space, centre, (int64_t)radius * radius, tags, box, box.first_column, 0,
                        0,     0};
}

/* Moves on to the next bucket that may have any of the tags. */
static bool next_bucket(SpaceQuery *query)
{
    const Space *space = query->space;
    SpaceBox *box = &query->box;
    for (; box->first_row <= box->last_row; box->first_row++, query->column = box->first_column) {
        const SpaceBucket *row = &space->buckets[(ptrdiff_t)box->first_row * space->columns];
        for (int32_t column = query->column; column <= box->last_column; column++) {
            if (row[column].tags & query->tags) {
                query->column = column + 1;
                query->first = row[column].first;
                query->left = row[column].count;
                return true;
            }
        }
    }
    return false;
}

bool space_gather(SpaceQuery *query)
{
    const Vec centre = query->centre;
    const uint32_t tags = query->tags;
    while (query->left || next_bucket(query)) {
        uint32_t count = MIN(query->left, 64);
        query->left -= count;
        const SpaceEntry *entries = &query->space->entries.items[query->first + query->left];
        uint64_t found = 0;
        /* A branch here could not be foreseen. */
        while (count--) {
            int64_t x = (int64_t)entries[count].position.x - centre.x;
            int64_t y = (int64_t)entries[count].position.y - centre.y;
            found = 2 * found + (((entries[count].tags & tags) != 0) &
                                 (x * x + y * y <= query->radius_squared));
        }
        query->found = found;
        if (found)
            return true;
    }
    return false;
}

void space_prefetch_buckets(const Space *space, Vec centre, Fix radius)
{
    SpaceBox box = space_box(space, centre, radius);
    for (int32_t row = box.first_row; row <= box.last_row; row++) {
        prefetch(&space->buckets[row * space->columns + box.first_column]);
        prefetch(&space->buckets[row * space->columns + box.last_column]);
    }
}

void space_prefetch_entries(const Space *space, Vec centre, Fix radius, uint32_t tags)
{
    SpaceBox box = space_box(space, centre, radius);
    for (int32_t row = box.first_row; row <= box.last_row; row++) {
        for (int32_t column = box.first_column; column <= box.last_column; column++) {
            const SpaceBucket *bucket = &space->buckets[row * space->columns + column];
            uint32_t wanted = bucket->tags & tags ? UINT32_MAX : 0;
            prefetch(&space->entries.items[bucket->first & wanted]);
            prefetch(&space->entries.items[(bucket->first + bucket->count - 1) & wanted]);
        }
    }
}
