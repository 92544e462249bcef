#include "access/ledger.h"

#include <stdlib.h>
#include <string.h>

typedef struct LedgerRow {
    LedgerLine line;
    bool changed, stored;
} Row;

void ledger_free(Ledger *ledger)
{
    free(ledger->rows.items);
    table_free(&ledger->row_by_key);
    *ledger = (Ledger){0};
}

/* Keys are digests of what a key's or a password's holder chose, so half of one tells them apart.
 */
static uint64_t short_key(LedgerDigest key)
{
    uint64_t half;
    memcpy(&half, key.bytes, sizeof half);
    return half;
}

static Row *find_row(const Ledger *ledger, LedgerDigest key)
{
    uint32_t at;
    return table_get(&ledger->row_by_key, short_key(key), &at) ? &ledger->rows.items[at] : NULL;
}

static Row *row_for(Ledger *ledger, LedgerDigest key)
{
    if (!find_row(ledger, key)) {
        table_put(&ledger->row_by_key, short_key(key), ledger->rows.count);
        ARRAY_PUSH(ledger->rows, (Row){.line.key = key});
    }
    return find_row(ledger, key);
}

static void mark(Ledger *ledger, Row *row, bool changed)
{
    ledger->changed += (uint32_t)changed - row->changed;
    row->changed = changed;
}

/* The last row takes its place. */
static void drop(Ledger *ledger, Row *row)
{
    mark(ledger, row, false);
    uint64_t key = short_key(row->line.key);
    *row = ledger->rows.items[--ledger->rows.count];
    table_put(&ledger->row_by_key, short_key(row->line.key), (uint32_t)(row - ledger->rows.items));
    table_remove(&ledger->row_by_key, key);
}

static void end_row(Ledger *ledger, Row *row)
{
    row->line.until = 0;
    if (row->stored)
        mark(ledger, row, true);
    else
        drop(ledger, row);
}

const LedgerLine *ledger_find(const Ledger *ledger, LedgerDigest key, uint64_t now)
{
    const Row *row = find_row(ledger, key);
    return row && now < row->line.until ? &row->line : NULL;
}

void ledger_put(Ledger *ledger, LedgerLine line)
{
    Row *row = row_for(ledger, line.key);
    row->line = line;
    mark(ledger, row, true);
}

void ledger_remove(Ledger *ledger, LedgerDigest key)
{
    Row *row = find_row(ledger, key);
    if (row)
        end_row(ledger, row);
}

const LedgerLine *ledger_line(const Ledger *ledger, uint32_t index)
{
    return &ledger->rows.items[index].line;
}

void ledger_sweep(Ledger *ledger, uint64_t now)
{
    for (uint32_t i = ledger->rows.count; i-- > 0;)
        if (ledger->rows.items[i].line.until <= now)
            end_row(ledger, &ledger->rows.items[i]);
}

void ledger_restore(Ledger *ledger, LedgerLine line)
{
    Row *row = row_for(ledger, line.key);
    row->line = line;
    row->stored = true;
}

void ledger_cut(Ledger *ledger, bool whole, LedgerLines *lines)
{
    for (uint32_t i = ledger->rows.count; i-- > 0 && (whole || ledger->changed);) {
        Row *row = &ledger->rows.items[i];
        if (whole ? row->line.until != 0 : row->changed)
            ARRAY_PUSH(*lines, row->line);
        mark(ledger, row, false);
        row->stored = true;
        if (row->line.until == 0)
            drop(ledger, row);
    }
}
