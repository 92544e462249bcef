/* strays.h: what looks like content in a folder but will not be read, so that nothing is passed
 * over in silence. */
#pragma once
#include "content/problems.h"

/* For an entry of a content folder that is read by name, such as "items.yaml" or "kinds". */
void strays_report_beside(const char *folder, const char *name, Problems *problems);
/* For a folder whose YAML files are all read. */
void strays_report_within(const char *folder, Problems *problems);

/* Words to follow a complaint that a file cannot be found: what stands there in its place, or "".
 */
const char *strays_hint(const char *path, Arena *arena, const Problems *problems);
