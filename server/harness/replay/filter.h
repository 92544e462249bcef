/* filter.h: which part of a replay is wanted. */
#pragma once
#include "base/options.h"
#include "record/trace.h"

/* Zeroed is no bound. */
typedef struct {
    enum { MOMENT_NONE, MOMENT_WALL, MOMENT_WORLD } clock;
    uint64_t ms;
} Moment;

/* A replay's own lines follow those of the trace. */
enum { STORY_START = TRACE_EVENT_COUNT, STORY_RELOAD, STORY_JOIN, STORY_ORDER, STORY_EVENT_COUNT };

/* Zeroed lets all through. */
typedef struct {
    Moment from, to;
    const char *world;
    TextList who;    /* Borrowed. */
    uint64_t events; /* A bit for each that is wanted, or 0 for all. */
    Vec centre;
    Fix radius;        /* Or 0. */
    uint32_t every_ms; /* Between samples. */
} Filter;

/* Each returns false after adding why to `error`. */
bool filter_read_moment(const char *text, Moment *moment, Text *error);
bool filter_read_events(const char *text, Filter *filter, Text *error);
bool filter_read_place(const char *text, Filter *filter, Text *error);
bool filter_read_every(const char *text, Filter *filter, Text *error);

const char *filter_event_name(uint32_t event);

bool filter_is_early(const Filter *filter, uint64_t unix_ms, uint64_t world_ms);
bool filter_is_late(const Filter *filter, uint64_t unix_ms, uint64_t world_ms);
bool filter_wants_event(const Filter *filter, uint32_t event);
bool filter_wants_place(const Filter *filter, Vec place);
/* Whether `who` lists them. Any of the three may be missing. */
bool filter_names(const Filter *filter, EntityId id, const char *kind, const char *player);
