/* search.h: A* over jump points, which can stop after any node and go on later. */
#pragma once
#include "nav/frontier.h"
#include "nav/ground.h"

/* Zeroed is ready for search_start. It keeps its memory from one search to the next. */
typedef struct {
    const Ground *ground;
    Cell goal;
    Frontier frontier;
    uint32_t goal_node;
    uint64_t work; /* In nodes, since the start. A node whose jumps were long counts as several. */
} Search;

typedef enum { SEARCH_FOUND, SEARCH_PAUSED, SEARCH_EXHAUSTED } SearchResult;

#define SEARCH_UNLIMITED UINT32_MAX

/* Both cells must be open. Borrows the ground until the search ends. */
void search_start(Search *search, const Ground *ground, Cell from, Cell to);
void search_free(Search *search);

/* Works for about `nodes` more: the last node may overshoot by a few. If the ground changes
 * during a pause, a path is still made of steps that were open when they were looked at, but
 * SEARCH_EXHAUSTED proves nothing. */
SearchResult search_run(Search *search, uint32_t nodes);

/* One of these two, once, after SEARCH_FOUND. The first returns the cost of the whole path. The
 * second lists every cell after the start, and returns how many there are. */
uint64_t search_path(Search *search, NavPath *out);
uint32_t search_steps(Search *search, Cell *steps);
