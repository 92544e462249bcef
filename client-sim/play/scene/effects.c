#include "play/scene/effects.h"

#include <stdio.h>

enum { MOST_EFFECTS = 600 };

void effects_add(Effects *effects, Effect effect)
{
    if (effects->all.count < MOST_EFFECTS)
        ARRAY_PUSH(effects->all, effect);
}

void effects_burst(Effects *effects, Effect effect, int count, double spread)
{
    for (int i = 0; i < count; i++) {
        int draw = effects->draws = (effects->draws + 1) & 0xffff;
        Effect one = effect;
        one.to = point_toward(effect.at, chance_at(draw, 0, 1) * TURN,
                              spread * (0.3 + 0.7 * chance_at(draw, 0, 2)));
        one.size *= 0.6 + 0.6 * chance_at(draw, 0, 3);
        one.seconds *= 0.7 + 0.5 * chance_at(draw, 0, 4);
        effects_add(effects, one);
    }
}

void effects_word(Effects *effects, Point at, const char *text, Colour colour)
{
    Effect word = {EFFECT_WORD, at, .seconds = 1.3, .colour = colour};
    /* Above any that is still rising from the same place. */
    for (const Effect *other = effects->all.items; other < effects->all.items + effects->all.count;
         other++)
        if (other->type == EFFECT_WORD && other->age < 0.4 &&
            point_distance(other->at, word.at) < 0.45)
            word.at.y -= 0.5;
    snprintf(word.text, sizeof word.text, "%s", text);
    effects_add(effects, word);
}

void effects_update(Effects *effects, double seconds)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < effects->all.count; i++) {
        /* However long a frame takes, each is drawn at least once. */
        effects->all.items[i].age += effects->all.items[i].begun ? seconds : 0;
        effects->all.items[i].begun = true;
        if (effects->all.items[i].age < effects->all.items[i].seconds)
            effects->all.items[kept++] = effects->all.items[i];
    }
    effects->all.count = kept;
}

static Layer layer_of(EffectType type)
{
    return type == EFFECT_STAIN ? LAYER_GROUND : type <= EFFECT_DROP ? LAYER_AIR : LAYER_BRIGHT;
}

static void draw_slash(const Effect *effect, Canvas *canvas, const Camera *camera, double gone)
{
    Point centre = camera_project(camera, effect->at, ATTACK_HEIGHT);
    double lead = point_angle(effect->at, effect->to) + blend(0.6, -0.9, sqrt(gone));
    for (int i = 0; i < 3; i++)
        canvas_arc(canvas, centre, effect->size * camera->scale, camera->scale * (0.14 - i * 0.045),
                   lead + i * 0.25, 0.25 + i * 0.25, colour_fade(effect->colour, 0.6 * (1 - gone)));
}

static void draw_heard(const Effect *effect, Canvas *canvas, const Camera *camera, Point listener,
                       double gone)
{
    Point centre = camera_project(camera, listener, ATTACK_HEIGHT);
    for (int i = 0; i < 3; i++)
        canvas_arc(canvas, centre, camera->scale * (1.7 + i * 0.17 - gone * 0.15),
                   camera->scale * 0.06, point_angle(listener, effect->at), 0.1 + i * 0.07,
                   colour_fade(effect->colour, 1 - gone));
}

static void draw(const Effect *effect, Canvas *canvas, const Camera *camera, Type *type,
                 Point listener)
{
    double gone = effect->age / effect->seconds, eased = 1 - (1 - gone) * (1 - gone),
           size = effect->size * camera->scale;
    Colour fading = colour_fade(effect->colour, 1 - gone),
           lasting = colour_fade(effect->colour, ramp(1, 0.65, gone));
    Point from = camera_project(camera, effect->at, ATTACK_HEIGHT),
          to = camera_project(camera, effect->to, ATTACK_HEIGHT);
    Point drifted = point_blend(effect->at, effect->to, eased);
    switch (effect->type) {
    case EFFECT_STAIN:
        canvas_oval(canvas, camera_project(camera, effect->to, 0), size, size * 0.7, 0.2, lasting);
        break;
    case EFFECT_PUFF:
        canvas_oval(canvas, camera_project(camera, drifted, gone * effect->size * 2),
                    size * (0.6 + eased), size * (0.6 + eased), 0.7, fading);
        break;
    case EFFECT_DROP:
        canvas_disc(canvas,
                    camera_project(camera, drifted, (1 - gone) * (ATTACK_HEIGHT + 2 * gone)), size,
                    lasting);
        break;
    case EFFECT_TRACER:
        canvas_line(canvas, from, to, size * 0.5, colour_fade(fading, 0.4));
        canvas_line(canvas, point_blend(from, to, gone),
                    point_blend(from, to, least(gone + 0.45, 1)), size, lasting);
        break;
    case EFFECT_FLASH:
        canvas_glow(canvas, from, size, fading);
        canvas_disc(canvas, from, size * 0.13 * (1 - gone), rgb(0xfff8dc));
        break;
    case EFFECT_SLASH:
        draw_slash(effect, canvas, camera, gone);
        break;
    case EFFECT_RING:
        canvas_ring(canvas, camera_project(camera, effect->at, 0.2), size * (0.2 + 0.8 * eased),
                    camera->scale * 0.055, fading);
        break;
    case EFFECT_HEARD:
        draw_heard(effect, canvas, camera, listener, gone);
        break;
    case EFFECT_WORD:
        type_draw(type, canvas, camera_project(camera, effect->at, 1.7 + eased * 0.8),
                  (Pen){clamp(camera->scale * 0.42, 13, 26), lasting, ALIGN_CENTRE, .bold = true,
                        .shadow = true},
                  effect->text);
        break;
    }
}

void effects_draw(const Effects *effects, Layer layer, Canvas *canvas, const Camera *camera,
                  Type *type, Point listener)
{
    for (uint32_t i = 0; i < effects->all.count; i++)
        if (layer_of(effects->all.items[i].type) == layer)
            draw(&effects->all.items[i], canvas, camera, type, listener);
}
