/* office.h: a real server as an operator or a backend sees it, with Ada playing in it. The world
 * `meadow` is 60 by 5 cells, with a wall at 4, 0 and a spawn at 1, 2. It has the flag `bell`, whose
 * change is announced, and its players have the flag `score`. */
#pragma once
#include "base/text.h"
#include "support/venue.h"

#define MEADOW "/api/worlds/meadow"
#define ADA MEADOW "/players/Ada"

typedef struct {
    Venue *venue;
    Text answer; /* The body of the last one. */
    /* Of the venue's client: how many events of each type it has had, and all of their texts. */
    uint32_t events[GLOAM_EVENT_RESUMED + 1];
    Text texts;
} Office;

/* Redis and the server are started, and Ada has joined. */
int office_setup(void **state);
int office_teardown(void **state);
#define OFFICE_TEST(test) cmocka_unit_test_setup_teardown(test, office_setup, office_teardown)

/* Starts a server that has ended, on the same Redis. */
void office_start(Office *office);
/* Ada leaves, and the server must stop cleanly. */
void office_stop(Office *office);
/* Updates the client. NULL unless it is playing. */
const GloamSelf *office_play(Office *office);
int32_t office_carried(Office *office, const char *item);

/* Sends a request, and returns its connection. In `body`, ' stands for ". It and `header`, which
 * is one line, may be NULL. */
int office_send(const Office *office, const char *method, const char *path, const char *header,
                const char *body);
/* Plays on until the answer has come, closes the connection and returns the status. */
int office_receive(Office *office, int connection);
/* A number in the last answer, or the first of an array. */
double office_number(const Office *office, const char *field);
/* A field of GET /api/worlds/meadow. */
double office_meadow(Office *office, const char *field);

/* In `part` too, ' stands for ". */
void office_check(const Office *office, int status, int wanted, const char *part, const char *file,
                  int line);
#define assert_reply(office, connection, status, part)                                             \
    office_check((office), office_receive((office), (connection)), (status), (part), __FILE__,     \
                 __LINE__)
#define assert_post(office, path, body, status, part)                                              \
    assert_reply(office, office_send((office), "POST", (path), NULL, (body)), status, part)
#define assert_get(office, path, status, part)                                                     \
    assert_reply(office, office_send((office), "GET", (path), NULL, NULL), status, part)
/* The caller frees it. */
char *office_quoted(const char *text);
