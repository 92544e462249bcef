#include "content/maps/tiled/node.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "base/encoding.h"
#include "content/spelling.h"

static const char *folded_copy(Trees *trees, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = ARENA_NEW(&trees->arena, char, size);
    text_fold(copy, size, text);
    return copy;
}

Node *node_add(Trees *trees, Node *parent, const char *tag, const char *file, int line)
{
    Node *node = ARENA_NEW(&trees->arena, Node, 1);
    *node = (Node){.text = "", .file = file, .line = line, .parent = parent};
    node->tag = folded_copy(trees, tag);
    trees->node_count++;
    if (parent) {
        *(parent->last ? &parent->last->next : &parent->first) = node;
        parent->last = node;
    }
    return node;
}

void node_set(Trees *trees, Node *node, const char *name, const char *value)
{
    Attribute *attribute = ARENA_NEW(&trees->arena, Attribute, 1);
    attribute->name = folded_copy(trees, name);
    attribute->value = spelling_compose(&trees->arena, value);
    trees->attribute_count++;
    attribute->next = node->attributes;
    node->attributes = attribute;
}

bool node_fits(Trees *trees, int depth, const char *file, int line)
{
    if (depth > NODE_MOST_DEPTH) {
        problems_error(trees->problems, file, line, "groups or elements nest more than %d deep",
                       NODE_MOST_DEPTH);
        return false;
    }
    if (trees->node_count > NODE_MOST_COUNT) {
        problems_error(trees->problems, file, line, "the map has more than %d elements",
                       NODE_MOST_COUNT);
        return false;
    }
    if (trees->attribute_count > NODE_MOST_ATTRIBUTES) {
        problems_error(trees->problems, file, line, "the map has more than %d attributes",
                       NODE_MOST_ATTRIBUTES);
        return false;
    }
    return true;
}

/* About the bytes that it takes as XML. */
static uint64_t weight_of(const Node *node)
{
    enum { ELEMENT_BYTES = 32 };
    uint64_t bytes = ELEMENT_BYTES + strlen(node->text);
    for (const Attribute *at = node->attributes; at; at = at->next)
        bytes += strlen(at->name) + strlen(at->value);
    for (const Node *child = node->first; child; child = child->next)
        bytes += weight_of(child);
    return bytes;
}

bool node_reuse(Trees *trees, const Node *used, const Node *user)
{
    const uint64_t most = (uint64_t)NODE_MOST_REUSED_MB << 20;
    if (trees->reused_bytes > most)
        return false;
    trees->reused_bytes += used ? weight_of(used) : 0;
    if (trees->reused_bytes > most)
        NODE_ERROR(trees->problems, user,
                   "the map's tilesets, templates and tiles come to more than %d MB, counted at "
                   "each use",
                   NODE_MOST_REUSED_MB);
    return trees->reused_bytes <= most;
}

void node_report_syntax(Trees *trees, const Source *source, const char *file, int line,
                        const char *what)
{
    const char *text = text_get(&source->text);
    const char *fault = spelling_first_fault(text);
    const Lookalike *odd = encoding_find_lookalike(encoding_line(text, line));
    if (fault && encoding_line_of(text, fault) == line)
        problems_error(trees->problems, file, line,
                       "%s; this line is not UTF-8, so save it as UTF-8", what);
    else
        problems_error(trees->problems, file, line, "%s%s%s", what, odd ? "; this line has " : "",
                       odd ? odd->advice : "");
}

bool node_is(const Node *node, const char *tag)
{
    return node && strcmp(node->tag, tag) == 0;
}

const Node *node_child(const Node *node, const char *tag)
{
    const Node *child = node ? node->first : NULL;
    while (child && !node_is(child, tag))
        child = child->next;
    return child;
}

const char *node_text(const Node *node, const char *name)
{
    for (const Attribute *at = node ? node->attributes : NULL; at; at = at->next) {
        if (strcmp(at->name, name) == 0)
            return at->value;
    }
    return "";
}

const char *node_class(const Node *node)
{
    const char *name = node_text(node, "class");
    return *name ? name : node_text(node, "type");
}

const Node *node_first_property(const Node *node)
{
    return node_child(node_child(node, "properties"), "property");
}

const Node *node_property(const Node *node, const char *name)
{
    const Node *property = node_first_property(node);
    while (property && !same_word(node_text(property, "name"), name))
        property = property->next;
    return property;
}

const char *property_value(const Node *property)
{
    const char *value = node_text(property, "value");
    /* TMX writes a value of several lines as the element's text. */
    return *value || !property || property->first ? value : property->text;
}

static bool only_spaces(const char *text)
{
    return text[strspn(text, " \t\r\n")] == '\0';
}

bool parse_number(const char *text, const char **end, double *value)
{
    char *stop;
    *value = strtod(text, &stop);
    if (end)
        *end = stop;
    return stop != text && (end || only_spaces(stop)) && *value >= -1e9 && *value <= 1e9;
}

bool parse_whole(const char *text, int64_t least, int64_t most, int64_t *value)
{
    /* Read as a real, since some tools write 3 as 3.0. */
    char *stop;
    double real = strtod(text, &stop);
    if (stop == text || !only_spaces(stop) || !(real >= (double)least && real <= (double)most))
        return false;
    *value = (int64_t)real;
    return (double)*value == real;
}

bool parse_truth(const char *text, bool *value)
{
    *value = same_word(text, "true") || same_word(text, "yes") || strcmp(text, "1") == 0;
    return *value || same_word(text, "false") || same_word(text, "no") || strcmp(text, "0") == 0;
}

int64_t node_whole(Problems *problems, const Node *node, const char *name, int64_t usual,
                   int64_t least, int64_t most)
{
    const char *text = node_text(node, name);
    int64_t value = usual;
    if (!node || !*text || parse_whole(text, least, most, &value))
        return value;
    NODE_ERROR(problems, node,
               "the %s's `%s` is `%.40s`, but must be a whole number from %" PRId64 " to %" PRId64,
               node->tag, name, text, least, most);
    return usual;
}

double node_number(Problems *problems, const Node *node, const char *name, double usual)
{
    const char *text = node_text(node, name);
    double value = usual;
    if (!node || !*text || parse_number(text, NULL, &value))
        return value;
    NODE_ERROR(problems, node, "the %s's `%s` is `%.40s`, but must be a number from -1e9 to 1e9",
               node->tag, name, text);
    return usual;
}

static const char *skip_partings(const char *text)
{
    for (;;) {
        text += strspn(text, "_- \t");
        const Lookalike *odd = encoding_lookalike(text);
        if (!odd)
            return text;
        text += strlen(odd->bytes);
    }
}

bool same_word(const char *a, const char *b)
{
    for (;; a++, b++) {
        a = skip_partings(a);
        b = skip_partings(b);
        if (tolower((unsigned char)*a) != tolower((unsigned char)*b))
            return false;
        if (!*a)
            return true;
    }
}

uint64_t text_key(const char *text)
{
    return digest_bytes(1, text, strlen(text));
}

const char *hint(Trees *trees, const Suggestion *suggestion, const char *otherwise)
{
    if (!suggestion->best)
        return otherwise;
    return arena_format(&trees->arena, "; did you mean `%s`?", suggestion->best);
}
