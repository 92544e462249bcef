/* encode.c: a backup as JSON. Each record has a line of its own, in a fixed order, so that grep and
 * diff work on the file. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "store/backup/backup.h"
#include "store/books.h"

typedef struct {
    RecordReader reader;
    Text *out, *error;
    Text verbatim; /* The lines of the present world's list. */
} Encoder;

static int compare_fields(const void *a, const void *b)
{
    const Entry *first = a;
    const Entry *second = b;
    int order = memcmp(first->field, second->field, MIN(first->field_size, second->field_size));
    return order ? order
                 : (first->field_size > second->field_size) -
                       (first->field_size < second->field_size);
}

static int compare_ids(const void *a, const void *b)
{
    size_t first = ((const Entry *)a)->field_size;
    size_t second = ((const Entry *)b)->field_size;
    return first == second ? compare_fields(a, b) : (first > second) - (first < second);
}

/* The bytes must be printable. */
static void add_string(Text *out, const char *bytes, size_t size)
{
    json_t *string = json_stringn(bytes, size);
    char *text = json_dumps(string, JSON_ENCODE_ANY);
    text_add(out, "%s", text);
    free(text);
    json_decref(string);
}

static void add_any_bytes(Text *out, const char *name, const char *bytes, size_t size)
{
    if (text_is_printable(bytes, size)) {
        text_add(out, ",\"%s\":", name);
        add_string(out, bytes, size);
        return;
    }
    text_add(out, ",\"%s_hex\":\"", name);
    for (size_t i = 0; i < size; i++)
        text_add(out, "%02x", (unsigned char)bytes[i]);
    text_add(out, "\"");
}

static void keep_verbatim(Encoder *encoder, Part part, Entry entry)
{
    Text *list = &encoder->verbatim;
    text_add(list, "%s\n        {\"key\":\"%s\"", list->length ? "," : "", backup_part_name(part));
    add_any_bytes(list, "field", entry.field, entry.field_size);
    add_any_bytes(list, "value", entry.value, entry.value_size);
    text_add(list, "}");
}

/* The progress is a member of the world itself. Any other part is an object of its own. */
static void add_record(Text *out, Part part, Entry entry, uint32_t before)
{
    text_add(out, "%s", part == PART_META ? ",\n      " : before ? ",\n        " : "\n        ");
    add_string(out, entry.field, entry.field_size);
    text_add(out, ": ");
    text_add_bytes(out, entry.value, entry.value_size);
}

/* The item whose page it is, unless it is none or cannot stand in the file as one. */
static const char *page_of(Entry entry)
{
    const char *item = books_item_of(entry.field, entry.field_size);
    json_t *page = item ? books_read_page(entry.value, entry.value_size) : NULL;
    bool fine = page != NULL;
    json_decref(page);
    return fine ? item : NULL;
}

static void add_books(Text *out, const Entries *meta)
{
    bool any = false;
    for (uint32_t i = 0; i < meta->count; i++) {
        const char *item = page_of(meta->items[i]);
        if (!item)
            continue;
        text_add(out, "%s\n        ", any ? "," : ",\n      \"books\": {");
        add_string(out, item, strlen(item));
        text_add(out, ": %s", meta->items[i].value);
        any = true;
    }
    text_add(out, "%s", any ? "\n      }" : "");
}

static bool add_part(Encoder *encoder, BackupWorld *world, Part part)
{
    Entries *entries = &world->parts[part];
    if (entries->count)
        qsort(entries->items, entries->count, sizeof *entries->items,
              part == PART_CORPSES ? compare_ids : compare_fields);
    if (part != PART_META)
        text_add(encoder->out, ",\n      \"%s\": {", backup_part_name(part));
    uint32_t written = 0;
    for (uint32_t i = 0; i < entries->count; i++) {
        Entry entry = entries->items[i];
        if (part == PART_META && page_of(entry))
            continue;
        bool lacking;
        RecordVerdict verdict = backup_judge(&encoder->reader, part, entry, &lacking);
        if (verdict == RECORD_NEWER) {
            text_add(encoder->error, "%s: %s, field `%.64s`: %s; use a newer gloam", world->name,
                     backup_part_name(part), entry.field, text_get(&encoder->reader.problem));
            return false;
        }
        if (verdict == RECORD_FINE)
            add_record(encoder->out, part, entry, written++);
        else
            keep_verbatim(encoder, part, entry);
    }
    if (part != PART_META)
        text_add(encoder->out, "%s}", written ? "\n      " : "");
    return true;
}

static void add_homes(Text *out, Entries *homes)
{
    if (!homes->count)
        return;
    qsort(homes->items, homes->count, sizeof *homes->items, compare_fields);
    text_add(out, ",\n      \"homes\": {");
    for (uint32_t i = 0; i < homes->count; i++)
        text_add(out, "%s\n        \"%s\": \"%s\"", i ? "," : "", homes->items[i].field,
                 homes->items[i].value);
    text_add(out, "\n      }");
}

static bool add_world(Encoder *encoder, BackupWorld *world)
{
    text_add(encoder->out,
             "\n    \"%s\": {\n      \"commit\": %" PRIu64 ",\n      \"clock_ms\": %" PRIu64
             ",\n      \"next_record\": %" PRIu64,
             world->name, world->commit, world->clock_ms, world->next_record);
    text_clear(&encoder->verbatim);
    for (Part part = 0; part < PART_COUNT; part++)
        if (!add_part(encoder, world, part))
            return false;
    add_books(encoder->out, &world->parts[PART_META]);
    add_homes(encoder->out, &world->homes);
    if (encoder->verbatim.length)
        text_add(encoder->out, ",\n      \"verbatim\": [%s\n      ]", text_get(&encoder->verbatim));
    text_add(encoder->out, "\n    }");
    return true;
}

static void add_bans(Text *out, Entries *bans)
{
    if (!bans->count)
        return;
    qsort(bans->items, bans->count, sizeof *bans->items, compare_fields);
    text_add(out, ",\n  \"bans\": {");
    for (uint32_t i = 0; i < bans->count; i++) {
        text_add(out, "%s\n    ", i ? "," : "");
        add_string(out, bans->items[i].field, bans->items[i].field_size);
        text_add(out, ": %s", bans->items[i].value);
    }
    text_add(out, "\n  }");
}

static void add_heading(Text *out)
{
    time_t now = time(NULL);
    struct tm parts;
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    text_add(out,
             "{\n  \"gloam_backup\": %d,\n  \"version\": \"" GLOAM_VERSION
             "\",\n  \"exported_at\": \"%s\"",
             BACKUP_FORMAT, stamp);
}

bool backup_encode(Backup *backup, const Defs *defs, Text *out, Text *error)
{
    Arena arena = {0};
    Encoder encoder = {.reader = {.defs = defs, .arena = &arena}, .out = out, .error = error};
    add_heading(out);
    add_bans(out, &backup->bans);
    text_add(out, ",\n  \"worlds\": {");
    bool fine = true;
    for (uint32_t i = 0; fine && i < backup->worlds.count; i++) {
        text_add(out, "%s", i ? "," : "");
        fine = add_world(&encoder, &backup->worlds.items[i]);
    }
    text_add(out, "\n  }\n}\n");
    text_free(&encoder.verbatim);
    text_free(&encoder.reader.problem);
    arena_free(&arena);
    return fine;
}
