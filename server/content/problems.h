/* problems.h: the mistakes found while loading files. Loaders go on after one where they can, so
 * that a designer sees them all at once. */
#pragma once
#include <stdbool.h>
#include <stdio.h>

#include "base/log.h"
#include "base/memory.h"

typedef struct {
    bool is_error; /* Otherwise it is a note, and the content still loads. */
    const char *file;
    int line; /* From 1, or 0 when there is none. */
    const char *message;
} Problem;

/* See inputs.h. */
typedef struct {
    const char *path;
    uint64_t stamp;
} InputFile;

/* Zeroed is empty. */
typedef struct {
    ARRAY(Problem) list;
    uint32_t errors; /* Counts repeats and those past the list's limit too. */
    ARRAY(InputFile) inputs;
    struct Capsule *capsule; /* During a load, or NULL. See capsule.h. */
    Arena arena;
} Problems;

/* A message starts in lower case, names the cause, and where it can says how to mend it:
 * "unknown setting `helth`; did you mean `health`?". Repeats are listed once. */
void problems_error(Problems *problems, const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void problems_note(Problems *problems, const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* One line each: "FILE:LINE: error: MESSAGE". */
void problems_print(const Problems *problems, FILE *out);
/* Errors as errors, and notes at the info level. */
void problems_log(const Problems *problems, const Log *log);
void problems_free(Problems *problems);
