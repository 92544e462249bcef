/* picture.h: draws a map and the tracks on it as SVG. */
#pragma once
#include <stdio.h>

#include "harness/picture/tracks.h"

typedef struct {
    const char *title, *subtitle;
    /* The corners of the part to show, both included. Without `cropped`, a small map is shown
     * whole and a large one is cut down to the tracks. */
    bool cropped;
    Cell low, high;
} PictureOptions;

void picture_draw(const World *world, const Cast *cast, const Tracks *tracks,
                  const PictureOptions *options, FILE *out);
