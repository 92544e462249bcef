/* ledger.h: what a world remembers of who came in: the tokens that are spent, and each player's
 * right to rejoin. Both are digests that lapse by the wall clock, so they lie beside the simulation
 * and not in it. A first copy's also has the copy that each name lives in. The game port writes
 * them, and the store commits them with the world.
 *
 * It is the tick thread's. Times are Unix seconds. */
#pragma once
#include "base/memory.h"
#include "base/table.h"

enum { LEDGER_DIGEST_BYTES = 16 };
/* The `until` of a name's home, and of no other line: the last second of the year 9999. */
#define LEDGER_FOR_EVER 253402300799

typedef struct {
    uint8_t bytes[LEDGER_DIGEST_BYTES];
} LedgerDigest;

typedef struct {
    LedgerDigest key, value;
    uint64_t until; /* It counts before this time. In a list of changes, 0 says that it is gone. */
} LedgerLine;

typedef ARRAY(LedgerLine) LedgerLines;

/* Zeroed is empty. However long Redis is away, it holds no more than the lines that count and
 * those that Redis was last sent. */
typedef struct {
    ARRAY(struct LedgerRow) rows;
    Table row_by_key;
    uint32_t changed; /* How many rows differ from what Redis was sent. */
} Ledger;

void ledger_free(Ledger *ledger);

/* NULL if there is none, or it has lapsed. Valid until the next change. */
const LedgerLine *ledger_find(const Ledger *ledger, LedgerDigest key, uint64_t now);
void ledger_put(Ledger *ledger, LedgerLine line);
void ledger_remove(Ledger *ledger, LedgerDigest key);
/* One of `rows.count` lines, which may have lapsed. */
const LedgerLine *ledger_line(const Ledger *ledger, uint32_t index);
/* Removes what has lapsed. */
void ledger_sweep(Ledger *ledger, uint64_t now);

/* Adds a line that Redis has. */
void ledger_restore(Ledger *ledger, LedgerLine line);
/* Appends what has changed since the last cut, or with `whole` every line that is there. */
void ledger_cut(Ledger *ledger, bool whole, LedgerLines *lines);
