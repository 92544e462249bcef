#include "nav/ground.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/pages.h"

/* All open, within their margins. */
static Lanes lanes_create(int32_t count, int32_t length)
{
    int32_t stride = (length + 2 * LANE_MARGIN + 7) / 8 + 1;
    Lanes lanes = {NEW_TABLE(uint8_t, (size_t)(count + 2) * (size_t)stride), stride};
    for (int32_t lane = 0; lane < count; lane++) {
        memset(lanes_byte(&lanes, lane, 0), 0xff, (size_t)length / 8);
        *lanes_byte(&lanes, lane, length) = (uint8_t)((1U << length % 8) - 1);
    }
    return lanes;
}

static inline void lanes_set(Lanes *lanes, int32_t lane, int32_t place, bool open)
{
    uint8_t *byte = lanes_byte(lanes, lane, place);
    int shift = place & 7;
    *byte = (uint8_t)((*byte & ~(1U << shift)) | (unsigned)open << shift);
}

void ground_set(Ground *ground, Cell cell, bool open)
{
    lanes_set(&ground->rows, cell.y, cell.x, open);
    lanes_set(&ground->columns, cell.x, cell.y, open);
}

Ground ground_create(const Grid *grid, Mover mover)
{
    Ground ground = {lanes_create(grid->height, grid->width),
                     lanes_create(grid->width, grid->height), grid};
    const uint8_t *flags = grid->flags;
    for (int32_t y = 0; y < grid->height; y++)
        for (int32_t x = 0; x < grid->width; x++)
            if (!mover_passes(mover, *flags++))
                ground_set(&ground, cell_at(x, y), false);
    return ground;
}

void ground_destroy(Ground *ground)
{
    free(ground->rows.bytes);
    free(ground->columns.bytes);
    *ground = (Ground){0};
}
