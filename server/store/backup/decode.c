/* decode.c: reads a backup's JSON, and checks all of it. */
#include <errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "store/backup/backup.h"
#include "store/books.h"

/* Redis's scripts count exactly only below this. */
#define MOST_NUMBER ((INT64_C(1) << 53) - 1)

typedef struct {
    Backup *backup;
    RecordReader reader;
    uint32_t lacking;
    Text *error;
    BackupWorld *world; /* The one being read, or NULL. */
} Decoder;

__attribute__((format(printf, 2, 3))) static bool refuse(Decoder *decoder, const char *format, ...)
{
    if (decoder->world)
        text_add(decoder->error, "world `%s`: ", decoder->world->name);
    va_list arguments;
    va_start(arguments, format);
    text_add_list(decoder->error, format, arguments);
    va_end(arguments);
    return false;
}

/* Passing over a key would drop what stands under it without a word. `known` ends with NULL. */
static bool check_keys(Decoder *decoder, json_t *object, const char *const *known)
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *const *name = known;
        while (*name && strcmp(*name, json_object_iter_key(at)) != 0)
            name++;
        if (!*name)
            return refuse(decoder, "unknown key `%.64s`", json_object_iter_key(at));
    }
    return true;
}

static bool read_number(Decoder *decoder, const json_t *world, const char *name, uint64_t *number)
{
    const json_t *value = json_object_get(world, name);
    json_int_t whole = json_integer_value(value);
    *number = (uint64_t)whole;
    return (json_is_integer(value) && whole >= 0 && whole <= MOST_NUMBER) ||
           refuse(decoder, "`%s` must be a whole number from 0, below 2^53", name);
}

/* Fifteen digits give a server's numbers back as it wrote them. Others may need all seventeen. */
static bool needs_all_digits(json_t *value)
{
    if (json_is_real(value)) {
        char text[32];
        snprintf(text, sizeof text, "%.15g", json_real_value(value));
        return strtod(text, NULL) != json_real_value(value);
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        if (needs_all_digits(json_object_iter_value(at)))
            return true;
    for (size_t i = 0; i < json_array_size(value); i++)
        if (needs_all_digits(json_array_get(value, i)))
            return true;
    return false;
}

static Entry add_record(Decoder *decoder, Entries *entries, const char *field, json_t *record)
{
    char *text = json_dumps(record, JSON_COMPACT | JSON_ENCODE_ANY |
                                        JSON_REAL_PRECISION(needs_all_digits(record) ? 17 : 15));
    backup_add_entry(decoder->backup, entries, (Entry){field, text, strlen(field), strlen(text)});
    free(text);
    return entries->items[entries->count - 1];
}

static bool read_record(Decoder *decoder, Part part, const char *field, json_t *record)
{
    Entry entry = add_record(decoder, &decoder->world->parts[part], field, record);
    bool lacking;
    RecordVerdict verdict = backup_judge(&decoder->reader, part, entry, &lacking);
    decoder->lacking += lacking;
    return verdict == RECORD_FINE ||
           refuse(decoder, "%s%s`%.64s`: %s%s", part == PART_META ? "" : backup_part_name(part),
                  part == PART_META ? "" : ", ", field, text_get(&decoder->reader.problem),
                  verdict == RECORD_NEWER ? "; use a newer gloam" : "");
}

static bool read_part(Decoder *decoder, const json_t *world, Part part)
{
    json_t *records = json_object_get(world, backup_part_name(part));
    if (!json_is_object(records))
        return refuse(decoder, "`%s` must be an object of records", backup_part_name(part));
    for (void *at = json_object_iter(records); at; at = json_object_iter_next(records, at))
        if (!read_record(decoder, part, json_object_iter_key(at), json_object_iter_value(at)))
            return false;
    return true;
}

/* From exactly one of the two forms. */
static bool read_any_bytes(Decoder *decoder, const json_t *text, const json_t *hex,
                           const char **bytes, size_t *size)
{
    *bytes = json_string_value(text);
    *size = json_string_length(text);
    if (text || !json_is_string(hex))
        return *bytes && !hex;
    size_t digits = json_string_length(hex);
    unsigned char *decoded = ARENA_NEW(decoder->reader.arena, unsigned char, digits / 2 + 1);
    *bytes = (const char *)decoded;
    return sodium_hex2bin(decoded, digits / 2, json_string_value(hex), digits, NULL, size, NULL) ==
           0;
}

static bool has_field(const Entries *entries, Entry entry)
{
    for (uint32_t i = 0; i < entries->count; i++)
        if (entries->items[i].field_size == entry.field_size &&
            memcmp(entries->items[i].field, entry.field, entry.field_size) == 0)
            return true;
    return false;
}

static bool read_verbatim_entry(Decoder *decoder, const json_t *line, size_t number)
{
    const char *key = json_string_value(json_object_get(line, "key"));
    Part part = 0;
    while (part < PART_COUNT && !(key && strcmp(key, backup_part_name(part)) == 0))
        part++;
    Entry entry;
    if (part == PART_COUNT || json_object_size(line) != 3 ||
        !read_any_bytes(decoder, json_object_get(line, "field"), json_object_get(line, "field_hex"),
                        &entry.field, &entry.field_size) ||
        !read_any_bytes(decoder, json_object_get(line, "value"), json_object_get(line, "value_hex"),
                        &entry.value, &entry.value_size))
        return refuse(decoder,
                      "entry %zu of `verbatim` must have a `key` (meta, characters or corpses), a "
                      "`field` or `field_hex`, and a `value` or `value_hex`",
                      number);
    Entries *entries = &decoder->world->parts[part];
    if (has_field(entries, entry) || (part == PART_META && backup_is_stamp(entry)))
        return refuse(decoder, "entry %zu of `verbatim`: %s already has the field `%.64s`", number,
                      key, entry.field);
    backup_add_entry(decoder->backup, entries, entry);
    return true;
}

static bool read_verbatim(Decoder *decoder, const json_t *list)
{
    if (list && !json_is_array(list))
        return refuse(decoder, "`verbatim` must be a list");
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!read_verbatim_entry(decoder, json_array_get(list, i), i + 1))
            return false;
    return true;
}

static bool read_books(Decoder *decoder, json_t *books)
{
    if (books && !json_is_object(books))
        return refuse(decoder, "`books` must be an object");
    for (void *at = json_object_iter(books); at; at = json_object_iter_next(books, at)) {
        const char *item = json_object_iter_key(at);
        Entry entry = add_record(decoder, &decoder->world->parts[PART_META],
                                 arena_format(decoder->reader.arena, BOOKS_FIELD_PREFIX "%s", item),
                                 json_object_iter_value(at));
        json_t *page = books_read_page(entry.value, entry.value_size);
        if (!page)
            return refuse(
                decoder,
                "books, `%.64s`: `made` and `gone` must be objects of whole numbers from 0", item);
        json_decref(page);
    }
    return true;
}

static bool read_homes(Decoder *decoder, json_t *homes)
{
    if (homes && !json_is_object(homes))
        return refuse(decoder, "`homes` must be an object");
    for (void *at = json_object_iter(homes); at; at = json_object_iter_next(homes, at)) {
        const char *field = json_object_iter_key(at);
        const json_t *value = json_object_iter_value(at);
        Entry entry = {field, json_string_value(value), strlen(field), json_string_length(value)};
        if (!backup_is_home(entry))
            return refuse(decoder, "homes, `%.64s`: it and its value must be 32 hex digits", field);
        backup_add_entry(decoder->backup, &decoder->world->homes, entry);
    }
    return true;
}

static bool read_world(Decoder *decoder, const char *name, json_t *object)
{
    static const char *const keys[] = {"commit",     "clock_ms", "next_record", "progress",
                                       "characters", "corpses",  "books",       "homes",
                                       "verbatim",   NULL};
    decoder->world = NULL;
    if (!backup_is_world_name(name))
        return refuse(decoder, "`%.64s` cannot be a world's name", name);
    BackupWorld *world = decoder->world = backup_add_world(decoder->backup, name);
    if (!json_is_object(object))
        return refuse(decoder, "it must be an object");
    json_t *progress = json_object_get(object, "progress");
    return check_keys(decoder, object, keys) &&
           read_number(decoder, object, "commit", &world->commit) &&
           read_number(decoder, object, "clock_ms", &world->clock_ms) &&
           read_number(decoder, object, "next_record", &world->next_record) &&
           (!progress || read_record(decoder, PART_META, "progress", progress)) &&
           read_part(decoder, object, PART_CHARACTERS) &&
           read_part(decoder, object, PART_CORPSES) &&
           read_books(decoder, json_object_get(object, "books")) &&
           read_homes(decoder, json_object_get(object, "homes")) &&
           read_verbatim(decoder, json_object_get(object, "verbatim"));
}

static bool read_bans(Decoder *decoder, json_t *bans)
{
    if (bans && !json_is_object(bans))
        return refuse(decoder, "`bans` must be an object of records");
    for (void *at = json_object_iter(bans); at; at = json_object_iter_next(bans, at)) {
        Entry entry = add_record(decoder, &decoder->backup->bans, json_object_iter_key(at),
                                 json_object_iter_value(at));
        if (!backup_is_ban(entry, &decoder->reader.problem))
            return refuse(decoder, "bans, `%.64s`: %s", entry.field,
                          text_get(&decoder->reader.problem));
    }
    return true;
}

static bool read_file(Decoder *decoder, json_t *top)
{
    static const char *const keys[] = {"gloam_backup", "version", "exported_at",
                                       "bans",         "worlds",  NULL};
    json_int_t format = json_integer_value(json_object_get(top, "gloam_backup"));
    if (format < 1)
        return refuse(decoder, "it is not a backup: it has no `gloam_backup` number");
    if (format > BACKUP_FORMAT)
        return refuse(decoder,
                      "it has format %lld, and this gloam reads format %d; use a newer one", format,
                      BACKUP_FORMAT);
    json_t *worlds = json_object_get(top, "worlds");
    if (!check_keys(decoder, top, keys) || !read_bans(decoder, json_object_get(top, "bans")))
        return false;
    if (!json_object_size(worlds))
        return refuse(decoder, "`worlds` must be an object with at least one world");
    for (void *at = json_object_iter(worlds); at; at = json_object_iter_next(worlds, at))
        if (!read_world(decoder, json_object_iter_key(at), json_object_iter_value(at)))
            return false;
    return true;
}

/* Passes over the byte order mark that an editor may have added. */
static bool read_start(Decoder *decoder, FILE *in)
{
    int first = getc(in);
    int second = getc(in);
    const char *wide = second == EOF ? NULL : encoding_wide((uint8_t)first, (uint8_t)second);
    if (first == 0x1f)
        return refuse(decoder, "it is compressed; run `gunzip < FILE | gloam import -`");
    if (wide)
        return refuse(decoder, "it is UTF-16; run `iconv -f %s -t UTF-8 FILE | gloam import -`",
                      wide);
    if (first == 0xef)
        return (second == 0xbb && getc(in) == 0xbf) ||
               refuse(decoder, "it is not JSON: line 1: it must start with `{`");
    ungetc(second, in);
    ungetc(first, in);
    return true;
}

static void refuse_syntax(Decoder *decoder, const json_error_t *mistake)
{
    enum json_error_code code = json_error_code(mistake);
    const Lookalike *odd = encoding_find_lookalike(mistake->text); /* It quotes the bad token. */
    if (code == json_error_premature_end_of_input)
        refuse(decoder, "it is cut short, at line %d", mistake->line);
    else if (code == json_error_invalid_utf8)
        refuse(decoder, "line %d is not UTF-8; save it as UTF-8", mistake->line);
    else if (odd)
        refuse(decoder, "it is not JSON: line %d has %s", mistake->line, odd->advice);
    else
        refuse(decoder, "it is not JSON: line %d: %s", mistake->line, mistake->text);
}

bool backup_decode(FILE *in, const Defs *defs, Backup *backup, uint32_t *lacking, Text *error)
{
    Arena arena = {0};
    Decoder decoder = {.backup = backup, .reader = {.defs = defs, .arena = &arena}, .error = error};
    if (!read_start(&decoder, in))
        return false;
    json_error_t mistake;
    json_t *top = json_loadf(in, JSON_REJECT_DUPLICATES, &mistake);
    if (ferror(in))
        refuse(&decoder, "%s", strerror(errno));
    else if (!top)
        refuse_syntax(&decoder, &mistake);
    bool fine = top && !ferror(in) && read_file(&decoder, top);
    *lacking += decoder.lacking;
    json_decref(top);
    text_free(&decoder.reader.problem);
    arena_free(&arena);
    return fine;
}
