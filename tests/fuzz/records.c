/* A stored world. Each part is a letter for its hash, a field, a line break and the value. What
 * loads must be written back with nothing lost, and must play in the manor. What is skimmed must
 * be what the JSON parser gives. */
#include <stdlib.h>
#include <string.h>

#include "fuzz/rig/fuzz.h"
#include "fuzz/support/shipped.h"
#include "fuzz/support/watch.h"
#include "store/archive.h"
#include "store/passes.h"
#include "support/skimming.h"

enum { CORPSES, CHARACTERS, META, PASSES, HASH_COUNT };
enum { MOST_WORDS = 64, CLOCK_MS = 5000, TICKS = 4 };

static const Keys keys = {.world = "manor", .meta = "m", .corpses = "c", .characters = "h"};
static const Content *content;

typedef struct {
    redisReply hashes[HASH_COUNT], nil;
    Arena arena;
} Stored;

static redisReply *value_in(const redisReply *hash, const void *field, size_t size)
{
    for (size_t i = 0; i < hash->elements; i += 2)
        if (hash->element[i]->len == size && memcmp(hash->element[i]->str, field, size) == 0)
            return hash->element[i + 1];
    return NULL;
}

static void add_word(Stored *stored, redisReply *hash, const void *bytes, size_t size)
{
    redisReply *word = ARENA_NEW(&stored->arena, redisReply, 1);
    *word = (redisReply){.type = REDIS_REPLY_STRING, .len = size};
    word->str = memcpy(ARENA_NEW(&stored->arena, char, size + 1), bytes, size);
    if (!hash->element)
        hash->element = ARENA_NEW(&stored->arena, redisReply *, (size_t)MOST_WORDS * 4);
    hash->element[hash->elements++] = word;
}

static Stored stored_from_input(FuzzBytes rest)
{
    Stored stored = {0};
    for (FuzzBytes part; fuzz_next_part(&rest, &part);) {
        redisReply *hash = &stored.hashes[(uint8_t)(fuzz_next_byte(&part) - 'a') % HASH_COUNT];
        const uint8_t *end = memchr(part.bytes, '\n', part.size);
        size_t size = end ? (size_t)(end - part.bytes) : 0;
        if (!end || hash->elements == MOST_WORDS || value_in(hash, part.bytes, size))
            continue;
        add_word(&stored, hash, part.bytes, size);
        add_word(&stored, hash, end + 1, part.size - size - 1);
    }
    return stored;
}

static Stored stored_from_commit(Archive *archive, const Commit *commit)
{
    Stored stored = {0};
    Writes writes;
    archive_encode(archive, commit, &writes);
    passes_encode(&commit->passes, &writes);
    const Request *requests[] = {&writes.corpses, &writes.characters, &writes.books,
                                 &writes.passes};
    for (int hash = 0; hash < HASH_COUNT; hash++)
        for (uint32_t i = 0; i < requests[hash]->words.count; i++)
            add_word(&stored, &stored.hashes[hash], requests[hash]->words.items[i],
                     requests[hash]->sizes.items[i]);
    add_word(&stored, &stored.hashes[META], "progress", strlen("progress"));
    add_word(&stored, &stored.hashes[META], writes.progress, strlen(writes.progress));
    writes_free(&writes);
    return stored;
}

typedef struct {
    Archive *archive;
    Loaded loaded;
    Ledger ledger;
    bool fine;
} Opened;

static void check_skimming(const redisReply *hash)
{
    for (size_t i = 1; i < hash->elements; i += 2) {
        const redisReply *value = hash->element[i];
        char *bytes = fuzz_copy(value->str, value->len);
        if (skimming_compare(content->defs, bytes, value->len) == SKIM_DIFFERED)
            FUZZ_FAIL("the parser differs on %s", value->str);
        free(bytes);
    }
}

static Opened open_stored(Stored *stored)
{
    check_skimming(&stored->hashes[CORPSES]);
    check_skimming(&stored->hashes[CHARACTERS]);
    redisReply *progress = value_in(&stored->hashes[META], "progress", strlen("progress"));
    stored->nil.type = REDIS_REPLY_NIL;
    const StoredRecords records = {.corpses = &stored->hashes[CORPSES],
                                   .characters = &stored->hashes[CHARACTERS],
                                   .meta = &stored->hashes[META],
                                   .progress = progress ? progress : &stored->nil};
    Opened opened = {.archive = archive_create(content->defs, &keys, NULL),
                     .loaded.world = {.clock_ms = CLOCK_MS, .next_record = 1}};
    Text error = {0};
    opened.fine = archive_load(opened.archive, &records, &opened.loaded, &error);
    FUZZ_CHECK(opened.fine == !error.length);
    text_free(&error);
    passes_load(&stored->hashes[PASSES], &opened.ledger);
    return opened;
}

static void close_opened(Opened *opened)
{
    archive_destroy(opened->archive);
    arena_free(&opened->loaded.arena);
    ledger_free(&opened->ledger);
}

static Stored write_back(Opened *opened)
{
    const SavedWorld *world = &opened->loaded.world;
    Commit commit = {.whole = true,
                     .characters = {(SavedCharacter *)world->characters, world->character_count, 0},
                     .corpses = {(SavedCorpse *)world->corpses, world->corpse_count, 0},
                     .progress = &world->progress};
    ledger_cut(&opened->ledger, true, &commit.passes);
    Stored stored = stored_from_commit(opened->archive, &commit);
    free(commit.passes.items);
    return stored;
}

static bool has_counts(const json_t *record, const json_t *wanted, const char *key)
{
    const char *name;
    json_t *count;
    json_object_foreach (json_object_get(wanted, key), name, count)
        if (json_integer_value(count) !=
            json_integer_value(json_object_get(json_object_get(record, key), name)))
            return false;
    return true;
}

/* Either it is as it was, or it is JSON with the same items; with `exactly`, the same in all. */
static void check_kept(const redisReply *before, const redisReply *after, bool exactly)
{
    FUZZ_CHECK(after);
    if (before->len == after->len && memcmp(before->str, after->str, after->len) == 0)
        return;
    json_t *a = json_loadb(before->str, before->len, 0, NULL);
    json_t *b = json_loadb(after->str, after->len, 0, NULL);
    if (!a || !b || !has_counts(a, b, "items") || !has_counts(b, a, "items") ||
        !has_counts(a, b, "lent") || !has_counts(b, a, "lent") || (exactly && !json_equal(a, b)))
        FUZZ_FAIL("%s became %s", before->str, after->str);
    json_decref(a);
    json_decref(b);
}

static void check_all_kept(const Stored *before, const Stored *after, int hashes, bool exactly)
{
    for (int which = 0; which < hashes; which++) {
        const redisReply *hash = &before->hashes[which];
        FUZZ_CHECK(hash->elements == after->hashes[which].elements);
        for (size_t i = 0; i < hash->elements; i += 2)
            check_kept(
                hash->element[i + 1],
                value_in(&after->hashes[which], hash->element[i]->str, hash->element[i]->len),
                exactly);
    }
}

/* Everyone joins, respawns, walks and harvests; and then the world is saved. */
static Stored play(Opened *opened)
{
    const SavedWorld *saved = &opened->loaded.world;
    Watch watch = {.game =
                       game_create(content->defs, content->worlds.items, 1, saved->corpse_count)};
    watch_step(&watch, &(Command){.type = COMMAND_RESTORE, .restore = saved}, 1);
    Command commands[MOST_WORDS];
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        for (uint32_t i = 0; i < saved->character_count; i++) {
            const Command turns[TICKS] = {
                {.type = COMMAND_JOIN},
                {.type = COMMAND_ACT, .character = i, .act = {.type = ACTION_RESPAWN}},
                {.type = COMMAND_INPUT, .character = i, .input = {1, {true, 0, GAIT_WALK}, 0}},
                {.type = COMMAND_ACT,
                 .character = i,
                 .act = {.type = ACTION_HARVEST, .item = NO_ID}}};
            commands[i] = turns[tick];
            if (tick)
                continue;
            memcpy(commands[i].join.name, saved->characters[i].name, sizeof commands->join.name);
            memcpy(commands[i].join.secret_hash, saved->characters[i].secret_hash,
                   SECRET_HASH_BYTES);
        }
        watch_step(&watch, commands, saved->character_count);
    }
    Backlog backlog = {0};
    Commit *commit = backlog_cut(&backlog, game_world(watch.game), true);
    Stored stored = stored_from_commit(opened->archive, commit);
    commit_destroy(commit);
    backlog_free(&backlog);
    watch_free(&watch);
    return stored;
}

static void check_play(Opened *opened)
{
    Stored played = play(opened);
    Opened next = open_stored(&played);
    FUZZ_CHECK(next.fine);
    const SavedWorld *before = &opened->loaded.world, *after = &next.loaded.world;
    FUZZ_CHECK(after->character_count == before->character_count);
    for (uint32_t i = 0; i < after->character_count; i++)
        FUZZ_CHECK(memcmp(after->characters[i].secret_hash, before->characters[i].secret_hash,
                          SECRET_HASH_BYTES) == 0);
    close_opened(&next);
    arena_free(&played.arena);
}

/* Most mutations only spoil a record, and a world costs far more than all the rest. */
static bool is_worth_playing(const Stored *given, const SavedWorld *world)
{
    size_t records = (given->hashes[CORPSES].elements + given->hashes[CHARACTERS].elements) / 2;
    size_t fine = world->corpse_count;
    for (uint32_t i = 0; i < world->character_count; i++)
        fine += world->characters[i].secret_hash[0] != SEALED_HASH_BYTE;
    return fine == records && (records || world->progress.rules_state);
}

static void run(const uint8_t *bytes, size_t size)
{
    Stored given = stored_from_input((FuzzBytes){bytes, size});
    Opened first = open_stored(&given);
    if (first.fine) {
        Stored once = write_back(&first);
        check_all_kept(&given, &once, META, false);
        Opened second = open_stored(&once);
        FUZZ_CHECK(second.fine);
        Stored twice = write_back(&second);
        check_all_kept(&once, &twice, HASH_COUNT, true);
        if (is_worth_playing(&given, &first.loaded.world))
            check_play(&first);
        close_opened(&second);
        arena_free(&once.arena);
        arena_free(&twice.arena);
    }
    close_opened(&first);
    arena_free(&given.arena);
}

#define HEX "00112233445566778899aabbccddeeff"
#define CORPSE(more) "a7\n{\"format\":1,\"x\":30.5,\"y\":40.5,\"facing\":90," more "}" FUZZ_BREAK
#define ADA(more)                                                                                  \
    "bada\n{\"format\":1,\"name\":\"Ada\",\"secret_hash\":\"" HEX HEX "\",\"x\":30.5,\"y\":40.5,"  \
    "\"health\":50,\"stamina\":1,\"hunger\":0.5,\"last_action\":4," more "}" FUZZ_BREAK

/* Only records in the very form that the server writes are skimmed. */
static void seed_skimmed(const FuzzSeeds *seeds)
{
    const Defs *defs = content->defs;
    const Holding items[] = {{0, 3, 1}, {1, 20, 0}, {2, 2, 2}};
    const Vec at = {FIX(30.123), FIX(40.5)};
    const SavedCorpse corpse = {.kind = defs_find_kind(defs, "deer"),
                                .position = at,
                                .facing = 1234,
                                .rots_at_ms = 90000,
                                .items = items,
                                .item_count = 2};
    const SavedCharacter ada = {.name = "Ada",
                                .position = at,
                                .health = FIX(50.1),
                                .last_action = 4,
                                .items = items,
                                .item_count = 3};
    Text records[2] = {0}, input = {0};
    record_write_corpse(defs, &corpse, NULL, &records[0]);
    record_write_character(defs, &ada, NULL, &records[1]);
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        FUZZ_CHECK(skimming_compare(defs, records[i].bytes, records[i].length) == SKIM_AGREED);
        text_clear(&input);
        text_add(&input, "%s\n%s", i ? "bada" : "a7", text_get(&records[i]));
        fuzz_seed(seeds, "skimmed", input.bytes, input.length);
        text_free(&records[i]);
    }
    text_free(&input);
}

static void seed(const FuzzSeeds *seeds)
{
    static const char *const inputs[] = {
        CORPSE("\"kind\":\"deer\",\"rots_at_ms\":90000,\"items\":{\"hide\":2,\"opal\":1}")
            ADA("\"dead\":false,\"items\":{\"knife\":1,\"hide\":3},\"lent\":{\"knife\":1}"),
        CORPSE("\"kind\":\"crate\",\"rots_at_ms\":0,\"container\":true,\"items\":{\"fuse\":1}"),
        ADA("\"dead\":true,\"items\":{\"opal\":2},\"flags\":{\"escapes\":2,\"old\":0.5},"
            "\"receipts\":[{\"key\":\"k\",\"items\":{\"hide\":1},\"at_ms\":5}]"),
        "cprogress\n{\"format\":1,\"rules_state\":\"escape\",\"objective\":\"Run.\",\"flags\":"
        "{\"escapes\":3},\"locks\":[{\"x\":35,\"y\":6,\"locked\":true}]}",
        "citem:hide\n{\"made\":{\"loot\":5},\"gone\":{\"rot\":2}}" FUZZ_BREAK "d" HEX "\n" HEX
        " 1800000000",
    };
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        fuzz_seed(seeds, "records", inputs[i], strlen(inputs[i]));
    seed_skimmed(seeds);
}

static void start(void)
{
    content = shipped_manor();
}

const FuzzTarget fuzz_records = {start, seed, run, .max_bytes = 2048};
