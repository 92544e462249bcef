#include "stage.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "support/scrape.h"

enum {
    READ_EVERY_MS = 50,
    /* The play goes on for so long after the first harm, to show how much there is. */
    COUNT_HARM_MS = 1000,
    ANY_MOMENT_MS = 300,
    PRIVATE_COMMIT_US = 1500, /* About what it takes to run one and sync it. */
    LOG_TAIL_BYTES = 2000,
};

void stage_prepare(Stage *stage)
{
    assert_int_equal(test_folder_setup((void **)&stage->folder), 0);
    stage->config = witness_write_game(stage->folder, 0);
}

static void add_redis_url(const Stage *stage, Text *url, uint16_t port)
{
    if (stage->is_private)
        text_add(url, "unix://%s", text_get(&stage->socket));
    else
        text_add(url, "redis://127.0.0.1:%u", port);
}

/* Between two runs, some other program may have the port for a moment. */
static bool try_launch(Stage *stage, TestServer *server)
{
    char lease[40];
    snprintf(lease, sizeof lease, "store.lease_seconds=%g", STAGE_LEASE_MS / 1000.0);
    Text url = {0};
    add_redis_url(stage, &url, stage->sluice ? sluice_port(stage->sluice) : 0);
    server->program = stage->plan->program;
    test_server_launch(server, stage->folder, "--config", stage->config, "--set", lease, "--listen",
                       server == &stage->server ? stage->address : "127.0.0.1:0",
                       stage->is_private ? NULL : "--redis", text_get(&url), NULL);
    text_free(&url);
    if (test_process_running(&server->process))
        return true;
    assert_contains(test_process_output(&server->process), "in use");
    return false;
}

void stage_launch(Stage *stage, TestServer *server)
{
    WAIT_UNTIL(try_launch(stage, server));
    if (server == &stage->server)
        stage->log_read = 0;
}

void stage_add_rival(Stage *stage)
{
    stage_launch(stage, &stage->rival);
    PLAY_UNTIL(stage, test_metric(&stage->rival, "gloam_fleet_processes") == 2 &&
                          test_metric(&stage->server, "gloam_fleet_processes") == 2);
}

void stage_stop(Stage *stage, TestServer *server)
{
    assert_true(test_process_running(&server->process));
    kill(server->process.pid, SIGTERM);
    PLAY_UNTIL(stage, !test_process_running(&server->process));
    assert_int_equal(server->process.status, 0);
}

int stage_set_flags(Stage *stage, const char *json)
{
    TestResponse response =
        test_http_with(stage->server.admin_port, "POST", "/api/worlds/glade/flags", NULL, json);
    free(response.head);
    return response.status;
}

pid_t stage_private_redis(Stage *stage)
{
    static const char label[] = ", as process ";
    long pid = 0;
    for (const char *at = test_process_output(&stage->server.process); (at = strstr(at, label));) {
        at += strlen(label);
        pid = strtol(at, NULL, 10);
    }
    assert_true(pid > 1);
    return (pid_t)pid;
}

void pause_process(const TestProcess *process)
{
    assert_true(process->pid > 0);
    assert_int_equal(kill(process->pid, SIGSTOP), 0);
    assert_int_equal(waitpid(process->pid, NULL, WUNTRACED), process->pid);
}

void wake_process(const TestProcess *process)
{
    assert_true(process->pid > 0);
    assert_int_equal(kill(process->pid, SIGCONT), 0);
}

void stage_watch_redis(Stage *stage, bool watch)
{
    stage->witness->audit_due_ms = watch ? 0 : UINT64_MAX;
}

void stage_kill_redis(Stage *stage)
{
    stage_watch_redis(stage, false);
    sluice_set_flow(stage->sluice, (Flow){.shut = true});
    test_redis_kill(&stage->redis);
    assert_int_equal(stage->redis.process.status, 128 + SIGKILL);
}

void stage_change_redis_folder(Stage *stage)
{
    text_clear(&stage->redis_folder);
    text_add(&stage->redis_folder, "%s/redis-XXXXXX", stage->folder);
    assert_non_null(mkdtemp(stage->redis_folder.bytes));
}

void stage_launch_redis(Stage *stage, const char *const *options)
{
    const char *all[16] = {"--appendfsync", "always", "--rdbcompression", "no"};
    for (size_t count = 4; options && *options && count + 1 < COUNT_OF(all);)
        all[count++] = *options++;
    test_redis_launch(&stage->redis, text_get(&stage->redis_folder), all);
}

void stage_await_redis(Stage *stage)
{
    TestProcess *process = &stage->redis.process;
    PLAY_UNTIL(stage, strstr(test_process_output(process), "Ready to accept") ||
                          !test_process_running(process));
    assert_contains(test_process_output(process), "Ready to accept");
}

/* The witness sees what Redis came back with before any server can mend it. */
void stage_connect_redis(Stage *stage)
{
    stage_watch_redis(stage, true);
    for (int tries = 0; tries < 2 && !witness_audit(stage->witness);)
        tries++; /* The first only finds that the old connection is dead. */
    sluice_set_flow(stage->sluice, (Flow){0});
}

void stage_restart_redis(Stage *stage)
{
    stage_launch_redis(stage, NULL);
    stage_await_redis(stage);
    stage_connect_redis(stage);
}

void stage_begin(Stage *stage)
{
    if (stage->is_private) {
        text_add(&stage->socket, "%s/data/redis.sock", stage->folder);
    } else {
        stage_change_redis_folder(stage);
        stage_launch_redis(stage, NULL);
        test_process_await(&stage->redis.process, "Ready to accept");
        stage->redis_ports[0] = stage->redis.port;
        stage->sluice = sluice_open(stage->redis.port);
    }
    snprintf(stage->address, sizeof stage->address, "127.0.0.1:0");
    stage_launch(stage, &stage->server);
    memcpy(stage->address, stage->server.address, sizeof stage->address);
    test_process_await(&stage->server.process, "info ready");
    stage->witness = witness_create(&(WitnessPlan){.server = stage->address,
                                                   .world = "glade",
                                                   .redis_ports = stage->redis_ports,
                                                   .redis_socket = stage->socket.bytes,
                                                   .hunters = (uint32_t)stage->plan->hunters,
                                                   .seed = rng_next(&stage->rng),
                                                   .audit_every_ms = READ_EVERY_MS,
                                                   .counts = true});
    /* The chest is first stored in the tick after the world is taken. */
    stage_watch_redis(stage, false);
    PLAY_UNTIL(stage, stage->witness->tally.playing == stage->plan->hunters);
    stage_recover(stage);
    stage_watch_redis(stage, true);
}

static void complete_score(Score *score, const Witness *witness)
{
    for (uint32_t i = 0; i < witness->plan.hunters; i++) {
        score->actions_saved += witness->diaries[i].saved;
        score->harvests_saved += witness->diaries[i].harvests_saved;
        score->moves_undone += witness->diaries[i].undone;
    }
    score->readings = witness->audits;
    score->harm = witness->harm;
}

void stage_free(Stage *stage, bool failed)
{
    if (stage->witness)
        complete_score(stage->score, stage->witness);
    if (failed && stage->server.process.output) {
        const char *log = test_process_output(&stage->server.process);
        fprintf(stderr, "The server's log ends:\n%s",
                log + strlen(log) - MIN(strlen(log), LOG_TAIL_BYTES));
    }
    witness_destroy(stage->witness);
    test_server_free(&stage->server);
    test_server_free(&stage->rival);
    test_redis_free(&stage->redis);
    sluice_close(stage->sluice);
    if (stage->folder)
        test_folder_teardown((void **)&stage->folder);
    text_free(&stage->socket);
    text_free(&stage->redis_folder);
    free(stage->config);
}

static void fail_if_accused(const Stage *stage)
{
    if (stage->witness->accusation.length)
        fail_msg("%s", text_get(&stage->witness->accusation));
}

bool stage_play(Stage *stage, uint32_t ms)
{
    uint64_t end_ms = clock_now_ms() + ms;
    do
        witness_step(stage->witness, stage->mode);
    while (clock_now_ms() < end_ms);
    if (!stage->accused_ms && stage->witness->accusation.length)
        stage->accused_ms = end_ms;
    if (stage->accused_ms && end_ms > stage->accused_ms + COUNT_HARM_MS)
        fail_if_accused(stage);
    return true;
}

void stage_play_up_to(Stage *stage, uint32_t most_ms)
{
    stage_play(stage, rng_below(&stage->rng, most_ms));
}

void stage_await_harvest(Stage *stage)
{
    uint64_t before = stage->witness->tally.harvests;
    WAIT_UNTIL(stage_play(stage, 0) && stage->witness->tally.harvests > before);
}

static uint64_t harvests_saved(const Witness *witness)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < witness->plan.hunters; i++)
        count += witness->diaries[i].harvests_saved;
    return count;
}

void stage_recover(Stage *stage)
{
    uint64_t before = harvests_saved(stage->witness);
    WAIT_UNTIL(stage_play(stage, 0) && harvests_saved(stage->witness) > before);
}

static void catch_private_commit(Stage *stage, Moment moment)
{
    pid_t redis = stage_private_redis(stage);
    stage_watch_redis(stage, false);
    assert_int_equal(kill(redis, SIGSTOP), 0);
    stage_await_harvest(stage);
    uint32_t delay_us = rng_below(&stage->rng, PRIVATE_COMMIT_US);
    if (moment == MOMENT_RUN) {
        assert_int_equal(kill(redis, SIGCONT), 0);
        usleep(delay_us);
    }
}

void stage_await_moment(Stage *stage, Moment moment)
{
    stage->moment = moment;
    stage_play_up_to(stage, ANY_MOMENT_MS);
    if (moment == MOMENT_TOLD) {
        stage_recover(stage);
    } else if (moment != MOMENT_ANY && stage->is_private) {
        catch_private_commit(stage, moment);
    } else if (moment != MOMENT_ANY) {
        sluice_set_snare(stage->sluice, (Snare)(SNARE_SENT + (moment - MOMENT_SENT)));
        PLAY_UNTIL(stage, sluice_has_caught(stage->sluice));
        WAIT_UNTIL(witness_audit(stage->witness));
    }
}

uint32_t stage_times_logged(Stage *stage, const char *part)
{
    uint32_t times = 0;
    for (const char *at = test_process_output(&stage->server.process) + stage->log_read;
         (at = strstr(at, part)); at++)
        times++;
    return times;
}

static void audit_books(Stage *stage)
{
    uint64_t seen = stage->witness->stored.commit;
    Text url = {0};
    add_redis_url(stage, &url, stage->redis.port);
    TestProcess audit = {0};
    test_process_start(&audit,
                       (const char *[]){stage->plan->program, "audit", "--json", "--config",
                                        stage->config, "--redis", text_get(&url), NULL},
                       NULL);
    PLAY_UNTIL(stage, !test_process_running(&audit));
    const char *output = test_process_output(&audit), *start = strchr(output, '{');
    json_t *books = json_loads(start ? start : "", JSON_DISABLE_EOF_CHECK, NULL);
    json_int_t surplus = 0, missing = 0, commit = 0;
    bool read = json_unpack(books, "{sI sI s{s{sI}}}", "surplus", &surplus, "missing", &missing,
                            "worlds", "glade", "commit", &commit) == 0;
    if (!read || audit.status || surplus || missing || (uint64_t)commit < seen)
        witness_accuse(stage->witness, (Harm){.items_lost = missing, .items_doubled = surplus},
                       "gloam audit says: %s", output);
    stage->score->book_audits++;
    json_decref(books);
    test_process_free(&audit);
    text_free(&url);
}

static bool all_moves_are_saved(const Witness *witness)
{
    for (uint32_t i = 0; i < witness->plan.hunters; i++)
        if (diary_moves_after(&witness->diaries[i], witness->diaries[i].saved))
            return false;
    return true;
}

void stage_check(Stage *stage)
{
    stage->mode = BOT_STANDING;
    PLAY_UNTIL(stage, all_moves_are_saved(stage->witness) && witness_agrees(stage->witness));
    stage->mode = BOT_ACTIVE;
    audit_books(stage);
    fail_if_accused(stage);
    /* Writing the whole world again would hide a commit that had gone astray. */
    assert_int_equal(stage_times_logged(stage, "Redis is empty or behind"), 0);
    stage_forget_log(stage);
}

void stage_forget_log(Stage *stage)
{
    stage->log_read = strlen(test_process_output(&stage->server.process));
}
