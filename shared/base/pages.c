#include "base/pages.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/memory.h"

#define HUGE_PAGE ((size_t)2 << 20)

void *pages_new(size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes < HUGE_PAGE / 3 ||
        bytes > SIZE_MAX / 2)
        return memory_new(count, size);
    size_t whole = (bytes + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
    void *block = aligned_alloc(HUGE_PAGE, whole);
    if (!block)
        return memory_new(count, size);
    madvise(block, whole, MADV_HUGEPAGE);
    return memset(block, 0, bytes);
}

void pages_advise(void *block, size_t bytes)
{
    size_t start = HUGE_PAGE / 2 + -((uintptr_t)block + HUGE_PAGE / 2) % HUGE_PAGE;
    if (bytes >= start + HUGE_PAGE)
        madvise((char *)block + start, (bytes - start) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}
