/* things.c: doors and props. */
#include "play/scene/figures.h"

/* Places are in units of the thing's size, from its foot, with y down the canvas. */
typedef struct {
    const Stage *stage;
    const Actor *actor;
    Point foot;
    double scale;
    Colour colour, accent;
} Thing;

static Point spot(const Thing *thing, double x, double y)
{
    return point_shift(thing->foot, x * thing->scale, y * thing->scale);
}

static Colour faded(const Thing *thing, Colour colour)
{
    return colour_fade(colour, thing->actor->alpha);
}

static void shadow(const Thing *thing, double radius)
{
    canvas_oval(thing->stage->canvas, spot(thing, 0.08, 0.24), radius * thing->scale,
                radius * 0.62 * thing->scale, 0.5, faded(thing, rgba(0x0a1014, 0.45)));
}

static void plank(const Thing *thing, double left, double top, double right, double bottom,
                  double shade)
{
    Point corner = spot(thing, left, top);
    Box box = {corner.x, corner.y, (right - left) * thing->scale, (bottom - top) * thing->scale};
    canvas_box(thing->stage->canvas, box_grow(box, 1), 2,
               faded(thing, colour_shade(thing->colour, 0.3)));
    canvas_box(thing->stage->canvas, box, 1, faded(thing, colour_shade(thing->colour, shade)));
}

static void rod(const Thing *thing, Point from, Point to, double from_radius, double to_radius,
                Colour colour)
{
    from = spot(thing, from.x, from.y);
    to = spot(thing, to.x, to.y);
    Canvas *canvas = thing->stage->canvas;
    canvas_limb(canvas, from, to, from_radius * thing->scale + 1, to_radius * thing->scale + 1,
                faded(thing, colour_shade(colour, 0.3)), 0);
    canvas_limb(canvas, from, to, from_radius * thing->scale, to_radius * thing->scale,
                faded(thing, colour), 0.25);
}

static void ball(const Thing *thing, Point at, double radius, Colour colour)
{
    rod(thing, at, at, radius, radius, colour);
}

static void crate(const Thing *thing)
{
    shadow(thing, 0.72);
    for (int i = 0; i < 4; i++)
        plank(thing, -0.46 + i * 0.23, -0.62, -0.23 + i * 0.23, -0.05, 1.02 + 0.08 * (i % 2));
    plank(thing, -0.46, -0.05, 0.46, 0.44, 0.6);
    rod(thing, point(-0.38, 0.36), point(0.38, 0.03), 0.05, 0.05, colour_shade(thing->colour, 0.8));
    plank(thing, -0.46, -0.05, -0.34, 0.44, 0.82);
    plank(thing, 0.34, -0.05, 0.46, 0.44, 0.82);
    plank(thing, -0.46, -0.1, 0.46, 0.02, 0.92);
}

static void chair(const Thing *thing)
{
    shadow(thing, 0.65);
    for (int side = -1; side <= 1; side += 2)
        plank(thing, side * 0.33 - 0.055, -1.05, side * 0.33 + 0.055, 0.5, 0.8);
    plank(thing, -0.33, -1, 0.33, -0.8, 1.1);
    plank(thing, -0.33, -0.64, 0.33, -0.52, 1);
    plank(thing, -0.42, -0.36, 0.42, 0.2, 1.2);
    rod(thing, point(-0.1, -0.1), point(0.1, -0.1), 0.2, 0.2, thing->accent);
}

static void cup(const Thing *thing)
{
    shadow(thing, 0.8);
    canvas_ring(thing->stage->canvas, spot(thing, 0.48, -0.1), thing->scale * 0.26,
                thing->scale * 0.15, faded(thing, colour_shade(thing->colour, 0.8)));
    plank(thing, -0.42, -0.55, 0.42, 0.4, 0.95);
    canvas_oval(thing->stage->canvas, spot(thing, 0, -0.52), thing->scale * 0.5,
                thing->scale * 0.32, 0, faded(thing, thing->colour));
    canvas_oval(thing->stage->canvas, spot(thing, 0, -0.52), thing->scale * 0.36,
                thing->scale * 0.22, 0, faded(thing, rgb(0x3a2414)));
}

static void sack(const Thing *thing)
{
    shadow(thing, 0.7);
    rod(thing, point(0, -0.4), point(0.06, -0.7), 0.1, 0.19, colour_shade(thing->colour, 1.1));
    rod(thing, point(0, 0), point(0, -0.15), 0.48, 0.38, thing->colour);
    rod(thing, point(-0.15, -0.5), point(0.17, -0.5), 0.05, 0.05, rgb(0x7a4a2a));
}

static void wardrobe(const Thing *thing)
{
    shadow(thing, 0.7);
    plank(thing, -0.46, -0.8, 0.46, 0.45, 0.7);
    plank(thing, -0.5, -1.02, 0.5, -0.72, 1.25);
    for (int side = -1; side <= 1; side += 2) {
        double middle = side * 0.21;
        plank(thing, middle - 0.18, -0.63, middle + 0.18, 0.35, 1);
        for (int slat = 0; slat < 3; slat++)
            plank(thing, middle - 0.1, -0.52 + slat * 0.11, middle + 0.1, -0.51 + slat * 0.11, 0.4);
        ball(thing, point(side * 0.08, -0.04), 0.032, rgb(0xe2bd62));
    }
}

static void tent(const Thing *thing)
{
    Canvas *canvas = thing->stage->canvas;
    Point ridge = spot(thing, 0, -0.95), peak = spot(thing, 0, -0.4);
    Point left = spot(thing, -0.62, 0.42), right = spot(thing, 0.62, 0.42);
    Point far_left = spot(thing, -0.56, -0.25), far_right = spot(thing, 0.56, -0.25);
    shadow(thing, 0.9);
    canvas_polygon(canvas,
                   (Point[]){point_shift(ridge, 0, -2), point_shift(far_right, 1.5, 0),
                             point_shift(right, 2, 1.5), point_shift(left, -2, 1.5),
                             point_shift(far_left, -1.5, 0)},
                   5, faded(thing, colour_shade(thing->accent, 0.25)));
    canvas_polygon(canvas, (Point[]){ridge, peak, left, far_left}, 4,
                   faded(thing, colour_shade(thing->accent, 1.15)));
    canvas_polygon(canvas, (Point[]){ridge, peak, right, far_right}, 4,
                   faded(thing, colour_shade(thing->accent, 0.82)));
    canvas_polygon(canvas, (Point[]){peak, left, right}, 3,
                   faded(thing, colour_shade(thing->accent, 0.62)));
    canvas_polygon(
        canvas, (Point[]){spot(thing, 0, -0.25), spot(thing, -0.24, 0.42), spot(thing, 0.24, 0.42)},
        3, faded(thing, rgb(0x16141a)));
}

static void hideout(const Thing *thing)
{
    (thing->stage->indoors ? wardrobe : tent)(thing);
}

static void hearth(const Thing *thing)
{
    canvas_oval(thing->stage->canvas, thing->foot, thing->scale * 0.9, thing->scale * 0.72, 0.6,
                faded(thing, rgba(0x1e1612, 0.8)));
    for (int i = 0; i < 10; i++)
        ball(thing, point(cos(i * TURN / 10) * 0.5, sin(i * TURN / 10) * 0.4),
             0.09 + 0.04 * chance_at(i, 0, 1), rgb(0x8a8780));
    rod(thing, point(-0.28, 0.14), point(0.26, -0.1), 0.075, 0.06, rgb(0x5c3b22));
    rod(thing, point(0.28, 0.16), point(-0.24, -0.1), 0.075, 0.06, rgb(0x6d4728));
}

/* An upright board that turns on a hinge at one side of its doorway. */
static void door(const Thing *thing)
{
    const Actor *actor = thing->actor;
    Canvas *canvas = thing->stage->canvas;
    bool across = fabs(sin(actor->facing)) > 0.7;
    double rattle =
        gesture_left(actor->shake, thing->stage->time) * sin(thing->stage->time * 70) * 0.12;
    double angle = (across ? 0 : -TURN / 4) + (across ? -1 : 1) * (actor->open * 1.4 + rattle),
           tall = 0.72 * thing->scale;
    Point hinge = across ? spot(thing, -0.46, 0.38) : spot(thing, 0, 0.62),
          end = point_toward(hinge, angle, 0.92 * thing->scale);
    /* Seen end on, it must be thicker to show at all. */
    double thick = thing->scale * (0.14 + 0.16 * fabs(sin(angle)));
    canvas_line(canvas, hinge, end, thick + 3, faded(thing, colour_shade(thing->colour, 0.3)));
    for (int i = 0; i < 4; i++) {
        Point from = point_blend(hinge, end, i / 4.0), to = point_blend(hinge, end, (i + 1) / 4.0);
        canvas_polygon(canvas,
                       (Point[]){from, to, point_shift(to, 0, -tall), point_shift(from, 0, -tall)},
                       4, faded(thing, colour_shade(thing->colour, i % 2 ? 0.95 : 1.1)));
    }
    for (int band = 1; band < 4; band += 2)
        canvas_line(canvas, point_shift(hinge, 0, -tall * band / 4),
                    point_shift(end, 0, -tall * band / 4), thing->scale * 0.05,
                    faded(thing, rgb(0x34302e)));
    canvas_line(canvas, hinge, point_shift(hinge, 0, -tall), thick,
                faded(thing, colour_shade(thing->colour, 0.7)));
    canvas_line(canvas, point_shift(hinge, 0, -tall), point_shift(end, 0, -tall), thick + 3,
                faded(thing, colour_shade(thing->colour, 0.4)));
    canvas_line(canvas, point_shift(hinge, 0, -tall), point_shift(end, 0, -tall), thick,
                faded(thing, colour_shade(thing->colour, 1.35)));
    canvas_disc(canvas, point_shift(point_blend(hinge, end, 0.82), 0, -tall / 2),
                thing->scale * 0.055, faded(thing, rgb(0xe8c468)));
}

static void barrel(const Thing *thing)
{
    shadow(thing, 0.65);
    rod(thing, point(0, 0.05), point(0, -0.25), 0.4, 0.4, colour_shade(thing->colour, 0.8));
    ball(thing, point(0, -0.3), 0.33, thing->colour);
}

static void chest(const Thing *thing)
{
    shadow(thing, 0.72);
    plank(thing, -0.48, -0.05, 0.48, 0.38, 0.72);
    plank(thing, -0.5, -0.48, 0.5, -0.04, 1.15);
    for (int side = -1; side <= 1; side += 2)
        rod(thing, point(side * 0.3, -0.45), point(side * 0.3, 0.35), 0.045, 0.045, rgb(0x77747a));
    rod(thing, point(0, -0.06), point(0, 0.06), 0.07, 0.07, rgb(0xe8c468));
}

static void machine(const Thing *thing)
{
    shadow(thing, 0.75);
    plank(thing, -0.45, -0.3, 0.45, 0.42, 0.75);
    plank(thing, -0.45, -0.68, 0.45, -0.28, 1.15);
    rod(thing, point(0.25, -0.5), point(0.25, -0.95), 0.07, 0.06, colour_shade(thing->colour, 0.6));
    for (int vent = 0; vent < 3; vent++)
        plank(thing, -0.33, 0.08 + vent * 0.1, 0.05, 0.09 + vent * 0.1, 0.3);
    ball(thing, point(-0.24, -0.12), 0.08, rgb(0xe8e2cc));
    rod(thing, point(0.26, 0.22), point(0.3, -0.05), 0.025, 0.025, rgb(0xc0c4c8));
    ball(thing, point(0.3, -0.08), 0.07, rgb(0xe0483c));
}

static Thing thing_of(const Stage *stage, const Actor *actor, const Style *style)
{
    return (Thing){stage,
                   actor,
                   camera_project(stage->camera, actor->at, 0),
                   stage->camera->scale * style->size,
                   style->colour,
                   style->accent};
}

bool thing_draw(const Stage *stage, const Actor *actor, const Style *style)
{
    static const struct {
        const char *shape;
        void (*draw)(const Thing *);
    } painters[] = {{"crate", crate}, {"chair", chair},   {"cup", cup},
                    {"sack", sack},   {"barrel", barrel}, {"hideout", hideout},
                    {"fire", hearth}, {"chest", chest},   {"machine", machine}};
    void (*draw)(const Thing *) = actor->inert ? barrel : NULL;
    for (size_t i = 0; i < COUNT_OF(painters); i++)
        if (style_is(style, painters[i].shape))
            draw = painters[i].draw;
    if (actor->role == GLOAM_ROLE_DOOR)
        draw = door;
    Thing thing = thing_of(stage, actor, style);
    if (draw)
        draw(&thing);
    return draw != NULL;
}

void thing_shine(const Stage *stage, const Actor *actor, const Style *style)
{
    if (!style_is(style, "fire"))
        return;
    Thing thing = thing_of(stage, actor, style);
    canvas_glow(stage->canvas, spot(&thing, 0, -0.2), thing.scale * 1.7,
                faded(&thing, colour_fade(style->colour, 0.5)));
    for (int coat = 0; coat < 3; coat++)
        for (int tongue = -1; tongue <= 1; tongue++) {
            double size = (1 - coat * 0.28) * (tongue ? 0.7 : 1),
                   flicker = noise_at(stage->time * 7, tongue * 3, coat);
            Point tip =
                spot(&thing,
                     tongue * 0.2 * size + (noise_at(stage->time * 5, tongue * 5, 9) - 0.5) * 0.3,
                     -(0.55 + 0.5 * flicker) * size);
            Colour colour = coat ? colour_blend(style->colour, rgb(0xfff6c0), coat * 0.45)
                                 : colour_blend(style->colour, rgb(0xe03c14), 0.45);
            canvas_limb(stage->canvas, spot(&thing, tongue * 0.15 * size, -0.06), tip,
                        thing.scale * 0.22 * size, 0.5, faded(&thing, colour), 0);
        }
    for (int spark = 0; spark < 6; spark++) {
        double age = fraction(stage->time * 0.55 + spark / 6.0);
        Point at = spot(&thing, sin(spark * 2.1 + age * 5) * 0.35 * age, -0.5 - age * 1.6);
        canvas_disc(stage->canvas, at, thing.scale * 0.03, faded(&thing, rgba(0xffc860, 1 - age)));
    }
}
