/* scout.h: finds a way over the cells near a bot. The search never leaves a small window, so its
 * cost does not depend on the map or on how far off the goal is. */
#pragma once
#include "bots/land.h"

enum { SCOUT_RANGE = 31, TRAIL_MOST = 96 };

/* The cells to walk through, without the one where it starts. */
typedef struct {
    struct {
        int16_t x, y;
    } cells[TRAIL_MOST];
    uint32_t count;
} Trail;

typedef enum {
    SCOUT_FOUND,  /* The trail ends at the goal. */
    SCOUT_ONWARD, /* It is the likeliest start of a longer way. */
    SCOUT_CUT_OFF /* There is no way, and it ends as near as one can get. */
} ScoutResult;

/* Working memory, which all the bots of one thread can share. Free it with free(). */
typedef struct Scout Scout;
Scout *scout_create(void);

/* Trails cut no corners, and lead through closed doors. */
ScoutResult scout_search(Scout *scout, const Land *land, Point from, Point to, Trail *trail);

static inline Point trail_point(const Trail *trail, uint32_t index)
{
    return (Point){trail->cells[index].x + 0.5, trail->cells[index].y + 0.5};
}
