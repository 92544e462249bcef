/* folder.h: the folder of recordings, kept within its limit by deleting the oldest. It counts and
 * deletes only files that are named as it names them, and never one that is being written, by this
 * process or another. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

#include "base/text.h"

/* Set the first two. */
typedef struct {
    const char *path;
    uint64_t most_bytes;
    uint64_t bytes, counted_at_ms;
    uint64_t named_ms; /* The time in the last name that it gave. */
} Folder;

/* Makes a file, and the folder if need be. Returns its descriptor, or -1 with errno set. */
int folder_add(Folder *folder, const char *world, uint64_t unix_ms, Text *path);

/* Call it before writing. False if that much does not fit even with all else deleted. */
bool folder_make_room(Folder *folder, uint64_t bytes);

bool folder_is_being_written(int file);
