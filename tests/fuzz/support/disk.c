#include "fuzz/support/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *path;
    FuzzBytes bytes;
    bool is_folder;
} Entry;

static ARRAY(Entry) entries;
static Arena arena;
static bool mounted;

/* With no `.`, `..` or spare slash. The top is "". */
static const char *tidy(const char *path)
{
    char *tidied = ARENA_NEW(&arena, char, strlen(path) + 2);
    char *rest = arena_copy_text(&arena, path);
    char *end = tidied;
    for (const char *part; (part = strsep(&rest, "/"));) {
        if (strcmp(part, "..") == 0 && end != tidied)
            *(end = strrchr(tidied, '/')) = '\0';
        else if (*part && strcmp(part, ".") != 0 && strcmp(part, "..") != 0)
            end = stpcpy(stpcpy(end, "/"), part);
    }
    return tidied;
}

/* NULL sets errno. */
static const Entry *find(const char *path)
{
    const char *tidied = tidy(path);
    for (uint32_t i = 0; i < entries.count; i++)
        if (strcmp(entries.items[i].path, tidied) == 0)
            return &entries.items[i];
    errno = ENOENT;
    return NULL;
}

void disk_put(const char *name, FuzzBytes bytes)
{
    Entry entry = {tidy(arena_format(&arena, DISK_ROOT "%s", name)), bytes, false};
    while (*entry.path && !find(entry.path)) {
        ARRAY_PUSH(entries, entry);
        int length = (int)(strrchr(entry.path, '/') - entry.path);
        entry = (Entry){arena_format(&arena, "%.*s", length, entry.path), .is_folder = true};
    }
}

void disk_put_text(const char *name, const char *text)
{
    disk_put(name, (FuzzBytes){(const uint8_t *)text, strlen(text)});
}

void disk_mount(void)
{
    mounted = true;
}

void disk_unmount(void)
{
    mounted = false;
    entries.count = 0;
    arena_free(&arena);
}

#define WRAP(type, name, ...)                                                                      \
    type real_##name(__VA_ARGS__) __asm__("__real_" #name);                                        \
    type disk_##name(__VA_ARGS__) __asm__("__wrap_" #name);                                        \
    type disk_##name(__VA_ARGS__)

WRAP(int, open, const char *path, int flags, mode_t mode)
{
    if (!mounted)
        return real_open(path, flags, mode);
    FUZZ_CHECK((flags & O_ACCMODE) == O_RDONLY);
    const Entry *entry = find(path);
    if (!entry)
        return -1;
    if (entry->is_folder)
        return real_open(GLOAM_SOURCE_DIR "/tests/fuzz", flags, 0);
    int file = memfd_create("disk", MFD_CLOEXEC);
    FuzzBytes bytes = entry->bytes;
    FUZZ_CHECK(!bytes.size || pwrite(file, bytes.bytes, bytes.size, 0) == (ssize_t)bytes.size);
    return file;
}

/* libFuzzer writes a finding with this. */
WRAP(FILE *, fopen, const char *path, const char *mode)
{
    if (!mounted || *mode != 'r')
        return real_fopen(path, mode);
    int file = disk_open(path, O_RDONLY, 0);
    return file < 0 ? NULL : fdopen(file, "r");
}

WRAP(int, stat, const char *path, struct stat *about)
{
    if (!mounted)
        return real_stat(path, about);
    const Entry *entry = find(path);
    if (entry)
        *about = (struct stat){.st_ino = (ino_t)(entry - entries.items) + 1,
                               .st_mode = entry->is_folder ? S_IFDIR : S_IFREG,
                               .st_size = (off_t)entry->bytes.size};
    return entry ? 0 : -1;
}

WRAP(int, lstat, const char *path, struct stat *about)
{
    return mounted ? disk_stat(path, about) : real_lstat(path, about);
}

WRAP(int, access, const char *path, int mode)
{
    if (!mounted)
        return real_access(path, mode);
    return find(path) ? 0 : -1;
}

/* Content is listed with scandir. This serves only for hints, and to notice changes. */
WRAP(DIR *, opendir, const char *path)
{
    errno = ENOENT;
    return mounted ? NULL : real_opendir(path);
}

typedef int Wanted(const struct dirent *);
typedef int Order(const struct dirent **, const struct dirent **);

WRAP(int, scandir, const char *path, struct dirent ***found, Wanted *wanted, Order *order)
{
    if (!mounted)
        return real_scandir(path, found, wanted, order);
    const Entry *folder = find(path);
    if (!folder || !folder->is_folder) {
        errno = folder ? ENOTDIR : ENOENT;
        return -1;
    }
    const struct dirent **list = NEW(const struct dirent *, entries.count);
    size_t length = strlen(folder->path);
    int count = 0;
    for (const Entry *entry = entries.items; entry < entries.items + entries.count; entry++) {
        if (strncmp(entry->path, folder->path, length) != 0 ||
            strrchr(entry->path, '/') != entry->path + length)
            continue;
        struct dirent *row = NEW(struct dirent, 1);
        snprintf(row->d_name, sizeof row->d_name, "%s", entry->path + length + 1);
        if (wanted && !wanted(row)) {
            free(row);
            continue;
        }
        int at = count++;
        for (; order && at > 0 && order(&list[at - 1], &(const struct dirent *){row}) > 0; at--)
            list[at] = list[at - 1];
        list[at] = row;
    }
    *found = (struct dirent **)list;
    return count;
}
