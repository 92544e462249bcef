/* format.h: a recording's file. docs/replay.md describes it for those who read it with other tools.
 *
 * After the magic and the format's number come blocks. Their bodies, end to end, are one zstd
 * stream that is flushed at the end of each, and that stream holds the records. */
#pragma once
#include "base/codec.h"
#include "sim/world.h"

#define RECORDING_MAGIC "GLOAMREC"
#define RECORDING_ENDING ".gloamrec"

enum {
    RECORDING_FORMAT = 1,
    RECORDING_MAGIC_BYTES = 8,
    RECORDING_LEAD_BYTES = RECORDING_MAGIC_BYTES + 4,
    /* The body's size; the CRC-32 of all bodies so far; the CRC-32 of those eight bytes. */
    BLOCK_HEAD_BYTES = 12,
    BLOCK_MOST_PLAIN = 1 << 20,
    BLOCK_MOST_BODY = 2 << 20,
    RECORD_MOST_BYTES = 256 << 20,
    RECORDING_WINDOW_BITS = 20,
};

/* A record is its type, its size and its body. The numbers are in files. */
typedef enum {
    RECORD_HEAD,       /* A RecordingHead. */
    RECORD_CONTENT,    /* A capsule, for the next record to use. */
    RECORD_CREATE,     /* The seed, and the room for corpses. */
    RECORD_CHECKPOINT, /* In place of RECORD_CREATE, for a world that has been running. */
    RECORD_RELOAD,     /* The SavedWorld that game_reload was given. */
    RECORD_CLOCK,      /* A RecordingClock, from which the times of later ticks follow. */
    RECORD_STEP,       /* The commands, and the step's mark. */
    RECORD_HASH,       /* Of the game as it stands. */
    RECORD_END,        /* A RecordingEnd. */
    RECORD_TYPE_COUNT
} RecordType;

typedef struct {
    char version[64], world[256];
    uint32_t tick_rate, tick; /* The tick before the first step. */
    uint64_t unix_ms;
} RecordingHead;

typedef struct {
    uint32_t tick;
    uint64_t unix_ms, world_ms;
} RecordingClock;

/* The numbers are in files. */
typedef enum { END_CONTINUED, END_STOPPED, END_LOST, END_DROPPED, END_COUNT } RecordingEnd;

void format_head(Codec *codec, RecordingHead *head);
void format_clock(Codec *codec, RecordingClock *clock);

/* Starts a record of `size` bytes, which the caller adds. */
void format_begin(Text *out, RecordType type, uint32_t size);

/* A byte that sums up the last step's events and the players' places. It is far cheaper than the
 * hash, so every step has one, and it shows in which tick a replay went astray. */
uint8_t format_mark(const World *world);

void format_put_u32(uint8_t *at, uint32_t value);
uint32_t format_get_u32(const uint8_t *at);

/* 2026-12-25T09:15:00.250Z */
typedef struct {
    char text[40];
} TimeText;
TimeText format_time(uint64_t unix_ms);
