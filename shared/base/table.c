#include "base/table.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/prefetch.h"
#include "base/rng.h"

struct TableRow {
    uint64_t key;
    uint32_t value;
    bool used;
};

static uint32_t home_of(const Table *table, uint64_t key)
{
    return (uint32_t)rng_scramble(key) & (table->capacity - 1);
}

/* The key's row, or the free one where it would go. */
static struct TableRow *probe(const Table *table, uint64_t key)
{
    uint32_t at = home_of(table, key);
    while (table->rows[at].used && table->rows[at].key != key)
        at = (at + 1) & (table->capacity - 1);
    return &table->rows[at];
}

bool table_get(const Table *table, uint64_t key, uint32_t *value)
{
    if (table->count == 0)
        return false;
    const struct TableRow *row = probe(table, key);
    if (row->used && value)
        *value = row->value;
    return row->used;
}

static void grow(Table *table)
{
    Table old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : 16;
    table->rows = NEW(struct TableRow, table->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.rows[i].used)
            *probe(table, old.rows[i].key) = old.rows[i];
    free(old.rows);
}

void table_put(Table *table, uint64_t key, uint32_t value)
{
    if (table->count >= table->capacity / 2)
        grow(table);
    struct TableRow *row = probe(table, key);
    table->count += !row->used;
    *row = (struct TableRow){key, value, true};
}

void table_remove(Table *table, uint64_t key)
{
    if (!table_get(table, key, NULL))
        return;
    uint32_t mask = table->capacity - 1;
    uint32_t hole = (uint32_t)(probe(table, key) - table->rows);
    /* Pull later rows back over the hole, so that no probe is cut short. */
    for (uint32_t at = (hole + 1) & mask; table->rows[at].used; at = (at + 1) & mask) {
        if (((at - home_of(table, table->rows[at].key)) & mask) >= ((at - hole) & mask)) {
            table->rows[hole] = table->rows[at];
            hole = at;
        }
    }
    table->rows[hole].used = false;
    table->count--;
}

void table_copy_next(const Table *table, uint32_t *at, uint64_t *key, uint32_t *value)
{
    while (!table->rows[*at].used)
        ++*at;
    *key = table->rows[*at].key;
    *value = table->rows[(*at)++].value;
}

void table_prefetch(const Table *table)
{
    if (table->capacity && table->capacity <= 256)
        prefetch_bytes(table->rows, table->capacity * sizeof *table->rows);
}

void table_clear(Table *table)
{
    if (table->count)
        memset(table->rows, 0, table->capacity * sizeof *table->rows);
    table->count = 0;
}

void table_free(Table *table)
{
    free(table->rows);
    *table = (Table){0};
}
