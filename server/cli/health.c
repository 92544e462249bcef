/* health.c: `gloam health`. It reads no config, so a mistake in a file that is being edited cannot
 * get a sound server restarted. */
#include <errno.h>
#include <jansson.h>
#include <netdb.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/text.h"
#include "cli/commands.h"

enum { MOST_ANSWER_BYTES = 8192, ASK_AGAIN_MS = 100 };

typedef struct {
    char host[NI_MAXHOST];
    const char *port;
    bool is_ipv6;
    uint64_t deadline_ms;
    char answer[MOST_ANSWER_BYTES];
} Probe;

/* A server that listens everywhere is asked on loopback. */
static bool aim(Probe *probe, const char *address)
{
    const char *colon = strrchr(address, ':');
    if (!colon || colon == address || colon - address >= NI_MAXHOST)
        return false;
    probe->port = colon + 1;
    probe->is_ipv6 = address[0] == '[' && colon[-1] == ']';
    snprintf(probe->host, sizeof probe->host, "%.*s", (int)(colon - address) - 2 * probe->is_ipv6,
             address + probe->is_ipv6);
    if (strcmp(probe->host, probe->is_ipv6 ? "::" : "0.0.0.0") == 0)
        snprintf(probe->host, sizeof probe->host, "%s", probe->is_ipv6 ? "::1" : "127.0.0.1");
    unsigned long port = strtoul(probe->port, NULL, 10);
    return !probe->port[strspn(probe->port, "0123456789")] && port >= 1 && port <= UINT16_MAX &&
           (probe->is_ipv6 || !strpbrk(probe->host, ":/"));
}

/* False with errno set. */
static bool await(const Probe *probe, int link, short event)
{
    uint64_t now = clock_now_ms();
    struct pollfd wanted = {.fd = link, .events = event};
    int ready = now < probe->deadline_ms ? poll(&wanted, 1, (int)(probe->deadline_ms - now)) : 0;
    if (ready == 0)
        errno = ETIMEDOUT;
    return ready > 0;
}

/* False with errno set. A connection that failed shows in the send. */
static bool converse(Probe *probe, int link, const char *path)
{
    char request[64];
    int size =
        snprintf(request, sizeof request, "GET %s HTTP/1.0\r\nHost: localhost\r\n\r\n", path);
    if (!await(probe, link, POLLOUT) || send(link, request, (size_t)size, MSG_NOSIGNAL) != size)
        return false;
    for (size_t length = 0; length < sizeof probe->answer - 1;) {
        if (!await(probe, link, POLLIN))
            return false;
        ssize_t got = recv(link, probe->answer + length, sizeof probe->answer - 1 - length, 0);
        if (got <= 0)
            return got == 0;
        length += (size_t)got;
    }
    return true;
}

/* Returns why there is no answer, or NULL. */
static const char *ask(Probe *probe, const char *path)
{
    struct addrinfo hints = {.ai_family = probe->is_ipv6 ? AF_INET6 : AF_INET,
                             .ai_socktype = SOCK_STREAM};
    struct addrinfo *place;
    int failure = getaddrinfo(probe->host, probe->port, &hints, &place);
    if (failure)
        return gai_strerror(failure);
    int link = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK, 0);
    bool answered =
        link >= 0 &&
        (connect(link, place->ai_addr, place->ai_addrlen) == 0 || errno == EINPROGRESS) &&
        converse(probe, link, path);
    const char *cause = answered ? NULL : strerror(errno);
    if (link >= 0)
        close(link);
    freeaddrinfo(place);
    return cause;
}

static int judge(const char *answer, const char *address, const char *hope, Text *verdict)
{
    const char *gap = strstr(answer, "\r\n\r\n");
    json_t *body = gap ? json_loads(gap + 4, 0, NULL) : NULL;
    const char *error = json_string_value(json_object_get(body, "error"));
    bool fine = json_is_true(json_object_get(body, "ok"));
    if (fine)
        text_add(verdict, "%s", hope);
    else if (error && text_is_printable(error, strlen(error)))
        text_add(verdict, "not %s: %s", hope, error);
    else
        text_add(verdict, "not %s: %s does not answer as Gloam's admin port does", hope, address);
    json_decref(body);
    return fine ? EXIT_FINE : EXIT_CHECK_FAILED;
}

static int check(const char *address, bool ready, uint64_t seconds, Text *verdict)
{
    Probe probe = {.deadline_ms = clock_now_ms() + 1000 * seconds};
    if (!aim(&probe, address)) {
        fprintf(stderr, "gloam health: `%.80s` must be HOST:PORT, such as 127.0.0.1:7778\n",
                address);
        return EXIT_BAD_INPUT;
    }
    const char *hope = ready ? "ready" : "healthy";
    const char *cause = ask(&probe, ready ? "/readyz" : "/healthz");
    if (!cause)
        return judge(probe.answer, address, hope, verdict);
    text_add(verdict, "not %s: no answer from %s: %s", hope, address, cause);
    return EXIT_CHECK_FAILED;
}

static int check_until(uint64_t deadline_ms, const char *address, bool ready, uint64_t seconds)
{
    Text verdict = {0};
    int status;
    while ((status = check(address, ready, seconds, &verdict)) == EXIT_CHECK_FAILED &&
           clock_now_ms() < deadline_ms) {
        text_clear(&verdict);
        poll(NULL, 0, ASK_AGAIN_MS);
    }
    if (verdict.length)
        puts(text_get(&verdict));
    text_free(&verdict);
    return status;
}

int command_health(int argc, char **argv)
{
    const char *address = getenv("GLOAM_ADMIN");
    if (!address || !*address)
        address = "127.0.0.1:7778";
    bool ready = false;
    uint64_t seconds = 3, wait_seconds = 0;
    const Option options[] = {
        {"admin", "HOST:PORT", "the admin port (default: GLOAM_ADMIN, or 127.0.0.1:7778)",
         .text = &address},
        {"ready", NULL, "ask whether every world is served and can be saved", .flag = &ready},
        {"timeout", "SECONDS", "how long to wait for the answer (default: 3)", .number = &seconds,
         1, 3600},
        {"wait", "SECONDS", "how long to keep asking, as after a start (default: 0)",
         .number = &wait_seconds, 0, 3600},
    };
    const Usage usage = {
        .program = "gloam health",
        .about = "Asks a running server whether it is ticking. The exit status is 1 if it is not,\n"
                 "or does not answer. It needs no token.",
        .examples = "  gloam health\n"
                    "  gloam health --admin 127.0.0.1:9000 --ready --wait 30\n",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    int status;
    if (!options_read(&usage, argc, argv, NULL, &status))
        return status;
    return check_until(clock_now_ms() + 1000 * wait_seconds, address, ready, seconds);
}
