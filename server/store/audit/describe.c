/* describe.c: a reckoning, for people. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "store/audit/audit.h"

enum { MOST_UNREADABLE_SHOWN = 20 };

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The caller frees its `items`. */
static Names sorted_keys(json_t *object)
{
    Names names = {0};
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        ARRAY_PUSH(names, json_object_iter_key(at));
    if (names.count)
        qsort((void *)names.items, names.count, sizeof *names.items, compare_names);
    return names;
}

/* Names come from Redis, and go to a terminal. */
static const char *shown(const char *name)
{
    return text_is_printable(name, strlen(name)) ? name : "(not text)";
}

static void add_causes(Text *out, const json_t *item, const char *column, const char *sign)
{
    json_t *counts = json_object_get(item, column);
    Names causes = sorted_keys(counts);
    for (uint32_t i = 0; i < causes.count; i++)
        text_add(out, "  %s%lld %s", sign,
                 json_integer_value(json_object_get(counts, causes.items[i])),
                 shown(causes.items[i]));
    free((void *)causes.items);
}

static void add_table(Text *out, const json_t *items, const Names *names)
{
    int width = (int)strlen("item");
    for (uint32_t i = 0; i < names->count; i++)
        width = MAX(width, (int)strlen(shown(names->items[i])));
    text_add(out, "  %-*s %9s %9s %9s  %s\n", width, "item", "made", "held", "gone", "by cause");
    for (uint32_t i = 0; i < names->count; i++) {
        const json_t *item = json_object_get(items, names->items[i]);
        text_add(out, "  %-*s %9" PRId64 " %9" PRId64 " %9" PRId64, width, shown(names->items[i]),
                 audit_total(item, "made"), audit_total(item, "held"), audit_total(item, "gone"));
        add_causes(out, item, "made", "+");
        add_causes(out, item, "gone", "-");
        text_add(out, "\n");
    }
}

static void add_fault(Text *out, const char *name, const json_t *item)
{
    json_int_t difference = json_integer_value(json_object_get(item, "difference"));
    if (json_object_get(item, "malformed"))
        text_add(out, "  %s: its page of the books is malformed\n", shown(name));
    else if (difference)
        text_add(out, "  %s: %lld %s\n", shown(name), llabs(difference),
                 difference > 0 ? "too many" : "missing");
}

static void add_unreadable(Text *out, const json_t *list)
{
    for (size_t i = 0; i < MIN(json_array_size(list), MOST_UNREADABLE_SHOWN); i++)
        text_add(out, "  %s, field `%.64s`: not all of its items can be counted\n",
                 json_string_value(json_object_get(json_array_get(list, i), "key")),
                 json_string_value(json_object_get(json_array_get(list, i), "field")));
    if (json_array_size(list) > MOST_UNREADABLE_SHOWN)
        text_add(out, "  and %zu more such records\n",
                 json_array_size(list) - MOST_UNREADABLE_SHOWN);
}

void audit_describe(const char *world, json_t *reckoning, Text *out)
{
    json_t *items = json_object_get(reckoning, "items");
    Names names = sorted_keys(items);
    text_add(out, "%s, at commit %lld: the books %s\n", world,
             json_integer_value(json_object_get(reckoning, "commit")),
             audit_is_balanced(reckoning) ? "balance" : "do not balance");
    if (names.count)
        add_table(out, items, &names);
    for (uint32_t i = 0; i < names.count; i++)
        add_fault(out, names.items[i], json_object_get(items, names.items[i]));
    add_unreadable(out, json_object_get(reckoning, "unreadable"));
    free((void *)names.items);
}
