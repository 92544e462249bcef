/* figures.h: draws an actor by the `shape` of its look. */
#pragma once
#include "play/scene/cast.h"
#include "play/scene/style.h"

typedef struct {
    Canvas *canvas;
    const Camera *camera;
    double time;
    bool indoors;
} Stage;

/* Characters and their corpses. It notes where the eyes are. */
void figure_draw(const Stage *stage, Actor *actor, const Style *style);
/* Doors and props. False, having drawn nothing, for a shape that is not a thing's. */
bool thing_draw(const Stage *stage, const Actor *actor, const Style *style);
/* The parts of a thing that give light, which are drawn after the dark. */
void thing_shine(const Stage *stage, const Actor *actor, const Style *style);
