/* state.h: what a Nav holds. Only this folder and checkpoints include it. */
#pragma once
#include "nav/flood.h"
#include "nav/regions.h"
#include "nav/search.h"

#define NO_ASKER UINT32_MAX
enum {
    TIER_COUNT = 5,
    /* A search that moving gates have misled this often is then run in one go. */
    MOST_RESTARTS = 2,
};

typedef enum { REQUEST_NONE, REQUEST_WAITING, REQUEST_ANSWERED } RequestState;

typedef struct {
    Cell from, to;
    uint32_t earlier, later; /* While waiting: its neighbours in its tier's queue. */
    union {
        uint32_t asked_tick; /* While waiting. */
        uint32_t answer;     /* Once answered: its place in `answers`. */
    };
    uint8_t state, mover, tier;
    uint8_t restarts;
} Request;

/* A queue of requests of about one size, of which only the first is being searched. */
typedef struct {
    uint32_t first, last;
    bool started;
    Search search;
} Tier;

struct Nav {
    const Grid *grid;
    Ground ground[MOVER_COUNT];
    Regions regions;
    Flood flood;
    Search search; /* For what runs at once. */

    Request *requests; /* One an asker. */
    uint32_t asker_count;
    Tier tiers[TIER_COUNT];
    bool long_turn;     /* Whether the tiers after the first are served next, */
    uint32_t long_tier; /* and which of them was served last. */
    ARRAY(NavAnswer) answers;
    uint32_t answers_taken;
    uint32_t tick;
    NavStats stats;
};

static inline void nav_charge(Nav *nav, uint64_t nodes)
{
    nav->stats.nodes += nodes;
    nav->stats.budget_left -= (uint32_t)MIN(nodes, nav->stats.budget_left);
}
