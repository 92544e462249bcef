#include "load/run.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#include "base/clock.h"
#include "base/fix.h"
#include "load/figure.h"
#include "load/progress_line.h"

enum {
    SPARE_FILES = 32,
    /* Longer than the silence that ends a connection, so that a server that hangs in the last
     * moments is noticed. */
    FINISH_MOST_MS = 3000,
    LOOK_EVERY_MS = 10,
    SLICE_MS = 1000,
    SLICE_LEAST_MS = 400,
    /* Points are a slice apart, and one more for every so many seconds that have passed. */
    POINTS_THIN_AFTER_SECONDS = 600,
};

/* The run is cut into slices, which are gathered into the timeline's points. */
typedef struct {
    Run *run;
    Crew *crew;
    sigset_t signals;
    Progress progress;
    uint64_t began_ms, cut_ms;
    uint64_t warm_until_ms, end_ms; /* UINT64_MAX until they are known. */
    double cut_cpu_seconds;
    bool warming;
    Window slice, point;
} Conductor;

bool run_allow_files(const RunPlan *plan, Text *error)
{
    struct rlimit limit;
    /* Each thread has a poller, and may look up a name. */
    rlim_t needed = (rlim_t)plan->swarm.clients + (rlim_t)3 * plan->threads + SPARE_FILES +
                    (plan->admins ? SCRAPER_MOST_SERVERS : 0);
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed)
        return true;
    if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){needed, MAX(limit.rlim_max, needed)}) == 0)
        return true;
    text_add(error,
             "%u clients need %llu open files, and the limit is %llu; raise it (ulimit -Hn) or "
             "run fewer",
             plan->swarm.clients, (unsigned long long)needed, (unsigned long long)limit.rlim_max);
    return false;
}

static bool await_signal(const Conductor *conductor)
{
    struct timespec wait = {.tv_nsec = (long)LOOK_EVERY_MS * NS_A_MS};
    return sigtimedwait(&conductor->signals, NULL, &wait) > 0;
}

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static void add_point(Conductor *conductor)
{
    const Run *run = conductor->run;
    uint64_t elapsed_ms = conductor->cut_ms - conductor->began_ms;
    const Stages *stages = &run->plan.stages;
    json_t *point = json_pack("{so sb sI sI sI}", "t", figure_ratio((double)elapsed_ms, 1000),
                              "warm_up", conductor->warming, "wanted",
                              (json_int_t)(stages->count ? stages_clients_at(stages, elapsed_ms)
                                                         : run->plan.swarm.clients),
                              "playing", (json_int_t)run->whole.playing, "lost",
                              (json_int_t)run->whole.dropped + run->whole.failed);
    json_t *figures = window_point(&conductor->point);
    json_object_update(point, figures);
    json_decref(figures);
    json_array_append_new(run->timeline, point);
    window_free(&conductor->point);
}

static void keep_slice(Conductor *conductor)
{
    Run *run = conductor->run;
    tally_merge(&run->whole, &conductor->slice.tally);
    if (!conductor->warming)
        window_merge(&run->measured, &conductor->slice);
    window_merge(&conductor->point, &conductor->slice);
    for (int i = 0; i < SCRAPER_MOST_SERVERS; i++)
        run->joins_seen += conductor->slice.servers[i].counters[EFFORT_JOINS];
}

/* At an `edge`, the warm-up or the run ends. */
static void cut(Conductor *conductor, bool edge)
{
    Run *run = conductor->run;
    Window *slice = &conductor->slice;
    crew_collect(conductor->crew, &slice->tally, slice->thread_cpu_seconds);
    uint64_t now_ms = clock_now_ms();
    double cpu = cpu_seconds();
    slice->seconds = (double)(now_ms - conductor->cut_ms) / 1000;
    slice->cpu_seconds = cpu - conductor->cut_cpu_seconds;
    conductor->cut_ms = now_ms;
    conductor->cut_cpu_seconds = cpu;
    window_judge_saturation(slice);
    if (run->plan.scraper)
        scraper_read(run->plan.scraper, edge, slice->servers, &run->trouble);
    keep_slice(conductor);
    uint64_t elapsed_seconds = (now_ms - conductor->began_ms) / 1000;
    progress_show(&conductor->progress, run, slice, elapsed_seconds, conductor->warming);
    uint64_t slices_a_point = 1 + elapsed_seconds / POINTS_THIN_AFTER_SECONDS;
    if (edge || conductor->point.seconds + 0.5 >= (double)slices_a_point)
        add_point(conductor);
    window_free(slice);
}

/* Every client would meet the same mistake, so the first one's is enough. */
static const char *bad_options(const Tally *tally)
{
    const Problem *first = tally->problems.count ? tally->problems.items : NULL;
    return first && first->reason == GLOAM_REASON_BAD_OPTIONS ? first->text : NULL;
}

/* With no stages, the measured seconds all follow the warm-up, however late that ended. */
static void set_end(Conductor *conductor, uint64_t from_ms)
{
    const RunPlan *plan = &conductor->run->plan;
    if (plan->stages.count)
        conductor->end_ms = conductor->began_ms + stages_ms(&plan->stages);
    else if (!conductor->warming)
        conductor->end_ms = from_ms + plan->seconds * 1000;
}

static void set_edges(Conductor *conductor, uint64_t from_ms)
{
    conductor->warm_until_ms = from_ms + conductor->run->plan.warm_up_seconds * 1000;
    set_end(conductor, from_ms);
}

static bool is_hopeless(const Conductor *conductor)
{
    const Run *run = conductor->run;
    /* Stages may have nobody in for a while. */
    bool no_more = run->plan.stages.count ? run->whole.failed && !run->whole.connected
                                          : conductor->warm_until_ms != UINT64_MAX;
    return bad_options(&run->whole) || (no_more && crew_remaining(conductor->crew) == 0);
}

static void play(Conductor *conductor)
{
    Run *run = conductor->run;
    if (run->plan.stages.count)
        set_edges(conductor, conductor->began_ms);
    uint64_t slice_ends_ms = conductor->began_ms + SLICE_MS;
    for (;;) {
        run->interrupted = await_signal(conductor);
        uint64_t now_ms = clock_now_ms();
        if (conductor->warm_until_ms == UINT64_MAX &&
            crew_started(conductor->crew) == run->plan.swarm.clients)
            set_edges(conductor, now_ms);
        uint64_t edge_ms = conductor->warming ? conductor->warm_until_ms : conductor->end_ms;
        if (run->interrupted || is_hopeless(conductor) || now_ms >= conductor->end_ms)
            break;
        if (now_ms >= edge_ms) {
            cut(conductor, true);
            conductor->warming = false;
            set_end(conductor, conductor->cut_ms);
            slice_ends_ms = conductor->cut_ms + SLICE_MS;
        } else if (now_ms >= slice_ends_ms && edge_ms - now_ms >= SLICE_LEAST_MS) {
            cut(conductor, false);
            slice_ends_ms = MAX(slice_ends_ms + SLICE_MS, conductor->cut_ms + SLICE_LEAST_MS);
        }
    }
    cut(conductor, true);
    progress_end(&conductor->progress);
}

/* Waits for the answers that are on their way, unless asked again to stop. */
static void finish(Conductor *conductor)
{
    crew_finish(conductor->crew);
    uint64_t end_ms = clock_now_ms() + FINISH_MOST_MS;
    while (!await_signal(conductor) && crew_remaining(conductor->crew) && clock_now_ms() < end_ms)
        continue;
    crew_stop(conductor->crew, &conductor->slice.tally);
    keep_slice(conductor);
    /* Those who were still trying have only now been given up on. */
    const Run *run = conductor->run;
    figure_put_count(json_array_get(run->timeline, json_array_size(run->timeline) - 1), "lost",
                     run->whole.dropped + run->whole.failed);
}

static bool begin(Conductor *conductor, Text *error)
{
    Run *run = conductor->run;
    sigemptyset(&conductor->signals);
    sigaddset(&conductor->signals, SIGINT);
    sigaddset(&conductor->signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &conductor->signals, NULL);
    if (run->plan.scraper)
        scraper_begin(run->plan.scraper, &run->trouble);
    conductor->warming = run->plan.warm_up_seconds > 0;
    conductor->warm_until_ms = conductor->end_ms = UINT64_MAX;
    conductor->began_ms = conductor->cut_ms = clock_now_ms();
    conductor->cut_cpu_seconds = cpu_seconds();
    conductor->progress = progress_begin();
    conductor->crew = crew_start(&run->plan.swarm, &run->plan.stages, run->plan.threads);
    if (!conductor->crew)
        text_add(error, "cannot start its threads: %s", strerror(errno));
    return conductor->crew;
}

bool run_perform(Run *run, Text *error)
{
    Conductor *conductor = NEW(Conductor, 1);
    conductor->run = run;
    run->timeline = json_array();
    bool began = begin(conductor, error);
    if (began) {
        play(conductor);
        finish(conductor);
    }
    run->elapsed_seconds = (double)(clock_now_ms() - conductor->began_ms) / 1000;
    window_free(&conductor->slice);
    window_free(&conductor->point);
    free(conductor);
    const char *mistake = bad_options(&run->whole);
    if (mistake)
        text_add(error, "--server: %s", mistake);
    return began && !mistake;
}

void run_free(Run *run)
{
    tally_free(&run->whole);
    window_free(&run->measured);
    json_decref(run->timeline);
}
