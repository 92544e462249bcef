/* rules.c: reactions, transitions, and the other lists of rules. */
#include <stdlib.h>
#include <string.h>

#include "content/brains/compiler.h"

enum { MOST_INTERRUPTS = 64 };

typedef struct {
    const Yaml *source;
    bool included;
    const Yaml *name, *from, *when, *then, *to, *restart, *cooldown, *work, *time_scale;
} RuleKeys;

#define KEY(name, shape, about) PART(#name, RuleKeys, name, shape, about)
#define FROM                                                                                       \
    KEY(from, "some text",                                                                         \
        "The states in which it applies, with those inside them. By default all.")
#define WHEN KEY(when, "conditions", "Conditions that must all hold.")
#define THEN KEY(then, "effects", "Its effects.")
#define COOLDOWN KEY(cooldown, "amount", "Seconds before it may fire again.")

#define NAME KEY(name, "name", "For the trace. An includer's rule of the same name replaces it.")

static const Field reaction_fields[] = {NAME, FROM, WHEN, THEN, COOLDOWN};
static const Field transition_fields[] = {
    NAME,
    FROM,
    WHEN,
    THEN,
    KEY(to, "text", "The state to enter, or `home`. Required."),
    KEY(restart, "flag", "Under `any`: whether it also applies while already in that state."),
    COOLDOWN,
};
static const Field home_fields[] = {WHEN,
                                    KEY(to, "text", "The state that is then home. Required.")};
static const Field modifier_fields[] = {
    WHEN, KEY(time_scale, "amount", "Multiplies the times that conditions wait for. Required.")};
static const Field interrupt_fields[] = {
    KEY(name, "name", "An includer's interrupt of the same name replaces it."),
    FROM,
    WHEN,
    PART("do", RuleKeys, work, "tree", "The tree that runs in place of the state's. Required."),
};
static const Field group_rule_fields[] = {
    PART("every", RuleKeys, cooldown, "amount", "Seconds from one try to the next."), WHEN, THEN};

const Form reaction_form = FORM("key", reaction_fields);
const Form transition_form = FORM("key", transition_fields);
const Form home_form = FORM("key", home_fields);
const Form modifier_form = FORM("key", modifier_fields);
const Form interrupt_form = FORM("key", interrupt_fields);
const Form group_rule_form = FORM("key", group_rule_fields);

typedef ARRAY(RuleKeys) Drafts;

static const char *required_key(const Form *form)
{
    if (form == &transition_form || form == &home_form)
        return "to";
    if (form == &modifier_form)
        return "time_scale";
    return form == &interrupt_form ? "do" : NULL;
}

static void add_draft(Drafts *drafts, RuleKeys keys)
{
    for (uint32_t i = 0; keys.name && i < drafts->count; i++) {
        RuleKeys *old = &drafts->items[i];
        if (old->included && old->name && strcmp(old->name->text, keys.name->text) == 0) {
            *old = keys;
            return;
        }
    }
    ARRAY_PUSH(*drafts, keys);
}

static void add_drafts(Compiler *compiler, Drafts *drafts, const Form *form, const Yaml *list,
                       bool included)
{
    if (!yaml_is_list(list, compiler->problems))
        return;
    for (uint32_t i = 0; i < list->count && compiler_spend(compiler, list); i++) {
        const Yaml *source = &list->items[i];
        RuleKeys keys = {.source = source, .included = included};
        if (source->type != YAML_MAP) {
            yaml_error(source, compiler->problems,
                       "each rule of `%s` must be a mapping, such as {when: ...}", list->key);
            continue;
        }
        if (form_read(form, source, &keys, &compiler->library->arena, compiler->problems) &&
            required_key(form))
            yaml_require(source, required_key(form), compiler->problems);
        const char *name = "";
        yaml_name(keys.name, &name, compiler->problems);
        add_draft(drafts, keys);
    }
}

/* An included file cannot know its includer's states, so it may name some that are not there. */
static uint64_t read_from(Compiler *compiler, const RuleKeys *keys, uint8_t state)
{
    if (!keys->from)
        return UINT64_MAX;
    uint64_t from = 0;
    uint32_t count;
    const Yaml *names = yaml_each(keys->from, &count);
    if (count == 0)
        yaml_error(keys->from, compiler->problems, "`from` is empty; name a state, or remove it");
    for (uint32_t i = 0; i < count; i++) {
        uint8_t found = keys->included && names[i].type == YAML_SCALAR
                            ? find_state(compiler, names[i].text, state)
                            : read_state(compiler, &names[i], state);
        if (found != STATE_NONE)
            from |= state_family(compiler->brain, found);
    }
    return from;
}

static BrainRule compile_rule(Compiler *compiler, const Form *form, const RuleKeys *keys,
                              uint8_t state)
{
    BrainRule rule = {.to = STATE_NONE, .name = NO_ID};
    if (keys->name)
        rule.name = defs_intern(compiler->defs, &compiler->defs->reasons, keys->name->text);
    rule.when = compile_words(compiler, keys->when, AS_CONDITION);
    rule.then = compile_words(compiler, keys->then, AS_EFFECT);
    rule.work = compile_tree(compiler, keys->work);
    rule.time_scale = compile_number(compiler, keys->time_scale);
    rule.cooldown = compile_number(compiler, keys->cooldown);
    if (keys->cooldown)
        rule.cooldown_cell = reserve_memory(
            compiler, form == &group_rule_form ? SCOPE_GROUP : SCOPE_OWN, 1, keys->cooldown);
    yaml_flag(keys->restart, &rule.restart, compiler->problems);
    if (keys->to && strcmp(keys->to->text, "home") != 0)
        rule.to = read_state(compiler, keys->to, state);
    else if (keys->to && form == &home_form)
        yaml_error(keys->to, compiler->problems, "a rule of `home` must name a state, not `home`");
    else if (keys->to)
        rule.to = STATE_HOME;
    return rule;
}

static BrainRules compile_drafts(Compiler *compiler, const Form *form, Drafts *drafts,
                                 uint8_t state)
{
    BrainRule *rules = ARENA_NEW(&compiler->defs->arena, BrainRule, drafts->count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < drafts->count; i++) {
        const RuleKeys *keys = &drafts->items[i];
        uint64_t from = read_from(compiler, keys, state);
        if (!from && keys->included)
            continue;
        rules[count] = compile_rule(compiler, form, keys, state);
        rules[count].from = from;
        compiler_keep_origin(compiler, &rules[count++], keys->source);
    }
    free(drafts->items);
    return (BrainRules){rules, count};
}

BrainRules compile_state_rules(Compiler *compiler, const Form *form, const Yaml *list,
                               uint8_t state)
{
    Drafts drafts = {0};
    add_drafts(compiler, &drafts, form, list, false);
    return compile_drafts(compiler, form, &drafts, state);
}

/* `member` is the offset of the list in a BrainPart. */
static BrainRules compile_merged(Compiler *compiler, const Form *form, size_t member)
{
    Drafts drafts = {0};
    for (uint32_t i = 0; i < compiler->parts.count; i++) {
        const Yaml *list = *(const Yaml **)((char *)&compiler->parts.items[i] + member);
        add_drafts(compiler, &drafts, form, list, i + 1 < compiler->parts.count);
    }
    return compile_drafts(compiler, form, &drafts, STATE_NONE);
}

static bool is_unconditional(const RuleKeys *keys)
{
    return !keys->when || (keys->when->type == YAML_LIST && keys->when->count == 0);
}

static BrainRules compile_home(Compiler *compiler)
{
    Drafts drafts = {0};
    for (uint32_t i = 0; i < compiler->parts.count; i++) {
        const Yaml *list = compiler->parts.items[i].home;
        /* An included file's last resort gives way to its includer's rules. */
        if (list && list->count && drafts.count &&
            is_unconditional(&drafts.items[drafts.count - 1]))
            drafts.count--;
        add_drafts(compiler, &drafts, &home_form, list, i + 1 < compiler->parts.count);
    }
    for (uint32_t i = 0; i < drafts.count; i++)
        if (is_unconditional(&drafts.items[i]) != (i + 1 == drafts.count))
            yaml_error(drafts.items[i].source, compiler->problems,
                       "the last rule of `home`, and only the last, must have no `when`");
    return compile_drafts(compiler, &home_form, &drafts, STATE_NONE);
}

void compile_brain_rules(Compiler *compiler)
{
    Brain *brain = compiler->brain;
    brain->group_rules =
        compile_merged(compiler, &group_rule_form, offsetof(BrainPart, group_rules));
    brain->group_scratch_cells = (uint16_t)compiler->scratch;
    compiler->scratch = 0;
    brain->home = compile_home(compiler);
    brain->modifiers = compile_merged(compiler, &modifier_form, offsetof(BrainPart, modifiers));
    brain->reactions = compile_merged(compiler, &reaction_form, offsetof(BrainPart, reactions));
    brain->any = compile_merged(compiler, &transition_form, offsetof(BrainPart, any));
    brain->interrupts = compile_merged(compiler, &interrupt_form, offsetof(BrainPart, interrupts));
    if (brain->interrupts.count > MOST_INTERRUPTS)
        compiler_halt(compiler, compiler->parts.items[compiler->parts.count - 1].definition->body,
                      "has more than 64 interrupts; join some with `either`");
}
