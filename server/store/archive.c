#include "store/archive.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "store/receipts.h"
#include "store/shelves.h"

/* After this many, problems are only counted. */
enum { MOST_REPORTS = 20 };

Archive *archive_create(const Defs *defs, const Keys *keys, const Log *log)
{
    Archive *archive = NEW(Archive, 1);
    *archive = (Archive){.defs = defs,
                         .meta_key = memory_copy_text(keys->meta),
                         .corpses_key = memory_copy_text(keys->corpses),
                         .characters_key = memory_copy_text(keys->characters),
                         .log = log,
                         .world = keys->world,
                         .corpse_rests = json_object(),
                         .character_rests = json_object(),
                         .books = books_create()};
    return archive;
}

void archive_destroy(Archive *archive)
{
    if (!archive)
        return;
    free(archive->meta_key);
    free(archive->corpses_key);
    free(archive->characters_key);
    json_decref(archive->guest_rests);
    free(archive->corpses.items);
    free(archive->characters.items);
    json_decref(archive->corpse_rests);
    json_decref(archive->character_rests);
    json_decref(archive->progress_rest);
    books_free(&archive->books);
    text_free(&archive->scratch);
    arena_free(&archive->arena);
    free(archive);
}

Shelved archive_shelve(Archive *archive, Shelf *shelf, Shelved record)
{
    record.field = arena_copy(&archive->arena, record.field, record.field_size + 1, 1);
    record.value = arena_copy(&archive->arena, record.value, record.value_size, 1);
    ARRAY_PUSH(*shelf, record);
    return record;
}

static Shelved entry_of(const redisReply *hash, size_t index)
{
    const redisReply *field = hash->element[2 * index];
    const redisReply *value = hash->element[2 * index + 1];
    return (Shelved){field->str, value->str, (size_t)field->len, (size_t)value->len};
}

static void report(Archive *archive, const char *key, Shelved entry, const char *problem,
                   const char *outcome)
{
    if (++archive->problems <= MOST_REPORTS)
        log_world(archive->log, LOG_WARNING, archive->world, "%s, field `%.64s`: %s; %s", key,
                  entry.field, problem, outcome);
}

void archive_end_reports(Archive *archive)
{
    if (archive->problems > MOST_REPORTS)
        log_world(archive->log, LOG_WARNING, archive->world,
                  "%u more problems like those; all of it is kept",
                  archive->problems - MOST_REPORTS);
    archive->problems = 0;
}

void archive_report_unknown(Archive *archive, const char *key, Shelved entry, json_t *rest)
{
    const char *name;
    json_t *count;
    json_object_foreach (record_unknown_items(rest), name, count) {
        text_clear(&archive->scratch);
        text_add(&archive->scratch, "the config has no item `%.64s`", name);
        report(archive, key, entry, text_get(&archive->scratch), "it is kept, out of play");
    }
    json_object_foreach (record_unknown_flags(rest), name, count) {
        text_clear(&archive->scratch);
        text_add(&archive->scratch, "the config has no flag `%.64s`", name);
        report(archive, key, entry, text_get(&archive->scratch), "it is kept, out of play");
    }
}

static bool refuse_newer(const char *key, Shelved entry, const RecordReader *reader, Text *error)
{
    text_add(error, "%s, field `%.64s`: %s; use a newer gloam", key, entry.field,
             text_get(&reader->problem));
    return false;
}

static RecordVerdict read_corpse(RecordReader *reader, Shelved entry, SavedWorld *world,
                                 SavedCorpse *corpse)
{
    RecordVerdict verdict = record_read_corpse(reader, entry.value, entry.value_size, corpse);
    if (record_read_number(entry.field, entry.field_size, &corpse->record) &&
        corpse->record < RECORD_MAX_ID) {
        /* Even a malformed record keeps its id to itself. */
        world->next_record = MAX(world->next_record, corpse->record + 1);
        return verdict;
    }
    if (verdict != RECORD_FINE)
        return verdict;
    json_decref(reader->rest);
    text_add(&reader->problem, "a corpse's field must be its id, a whole number below 2^52");
    return RECORD_MALFORMED;
}

int archive_compare_corpses(const void *a, const void *b)
{
    uint64_t first = ((const SavedCorpse *)a)->record;
    uint64_t second = ((const SavedCorpse *)b)->record;
    return (first > second) - (first < second);
}

RecordVerdict archive_load_corpse(Archive *archive, RecordReader *reader, Shelved entry,
                                  SavedWorld *world, SavedCorpse *corpses)
{
    SavedCorpse *corpse = &corpses[world->corpse_count];
    RecordVerdict verdict = read_corpse(reader, entry, world, corpse);
    if (verdict == RECORD_NEWER)
        return verdict;
    if (verdict != RECORD_FINE) {
        report(archive, archive->corpses_key, entry, text_get(&reader->problem),
               "it is kept, out of play");
        archive_shelve(archive, &archive->corpses, entry);
        return verdict;
    }
    archive_report_unknown(archive, archive->corpses_key, entry, reader->rest);
    if (!corpse->container && !corpse->item_count &&
        json_object_size(record_unknown_items(reader->rest))) {
        json_decref(reader->rest);
        archive_shelve(archive, &archive->corpses, entry);
        return verdict;
    }
    if (reader->rest)
        json_object_set_new(archive->corpse_rests, entry.field, reader->rest);
    world->corpse_count++;
    return verdict;
}

static bool load_corpses(Archive *archive, RecordReader *reader, const redisReply *hash,
                         SavedWorld *world, Text *error)
{
    SavedCorpse *corpses = ARENA_NEW(reader->arena, SavedCorpse, hash->elements / 2);
    world->corpses = corpses;
    for (size_t i = 0; i < hash->elements / 2; i++)
        if (archive_load_corpse(archive, reader, entry_of(hash, i), world, corpses) == RECORD_NEWER)
            return refuse_newer(archive->corpses_key, entry_of(hash, i), reader, error);
    qsort(corpses, world->corpse_count, sizeof *corpses, archive_compare_corpses);
    return true;
}

static RecordVerdict read_character(RecordReader *reader, Shelved entry, SavedCharacter *character)
{
    RecordVerdict verdict = record_read_character(reader, entry.value, entry.value_size, character);
    char field[NAME_MAX_BYTES + 1];
    record_character_field(character->name, field);
    if (verdict != RECORD_FINE ||
        (entry.field_size == strlen(field) && strcmp(entry.field, field) == 0))
        return verdict;
    json_decref(reader->rest);
    text_add(&reader->problem, "the field must be the record's `name` in lower case");
    return RECORD_MALFORMED;
}

/* Gives each malformed character's name to a stand-in whose secret nobody has. Otherwise the next
 * player to use the name would start afresh, and be stored over the record. */
static void guard_names(Archive *archive, SavedCharacter *characters, uint32_t *count)
{
    json_t *taken = json_object();
    char field[NAME_MAX_BYTES + 1];
    for (uint32_t i = 0; archive->characters.count && i < *count; i++) {
        record_character_field(characters[i].name, field);
        json_object_set_new(taken, field, json_null());
    }
    for (uint32_t i = 0; i < archive->characters.count; i++) {
        Shelved entry = archive->characters.items[i];
        record_character_field(entry.field, field);
        if (!record_is_name(entry.field, entry.field_size) || json_object_get(taken, field))
            continue;
        json_object_set_new(taken, field, json_null());
        json_object_set_new(archive->character_rests, field, json_null());
        SavedCharacter *guard = &characters[(*count)++];
        *guard = (SavedCharacter){.dead = true};
        memcpy(guard->name, field, strlen(field));
        memset(guard->secret_hash, SEALED_HASH_BYTE, sizeof guard->secret_hash);
    }
    json_decref(taken);
}

static int compare_characters(const void *a, const void *b)
{
    return strcmp(((const SavedCharacter *)a)->name, ((const SavedCharacter *)b)->name);
}

static bool load_characters(Archive *archive, RecordReader *reader, const redisReply *hash,
                            SavedWorld *world, Text *error)
{
    const char *key = archive->characters_key;
    SavedCharacter *characters = ARENA_NEW(reader->arena, SavedCharacter, hash->elements / 2);
    world->characters = characters;
    for (size_t i = 0; i < hash->elements / 2; i++) {
        Shelved entry = entry_of(hash, i);
        RecordVerdict verdict = read_character(reader, entry, &characters[world->character_count]);
        if (verdict == RECORD_NEWER)
            return refuse_newer(key, entry, reader, error);
        if (verdict != RECORD_FINE) {
            report(archive, key, entry, text_get(&reader->problem),
                   "it is kept, and nobody can join under that name until it is mended");
            archive_shelve(archive, &archive->characters, entry);
            continue;
        }
        archive_report_unknown(archive, key, entry, reader->rest);
        if (reader->rest)
            json_object_set_new(archive->character_rests, entry.field, reader->rest);
        world->character_count++;
    }
    guard_names(archive, characters, &world->character_count);
    /* Redis's order changes with each of its starts, and ids must not. */
    qsort(characters, world->character_count, sizeof *characters, compare_characters);
    return true;
}

/* The chests and keys of a round make no sense without it, so no world is served without it. */
static bool load_progress(Archive *archive, RecordReader *reader, const redisReply *stored,
                          SavedWorld *world, Text *error)
{
    if (stored->type == REDIS_REPLY_NIL)
        return true;
    const char *key = archive->meta_key;
    Shelved entry = {.field = "progress"};
    RecordVerdict verdict =
        record_read_progress(reader, stored->str, stored->len, &world->progress);
    if (verdict == RECORD_NEWER)
        return refuse_newer(key, entry, reader, error);
    if (verdict != RECORD_FINE)
        text_add(error, "%s, field `progress`: %s", key, text_get(&reader->problem));
    archive_report_unknown(archive, key, entry, reader->rest);
    archive->progress_rest = reader->rest;
    return verdict == RECORD_FINE;
}

static void load_books(Archive *archive, const redisReply *meta)
{
    for (size_t i = 0; meta && i < meta->elements / 2; i++) {
        Shelved entry = entry_of(meta, i);
        const char *item = books_item_of(entry.field, entry.field_size);
        if (item && !books_load_page(&archive->books, item, entry.value, entry.value_size))
            report(archive, archive->meta_key, entry,
                   "`made` and `gone` must be objects of whole numbers from 0",
                   "it is kept, and the item is not accounted for until it is mended");
    }
}

bool archive_load(Archive *archive, const StoredRecords *records, Loaded *loaded, Text *error)
{
    RecordReader reader = {.defs = archive->defs, .arena = &loaded->arena};
    bool fine = load_progress(archive, &reader, records->progress, &loaded->world, error) &&
                load_characters(archive, &reader, records->characters, &loaded->world, error) &&
                load_corpses(archive, &reader, records->corpses, &loaded->world, error);
    load_books(archive, records->meta);
    archive_end_reports(archive);
    text_free(&reader.problem);
    return fine;
}

static void put(Writes *writes, Request *hash, const char *field, Text *value)
{
    request_add(hash, arena_copy_text(&writes->arena, field));
    request_add(hash, arena_copy_text(&writes->arena, text_get(value)));
    text_clear(value);
}

static void put_shelved(Writes *writes, Request *hash, const Shelved *records, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        Shelved record = records[i];
        request_add_bytes(hash, arena_copy(&writes->arena, record.field, record.field_size + 1, 1),
                          record.field_size);
        request_add_bytes(hash, arena_copy(&writes->arena, record.value, record.value_size, 1),
                          record.value_size);
    }
}

void archive_encode_gone(Archive *archive, GoneCorpse gone, bool whole, Writes *writes)
{
    const char *field = arena_format(&writes->arena, "%" PRIu64, gone.record);
    const json_t *rest = json_object_get(archive->corpse_rests, field);
    const char *item;
    json_t *count;
    json_object_foreach (gone.rotted ? record_unknown_items(rest) : NULL, item, count)
        books_enter(&archive->books, item, cause_name(CAUSE_ROT), -json_integer_value(count));
    if (!gone.rotted && json_object_size(record_unknown_items(rest))) {
        Text *value = &archive->scratch;
        record_write_rest(rest, value);
        Shelved left =
            archive_shelve(archive, &archive->corpses,
                           (Shelved){field, text_get(value), strlen(field), value->length});
        text_clear(value);
        if (!whole)
            put_shelved(writes, &writes->corpses, &left, 1);
    } else if (!whole) {
        request_add(&writes->removed_corpses, field);
    }
    json_object_del(archive->corpse_rests, field);
}

void archive_encode(Archive *archive, const Commit *commit, Writes *writes)
{
    *writes = (Writes){
        .whole = commit->whole, .clock_ms = commit->clock_ms, .next_record = commit->next_record};
    Text *value = &archive->scratch;
    text_clear(value);
    char field[NAME_MAX_BYTES + 1];
    for (uint32_t i = 0; i < commit->gone.count; i++)
        archive_encode_gone(archive, commit->gone.items[i], commit->whole, writes);
    for (uint32_t i = 0; i < commit->corpses.count; i++) {
        const SavedCorpse *corpse = &commit->corpses.items[i];
        snprintf(field, sizeof field, "%" PRIu64, corpse->record);
        record_write_corpse(archive->defs, corpse, json_object_get(archive->corpse_rests, field),
                            value);
        put(writes, &writes->corpses, field, value);
    }
    receipts_file(archive, commit->receipts);
    for (uint32_t i = 0; i < commit->characters.count; i++) {
        const SavedCharacter *character = &commit->characters.items[i];
        record_character_field(character->name, field);
        json_t *rest = json_object_get(archive->character_rests, field);
        if (json_is_null(rest))
            continue;
        record_write_character(archive->defs, character, rest, value);
        put(writes, &writes->characters, field, value);
    }
    if (commit->progress) {
        record_write_progress(commit->progress, archive->progress_rest, value);
        writes->progress = arena_copy_text(&writes->arena, text_get(value));
    }
    books_enter_all(&archive->books, archive->defs, &commit->bookings);
    books_encode(&archive->books, writes);
    if (commit->whole) {
        put_shelved(writes, &writes->corpses, archive->corpses.items, archive->corpses.count);
        put_shelved(writes, &writes->characters, archive->characters.items,
                    archive->characters.count);
    }
}
