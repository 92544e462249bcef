/* surface.c: grass, trodden earth, shores and water, a pixel at a time. */
#include "play/land/ground.h"

enum { MARGIN = 2, SIDE = TILE_CELLS + 2 * MARGIN };
enum { WET, DEEP, WOODED, TRODDEN, WALLED, LUSH, BARE, LAYERS };

/* Values at the centres of a tile's cells, to be blended between. */
typedef struct {
    double layers[LAYERS][SIDE][SIDE];
    int left, top;
} Fields;

/* How much of what lies around a cell has one of the features, with the nearest counting most. */
static double share_around(const Survey *survey, int x, int y, int reach, unsigned features)
{
    double found = 0, total = 0;
    for (int dy = -reach; dy <= reach; dy++)
        for (int dx = -reach; dx <= reach; dx++) {
            double weight = most(reach + 1 - length_of(dx, dy), 0);
            total += weight;
            found += weight * (features >> survey_at(survey, x + dx, y + dy).feature & 1);
        }
    return found / total;
}

static void measure(Fields *fields, const Survey *survey)
{
    const unsigned built = 1U << FEATURE_MASONRY, water = 1U << FEATURE_WATER;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            int x = fields->left + column, y = fields->top + row;
            const double values[LAYERS] = {
                [WET] = 0.6 * share_around(survey, x, y, 0, water) +
                        0.4 * share_around(survey, x, y, 1, water),
                [DEEP] = share_around(survey, x, y, 3, water),
                [WOODED] = share_around(survey, x, y, 2, 1U << FEATURE_TREE),
                [TRODDEN] = share_around(survey, x, y, 3,
                                         built | 1U << FEATURE_SANDBAGS | 1U << FEATURE_ROCK),
                [WALLED] = share_around(survey, x, y, 0,
                                        built | 1U << FEATURE_HEDGE | 1U << FEATURE_SHELVES),
                [LUSH] =
                    0.6 * noise_at(x / 13.0, y / 13.0, 5) + 0.4 * noise_at(x / 3.7, y / 3.7, 6),
                [BARE] =
                    0.65 * noise_at(x / 7.0, y / 7.0, 7) + 0.35 * noise_at(x / 2.3, y / 2.3, 8)};
            for (int layer = 0; layer < LAYERS; layer++)
                fields->layers[layer][row][column] = values[layer];
        }
}

static inline double field(const Fields *fields, int layer, double x, double y)
{
    x -= fields->left + 0.5;
    y -= fields->top + 0.5;
    int column = (int)x, row = (int)y;
    const double *above = fields->layers[layer][row] + column,
                 *below = fields->layers[layer][row + 1] + column;
    return blend(blend(above[0], above[1], x - column), blend(below[0], below[1], x - column),
                 y - row);
}

static Colour meadow(const Fields *fields, double x, double y, double rough)
{
    double lush = field(fields, LUSH, x, y) + (rough - 0.5) * 0.16;
    Colour grass = colour_blend(rgb(0x86a04e), rgb(0x6a9148), ramp(0.33, 0.4, lush));
    grass = colour_blend(grass, rgb(0x588243), ramp(0.52, 0.58, lush));
    grass = colour_blend(grass, rgb(0x35543a),
                         ramp(0.05, 0.75, field(fields, WOODED, x, y) + (rough - 0.5) * 0.15));
    double bare = field(fields, BARE, x, y) + 1.5 * least(field(fields, TRODDEN, x, y), 0.2) +
                  (rough - 0.5) * 0.14;
    grass = colour_blend(grass, rgb(0x8f9652), 0.7 * ramp(0.62, 0.76, bare));
    Colour earth = colour_blend(rgb(0x8d7650), rgb(0xa48b60), ramp(0.78, 0.9, bare));
    return colour_blend(grass, earth, ramp(0.765, 0.785, bare));
}

static Colour outdoors(const Fields *fields, double x, double y)
{
    double rough = 0.65 * noise_at(x * 1.7, y * 2.1, 9) + 0.35 * noise_at(x * 6, y * 6, 10);
    Colour land = colour_shade(meadow(fields, x, y, rough), 0.96 + 0.08 * rough);
    double deep = field(fields, DEEP, x, y);
    if (deep <= 0)
        return land;
    double wet = field(fields, WET, x, y) + (rough - 0.5) * 0.16;
    land = colour_blend(land, rgb(0xc4b27e),
                        ramp(0.27, 0.31, most(wet, deep * 1.1 + (rough - 0.5) * 0.16)));
    land = colour_blend(land, rgb(0x94845e), ramp(0.34, 0.46, wet));
    Colour water =
        colour_blend(rgb(0x5aa5a0), rgb(0x2b5f7e), ramp(0.4, 1.02, deep + (rough - 0.5) * 0.1));
    water = colour_blend(water, rgb(0xdcefe6), 0.75 * ramp(0.55, 0.49, wet));
    return colour_blend(land, water, ramp(0.46, 0.485, wet));
}

static Colour colour_at(const Survey *survey, const Fields *fields, double x, double y)
{
    Plot plot = survey_at(survey, floor_int(x), floor_int(y));
    if (plot.feature == FEATURE_MASONRY)
        return building_wall(survey, x, y);
    bool floored = plot.floor && plot.feature != FEATURE_WATER;
    Colour colour = floored ? building_floor(survey, x, y) : outdoors(fields, x, y);
    return colour_shade(colour,
                        1 - 0.42 * ramp(0.1, 0.75, field(fields, WALLED, x - 0.16, y - 0.2)));
}

void surface_paint(const Survey *survey, Canvas *canvas, const Camera *camera)
{
    Fields fields = {.left = camera->left / camera->scale - MARGIN,
                     .top = camera->top / camera->scale - MARGIN};
    measure(&fields, survey);
    for (int y = 0; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++) {
            Point at = camera_unproject(camera, point(x + 0.5, y + 0.5), 0);
            canvas->pixels[y * canvas->width + x] =
                pixel_of(colour_at(survey, &fields, at.x, at.y));
        }
}
