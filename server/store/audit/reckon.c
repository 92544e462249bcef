/* reckon.c: the sums. It reads records by itself, and not as a server loads them, so that it counts
 * what is out of play too, and shares no mistake with the loader. */
#include <stdlib.h>
#include <string.h>

#include "store/audit/audit.h"
#include "store/books.h"

static json_t *item_named(json_t *reckoning, const char *name)
{
    json_t *items = json_object_get(reckoning, "items");
    if (!json_object_get(items, name))
        json_object_set_new(items, name,
                            json_pack("{s{} s{si si si} s{}}", "made", "held", "corpses", 0,
                                      "containers", 0, "characters", 0, "gone"));
    return json_object_get(items, name);
}

static void add_to(json_t *object, const char *key, int64_t count)
{
    int64_t before = json_integer_value(json_object_get(object, key));
    json_object_set_new(object, key, json_integer(books_sum(before, count)));
}

static void read_page(json_t *reckoning, Entry entry)
{
    const char *name = books_item_of(entry.field, entry.field_size);
    if (!name)
        return;
    json_t *item = item_named(reckoning, name);
    json_t *page = books_read_page(entry.value, entry.value_size);
    if (!page) {
        json_object_set_new(item, "malformed", json_true());
        return;
    }
    json_object_set(item, "made", json_object_get(page, "made"));
    json_object_set(item, "gone", json_object_get(page, "gone"));
    json_decref(page);
}

/* False if some of its items could not be counted. */
static bool count_record(json_t *reckoning, Part part, const json_t *record)
{
    const char *holder = part == PART_CHARACTERS                              ? "characters"
                         : json_is_true(json_object_get(record, "container")) ? "containers"
                                                                              : "corpses";
    json_t *items = json_object_get(record, "items");
    bool all = json_is_object(items);
    const char *name;
    json_t *count;
    json_object_foreach (items, name, count) {
        if (json_integer_value(count) > 0)
            add_to(json_object_get(item_named(reckoning, name), "held"), holder,
                   json_integer_value(count));
        else if (!json_is_integer(count) || json_integer_value(count) < 0)
            all = false;
    }
    return all;
}

static void note_unreadable(json_t *reckoning, Part part, Entry entry)
{
    bool printable = text_is_printable(entry.field, entry.field_size);
    json_array_append_new(json_object_get(reckoning, "unreadable"),
                          json_pack("{ss ss}", "key", backup_part_name(part), "field",
                                    printable ? entry.field : "(not text)"));
}

static bool count_part(json_t *reckoning, const BackupWorld *world, Part part, Text *error)
{
    for (uint32_t i = 0; i < world->parts[part].count; i++) {
        Entry entry = world->parts[part].items[i];
        json_t *record = json_loadb(entry.value, entry.value_size, JSON_REJECT_DUPLICATES, NULL);
        json_int_t format = json_integer_value(json_object_get(record, "format"));
        if (!count_record(reckoning, part, record))
            note_unreadable(reckoning, part, entry);
        json_decref(record);
        if (format > STORE_FORMAT) {
            text_add(error,
                     "%s, field `%.64s`: it has format %lld, and this gloam reads format %d; use "
                     "a newer gloam",
                     backup_part_name(part), entry.field, format, STORE_FORMAT);
            return false;
        }
    }
    return true;
}

int64_t audit_total(const json_t *item, const char *column)
{
    json_t *counts = json_object_get(item, column);
    int64_t total = 0;
    for (void *at = json_object_iter(counts); at; at = json_object_iter_next(counts, at))
        total = books_sum(total, json_integer_value(json_object_iter_value(at)));
    return total;
}

static void strike_balance(json_t *reckoning)
{
    const char *name;
    json_t *item;
    json_object_foreach (json_object_get(reckoning, "items"), name, item) {
        int64_t difference = books_sum(audit_total(item, "held"), audit_total(item, "gone")) -
                             audit_total(item, "made");
        json_object_set_new(item, "difference", json_integer(difference));
        add_to(reckoning, difference > 0 ? "surplus" : "missing", llabs(difference));
        if (difference || json_object_get(item, "malformed"))
            json_object_set_new(reckoning, "balanced", json_false());
    }
}

json_t *audit_reckon(const BackupWorld *world, Text *error)
{
    json_t *reckoning =
        json_pack("{sI sb si si s{} s[]}", "commit", (json_int_t)world->commit, "balanced", true,
                  "surplus", 0, "missing", 0, "items", "unreadable");
    for (uint32_t i = 0; i < world->parts[PART_META].count; i++)
        read_page(reckoning, world->parts[PART_META].items[i]);
    if (!count_part(reckoning, world, PART_CHARACTERS, error) ||
        !count_part(reckoning, world, PART_CORPSES, error)) {
        json_decref(reckoning);
        return NULL;
    }
    strike_balance(reckoning);
    return reckoning;
}

bool audit_is_balanced(const json_t *reckoning)
{
    return json_is_true(json_object_get(reckoning, "balanced"));
}

/* Takes the field out, and returns its page if it has a sound one. */
static json_t *take_page(Entries *meta, const char *field)
{
    for (uint32_t i = 0; i < meta->count; i++) {
        Entry entry = meta->items[i];
        if (backup_field_is(entry, field)) {
            meta->items[i] = meta->items[--meta->count];
            return books_read_page(entry.value, entry.value_size);
        }
    }
    return NULL;
}

void audit_write_off(Backup *backup, BackupWorld *world, json_t *reckoning)
{
    const char *name;
    json_t *item;
    json_object_foreach (json_object_get(reckoning, "items"), name, item) {
        int64_t difference = json_integer_value(json_object_get(item, "difference"));
        if (!difference && !json_object_get(item, "malformed"))
            continue;
        const char *field = arena_format(&backup->arena, BOOKS_FIELD_PREFIX "%s", name);
        json_t *page = take_page(&world->parts[PART_META], field);
        page = page ? page : books_new_page();
        if (difference)
            books_add_to_page(page, "write_off", difference);
        char *text = json_dumps(page, JSON_COMPACT);
        backup_add_entry(backup, &world->parts[PART_META],
                         (Entry){field, text, strlen(field), strlen(text)});
        free(text);
        json_decref(page);
    }
}
