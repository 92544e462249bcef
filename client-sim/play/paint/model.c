#include "play/paint/model.h"

#include <assert.h>

#include "play/paint/camera.h"

typedef struct {
    Point at, ground;
    double depth;
} Placed;

static Placed place(const Model *model, Joint at)
{
    double ahead = at.ahead + model->lunge;
    double right = blend(at.right, at.up * 0.85 - 0.4, model->fallen);
    double up = blend(at.up, 0.12 - at.right * 0.5, model->fallen) + model->lift;
    double east = ahead * cos(model->facing) - right * sin(model->facing);
    double south = ahead * sin(model->facing) + right * cos(model->facing);
    Point ground = point_shift(model->feet, east * model->scale, south * 0.85 * model->scale);
    return (Placed){point_shift(ground, 0, -up * CAMERA_TILT * model->scale),
                    point_shift(ground, up * 0.22 * model->scale, up * 0.1 * model->scale),
                    south * 0.7 + up * 0.7};
}

void model_limb(Model *model, Joint from, Joint to, double from_radius, double to_radius,
                Colour colour)
{
    assert(model->limb_count < MODEL_MOST_LIMBS);
    Placed a = place(model, from), b = place(model, to);
    Limb limb = {a.at,
                 b.at,
                 a.ground,
                 b.ground,
                 from_radius * model->scale,
                 to_radius * model->scale,
                 (a.depth + b.depth) / 2,
                 colour};
    int at = model->limb_count++;
    for (; at > 0 && model->limbs[at - 1].depth > limb.depth; at--)
        model->limbs[at] = model->limbs[at - 1];
    model->limbs[at] = limb;
}

void model_ball(Model *model, Joint centre, double radius, Colour colour)
{
    model_limb(model, centre, centre, radius, radius, colour);
}

static Joint mirrored(Joint at)
{
    return joint(at.ahead, -at.right, at.up);
}

void model_pair(Model *model, Joint from, Joint to, double from_radius, double to_radius,
                Colour colour)
{
    model_limb(model, from, to, from_radius, to_radius, colour);
    model_limb(model, mirrored(from), mirrored(to), from_radius, to_radius, colour);
}

void model_eyes(Model *model, Joint right)
{
    model->eyes[0] = place(model, right).at;
    model->eyes[1] = place(model, mirrored(right)).at;
    model->eye_count = 2;
}

void model_draw(Model *model, Canvas *canvas)
{
    const Limb *end = model->limbs + model->limb_count;
    double edge = most(1, model->scale / 34), alpha = model->alpha;
    for (const Limb *limb = model->limbs; limb < end; limb++)
        canvas_limb(canvas, limb->from_ground, limb->to_ground, limb->from_radius + edge,
                    limb->to_radius + edge, rgba(0x0a1014, 0.13 * alpha * limb->colour.alpha), 0);
    for (const Limb *limb = model->limbs; limb < end; limb++)
        if (limb->colour.alpha >= 1)
            canvas_limb(canvas, limb->from, limb->to, limb->from_radius + edge,
                        limb->to_radius + edge, rgba(0x14121a, 0.85 * alpha * alpha * alpha), 0);
    for (const Limb *limb = model->limbs; limb < end; limb++)
        canvas_limb(canvas, limb->from, limb->to, limb->from_radius, limb->to_radius,
                    colour_fade(colour_pale(limb->colour, model->flash), alpha), 0.24);
}
