/* The report as a page: the verdict first, then the plots, then every figure. */
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "forms.h"
#include "load/figure.h"
#include "markup.h"
#include "plot.h"

extern const char report_css[];

#define LATENCY_PLOT                                                                               \
    {                                                                                              \
        "Input latency", "ms",                                                                     \
        {                                                                                          \
            {"p99", "input_latency_ms.p99"}, {"p90", "input_latency_ms.p90"},                      \
            {                                                                                      \
                "p50", "input_latency_ms.p50"                                                      \
            }                                                                                      \
        }                                                                                          \
    }
#define TICK_PLOT                                                                                  \
    {                                                                                              \
        "Server tick time", "ms",                                                                  \
        {                                                                                          \
            {"p99", "server_tick_ms.p99"}, {"p90", "server_tick_ms.p90"},                          \
            {                                                                                      \
                "mean", "server_tick_ms.mean"                                                      \
            }                                                                                      \
        }                                                                                          \
    }
#define RATE_PLOT                                                                                  \
    {                                                                                              \
        "Server ticks", "a second",                                                                \
        {                                                                                          \
            {                                                                                      \
                "ticks", "server_ticks_per_second"                                                 \
            }                                                                                      \
        }                                                                                          \
    }

static const Plot time_plots[] = {
    {"Clients",
     "",
     {{"playing", "playing"}, {"wanted", "wanted"}, {"dropped or kept out", "lost"}}},
    LATENCY_PLOT,
    TICK_PLOT,
    RATE_PLOT,
    {"Bandwidth",
     "bytes a second, each client",
     {{"down", "down_bytes_per_client_second"}, {"up", "up_bytes_per_client_second"}}},
    {"Processor",
     "% of a core",
     {{"server", "server_cpu_percent"}, {"this tool's busiest thread", "tool_thread_percent"}}},
    {"Server memory", "MB", {{"resident", "server_rss_mb"}}},
    {"This tool's lag in sending", "ms", {{"p99", "tool_lag_p99_ms"}}},
};

static const Plot trial_plots[] = {
    LATENCY_PLOT,
    TICK_PLOT,
    RATE_PLOT,
    {"Processor",
     "% of a core",
     {{"server", "server_cpu_percent"},
      {"this tool's busiest thread", "tool.busiest_thread_percent"}}},
};

static void write_element(FILE *out, const char *tag, const char *text)
{
    fprintf(out, "<%s>", tag);
    markup_text(out, text);
    fprintf(out, "</%s>", tag);
}

static void write_cell(FILE *out, const json_t *object, const char *path)
{
    fputs("<td class='number'>", out);
    markup_number(out, figure_number(object, path));
    fputs("</td>", out);
}

static void write_badge(FILE *out, const json_t *judged, const char *good, const char *bad)
{
    bool passed = figure_number(judged, "passed") == 1;
    fprintf(out, "<b class='%s'>%s</b>", passed ? "good" : "bad", passed ? good : bad);
}

static void write_top(const json_t *report, FILE *out)
{
    /* The policy is a second fence: whatever got into the page could run and fetch nothing. */
    fputs("<!doctype html>\n<html lang='en'><meta charset='utf-8'>"
          "<meta name='viewport' content='width=device-width, initial-scale=1'>"
          "<meta http-equiv='Content-Security-Policy' "
          "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n<title>Load test of ",
          out);
    markup_text(out, figure_text(report, "server"));
    fprintf(out, "</title>\n<style>\n%s</style>\n<header><h1>", report_css);
    write_badge(out, report, "Passed", "Failed");
    fputs(" Load test of ", out);
    markup_text(out, figure_text(report, "server"));
    fputs("</h1>", out);
    Text line = {0};
    const json_t *search = json_object_get(report, "search");
    if (search) {
        summary_add_finding(search, &line);
        fputs("<p class='finding'>", out);
        markup_text(out, text_get(&line));
        fputs("</p>", out);
        text_clear(&line);
    }
    text_add(&line, "%s%s%.0f clients (%s) for %.0f s, of which %.0f s were measured%s.",
             search ? "Shown here: " : "",
             json_array_size(json_object_get(report, "stages")) ? "Up to " : "",
             figure_number(report, "clients"), figure_text(report, "behaviour"),
             figure_number(report, "seconds"), figure_number(report, "measured_seconds"),
             figure_number(report, "interrupted") == 1 ? ", until it was interrupted" : "");
    write_element(out, "p", text_get(&line));
    text_free(&line);
    fputs("</header>\n", out);
}

static void write_troubles(const json_t *report, FILE *out)
{
    size_t i;
    const json_t *entry;
    json_array_foreach (json_object_get(report, "warnings"), i, entry) {
        fputs("<p class='warning'><b>Warning</b> ", out);
        markup_text(out, json_string_value(entry));
        fputs("</p>\n", out);
    }
    json_array_foreach (json_object_get(report, "problems"), i, entry) {
        fprintf(out, "<p class='problem'><b>%.0f &times; ", figure_number(entry, "count"));
        markup_text(out, figure_text(entry, "reason"));
        fputs("</b> ", out);
        markup_text(out, figure_text(entry, "text"));
        fputs("</p>\n", out);
    }
}

static void write_thresholds(const json_t *report, FILE *out)
{
    fputs("<ul id='thresholds'>", out);
    size_t i;
    const json_t *threshold;
    json_array_foreach (json_object_get(report, "thresholds"), i, threshold) {
        fputs("<li>", out);
        write_badge(out, threshold, "pass", "fail");
        write_element(out, "code", figure_text(threshold, "require"));
        double value = figure_number(threshold, "value");
        if (isnan(value))
            fputs("<span>no samples</span></li>", out);
        else
            fprintf(out, "<span>was %.10g</span></li>", value);
    }
    fputs("</ul>\n", out);
}

static void write_headlines(const json_t *report, FILE *out)
{
    static const struct {
        const char *label, *path, *unit;
    } headlines[] = {
        {"Connected", "connected", ""},
        {"Latency, p99", "input_latency_ms.p99", "ms"},
        {"Server ticks", "server_ticks_per_second", "/s"},
        {"Tick time, p99", "server_tick_ms.p99", "ms"},
        {"Server CPU", "server_cpu_percent", "%"},
        {"Server memory", "server_rss_mb", "MB"},
        {"To each client", "down_bytes_per_client_second", "B/s"},
        {"This tool", "tool.cpu_percent", "%"},
    };
    fputs("<dl id='headlines'>", out);
    for (size_t i = 0; i < COUNT_OF(headlines); i++) {
        double value = figure_number(report, headlines[i].path);
        if (isnan(value))
            continue;
        fprintf(out, "<div><dt>%s</dt><dd>", headlines[i].label);
        markup_number(out, value);
        fprintf(out, " <small>%s</small></dd></div>", headlines[i].unit);
    }
    fputs("</dl>\n", out);
}

static void write_plots(const Plot *plots, size_t count, const Series *series, FILE *out)
{
    fputs("<div class='plots'>", out);
    for (size_t i = 0; i < count; i++)
        plot_write(&plots[i], series, out);
    fputs("</div>\n", out);
}

static json_t *sort_by_clients(const json_t *trials)
{
    json_t *sorted = json_array(), *trial;
    size_t i;
    json_array_foreach (trials, i, trial) {
        size_t at = 0;
        while (figure_number(json_array_get(sorted, at), "clients") <
               figure_number(trial, "clients"))
            at++;
        json_array_insert(sorted, at, trial);
    }
    return sorted;
}

static void write_trials(const json_t *report, FILE *out)
{
    json_t *trials = sort_by_clients(figure_find(report, "search.trials"));
    fputs("<h2>The search, by number of clients</h2>", out);
    write_plots(trial_plots, COUNT_OF(trial_plots),
                &(Series){trials, "clients", .thresholds = json_object_get(report, "thresholds")},
                out);
    fputs("<table id='trials'><tr><th class='number'>Clients<th class='number'>Latency p99"
          "<th>Verdict</tr>",
          out);
    size_t i;
    const json_t *trial;
    json_array_foreach (trials, i, trial) {
        fputs("<tr>", out);
        write_cell(out, trial, "clients");
        write_cell(out, trial, "input_latency_ms.p99");
        fputs("<td>", out);
        write_badge(out, trial, "held", "broke");
        fputs(" ", out);
        markup_text(out, figure_text(trial, "why"));
        fputs("</td></tr>", out);
    }
    fputs("</table>\n", out);
    json_decref(trials);
}

static void write_phases(const json_t *report, FILE *out)
{
    json_t *phases = json_object_get(report, "server_phase_ms"), *value;
    const char *name;
    double most = 0;
    json_object_foreach (phases, name, value)
        most = fmax(most, json_number_value(value));
    if (most == 0)
        return;
    fputs("<h2>Where a tick goes <small>mean ms</small></h2><table id='phases'>", out);
    json_object_foreach (phases, name, value) {
        fputs("<tr>", out);
        write_element(out, "th", name);
        write_cell(out, phases, name);
        fprintf(out, "<td><div style='width:%.1f%%'></div></td></tr>",
                json_number_value(value) / most * 100);
    }
    fputs("</table>\n", out);
}

static void write_figures(const json_t *object, const char *prefix, FILE *out)
{
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)object, key, value) {
        Text path = {0};
        text_add(&path, "%s%s%s", prefix, *prefix ? "." : "", key);
        if (json_is_object(value)) {
            write_figures(value, text_get(&path), out);
        } else if (!json_is_array(value) && !json_is_null(value)) {
            char *written = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
            fputs("<div>", out);
            write_element(out, "dt", text_get(&path));
            write_element(out, "dd", json_is_string(value) ? json_string_value(value) : written);
            fputs("</div>\n", out);
            free(written);
        }
        text_free(&path);
    }
}

void html_write(const json_t *report, FILE *out)
{
    write_top(report, out);
    write_troubles(report, out);
    write_thresholds(report, out);
    write_headlines(report, out);
    if (json_array_size(figure_find(report, "search.trials")))
        write_trials(report, out);
    fputs("<h2>Over time</h2>", out);
    if (!*figure_text(report, "admin"))
        fputs("<p class='note'>With <code>--admin</code>, the server's own tick times, processor "
              "and memory are plotted too.</p>",
              out);
    write_plots(time_plots, COUNT_OF(time_plots),
                &(Series){json_object_get(report, "timeline"), "t", true,
                          json_object_get(report, "thresholds")},
                out);
    write_phases(report, out);
    fputs("<h2>Every figure <small>by its name for --require</small></h2><dl id='figures'>", out);
    write_figures(report, "", out);
    fputs("</dl></html>", out);
}
