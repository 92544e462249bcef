/* recorder.h: the thread that writes a server's recordings. Twice a second it takes what the tick
 * thread has added, which never waits for the disk: what cannot be held is refused. */
#pragma once
#include <stdatomic.h>

#include "base/log.h"
#include "base/text.h"

typedef struct Recorder Recorder;
typedef struct Reel Reel; /* One file. */

typedef struct {
    const char *folder;
    uint64_t most_bytes;
    uint32_t file_ms, hash_ms; /* Of world time: how often a file is begun, and a hash taken. */
    const Log *log;
} RecorderOptions;

/* It copies the options, the folder's name and the Log. NULL after logging why. */
Recorder *recorder_start(const RecorderOptions *options);
/* Close every reel first. It gives the disk 2 s, and then leaves without it. Accepts NULL. */
void recorder_stop(Recorder *recorder);
const RecorderOptions *recorder_options(const Recorder *recorder);

/* Whether more may be added now, to any reel. */
bool recorder_has_room(Recorder *recorder);

/* Bytes that never change, and that several threads may hold. */
typedef struct {
    Text bytes;
    atomic_uint holders;
} Parcel;

/* Takes the bytes over, and leaves the Text empty. */
Parcel *parcel_wrap(Text *bytes);
void parcel_drop(Parcel *parcel); /* Accepts NULL. */

Reel *reel_open(Recorder *recorder, const char *world, uint64_t unix_ms);
/* The recorder writes the rest, and then frees it. */
void reel_close(Reel *reel);

/* The first copies; the second holds the parcel, and suits what is large. */
void reel_add(Reel *reel, const Text *bytes);
void reel_add_parcel(Reel *reel, Parcel *parcel);
/* Call it once the reel has all that a replay starts from. None of it is written before. */
void reel_release(Reel *reel);

typedef enum {
    REEL_FINE,
    REEL_FULL,   /* It has had its share of the folder. */
    REEL_FAILED, /* That has been logged. */
} ReelState;

ReelState reel_state(const Reel *reel);
