#include "access/likeness.h"

#include <utf8proc.h>

#include "base/digest.h"
#include "base/memory.h"
#include "base/text.h"

enum {
    /* Persian, Indic scripts and emoji are spelt with these two. */
    NON_JOINER = 0x200c,
    JOINER = 0x200d,
    MONGOLIAN_VOWEL_SEPARATOR = 0x180e,
    BRAILLE_BLANK = 0x2800,
    LONGEST_DECOMPOSITION = 18,
};

static bool is_fit(const utf8proc_uint8_t *bytes, utf8proc_ssize_t size)
{
    for (utf8proc_ssize_t at = 0; at < size;) {
        utf8proc_int32_t point = 0;
        at += utf8proc_iterate(bytes + at, size - at, &point);
        utf8proc_category_t category = utf8proc_category(point);
        if (category == UTF8PROC_CATEGORY_CO ||
            (category == UTF8PROC_CATEGORY_CF && point != NON_JOINER && point != JOINER &&
             point != MONGOLIAN_VOWEL_SEPARATOR))
            return false;
    }
    return true;
}

uint64_t likeness_of(const char *name, size_t size)
{
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)name;
    if (size > LIKENESS_MAX_BYTES || !text_is_printable(name, size) ||
        !is_fit(bytes, (utf8proc_ssize_t)size))
        return 0;
    utf8proc_int32_t points[LIKENESS_MAX_BYTES * LONGEST_DECOMPOSITION];
    utf8proc_ssize_t count = utf8proc_decompose(
        bytes, (utf8proc_ssize_t)size, points, COUNT_OF(points),
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    uint64_t likeness = 0;
    for (utf8proc_ssize_t i = 0; i < count; i++)
        if (utf8proc_category(points[i]) != UTF8PROC_CATEGORY_ZS && points[i] != BRAILLE_BLANK)
            likeness = digest_add(likeness, (uint64_t)utf8proc_tolower(points[i]));
    return likeness;
}
