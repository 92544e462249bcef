#include "net/journal.h"

#include <inttypes.h>

#include "base/fix.h"

static LogLevel ration_take(Ration *ration, uint64_t at_once, uint64_t every_ms, uint64_t now_ms)
{
    uint64_t until_ms = MAX(ration->spent_until_ms, now_ms) + every_ms;
    if (until_ms <= now_ms + at_once * every_ms) {
        ration->spent_until_ms = until_ms;
        return LOG_INFO;
    }
    if (ration->left_out++ == 0)
        ration->first_left_out_ms = now_ms;
    return LOG_DEBUG;
}

static LogLevel visit_level(Journal *journal, uint64_t now_ms)
{
    return ration_take(&journal->visits, JOURNAL_VISITS_AT_ONCE, JOURNAL_VISIT_EVERY_MS, now_ms);
}

const char *journal_leave_reason(CloseReason reason)
{
    return reason == CLOSE_NONE ? "client" : close_reason_name(reason);
}

void journal_joined(Journal *journal, LogFields who, uint64_t now_ms)
{
    who.event = "joined";
    log_about(journal->log, visit_level(journal, now_ms), &who, "joined: `%s` from %s", who.player,
              who.address);
}

void journal_left(Journal *journal, LogFields who, CloseReason reason, uint64_t now_ms)
{
    who.event = "left";
    who.reason = journal_leave_reason(reason);
    log_about(journal->log, visit_level(journal, now_ms), &who, "left (%s): `%s` from %s",
              who.reason, who.player, who.address);
}

void journal_refused(Journal *journal, LogFields who, CloseReason reason, const char *text,
                     uint64_t now_ms)
{
    who.event = "refused";
    who.reason = close_reason_name(reason);
    LogLevel level = ration_take(&journal->refusals[reason], JOURNAL_REFUSALS_AT_ONCE,
                                 JOURNAL_REFUSAL_EVERY_MS, now_ms);
    if (who.player)
        log_about(journal->log, level, &who, "refused (%s): `%s` from %s: %s", who.reason,
                  who.player, who.address, text);
    else
        log_about(journal->log, level, &who, "refused (%s): %s: %s", who.reason, who.address, text);
}

/* How many were left out, if it is time to say so. Otherwise 0. */
static uint64_t take_left_out(const Journal *journal, Ration *ration, uint64_t now_ms)
{
    uint64_t count = ration->left_out;
    if (!count || now_ms - ration->first_left_out_ms < JOURNAL_SUMMARY_AFTER_MS)
        return 0;
    ration->left_out = 0;
    return journal->log && journal->log->least > LOG_DEBUG ? count : 0;
}

void journal_summarise(Journal *journal, uint64_t now_ms)
{
    LogFields fields = {.event = "suppressed"};
    uint64_t count = take_left_out(journal, &journal->visits, now_ms);
    if (count)
        log_about(journal->log, LOG_INFO, &fields,
                  "%" PRIu64 " more joins and leaves were not logged", count);
    for (uint32_t reason = 0; reason < CLOSE_REASON_COUNT; reason++) {
        fields.reason = close_reason_name(reason);
        count = take_left_out(journal, &journal->refusals[reason], now_ms);
        if (count)
            log_about(journal->log, LOG_INFO, &fields,
                      "%" PRIu64 " more refusals (%s) were not logged", count, fields.reason);
    }
}
