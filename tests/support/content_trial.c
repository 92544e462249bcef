#include "support/content_trial.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

int content_trial_setup(void **state)
{
    ContentTrial *trial = NEW(ContentTrial, 1);
    *state = trial;
    void *folder = NULL;
    int status = test_folder_setup(&folder);
    trial->folder = folder;
    trial->options.skip_worlds = true;
    if (status == 0)
        content_trial_write(trial, "gloam.yaml", "content: shipped\n");
    return status;
}

static void drop(ContentTrial *trial)
{
    content_destroy(trial->content);
    problems_free(&trial->problems);
    free(trial->report);
}

int content_trial_teardown(void **state)
{
    ContentTrial *trial = *state;
    drop(trial);
    void *folder = trial->folder;
    free(trial);
    return test_folder_teardown(&folder);
}

void content_trial_write(ContentTrial *trial, const char *name, const char *text)
{
    free(test_write_file(trial->folder, name, text));
}

static void load(ContentTrial *trial)
{
    drop(trial);
    trial->options.path = trial->folder;
    trial->content = content_load(&trial->options, &trial->problems);
    size_t size;
    FILE *out = open_memstream(&trial->report, &size);
    problems_print(&trial->problems, out);
    fclose(out);
    size_t length = strlen(trial->folder) + 1;
    for (char *at; (at = strstr(trial->report, trial->folder));)
        memmove(at, at + length, strlen(at + length) + 1);
}

const Content *content_trial_load(ContentTrial *trial)
{
    load(trial);
    if (!trial->content)
        fail_msg("the game did not load:\n%s", trial->report);
    return trial->content;
}

const char *content_trial_refuse(ContentTrial *trial)
{
    load(trial);
    assert_null(trial->content);
    return trial->report;
}

const Kind *content_trial_kind(const ContentTrial *trial, const char *name)
{
    KindId id = defs_find_kind(trial->content->defs, name);
    assert_int_not_equal(id, NO_ID);
    return &trial->content->defs->kinds.items[id];
}

void content_trial_mistakes(ContentTrial *trial, const char *name, const ContentMistake *mistakes,
                            size_t count)
{
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        content_trial_write(trial, name, mistakes[i].text);
        load(trial);
        if (trial->content || trial->problems.list.count != 1 ||
            !strstr(trial->report, mistakes[i].message)) {
            print_error("%s\nshould give only: %s\nbut gave: %s\n", mistakes[i].text,
                        mistakes[i].message, trial->report);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}
