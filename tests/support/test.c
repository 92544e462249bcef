#include "support/test.h"

#include <ftw.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"

uint64_t test_seed(uint64_t usual)
{
    const char *given = getenv("GLOAM_TEST_SEED");
    uint64_t seed = given ? strtoull(given, NULL, 10) : usual;
    print_message("seed %" PRIu64 "\n", seed);
    return seed;
}

const char *test_data_folder(void)
{
    const char *folder = getenv("GLOAM_TEST_DATA");
    if (folder && *folder)
        return folder;
    print_message("GLOAM_TEST_DATA is not set\n");
    skip();
    return "";
}

int test_folder_setup(void **state)
{
    const char *parent = getenv("TMPDIR");
    Text path = {0};
    text_add(&path, "%s/gloam-XXXXXX", parent && *parent ? parent : "/tmp");
    *state = path.bytes;
    return mkdtemp(path.bytes) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk)
{
    (void)info, (void)type, (void)walk;
    return remove(path);
}

int test_folder_teardown(void **state)
{
    int result = nftw(*state, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return result;
}

char *test_write_file(const char *folder, const char *name, const char *text)
{
    Text path = {0};
    text_add(&path, "%s/%s", folder, name);
    for (char *slash = path.bytes + strlen(folder); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path.bytes, 0700);
        *slash = '/';
    }
    FILE *file = fopen(path.bytes, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
    return path.bytes;
}

static char *read_and_close(FILE *file)
{
    fseek(file, 0, SEEK_END);
    size_t size = (size_t)ftell(file);
    char *text = NEW(char, size + 1);
    rewind(file);
    assert_int_equal(fread(text, 1, size, file), size);
    fclose(file);
    return text;
}

TestRun test_run(const char *program, ...)
{
    Text path = {0};
    text_add(&path, "%s/%s", GLOAM_BIN_DIR, program);
    char *argv[64] = {path.bytes};
    va_list arguments;
    va_start(arguments, program);
    for (size_t i = 1; i + 1 < COUNT_OF(argv) && argv[i - 1]; i++)
        argv[i] = va_arg(arguments, char *);
    va_end(arguments);

    FILE *out = tmpfile();
    FILE *err = tmpfile();
    assert_true(out && err);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        dup2(fileno(out), STDOUT_FILENO);
        dup2(fileno(err), STDERR_FILENO);
        execv(text_get(&path), argv);
        _exit(127);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    text_free(&path);
    return (TestRun){.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                     .out = read_and_close(out),
                     .err = read_and_close(err)};
}

void test_run_free(TestRun *run)
{
    free(run->out);
    free(run->err);
}

void test_assert_contains(const char *text, const char *part, const char *file, int line)
{
    if (text && strstr(text, part))
        return;
    print_error("`%s` is not in:\n%s\n", part, text ? text : "(null)");
    _fail(file, line);
}
