#include "play/land/flora.h"

/* A sprite's size, and where in it the thing stands, in cells. */
#define WIDTH 2.0
#define HEIGHT 2.5
#define FOOT 2.15

typedef struct {
    Canvas *canvas;
    double scale;
    int variant;
} Sprite;

static Point spot(const Sprite *sprite, double across, double up)
{
    return point((WIDTH / 2 + across) * sprite->scale, (FOOT - up) * sprite->scale);
}

static double chance(const Sprite *sprite, int index, int salt)
{
    return chance_at(sprite->variant, index, salt);
}

static void trunk(const Sprite *sprite)
{
    double scale = sprite->scale;
    canvas_limb(sprite->canvas, spot(sprite, 0, 0), spot(sprite, 0, 0.8), scale * 0.17,
                scale * 0.12, rgb(0x241a14), 0);
    canvas_limb(sprite->canvas, spot(sprite, -0.01, 0.01), spot(sprite, 0, 0.8), scale * 0.13,
                scale * 0.08, rgb(0x664832), 0.35);
}

static void broadleaf(const Sprite *sprite)
{
    static const uint32_t greens[FLORA_VARIANTS] = {0x3f7a3c, 0x4a853c, 0x37703f, 0x568c3a,
                                                    0x3f7a44, 0x628f38, 0x47803a, 0xb08a34};
    static const struct {
        int count;
        double spread, size, rise, shade;
    } coats[] = {{11, 0.54, 0.335, 0, 0.3},
                 {11, 0.54, 0.3, 0, 0.68},
                 {9, 0.42, 0.27, 0.1, 0.9},
                 {7, 0.27, 0.22, 0.24, 1.12},
                 {5, 0.17, 0.12, 0.38, 1.34}};
    double girth = 0.88 + 0.14 * chance(sprite, 0, 1);
    trunk(sprite);
    for (int coat = 0; coat < 5; coat++)
        for (int i = 0; i < coats[coat].count; i++) {
            int count = coats[coat].count;
            double angle = (i + chance(sprite, i, count)) * TURN / count,
                   out = coats[coat].spread * girth * (0.8 + 0.3 * chance(sprite, i, count + 20));
            Point at = spot(sprite, cos(angle) * out - coats[coat].rise * 0.4,
                            1.12 + sin(angle) * out * 0.85 + coats[coat].rise);
            double radius = coats[coat].size * girth * sprite->scale;
            canvas_limb(sprite->canvas, at, at, radius, radius,
                        colour_shade(rgb(greens[sprite->variant]), coats[coat].shade), 0.13);
        }
}

static void conifer(const Sprite *sprite)
{
    Colour green = colour_blend(rgb(0x2c6048), rgb(0x3c7048), chance(sprite, 0, 2));
    double tall = 0.88 + 0.12 * chance(sprite, 0, 3);
    trunk(sprite);
    for (int tier = 0; tier < 4; tier++) {
        double half = (0.78 - tier * 0.16) * tall, hem = (0.42 + tier * 0.38) * tall;
        Point peak = spot(sprite, 0, hem + (0.85 - tier * 0.09) * tall);
        for (int coat = 0; coat < 2; coat++)
            for (int bough = 0; bough < 5; bough++) {
                double middle = (bough - 2) * 0.4, droop = 0.24 * (1 - middle * middle),
                       grow = coat ? 0 : 0.04;
                Point corners[] = {point_shift(peak, 0, -grow * sprite->scale),
                                   spot(sprite, (middle - 0.22) * half - grow, hem - droop + 0.13),
                                   spot(sprite, middle * half * 1.2, hem - droop - grow * 1.5),
                                   spot(sprite, (middle + 0.22) * half + grow, hem - droop + 0.13)};
                canvas_polygon(
                    sprite->canvas, corners, 4,
                    colour_shade(green, coat ? 0.92 + tier * 0.09 - middle * 0.3 : 0.36));
            }
    }
}

static void boulder(const Sprite *sprite)
{
    enum { CORNERS = 7 };
    Point rim[CORNERS], base[CORNERS], top[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        double angle = (i + 0.5 * chance(sprite, i, 4)) * TURN / CORNERS,
               out = 0.58 + 0.08 * chance(sprite, i, 5);
        rim[i] = spot(sprite, cos(angle) * (out + 0.04), 0.34 + sin(angle) * (out + 0.04));
        base[i] = spot(sprite, cos(angle) * out, 0.34 + sin(angle) * out);
        top[i] = spot(sprite, cos(angle) * out * 0.62 - 0.05, 0.56 + sin(angle) * out * 0.5);
    }
    Colour stone = colour_blend(rgb(0x8c8e90), rgb(0x999284), chance(sprite, 0, 6));
    canvas_polygon(sprite->canvas, rim, CORNERS, rgb(0x26282e));
    for (int i = 0; i < CORNERS; i++) {
        int next = (i + 1) % CORNERS;
        Point facet[] = {base[i], base[next], top[next], top[i]};
        canvas_polygon(sprite->canvas, facet, 4,
                       colour_shade(stone, 0.8 + 0.24 * cos((i + 0.7) * TURN / CORNERS - 2.3)));
    }
    canvas_polygon(sprite->canvas, top, CORNERS, colour_shade(stone, 1.14));
    canvas_oval(sprite->canvas, top[sprite->variant % CORNERS], sprite->scale * 0.17,
                sprite->scale * 0.1, 0.4, rgba(0x62843f, 0.8));
}

static void grow_all(Flora *flora, int scale)
{
    static void (*const painters[FLORA_SORTS])(const Sprite *) = {broadleaf, conifer, boulder};
    flora->scale = scale;
    for (int sort = 0; sort < FLORA_SORTS; sort++)
        for (int variant = 0; variant < FLORA_VARIANTS; variant++) {
            Canvas *canvas = &flora->sprites[sort][variant];
            canvas_resize(canvas, (int)(WIDTH * scale), (int)(HEIGHT * scale));
            painters[sort](&(Sprite){canvas, scale, variant});
        }
}

/* Within a wood, every other tree is enough to close the canopy. */
static bool crowded_out(const Survey *survey, int x, int y)
{
    return (x + y) % 2 && survey_is(survey, x - 1, y, FEATURE_TREE) &&
           survey_is(survey, x + 1, y, FEATURE_TREE) && survey_is(survey, x, y - 1, FEATURE_TREE) &&
           survey_is(survey, x, y + 1, FEATURE_TREE);
}

void flora_draw_row(Flora *flora, const Survey *survey, Canvas *canvas, const Camera *camera, int y,
                    Point viewer, double time)
{
    if (flora->scale != camera->scale)
        grow_all(flora, camera->scale);
    CellRange view = camera_cells(camera, 1);
    for (int x = view.left; x <= view.right; x++) {
        bool rock = survey_is(survey, x, y, FEATURE_ROCK);
        if (!rock && (!survey_is(survey, x, y, FEATURE_TREE) || crowded_out(survey, x, y)))
            continue;
        bool needled = noise_at(x / 9.0, y / 9.0, 1) + 0.4 * chance_at(x, y, 2) > 0.7;
        int sort = rock ? FLORA_BOULDER : needled ? FLORA_CONIFER : FLORA_BROADLEAF;
        Point foot =
            point(x + 0.38 + 0.24 * chance_at(x, y, 3), y + 0.66 + 0.16 * chance_at(x, y, 4));
        Point corner = camera_project(camera, point_shift(foot, -WIDTH / 2, -FOOT), 0);
        double sway = rock ? 0 : sin(time * 1.1 + x * 0.5 + y * 0.3) * camera->scale * 0.04;
        double clear = rock || viewer.y > foot.y
                           ? 1
                           : ramp(0.8, 1.7, point_distance(viewer, point_shift(foot, 0, -0.9)));
        canvas_stamp(canvas,
                     &flora->sprites[sort][(int)(chance_at(x, y, 5) * (FLORA_VARIANTS - 0.6))],
                     floor_int(corner.x), floor_int(corner.y), sway, blend(0.45, 1, clear));
    }
}

void flora_free(Flora *flora)
{
    for (int sort = 0; sort < FLORA_SORTS; sort++)
        for (int variant = 0; variant < FLORA_VARIANTS; variant++)
            canvas_free(&flora->sprites[sort][variant]);
    flora->scale = 0;
}
