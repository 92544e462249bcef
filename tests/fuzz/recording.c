/* Recordings, as `gloam replay` reads them. An input's first byte chooses how it is played, and
 * whether the rest is a whole file, a zstd stream to put in a block, or records to compress too. */
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#include "fuzz/support/disk.h"
#include "fuzz/support/manor.h"
#include "fuzz/support/trial.h"
#include "harness/replay/replay.h"
#include "record/format.h"

enum { AS_FILE, AS_STREAM, AS_RECORDS, FORM_COUNT, MODE_COUNT = REPLAY_SUMMARY + 1 };

static void compress_into(Text *out, FuzzBytes records)
{
    size_t room = ZSTD_compressBound(records.size);
    char *packed = NEW(char, room);
    text_add_bytes(out, packed, ZSTD_compress(packed, room, records.bytes, records.size, 1));
    free(packed);
}

/* In two blocks, so that records lie across them. */
static void frame_into(Text *out, FuzzBytes stream)
{
    uint8_t lead[RECORDING_LEAD_BYTES] = RECORDING_MAGIC;
    format_put_u32(lead + RECORDING_MAGIC_BYTES, RECORDING_FORMAT);
    text_add_bytes(out, lead, sizeof lead);
    for (size_t from = 0, to = stream.size / 2; from < stream.size; from = to, to = stream.size) {
        uint8_t head[BLOCK_HEAD_BYTES];
        format_put_u32(head, (uint32_t)(to - from));
        format_put_u32(head + 4, (uint32_t)crc32(0, stream.bytes, (uInt)to));
        format_put_u32(head + 8, (uint32_t)crc32(0, head, 8));
        text_add_bytes(out, head, sizeof head);
        text_add_bytes(out, stream.bytes + from, to - from);
    }
}

static FuzzBytes bytes_of(const Text *text)
{
    return (FuzzBytes){(const uint8_t *)text_get(text), text->length};
}

/* Returns the exit status. */
static int replay(FuzzBytes input)
{
    uint8_t choice = fuzz_next_byte(&input);
    Text stream = {0}, file = {0};
    if (choice % FORM_COUNT == AS_RECORDS) {
        compress_into(&stream, input);
        input = bytes_of(&stream);
    }
    if (choice % FORM_COUNT != AS_FILE) {
        frame_into(&file, input);
        input = bytes_of(&file);
    }
    const char *path = DISK_ROOT "play" RECORDING_ENDING;
    disk_put("play" RECORDING_ENDING, input);
    disk_mount();
    char *said = NULL;
    size_t size = 0;
    const ReplayOptions options = {.paths = {&path, 1, 1},
                                   .filter.every_ms = 500,
                                   .mode = choice / FORM_COUNT % MODE_COUNT,
                                   .out = trial_sink(),
                                   .err = open_memstream(&said, &size)};
    int status = replay_run(&options);
    fclose(options.err);
    FUZZ_CHECK(status == EXIT_FINE || strncmp(said, path, strlen(path)) == 0);
    free(said);
    disk_unmount();
    text_free(&stream);
    text_free(&file);
    return status;
}

static void run(const uint8_t *bytes, size_t size)
{
    replay((FuzzBytes){bytes, size});
}

typedef struct {
    Text records, body;
    Codec codec; /* To `body`. */
    Packing packing;
} Tape;

static void add(Tape *tape, RecordType type)
{
    format_begin(&tape->records, type, tape->body.length);
    text_add_bytes(&tape->records, tape->body.bytes, tape->body.length);
    text_clear(&tape->body);
}

static void add_content(Tape *tape, const Defs *defs)
{
    text_add_bytes(&tape->body, defs->capsule.bytes, defs->capsule.length);
    add(tape, RECORD_CONTENT);
}

static void add_opening(Tape *tape, const Game *game)
{
    const World *world = game_world(game);
    format_head(&tape->codec, &(RecordingHead){GLOAM_VERSION, "small", 20, world->tick, 1});
    add(tape, RECORD_HEAD);
    add_content(tape, world->defs);
    if (world->tick) {
        checkpoint_write(&tape->body, &tape->packing, game);
    } else {
        codec_put(&tape->codec, world->seed);
        codec_put(&tape->codec, world->corpse_room);
    }
    add(tape, world->tick ? RECORD_CHECKPOINT : RECORD_CREATE);
    format_clock(&tape->codec, &(RecordingClock){world->tick, 1, 1});
    add(tape, RECORD_CLOCK);
}

static void add_reload(Tape *tape, const World *world)
{
    add_content(tape, world->defs);
    SavedCharacter *characters = NEW(SavedCharacter, world->characters.count);
    const SavedCorpse corpse = {.record = 1, .kind = world->defs->player};
    pack_saved(&tape->codec, &tape->packing,
               &(SavedWorld){.characters = characters,
                             .character_count = world->characters.count,
                             .corpses = &corpse,
                             .corpse_count = 1});
    add(tape, RECORD_RELOAD);
    free(characters);
}

static Text record(Rabble *rabble, bool reloads)
{
    Tape *tape = NEW(Tape, 1);
    tape->codec.out = &tape->body;
    packing_use_map(&tape->packing, rabble->def->map);
    add_opening(tape, rabble->game);
    for (int i = 0; i < 12; i++) {
        rabble_step(rabble);
        pack_commands(&tape->codec, &tape->packing, &rabble->commands);
        codec_bytes(&tape->codec, &(uint8_t){format_mark(game_world(rabble->game))}, 1);
        add(tape, RECORD_STEP);
    }
    codec_put(&tape->codec, game_hash(rabble->game));
    add(tape, RECORD_HASH);
    if (reloads)
        add_reload(tape, game_world(rabble->game));
    codec_put(&tape->codec, END_STOPPED);
    add(tape, RECORD_END);
    Text records = tape->records;
    text_free(&tape->body);
    packing_free(&tape->packing);
    free(tape);
    return records;
}

static void seed(const FuzzSeeds *seeds)
{
    Rabble rabble = manor_open("spawners: [{kind: deer, creatures: 2}]\n", 1);
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        Text forms[FORM_COUNT] = {[AS_RECORDS] = record(&rabble, mode == REPLAY_TRACE)};
        compress_into(&forms[AS_STREAM], bytes_of(&forms[AS_RECORDS]));
        frame_into(&forms[AS_FILE], bytes_of(&forms[AS_STREAM]));
        for (int form = 0; form < FORM_COUNT; form++) {
            Text input = {0};
            text_add_bytes(&input, &(uint8_t){(uint8_t)(mode * FORM_COUNT + form)}, 1);
            text_add_bytes(&input, forms[form].bytes, forms[form].length);
            FUZZ_CHECK(replay(bytes_of(&input)) == EXIT_FINE);
            fuzz_seed(seeds, "a recording", input.bytes, input.length);
            text_free(&input);
            text_free(&forms[form]);
        }
    }
    rabble_close(&rabble);
}

const FuzzTarget fuzz_recording = {NULL, seed, run, .max_bytes = 32768};
