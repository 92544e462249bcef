/* history.c: GET /api/history. */
#include <stdlib.h>
#include <string.h>

#include "admin/internal.h"

/* To a ten-thousandth. */
static json_t *ratio(uint64_t amount, double by)
{
    return json_real((double)(uint64_t)((double)amount / by * 1e4 + 0.5) / 1e4);
}

static json_t *ms_a_tick(const Sample *sample, uint64_t ns)
{
    return ratio(ns, 1e6 * (double)sample->ticks);
}

static void add_times(json_t *object, const Sample *sample)
{
    json_t *phases = json_object();
    uint64_t total_ns = 0;
    for (TickPhase phase = 0; phase < PHASE_COUNT; phase++) {
        json_object_set_new(phases, tick_phase_name(phase),
                            ms_a_tick(sample, sample->phase_ns[phase]));
        total_ns += sample->phase_ns[phase];
    }
    json_object_set_new(object, "tick_ms",
                        json_pack("{so so}", "mean", ms_a_tick(sample, total_ns), "max",
                                  ratio(sample->longest_tick_ns, 1e6)));
    json_object_set_new(object, "phase_ms", phases);
}

static void add_worlds(json_t *object, const Sample *sample)
{
    json_t *worlds = json_object();
    uint64_t players = 0, creatures = 0;
    for (uint32_t i = 0; i < sample->worlds.count; i++) {
        const WorldSample *world = &sample->worlds.items[i];
        json_object_set_new(worlds, world->name,
                            json_pack("{sI sI so}", "players", (json_int_t)world->players,
                                      "creatures", (json_int_t)world->creatures, "tick_ms",
                                      ms_a_tick(sample, world->ns)));
        players += world->players;
        creatures += world->creatures;
    }
    json_object_set_new(object, "players", json_integer((json_int_t)players));
    json_object_set_new(object, "creatures", json_integer((json_int_t)creatures));
    json_object_set_new(object, "worlds", worlds);
}

static json_t *describe_sample(const Sample *sample)
{
    double seconds = (double)sample->span_ms / 1000;
    json_t *object = json_pack(
        "{sI sI sI sI so so}", "time", (json_int_t)sample->time_ms, "ticks",
        (json_int_t)sample->ticks, "late_ticks", (json_int_t)sample->late_ticks, "skipped_ticks",
        (json_int_t)sample->skipped_ticks, "bytes_in_per_second", ratio(sample->bytes_in, seconds),
        "bytes_out_per_second", ratio(sample->bytes_out, seconds));
    add_times(object, sample);
    add_worlds(object, sample);
    return object;
}

static void add_heading(Text *body, Dials *dials)
{
    KeptReadings kept = dials_read(dials);
    text_add(body, "{\"interval_seconds\":%d,\"tick_budget_ms\":%g,\"phases\":[",
             HISTORY_INTERVAL_MS / 1000, 1000.0 / (double)MAX(kept.server.tick_rate, 1));
    for (TickPhase phase = 0; phase < PHASE_COUNT; phase++)
        text_add(body, "%s\"%s\"", phase ? "," : "", tick_phase_name(phase));
    text_add(body, "],");
    kept_readings_free(&kept);
}

static Answer get_history(Request *request)
{
    const char *after = request_query(request, "after");
    if (after && (!*after || after[strspn(after, "0123456789")]))
        return answer_error(HTTP_BAD_REQUEST,
                            "`after` must be a sample's `time`: whole milliseconds of Unix time");
    Dials *dials = request->admin->dials;
    Answer answer = {.status = HTTP_OK};
    add_heading(&answer.body, dials);
    text_add(&answer.body, "\"samples\":[");
    Sample sample = {.time_ms = after ? strtoull(after, NULL, 10) : 0};
    for (int i = 0; dials_next_sample(dials, sample.time_ms, &sample); i++) {
        text_add_bytes(&answer.body, ",", i > 0);
        text_add_json(&answer.body, describe_sample(&sample));
    }
    text_add(&answer.body, "]}\n");
    free(sample.worlds.items);
    return answer;
}

const AdminRoute history_routes[] = {{"GET", "/api/history", get_history, false}, {0}};
