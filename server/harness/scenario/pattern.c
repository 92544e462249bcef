#include "harness/scenario/pattern.h"

#include <stdlib.h>
#include <string.h>

typedef struct Filter {
    uint32_t field;
    enum { BY_RANGE, BY_ITEMS, BY_REASONS, BY_WHO, BY_STATE, BY_CHOICE, BY_PART, BY_NULL } by;
    Range range;
    ItemRanges items;
    Who who;
    Choices choices;
    const char *part;
} Filter;

static bool is(const char *text, const char *word)
{
    return strcmp(text, word) == 0;
}

/* The values that a field of text can have. */
static Names field_choices(const Defs *defs, const char *field)
{
    static const char *const deeds[] = {"bang", "open", "close", "lock", "unlock"};
    Names names = {0};
    for (size_t i = 0; is(field, "did") && i < COUNT_OF(deeds); i++)
        ARRAY_PUSH(names, deeds[i]);
    for (uint32_t i = 0; is(field, "name") && i < defs->cues.count; i++)
        ARRAY_PUSH(names, defs->cues.items[i]);
    for (uint32_t i = 0; is(field, "item") && i < defs->items.count; i++)
        ARRAY_PUSH(names, defs->items.items[i].name);
    for (uint32_t i = 0; is(field, "kind") && i < defs->kinds.count; i++)
        ARRAY_PUSH(names, defs->kinds.items[i].name);
    for (uint32_t i = 0; is(field, "rule") && i < defs->reasons.count; i++)
        ARRAY_PUSH(names, defs->reasons.items[i]);
    for (uint32_t i = 0; is(field, "flag") && i < defs->flags.count; i++)
        ARRAY_PUSH(names, defs->flags.items[i]);
    for (uint32_t i = 0; is(field, "flag") && i < defs->player_flags.count; i++)
        ARRAY_PUSH(names, defs->player_flags.items[i]);
    for (ItemCause i = 0; is(field, "cause") && i < CAUSE_COUNT; i++)
        ARRAY_PUSH(names, cause_name(i));
    for (ActionType i = 0; is(field, "action") && i < ACTION_COUNT; i++)
        ARRAY_PUSH(names, action_name(i));
    for (Outcome i = 0; is(field, "outcome") && i < OUTCOME_COUNT; i++)
        ARRAY_PUSH(names, outcome_name(i));
    return names;
}

static Filter read_filter(const Reader *reader, const Yaml *value, FieldType type)
{
    const char *key = value->key;
    const Names *reasons = &reader->defs->reasons;
    if (type == FIELD_NUMBER)
        return (Filter){.by = BY_RANGE, .range = read_range(reader, value)};
    if (type == FIELD_ITEMS)
        return (Filter){.by = BY_ITEMS, .items = read_item_ranges(reader, value)};
    if (type == FIELD_WORDS)
        return (Filter){.by = BY_REASONS,
                        .choices =
                            read_choices(reader, value, "reason", reasons->items, reasons->count)};
    const char *part = "";
    if (is(key, "text")) {
        yaml_text(value, &part, reader->problems);
        return (Filter){.by = BY_PART, .part = part};
    }
    if (is(key, "by") || is(key, "hit") || is(key, "player"))
        return (Filter){.by = BY_WHO, .who = read_who(reader, value, WHO_MAY_BE_NOBODY)};
    if (is(key, "from") && (value->type == YAML_NOTHING || is(value->text, "none")))
        return (Filter){.by = BY_NULL};
    if (is(key, "from") || is(key, "to"))
        return (Filter){.by = BY_STATE, .choices = read_states(reader, value)};
    Names known = field_choices(reader->defs, key);
    Choices choices = read_choices(reader, value, key, known.items, known.count);
    free(known.items);
    return (Filter){.by = BY_CHOICE, .choices = choices};
}

/* Samples are left out: facts ask about those. */
static bool read_event(const Reader *reader, const Yaml *value, TraceEvent *out)
{
    const char *names[TRACE_EVENT_COUNT] = {0};
    for (TraceEvent event = TRACE_SAMPLE + 1; event < TRACE_EVENT_COUNT; event++)
        names[event - 1] = trace_form(event)->name;
    int choice = 0;
    if (!yaml_choice(value, names, &choice, reader->problems))
        return false;
    *out = (TraceEvent)(choice + 1);
    return true;
}

Pattern pattern_read(const Reader *reader, const Yaml *map, const char *state_key,
                     const char *const *own_keys)
{
    Pattern pattern = {.event = TRACE_STATE};
    if (state_key)
        pattern.enters = read_states(reader, yaml_get(map, state_key));
    else if (!read_event(reader, yaml_get(map, "event"), &pattern.event))
        return pattern;
    const Yaml *who = yaml_get(map, "who");
    pattern.of_world = who && is(who->text, CAST_WORLD);
    pattern.who = read_who(reader, pattern.of_world ? NULL : who, WHO_MAY_BE_CORPSE);

    const char *keys[TRACE_MAX_FIELDS + 16] = {"who", state_key ? state_key : "event"};
    size_t key_count = 2;
    while (*own_keys)
        keys[key_count++] = *own_keys++;
    const TraceForm *form = trace_form(pattern.event);
    Filter *filters = ARENA_NEW(reader->arena, Filter, TRACE_MAX_FIELDS);
    /* `never` is also about a state that they are already in, which no field could narrow. */
    bool has_fields = !state_key || !is(state_key, "never");
    for (uint32_t i = 0; has_fields && form->fields[i].name; i++) {
        keys[key_count++] = form->fields[i].name;
        const Yaml *value = yaml_get(map, form->fields[i].name);
        if (!value)
            continue;
        filters[pattern.filter_count] = read_filter(reader, value, form->fields[i].type);
        filters[pattern.filter_count++].field = i;
    }
    yaml_check_keys(map, keys, reader->problems);
    pattern.filters = filters;
    return pattern;
}

static bool gives_reasons(const Defs *defs, const TraceValue *value, Choices wanted)
{
    for (uint32_t i = 0; i < wanted.count; i++) {
        bool given = false;
        for (uint8_t j = 0; j < value->word_count; j++)
            given |= is(defs->reasons.items[value->words[j]], wanted.items[i]);
        if (!given)
            return false;
    }
    return true;
}

static bool filter_passes(const Filter *filter, const Scene *scene, const TraceValue *value)
{
    switch (filter->by) {
    case BY_RANGE:
        return range_holds(filter->range, value->number);
    case BY_ITEMS:
        return item_ranges_hold(filter->items, scene->world, value->items);
    case BY_REASONS:
        return gives_reasons(scene->world->defs, value, filter->choices);
    case BY_WHO:
        return who_includes_name(filter->who, scene, value->text);
    case BY_STATE:
        return states_include(filter->choices, value->text);
    case BY_CHOICE:
        return choices_include(filter->choices, value->text);
    case BY_PART:
        return value->text && strstr(value->text, filter->part);
    case BY_NULL:
        break;
    }
    return !value->text;
}

static bool enters(Choices states, const TraceLine *line)
{
    const char *from = line->values[TRACE_STATE_FROM].text, *to = line->values[TRACE_STATE_TO].text;
    for (uint32_t i = 0; i < states.count; i++)
        if (state_within(to, states.items[i]) &&
            (!state_within(from, states.items[i]) || is(to, states.items[i])))
            return true;
    return false;
}

bool pattern_matches(const Pattern *pattern, const Scene *scene, const TraceLine *line)
{
    if (line->event != pattern->event ||
        (pattern->of_world && !(line->who && is(line->who, CAST_WORLD))) ||
        (pattern->enters.count && !enters(pattern->enters, line)) ||
        (pattern->who.count && !who_includes_name(pattern->who, scene, line->who)))
        return false;
    for (uint32_t i = 0; i < pattern->filter_count; i++) {
        const Filter *filter = &pattern->filters[i];
        if (!filter_passes(filter, scene, &line->values[filter->field]))
            return false;
    }
    return true;
}
