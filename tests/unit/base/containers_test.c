#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/rng.h"
#include "base/table.h"
#include "support/test.h"

enum { KEYS = 200 };

/* They include 0, and differ in the high half alone as well as in the low. */
static uint64_t key_of(uint32_t number)
{
    return (uint64_t)(number / 10) << 40 | number % 10;
}

/* In the model, 0 is absent. */
static void assert_table_is(const Table *table, const uint32_t model[KEYS])
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < KEYS; i++) {
        uint32_t value = 0;
        assert_int_equal(table_get(table, key_of(i), &value), model[i] != 0);
        assert_int_equal(value, model[i]);
        count += model[i] != 0;
    }
    assert_int_equal(table->count, count);
}

static void a_table_behaves_like_a_plain_array(void **state)
{
    (void)state;
    Rng rng = rng_stream(test_seed(1), 0);
    for (uint32_t keys = 4; keys <= KEYS; keys += 14) {
        Table table = {0};
        uint32_t model[KEYS] = {0};
        for (uint32_t step = 1; step < 1500; step++) {
            uint32_t number = rng_below(&rng, keys);
            uint32_t choice = rng_below(&rng, 500);
            if (choice == 0) {
                table_clear(&table);
                memset(model, 0, sizeof model);
            } else if (choice < 200) {
                table_remove(&table, key_of(number));
                model[number] = 0;
            } else {
                table_put(&table, key_of(number), step);
                model[number] = step;
            }
            assert_table_is(&table, model);
        }
        table_free(&table);
        assert_false(table_get(&table, 0, NULL));
    }
}

static void an_array_keeps_its_items_as_it_grows(void **state)
{
    (void)state;
    ARRAY(uint32_t) squares = {0};
    for (uint32_t i = 0; i < 1000; i++)
        ARRAY_PUSH(squares, squares.count * i);
    ARRAY_RESERVE(squares, 50000);
    assert_int_equal(squares.count, 1000);
    assert_true(squares.capacity >= 50000);
    for (uint32_t i = 0; i < 1000; i++)
        assert_int_equal(squares.items[i], i * i);
    free(squares.items);
}

static void arena_blocks_are_zeroed_aligned_and_apart(void **state)
{
    (void)state;
    Rng rng = rng_stream(test_seed(2), 0);
    Arena arena = {0};
    uint8_t *blocks[100];
    size_t sizes[100];
    for (int i = 0; i < 100; i++) {
        sizes[i] = rng_below(&rng, i % 10 ? 3000 : 100000);
        blocks[i] = ARENA_NEW(&arena, uint8_t, sizes[i]);
        assert_int_equal((uintptr_t)blocks[i] % alignof(max_align_t), 0);
        for (size_t at = 0; at < sizes[i]; at++)
            blocks[i][at] += (uint8_t)(i + 1);
    }
    for (int i = 0; i < 100; i++)
        for (size_t at = 0; at < sizes[i]; at++)
            assert_int_equal(blocks[i][at], i + 1);
    assert_non_null(arena_copy(&arena, NULL, 0, 8));
    assert_string_equal(arena_format(&arena, "%s %d", arena_copy_text(&arena, "den"), 7), "den 7");
    arena_free(&arena);
    assert_null(arena.newest);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_behaves_like_a_plain_array),
        cmocka_unit_test(an_array_keeps_its_items_as_it_grows),
        cmocka_unit_test(arena_blocks_are_zeroed_aligned_and_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
