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

/* Borrows the definitions, the log and the keys' `world`. */
Archive *archive_create(const Defs *defs, const Keys *keys, const Log *log);
void archive_destroy(Archive *archive); /* Accepts NULL. */

/* Call it once, with `loaded` holding the stored clock and id counter. It logs what it cannot
 * use. False, with the cause in `error`, if a record has a newer format or the progress is
 * malformed. */
bool archive_load(Archive *archive, const StoredRecords *records, Loaded *loaded, Text *error);

/* Goes over to other definitions, as if `all` had been stored and loaded again: what they lack is
 * put by, and what was put by and they have comes back. Characters keep their order. `all` is from
 * commit_copy_world, with the corpses that have gone since the last commit, and `loaded` borrows
 * from it. The next commit must be a whole one. */
void archive_reload(Archive *archive, const Defs *defs, const Commit *all, Loaded *loaded);

/* After a load or a reload: puts by the corpses beyond `most`, and logs that. */
void archive_limit_corpses(Archive *archive, Loaded *loaded, uint32_t most);

/* Call it once for each commit, in order. `writes` borrows nothing. */
void archive_encode(Archive *archive, const Commit *commit, Writes *writes);
