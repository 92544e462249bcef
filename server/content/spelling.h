/* spelling.h: names and paths that Windows and macOS take to be the same, and Linux does not. */
#pragma once
#include <stdbool.h>

#include "base/memory.h"

/* The first byte that is not well-formed UTF-8, or NULL. */
const char *spelling_first_fault(const char *text);

/* A copy in which each letter and its accent are one character (NFC). macOS writes them as two.
 * A text too long to be a name is copied as it is. */
char *spelling_compose(Arena *arena, const char *text);

/* Whether they differ only by letter case, or by how their accents are written. */
bool spelling_alike(const char *a, const char *b);

/* The path, with each part that does not exist replaced by the one entry of its folder that is
 * spelt alike, if there is just one. */
const char *spelling_on_disk(Arena *arena, const char *path);

/* Whether it starts with a Windows drive or network share. */
bool spelling_is_windows_root(const char *path);
void spelling_turn_backslashes(char *path);
