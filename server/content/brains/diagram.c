#include "content/brains/diagram.h"

#include <string.h>

#include "ai/word.h"
#include "content/brains/phrase.h"

typedef struct {
    const Library *library;
    const Brain *brain;
    Text *out;
    uint32_t boxes; /* Those that are not states, so far. */
} Drawing;

static bool holds_trees(const Param *param)
{
    return param->type == PARAM_TREE || param->type == PARAM_TREES;
}

static const char *whole_name(const Drawing *drawing, uint8_t state)
{
    return drawing->library->defs->states.items[drawing->brain->states[state].name];
}

static const char *own_name(const Drawing *drawing, uint8_t state)
{
    const char *dot = strrchr(whole_name(drawing, state), '.');
    return dot ? dot + 1 : whole_name(drawing, state);
}

static uint8_t resolve_home(const Brain *brain, uint8_t to)
{
    return to == STATE_HOME && !brain->home.count ? brain->initial : to;
}

/* The number keeps it apart from Mermaid's keywords, and from a state of the same name. */
static void add_id(const Drawing *drawing, uint8_t state)
{
    state = resolve_home(drawing->brain, state);
    if (state == STATE_HOME) {
        text_add(drawing->out, "home");
        return;
    }
    for (const char *letter = own_name(drawing, state); *letter; letter++)
        text_add_bytes(drawing->out, *letter == '-' ? "_" : letter, 1);
    text_add(drawing->out, "_%u", state);
}

static void indent(const Drawing *drawing, int depth)
{
    text_add(drawing->out, "%*s", depth * 4, "");
}

static const Yaml *rule_key(const Drawing *drawing, const BrainRule *rule, const char *key)
{
    return yaml_get(phrase_source(drawing->library, rule), key);
}

static void add_state_names(const Drawing *drawing, uint64_t states)
{
    const char *joint = "";
    if (states == UINT64_MAX) {
        text_add(drawing->out, "any state");
        return;
    }
    for (uint8_t i = 0; i < drawing->brain->state_count; i++) {
        uint8_t parent = drawing->brain->states[i].parent;
        if (states >> i & 1 && (parent == STATE_NONE || !(states >> parent & 1))) {
            text_add(drawing->out, "%s%s", joint, whole_name(drawing, i));
            joint = ", ";
        }
    }
}

/* All of an arrow's line but its start. */
static void finish_arrow(const Drawing *drawing, const BrainRule *rule, bool say_from)
{
    text_add(drawing->out, " --> ");
    add_id(drawing, rule->to);
    text_add(drawing->out, " : ");
    phrase_add_conditions(drawing->out, rule_key(drawing, rule, "when"));
    if (say_from && rule->from != UINT64_MAX) {
        text_add(drawing->out, "<br/>while in ");
        add_state_names(drawing, rule->from);
    }
    text_add(drawing->out, "\n");
}

static bool is_plain_list(const Drawing *drawing, const BrainNode *node)
{
    return strcmp(node->word->name, "steps") == 0 &&
           phrase_source(drawing->library, node->args) ==
               phrase_expanded(drawing->library, node->args);
}

/* The top word of its work, and the words right under that. */
static void add_work(const Drawing *drawing, const BrainNode *work)
{
    const Yaml *source = phrase_source(drawing->library, work->args);
    phrase_add_brief(drawing->out, source);
    if (source != phrase_expanded(drawing->library, work->args))
        return;
    for (uint32_t i = 0; work->word->params[i].name; i++) {
        BrainNodes children = work->args[i].nodes;
        if (!holds_trees(&work->word->params[i]))
            continue;
        if (children.count == 1 && is_plain_list(drawing, children.items))
            children = children.items->args[0].nodes;
        for (uint32_t j = 0; j < children.count; j++) {
            text_add(drawing->out, "<br/>· ");
            phrase_add_brief(drawing->out, phrase_source(drawing->library, children.items[j].args));
        }
    }
}

/* Mermaid wants an arrow between siblings inside their parent, and every other at the top. */
static void draw_transitions(const Drawing *drawing, uint8_t scope, int depth)
{
    const Brain *brain = drawing->brain;
    for (uint8_t i = 0; i < brain->state_count; i++) {
        const BrainState *state = &brain->states[i];
        for (uint32_t j = 0; j < state->transitions.count; j++) {
            const BrainRule *rule = &state->transitions.items[j];
            uint8_t to = resolve_home(brain, rule->to);
            bool siblings = to != STATE_HOME && brain->states[to].parent == state->parent;
            if ((siblings ? state->parent : STATE_NONE) != scope)
                continue;
            indent(drawing, depth);
            add_id(drawing, i);
            finish_arrow(drawing, rule, true);
        }
    }
}

static void draw_states(const Drawing *drawing, uint8_t parent, int depth)
{
    const Brain *brain = drawing->brain;
    Text *out = drawing->out;
    for (uint8_t i = 0; i < brain->state_count; i++) {
        const BrainState *state = &brain->states[i];
        if (state->parent != parent)
            continue;
        indent(drawing, depth);
        text_add(out, "state \"%s\" as ", own_name(drawing, i));
        add_id(drawing, i);
        text_add(out, state->initial == STATE_NONE ? "\n" : " {\n");
        if (state->initial != STATE_NONE) {
            draw_states(drawing, i, depth + 1);
            indent(drawing, depth);
            text_add(out, "}\n");
        } else if (state->work) {
            indent(drawing, depth);
            add_id(drawing, i);
            text_add(out, " : ");
            add_work(drawing, state->work);
            text_add(out, "\n");
        }
    }
    indent(drawing, depth);
    text_add(out, "[*] --> ");
    add_id(drawing, parent == STATE_NONE ? brain->initial : brain->states[parent].initial);
    text_add(out, "\n");
    draw_transitions(drawing, parent, depth);
}

/* One dashed box stands for all the states that a rule leaves, in place of an arrow from each. */
static void draw_any(const Drawing *drawing)
{
    BrainRules rules = drawing->brain->any;
    for (uint32_t i = 0; i < rules.count; i++) {
        uint32_t box = 0;
        while (rules.items[box].from != rules.items[i].from)
            box++;
        if (box == i) {
            text_add(drawing->out, "    state \"from ");
            add_state_names(drawing, rules.items[i].from);
            text_add(drawing->out, "\" as any%u\n    class any%u aside\n", box, box);
        }
        text_add(drawing->out, "    any%u", box);
        finish_arrow(drawing, &rules.items[i], false);
    }
}

static void add_interrupt(const Drawing *drawing, const BrainRule *rule)
{
    const Yaml *name = rule_key(drawing, rule, "name");
    text_add(drawing->out, "interrupt%s%s", name ? " " : "", name ? name->text : "");
    if (rule->from != UINT64_MAX) {
        text_add(drawing->out, " in ");
        add_state_names(drawing, rule->from);
    }
    text_add(drawing->out, "<br/>when ");
    phrase_add_conditions(drawing->out, rule_key(drawing, rule, "when"));
}

static void draw_moods(const Drawing *drawing)
{
    static const char *const fills[MOOD_COUNT] = {"#d9ead3", "#fff2cc", "#f4cccc"};
    for (Mood mood = 0; mood < MOOD_COUNT; mood++)
        text_add(drawing->out, "    classDef %s fill:%s,color:#000\n", mood_name(mood),
                 fills[mood]);
    for (uint8_t i = 0; i < drawing->brain->state_count; i++) {
        if (drawing->brain->states[i].initial != STATE_NONE)
            continue;
        text_add(drawing->out, "    class ");
        add_id(drawing, i);
        text_add(drawing->out, " %s\n", mood_name(drawing->brain->states[i].mood));
    }
}

static void draw_machine(const Drawing *drawing)
{
    const Brain *brain = drawing->brain;
    text_add(drawing->out, "stateDiagram-v2\n");
    if (brain->home.count)
        text_add(drawing->out, "    state \"home\" as home\n    class home aside\n");
    draw_states(drawing, STATE_NONE, 1);
    for (uint32_t i = 0; i < brain->home.count; i++) {
        text_add(drawing->out, "    home");
        finish_arrow(drawing, &brain->home.items[i], false);
    }
    draw_any(drawing);
    for (uint32_t i = 0; i < brain->interrupts.count; i++) {
        text_add(drawing->out, "    state \"");
        add_interrupt(drawing, &brain->interrupts.items[i]);
        text_add(drawing->out, "\" as interrupt%u\n    class interrupt%u aside\n", i, i);
    }
    draw_moods(drawing);
    text_add(drawing->out, "    classDef aside fill:none,stroke-dasharray:4\n");
}

static bool is_tree_parameter(const Word *word, const Yaml *source, uint32_t member)
{
    for (uint32_t i = 0; word->params[i].name; i++)
        if (member ? !strcmp(word->params[i].name, source->items[member].key) : i == 0)
            return holds_trees(&word->params[i]);
    return false;
}

/* The word and its arguments, less those that are drawn as its children. */
static void add_node_label(const Drawing *drawing, const BrainNode *node)
{
    const Yaml *source = phrase_source(drawing->library, node->args);
    const Yaml *expanded = phrase_expanded(drawing->library, node->args);
    if (source != expanded) {
        phrase_add_brief(drawing->out, source);
        text_add(drawing->out, " =<br/>");
    }
    Yaml members[WORD_MAX_PARAMS + 1];
    Yaml shown = *expanded;
    shown.items = members;
    shown.count = 0;
    for (uint32_t i = 0; i < expanded->count; i++) {
        if (!is_tree_parameter(node->word, expanded, i))
            members[shown.count++] = expanded->items[i];
        else if (i == 0)
            members[shown.count++] = (Yaml){.key = node->word->name, .text = ""};
    }
    phrase_add(drawing->out, &shown);
}

/* Returns its box's number. A condition is a hexagon, and an effect is round. */
static uint32_t draw_node(Drawing *drawing, const BrainNode *node)
{
    const Word *word = node->word;
    const char *const *shape = word->run    ? (const char *[]){"[", "]"}
                               : word->test ? (const char *[]){"{{", "}}"}
                                            : (const char *[]){"([", "])"};
    uint32_t box = drawing->boxes++;
    text_add(drawing->out, "    n%u%s\"", box, shape[0]);
    add_node_label(drawing, node);
    text_add(drawing->out, "\"%s\n", shape[1]);
    for (uint32_t i = 0; word->params[i].name; i++) {
        BrainNodes children = node->args[i].nodes;
        for (uint32_t j = 0; holds_trees(&word->params[i]) && j < children.count; j++) {
            uint32_t child = draw_node(drawing, &children.items[j]);
            if (children.count > 1)
                text_add(drawing->out, "    n%u -->|%u| n%u\n", box, j + 1, child);
            else if (i > 0)
                text_add(drawing->out, "    n%u -->|%s| n%u\n", box, word->params[i].name, child);
            else
                text_add(drawing->out, "    n%u --> n%u\n", box, child);
        }
    }
    return box;
}

static void draw_tree(Drawing *drawing)
{
    text_add(drawing->out, "flowchart LR\n");
    draw_node(drawing, drawing->brain->states[0].work);
    for (uint32_t i = 0; i < drawing->brain->interrupts.count; i++) {
        const BrainRule *rule = &drawing->brain->interrupts.items[i];
        uint32_t work = draw_node(drawing, rule->work);
        text_add(drawing->out, "    interrupt%u[\"", i);
        add_interrupt(drawing, rule);
        text_add(drawing->out, "\"] -.-> n%u\n", work);
    }
}

void brain_diagram(const Content *content, const Brain *brain, Text *out)
{
    Drawing drawing = {.library = content->library, .brain = brain, .out = out};
    if (brain->states[0].name == NO_ID)
        draw_tree(&drawing);
    else
        draw_machine(&drawing);
}
