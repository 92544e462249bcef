#include "store/nodes.h"
#include "support/test.h"

static void a_redirect_names_a_node_or_is_refused(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"MOVED 3999 10.0.0.2:6381", "10.0.0.2:6381"},
        {"ASK 0 redis-2.redis:6379", "redis-2.redis:6379"},
        {"MOVED 1 :6380", "teller:6380"},
        {"MOVED 1 fd00::2:6380", "[fd00::2]:6380"},
        {"MOVED 1 [fd00::2]:6380", "[fd00::2]:6380"},
        {"MOVED 1 ?:6380", NULL},
        {"MOVED 1 host:0", NULL},
        {"MOVED 1 host:65536", NULL},
        {"MOVED 1 host:80x", NULL},
        {"MOVED 1 host", NULL},
        {"MOVED", NULL},
    };
    const RedisNode teller = {"teller", 1};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        RedisNode node;
        assert_int_equal(nodes_read_redirect(cases[i][0], &teller, &node), cases[i][1] != NULL);
        if (cases[i][1])
            assert_string_equal(redis_node_name(&node).text, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_redirect_names_a_node_or_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
