/* canvas.h: the part of a map that a picture shows, and where that lies on the page. */
#pragma once
#include <stdio.h>

#include "sim/world.h"

#define PAPER "#fbfaf6"
#define INK "#22262b"
#define FAINT_INK "#6b7078"
#define PROP_COLOUR "#d3cdbd"

typedef struct {
    double x, y;
} Pixel;

typedef struct {
    FILE *out;
    Cell low, high; /* Both are shown. */
    double scale;   /* Pixels a cell. */
    Pixel origin, size;
} Canvas;

static inline Pixel canvas_pixel(const Canvas *canvas, Vec place)
{
    return (Pixel){canvas->origin.x + (fix_to_double(place.x) - canvas->low.x) * canvas->scale,
                   canvas->origin.y + (fix_to_double(place.y) - canvas->low.y) * canvas->scale};
}

static inline bool canvas_shows(const Canvas *canvas, Vec place)
{
    Cell cell = cell_of(place);
    return cell.x >= canvas->low.x && cell.x <= canvas->high.x && cell.y >= canvas->low.y &&
           cell.y <= canvas->high.y;
}

/* `style` holds SVG attributes. The text is escaped. */
void canvas_text(const Canvas *canvas, Pixel at, const char *style, const char *text);

/* The terrain, the grid with its numbers, and what the designer placed. */
void canvas_draw_map(const Canvas *canvas, const WorldDef *def);

/* NULL for floor. */
const char *terrain_colour(Terrain terrain);
