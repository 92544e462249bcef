/* Joins one target to libFuzzer. Its limits count processor time, where libFuzzer's own count the
 * wall clock's, so that they mean the same on a busy machine.
 *
 * GLOAM_FUZZ_SECONDS ends the run. GLOAM_FUZZ_SEEDS is a folder to write the target's seeds in. */
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "fuzz/rig/fuzz.h"

enum { INPUT_MAX_SECONDS = 10 };

/* The linker makes this another name for the target. */
extern const FuzzTarget fuzz_chosen;

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static atomic_long run_seconds, input_seconds;

static void count_second(int signal)
{
    static const char slow[] = "failed: one input took too much processor time\n";
    (void)signal;
    if (++input_seconds > INPUT_MAX_SECONDS) {
        (void)!write(STDERR_FILENO, slow, sizeof slow - 1);
        abort();
    }
    /* The timer is sampled, and can be a tenth fast. */
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    /* libFuzzer takes this as a request to stop after the input in hand. */
    if (run_seconds && used.tv_sec >= run_seconds)
        raise(SIGUSR1);
}

static void start_counting(void)
{
    const char *seconds = getenv("GLOAM_FUZZ_SECONDS");
    run_seconds = seconds ? strtol(seconds, NULL, 10) : 0;
    const struct sigaction action = {.sa_handler = count_second, .sa_flags = SA_RESTART};
    const struct itimerval each_second = {.it_interval = {1, 0}, .it_value = {1, 0}};
    FUZZ_CHECK(sigaction(SIGPROF, &action, NULL) == 0);
    FUZZ_CHECK(setitimer(ITIMER_PROF, &each_second, NULL) == 0);
}

static void write_seed(const char *name, const uint8_t *bytes, size_t size)
{
    static unsigned count;
    (void)name;
    Text path = {0};
    text_add(&path, "%s/%u", getenv("GLOAM_FUZZ_SEEDS"), count++);
    fuzz_write_file(text_get(&path), bytes, size);
    text_free(&path);
}

/* It goes first, so that a -max_len on the command line wins. */
static void add_max_len(int *argc, char ***argv)
{
    static char flag[40], **arguments;
    snprintf(flag, sizeof flag, "-max_len=%zu", fuzz_chosen.max_bytes);
    arguments = NEW(char *, *argc + 2);
    memcpy(arguments + 1, *argv, *argc * sizeof(char *));
    arguments[0] = arguments[1];
    arguments[1] = flag;
    *argv = arguments;
    ++*argc;
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    /* So that a failed assertion in the tests' support is a finding too. */
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    add_max_len(argc, argv);
    if (fuzz_chosen.start)
        fuzz_chosen.start();
    if (fuzz_chosen.seed && getenv("GLOAM_FUZZ_SEEDS"))
        fuzz_chosen.seed(&(FuzzSeeds){write_seed});
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    /* Not sooner, for libFuzzer has yet to set its handlers. */
    static bool counting;
    if (!counting)
        start_counting();
    counting = true;
    input_seconds = 0;
    fuzz_chosen.run(bytes, size);
    return 0;
}
