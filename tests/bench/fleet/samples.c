#include "samples.h"

#include <stdlib.h>

#include "support/test.h"

static int compare(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static void sort(Samples *samples)
{
    if (!samples->count) {
        fail_msg("nothing was measured");
        abort();
    }
    qsort(samples->items, samples->count, sizeof *samples->items, compare);
}

double samples_least(Samples *samples)
{
    sort(samples);
    return samples->items[0];
}

double samples_median(Samples *samples)
{
    sort(samples);
    return (samples->items[(samples->count - 1) / 2] + samples->items[samples->count / 2]) / 2;
}

double samples_worst(Samples *samples)
{
    sort(samples);
    return samples->items[samples->count - 1];
}
