/* flora.h: trees and boulders. They stand tall enough to hide what is behind them, so they are
 * sprites, drawn in turn with the figures. */
#pragma once
#include "play/land/survey.h"
#include "play/paint/camera.h"
#include "play/paint/canvas.h"

enum { FLORA_BROADLEAF, FLORA_CONIFER, FLORA_BOULDER, FLORA_SORTS, FLORA_VARIANTS = 8 };

/* Zeroed is empty. */
typedef struct {
    Canvas sprites[FLORA_SORTS][FLORA_VARIANTS];
    int scale;
} Flora;

/* Draws those of one row of cells. Any that would hide `viewer` is seen through. */
void flora_draw_row(Flora *flora, const Survey *survey, Canvas *canvas, const Camera *camera, int y,
                    Point viewer, double time);
void flora_free(Flora *flora);
