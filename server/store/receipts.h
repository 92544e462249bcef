/* receipts.h: which of a backend's changes to items have been made, by the keys that it gave them.
 * They are kept in the character's own record, so no commit, backup or restore can part a change
 * from its receipt. */
#pragma once
#include "store/archive.h"

enum {
    /* A character's oldest go when a new one is added, once there are too many or they are old. */
    RECEIPTS_MOST = 256,
    RECEIPTS_KEPT_MS = 24 * 60 * 60 * 1000,
};

/* The tick thread's. Both are by a character's field. Zeroed is empty. */
typedef struct {
    json_t *lists;  /* JSON's null for a stand-in, which is never written. */
    json_t *unsent; /* The lists that have changed since the last commit was cut. */
} Receipts;

/* Call it after the load, before the first commit. */
Receipts receipts_load(const Archive *archive);
void receipts_free(Receipts *receipts);

bool receipts_can_keep(const Receipts *receipts, const char *name);
/* The changes that were made under a key, or NULL. */
const json_t *receipts_find(const Receipts *receipts, const char *name, const char *key);
/* It copies the changes. */
void receipts_add(Receipts *receipts, const char *name, const char *key, const json_t *changes,
                  uint64_t unix_ms);

/* For a commit, which then owns it. NULL if nothing has changed. */
json_t *receipts_cut(Receipts *receipts);
/* Puts what was cut where the records are written from. */
void receipts_file(Archive *archive, json_t *cut);
