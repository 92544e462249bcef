/* gloam-sim as a load test: stages, threads, thresholds, the search and the page. */
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/memory.h"
#include "load/figure.h"
#include "support/scrape.h"
#include "support/sim.h"

/* Shorter than the silence that ends a connection. */
enum { STALL_MS = 1000 };

static char admin[24];

static void start_server(Venue *venue, const char *setting)
{
    test_server_start(&venue->server, venue->folder, "--config", venue->config,
                      setting ? "--set" : NULL, setting, NULL);
    snprintf(admin, sizeof admin, "127.0.0.1:%u", venue->server.admin_port);
}

/* It gets the signal, unless that is 0, before it goes on. */
static void stall(const TestProcess *process, int signal)
{
    kill(process->pid, SIGSTOP);
    usleep(STALL_MS * 1000);
    kill(process->pid, signal);
    kill(process->pid, SIGCONT);
}

static double joins(const Venue *venue)
{
    return test_metric(&venue->server, "gloam_joins_total");
}

static double greatest_in_timeline(const Venue *venue, const char *path)
{
    json_t *report = sim_report(venue), *point;
    double most = NAN;
    size_t i;
    json_array_foreach (json_object_get(report, "timeline"), i, point)
        most = fmax(most, figure_number(point, path));
    json_decref(report);
    return most;
}

/* The highest number in the name of a bot that is online. */
static long last_online(const Venue *venue)
{
    json_t *players = test_http_json(venue->server.admin_port, "/api/worlds/meadow/players"), *one;
    long last = 0;
    size_t i;
    json_array_foreach (players, i, one) {
        long number = strtol(figure_text(one, "name") + strlen("bot-"), NULL, 10);
        if (figure_number(one, "online") == 1 && number > last)
            last = number;
    }
    json_decref(players);
    return last;
}

static void
threads_follow_the_stages_up_and_down_and_churn_brings_back_only_the_wanted(void **state)
{
    Venue *venue = *state;
    start_server(venue, NULL);
    sim_launch(venue, "--threads", "3", "--stage", "500ms:11", "--stage", "2s:11", "--stage",
               "500ms:4", "--stage", "10m:4", "--stay", "1", "--away", "0", "--behaviour",
               "walk=2,hunt=1,hide=1", "--admin", admin, NULL);
    WAIT_UNTIL(last_online(venue) == 11);
    WAIT_UNTIL(last_online(venue) == 4);
    double before = joins(venue);
    WAIT_UNTIL(joins(venue) >= before + 4); /* One may have been on its way in. */
    WAIT_UNTIL(joins(venue) >= before + 8 || last_online(venue) > 4);
    assert_true(last_online(venue) <= 4);
    assert_int_equal(sim_finish(venue, SIGTERM), 0);
    assert_int_equal(sim_count(venue, "clients"), 11);
    assert_int_equal(sim_count(venue, "connected"), joins(venue));
    assert_int_equal(sim_count(venue, "worlds.meadow"), joins(venue));
    assert_int_equal(greatest_in_timeline(venue, "wanted"), 11);
    assert_in_range(greatest_in_timeline(venue, "playing"), 5, 11);
}

static void a_stalled_tool_lengthens_the_latency_and_owns_up(void **state)
{
    Venue *venue = *state;
    start_server(venue, NULL);
    sim_launch(venue, "--clients", "3", "--seconds", "600", "--require", "input_latency_ms.p90<500",
               NULL);
    test_process_await(&venue->other.process, "3/3 playing");
    /* The run ends as it wakes, and the inputs that it held up must count even so. */
    stall(&venue->other.process, SIGTERM);
    assert_int_equal(sim_finish(venue, 0), 1);
    assert_contains(sim_output(venue), "FAIL  input_latency_ms.p90<500");
    assert_contains(sim_output(venue), "Warning: This tool was the bottleneck");
    assert_int_equal(sim_count(venue, "tool.bottleneck"), 1);
    assert_int_equal(sim_count(venue, "dropped"), 0);
}

static void a_stalled_server_is_sent_every_input_and_each_wait_counts(void **state)
{
    Venue *venue = *state;
    start_server(venue, NULL);
    sim_launch(venue, "--clients", "3", "--seconds", "600", "--admin", admin, "--require",
               "server_skipped_ticks>=10", "--require", "input_latency_ms.p90>500", "--require",
               "tool.lag_ms.p90<500", NULL);
    test_process_await(&venue->other.process, "3/3 playing");
    stall(&venue->server.process, 0);
    WAIT_UNTIL(test_metric(&venue->server, "gloam_ticks_skipped_total") >= 10);
    assert_int_equal(sim_finish(venue, SIGTERM), 0);
}

static void the_warm_up_is_plotted_but_in_neither_our_figures_nor_the_servers(void **state)
{
    Venue *venue = *state;
    start_server(venue, NULL);
    char url[sizeof admin + 8];
    snprintf(url, sizeof url, "http://%s/", admin);
    sim_launch(venue, "--clients", "3", "--warm-up", "4", "--seconds", "1", "--admin", url, NULL);
    test_process_await(&venue->other.process, "3/3 playing");
    stall(&venue->server.process, 0);
    assert_int_equal(sim_finish(venue, 0), 0);
    double worst_ms = greatest_in_timeline(venue, "input_latency_ms.max");
    assert_true(worst_ms > STALL_MS - 100 && sim_figure(venue, "input_latency_ms.max") < worst_ms);
    double seconds = sim_figure(venue, "measured_seconds");
    assert_true(seconds >= 1 && seconds <= sim_figure(venue, "seconds") - 4);
    assert_true(sim_count(venue, "inputs") <= 3 * 20 * (seconds + 1));
    assert_true(sim_figure(venue, "server_measured_seconds") < seconds + 1);

    double cpu = sim_figure(venue, "server_cpu_seconds");
    assert_true(cpu > 0 && cpu < test_metric(&venue->server, "process_cpu_seconds_total"));
    double mb = test_metric(&venue->server, "process_resident_memory_bytes") / (1 << 20);
    assert_in_range(sim_count(venue, "server_rss_mb"), mb / 2, mb * 2);
    assert_true(sim_figure(venue, "server_tick_ms.mean") > 0);
    assert_true(sim_figure(venue, "server_tick_ms.mean") <=
                sim_figure(venue, "server_tick_ms.max"));
}

static void a_search_finds_the_servers_limit_and_says_what_it_was(void **state)
{
    Venue *venue = *state;
    start_server(venue, "net.max_clients=3");
    sim_launch(venue, "--search", "--clients", "4", "--warm-up", "0", "--seconds", "1", "--threads",
               "2", "--require", "inputs>0", NULL);
    assert_int_equal(sim_finish(venue, 0), 0);
    assert_contains(sim_output(venue),
                    "The server held 3 clients. At 4 the limit was the server: failed==0 was 1");
    assert_int_equal(sim_count(venue, "search.most_clients"), 3);
    assert_int_equal(sim_count(venue, "connected"), 3);
}

static void a_search_takes_its_own_thresholds_from_the_tick_rate_and_the_link(void **state)
{
    Venue *venue = *state;
    start_server(venue, "tick_rate=10");
    sim_launch(venue, "--search", "--clients", "1", "--warm-up", "0", "--seconds", "1", "--latency",
               "40", "--admin", admin, NULL);
    assert_in_range(sim_finish(venue, 0), 0, 1);
    assert_contains(sim_output(venue), "input_latency_ms.p99<340 ");
    assert_contains(sim_output(venue), "server_ticks_per_second>=9.5 ");
    assert_contains(sim_output(venue), "server_tick_ms.p99<100 ");
}

static void the_page_keeps_the_servers_words_as_text_and_passes_no_empty_figure(void **state)
{
    Venue *venue = *state;
    start_server(venue, NULL);
    char *path = test_write_file(venue->folder, "report.html", "");
    /* There are more clients than files, until it raises the limit. */
    struct rlimit files;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &files), 0);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){24, files.rlim_max});
    sim_launch(venue, "--clients", "40", "--joins-per-second", "100000", "--world", "<i>&",
               "--report", path, "--require", "failed==40", "--require", "input_latency_ms.p99!=1",
               NULL);
    setrlimit(RLIMIT_NOFILE, &files);
    assert_int_equal(sim_finish(venue, 0), 1);
    assert_contains(sim_output(venue), "pass  failed==40");
    assert_contains(sim_output(venue), "had no samples");
    assert_null(strstr(sim_output(venue), "no_socket"));
    char *page = NULL;
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    assert_true(getdelim(&page, &(size_t){0}, '\0', file) > 0);
    fclose(file);
    assert_contains(page, "There is no world named `&#60;i&#62;&#38;`");
    assert_contains(page, ">fail</b><code>input_latency_ms.p99!=1</code><span>no samples");
    assert_contains(page, "aria-label='Clients'");
    for (const char *const *part =
             (const char *[]){"<i>", "<script", "src=", "href=", "url(", NULL};
         *part; part++)
        assert_null(strstr(page, *part));
    free(page);
    free(path);
}

static void mistakes_are_named_before_any_client_joins(void **state)
{
    Venue *venue = *state;
    venue->server.environment =
        (const char *[]){"GLOAM_ADMIN_TOKEN=the-admin-token-of-a-test", NULL};
    start_server(venue, NULL);
    char with_admin[40];
    snprintf(with_admin, sizeof with_admin, "--admin=%s", admin);
    const char *const mistakes[][3] = {
        {"--require=input_latency.p99<120", NULL, "did you mean `input_latency_ms.p99`"},
        {"--require=dropped=0", NULL, "one of < <= > >= == !="},
        {"--require=server_tick_ms.p99<50", NULL, "add --admin"},
        {"--require=server_phase_ms.brain<5", with_admin, "commands, motion, brains"},
        {"--stage=30:500", NULL, "as in 30s:500"},
        {"--stage=30s:5", "--clients=5", "does not go with"},
        {"--stage=30s:5", "--warm-up=30", "nothing to measure"},
        {"--stage=30s:0", NULL, "has any clients"},
        {"--admin=127.0.0.1", NULL, "HOST:PORT"},
    };
    venue->other.environment = venue->server.environment;
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        sim_launch(venue, mistakes[i][0], mistakes[i][1], NULL);
        assert_int_equal(sim_finish(venue, 0), 2);
        assert_contains(sim_output(venue), mistakes[i][2]);
    }
    venue->other.environment = NULL;
    sim_launch(venue, with_admin, NULL);
    assert_int_equal(sim_finish(venue, 0), 2);
    assert_contains(sim_output(venue), "set GLOAM_ADMIN_TOKEN");
    assert_null(strstr(test_process_output(&venue->server.process), "joined"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(threads_follow_the_stages_up_and_down_and_churn_brings_back_only_the_wanted),
        VENUE_TEST(a_stalled_tool_lengthens_the_latency_and_owns_up),
        VENUE_TEST(a_stalled_server_is_sent_every_input_and_each_wait_counts),
        VENUE_TEST(the_warm_up_is_plotted_but_in_neither_our_figures_nor_the_servers),
        VENUE_TEST(a_search_finds_the_servers_limit_and_says_what_it_was),
        VENUE_TEST(a_search_takes_its_own_thresholds_from_the_tick_rate_and_the_link),
        VENUE_TEST(the_page_keeps_the_servers_words_as_text_and_passes_no_empty_figure),
        VENUE_TEST(mistakes_are_named_before_any_client_joins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
