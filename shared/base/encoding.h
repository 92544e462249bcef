/* encoding.h: a file's bytes as editors save them, to the text that every reader takes. */
#pragma once
#include "base/text.h"

/* "UTF-16LE", "UTF-16BE" or NULL, by a file's first two bytes. Every format starts with an ASCII
 * character, so UTF-16 shows even without its mark. */
const char *encoding_wide(uint8_t first, uint8_t second);

/* Turns UTF-16 into UTF-8, drops the byte order mark, and ends every line with \n alone. Other
 * bytes stay as they are. Returns NULL, or else why it is not text. */
const char *encoding_decode(Text *text);

/* The size of the printable character that starts `text`, or 0. */
size_t encoding_character_size(const char *text);

/* What word processors and web pages put in place of a plain space or quote. */
typedef struct {
    const char *bytes;
    bool is_quote;
    const char *advice; /* Follows "has": "a no-break space; type a plain space in its place" */
} Lookalike;

/* The one that starts there, or NULL. */
const Lookalike *encoding_lookalike(const char *at);
/* The first one before the end of the line, or NULL. */
const Lookalike *encoding_find_lookalike(const char *line);
/* Where a line starts, counting from 1. Past the last one, that is the end of the text. */
const char *encoding_line(const char *text, int line);
/* The number of the line that holds `at`. */
int encoding_line_of(const char *text, const char *at);
