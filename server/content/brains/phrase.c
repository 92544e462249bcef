#include "content/brains/phrase.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

enum { LINE_LETTERS = 30, MOST_BYTES = 16 << 20 };

const Yaml *phrase_source(const Library *library, const void *part)
{
    uint32_t at = library->origins.count;
    while (at && library->origins.items[at - 1].part != part)
        at--;
    assert(at);
    return library->origins.items[at - 1].source;
}

const Yaml *phrase_expanded(const Library *library, const void *part)
{
    uint32_t at = 0;
    while (at < library->origins.count && library->origins.items[at].part != part)
        at++;
    assert(at < library->origins.count);
    return library->origins.items[at].source;
}

/* Mermaid gives a meaning to most punctuation. */
static void add_plain(Text *out, const char *text)
{
    for (; *text; text++)
        text_add_bytes(out, isalnum((unsigned char)*text) || strchr("_-.$%+", *text) ? text : " ",
                       1);
}

/* A space, or a break once the line is long. A line starts after `>`, `:` or `"`. */
static void add_gap(Text *out)
{
    uint32_t start = out->length;
    while (start && !strchr(">:\"", out->bytes[start - 1]))
        start--;
    text_add(out, out->length - start > LINE_LETTERS ? "<br/>" : " ");
}

static void add_list(Text *out, const Yaml *list, const char *joint)
{
    text_add(out, "%s", list->count > 1 ? "(" : "");
    for (uint32_t i = 0; i < list->count; i++) {
        if (i) {
            text_add(out, "%s", joint);
            add_gap(out);
        }
        phrase_add(out, &list->items[i]);
    }
    text_add(out, "%s", list->count > 1 ? ")" : "");
}

void phrase_add(Text *out, const Yaml *value)
{
    /* An argument that no fragment uses is never compiled, so nothing else has bounded it. */
    if (out->length > MOST_BYTES)
        return;
    const Yaml *either = value->count == 1 ? yaml_get(value, "either") : NULL;
    const Yaml *all = value->count == 1 ? yaml_get(value, "all") : NULL;
    const Yaml *joined = either ? either : all;
    if (joined && joined->type == YAML_LIST) {
        add_list(out, joined, either ? " or" : " and");
        return;
    }
    if (value->type == YAML_LIST) {
        add_list(out, value, ",");
        return;
    }
    add_plain(out, value->text);
    for (uint32_t i = 0; i < value->count; i++) {
        if (i)
            add_gap(out);
        add_plain(out, value->items[i].key);
        text_add(out, "%s", value->items[i].type == YAML_NOTHING ? "" : " ");
        phrase_add(out, &value->items[i]);
    }
}

void phrase_add_conditions(Text *out, const Yaml *when)
{
    uint32_t count;
    const Yaml *conditions = yaml_each(when, &count);
    text_add(out, "%s", count ? "" : "always");
    for (uint32_t i = 0; i < count; i++) {
        text_add(out, "%s", i ? "<br/>and " : "");
        phrase_add(out, &conditions[i]);
    }
}

void phrase_add_brief(Text *out, const Yaml *value)
{
    add_plain(out, value->text);
    if (value->type != YAML_MAP)
        return;
    add_plain(out, value->items[0].key);
    text_add(out, "%s", *value->items[0].text ? " " : "");
    add_plain(out, value->items[0].text);
}
