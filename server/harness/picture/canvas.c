#include "harness/picture/canvas.h"

#include <string.h>

#include "base/encoding.h"

void canvas_text(const Canvas *canvas, Pixel at, const char *style, const char *text)
{
    fprintf(canvas->out, "<text x='%.1f' y='%.1f' %s>", at.x, at.y, style);
    while (*text) {
        size_t size = encoding_character_size(text);
        if (strchr("<>&", *text))
            fprintf(canvas->out, "&#%d;", *text);
        else
            fwrite(size ? text : "?", 1, MAX(size, 1), canvas->out);
        text += MAX(size, 1);
    }
    fputs("</text>\n", canvas->out);
}

const char *terrain_colour(Terrain terrain)
{
    static const char *const colours[TERRAIN_COUNT] = {
        [TERRAIN_WALL] = "#a9aca6", [TERRAIN_WATER] = "#c3dcec", [TERRAIN_LOW_COVER] = "#dcc9a0"};
    return colours[terrain];
}

/* One path, with a rectangle for each run of cells in a row. */
static void draw_terrain(const Canvas *canvas, const Map *map, Terrain terrain)
{
    fprintf(canvas->out, "<path fill='%s' d='", terrain_colour(terrain));
    for (int32_t y = canvas->low.y; y <= canvas->high.y; y++) {
        const uint8_t *row = &map->terrain[(size_t)y * map->width];
        for (int32_t x = canvas->low.x; x <= canvas->high.x; x++) {
            int32_t first = x;
            while (x <= canvas->high.x && row[x] == terrain)
                x++;
            if (x > first)
                fprintf(canvas->out, "M%d %dH%dv1H%dz", first, y, x, first);
        }
    }
    fputs("'/>\n", canvas->out);
}

static int32_t cells_between(double scale, double least_pixels)
{
    static const int32_t steps[] = {1, 2, 5, 10, 20, 50, 100, 200, 500};
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        if (steps[i] * scale >= least_pixels)
            return steps[i];
    return 1000;
}

static void draw_grid(const Canvas *canvas)
{
    int32_t step = canvas->scale >= 10 ? 1 : cells_between(canvas->scale, 40);
    fprintf(canvas->out, "<path stroke='#000' stroke-opacity='0.06' stroke-width='%.4f' d='",
            1 / canvas->scale);
    for (int32_t x = canvas->low.x; x <= canvas->high.x; x++)
        if (x % step == 0)
            fprintf(canvas->out, "M%d %dV%d", x, canvas->low.y, canvas->high.y + 1);
    for (int32_t y = canvas->low.y; y <= canvas->high.y; y++)
        if (y % step == 0)
            fprintf(canvas->out, "M%d %dH%d", canvas->low.x, y, canvas->high.x + 1);
    fputs("'/>\n", canvas->out);
}

static void draw_numbers(const Canvas *canvas)
{
    int32_t step = cells_between(canvas->scale, 28);
    fputs("<g font-size='10' fill='" FAINT_INK "'>\n", canvas->out);
    for (int32_t i = 0; i <= MAX(canvas->high.x, canvas->high.y); i += step) {
        Pixel at = canvas_pixel(canvas, cell_centre(cell_at(i, i)));
        char number[12];
        snprintf(number, sizeof number, "%d", i);
        if (i >= canvas->low.x && i <= canvas->high.x)
            canvas_text(canvas, (Pixel){at.x, canvas->origin.y - 5}, "text-anchor='middle'",
                        number);
        if (i >= canvas->low.y && i <= canvas->high.y)
            canvas_text(canvas, (Pixel){canvas->origin.x - 5, at.y + 3.5}, "text-anchor='end'",
                        number);
    }
    fputs("</g>\n", canvas->out);
}

/* Each is drawn with its character in a text map, where there is room for one. */
static void draw_marker(const Canvas *canvas, const Marker *marker)
{
    static const struct {
        const char *sign, *colour;
    } looks[MARKER_CLASS_COUNT] = {
        [MARKER_DOOR] = {"+", "#b98a55"},
        [MARKER_HIDING_PLACE] = {"H", "#c9c2dd"},
        [MARKER_POINT_OF_INTEREST] = {"?", "#e6e2d3"},
        [MARKER_MIMIC_SPOT] = {"m", "#e6e2d3"},
        [MARKER_CAMPFIRE] = {"F", "#f5c08a"},
        [MARKER_PROP] = {"", PROP_COLOUR},
        [MARKER_CONTAINER] = {"", PROP_COLOUR},
    };
    Vec centre = cell_centre(marker->cell);
    if (!looks[marker->type].sign || !canvas_shows(canvas, centre))
        return;
    Pixel at = canvas_pixel(canvas, centre);
    double side = canvas->scale * 0.84;
    fprintf(canvas->out,
            "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' rx='%.1f' fill='%s' "
            "opacity='%.1f'/>\n",
            at.x - side / 2, at.y - side / 2, side, side, side / 6, looks[marker->type].colour,
            marker->open ? 0.4 : 1);
    if (canvas->scale < 12)
        return;
    char style[96];
    snprintf(style, sizeof style, "font-size='%.1f' text-anchor='middle' fill='" FAINT_INK "'",
             side * 0.7);
    canvas_text(canvas, (Pixel){at.x, at.y + side / 4}, style,
                marker->open ? "/" : looks[marker->type].sign);
}

void canvas_draw_map(const Canvas *canvas, const WorldDef *def)
{
    Pixel corner = canvas_pixel(canvas, (Vec){0, 0});
    fprintf(canvas->out, "<g transform='translate(%.2f %.2f) scale(%.4f)'>\n", corner.x, corner.y,
            canvas->scale);
    for (Terrain terrain = 0; terrain < TERRAIN_COUNT; terrain++)
        if (terrain_colour(terrain))
            draw_terrain(canvas, def->map, terrain);
    draw_grid(canvas);
    fputs("</g>\n", canvas->out);
    for (uint32_t i = 0; i < def->map->markers.count; i++)
        draw_marker(canvas, &def->map->markers.items[i]);
    fprintf(canvas->out,
            "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' fill='none' stroke='#a9aca6'/>\n",
            canvas->origin.x, canvas->origin.y, canvas->size.x, canvas->size.y);
    draw_numbers(canvas);
}
