#include "content/yaml/decimal.h"

#include <stdlib.h>
#include <string.h>

#include "base/fix.h"

#define DIGITS "0123456789"
#define HUGE_WHOLE INT64_C(100000000000000)

typedef struct {
    const char *text; /* At the first digit, or at the point. */
    int64_t before, count;
} Digits;

static int digit_at(const Digits *digits, int64_t index)
{
    if (index < 0 || index >= digits->count)
        return 0;
    return digits->text[index + (index >= digits->before)] - '0';
}

/* `point` is how many digits stand before the decimal point. */
static Decimal evaluate(const Digits *digits, int64_t point, uint32_t scale)
{
    int64_t whole = 0;
    for (int64_t i = 0; i < point; i++)
        whole = MIN(whole * 10 + digit_at(digits, i), HUGE_WHOLE);
    /* Long multiplication from the right leaves the fraction in halves of a unit, rounded down. */
    int64_t halves = 0;
    bool fraction = false;
    for (int64_t i = digits->count - 1; i >= point; i--) {
        fraction |= digit_at(digits, i) != 0;
        halves = ((int64_t)digit_at(digits, i) * scale * 2 + halves) / 10;
    }
    return (Decimal){.scaled = whole * scale + (halves + 1) / 2, .whole = !fraction};
}

bool decimal_read(const char *text, uint32_t scale, Decimal *out)
{
    bool negative = *text == '-';
    text += negative || *text == '+';
    Digits digits = {.text = text, .before = (int64_t)strspn(text, DIGITS)};
    digits.count = digits.before;
    text += digits.before;
    if (*text == '.') {
        size_t after = strspn(++text, DIGITS);
        digits.count += (int64_t)after;
        text += after;
    }
    int64_t point = digits.before;
    if (*text == 'e' || *text == 'E') {
        const char *power = text + 1;
        text = power + (*power == '-' || *power == '+');
        size_t length = strspn(text, DIGITS);
        if (length == 0 || length > 3)
            return false;
        point += strtol(power, NULL, 10);
        text += length;
    }
    bool percent = strcmp(text, "%") == 0 || strcmp(text, " %") == 0;
    if (digits.count == 0 || (*text && !percent))
        return false;
    *out = evaluate(&digits, percent ? point - 2 : point, scale);
    out->percent = percent;
    if (negative)
        out->scaled = -out->scaled;
    return true;
}
