#include "fuzz/rig/fuzz.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fuzz_fail(const char *file, int line, const char *format, ...)
{
    Text why = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&why, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, text_get(&why));
    abort();
}

void *fuzz_copy(const void *bytes, size_t size)
{
    void *copy = memory_new(size, 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *fuzz_copy_text(const void *bytes, size_t size)
{
    char *copy = NEW(char, size + 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

void fuzz_seed(const FuzzSeeds *seeds, const char *name, const void *bytes, size_t size)
{
    uint8_t *copy = fuzz_copy(bytes, size);
    seeds->take(name, copy, size);
    free(copy);
}

size_t fuzz_seed_files(const FuzzSeeds *seeds, const char *pattern)
{
    glob_t found = {0};
    size_t count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    for (size_t i = 0; i < count; i++) {
        Text file = {0};
        fuzz_read_file(&file, found.gl_pathv[i]);
        fuzz_seed(seeds, found.gl_pathv[i], file.bytes, file.length);
        text_free(&file);
    }
    globfree(&found);
    return count;
}

const char *fuzz_folder(void)
{
    static char path[PATH_MAX];
    if (!*path) {
        const char *parent = getenv("TMPDIR");
        snprintf(path, sizeof path, "%s/gloam-XXXXXX", parent && *parent ? parent : "/tmp");
        if (!mkdtemp(path))
            FUZZ_FAIL("cannot make %s", path);
    }
    return path;
}

void fuzz_read_file(Text *out, const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        FUZZ_FAIL("cannot read %s", path);
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, file));)
        text_add_bytes(out, block, size);
    FUZZ_CHECK(!ferror(file));
    fclose(file);
}

void fuzz_write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    if (!file || (size && fwrite(bytes, 1, size, file) != size) || fclose(file) != 0)
        FUZZ_FAIL("cannot write %s", path);
}

bool fuzz_next_part(FuzzBytes *rest, FuzzBytes *part)
{
    if (!rest->size)
        return false;
    const size_t gap = sizeof FUZZ_BREAK - 1;
    const uint8_t *end = memmem(rest->bytes, rest->size, FUZZ_BREAK, gap);
    *part = (FuzzBytes){rest->bytes, end ? (size_t)(end - rest->bytes) : rest->size};
    *rest = end ? (FuzzBytes){end + gap, rest->size - part->size - gap} : (FuzzBytes){0};
    return true;
}

uint8_t fuzz_next_byte(FuzzBytes *rest)
{
    if (!rest->size)
        return 0;
    rest->size--;
    return *rest->bytes++;
}
