/* archive.h: turns stored records into a SavedWorld, and commits into stored records. In between
 * it keeps all that was stored and that the simulation cannot hold, so that no write loses it. */
#pragma once
#include "store/commit.h"
#include "store/keys.h"

/* A SavedWorld and its memory. Zeroed is empty. */
typedef struct {
    SavedWorld world;
    Arena arena;
} Loaded;

typedef struct Archive Archive;

/* Borrows all three. */
Archive *archive_create(const Defs *defs, const Keys *keys, const Log *log);
void archive_destroy(Archive *archive); /* Accepts NULL. */

/* Call it once, with `loaded` holding the stored clock and id counter. It logs what it cannot
 * use. False, with the cause in `error`, if a record has a newer format or the progress is
 * malformed. */
bool archive_load(Archive *archive, const StoredRecords *records, Loaded *loaded, Text *error);

/* Call it once for each commit, in order. */
void archive_encode(Archive *archive, const Commit *commit, Writes *writes);
