/* process.h: programs that a test runs in the background. None outlives the test program. */
#pragma once
#include <sys/types.h>

#include "support/test.h"

/* How long a test waits for anything before it fails. */
#define TEST_PATIENCE_MS 30000

/* Whether GLOAM_TEST_LARGE asks for the cases that are too slow for the suite. Waits are longer. */
bool test_is_large(void);

/* Loops until the condition holds, and fails the test if it never does. */
#define WAIT_UNTIL(condition)                                                                      \
    for (uint64_t wait_began = 0; !(condition);)                                                   \
    test_keep_waiting(&wait_began, #condition, __FILE__, __LINE__)
void test_keep_waiting(uint64_t *began_ms, const char *what, const char *file, int line);

/* Zeroed is not running. */
typedef struct {
    pid_t pid;  /* 0 once it has ended. It leads a process group, as a shell's job does. */
    int status; /* Once it has ended: the exit status, or 128 and the signal. */
    int output; /* A file that takes its standard output and error. */
    char *text; /* What was last read of that. */
} TestProcess;

/* argv[0] is looked for on PATH. `environment` holds "NAME=value" texts to add, and may be NULL.
 * Both lists end with NULL. */
void test_process_start(TestProcess *process, const char *const *argv,
                        const char *const *environment);
bool test_process_running(TestProcess *process);
/* All that it has written so far. Valid until the next call. */
const char *test_process_output(TestProcess *process);
/* Waits until it has written `part`. Fails, showing the output, if it ends or takes too long. */
void test_process_await(TestProcess *process, const char *part);
/* Sends the signal, unless that is 0, waits for the end and returns the status. */
int test_process_stop(TestProcess *process, int signal);
/* Kills it if it still runs, and leaves the struct zeroed. */
void test_process_free(TestProcess *process);

/* A TCP port of the loopback that nothing is bound to. */
uint16_t test_free_port(void);
