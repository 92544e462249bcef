#include "support/trend.h"

#include <stdlib.h>
#include <string.h>

#include "base/fix.h"
#include "base/memory.h"

static int ascending(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double median(const double *samples, size_t count)
{
    double *sorted = memcpy(NEW(double, count), samples, count * sizeof *samples);
    qsort(sorted, count, sizeof *sorted, ascending);
    double middle = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
    free(sorted);
    return middle;
}

Trend trend_judge(const double *samples, size_t count, double percent, double least)
{
    size_t third = count / 3;
    Trend trend = {.middle = median(samples + count - 2 * third, third),
                   .last = median(samples + count - third, third)};
    trend.allowed = MAX(trend.middle * percent / 100, least);
    trend.flat = trend.last - trend.middle <= trend.allowed;
    return trend;
}
