/* table.h: a hash table from 64-bit keys to 32-bit values. Zeroed is empty.
 *
 * It is walked only to be copied, so nothing can come to depend on its order. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    struct TableRow *rows;
    uint32_t count, capacity;
} Table;

/* `value` may be NULL. */
bool table_get(const Table *table, uint64_t key, uint32_t *value);
void table_put(Table *table, uint64_t key, uint32_t value);
void table_remove(Table *table, uint64_t key);
/* The next row, in no order that means anything. Start with `at` at 0, and call it `count` times.
 */
void table_copy_next(const Table *table, uint32_t *at, uint64_t *key, uint32_t *value);
/* Asks the cache for all of a small one. */
void table_prefetch(const Table *table);
/* Empties it and keeps its memory. */
void table_clear(Table *table);
void table_free(Table *table);
