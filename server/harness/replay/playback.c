#include "harness/replay/playback.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "content/content.h"
#include "record/block_reader.h"
#include "record/sound.h"

struct Playback {
    PlaybackState state;
    BlockReader *reader;
    bool skimming, opened;
    Content *content;
    Content *next; /* It waits for the record that uses it. */
    Game *game;
    RecordingClock clock;
    Packing packing;
    Played played;
    bool has_news; /* The last record is one to report. */
};

static void report(Playback *playback, Played played)
{
    playback->played = played;
    playback->has_news = true;
}

__attribute__((format(printf, 3, 4))) static void give_up(Playback *playback, Played played,
                                                          const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&playback->state.trouble, format, arguments);
    va_end(arguments);
    report(playback, played);
}

/* Whether a record was in its place and has been read to its end. */
static bool is_whole(Playback *playback, Codec *body, bool in_place)
{
    if (codec_expect(body, in_place && !codec_left(body)))
        return true;
    give_up(playback, PLAYED_BADLY,
            "it is damaged: a record before byte %" PRIu64 " is malformed%s%s",
            playback->state.bytes, body->flaw ? ": " : "", body->flaw ? body->flaw : "");
    return false;
}

Playback *playback_open(const char *path)
{
    Playback *playback = NEW(Playback, 1);
    playback->reader = block_reader_open(path);
    return playback;
}

void playback_skim(Playback *playback)
{
    game_destroy(playback->game);
    content_destroy(playback->content);
    content_destroy(playback->next);
    playback->state.game = playback->game = NULL;
    playback->content = playback->next = NULL;
    packing_use_map(&playback->packing, NULL);
    playback->skimming = true;
}

void playback_close(Playback *playback)
{
    playback_skim(playback);
    block_reader_close(playback->reader);
    packing_free(&playback->packing);
    free(playback->state.commands.items);
    free(playback->state.successions.items);
    text_free(&playback->state.trouble);
    free(playback);
}

static void take_head(Playback *playback, Codec *body)
{
    RecordingHead head = {0};
    format_head(body, &head);
    if (!is_whole(playback, body, !playback->state.head.tick_rate))
        return;
    playback->state.head = head;
    playback->state.tick = playback->state.agreed_tick = head.tick;
    playback->state.unix_ms = head.unix_ms;
}

static const WorldDef *world_in(const Playback *playback, const Content *content)
{
    const RecordingHead *head = &playback->state.head;
    for (uint32_t i = 0; content && i < content->worlds.count; i++)
        if (strcmp(content->worlds.items[i].name, head->world) == 0 &&
            content->defs->tick_rate == head->tick_rate)
            return &content->worlds.items[i];
    return NULL;
}

static void take_content(Playback *playback, Codec *body)
{
    if (playback->skimming)
        return;
    Problems problems = {0};
    content_destroy(playback->next);
    playback->next = content_load_capsule(body->at, codec_left(body), &problems);
    for (uint32_t i = 0; i < problems.list.count && !playback->has_news; i++) {
        const Problem *problem = &problems.list.items[i];
        if (problem->is_error)
            give_up(playback, PLAYED_BADLY, "its content does not load: %s:%d: %s", problem->file,
                    problem->line, problem->message);
    }
    problems_free(&problems);
}

/* Takes over a game that was made from the content that waits. */
static void adopt(Playback *playback, Game *game)
{
    game_destroy(playback->game);
    content_destroy(playback->content);
    playback->content = playback->next;
    playback->next = NULL;
    playback->state.game = playback->game = game;
    packing_use_map(&playback->packing, game_world(game)->def->map);
}

static void take_creation(Playback *playback, Codec *body, const WorldDef *def)
{
    uint64_t seed = codec_get(body, UINT64_MAX);
    uint32_t corpses = (uint32_t)codec_get(body, UINT32_MAX);
    if (is_whole(playback, body, playback->state.tick == 0))
        adopt(playback, game_create(playback->next->defs, def, seed, corpses));
}

static void take_checkpoint(Playback *playback, Codec *body, const WorldDef *def)
{
    packing_use_map(&playback->packing, def->map);
    Game *game = checkpoint_read(body, &playback->packing, playback->next->defs, def);
    if (!game) {
        give_up(playback, PLAYED_BADLY, "its checkpoint is damaged: %s", pack_flaw(body));
        return;
    }
    adopt(playback, game);
    playback->state.world_ms = world_clock_ms(game_world(game));
    is_whole(playback, body, game_world(game)->tick == playback->state.tick);
}

static void take_opening(Playback *playback, RecordType type, Codec *body)
{
    const WorldDef *def = world_in(playback, playback->next);
    if (playback->opened || (!def && !playback->skimming))
        is_whole(playback, body, false);
    else if (def && type == RECORD_CREATE)
        take_creation(playback, body, def);
    else if (def)
        take_checkpoint(playback, body, def);
    playback->opened = true;
    if (!playback->has_news)
        report(playback, PLAYED_OPENING);
}

static void reckon_time(Playback *playback)
{
    PlaybackState *state = &playback->state;
    uint64_t since = (uint64_t)(state->tick - playback->clock.tick) * 1000 / state->head.tick_rate;
    state->unix_ms = playback->clock.unix_ms + since;
    state->world_ms = playback->clock.world_ms + since;
}

static void reload(Playback *playback, const WorldDef *def, const SavedWorld *saved)
{
    const World *old = game_world(playback->game);
    EntityId *successors;
    Game *game = game_reload_mapped(playback->game, playback->next->defs, def, saved, &successors);
    playback->state.successions.count = 0;
    for (uint32_t slot = 0; slot < old->slots_used; slot++)
        if (successors[slot] && old->entities[slot].role <= ROLE_CREATURE)
            ARRAY_PUSH(playback->state.successions,
                       (Succession){old->entities[slot].id, successors[slot]});
    free(successors);
    adopt(playback, game);
}

static void take_reload(Playback *playback, Codec *body)
{
    if (!playback->skimming) {
        const WorldDef *def = world_in(playback, playback->next);
        SavedWorld saved = {0};
        pack_saved(body, &playback->packing, &saved);
        if (!is_whole(
                playback, body,
                def && game_can_reload(playback->game) &&
                    saved.corpse_count <=
                        world_most_saved_corpses(def, game_world(playback->game)->present.count) &&
                    sound_saved(body, &saved, playback->next->defs, game_world(playback->game))) ||
            !def)
            return;
        reload(playback, def, &saved);
    }
    playback->state.reloads++;
    reckon_time(playback);
    report(playback, PLAYED_RELOAD);
}

static void take_step(Playback *playback, Codec *body)
{
    PlaybackState *state = &playback->state;
    uint8_t mark = 0;
    pack_commands(body, &playback->packing, &state->commands);
    codec_bytes(body, &mark, 1);
    if (!is_whole(playback, body,
                  playback->skimming ||
                      sound_commands(body, &state->commands, game_world(playback->game))))
        return;
    state->tick++;
    state->steps++;
    reckon_time(playback);
    report(playback, PLAYED_STEP);
    if (playback->skimming)
        return;
    game_step(playback->game, state->commands.items, state->commands.count);
    state->world_ms = world_clock_ms(game_world(playback->game));
    if (format_mark(game_world(playback->game)) != mark)
        give_up(playback, PLAYED_ASTRAY, "tick %u is the first whose events differ", state->tick);
}

static void take_hash(Playback *playback, Codec *body)
{
    PlaybackState *state = &playback->state;
    uint64_t recorded = codec_get(body, UINT64_MAX);
    if (!is_whole(playback, body, true) || playback->skimming)
        return;
    uint64_t hash = game_hash(playback->game);
    if (hash != recorded) {
        give_up(playback, PLAYED_ASTRAY,
                "tick %u is the first whose hash differs: %016" PRIx64 ", and not %016" PRIx64,
                state->tick, hash, recorded);
        return;
    }
    state->hashes++;
    state->hash = hash;
    state->agreed_tick = state->tick;
}

static void take_end(Playback *playback, Codec *body)
{
    playback->state.end = (RecordingEnd)codec_get(body, END_COUNT - 1);
    if (is_whole(playback, body, true))
        report(playback, PLAYED_ALL);
}

static bool may_come(const Playback *playback, RecordType type)
{
    if (!playback->state.head.tick_rate)
        return type == RECORD_HEAD;
    return playback->opened || type <= RECORD_CHECKPOINT || type == RECORD_END;
}

static void take_record(Playback *playback, RecordType type, Codec *body)
{
    if (!may_come(playback, type)) {
        is_whole(playback, body, false);
    } else if (type == RECORD_HEAD) {
        take_head(playback, body);
    } else if (type == RECORD_CONTENT) {
        take_content(playback, body);
    } else if (type == RECORD_CREATE || type == RECORD_CHECKPOINT) {
        take_opening(playback, type, body);
    } else if (type == RECORD_RELOAD) {
        take_reload(playback, body);
    } else if (type == RECORD_CLOCK) {
        format_clock(body, &playback->clock);
        is_whole(playback, body, true);
    } else if (type == RECORD_STEP) {
        take_step(playback, body);
    } else if (type == RECORD_HASH) {
        take_hash(playback, body);
    } else {
        take_end(playback, body);
    }
}

Played playback_next(Playback *playback)
{
    arena_free(&playback->packing.stored);
    if (playback->skimming)
        arena_free(&playback->packing.routes);
    playback->state.commands.count = 0;
    for (playback->has_news = played_out(playback->played); !playback->has_news;) {
        RecordType type;
        Codec body;
        ReadResult result = block_reader_next(playback->reader, &type, &body);
        playback->state.bytes = block_reader_offset(playback->reader);
        if (result == READ_FINE)
            take_record(playback, type, &body);
        else if (result == READ_FAILED)
            give_up(playback, PLAYED_BADLY, "%s", block_reader_failure(playback->reader));
        else
            report(playback, result == READ_CUT ? PLAYED_TO_CUT : PLAYED_SO_FAR);
    }
    return playback->played;
}

const PlaybackState *playback_state(const Playback *playback)
{
    return &playback->state;
}
