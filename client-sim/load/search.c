#include "load/search.h"

#include <stdlib.h>
#include <string.h>

#include "base/fix.h"
#include "load/figure.h"
#include "load/report.h"

enum { FIRST_CLIENTS = 125, CLOSE_ENOUGH_PERCENT = 5, USUAL_TICK_RATE = 20, LATENCY_TICKS = 3 };
#define LEAST_SHARE_OF_TICKS 0.95

typedef struct {
    uint32_t held, broke;
    json_t *best, *worst; /* The reports of those two. */
    json_t *trials;
} Search;

uint32_t search_next(uint32_t held, uint32_t broke, uint32_t ceiling)
{
    if (!broke)
        return held == ceiling ? 0 : MIN(held ? held * 2 : FIRST_CLIENTS, ceiling);
    uint32_t gap = broke - held;
    return gap <= MAX(held * CLOSE_ENOUGH_PERCENT / 100, 1) ? 0 : held + gap / 2;
}

/* A late tool lengthens latencies and loses connections. It does not slow the server's ticks by
 * the server's own account, nor fill it. */
bool search_blames_tool(const json_t *report)
{
    bool server = false, tool = figure_number(report, "tool.bottleneck") == 1;
    size_t i;
    const json_t *entry;
    json_array_foreach (json_object_get(report, "problems"), i, entry) {
        const char *reason = figure_text(entry, "reason");
        server |= strcmp(reason, gloam_reason_name(GLOAM_REASON_FULL)) == 0;
        tool |= strcmp(reason, gloam_reason_name(GLOAM_REASON_NO_SOCKET)) == 0;
    }
    json_array_foreach (json_object_get(report, "thresholds"), i, entry) {
        const char *name = figure_text(entry, "name");
        bool broke = figure_number(entry, "passed") == 0;
        server |= broke && report_needs_admin(name) && !isnan(figure_number(entry, "value"));
        tool |= broke && strncmp(name, "tool.", 5) == 0;
    }
    return tool && !server;
}

static void judge_by_default(const Run *run, json_t *report)
{
    const SwarmPlan *swarm = &run->plan.swarm;
    double rate = run->whole.tick_rate ? run->whole.tick_rate : USUAL_TICK_RATE;
    Arena arena = {0};
    const char *texts[] = {
        arena_format(&arena, "input_latency_ms.p99<%.0f",
                     LATENCY_TICKS * 1000 / rate + swarm->latency_ms + 2 * swarm->jitter_ms),
        arena_format(&arena, "server_ticks_per_second>=%.4g", rate * LEAST_SHARE_OF_TICKS),
        run->plan.scraper ? arena_format(&arena, "server_tick_ms.p99<%.4g", 1000 / rate) : NULL};
    Thresholds usual = {0};
    Text error = {0};
    for (size_t i = 0; i < COUNT_OF(texts) && texts[i]; i++)
        thresholds_add(&usual, texts[i], &error);
    thresholds_judge(&usual, report);
    free(usual.items);
    text_free(&error);
    arena_free(&arena);
}

static json_t *try_clients(const RunPlan *plan, const Thresholds *thresholds, uint32_t clients,
                           Text *error)
{
    Run *run = NEW(Run, 1);
    run->plan = *plan;
    run->plan.swarm.clients = clients;
    json_t *report = run_perform(run, error) ? report_make(run) : NULL;
    if (report && thresholds->count)
        thresholds_judge(thresholds, report);
    else if (report)
        judge_by_default(run, report);
    run_free(run);
    free(run);
    return report;
}

static json_t *describe_breaks(const json_t *report)
{
    Text text = {0};
    size_t i;
    const json_t *entry;
    json_array_foreach (json_object_get(report, "thresholds"), i, entry) {
        if (figure_number(entry, "passed") == 1)
            continue;
        text_add(&text, "%s%s ", text.length ? "; " : "", figure_text(entry, "require"));
        if (isnan(figure_number(entry, "value")))
            text_add(&text, "had no samples");
        else
            text_add(&text, "was %.10g", figure_number(entry, "value"));
    }
    const json_t *problem = json_array_get(json_object_get(report, "problems"), 0);
    if (text.length && problem)
        text_add(&text, ". %s", figure_text(problem, "text"));
    if (text.length && text.bytes[text.length - 1] != '.')
        text_add(&text, ".");
    json_t *described = json_string(text_get(&text));
    text_free(&text);
    return described;
}

/* Takes over the report. */
static void note_trial(Search *search, uint32_t clients, json_t *report)
{
    static const char *const kept[] = {"clients",
                                       "passed",
                                       "input_latency_ms",
                                       "server_ticks_per_second",
                                       "server_tick_ms",
                                       "server_cpu_percent",
                                       "tool"};
    json_t *trial = json_object();
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        json_object_set(trial, kept[i], json_object_get(report, kept[i]));
    json_object_set_new(trial, "why", describe_breaks(report));
    json_array_append_new(search->trials, trial);
    bool held = figure_number(report, "passed") == 1;
    fprintf(stderr, "Trial of %u: %s%s\n", clients,
            held ? "held" : "not held: ", figure_text(trial, "why"));
    json_t **place = held ? &search->best : &search->worst;
    json_decref(*place);
    *place = report;
    *(held ? &search->held : &search->broke) = clients;
}

static const char *find_limit(const Search *search, bool interrupted)
{
    if (interrupted)
        return "interrupted";
    if (!search->worst)
        return "ceiling";
    return search_blames_tool(search->worst) ? "tool" : "server";
}

/* `unfinished` is the report of a trial that was interrupted, or NULL. */
static json_t *conclude(const Search *search, json_t *unfinished)
{
    const char *limit = find_limit(search, unfinished);
    json_t *report = search->best ? search->best : search->worst ? search->worst : unfinished;
    json_object_set_new(
        report, "search",
        json_pack("{sI so ss so sO}", "most_clients", (json_int_t)search->held, "broke_at",
                  search->broke ? json_integer(search->broke) : json_null(), "limited_by", limit,
                  "why", describe_breaks(search->worst), "trials", search->trials));
    json_object_set_new(report, "passed", json_boolean(search->held));
    if (strcmp(limit, "tool") == 0)
        report_warn(report,
                    "This tool was the bottleneck in the trial of %u, so the server may hold more. "
                    "Give the tool cores of its own, and as many --threads.",
                    search->broke);
    return json_incref(report);
}

json_t *search_perform(const RunPlan *plan, const Thresholds *thresholds, Text *error)
{
    Search search = {.trials = json_array()};
    json_t *unfinished = NULL;
    bool fine = true, answered = false;
    for (uint32_t next; (next = search_next(search.held, search.broke, plan->swarm.clients));) {
        json_t *report = try_clients(plan, thresholds, next, error);
        fine = report;
        if (!report || figure_number(report, "interrupted") == 1) {
            unfinished = report;
            break;
        }
        answered |= figure_number(report, "connected") > 0;
        note_trial(&search, next, report);
        if (!answered)
            break;
    }
    json_t *report = fine ? conclude(&search, unfinished) : NULL;
    json_decref(unfinished);
    json_decref(search.best);
    json_decref(search.worst);
    json_decref(search.trials);
    return report;
}
