#include "support/server.h"

#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"

/* The port at the end of the address that follows `label` in the log, or 0. */
static uint16_t logged_port(TestServer *server, const char *label)
{
    const char *found = strstr(test_process_output(&server->process), label);
    const char *colon = found ? strchr(found + strlen(label), ':') : NULL;
    return colon && strchr(colon, '\n') ? (uint16_t)strtoul(colon + 1, NULL, 10) : 0;
}

static bool find_ports(TestServer *server)
{
    server->game_port = logged_port(server, "game port on ");
    server->admin_port = logged_port(server, "admin port on http://");
    return server->game_port && server->admin_port;
}

static void launch(TestServer *server, const char *folder, va_list arguments)
{
    const char *program = server->program ? server->program : GLOAM_BIN_DIR "/gloam";
    Text data = {0};
    text_add(&data, "%s/data", folder);
    const char *argv[64] = {program,   "serve",       "--listen",   "127.0.0.1:0",
                            "--admin", "127.0.0.1:0", "--data-dir", text_get(&data)};
    for (size_t i = 8; i + 1 < COUNT_OF(argv) && argv[i - 1]; i++)
        argv[i] = va_arg(arguments, const char *);
    test_process_start(&server->process, argv, server->environment);
    text_free(&data);
    WAIT_UNTIL(find_ports(server) || !test_process_running(&server->process));
    snprintf(server->address, sizeof server->address, "127.0.0.1:%u", server->game_port);
}

void test_server_launch(TestServer *server, const char *folder, ...)
{
    va_list arguments;
    va_start(arguments, folder);
    launch(server, folder, arguments);
    va_end(arguments);
}

void test_server_start(TestServer *server, const char *folder, ...)
{
    va_list arguments;
    va_start(arguments, folder);
    launch(server, folder, arguments);
    va_end(arguments);
    test_process_await(&server->process, "info ready");
}

void test_server_free(TestServer *server)
{
    test_process_free(&server->process);
}

int test_connect(uint16_t port)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct timeval patience = {.tv_sec = TEST_PATIENCE_MS / 1000};
    int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    assert_int_equal(connect(connection, (struct sockaddr *)&address, sizeof address), 0);
    return connection;
}

TestResponse test_http(uint16_t port, const char *method, const char *path)
{
    return test_http_with(port, method, path, NULL, NULL);
}

TestResponse test_http_with(uint16_t port, const char *method, const char *path,
                            const char *headers, const char *body)
{
    Text all = {0};
    text_add(&all, "%s %s HTTP/1.0\r\n%s", method, path, headers ? headers : "");
    if (!strstr(text_get(&all), "\nHost:"))
        text_add(&all, "Host: 127.0.0.1:%u\r\n", port);
    if (body)
        text_add(&all, "Content-Length: %zu\r\n", strlen(body));
    text_add(&all, "\r\n%s", body ? body : "");
    int connection = test_connect(port);
    assert_int_equal(send(connection, all.bytes, all.length, MSG_NOSIGNAL), all.length);
    text_clear(&all);
    char part[16384];
    for (ssize_t size; (size = read(connection, part, sizeof part)) > 0;)
        text_add_bytes(&all, part, (size_t)size);
    close(connection);

    assert_contains(text_get(&all), "\r\n\r\n");
    char *gap = strstr(text_get(&all), "\r\n\r\n");
    gap[2] = '\0';
    return (TestResponse){.status = (int)strtol(text_get(&all) + strlen("HTTP/1.1"), NULL, 10),
                          .head = all.bytes,
                          .body = gap + 4};
}

int test_http_status(uint16_t port, const char *path)
{
    TestResponse response = test_http(port, "GET", path);
    free(response.head);
    return response.status;
}

json_t *test_http_json(uint16_t port, const char *path)
{
    TestResponse response = test_http(port, "GET", path);
    json_t *value = json_loads(response.body, JSON_REJECT_DUPLICATES, NULL);
    if (response.status != 200 || !value)
        fail_msg("GET %s gave %d: %s", path, response.status, response.body);
    free(response.head);
    return value;
}
