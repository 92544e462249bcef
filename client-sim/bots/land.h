/* land.h: the map as a client knows it, and straight lines over it. */
#pragma once
#include <math.h>

#include "client/gloam_client.h"

typedef struct {
    double x, y;
} Point;

typedef struct {
    uint32_t (*cell)(const void *source, int32_t x, int32_t y); /* As gloam_client_cell. */
    const void *source;
} Land;

Land land_of(const GloamClient *client);
uint32_t land_at(const Land *land, Point place);
/* Whether the line enters no cell with one of the flags. The cell where it starts is let off. */
bool land_line_clear(const Land *land, Point from, Point to, uint32_t stops);
/* The same for a walker, who has a width. */
bool land_lane_clear(const Land *land, Point from, Point to);

static inline double point_distance(Point a, Point b)
{
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

static inline double point_bearing(Point from, Point to)
{
    return atan2(to.y - from.y, to.x - from.x);
}

static inline Point point_ahead(Point from, double bearing, double distance)
{
    return (Point){from.x + cos(bearing) * distance, from.y + sin(bearing) * distance};
}

static inline Point point_of(const GloamEntity *entity)
{
    return (Point){entity->x, entity->y};
}
