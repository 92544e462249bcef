/* server.h: a real `gloam serve` on free ports of the loopback, and requests to its admin port. */
#pragma once
#include <jansson.h>

#include "support/process.h"

/* Zeroed has never run. Signal it, stop it and read its log through `process`. */
typedef struct {
    TestProcess process;
    uint16_t game_port, admin_port;
    char address[24];               /* 127.0.0.1:GAME_PORT */
    const char *const *environment; /* Optional: as for test_process_start. */
    const char *program;            /* Optional: another `gloam` than the build's. */
} TestServer;

/* Runs `gloam serve --data-dir FOLDER/data` with further arguments, ended by NULL, and waits until
 * it is ready. One that has ended may be started again; pass "--listen" and a copy of `address`
 * to have the same game port. */
void test_server_start(TestServer *server, const char *folder, ...) __attribute__((sentinel));
/* The same, but it waits only until the ports are bound or the server has ended. */
void test_server_launch(TestServer *server, const char *folder, ...) __attribute__((sentinel));
void test_server_free(TestServer *server);

typedef struct {
    int status;
    char *head; /* The status line and the headers. Free this alone. */
    const char *body;
} TestResponse;

/* A TCP connection to a port of the loopback. The caller closes it. */
int test_connect(uint16_t port);
TestResponse test_http(uint16_t port, const char *method, const char *path);
/* `headers` are whole lines, each ended by "\r\n", and may replace Host. Both may be NULL. */
TestResponse test_http_with(uint16_t port, const char *method, const char *path,
                            const char *headers, const char *body);
/* The status of a GET. */
int test_http_status(uint16_t port, const char *path);
/* The body of a GET, which must be JSON with status 200. The caller releases it. */
json_t *test_http_json(uint16_t port, const char *path);
