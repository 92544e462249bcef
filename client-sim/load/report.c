#include "load/report.h"

#include <stdlib.h>
#include <string.h>

#include "load/figure.h"

static void put_clients(json_t *report, const Tally *tally)
{
    figure_put_count(report, "visits", tally->visits);
    figure_put_count(report, "connected", tally->connected);
    figure_put_count(report, "failed", tally->failed);
    figure_put_count(report, "dropped", tally->dropped);
    figure_put_count(report, "rejoins", tally->rejoins);
    json_t *problems = json_array();
    for (uint32_t i = 0; i < tally->problems.count; i++) {
        const Problem *problem = &tally->problems.items[i];
        json_array_append_new(
            problems, json_pack("{ss ss sI}", "reason", gloam_reason_name(problem->reason), "text",
                                problem->text, "count", (json_int_t)problem->count));
    }
    json_object_set_new(report, "problems", problems);
    json_object_set_new(report, "join_ms", figure_spread_ms(&tally->join_us));
}

static void put_places(json_t *report, const Tally *tally)
{
    json_t *worlds = json_object();
    for (uint32_t i = 0; i < tally->worlds.count; i++)
        figure_put_count(worlds, tally->worlds.items[i].world, tally->worlds.items[i].count);
    json_object_set_new(report, "worlds", worlds);
    figure_put_count(report, "moves", tally->moves);
    figure_put_count(report, "still_out", tally->still_out);
    json_t *out = figure_spread_ms(&tally->out_of_play_us);
    figure_put_count(out, "count", tally->out_of_play_us.count);
    json_object_set_new(report, "out_of_play_ms", out);
}

static void put_play(json_t *report, const Tally *tally)
{
    figure_put_count(report, "shots", tally->shots);
    figure_put_count(report, "strikes", tally->strikes);
    figure_put_count(report, "hits", tally->hits);
    figure_put_count(report, "kills", tally->kills);
    figure_put_count(report, "deaths", tally->deaths);
    figure_put_count(report, "harvests", tally->harvests);
    figure_put_count(report, "harvests_saved", tally->harvests_saved);
    figure_put_count(report, "harvests_undone", tally->harvests_undone);
    figure_put_count(report, "doors", tally->doors);
    figure_put_count(report, "hides", tally->hides);
    figure_put_count(report, "covers", tally->covers);
}

static json_t *describe_churn(const Churn *churn, const Tally *tally)
{
    if (!churn->stay_ms)
        return json_null();
    json_t *described = json_object();
    figure_put_ratio(described, "stay_seconds", churn->stay_ms, 1000);
    figure_put_ratio(described, "away_seconds", churn->away_ms, 1000);
    figure_put_count(described, "vanish_percent", churn->vanish_percent);
    figure_put_count(described, "visits", tally->visits);
    figure_put_count(described, "left", tally->left);
    figure_put_count(described, "vanished", tally->vanished);
    return described;
}

static json_t *describe_stages(const Stages *stages)
{
    json_t *described = json_array();
    for (uint32_t i = 0; i < stages->count; i++)
        json_array_append_new(described,
                              json_pack("{so sI}", "seconds",
                                        figure_ratio((double)stages->items[i].ms, 1000), "clients",
                                        (json_int_t)stages->items[i].clients));
    return described;
}

static json_t *describe_plan(const RunPlan *plan)
{
    const SwarmPlan *swarm = &plan->swarm;
    json_t *report =
        json_pack("{ss ss ss? ss? sb ss sb}", "version", GLOAM_VERSION, "server", swarm->server,
                  "admin", plan->admins, "world", plan->worlds, "spread", plan->spread, "behaviour",
                  plan->behaviour, "guests", swarm->guest_percent == 100);
    figure_put_count(report, "guest_percent", swarm->guest_percent);
    figure_put_count(report, "seed", swarm->seed);
    figure_put_count(report, "clients", swarm->clients);
    json_object_set_new(report, "stages", describe_stages(&plan->stages));
    figure_put_count(report, "threads", plan->threads);
    figure_put_count(report, "warm_up_seconds", plan->warm_up_seconds);
    figure_put_count(report, "loss_percent", swarm->loss_percent);
    figure_put_count(report, "latency_ms", swarm->latency_ms);
    figure_put_count(report, "jitter_ms", swarm->jitter_ms);
    return report;
}

void report_warn(json_t *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(json_object_get(report, "warnings"), json_vsprintf(format, arguments));
    va_end(arguments);
}

static void warn_of_tool(json_t *report, const RunPlan *plan)
{
    const char *remedy = "Give it cores of its own and as many --threads, or run fewer clients.";
    if (figure_number(report, "tool.late") == 1)
        report_warn(report,
                    "This tool was the bottleneck: it sent inputs late (p99 %.0f ms), and the "
                    "latency includes that. %s",
                    figure_number(report, "tool.lag_ms.p99"), remedy);
    else if (figure_number(report, "tool.bottleneck") == 1)
        report_warn(report,
                    "This tool was the bottleneck: a thread had no time to spare for %.0f s, and "
                    "the latency includes its delays. %s",
                    figure_number(report, "tool.saturated_seconds"), remedy);
    double steepest = stages_steepest(&plan->stages);
    if (steepest > plan->swarm.joins_per_second)
        report_warn(report,
                    "A stage asks for %.0f joins a second, and was held to --joins-per-second %u.",
                    steepest, plan->swarm.joins_per_second);
}

static void warn_of_servers(json_t *report, const Run *run)
{
    const ScrapeTrouble *trouble = &run->trouble;
    if (trouble->misses)
        report_warn(
            report,
            "Reading /metrics failed %u time%s, so the server's figures may have gaps (%s).",
            trouble->misses, trouble->misses == 1 ? "" : "s", trouble->cause);
    if (trouble->restarts)
        report_warn(report, "A server was restarted during the run.");
    if (run->plan.scraper && !trouble->misses && run->whole.connected && run->joins_seen == 0)
        report_warn(report,
                    "Nobody joined the server at --admin, so it is not the one under test.");
    if (figure_number(report, "server_kernel_drops") > 0)
        report_warn(report,
                    "The server's kernel dropped %.0f datagrams. Raise net.core.rmem_max, and "
                    "then net.socket_buffer_kb.",
                    figure_number(report, "server_kernel_drops"));
}

json_t *report_make(const Run *run)
{
    json_t *report = describe_plan(&run->plan);
    json_object_set_new(report, "seconds", figure_real(run->elapsed_seconds));
    json_object_set_new(report, "measured_seconds", figure_real(run->measured.seconds));
    json_object_set_new(report, "interrupted", json_boolean(run->interrupted));
    json_object_set_new(report, "churn", describe_churn(&run->plan.swarm.churn, &run->whole));
    put_clients(report, &run->whole);
    put_places(report, &run->whole);
    put_play(report, &run->whole);
    figure_put_ratio(report, "tick_rate", run->whole.tick_rate, run->whole.tick_rate > 0);
    window_put_figures(&run->measured, report);
    json_object_set_new(report, "warnings", json_array());
    if (run->measured.seconds == 0 && run->whole.connected)
        report_warn(report, "The run ended within its warm-up, so nothing was measured.");
    warn_of_tool(report, &run->plan);
    warn_of_servers(report, run);
    json_object_set_new(report, "timeline",
                        run->timeline ? json_incref(run->timeline) : json_array());
    return report;
}

json_t *report_blank(const RunPlan *plan)
{
    Run *run = NEW(Run, 1);
    run->plan = *plan;
    if (plan->scraper)
        effort_add(run->measured.servers, scraper_sample(plan->scraper), 0);
    json_t *report = report_make(run);
    free(run);
    return report;
}

bool report_needs_admin(const char *name)
{
    return strncmp(name, "server_", 7) == 0 && strcmp(name, "server_ticks_per_second") != 0;
}
