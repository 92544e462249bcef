#include "content/inputs.h"

#include <string.h>
#include <sys/stat.h>

#include "base/digest.h"
#include "content/spelling.h"

/* Hidden copies and locks, macOS's `._` files and Word's `~$` files. Other backups, such as
 * `x.yaml~`, show by their endings. */
bool inputs_is_litter(const char *name)
{
    return name[0] == '.' || strncmp(name, "~$", 2) == 0;
}

int inputs_is_yaml(const struct dirent *entry)
{
    const char *ending = strrchr(entry->d_name, '.');
    return ending && !inputs_is_litter(entry->d_name) &&
           (strcasecmp(ending, ".yaml") == 0 || strcasecmp(ending, ".yml") == 0);
}

/* Not the folder's time, which every editor's swap file changes. */
static uint64_t folder_stamp(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return 1;
    uint64_t sum = 2;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        uint64_t name = 0;
        for (const char *at = entry->d_name; *at; at++)
            name = digest_add(name, (uint8_t)*at);
        sum += inputs_is_yaml(entry) ? name : 0;
    }
    closedir(folder);
    return sum;
}

/* The inode shows a save by rename, and the time of change one that puts the old date back. */
static uint64_t stamp_on_disk(const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0)
        return 0;
    if (S_ISDIR(file.st_mode))
        return folder_stamp(path);
    uint64_t stamp = digest_add(digest_add(1, file.st_ino), (uint64_t)file.st_size);
    return digest_add(digest_add(stamp, (uint64_t)file.st_ctim.tv_sec),
                      (uint64_t)file.st_ctim.tv_nsec);
}

static uint64_t stamp_of(const char *path)
{
    Arena arena = {0};
    uint64_t stamp = stamp_on_disk(spelling_on_disk(&arena, path));
    arena_free(&arena);
    return stamp;
}

void inputs_note(Problems *problems, const char *path)
{
    ARRAY_PUSH(problems->inputs,
               (InputFile){arena_copy_text(&problems->arena, path), stamp_of(path)});
}

uint64_t inputs_then(const Problems *problems)
{
    uint64_t digest = 1;
    for (uint32_t i = 0; i < problems->inputs.count; i++)
        digest = digest_add(digest, problems->inputs.items[i].stamp);
    return digest;
}

uint64_t inputs_now(const Problems *problems)
{
    uint64_t digest = 1;
    for (uint32_t i = 0; i < problems->inputs.count; i++)
        digest = digest_add(digest, stamp_of(problems->inputs.items[i].path));
    return digest;
}
