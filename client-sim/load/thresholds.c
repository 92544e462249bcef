#include "load/thresholds.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "load/figure.h"
#include "load/report.h"

/* The longer first. */
static const struct {
    const char *sign;
    bool if_less, if_equal, if_greater;
} relations[] = {{"<=", true, true, false}, {">=", false, true, true}, {"==", false, true, false},
                 {"!=", true, false, true}, {"<", true, false, false}, {">", false, false, true}};

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " ");
}

/* Returns how many bytes it takes, or 0. */
static size_t read_limit(const char *text, double *limit)
{
    size_t size = strcspn(text, " ");
    if (*skip_spaces(text + size))
        return 0;
    *limit = size == 4 && strncmp(text, "true", size) == 0;
    if (*limit == 1 || (size == 5 && strncmp(text, "false", size) == 0))
        return size;
    char *end = NULL;
    *limit = strtod(text, &end);
    return end == text + size && isfinite(*limit) ? size : 0;
}

bool thresholds_add(Thresholds *thresholds, const char *text, Text *error)
{
    Threshold added = {0};
    const char *name = skip_spaces(text);
    size_t name_size = strcspn(name, "<>=! "), kind = 0;
    const char *sign = skip_spaces(name + name_size);
    while (kind < COUNT_OF(relations) &&
           strncmp(sign, relations[kind].sign, strlen(relations[kind].sign)) != 0)
        kind++;
    if (!text_is_printable(text, strlen(text)) || strlen(text) >= sizeof added.name) {
        text_add(error, "it takes up to %zu bytes of printable UTF-8", sizeof added.name - 1);
        return false;
    }
    if (name_size == 0 || kind == COUNT_OF(relations)) {
        text_add(error,
                 "`%s` is not a threshold: write a name, one of < <= > >= == != and a number, in "
                 "quotes for the shell, as in 'input_latency_ms.p99<120'",
                 text);
        return false;
    }
    const char *limit = skip_spaces(sign + strlen(relations[kind].sign));
    size_t limit_size = read_limit(limit, &added.limit);
    if (limit_size == 0) {
        text_add(error, "`%s` must end in a number with no unit, as in '%.*s%s120'", text,
                 (int)name_size, name, relations[kind].sign);
        return false;
    }
    memcpy(added.name, name, name_size);
    snprintf(added.text, sizeof added.text, "%.*s%s%.*s", (int)name_size, name,
             relations[kind].sign, (int)limit_size, limit);
    added.if_less = relations[kind].if_less;
    added.if_equal = relations[kind].if_equal;
    added.if_greater = relations[kind].if_greater;
    ARRAY_PUSH(*thresholds, added);
    return true;
}

static bool is_figure(const json_t *value)
{
    return json_is_number(value) || json_is_boolean(value) || json_is_null(value);
}

/* A name may also have been given without the objects that hold it. */
static void offer_names(const json_t *object, const char *prefix, Arena *arena,
                        Suggestion *suggestion, const char **same_key)
{
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)object, key, value) {
        const char *path = arena_format(arena, "%s%s", prefix, key);
        if (json_is_object(value))
            offer_names(value, arena_format(arena, "%s.", path), arena, suggestion, same_key);
        if (is_figure(value) && strcmp(path, suggestion->wrong) != 0)
            suggestion_offer(suggestion, path);
        if (is_figure(value) && *prefix && !*same_key && strcmp(key, suggestion->wrong) == 0)
            *same_key = path;
    }
}

static void suggest(const char *name, const json_t *report, Text *error)
{
    Arena arena = {0};
    Suggestion suggestion = {.wrong = name};
    const char *same_key = NULL;
    offer_names(report, "", &arena, &suggestion, &same_key);
    text_add(error, "the report has no number `%s`; ", name);
    if (same_key || suggestion.best)
        text_add(error, "did you mean `%s`?", same_key ? same_key : suggestion.best);
    else
        text_add(error, "a name is a key of the JSON report, such as `input_latency_ms.p99`");
    arena_free(&arena);
}

static void list_members(const char *name, int size, const json_t *group, Text *error)
{
    text_add(error, "`%s` is not a number; after `%.*s.` put one of", name, size, name);
    const char *key, *between = " ";
    json_t *value;
    json_object_foreach ((json_t *)group, key, value) {
        text_add(error, "%s%s", between, key);
        between = ", ";
    }
}

static bool begins(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* These are null where a text was not given. */
static bool is_unset_text(const char *name)
{
    return strcmp(name, "world") == 0 || strcmp(name, "admin") == 0;
}

static bool check_name(const char *name, const json_t *report, Text *error)
{
    const json_t *value = figure_find(report, name);
    char holder[sizeof((Threshold *)0)->name];
    const char *dot = json_is_object(value) ? NULL : strrchr(name, '.');
    int size = dot ? (int)(dot - name) : (int)strlen(name);
    snprintf(holder, sizeof holder, "%.*s", size, name);
    const json_t *group = figure_find(report, holder);
    if ((value || group) && report_needs_admin(name) && !*figure_text(report, "admin"))
        text_add(error, "`%s` comes from the server's admin port: add --admin HOST:PORT", name);
    else if (begins(name, "churn") && json_is_null(group))
        text_add(error, "`%s` needs --stay", name);
    else if ((is_figure(value) && !is_unset_text(name)) || begins(name, "worlds."))
        return true; /* Which worlds there are is known only afterwards. */
    else if (json_object_size(group))
        list_members(name, size, group, error);
    else
        suggest(name, report, error);
    return false;
}

bool thresholds_check_names(const Thresholds *thresholds, const json_t *report, Text *error)
{
    for (uint32_t i = 0; i < thresholds->count; i++)
        if (!check_name(thresholds->items[i].name, report, error))
            return false;
    return true;
}

static bool judge(const Threshold *threshold, const json_t *report, json_t *verdicts)
{
    double value = figure_number(report, threshold->name);
    bool held = (threshold->if_less && value < threshold->limit) ||
                (threshold->if_equal && value == threshold->limit) ||
                (threshold->if_greater && value > threshold->limit);
    json_array_append_new(verdicts, json_pack("{ss ss sf so sb}", "require", threshold->text,
                                              "name", threshold->name, "limit", threshold->limit,
                                              "value", figure_real(value), "passed", held));
    return held;
}

bool thresholds_judge(const Thresholds *thresholds, json_t *report)
{
    static const Threshold implied[] = {{"failed==0", "failed", .if_equal = true},
                                        {"dropped==0", "dropped", .if_equal = true}};
    json_t *verdicts = json_array();
    bool passed = true, named[COUNT_OF(implied)] = {0};
    for (uint32_t i = 0; i < thresholds->count; i++) {
        passed &= judge(&thresholds->items[i], report, verdicts);
        for (size_t k = 0; k < COUNT_OF(implied); k++)
            named[k] |= strcmp(thresholds->items[i].name, implied[k].name) == 0;
    }
    for (size_t k = 0; k < COUNT_OF(implied); k++)
        passed &= named[k] || judge(&implied[k], report, verdicts);
    json_object_set_new(report, "thresholds", verdicts);
    json_object_set_new(report, "passed", json_boolean(passed));
    return passed;
}
