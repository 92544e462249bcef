#include "markup.h"

#include <math.h>
#include <string.h>

void markup_text(FILE *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("<>&\"'", *text))
            fprintf(out, "&#%d;", *text);
        else
            fputc(*text, out);
    }
}

void markup_number(FILE *out, double value)
{
    if (isnan(value)) {
        fputs("&ndash;", out);
    } else if (value < 999.5) {
        fprintf(out, "%.3g", value);
    } else {
        char digits[32];
        snprintf(digits, sizeof digits, "%.0f", value);
        for (size_t i = 0, size = strlen(digits); i < size; i++)
            fprintf(out, "%s%c", i && (size - i) % 3 == 0 ? "," : "", digits[i]);
    }
}
