#include "store/books.h"

#include <stdlib.h>
#include <string.h>

const char *books_item_of(const char *field, size_t size)
{
    size_t prefix = strlen(BOOKS_FIELD_PREFIX);
    if (size < prefix || memcmp(field, BOOKS_FIELD_PREFIX, prefix) != 0)
        return NULL;
    /* Any name that a record's `items` can have. */
    json_t *name = strlen(field) == size ? json_string(field) : NULL;
    bool fine = name != NULL;
    json_decref(name);
    return fine ? field + prefix : NULL;
}

static bool is_column(json_t *column)
{
    const char *cause;
    json_t *count;
    json_object_foreach (column, cause, count)
        if (!json_is_integer(count) || json_integer_value(count) < 0)
            return false;
    return json_is_object(column);
}

json_t *books_read_page(const char *text, size_t size)
{
    json_t *page = json_loadb(text, size, JSON_REJECT_DUPLICATES, NULL);
    if (is_column(json_object_get(page, "made")) && is_column(json_object_get(page, "gone")))
        return page;
    json_decref(page);
    return NULL;
}

json_t *books_new_page(void)
{
    return json_pack("{s{} s{}}", "made", "gone");
}

int64_t books_sum(int64_t first, int64_t second)
{
    return first > INT64_MAX - second ? INT64_MAX : first + second;
}

void books_add_to_page(json_t *page, const char *cause, int64_t count)
{
    json_t *column = json_object_get(page, count > 0 ? "made" : "gone");
    int64_t before = json_integer_value(json_object_get(column, cause));
    json_object_set_new(column, cause, json_integer(books_sum(before, llabs(count))));
}

static uint64_t key_of(Booking booking)
{
    return (uint64_t)booking.item << 32 | (uint64_t)booking.account << 1 | (booking.count > 0);
}

void daybook_note(Daybook *daybook, Booking booking)
{
    uint32_t at;
    if (table_get(&daybook->index, key_of(booking), &at)) {
        daybook->bookings.items[at].count += booking.count;
        return;
    }
    table_put(&daybook->index, key_of(booking), daybook->bookings.count);
    ARRAY_PUSH(daybook->bookings, booking);
}

Bookings daybook_cut(Daybook *daybook)
{
    Bookings bookings = daybook->bookings;
    for (uint32_t i = 0; i < bookings.count; i++)
        table_remove(&daybook->index, key_of(bookings.items[i]));
    daybook->bookings = (Bookings){0};
    return bookings;
}

void daybook_free(Daybook *daybook)
{
    free(daybook->bookings.items);
    table_free(&daybook->index);
    *daybook = (Daybook){0};
}

Books books_create(void)
{
    return (Books){json_object(), json_object()};
}

void books_free(Books *books)
{
    json_decref(books->pages);
    json_decref(books->changed);
}

bool books_load_page(Books *books, const char *item, const char *text, size_t size)
{
    json_t *page = books_read_page(text, size);
    bool fine = page != NULL;
    json_object_set_new(books->pages, item, fine ? page : json_stringn_nocheck(text, size));
    return fine;
}

void books_enter(Books *books, const char *item, const char *cause, int64_t count)
{
    if (!count || json_is_string(json_object_get(books->pages, item)))
        return;
    if (!json_object_get(books->pages, item))
        json_object_set_new(books->pages, item, books_new_page());
    books_add_to_page(json_object_get(books->pages, item), cause, count);
    json_object_set_new(books->changed, item, json_null());
}

static const char *account_name(Account account)
{
    return account == ACCOUNT_GUEST      ? "guest"
           : account == ACCOUNT_CREATURE ? "creature"
                                         : cause_name((ItemCause)account);
}

void books_enter_all(Books *books, const Defs *defs, const Bookings *bookings)
{
    for (uint32_t i = 0; i < bookings->count; i++) {
        Booking booking = bookings->items[i];
        books_enter(books, defs->items.items[booking.item].name, account_name(booking.account),
                    booking.count);
    }
}

void books_encode(Books *books, Writes *writes)
{
    json_t *due = writes->whole ? books->pages : books->changed;
    for (void *at = json_object_iter(due); at; at = json_object_iter_next(due, at)) {
        const char *item = json_object_iter_key(at);
        const json_t *page = json_object_get(books->pages, item);
        char *dumped = json_is_string(page) ? NULL : json_dumps(page, JSON_COMPACT);
        const char *text = dumped ? dumped : json_string_value(page);
        size_t size = dumped ? strlen(dumped) : json_string_length(page);
        request_add(&writes->books, arena_format(&writes->arena, BOOKS_FIELD_PREFIX "%s", item));
        request_add_bytes(&writes->books, arena_copy(&writes->arena, text, size, 1), size);
        free(dumped);
    }
    json_object_clear(books->changed);
}
