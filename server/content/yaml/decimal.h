/* decimal.h: decimal text to integers, with no floating point, so that a file means the same
 * on every machine. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t scaled; /* Rounded to the nearest, halves away from zero. Saturates. */
    bool whole;     /* It has no fraction. */
    bool percent;
} Decimal;

/* Reads 2.5, -1, .5, 1e3 or 30% and multiplies it by `scale`, which is at most 65536. */
bool decimal_read(const char *text, uint32_t scale, Decimal *out);
