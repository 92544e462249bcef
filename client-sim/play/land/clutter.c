/* clutter.c: what lies on the surface: tufts, flowers, shadows, cover and furniture. */
#include "play/land/ground.h"

/* One cell, in which things are placed by shares of its side. */
typedef struct {
    const Survey *survey;
    Canvas *canvas;
    Point corner;
    double scale;
    int x, y;
} Easel;

static Point spot(const Easel *easel, double across, double down)
{
    return point_shift(easel->corner, across * easel->scale, down * easel->scale);
}

static double chance(const Easel *easel, int salt)
{
    return chance_at(easel->x, easel->y, salt);
}

static bool joins(const Easel *easel, int dx, int dy)
{
    return survey_is(easel->survey, easel->x + dx, easel->y + dy,
                     survey_at(easel->survey, easel->x, easel->y).feature);
}

static void slab(const Easel *easel, double left, double top, double right, double bottom,
                 Colour colour)
{
    Point from = spot(easel, left, top), to = spot(easel, right, bottom);
    canvas_box(easel->canvas,
               (Box){round(from.x), round(from.y), round(to.x) - round(from.x),
                     round(to.y) - round(from.y)},
               0, colour);
}

static void ball(const Easel *easel, double across, double down, double radius, Colour colour)
{
    Point at = spot(easel, across, down);
    canvas_limb(easel->canvas, at, at, radius * easel->scale, radius * easel->scale, colour, 0.2);
}

static void tuft(const Easel *easel, int salt)
{
    Point root = spot(easel, chance(easel, salt), chance(easel, salt + 1));
    Colour colour = chance(easel, salt + 2) < 0.6 ? rgba(0x35602f, 0.55) : rgba(0xb2c86e, 0.6);
    for (int blade = -1; blade <= 1; blade++) {
        double height = easel->scale * (0.11 + 0.12 * chance(easel, salt + 4 + blade));
        Point foot = point_shift(root, blade * easel->scale * 0.045, 0);
        canvas_limb(easel->canvas, foot, point_shift(foot, (blade * 0.4 + 0.15) * height, -height),
                    easel->scale * 0.024, 0.1, colour, 0);
    }
}

static void meadow(const Easel *easel)
{
    static const uint32_t petals[] = {0xf4efdc, 0xf2d060, 0xb9a0e8, 0xf4efdc};
    int tufts = (int)(noise_at(easel->x / 3.0, easel->y / 3.0, 20) * 3.4 + chance(easel, 21) - 0.6);
    for (int i = 0; i < tufts; i++)
        tuft(easel, 30 + i * 8);
    double bloom = noise_at(easel->x / 4.0, easel->y / 4.0, 22);
    Colour petal = rgb(petals[(int)(noise_at(easel->x / 9.0, easel->y / 9.0, 23) * 4)]);
    for (int i = 0; i < (bloom - 0.72) * 18 * chance(easel, 24) - 0.4; i++) {
        ball(easel, chance(easel, 70 + i), chance(easel, 80 + i) + 0.05, 0.045,
             rgba(0x2c4a2a, 0.5));
        ball(easel, chance(easel, 70 + i), chance(easel, 80 + i), 0.048, petal);
    }
    for (int i = 0; i < 2 && chance(easel, 25) < 0.035; i++) {
        double across = 0.3 + i * 0.2, down = 0.3 + 0.4 * chance(easel, 26 + i),
               size = 0.09 - i * 0.035;
        ball(easel, across + 0.02, down + 0.04, size, rgba(0x1c2a20, 0.35));
        ball(easel, across, down, size, rgb(0x9c9c92));
    }
}

static void lily(const Easel *easel)
{
    bool shallow = !joins(easel, 2, 0) || !joins(easel, -2, 0) || !joins(easel, 0, 2);
    if (!shallow || chance(easel, 27) > 0.14)
        return;
    canvas_oval(easel->canvas, spot(easel, 0.5, 0.5), easel->scale * 0.19, easel->scale * 0.14, 0,
                rgb(0x4f8f52));
    canvas_oval(easel->canvas, spot(easel, 0.25, 0.68), easel->scale * 0.12, easel->scale * 0.09, 0,
                rgb(0x69a55a));
    if (chance(easel, 28) < 0.4)
        ball(easel, 0.52, 0.45, 0.06, rgb(0xf5d5e0));
}

static void leaves(const Easel *easel, Colour colour, double spread, int count)
{
    for (int coat = 0; coat < 3; coat++)
        for (int i = 0; i < count; i++) {
            double angle = (i + chance(easel, 40 + i)) * TURN / count,
                   out = spread * (coat == 2 ? 0.62 : 1) * (0.7 + 0.3 * chance(easel, 50 + i));
            double size =
                (0.19 + 0.07 * chance(easel, 60 + i)) * (coat == 2 ? 0.72 : 1) + (coat ? 0 : 0.035);
            ball(easel, 0.5 + cos(angle) * out - coat * 0.012,
                 0.5 + sin(angle) * out * 0.8 - (coat == 2) * 0.12, size,
                 colour_shade(colour, coat ? 0.7 + coat * 0.24 : 0.4));
        }
}

static void bush(const Easel *easel)
{
    leaves(easel, colour_blend(rgb(0x4c8a3e), rgb(0x779638), chance(easel, 29)), 0.26, 7);
    for (int i = 0; i < 5 && chance(easel, 19) < 0.35; i++)
        ball(easel, 0.22 + 0.56 * chance(easel, 90 + i), 0.2 + 0.5 * chance(easel, 95 + i), 0.04,
             rgb(0xd8506a));
}

static void hedge(const Easel *easel)
{
    double lip = joins(easel, 0, 1) ? 1 : 0.56;
    slab(easel, 0, -0.05, 1, 1, rgb(0x1c3524));
    slab(easel, 0, -0.05, 1, lip, rgb(0x376238));
    for (int i = 0; i < 34; i++) {
        double down = chance(easel, 100 + i) * 1.04 - 0.1;
        Colour leaf =
            colour_shade(rgb(down < lip ? 0x43773f : 0x24452b), 0.8 + 0.4 * chance(easel, 180 + i));
        ball(easel, chance(easel, 140 + i), down, 0.1, leaf);
    }
}

static void sandbags(const Easel *easel)
{
    bool upright = (joins(easel, 0, -1) || joins(easel, 0, 1)) && !joins(easel, 1, 0);
    for (int i = 0; i < 6; i++) {
        int course = i / 2;
        double along = 0.25 + (i % 2) * 0.5 + (course == 2) * 0.08,
               aside = course == 2 ? 0.46 : 0.34 + course * 0.33;
        Point at =
            upright ? spot(easel, aside, along - (course == 2) * 0.2) : spot(easel, along, aside);
        double half = easel->scale * 0.1, radius = easel->scale * 0.155;
        Point from = point_shift(at, upright ? 0 : -half, upright ? -half : 0),
              to = point_blend(from, at, 2);
        canvas_limb(easel->canvas, from, to, radius + 1.2, radius + 1.2, rgb(0x3e3626), 0);
        canvas_limb(easel->canvas, from, to, radius, radius,
                    colour_shade(rgb(0xb8a578), 0.72 + 0.11 * course + 0.12 * chance(easel, i)),
                    0.22);
    }
}

static void table(const Easel *easel)
{
    double left = joins(easel, -1, 0) ? 0 : 0.08, right = joins(easel, 1, 0) ? 1 : 0.92;
    double top = joins(easel, 0, -1) ? 0 : 0.05, bottom = joins(easel, 0, 1) ? 1 : 0.68,
           trim = 0.04;
    if (bottom < 1) {
        slab(easel, left, bottom, right, 0.97, rgba(0x120c0a, 0.45));
        slab(easel, left, bottom, right, 0.8, rgb(0x3e2718));
        if (left > 0)
            slab(easel, left + trim, bottom, left + 0.15, 0.97, rgb(0x3e2718));
        if (right < 1)
            slab(easel, right - 0.15, bottom, right - trim, 0.97, rgb(0x3e2718));
    }
    slab(easel, left, top, right, bottom, rgb(0x33200f));
    slab(easel, left + (left > 0) * trim, top + (top > 0) * trim, right - (right < 1) * trim,
         bottom, rgb(0x74472a));
    if (top > 0)
        slab(easel, left + (left > 0) * trim, top + trim, right - (right < 1) * trim,
             top + 2.2 * trim, rgb(0x96633c));
    double laid = chance(easel, 18);
    if (laid < 0.2) {
        ball(easel, 0.5, 0.38, 0.17, rgb(0xd9d4c4));
        ball(easel, 0.5, 0.38, 0.1, rgb(0xb4b0a4));
    } else if (laid < 0.4) {
        slab(easel, 0.32, 0.22, 0.68, 0.54, rgb(laid < 0.3 ? 0x38566e : 0x7e3030));
        slab(easel, 0.32, 0.48, 0.68, 0.54, rgb(0xd8cfb4));
    }
}

static void shelves(const Easel *easel)
{
    static const uint32_t spines[] = {0x8a3a34, 0x3d5f78, 0xb0904c, 0x4c6b48, 0x6a4a6e};
    slab(easel, 0, 0, 1, 1, rgb(0x2c1b10));
    slab(easel, joins(easel, -1, 0) ? 0 : 0.05, joins(easel, 0, -1) ? 0 : 0.05,
         joins(easel, 1, 0) ? 1 : 0.95, joins(easel, 0, 1) ? 1 : 0.32, rgb(0x5e3c24));
    for (int i = 0; i < 14 && !joins(easel, 0, 1); i++) {
        double left = 0.08 + (i % 7) * 0.12, foot = i < 7 ? 0.63 : 0.94;
        slab(easel, left, foot - 0.17 - 0.09 * chance(easel, i), left + 0.1, foot,
             rgb(spines[(int)(chance(easel, 20 + i) * 5)]));
    }
}

static void undercoat(const Easel *easel, Plot plot)
{
    double scale = easel->scale;
    if (plot.feature == FEATURE_NONE && !plot.floor &&
        !survey_is(easel->survey, easel->x, easel->y - 1, FEATURE_MASONRY))
        meadow(easel);
    else if (plot.feature == FEATURE_WATER)
        lily(easel);
    else if (plot.feature == FEATURE_TREE)
        canvas_oval(easel->canvas, spot(easel, 0.8, 0.85), scale * 1.05, scale * 0.7, 0.5,
                    rgba(0x10221e, 0.42));
    else if (plot.feature == FEATURE_ROCK || plot.feature == FEATURE_BUSH ||
             plot.feature == FEATURE_SANDBAGS)
        canvas_oval(easel->canvas, spot(easel, 0.62, 0.7), scale * 0.7, scale * 0.52, 0.5,
                    rgba(0x10221e, 0.45));
}

static void topcoat(const Easel *easel, Plot plot)
{
    static void (*const painters[FEATURE_TABLE + 1])(const Easel *) = {[FEATURE_HEDGE] = hedge,
                                                                       [FEATURE_SHELVES] = shelves,
                                                                       [FEATURE_BUSH] = bush,
                                                                       [FEATURE_SANDBAGS] =
                                                                           sandbags,
                                                                       [FEATURE_TABLE] = table};
    if (painters[plot.feature])
        painters[plot.feature](easel);
}

void clutter_paint(const Survey *survey, Canvas *canvas, const Camera *camera)
{
    CellRange cells = camera_cells(camera, 1);
    for (int coat = 0; coat < 2; coat++)
        for (int y = cells.top; y <= cells.bottom; y++)
            for (int x = cells.left; x <= cells.right; x++) {
                Easel easel = {survey,        canvas, camera_project(camera, point(x, y), 0),
                               camera->scale, x,      y};
                (coat ? topcoat : undercoat)(&easel, survey_at(survey, x, y));
            }
}
