/* source.h: what the readers of every map format share. */
#pragma once
#include "base/text.h"

enum {
    /* Room for a map of the greatest size, and a bound on what a wrong file can cost. */
    SOURCE_MOST_BYTES = 256 << 20,
    SOURCE_MOST_MARKERS = 250000,
};

typedef struct {
    Text text;      /* With no byte order mark and no zero byte. */
    bool converted; /* It was UTF-16 and is now UTF-8, whatever it declares. */
} Source;

/* Returns NULL, or else why the file cannot be read. Free the text in either case. */
const char *source_read(const char *path, Source *source);
