/* canvas.h: anti-aliased shapes, drawn on the processor. Sizes are pixels, and whatever falls off
 * the canvas is left out. */
#pragma once
#include "play/paint/maths.h"

/* Zeroed is empty. */
typedef struct {
    uint32_t *pixels; /* ARGB, with the colour multiplied by the alpha. */
    int width, height;
} Canvas;

/* Leaves it transparent. */
void canvas_resize(Canvas *canvas, int width, int height);
void canvas_free(Canvas *canvas);

static inline uint32_t pixel_of(Colour colour)
{
    return 0xff000000U | (uint32_t)(clamp(colour.red, 0, 1) * 255) << 16 |
           (uint32_t)(clamp(colour.green, 0, 1) * 255) << 8 |
           (uint32_t)(clamp(colour.blue, 0, 1) * 255);
}

/* `share` is from 0 to 256. */
static inline uint32_t pixel_scale(uint32_t pixel, uint32_t share)
{
    return ((pixel & 0xff00ff) * share >> 8 & 0xff00ff) |
           ((pixel >> 8 & 0xff00ff) * share & 0xff00ff00);
}

static inline void pixel_cover(uint32_t *under, uint32_t pixel, double cover)
{
    uint32_t share = (uint32_t)(clamp(cover, 0, 1) * 256);
    *under = pixel_scale(pixel, share) + pixel_scale(*under, 256 - share);
}

/* A line with round ends, whose radius may change along it. `relief` lights it from above as if it
 * were round: 0 is flat. */
void canvas_limb(Canvas *canvas, Point from, Point to, double from_radius, double to_radius,
                 Colour colour, double relief);
void canvas_line(Canvas *canvas, Point from, Point to, double width, Colour colour);
void canvas_disc(Canvas *canvas, Point centre, double radius, Colour colour);
/* `softness` is the share of the radius over which its edge fades. */
void canvas_oval(Canvas *canvas, Point centre, double across, double down, double softness,
                 Colour colour);
/* The part of a ring within `spread` radians either side of `middle`. */
void canvas_arc(Canvas *canvas, Point centre, double radius, double width, double middle,
                double spread, Colour colour);
void canvas_ring(Canvas *canvas, Point centre, double radius, double width, Colour colour);
void canvas_box(Canvas *canvas, Box box, double rounding, Colour colour);
void canvas_frame(Canvas *canvas, Box box, double rounding, double width, Colour colour);
/* Convex, with up to 8 corners in either order. */
void canvas_polygon(Canvas *canvas, const Point *corners, int count, Colour colour);
/* Adds light, most at the centre. */
void canvas_glow(Canvas *canvas, Point centre, double radius, Colour colour);

void canvas_copy(Canvas *canvas, const Canvas *picture, int x, int y);
/* `lean` is how far its top row is moved to the right. */
void canvas_stamp(Canvas *canvas, const Canvas *sprite, int x, int y, double lean, double alpha);
