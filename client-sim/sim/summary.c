/* The report, for a person to read. */
#include "report.h"

static double figure(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static const char *word(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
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

static void write_network(const json_t *report, FILE *out)
{
    const json_t *latency = json_object_get(report, "input_latency_ms");
    fprintf(out, "  server         %.1f ticks a second\n",
            figure(report, "server_ticks_per_second"));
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

static void write_tool(const json_t *tool, FILE *out)
{
    fprintf(out, "  this tool      %.0f%% of a core\n", figure(tool, "cpu_percent"));
    if (json_is_true(json_object_get(tool, "late")))
        fprintf(out,
                "\nThis tool sent inputs late (p99 %.0f ms), and the latency includes that.\n"
                "Give it a core of its own, or fewer clients.\n",
                figure(json_object_get(tool, "lag_ms"), "p99"));
}

void report_write_summary(const json_t *report, FILE *out)
{
    fprintf(out, "%s on %s for %.1f s%s\n", word(report, "behaviour"), word(report, "server"),
            figure(report, "seconds"),
            json_is_true(json_object_get(report, "interrupted")) ? " (interrupted)" : "");
    const json_t *churn = json_object_get(report, "churn");
    bool churned = json_is_object(churn);
    fprintf(out, "  clients        %.0f of %.0f connected, %.0f dropped, %.0f rejoins\n",
            figure(report, "connected"),
            churned ? figure(churn, "visits") : figure(report, "clients"),
            figure(report, "dropped"), figure(report, "rejoins"));
    if (churned)
        fprintf(out, "  churn          %.0f players made %.0f visits; %.0f left, %.0f vanished\n",
                figure(report, "clients"), figure(churn, "visits"), figure(churn, "left"),
                figure(churn, "vanished"));
    if (figure(report, "connected") == 0)
        return;
    write_places(report, out);
    write_network(report, out);
    write_play(report, out);
    write_tool(json_object_get(report, "tool"), out);
}
