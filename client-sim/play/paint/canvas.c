#include "play/paint/canvas.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { MOST_CORNERS = 8 };

/* The pixels that a shape may touch. The right and bottom ones are not among them. */
typedef struct {
    int left, top, right, bottom;
} Patch;

static Patch patch_of(const Canvas *canvas, Box box)
{
    return (Patch){(int)clamp(box.x - 1, 0, canvas->width),
                   (int)clamp(box.y - 1, 0, canvas->height),
                   (int)clamp(box.x + box.width + 2, 0, canvas->width),
                   (int)clamp(box.y + box.height + 2, 0, canvas->height)};
}

static Patch patch_around(const Canvas *canvas, Point centre, double across, double down)
{
    return patch_of(canvas, (Box){centre.x - across, centre.y - down, 2 * across, 2 * down});
}

static uint32_t *pixel_at(const Canvas *canvas, int x, int y)
{
    return &canvas->pixels[(size_t)y * canvas->width + x];
}

/* `outside` is how far the pixel's centre lies beyond the shape's edge. */
static void touch(Canvas *canvas, int x, int y, uint32_t pixel, double alpha, double outside)
{
    if (outside < 0.5)
        pixel_cover(pixel_at(canvas, x, y), pixel, alpha * least(0.5 - outside, 1));
}

void canvas_resize(Canvas *canvas, int width, int height)
{
    free(canvas->pixels);
    *canvas = (Canvas){NEW(uint32_t, (size_t)width * height), width, height};
}

void canvas_free(Canvas *canvas)
{
    free(canvas->pixels);
    *canvas = (Canvas){0};
}

void canvas_limb(Canvas *canvas, Point from, Point to, double from_radius, double to_radius,
                 Colour colour, double relief)
{
    double run = to.x - from.x, rise = to.y - from.y, widest = most(from_radius, to_radius);
    double per_square = 1 / most(run * run + rise * rise, 1e-9);
    Patch patch = patch_around(canvas, point_blend(from, to, 0.5), fabs(run) / 2 + widest,
                               fabs(rise) / 2 + widest);
    uint32_t pixel = pixel_of(colour);
    for (int y = patch.top; y < patch.bottom; y++)
        for (int x = patch.left; x < patch.right; x++) {
            double dx = x + 0.5 - from.x, dy = y + 0.5 - from.y;
            double along = clamp((dx * run + dy * rise) * per_square, 0, 1);
            double radius = blend(from_radius, to_radius, along);
            dx -= run * along;
            dy -= rise * along;
            if (dx * dx + dy * dy > (radius + 0.5) * (radius + 0.5))
                continue;
            if (relief > 0)
                pixel = pixel_of(
                    colour_shade(colour, 1 - relief * (0.45 * dx + 0.9 * dy) / (radius + 0.5)));
            touch(canvas, x, y, pixel, colour.alpha, length_of(dx, dy) - radius);
        }
}

void canvas_line(Canvas *canvas, Point from, Point to, double width, Colour colour)
{
    /* In pieces, since the box around a long slanting line is nearly all empty. */
    int pieces = (int)clamp(point_distance(from, to) / 96, 1, 64);
    for (int i = 0; i < pieces; i++)
        canvas_limb(canvas, point_blend(from, to, (double)i / pieces),
                    point_blend(from, to, (i + 1.0) / pieces), width / 2, width / 2, colour, 0);
}

void canvas_disc(Canvas *canvas, Point centre, double radius, Colour colour)
{
    canvas_limb(canvas, centre, centre, radius, radius, colour, 0);
}

void canvas_oval(Canvas *canvas, Point centre, double across, double down, double softness,
                 Colour colour)
{
    if (across <= 0 || down <= 0)
        return;
    Patch patch = patch_around(canvas, centre, across, down);
    uint32_t pixel = pixel_of(colour);
    double inner = 1 - most(softness, 1.2 / least(across, down));
    for (int y = patch.top; y < patch.bottom; y++)
        for (int x = patch.left; x < patch.right; x++) {
            double out = length_of((x + 0.5 - centre.x) / across, (y + 0.5 - centre.y) / down);
            if (out < 1)
                pixel_cover(pixel_at(canvas, x, y), pixel, colour.alpha * ramp(1, inner, out));
        }
}

void canvas_arc(Canvas *canvas, Point centre, double radius, double width, double middle,
                double spread, Colour colour)
{
    Patch patch = patch_around(canvas, centre, radius + width, radius + width);
    uint32_t pixel = pixel_of(colour);
    for (int y = patch.top; y < patch.bottom; y++)
        for (int x = patch.left; x < patch.right; x++) {
            double dx = x + 0.5 - centre.x, dy = y + 0.5 - centre.y;
            double outside = fabs(length_of(dx, dy) - radius) - width / 2;
            if (outside < 0.5 && spread < TURN / 2)
                outside = most(outside,
                               (fabs(remainder(atan2(dy, dx) - middle, TURN)) - spread) * radius);
            touch(canvas, x, y, pixel, colour.alpha, outside);
        }
}

void canvas_ring(Canvas *canvas, Point centre, double radius, double width, Colour colour)
{
    canvas_arc(canvas, centre, radius, width, 0, TURN, colour);
}

static double outside_box(Box box, double rounding, int x, int y)
{
    Point centre = box_centre(box);
    double dx = fabs(x + 0.5 - centre.x) - box.width / 2 + rounding;
    double dy = fabs(y + 0.5 - centre.y) - box.height / 2 + rounding;
    return (dx > 0 && dy > 0 ? length_of(dx, dy) : most(dx, dy)) - rounding;
}

/* The columns of a row that lie at least `margin` within the box; none if the row is too near its
 * top or bottom. */
static Patch middle_of(const Canvas *canvas, Box box, double margin, int y)
{
    Box inner = box_grow(box, -margin - 2);
    bool any = inner.width > 0 && y >= inner.y && y < inner.y + inner.height;
    return any ? patch_of(canvas, inner) : (Patch){0};
}

void canvas_box(Canvas *canvas, Box box, double rounding, Colour colour)
{
    if (box.width <= 0 || box.height <= 0)
        return;
    rounding = least(rounding, least(box.width, box.height) / 2);
    Patch patch = patch_of(canvas, box);
    uint32_t pixel = pixel_of(colour), share = (uint32_t)(clamp(colour.alpha, 0, 1) * 256);
    uint32_t over = pixel_scale(pixel, share);
    for (int y = patch.top; y < patch.bottom; y++) {
        Patch middle = middle_of(canvas, box, rounding + 1, y);
        uint32_t *row = pixel_at(canvas, 0, y);
        for (int x = middle.left; x < middle.right; x++)
            row[x] = over + pixel_scale(row[x], 256 - share);
        for (int x = patch.left; x < middle.left; x++)
            touch(canvas, x, y, pixel, colour.alpha, outside_box(box, rounding, x, y));
        for (int x = middle.right > patch.left ? middle.right : patch.left; x < patch.right; x++)
            touch(canvas, x, y, pixel, colour.alpha, outside_box(box, rounding, x, y));
    }
}

void canvas_frame(Canvas *canvas, Box box, double rounding, double width, Colour colour)
{
    Patch patch = patch_of(canvas, box);
    uint32_t pixel = pixel_of(colour);
    for (int y = patch.top; y < patch.bottom; y++) {
        Patch middle = middle_of(canvas, box, rounding + width + 1, y);
        for (int x = patch.left; x < patch.right; x++) {
            if (x >= middle.left && x < middle.right)
                x = middle.right - 1;
            else
                touch(canvas, x, y, pixel, colour.alpha,
                      fabs(outside_box(box, rounding, x, y) + width / 2) - width / 2);
        }
    }
}

void canvas_polygon(Canvas *canvas, const Point *corners, int count, Colour colour)
{
    assert(count >= 3 && count <= MOST_CORNERS);
    Point low = corners[0], high = low, normals[MOST_CORNERS];
    double area = 0;
    for (int i = 0; i < count; i++) {
        Point a = corners[i], b = corners[(i + 1) % count];
        double side = most(point_distance(a, b), 1e-9);
        normals[i] = point((b.y - a.y) / side, (a.x - b.x) / side);
        area += a.x * b.y - b.x * a.y;
        low = point(least(low.x, a.x), least(low.y, a.y));
        high = point(most(high.x, a.x), most(high.y, a.y));
    }
    Patch patch = patch_of(canvas, (Box){low.x, low.y, high.x - low.x, high.y - low.y});
    uint32_t pixel = pixel_of(colour);
    double outward = area < 0 ? -1 : 1;
    for (int y = patch.top; y < patch.bottom; y++)
        for (int x = patch.left; x < patch.right; x++) {
            double outside = -1;
            for (int i = 0; i < count && outside < 0.5; i++)
                outside = most(outside, outward * ((x + 0.5 - corners[i].x) * normals[i].x +
                                                   (y + 0.5 - corners[i].y) * normals[i].y));
            touch(canvas, x, y, pixel, colour.alpha, outside);
        }
}

static uint32_t pixel_add(uint32_t a, uint32_t b)
{
    uint32_t sum = a & 0xff000000U;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t channel = (a >> shift & 255) + (b >> shift & 255);
        sum |= (channel > 255 ? 255 : channel) << shift;
    }
    return sum;
}

void canvas_glow(Canvas *canvas, Point centre, double radius, Colour colour)
{
    Patch patch = patch_around(canvas, centre, radius, radius);
    uint32_t pixel = pixel_of(colour);
    double peak = clamp(colour.alpha, 0, 1) * 256;
    for (int y = patch.top; y < patch.bottom; y++)
        for (int x = patch.left; x < patch.right; x++) {
            double near = 1 - length_of(x + 0.5 - centre.x, y + 0.5 - centre.y) / radius;
            uint32_t *under = pixel_at(canvas, x, y);
            if (near > 0)
                *under = pixel_add(*under, pixel_scale(pixel, (uint32_t)(near * near * peak)));
        }
}

/* The part of a picture, placed at x and y, that lies on the canvas. */
static Patch overlap(const Canvas *canvas, const Canvas *picture, int x, int y)
{
    return (Patch){(int)most(-x, 0), (int)most(-y, 0),
                   (int)least(picture->width, canvas->width - x),
                   (int)least(picture->height, canvas->height - y)};
}

void canvas_copy(Canvas *canvas, const Canvas *picture, int x, int y)
{
    Patch part = overlap(canvas, picture, x, y);
    for (int row = part.top; row < part.bottom && part.left < part.right; row++)
        memcpy(pixel_at(canvas, x + part.left, y + row), pixel_at(picture, part.left, row),
               (size_t)(part.right - part.left) * sizeof(uint32_t));
}

void canvas_stamp(Canvas *canvas, const Canvas *sprite, int x, int y, double lean, double alpha)
{
    uint32_t share = (uint32_t)(clamp(alpha, 0, 1) * 256);
    Patch rows = overlap(canvas, sprite, x, y);
    for (int row = rows.top; row < rows.bottom; row++) {
        int left = x + floor_int(lean * (1 - (double)row / sprite->height) + 0.5);
        Patch part = overlap(canvas, sprite, left, y);
        const uint32_t *from = pixel_at(sprite, 0, row);
        uint32_t *to = pixel_at(canvas, 0, y + row);
        for (int column = part.left; column < part.right; column++) {
            uint32_t pixel = pixel_scale(from[column], share);
            to[left + column] = pixel + pixel_scale(to[left + column], 256 - (pixel >> 24));
        }
    }
}
