#include "play/scene/scene.h"

#include <stdlib.h>

#include "play/scene/figures.h"

enum { ROWS_IN_VIEW = 19, MOST_COLUMNS = (GROUND_TILES - 4) * TILE_CELLS, MOST_LAMPS = 10 };

void scene_enter(Scene *scene, const GloamClient *client)
{
    ground_free(&scene->ground);
    survey_make(&scene->survey, client);
    scene->cast.count = scene->effects.all.count = 0;
}

void scene_free(Scene *scene)
{
    survey_free(&scene->survey);
    ground_free(&scene->ground);
    flora_free(&scene->flora);
    light_free(&scene->light);
    free(scene->cast.items);
    free(scene->effects.all.items);
    *scene = (Scene){0};
}

void scene_zoom(Scene *scene, int steps)
{
    scene->zoom = (int)clamp((double)scene->zoom + steps, -3, 3);
}

static void aim_camera(Scene *scene, const Canvas *canvas, const Point *pointer, double seconds)
{
    double usual = sqrt(canvas->width * canvas->height * 9 / 16.0) / ROWS_IN_VIEW;
    int scale = (int)most(usual * pow(1.2, scene->zoom) + 0.5,
                          most(canvas->width, canvas->height) / MOST_COLUMNS + 8);
    if (pointer) {
        scene->lead.x =
            approach(scene->lead.x, (pointer->x - canvas->width / 2.0) * 0.2 / scale, 5, seconds);
        scene->lead.y =
            approach(scene->lead.y, (pointer->y - canvas->height / 2.0) * 0.4 / scale, 5, seconds);
    }
    Point centre =
        point_shift(scene->viewer, scene->lead.x, scene->lead.y - ATTACK_HEIGHT * CAMERA_TILT);
    centre = point_toward(centre, scene->time * 90, 0.09 * gesture_left(scene->jolt, scene->time));
    scene->camera =
        (Camera){scale, floor_int(centre.x * scale - canvas->width / 2.0),
                 floor_int(centre.y * scale - canvas->height / 2.0), canvas->width, canvas->height};
}

/* Figures stand up from the ground, so pointing at a head must mean the feet below it. */
static Point pointed_at(const Scene *scene, Point pointer, uint32_t own)
{
    Point at = camera_unproject(&scene->camera, pointer, ATTACK_HEIGHT), best = at;
    double nearest = 1;
    for (const Actor *actor = scene->cast.items; actor < scene->cast.items + scene->cast.count;
         actor++) {
        double off = length_of((at.x - actor->at.x) / 0.55, (at.y - actor->at.y + 0.15) / 0.8);
        if (off < nearest && actor_is_alive(actor) && actor->id != own && actor->alpha > 0.5) {
            nearest = off;
            best = actor->at;
        }
    }
    return best;
}

static void raise_dust(Scene *scene, double seconds)
{
    if ((int)(scene->time * 9) == (int)((scene->time - seconds) * 9))
        return;
    for (const Actor *actor = scene->cast.items; actor < scene->cast.items + scene->cast.count;
         actor++)
        if (actor->present && actor->speed > 4.2 && actor->alpha > 0.5)
            effects_burst(&scene->effects,
                          (Effect){EFFECT_PUFF, actor->at, .size = 0.16, .seconds = 0.5,
                                   .colour = rgba(0xd8ccaa, 0.45)},
                          1, 0.3);
}

void scene_update(Scene *scene, const GloamClient *client, const Canvas *canvas,
                  const Point *pointer, double seconds)
{
    const GloamSelf *self = gloam_client_self(client);
    const GloamWorld *world = gloam_client_world(client);
    scene->time += seconds;
    if (self && (!self->dead || !scene->camera.scale))
        scene->viewer = self->dead ? point(self->x, self->y) : point(self->draw_x, self->draw_y);
    aim_camera(scene, canvas, pointer, seconds);
    effects_update(&scene->effects, seconds);
    if (!self || !world)
        return;
    scene->daylight = world->daylight;

    scene->view_cells = world->view_radius_now;
    double weak =
        self->held || self->dead ? 1 : ramp(0.4, 0.1, self->health / most(self->max_health, 1));
    scene->peril =
        most(weak * (0.65 + 0.15 * sin(scene->time * 6)), gesture_left(scene->wound, scene->time));
    sight_cast(&scene->sight, client, scene->viewer, scene->view_cells);
    cast_update(&scene->cast, client, &scene->sight, scene->aim, scene->time, seconds);
    if (pointer)
        scene->aim = point_angle(point(self->predicted_x, self->predicted_y),
                                 pointed_at(scene, *pointer, self->body));
    raise_dust(scene, seconds);
    if (scene->shown > 0 ||
        (scene->painted && (self->dead || self->hidden || cast_find(&scene->cast, self->body))))
        scene->shown = least(scene->shown + seconds * 2.5, 1);
}

static bool in_view(const Scene *scene, const Actor *actor, double margin)
{
    const Camera *camera = &scene->camera;
    return actor->alpha > 0.02 &&
           box_holds(box_grow((Box){0, 0, camera->width, camera->height}, margin * camera->scale),
                     camera_project(camera, actor->at, 0));
}

static Stage stage_of(const Scene *scene, Canvas *canvas, const Actor *actor)
{
    return (Stage){
        canvas, &scene->camera, scene->time,
        survey_at(&scene->survey, floor_int(actor->at.x), floor_int(actor->at.y)).floor !=
            FLOOR_EARTH};
}

static void draw_actor(const Scene *scene, const GloamClient *client, Canvas *canvas, Actor *actor)
{
    const GloamSelf *self = gloam_client_self(client);
    actor->eye_count = 0;
    if (!in_view(scene, actor, 4) || (self && self->hidden && actor->id == self->body))
        return;
    Style style = style_of_kind(client, actor->kind);
    Stage stage = stage_of(scene, canvas, actor);
    if (!thing_draw(&stage, actor, &style))
        figure_draw(&stage, actor, &style);
}

/* From north to south, so that what is nearer hides what is behind it. Corpses lie under all. */
static void draw_standing(Scene *scene, const GloamClient *client, Canvas *canvas)
{
    Actor *next = scene->cast.items, *end = next + scene->cast.count;
    for (Actor *actor = next; actor < end; actor++)
        if (actor->role == GLOAM_ROLE_CORPSE)
            draw_actor(scene, client, canvas, actor);
    CellRange view = camera_cells(&scene->camera, 3);
    for (int y = view.top; y <= view.bottom; y++) {
        for (; next < end && (next->at.y < y + 0.7 || y == view.bottom); next++)
            if (next->role != GLOAM_ROLE_CORPSE)
                draw_actor(scene, client, canvas, next);
        flora_draw_row(&scene->flora, &scene->survey, canvas, &scene->camera, y, scene->viewer,
                       scene->time);
    }
}

static Colour ambient_of(double daylight)
{
    const Colour night = {0.27, 0.33, 0.52, 1}, twilight = {0.82, 0.68, 0.64, 1},
                 day = {1.06, 1.04, 0.98, 1};
    return daylight < 0.5 ? colour_blend(night, twilight, daylight * 2)
                          : colour_blend(twilight, day, daylight * 2 - 1);
}

static void add_lamps(Scene *scene, const GloamClient *client, double dark)
{
    Sight lamp;
    int lamps = 0;
    for (const Actor *actor = scene->cast.items;
         actor < scene->cast.items + scene->cast.count && lamps < MOST_LAMPS; actor++) {
        Style style = style_of_kind(client, actor->kind);
        if (style.glow <= 0 || actor->role == GLOAM_ROLE_CORPSE ||
            !in_view(scene, actor, style.glow))
            continue;
        double strength =
            style_is(&style, "fire") ? 1.7 + 0.4 * noise_at(scene->time * 6, actor->at.x, 1) : 0.7;
        sight_cast(&lamp, client, actor->at, style.glow);
        light_add(&scene->light, &lamp, style.glow,
                  colour_fade(colour_pale(style.colour, 0.12),
                              strength * actor->alpha * (0.1 + 0.9 * dark)),
                  0, 0);
        lamps++;
    }
    double flash = gesture_left(scene->gunlight, scene->time);
    if (flash > 0) {
        sight_cast(&lamp, client, scene->gunlight_at, 7);
        light_add(&scene->light, &lamp, 7, rgba(0xffd890, flash * (0.2 + dark)), 0, 0);
    }
}

static void draw_dark(Scene *scene, const GloamClient *client, Canvas *canvas)
{
    double dark = 1 - scene->daylight;
    light_begin(&scene->light, &scene->camera, ambient_of(scene->daylight));
    if (dark > 0.01) {
        light_add(&scene->light, &scene->sight, 8, rgba(0xffc878, 0.8 * dark), 0, 0);
        light_add(&scene->light, &scene->sight, most(scene->view_cells * 0.85, 1),
                  rgba(0xffdc96, 0.6 * dark), scene->aim, 1);
    }
    add_lamps(scene, client, dark);
    Colour unseen = colour_blend((Colour){0.6, 0.65, 0.74, 1}, (Colour){0.56, 0.56, 0.6, 1}, dark);
    Colour rim =
        colour_blend((Colour){0.74, 0.76, 0.82, 1}, (Colour){1.1, 0.2, 0.18, 1}, scene->peril);
    light_finish(&scene->light, &scene->sight, unseen, rim, canvas);
}

Colour scene_mood_colour(int32_t mood)
{
    return rgb(mood == GLOAM_MOOD_HOSTILE      ? 0xff3b30
               : mood == GLOAM_MOOD_SUSPICIOUS ? 0xffc531
                                               : 0x6cf0a0);
}

static void draw_eyes(const Scene *scene, Canvas *canvas, const Actor *actor)
{
    /* They dim as it turns away, but never quite go out: they are how its mood is read. */
    double shown = actor->alpha * blend(0.35, 1, ramp(-0.9, -0.3, sin(actor->facing))),
           scale = scene->camera.scale;
    for (int i = 0; i < actor->eye_count; i++) {
        if (actor->role == GLOAM_ROLE_PLAYER) {
            canvas_disc(canvas, actor->eyes[i], scale * 0.026,
                        rgba(0x241a18, actor->alpha * ramp(-0.3, 0, sin(actor->facing))));
            continue;
        }
        Colour colour = colour_fade(scene_mood_colour(actor->mood), shown);
        canvas_glow(canvas, actor->eyes[i], scale * (actor->mood ? 0.3 : 0.18),
                    colour_fade(colour, 0.75 - 0.63 * scene->daylight));
        canvas_disc(canvas, actor->eyes[i], scale * 0.036 + 1, rgba(0x14121a, 0.8 * shown * shown));
        canvas_disc(canvas, actor->eyes[i], scale * 0.036, colour);
    }
}

static void draw_wind_up(const Scene *scene, Canvas *canvas, const Actor *actor, double size)
{
    double wound = gesture_progress(actor->wind_up, scene->time), scale = scene->camera.scale;
    if (wound <= 0)
        return;
    Point feet = camera_project(&scene->camera, actor->at, 0.1);
    canvas_arc(canvas, feet, scale * (size * 0.6 + 0.5), scale * 0.2, actor->facing, 0.9,
               rgba(0xff3b30, 0.25 * actor->alpha));
    canvas_arc(canvas, feet, scale * (size * 0.6 + 0.5), scale * 0.2, actor->facing, 0.9 * wound,
               rgba(0xff5a40, 0.8 * actor->alpha));
}

/* Over its head: its health once hurt, a player's name, and a mark as its mood darkens. */
static void draw_tags(const Scene *scene, const GloamClient *client, Canvas *canvas, Type *type,
                      const Actor *actor, double size)
{
    double scale = scene->camera.scale, alarm = gesture_left(actor->alarm, scene->time);
    Point top = camera_project(&scene->camera, actor->at, 0.6 * size);
    if (actor->eye_count)
        top.y = least(top.y, least(actor->eyes[0].y, actor->eyes[1].y));
    top.y -= 0.55 * size * scale;
    if (actor->health < 0.995) {
        Box bar = {top.x - scale * 0.45, top.y, scale * 0.9, most(scale * 0.09, 3)};
        canvas_box(canvas, box_grow(bar, 1), 3, rgba(0x0c0c10, 0.75 * actor->alpha));
        bar.width *= actor->health;
        canvas_box(canvas, bar, 2, rgba(0xe2574c, actor->alpha));
    }
    const GloamEntity *entity = gloam_client_entity(client, actor->id);
    top.y -= scale * 0.28;
    if (entity && *entity->name)
        type_draw(type, canvas, top,
                  (Pen){clamp(scale * 0.36, 12, 22), rgba(0xd5e8ff, actor->alpha), ALIGN_CENTRE,
                        .shadow = true},
                  entity->name);
    else if (alarm > 0 && actor->mood != GLOAM_MOOD_CALM)
        type_draw(
            type, canvas, top,
            (Pen){scale * 0.7,
                  colour_fade(scene_mood_colour(actor->mood), actor->alpha * ramp(0, 0.3, alarm)),
                  ALIGN_CENTRE, .bold = true, .shadow = true},
            actor->mood == GLOAM_MOOD_HOSTILE ? "!" : "?");
}

static void draw_bright(Scene *scene, const GloamClient *client, Canvas *canvas, Type *type)
{
    const GloamSelf *self = gloam_client_self(client);
    for (const Actor *actor = scene->cast.items; actor < scene->cast.items + scene->cast.count;
         actor++) {
        if (!in_view(scene, actor, 3))
            continue;
        Style style = style_of_kind(client, actor->kind);
        Stage stage = stage_of(scene, canvas, actor);
        thing_shine(&stage, actor, &style);
        if (!actor_is_alive(actor))
            continue;
        draw_eyes(scene, canvas, actor);
        draw_wind_up(scene, canvas, actor, style.size);
        if (self && actor->id != self->body)
            draw_tags(scene, client, canvas, type, actor, style.size);
    }
}

void scene_draw(Scene *scene, const GloamClient *client, Canvas *canvas, Type *type)
{
    scene->painted = ground_draw(&scene->ground, &scene->survey, canvas, &scene->camera,
                                 scene->time, scene->shown > 0);
    Box whole = {-8, -8, canvas->width + 16, canvas->height + 16};
    if (scene->shown <= 0) {
        canvas_box(canvas, whole, 0, rgb(0x0c0e1a));
        return;
    }
    effects_draw(&scene->effects, LAYER_GROUND, canvas, &scene->camera, type, scene->viewer);
    draw_standing(scene, client, canvas);
    effects_draw(&scene->effects, LAYER_AIR, canvas, &scene->camera, type, scene->viewer);
    draw_dark(scene, client, canvas);
    draw_bright(scene, client, canvas, type);
    effects_draw(&scene->effects, LAYER_BRIGHT, canvas, &scene->camera, type, scene->viewer);
    if (scene->shown < 1)
        canvas_box(canvas, whole, 0, rgba(0x0c0e1a, 1 - scene->shown));
}
