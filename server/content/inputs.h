/* inputs.h: the files and folders that a load has looked at, and whether they have changed since.
 */
#pragma once
#include <dirent.h>

#include "content/problems.h"

/* Call it before reading a file or listing a folder, also one that may not be there. */
void inputs_note(Problems *problems, const char *path);

/* Digests of how they all were when they were noted, and of how they are now. */
uint64_t inputs_then(const Problems *problems);
uint64_t inputs_now(const Problems *problems);

bool inputs_is_litter(const char *name);
/* Whether an entry of a folder is content. For scandir. */
int inputs_is_yaml(const struct dirent *entry);
