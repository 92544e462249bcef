/* mutation.h: breaking a rule in the shipped content, to show that its scenario notices. */
#pragma once
#include <stddef.h>

/* It changes a setting, or the first match of `from` in one file of config/. */
typedef struct {
    const char *scenario; /* Under tests/scenarios/, without ".yaml". */
    const char *set;
    const char *file, *from, *to;
} Mutation;

/* Names each one that its scenario does not notice. Edited configs are written into `folder`. */
size_t mutations_unnoticed(const char *folder, const Mutation *mutations, size_t count);
