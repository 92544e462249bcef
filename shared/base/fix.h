/* fix.h: fixed-point numbers, vectors and angles. The simulation uses no floating point, so it
 * gives the same results under every compiler. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/* 16 whole bits and 16 of fraction. As a distance, FIX_ONE is one cell. */
typedef int32_t Fix;
#define FIX_ONE 65536
#define FIX_HALF 32768
#define FIX_MAX INT32_MAX
#define FIX(whole) ((Fix)((whole)*FIX_ONE))

/* x runs east and y south. */
typedef struct {
    Fix x, y;
} Vec;

/* 65536 to a turn: 0 is east and ANGLE_QUARTER is south. It wraps as unsigned numbers do. */
typedef uint16_t Angle;
#define ANGLE_QUARTER 16384
#define ANGLE_HALF 32768

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

/* Arithmetic saturates: content may hold any number, and none may overflow. */
static inline Fix fix_saturate(int64_t value)
{
    return (Fix)CLAMP(value, -(int64_t)FIX_MAX, (int64_t)FIX_MAX);
}

static inline Fix fix_add(Fix a, Fix b)
{
    return fix_saturate((int64_t)a + b);
}

static inline Fix fix_mul(Fix a, Fix b)
{
    return fix_saturate((int64_t)a * b / FIX_ONE);
}

/* Dividing by zero gives zero. */
static inline Fix fix_div(Fix a, Fix b)
{
    return b ? fix_saturate((int64_t)a * FIX_ONE / b) : 0;
}

static inline Fix fix_abs(Fix a)
{
    return a < 0 ? -a : a;
}

/* Rounds down, below zero too. */
static inline int32_t fix_floor(Fix a)
{
    return (int32_t)(((uint32_t)a + 0x80000000U) >> 16) - 0x8000;
}

static inline int32_t fix_round(Fix a)
{
    return fix_floor(fix_add(a, FIX_HALF));
}

/* The nearest whole number of ticks; never negative. */
static inline uint32_t fix_ticks(Fix seconds, uint32_t tick_rate)
{
    return seconds > 0 ? (uint32_t)(((uint64_t)seconds * tick_rate + FIX_HALF) >> 16) : 0;
}

static inline Fix fix_seconds(uint32_t ticks, uint32_t tick_rate)
{
    return fix_saturate((int64_t)ticks * FIX_ONE / tick_rate);
}

/* For files and displays only. fix_from_double rounds and saturates, and makes NaN zero. */
Fix fix_from_double(double value);
static inline double fix_to_double(Fix a)
{
    return (double)a / FIX_ONE;
}

static inline Vec vec_add(Vec a, Vec b)
{
    return (Vec){fix_add(a.x, b.x), fix_add(a.y, b.y)};
}

static inline Vec vec_sub(Vec a, Vec b)
{
    return (Vec){fix_saturate((int64_t)a.x - b.x), fix_saturate((int64_t)a.y - b.y)};
}

static inline Vec vec_scale(Vec a, Fix by)
{
    return (Vec){fix_mul(a.x, by), fix_mul(a.y, by)};
}

static inline bool vec_equal(Vec a, Vec b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool vec_is_zero(Vec a)
{
    return a.x == 0 && a.y == 0;
}

/* In units of FIX_ONE squared. */
static inline int64_t vec_dot(Vec a, Vec b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

static inline int64_t vec_distance_squared(Vec a, Vec b)
{
    Vec between = vec_sub(a, b);
    return vec_dot(between, between);
}

/* A range includes its limit. */
static inline bool vec_within(Vec a, Vec b, Fix range)
{
    return range >= 0 && vec_distance_squared(a, b) <= (int64_t)range * range;
}

Fix vec_length(Vec a);
Fix vec_distance(Vec a, Vec b);
/* The same direction at another length. Zero stays zero. */
Vec vec_resize(Vec a, Fix length);
/* The point of the segment from a to b that is nearest to point. */
Vec vec_nearest_on_segment(Vec a, Vec b, Vec point);

/* Exact for multiples of 45 degrees, and within 0.01 degrees otherwise. Zero points east. */
Angle vec_angle(Vec a);
Vec vec_from_angle(Angle angle, Fix length);
Angle angle_from_degrees(Fix degrees);

/* The smaller turn between two angles, from 0 to ANGLE_HALF. */
static inline uint32_t angle_between(Angle a, Angle b)
{
    uint32_t turn = (Angle)(a - b);
    return turn > ANGLE_HALF ? 65536 - turn : turn;
}

/* Whether `angle` lies in a cone of that many degrees in all, centred on `facing`. */
static inline bool angle_in_cone(Angle angle, Angle facing, Fix degrees)
{
    return (int64_t)angle_between(angle, facing) * 720 <= degrees;
}
