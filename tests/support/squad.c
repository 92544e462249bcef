#include "support/squad.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

int squad_setup(void **state)
{
    Squad *squad = *state = NEW(Squad, 1);
    venue_setup((void **)&squad->venue);
    const char *folder = squad->venue->folder;
    free(test_write_file(folder, "gloam.yaml",
                         "content: shipped\nworlds: [a, b, c, d]\nstore: {lease_seconds: 1}\n"));
    for (const char *world = "abcd"; *world; world++) {
        char path[16];
        snprintf(path, sizeof path, "worlds/%c.yaml", *world);
        free(test_write_file(folder, path, "map: |\n  ....\n  ....\n"));
    }
    test_redis_start(&squad->venue->redis, folder);
    return 0;
}

int squad_teardown(void **state)
{
    Squad *squad = *state;
    for (int i = 0; i < SQUAD_SIZE; i++)
        test_server_free(&squad->servers[i]);
    int result = venue_teardown((void **)&squad->venue);
    free(squad);
    return result;
}

void squad_launch(Squad *squad, int server, const char *setting)
{
    Venue *venue = squad->venue;
    test_server_launch(&squad->servers[server], venue->folder, "--config", venue->config, "--redis",
                       venue->redis.url, setting ? "--set" : NULL, setting, NULL);
}

void squad_start(Squad *squad, int server, const char *setting)
{
    squad_launch(squad, server, setting);
    test_process_await(&squad->servers[server].process, "info ready");
}

static bool keep_playing(Squad *squad)
{
    if (squad->venue->client)
        venue_play(squad->venue);
    return true;
}

void squad_stop(Squad *squad, int server)
{
    TestProcess *process = &squad->servers[server].process;
    assert_true(test_process_running(process));
    kill(process->pid, SIGTERM);
    WAIT_UNTIL(keep_playing(squad) && !test_process_running(process));
    if (process->status != 0)
        fail_msg("status %d: %s", process->status, test_process_output(process));
}

int squad_holder(Squad *squad, char world)
{
    char lease[24], meta[24];
    snprintf(lease, sizeof lease, "gloam:{%c}:lease", world);
    snprintf(meta, sizeof meta, "gloam:{%c}:meta", world);
    const char *address = test_redis_ask(
        &squad->venue->redis, "EVAL",
        "return redis.call('GET', KEYS[1]) and redis.call('HGET', KEYS[2], 'address')", "2", lease,
        meta, NULL);
    for (int i = 0; i < SQUAD_SIZE; i++)
        if (strcmp(address, squad->servers[i].address) == 0)
            return i;
    return NOBODY;
}

int squad_load(Squad *squad, int server)
{
    keep_playing(squad);
    int load = 0;
    for (const char *world = "abcd"; *world; world++)
        load += squad_holder(squad, *world) == server;
    return load;
}

int squad_times_logged(Squad *squad, int server, const char *part)
{
    int times = 0;
    const char *at = test_process_output(&squad->servers[server].process);
    for (; (at = strstr(at, part)); at++)
        times++;
    return times;
}

void squad_join(Squad *squad, int server, char world)
{
    Venue *venue = squad->venue;
    venue_leave(venue);
    venue->reason = 0;
    venue->client = gloam_client_create(&(GloamOptions){.size = sizeof(GloamOptions),
                                                        .server = squad->servers[server].address,
                                                        .world = (const char[]){world, '\0'},
                                                        .name = "Ada",
                                                        .secret = "sixteen or more bytes"});
    WAIT_UNTIL(venue_play(venue));
}

bool squad_plays_at(Squad *squad, int server)
{
    return venue_play(squad->venue) &&
           strcmp(gloam_client_server(squad->venue->client), squad->servers[server].address) == 0;
}

/* When its entry was written, or 0. */
static uint64_t last_beat(Squad *squad, int server)
{
    char field[48];
    snprintf(field, sizeof field, "\"address\":\"%s\"", squad->servers[server].address);
    keep_playing(squad);
    return strtoull(
        test_redis_ask(&squad->venue->redis, "EVAL",
                       "for _, entry in ipairs(redis.call('HVALS', KEYS[1])) do\n"
                       "  if string.find(entry, ARGV[1], 1, true) then return entry end\n"
                       "end",
                       "1", "gloam:fleet", field, NULL),
        NULL, 10);
}

void squad_await_beats(Squad *squad, int server, int beats)
{
    uint64_t first;
    WAIT_UNTIL((first = last_beat(squad, server)));
    WAIT_UNTIL(last_beat(squad, server) >= first + 200 * (uint64_t)beats);
}
