/* brain.c: a kind's brain, as the interpreter runs it. */
#include "admin/internal.h"
#include "admin/reads/trees.h"

typedef struct {
    const Defs *defs;
    const Brain *brain;
    uint32_t nodes; /* So far. Trees are described in the order of trees_list. */
} Outline;

/* Frees the text. */
static json_t *text_json(Text *text)
{
    json_t *value = text->length ? json_string(text_get(text)) : json_null();
    text_free(text);
    return value;
}

static json_t *words_json(const Outline *outline, const BrainNode *node)
{
    Text text = {0};
    trees_add_words(&text, outline->defs, outline->brain, node);
    return text_json(&text);
}

static json_t *argument_json(const Outline *outline, const BrainArg *number)
{
    Text text = {0};
    trees_add_number(&text, outline->defs, outline->brain, number);
    return text_json(&text);
}

static json_t *phrases_json(const Outline *outline, BrainNodes nodes)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < nodes.count; i++)
        json_array_append_new(list, words_json(outline, &nodes.items[i]));
    return list;
}

/* What a transition's `why` calls each of them. */
static json_t *reasons_json(const Outline *outline, BrainNodes conditions)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < conditions.count; i++)
        json_array_append_new(list,
                              json_string(outline->defs->reasons.items[conditions.items[i].yes]));
    return list;
}

static const char *type_of(const Word *word)
{
    if (word->run)
        return "action";
    return word->test ? "condition" : "effect";
}

static json_t *node_json(Outline *outline, const BrainNode *node, const char *label)
{
    if (!node)
        return json_null();
    const Word *word = node->word;
    json_t *children = json_array();
    json_t *object = json_pack("{si ss ss so ss? so}", "id", (int)outline->nodes++, "word",
                               word->name, "type", type_of(word), "text", words_json(outline, node),
                               "label", label, "children", children);
    for (uint32_t i = 0; word->params[i].name; i++) {
        BrainNodes under = trees_children(node, i);
        for (uint32_t j = 0; j < under.count; j++)
            json_array_append_new(
                children, node_json(outline, &under.items[j], i ? word->params[i].name : NULL));
    }
    return object;
}

static json_t *state_name_json(const Outline *outline, uint8_t state)
{
    if (state == STATE_HOME)
        return json_string("home");
    StateId name = state == STATE_NONE ? NO_ID : outline->brain->states[state].name;
    return name == NO_ID ? json_null() : json_string(outline->defs->states.items[name]);
}

/* A state stands for those inside it. */
static json_t *limits_json(const Outline *outline, uint64_t states)
{
    if (states == UINT64_MAX)
        return NULL;
    json_t *list = json_array();
    for (uint8_t i = 0; i < outline->brain->state_count; i++) {
        uint8_t parent = outline->brain->states[i].parent;
        if (states >> i & 1 && (parent == STATE_NONE || !(states >> parent & 1)))
            json_array_append_new(list, state_name_json(outline, i));
    }
    return list;
}

static json_t *rule_json(Outline *outline, const BrainRule *rule)
{
    const Brain *brain = outline->brain;
    uint8_t to = rule->to == STATE_HOME && !brain->home.count ? brain->initial : rule->to;
    json_t *object = json_object();
    member_set(object, "name",
               rule->name == NO_ID ? NULL : json_string(outline->defs->reasons.items[rule->name]));
    member_set(object, "from", limits_json(outline, rule->from));
    member_set(object, "when", phrases_json(outline, rule->when));
    member_set(object, "why", reasons_json(outline, rule->when));
    member_set(object, "then", phrases_json(outline, rule->then));
    member_set(object, "to", state_name_json(outline, to));
    member_set(object, "cooldown", argument_json(outline, &rule->cooldown));
    if (rule->work)
        member_set(object, "work", node_json(outline, rule->work, NULL));
    if (rule->time_scale.form != ARG_ABSENT)
        member_set(object, "time_scale", argument_json(outline, &rule->time_scale));
    return object;
}

static json_t *rules_json(Outline *outline, BrainRules rules)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < rules.count; i++)
        json_array_append_new(list, rule_json(outline, &rules.items[i]));
    return list;
}

static json_t *state_json(Outline *outline, uint8_t index)
{
    const BrainState *state = &outline->brain->states[index];
    json_t *object = json_object();
    member_set(object, "name", state_name_json(outline, index));
    member_set(object, "parent", state_name_json(outline, state->parent));
    member_set(object, "initial", state_name_json(outline, state->initial));
    member_set(object, "mood", json_string(mood_name(state->mood)));
    member_set(object, "enter", phrases_json(outline, state->enter));
    member_set(object, "exit", phrases_json(outline, state->exit));
    member_set(object, "work", node_json(outline, state->work, NULL));
    member_set(object, "reactions", rules_json(outline, state->reactions));
    member_set(object, "transitions", rules_json(outline, state->transitions));
    return object;
}

static json_t *settings_json(const Kind *kind)
{
    json_t *object = json_object();
    for (uint32_t i = 0; i < KIND_NUMBER_COUNT; i++) {
        const NumberInfo *info = kind_number_info((KindNumber)i);
        if (info->roles & 1U << ROLE_CREATURE)
            member_set(object, info->name, fix_json(kind->numbers[i]));
    }
    for (uint32_t i = 0; i < kind->brain->setting_count; i++)
        member_set(object, kind->brain->settings[i].name,
                   fix_json(kind->numbers[KIND_NUMBER_COUNT + i]));
    return object;
}

static json_t *brain_json(const Reading *reading, const Kind *kind)
{
    const Brain *brain = kind->brain;
    Outline outline = {.defs = reading->defs, .brain = brain};
    bool bare = brain->states[0].name == NO_ID;
    json_t *states = json_array();
    for (uint8_t i = 0; !bare && i < brain->state_count; i++)
        json_array_append_new(states, state_json(&outline, i));
    json_t *object = json_pack("{sI ss ss so so so}", "content", (json_int_t)reading->content,
                               "kind", kind->name, "name", brain->name, "initial",
                               state_name_json(&outline, brain->initial), "settings",
                               settings_json(kind), "states", states);
    member_set(object, "tree", node_json(&outline, bare ? brain->states[0].work : NULL, NULL));
    member_set(object, "home", rules_json(&outline, brain->home));
    member_set(object, "any", rules_json(&outline, brain->any));
    member_set(object, "reactions", rules_json(&outline, brain->reactions));
    member_set(object, "interrupts", rules_json(&outline, brain->interrupts));
    member_set(object, "modifiers", rules_json(&outline, brain->modifiers));
    member_set(object, "group_rules", rules_json(&outline, brain->group_rules));
    return object;
}

static Answer describe_brain(Request *request, const Reading *reading, void *copy)
{
    (void)copy;
    KindId id = defs_find_kind(reading->defs, request->part);
    if (id == NO_ID || !reading->defs->kinds.items[id].brain)
        return answer_error(HTTP_NOT_FOUND,
                            "no creature is of the kind `%.64s`; the catalogue lists the kinds",
                            request->part);
    return answer_json(HTTP_OK, brain_json(reading, &reading->defs->kinds.items[id]));
}

static Answer get_brain(Request *request)
{
    return reading_answer(request, NULL, describe_brain, NULL);
}

const AdminRoute brain_routes[] = {
    {"GET", "/api/worlds/WORLD/brains/*", get_brain, false},
    {0},
};
