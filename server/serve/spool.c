#include "serve/spool.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/wake.h"

/* An error may be the process's last words, so its writer gives it a moment to get out. */
enum { ERROR_WAIT_MS = 5, STOP_WAIT_MS = 1000 };

struct Spool {
    Log *log;
    Log own; /* For the thread's own lines, which it writes at once. */
    int descriptor;
    pthread_t thread;

    pthread_mutex_t lock; /* Guards all below. */
    pthread_cond_t wake, drained;
    Text waiting;
    bool busy, stop; /* Busy from a line's arrival until there is nothing left to write. */
    uint64_t dropped, dropped_untold;
};

/* What cannot be written, as to a pipe that was closed, is given up. */
static void write_out(void *taker, LogLevel level, const Text *lines)
{
    (void)level;
    const Spool *spool = taker;
    for (size_t done = 0; done < lines->length;) {
        ssize_t size = write(spool->descriptor, lines->bytes + done, lines->length - done);
        if (size > 0)
            done += (size_t)size;
        else if (size < 0 && errno == EAGAIN)
            poll(&(struct pollfd){.fd = spool->descriptor, .events = POLLOUT}, 1, -1);
        else if (size == 0 || errno != EINTR)
            return;
    }
}

/* Swaps the empty `lines` for those that wait. False when the thread is to end. */
static bool await_lines(Spool *spool, Text *lines, uint64_t *dropped)
{
    pthread_mutex_lock(&spool->lock);
    spool->busy = spool->waiting.length || spool->dropped_untold;
    if (!spool->busy)
        pthread_cond_broadcast(&spool->drained);
    while (!spool->busy && !spool->stop)
        pthread_cond_wait(&spool->wake, &spool->lock);
    Text empty = *lines;
    *lines = spool->waiting;
    spool->waiting = empty;
    *dropped = spool->dropped_untold;
    spool->dropped_untold = 0;
    bool busy = spool->busy;
    pthread_mutex_unlock(&spool->lock);
    return busy;
}

static void *run(void *argument)
{
    Spool *spool = argument;
    Text lines = {0};
    for (uint64_t dropped; await_lines(spool, &lines, &dropped); text_clear(&lines)) {
        write_out(spool, LOG_INFO, &lines);
        if (dropped)
            log_write(&spool->own, LOG_ERROR,
                      "%" PRIu64 " lines of the log were dropped, since its reader fell behind",
                      dropped);
    }
    text_free(&lines);
    return NULL;
}

/* Call it with the lock held. False if the time ran out. */
static bool await_drained(Spool *spool, uint32_t most_ms)
{
    uint64_t end = clock_now_ms() + most_ms;
    struct timespec deadline = wake_deadline(end);
    while (spool->busy && pthread_cond_timedwait(&spool->drained, &spool->lock, &deadline) == 0)
        continue;
    return !spool->busy;
}

static void take_line(void *taker, LogLevel level, const Text *line)
{
    Spool *spool = taker;
    pthread_mutex_lock(&spool->lock);
    bool was_idle = !spool->busy;
    if (spool->waiting.length < SPOOL_BYTES) {
        text_add_bytes(&spool->waiting, line->bytes, line->length);
    } else {
        spool->dropped++;
        spool->dropped_untold++;
    }
    spool->busy = true;
    pthread_cond_signal(&spool->wake);
    if (level == LOG_ERROR && was_idle)
        await_drained(spool, ERROR_WAIT_MS);
    pthread_mutex_unlock(&spool->lock);
}

static void release(Spool *spool)
{
    pthread_cond_destroy(&spool->wake);
    pthread_cond_destroy(&spool->drained);
    pthread_mutex_destroy(&spool->lock);
    text_free(&spool->waiting);
    free(spool);
}

/* The thread takes no signal: the server collects its own, and a closed pipe is no reason to die.
 */
static bool start_thread(Spool *spool)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(&spool->thread, NULL, run, spool) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

Spool *spool_start(Log *log)
{
    struct stat about;
    if (fstat(fileno(log->out), &about) != 0 || S_ISREG(about.st_mode))
        return NULL;
    Spool *spool = NEW(Spool, 1);
    *spool = (Spool){.log = log,
                     .own = {.format = log->format, .take = write_out, .taker = spool},
                     .descriptor = fileno(log->out)};
    pthread_mutex_init(&spool->lock, NULL);
    wake_init(&spool->wake);
    wake_init(&spool->drained);
    if (!start_thread(spool)) {
        release(spool);
        return NULL;
    }
    log->take = take_line;
    log->taker = spool;
    return spool;
}

void spool_stop(Spool *spool)
{
    if (!spool)
        return;
    spool->log->take = NULL;
    pthread_mutex_lock(&spool->lock);
    bool drained = await_drained(spool, STOP_WAIT_MS);
    spool->stop = true;
    pthread_cond_signal(&spool->wake);
    pthread_mutex_unlock(&spool->lock);
    if (!drained) {
        /* It is stuck in a write, and keeps the spool until the process ends. */
        pthread_detach(spool->thread);
        return;
    }
    pthread_join(spool->thread, NULL);
    release(spool);
}

uint64_t spool_dropped(Spool *spool)
{
    if (!spool)
        return 0;
    pthread_mutex_lock(&spool->lock);
    uint64_t dropped = spool->dropped;
    pthread_mutex_unlock(&spool->lock);
    return dropped;
}
