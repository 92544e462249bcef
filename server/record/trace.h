/* trace.h: a step, told as lines of named fields. The same lines are printed as JSON and matched
 * by a scenario's expectations, so that what a designer reads is what they can expect. */
#pragma once
#include <jansson.h>
#include <stdio.h>

#include "game/game.h"
#include "record/cast.h"

typedef enum {
    TRACE_SAMPLE,
    TRACE_STATE,
    TRACE_HIT,
    TRACE_SHOT,
    TRACE_CORPSE,
    TRACE_DOOR,
    TRACE_ITEM,
    TRACE_CUE,
    TRACE_SPAWN,
    TRACE_SOUND,
    TRACE_ACT,
    TRACE_HIDE,
    TRACE_LEAVE,
    TRACE_RULE,
    TRACE_FLAG,
    TRACE_ANNOUNCE,
    TRACE_OBJECTIVE,
    TRACE_OVERRUN,
    TRACE_TELEPORT,
    TRACE_EVENT_COUNT
} TraceEvent;

#define TRACE_MAX_FIELDS 10
enum { TRACE_STATE_FROM, TRACE_STATE_TO }; /* The first fields of a `state` line. */

typedef enum {
    FIELD_NUMBER,
    FIELD_TEXT,  /* NULL is null. */
    FIELD_WORDS, /* The reasons of a change of state. */
    FIELD_ITEMS, /* An inventory. */
} FieldType;

typedef struct {
    const char *name;
    struct {
        const char *name; /* NULL ends the list. */
        FieldType type;
    } fields[TRACE_MAX_FIELDS + 1];
} TraceForm;

const TraceForm *trace_form(TraceEvent event);

typedef struct {
    bool given;
    double number;
    const char *text;
    const ReasonId *words;
    uint8_t word_count;
    uint32_t items;
} TraceValue;

/* It borrows from the world and the cast, and lasts until the next step. */
typedef struct {
    TraceEvent event;
    const char *who;                     /* NULL for nobody. */
    uint32_t actor;                      /* Who's, or whose corpse it is; or NO_ACTOR. */
    TraceValue values[TRACE_MAX_FIELDS]; /* In the order of the form's fields. */
} TraceLine;

/* False for an event that is not traced. The cast must have followed the step. */
bool trace_event(const World *world, const Cast *cast, const Event *event, TraceLine *line);

/* Of an actor. False for one who is not in the world. */
bool trace_sample(const Game *game, const Cast *cast, uint32_t index, TraceLine *line);

json_t *trace_json(const World *world, const TraceLine *line, double t);
json_t *trace_number(double value);

/* What an operator or a script has ordered: "freeze". NULL for what players and the store send. */
const char *command_order_name(CommandType type);
bool command_names_character(CommandType type);

/* Prints the step just made as JSON Lines: its events, then a sample of every character. */
void trace_print_step(const Game *game, const Cast *cast, double t, FILE *out);
