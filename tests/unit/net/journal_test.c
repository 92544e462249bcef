#include "net/journal.h"

#include <string.h>

#include "support/test.h"

static void keep(void *taker, LogLevel level, const Text *line)
{
    (void)level;
    text_add_bytes(taker, line->bytes, line->length);
}

static int count(const Text *lines, const char *part)
{
    int found = 0;
    const char *end = text_get(lines) + lines->length;
    for (const char *at = text_get(lines), *next; at < end; at = next + 1) {
        next = memchr(at, '\n', (size_t)(end - at));
        found += memmem(at, (size_t)(next - at), part, strlen(part)) != NULL;
    }
    return found;
}

static const LogFields eve = {.world = "wilds", .player = "Eve", .address = "127.0.0.1:5"};

static void a_flood_of_refusals_is_rationed_and_hides_no_other(void **state)
{
    (void)state;
    Text lines = {0};
    Journal journal = {.log = &(Log){.least = LOG_INFO, .take = keep, .taker = &lines}};
    for (uint64_t ms = 1000; ms < 10000; ms++) {
        journal_refused(&journal, eve, CLOSE_DENIED, "No.", ms);
        journal_summarise(&journal, ms);
    }
    journal_refused(&journal, (LogFields){.address = "127.0.0.1:6"}, CLOSE_FULL, "Full.", 10000);
    journal_joined(&journal, eve, 10000);
    assert_int_equal(count(&lines, "refused (denied): `Eve`"), JOURNAL_REFUSALS_AT_ONCE + 1);
    assert_int_equal(count(&lines, "info refused (full): 127.0.0.1:6: Full."), 1);
    assert_int_equal(count(&lines, "info wilds: joined: `Eve` from 127.0.0.1:5"), 1);
    assert_int_equal(count(&lines, "not logged"), 0);
    journal_summarise(&journal, 12000);
    journal_summarise(&journal, 99000);
    assert_int_equal(count(&lines, "not logged"), 1);
    assert_int_equal(count(&lines, "info 8979 more refusals (denied) were not logged"), 1);
    text_free(&lines);
}

static void a_full_server_may_come_and_go_but_not_for_ever(void **state)
{
    (void)state;
    static const struct {
        LogLevel least;
        int logged, summaries;
    } cases[] = {{LOG_INFO, 4000, 1}, {LOG_DEBUG, 5000, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Text lines = {0};
        Journal journal = {.log = &(Log){.least = cases[i].least, .take = keep, .taker = &lines}};
        for (int visit = 0; visit < 5000; visit++) {
            journal_joined(&journal, eve, 1000);
            journal_left(&journal, eve, CLOSE_TIMEOUT, 1000);
        }
        journal_summarise(&journal, UINT64_MAX);
        assert_int_equal(count(&lines, "left (timeout)"), cases[i].logged);
        assert_int_equal(count(&lines, " 2000 more joins and leaves"), cases[i].summaries);
        text_free(&lines);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flood_of_refusals_is_rationed_and_hides_no_other),
        cmocka_unit_test(a_full_server_may_come_and_go_but_not_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
