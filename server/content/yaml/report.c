/* report.c: the messages of read.h. */
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "content/yaml/read.h"

enum { MOST_CHOICES_LISTED = 24 };

/* A mistyped line can put a Redis URL where any message may quote it. */
static void add_without_password(Text *out, const char *message)
{
    const char *scheme = strstr(message, "://");
    if (!scheme) {
        text_add(out, "%s", message);
        return;
    }
    const char *rest = strrchr(scheme, '`');
    text_add(out, "%.*s://...%s", (int)(scheme - message), message, rest ? rest : "");
}

__attribute__((format(printf, 4, 0))) static void
report(const Yaml *value, int line, Problems *problems, const char *format, va_list arguments)
{
    Text message = {0};
    Text shown = {0};
    text_add_list(&message, format, arguments);
    add_without_password(&shown, text_get(&message));
    for (uint32_t i = 0; i < shown.length; i++)
        if ((unsigned char)shown.bytes[i] < ' ')
            shown.bytes[i] = ' ';
    problems_error(problems, value->file, line, "%s", text_get(&shown));
    text_free(&message);
    text_free(&shown);
}

void yaml_error(const Yaml *value, Problems *problems, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(value, value->line, problems, format, arguments);
    va_end(arguments);
}

void yaml_key_error(const Yaml *value, Problems *problems, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(value, value->key_line, problems, format, arguments);
    va_end(arguments);
}

bool yaml_mismatch(const Yaml *value, const char *wanted, Problems *problems)
{
    Text text = {0};
    if (*value->key)
        text_add(&text, "`%.80s` must be %s, ", value->key, wanted);
    else
        text_add(&text, "this must be %s, ", wanted);
    if (value->type == YAML_SCALAR)
        text_add(&text, "not `%.60s`", value->text);
    else if (value->type == YAML_NOTHING)
        text_add(&text, "but it is empty");
    else
        text_add(&text, "not a %s", value->type == YAML_LIST ? "list" : "mapping");
    const Lookalike *lookalike = encoding_find_lookalike(value->text);
    if (lookalike && !lookalike->is_quote)
        text_add(&text, "; it has %s", lookalike->advice);
    yaml_error(value, problems, "%s", text_get(&text));
    text_free(&text);
    return false;
}

void unknown_offer(Unknown *unknown, const char *name)
{
    ARRAY_PUSH(unknown->known, name);
}

static void add_advice(Text *text, const Unknown *unknown)
{
    Suggestion suggestion = {.wrong = unknown->wrong};
    for (uint32_t i = 0; i < unknown->known.count; i++)
        suggestion_offer(&suggestion, unknown->known.items[i]);
    const char *colon = strchr(unknown->wrong, ':');
    const Lookalike *lookalike = encoding_find_lookalike(unknown->wrong);
    if (lookalike && !lookalike->is_quote) {
        text_add(text, "; it has %s", lookalike->advice);
    } else if (colon && colon[1] != ' ') {
        text_add(text, "; put a space after the colon");
    } else if (suggestion.best) {
        text_add(text, "; did you mean `%s`?", suggestion.best);
    } else if (unknown->known.count == 0) {
        text_add(text, "; there are none");
    } else {
        for (uint32_t i = 0; i < MIN(unknown->known.count, MOST_CHOICES_LISTED); i++)
            text_add(text, "%s%s", i ? ", " : "; choose from ", unknown->known.items[i]);
        if (unknown->known.count > MOST_CHOICES_LISTED)
            text_add(text, " and %u more", unknown->known.count - MOST_CHOICES_LISTED);
    }
}

void unknown_report(Unknown *unknown, const char *what, const Yaml *where, Problems *problems)
{
    Text text = {0};
    text_add(&text, "unknown %s `%.80s`", what, unknown->wrong);
    add_advice(&text, unknown);
    if (strcmp(where->key, unknown->wrong) == 0)
        yaml_key_error(where, problems, "%s", text_get(&text));
    else
        yaml_error(where, problems, "%s", text_get(&text));
    text_free(&text);
    free(unknown->known.items);
    *unknown = (Unknown){0};
}
