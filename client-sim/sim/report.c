#include "report.h"

/* Inputs sent this late have waited on us for a good part of a tick. */
enum { LAG_WORTH_A_WARNING_US = 20000 };

static json_t *ratio(double amount, double per)
{
    return per > 0 ? json_real(round(amount / per * 100) / 100) : json_null();
}

static json_t *percentile_ms(const Histogram *histogram, double percent)
{
    return ratio((double)histogram_percentile(histogram, percent), histogram->count ? 1000 : 0);
}

static json_t *spread_ms(const Histogram *histogram)
{
    return json_pack("{so so so so so}", "mean",
                     ratio((double)histogram->sum, (double)histogram->count * 1000), "p50",
                     percentile_ms(histogram, 50), "p90", percentile_ms(histogram, 90), "p99",
                     percentile_ms(histogram, 99), "max", percentile_ms(histogram, 100));
}

static void put_count(json_t *report, const char *key, uint64_t count)
{
    json_object_set_new(report, key, json_integer((json_int_t)count));
}

static void put_ratio(json_t *report, const char *key, uint64_t amount, double per)
{
    json_object_set_new(report, key, ratio((double)amount, per));
}

static void put_clients(json_t *report, const Tally *tally)
{
    put_count(report, "connected", tally->connected);
    put_count(report, "failed", tally->failed);
    put_count(report, "dropped", tally->dropped);
    put_count(report, "rejoins", tally->rejoins);
    json_t *problems = json_array();
    for (uint32_t i = 0; i < tally->problems.count; i++) {
        const Problem *problem = &tally->problems.items[i];
        json_array_append_new(
            problems, json_pack("{ss ss sI}", "reason", gloam_reason_name(problem->reason), "text",
                                problem->text, "count", (json_int_t)problem->count));
    }
    json_object_set_new(report, "problems", problems);
    json_object_set_new(report, "join_ms", spread_ms(&tally->join_us));
}

static void put_places(json_t *report, const Tally *tally)
{
    json_t *worlds = json_object();
    for (uint32_t i = 0; i < tally->worlds.count; i++)
        put_count(worlds, tally->worlds.items[i].world, tally->worlds.items[i].count);
    json_object_set_new(report, "worlds", worlds);
    put_count(report, "moves", tally->moves);
    put_count(report, "still_out", tally->still_out);
    json_t *out = spread_ms(&tally->out_of_play_us);
    put_count(out, "count", tally->out_of_play_us.count);
    json_object_set_new(report, "out_of_play_ms", out);
}

static void put_network(json_t *report, const Tally *tally)
{
    double played = (double)tally->played_ns / NS_A_SECOND;
    put_ratio(report, "server_ticks_per_second", tally->server_ticks,
              (double)tally->server_ticks_ns / NS_A_SECOND);
    put_ratio(report, "down_bytes_per_client_second", tally->bytes_down, played);
    put_ratio(report, "up_bytes_per_client_second", tally->bytes_up, played);
    put_ratio(report, "down_datagrams_per_client_second", tally->datagrams_down, played);
    put_ratio(report, "up_datagrams_per_client_second", tally->datagrams_up, played);
    put_ratio(report, "entities_in_view", tally->entities_viewed, (double)tally->views);
    put_count(report, "inputs", tally->inputs);
    put_count(report, "inputs_unacknowledged", tally->inputs_unacknowledged);
    json_object_set_new(report, "input_latency_ms", spread_ms(&tally->input_latency_us));
    put_count(report, "corrections", tally->corrections);
    put_count(report, "snaps", tally->snaps);
    put_ratio(report, "corrections_percent", tally->corrections * 100,
              (double)tally->moves_predicted);
}

static void put_play(json_t *report, const Tally *tally)
{
    put_count(report, "shots", tally->shots);
    put_count(report, "strikes", tally->strikes);
    put_count(report, "hits", tally->hits);
    put_count(report, "kills", tally->kills);
    put_count(report, "deaths", tally->deaths);
    put_count(report, "harvests", tally->harvests);
    put_count(report, "harvests_saved", tally->harvests_saved);
    put_count(report, "harvests_undone", tally->harvests_undone);
    put_count(report, "doors", tally->doors);
    put_count(report, "hides", tally->hides);
    put_count(report, "covers", tally->covers);
}

static json_t *describe_churn(const Churn *churn, const Tally *tally)
{
    if (!churn->stay_ms)
        return json_null();
    json_t *described = json_object();
    put_ratio(described, "stay_seconds", churn->stay_ms, 1000);
    put_ratio(described, "away_seconds", churn->away_ms, 1000);
    put_count(described, "vanish_percent", churn->vanish_percent);
    put_count(described, "visits", tally->visits);
    put_count(described, "left", tally->left);
    put_count(described, "vanished", tally->vanished);
    return described;
}

json_t *report_make(const Run *run)
{
    const SwarmPlan *plan = &run->plan;
    json_t *report =
        json_pack("{ss ss ss? ss sb sI sI so sb}", "version", GLOAM_VERSION, "server", plan->server,
                  "world", run->worlds.length ? text_get(&run->worlds) : NULL, "behaviour",
                  plan->behaviour->name, "guests", plan->guest_percent == 100, "seed",
                  (json_int_t)plan->seed, "clients", (json_int_t)plan->clients, "seconds",
                  ratio(run->elapsed_seconds, 1), "interrupted", run->interrupted);
    json_object_set_new(report, "spread", json_boolean(run->spread));
    put_count(report, "guest_percent", plan->guest_percent);
    json_object_set_new(report, "churn", describe_churn(&plan->churn, &run->tally));
    put_count(report, "loss_percent", plan->loss_percent);
    put_count(report, "latency_ms", plan->latency_ms);
    put_count(report, "jitter_ms", plan->jitter_ms);
    put_clients(report, &run->tally);
    put_places(report, &run->tally);
    put_network(report, &run->tally);
    put_play(report, &run->tally);
    const Histogram *lag = &run->tally.lag_us;
    json_object_set_new(report, "tool",
                        json_pack("{so so sb}", "cpu_percent",
                                  ratio(run->cpu_seconds * 100, run->elapsed_seconds), "lag_ms",
                                  spread_ms(lag), "late",
                                  histogram_percentile(lag, 99) > LAG_WORTH_A_WARNING_US));
    return report;
}

bool report_write_json(const json_t *report, FILE *out)
{
    return json_dumpf(report, out, JSON_INDENT(2) | JSON_REAL_PRECISION(12)) == 0 &&
           fputc('\n', out) != EOF;
}
