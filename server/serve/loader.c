#include "serve/loader.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

#include "base/clock.h"
#include "base/wake.h"
#include "content/inputs.h"
#include "net/net.h"

enum {
    LOOK_EVERY_MS = 100,
    /* Files must lie still for this many looks, so that a burst of saves is one reload. */
    QUIET_LOOKS = 3,
};

#define NEEDS_RESTART "`%s` cannot change while the server runs; restart it for that"

struct Loader {
    const ContentOptions *options;
    const Settings *running;
    const Log *log;
    bool watch;
    pthread_t thread;

    /* The thread's own. */
    Problems last; /* Of the last load, whether it worked or not. */
    uint64_t seen;
    uint32_t quiet_looks;
    uint64_t serving; /* The latest request when this load began. */
    Problems found;   /* What this load has to say. */

    pthread_mutex_t lock; /* Guards all below. */
    pthread_cond_t wake;
    bool stop;
    const char *cause; /* Of a request that waits, or NULL. */
    uint64_t requests, served;
    Problems verdict; /* Of the last load. */
    Content *ready;
    LoaderRefusals refusals;
};

static Content *load(Loader *loader, const ContentOptions *options)
{
    problems_free(&loader->last);
    ContentOptions recorded = *options;
    recorded.keep_capsule = loader->running->record_dir != NULL;
    return content_load(&recorded, &loader->last);
}

/* Durations are compiled into ticks, so content for another rate has to be read again. */
static Content *load_at_running_rate(Loader *loader)
{
    ContentOptions options = *loader->options;
    char rate[12];
    snprintf(rate, sizeof rate, "%u", loader->running->tick_rate);
    Override *overrides = NEW(Override, options.override_count + 1);
    for (size_t i = 0; i < options.override_count; i++)
        overrides[i] = options.overrides[i];
    overrides[options.override_count++] = (Override){"tick_rate", rate, "the running server"};
    options.overrides = overrides;
    Content *content = load(loader, &options);
    free(overrides);
    return content;
}

static void copy_problems(Problems *to, const Problems *from)
{
    for (uint32_t i = 0; i < from->list.count; i++) {
        const Problem *problem = &from->list.items[i];
        (problem->is_error ? problems_error : problems_note)(to, problem->file, problem->line, "%s",
                                                             problem->message);
    }
}

static void warn_of_settings(Loader *loader, const Settings *settings)
{
    const char *key;
    for (uint32_t at = 0; (key = content_next_difference(loader->running, settings, &at));) {
        log_write(loader->log, LOG_WARNING, "reload: " NEEDS_RESTART, key);
        problems_note(&loader->found, "", 0, NEEDS_RESTART, key);
    }
}

static Content *load_and_check(Loader *loader)
{
    Content *content = load(loader, loader->options);
    if (content)
        warn_of_settings(loader, &content->settings);
    if (content && content->settings.tick_rate != loader->running->tick_rate) {
        content_destroy(content);
        content = load_at_running_rate(loader);
    }
    problems_log(&loader->last, loader->log);
    copy_problems(&loader->found, &loader->last);
    Text error = {0};
    if (content && !net_can_describe(content->defs, &error)) {
        log_write(loader->log, LOG_ERROR, "%s", text_get(&error));
        problems_error(&loader->found, "", 0, "%s", text_get(&error));
        content_destroy(content);
        content = NULL;
    }
    text_free(&error);
    if (!content)
        log_write(loader->log, LOG_ERROR, "reload refused; the old content runs on");
    return content;
}

static bool files_have_settled_anew(Loader *loader)
{
    uint64_t now = inputs_now(&loader->last);
    loader->quiet_looks = now == loader->seen ? loader->quiet_looks + 1 : 0;
    loader->seen = now;
    return loader->quiet_looks >= QUIET_LOOKS && now != inputs_then(&loader->last);
}

/* False when it is to stop. */
static bool rest(Loader *loader, const char **cause)
{
    uint64_t end = clock_now_ms() + LOOK_EVERY_MS;
    struct timespec deadline = wake_deadline(end);
    pthread_mutex_lock(&loader->lock);
    while (!loader->stop && !loader->cause &&
           (loader->watch ? pthread_cond_timedwait(&loader->wake, &loader->lock, &deadline)
                          : pthread_cond_wait(&loader->wake, &loader->lock)) == 0)
        continue;
    bool going = !loader->stop;
    *cause = loader->cause;
    loader->cause = NULL;
    loader->serving = loader->requests;
    pthread_mutex_unlock(&loader->lock);
    return going;
}

/* `content` is NULL if it was refused. */
static void hand_over(Loader *loader, Content *content)
{
    pthread_mutex_lock(&loader->lock);
    loader->refusals = (LoaderRefusals){loader->refusals.count + !content, !content};
    Content *overtaken = content ? loader->ready : NULL;
    if (content)
        loader->ready = content;
    Problems earlier = loader->verdict;
    loader->verdict = loader->found;
    loader->served = loader->serving;
    pthread_mutex_unlock(&loader->lock);
    loader->found = (Problems){0};
    problems_free(&earlier);
    content_destroy(overtaken);
}

static void *run(void *argument)
{
    Loader *loader = argument;
    for (const char *cause; rest(loader, &cause);) {
        if (!cause && !files_have_settled_anew(loader))
            continue;
        log_write(loader->log, LOG_INFO, "%s: reloading", cause ? cause : "a file changed");
        hand_over(loader, load_and_check(loader));
    }
    return NULL;
}

Loader *loader_start(const ContentOptions *options, const Settings *running, Problems *inputs,
                     bool watch, const Log *log)
{
    Loader *loader = NEW(Loader, 1);
    *loader = (Loader){
        .options = options, .running = running, .log = log, .watch = watch, .last = *inputs};
    *inputs = (Problems){0};
    pthread_mutex_init(&loader->lock, NULL);
    wake_init(&loader->wake);
    if (pthread_create(&loader->thread, NULL, run, loader) != 0) {
        log_write(log, LOG_ERROR, "cannot start a thread");
        abort();
    }
    return loader;
}

void loader_stop(Loader *loader)
{
    if (!loader)
        return;
    pthread_mutex_lock(&loader->lock);
    loader->stop = true;
    pthread_cond_signal(&loader->wake);
    pthread_mutex_unlock(&loader->lock);
    pthread_join(loader->thread, NULL);
    pthread_cond_destroy(&loader->wake);
    pthread_mutex_destroy(&loader->lock);
    problems_free(&loader->last);
    problems_free(&loader->verdict);
    content_destroy(loader->ready);
    free(loader);
}

uint64_t loader_request(Loader *loader, const char *cause)
{
    pthread_mutex_lock(&loader->lock);
    loader->cause = cause;
    uint64_t request = ++loader->requests;
    pthread_cond_signal(&loader->wake);
    pthread_mutex_unlock(&loader->lock);
    return request;
}

bool loader_verdict(Loader *loader, uint64_t request, Problems *problems)
{
    pthread_mutex_lock(&loader->lock);
    bool known = loader->served >= request && (loader->verdict.errors || !loader->ready);
    if (known)
        copy_problems(problems, &loader->verdict);
    pthread_mutex_unlock(&loader->lock);
    return known;
}

Content *loader_take(Loader *loader)
{
    pthread_mutex_lock(&loader->lock);
    Content *content = loader->ready;
    loader->ready = NULL;
    pthread_mutex_unlock(&loader->lock);
    return content;
}

LoaderRefusals loader_refusals(Loader *loader)
{
    pthread_mutex_lock(&loader->lock);
    LoaderRefusals refusals = loader->refusals;
    pthread_mutex_unlock(&loader->lock);
    return refusals;
}
