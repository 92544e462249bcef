#include "store/backup/backup.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "access/ledger.h"
#include "store/ban_record.h"

const char *backup_part_name(Part part)
{
    static const char *const names[PART_COUNT] = {"meta", "characters", "corpses"};
    return names[part];
}

void backup_free(Backup *backup)
{
    for (uint32_t i = 0; i < backup->worlds.count; i++) {
        for (Part part = 0; part < PART_COUNT; part++)
            free(backup->worlds.items[i].parts[part].items);
        free(backup->worlds.items[i].homes.items);
    }
    free(backup->worlds.items);
    free(backup->bans.items);
    arena_free(&backup->arena);
    *backup = (Backup){0};
}

BackupWorld *backup_add_world(Backup *backup, const char *name)
{
    ARRAY_PUSH(backup->worlds,
               (BackupWorld){.name = arena_copy_text(&backup->arena, name), .next_record = 1});
    return &backup->worlds.items[backup->worlds.count - 1];
}

static const char *copy_terminated(Arena *arena, const char *bytes, size_t size)
{
    return memcpy(ARENA_NEW(arena, char, size + 1), bytes, size);
}

void backup_add_entry(Backup *backup, Entries *entries, Entry entry)
{
    entry.field = copy_terminated(&backup->arena, entry.field, entry.field_size);
    entry.value = copy_terminated(&backup->arena, entry.value, entry.value_size);
    ARRAY_PUSH(*entries, entry);
}

bool backup_is_world_name(const char *name)
{
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || name[length] == '_' || name[length] == '-')
        length++;
    return length > 0 && length < 64 && !name[length];
}

bool backup_is_ban(Entry entry, Text *problem)
{
    text_clear(problem);
    return ban_record_read(entry.field, entry.value, entry.value_size, &(Ban){0}, problem);
}

static bool is_digest(const char *text, size_t size)
{
    return size == (size_t)2 * LEDGER_DIGEST_BYTES && strspn(text, "0123456789abcdef") >= size;
}

bool backup_is_home(Entry entry)
{
    return is_digest(entry.field, entry.field_size) && is_digest(entry.value, entry.value_size);
}

bool backup_field_is(Entry entry, const char *field)
{
    return entry.field_size == strlen(field) && memcmp(entry.field, field, entry.field_size) == 0;
}

bool backup_is_stamp(Entry entry)
{
    static const char *const stamps[] = {"format",      "commit",     "clock_ms", "next_record",
                                         "corpses",     "characters", "holder",   "address",
                                         "taken_at_ms", "passes"};
    for (size_t i = 0; i < COUNT_OF(stamps); i++)
        if (backup_field_is(entry, stamps[i]))
            return true;
    return false;
}

static RecordVerdict malformed(RecordReader *reader, const char *problem)
{
    text_clear(&reader->problem);
    text_add(&reader->problem, "%s", problem);
    return RECORD_MALFORMED;
}

static RecordVerdict judge_corpse(RecordReader *reader, Entry entry)
{
    SavedCorpse corpse;
    RecordVerdict verdict = record_read_corpse(reader, entry.value, entry.value_size, &corpse);
    bool has_id = record_read_number(entry.field, entry.field_size, &corpse.record) &&
                  corpse.record < RECORD_MAX_ID;
    if (has_id || verdict == RECORD_NEWER)
        return verdict;
    return malformed(reader, "it must stand under its id, a whole number below 2^52");
}

static RecordVerdict judge_character(RecordReader *reader, Entry entry)
{
    SavedCharacter character;
    RecordVerdict verdict =
        record_read_character(reader, entry.value, entry.value_size, &character);
    char field[NAME_MAX_BYTES + 1];
    record_character_field(character.name, field);
    if (verdict != RECORD_FINE || backup_field_is(entry, field))
        return verdict;
    return malformed(reader, "it must stand under its `name` in lower case");
}

static RecordVerdict judge_meta(RecordReader *reader, Entry entry)
{
    SavedProgress progress;
    if (!backup_field_is(entry, "progress"))
        return malformed(reader, "it is no record");
    return record_read_progress(reader, entry.value, entry.value_size, &progress);
}

RecordVerdict backup_judge(RecordReader *reader, Part part, Entry entry, bool *lacking)
{
    static RecordVerdict (*const judges[PART_COUNT])(RecordReader *, Entry) = {
        judge_meta, judge_character, judge_corpse};
    reader->rest = NULL;
    RecordVerdict verdict = judges[part](reader, entry);
    *lacking = verdict == RECORD_UNKNOWN_KIND ||
               json_object_size(record_unknown_items(reader->rest)) ||
               json_object_size(record_unknown_flags(reader->rest));
    json_decref(reader->rest);
    reader->rest = NULL;
    return verdict == RECORD_UNKNOWN_KIND ? RECORD_FINE : verdict;
}
