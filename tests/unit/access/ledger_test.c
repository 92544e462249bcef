/* The ledger against a plain model of itself and of what Redis was sent. */
#include <stdlib.h>
#include <string.h>

#include "access/ledger.h"
#include "base/rng.h"
#include "support/test.h"

enum { KEYS = 40 };

static LedgerDigest digest(uint32_t number)
{
    LedgerDigest made = {0};
    memcpy(made.bytes, &number, sizeof number);
    return made;
}

static void send_cut(Ledger *ledger, bool whole, uint64_t stored[KEYS])
{
    LedgerLines lines = {0};
    ledger_cut(ledger, whole, &lines);
    if (whole)
        memset(stored, 0, KEYS * sizeof *stored);
    for (uint32_t i = 0; i < lines.count; i++)
        stored[lines.items[i].key.bytes[0]] = lines.items[i].until;
    free(lines.items);
    assert_int_equal(ledger->changed, 0);
}

static void redis_ends_up_with_just_what_counts(void **state)
{
    (void)state;
    Rng rng = rng_stream(test_seed(1), 0);
    Ledger ledger = {0};
    uint64_t model[KEYS] = {0}, stored[KEYS] = {0};
    for (uint64_t now = 1; now < 5000; now++) {
        uint32_t key = rng_below(&rng, KEYS), roll = rng_below(&rng, 10);
        if (roll < 6) {
            model[key] = now + 1 + rng_below(&rng, 60);
            ledger_put(&ledger, (LedgerLine){.key = digest(key), .until = model[key]});
        } else if (roll < 9) {
            model[key] = 0;
            ledger_remove(&ledger, digest(key));
        } else {
            ledger_sweep(&ledger, now);
            send_cut(&ledger, key < 4, stored);
        }
        for (uint32_t i = 0; i < KEYS; i++) {
            const LedgerLine *line = ledger_find(&ledger, digest(i), now);
            assert_int_equal(line ? line->until : 0, model[i] > now ? model[i] : 0);
            if (roll == 9)
                assert_int_equal(stored[i], line ? line->until : 0);
        }
    }
    ledger_free(&ledger);
}

static void an_outage_of_any_length_takes_bounded_memory(void **state)
{
    (void)state;
    Ledger ledger = {0};
    for (uint32_t now = 1; now < 10000; now++) {
        ledger_put(&ledger, (LedgerLine){.key = digest(now), .until = now + 10});
        ledger_sweep(&ledger, now);
    }
    assert_int_equal(ledger.rows.count, 10);
    ledger_free(&ledger);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(redis_ends_up_with_just_what_counts),
        cmocka_unit_test(an_outage_of_any_length_takes_bounded_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
