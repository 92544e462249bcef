#include "load/window.h"

#include <string.h>

#include "load/figure.h"

/* Inputs sent this late have waited on us for a good part of a tick. */
enum { LAG_WORTH_A_WARNING_US = 20000 };
#define SATURATED_SHARE_OF_A_CORE 0.9
#define SATURATED_SHARE_WORTH_A_WARNING 0.1
#define BYTES_A_MB 1048576.0

void window_merge(Window *into, const Window *from)
{
    into->seconds += from->seconds;
    into->cpu_seconds += from->cpu_seconds;
    into->saturated_seconds += from->saturated_seconds;
    tally_merge(&into->tally, &from->tally);
    for (int i = 0; i < SCRAPER_MOST_SERVERS; i++)
        effort_add(&into->servers[i], &from->servers[i], 1);
    for (int i = 0; i < CREW_MOST_THREADS; i++)
        into->thread_cpu_seconds[i] += from->thread_cpu_seconds[i];
}

void window_free(Window *window)
{
    tally_free(&window->tally);
    memset(window, 0, sizeof *window);
}

static double busiest_thread_seconds(const Window *window)
{
    double most = 0;
    for (int i = 0; i < CREW_MOST_THREADS; i++)
        most = fmax(most, window->thread_cpu_seconds[i]);
    return most;
}

void window_judge_saturation(Window *window)
{
    bool saturated = busiest_thread_seconds(window) >= window->seconds * SATURATED_SHARE_OF_A_CORE;
    window->saturated_seconds = saturated ? window->seconds : 0;
}

static void put_network(json_t *report, const Tally *tally)
{
    double played = (double)tally->played_ns / NS_A_SECOND;
    figure_put_ratio(report, "server_ticks_per_second", tally->server_ticks,
                     (double)tally->server_ticks_ns / NS_A_SECOND);
    figure_put_ratio(report, "down_bytes_per_client_second", tally->bytes_down, played);
    figure_put_ratio(report, "up_bytes_per_client_second", tally->bytes_up, played);
    figure_put_ratio(report, "down_datagrams_per_client_second", tally->datagrams_down, played);
    figure_put_ratio(report, "up_datagrams_per_client_second", tally->datagrams_up, played);
    figure_put_ratio(report, "entities_in_view", tally->entities_viewed, (double)tally->views);
    figure_put_count(report, "inputs", tally->inputs);
    figure_put_count(report, "inputs_unacknowledged", tally->inputs_unacknowledged);
    json_object_set_new(report, "input_latency_ms", figure_spread_ms(&tally->input_latency_us));
    figure_put_count(report, "corrections", tally->corrections);
    figure_put_count(report, "snaps", tally->snaps);
    figure_put_ratio(report, "corrections_percent", tally->corrections * 100,
                     (double)tally->moves_predicted);
}

static void keep_greatest(json_t *object, const char *key, double value)
{
    json_object_set_new(object, key, figure_real(fmax(figure_number(object, key), value)));
}

static void keep_sum(json_t *object, const char *key, double value)
{
    double before = figure_number(object, key);
    json_object_set_new(object, key, figure_real(isnan(before) ? value : before + value));
}

static void keep_count(json_t *object, const char *key, double value)
{
    keep_sum(object, key, value);
    double sum = figure_number(object, key);
    if (sum >= 0 && sum < (double)INT64_MAX)
        figure_put_count(object, key, (uint64_t)sum);
}

/* Of several servers, the times are the slowest one's, so that the others cannot hide it. */
static void put_server(json_t *report, const Effort *effort)
{
    const double *counters = effort->counters;
    double known = effort->seconds > 0 ? 1 : NAN;
    double ticks = counters[EFFORT_TICKS] > 0 ? counters[EFFORT_TICKS] : NAN;
    json_t *times = json_object_get(report, "server_tick_ms");
    keep_greatest(times, "mean", counters[EFFORT_TICK_SECONDS] / ticks * 1000);
    keep_greatest(times, "p50", effort_tick_percentile(effort, 50) * 1000);
    keep_greatest(times, "p90", effort_tick_percentile(effort, 90) * 1000);
    keep_greatest(times, "p99", effort_tick_percentile(effort, 99) * 1000);
    keep_greatest(times, "max", effort_tick_percentile(effort, 100) * 1000);
    for (uint32_t i = 0; i < effort->phase_count; i++)
        keep_greatest(json_object_get(report, "server_phase_ms"), effort->phases[i].name,
                      effort->phases[i].seconds / ticks * 1000);
    keep_greatest(report, "server_measured_seconds", effort->seconds * known);
    keep_sum(report, "server_cpu_seconds", counters[EFFORT_CPU_SECONDS] * known);
    keep_sum(report, "server_cpu_percent",
             counters[EFFORT_CPU_SECONDS] * 100 / (effort->seconds * known));
    keep_sum(report, "server_rss_mb", effort->most_resident_bytes / BYTES_A_MB * known);
    keep_count(report, "server_late_ticks", counters[EFFORT_LATE_TICKS] * known);
    keep_count(report, "server_skipped_ticks", counters[EFFORT_SKIPPED_TICKS] * known);
    keep_count(report, "server_kernel_drops", counters[EFFORT_KERNEL_DROPS] * known);
}

static json_t *describe_tool(const Window *window)
{
    const Histogram *lag = &window->tally.lag_us;
    bool late = histogram_percentile(lag, 99) > LAG_WORTH_A_WARNING_US;
    bool saturated = window->saturated_seconds > window->seconds * SATURATED_SHARE_WORTH_A_WARNING;
    return json_pack("{so so so so so sb sb}", "cpu_seconds",
                     figure_ratio(window->cpu_seconds, window->seconds > 0), "cpu_percent",
                     figure_ratio(window->cpu_seconds * 100, window->seconds),
                     "busiest_thread_percent",
                     figure_ratio(busiest_thread_seconds(window) * 100, window->seconds),
                     "saturated_seconds", figure_real(window->saturated_seconds), "lag_ms",
                     figure_spread_ms(lag), "late", late, "bottleneck", late || saturated);
}

void window_put_figures(const Window *window, json_t *report)
{
    put_network(report, &window->tally);
    json_object_set_new(report, "server_tick_ms", json_object());
    json_object_set_new(report, "server_phase_ms", json_object());
    for (int i = 0; i < SCRAPER_MOST_SERVERS; i++)
        if (i == 0 || window->servers[i].seconds > 0)
            put_server(report, &window->servers[i]);
    json_object_set_new(report, "tool", describe_tool(window));
}

json_t *window_point(const Window *window)
{
    static const char *const kept[] = {"input_latency_ms",
                                       "server_ticks_per_second",
                                       "down_bytes_per_client_second",
                                       "up_bytes_per_client_second",
                                       "entities_in_view",
                                       "server_tick_ms",
                                       "server_cpu_percent",
                                       "server_rss_mb"};
    json_t *all = json_object(), *point = json_object();
    window_put_figures(window, all);
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        json_object_set(point, kept[i], json_object_get(all, kept[i]));
    keep_greatest(point, "tool_thread_percent", figure_number(all, "tool.busiest_thread_percent"));
    keep_greatest(point, "tool_lag_p99_ms", figure_number(all, "tool.lag_ms.p99"));
    json_decref(all);
    return point;
}
