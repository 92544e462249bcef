#include "store/receipts.h"

#include <string.h>

#include "store/shelves.h"

#define FIELD "receipts"

Receipts receipts_load(const Archive *archive)
{
    Receipts receipts = {.lists = json_object()};
    const char *field;
    json_t *rest;
    json_object_foreach (archive->character_rests, field, rest) {
        json_t *list = json_object_get(rest, FIELD);
        if (json_is_null(rest) || json_is_array(list))
            json_object_set_new(receipts.lists, field, list ? json_copy(list) : json_null());
    }
    return receipts;
}

void receipts_free(Receipts *receipts)
{
    json_decref(receipts->lists);
    json_decref(receipts->unsent);
    *receipts = (Receipts){0};
}

static json_t *list_of(const Receipts *receipts, const char *name)
{
    char field[NAME_MAX_BYTES + 1];
    record_character_field(name, field);
    return json_object_get(receipts->lists, field);
}

bool receipts_can_keep(const Receipts *receipts, const char *name)
{
    const json_t *list = list_of(receipts, name);
    return !json_is_null(list);
}

const json_t *receipts_find(const Receipts *receipts, const char *name, const char *key)
{
    const json_t *list = list_of(receipts, name);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *receipt = json_array_get(list, i);
        const char *its = json_string_value(json_object_get(receipt, "key"));
        if (its && strcmp(its, key) == 0)
            return json_object_get(receipt, "items");
    }
    return NULL;
}

static bool is_old(const json_t *receipt, uint64_t unix_ms)
{
    return json_integer_value(json_object_get(receipt, "at_ms")) <
           (json_int_t)unix_ms - RECEIPTS_KEPT_MS;
}

void receipts_add(Receipts *receipts, const char *name, const char *key, const json_t *changes,
                  uint64_t unix_ms)
{
    char field[NAME_MAX_BYTES + 1];
    record_character_field(name, field);
    if (!json_object_get(receipts->lists, field))
        json_object_set_new(receipts->lists, field, json_array());
    json_t *list = json_object_get(receipts->lists, field);
    while (json_array_size(list) >= RECEIPTS_MOST ||
           (json_array_size(list) && is_old(json_array_get(list, 0), unix_ms)))
        json_array_remove(list, 0);
    json_array_append_new(list, json_pack("{ss so sI}", "key", key, "items",
                                          json_deep_copy(changes), "at_ms", (json_int_t)unix_ms));
    if (!receipts->unsent)
        receipts->unsent = json_object();
    /* A receipt never changes, so the two threads may share it. They may not share a list. */
    json_object_set_new(receipts->unsent, field, json_copy(list));
}

json_t *receipts_cut(Receipts *receipts)
{
    json_t *cut = receipts->unsent;
    receipts->unsent = NULL;
    return cut;
}

void receipts_file(Archive *archive, json_t *cut)
{
    const char *field;
    json_t *list;
    json_object_foreach (cut, field, list) {
        if (!json_object_get(archive->character_rests, field))
            json_object_set_new(archive->character_rests, field, json_object());
        json_object_set(json_object_get(archive->character_rests, field), FIELD, list);
    }
}
