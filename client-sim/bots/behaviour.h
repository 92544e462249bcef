/* behaviour.h: what a bot does with its life. It knows only what the protocol tells it. */
#pragma once
#include <stddef.h>

#include "bots/pilot.h"

typedef struct {
    const char *name;
    size_t memory_size; /* Each bot gets this much, zeroed at the start of each life. */
    /* Called once a tick while the bot is alive. */
    void (*think)(Pilot *pilot, void *memory);
} Behaviour;

extern const Behaviour behaviour_walk, behaviour_hunt, behaviour_hide;
enum { BEHAVIOUR_COUNT = 3 };

/* NULL past the last. */
const Behaviour *behaviour_at(size_t index);
