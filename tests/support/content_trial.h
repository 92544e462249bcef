/* content_trial.h: loads a game that a test writes into its folder, on top of the shipped one. */
#pragma once
#include "content/content.h"
#include "support/test.h"

typedef struct {
    char *folder;
    ContentOptions options; /* Its path is set as it loads. */
    Content *content;
    Problems problems;
    char *report; /* The problems as they are printed, less the folder. */
} ContentTrial;

/* The state is a ContentTrial, whose gloam.yaml holds `content: shipped` and skips the worlds. */
int content_trial_setup(void **state);
int content_trial_teardown(void **state);
#define CONTENT_TEST(test)                                                                         \
    cmocka_unit_test_setup_teardown(test, content_trial_setup, content_trial_teardown)

void content_trial_write(ContentTrial *trial, const char *name, const char *text);
/* Each drops what was loaded before. The first fails the test on an error, and the second on none.
 */
const Content *content_trial_load(ContentTrial *trial);
const char *content_trial_refuse(ContentTrial *trial);

const Kind *content_trial_kind(const ContentTrial *trial, const char *name);

typedef struct {
    const char *text, *message;
} ContentMistake;

/* With each text in turn as the file `name`, there must be exactly one error: that message. */
void content_trial_mistakes(ContentTrial *trial, const char *name, const ContentMistake *mistakes,
                            size_t count);
