/* ids.h: indexes into the tables of a Defs. They mean nothing outside it: what is stored, or
 * outlives a reload, goes by name. */
#pragma once
#include <stdint.h>

typedef uint16_t KindId;
typedef uint16_t ItemId;
typedef uint16_t StateId;  /* A public state: "patrol", "combat.cover". */
typedef uint16_t CueId;    /* Something for clients to play or show: "wind_up". */
typedef uint16_t ReasonId; /* Why a state changed: "detects enemy". */

#define NO_ID UINT16_MAX

typedef struct {
    ItemId item;
    int32_t count;
} Stack;
