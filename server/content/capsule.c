#include "content/capsule.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/codec.h"
#include "base/digest.h"
#include "base/table.h"
#include "content/inputs.h"
#include "content/spelling.h"

/* The numbers are in recordings. */
typedef enum {
    ENTRY_CONFIG,   /* The path of gloam.yaml. Its tree is an ENTRY_YAML. */
    ENTRY_OVERRIDE, /* A key, and its value. */
    ENTRY_FOLDER,
    ENTRY_LISTING, /* A folder, and the names in it. */
    ENTRY_YAML,
    ENTRY_SOURCE, /* A map, a tileset or a template. */
    ENTRY_TYPE_COUNT
} EntryType;

typedef struct {
    uint32_t type;
    const char *name;
    const void *body;
    uint32_t size;
} Entry;

struct Capsule {
    bool stands_in;
    Text kept;
    ARRAY(Entry) entries; /* Of one that stands in, as are the next two. */
    ARRAY(Override) overrides;
    const char *config;
    Table by_name;
    Arena arena;
};

static uint64_t key_of(EntryType type, const char *name)
{
    return digest_bytes(type, name, strlen(name));
}

static void pack_entry(Codec *codec, Entry *entry, Arena *arena)
{
    codec_u32(codec, &entry->type);
    codec_text(codec, &entry->name, arena);
    codec_span(codec, &entry->body, &entry->size);
    codec_expect(codec, entry->type < ENTRY_TYPE_COUNT);
}

/* Each value of a tree that was parsed has a key and a text, and only collections have items. */
static void pack_tree(Codec *codec, Yaml *value, const char *file, Arena *arena, uint32_t depth)
{
    uint32_t type = value->type;
    codec_u32(codec, &type);
    codec_bool(codec, &value->quoted);
    codec_i32(codec, &value->line);
    codec_i32(codec, &value->key_line);
    codec_text(codec, &value->key, arena);
    codec_text(codec, &value->text, arena);
    codec_count(codec, &value->count, sizeof *value);
    if (!codec_expect(codec, type <= YAML_MAP && depth <= YAML_MAX_DEPTH + 1 &&
                                 (uint32_t)value->line <= SOURCE_MOST_BYTES &&
                                 (type >= YAML_LIST ? !*value->text : !value->count)))
        return;
    if (!codec->out) {
        value->type = type;
        value->file = file;
        value->items = ARENA_NEW(arena, Yaml, value->count);
    }
    for (uint32_t i = 0; i < value->count && !codec->failed; i++)
        pack_tree(codec, (Yaml *)&value->items[i], file, arena, depth + 1);
}

Capsule *capsule_create(void)
{
    return NEW(Capsule, 1);
}

Capsule *capsule_open(const void *bytes, size_t size)
{
    Capsule *capsule = capsule_create();
    capsule->stands_in = true;
    Codec codec = codec_reading(bytes, size);
    while (codec_left(&codec)) {
        Entry entry = {0};
        pack_entry(&codec, &entry, &capsule->arena);
        table_put(&capsule->by_name, key_of(entry.type, entry.name), capsule->entries.count);
        ARRAY_PUSH(capsule->entries, entry);
        if (entry.type == ENTRY_CONFIG)
            capsule->config = entry.name;
        if (entry.type != ENTRY_OVERRIDE)
            continue;
        char *value = memcpy(arena_new(&capsule->arena, entry.size + 1, 1), entry.body, entry.size);
        ARRAY_PUSH(capsule->overrides, (Override){entry.name, value, "the recording"});
    }
    if (!codec.failed && capsule->config)
        return capsule;
    capsule_close(capsule);
    return NULL;
}

Text capsule_close(Capsule *capsule)
{
    if (!capsule)
        return (Text){0};
    Text kept = capsule->kept;
    free(capsule->entries.items);
    free(capsule->overrides.items);
    table_free(&capsule->by_name);
    arena_free(&capsule->arena);
    free(capsule);
    return kept;
}

bool capsule_stands_in(const Capsule *capsule)
{
    return capsule && capsule->stands_in;
}

ContentOptions capsule_options(const Capsule *capsule)
{
    return (ContentOptions){.path = capsule->config,
                            .overrides = capsule->overrides.items,
                            .override_count = capsule->overrides.count};
}

const char *capsule_next_folder(const Capsule *capsule, uint32_t *at)
{
    while (*at < capsule->entries.count)
        if (capsule->entries.items[(*at)++].type == ENTRY_FOLDER)
            return capsule->entries.items[*at - 1].name;
    return NULL;
}

static bool is_keeping(const Problems *problems)
{
    return problems->capsule && !problems->capsule->stands_in;
}

static void keep(Problems *problems, EntryType type, const char *name, const void *body,
                 size_t size)
{
    if (!is_keeping(problems))
        return;
    Capsule *capsule = problems->capsule;
    /* Maps share their tilesets. */
    if (type == ENTRY_SOURCE && table_get(&capsule->by_name, key_of(type, name), NULL))
        return;
    table_put(&capsule->by_name, key_of(type, name), 0);
    pack_entry(&(Codec){.out = &capsule->kept}, &(Entry){type, name, body, (uint32_t)size}, NULL);
}

static bool find(const Problems *problems, EntryType type, const char *name, Codec *body)
{
    uint32_t at = 0;
    if (!table_get(&problems->capsule->by_name, key_of(type, name), &at))
        return false;
    const Entry *entry = &problems->capsule->entries.items[at];
    *body = codec_reading(entry->body, entry->size);
    return true;
}

static void keep_tree(Problems *problems, const char *path, const Yaml *top)
{
    if (!top || !is_keeping(problems))
        return;
    Text body = {0};
    pack_tree(&(Codec){.out = &body}, (Yaml *)top, NULL, NULL, 0);
    keep(problems, ENTRY_YAML, path, body.bytes, body.length);
    text_free(&body);
}

static bool shapes_worlds(const char *key)
{
    static const char *const groups[] = {"tick_rate", "worlds", "kinds", "brains",
                                         "items",     "loot",   "bench"};
    size_t length = strcspn(key, ".");
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        if (strlen(groups[i]) == length && strncmp(key, groups[i], length) == 0)
            return true;
    return false;
}

void capsule_keep_config(Problems *problems, const Yaml *top)
{
    Yaml *items = NEW(Yaml, top->count);
    Yaml safe = *top;
    safe.items = items;
    safe.count = 0;
    for (uint32_t i = 0; i < top->count; i++)
        if (shapes_worlds(top->items[i].key))
            items[safe.count++] = top->items[i];
    keep(problems, ENTRY_CONFIG, top->file, NULL, 0);
    keep_tree(problems, top->file, &safe);
    free(items);
}

void capsule_keep_override(Problems *problems, const char *prefix, const char *key,
                           const char *value)
{
    Text whole = {0};
    text_add(&whole, "%s%s", prefix, key);
    if (shapes_worlds(text_get(&whole)))
        keep(problems, ENTRY_OVERRIDE, text_get(&whole), value, strlen(value));
    text_free(&whole);
}

void capsule_keep_folder(Problems *problems, const char *folder)
{
    keep(problems, ENTRY_FOLDER, folder, NULL, 0);
}

const Yaml *capsule_yaml(const char *path, Arena *arena, Problems *problems)
{
    if (!capsule_stands_in(problems->capsule)) {
        const Yaml *top = yaml_load(path, arena, problems);
        keep_tree(problems, path, top);
        return top;
    }
    Codec codec = {.failed = true};
    Yaml *top = ARENA_NEW(arena, Yaml, 1);
    if (find(problems, ENTRY_YAML, path, &codec))
        pack_tree(&codec, top, arena_copy_text(arena, path), arena, 0);
    if (codec.failed)
        problems_error(problems, path, 0, "the recording has no sound copy of this file");
    return codec.failed ? NULL : top;
}

/* The body is `is_utf8` and then the text. */
const char *capsule_source(const char *path, Source *source, Problems *problems)
{
    Codec codec;
    if (capsule_stands_in(problems->capsule)) {
        *source = (Source){0};
        if (!find(problems, ENTRY_SOURCE, path, &codec))
            return "the recording has no copy of it";
        codec_bool(&codec, &source->is_utf8);
        text_add_bytes(&source->text, codec.at,
                       strnlen((const char *)codec.at, codec_left(&codec)));
        return source->text.length ? NULL : "it is empty";
    }
    const char *why = source_read(path, source);
    if (why || !is_keeping(problems))
        return why;
    Text body = {0};
    codec_bool(&(Codec){.out = &body}, &source->is_utf8);
    text_add_bytes(&body, source->text.bytes, source->text.length);
    keep(problems, ENTRY_SOURCE, path, body.bytes, body.length);
    text_free(&body);
    return NULL;
}

/* A link to nothing is there too, so that reading it is an error. */
static bool is_on_disk(const char *path)
{
    Arena arena = {0};
    struct stat about;
    int cause = lstat(spelling_on_disk(&arena, path), &about) == 0 ? 0 : errno;
    arena_free(&arena);
    errno = cause;
    return cause == 0;
}

/* Whatever a load finds, it goes on to read. */
bool capsule_has(const char *path, Problems *problems)
{
    if (!capsule_stands_in(problems->capsule))
        return is_on_disk(path);
    Codec codec;
    errno = ENOENT;
    return find(problems, ENTRY_YAML, path, &codec) || find(problems, ENTRY_SOURCE, path, &codec);
}

/* Not alphasort, whose order depends on the locale. */
static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static int list_kept(const char *folder, Names *paths, Arena *arena, const Problems *problems)
{
    Codec codec;
    if (!find(problems, ENTRY_LISTING, folder, &codec))
        return ENOENT;
    while (codec_left(&codec)) {
        const char *name = "";
        codec_text(&codec, &name, arena);
        if (codec_expect(&codec, strchr(name, '.') && !strchr(name, '/')))
            ARRAY_PUSH(*paths, arena_format(arena, "%s/%s", folder, name));
    }
    return codec.failed ? EINVAL : 0;
}

int capsule_list(const char *folder, Names *paths, Arena *arena, Problems *problems)
{
    if (capsule_stands_in(problems->capsule))
        return list_kept(folder, paths, arena, problems);
    struct dirent **entries;
    int count = scandir(spelling_on_disk(arena, folder), &entries, inputs_is_yaml, by_name);
    if (count < 0)
        return errno == ENOENT && is_on_disk(folder) ? ENOLINK : errno;
    Text body = {0};
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        codec_text(&(Codec){.out = &body}, &name, NULL);
        ARRAY_PUSH(*paths, arena_format(arena, "%s/%s", folder, name));
        free(entries[i]);
    }
    free((void *)entries);
    keep(problems, ENTRY_LISTING, folder, body.bytes, body.length);
    text_free(&body);
    return 0;
}
