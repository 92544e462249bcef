/* commit.h: what has changed in a world, and commits cut from that. The tick thread does both, so
 * it only copies here; the worker does the encoding. */
#pragma once
#include <jansson.h>

#include "access/ledger.h"
#include "sim/world.h"

typedef struct {
    uint64_t record;
    bool rotted;
} GoneCorpse;

/* One instant of a world. It points into nothing else, and never changes once it is cut. */
typedef struct {
    bool whole; /* It has every record, and replaces all that is stored. */
    uint64_t clock_ms, next_record;
    ARRAY(SavedCharacter) characters;
    Indexes character_ids; /* In the same order. */
    const bool *guests;
    ARRAY(SavedCorpse) corpses;
    ARRAY(GoneCorpse) gone;
    LedgerLines passes;
    Bookings bookings;             /* Since the commit before, even in a whole one. */
    const SavedProgress *progress; /* NULL unless it has changed. */
    json_t *receipts;              /* From receipts_cut. */
    Arena arena;
} Commit;

/* All that a world holds, for a reload and never for Redis: it has every character by id, guests
 * and unused entries too, and `guests` says which. */
Commit *commit_copy_world(const World *world);
void commit_destroy(Commit *commit); /* Accepts NULL. */

/* A character's place and vitals as of the last commit that had them. */
typedef struct {
    Vec position;
    Fix health, stamina, hunger;
    uint64_t last_action;
    bool changed; /* It is listed in `characters`. */
} CharacterMark;

typedef struct {
    uint64_t record;
    EntityId entity;
} ChangedCorpse;

/* What has changed since the last commit was cut. Each record is listed once, and a corpse that
 * comes and goes between two commits not at all, so however long Redis is away this is no larger
 * than the world now and the world last sent. Start with {.first_unsent = next_record}. */
typedef struct {
    uint64_t first_unsent;      /* No commit has had a corpse with this record or a later one. */
    ARRAY(CharacterMark) marks; /* By CharacterId. */
    Indexes characters;
    ARRAY(ChangedCorpse) corpses;
    Table corpse_by_record;
    ARRAY(GoneCorpse) gone;
    bool progress;
} Backlog;

/* Adds the changes of the step just taken. */
void backlog_note_step(Backlog *backlog, const World *world);
/* Adds those present whose place, vitals or last action differ from what was last sent. */
void backlog_note_vitals(Backlog *backlog, const World *world);

static inline uint32_t backlog_size(const Backlog *backlog)
{
    return backlog->characters.count + backlog->corpses.count + backlog->gone.count +
           backlog->progress;
}

/* Empties the backlog into a commit, which the caller owns. */
Commit *backlog_cut(Backlog *backlog, const World *world, bool whole);
void backlog_free(Backlog *backlog);
