/* Checkpoints and commands as a forger would write them, past the checksums, the compression and
 * the hash. Whatever is taken back is played, traced and reloaded.
 *
 * An input is a list of edits to the numbers of a real checkpoint and of the real steps after it,
 * so it stays small and nearly right. */
#include <stdlib.h>
#include <string.h>

#include "fuzz/rig/fuzz.h"
#include "fuzz/support/manor.h"
#include "fuzz/support/trial.h"
#include "harness/replay/story.h"
#include "record/sound.h"

enum { SAMPLES = 8, STEPS = 12, TICKS_APART = 70, EDIT_BYTES = 4 };

static Rabble rabble;
static Text samples[SAMPLES];
static Packing packing;

static void begin_packing(void)
{
    packing_free(&packing);
    packing_use_map(&packing, rabble.def->map);
}

/* The first is of no game at all, so that its steps bring the stored world. */
static void start(void)
{
    rabble = manor_open(MANOR_FULL, 3);
    for (int i = 0; i < SAMPLES; i++) {
        begin_packing();
        if (i)
            checkpoint_pack(&samples[i], &packing, rabble.game);
        for (int tick = 0; tick < TICKS_APART; tick++) {
            rabble_step(&rabble);
            if (tick < STEPS)
                pack_commands(&(Codec){.out = &samples[i]}, &packing, &rabble.commands);
        }
    }
}

/* Signed numbers have their sign in the lowest bit, so each limit comes with its neighbours. */
static uint64_t changed(uint64_t was, uint64_t other, uint8_t how, uint8_t by)
{
    static const uint64_t limits[] = {0,          UINT8_MAX,      UINT16_MAX, 1 << 20,
                                      1 << 30,    UINT32_MAX / 2, UINT32_MAX, UINT32_MAX,
                                      UINT32_MAX, UINT64_MAX};
    const uint64_t ways[] = {by % 4,
                             by % 32,
                             was + 1,
                             was - 1,
                             was ^ (uint64_t)1 << by % 32,
                             other,
                             limits[by / 4 % COUNT_OF(limits)],
                             limits[by / 4 % COUNT_OF(limits)] - by % 4};
    return ways[how % COUNT_OF(ways)];
}

/* Of the number that a byte is part of. All is in LEB128, or reads as if it were. */
static Codec number_at(const Text *bytes, uint32_t at)
{
    FUZZ_CHECK(bytes->length);
    at %= bytes->length;
    while (at && bytes->bytes[at - 1] & 0x80)
        at--;
    return codec_reading(bytes->bytes + at, bytes->length - at);
}

/* An edit is two bytes of place, and two of change. */
static Text forge(const Text *sample, FuzzBytes edits)
{
    Text bytes = {0};
    text_add_bytes(&bytes, sample->bytes, sample->length);
    for (; edits.size >= EDIT_BYTES; edits.size -= EDIT_BYTES, edits.bytes += EDIT_BYTES) {
        const uint8_t *edit = edits.bytes;
        uint32_t at = (uint32_t)(edit[0] << 8 | edit[1]);
        Codec number = number_at(&bytes, at), other = number_at(&bytes, at + edit[3]);
        Text next = {0};
        text_add_bytes(&next, bytes.bytes, bytes.length - codec_left(&number));
        uint64_t was = codec_get(&number, UINT64_MAX);
        codec_put(&(Codec){.out = &next},
                  changed(was, codec_get(&other, UINT64_MAX), edit[2], edit[3]));
        text_add_bytes(&next, number.at, codec_left(&number));
        text_free(&bytes);
        bytes = next;
    }
    return bytes;
}

/* Returns whether the steps were all taken. */
static bool play(Game *game, Codec *codec, bool traced)
{
    PlaybackState state = {.game = game};
    Story story = {.filter = &(Filter){.every_ms = 500}, .out = trial_sink()};
    for (int i = 0; i < STEPS; i++) {
        pack_commands(codec, &packing, &state.commands);
        if (!sound_commands(codec, &state.commands, game_world(game)))
            break;
        game_step(game, state.commands.items, state.commands.count);
        if (traced)
            story_tell(&story, &state, PLAYED_STEP);
    }
    story_free(&story);
    free(state.commands.items);
    return !codec->failed;
}

static void run(const uint8_t *bytes, size_t size)
{
    FuzzBytes edits = {bytes, size};
    uint8_t choice = fuzz_next_byte(&edits);
    Text forged = forge(&samples[choice % SAMPLES], edits);
    Codec codec = codec_reading(forged.bytes, forged.length);
    begin_packing();
    const Defs *defs = rabble.content->defs;
    Game *game = choice % SAMPLES ? checkpoint_unpack(&codec, &packing, defs, rabble.def)
                                  : game_create(defs, rabble.def, 3, 0);
    bool played = game && play(game, &codec, choice / SAMPLES % 4 == 0);
    FUZZ_CHECK(played || edits.size >= EDIT_BYTES);
    if (game) {
        game_hash(game);
        game = trial_reload(game);
        game_step(game, NULL, 0);
    }
    game_destroy(game);
    text_free(&forged);
}

static void seed(const FuzzSeeds *seeds)
{
    Rng rng = rng_stream(1, 0);
    for (int i = 0; i < 25 * SAMPLES; i++) {
        uint8_t input[1 + 3 * EDIT_BYTES] = {(uint8_t)i};
        for (size_t k = 1; k < sizeof input; k++)
            input[k] = (uint8_t)rng_next(&rng);
        fuzz_seed(seeds, "edits at random", input, i < SAMPLES ? 1 : sizeof input);
    }
}

const FuzzTarget fuzz_checkpoint = {start, seed, run, .max_bytes = 1 + 12 * EDIT_BYTES};
