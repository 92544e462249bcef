/* fuzz_replay [NAME [FILE]...]
 * Gives each target its seeds and past findings, or one target the files named. No libFuzzer. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/rig/fuzz.h"
#include "support/test.h"

#define TARGET(name) extern const FuzzTarget fuzz_##name;
#include "fuzz_targets.h"
#undef TARGET

typedef struct {
    const char *name;
    const FuzzTarget *target;
} Entry;

static Entry entries[] = {
#define TARGET(name) {#name, &fuzz_##name},
#include "fuzz_targets.h"
};

static const FuzzTarget *target;
static size_t tried;
static char **files;

static void try_input(const char *name, const uint8_t *bytes, size_t size)
{
    fprintf(stderr, "  %s\n", name);
    target->run(bytes, size);
    tried++;
}

static void replay(void **state)
{
    const Entry *entry = *state;
    const FuzzSeeds seeds = {try_input};
    target = entry->target;
    tried = 0;
    if (target->start)
        target->start();
    if (files) {
        for (char **file = files; *file; file++)
            if (!fuzz_seed_files(&seeds, *file))
                fail_msg("there is no file %s", *file);
        return;
    }
    if (target->seed)
        target->seed(&seeds);
    Text pattern = {0};
    text_add(&pattern, GLOAM_SOURCE_DIR "/tests/fuzz/corpus/%s/*", entry->name);
    fuzz_seed_files(&seeds, text_get(&pattern));
    text_free(&pattern);
    assert_true(tried > 0);
    fuzz_seed(&seeds, "the empty input", "", 0);
}

int main(int argc, char **argv)
{
    struct CMUnitTest tests[COUNT_OF(entries)];
    bool known = argc < 2;
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        tests[i] = (struct CMUnitTest){entries[i].name, replay, .initial_state = &entries[i]};
        known = known || strcmp(argv[1], entries[i].name) == 0;
    }
    if (!known) {
        fprintf(stderr, "There is no tests/fuzz/%s.c.\n", argv[1]);
        return 2;
    }
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    files = argc > 2 ? argv + 2 : NULL;

    void *folder;
    FUZZ_CHECK(test_folder_setup(&folder) == 0);
    setenv("TMPDIR", folder, 1);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    return test_folder_teardown(&folder) || failed;
}
