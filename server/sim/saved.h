/* saved.h: a stored world, as the simulation takes it back. */
#pragma once
#include "sim/character.h"

/* Of `count`, `lent` came with a starting kit. Those can be used, but never pass to another
 * holder, so that dying and respawning makes nothing that lasts. */
typedef struct {
    ItemId item;
    int32_t count, lent;
} Holding;

typedef struct {
    const char *name;
    Fix value;
} SavedFlag;

typedef struct {
    char name[NAME_MAX_BYTES + 1];
    uint8_t secret_hash[SECRET_HASH_BYTES];
    bool dead;
    Vec position; /* Any value is safe: the nearest cell that can be reached is used. */
    Fix health, stamina, hunger;
    uint64_t last_action;
    const Holding *items;
    uint32_t item_count;
    const SavedFlag *flags;
    uint32_t flag_count;
} SavedCharacter;

typedef struct {
    uint64_t record;
    KindId kind;
    Vec position; /* As for a character. */
    Angle facing;
    uint64_t rots_at_ms; /* 0 for a container. */
    bool container;
    const Holding *items;
    uint32_t item_count;
} SavedCorpse;

/* A door that is not locked or unlocked as the map has it. */
typedef struct {
    Cell cell;
    bool locked;
} SavedLock;

/* Zeroed is a new world's. */
typedef struct {
    const SavedFlag *flags;
    uint32_t flag_count;
    const SavedLock *locks;
    uint32_t lock_count;
    const char *rules_state, *objective; /* Either may be NULL. */
} SavedProgress;

typedef struct {
    uint64_t clock_ms;
    SavedProgress progress;
    uint64_t next_record;
    const SavedCharacter *characters; /* No two share a name. Each one's index becomes its id. */
    uint32_t character_count;
    const SavedCorpse *corpses; /* In the order of their records. */
    uint32_t corpse_count;
} SavedWorld;
