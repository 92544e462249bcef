#include "play/scene/style.h"

#include <stdlib.h>
#include <string.h>

static Colour read_colour(const GloamLook *look, const char *key, Colour otherwise)
{
    const char *text = gloam_look_text(gloam_look_get(look, key), "");
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6) || text[1 + digits])
        return otherwise;
    uint32_t hex = (uint32_t)strtoul(text + 1, NULL, 16);
    return rgb(digits == 6 ? hex : ((hex & 0xf00) << 8 | (hex & 0xf0) << 4 | (hex & 0xf)) * 17);
}

static double read_number(const GloamLook *look, const char *key, double usual, double low,
                          double high)
{
    double number = gloam_look_number(gloam_look_get(look, key), usual);
    return isfinite(number) ? clamp(number, low, high) : usual;
}

static Colour colour_of_name(const char *name)
{
    double hue = 0;
    for (; *name; name++)
        hue = chance_at((int)(hue * 65536), *name, 1);
    return (Colour){0.58 + 0.24 * cos(hue * TURN), 0.58 + 0.24 * cos((hue + 0.33) * TURN),
                    0.58 + 0.24 * cos((hue + 0.67) * TURN), 1};
}

Style style_read(const GloamLook *look, const char *name)
{
    Colour colour = read_colour(look, "colour", read_colour(look, "color", colour_of_name(name)));
    return (Style){.shape = gloam_look_text(gloam_look_get(look, "shape"), ""),
                   .colour = colour,
                   .accent = read_colour(look, "accent", colour_pale(colour, 0.5)),
                   .size = read_number(look, "size", 1, 0.1, 6),
                   .bulk = read_number(look, "bulk", 1, 0.3, 3),
                   .legs = read_number(look, "legs", 1, 0.3, 3),
                   .neck = read_number(look, "neck", 1, 0, 4),
                   .snout = read_number(look, "snout", 1, 0, 3),
                   .ears = read_number(look, "ears", 1, 0, 3),
                   .tail = read_number(look, "tail", 1, 0, 3),
                   .antlers = read_number(look, "antlers", 0, 0, 3),
                   .glow = read_number(look, "glow", 0, 0, 16),
                   .usable = read_number(look, "usable", 0, 0, 1) > 0,
                   .helmet = read_number(look, "helmet", 0, 0, 1) > 0,
                   .gun = read_number(look, "gun", 0, 0, 1) > 0};
}

Style style_of_kind(const GloamClient *client, int32_t kind)
{
    const GloamKind *row = gloam_client_kind(client, kind);
    return style_read(row ? row->look : NULL, row ? row->name : "");
}

Style style_of_item(const GloamClient *client, int32_t item)
{
    const GloamItem *row = gloam_client_item(client, item);
    return style_read(row ? row->look : NULL, row ? row->name : "");
}

bool style_is(const Style *style, const char *shape)
{
    return strcmp(style->shape, shape) == 0;
}
