#include "base/fix.h"

#include <math.h>
#include <stdlib.h>

#define Q30 ((int64_t)1 << 30)

Fix fix_from_double(double value)
{
    if (isnan(value))
        return 0;
    return fix_saturate(llround(CLAMP(value, -32768.0, 32768.0) * FIX_ONE));
}

/* The hardware's root is only a first guess: the loops make the result exact everywhere. */
static uint64_t whole_root(uint64_t square)
{
    uint64_t root = (uint64_t)sqrt((double)square);
    while (root * root > square)
        root--;
    while ((root + 1) * (root + 1) <= square)
        root++;
    return root;
}

Fix vec_length(Vec a)
{
    return fix_saturate((int64_t)whole_root((uint64_t)vec_dot(a, a)));
}

Fix vec_distance(Vec a, Vec b)
{
    return vec_length(vec_sub(a, b));
}

Vec vec_resize(Vec a, Fix length)
{
    if (vec_is_zero(a))
        return a;
    /* A short vector's length is rounded too coarsely to divide by, so it is magnified first. */
    uint32_t size = (uint32_t)(llabs(a.x) | llabs(a.y));
    int64_t scale = (int64_t)1 << MAX(__builtin_clz(size) - 1, 0);
    int64_t x = a.x * scale;
    int64_t y = a.y * scale;
    int64_t now = (int64_t)whole_root((uint64_t)(x * x + y * y));
    return (Vec){(Fix)(x * length / now), (Fix)(y * length / now)};
}

Vec vec_nearest_on_segment(Vec a, Vec b, Vec point)
{
    Vec along = vec_sub(b, a);
    Fix length = vec_length(along);
    if (length == 0)
        return a;
    int64_t reach = vec_dot(vec_sub(point, a), along) / length;
    return vec_add(a, vec_resize(along, (Fix)CLAMP(reach, 0, length)));
}

/* The sine over a quarter turn, as a Taylor series in turn / ANGLE_QUARTER. */
static Fix quarter_sine(uint32_t turn)
{
    static const int64_t terms[] = {172272, -5026995, 85569306, -693598668, 1686629713};
    int64_t x = (int64_t)turn << 16;
    int64_t square = x * x / Q30;
    int64_t sum = 0;
    for (int i = 0; i < 5; i++)
        sum = sum * square / Q30 + terms[i];
    int64_t sine = (sum * x / Q30 + 8192) / 16384;
    return (Fix)MIN(sine, FIX_ONE);
}

static Fix sine(Angle angle)
{
    uint32_t in_half = angle % ANGLE_HALF;
    Fix size = quarter_sine(in_half > ANGLE_QUARTER ? ANGLE_HALF - in_half : in_half);
    return angle >= ANGLE_HALF ? -size : size;
}

Vec vec_from_angle(Angle angle, Fix length)
{
    return (Vec){fix_mul(sine((Angle)(angle + ANGLE_QUARTER)), length),
                 fix_mul(sine(angle), length)};
}

/* The arc tangent of small / large, from a fitted odd polynomial. */
static uint32_t eighth_arc(int64_t small, int64_t large)
{
    static const int64_t terms[] = {22371518, -91410863, 193424926, -354656388, 1073597943};
    int64_t x = small * Q30 / large;
    int64_t square = x * x / Q30;
    int64_t sum = 0;
    for (int i = 0; i < 5; i++)
        sum = sum * square / Q30 + terms[i];
    const int64_t radians_per_step = 102944; /* 2 pi / 65536, in Q30 */
    return (uint32_t)((sum * x / Q30 + radians_per_step / 2) / radians_per_step);
}

Angle vec_angle(Vec a)
{
    if (vec_is_zero(a))
        return 0;
    int64_t x = a.x < 0 ? -(int64_t)a.x : a.x;
    int64_t y = a.y < 0 ? -(int64_t)a.y : a.y;
    uint32_t turn = y <= x ? eighth_arc(y, x) : ANGLE_QUARTER - eighth_arc(x, y);
    if (a.x < 0)
        turn = ANGLE_HALF - turn;
    return (Angle)(a.y < 0 ? 65536 - turn : turn);
}

Angle angle_from_degrees(Fix degrees)
{
    return (Angle)(degrees / 360);
}
