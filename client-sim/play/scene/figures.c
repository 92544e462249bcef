#include "play/scene/figures.h"

#include "play/paint/model.h"

typedef struct {
    const Style *style;
    double time;
    double phase, pace;   /* Where it is in its stride, and from 0 to 1 how far its limbs swing. */
    double run;           /* From 0, walking, to 1. */
    double wind_up, blow; /* From 0 to 1: drawn back, and lashing out. */
    double crouch, recoil;
    bool armed, alive;
} Pose;

/* A leg from the hip to the ground, swung by its place in the stride. */
static void leg(Model *model, const Pose *pose, Joint hip, double offset, double thick, double bend,
                Colour colour)
{
    double phase = pose->phase + offset * TURN,
           reach = hip.up * (0.5 + 0.3 * pose->run) * pose->pace;
    Joint foot = joint(hip.ahead + sin(phase) * reach, hip.right,
                       thick * 0.6 + most(cos(phase), 0) * reach * 0.5);
    Joint knee =
        joint((hip.ahead + foot.ahead) / 2 + bend * (0.03 + 0.06 * pose->pace + 0.1 * pose->crouch),
              hip.right, (hip.up + foot.up) / 2);
    model_limb(model, hip, knee, thick * 1.3, thick, colour);
    model_limb(model, knee, foot, thick, thick * 0.9, colour_shade(colour, 0.72));
}

static void antlers(Model *model, Joint head, double size)
{
    const Colour bone = rgb(0xeadcbc);
    Joint root = joint_shift(head, -0.02, 0.04, 0.08),
          fork = joint_shift(root, -0.05 * size, 0.12 * size, 0.17 * size);
    model_pair(model, root, fork, 0.017, 0.015, bone);
    model_pair(model, fork, joint_shift(fork, -0.09 * size, 0.06 * size, 0.16 * size), 0.015, 0.007,
               bone);
    model_pair(model, fork, joint_shift(fork, 0.11 * size, 0, 0.13 * size), 0.015, 0.007, bone);
}

static void beast_head(Model *model, const Pose *pose, Joint chest, double girth)
{
    const Style *style = pose->style;
    double skull = 0.065 + girth * 0.33, nod = 0.02 * sin(pose->time * 1.7) - 0.14 * pose->wind_up;
    Joint head =
        joint_shift(chest, 0.13 + girth * 0.6, 0, 0.1 * style->neck * (1 - 0.35 * pose->run) + nod);
    Joint nose = joint_shift(head, skull * 0.6 + 0.13 * style->snout, 0, -0.04);
    model_limb(model, chest, head, girth * 0.85, skull * 0.75, style->colour);
    model_ball(model, joint_shift(head, 0, 0, 0.01), skull, colour_shade(style->colour, 1.08));
    model_limb(model, joint_shift(head, skull * 0.6, 0, -0.02), nose, skull * 0.6, skull * 0.42,
               style->accent);
    model_ball(model, joint_shift(nose, skull * 0.3, 0, 0.015), 0.028, rgb(0x1c1618));
    if (pose->wind_up + pose->blow > 0)
        model_limb(model, joint_shift(head, 0.04, 0, -0.07), joint_shift(nose, 0, 0, -0.13),
                   skull * 0.45, skull * 0.25, rgb(0xb8424a));
    Joint ear = joint_shift(head, -0.04, skull * 0.62, skull * 0.7);
    if (style->ears > 0)
        model_pair(model, ear, joint_shift(ear, -0.02, 0.045 * style->ears, 0.13 * style->ears),
                   0.05, blend(0.06, 0.012, least(style->ears, 1)),
                   colour_shade(style->colour, 0.75));
    if (style->antlers > 0)
        antlers(model, head, style->antlers);
    model_eyes(model, joint_shift(head, skull * 0.62, skull * 0.52, skull * 0.4));
}

static void beast(Model *model, const Pose *pose)
{
    const Style *style = pose->style;
    double girth = 0.15 * style->bulk, back = 0.3 * style->legs + girth * 0.5;
    double rock = sin(pose->phase) * 0.05 * pose->run, breath = 1 + 0.025 * sin(pose->time * 2.6);
    Joint chest = joint(0.17, 0, back + rock + 0.02 + pose->wind_up * (style->bulk - 1.2) * 0.4),
          rump = joint(-0.25, 0, back - rock);
    /* A trot moves the legs in diagonal pairs, and a gallop in front and hind pairs. */
    for (int side = 0; side < 2; side++) {
        double right = (side ? 0.55 : -0.55) * girth, lag = side * blend(0.5, 0.12, pose->run);
        leg(model, pose, joint_shift(chest, 0.02, right, -girth * 0.4), lag, girth * 0.27, 1,
            colour_shade(style->colour, 0.85));
        leg(model, pose, joint_shift(rump, -0.02, right, -girth * 0.4), lag + 0.5, girth * 0.29, -1,
            colour_shade(style->colour, 0.85));
    }
    model_limb(model, rump, chest, girth * 0.95, girth * 1.1 * breath, style->colour);
    model_limb(model, joint_shift(rump, 0.02, 0, girth * 0.62),
               joint_shift(chest, -0.06, 0, girth * 0.7), girth * 0.42, girth * 0.55,
               colour_shade(style->colour, 0.8));
    if (style->tail > 0) {
        Joint root = joint_shift(rump, -girth * 0.85, 0, girth * 0.4);
        Joint tip = joint_shift(root, -0.27 * style->tail, sin(pose->time * 5) * 0.06 * style->tail,
                                (pose->run * 0.16 - 0.12) * style->tail);
        model_limb(model, root, tip, 0.04, 0.062, colour_shade(style->colour, 0.9));
        model_limb(model, tip, joint_shift(tip, -0.08 * style->tail, 0, 0), 0.055, 0.03,
                   style->accent);
    }
    beast_head(model, pose, chest, girth);
}

static void person_arms(Model *model, const Pose *pose, Joint neck, Colour skin)
{
    const Style *style = pose->style;
    bool aiming = (pose->armed || style->gun) && pose->alive;
    for (int side = -1; side <= 1; side += 2) {
        Joint shoulder = joint_shift(neck, 0, side * 0.17 * style->bulk, -0.06);
        Joint hand = joint_shift(shoulder, 0.04 - side * sin(pose->phase) * 0.2 * pose->pace,
                                 side * 0.05, -0.3);
        if (side > 0 && pose->blow > 0) {
            double sweep = blend(-0.9, 1.2, pose->blow);
            hand = joint_shift(neck, cos(sweep) * 0.42, sin(sweep) * 0.42, -0.14);
            model_limb(model, hand, joint_shift(hand, cos(sweep) * 0.26, sin(sweep) * 0.26, 0),
                       0.03, 0.008, rgb(0xe4ebf0));
        } else if (aiming && (side > 0 || style->gun)) {
            hand = joint_shift(neck, (side > 0 && style->gun ? 0.2 : 0.36) - 0.1 * pose->recoil,
                               0.07, -0.14);
            if (side > 0)
                model_limb(
                    model, joint_shift(hand, 0.02, 0, 0.04),
                    joint_shift(hand, style->gun ? 0.5 : 0.19, 0, 0.04 + 0.08 * pose->recoil), 0.04,
                    0.028, rgb(0x33373d));
        }
        model_limb(model, shoulder, hand, 0.066, 0.048, colour_shade(style->colour, 0.88));
        model_ball(model, joint_shift(hand, 0.02, 0, 0.005), 0.048, skin);
    }
}

static void person(Model *model, const Pose *pose)
{
    const Style *style = pose->style;
    const Colour skin = rgb(0xe6b58e);
    double bob = fabs(cos(pose->phase)) * 0.035 * pose->pace + 0.008 * sin(pose->time * 2.2);
    Joint hips = joint(-0.06 * pose->crouch, 0, 0.42 * style->legs - 0.15 * pose->crouch + bob);
    Joint neck =
        joint_shift(hips, 0.1 * pose->run + 0.2 * pose->crouch, 0, 0.37 - 0.08 * pose->crouch);
    Joint head = joint_shift(neck, 0.03, 0, 0.22);
    for (int side = 0; side < 2; side++)
        leg(model, pose, joint_shift(hips, 0, side ? 0.085 : -0.085, 0), side * 0.5, 0.06, 1,
            colour_blend(style->colour, rgb(0x3a3438), 0.7));
    model_limb(model, joint_shift(hips, 0, 0, 0.06), joint_shift(neck, 0, 0, -0.08),
               0.145 * style->bulk, 0.165 * style->bulk, style->colour);
    model_limb(model, joint_shift(hips, -0.15, 0, 0.15), joint_shift(neck, -0.17, 0, -0.1), 0.11,
               0.11, colour_shade(style->accent, 1.25));
    person_arms(model, pose, neck, skin);
    model_ball(model, head, 0.135, skin);
    if (style->helmet)
        model_limb(model, joint_shift(head, -0.04, 0, 0.08), joint_shift(head, 0.01, 0, 0.09), 0.15,
                   0.14, style->accent);
    else
        model_ball(model, joint_shift(head, -0.045, 0, 0.075), 0.128, style->accent);
    model_eyes(model, joint_shift(head, 0.115, 0.055, 0));
}

static void ghoul(Model *model, const Pose *pose)
{
    const Style *style = pose->style;
    double sway = sin(pose->phase) * 0.05 * pose->pace + 0.02 * sin(pose->time * 1.3),
           reach = most(pose->run * 0.7, pose->blow);
    Joint hips = joint(-0.05, 0, 0.58 * style->legs),
          hunch = joint_shift(hips, 0.12 + 0.12 * pose->run, sway, 0.44);
    Joint head = joint_shift(hunch, 0.2, sway, 0.13);
    for (int side = -1; side <= 1; side += 2) {
        Joint shoulder = joint_shift(hunch, 0, side * 0.19 * style->bulk, 0);
        double swing = -side * sin(pose->phase) * 0.14 * pose->pace;
        Joint elbow = joint_shift(shoulder, reach * 0.25, side * 0.13,
                                  -0.33 + 0.4 * pose->wind_up + 0.15 * reach);
        Joint hand = joint_shift(elbow, 0.14 + swing + reach * 0.25, -side * 0.03,
                                 -0.36 + 0.7 * pose->wind_up + 0.3 * reach);
        leg(model, pose, joint_shift(hips, 0, side * 0.08, 0), side * 0.25, 0.042, 1.5,
            style->colour);
        model_limb(model, shoulder, elbow, 0.06, 0.038, style->colour);
        model_limb(model, elbow, hand, 0.038, 0.03,
                   colour_blend(style->colour, style->accent, 0.4));
        for (int claw = -1; claw <= 1; claw++)
            model_limb(model, hand, joint_shift(hand, 0.13, claw * 0.06, -0.09), 0.018, 0.005,
                       style->accent);
    }
    for (int rag = -2; rag <= 2; rag++)
        model_limb(model, joint_shift(hunch, -0.08, rag * 0.06, -0.05),
                   joint_shift(hips, -0.13 - 0.2 * pose->run,
                               rag * 0.1 + 0.03 * sin(pose->time * 4 + rag), -0.25),
                   0.09, 0.02, colour_shade(style->colour, 0.72));
    model_limb(model, hips, hunch, 0.09 * style->bulk, 0.19 * style->bulk, style->colour);
    model_limb(model, joint_shift(head, 0, 0, 0.04), joint_shift(head, 0.06, 0, -0.09), 0.105, 0.06,
               style->accent);
    model_eyes(model, joint_shift(head, 0.085, 0.05, 0.04));
}

static void ghost(Model *model, const Pose *pose)
{
    const Style *style = pose->style;
    double hover = 0.06 * sin(pose->time * 2.1), reach = most(pose->run, pose->blow);
    Joint head = joint(0.05 + 0.1 * pose->pace, 0, 0.86 * style->legs + hover),
          waist = joint(0, 0, 0.42 + hover);
    for (int wisp = 0; wisp < 7; wisp++) {
        double angle = wisp * TURN / 7, flutter = sin(pose->time * 5 + wisp * 2.4) * 0.06;
        Joint root =
            joint_shift(waist, cos(angle) * 0.15 * style->bulk, sin(angle) * 0.15 * style->bulk, 0);
        model_limb(model, root,
                   joint(root.ahead * 1.5 - 0.3 * pose->pace + flutter, root.right * 1.6 + flutter,
                         0.06 + hover),
                   0.11, 0.02, colour_fade(colour_shade(style->colour, 0.85), 0.55));
    }
    model_limb(model, waist, head, 0.24 * style->bulk, 0.185, colour_fade(style->colour, 0.85));
    model_pair(
        model, joint_shift(head, 0, 0.17, -0.2),
        joint_shift(head, 0.15 + 0.35 * reach, 0.33 - 0.12 * reach, -0.4 + 0.25 * reach + hover),
        0.075, 0.025, colour_fade(style->colour, 0.8));
    model_limb(model, joint_shift(head, 0.09, 0, 0), joint_shift(head, 0.1, 0, -0.07), 0.115, 0.09,
               rgba(0x141826, 0.92));
    model_eyes(model, joint_shift(head, 0.13, 0.055, 0));
}

static void spider(Model *model, const Pose *pose)
{
    const Style *style = pose->style;
    Joint body = joint(0.06, 0, 0.28 + 0.015 * sin(pose->time * 6) - 0.12 * pose->wind_up);
    for (int i = 0; i < 8; i++) {
        int pair = i / 2;
        double side = i % 2 ? 1 : -1, phase = pose->phase * 1.6 + (pair + i) * TURN / 2;
        double angle = 0.55 + pair * 0.62 + sin(phase) * 0.28 * pose->pace,
               span = 0.62 * style->legs;
        Joint knee = joint(cos(angle) * span * 0.58, side * sin(angle) * span * 0.58, 0.52);
        model_limb(model, body, knee, 0.04, 0.03, colour_pale(style->colour, 0.1));
        model_limb(model, knee,
                   joint(cos(angle) * span, side * sin(angle) * span,
                         most(cos(phase), 0) * 0.13 * pose->pace),
                   0.03, 0.008, colour_pale(style->colour, 0.2));
    }
    model_limb(model, joint_shift(body, -0.3, 0, 0.1), joint_shift(body, -0.18, 0, 0.06),
               0.21 * style->bulk, 0.19 * style->bulk, style->colour);
    model_limb(model, joint_shift(body, -0.36, 0, 0.24), joint_shift(body, -0.16, 0, 0.22), 0.03,
               0.06, style->accent);
    model_ball(model, joint_shift(body, 0.06, 0, 0.03), 0.15, style->colour);
    model_pair(model, joint_shift(body, 0.18, 0.07, 0),
               joint_shift(body, 0.31, 0.03 + 0.1 * pose->wind_up, -0.1), 0.03, 0.007,
               rgb(0xe8e0cc));
    model_eyes(model, joint_shift(body, 0.16, 0.06, 0.1));
}

/* For any shape that has no figure of its own: a round body on two feet, with a crest. */
static void blob(Model *model, const Pose *pose)
{
    const Style *style = pose->style;
    double girth = 0.3 * style->bulk;
    Joint body = joint(0, 0,
                       girth + 0.1 + fabs(sin(pose->phase)) * 0.1 * pose->pace +
                           0.015 * sin(pose->time * 3) - 0.1 * pose->wind_up);
    for (int side = -1; side <= 1; side += 2)
        model_ball(model,
                   joint(side * sin(pose->phase) * 0.2 * pose->pace, side * girth * 0.6, 0.06),
                   0.09, colour_shade(style->colour, 0.6));
    model_ball(model, body, girth, style->colour);
    model_limb(model, joint_shift(body, 0, 0, girth * 0.9),
               joint_shift(body, -girth * 0.7, 0, girth * 1.4), 0.08, 0.02, style->accent);
    model_eyes(model, joint_shift(body, girth * 0.8, girth * 0.36, girth * 0.3));
}

static Pose pose_of(const Actor *actor, const Style *style, double time)
{
    bool alive = actor->role != GLOAM_ROLE_CORPSE;
    return (Pose){.style = style,
                  .time = alive ? time + (actor->id & 63) : 0,
                  .phase = alive ? actor->stride * TURN / (0.85 * style->size) : 1,
                  .pace = alive ? ramp(0.05, 1.2, actor->speed) : 0.6,
                  .run = ramp(3.1, 4.4, actor->speed),
                  .wind_up = ramp(0, 0.6, gesture_progress(actor->wind_up, time)),
                  .blow = gesture_left(actor->strike, time),
                  .crouch = actor->crouch,
                  .recoil = gesture_left(actor->recoil, time),
                  .armed = actor->armed,
                  .alive = alive};
}

void figure_draw(const Stage *stage, Actor *actor, const Style *style)
{
    static const struct {
        const char *shape;
        void (*build)(Model *, const Pose *);
    } builders[] = {{"person", person},
                    {"beast", beast},
                    {"ghoul", ghoul},
                    {"ghost", ghost},
                    {"spider", spider}};
    void (*build)(Model *, const Pose *) = blob;
    for (size_t i = 0; i < COUNT_OF(builders); i++)
        if (style_is(style, builders[i].shape))
            build = builders[i].build;

    Style worn = *style;
    Pose pose = pose_of(actor, &worn, stage->time);
    double leap = gesture_progress(actor->leap, stage->time), size = style->size * 1.25;
    Model model = {.feet = camera_project(stage->camera, actor->at, 0),
                   .scale = stage->camera->scale * size,
                   .facing = actor->facing,
                   .lift = 4 * actor->leap_height * leap * (1 - leap) / size,
                   .lunge = 0.25 * sin(pose.blow * TURN / 2) - 0.12 * pose.wind_up,
                   .fallen = actor->fallen,
                   .alpha = actor->alpha,
                   .flash = 0.85 * gesture_left(actor->hurt, stage->time)};
    if (!pose.alive) {
        worn.colour = colour_blend(style->colour, rgb(0x55504e), 0.3);
        Colour pool = build == ghost ? style->colour : rgb(0x5e1418);
        canvas_oval(stage->canvas, model.feet, model.scale * 0.55 * actor->fallen,
                    model.scale * 0.36 * actor->fallen, 0.2, colour_fade(pool, 0.6 * actor->alpha));
    }
    build(&model, &pose);
    model_draw(&model, stage->canvas);
    actor->eye_count = actor->fallen < 0.3 ? model.eye_count : 0;
    actor->eyes[0] = model.eyes[0];
    actor->eyes[1] = model.eyes[1];
}
