/* sweep.h: settles most lines from a grid's marks, a whole row of cells at a time. */
#pragma once
#include "grid/grid.h"

typedef enum {
    SWEEP_CLEAR,   /* It touches no cell with one of the flags, even at a corner. */
    SWEEP_STOPPED, /* It passes through the inside of one, which holds neither of its ends. */
    SWEEP_UNSURE,  /* Only the exact walk can tell. */
} Sweep;

Sweep sweep_line(const Grid *grid, Vec from, Vec to, uint8_t stops);
