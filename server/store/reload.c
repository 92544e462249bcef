/* reload.c: takes an Archive, and the world that it serves, over to other definitions. It runs on
 * the tick thread, so only a record that loses or regains something goes through JSON. */
#include <assert.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "store/shelves.h"

typedef struct {
    Archive *archive;
    const Defs *old;
    RecordReader reader;
    KindId *kinds; /* New ids by old ones. */
    ItemId *items;
    Names gained; /* The kinds and items that are new. */
    Text record;
} Reload;

static Shelved written(const Reload *reload, const char *field)
{
    return (Shelved){field, text_get(&reload->record), strlen(field), reload->record.length};
}

static void list_gains(Reload *reload, const Defs *defs)
{
    const Defs *old = reload->old;
    for (uint32_t i = 0; i < defs->kinds.count; i++) {
        const char *name = defs->kinds.items[i].name;
        if (record_can_be_a_corpse(defs, (KindId)i) &&
            !record_can_be_a_corpse(old, defs_find_kind(old, name)))
            ARRAY_PUSH(reload->gained, name);
    }
    for (uint32_t i = 0; i < defs->items.count; i++)
        if (defs_find_item(old, defs->items.items[i].name) == NO_ID)
            ARRAY_PUSH(reload->gained, defs->items.items[i].name);
}

static bool may_come_back(const Reload *reload, Shelved entry)
{
    for (uint32_t i = 0; i < reload->gained.count; i++)
        if (memmem(entry.value, entry.value_size, reload->gained.items[i],
                   strlen(reload->gained.items[i])))
            return true;
    return false;
}

static bool regains_items(const Reload *reload, const json_t *rest)
{
    const json_t *items = record_unknown_items(rest);
    for (uint32_t i = 0; items && i < reload->gained.count; i++)
        if (json_object_get(items, reload->gained.items[i]))
            return true;
    return false;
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
    if (!regains_items(reload, rest) && record_can_be_a_corpse(archive->defs, kind) &&
        renumber(reload, &corpse.items, corpse.item_count)) {
        corpse.kind = kind;
        corpses[world->corpse_count++] = corpse;
        return;
    }
    text_clear(&reload->record);
    record_write_corpse(reload->old, &corpse, rest, &reload->record);
    json_object_del(archive->corpse_rests, field);
    archive_load_corpse(archive, &reload->reader, written(reload, field), world, corpses);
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
        archive_shelve(archive, &archive->characters, archive->characters.items[i]);

    SavedCorpse *corpses =
        ARENA_NEW(reload->reader.arena, SavedCorpse, all->corpses.count + shelf.count);
    world->corpses = corpses;
    for (uint32_t i = 0; i < all->corpses.count; i++)
        reload_corpse(reload, all->corpses.items[i], world, corpses);
    for (uint32_t i = 0; i < shelf.count; i++) {
        if (archive->overflowed || may_come_back(reload, shelf.items[i]))
            archive_load_corpse(archive, &reload->reader, shelf.items[i], world, corpses);
        else
            archive_shelve(archive, &archive->corpses, shelf.items[i]);
    }
    qsort(corpses, world->corpse_count, sizeof *corpses, archive_compare_corpses);
    free(shelf.items);
    arena_free(&arena);
}

/* Returns its new `rest`, or NULL. */
static json_t *reload_character(Reload *reload, SavedCharacter *character, json_t *rest)
{
    const Names *flags = &reload->archive->defs->player_flags;
    bool known = !regains_items(reload, rest);
    for (uint32_t i = 0; rest && known && i < flags->count; i++)
        known = !json_object_get(record_unknown_flags(rest), flags->items[i]);
    for (uint32_t i = 0; known && i < character->flag_count; i++)
        known = names_find(flags, character->flags[i].name) != NO_ID;
    if (known && renumber(reload, &character->items, character->item_count))
        return json_incref(rest);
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
        if (json_is_null(rest)) {
            /* A new round gives a stand-in a kit too, which is still in the old terms. */
            characters[i].item_count = 0;
            continue;
        }
        rest = reload_character(reload, &characters[i], rest);
        if (!guest)
            archive_report_unknown(archive, archive->characters_key, (Shelved){.field = field},
                                   rest);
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
    archive_report_unknown(archive, archive->meta_key, (Shelved){.field = "progress"},
                           archive->progress_rest);
}

void archive_reload(Archive *archive, const Defs *defs, const Commit *all, Loaded *loaded)
{
    Writes unused = {0};
    text_clear(&archive->scratch);
    for (uint32_t i = 0; i < all->gone.count; i++)
        archive_encode_gone(archive, all->gone.items[i], true, &unused);
    writes_free(&unused);
    books_enter_all(&archive->books, archive->defs, &all->bookings);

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

    list_gains(&reload, defs);

    loaded->world = (SavedWorld){.clock_ms = all->clock_ms, .next_record = all->next_record};
    reload_progress(&reload, all->progress, &loaded->world);
    reload_characters(&reload, all, &loaded->world);
    reload_corpses(&reload, all, &loaded->world);
    archive_end_reports(archive);
    free((void *)reload.gained.items);
    text_free(&reload.record);
    text_free(&reload.reader.problem);
}
