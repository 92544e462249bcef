#include "support/mutation.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "content/maps/source.h"
#include "support/test.h"

#define CONFIG GLOAM_SOURCE_DIR "/config/"

static void copy_config(const char *folder, const Mutation *mutation, Arena *arena)
{
    glob_t files;
    assert_int_equal(glob(CONFIG "{*,*/*}.yaml", GLOB_BRACE, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *name = files.gl_pathv[i] + strlen(CONFIG);
        Source source = {0};
        assert_null(source_read(files.gl_pathv[i], &source));
        const char *text = text_get(&source.text);
        if (strcmp(name, mutation->file) == 0) {
            const char *at = strstr(text, mutation->from);
            if (at)
                text = arena_format(arena, "%.*s%s%s", (int)(at - text), text, mutation->to,
                                    at + strlen(mutation->from));
            else
                fail_msg("%s no longer has `%s`; update this test's row", name, mutation->from);
        }
        free(test_write_file(folder, name, text));
        text_free(&source.text);
    }
    globfree(&files);
}

static bool is_noticed(const char *folder, const Mutation *mutation)
{
    Arena arena = {0};
    const char *path =
        arena_format(&arena, GLOAM_SOURCE_DIR "/tests/scenarios/%s.yaml", mutation->scenario);
    if (mutation->file)
        copy_config(folder, mutation, &arena);
    TestRun run = mutation->file
                      ? test_run("gloam", "scenario", path, "--config",
                                 arena_format(&arena, "%s/gloam.yaml", folder), NULL)
                      : test_run("gloam", "scenario", path, "--set", mutation->set, NULL);
    bool noticed = run.status == 1 && strstr(run.out, ": expected ");
    if (!noticed)
        print_error("%s gave status %d with `%s`\n%s", mutation->scenario, run.status,
                    mutation->file ? mutation->to : mutation->set, run.err);
    test_run_free(&run);
    arena_free(&arena);
    return noticed;
}

size_t mutations_unnoticed(const char *folder, const Mutation *mutations, size_t count)
{
    size_t unnoticed = 0;
    for (size_t i = 0; i < count; i++)
        unnoticed += !is_noticed(folder, &mutations[i]);
    return unnoticed;
}
