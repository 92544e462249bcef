/* journal.h: who came, who went and who was turned away, in the log. Anyone can cause these lines,
 * so each sort has a ration, and a flood of one sort hides no other. Lines beyond the ration are
 * logged only at the debug level, and a later line says how many there were. */
#pragma once
#include "base/log.h"
#include "protocol/closing.h"

enum {
    /* Joins and leaves: enough for a full server to do both. */
    JOURNAL_VISITS_AT_ONCE = 8000,
    JOURNAL_VISIT_EVERY_MS = 250,
    /* Of each reason. */
    JOURNAL_REFUSALS_AT_ONCE = 20,
    JOURNAL_REFUSAL_EVERY_MS = 5000,
    JOURNAL_SUMMARY_AFTER_MS = 10000,
};

typedef struct {
    uint64_t spent_until_ms;
    uint64_t left_out, first_left_out_ms;
} Ration;

/* Start with {.log = log}. */
typedef struct {
    const Log *log;
    Ration visits, refusals[CLOSE_REASON_COUNT];
} Journal;

/* Fill in `who`'s world, player and address. One who is refused may lack the first two. */
void journal_joined(Journal *journal, LogFields who, uint64_t now_ms);
/* With CLOSE_NONE the client hung up, or its link failed. */
void journal_left(Journal *journal, LogFields who, CloseReason reason, uint64_t now_ms);
void journal_refused(Journal *journal, LogFields who, CloseReason reason, const char *text,
                     uint64_t now_ms);

/* Writes the summaries that are due. With UINT64_MAX, all are. */
void journal_summarise(Journal *journal, uint64_t now_ms);

/* close_reason_name, but "client" for CLOSE_NONE. */
const char *journal_leave_reason(CloseReason reason);
