/* fuzz.h: what a fuzz target is made of. tests/fuzz/NAME.c defines `const FuzzTarget fuzz_NAME`. */
#pragma once
#include "base/memory.h"
#include "base/text.h"

typedef struct {
    void (*take)(const char *name, const uint8_t *bytes, size_t size);
} FuzzSeeds;

typedef struct {
    /* Called once before the others. It may be NULL. What it makes must stay reachable. */
    void (*start)(void);
    /* Offers inputs made in code or from shipped files, beside those in corpus/NAME. May be NULL.
     */
    void (*seed)(const FuzzSeeds *seeds);
    /* Tries one input, and frees all that it allocates. */
    void (*run)(const uint8_t *bytes, size_t size);
    size_t max_bytes; /* Of the inputs that the fuzzer makes. */
} FuzzTarget;

void fuzz_seed(const FuzzSeeds *seeds, const char *name, const void *bytes, size_t size);
/* Offers each file that a glob(3) pattern matches, and returns how many. */
size_t fuzz_seed_files(const FuzzSeeds *seeds, const char *pattern);

/* A property that does not hold ends the process, which makes the input a finding. */
#define FUZZ_CHECK(holds) ((holds) ? (void)0 : fuzz_fail(__FILE__, __LINE__, "%s", #holds))
#define FUZZ_FAIL(...) fuzz_fail(__FILE__, __LINE__, __VA_ARGS__)
_Noreturn void fuzz_fail(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* A folder for the process's own files. Whoever started the process removes it. */
const char *fuzz_folder(void);
void fuzz_read_file(Text *out, const char *path);
void fuzz_write_file(const char *path, const void *bytes, size_t size);

/* A copy in a block of exactly its size, so that a read past its end is caught. Free it. */
void *fuzz_copy(const void *bytes, size_t size);
/* The same, with a NUL after it. */
char *fuzz_copy_text(const void *bytes, size_t size);

/* An input of many parts has FUZZ_BREAK between them. Unlike a length, that survives a mutation
 * that makes a part longer. */
#define FUZZ_BREAK "\n~~\n"
typedef struct {
    const uint8_t *bytes;
    size_t size;
} FuzzBytes;

/* Takes the first part off `rest`. False when nothing is left. */
bool fuzz_next_part(FuzzBytes *rest, FuzzBytes *part);
/* Takes the first byte off `rest`, or gives 0. */
uint8_t fuzz_next_byte(FuzzBytes *rest);
