/* test.h: cmocka, and what most tests need besides. */
#pragma once
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* GLOAM_TEST_SEED if that is set, or else `usual`. It is printed. */
uint64_t test_seed(uint64_t usual);

/* The folder of outside test data, from GLOAM_TEST_DATA. Skips the test when that is not set. */
const char *test_data_folder(void);

/* A setup and a teardown for cmocka: the state is the path of a new, empty folder. */
int test_folder_setup(void **state);
int test_folder_teardown(void **state);

/* Writes FOLDER/NAME, making the folders within NAME. The caller frees the path returned. */
char *test_write_file(const char *folder, const char *name, const char *text);

typedef struct {
    int status; /* The exit status, or 128 and the signal. */
    char *out, *err;
} TestRun;

/* Runs a program of the build to its end: test_run("gloam", "check", NULL). */
TestRun test_run(const char *program, ...) __attribute__((sentinel));
void test_run_free(TestRun *run);

#define assert_contains(text, part) test_assert_contains((text), (part), __FILE__, __LINE__)
void test_assert_contains(const char *text, const char *part, const char *file, int line);
