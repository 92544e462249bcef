#include "store/record.h"

#include <assert.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "store/skim.h"

/* Ten digits bring every Fix and every Angle back exactly. */
#define DUMP_FLAGS (JSON_COMPACT | JSON_REAL_PRECISION(10))
#define DEGREES_A_STEP (360.0 / 65536)

void record_character_field(const char *name, char field[NAME_MAX_BYTES + 1])
{
    size_t i = 0;
    for (; i < NAME_MAX_BYTES && name[i]; i++)
        field[i] = (char)(name[i] >= 'A' && name[i] <= 'Z' ? name[i] - 'A' + 'a' : name[i]);
    field[i] = '\0';
}

bool record_is_name(const char *bytes, size_t size)
{
    return size > 0 && size <= NAME_MAX_BYTES && text_is_printable(bytes, size);
}

bool record_read_number(const char *bytes, size_t size, uint64_t *number)
{
    *number = 0;
    for (size_t i = 0; i < size; i++) {
        uint64_t digit = (uint64_t)(bytes[i] - '0');
        if (digit > 9 || *number > (UINT64_MAX - digit) / 10)
            return false;
        *number = *number * 10 + digit;
    }
    return size == 1 || (size > 1 && bytes[0] != '0');
}

bool record_can_be_a_corpse(const Defs *defs, KindId kind)
{
    return kind != NO_ID && defs->kinds.items[kind].role != ROLE_DOOR;
}

bool record_facing(double degrees, Angle *facing)
{
    bool fine = degrees >= 0 && degrees <= 360;
    *facing =
        fine ? (Angle)(uint32_t)(degrees / DEGREES_A_STEP + 0.5) : 0; /* NOLINT(*-roundings) */
    return fine;
}

bool record_secret_hash(const char *hex, size_t size, uint8_t hash[SECRET_HASH_BYTES])
{
    return size == (size_t)2 * SECRET_HASH_BYTES &&
           sodium_hex2bin(hash, SECRET_HASH_BYTES, hex, size, NULL, NULL, NULL) == 0;
}

json_t *record_unknown_items(const json_t *rest)
{
    return json_object_get(rest, "items");
}

json_t *record_unknown_flags(const json_t *rest)
{
    return json_object_get(rest, "flags");
}

/* One record while it is read. */
typedef struct {
    RecordReader *reader;
    json_t *record;
    size_t fields_known;
    RecordVerdict verdict; /* The first problem found stands. */
} Reading;

__attribute__((format(printf, 3, 4))) static void object(Reading *reading, RecordVerdict verdict,
                                                         const char *format, ...)
{
    if (reading->verdict != RECORD_FINE)
        return;
    reading->verdict = verdict;
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&reading->reader->problem, format, arguments);
    va_end(arguments);
}

static json_t *field_of(Reading *reading, const char *name)
{
    json_t *value = json_object_get(reading->record, name);
    reading->fields_known += value != NULL;
    return value;
}

static void expect(Reading *reading, bool holds, const char *name, const char *what)
{
    if (!holds)
        object(reading, RECORD_MALFORMED, "`%s` must be %s", name, what);
}

static bool is_between(const json_t *value, json_int_t least, json_int_t most)
{
    return json_is_integer(value) && json_integer_value(value) >= least &&
           json_integer_value(value) <= most;
}

static Fix read_fix(Reading *reading, const char *name)
{
    const json_t *value = field_of(reading, name);
    expect(reading, json_is_number(value), name, "a number");
    return fix_from_double(json_number_value(value));
}

static Vec read_position(Reading *reading)
{
    Fix x = read_fix(reading, "x");
    return (Vec){x, read_fix(reading, "y")};
}

static Angle read_facing(Reading *reading)
{
    const json_t *value = field_of(reading, "facing");
    Angle facing = 0;
    bool fine = json_is_number(value) && record_facing(json_number_value(value), &facing);
    expect(reading, fine, "facing", "a number of degrees from 0 to 360");
    return facing;
}

static RecordVerdict clear_outcome(RecordReader *reader)
{
    text_clear(&reader->problem);
    reader->rest = NULL;
    return RECORD_FINE;
}

static Reading begin_reading(RecordReader *reader, const char *text, size_t size)
{
    clear_outcome(reader);
    json_error_t error;
    Reading reading = {reader, json_loadb(text, size, JSON_REJECT_DUPLICATES, &error), 0,
                       RECORD_FINE};
    if (!reading.record)
        object(&reading, RECORD_MALFORMED, "it is not JSON: %s", error.text);
    const json_t *format = field_of(&reading, "format");
    expect(&reading, is_between(format, 1, INT64_MAX), "format", "a whole number from 1");
    if (json_integer_value(format) > STORE_FORMAT)
        object(&reading, RECORD_NEWER, "it has format %lld, and this server reads format %d",
               json_integer_value(format), STORE_FORMAT);
    return reading;
}

static RecordVerdict end_reading(Reading *reading)
{
    bool has_more = json_object_size(reading->record) > reading->fields_known ||
                    json_object_size(record_unknown_items(reading->record)) ||
                    json_object_size(record_unknown_flags(reading->record));
    if (reading->verdict == RECORD_FINE && has_more)
        reading->reader->rest = reading->record;
    else
        json_decref(reading->record);
    return reading->verdict;
}

static void check_counts(Reading *reading, json_t *items, json_t *lent)
{
    expect(reading, json_is_object(items), "items", "an object of counts by name");
    expect(reading, !lent || json_is_object(lent), "lent", "an object of counts by name");
    const char *name;
    json_t *count;
    json_object_foreach (items, name, count) {
        if (!is_between(count, 0, ITEM_MAX_COUNT))
            object(reading, RECORD_MALFORMED, "`items.%.64s` must be a whole number from 0 to %d",
                   name, ITEM_MAX_COUNT);
    }
    json_object_foreach (lent, name, count) {
        if (!is_between(count, 0, json_integer_value(json_object_get(items, name))))
            object(reading, RECORD_MALFORMED,
                   "`lent.%.64s` must be a whole number from 0 to the count in `items`", name);
    }
}

static int compare_holdings(const void *a, const void *b)
{
    return ((const Holding *)a)->item - ((const Holding *)b)->item;
}

/* Takes the known items out of the record. */
static const Holding *read_items(Reading *reading, uint32_t *count)
{
    json_t *items = field_of(reading, "items");
    json_t *lent = field_of(reading, "lent");
    check_counts(reading, items, lent);
    *count = 0;
    if (reading->verdict != RECORD_FINE)
        return NULL;

    const Defs *defs = reading->reader->defs;
    Holding *holdings = ARENA_NEW(reading->reader->arena, Holding, json_object_size(items));
    for (void *at = json_object_iter(items); at; at = json_object_iter_next(items, at)) {
        const char *name = json_object_iter_key(at);
        Holding holding = {defs_find_item(defs, name),
                           (int32_t)json_integer_value(json_object_iter_value(at)),
                           (int32_t)json_integer_value(json_object_get(lent, name))};
        if (holding.item != NO_ID)
            holdings[(*count)++] = holding;
    }
    uint32_t known = *count;
    *count = 0;
    for (uint32_t i = 0; i < known; i++) {
        json_object_del(items, defs->items.items[holdings[i].item].name);
        json_object_del(lent, defs->items.items[holdings[i].item].name);
        if (holdings[i].count)
            holdings[(*count)++] = holdings[i];
    }
    qsort(holdings, *count, sizeof *holdings, compare_holdings);
    return holdings;
}

/* Takes the known flags out of the record. */
static const SavedFlag *read_flags(Reading *reading, const Names *known, uint32_t *count)
{
    json_t *flags = field_of(reading, "flags");
    expect(reading, !flags || json_is_object(flags), "flags", "an object of numbers by name");
    SavedFlag *found = ARENA_NEW(reading->reader->arena, SavedFlag, json_object_size(flags));
    *count = 0;
    const char *name;
    json_t *value;
    json_object_foreach (flags, name, value) {
        if (!json_is_number(value))
            object(reading, RECORD_MALFORMED, "`flags.%.64s` must be a number", name);
        else if (names_find(known, name) != NO_ID)
            found[(*count)++] = (SavedFlag){arena_copy_text(reading->reader->arena, name),
                                            fix_from_double(json_number_value(value))};
    }
    for (uint32_t i = 0; i < *count; i++)
        json_object_del(flags, found[i].name);
    if (flags && !json_object_size(flags)) {
        json_object_del(reading->record, "flags");
        reading->fields_known--;
    }
    return found;
}

RecordVerdict record_read_corpse(RecordReader *reader, const char *text, size_t size,
                                 SavedCorpse *corpse)
{
    if (skim_corpse(reader, text, size, corpse))
        return clear_outcome(reader);
    Reading reading = begin_reading(reader, text, size);
    const char *kind = json_string_value(field_of(&reading, "kind"));
    expect(&reading, kind, "kind", "the name of a kind");
    corpse->position = read_position(&reading);
    corpse->facing = read_facing(&reading);
    const json_t *rots_at = field_of(&reading, "rots_at_ms");
    expect(&reading, is_between(rots_at, 0, INT64_MAX), "rots_at_ms", "a whole number from 0");
    corpse->rots_at_ms = (uint64_t)json_integer_value(rots_at);
    const json_t *container = field_of(&reading, "container");
    expect(&reading, !container || json_is_boolean(container), "container", "true or false");
    corpse->container = json_is_true(container);
    corpse->items = read_items(&reading, &corpse->item_count);

    corpse->kind = kind ? defs_find_kind(reader->defs, kind) : NO_ID;
    if (kind && !record_can_be_a_corpse(reader->defs, corpse->kind))
        object(&reading, RECORD_UNKNOWN_KIND, "the config has no creature `%.64s`", kind);
    return end_reading(&reading);
}

static void read_identity(Reading *reading, SavedCharacter *character)
{
    const json_t *name = field_of(reading, "name");
    bool named = record_is_name(json_string_value(name), json_string_length(name));
    expect(reading, named, "name", "a player's name");
    if (named)
        memcpy(character->name, json_string_value(name), json_string_length(name));

    const json_t *hash = field_of(reading, "secret_hash");
    expect(reading,
           record_secret_hash(json_string_value(hash), json_string_length(hash),
                              character->secret_hash),
           "secret_hash", "64 hex digits");
}

static uint64_t read_last_action(Reading *reading)
{
    const json_t *value = field_of(reading, "last_action");
    uint64_t number = (uint64_t)json_integer_value(value);
    expect(reading,
           is_between(value, 0, INT64_MAX) ||
               record_read_number(json_string_value(value), json_string_length(value), &number),
           "last_action", "a whole number from 0");
    return number;
}

RecordVerdict record_read_character(RecordReader *reader, const char *text, size_t size,
                                    SavedCharacter *character)
{
    if (skim_character(reader, text, size, character))
        return clear_outcome(reader);
    Reading reading = begin_reading(reader, text, size);
    *character = (SavedCharacter){0};
    read_identity(&reading, character);
    const json_t *dead = field_of(&reading, "dead");
    expect(&reading, json_is_boolean(dead), "dead", "true or false");
    character->dead = json_is_true(dead);
    character->position = read_position(&reading);
    character->health = read_fix(&reading, "health");
    character->stamina = read_fix(&reading, "stamina");
    character->hunger = read_fix(&reading, "hunger");
    character->last_action = read_last_action(&reading);
    character->items = read_items(&reading, &character->item_count);
    character->flags = read_flags(&reading, &reader->defs->player_flags, &character->flag_count);
    return end_reading(&reading);
}

static const char *read_optional_text(Reading *reading, const char *name)
{
    const json_t *value = field_of(reading, name);
    const char *text = json_string_value(value);
    expect(reading, !value || text, name, "text");
    return text ? arena_copy_text(reading->reader->arena, text) : NULL;
}

static const SavedLock *read_locks(Reading *reading, uint32_t *count)
{
    const json_t *list = field_of(reading, "locks");
    bool fine = !list || json_is_array(list);
    *count = (uint32_t)json_array_size(list);
    SavedLock *locks = ARENA_NEW(reading->reader->arena, SavedLock, *count);
    for (uint32_t i = 0; fine && i < *count; i++) {
        const json_t *lock = json_array_get(list, i);
        const json_t *x = json_object_get(lock, "x");
        const json_t *y = json_object_get(lock, "y");
        const json_t *locked = json_object_get(lock, "locked");
        fine =
            is_between(x, 0, INT16_MAX) && is_between(y, 0, INT16_MAX) && json_is_boolean(locked);
        locks[i] = (SavedLock){cell_at((int)json_integer_value(x), (int)json_integer_value(y)),
                               json_is_true(locked)};
    }
    expect(reading, fine, "locks", "a list of objects with a cell's `x` and `y`, and `locked`");
    return locks;
}

RecordVerdict record_read_progress(RecordReader *reader, const char *text, size_t size,
                                   SavedProgress *progress)
{
    Reading reading = begin_reading(reader, text, size);
    progress->flags = read_flags(&reading, &reader->defs->flags, &progress->flag_count);
    progress->locks = read_locks(&reading, &progress->lock_count);
    progress->rules_state = read_optional_text(&reading, "rules_state");
    progress->objective = read_optional_text(&reading, "objective");
    return end_reading(&reading);
}

static int append(const char *bytes, size_t size, void *out)
{
    text_add_bytes(out, bytes, size);
    return 0;
}

void record_write_rest(const json_t *rest, Text *out)
{
    /* It fails only on text that is not UTF-8, and every name has been checked for that. */
    int failed = json_dump_callback(rest, append, out, DUMP_FLAGS);
    assert(!failed);
    (void)failed;
}

static void add_flags(json_t *record, const SavedFlag *flags, uint32_t count, const json_t *rest)
{
    json_t *all = json_object();
    for (uint32_t i = 0; i < count; i++)
        json_object_set_new(all, flags[i].name,
                            flags[i].value % FIX_ONE ? json_real(fix_to_double(flags[i].value))
                                                     : json_integer(flags[i].value / FIX_ONE));
    json_object_update_missing(all, record_unknown_flags(rest));
    if (json_object_size(all))
        json_object_set(record, "flags", all);
    json_decref(all);
}

/* Adds the items, and whatever else `rest` has; then writes the record and releases it. */
static void finish_record(json_t *record, const Defs *defs, const Holding *holdings, uint32_t count,
                          json_t *rest, Text *out)
{
    json_t *items = json_object();
    json_t *lent = json_object();
    for (uint32_t i = 0; i < count; i++) {
        const char *name = defs->items.items[holdings[i].item].name;
        json_object_set_new(items, name, json_integer(holdings[i].count));
        if (holdings[i].lent)
            json_object_set_new(lent, name, json_integer(holdings[i].lent));
    }
    json_object_update_missing(items, json_object_get(rest, "items"));
    json_object_update_missing(lent, json_object_get(rest, "lent"));
    json_object_set_new(record, "items", items);
    if (json_object_size(lent))
        json_object_set(record, "lent", lent);
    json_decref(lent);
    json_object_update_missing(record, rest);
    record_write_rest(record, out);
    json_decref(record);
}

void record_write_corpse(const Defs *defs, const SavedCorpse *corpse, json_t *rest, Text *out)
{
    json_t *record = json_pack(
        "{si ss sf sf sf sI}", "format", STORE_FORMAT, "kind", defs->kinds.items[corpse->kind].name,
        "x", fix_to_double(corpse->position.x), "y", fix_to_double(corpse->position.y), "facing",
        corpse->facing * DEGREES_A_STEP, "rots_at_ms", (json_int_t)corpse->rots_at_ms);
    /* What was read may be a container's record, though the map has since lost the container. */
    if (corpse->container || json_object_get(rest, "container"))
        json_object_set_new(record, "container", json_boolean(corpse->container));
    finish_record(record, defs, corpse->items, corpse->item_count, rest, out);
}

void record_write_character(const Defs *defs, const SavedCharacter *character, json_t *rest,
                            Text *out)
{
    char hash[2 * SECRET_HASH_BYTES + 1];
    sodium_bin2hex(hash, sizeof hash, character->secret_hash, SECRET_HASH_BYTES);
    /* A client chooses this number, and JSON readers stop at 63 bits. */
    json_t *last_action = character->last_action <= INT64_MAX
                              ? json_integer((json_int_t)character->last_action)
                              : json_sprintf("%" PRIu64, character->last_action);
    json_t *record = json_pack(
        "{si ss ss sb sf sf sf sf sf so}", "format", STORE_FORMAT, "name", character->name,
        "secret_hash", hash, "dead", character->dead, "x", fix_to_double(character->position.x),
        "y", fix_to_double(character->position.y), "health", fix_to_double(character->health),
        "stamina", fix_to_double(character->stamina), "hunger", fix_to_double(character->hunger),
        "last_action", last_action);
    add_flags(record, character->flags, character->flag_count, rest);
    finish_record(record, defs, character->items, character->item_count, rest, out);
}

void record_write_progress(const SavedProgress *progress, json_t *rest, Text *out)
{
    json_t *locks = json_array();
    for (uint32_t i = 0; i < progress->lock_count; i++) {
        const SavedLock *lock = &progress->locks[i];
        json_array_append_new(locks, json_pack("{si si sb}", "x", lock->cell.x, "y", lock->cell.y,
                                               "locked", lock->locked));
    }
    json_t *record = json_pack("{si ss ss so}", "format", STORE_FORMAT, "rules_state",
                               progress->rules_state ? progress->rules_state : "", "objective",
                               progress->objective ? progress->objective : "", "locks", locks);
    add_flags(record, progress->flags, progress->flag_count, rest);
    json_object_update_missing(record, rest);
    record_write_rest(record, out);
    json_decref(record);
}
