/* sound.h: whether what was read from a recording fits together. The simulation trusts its own
 * state and the store, so it does not look for an index that leads nowhere or a list that loops.
 *
 * Each member is already within its own range: see members.h. Each function fails the codec with
 * the flaw that it finds, and returns whether all is still well. */
#pragma once
#include "record/pack.h"

/* Beyond any map, and half of what a Fix holds. */
#define SOUND_FARTHEST (FIX_MAX / 2)

static inline bool sound_place(Vec place)
{
    return MIN(place.x, place.y) >= -SOUND_FARTHEST && MAX(place.x, place.y) <= SOUND_FARTHEST;
}

/* Each relies on those before it. */
bool sound_world(Codec *codec, const World *world);
bool sound_ai(Codec *codec, const struct Ai *ai);
bool sound_nav(Codec *codec, const struct Ai *ai);

/* Those of the world's next step. */
bool sound_commands(Codec *codec, const Commands *commands, const World *world);
/* It names only what the content has. For a reload, `old` is the world that it was taken from. */
bool sound_saved(Codec *codec, const SavedWorld *saved, const Defs *defs, const World *old);

/* For this folder: a set of the numbers under a bound, each of which can be taken once. */
typedef struct {
    bool *taken;
    uint32_t bound, count;
} Tickets;

Tickets tickets_create(uint32_t bound);
/* False for one that is out of bounds or already taken. */
bool tickets_take(Tickets *tickets, uint32_t number);
/* Frees them, and returns whether all were taken. */
bool tickets_close(Tickets *tickets);
