#include "harness/replay/replay.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "harness/replay/story.h"
#include "harness/replay/summary.h"

typedef struct {
    const char *path;
    uint64_t unix_ms;
} File;

/* How the latest file of a world ended. */
typedef struct {
    const char *world, *path;
    bool has_end;
    RecordingEnd end;
    uint32_t tick;
} Ending;

typedef struct {
    const ReplayOptions *options;
    ARRAY(Ending) endings;
    ARRAY(File) files;
    uint32_t passed_over;
    Arena arena;
    Story story;
} Replay;

/* It spares reading weeks of files to their ends. The file system may have another clock. */
static bool ended_long_before(const char *path, const RecordingHead *head, Moment from)
{
    enum { CLOCKS_AGREE_MS = 3600000 };
    struct stat about;
    uint64_t written_ms = stat(path, &about) == 0 ? (uint64_t)about.st_mtime * 1000 : 0;
    return from.clock == MOMENT_WALL && written_ms >= head->unix_ms &&
           written_ms + CLOCKS_AGREE_MS < from.ms;
}

/* One whose head cannot be read is wanted, so that its trouble is told. */
static bool is_wanted(Playback *playback, const char *path, const Filter *filter)
{
    const PlaybackState *state = playback_state(playback);
    playback_skim(playback);
    Played played = playback_next(playback);
    if (!state->head.tick_rate)
        return true;
    if ((filter->world && strcmp(filter->world, state->head.world) != 0) ||
        ended_long_before(path, &state->head, filter->from))
        return false;
    if (!filter->from.clock && !filter->to.clock)
        return true;
    for (; !played_out(played); played = playback_next(playback))
        if (played == PLAYED_STEP && !filter_is_early(filter, state->unix_ms, state->world_ms))
            return !filter_is_late(filter, state->unix_ms, state->world_ms);
    /* What lies past the damage may be what is wanted. */
    return played == PLAYED_BADLY && !filter_is_late(filter, state->unix_ms, state->world_ms);
}

static void add_file(Replay *replay, const char *path)
{
    Playback *playback = playback_open(path);
    if (is_wanted(playback, path, &replay->options->filter))
        ARRAY_PUSH(replay->files, (File){path, playback_state(playback)->head.unix_ms});
    else
        replay->passed_over++;
    playback_close(playback);
}

static void add_path(Replay *replay, const char *path)
{
    DIR *folder = opendir(path);
    if (!folder) {
        add_file(replay, path);
        return;
    }
    const char *slash = path[strlen(path) - 1] == '/' ? "" : "/";
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (fnmatch("*" RECORDING_ENDING, entry->d_name, FNM_PERIOD) == 0)
            add_file(replay, arena_format(&replay->arena, "%s%s%s", path, slash, entry->d_name));
    closedir(folder);
}

static int by_beginning(const void *first, const void *second)
{
    const File *a = first;
    const File *b = second;
    if (a->unix_ms != b->unix_ms)
        return a->unix_ms < b->unix_ms ? -1 : 1;
    return strcmp(a->path, b->path);
}

/* Past the end of what is wanted it goes on to the next hash, so that all it has told is checked.
 */
static Played play(Replay *replay, Playback *playback)
{
    const ReplayOptions *options = replay->options;
    const PlaybackState *state = playback_state(playback);
    uint32_t told_tick = 0;
    Played played;
    while (!played_out(played = playback_next(playback)) && !ferror(options->out)) {
        if (filter_is_late(&options->filter, state->unix_ms, state->world_ms)) {
            if (state->agreed_tick >= told_tick)
                break;
            continue;
        }
        told_tick = state->tick;
        if (options->mode == REPLAY_TRACE)
            story_tell(&replay->story, state, played);
    }
    return played;
}

static void tell_success(const char *path, const PlaybackState *state, Played played, FILE *out)
{
    if (!state->steps) {
        fprintf(out, "%s: it holds no tick; %s\n", path, summary_ending(state, played));
        return;
    }
    fprintf(out, "%s: ticks %u to %u match (hashes %u", path, state->head.tick + 1, state->tick,
            state->hashes);
    if (state->hashes)
        fprintf(out, ", last %016" PRIx64, state->hash);
    fprintf(out, ", reloads %u), up to %s", state->reloads, format_time(state->unix_ms).text);
    if (played_out(played))
        fprintf(out, "; %s", summary_ending(state, played));
    fputc('\n', out);
}

static int conclude(const ReplayOptions *options, const char *path, const PlaybackState *state,
                    Played played)
{
    fflush(options->out);
    if (state->head.tick_rate && strcmp(state->head.version, GLOAM_VERSION) != 0)
        fprintf(options->err,
                "%s: it was made by gloam %s, and this is " GLOAM_VERSION
                "; only that version is sure to play it the same\n",
                path, state->head.version);
    if (played == PLAYED_ASTRAY) {
        fprintf(options->err, "%s: %s, at %s; the game was last known to agree at tick %u\n", path,
                text_get(&state->trouble), format_time(state->unix_ms).text, state->agreed_tick);
        return EXIT_CHECK_FAILED;
    }
    if (played == PLAYED_BADLY) {
        fprintf(options->err, "%s: %s", path, text_get(&state->trouble));
        if (state->steps && options->mode != REPLAY_SUMMARY)
            fprintf(options->err, "; it played up to tick %u, at %s", state->tick,
                    format_time(state->unix_ms).text);
        fputc('\n', options->err);
        return EXIT_BAD_INPUT;
    }
    if (options->mode != REPLAY_SUMMARY || !state->head.tick_rate)
        tell_success(path, state, played,
                     options->mode == REPLAY_CHECK ? options->out : options->err);
    return EXIT_FINE;
}

/* After a file that was cut short or dropped, a gap is no news. */
static void tell_gap(const Ending *before, const char *path, uint32_t tick, FILE *err)
{
    bool goes_on = before->end == END_CONTINUED;
    if (!before->has_end || before->end == END_DROPPED || tick == (goes_on ? before->tick : 0))
        return;
    fprintf(err, "%s: a file is missing before it: ", path);
    if (goes_on && tick > before->tick)
        fprintf(err, "ticks %u to %u, which follow %s\n", before->tick + 1, tick, before->path);
    else if (goes_on)
        fprintf(err, "the one that goes on from tick %u of %s\n", before->tick, before->path);
    else
        fprintf(err, "ticks 1 to %u, since the world was started\n", tick);
}

static void follow_on(Replay *replay, const char *path, const PlaybackState *state, Played played)
{
    uint32_t at = 0;
    while (at < replay->endings.count &&
           strcmp(replay->endings.items[at].world, state->head.world) != 0)
        at++;
    if (at == replay->endings.count)
        ARRAY_PUSH(replay->endings,
                   (Ending){.world = arena_copy_text(&replay->arena, state->head.world)});
    Ending *ending = &replay->endings.items[at];
    fflush(replay->options->out);
    tell_gap(ending, path, state->head.tick, replay->options->err);
    *ending = (Ending){ending->world, path, played == PLAYED_ALL, state->end, state->tick};
}

static int run_file(Replay *replay, const char *path)
{
    const ReplayOptions *options = replay->options;
    Playback *playback = playback_open(path);
    Played played = options->mode == REPLAY_SUMMARY ? summary_print(playback, path, options->out)
                                                    : play(replay, playback);
    follow_on(replay, path, playback_state(playback), played);
    int status = conclude(options, path, playback_state(playback), played);
    playback_close(playback);
    return status;
}

static int run_files(Replay *replay)
{
    const ReplayOptions *options = replay->options;
    qsort(replay->files.items, replay->files.count, sizeof(File), by_beginning);
    int worst = EXIT_FINE;
    for (uint32_t i = 0; i < replay->files.count && !ferror(options->out); i++) {
        int status = run_file(replay, replay->files.items[i].path);
        worst = MAX(worst, status);
    }
    if (fflush(options->out) != 0 || ferror(options->out)) {
        fprintf(options->err, "gloam replay: cannot write the output: %s\n", strerror(errno));
        return EXIT_BAD_INPUT;
    }
    if (options->mode == REPLAY_TRACE && !replay->story.lines && worst == EXIT_FINE)
        fputs("gloam replay: no line passes the filters\n", options->err);
    return worst;
}

int replay_run(const ReplayOptions *options)
{
    Replay replay = {options, .story = {.filter = &options->filter, .out = options->out}};
    for (uint32_t i = 0; i < options->paths.count; i++)
        add_path(&replay, options->paths.items[i]);
    int status = EXIT_BAD_INPUT;
    if (replay.files.count)
        status = run_files(&replay);
    else if (replay.passed_over)
        fputs("gloam replay: no recording covers that world and time; --summary with no filter "
              "shows what they hold\n",
              options->err);
    else
        fputs("gloam replay: found no file that ends in " RECORDING_ENDING "\n", options->err);
    story_free(&replay.story);
    free(replay.files.items);
    free(replay.endings.items);
    arena_free(&replay.arena);
    return status;
}
