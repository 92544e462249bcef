#include "bots/mix.h"

#include <stdlib.h>
#include <string.h>

enum { WEIGHT_MOST = 1000000 };

/* The fractions of the roots of 2 and 3, in 32 bits. Multiples of either spread evenly. */
#define BEHAVIOUR_STRIDE 0x6a09e667U
#define PICK_STRIDE 0xbb67ae85U

Mix mix_even(void)
{
    Mix mix;
    for (size_t i = 0; i < BEHAVIOUR_COUNT; i++)
        mix.weights[i] = 1;
    return mix;
}

static bool find(const char *name, size_t size, size_t *index, Text *error)
{
    for (*index = 0; *index < BEHAVIOUR_COUNT; ++*index) {
        const char *known = behaviour_at(*index)->name;
        if (strlen(known) == size && memcmp(known, name, size) == 0)
            return true;
    }
    text_add(error, "unknown behaviour `%.*s`; choose from ", (int)size, name);
    for (size_t i = 0; i < BEHAVIOUR_COUNT; i++)
        text_add(error, "%s, ", behaviour_at(i)->name);
    text_add(error, "mixed, or give weights: walk=70,hunt=30");
    return false;
}

static bool read_weight(const char *text, uint32_t *weight)
{
    char *end = NULL;
    unsigned long number = strtoul(text + 1, &end, 10);
    *weight = (uint32_t)number;
    return text[0] == '=' && text[1] >= '0' && text[1] <= '9' && number <= WEIGHT_MOST &&
           (*end == ',' || *end == '\0');
}

bool mix_parse(const char *text, Mix *mix, Text *error)
{
    if (strcmp(text, "mixed") == 0) {
        *mix = mix_even();
        return true;
    }
    *mix = (Mix){0};
    bool named[BEHAVIOUR_COUNT] = {0}, weighted = strchr(text, '='), some = false;
    for (const char *at = text; at;) {
        size_t size = strcspn(at, "=,"), index;
        if (!find(at, size, &index, error))
            return false;
        const char *name = behaviour_at(index)->name;
        mix->weights[index] = 1;
        if (named[index]) {
            text_add(error, "`%s` is named twice", name);
            return false;
        }
        if (weighted && !read_weight(at + size, &mix->weights[index])) {
            text_add(error, "`%s` needs a whole weight up to %d, as in %s=30", name, WEIGHT_MOST,
                     name);
            return false;
        }
        named[index] = true;
        some |= mix->weights[index] > 0;
        at = strchr(at, ',');
        at = at ? at + 1 : NULL;
    }
    if (!some)
        text_add(error, "every weight is 0");
    return some;
}

/* Its place in a shuffle of the crowd. */
static uint32_t rank_of(uint32_t index, uint32_t count, uint32_t stride)
{
    uint32_t rank = 0;
    for (uint32_t i = 0; i < count; i++)
        rank += i * stride < index * stride;
    return rank;
}

static uint64_t share_of(uint32_t count, uint64_t part, uint64_t whole)
{
    return (2 * part * count + whole) / (2 * whole);
}

const Behaviour *mix_deal(const Mix *mix, uint32_t index, uint32_t count)
{
    uint64_t whole = 0, part = 0;
    for (size_t i = 0; i < BEHAVIOUR_COUNT; i++)
        whole += mix->weights[i];
    uint32_t rank = rank_of(index, count, BEHAVIOUR_STRIDE);
    for (size_t i = 0; whole && i < BEHAVIOUR_COUNT; i++) {
        part += mix->weights[i];
        if (rank < share_of(count, part, whole))
            return behaviour_at(i);
    }
    return &behaviour_walk;
}

bool mix_picks(uint32_t percent, uint32_t index, uint32_t count)
{
    return percent &&
           count - 1 - rank_of(index, count, PICK_STRIDE) < share_of(count, percent, 100);
}
