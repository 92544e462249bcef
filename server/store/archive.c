#include "store/archive.h"

#include <assert.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "store/record.h"

/* After this many, problems are only counted. */
enum { MOST_REPORTS = 20 };

/* A record that is not in the world. It is written back as it is. */
typedef struct {
    const char *field, *value;
    size_t field_size, value_size;
} Shelved;

typedef ARRAY(Shelved) Shelf;

struct Archive {
    const Defs *defs;
    char *meta_key, *corpses_key, *characters_key;
    const Log *log;
    Shelf corpses, characters;
    /* By field: the `rest` of each record in the world that has one. For a character, JSON's null
     * marks a stand-in that only guards a name, and is never written. */
    json_t *corpse_rests, *character_rests;
    json_t *progress_rest;
    json_t *guest_rests; /* What reloads have taken from guests, by the hash of their secrets. */
    uint32_t problems;
    Text scratch;
    Arena arena; /* Holds what is shelved. */
};

Archive *archive_create(const Defs *defs, const Keys *keys, const Log *log)
{
    Archive *archive = NEW(Archive, 1);
    *archive = (Archive){.defs = defs,
                         .meta_key = memory_copy_text(keys->meta),
                         .corpses_key = memory_copy_text(keys->corpses),
                         .characters_key = memory_copy_text(keys->characters),
                         .log = log,
                         .corpse_rests = json_object(),
                         .character_rests = json_object()};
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
    text_free(&archive->scratch);
    arena_free(&archive->arena);
    free(archive);
}

static Shelved shelve(Archive *archive, Shelf *shelf, Shelved record)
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
        log_write(archive->log, LOG_WARNING, "%s, field `%.64s`: %s; %s", key, entry.field, problem,
                  outcome);
}

static void end_reports(Archive *archive)
{
    if (archive->problems > MOST_REPORTS)
        log_write(archive->log, LOG_WARNING, "%u more problems like those; all of it is kept",
                  archive->problems - MOST_REPORTS);
    archive->problems = 0;
}

static void report_unknown(Archive *archive, const char *key, Shelved entry, json_t *rest)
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

static int compare_corpses(const void *a, const void *b)
{
    uint64_t first = ((const SavedCorpse *)a)->record;
    uint64_t second = ((const SavedCorpse *)b)->record;
    return (first > second) - (first < second);
}

/* Adds it to `corpses`, which are the world's, or else shelves it. */
static RecordVerdict load_corpse(Archive *archive, RecordReader *reader, Shelved entry,
                                 SavedWorld *world, SavedCorpse *corpses)
{
    SavedCorpse *corpse = &corpses[world->corpse_count];
    RecordVerdict verdict = read_corpse(reader, entry, world, corpse);
    if (verdict == RECORD_NEWER)
        return verdict;
    if (verdict != RECORD_FINE) {
        report(archive, archive->corpses_key, entry, text_get(&reader->problem),
               "it is kept, out of play");
        shelve(archive, &archive->corpses, entry);
        return verdict;
    }
    report_unknown(archive, archive->corpses_key, entry, reader->rest);
    if (!corpse->container && !corpse->item_count &&
        json_object_size(record_unknown_items(reader->rest))) {
        json_decref(reader->rest);
        shelve(archive, &archive->corpses, entry);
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
        if (load_corpse(archive, reader, entry_of(hash, i), world, corpses) == RECORD_NEWER)
            return refuse_newer(archive->corpses_key, entry_of(hash, i), reader, error);
    qsort(corpses, world->corpse_count, sizeof *corpses, compare_corpses);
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
        randombytes_buf(guard->secret_hash, sizeof guard->secret_hash);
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
            shelve(archive, &archive->characters, entry);
            continue;
        }
        report_unknown(archive, key, entry, reader->rest);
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
    report_unknown(archive, key, entry, reader->rest);
    archive->progress_rest = reader->rest;
    return verdict == RECORD_FINE;
}

bool archive_load(Archive *archive, const StoredRecords *records, Loaded *loaded, Text *error)
{
    RecordReader reader = {.defs = archive->defs, .arena = &loaded->arena};
    bool fine = load_progress(archive, &reader, records->progress, &loaded->world, error) &&
                load_characters(archive, &reader, records->characters, &loaded->world, error) &&
                load_corpses(archive, &reader, records->corpses, &loaded->world, error);
    end_reports(archive);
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

/* Players took only what they could see, so unknown items stay behind. Rot takes everything. */
static void encode_gone(Archive *archive, GoneCorpse gone, bool whole, Writes *writes)
{
    const char *field = arena_format(&writes->arena, "%" PRIu64, gone.record);
    const json_t *rest = json_object_get(archive->corpse_rests, field);
    if (!gone.rotted && json_object_size(record_unknown_items(rest))) {
        Text *value = &archive->scratch;
        record_write_rest(rest, value);
        Shelved left = shelve(archive, &archive->corpses,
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
        encode_gone(archive, commit->gone.items[i], commit->whole, writes);
    for (uint32_t i = 0; i < commit->corpses.count; i++) {
        const SavedCorpse *corpse = &commit->corpses.items[i];
        snprintf(field, sizeof field, "%" PRIu64, corpse->record);
        record_write_corpse(archive->defs, corpse, json_object_get(archive->corpse_rests, field),
                            value);
        put(writes, &writes->corpses, field, value);
    }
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
    if (commit->whole) {
        put_shelved(writes, &writes->corpses, archive->corpses.items, archive->corpses.count);
        put_shelved(writes, &writes->characters, archive->characters.items,
                    archive->characters.count);
    }
}

/* One reload. A record goes through JSON only if something in it is unknown, before or after. */
typedef struct {
    Archive *archive;
    const Defs *old;
    RecordReader reader;
    KindId *kinds; /* New ids by old ones. */
    ItemId *items;
    Text record;
} Reload;

static Shelved written(const Reload *reload, const char *field)
{
    return (Shelved){field, text_get(&reload->record), strlen(field), reload->record.length};
}

/* False if one of them is gone. */
static bool renumber(Reload *reload, const Holding **items, uint32_t count)
{
    Holding *copy = ARENA_NEW(reload->reader.arena, Holding, count);
    for (uint32_t i = 0; i < count; i++) {
        copy[i] = (*items)[i];
        copy[i].item = reload->items[copy[i].item];
        if (copy[i].item == NO_ID)
            return false;
    }
    *items = copy;
    return true;
}

static void reload_corpse(Reload *reload, SavedCorpse corpse, SavedWorld *world,
                          SavedCorpse *corpses)
{
    Archive *archive = reload->archive;
    char field[24];
    snprintf(field, sizeof field, "%" PRIu64, corpse.record);
    json_t *rest = json_object_get(archive->corpse_rests, field);
    KindId kind = reload->kinds[corpse.kind];
    if (!rest && kind != NO_ID && archive->defs->kinds.items[kind].role != ROLE_DOOR &&
        renumber(reload, &corpse.items, corpse.item_count)) {
        corpse.kind = kind;
        corpses[world->corpse_count++] = corpse;
        return;
    }
    text_clear(&reload->record);
    record_write_corpse(reload->old, &corpse, rest, &reload->record);
    json_object_del(archive->corpse_rests, field);
    load_corpse(archive, &reload->reader, written(reload, field), world, corpses);
}

static void reload_corpses(Reload *reload, const Commit *all, SavedWorld *world)
{
    Archive *archive = reload->archive;
    Shelf shelf = archive->corpses;
    Arena arena = archive->arena;
    archive->corpses = (Shelf){0};
    archive->arena = (Arena){0};
    uint32_t characters = archive->characters.count;
    archive->characters.count = 0;
    for (uint32_t i = 0; i < characters; i++)
        shelve(archive, &archive->characters, archive->characters.items[i]);

    SavedCorpse *corpses =
        ARENA_NEW(reload->reader.arena, SavedCorpse, all->corpses.count + shelf.count);
    world->corpses = corpses;
    for (uint32_t i = 0; i < all->corpses.count; i++)
        reload_corpse(reload, all->corpses.items[i], world, corpses);
    for (uint32_t i = 0; i < shelf.count; i++)
        load_corpse(archive, &reload->reader, shelf.items[i], world, corpses);
    qsort(corpses, world->corpse_count, sizeof *corpses, compare_corpses);
    free(shelf.items);
    arena_free(&arena);
}

/* Returns its new `rest`, or NULL. */
static json_t *reload_character(Reload *reload, SavedCharacter *character, json_t *rest)
{
    bool known = !rest;
    for (uint32_t i = 0; known && i < character->flag_count; i++)
        known = names_find(&reload->archive->defs->player_flags, character->flags[i].name) != NO_ID;
    if (known && renumber(reload, &character->items, character->item_count))
        return NULL;
    text_clear(&reload->record);
    record_write_character(reload->old, character, rest, &reload->record);
    RecordVerdict verdict = record_read_character(&reload->reader, text_get(&reload->record),
                                                  reload->record.length, character);
    assert(verdict == RECORD_FINE);
    (void)verdict;
    return reload->reader.rest;
}

static void reload_characters(Reload *reload, const Commit *all, SavedWorld *world)
{
    Archive *archive = reload->archive;
    SavedCharacter *characters =
        ARENA_NEW(reload->reader.arena, SavedCharacter, all->characters.count);
    world->characters = characters;
    world->character_count = all->characters.count;
    json_t *guest_rests = json_object();
    for (uint32_t i = 0; i < all->characters.count; i++) {
        characters[i] = all->characters.items[i];
        bool guest = all->guests[i];
        char field[2 * SECRET_HASH_BYTES + 1];
        if (guest)
            sodium_bin2hex(field, sizeof field, characters[i].secret_hash, SECRET_HASH_BYTES);
        else
            record_character_field(characters[i].name, field);
        json_t *rest =
            json_object_get(guest ? archive->guest_rests : archive->character_rests, field);
        if (json_is_null(rest))
            continue;
        rest = reload_character(reload, &characters[i], rest);
        if (!guest)
            report_unknown(archive, archive->characters_key, (Shelved){.field = field}, rest);
        if (rest)
            json_object_set_new(guest ? guest_rests : archive->character_rests, field, rest);
        else if (!guest)
            json_object_del(archive->character_rests, field);
    }
    json_decref(archive->guest_rests);
    archive->guest_rests = guest_rests;
}

static void reload_progress(Reload *reload, const SavedProgress *progress, SavedWorld *world)
{
    Archive *archive = reload->archive;
    text_clear(&reload->record);
    record_write_progress(progress, archive->progress_rest, &reload->record);
    record_read_progress(&reload->reader, text_get(&reload->record), reload->record.length,
                         &world->progress);
    json_decref(archive->progress_rest);
    archive->progress_rest = reload->reader.rest;
    report_unknown(archive, archive->meta_key, (Shelved){.field = "progress"},
                   archive->progress_rest);
}

void archive_reload(Archive *archive, const Defs *defs, const Commit *all, Loaded *loaded)
{
    Writes unused = {0};
    text_clear(&archive->scratch);
    for (uint32_t i = 0; i < all->gone.count; i++)
        encode_gone(archive, all->gone.items[i], true, &unused);
    writes_free(&unused);

    const Defs *old = archive->defs;
    archive->defs = defs;
    Reload reload = {.archive = archive,
                     .old = old,
                     .reader = {.defs = defs, .arena = &loaded->arena},
                     .kinds = ARENA_NEW(&loaded->arena, KindId, old->kinds.count),
                     .items = ARENA_NEW(&loaded->arena, ItemId, old->items.count)};
    for (uint32_t i = 0; i < old->kinds.count; i++)
        reload.kinds[i] = defs_find_kind(defs, old->kinds.items[i].name);
    for (uint32_t i = 0; i < old->items.count; i++)
        reload.items[i] = defs_find_item(defs, old->items.items[i].name);

    loaded->world = (SavedWorld){.clock_ms = all->clock_ms, .next_record = all->next_record};
    reload_progress(&reload, all->progress, &loaded->world);
    reload_characters(&reload, all, &loaded->world);
    reload_corpses(&reload, all, &loaded->world);
    end_reports(archive);
    text_free(&reload.record);
    text_free(&reload.reader.problem);
}
