/* icons.c: pictures of items, by the `shape` of their looks. */
#include <string.h>

#include "base/memory.h"
#include "play/ui/ui.h"

/* In place of a colour: the look's own, its accent, or a darker one. */
enum { OWN = 1, PALE, DARK };

/* A limb, within a square from -10 to 10. */
typedef struct {
    const char *shape;
    double from_x, from_y, to_x, to_y, from_radius, to_radius;
    uint32_t colour;
} Stroke;

static const Stroke strokes[] = {
    {"", 0, 1, 0, 1, 6.5, 6.5, OWN},
    {"", -2, -1.5, -2, -1.5, 1.8, 1.8, PALE},
    {"blade", -2, 2, 8, -8, 2.3, 0.5, OWN},
    {"blade", -7.5, 7.5, -3, 3, 1.7, 1.7, 0x8a5a34},
    {"blade", -4.6, 0, 0, 4.6, 0.9, 0.9, 0xc9a25c},
    {"gun", -4.5, -2, -6, 6, 2.2, 2.4, 0x7a5236},
    {"gun", -1.5, 0, -0.5, 1.6, 0.7, 0.6, OWN},
    {"gun", -6, -3.5, 7.5, -3.5, 2.3, 2, OWN},
    {"gun", -5, -4.5, 7, -4.5, 0.6, 0.6, PALE},
    {"bullets", -5.5, -2, -5.5, -6, 1.9, 1, 0xc07848},
    {"bullets", 0, -2, 0, -6, 1.9, 1, 0xc07848},
    {"bullets", 5.5, -2, 5.5, -6, 1.9, 1, 0xc07848},
    {"bullets", -5.5, -1, -5.5, 5.5, 2.1, 2.1, OWN},
    {"bullets", 0, -1, 0, 5.5, 2.1, 2.1, OWN},
    {"bullets", 5.5, -1, 5.5, 5.5, 2.1, 2.1, OWN},
    {"meat", 0, 0, -6, 6, 1.3, 1.3, 0xf0e6d2},
    {"meat", -7.6, 5.6, -5.6, 7.6, 1.5, 1.5, 0xf0e6d2},
    {"meat", -1, 1, 3.5, -3.5, 3.2, 5.6, OWN},
    {"meat", 2, -5.4, 4.5, -5.8, 0.9, 1.1, PALE},
    {"pelt", -7, -6, 7, 6.5, 1.7, 1.7, DARK},
    {"pelt", 7, -6, -7, 6.5, 1.7, 1.7, DARK},
    {"pelt", 0, -8, 0, 8.5, 2, 1, DARK},
    {"pelt", 0, -2, 0, 2.5, 5, 5.4, OWN},
    {"pelt", 0, -3, 0, 3.5, 1.3, 1.8, PALE},
    {"roll", -2, 4.5, 7.5, 4.5, 2, 2, DARK},
    {"roll", -2, 0, -2, 0, 6.5, 6.5, OWN},
    {"roll", -2, 0, -2, 0, 3.8, 3.8, DARK},
    {"roll", -2, 0, -2, 0, 1.6, 1.6, 0x504840},
    {"kit", -2.5, -6.5, 2.5, -6.5, 1, 1, 0x9a9aa0},
    {"kit", -5.5, -2.5, 5.5, -2.5, 3, 3, OWN},
    {"kit", -5.5, 4, 5.5, 4, 3, 3, OWN},
    {"kit", -5.5, 0.8, 5.5, 0.8, 3, 3, OWN},
    {"kit", -3, 0.8, 3, 0.8, 1.2, 1.2, 0xffffff},
    {"kit", 0, -2.2, 0, 3.8, 1.2, 1.2, 0xffffff},
    {"flask", 0, -8, 0, -7, 1.6, 1.6, 0xa87c4c},
    {"flask", 0, -5, 0, 0, 2.1, 2.1, 0xb8ccd4},
    {"flask", 0, 3, 0, 3, 5.6, 5.6, OWN},
    {"flask", -2.2, 1.2, -2.2, 1.2, 1.3, 1.3, PALE},
    {"key", -3, -3, 6.5, 6.5, 1.2, 1.2, OWN},
    {"key", 5.5, 5.5, 3.2, 7.8, 1, 1, OWN},
    {"key", 2.6, 2.6, 0.8, 4.4, 1, 1, OWN},
    {"key", -4, -4, -4, -4, 4.2, 4.2, OWN},
    {"key", -4, -4, -4, -4, 1.8, 1.8, 0x1a1820},
};

static Colour colour_of(const Stroke *stroke, const Style *style)
{
    return stroke->colour == OWN    ? style->colour
           : stroke->colour == PALE ? style->accent
           : stroke->colour == DARK ? colour_shade(style->colour, 0.78)
                                    : rgb(stroke->colour);
}

void ui_icon(Ui *ui, Point centre, double size, const Style *style)
{
    const char *shape = "";
    for (size_t i = 0; i < COUNT_OF(strokes); i++)
        if (style_is(style, strokes[i].shape))
            shape = style->shape;
    double unit = size * ui->scale / 20;
    centre = point(centre.x * ui->scale, centre.y * ui->scale);
    for (int edge = 1; edge >= 0; edge--)
        for (const Stroke *stroke = strokes; stroke < strokes + COUNT_OF(strokes); stroke++)
            if (strcmp(stroke->shape, shape) == 0)
                canvas_limb(ui->canvas,
                            point_shift(centre, stroke->from_x * unit, stroke->from_y * unit),
                            point_shift(centre, stroke->to_x * unit, stroke->to_y * unit),
                            stroke->from_radius * unit + edge, stroke->to_radius * unit + edge,
                            edge ? rgb(0x0c0a10) : colour_of(stroke, style), 0.12);
}
