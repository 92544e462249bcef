#include "record/take.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "record/pack.h"

enum {
    LARGE_BYTES = 256 << 10,
    /* The time of a tick is reckoned from the last clock record, until that is this far out. */
    CLOCK_SLACK_MS = 100,
    FIRST_RETRY_MS = 1000,
    LONGEST_RETRY_MS = 60000,
};

struct Take {
    Recorder *recorder;
    Parcel *content;
    Reel *reel; /* NULL in a gap. */
    uint32_t file_ticks, hash_ticks;
    uint32_t opened_tick, hashed_tick;
    uint64_t opened_at_ms, retry_at_ms, retry_ms;
    RecordingClock clock;
    Packing packing;
    Text body, records; /* Scratch. */
    bool too_large;
};

static void send_records(Take *take)
{
    reel_add(take->reel, &take->records);
    text_clear(&take->records);
}

static void add_parcel(Take *take, RecordType type, Parcel *parcel)
{
    take->too_large |= parcel->bytes.length > RECORD_MOST_BYTES;
    if (take->too_large)
        return;
    format_begin(&take->records, type, parcel->bytes.length);
    send_records(take);
    reel_add_parcel(take->reel, parcel);
}

/* Makes a record of what is in `body`. */
static void add(Take *take, RecordType type)
{
    if (take->body.length >= LARGE_BYTES) {
        Parcel *parcel = parcel_wrap(&take->body);
        add_parcel(take, type, parcel);
        parcel_drop(parcel);
    } else if (!take->too_large) {
        format_begin(&take->records, type, take->body.length);
        text_add_bytes(&take->records, take->body.bytes, take->body.length);
    }
    text_clear(&take->body);
}

static void add_hash(Take *take, const Game *game)
{
    codec_put(&(Codec){.out = &take->body}, game_hash(game));
    add(take, RECORD_HASH);
    take->hashed_tick = game_world(game)->tick;
}

static void add_clock_if_out(Take *take, const World *world)
{
    uint64_t now = clock_unix_ms();
    uint64_t reckoned = take->clock.unix_ms +
                        (uint64_t)(world->tick - take->clock.tick) * 1000 / world->defs->tick_rate;
    if (MAX(now, reckoned) - MIN(now, reckoned) <= CLOCK_SLACK_MS)
        return;
    take->clock = (RecordingClock){world->tick, now, world_clock_ms(world)};
    format_clock(&(Codec){.out = &take->body}, &take->clock);
    add(take, RECORD_CLOCK);
}

static void open_file(Take *take, const Game *game)
{
    const World *world = game_world(game);
    RecordingHead head = {GLOAM_VERSION, "", world->defs->tick_rate, world->tick, clock_unix_ms()};
    snprintf(head.world, sizeof head.world, "%s", world->def->name);
    take->reel = reel_open(take->recorder, head.world, head.unix_ms);
    take->opened_tick = take->hashed_tick = world->tick;
    take->opened_at_ms = clock_now_ms();
    take->clock = (RecordingClock){0};
    packing_free(&take->packing);
    packing_use_map(&take->packing, world->def->map);
    randombytes_buf(take->packing.key, sizeof take->packing.key);

    Codec codec = {.out = &take->body};
    format_head(&codec, &head);
    add(take, RECORD_HEAD);
    add_parcel(take, RECORD_CONTENT, take->content);
    if (world->tick) {
        checkpoint_write(&take->body, &take->packing, game);
        add(take, RECORD_CHECKPOINT);
    } else {
        codec_put(&codec, world->seed);
        codec_put(&codec, world->corpse_room);
        add(take, RECORD_CREATE);
    }
    send_records(take);
    reel_release(take->reel);
}

static void close_file(Take *take, RecordingEnd why)
{
    take->too_large = false;
    codec_put(&(Codec){.out = &take->body}, why);
    add(take, RECORD_END);
    send_records(take);
    reel_close(take->reel);
    take->reel = NULL;
}

/* A checkpoint costs the tick something, so the tries grow rarer while the trouble lasts. */
static void leave_gap(Take *take, const World *world, const char *cause)
{
    if (cause)
        log_world(recorder_options(take->recorder)->log, LOG_ERROR, world->def->name,
                  "cannot record: %s; the game goes on, and recording is tried again", cause);
    close_file(take, END_DROPPED);
    if (clock_now_ms() - take->opened_at_ms >= LONGEST_RETRY_MS)
        take->retry_ms = 0;
    take->retry_ms = CLAMP(take->retry_ms * 2, FIRST_RETRY_MS, LONGEST_RETRY_MS);
    take->retry_at_ms = clock_now_ms() + take->retry_ms;
}

static bool can_go_on(Take *take, const World *world)
{
    if (!take->reel)
        return false;
    if (reel_state(take->reel) == REEL_FAILED)
        leave_gap(take, world, NULL);
    else if (take->too_large)
        leave_gap(take, world, "the world or its content takes more than 256 MB");
    else if (!recorder_has_room(take->recorder))
        leave_gap(take, world, "the disk is too slow");
    return take->reel != NULL;
}

static void keep_content(Take *take, const World *world)
{
    Text copy = {0};
    text_add_bytes(&copy, world->defs->capsule.bytes, world->defs->capsule.length);
    parcel_drop(take->content);
    take->content = parcel_wrap(&copy);
}

static uint32_t ticks_in(const World *world, uint32_t ms)
{
    return (uint32_t)MAX((uint64_t)ms * world->defs->tick_rate / 1000, 1);
}

Take *take_begin(Recorder *recorder, const Game *game)
{
    if (!recorder)
        return NULL;
    const World *world = game_world(game);
    Take *take = NEW(Take, 1);
    take->recorder = recorder;
    take->file_ticks = ticks_in(world, recorder_options(recorder)->file_ms);
    take->hash_ticks = ticks_in(world, recorder_options(recorder)->hash_ms);
    keep_content(take, world);
    if (recorder_has_room(recorder))
        open_file(take, game);
    return take;
}

void take_step(Take *take, const Game *game, const Command *commands, size_t count)
{
    if (!take)
        return;
    const World *world = game_world(game);
    if (!can_go_on(take, world)) {
        if (clock_now_ms() >= take->retry_at_ms && recorder_has_room(take->recorder))
            open_file(take, game);
        return;
    }
    add_clock_if_out(take, world);
    Codec codec = {.out = &take->body};
    pack_commands(&codec, &take->packing, &(Commands){(Command *)commands, (uint32_t)count, 0});
    codec_bytes(&codec, &(uint8_t){format_mark(world)}, 1);
    add(take, RECORD_STEP);

    bool is_last =
        world->tick - take->opened_tick >= take->file_ticks || reel_state(take->reel) == REEL_FULL;
    if (is_last || world->tick - take->hashed_tick >= take->hash_ticks)
        add_hash(take, game);
    send_records(take);
    if (is_last && !take->too_large) {
        close_file(take, END_CONTINUED);
        open_file(take, game);
    }
}

bool take_in_gap(const Take *take)
{
    return take && !take->reel;
}

void take_reload(Take *take, const Game *game, const SavedWorld *saved)
{
    if (!take)
        return;
    const World *world = game_world(game);
    keep_content(take, world);
    packing_use_map(&take->packing, world->def->map);
    if (!can_go_on(take, world))
        return;
    add_clock_if_out(take, world);
    add_parcel(take, RECORD_CONTENT, take->content);
    pack_saved(&(Codec){.out = &take->body}, &take->packing, (SavedWorld *)saved);
    add(take, RECORD_RELOAD);
    add_hash(take, game);
    send_records(take);
}

void take_end(Take *take, const Game *game, RecordingEnd why)
{
    if (!take)
        return;
    if (take->reel) {
        add_hash(take, game);
        close_file(take, why);
    }
    parcel_drop(take->content);
    packing_free(&take->packing);
    text_free(&take->body);
    text_free(&take->records);
    free(take);
}
