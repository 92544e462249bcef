#include "sim/space.h"

#include <assert.h>
#include <stdlib.h>

Space space_create(const Grid *grid, uint32_t slots)
{
    Space space = {.columns = ((grid->width - 1) >> SPACE_BUCKET_BITS) + 1,
                   .rows = ((grid->height - 1) >> SPACE_BUCKET_BITS) + 1};
    size_t count = (size_t)space.columns * (size_t)space.rows;
    space.buckets = NEW(SpaceBucket, count);
    for (size_t i = 0; i < count; i++)
        space.buckets[i].first = SPACE_END;
    space.nodes = NEW(SpaceNode, slots);
    return space;
}

void space_destroy(Space *space)
{
    free(space->buckets);
    free(space->nodes);
}

static SpaceBucket *bucket_at(const Space *space, Vec position)
{
    assert(position.x >= 0 && position.y >= 0);
    int32_t column = position.x >> (16 + SPACE_BUCKET_BITS);
    int32_t row = position.y >> (16 + SPACE_BUCKET_BITS);
    assert(column < space->columns && row < space->rows);
    return &space->buckets[row * space->columns + column];
}

void space_add(Space *space, uint32_t slot, Vec position, uint32_t tags)
{
    SpaceBucket *bucket = bucket_at(space, position);
    space->nodes[slot] = (SpaceNode){position, bucket->first, tags};
    bucket->first = slot;
    bucket->tags |= tags;
}

void space_remove(Space *space, uint32_t slot)
{
    SpaceBucket *bucket = bucket_at(space, space->nodes[slot].position);
    bucket->tags = 0;
    for (uint32_t *link = &bucket->first; *link != SPACE_END;) {
        SpaceNode *node = &space->nodes[*link];
        if (*link == slot) {
            *link = node->next;
        } else {
            bucket->tags |= node->tags;
            link = &node->next;
        }
    }
}
