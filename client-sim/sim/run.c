#include "run.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#include "base/clock.h"
#include "progress_line.h"

enum {
    SPARE_FILES = 32,
    /* Longer than the silence that ends a connection, so that a server that hangs in the last
     * moments is noticed. */
    FINISH_MOST_MS = 3000,
};

static bool allow_sockets(uint32_t clients)
{
    struct rlimit limit;
    rlim_t needed = (rlim_t)clients + SPARE_FILES;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed)
        return true;
    if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){needed, MAX(limit.rlim_max, needed)}) == 0)
        return true;
    fprintf(stderr,
            "gloam-sim: %u clients need %llu open files, and the limit is %llu; raise it "
            "(ulimit -Hn) or run fewer\n",
            clients, (unsigned long long)needed, (unsigned long long)limit.rlim_max);
    return false;
}

static bool asked_to_stop(const sigset_t *signals)
{
    return sigtimedwait(signals, NULL, &(struct timespec){0}) > 0;
}

/* Every client would meet the same mistake, so the first one's is enough. */
static const char *bad_options(const Tally *tally)
{
    const Problem *first = tally->problems.count ? tally->problems.items : NULL;
    return first && first->reason == GLOAM_REASON_BAD_OPTIONS ? first->text : NULL;
}

static void play(Run *run, Swarm *swarm, const sigset_t *signals)
{
    uint64_t end_ms = UINT64_MAX;
    Progress progress = progress_begin(clock_now_ms());
    for (uint64_t now_ms; (now_ms = clock_now_ms()) < end_ms && !run->interrupted;) {
        swarm_step(swarm, BOT_ACTIVE);
        bool all_started = swarm_started(swarm) == run->plan.clients;
        if (bad_options(&run->tally) || (all_started && swarm_remaining(swarm) == 0))
            break;
        if (all_started && end_ms == UINT64_MAX)
            end_ms = now_ms + run->seconds * 1000;
        progress_show(&progress, run, now_ms);
        run->interrupted = asked_to_stop(signals);
    }
    progress_end(&progress);
}

/* Waits for the answers that are on their way, unless asked again to stop. */
static void finish(Swarm *swarm, const sigset_t *signals)
{
    uint64_t end_ms = clock_now_ms() + FINISH_MOST_MS;
    while (swarm_remaining(swarm) && clock_now_ms() < end_ms && !asked_to_stop(signals))
        swarm_step(swarm, BOT_FINISHING);
}

bool run_perform(Run *run)
{
    if (!allow_sockets(run->plan.clients))
        return false;
    Swarm *swarm = swarm_create(&run->plan, &run->tally);
    if (!swarm) {
        fprintf(stderr, "gloam-sim: cannot watch sockets: %s\n", strerror(errno));
        return false;
    }
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);

    uint64_t began_ns = clock_now_ns();
    play(run, swarm, &signals);
    finish(swarm, &signals);
    swarm_destroy(swarm);
    run->elapsed_seconds = (double)(clock_now_ns() - began_ns) / NS_A_SECOND;
    run->cpu_seconds = (double)clock() / CLOCKS_PER_SEC;

    const char *mistake = bad_options(&run->tally);
    if (mistake)
        fprintf(stderr, "gloam-sim: --server: %s\n", mistake);
    return !mistake;
}
