/* generate.c: scatters copses and ponds over an open field.
 *
 * A cell is blocked only when the floor round it stays joined, which its eight neighbours show.
 * So the map is connected at every step, and needs no flood fill and no second buffer. */
#include <assert.h>
#include <stdlib.h>

#include "base/rng.h"
#include "content/maps/load.h"

enum {
    LARGEST_CLUMP = 48,
    TRIES_A_CELL = 12,
    /* So many clumps in a row that find no room mean that the map is as full as they can get it. */
    MOST_MISSES = 200,
    SEEN = 0x80,
};

typedef struct {
    Terrain terrain;
    int32_t least, most;
} ClumpShape;

/* Clockwise from the north, so the even ones share an edge with the centre. */
static const Cell ring[8] = {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}};

static Cell beside(Cell cell, uint32_t side)
{
    return cell_at(cell.x + ring[side].x, cell.y + ring[side].y);
}

static uint8_t *terrain_of(Map *map, Cell cell)
{
    return &map->terrain[cell.y * map->width + cell.x];
}

static bool is_floor(Map *map, Cell cell)
{
    return cell.x >= 0 && cell.y >= 0 && cell.x < map->width && cell.y < map->height &&
           *terrain_of(map, cell) == TERRAIN_FLOOR;
}

/* A bit for each place in the ring. */
static uint32_t floor_round(Map *map, Cell cell)
{
    uint32_t open = 0;
    for (uint32_t side = 0; side < 8; side++)
        open |= (uint32_t)is_floor(map, beside(cell, side)) << side;
    return open;
}

/* Walkers cut no corners, so two sides are joined only through the corner between them. */
static bool stays_joined(uint32_t open)
{
    uint32_t twice = open | open << 8;
    int groups = 0;
    for (uint32_t side = 0; side < 8; side += 2)
        groups += (open >> side & 1) && (twice >> side & 7) != 7;
    return groups == 1 || open == 0xff;
}

static uint32_t grow_clump(Map *map, Rng *rng, Terrain terrain, uint32_t size)
{
    Cell cells[LARGEST_CLUMP];
    int32_t x = rng_between(rng, 0, map->width - 1);
    int32_t y = rng_between(rng, 0, map->height - 1);
    Cell next = cell_at(x, y);
    uint32_t count = 0;
    for (uint32_t tries = size * TRIES_A_CELL; tries && count < size; tries--) {
        if (is_floor(map, next)) {
            uint32_t open = floor_round(map, next);
            /* Hollows fill sooner than tips grow, which keeps a clump round. */
            bool tip = count > 2 && __builtin_popcount(open) > 6;
            if (!tip && stays_joined(open)) {
                *terrain_of(map, next) = (uint8_t)terrain;
                cells[count++] = next;
            }
        }
        if (count == 0)
            break;
        Cell from = cells[rng_below(rng, count)];
        next = beside(from, 2 * rng_below(rng, 4));
    }
    return count;
}

/* Returns how many cells found no place. */
static uint32_t scatter(Map *map, Rng rng, ClumpShape shape, uint32_t wanted)
{
    for (uint32_t misses = 0; wanted && misses < MOST_MISSES;) {
        /* The lesser of two draws makes small clumps the common ones. */
        uint32_t first = (uint32_t)rng_between(&rng, shape.least, shape.most);
        uint32_t second = (uint32_t)rng_between(&rng, shape.least, shape.most);
        uint32_t placed = grow_clump(map, &rng, shape.terrain, MIN(MIN(first, second), wanted));
        wanted -= placed;
        misses = placed ? 0 : misses + 1;
    }
    return wanted;
}

/* For shares so high that only lanes are left. The cells that a breadth-first search finds last
 * are on the way to no other, so they can go. */
static void fill_farthest(Map *map, uint32_t walls, uint32_t water)
{
    int32_t start = 0;
    while (map->terrain[start] != TERRAIN_FLOOR)
        start++;
    ARRAY(Cell) found = {0};
    ARRAY_PUSH(found, cell_at(start % map->width, start / map->width));
    map->terrain[start] = SEEN;
    for (uint32_t i = 0; i < found.count; i++) {
        for (uint32_t side = 0; side < 8; side += 2) {
            Cell next = beside(found.items[i], side);
            if (is_floor(map, next)) {
                *terrain_of(map, next) = SEEN;
                ARRAY_PUSH(found, next);
            }
        }
    }
    for (uint32_t i = 0; i < found.count; i++) {
        uint32_t after = found.count - 1 - i;
        Terrain fill = after < water ? TERRAIN_WATER : TERRAIN_WALL;
        if (i == 0 || after >= water + walls)
            fill = TERRAIN_FLOOR;
        *terrain_of(map, found.items[i]) = (uint8_t)fill;
    }
    free(found.items);
}

static uint32_t share_of(const Map *map, Fix share)
{
    assert(share >= 0 && share <= FIX_HALF);
    return (uint32_t)((uint64_t)map->width * (uint64_t)map->height * (uint64_t)share / FIX_ONE);
}

Map *map_generate(const MapRecipe *recipe)
{
    Map *map = map_create("generated", recipe->width, recipe->height);
    ClumpShape pond = {TERRAIN_WATER, 8, LARGEST_CLUMP};
    ClumpShape copse = {TERRAIN_WALL, 3, 32};
    uint32_t water = scatter(map, rng_stream(recipe->seed, 0), pond, share_of(map, recipe->water));
    uint32_t walls = scatter(map, rng_stream(recipe->seed, 1), copse, share_of(map, recipe->walls));
    if (walls || water)
        fill_farthest(map, walls, water);
    ClumpShape scrub = {TERRAIN_LOW_COVER, 2, 6};
    scatter(map, rng_stream(recipe->seed, 2), scrub, share_of(map, recipe->low_cover));
    return map;
}
