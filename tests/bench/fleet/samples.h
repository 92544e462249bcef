/* samples.h: measurements of one thing. */
#pragma once
#include "base/memory.h"

/* Free its `items`. */
typedef ARRAY(double) Samples;

/* These sort the samples, of which there must be one at least. */
double samples_least(Samples *samples);
double samples_median(Samples *samples);
double samples_worst(Samples *samples);
