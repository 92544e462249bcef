#include "bots/land.h"

#include <stdlib.h>

/* Under half a cell, so that a lane fits through a doorway. */
#define LANE_HALF_WIDTH 0.35

static uint32_t client_cell(const void *client, int32_t x, int32_t y)
{
    return gloam_client_cell(client, x, y);
}

Land land_of(const GloamClient *client)
{
    return (Land){client_cell, client};
}

uint32_t land_at(const Land *land, Point place)
{
    return land->cell(land->source, (int32_t)floor(place.x), (int32_t)floor(place.y));
}

/* A line's progress along one axis. `next` and `each` are shares of its whole length. */
typedef struct {
    int32_t cell, step, left;
    double next, each;
} Crossing;

static Crossing crossing(double from, double to)
{
    int32_t cell = (int32_t)floor(from);
    int32_t cells = (int32_t)floor(to) - cell;
    if (cells == 0)
        return (Crossing){.cell = cell, .next = INFINITY};
    double each = 1 / fabs(to - from);
    double to_edge = cells > 0 ? cell + 1 - from : from - cell;
    return (Crossing){cell, cells > 0 ? 1 : -1, abs(cells), to_edge * each, each};
}

bool land_line_clear(const Land *land, Point from, Point to, uint32_t stops)
{
    Crossing x = crossing(from.x, to.x), y = crossing(from.y, to.y);
    while (x.left || y.left) {
        Crossing *first = x.next < y.next ? &x : &y;
        first->cell += first->step;
        first->next = --first->left ? first->next + first->each : INFINITY;
        if (land->cell(land->source, x.cell, y.cell) & stops)
            return false;
    }
    return true;
}

static bool edge_clear(const Land *land, Point from, Point to, double aside)
{
    Point shift = {(from.y - to.y) * aside, (to.x - from.x) * aside};
    Point start = {from.x + shift.x, from.y + shift.y};
    return !(land_at(land, start) & GLOAM_STOPS_FEET) &&
           land_line_clear(land, start, (Point){to.x + shift.x, to.y + shift.y}, GLOAM_STOPS_FEET);
}

bool land_lane_clear(const Land *land, Point from, Point to)
{
    double aside = LANE_HALF_WIDTH / fmax(point_distance(from, to), 0.001);
    return edge_clear(land, from, to, aside) && edge_clear(land, from, to, -aside);
}
