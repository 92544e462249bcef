/* effects.h: what is seen for a moment: tracers, slashes, dust, sounds and numbers. */
#pragma once
#include "base/memory.h"
#include "play/paint/camera.h"
#include "play/paint/type.h"

/* How high off the ground attacks fly, which is also where the pointer aims. */
#define ATTACK_HEIGHT 0.6

typedef enum {
    EFFECT_STAIN, /* On the ground, under everything. */
    EFFECT_PUFF,  /* It drifts to `to`, and swells. */
    EFFECT_DROP,  /* It flies to `to` in an arc. */
    EFFECT_TRACER,
    EFFECT_FLASH,
    EFFECT_SLASH, /* Around `at`, toward `to`. */
    EFFECT_RING,
    EFFECT_HEARD, /* A mark beside the listener that points to `at`. */
    EFFECT_WORD
} EffectType;

typedef struct {
    EffectType type;
    Point at, to;
    double size, seconds, age;
    Colour colour;
    char text[48];
    bool begun;
} Effect;

/* Zeroed is empty. Free its `all.items`. */
typedef struct {
    ARRAY(Effect) all;
    int draws; /* Of chance. */
} Effects;

/* When there are too many already, it is left out. */
void effects_add(Effects *effects, Effect effect);
/* Several like `effect`, each going its own way for up to `spread` cells. */
void effects_burst(Effects *effects, Effect effect, int count, double spread);
void effects_word(Effects *effects, Point at, const char *text, Colour colour);
void effects_update(Effects *effects, double seconds);

typedef enum { LAYER_GROUND, LAYER_AIR, LAYER_BRIGHT } Layer;

void effects_draw(const Effects *effects, Layer layer, Canvas *canvas, const Camera *camera,
                  Type *type, Point listener);
