#include "load/stages.h"

#include <stdlib.h>
#include <string.h>

#include "base/fix.h"
#include "bots/swarm.h"

#define STAGE_MOST_MS (365ULL * 24 * 3600 * 1000)

/* A number too large to be meant comes out as one that is refused, and that nothing overflows. */
static bool read_number(const char **at, uint64_t *number)
{
    char *end = NULL;
    bool digit = **at >= '0' && **at <= '9';
    uint64_t read = strtoull(*at, &end, 10);
    *number = MIN(read, STAGE_MOST_MS + 1);
    *at = end;
    return digit;
}

static bool read_duration(const char **at, uint64_t *ms)
{
    static const struct {
        const char *name;
        uint64_t ms;
    } units[] = {{"ms", 1}, {"s", 1000}, {"m", 60000}, {"h", 3600000}};
    do {
        uint64_t count;
        if (!read_number(at, &count))
            return false;
        size_t unit = 0;
        while (unit < COUNT_OF(units) &&
               strncmp(*at, units[unit].name, strlen(units[unit].name)) != 0)
            unit++;
        if (unit == COUNT_OF(units))
            return false;
        *at += strlen(units[unit].name);
        *ms = MIN(*ms + count * units[unit].ms, STAGE_MOST_MS + 1);
    } while (**at != ':');
    ++*at;
    return true;
}

bool stages_add(Stages *stages, const char *text, Text *error)
{
    const char *at = text;
    uint64_t ms = 0, clients = 0;
    if (!read_duration(&at, &ms) || !read_number(&at, &clients) || *at) {
        text_add(error,
                 "`%s` is not a stage: write a time in whole ms, s, m or h, and the clients to "
                 "reach by its end, as in 30s:500 or 1m30s:0",
                 text);
        return false;
    }
    if (ms > STAGE_MOST_MS || clients > SWARM_MOST_CLIENTS) {
        text_add(error, "`%s` is too much: a stage has at most a year, and %d clients", text,
                 SWARM_MOST_CLIENTS);
        return false;
    }
    ARRAY_PUSH(*stages, (Stage){ms, (uint32_t)clients});
    return true;
}

uint32_t stages_clients_at(const Stages *stages, uint64_t ms)
{
    uint32_t from = 0;
    for (uint32_t i = 0; i < stages->count; i++) {
        const Stage *stage = &stages->items[i];
        if (ms < stage->ms)
            return (uint32_t)((from * (stage->ms - ms) + stage->clients * ms + stage->ms / 2) /
                              stage->ms);
        ms -= stage->ms;
        from = stage->clients;
    }
    return from;
}

uint32_t stages_most_clients(const Stages *stages)
{
    uint32_t most = 0;
    for (uint32_t i = 0; i < stages->count; i++)
        most = MAX(most, stages->items[i].clients);
    return most;
}

uint64_t stages_ms(const Stages *stages)
{
    uint64_t ms = 0;
    for (uint32_t i = 0; i < stages->count; i++)
        ms += stages->items[i].ms;
    return ms;
}

double stages_steepest(const Stages *stages)
{
    double steepest = 0, from = 0;
    for (uint32_t i = 0; i < stages->count; i++) {
        const Stage *stage = &stages->items[i];
        if (stage->ms)
            steepest = fmax(steepest, (stage->clients - from) * 1000 / (double)stage->ms);
        from = stage->clients;
    }
    return steepest;
}
