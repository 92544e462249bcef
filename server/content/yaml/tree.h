/* tree.h: a YAML file as a tree in which every value knows its file and line.
 *
 * It takes UTF-8 or UTF-16 with any line ends, anchors and `<<` merges. It refuses repeated keys,
 * tags, a second document, and aliases that loop or multiply past reason. */
#pragma once
#include "content/problems.h"

#define YAML_MAX_DEPTH 96

typedef enum { YAML_NOTHING, YAML_SCALAR, YAML_LIST, YAML_MAP } YamlType;

typedef struct Yaml {
    YamlType type; /* YAML_NOTHING: an empty value, `~` or `null`. */
    bool quoted;   /* In quotes, or a block. */
    /* For a value from outside any file, `file` says where it came from and the lines are 0. */
    const char *file;
    int line;         /* Where the value starts. For a `|` block: the line of its first row. */
    int key_line;     /* Where its key is written, or `line` when it has none. */
    const char *key;  /* An item of a list has the list's, for messages. "" at the top. */
    const char *text; /* "" unless it is a scalar. */
    const struct Yaml *items; /* A list's items or a mapping's values, in the file's order. */
    uint32_t count;
} Yaml;

/* The tree lives in the arena. NULL after reporting an error. An empty file is YAML_NOTHING. */
const Yaml *yaml_load(const char *path, Arena *arena, Problems *problems);
const Yaml *yaml_from_text(const char *text, const char *file, Arena *arena, Problems *problems);

/* NULL when `map` is NULL, is not a mapping, or lacks the key. */
const Yaml *yaml_get(const Yaml *map, const char *key);

/* Where one value may stand for a list of one: the list's items, the value itself, or none for
 * NULL and YAML_NOTHING. */
const Yaml *yaml_each(const Yaml *value, uint32_t *count);
