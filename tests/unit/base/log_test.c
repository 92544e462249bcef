#include "base/log.h"

#include <jansson.h>
#include <string.h>

#include "base/rng.h"
#include "support/test.h"

static void keep(void *taker, LogLevel level, const Text *line)
{
    (void)level;
    text_clear(taker);
    text_add_bytes(taker, line->bytes, line->length);
}

static void any_bytes_make_one_line_of_json_and_printable_ones_come_back(void **state)
{
    (void)state;
    static const char *const pieces[] = {"\"", "\\",     "\xc3\xa9", "\xf0\x9f\x90\xba",
                                         "%",  "\\u0000"};
    Rng rng = rng_stream(test_seed(1), 0);
    Text line = {0}, name = {0};
    Log log = {.format = LOG_JSON, .take = keep, .taker = &line};
    for (int round = 0; round < 5000; round++, text_clear(&name)) {
        for (uint32_t left = rng_below(&rng, 8); left; left--) {
            if (rng_below(&rng, 2))
                text_add(&name, "%s", pieces[rng_below(&rng, sizeof pieces / sizeof *pieces)]);
            else
                text_add(&name, "%c", (int)(1 + rng_below(&rng, 255)));
        }
        const char *text = text_get(&name), *player, *message;
        log_about(&log, LOG_WARNING, &(LogFields){.player = text}, "%s", text);
        assert_ptr_equal(strchr(text_get(&line), '\n'), line.bytes + line.length - 1);
        json_t *object = json_loads(line.bytes, 0, NULL);
        assert_int_equal(json_unpack(object, "{ss ss}", "player", &player, "message", &message), 0);
        assert_int_equal(json_object_size(object), 4);
        assert_string_equal(player, message);
        assert_int_equal(strlen(player), name.length);
        assert_int_equal(strcmp(player, text) == 0, text_is_printable(text, name.length));
        json_decref(object);
    }
    text_free(&line);
    text_free(&name);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_bytes_make_one_line_of_json_and_printable_ones_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
