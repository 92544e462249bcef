#include "support/process.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"

enum { LOOK_EVERY_US = 3000 };

bool test_is_large(void)
{
    return getenv("GLOAM_TEST_LARGE") != NULL;
}

static uint64_t patience_ms(void)
{
    return test_is_large() ? 20 * TEST_PATIENCE_MS : TEST_PATIENCE_MS;
}

void test_keep_waiting(uint64_t *began_ms, const char *what, const char *file, int line)
{
    if (!*began_ms)
        *began_ms = clock_now_ms();
    if (clock_now_ms() - *began_ms > patience_ms()) {
        print_error("this never came true: %s\n", what);
        _fail(file, line);
    }
    usleep(LOOK_EVERY_US);
}

void test_process_start(TestProcess *process, const char *const *argv,
                        const char *const *environment)
{
    test_process_free(process);
    process->output = memfd_create("output", MFD_CLOEXEC);
    assert_true(process->output > 0);
    fcntl(process->output, F_SETFL, O_APPEND);

    /* The first of two variables with one name is the one that counts. */
    ARRAY(const char *) variables = {0};
    for (; environment && *environment; environment++)
        ARRAY_PUSH(variables, *environment);
    for (char **variable = environ; *variable; variable++)
        ARRAY_PUSH(variables, *variable);
    ARRAY_PUSH(variables, NULL);

    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setpgid(0, 0);
        dup2(process->output, STDOUT_FILENO);
        dup2(process->output, STDERR_FILENO);
        closefrom(STDERR_FILENO + 1);
        execvpe(argv[0], (char *const *)argv, (char *const *)variables.items);
        _exit(127);
    }
    free(variables.items);
    assert_true(child > 0);
    process->pid = child;
}

bool test_process_running(TestProcess *process)
{
    int status = 0;
    if (process->pid && waitpid(process->pid, &status, WNOHANG) == process->pid) {
        process->pid = 0;
        process->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return process->pid != 0;
}

const char *test_process_output(TestProcess *process)
{
    struct stat file;
    assert_int_equal(fstat(process->output, &file), 0);
    free(process->text);
    process->text = NEW(char, (size_t)file.st_size + 1);
    assert_int_equal(pread(process->output, process->text, (size_t)file.st_size, 0), file.st_size);
    return process->text;
}

void test_process_await(TestProcess *process, const char *part)
{
    uint64_t deadline = clock_now_ms() + patience_ms();
    while (test_process_running(process) && clock_now_ms() < deadline &&
           !strstr(test_process_output(process), part))
        usleep(LOOK_EVERY_US);
    assert_contains(test_process_output(process), part);
}

int test_process_stop(TestProcess *process, int signal)
{
    if (signal && test_process_running(process))
        kill(process->pid, signal);
    WAIT_UNTIL(!test_process_running(process));
    return process->status;
}

void test_process_free(TestProcess *process)
{
    test_process_stop(process, SIGKILL);
    if (process->output)
        close(process->output);
    free(process->text);
    *process = (TestProcess){0};
}

uint16_t test_free_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int probe = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(probe, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(probe, (struct sockaddr *)&address, &size), 0);
    close(probe);
    return ntohs(address.sin_port);
}
