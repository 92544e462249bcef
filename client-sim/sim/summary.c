/* The report, for a person to read. */
#include <math.h>
#include <string.h>

#include "forms.h"
#include "load/figure.h"

static double figure(const json_t *object, const char *path)
{
    double number = figure_number(object, path);
    return isnan(number) ? 0 : number;
}

static void write_places(const json_t *report, FILE *out)
{
    size_t worlds = json_object_size(json_object_get(report, "worlds"));
    if (worlds > 1)
        fprintf(out, "  worlds         %zu\n", worlds);
    const json_t *gaps = json_object_get(report, "out_of_play_ms");
    if (figure(gaps, "count") > 0)
        fprintf(out, "  out of play    p50 %.0f ms, p99 %.0f ms, max %.0f ms; %.0f moves\n",
                figure(gaps, "p50"), figure(gaps, "p99"), figure(gaps, "max"),
                figure(report, "moves"));
    if (figure(report, "still_out") > 0)
        fprintf(out, "  still out      %.0f never came back\n", figure(report, "still_out"));
}

static void write_server(const json_t *report, FILE *out)
{
    fprintf(out, "  server         %.1f ticks a second", figure(report, "server_ticks_per_second"));
    if (figure(report, "server_measured_seconds") > 0)
        fprintf(out, "; %.0f%% of a core, %.0f MB", figure(report, "server_cpu_percent"),
                figure(report, "server_rss_mb"));
    fputc('\n', out);
    const json_t *ticks = json_object_get(report, "server_tick_ms");
    if (json_is_number(json_object_get(ticks, "mean")))
        fprintf(out, "  tick time      mean %.2f ms, p99 %.2f ms; %.0f late, %.0f skipped\n",
                figure(ticks, "mean"), figure(ticks, "p99"), figure(report, "server_late_ticks"),
                figure(report, "server_skipped_ticks"));
}

static void write_network(const json_t *report, FILE *out)
{
    const json_t *latency = json_object_get(report, "input_latency_ms");
    fputs("  input latency  ", out);
    if (json_is_number(json_object_get(latency, "p50")))
        fprintf(out, "p50 %.0f ms, p99 %.0f ms, max %.0f ms; ", figure(latency, "p50"),
                figure(latency, "p99"), figure(latency, "max"));
    fprintf(out, "%.0f of %.0f inputs unacknowledged\n", figure(report, "inputs_unacknowledged"),
            figure(report, "inputs"));
    fprintf(out, "  each client    %.0f bytes/s down, %.0f up; %.1f entities in view\n",
            figure(report, "down_bytes_per_client_second"),
            figure(report, "up_bytes_per_client_second"), figure(report, "entities_in_view"));
    fprintf(out, "  prediction     corrected after %.2f%% of moves; %.0f snaps\n",
            figure(report, "corrections_percent"), figure(report, "snaps"));
}

static void write_play(const json_t *report, FILE *out)
{
    fprintf(out, "  fighting       %.0f kills, %.0f deaths; %.0f of %.0f attacks hit\n",
            figure(report, "kills"), figure(report, "deaths"), figure(report, "hits"),
            figure(report, "shots") + figure(report, "strikes"));
    fprintf(out, "  stealth        %.0f doors swung, %.0f hides, %.0f covers taken\n",
            figure(report, "doors"), figure(report, "hides"), figure(report, "covers"));
    fprintf(out, "  harvests       %.0f, of which %.0f saved", figure(report, "harvests"),
            figure(report, "harvests_saved"));
    if (figure(report, "harvests_undone") > 0)
        fprintf(out, " and %.0f undone by a crash", figure(report, "harvests_undone"));
    fputs(figure(report, "guest_percent") > 0 ? " (guests are not kept)\n" : "\n", out);
}

static void write_clients(const json_t *report, FILE *out)
{
    const json_t *churn = json_object_get(report, "churn");
    bool churned = json_is_object(churn),
         staged = json_array_size(json_object_get(report, "stages"));
    fprintf(out, "  clients        %.0f of %.0f connected, %.0f dropped, %.0f rejoins\n",
            figure(report, "connected"), figure(report, churned || staged ? "visits" : "clients"),
            figure(report, "dropped"), figure(report, "rejoins"));
    if (churned)
        fprintf(out, "  churn          %.0f players made %.0f visits; %.0f left, %.0f vanished\n",
                figure(report, "clients"), figure(churn, "visits"), figure(churn, "left"),
                figure(churn, "vanished"));
}

static void write_thresholds(const json_t *report, FILE *out)
{
    fputs("thresholds\n", out);
    size_t i;
    const json_t *threshold;
    json_array_foreach (json_object_get(report, "thresholds"), i, threshold) {
        fprintf(out, "  %s  %-32s ", figure(threshold, "passed") == 1 ? "pass" : "FAIL",
                figure_text(threshold, "require"));
        if (isnan(figure_number(threshold, "value")))
            fputs("had no samples\n", out);
        else
            fprintf(out, "was %.10g\n", figure(threshold, "value"));
    }
}

void summary_add_finding(const json_t *search, Text *sentence)
{
    const char *limit = figure_text(search, "limited_by");
    if (figure(search, "most_clients") > 0)
        text_add(sentence, "The server held %.0f clients", figure(search, "most_clients"));
    else
        text_add(sentence, "No trial held");
    if (strcmp(limit, "ceiling") == 0)
        text_add(sentence, ", the most that were tried. Raise --clients to try more.");
    else if (strcmp(limit, "interrupted") == 0)
        text_add(sentence, " before the search was interrupted.");
    else
        text_add(sentence, ". At %.0f the limit was %s: %s", figure(search, "broke_at"),
                 strcmp(limit, "tool") == 0 ? "this tool, not the server" : "the server",
                 figure_text(search, "why"));
}

void summary_write(const json_t *report, FILE *out)
{
    fprintf(out, "%s on %s for %.1f s", figure_text(report, "behaviour"),
            figure_text(report, "server"), figure(report, "seconds"));
    if (figure(report, "warm_up_seconds") > 0)
        fprintf(out, ", %.1f s after the warm-up", figure(report, "measured_seconds"));
    fputs(figure(report, "interrupted") == 1 ? " (interrupted)\n" : "\n", out);
    write_clients(report, out);
    if (figure(report, "connected") > 0)
        write_places(report, out);
    if (figure(report, "connected") > 0 && figure(report, "measured_seconds") > 0) {
        write_server(report, out);
        write_network(report, out);
        write_play(report, out);
        fprintf(out, "  this tool      %.0f%% of a core; its own lag p99 %.0f ms\n",
                figure(report, "tool.cpu_percent"), figure(report, "tool.lag_ms.p99"));
    }
    write_thresholds(report, out);
    size_t i;
    const json_t *warning;
    json_array_foreach (json_object_get(report, "warnings"), i, warning)
        fprintf(out, "\nWarning: %s\n", json_string_value(warning));
    const json_t *search = json_object_get(report, "search");
    if (search) {
        Text sentence = {0};
        summary_add_finding(search, &sentence);
        fprintf(out, "\n%s\n", text_get(&sentence));
        text_free(&sentence);
    }
}
