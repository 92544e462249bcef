/* pages.h: huge pages, which spare the processor most look-ups of where a page is. Where the system
 * grants none, nothing else changes. */
#pragma once
#include <stddef.h>

/* As memory_new, for a table that is read all over. A large one is rounded up to huge pages. */
void *pages_new(size_t count, size_t size) __attribute__((returns_nonnull));
#define NEW_TABLE(type, count) ((type *)pages_new((count), sizeof(type)))

/* Asks for them under all but the start of a block, so that a pool which is reserved generously
 * and little used stays small. */
void pages_advise(void *block, size_t bytes);
