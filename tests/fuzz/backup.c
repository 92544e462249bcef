/* A file for `gloam import`. One that is taken must export to a file that holds the same. */
#include "store/backup/backup.h"

#include <stdlib.h>
#include <string.h>

#include "fuzz/rig/fuzz.h"
#include "fuzz/support/shipped.h"

static bool decode(const void *bytes, size_t size, Backup *backup, Text *error)
{
    void *copy = fuzz_copy(bytes, size);
    FILE *in = size ? fmemopen(copy, size, "rb") : tmpfile();
    FUZZ_CHECK(in);
    uint32_t lacking = 0;
    bool fine = backup_decode(in, shipped_manor()->defs, backup, &lacking, error);
    FUZZ_CHECK(fine == !error->length);
    fclose(in);
    free(copy);
    return fine;
}

static bool same_value(Entry a, Entry b)
{
    if (a.value_size == b.value_size && memcmp(a.value, b.value, a.value_size) == 0)
        return true;
    json_t *first = json_loadb(a.value, a.value_size, 0, NULL);
    json_t *second = json_loadb(b.value, b.value_size, 0, NULL);
    bool same = json_equal(first, second);
    json_decref(first);
    json_decref(second);
    return same;
}

static void check_same(const Entries *before, const Entries *after)
{
    FUZZ_CHECK(before->count == after->count);
    for (uint32_t i = 0; i < before->count; i++) {
        Entry entry = before->items[i];
        uint32_t found = 0;
        for (uint32_t j = 0; j < after->count; j++)
            found += after->items[j].field_size == entry.field_size &&
                     memcmp(after->items[j].field, entry.field, entry.field_size) == 0 &&
                     same_value(entry, after->items[j]);
        if (found != 1)
            FUZZ_FAIL("%s: %s is there %u times", entry.field, entry.value, found);
    }
}

static void check_export(const Backup *first, const Text *file)
{
    Backup second = {0};
    Text error = {0};
    if (!decode(file->bytes, file->length, &second, &error))
        FUZZ_FAIL("the export is refused: %s\n%s", text_get(&error), text_get(file));
    check_same(&first->bans, &second.bans);
    FUZZ_CHECK(first->worlds.count == second.worlds.count);
    for (uint32_t i = 0; i < first->worlds.count; i++) {
        const BackupWorld *a = &first->worlds.items[i], *b = &second.worlds.items[i];
        FUZZ_CHECK(strcmp(a->name, b->name) == 0 && a->commit == b->commit);
        FUZZ_CHECK(a->clock_ms == b->clock_ms && a->next_record == b->next_record);
        check_same(&a->homes, &b->homes);
        for (Part part = 0; part < PART_COUNT; part++)
            check_same(&a->parts[part], &b->parts[part]);
    }
    backup_free(&second);
}

static void run(const uint8_t *bytes, size_t size)
{
    Backup backup = {0};
    Text error = {0}, file = {0};
    if (decode(bytes, size, &backup, &error)) {
        if (backup_encode(&backup, shipped_manor()->defs, &file, &error))
            check_export(&backup, &file);
        else
            FUZZ_FAIL("what was imported cannot be exported: %s", text_get(&error));
    }
    backup_free(&backup);
    text_free(&error);
    text_free(&file);
}

const FuzzTarget fuzz_backup = {.run = run, .max_bytes = 4096};
