/* record.h: a corpse, a character or a world's progress as the JSON that is stored.
 * docs/storage.md has the format. */
#pragma once
#include <jansson.h>

#include "base/text.h"
#include "sim/saved.h"

#define STORE_FORMAT 1
/* Lua counts exactly only to 2^53, and the ids that follow a stored one must stay below that. */
#define RECORD_MAX_ID (UINT64_C(1) << 52)

typedef enum {
    RECORD_FINE,
    RECORD_UNKNOWN_KIND,
    RECORD_MALFORMED,
    RECORD_NEWER,
} RecordVerdict;

/* Set `defs` and `arena`; the rest is the outcome of the last read. Free `problem` when done. */
typedef struct {
    const Defs *defs;
    Arena *arena; /* Takes the holdings. */
    Text problem; /* Unless the record is fine. */
    /* A fine record with its known items and flags taken out, if it holds items, flags or fields
     * that this server does not know; otherwise NULL. The caller owns it. */
    json_t *rest;
} RecordReader;

/* Leaves the corpse's `record` alone, since that is the name of its field. */
RecordVerdict record_read_corpse(RecordReader *reader, const char *text, size_t size,
                                 SavedCorpse *corpse);
RecordVerdict record_read_character(RecordReader *reader, const char *text, size_t size,
                                    SavedCharacter *character);
RecordVerdict record_read_progress(RecordReader *reader, const char *text, size_t size,
                                   SavedProgress *progress);

/* These append to `out`. `rest` is what a read of the same record left, or NULL. */
void record_write_corpse(const Defs *defs, const SavedCorpse *corpse, json_t *rest, Text *out);
void record_write_character(const Defs *defs, const SavedCharacter *character, json_t *rest,
                            Text *out);
void record_write_progress(const SavedProgress *progress, json_t *rest, Text *out);
void record_write_rest(const json_t *rest, Text *out);

/* The unknown items in a `rest`, as an object of counts by name. */
json_t *record_unknown_items(const json_t *rest);
json_t *record_unknown_flags(const json_t *rest);

/* The field that a character is stored under: the name with its ASCII letters in lower case. */
void record_character_field(const char *name, char field[NAME_MAX_BYTES + 1]);
bool record_is_name(const char *bytes, size_t size);
/* Decimal digits with no leading zero. */
bool record_read_number(const char *bytes, size_t size, uint64_t *number);
bool record_can_be_a_corpse(const Defs *defs, KindId kind);
/* These are false for a value that a record may not have. */
bool record_facing(double degrees, Angle *facing);
bool record_secret_hash(const char *hex, size_t size, uint8_t hash[SECRET_HASH_BYTES]);
