/* forms.h: the forms of a report, and its files. */
#pragma once
#include <jansson.h>
#include <stdio.h>

#include "base/text.h"

/* For a terminal. */
void summary_write(const json_t *report, FILE *out);
/* One page that needs no other file, no network and no script. */
void html_write(const json_t *report, FILE *out);
/* What a search found, as one sentence. */
void summary_add_finding(const json_t *search, Text *sentence);

/* Both return false after adding the cause to `error`. The first is for before a run, so that a
 * long one is not wasted, and leaves an earlier report as it is. */
bool form_check_path(const char *path, Text *error);
bool form_save(const json_t *report, const char *path, Text *error);
