#include "record/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "record/format.h"

/* Other servers may share the folder, and an operator may empty it. */
enum { COUNT_EVERY_MS = 10000 };
enum { NAMES_AHEAD_MOST_MS = 1000 }; /* Beyond that, the clock has been set back. */

typedef struct {
    const char *name;
    uint64_t bytes;
    struct timespec written;
} Old;

typedef ARRAY(Old) Olds;

/* Whatever stops a part from being made shows when the file is opened. */
static int make_folders(const char *path)
{
    char *part = memory_copy_text(path);
    for (char *slash = part; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(part, 0777);
    }
    free(part);
    return mkdir(path, 0777) == 0 || errno == EEXIST ? 0 : -1;
}

int folder_add(Folder *folder, const char *world, uint64_t unix_ms, Text *path)
{
    if (make_folders(folder->path) != 0)
        return -1;
    folder->counted_at_ms = 0;
    /* Or it could take the name of a pruned file, and sort before those that it follows. */
    if (unix_ms <= folder->named_ms && folder->named_ms - unix_ms < NAMES_AHEAD_MOST_MS)
        unix_ms = folder->named_ms + 1;
    for (;; unix_ms++) {
        folder->named_ms = unix_ms;
        text_clear(path);
        text_add(path, "%s/%s-", folder->path, world);
        TimeText when = format_time(unix_ms);
        for (const char *at = when.text; *at; at++)
            text_add_bytes(path, at, *at != '-' && *at != ':');
        text_add(path, RECORDING_ENDING);
        int file = open(text_get(path), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0640);
        if (file >= 0)
            flock(file, LOCK_EX);
        if (file >= 0 || errno != EEXIST)
            return file;
    }
}

bool folder_is_being_written(int file)
{
    if (flock(file, LOCK_SH | LOCK_NB) != 0)
        return errno == EWOULDBLOCK;
    flock(file, LOCK_UN);
    return false;
}

static int by_age(const void *first, const void *second)
{
    const Old *a = first;
    const Old *b = second;
    if (a->written.tv_sec != b->written.tv_sec)
        return a->written.tv_sec < b->written.tv_sec ? -1 : 1;
    if (a->written.tv_nsec != b->written.tv_nsec)
        return a->written.tv_nsec < b->written.tv_nsec ? -1 : 1;
    return strcmp(a->name, b->name);
}

static uint64_t list(DIR *listing, Olds *olds, Arena *arena)
{
    uint64_t bytes = 0;
    struct stat about;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (fnmatch("*-????????T??????.???Z" RECORDING_ENDING, entry->d_name, 0) != 0 ||
            fstatat(dirfd(listing), entry->d_name, &about, AT_SYMLINK_NOFOLLOW) != 0 ||
            !S_ISREG(about.st_mode))
            continue;
        ARRAY_PUSH(*olds, (Old){arena_copy_text(arena, entry->d_name), (uint64_t)about.st_size,
                                about.st_mtim});
        bytes += (uint64_t)about.st_size;
    }
    if (olds->count)
        qsort(olds->items, olds->count, sizeof(Old), by_age);
    return bytes;
}

static bool delete_if_finished(DIR *listing, const char *name)
{
    int file = openat(dirfd(listing), name, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return errno == ENOENT;
    bool deleted = !folder_is_being_written(file) && unlinkat(dirfd(listing), name, 0) == 0;
    close(file);
    return deleted;
}

static void count_and_prune(Folder *folder, uint64_t needed)
{
    DIR *listing = opendir(folder->path);
    if (!listing)
        return;
    Olds olds = {0};
    Arena arena = {0};
    folder->bytes = list(listing, &olds, &arena);
    folder->counted_at_ms = clock_now_ms();
    for (uint32_t i = 0; i < olds.count && folder->bytes + needed > folder->most_bytes; i++)
        if (delete_if_finished(listing, olds.items[i].name))
            folder->bytes -= olds.items[i].bytes;
    free(olds.items);
    arena_free(&arena);
    closedir(listing);
}

bool folder_make_room(Folder *folder, uint64_t bytes)
{
    if (bytes > folder->most_bytes)
        return false;
    if (!folder->counted_at_ms || clock_now_ms() - folder->counted_at_ms >= COUNT_EVERY_MS ||
        folder->bytes + bytes > folder->most_bytes)
        count_and_prune(folder, bytes);
    if (folder->bytes + bytes > folder->most_bytes)
        return false;
    folder->bytes += bytes;
    return true;
}
