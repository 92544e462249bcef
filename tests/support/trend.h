/* trend.h: whether a series of samples, taken at even times, has stopped growing. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

/* The first third is the warm-up, and is not judged. Medians, so that a spike is no trend. */
typedef struct {
    double middle, last; /* The medians of the other two thirds. */
    double allowed;      /* Growth from the one to the other. */
    bool flat;
} Trend;

/* It allows the greater of `percent` of the middle third and `least`. It needs three samples. */
Trend trend_judge(const double *samples, size_t count, double percent, double least);
