/* node.h: a Tiled file as a tree in the shape of TMX. XML and JSON both fill it, so everything
 * that gives a map its meaning is written once.
 *
 * Tile numbers that a file lists one by one, as <tile> elements or in a JSON array, become CSV. */
#pragma once
#include "content/maps/source.h"
#include "content/problems.h"

enum {
    NODE_MOST_DEPTH = 100,
    NODE_MOST_COUNT = 2000000,
    NODE_MOST_ATTRIBUTES = 4000000,
    NODE_MOST_REUSED_MB = 128,
};

typedef struct Attribute {
    const char *name, *value;
    struct Attribute *next;
} Attribute;

typedef struct Node {
    const char *tag, *text, *file;
    int line;
    Attribute *attributes;
    struct Node *parent, *first, *last, *next;
} Node;

/* Holds the trees of a map and of the files that it refers to. */
typedef struct {
    Arena arena;
    uint32_t node_count, attribute_count;
    uint64_t reused_bytes;
    Problems *problems;
} Trees;

/* Both return the root, or NULL after an error. `file` must outlast the tree. */
Node *node_from_xml(Trees *trees, const Source *source, const char *file);
Node *node_from_json(Trees *trees, const Source *source, const char *file);

/* These copy their texts, with tags and names in lower case. `parent` is NULL for a root. */
Node *node_add(Trees *trees, Node *parent, const char *tag, const char *file, int line);
void node_set(Trees *trees, Node *node, const char *name, const char *value);
/* Reports a tree that has outgrown a limit at a node of that depth. */
bool node_fits(Trees *trees, int depth, const char *file, int line);
/* Counts a use of a tileset, a template or a tile, with which a small file could cost without
 * bound. It may be NULL. False, reported at `user`, once the map is over its limit. */
bool node_reuse(Trees *trees, const Node *used, const Node *user);
/* Reports what a parser said, and the cause where that is how the file was saved. */
void node_report_syntax(Trees *trees, const Source *source, const char *file, int line,
                        const char *what);

/* Every query accepts a NULL node, in which it finds nothing. */
bool node_is(const Node *node, const char *tag);
const Node *node_child(const Node *node, const char *tag);
/* An attribute, or "" when there is none. */
const char *node_text(const Node *node, const char *name);
/* `class` or `type`, whichever this version of Tiled wrote. */
const char *node_class(const Node *node);
const Node *node_first_property(const Node *node);
const Node *node_property(const Node *node, const char *name);
const char *property_value(const Node *property);

/* An absent attribute gives `usual`. So does a bad one, after an error. */
int64_t node_whole(Problems *problems, const Node *node, const char *name, int64_t usual,
                   int64_t least, int64_t most);
double node_number(Problems *problems, const Node *node, const char *name, double usual);

/* Finite and within a thousand million. With `end` NULL, nothing may follow the number. */
bool parse_number(const char *text, const char **end, double *value);
bool parse_whole(const char *text, int64_t least, int64_t most, int64_t *value);
bool parse_truth(const char *text, bool *value);
/* Ignores the case of ASCII letters, and what parts the words: "LowCover" is "low_cover". */
bool same_word(const char *a, const char *b);
/* For tables of texts. */
uint64_t text_key(const char *text);

#define NODE_ERROR(problems, node, ...)                                                            \
    problems_error((problems), (node)->file, (node)->line, __VA_ARGS__)
#define NODE_NOTE(problems, node, ...)                                                             \
    problems_note((problems), (node)->file, (node)->line, __VA_ARGS__)

/* "; did you mean `WORD`?", or else `otherwise`. */
const char *hint(Trees *trees, const Suggestion *suggestion, const char *otherwise);
