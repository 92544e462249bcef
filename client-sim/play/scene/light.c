#include "play/scene/light.h"

#include <stdlib.h>

/* How far sight goes into a wall, so that its top shows. */
#define WALL_DEPTH 1.25

static double cast_ray(const GloamClient *client, Point from, double angle, double reach)
{
    double east = cos(angle), south = sin(angle), wall_at = INFINITY;
    double per_column = 1 / most(fabs(east), 1e-9), per_row = 1 / most(fabs(south), 1e-9);
    int x = floor_int(from.x), y = floor_int(from.y);
    double next_column = (east > 0 ? x + 1 - from.x : from.x - x) * per_column;
    double next_row = (south > 0 ? y + 1 - from.y : from.y - y) * per_row;
    for (;;) {
        double gone = least(next_column, next_row);
        if (gone > least(reach, wall_at + WALL_DEPTH))
            return least(reach, wall_at + WALL_DEPTH);
        if (next_column < next_row) {
            x += east > 0 ? 1 : -1;
            next_column += per_column;
        } else {
            y += south > 0 ? 1 : -1;
            next_row += per_row;
        }
        if (gloam_client_cell(client, x, y) & GLOAM_STOPS_SIGHT)
            wall_at = least(wall_at, gone);
        else if (wall_at < gone)
            return gone;
    }
}

void sight_cast(Sight *sight, const GloamClient *client, Point from, double reach)
{
    sight->from = from;
    sight->reach = reach;
    for (int ray = 0; ray < SIGHT_RAYS; ray++)
        sight->depths[ray] = cast_ray(client, from, ray * TURN / SIGHT_RAYS, reach + 1);
}

double sight_at(const Sight *sight, Point at)
{
    double distance = point_distance(sight->from, at), seen = 0;
    if (distance >= sight->reach)
        return 0;
    double ray = (point_angle(sight->from, at) / TURN + 1) * SIGHT_RAYS;
    for (int i = -2; i <= 3; i++) {
        double weight = i == -2 ? 1 - fraction(ray) : i == 3 ? fraction(ray) : 1;
        seen +=
            weight * clamp((sight->depths[((int)ray + i) % SIGHT_RAYS] - distance) * 4 + 0.6, 0, 1);
    }
    return seen / 5 * ramp(sight->reach, sight->reach * 0.88, distance);
}

static Lumen lumen_of(Colour colour)
{
    return (Lumen){{(float)colour.red, (float)colour.green, (float)colour.blue}};
}

/* The samples are fixed to the world, so that shadows do not crawl as the camera moves. */
static Point pixel_of_sample(const Light *light, int column, int row)
{
    return point((light->left + column) * light->step - light->camera.left,
                 (light->top + row) * light->step - light->camera.top);
}

void light_begin(Light *light, const Camera *camera, Colour ambient)
{
    light->camera = *camera;
    light->step = (int)most(camera->scale / 3.0, 4);
    light->left = floor_int((double)camera->left / light->step);
    light->top = floor_int((double)camera->top / light->step);
    light->columns = camera->width / light->step + 3;
    light->rows = camera->height / light->step + 3;
    size_t count = (size_t)light->columns * light->rows;
    ARRAY_RESERVE(light->grid, count);
    ARRAY_RESERVE(light->scratch, count);
    for (size_t i = 0; i < count; i++)
        light->grid.items[i] = lumen_of(ambient);
}

void light_add(Light *light, const Sight *sight, double radius, Colour colour, double facing,
               double beam)
{
    Lumen lamp = lumen_of(colour_shade(colour, colour.alpha));
    Point ahead = point_toward(point(0, 0), facing, 1);
    for (int row = 0; row < light->rows; row++)
        for (int column = 0; column < light->columns; column++) {
            Point at = camera_unproject(&light->camera, pixel_of_sample(light, column, row), 0);
            double distance = point_distance(sight->from, at), near = 1 - distance / radius;
            if (near <= 0)
                continue;
            double aligned = ((at.x - sight->from.x) * ahead.x + (at.y - sight->from.y) * ahead.y) /
                             (distance + 0.05);
            double share =
                blend(near * near, near * ramp(0.62, 0.95, aligned), beam) * sight_at(sight, at);
            for (int i = 0; i < 3; i++)
                light->grid.items[row * light->columns + column].channels[i] +=
                    lamp.channels[i] * (float)share;
        }
}

static void soften(const Lumen *from, Lumen *to, int count, int stride)
{
    for (int at = 0; at < count; at++) {
        const Lumen *before = &from[at >= stride ? at - stride : at],
                    *after = &from[at + stride < count ? at + stride : at];
        for (int i = 0; i < 3; i++)
            to[at].channels[i] =
                (before->channels[i] + 2 * from[at].channels[i] + after->channels[i]) / 4;
    }
}

static void soften_grid(Light *light)
{
    for (int row = 0; row < light->rows; row++) {
        size_t start = (size_t)row * light->columns;
        soften(light->grid.items + start, light->scratch.items + start, light->columns, 1);
    }
    soften(light->scratch.items, light->grid.items, light->columns * light->rows, light->columns);
}

static inline uint32_t lit(uint32_t channel, float by)
{
    int32_t value = (int32_t)((float)(int32_t)(channel & 255) * by);
    return (uint32_t)(value > 255 ? 255 : value);
}

/* Spreads one row of samples over a row of pixels, a channel after another. */
static void spread_row(const Light *light, int row, float *out, int width)
{
    int offset = light->camera.left - light->left * light->step;
    const Lumen *samples = light->grid.items + (size_t)row * light->columns;
    for (int x = 0; x < width; x++) {
        const Lumen *left = &samples[(x + offset) / light->step];
        float share = (float)((x + offset) % light->step) / (float)light->step;
        for (int i = 0; i < 3; i++)
            out[i * width + x] =
                left[0].channels[i] + (left[1].channels[i] - left[0].channels[i]) * share;
    }
}

static void light_row(uint32_t *restrict pixels, const float *above, const float *below,
                      float share, int width)
{
    for (int x = 0; x < width; x++) {
        int green = width + x, blue = 2 * width + x;
        pixels[x] = 0xff000000U |
                    lit(pixels[x] >> 16, above[x] + (below[x] - above[x]) * share) << 16 |
                    lit(pixels[x] >> 8, above[green] + (below[green] - above[green]) * share) << 8 |
                    lit(pixels[x], above[blue] + (below[blue] - above[blue]) * share);
    }
}

static void lay_over(const Light *light, Canvas *canvas)
{
    int width = canvas->width, offset = light->camera.top - light->top * light->step;
    float *rows[2] = {NEW(float, (size_t)width * 3), NEW(float, (size_t)width * 3)};
    spread_row(light, 0, rows[0], width);
    for (int y = 0; y < canvas->height; y++) {
        int row = (y + offset) / light->step, within = (y + offset) % light->step;
        if (y == 0 || within == 0)
            spread_row(light, row + 1, rows[(row + 1) % 2], width);
        light_row(canvas->pixels + (size_t)y * width, rows[row % 2], rows[(row + 1) % 2],
                  (float)within / (float)light->step, width);
    }
    free(rows[0]);
    free(rows[1]);
}

void light_finish(Light *light, const Sight *viewer, Colour unseen, Colour rim, Canvas *canvas)
{
    const Colour white = rgb(0xffffff);
    for (int row = 0; row < light->rows; row++)
        for (int column = 0; column < light->columns; column++) {
            Point pixel = pixel_of_sample(light, column, row);
            double out = length_of(pixel.x / canvas->width - 0.5, pixel.y / canvas->height - 0.5);
            Lumen seen = lumen_of(colour_blend(
                unseen, white, sight_at(viewer, camera_unproject(&light->camera, pixel, 0))));
            Lumen framed = lumen_of(colour_blend(white, rim, ramp(0.28, 0.75, out)));
            float *channels = light->grid.items[row * light->columns + column].channels;
            for (int i = 0; i < 3; i++)
                channels[i] =
                    (float)least(channels[i], 1.35) * seen.channels[i] * framed.channels[i];
        }
    soften_grid(light);
    lay_over(light, canvas);
}

void light_free(Light *light)
{
    free(light->grid.items);
    free(light->scratch.items);
    *light = (Light){0};
}
