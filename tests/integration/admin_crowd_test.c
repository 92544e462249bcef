/* The admin port when many use it at once, and in its first moment. */
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "admin/lobby.h"
#include "admin/orders.h"
#include "support/office.h"
#include "support/scrape.h"
#include "support/yard.h"

/* Reads until `part` has come, which must be before the connection ends. */
static void read_until(int connection, const char *part)
{
    Text all = {0};
    while (!strstr(text_get(&all), part)) {
        char piece[4096];
        ssize_t size = read(connection, piece, sizeof piece);
        assert_true(size > 0);
        text_add_bytes(&all, piece, (size_t)size);
    }
    text_free(&all);
}

static int connect_and_keep_alive(uint16_t port)
{
    int connection = test_connect(port);
    dprintf(connection, "GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n");
    read_until(connection, "{\"ok\":true}\n");
    return connection;
}

static bool has_news(int connection)
{
    return poll(&(struct pollfd){.fd = connection, .events = POLLIN}, 1, 0) == 1;
}

static void idle_connections_make_way_and_busy_ones_do_not(void **state)
{
    Office *office = *state;
    uint16_t port = office->venue->server.admin_port;
    int stream = office_send(office, "GET", "/api/events?types=resume", NULL, NULL);
    read_until(stream, "heartbeat");
    assert_post(office, MEADOW "/pause", NULL, 200, "'paused':true");
    double tick = office_meadow(office, "tick");
    int stepping = office_send(office, "POST", MEADOW "/step", NULL, "{'ticks':600}");
    WAIT_UNTIL(office_meadow(office, "tick") > tick);
    int unfinished = test_connect(port);
    dprintf(unfinished, "GET /api/wor");

    int pool[LOBBY_PLACES + 1];
    for (size_t i = 0; i < COUNT_OF(pool); i++) {
        pool[i] = connect_and_keep_alive(port);
        office_play(office);
    }
    assert_true(has_news(unfinished) && has_news(pool[0]));
    assert_false(has_news(pool[LOBBY_PLACES - 1]));
    assert_int_equal(test_http_status(port, "/healthz"), 200);
    assert_post(office, MEADOW "/resume", NULL, 200, "'paused':false");
    assert_reply(office, stepping, 200, "'stepped':");
    read_until(stream, "event: resume");
    for (size_t i = 0; i < COUNT_OF(pool); i++)
        close(pool[i]);
    close(unfinished);
    close(stream);
}

/* A server that takes no tick leaves each read waiting for seconds. */
static void requests_that_wait_cannot_fill_the_port(void **state)
{
    (void)state;
    Text error = {0};
    Log log = {.least = LOG_ERROR};
    Admin *admin =
        admin_create(&(Settings){.admin = "127.0.0.1:0"}, (AdminServer){0}, &log, &error);
    uint16_t port = (uint16_t)strtol(strchr(admin_address(admin), ':') + 1, NULL, 10);
    Yard yard = {0};
    yard_open(&yard, NULL);
    admin_update(admin, &(AdminWorld){.def = yard.world->def, .game = yard.games[0]}, 1, false);

    int pool[LOBBY_PLACES + 40];
    for (size_t i = 0; i < COUNT_OF(pool); i++) {
        pool[i] = test_connect(port);
        dprintf(pool[i], "GET /api/worlds/yard/corpses HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n");
    }
    TestResponse health = test_http(port, "GET", "/healthz");
    double busy =
        test_metric(&(TestServer){.admin_port = port}, "gloam_admin_refused_total{reason=\"busy\"");
    admin_destroy(admin);
    yard_close(&yard);
    for (size_t i = 0; i < COUNT_OF(pool); i++)
        close(pool[i]);
    assert_true(health.status == 200 || strstr(health.body, "tick loop has stopped"));
    assert_true(busy > 0);
    free(health.head);
}

typedef struct {
    Order order;
    Orders *orders;
    pthread_t thread;
    long sleeps;
} Caller;

static void *call(void *argument)
{
    Caller *caller = argument;
    struct rusage before, after;
    getrusage(RUSAGE_THREAD, &before);
    orders_place(caller->orders, &caller->order);
    getrusage(RUSAGE_THREAD, &after);
    caller->sleeps = after.ru_nvcsw - before.ru_nvcsw;
    return NULL;
}

/* Were all woken by each answer, the tick thread would queue behind them for the lock. */
static void an_answer_wakes_only_its_own_caller(void **state)
{
    (void)state;
    enum { CALLERS = 64 };
    Orders *orders = orders_create(TEST_PATIENCE_MS);
    Caller *callers = NEW(Caller, CALLERS);
    for (int i = 0; i < CALLERS; i++) {
        callers[i] = (Caller){.order.type = ORDER_RELOAD, .orders = orders};
        assert_int_equal(pthread_create(&callers[i].thread, NULL, call, &callers[i]), 0);
        WAIT_UNTIL(orders_take(orders, NULL));
    }
    long sleeps = 0;
    for (int i = 0; i < CALLERS; i++) {
        order_answer(&callers[i].order, HTTP_OK, NULL);
        pthread_join(callers[i].thread, NULL);
        assert_int_equal(callers[i].order.status, HTTP_OK);
        sleeps += callers[i].sleeps;
    }
    assert_in_range(sleeps, 0, 8 * CALLERS);
    free(callers);
    orders_destroy(orders);
}

/* A backend that is retrying through a restart would take a 404 to mean that nothing was sold. */
static void no_world_is_called_unknown_before_the_first_tick(void **state)
{
    (void)state;
    Text error = {0};
    Log log = {0};
    Admin *admin =
        admin_create(&(Settings){.admin = "127.0.0.1:0"}, (AdminServer){0}, &log, &error);
    assert_non_null(admin);
    uint16_t port = (uint16_t)strtol(strchr(admin_address(admin), ':') + 1, NULL, 10);
    TestResponse response = test_http_with(port, "POST", ADA "/items", NULL, "{\"hide\":1}");
    admin_destroy(admin);
    assert_contains(response.body, "the server is starting");
    assert_int_equal(response.status, 503);
    free(response.head);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        OFFICE_TEST(idle_connections_make_way_and_busy_ones_do_not),
        cmocka_unit_test(requests_that_wait_cannot_fill_the_port),
        cmocka_unit_test(an_answer_wakes_only_its_own_caller),
        cmocka_unit_test(no_world_is_called_unknown_before_the_first_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
