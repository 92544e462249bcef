#include "harness/replay/filter.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { USUAL_RADIUS = 12 };
static_assert(STORY_EVENT_COUNT <= 64, "each event has a bit");

/* Plain digits, with or without a fraction. NULL for anything else. */
static const char *read_decimal(const char *text, double most, double *value)
{
    char *end = NULL;
    *value = strtod(text, &end);
    bool plain = end > text && strspn(text, "0123456789.") == (size_t)(end - text);
    return plain && *value <= most ? end : NULL;
}

static bool read_offset(const char *text, int64_t *seconds)
{
    struct tm zone = {0};
    const char *end = !*text ? text : strptime(text, "%z", &zone);
    *seconds = zone.tm_gmtoff;
    return end && !*end;
}

static bool read_wall_time(const char *text, uint64_t *unix_ms)
{
    struct tm parts = {0};
    double seconds = 0;
    int64_t offset = 0;
    const char *at = strptime(text, "%Y-%m-%d", &parts);
    if (at && (*at == 'T' || *at == ' '))
        at = strptime(at + 1, "%H:%M", &parts);
    if (at && *at == ':')
        at = read_decimal(at + 1, 60, &seconds);
    if (!at || !read_offset(at, &offset))
        return false;
    int day = parts.tm_mday;
    int64_t whole = timegm(&parts) - offset;
    *unix_ms = (uint64_t)whole * 1000 + (uint64_t)llround(seconds * 1000);
    return whole >= 0 && parts.tm_mday == day;
}

bool filter_read_moment(const char *text, Moment *moment, Text *error)
{
    double seconds = 0;
    const char *end = read_decimal(text, 1e15, &seconds);
    if (end && !*end)
        *moment = (Moment){MOMENT_WORLD, (uint64_t)llround(seconds * 1000)};
    else if (read_wall_time(text, &moment->ms))
        moment->clock = MOMENT_WALL;
    else
        text_add(error,
                 "`%s` is no time; write a date and time, such as 2026-03-14T21:05:30 (UTC) or "
                 "2026-03-14T22:05+01:00, or seconds of world time, such as 5400",
                 text);
    return moment->clock != MOMENT_NONE;
}

const char *filter_event_name(uint32_t event)
{
    static const char *const own[] = {"start", "reload", "join", "order"};
    return event < TRACE_EVENT_COUNT ? trace_form(event)->name : own[event - TRACE_EVENT_COUNT];
}

static bool read_event(const char *name, size_t length, Filter *filter, Text *error)
{
    for (uint32_t event = 0; event < STORY_EVENT_COUNT; event++) {
        const char *known = filter_event_name(event);
        if (strlen(known) == length && strncmp(known, name, length) == 0) {
            filter->events |= (uint64_t)1 << event;
            return true;
        }
    }
    text_add(error, "unknown event `%.*s`; the events are", (int)length, name);
    for (uint32_t event = 0; event < STORY_EVENT_COUNT; event++)
        text_add(error, "%s %s", event ? "," : "", filter_event_name(event));
    return false;
}

bool filter_read_events(const char *text, Filter *filter, Text *error)
{
    for (;; text++) {
        size_t length = strcspn(text, ",");
        if (!read_event(text, length, filter, error))
            return false;
        text += length;
        if (!*text)
            return true;
    }
}

bool filter_read_place(const char *text, Filter *filter, Text *error)
{
    double x = 0, y = 0, radius = USUAL_RADIUS;
    const char *at = read_decimal(text, GRID_MAX_SIDE, &x);
    at = at && *at == ',' ? read_decimal(at + 1, GRID_MAX_SIDE, &y) : NULL;
    if (at && *at == ',')
        at = read_decimal(at + 1, 2 * GRID_MAX_SIDE, &radius);
    if (!at || *at) {
        text_add(error, "`%s` is no place; write X,Y or X,Y,RADIUS in cells, such as 40,17.5,8",
                 text);
        return false;
    }
    filter->centre = (Vec){(Fix)(x * FIX_ONE), (Fix)(y * FIX_ONE)};
    filter->radius = MAX((Fix)(radius * FIX_ONE), 1);
    return true;
}

bool filter_read_every(const char *text, Filter *filter, Text *error)
{
    double seconds = 0;
    const char *end = read_decimal(text, 86400, &seconds);
    if (!end || *end) {
        text_add(error, "`%s` is no number of seconds from 0 to 86400", text);
        return false;
    }
    filter->every_ms = (uint32_t)llround(seconds * 1000);
    return true;
}

bool filter_is_early(const Filter *filter, uint64_t unix_ms, uint64_t world_ms)
{
    return filter->from.clock &&
           (filter->from.clock == MOMENT_WALL ? unix_ms : world_ms) < filter->from.ms;
}

bool filter_is_late(const Filter *filter, uint64_t unix_ms, uint64_t world_ms)
{
    return filter->to.clock &&
           (filter->to.clock == MOMENT_WALL ? unix_ms : world_ms) > filter->to.ms;
}

bool filter_wants_event(const Filter *filter, uint32_t event)
{
    return !filter->events || filter->events >> event & 1;
}

bool filter_wants_place(const Filter *filter, Vec place)
{
    return !filter->radius || vec_length(vec_sub(place, filter->centre)) <= filter->radius;
}

/* 1048617, or wolf#1048617. */
static bool names_id(const char *who, EntityId id, const char *kind)
{
    size_t length = kind ? strlen(kind) : 0;
    if (kind && strncmp(who, kind, length) == 0 && who[length] == '#')
        who += length + 1;
    char *end = NULL;
    return id && isdigit((unsigned char)*who) && strtoull(who, &end, 10) == id && !*end;
}

bool filter_names(const Filter *filter, EntityId id, const char *kind, const char *player)
{
    for (uint32_t i = 0; i < filter->who.count; i++) {
        const char *who = filter->who.items[i];
        if ((kind && strcmp(who, kind) == 0) || (player && strcasecmp(who, player) == 0) ||
            names_id(who, id, kind))
            return true;
    }
    return false;
}
