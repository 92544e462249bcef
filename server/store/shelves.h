/* shelves.h: the inside of an Archive, which archive.c and reload.c share. */
#pragma once
#include "store/archive.h"
#include "store/books.h"
#include "store/record.h"

/* A record that is not in the world. It is written back as it is. */
typedef struct {
    const char *field, *value;
    size_t field_size, value_size;
} Shelved;

typedef ARRAY(Shelved) Shelf;

struct Archive {
    const Defs *defs;
    char *meta_key, *corpses_key, *characters_key;
    const Log *log;
    const char *world;
    Shelf corpses, characters;
    bool overflowed; /* Some of `corpses` are there only for want of room. */
    /* By field: the `rest` of each record in the world that has one. For a character, JSON's null
     * marks a stand-in that only guards a name, and is never written. */
    json_t *corpse_rests, *character_rests;
    json_t *progress_rest;
    json_t *guest_rests; /* What reloads have taken from guests, by the hash of their secrets. */
    Books books;
    uint32_t problems;
    Text scratch;
    Arena arena; /* Holds what is shelved. */
};

Shelved archive_shelve(Archive *archive, Shelf *shelf, Shelved record);
/* Adds it to `corpses`, which are the world's, or else shelves it. */
RecordVerdict archive_load_corpse(Archive *archive, RecordReader *reader, Shelved entry,
                                  SavedWorld *world, SavedCorpse *corpses);
void archive_report_unknown(Archive *archive, const char *key, Shelved entry, json_t *rest);
void archive_end_reports(Archive *archive);
/* Players took only what they could see, so unknown items stay behind. Rot takes everything. */
void archive_encode_gone(Archive *archive, GoneCorpse gone, bool whole, Writes *writes);
int archive_compare_corpses(const void *a, const void *b);
