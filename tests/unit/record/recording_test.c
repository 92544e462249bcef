/* Recordings, written by a real recorder to a real folder and played back: whole, cut, damaged and
 * forged, and on a disk that stalls or fills. */
#include <errno.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "harness/replay/playback.h"
#include "record/block_reader.h"
#include "record/block_writer.h"
#include "record/take.h"
#include "support/process.h"
#include "support/rabble.h"

static _Atomic enum { DISK_FINE, DISK_STALLED, DISK_FULL } disk;
static atomic_uint writes_begun;

/* The recorder's writes come here, and not to the C library. */
ssize_t write_to_disk(int file, const void *bytes, size_t size, off_t at) __asm__("pwrite");
ssize_t write_to_disk(int file, const void *bytes, size_t size, off_t at)
{
    writes_begun++;
    while (disk == DISK_STALLED)
        usleep(1000);
    errno = ENOSPC;
    return disk == DISK_FULL ? -1 : syscall(SYS_pwrite64, file, bytes, size, at);
}

typedef struct {
    char *folder, *spare; /* `spare` is the path of a file for copies. */
    Log log;
    Rabble rabble;
    Recorder *recorder;
    Take *take;
    glob_t files;
    uint64_t last_hash;
    char logged[4096];
} Studio;

static int setup(void **state)
{
    Studio *studio = *state = NEW(Studio, 1);
    disk = DISK_FINE;
    studio->log = (Log){.out = tmpfile(), .least = LOG_DEBUG};
    int result = test_folder_setup((void **)&studio->folder);
    studio->spare = test_write_file(studio->folder, "spare", "");
    return result;
}

static int teardown(void **state)
{
    Studio *studio = *state;
    disk = DISK_FINE;
    globfree(&studio->files);
    fclose(studio->log.out);
    free(studio->spare);
    int result = test_folder_teardown((void **)&studio->folder);
    free(studio);
    return result;
}

static void begin(Studio *studio, const char *world, uint64_t most_bytes, uint32_t file_ms)
{
    studio->rabble = rabble_open(world, test_seed(5));
    studio->recorder =
        recorder_start(&(RecorderOptions){studio->folder, most_bytes, file_ms, 1000, &studio->log});
    studio->take = take_begin(studio->recorder, studio->rabble.game);
}

static void play(Studio *studio, uint32_t ticks)
{
    Rabble *rabble = &studio->rabble;
    while (ticks--) {
        rabble_step(rabble);
        take_step(studio->take, rabble->game, rabble->commands.items, rabble->commands.count);
    }
}

static uint64_t list_files(Studio *studio)
{
    char pattern[512];
    snprintf(pattern, sizeof pattern, "%s/*Z.gloamrec", studio->folder);
    globfree(&studio->files);
    glob(pattern, 0, NULL, &studio->files);
    uint64_t bytes = 0;
    struct stat about;
    for (size_t i = 0; i < studio->files.gl_pathc; i++)
        bytes += stat(studio->files.gl_pathv[i], &about) == 0 ? (uint64_t)about.st_size : 0;
    return bytes;
}

static void end(Studio *studio)
{
    studio->last_hash = game_hash(studio->rabble.game);
    take_end(studio->take, studio->rabble.game, END_STOPPED);
    recorder_stop(studio->recorder);
    rabble_close(&studio->rabble);
    list_files(studio);
}

static const char *logged(Studio *studio)
{
    ssize_t size = pread(fileno(studio->log.out), studio->logged, sizeof studio->logged - 1, 0);
    studio->logged[MAX(size, 0)] = '\0';
    return studio->logged;
}

typedef struct {
    Played played;
    PlaybackState state; /* Without what it points to. */
    char trouble[256];
} Result;

static Result replay(const char *path, bool skim)
{
    Playback *playback = playback_open(path);
    if (skim)
        playback_skim(playback);
    Result result = {0};
    while (!played_out(result.played))
        result.played = playback_next(playback);
    result.state = *playback_state(playback);
    snprintf(result.trouble, sizeof result.trouble, "%s", text_get(&result.state.trouble));
    playback_close(playback);
    return result;
}

/* Every file plays, and the last ends where the game did. Returns how many gaps lie between. */
static uint32_t replay_all(Studio *studio)
{
    uint32_t gaps = 0;
    Result last = {0};
    for (size_t i = 0; i < studio->files.gl_pathc; i++) {
        Result result = replay(studio->files.gl_pathv[i], false);
        assert_string_equal(result.trouble, "");
        gaps += i && result.state.head.tick != last.state.tick;
        last = result;
    }
    assert_int_equal(last.played, PLAYED_ALL);
    assert_int_equal(last.state.hash, studio->last_hash);
    return gaps;
}

static void files_follow_one_another_and_the_game_is_unchanged(void **state)
{
    Studio *studio = *state;
    begin(studio, "wilds", 1 << 30, 10000);
    play(studio, 900);
    end(studio);
    assert_int_equal(studio->files.gl_pathc, 5);
    assert_int_equal(replay_all(studio), 0);

    Rabble unrecorded = rabble_open("wilds", test_seed(5));
    for (int i = 0; i < 900; i++)
        rabble_step(&unrecorded);
    assert_int_equal(game_hash(unrecorded.game), studio->last_hash);
    rabble_close(&unrecorded);
}

static void the_folder_keeps_the_latest_play_within_its_limit(void **state)
{
    enum { LIMIT = 200000 };
    Studio *studio = *state;
    char *stranger = test_write_file(studio->folder, "keep-this.gloamrec", "an operator's copy");
    for (int run = 0; run < 2; run++) {
        begin(studio, "manor", LIMIT, 3000);
        play(studio, 1000);
        end(studio);
        assert_in_range(list_files(studio), LIMIT / 2, LIMIT);
    }
    assert_int_equal(replay_all(studio), 0);
    assert_true(replay(studio->files.gl_pathv[0], true).state.head.tick > 0);
    assert_int_equal(access(stranger, F_OK), 0);
    free(stranger);
}

static void a_name_that_was_pruned_is_not_given_again(void **state)
{
    Studio *studio = *state;
    Folder folder = {studio->folder, .most_bytes = 1 << 30};
    Text paths[3] = {0};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(close(folder_add(&folder, "manor", 5000, &paths[i])), 0);
        if (i == 1)
            assert_int_equal(unlink(text_get(&paths[0])), 0);
    }
    assert_true(strcmp(text_get(&paths[2]), text_get(&paths[1])) > 0);
    for (int i = 0; i < 3; i++)
        text_free(&paths[i]);
}

static void a_busy_file_ends_when_it_has_had_its_share(void **state)
{
    Studio *studio = *state;
    begin(studio, "manor", 160000, 86400000);
    /* It keeps pace with the disk, or one write could hold enough steps to fill the folder. */
    for (uint64_t bytes = 0, rounds = 0; studio->files.gl_pathc < 2; bytes = list_files(studio)) {
        assert_true(rounds++ < 20);
        play(studio, 500);
        WAIT_UNTIL(list_files(studio) != bytes);
    }
    end(studio);
    assert_int_equal(replay_all(studio), 0);
}

/* If a step waited for the disk, this would never end. */
static void a_stalled_disk_leaves_a_gap_and_holds_up_no_step(void **state)
{
    enum { CROWD = 20000 };
    Studio *studio = *state;
    disk = DISK_STALLED;
    writes_begun = 0;
    begin(studio, "manor", 1 << 30, 86400000);
    WAIT_UNTIL(writes_begun);
    Command *crowd = NEW(Command, CROWD);
    for (uint32_t i = 0; i < CROWD; i++)
        crowd[i] = (Command){.type = COMMAND_INPUT, .character = 100};
    for (int i = 0; !strstr(logged(studio), "cannot record: the disk is too slow"); i++) {
        assert_true(i < 200); /* They come to 36 MB. */
        game_step(studio->rabble.game, crowd, CROWD);
        take_step(studio->take, studio->rabble.game, crowd, CROWD);
    }
    free(crowd);
    disk = DISK_FINE;
    WAIT_UNTIL((play(studio, 1), list_files(studio), studio->files.gl_pathc > 1));
    end(studio);
    assert_int_equal(replay(studio->files.gl_pathv[0], true).state.end, END_DROPPED);
    assert_int_equal(replay_all(studio), 1);
}

static void a_stalled_disk_does_not_keep_the_server_from_stopping(void **state)
{
    Studio *studio = *state;
    disk = DISK_STALLED;
    begin(studio, "manor", 1 << 30, 86400000);
    play(studio, 5);
    end(studio);
    assert_contains(logged(studio), "the disk does not answer");
    disk = DISK_FINE;
    WAIT_UNTIL(list_files(studio) && replay(studio->files.gl_pathv[0], true).played == PLAYED_ALL);
}

static void a_full_disk_is_logged_and_recording_comes_back(void **state)
{
    Studio *studio = *state;
    begin(studio, "manor", 1 << 30, 86400000);
    WAIT_UNTIL((play(studio, 1), strstr(logged(studio), "debug manor: recording to")));
    disk = DISK_FULL;
    WAIT_UNTIL((play(studio, 1), strstr(logged(studio), "No space left on device")));
    disk = DISK_FINE;
    WAIT_UNTIL((play(studio, 1), strstr(logged(studio), "info manor: recording to")));
    end(studio);
    assert_int_equal(replay(studio->files.gl_pathv[0], false).played, PLAYED_TO_CUT);
    assert_int_equal(replay_all(studio), 1);
}

typedef void Forgery(RecordType type, uint32_t number, Text *body, void *context);

/* Copies a recording to the spare file with sound checksums, a block a record. `number` counts the
 * records of a type, from 1. */
static void forge(Studio *studio, const char *from, Forgery *forgery, void *context)
{
    Folder folder = {studio->folder, .most_bytes = 1 << 30};
    BlockReader *reader = block_reader_open(from);
    BlockWriter *writer = block_writer_create(&folder, "forged", 0);
    uint32_t counts[RECORD_TYPE_COUNT] = {0};
    RecordType type;
    for (Codec codec; block_reader_next(reader, &type, &codec) == READ_FINE;) {
        Text body = {0}, record = {0};
        text_make_room(&body, 1);
        text_add_bytes(&body, codec.at, codec_left(&codec));
        if (forgery)
            forgery(type, ++counts[type], &body, context);
        format_begin(&record, type, body.length);
        text_add_bytes(&record, body.bytes, body.length);
        block_writer_add(writer, record.bytes, record.length);
        text_free(&body);
        text_free(&record);
    }
    assert_int_equal(rename(block_writer_path(writer), studio->spare), 0);
    block_writer_close(writer, true);
    block_reader_close(reader);
}

static const char *record_briefly(Studio *studio)
{
    begin(studio, "manor", 1 << 30, 86400000);
    play(studio, 100);
    end(studio);
    return studio->files.gl_pathv[0];
}

static void a_file_cut_anywhere_plays_up_to_the_cut(void **state)
{
    Studio *studio = *state;
    forge(studio, record_briefly(studio), NULL, NULL);
    struct stat about;
    assert_int_equal(stat(studio->spare, &about), 0);
    uint32_t steps = 100, lengths = 0;
    for (off_t size = about.st_size - 1, n = 0; size >= 0; size -= steps || size < 300 ? 7 : 199) {
        assert_int_equal(truncate(studio->spare, size), 0);
        Result result = replay(studio->spare, n++ % 50);
        assert_int_equal(result.played, PLAYED_TO_CUT);
        assert_in_range(steps - result.state.steps, 0, 1);
        steps = result.state.steps;
        lengths++;
    }
    assert_int_equal(steps, 0);
    assert_true(lengths > 500);

    forge(studio, studio->files.gl_pathv[0], NULL, NULL);
    assert_int_equal(truncate(studio->spare, about.st_size - 500), 0);
    assert_int_equal(truncate(studio->spare, about.st_size + 4096), 0);
    assert_int_equal(replay(studio->spare, false).played, PLAYED_TO_CUT);
}

static void flip(const char *path, long at, int bits)
{
    FILE *file = fopen(path, "r+b");
    assert_non_null(file);
    fseek(file, at, SEEK_SET);
    int byte = getc(file);
    fseek(file, at, SEEK_SET);
    putc(byte ^ bits, file);
    fclose(file);
}

static void any_changed_byte_is_noticed(void **state)
{
    Studio *studio = *state;
    forge(studio, record_briefly(studio), NULL, NULL);
    uint32_t size = (uint32_t)replay(studio->spare, true).state.bytes;
    Rng rng = rng_stream(test_seed(6), 0);
    for (uint32_t i = 0; i < 600; i++) {
        /* Zeros at the very end are what a power cut leaves. */
        long at = i < 100 ? i : rng_below(&rng, size - 4);
        int bits = rng_between(&rng, 1, 255);
        flip(studio->spare, at, bits);
        Result result = replay(studio->spare, true);
        assert_int_equal(result.played, PLAYED_BADLY);
        assert_contains(result.trouble, at < RECORDING_MAGIC_BYTES  ? "not a recording"
                                        : at < RECORDING_LEAD_BYTES ? "it has format"
                                                                    : "fails its checksum");
        flip(studio->spare, at, bits);
    }
    flip(studio->spare, RECORDING_MAGIC_BYTES, RECORDING_FORMAT ^ (RECORDING_FORMAT + 1));
    TestRun run = test_run("gloam", "replay", studio->spare, NULL);
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "replay it with the newer gloam");
    test_run_free(&run);
}

typedef struct {
    Rng rng;
    RecordType type;
    uint32_t number;
} Spoiling;

static void spoil(RecordType type, uint32_t number, Text *body, void *context)
{
    Spoiling *spoiling = context;
    if (type != spoiling->type || number != spoiling->number)
        return;
    uint32_t at = rng_below(&spoiling->rng, body->length);
    body->bytes[at] = (char)rng_next(&spoiling->rng);
    if (!rng_below(&spoiling->rng, 10))
        body->length = at;
}

/* The sanitizers are the judge here. */
static void records_with_sound_checksums_and_wrong_bytes_do_no_harm(void **state)
{
    Studio *studio = *state;
    const char *path = record_briefly(studio);
    Spoiling spoiling = {.rng = rng_stream(test_seed(7), 0)};
    uint32_t outcomes[PLAYED_BADLY + 1] = {0};
    static const RecordType types[] = {RECORD_HEAD,    RECORD_CONTENT, RECORD_CONTENT,
                                       RECORD_CONTENT, RECORD_CREATE,  RECORD_CLOCK,
                                       RECORD_STEP,    RECORD_STEP};
    for (uint32_t i = 0; i < 160; i++) {
        spoiling.type = types[i % COUNT_OF(types)];
        /* The first step brings the stored world. */
        spoiling.number = i % 8 == 7 ? 1 + rng_below(&spoiling.rng, 100) : 1;
        forge(studio, path, spoil, &spoiling);
        outcomes[replay(studio->spare, false).played]++;
    }
    assert_true(outcomes[PLAYED_BADLY] > 20 && outcomes[PLAYED_ASTRAY] > 5);
}

static void change_a_step(RecordType type, uint32_t number, Text *body, void *context)
{
    (void)context;
    if (type == RECORD_STEP && number == 47)
        body->bytes[body->length - 1] ^= 1;
}

static void change_a_hash_and_the_version(RecordType type, uint32_t number, Text *body,
                                          void *context)
{
    (void)context;
    if (type == RECORD_HEAD)
        body->bytes[1] = 'x';
    if (type == RECORD_HASH && number == 3)
        body->bytes[0] ^= 1;
}

static void a_mismatch_names_its_tick(void **state)
{
    Studio *studio = *state;
    const char *path = record_briefly(studio);
    forge(studio, path, change_a_step, NULL);
    TestRun run = test_run("gloam", "replay", studio->spare, NULL);
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "tick 47 is the first whose events differ");
    assert_null(strstr(run.err, "made by"));
    test_run_free(&run);

    forge(studio, path, change_a_hash_and_the_version, NULL);
    run = test_run("gloam", "replay", studio->spare, NULL);
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "tick 60 is the first whose hash differs");
    assert_contains(run.err, "last known to agree at tick 40");
    assert_contains(run.err, "it was made by gloam x.");
    test_run_free(&run);
}

static void a_missing_file_is_told_of(void **state)
{
    Studio *studio = *state;
    begin(studio, "manor", 1 << 30, 1000);
    /* Files go by the millisecond in which they were begun. */
    for (int i = 0; i < 3; i++) {
        usleep(2000);
        play(studio, i < 2 ? 20 : 10);
    }
    end(studio);
    assert_int_equal(studio->files.gl_pathc, 3);
    TestRun run = test_run("gloam", "replay", studio->folder, NULL);
    assert_string_equal(run.err, "");
    test_run_free(&run);

    assert_int_equal(unlink(studio->files.gl_pathv[1]), 0);
    run = test_run("gloam", "replay", studio->folder, NULL);
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "a file is missing before it: ticks 21 to 40, which follow");
    assert_contains(run.err, studio->files.gl_pathv[0]);
    test_run_free(&run);
}

static void an_action_that_does_not_exist_is_traced(void **state)
{
    Studio *studio = *state;
    begin(studio, "manor", 1 << 30, 86400000);
    const Command commands[] = {{COMMAND_JOIN, .join.name = "Ada"},
                                {COMMAND_ACT, .act.type = ACTION_COUNT}};
    game_step(studio->rabble.game, commands, COUNT_OF(commands));
    take_step(studio->take, studio->rabble.game, commands, COUNT_OF(commands));
    end(studio);
    TestRun run = test_run("gloam", "replay", studio->folder, "--trace", NULL);
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "\"action\":\"unknown\"");
    test_run_free(&run);
}

#define STUDIO_TEST(test) cmocka_unit_test_setup_teardown(test, setup, teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(files_follow_one_another_and_the_game_is_unchanged),
        STUDIO_TEST(the_folder_keeps_the_latest_play_within_its_limit),
        STUDIO_TEST(a_name_that_was_pruned_is_not_given_again),
        STUDIO_TEST(a_busy_file_ends_when_it_has_had_its_share),
        STUDIO_TEST(a_stalled_disk_leaves_a_gap_and_holds_up_no_step),
        STUDIO_TEST(a_stalled_disk_does_not_keep_the_server_from_stopping),
        STUDIO_TEST(a_full_disk_is_logged_and_recording_comes_back),
        STUDIO_TEST(a_file_cut_anywhere_plays_up_to_the_cut),
        STUDIO_TEST(any_changed_byte_is_noticed),
        STUDIO_TEST(records_with_sound_checksums_and_wrong_bytes_do_no_harm),
        STUDIO_TEST(a_mismatch_names_its_tick),
        STUDIO_TEST(a_missing_file_is_told_of),
        STUDIO_TEST(an_action_that_does_not_exist_is_traced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
