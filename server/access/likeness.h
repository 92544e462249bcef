/* likeness.h: which names could be taken for one another. */
#pragma once
#include <stddef.h>
#include <stdint.h>

enum { LIKENESS_MAX_BYTES = 32 };

/* Equal for names that differ only in letter case, spaces, invisible characters, or the way that a
 * character is composed or styled. It is 0 for one that is unfit: too long, not printable, showing
 * nothing, or with a character that changes the direction of text or is for private use.
 *
 * It follows the Unicode version at hand, so it must not be stored. */
uint64_t likeness_of(const char *name, size_t size);
