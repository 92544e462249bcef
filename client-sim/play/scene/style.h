/* style.h: the keys of a `look` that gloam-play understands. Whatever is missing or makes no sense
 * gets a default, so every kind and item can be drawn. */
#pragma once
#include "client/gloam_client.h"
#include "play/paint/maths.h"

typedef struct {
    const char *shape; /* Never NULL. It lasts as long as the look. */
    Colour colour, accent;
    double size;
    double bulk, legs, neck, snout, ears, tail, antlers; /* 1 is usual, and 0 is none. */
    double glow;                                         /* How many cells it lights. */
    bool helmet, gun, usable;
} Style;

/* Without a colour in the look, one is made up from the name. */
Style style_read(const GloamLook *look, const char *name);
Style style_of_kind(const GloamClient *client, int32_t kind);
Style style_of_item(const GloamClient *client, int32_t item);
bool style_is(const Style *style, const char *shape);
