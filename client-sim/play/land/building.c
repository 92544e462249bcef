/* building.c: floors and masonry, a pixel at a time. */
#include "play/land/ground.h"

/* The share of a wall's cell that shows its face, where the south side is open. */
#define FACE 0.56

/* The brightness of blocks laid in staggered rows, with dark joints and a lit upper edge. */
static double bond(double x, double y, double width, double height, double variety)
{
    int row = floor_int(y / height);
    double along = x / width + (row & 1) * 0.5 + chance_at(row, 0, 11) * 0.25;
    double across = fraction(along), down = fraction(y / height);
    double joint = least(least(across, 1 - across) * width, least(down, 1 - down) * height);
    double tone = 1 + variety * (chance_at(floor_int(along), row, 12) - 0.5) + 0.07 * (0.5 - down);
    return tone * blend(0.7, 1, ramp(0.004, 0.03, joint));
}

static Colour carpet(const Survey *survey, double x, double y, Floor floor)
{
    int column = floor_int(x), row = floor_int(y);
    double edge = 1;
    for (int step = -1; step <= 1; step += 2) {
        if (survey_at(survey, column + step, row).floor != floor)
            edge = least(edge, step < 0 ? x - column : column + 1 - x);
        if (survey_at(survey, column, row + step).floor != floor)
            edge = least(edge, step < 0 ? y - row : row + 1 - y);
    }
    Colour wool = rgb(floor == FLOOR_RED_CARPET ? 0x8a3438 : 0x365a70), gold = rgb(0xc9a25c);
    double lozenge = fabs(fraction(x) - 0.5) + fabs(fraction(y) - 0.5);
    if (edge < 0.42)
        return (edge > 0.09 && edge < 0.16) || edge > 0.37 ? gold : colour_shade(wool, 0.7);
    return colour_blend(wool, gold,
                        0.22 * ramp(0.05, 0.02, fabs(lozenge - 0.42)) +
                            0.45 * ramp(0.12, 0.08, lozenge));
}

Colour building_floor(const Survey *survey, double x, double y)
{
    Floor floor = survey_at(survey, floor_int(x), floor_int(y)).floor;
    double wear = 0.9 + 0.16 * noise_at(x * 0.8, y * 0.8, 13);
    switch (floor) {
    case FLOOR_BOARDS:
        return colour_shade(rgb(0xa07a52), wear * bond(x, y, 2.2, 1 / 3.0, 0.2) *
                                               (0.95 + 0.1 * noise_at(x * 2, y * 24, 14)));
    case FLOOR_FLAGS:
        return colour_shade(rgb(0x98917f), wear * bond(x, y, 0.95, 2 / 3.0, 0.16));
    case FLOOR_TILES:
        return colour_shade(
            rgb((floor_int(x * 1.5) + floor_int(y * 1.5)) & 1 ? 0xb5ac96 : 0x7c8480), wear);
    default:
        return colour_shade(carpet(survey, x, y, floor), wear);
    }
}

static bool walled(const Survey *survey, int x, int y)
{
    return survey_is(survey, x, y, FEATURE_MASONRY);
}

static Colour face(double x, double down, bool indoors)
{
    double gloom = blend(0.62, 1, ramp(0, 0.3, down)) * blend(1, 0.7, ramp(0.85, 1, down));
    if (!indoors)
        return colour_shade(rgb(0x8a8174), gloom * bond(x, down * FACE, 0.5, FACE / 3, 0.3));
    if (down > 0.6)
        return colour_shade(rgb(0x6a452c), gloom * (down < 0.68 ? 1.3 : bond(x, 0.5, 0.5, 1, 0.1)));
    return colour_shade(rgb(fraction(x * 4) < 0.5 ? 0x7f8f78 : 0x72826e), gloom);
}

/* How far a point on top of a wall is from the nearest drop. */
static double to_brink(const Survey *survey, double x, double y)
{
    int column = floor_int(x), row = floor_int(y);
    double down = y - row, brink = 1;
    if (!walled(survey, column, row - 1))
        brink = down;
    if (!walled(survey, column, row + 1))
        brink = least(brink, 1 - FACE - down);
    for (int step = -1; step <= 1; step += 2)
        if (!walled(survey, column + step, row) ||
            (down > 1 - FACE && !walled(survey, column + step, row + 1)))
            brink = least(brink, step < 0 ? x - column : column + 1 - x);
    return brink;
}

Colour building_wall(const Survey *survey, double x, double y)
{
    int column = floor_int(x), row = floor_int(y);
    double down = y - row;
    if (down > 1 - FACE && !walled(survey, column, row + 1))
        return face(x, (down - 1 + FACE) / FACE, survey_at(survey, column, row + 1).floor);
    double brink = to_brink(survey, x, y), stain = noise_at(x * 1.6, y * 1.6, 15);
    Colour top = colour_shade(rgb(0x5b5a60), bond(x, y, 0.66, 0.5, 0.14) * (0.9 + 0.2 * stain));
    top = colour_blend(top, rgb(0xb4ad9e), ramp(0.13, 0.1, brink));
    return colour_blend(top, rgb(0x2a2730), ramp(0.04, 0.015, brink));
}
