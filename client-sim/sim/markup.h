/* markup.h: texts and numbers, as a page shows them. */
#pragma once
#include <stdio.h>

/* Safe between tags and within a quoted attribute. All text that is not ours goes through it. */
void markup_text(FILE *out, const char *text);
/* About three digits, with commas between thousands. A dash for NaN. */
void markup_number(FILE *out, double value);
