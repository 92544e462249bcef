/* options.h: reads a program's arguments from a table, which also makes its --help. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

#include "base/memory.h"

/* Borrows its texts from argv. Free its `items`. */
typedef ARRAY(const char *) TextList;

/* Set exactly one of the four places for the value. */
typedef struct {
    const char *name;  /* Without its dashes. */
    const char *value; /* What --help calls the value: "FILE". */
    const char *help;
    bool *flag;
    const char **text;
    TextList *list;   /* For an option that may be repeated. */
    uint64_t *number; /* A whole number from `least` to `most`. */
    uint64_t least, most;
    bool *given; /* Optional. */
} Option;

typedef struct {
    const char *program;  /* "gloam map info" */
    const char *operands; /* "FILE", or NULL. */
    const char *about;
    const char *examples; /* Whole lines, indented by two. */
    const Option *options;
    size_t option_count;
    uint32_t least_operands, most_operands;
} Usage;

/* Returns true when the command should run. Otherwise it has printed the help, the version or a
 * mistake, has freed every list, and `status` is the exit status. `operands` may be NULL when
 * the command takes none. */
bool options_read(const Usage *usage, int argc, char **argv, TextList *operands, int *status);

enum { EXIT_FINE = 0, EXIT_CHECK_FAILED = 1, EXIT_BAD_INPUT = 2 };
