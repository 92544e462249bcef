/* flood.h: walking distances within a window round one cell. */
#pragma once
#include "base/memory.h"
#include "nav/ground.h"

enum { FLOOD_REACH = NAV_FLOOD_MOST / FIX_ONE };

typedef struct {
    Cell cell;
    Fix distance;
    uint32_t next; /* In its bucket: an index plus one, or 0. */
} FloodVisit;

/* Zeroed has reached nothing. */
typedef struct {
    Cell from;
    Fix *distances; /* The window, row by row. */
    ARRAY(FloodVisit) visits;
    uint32_t buckets[FLOOD_REACH + 1]; /* The visits still to make, by whole cells of distance. */
} Flood;

typedef struct {
    const Grid *grid;
    const Ground *ground;
    Cell from;
    Fix limit, door_cost;
    /* With a goal it heads there, and leaves only that cell's distance right. */
    bool has_goal;
    Cell goal;
} FloodOrder;

/* Returns how many cells it visited. */
uint32_t flood_run(Flood *flood, FloodOrder order);
Fix flood_distance(const Flood *flood, Cell cell);
void flood_free(Flood *flood);

/* The distance between two cells of the grid with nothing in the way. */
Fix flood_least_distance(Cell from, Cell to);
