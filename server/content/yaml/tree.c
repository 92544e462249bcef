#include "content/yaml/tree.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#include "base/digest.h"
#include "base/encoding.h"
#include "base/table.h"
#include "content/inputs.h"
#include "content/maps/source.h"
#include "content/spelling.h"
#include "content/strays.h"
#include "content/yaml/read.h"

/* An alias counts as all that it stands for, so whoever walks the tree has bounded work. */
enum { MOST_VALUES = 500000, MOST_ANCHORS = 2000, MOST_TEXT_MB = 80 };

typedef struct {
    const char *name;
    bool finished;
    Yaml value;
    uint32_t values, height;
    uint64_t bytes;
} Anchor;

typedef ARRAY(Yaml) Values;

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    const char *text, *file;
    Arena *arena;
    Problems *problems;
    ARRAY(Anchor) anchors;
    uint32_t values, deepest;
    uint64_t bytes; /* Of the keys and texts of all values. */
} Reader;

static bool read_value(Reader *reader, Yaml *value, uint32_t depth);

static bool refuse(Reader *reader, const char *why)
{
    problems_error(reader->problems, reader->file, (int)reader->event.start_mark.line + 1, "%s",
                   why);
    return false;
}

static bool indented_with_tab(const char *text, int line)
{
    const char *start = encoding_line(text, line);
    return start[strspn(start, " ")] == '\t';
}

/* The parser may notice one only a line later, or at the end of the file if it closes a quotation.
 * Comments may hold any, and an apostrophe stands within a word. */
static const char *find_lookalike(const char *text, int line)
{
    const char *start = encoding_line(text, line);
    for (const char *at = start; *at && !strchr("#\n", *at); at++)
        if (encoding_lookalike(at) &&
            !(encoding_lookalike(at)->is_quote && at > start && isalpha((unsigned char)at[-1]) &&
              isalpha((unsigned char)at[3])))
            return at;
    return NULL;
}

static const char *advice_on(const char *problem)
{
    static const struct {
        const char *part, *advice;
    } advice[] = {
        {"mapping values", "; check the indentation, and put quotes round text that holds `: `"},
        {"cannot start any token", "; put quotes round text that starts with a symbol"},
        {"expected ':'", "; a key needs a colon and a space after it"},
        {"expected key", "; check the indentation"},
        {"'-' indicator", "; check the indentation"},
        {"expected ','", "; is a comma or a closing bracket missing?"},
        {"end of stream", "; is a closing quote missing?"},
        {"escape", "; write a path with / or in single quotes"},
        {"hexdecimal", "; write a path with / or in single quotes"},
    };
    for (size_t i = 0; i < COUNT_OF(advice); i++)
        if (strstr(problem, advice[i].part))
            return advice[i].advice;
    return "";
}

static void report_syntax(Reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    const char *problem = parser->problem ? parser->problem : "it cannot be parsed";
    int line = (int)parser->problem_mark.line + 1;
    int start = (int)parser->context_mark.line + 1;
    const char *odd = find_lookalike(reader->text, line - 1);
    if (!odd)
        odd = find_lookalike(reader->text, line);
    if (!odd && parser->context)
        odd = find_lookalike(reader->text, start);
    if (parser->error == YAML_READER_ERROR)
        problems_error(reader->problems, reader->file,
                       encoding_line_of(reader->text, reader->text + parser->problem_offset),
                       "this is not plain text in UTF-8 (%s); save it as UTF-8", problem);
    else if (indented_with_tab(reader->text, line))
        problems_error(reader->problems, reader->file, line,
                       "this line is indented with a tab; YAML takes only spaces");
    else if (odd)
        problems_error(reader->problems, reader->file, encoding_line_of(reader->text, odd),
                       "this line has %s (bad YAML: %s)", encoding_lookalike(odd)->advice, problem);
    else if (strncmp(encoding_line(reader->text, line), "```", 3) == 0)
        problems_error(reader->problems, reader->file, line,
                       "this line is a Markdown fence and not YAML; remove it");
    else if (parser->context && start != line)
        problems_error(reader->problems, reader->file, line, "bad YAML: %s, %s from line %d%s",
                       problem, parser->context, start, advice_on(problem));
    else
        problems_error(reader->problems, reader->file, line, "bad YAML: %s%s", problem,
                       advice_on(problem));
}

static bool advance(Reader *reader)
{
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event))
        return true;
    report_syntax(reader);
    return false;
}

static bool count_values(Reader *reader, uint32_t values, uint32_t depth)
{
    reader->values += values;
    reader->deepest = MAX(reader->deepest, depth);
    if (depth > YAML_MAX_DEPTH)
        return refuse(reader, "this is nested too deeply; the limit is 96 levels");
    if (reader->values > MOST_VALUES)
        return refuse(reader, "the file holds more than 500000 values, counting what its aliases "
                              "stand for; split it");
    return true;
}

static bool count_bytes(Reader *reader, uint64_t bytes)
{
    reader->bytes += bytes;
    return reader->bytes <= (uint64_t)MOST_TEXT_MB << 20 ||
           refuse(reader, "the file holds more than 80 MB of text, counting what its aliases "
                          "stand for; split it");
}

static bool read_alias(Reader *reader, Yaml *value, uint32_t depth)
{
    Unknown unknown = {.wrong = (const char *)reader->event.data.alias.anchor};
    for (uint32_t i = reader->anchors.count; i-- > 0;) {
        const Anchor *anchor = &reader->anchors.items[i];
        if (strcmp(anchor->name, unknown.wrong) != 0)
            continue;
        if (!anchor->finished)
            return refuse(reader, "this alias is inside its own anchor, so it would never end");
        const char *key = value->key;
        *value = anchor->value;
        value->key = key;
        return count_values(reader, anchor->values, depth + anchor->height) &&
               count_bytes(reader, anchor->bytes + strlen(key));
    }
    for (uint32_t i = 0; i < reader->anchors.count; i++)
        unknown_offer(&unknown, reader->anchors.items[i].name);
    unknown_report(&unknown, "anchor", value, reader->problems);
    return false;
}

/* YAML takes a lookalike as part of the text. That is right within a sentence, but not where a
 * plain one would have opened a quotation, parted two things or been trimmed. */
static const Lookalike *misread_lookalike(const char *text)
{
    for (const char *at = text; *at; at++) {
        const Lookalike *odd = encoding_lookalike(at);
        if (odd && at == text)
            return odd;
        if (odd && !odd->is_quote && (strchr(":,", at[-1]) || strchr("#", at[strlen(odd->bytes)])))
            return odd;
    }
    return NULL;
}

static bool read_scalar(Reader *reader, Yaml *value)
{
    const char *text = (const char *)reader->event.data.scalar.value;
    yaml_scalar_style_t style = reader->event.data.scalar.style;
    if (strlen(text) != reader->event.data.scalar.length)
        return refuse(reader, "text cannot hold a zero byte");
    value->quoted = style != YAML_PLAIN_SCALAR_STYLE;
    const Lookalike *odd = value->quoted ? NULL : misread_lookalike(text);
    if (odd) {
        problems_error(reader->problems, reader->file, value->line,
                       "this line has %s, or put the whole text in straight quotes", odd->advice);
        return false;
    }
    if (!count_bytes(reader, reader->event.data.scalar.length))
        return false;
    value->line += style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE;
    if (!value->quoted && (!*text || !strcmp(text, "~") || !strcasecmp(text, "null")))
        return true;
    value->type = YAML_SCALAR;
    value->text = spelling_compose(reader->arena, text);
    return true;
}

static void keep_items(Reader *reader, Yaml *value, YamlType type, Values *items)
{
    value->type = type;
    value->items = arena_copy(reader->arena, items->items, items->count, sizeof(Yaml));
    value->count = items->count;
    free(items->items);
}

static bool read_list(Reader *reader, Yaml *list, uint32_t depth)
{
    Values items = {0};
    bool fine = advance(reader);
    while (fine && reader->event.type != YAML_SEQUENCE_END_EVENT) {
        Yaml item = {.key = list->key};
        fine = read_value(reader, &item, depth + 1) && advance(reader);
        item.key_line = item.line;
        ARRAY_PUSH(items, item);
    }
    keep_items(reader, list, YAML_LIST, &items);
    return fine;
}

typedef struct {
    Values values;
    Table by_key; /* A key's digest, to its place in `values`. */
} Members;

/* Returns the member that already has its key, or else adds it and returns NULL. */
static const Yaml *add_member(Members *members, const Yaml *member)
{
    uint64_t digest = digest_bytes(0, member->key, strlen(member->key));
    uint32_t at;
    while (members->values.count && table_get(&members->by_key, digest, &at)) {
        if (strcmp(members->values.items[at].key, member->key) == 0)
            return &members->values.items[at];
        digest++;
    }
    table_put(&members->by_key, digest, members->values.count);
    ARRAY_PUSH(members->values, *member);
    return NULL;
}

static void merge_members(Reader *reader, Members *members, const Yaml *merge)
{
    uint32_t count;
    const Yaml *maps = yaml_each(merge, &count);
    for (uint32_t i = 0; i < count; i++)
        if (yaml_is_map(&maps[i], reader->problems))
            for (uint32_t j = 0; j < maps[i].count; j++)
                add_member(members, &maps[i].items[j]);
}

static bool read_member(Reader *reader, Yaml *member, uint32_t depth)
{
    int line = (int)reader->event.start_mark.line + 1;
    Yaml key = {.key = ""};
    if (!read_value(reader, &key, depth))
        return false;
    if (key.type != YAML_SCALAR)
        return refuse(reader, "a key must be text; is there a stray colon or bracket?");
    *member = (Yaml){.key = key.text};
    if (!advance(reader) || !read_value(reader, member, depth))
        return false;
    member->key_line = line;
    if (member->type == YAML_NOTHING)
        member->line = line;
    return advance(reader);
}

static bool read_map(Reader *reader, Yaml *map, uint32_t depth)
{
    Members members = {0};
    Yaml merge = {0};
    bool fine = advance(reader);
    while (fine && reader->event.type != YAML_MAPPING_END_EVENT) {
        Yaml member;
        fine = read_member(reader, &member, depth + 1);
        if (!fine)
            break;
        bool merges = strcmp(member.key, "<<") == 0;
        const Yaml *first = merges ? (merge.key ? &merge : NULL) : add_member(&members, &member);
        if (first)
            yaml_key_error(&member, reader->problems,
                           "`%.60s` is given twice, first on line %d; remove one", member.key,
                           first->key_line);
        else if (merges)
            merge = member;
    }
    merge_members(reader, &members, &merge);
    table_free(&members.by_key);
    keep_items(reader, map, YAML_MAP, &members.values);
    return fine;
}

static bool read_contents(Reader *reader, Yaml *value, uint32_t depth)
{
    if (!count_values(reader, 1, depth) || !count_bytes(reader, strlen(value->key)))
        return false;
    if (reader->event.type == YAML_SCALAR_EVENT)
        return read_scalar(reader, value);
    if (reader->event.type == YAML_SEQUENCE_START_EVENT)
        return read_list(reader, value, depth);
    return read_map(reader, value, depth);
}

static bool read_anchored(Reader *reader, const char *name, Yaml *value, uint32_t depth)
{
    uint32_t at = reader->anchors.count;
    if (at == MOST_ANCHORS)
        return refuse(reader, "the file has more than 2000 anchors; split it");
    ARRAY_PUSH(reader->anchors, (Anchor){.name = arena_copy_text(reader->arena, name)});
    uint32_t values = reader->values;
    uint32_t deepest = reader->deepest;
    uint64_t bytes = reader->bytes;
    reader->deepest = depth;
    bool fine = read_contents(reader, value, depth);
    Anchor *anchor = &reader->anchors.items[at];
    anchor->finished = true;
    anchor->value = *value;
    anchor->values = reader->values - values;
    anchor->bytes = reader->bytes - bytes;
    anchor->height = reader->deepest - depth;
    reader->deepest = MAX(reader->deepest, deepest);
    return fine;
}

/* Starts on the value's first event and ends on its last. Only `key` is already set. */
static bool read_value(Reader *reader, Yaml *value, uint32_t depth)
{
    const yaml_event_t *event = &reader->event;
    value->file = reader->file;
    value->line = value->key_line = (int)event->start_mark.line + 1;
    value->text = "";
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(reader, value, depth);
    const yaml_char_t *anchor = event->data.scalar.anchor;
    const yaml_char_t *tag = event->data.scalar.tag;
    if (event->type == YAML_SEQUENCE_START_EVENT) {
        anchor = event->data.sequence_start.anchor;
        tag = event->data.sequence_start.tag;
    } else if (event->type == YAML_MAPPING_START_EVENT) {
        anchor = event->data.mapping_start.anchor;
        tag = event->data.mapping_start.tag;
    }
    if (tag)
        return refuse(reader, "`!` starts a YAML tag, and tags have no meaning here; remove it, "
                              "or put the text in quotes");
    return anchor ? read_anchored(reader, (const char *)anchor, value, depth)
                  : read_contents(reader, value, depth);
}

static bool read_stream(Reader *reader, Yaml *top)
{
    if (!advance(reader))
        return false;
    while (advance(reader)) {
        if (reader->event.type == YAML_STREAM_END_EVENT)
            return true;
        int line = (int)reader->event.start_mark.line + 1;
        Yaml document = {.key = ""};
        if (!advance(reader) || !read_value(reader, &document, 0) || !advance(reader))
            return false;
        if (document.type == YAML_NOTHING)
            continue;
        if (top->type != YAML_NOTHING) {
            problems_error(reader->problems, reader->file, line,
                           "a second YAML document starts here; remove the `---`");
            return false;
        }
        *top = document;
    }
    return false;
}

/* libyaml ends a line at these and most editors do not, so the rest of a comment would count. */
static const char *find_unseen_break(const char *text)
{
    static const char *const breaks[] = {"\xc2\x85", "\u2028", "\u2029"};
    const char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(breaks); i++)
        found = strstr(text, breaks[i]);
    return found;
}

const Yaml *yaml_from_text(const char *text, const char *file, Arena *arena, Problems *problems)
{
    const char *unseen = find_unseen_break(text);
    if (unseen) {
        problems_error(problems, file, encoding_line_of(text, unseen),
                       "this line has a word processor's line break, which editors may not show; "
                       "type it again");
        return NULL;
    }
    Reader reader = {.text = text, .arena = arena, .problems = problems};
    reader.file = arena_copy_text(arena, file);
    if (!yaml_parser_initialize(&reader.parser))
        abort(); /* Out of memory. */
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text, strlen(text));
    Yaml *top = ARENA_NEW(arena, Yaml, 1);
    *top = (Yaml){.file = reader.file, .line = 1, .key_line = 1, .key = "", .text = ""};
    uint32_t errors = problems->errors;
    read_stream(&reader, top);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    free(reader.anchors.items);
    return problems->errors == errors ? top : NULL;
}

const Yaml *yaml_load(const char *path, Arena *arena, Problems *problems)
{
    Source source;
    inputs_note(problems, path);
    const char *why = source_read(path, &source);
    const Yaml *top = NULL;
    if (!why)
        top = yaml_from_text(text_get(&source.text), path, arena, problems);
    else if (strcmp(why, "it is empty") == 0)
        top = yaml_from_text("", path, arena, problems);
    else
        problems_error(problems, path, 0, "cannot read this file: %s%s", why,
                       strays_hint(path, arena, problems));
    text_free(&source.text);
    return top;
}

const Yaml *yaml_get(const Yaml *map, const char *key)
{
    if (map && map->type == YAML_MAP)
        for (uint32_t i = 0; i < map->count; i++)
            if (strcmp(map->items[i].key, key) == 0)
                return &map->items[i];
    return NULL;
}

const Yaml *yaml_each(const Yaml *value, uint32_t *count)
{
    if (value && value->type == YAML_LIST) {
        *count = value->count;
        return value->items;
    }
    *count = value && value->type != YAML_NOTHING;
    return value;
}
