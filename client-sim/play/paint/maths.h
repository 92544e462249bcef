/* maths.h: points, colours and repeatable chance, for drawing. */
#pragma once
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define TURN 6.283185307179586

static inline double least(double a, double b)
{
    return a < b ? a : b;
}

static inline double most(double a, double b)
{
    return a > b ? a : b;
}

static inline double clamp(double value, double low, double high)
{
    return least(most(value, low), high);
}

static inline double blend(double from, double to, double share)
{
    return from + (to - from) * share;
}

/* 0 at `from` and 1 at `to`, easing in and out. `from` may be the greater. */
static inline double ramp(double from, double to, double value)
{
    double share = clamp((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

/* Closes in on `to` at the same pace whatever the frame rate. */
static inline double approach(double from, double to, double rate, double seconds)
{
    return blend(to, from, exp(-rate * seconds));
}

static inline int floor_int(double value)
{
    int whole = (int)value;
    return whole - (value < whole);
}

static inline double fraction(double value)
{
    return value - floor_int(value);
}

typedef struct {
    double x, y;
} Point;

static inline Point point(double x, double y)
{
    return (Point){x, y};
}

static inline Point point_shift(Point at, double x, double y)
{
    return point(at.x + x, at.y + y);
}

static inline Point point_toward(Point from, double angle, double distance)
{
    return point_shift(from, cos(angle) * distance, sin(angle) * distance);
}

static inline Point point_blend(Point from, Point to, double share)
{
    return point(blend(from.x, to.x, share), blend(from.y, to.y, share));
}

static inline double length_of(double x, double y)
{
    return sqrt(x * x + y * y);
}

static inline double point_distance(Point a, Point b)
{
    return length_of(a.x - b.x, a.y - b.y);
}

static inline double point_angle(Point from, Point to)
{
    return atan2(to.y - from.y, to.x - from.x);
}

typedef struct {
    double x, y, width, height;
} Box;

static inline Box box_grow(Box box, double by)
{
    return (Box){box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by};
}

static inline Point box_centre(Box box)
{
    return point(box.x + box.width / 2, box.y + box.height / 2);
}

static inline bool box_holds(Box box, Point at)
{
    return at.x >= box.x && at.y >= box.y && at.x < box.x + box.width && at.y < box.y + box.height;
}

/* Each from 0 to 1. */
typedef struct {
    double red, green, blue, alpha;
} Colour;

static inline Colour rgba(uint32_t hex, double alpha)
{
    return (Colour){(hex >> 16 & 255) / 255.0, (hex >> 8 & 255) / 255.0, (hex & 255) / 255.0,
                    alpha};
}

static inline Colour rgb(uint32_t hex)
{
    return rgba(hex, 1);
}

static inline Colour colour_fade(Colour colour, double share)
{
    colour.alpha *= share;
    return colour;
}

static inline Colour colour_shade(Colour colour, double by)
{
    return (Colour){colour.red * by, colour.green * by, colour.blue * by, colour.alpha};
}

static inline Colour colour_blend(Colour from, Colour to, double share)
{
    return (Colour){blend(from.red, to.red, share), blend(from.green, to.green, share),
                    blend(from.blue, to.blue, share), blend(from.alpha, to.alpha, share)};
}

static inline Colour colour_pale(Colour colour, double share)
{
    return colour_blend(colour, rgba(0xfff8ea, colour.alpha), share);
}

/* From 0 up to 1, and always the same for the same three numbers. */
static inline double chance_at(int x, int y, int salt)
{
    uint32_t hash =
        (uint32_t)x * 0x9e3779b1U ^ (uint32_t)y * 0x85ebca77U ^ (uint32_t)salt * 0xc2b2ae3dU;
    hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;
    hash = (hash ^ hash >> 13) * 0x297a2d39U;
    return (hash >> 8) / 16777216.0;
}

/* Smooth hills from 0 to 1, about one unit across. */
static inline double noise_at(double x, double y, int salt)
{
    int left = floor_int(x), top = floor_int(y);
    double across = ramp(0, 1, x - left), down = ramp(0, 1, y - top);
    return blend(blend(chance_at(left, top, salt), chance_at(left + 1, top, salt), across),
                 blend(chance_at(left, top + 1, salt), chance_at(left + 1, top + 1, salt), across),
                 down);
}
