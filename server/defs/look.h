/* look.h: free-form data that a designer writes under `look`. The server only passes it on. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef enum { LOOK_NONE, LOOK_BOOL, LOOK_INT, LOOK_REAL, LOOK_TEXT, LOOK_LIST, LOOK_MAP } LookType;

#define LOOK_MAX_DEPTH 8

typedef struct Look {
    LookType type;
    const char *key; /* For the members of a map. */
    bool truth;
    int64_t whole;
    double real;
    const char *text;
    const struct Look *members; /* Of a list or a map. */
    uint32_t count;
} Look;
