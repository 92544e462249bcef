#include "serve/loader.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

#include "base/clock.h"
#include "content/inputs.h"
#include "net/net.h"

enum {
    LOOK_EVERY_MS = 100,
    /* Files must lie still for this many looks, so that a burst of saves is one reload. */
    QUIET_LOOKS = 3,
};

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

    pthread_mutex_t lock; /* Guards all below. */
    pthread_cond_t wake;
    bool stop, requested;
    Content *ready;
    LoaderRefusals refusals;
};

static Content *load(Loader *loader, const ContentOptions *options)
{
    problems_free(&loader->last);
    return content_load(options, &loader->last);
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

static void warn_of_settings(const Loader *loader, const Settings *settings)
{
    const char *key;
    for (uint32_t at = 0; (key = content_next_difference(loader->running, settings, &at));)
        log_write(loader->log, LOG_WARNING,
                  "reload: `%s` cannot change while the server runs; restart it for that", key);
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
    Text error = {0};
    if (content && !net_can_describe(content->defs, &error)) {
        log_write(loader->log, LOG_ERROR, "%s", text_get(&error));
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
static bool rest(Loader *loader, bool *requested)
{
    uint64_t end = clock_now_ms() + LOOK_EVERY_MS;
    struct timespec deadline = {(time_t)(end / 1000), (long)(end % 1000) * 1000000};
    pthread_mutex_lock(&loader->lock);
    while (!loader->stop && !loader->requested &&
           (loader->watch ? pthread_cond_timedwait(&loader->wake, &loader->lock, &deadline)
                          : pthread_cond_wait(&loader->wake, &loader->lock)) == 0)
        continue;
    bool going = !loader->stop;
    *requested = loader->requested;
    loader->requested = false;
    pthread_mutex_unlock(&loader->lock);
    return going;
}

static void note_outcome(Loader *loader, bool refused)
{
    pthread_mutex_lock(&loader->lock);
    loader->refusals = (LoaderRefusals){loader->refusals.count + refused, refused};
    pthread_mutex_unlock(&loader->lock);
}

static void *run(void *argument)
{
    Loader *loader = argument;
    for (bool requested; rest(loader, &requested);) {
        if (!requested && !files_have_settled_anew(loader))
            continue;
        log_write(loader->log, LOG_INFO, "%s: reloading", requested ? "SIGHUP" : "a file changed");
        Content *content = load_and_check(loader);
        note_outcome(loader, content == NULL);
        if (!content)
            continue;
        pthread_mutex_lock(&loader->lock);
        Content *overtaken = loader->ready;
        loader->ready = content;
        pthread_mutex_unlock(&loader->lock);
        content_destroy(overtaken);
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
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&loader->wake, &attributes);
    pthread_condattr_destroy(&attributes);
    if (pthread_create(&loader->thread, NULL, run, loader) != 0) {
        log_write(log, LOG_ERROR, "cannot start a thread");
        abort();
    }
    return loader;
}

static void raise_flag(Loader *loader, bool *flag)
{
    pthread_mutex_lock(&loader->lock);
    *flag = true;
    pthread_cond_signal(&loader->wake);
    pthread_mutex_unlock(&loader->lock);
}

void loader_stop(Loader *loader)
{
    if (!loader)
        return;
    raise_flag(loader, &loader->stop);
    pthread_join(loader->thread, NULL);
    pthread_cond_destroy(&loader->wake);
    pthread_mutex_destroy(&loader->lock);
    problems_free(&loader->last);
    content_destroy(loader->ready);
    free(loader);
}

void loader_request(Loader *loader)
{
    raise_flag(loader, &loader->requested);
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
