/* shipped.c: finds the config that comes with Gloam, and copies it. */
#include <errno.h>
#include <fts.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "content/content.h"

/* It is share/gloam beside the program's own folder. In a build tree that is a link to config/. */
char *content_shipped_path(const char *name)
{
    char program[PATH_MAX] = {0};
    char *slash =
        readlink("/proc/self/exe", program, sizeof program - 1) > 0 ? strrchr(program, '/') : NULL;
    Text folder = {0};
    text_add(&folder, "%.*s/../share/gloam", slash ? (int)(slash - program) : 1,
             slash ? program : ".");
    char *real = realpath(text_get(&folder), NULL);
    Text path = {0};
    text_add(&path, "%s%s%s", real ? real : text_get(&folder), *name ? "/" : "", name);
    free(real);
    text_free(&folder);
    return path.bytes;
}

typedef struct {
    const char *from;
    char *to;
} Copy;

typedef ARRAY(Copy) Copies;

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static void list_files(char *shipped, const char *folder, Copies *copies, Arena *arena,
                       Problems *problems)
{
    FTS *walk = fts_open((char *[]){shipped, NULL}, FTS_LOGICAL, by_name);
    if (!walk) {
        problems_error(problems, shipped, 0, "cannot list the shipped config: %s", strerror(errno));
        return;
    }
    for (const FTSENT *entry; (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_F)
            ARRAY_PUSH(*copies, (Copy){arena_copy_text(arena, entry->fts_path),
                                       arena_format(arena, "%s%s", folder,
                                                    entry->fts_path + strlen(shipped))});
        else if (entry->fts_errno)
            problems_error(problems, entry->fts_path, 0, "cannot read the shipped config: %s",
                           strerror(entry->fts_errno));
    }
    fts_close(walk);
}

static bool make_folders(char *file)
{
    for (char *slash = file; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        bool there = mkdir(file, 0777) == 0 || errno == EEXIST;
        *slash = '/';
        if (!there)
            return false;
    }
    return true;
}

static bool copy_bytes(FILE *from, FILE *to)
{
    char block[16384];
    while (!feof(from)) {
        size_t size = fread(block, 1, sizeof block, from);
        if (ferror(from) || fwrite(block, 1, size, to) != size)
            return false;
    }
    return fflush(to) == 0;
}

static bool copy_file(const Copy *copy, Problems *problems)
{
    FILE *from = fopen(copy->from, "rbe");
    FILE *to = from && make_folders(copy->to) ? fopen(copy->to, "wbxe") : NULL;
    bool copied = to && copy_bytes(from, to);
    if (!copied)
        problems_error(problems, from ? copy->to : copy->from, 0, "cannot %s this file: %s",
                       from ? "write" : "read", strerror(errno));
    if (from)
        fclose(from);
    if (to)
        fclose(to);
    if (to && !copied)
        unlink(copy->to);
    return copied;
}

static void copy_all(const Copies *copies, Problems *problems)
{
    struct stat about;
    for (uint32_t i = 0; i < copies->count; i++) {
        if (lstat(copies->items[i].to, &about) == 0) {
            problems_error(problems, copies->items[i].to, 0,
                           "this already exists, so nothing was copied; choose another folder");
            return;
        }
    }
    uint32_t done = 0;
    while (done < copies->count && copy_file(&copies->items[done], problems))
        done++;
    /* Half a copy would stand in the way of the next try. */
    for (uint32_t i = 0; done < copies->count && i < done; i++)
        unlink(copies->items[i].to);
}

bool content_copy_shipped(const char *folder, Problems *problems)
{
    uint32_t errors = problems->errors;
    char *shipped = content_shipped_path("");
    Arena arena = {0};
    Copies copies = {0};
    list_files(shipped, folder, &copies, &arena, problems);
    if (problems->errors == errors)
        copy_all(&copies, problems);
    free(copies.items);
    arena_free(&arena);
    free(shipped);
    return problems->errors == errors;
}
