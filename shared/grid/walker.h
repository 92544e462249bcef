/* walker.h: one tick of a player's movement. Clients predict with this very code. */
#pragma once
#include "grid/grid.h"

/* The numbers go on the wire. A creature's run is GAIT_SPRINT. */
typedef enum { GAIT_SNEAK, GAIT_WALK, GAIT_SPRINT, GAIT_COUNT } Gait;

typedef struct {
    Fix speed[GAIT_COUNT]; /* Cells a tick. */
    Fix radius;            /* Half the side of the body's square; under half a cell. */
    /* Stamina runs from 0 to FIX_ONE. */
    Fix stamina_drain;   /* Each tick of sprinting. */
    Fix stamina_recover; /* Each tick of anything else. */
    Fix stamina_resume;  /* What a winded player needs before sprinting again. */
} WalkerRules;

typedef struct {
    Vec position;
    Fix stamina;
    bool winded;
    Vec push; /* Being knocked back: cells a tick, in place of the player's own movement. */
    uint32_t push_ticks;
} Walker;

typedef struct {
    bool moving;
    Angle direction;
    Gait gait;
} WalkerInput;

/* Returns the gait used, which is a walk when the player is too winded to sprint. */
Gait walker_step(Walker *walker, const WalkerRules *rules, const Grid *grid, WalkerInput input);

/* Moves a square body, which slides along what it meets and eases round the edge of a doorway. */
Vec walker_slide(const Grid *grid, Vec position, Vec step, Fix radius);
