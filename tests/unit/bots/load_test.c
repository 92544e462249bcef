/* What a load test works out: mixes, stages, thresholds, the server's figures and the search. */
#include <stdlib.h>
#include <string.h>

#include "load/figure.h"
#include "load/report.h"
#include "load/search.h"
#include "support/test.h"

/* Whether the call refused, in those words. */
static bool refuses(bool fine, Text *error, const char *words)
{
    assert_contains(text_get(error), words);
    text_free(error);
    return !fine;
}

static void a_mix_is_exact_and_even_over_a_ramp_over_worlds_and_among_guests(void **state)
{
    (void)state;
    Mix mix;
    assert_true(mix_parse("hide=10,walk=70,hunt=20", &mix, NULL));
    int hunters = 0, hiders = 0, early = 0, in_one_world = 0, guests = 0, hunting_guests = 0;
    for (uint32_t i = 0; i < 1000; i++) {
        bool hunts = mix_deal(&mix, i, 1000) == &behaviour_hunt, guest = mix_picks(50, i, 1000);
        hunters += hunts;
        hiders += mix_deal(&mix, i, 1000) == &behaviour_hide;
        early += hunts && i < 100;
        in_one_world += hunts && i % 5 == 0;
        guests += guest;
        hunting_guests += hunts && guest;
    }
    assert_true(hunters == 200 && hiders == 100 && guests == 500);
    assert_in_range(early, 18, 22);
    assert_in_range(in_one_world, 36, 44);
    assert_in_range(hunting_guests, 90, 110);

    static const char *const bad[][2] = {{"walk=1,walk=2", "twice"},
                                         {"walk=70,hunt", "`hunt` needs"},
                                         {"walk=-1", "whole weight"},
                                         {"walk=0.7", "whole weight"},
                                         {"walk=0", "every weight is 0"},
                                         {"walk=1,", "unknown"},
                                         {"", "unknown"},
                                         {"walk=4294967297", "up to"}};
    Text error = {0};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_true(refuses(mix_parse(bad[i][0], &mix, &error), &error, bad[i][1]));
}

static void stages_ramp_jump_and_hold(void **state)
{
    (void)state;
    Stages stages = {0};
    Text error = {0};
    static const char *const good[] = {"10s:100", "0s:500", "1m30s:500", "500ms:0"};
    for (size_t i = 0; i < COUNT_OF(good); i++)
        assert_true(stages_add(&stages, good[i], &error));
    static const uint32_t expected[][2] = {{0, 0},       {2500, 25},    {9999, 100}, {10000, 500},
                                           {99999, 500}, {100100, 400}, {100500, 0}, {999999, 0}};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(stages_clients_at(&stages, expected[i][0]), expected[i][1]);
    assert_int_equal(stages_ms(&stages), 100500);
    assert_int_equal(stages_steepest(&stages), 10);
    static const char *const bad[] = {"",       "30s",    "30s:",   ":5",
                                      "1.5s:5", "30s:-5", "30s:5x", "3d:5"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_true(refuses(stages_add(&stages, bad[i], &error), &error, "not a stage"));
    assert_true(refuses(stages_add(&stages, "99999999999999999999h:1", &error), &error, "a year"));
    assert_true(refuses(stages_add(&stages, "1s:4294967297", &error), &error, "too much"));
    free(stages.items);
}

static bool holds(const char *text, const char *report_text)
{
    Thresholds thresholds = {0};
    assert_true(thresholds_add(&thresholds, text, NULL));
    json_t *report = json_loads(report_text, 0, NULL);
    bool held = thresholds_judge(&thresholds, report);
    json_decref(report);
    free(thresholds.items);
    return held;
}

static void a_threshold_holds_only_on_a_figure_that_is_there(void **state)
{
    (void)state;
    const char *report = "{\"failed\": 0, \"dropped\": 0, \"none\": null, \"late\": false,"
                         " \"a\": {\"b.c\": 1.5}}";
    static const char *const held[] = {"a.b.c<2",    " a.b.c <= 1.5 ", "a.b.c==1.5", "a.b.c>=1.5",
                                       "a.b.c>-1e3", "a.b.c!=2",       "late==false"};
    static const char *const broken[] = {"a.b.c<1.5",  "a.b.c>1.5", "a.b.c!=1.5", "a.b.c==2",
                                         "late==true", "none<1",    "none!=1",    "a.d>=0"};
    for (size_t i = 0; i < COUNT_OF(held); i++)
        assert_true(holds(held[i], report));
    for (size_t i = 0; i < COUNT_OF(broken); i++)
        assert_false(holds(broken[i], report));
    assert_false(holds("failed<5", "{\"failed\": 1, \"dropped\": 1}"));
    assert_true(holds("dropped<5", "{\"failed\": 0, \"dropped\": 1}"));
}

static void a_bad_threshold_comes_with_a_way_to_mend_it(void **state)
{
    (void)state;
    static const char *const bad[][2] = {{"dropped", "in quotes for the shell"},
                                         {"<5", "write a name"},
                                         {"dropped<", "end in a number"},
                                         {"join_ms.p99<120ms", "no unit"},
                                         {"dropped<nan", "end in a number"},
                                         {"dropped<1 2", "end in a number"},
                                         {"droped<1", "did you mean `dropped`"},
                                         {"bottleneck==0", "did you mean `tool.bottleneck`"},
                                         {"join_ms<1", "mean, p50, p90, p99, max"},
                                         {"join_ms.p95<1", "mean, p50, p90, p99, max"},
                                         {"version<1", "no number `version`"},
                                         {"world==1", "no number `world`"},
                                         {"churn.left>0", "needs --stay"},
                                         {"server_rss_mb<1", "add --admin"}};
    json_t *blank = report_blank(&(RunPlan){.swarm.server = "here", .behaviour = "walk"});
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        Thresholds thresholds = {0};
        Text error = {0};
        assert_true(refuses(thresholds_add(&thresholds, bad[i][0], &error) &&
                                thresholds_check_names(&thresholds, blank, &error),
                            &error, bad[i][1]));
        free(thresholds.items);
    }
    json_decref(blank);
}

/* So many ticks took up to 2 ms, 2 to 4 ms, and longer. */
static Effort reading(int short_ticks, int middling, int long_ticks, double cpu, int mb)
{
    Text page = {0};
    int all = short_ticks + middling + long_ticks;
    text_add(&page,
             "# HELP process_cpu_seconds_total 7\n"
             "gloam_tick_duration_seconds_bucket{le=\"0.002\"} %d\n"
             "gloam_tick_duration_seconds_bucket{le=\"0.004\"} %d\n"
             "gloam_tick_duration_seconds_bucket{le=\"+Inf\"} %d\n"
             "gloam_tick_duration_seconds_sum %g\ngloam_tick_duration_seconds_count %d\n"
             "gloam_tick_phase_seconds_total{phase=\"brains\"} %g\n"
             "process_cpu_seconds_total %g\nprocess_resident_memory_bytes %d",
             short_ticks, short_ticks + middling, all, cpu / 2, all, cpu / 4, cpu, mb << 20);
    Effort effort;
    assert_true(effort_read(&effort, text_get(&page)));
    text_free(&page);
    return effort;
}

static void the_servers_figures_are_of_the_window_alone_and_of_its_slowest_process(void **state)
{
    (void)state;
    Window *window = NEW(Window, 1);
    Effort before = reading(1000, 0, 500, 10, 90);
    window->servers[0] = reading(1080, 20, 500, 10.4, 30);
    effort_add(&window->servers[0], &before, -1);
    window->servers[1] = reading(1000, 0, 0, 1, 20);
    window->servers[0].seconds = window->servers[1].seconds = 5;
    json_t *report = json_object();
    window_put_figures(window, report);
    assert_true(figure_number(report, "server_tick_ms.mean") == 2);
    assert_true(figure_number(report, "server_tick_ms.p50") == 1.25);
    assert_true(figure_number(report, "server_tick_ms.p99") == 3.9);
    assert_true(figure_number(report, "server_tick_ms.max") == 4);
    assert_true(figure_number(report, "server_phase_ms.brains") == 1);
    assert_true(figure_number(report, "server_cpu_percent") == 28);
    assert_true(figure_number(report, "server_rss_mb") == 50);
    assert_false(effort_read(&before, "<html>Some other server</html>"));
    json_decref(report);
    free(window);
}

static void a_thread_with_no_time_to_spare_is_a_bottleneck_though_the_others_idle(void **state)
{
    (void)state;
    Window *whole = NEW(Window, 1), *slice = NEW(Window, 1);
    for (int second = 0; second < 10; second++) {
        slice->seconds = 1;
        slice->thread_cpu_seconds[2] = second < 8 ? 0.8 : 0.95;
        window_judge_saturation(slice);
        window_merge(whole, slice);
        json_t *report = json_object();
        window_put_figures(whole, report);
        assert_int_equal(figure_number(report, "tool.bottleneck"), second >= 8);
        json_decref(report);
    }
    free(whole);
    free(slice);
}

static void a_search_ends_within_five_percent_of_any_limit_in_a_few_trials(void **state)
{
    (void)state;
    for (uint32_t limit = 0; limit <= 4100; limit++) {
        uint32_t held = 0, broke = 0, trials = 0;
        for (uint32_t next; (next = search_next(held, broke, 4000)); trials++) {
            assert_true(next <= 4000 && trials < 11);
            *(next <= limit ? &held : &broke) = next;
        }
        assert_true(limit >= 4000 ? held == 4000 : held <= limit && held * 105 >= limit * 100);
    }
}

static bool blames_tool(bool bottleneck, const char *broken, const char *problem)
{
    json_t *report =
        json_pack("{s{sb} s[{ss sb si}] s[{ss}]}", "tool", "bottleneck", bottleneck, "thresholds",
                  "name", broken, "passed", false, "value", 1, "problems", "reason", problem);
    bool blamed = search_blames_tool(report);
    json_decref(report);
    return blamed;
}

static void the_tool_is_blamed_unless_the_server_shows_its_own_limit(void **state)
{
    (void)state;
    assert_true(blames_tool(true, "input_latency_ms.p99", "silence"));
    assert_true(blames_tool(false, "failed", "no_socket"));
    assert_false(blames_tool(false, "input_latency_ms.p99", "silence"));
    assert_false(blames_tool(true, "server_tick_ms.p99", "silence"));
    assert_false(blames_tool(true, "failed", "full"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mix_is_exact_and_even_over_a_ramp_over_worlds_and_among_guests),
        cmocka_unit_test(stages_ramp_jump_and_hold),
        cmocka_unit_test(a_threshold_holds_only_on_a_figure_that_is_there),
        cmocka_unit_test(a_bad_threshold_comes_with_a_way_to_mend_it),
        cmocka_unit_test(the_servers_figures_are_of_the_window_alone_and_of_its_slowest_process),
        cmocka_unit_test(a_thread_with_no_time_to_spare_is_a_bottleneck_though_the_others_idle),
        cmocka_unit_test(a_search_ends_within_five_percent_of_any_limit_in_a_few_trials),
        cmocka_unit_test(the_tool_is_blamed_unless_the_server_shows_its_own_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
