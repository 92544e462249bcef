/* read.h: strict readers for YAML values.
 *
 * Each returns true and writes `out` when the value is good, and reports it when it is not.
 * A NULL value returns false and reports nothing, so an optional key takes one line:
 *
 *     yaml_number(yaml_get(top, "within"), 0, FIX(64), &within, problems);
 */
#pragma once
#include "base/text.h"
#include "content/yaml/tree.h"
#include "grid/grid.h"

#define YAML_LONGEST_NAME 48

/* An error at the value's line, or at its key's. The password of any URL in it is left out. */
void yaml_error(const Yaml *value, Problems *problems, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void yaml_key_error(const Yaml *value, Problems *problems, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* "`speed` must be WANTED, not a list". Returns false. */
bool yaml_mismatch(const Yaml *value, const char *wanted, Problems *problems);

/* The names that would have been right, gathered to report one that is not. */
typedef struct {
    const char *wrong;
    ARRAY(const char *) known; /* Borrowed. */
} Unknown;

void unknown_offer(Unknown *unknown, const char *name);
/* "unknown WHAT `helth`; did you mean `health`?", or with nothing close, a list of the choices.
 * It is placed at the key if that is the wrong text, or else at the value. Frees the list. */
void unknown_report(Unknown *unknown, const char *what, const Yaml *where, Problems *problems);

/* These two take YAML_NOTHING as empty. */
static inline bool yaml_is_map(const Yaml *value, Problems *problems)
{
    return value && (value->type == YAML_MAP || value->type == YAML_NOTHING ||
                     yaml_mismatch(value, "a mapping (key: value)", problems));
}

static inline bool yaml_is_list(const Yaml *value, Problems *problems)
{
    return value && (value->type == YAML_LIST || value->type == YAML_NOTHING ||
                     yaml_mismatch(value, "a list ([a, b], or a dash before each)", problems));
}

/* A mapping with no key but `keys`, which end with NULL. Reports every other. */
bool yaml_check_keys(const Yaml *map, const char *const *keys, Problems *problems);
/* As yaml_get, and reports a key that is missing. */
const Yaml *yaml_require(const Yaml *map, const char *key, Problems *problems);

/* 2.5, -1, .5, 1e3 or 30%, rounded to the nearest Fix. */
bool yaml_number(const Yaml *value, Fix least, Fix most, Fix *out, Problems *problems);
bool yaml_whole(const Yaml *value, int64_t least, int64_t most, int64_t *out, Problems *problems);
bool yaml_seed(const Yaml *value, uint64_t *out, Problems *problems);
/* true or false; also yes, no, on and off. */
bool yaml_flag(const Yaml *value, bool *out, Problems *problems);
/* Any scalar. The text belongs to the tree. */
bool yaml_text(const Yaml *value, const char **out, Problems *problems);
/* Letters, digits, `_` and `-`, starting with a letter. */
bool yaml_name(const Yaml *value, const char **out, Problems *problems);
/* The index of one of `choices`, which end with NULL. */
bool yaml_choice(const Yaml *value, const char *const *choices, int *out, Problems *problems);
/* [x, y], on a map of that size. */
bool yaml_cell(const Yaml *value, int32_t width, int32_t height, Cell *out, Problems *problems);
/* east, south_west and the like, or degrees clockwise from east. */
bool yaml_facing(const Yaml *value, Angle *out, Problems *problems);
extern const char *const compass_points[9]; /* Clockwise from east. They end with NULL. */
/* A path, taken from the folder of the file that holds it. */
bool yaml_path(const Yaml *value, Arena *arena, const char **out, Problems *problems);

/* Checks the key of a mapping's value as yaml_name would. */
bool yaml_key_is_name(const Yaml *value, Problems *problems);
