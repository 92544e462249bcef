#include "admin/reads/trees.h"

#include <stdlib.h>
#include <string.h>

static bool holds_trees(const Param *param)
{
    return param->type == PARAM_TREE || param->type == PARAM_TREES;
}

BrainNodes trees_children(const BrainNode *node, uint32_t param)
{
    return holds_trees(&node->word->params[param]) ? node->args[param].nodes : (BrainNodes){0};
}

static void list_from(TreeNodes *nodes, const BrainNode *node)
{
    if (!node)
        return;
    ARRAY_PUSH(*nodes, node);
    for (uint32_t i = 0; node->word->params[i].name; i++) {
        BrainNodes children = trees_children(node, i);
        for (uint32_t j = 0; j < children.count; j++)
            list_from(nodes, &children.items[j]);
    }
}

TreeNodes trees_list(const Brain *brain)
{
    TreeNodes nodes = {0};
    for (uint8_t i = 0; i < brain->state_count; i++)
        list_from(&nodes, brain->states[i].work);
    for (uint32_t i = 0; i < brain->interrupts.count; i++)
        list_from(&nodes, brain->interrupts.items[i].work);
    return nodes;
}

void trees_free(TreeNodes *nodes)
{
    free(nodes->items);
}

typedef struct {
    const Defs *defs;
    const Brain *brain;
} Wording;

static void add_node(Text *out, const Wording *wording, const BrainNode *node);

/* Brackets show where an inner word's arguments end. */
static void add_inner(Text *out, const Wording *wording, BrainNodes nodes, const char *joint)
{
    Text inner = {0};
    for (uint32_t i = 0; i < nodes.count; i++) {
        text_add(&inner, "%s", i ? joint : "");
        add_node(&inner, wording, &nodes.items[i]);
    }
    bool plain = !strchr(text_get(&inner), ' ');
    text_add(out, "%s%s%s", plain ? "" : "(", text_get(&inner), plain ? "" : ")");
    text_free(&inner);
}

static void add_slot(Text *out, const Slot *slot)
{
    static const char *const scopes[] = {[SCOPE_OWN] = "",
                                         [SCOPE_GROUP] = "group.",
                                         [SCOPE_WORLD] = "world.",
                                         [SCOPE_FLAG] = "world.",
                                         [SCOPE_PLAYER_FLAG] = "player."};
    text_add(out, "%s%s", scopes[slot->scope], slot->name);
}

static void add_choices(Text *out, const Param *param, uint32_t chosen)
{
    const char *joint = "";
    for (uint32_t i = 0; param->choices[i]; i++) {
        if (chosen >> i & 1) {
            text_add(out, "%s%s", joint, param->choices[i]);
            joint = "/";
        }
    }
}

/* To four decimals, which are as fine as a Fix. */
static void add_fix(Text *out, Fix value)
{
    text_add(out, "%.4f", fix_to_double(value));
    while (out->bytes[out->length - 1] == '0')
        out->length--;
    out->length -= out->bytes[out->length - 1] == '.';
    out->bytes[out->length] = '\0';
}

static void add_literal(Text *out, const Defs *defs, const Param *param, int32_t value)
{
    const char *usual = param->usual ? param->usual : "";
    bool is_flag = strcmp(usual, "true") == 0 || strcmp(usual, "false") == 0;
    switch (param->type) {
    case PARAM_CHOICE:
        text_add(out, "%s", param->choices[value]);
        break;
    case PARAM_CHOICES:
        add_choices(out, param, (uint32_t)value);
        break;
    case PARAM_ITEM:
        text_add(out, "%s", defs->items.items[value].name);
        break;
    case PARAM_KIND:
        text_add(out, "%s", defs->kinds.items[value].name);
        break;
    case PARAM_CUE:
        text_add(out, "%s", defs->cues.items[value]);
        break;
    case PARAM_STATE:
        text_add(out, "%s", defs->states.items[value]);
        break;
    case PARAM_NAME:
    case PARAM_TEXT:
        text_add(out, "\"%s\"",
                 (param->type == PARAM_NAME ? defs->labels : defs->texts).items[value]);
        break;
    default:
        if (is_flag)
            text_add(out, "%s", value ? "true" : "false");
        else
            add_fix(out, value);
    }
}

static void add_argument(Text *out, const Wording *wording, const Param *param, const BrainArg *arg,
                         const char *joint)
{
    switch (arg->form) {
    case ARG_ABSENT:
        break;
    case ARG_LITERAL:
        add_literal(out, wording->defs, param, arg->value);
        break;
    case ARG_SETTING:
        text_add(out, "$%s",
                 arg->value < KIND_NUMBER_COUNT
                     ? kind_number_info((KindNumber)arg->value)->name
                     : wording->brain->settings[arg->value - KIND_NUMBER_COUNT].name);
        break;
    case ARG_SLOT:
        add_slot(out, arg->slot);
        break;
    case ARG_SUBJECT:
        text_add(out, "%s", subject_info((Subject)arg->value)->name);
        break;
    case ARG_NODES:
        add_inner(out, wording, arg->nodes, joint);
        break;
    }
}

static const char *joint_of(const Word *word, const Param *param)
{
    if (param->type != PARAM_CONDITIONS)
        return ", ";
    return strcmp(word->name, "either") == 0 ? " or " : " and ";
}

/* The first argument is the word's object, and reads badly when it is left out. */
static void add_node(Text *out, const Wording *wording, const BrainNode *node)
{
    const Word *word = node->word;
    text_add(out, "%s", word->name);
    Text value = {0};
    for (uint32_t i = 0; word->params[i].name; i++) {
        const Param *param = &word->params[i];
        text_clear(&value);
        if (!holds_trees(param))
            add_argument(&value, wording, param, &node->args[i], joint_of(word, param));
        if (!value.length || (i && param->usual && strcmp(param->usual, text_get(&value)) == 0))
            continue;
        text_add(out, "%s%s %s", i ? " " : "", i ? param->name : "", text_get(&value));
    }
    text_free(&value);
}

void trees_add_words(Text *out, const Defs *defs, const Brain *brain, const BrainNode *node)
{
    add_node(out, &(Wording){defs, brain}, node);
}

void trees_add_number(Text *out, const Defs *defs, const Brain *brain, const BrainArg *number)
{
    add_argument(out, &(Wording){defs, brain}, &(Param){.type = PARAM_NUMBER}, number, ", ");
}
