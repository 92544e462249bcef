/* acts.h: the admin API's routes that take a body, with no HTTP before them and no world behind. */
#pragma once

void acts_start(void);
/* Checks that the answer is JSON, that a refusal has a cause, and that the log stays text. */
void acts_try(const char *path, char *text);
