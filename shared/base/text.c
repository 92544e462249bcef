#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/fix.h"
#include "base/memory.h"

enum { LONGEST_WORD = 63 };

void text_add_list(Text *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it does not follow va_copy. */
    int size = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (size <= 0)
        return;
    vsnprintf(text_make_room(text, (size_t)size), (size_t)size + 1, format, arguments);
    text->length += (uint32_t)size;
}

void text_add(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_add_list(text, format, arguments);
    va_end(arguments);
}

const char *text_get(const Text *text)
{
    return text->length ? text->bytes : "";
}

void text_free(Text *text)
{
    free(text->bytes);
    *text = (Text){0};
}

/* They break a line, turn the text after them round, or may not stand in XML. */
static bool is_disruptive(uint32_t point)
{
    return (point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069) ||
           point == 0xfffe || point == 0xffff;
}

bool text_is_printable(const char *bytes, size_t size)
{
    static const uint32_t smallest[] = {0x20, 0xa0, 0x800, 0x10000};
    for (size_t at = 0; at < size;) {
        uint32_t point = (unsigned char)bytes[at++];
        if (point == 0x7f || (point >= 0x80 && point < 0xc0) || point >= 0xf8)
            return false;
        size_t more = (size_t)(point >= 0xc0) + (point >= 0xe0) + (point >= 0xf0);
        if (more > size - at)
            return false;
        if (more)
            point &= 0x3fU >> more;
        for (size_t i = 0; i < more; i++) {
            unsigned char next = (unsigned char)bytes[at++];
            if ((next & 0xc0) != 0x80)
                return false;
            point = point << 6 | (next & 0x3fU);
        }
        if (point < smallest[more] || point > 0x10ffff || (point >= 0xd800 && point < 0xe000) ||
            is_disruptive(point))
            return false;
    }
    return true;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, changes and swaps of neighbours, in any letter case. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (uint8_t)(i + j);
                continue;
            }
            int best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate)
{
    size_t wrong_length = strlen(suggestion->wrong);
    size_t length = strlen(candidate);
    if (wrong_length > LONGEST_WORD || length > LONGEST_WORD)
        return;
    size_t distance = edit_distance(suggestion->wrong, wrong_length, candidate, length);
    bool close = distance <= MAX(wrong_length, length) / 3 + (wrong_length > 1);
    bool part = wrong_length >= 4 && strstr(candidate, suggestion->wrong);
    if ((close || part) && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

void text_fold(char *to, size_t size, const char *text)
{
    size_t i = 0;
    for (; i + 1 < size && text[i]; i++)
        to[i] = (char)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]);
    to[i] = '\0';
}
