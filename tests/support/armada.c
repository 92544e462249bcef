#include "support/armada.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "support/scrape.h"

void armada_launch(Armada *armada, int server)
{
    TestServer *own = &armada->servers[server];
    char address[sizeof own->address];
    snprintf(address, sizeof address, "127.0.0.1:%u", own->game_port);
    own->environment = armada->environment;
    armada->away[server] = false;
    test_server_launch(own, armada->folder, "--config", armada->config, "--redis",
                       armada->redis_url, "--listen", address, NULL);
    if (!test_process_running(&own->process))
        fail_msg("a server did not start:\n%s", test_process_output(&own->process));
}

void armada_pause(Armada *armada, int server)
{
    pid_t pid = armada->servers[server].process.pid;
    assert_true(pid > 0);
    assert_int_equal(kill(pid, SIGSTOP), 0);
    assert_int_equal(waitpid(pid, NULL, WUNTRACED), pid);
    armada->away[server] = true;
}

void armada_wake(Armada *armada, int server)
{
    assert_true(armada->away[server]);
    assert_int_equal(kill(armada->servers[server].process.pid, SIGCONT), 0);
    armada->away[server] = false;
}

void armada_dismiss(Armada *armada, int server, int signal)
{
    assert_true(test_process_running(&armada->servers[server].process));
    assert_int_equal(kill(armada->servers[server].process.pid, signal), 0);
    armada->away[server] = true;
}

void armada_free(Armada *armada)
{
    for (int i = 0; i < ARMADA_MOST; i++)
        test_server_free(&armada->servers[i]);
    *armada = (Armada){0};
}

static bool is_awake(Armada *armada, int server)
{
    return !armada->away[server] && test_process_running(&armada->servers[server].process);
}

bool armada_is_ready(Armada *armada)
{
    for (int i = 0; i < ARMADA_MOST; i++)
        if (is_awake(armada, i) &&
            test_http_status(armada->servers[i].admin_port, "/readyz") != 200)
            return false;
    return true;
}

/* Counts the worlds that it is saving: all of them, or the one of that name. */
static uint32_t count_saving(const TestServer *server, const char *world)
{
    char series[96];
    snprintf(series, sizeof series, "\ngloam_saving{world=\"%s%s", world ? world : "",
             world ? "\"" : "");
    char *page = test_scrape(server);
    uint32_t count = 0;
    for (const char *at = page; (at = strstr(at, series)); at++)
        count += strtod(at + strcspn(at, " "), NULL) == 1;
    free(page);
    return count;
}

int armada_holder(Armada *armada, const char *world)
{
    for (int i = 0; i < ARMADA_MOST; i++)
        if (is_awake(armada, i) && count_saving(&armada->servers[i], world))
            return i;
    return NO_SERVER;
}

bool armada_is_even(Armada *armada, uint32_t worlds)
{
    uint32_t least = UINT32_MAX, most = 0, all = 0;
    for (int i = 0; i < ARMADA_MOST; i++) {
        if (!is_awake(armada, i))
            continue;
        uint32_t held = count_saving(&armada->servers[i], NULL);
        least = held < least ? held : least;
        most = held > most ? held : most;
        all += held;
    }
    return all == worlds && most < least + 2;
}

void armada_print_logs(Armada *armada)
{
    for (int i = 0; i < ARMADA_MOST; i++)
        if (armada->servers[i].process.output)
            fprintf(stderr, "---- server %d ----\n%s", i,
                    test_process_output(&armada->servers[i].process));
}
