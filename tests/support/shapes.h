/* shapes.h: looking into JSON. */
#pragma once
#include <jansson.h>

/* What stands at a path such as "squad.members.0.kind". It fails the test if nothing does. */
json_t *json_at(const json_t *root, const char *path);
double json_number_at(const json_t *root, const char *path);
const char *json_text_at(const json_t *root, const char *path);
/* The first object of a list whose member has this text, or NULL. */
json_t *json_with(const json_t *list, const char *member, const char *text);

/* `expected` is JSON with ' for ". */
#define assert_json(value, expected) test_assert_json((value), (expected), __FILE__, __LINE__)
void test_assert_json(const json_t *value, const char *expected, const char *file, int line);
