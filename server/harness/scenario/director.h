/* director.h: turns a script into each step's commands. */
#pragma once
#include "harness/scenario/script.h"

typedef ARRAY(Command) Commands;
typedef struct Director Director;

/* Borrows the lines. The players are among the cast's first `listed` actors. */
Director *director_create(const ScriptLine *lines, uint32_t count, uint32_t listed);
void director_destroy(Director *director);

/* Sets the way that a player faces at first, which is otherwise east. */
void director_face(Director *director, uint32_t actor, Angle facing);

/* Appends the commands for the step of that moment, going by the scene before it. Players act in
 * the order of the lines, and then move. */
void director_direct(Director *director, const Scene *scene, Moment moment, Commands *commands);
