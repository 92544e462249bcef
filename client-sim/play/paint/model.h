/* model.h: a figure made of rounded limbs in three dimensions, so that one description serves
 * every facing and pose. Fill in the first fields, add limbs, and draw it. */
#pragma once
#include "play/paint/canvas.h"

/* From between the figure's feet, in units of its size. */
typedef struct {
    double ahead, right, up;
} Joint;

typedef struct {
    Point from, to, from_ground, to_ground;
    double from_radius, to_radius, depth;
    Colour colour;
} Limb;

enum { MODEL_MOST_LIMBS = 64 };

typedef struct {
    Point feet;   /* On the canvas. */
    double scale; /* Pixels a unit. */
    double facing;
    double lift;   /* Off the ground. */
    double lunge;  /* Ahead of its feet. */
    double fallen; /* From 0, upright, to 1, on its side. */
    double alpha, flash;

    Limb limbs[MODEL_MOST_LIMBS];
    int limb_count;
    Point eyes[2]; /* On the canvas. */
    int eye_count;
} Model;

static inline Joint joint(double ahead, double right, double up)
{
    return (Joint){ahead, right, up};
}

static inline Joint joint_shift(Joint from, double ahead, double right, double up)
{
    return joint(from.ahead + ahead, from.right + right, from.up + up);
}

void model_limb(Model *model, Joint from, Joint to, double from_radius, double to_radius,
                Colour colour);
void model_ball(Model *model, Joint centre, double radius, Colour colour);
/* The limb and its mirror image. */
void model_pair(Model *model, Joint from, Joint to, double from_radius, double to_radius,
                Colour colour);
/* Notes where the right eye and its mirror image are. They glow, so they are drawn after the dark.
 */
void model_eyes(Model *model, Joint right);
void model_draw(Model *model, Canvas *canvas);
