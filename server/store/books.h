/* books.h: how many of each item have come into a world's stored records and gone from them, by
 * cause. Each item has a page, which is a field of `meta`. docs/storage.md has the format.
 *
 * The totals are sums of what the simulation reported, and never of what the records hold. That is
 * why comparing the two proves something. */
#pragma once
#include <jansson.h>

#include "sim/world.h"
#include "store/keys.h"

#define BOOKS_FIELD_PREFIX "item:"

/* The item whose page a field of `meta` is, or NULL. `field` is terminated. */
const char *books_item_of(const char *field, size_t size);
/* NULL if it is malformed. The caller releases it. */
json_t *books_read_page(const char *text, size_t size);
json_t *books_new_page(void);
/* A positive count was made, and a negative one is gone. */
void books_add_to_page(json_t *page, const char *cause, int64_t count);
/* Of counts that are not negative. It stops at the greatest. */
int64_t books_sum(int64_t first, int64_t second);

/* Bookings that await a commit: one for each item, cause and direction, however long they wait.
 * Zeroed is empty. */
typedef struct {
    Bookings bookings;
    Table index;
} Daybook;

void daybook_note(Daybook *daybook, Booking booking);
/* Empties it. The caller frees the bookings' `items`. */
Bookings daybook_cut(Daybook *daybook);
void daybook_free(Daybook *daybook);

typedef struct {
    json_t *pages;   /* By item. One that is malformed is a string, and is kept as it is. */
    json_t *changed; /* Its keys are the items whose pages the next commit must write. */
} Books;

Books books_create(void);
void books_free(Books *books);
/* False if the page is malformed. */
bool books_load_page(Books *books, const char *item, const char *text, size_t size);
void books_enter(Books *books, const char *item, const char *cause, int64_t count);
void books_enter_all(Books *books, const Defs *defs, const Bookings *bookings);
/* Adds the pages that have changed, or to a whole commit all of them. */
void books_encode(Books *books, Writes *writes);
