#include <string.h>

#include "base/memory.h"
#include "store/url.h"
#include "support/test.h"

static void each_part_of_a_url_is_read(void **state)
{
    (void)state;
    static const struct {
        const char *text, *shown, *user, *password;
        uint32_t database;
    } urls[] = {
        {"redis://cache", "cache:6379", "", "", 0},
        {"REDIS://cache:7000/", "cache:7000", "", "", 0},
        {"redis://:pw@127.0.0.1:1/15", "127.0.0.1:1", "", "pw", 15},
        {"redis://pw@cache", "cache:6379", "", "pw", 0},
        {"redis://a%3Ab:p%40%2f:w@d@cache?db=2", "cache:6379", "a:b", "p@/:w@d", 2},
        {"redis://[::1]:7000/3", "[::1]:7000", "", "", 3},
        {"unix:///run/my%20redis@1.sock", "/run/my redis@1.sock", "", "", 0},
        {"unix://me:pw@/run/redis.sock?db=4", "/run/redis.sock", "me", "pw", 4},
    };
    for (size_t i = 0; i < COUNT_OF(urls); i++) {
        RedisUrl url;
        assert_true(redis_url_parse(urls[i].text, &url, &(Text){0}));
        assert_string_equal(url.shown, urls[i].shown);
        assert_string_equal(url.user, urls[i].user);
        assert_string_equal(url.password, urls[i].password);
        assert_int_equal(url.database, urls[i].database);
    }
}

static void a_url_may_name_several_seeds(void **state)
{
    (void)state;
    RedisUrl url;
    assert_true(redis_url_parse("redis://me:p,w@one,[::1]:7001,three:7002/0", &url, &(Text){0}));
    assert_string_equal(url.password, "p,w");
    assert_string_equal(url.shown, "one:6379,...");
    assert_int_equal(url.seed_count, 3);
    assert_string_equal(redis_node_name(&url.seeds[1]).text, "[::1]:7001");
    assert_string_equal(redis_node_name(&url.seeds[2]).text, "three:7002");
}

static void a_wrong_url_is_explained_and_never_quoted(void **state)
{
    (void)state;
    char long_path[200] = "unix:///";
    memset(long_path + strlen(long_path), 'a', 107);
    const char *const urls[][2] = {
        {"hunter2", "must start with redis://"},
        {"rediss://:hunter2@cache", "TLS"},
        {"redis://:hunter2@", "no host"},
        {"redis://me:hunter2", "port"},
        {"redis://one,", "no host"},
        {"redis://one,,two", "no host"},
        {"redis://one,two:x", "port"},
        {"redis://:hunter2@one,redis://:hunter2@two", "after one redis://"},
        {"redis://a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q", "at most 16"},
        {"redis://cache:0", "port"},
        {"redis://cache:65536", "port"},
        {"redis://[::1", "has no `]`"},
        {"redis://hunter2:12/34@cache", "%2F"},
        {"redis://:hunter2%@cache", "two hex digits"},
        {"redis://:hunter2%00@cache", "%00"},
        {"redis://cache/one", "database"},
        {"redis://cache/99999999999999999999", "database"},
        {"redis://cache?password=hunter2", "only `db=NUMBER`"},
        {"unix://redis.sock", "full path"},
        {long_path, "107 bytes"},
    };
    for (size_t i = 0; i < COUNT_OF(urls); i++) {
        RedisUrl url;
        Text error = {0};
        assert_false(redis_url_parse(urls[i][0], &url, &error));
        assert_contains(text_get(&error), urls[i][1]);
        assert_null(strstr(text_get(&error), "hunter2"));
        text_free(&error);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_part_of_a_url_is_read),
        cmocka_unit_test(a_url_may_name_several_seeds),
        cmocka_unit_test(a_wrong_url_is_explained_and_never_quoted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
