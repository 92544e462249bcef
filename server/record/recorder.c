#include "record/recorder.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

#include "base/clock.h"
#include "base/fix.h"
#include "base/memory.h"
#include "base/wake.h"
#include "record/block_writer.h"

enum {
    WRITE_EVERY_MS = 500,
    STOP_WAIT_SECONDS = 2,
    COMPLAIN_EVERY_MS = 60000,
    /* Steps and parcels are counted apart, so that one large checkpoint shuts out no step. */
    MOST_STEP_BYTES = 16 << 20,
    MOST_PARCEL_BYTES = 256 << 20,
    /* The steps in the open files may fill this part of the folder, so the rest is the past. */
    FOLDER_PARTS = 8,
};

typedef struct {
    Parcel *parcel;
    bool is_steps;
} Piece;

typedef ARRAY(Piece) Pieces;

struct Reel {
    Recorder *recorder;
    char *world;
    uint64_t unix_ms;
    _Atomic ReelState state;

    /* Under the recorder's lock. */
    Pieces pieces;
    Text latest; /* It follows the pieces. */
    bool released, closed;

    /* The thread's own. */
    BlockWriter *writer;
    uint64_t opening_bytes; /* 0 until the opening is on the disk. */
};

struct Recorder {
    RecorderOptions options;
    Log log;
    pthread_t thread;
    atomic_size_t step_bytes, parcel_bytes; /* Added, and not yet written. */
    /* Set by recorder_stop as it gives up waiting, after which the log may be gone, and by the
     * thread as it ends. Whichever is second frees the recorder. */
    atomic_bool abandoned;

    /* The thread's own. */
    Folder folder;
    bool complained;
    uint64_t complain_at_ms;

    pthread_mutex_t lock; /* It is never held while the disk is used. */
    pthread_cond_t wake;
    ARRAY(Reel *) reels;
    bool stop;
};

Parcel *parcel_wrap(Text *bytes)
{
    Parcel *parcel = NEW(Parcel, 1);
    parcel->bytes = *bytes;
    atomic_init(&parcel->holders, 1);
    *bytes = (Text){0};
    return parcel;
}

void parcel_drop(Parcel *parcel)
{
    if (!parcel || atomic_fetch_sub(&parcel->holders, 1) > 1)
        return;
    text_free(&parcel->bytes);
    free(parcel);
}

static void wrap_latest(Reel *reel)
{
    if (reel->latest.length)
        ARRAY_PUSH(reel->pieces, (Piece){parcel_wrap(&reel->latest), .is_steps = true});
}

static void complain(Recorder *recorder, const Reel *reel)
{
    if (clock_now_ms() < recorder->complain_at_ms)
        return;
    recorder->complained = true;
    recorder->complain_at_ms = clock_now_ms() + COMPLAIN_EVERY_MS;
    log_world(&recorder->log, LOG_ERROR, reel->world,
              "cannot record in %s: %s; the game goes on, and recording is tried again",
              recorder->folder.path, block_writer_failure(reel->writer));
}

static void take_stock(Recorder *recorder, Reel *reel, uint32_t reels)
{
    uint64_t size = block_writer_size(reel->writer);
    if (block_writer_failure(reel->writer)) {
        complain(recorder, reel);
        reel->state = REEL_FAILED;
    } else if (!reel->opening_bytes) {
        reel->opening_bytes = size;
        log_world(&recorder->log, recorder->complained ? LOG_INFO : LOG_DEBUG, reel->world,
                  "recording to %s", block_writer_path(reel->writer));
        recorder->complained = false;
    } else if (size - reel->opening_bytes >= recorder->folder.most_bytes / FOLDER_PARTS / reels) {
        reel->state = REEL_FULL;
    }
}

static void write_pieces(Recorder *recorder, Reel *reel, Pieces pieces, uint32_t reels)
{
    if (!reel->writer)
        reel->writer = block_writer_create(&recorder->folder, reel->world, reel->unix_ms);
    for (uint32_t i = 0; i < pieces.count; i++) {
        const Text *bytes = &pieces.items[i].parcel->bytes;
        block_writer_add(reel->writer, bytes->bytes, bytes->length);
        atomic_fetch_sub(pieces.items[i].is_steps ? &recorder->step_bytes : &recorder->parcel_bytes,
                         bytes->length);
        parcel_drop(pieces.items[i].parcel);
    }
    free(pieces.items);
    if (reel->state != REEL_FAILED && !recorder->abandoned)
        take_stock(recorder, reel, reels);
}

/* Called with the lock, which it lets go meanwhile. True if the reel is finished and freed. */
static bool tend(Recorder *recorder, Reel *reel)
{
    if (!reel->released)
        return false;
    wrap_latest(reel);
    Pieces pieces = reel->pieces;
    reel->pieces = (Pieces){0};
    bool closed = reel->closed;
    uint32_t reels = recorder->reels.count;
    pthread_mutex_unlock(&recorder->lock);
    write_pieces(recorder, reel, pieces, reels);
    if (closed) {
        block_writer_close(reel->writer, reel->opening_bytes || recorder->abandoned);
        free(reel->world);
        free(reel);
    }
    pthread_mutex_lock(&recorder->lock);
    return closed;
}

static void destroy(Recorder *recorder)
{
    pthread_cond_destroy(&recorder->wake);
    pthread_mutex_destroy(&recorder->lock);
    free((void *)recorder->reels.items);
    free((void *)recorder->folder.path);
    free(recorder);
}

static void *run(void *argument)
{
    Recorder *recorder = argument;
    /* A write past the limit on file sizes then fails, and does not end the process. */
    sigset_t signals;
    sigfillset(&signals);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);

    pthread_mutex_lock(&recorder->lock);
    for (bool last = false; !last;) {
        uint64_t end = clock_now_ms() + WRITE_EVERY_MS;
        struct timespec deadline = wake_deadline(end);
        while (!recorder->stop &&
               pthread_cond_timedwait(&recorder->wake, &recorder->lock, &deadline) == 0)
            continue;
        last = recorder->stop;
        uint32_t kept = 0;
        for (uint32_t i = 0; i < recorder->reels.count; i++)
            if (!tend(recorder, recorder->reels.items[i]))
                recorder->reels.items[kept++] = recorder->reels.items[i];
        recorder->reels.count = kept;
    }
    pthread_mutex_unlock(&recorder->lock);
    if (atomic_exchange(&recorder->abandoned, true))
        destroy(recorder);
    return NULL;
}

Recorder *recorder_start(const RecorderOptions *options)
{
    Recorder *recorder = NEW(Recorder, 1);
    recorder->log = *options->log;
    recorder->folder =
        (Folder){memory_copy_text(options->folder), .most_bytes = options->most_bytes};
    recorder->options = *options;
    recorder->options.folder = recorder->folder.path;
    recorder->options.log = &recorder->log;
    pthread_mutex_init(&recorder->lock, NULL);
    wake_init(&recorder->wake);
    if (pthread_create(&recorder->thread, NULL, run, recorder) == 0)
        return recorder;
    log_write(options->log, LOG_ERROR, "cannot record: a thread would not start");
    destroy(recorder);
    return NULL;
}

void recorder_stop(Recorder *recorder)
{
    if (!recorder)
        return;
    pthread_mutex_lock(&recorder->lock);
    recorder->stop = true;
    pthread_cond_signal(&recorder->wake);
    pthread_mutex_unlock(&recorder->lock);
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += STOP_WAIT_SECONDS;
    if (pthread_timedjoin_np(recorder->thread, NULL, &deadline) == 0) {
        destroy(recorder);
        return;
    }
    log_write(&recorder->log, LOG_ERROR, "the disk does not answer; the recordings are cut short");
    pthread_detach(recorder->thread);
    if (atomic_exchange(&recorder->abandoned, true))
        destroy(recorder);
}

const RecorderOptions *recorder_options(const Recorder *recorder)
{
    return &recorder->options;
}

bool recorder_has_room(Recorder *recorder)
{
    return recorder->step_bytes < MOST_STEP_BYTES && recorder->parcel_bytes < MOST_PARCEL_BYTES;
}

Reel *reel_open(Recorder *recorder, const char *world, uint64_t unix_ms)
{
    Reel *reel = NEW(Reel, 1);
    reel->recorder = recorder;
    reel->world = memory_copy_text(world);
    reel->unix_ms = unix_ms;
    pthread_mutex_lock(&recorder->lock);
    ARRAY_PUSH(recorder->reels, reel);
    pthread_mutex_unlock(&recorder->lock);
    return reel;
}

static void raise_flag(Recorder *recorder, bool *flag)
{
    pthread_mutex_lock(&recorder->lock);
    *flag = true;
    pthread_mutex_unlock(&recorder->lock);
}

void reel_release(Reel *reel)
{
    raise_flag(reel->recorder, &reel->released);
}

void reel_close(Reel *reel)
{
    reel_release(reel);
    raise_flag(reel->recorder, &reel->closed);
}

void reel_add(Reel *reel, const Text *bytes)
{
    reel->recorder->step_bytes += bytes->length;
    pthread_mutex_lock(&reel->recorder->lock);
    text_add_bytes(&reel->latest, bytes->bytes, bytes->length);
    pthread_mutex_unlock(&reel->recorder->lock);
}

void reel_add_parcel(Reel *reel, Parcel *parcel)
{
    parcel->holders++;
    reel->recorder->parcel_bytes += parcel->bytes.length;
    pthread_mutex_lock(&reel->recorder->lock);
    wrap_latest(reel);
    ARRAY_PUSH(reel->pieces, (Piece){parcel, .is_steps = false});
    pthread_mutex_unlock(&reel->recorder->lock);
}

ReelState reel_state(const Reel *reel)
{
    return reel->state;
}
