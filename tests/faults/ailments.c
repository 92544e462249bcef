/* The link to Redis fails, or Redis refuses writes, or it comes back without all that it had. */
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "faults.h"
#include "support/scrape.h"

enum { LEAST_DELAY_MS = 200, MORE_DELAY_MS = STAGE_LEASE_MS };

static void cut_link(Stage *stage, Moment moment)
{
    stage_await_moment(stage, moment);
    sluice_cut(stage->sluice);
    PLAY_UNTIL_LOGGED(stage, "not saving");
    PLAY_UNTIL_LOGGED(stage, "saving again");
}

void cut_request(Stage *stage, Moment moment)
{
    cut_link(stage, moment % 2 ? MOMENT_TORN : MOMENT_SENT);
}

void cut_reply(Stage *stage, Moment moment)
{
    (void)moment;
    cut_link(stage, MOMENT_RUN);
}

/* Saving must go on meanwhile, even when each reply takes longer than the lease lasts. */
void slow_the_link(Stage *stage, Moment moment)
{
    uint32_t delay_ms = LEAST_DELAY_MS + rng_below(&stage->rng, MORE_DELAY_MS);
    stage_await_moment(stage, moment);
    sluice_set_flow(stage->sluice, (Flow){.reply_delay_ms = delay_ms});
    sluice_release(stage->sluice);
    PLAY_UNTIL(stage, test_metric(&stage->server, "gloam_unsaved_age_seconds") * 1000 > delay_ms);
    stage_recover(stage);
    sluice_set_flow(stage->sluice, (Flow){0});
}

/* There must be a harvest for Redis to refuse. */
static void await_refusal(Stage *stage, const char *error)
{
    sluice_release(stage->sluice);
    PLAY_UNTIL_LOGGED(stage, error);
    stage_await_harvest(stage);
    stage_play_up_to(stage, STAGE_LEASE_MS);
}

static bool is_rewriting(Stage *stage)
{
    return !strstr(test_redis_ask(&stage->redis, "INFO", "persistence", NULL),
                   "aof_rewrite_in_progress:0");
}

/* Redis answers while it loads only between the keys of a snapshot, so it is given many. */
void make_redis_load(Stage *stage, Moment moment)
{
    test_redis_ask(&stage->redis, "EVAL",
                   "for i = 1, 1000 do redis.call('SETRANGE', 'ballast:' .. i, 1024, '.') end", "0",
                   NULL);
    test_redis_ask(&stage->redis, "BGREWRITEAOF", NULL);
    PLAY_UNTIL(stage, !is_rewriting(stage));
    stage_await_moment(stage, moment);
    stage_kill_redis(stage);
    stage_launch_redis(stage,
                       (const char *[]){"--key-load-delay", "30000",
                                        "--loading-process-events-interval-bytes", "1024", NULL});
    PLAY_UNTIL(stage, strstr(test_process_output(&stage->redis.process), "Server initialized"));
    sluice_set_flow(stage->sluice, (Flow){0});
    await_refusal(stage, "LOADING");
    test_redis_ask(&stage->redis, "CONFIG", "SET", "key-load-delay", "0", NULL);
    stage_await_redis(stage);
    stage_connect_redis(stage);
    test_redis_ask(&stage->redis, "EVAL",
                   "for i = 1, 1000 do redis.call('DEL', 'ballast:' .. i) end", "0", NULL);
    PLAY_UNTIL_LOGGED(stage, "saving again");
}

/* Its primary is a port that is bound here and never listens. */
void make_redis_read_only(Stage *stage, Moment moment)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int primary = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(primary, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(primary, (struct sockaddr *)&address, &size), 0);
    char port[8];
    snprintf(port, sizeof port, "%u", ntohs(address.sin_port));

    stage_await_moment(stage, moment);
    test_redis_ask(&stage->redis, "REPLICAOF", "127.0.0.1", port, NULL);
    await_refusal(stage, "READONLY");
    test_redis_ask(&stage->redis, "REPLICAOF", "NO", "ONE", NULL);
    close(primary);
    PLAY_UNTIL_LOGGED(stage, "saving again");
}

void fill_redis(Stage *stage, Moment moment)
{
    stage_await_moment(stage, moment);
    test_redis_ask(&stage->redis, "CONFIG", "SET", "maxmemory", "1", NULL);
    await_refusal(stage, "OOM");
    test_redis_ask(&stage->redis, "CONFIG", "SET", "maxmemory", "0", NULL);
    PLAY_UNTIL_LOGGED(stage, "saving again");
}

static void await_replacement(Stage *stage)
{
    PLAY_UNTIL_LOGGED(stage, "Redis is empty or behind");
    PLAY_UNTIL_LOGGED(stage, "replaced, and saving again");
    stage->witness->redis_may_be_behind = false;
    stage_forget_log(stage);
}

void bring_redis_back_empty(Stage *stage, Moment moment)
{
    stage_await_moment(stage, moment);
    stage_kill_redis(stage);
    sluice_release(stage->sluice);
    stage_change_redis_folder(stage);
    stage->witness->redis_may_be_behind = true;
    stage_restart_redis(stage);
    await_replacement(stage);
}

static void go_on_from_a_copy(Stage *stage)
{
    Text files = {0};
    text_add(&files, "%s/.", text_get(&stage->redis_folder));
    stage_change_redis_folder(stage);
    TestProcess copy = {0};
    test_process_start(
        &copy, (const char *[]){"cp", "-r", text_get(&files), text_get(&stage->redis_folder), NULL},
        NULL);
    assert_int_equal(test_process_stop(&copy, 0), 0);
    test_process_free(&copy);
    text_free(&files);
}

/* Its files are copied just before one commit, which it confirms, and it comes back from the copy:
 * as after a power cut with `appendfsync everysec`, or as a replica that lagged. */
void bring_redis_back_behind(Stage *stage, Moment moment)
{
    (void)moment;
    Witness *witness = stage->witness;
    stage_await_moment(stage, MOMENT_SENT);
    sluice_set_flow(stage->sluice, (Flow){.shut = true});
    uint64_t before = witness->stored.commit;
    go_on_from_a_copy(stage);
    sluice_set_snare(stage->sluice, SNARE_RUN);
    PLAY_UNTIL(stage, sluice_has_caught(stage->sluice));
    WAIT_UNTIL(witness_audit(witness));
    assert_int_equal(witness->stored.commit, before + 1);

    stage_kill_redis(stage);
    sluice_release(stage->sluice);
    witness->redis_may_be_behind = true;
    stage_launch_redis(stage, NULL);
    stage_await_redis(stage);
    WAIT_UNTIL(witness_audit(witness));
    assert_int_equal(witness->stored.commit, before);
    stage_connect_redis(stage);
    await_replacement(stage);
}
