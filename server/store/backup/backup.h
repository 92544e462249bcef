/* backup.h: stored worlds outside Redis. Records stay the text that was stored, so that nothing is
 * lost which this version or this content does not know. docs/backup.md has the file's format. */
#pragma once
#include <stdio.h>

#include "store/record.h"

#define BACKUP_FORMAT 1

/* A field of a hash, and its value. Both are terminated, and may hold any bytes. */
typedef struct {
    const char *field, *value;
    size_t field_size, value_size;
} Entry;

typedef ARRAY(Entry) Entries;

typedef enum { PART_META, PART_CHARACTERS, PART_CORPSES, PART_COUNT } Part;

/* The last word of the part's key. */
const char *backup_part_name(Part part);

typedef struct {
    const char *name;
    uint64_t commit, clock_ms, next_record;
    /* Of `meta`: all but the numbers above, and what tells of the holder. */
    Entries parts[PART_COUNT];
    /* The lines of `passes` that never lapse, less their time: which copy each name lives in. */
    Entries homes;
} BackupWorld;

/* Zeroed is empty. */
typedef struct {
    ARRAY(BackupWorld) worlds;
    Entries bans;
    Arena arena;
} Backup;

void backup_free(Backup *backup);

/* The pointer lasts until the next is added. Both copy what they are given. */
BackupWorld *backup_add_world(Backup *backup, const char *name);
void backup_add_entry(Backup *backup, Entries *entries, Entry entry);

bool backup_is_world_name(const char *name);
/* Whether a server would take it for one. If not, `problem` says why. */
bool backup_is_ban(Entry entry, Text *problem);
/* Whether both its field and its value are a LedgerDigest in hex. */
bool backup_is_home(Entry entry);
bool backup_field_is(Entry entry, const char *field);
/* Whether a field of `meta` is one that each commit writes anew. */
bool backup_is_stamp(Entry entry);

/* Judges an entry as a server that loads it would; of `meta`, only `progress` can be fine. Unless
 * it is fine, the reader's `problem` says why. `lacking` is set if the content lacks something
 * that it holds. */
RecordVerdict backup_judge(RecordReader *reader, Part part, Entry entry, bool *lacking);

/* Sorts the entries. False, with the cause in `error`, if one is newer than this version. */
bool backup_encode(Backup *backup, const Defs *defs, Text *out, Text *error);

/* Checks all of a file. False, with the first mistake in `error`. `lacking` gains the number of
 * records that hold something which the content lacks. */
bool backup_decode(FILE *in, const Defs *defs, Backup *backup, uint32_t *lacking, Text *error);
