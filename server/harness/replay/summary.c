#include "harness/replay/summary.h"

#include <inttypes.h>
#include <string.h>

#include "record/trace.h"

enum { MOST_NAMES = 20 };

typedef struct {
    char names[MOST_NAMES][NAME_MAX_BYTES + 1];
    uint32_t name_count;
    bool has_more_names;
    uint64_t inputs, actions, joins, orders;
    uint64_t seed, first_unix_ms, first_world_ms;
    int32_t width, height;
} Tally;

static void note_name(Tally *tally, const char *name)
{
    for (uint32_t i = 0; i < tally->name_count; i++)
        if (strcasecmp(tally->names[i], name) == 0)
            return;
    if (tally->name_count == MOST_NAMES)
        tally->has_more_names = true;
    else if (text_is_printable(name, strlen(name)))
        snprintf(tally->names[tally->name_count++], NAME_MAX_BYTES + 1, "%s", name);
}

static void note_opening(Tally *tally, const World *world)
{
    tally->seed = world->seed;
    tally->width = world->grid.width;
    tally->height = world->grid.height;
    for (uint32_t i = 0; i < world->present.count; i++)
        note_name(tally, world->characters.items[world->present.items[i]].name);
}

static void note_step(Tally *tally, const PlaybackState *state)
{
    if (state->steps == 1) {
        tally->first_unix_ms = state->unix_ms;
        tally->first_world_ms = state->world_ms;
    }
    for (uint32_t i = 0; i < state->commands.count; i++) {
        const Command *command = &state->commands.items[i];
        tally->inputs += command->type == COMMAND_INPUT;
        tally->actions += command->type == COMMAND_ACT;
        tally->joins += command->type == COMMAND_JOIN;
        tally->orders += command_order_name(command->type) != NULL;
        if (command->type == COMMAND_JOIN)
            note_name(tally, command->join.name);
    }
}

const char *summary_ending(const PlaybackState *state, Played played)
{
    static const char *const endings[END_COUNT] = {
        [END_CONTINUED] = "the next file goes on from there",
        [END_STOPPED] = "the world was stopped",
        [END_LOST] = "another server took the world",
        [END_DROPPED] = "the disk failed or fell behind, and a gap follows",
    };
    if (played == PLAYED_ALL)
        return endings[state->end];
    if (played == PLAYED_SO_FAR)
        return "a server is still writing it";
    return played == PLAYED_TO_CUT ? "it was cut short, as by a crash or a full disk"
                                   : "the rest cannot be read";
}

static void print(const Tally *tally, const PlaybackState *state, Played played, FILE *out)
{
    fprintf(out, "  world    %s", state->head.world);
    if (tally->width)
        fprintf(out, ", %d x %d cells, seed %" PRIu64, tally->width, tally->height, tally->seed);
    fprintf(out, "\n  made by  gloam %s\n", state->head.version);
    if (state->steps) {
        fprintf(out, "  time     %s", format_time(tally->first_unix_ms).text);
        fprintf(out, " to %s\n", format_time(state->unix_ms).text);
        fprintf(out, "  t        %.2f to %.2f s, ticks %u to %u at %u a second\n",
                (double)tally->first_world_ms / 1000, (double)state->world_ms / 1000,
                state->head.tick + 1, state->tick, state->head.tick_rate);
    }
    fprintf(out,
            "  holds    %" PRIu64 " bytes; joins %" PRIu64 ", inputs %" PRIu64 ", actions %" PRIu64
            ", orders %" PRIu64 ", reloads %u\n  players  ",
            state->bytes, tally->joins, tally->inputs, tally->actions, tally->orders,
            state->reloads);
    for (uint32_t i = 0; i < tally->name_count; i++)
        fprintf(out, "%s%s", i ? ", " : "", tally->names[i]);
    fprintf(out, "%s%s\n  end      %s\n", tally->name_count ? "" : "none",
            tally->has_more_names ? " and more" : "", summary_ending(state, played));
}

Played summary_print(Playback *playback, const char *path, FILE *out)
{
    const PlaybackState *state = playback_state(playback);
    Tally tally = {0};
    Played played;
    while (!played_out(played = playback_next(playback))) {
        if (played == PLAYED_OPENING) {
            note_opening(&tally, game_world(state->game));
            playback_skim(playback);
        } else if (played == PLAYED_STEP) {
            note_step(&tally, state);
        }
    }
    if (state->head.tick_rate) {
        fprintf(out, "%s\n", path);
        print(&tally, state, played, out);
    }
    return played;
}
