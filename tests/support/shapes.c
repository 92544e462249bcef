#include "support/shapes.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "support/test.h"

json_t *json_at(const json_t *root, const char *path)
{
    json_t *value = (json_t *)root;
    for (const char *part = path; value && *part; part += *part == '.') {
        size_t length = strcspn(part, ".");
        value = json_is_array(value) ? json_array_get(value, strtoul(part, NULL, 10))
                                     : json_object_getn(value, part, length);
        part += length;
    }
    if (!value)
        fail_msg("no `%s` in %.2000s", path, json_dumps(root, JSON_ENCODE_ANY));
    return value;
}

double json_number_at(const json_t *root, const char *path)
{
    assert_true(json_is_number(json_at(root, path)));
    return json_number_value(json_at(root, path));
}

const char *json_text_at(const json_t *root, const char *path)
{
    assert_true(json_is_string(json_at(root, path)));
    return json_string_value(json_at(root, path));
}

json_t *json_with(const json_t *list, const char *member, const char *text)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *found = json_string_value(json_object_get(json_array_get(list, i), member));
        if (found && strcmp(found, text) == 0)
            return json_array_get(list, i);
    }
    return NULL;
}

void test_assert_json(const json_t *value, const char *expected, const char *file, int line)
{
    char *text = memory_copy_text(expected);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *wanted = json_loads(text, JSON_DECODE_ANY, NULL);
    if (!json_equal(value, wanted))
        fail_msg("%s:%d: expected %s, found %s", file, line, text,
                 json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT));
    json_decref(wanted);
    free(text);
}
