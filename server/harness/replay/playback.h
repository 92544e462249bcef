/* playback.h: one recording, played a step at a time and checked as it goes. */
#pragma once
#include "record/format.h"
#include "record/pack.h"

typedef struct Playback Playback;

typedef enum {
    PLAYED_OPENING, /* The game has been made, or taken from its checkpoint. */
    PLAYED_STEP,
    PLAYED_RELOAD,
    /* Nothing follows these. */
    PLAYED_ALL,
    PLAYED_TO_CUT,
    PLAYED_SO_FAR, /* A server is still writing the file. */
    PLAYED_ASTRAY, /* The game differs from the one that was recorded. */
    PLAYED_BADLY,  /* The file cannot be read, or is damaged. */
} Played;

static inline bool played_out(Played played)
{
    return played >= PLAYED_ALL;
}

typedef struct {
    EntityId was, is;
} Succession;

typedef struct {
    RecordingHead head;            /* Zeroed until it has been read. */
    const Game *game;              /* NULL while skimming. */
    Commands commands;             /* Of the last step. */
    ARRAY(Succession) successions; /* The ids of the living, before and after the last reload. */
    uint32_t tick;
    uint64_t unix_ms, world_ms; /* Of the last step. */
    uint32_t steps, reloads, hashes;
    uint32_t agreed_tick; /* The last whose hash was checked. */
    uint64_t hash;        /* That hash. */
    uint64_t bytes;
    RecordingEnd end; /* After PLAYED_ALL. */
    Text trouble;     /* After PLAYED_ASTRAY and PLAYED_BADLY. */
} PlaybackState;

Playback *playback_open(const char *path);
void playback_close(Playback *playback);

/* From now on it only reads, which is far quicker, and runs and checks no game. */
void playback_skim(Playback *playback);

Played playback_next(Playback *playback);
/* It changes with each playback_next. */
const PlaybackState *playback_state(const Playback *playback);
