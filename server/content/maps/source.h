/* source.h: what the readers of every map format share. */
#pragma once
#include "base/text.h"

enum {
    /* Room for a map of the greatest size, and a bound on what a wrong file can cost. */
    SOURCE_MOST_BYTES = 256 << 20,
    SOURCE_MOST_MARKERS = 250000,
};

typedef struct {
    Text text;    /* As encoding_decode leaves it. */
    bool is_utf8; /* Whatever it declares: editors change the encoding and not the declaration. */
} Source;

/* Returns NULL, or else why the file cannot be read. Free the text in either case. The path may be
 * spelt as spelling_on_disk allows. */
const char *source_read(const char *path, Source *source);
