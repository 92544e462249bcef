/* arguments.c: one argument of a word, by its parameter's type. */
#include <string.h>

#include "content/brains/compiler.h"

enum {
    WHO_TYPES = 1 << SLOT_ENTITY | 1 << SLOT_PLACE | 1 << SLOT_CLAIM | 1 << SLOT_CONTACTS,
};

static BrainArg literal(int32_t value)
{
    return (BrainArg){ARG_LITERAL, .value = value};
}

/* In the order of a kind's numbers. NULL for one that no creature has. */
static const char *setting_name(const Brain *brain, uint32_t index)
{
    const NumberInfo *info = index < KIND_NUMBER_COUNT
                                 ? kind_number_info((KindNumber)index)
                                 : &brain->settings[index - KIND_NUMBER_COUNT];
    return info->roles & 1U << ROLE_CREATURE ? info->name : NULL;
}

void offer_settings(const Compiler *compiler, Unknown *unknown)
{
    for (uint32_t i = KIND_NUMBER_COUNT + compiler->brain->setting_count; i-- > 0;) {
        const char *name = setting_name(compiler->brain, i);
        if (name)
            unknown_offer(unknown, arena_format(&compiler->library->arena, "$%s", name));
    }
}

static BrainArg read_setting(Compiler *compiler, const Yaml *value)
{
    for (uint32_t i = 0; i < KIND_NUMBER_COUNT + compiler->brain->setting_count; i++) {
        const char *name = setting_name(compiler->brain, i);
        if (name && strcmp(name, value->text + 1) == 0)
            return (BrainArg){ARG_SETTING, .value = (int32_t)i};
    }
    Unknown unknown = {.wrong = value->text};
    offer_settings(compiler, &unknown);
    unknown_report(&unknown, "setting", value, compiler->problems);
    return (BrainArg){0};
}

static void report_slot_type(Compiler *compiler, const Yaml *value, const Slot *slot,
                             uint32_t types)
{
    Text wanted = {0};
    for (SlotType type = 0; type < SLOT_TYPE_COUNT; type++)
        if (types & 1U << type)
            text_add(&wanted, "%s%s", wanted.length ? " or " : "", slot_type_name(type));
    yaml_error(value, compiler->problems, "the slot `%s` has the type %s, and `%s` needs %s",
               value->text, slot_type_name(slot->type), value->key, text_get(&wanted));
    text_free(&wanted);
}

bool compile_plain_number(Compiler *compiler, const Yaml *value, BrainArg *out)
{
    const char *text = value->text;
    if (!*text)
        return false;
    const Slot *slot = find_slot(compiler, text);
    if (*text == '$') {
        *out = read_setting(compiler, value);
    } else if (strchr("0123456789+-.", *text)) {
        *out = literal(0);
        yaml_number(value, -FIX_MAX, FIX_MAX, &out->value, compiler->problems);
    } else if (!strcasecmp(text, "true") || !strcasecmp(text, "false")) {
        *out = literal(strcasecmp(text, "true") ? 0 : FIX_ONE);
    } else if (slot && slot->type == SLOT_COUNTER) {
        *out = (BrainArg){ARG_SLOT, .slot = slot};
    } else if (slot && !find_fragment(compiler, text) && !vocabulary_find(text)) {
        report_slot_type(compiler, value, slot, 1U << SLOT_COUNTER);
    } else {
        return false;
    }
    return true;
}

static BrainArg read_slot(Compiler *compiler, const Yaml *value, uint32_t types, bool or_subject)
{
    Unknown unknown = {0};
    if (!yaml_text(value, &unknown.wrong, compiler->problems))
        return (BrainArg){0};
    const Slot *slot = find_slot(compiler, unknown.wrong);
    if (slot && !(types & 1U << slot->type))
        report_slot_type(compiler, value, slot, types);
    if (slot)
        return (BrainArg){ARG_SLOT, .slot = slot};
    for (Subject subject = 0; or_subject && subject < SUBJECT_COUNT; subject++)
        if (strcmp(subject_info(subject)->name, unknown.wrong) == 0)
            return (BrainArg){ARG_SUBJECT, .value = (int32_t)subject};
    if (compiler->slots_incomplete)
        return (BrainArg){0};
    offer_slots(compiler, types, &unknown);
    for (Subject subject = 0; or_subject && subject < SUBJECT_COUNT; subject++)
        unknown_offer(&unknown, subject_info(subject)->name);
    if (unknown.known.count)
        unknown_report(&unknown, or_subject ? "subject or slot" : "slot", value,
                       compiler->problems);
    else
        yaml_error(value, compiler->problems, "unknown slot `%.60s`; declare it under `memory`",
                   unknown.wrong);
    return (BrainArg){0};
}

static BrainArg read_choices(Compiler *compiler, const Param *param, const Yaml *value)
{
    uint32_t set = 0;
    uint32_t count;
    const Yaml *items = yaml_each(value, &count);
    if (count == 0)
        yaml_error(value, compiler->problems, "`%s` is empty; give it a value such as `%s`",
                   value->key, param->choices[0]);
    for (uint32_t i = 0; i < count; i++) {
        int choice = 0;
        yaml_choice(&items[i], param->choices, &choice, compiler->problems);
        set |= 1U << choice;
    }
    return literal((int32_t)set);
}

/* Its parts, between dots, must each be a name. */
static BrainArg read_new_name(Compiler *compiler, const Yaml *value, Names *names)
{
    Yaml part = *value;
    const char *name = "";
    char *rest = arena_copy_text(&compiler->library->arena, value->text);
    while ((part.text = strsep(&rest, ".")))
        if (!yaml_name(&part, &name, compiler->problems))
            return (BrainArg){0};
    uint16_t id = defs_intern(compiler->defs, names, value->text);
    if (id == NO_ID)
        compiler_halt(compiler, value, "takes the game past 65535 states or cues");
    return literal(id);
}

static BrainArg read_text(Compiler *compiler, const Param *param, const Yaml *value)
{
    bool is_name = param->type == PARAM_NAME;
    enum { LONGEST = 200 };
    const char *text = "";
    if (!yaml_text(value, &text, compiler->problems))
        return (BrainArg){0};
    if (strlen(text) > LONGEST || !text_is_printable(text, strlen(text)))
        yaml_error(value, compiler->problems, "`%s` must be one line of at most %d bytes",
                   value->key, LONGEST);
    ARRAY_PUSH(compiler->mentions, (Mention){is_name ? MENTION_NAME : MENTION_TEXT, text,
                                             value->file, value->line, param->means, NO_ID});
    uint16_t id = defs_intern(compiler->defs,
                              is_name ? &compiler->defs->labels : &compiler->defs->texts, text);
    if (id == NO_ID)
        compiler_halt(compiler, value, "takes the game past 65535 names or texts");
    return literal(id);
}

static BrainArg read_id(Compiler *compiler, const Param *param, const Shelf *shelf,
                        const Yaml *value)
{
    uint16_t id = shelf_read(shelf, value, compiler->problems);
    if (id != NO_ID && param->means != MEANS_ANY)
        ARRAY_PUSH(compiler->mentions,
                   (Mention){MENTION_ID, value->text, value->file, value->line, param->means, id});
    return literal(id);
}

static BrainArg read_typed_slot(Compiler *compiler, const Param *param, const Yaml *value)
{
    BrainArg arg = read_slot(compiler, value, param->slot_types, false);
    if (param->means == MEANS_FLAG && arg.slot && arg.slot->type == SLOT_COUNTER &&
        arg.slot->scope != SCOPE_FLAG && arg.slot->scope != SCOPE_PLAYER_FLAG)
        yaml_error(value, compiler->problems,
                   "`%s` is a counter, and `%s` needs a flag; declare it under `world.flags` or "
                   "`player.flags`",
                   value->text, value->key);
    return arg;
}

static BrainArg nodes(BrainNodes list)
{
    return (BrainArg){ARG_NODES, .nodes = list};
}

BrainArg compile_argument(Compiler *compiler, const Param *param, const Yaml *value)
{
    int choice = 0;
    const BrainNode *tree = NULL;
    switch (param->type) {
    case PARAM_NUMBER:
        return compile_number(compiler, value);
    case PARAM_WHO:
        return read_slot(compiler, value, WHO_TYPES, true);
    case PARAM_SLOT:
        return read_typed_slot(compiler, param, value);
    case PARAM_CHOICE:
        yaml_choice(value, param->choices, &choice, compiler->problems);
        return literal(choice);
    case PARAM_CHOICES:
        return read_choices(compiler, param, value);
    case PARAM_CONDITIONS:
        return nodes(compile_words(compiler, value, AS_CONDITION));
    case PARAM_EFFECTS:
        return nodes(compile_words(compiler, value, AS_EFFECT));
    case PARAM_TREE:
        tree = compile_tree(compiler, value);
        return nodes((BrainNodes){tree, tree != NULL});
    case PARAM_TREES:
        return nodes(compile_words(compiler, value, AS_TREE));
    case PARAM_ITEM:
        return read_id(compiler, param, &compiler->library->items, value);
    case PARAM_KIND:
        return read_id(compiler, param, &compiler->library->kinds, value);
    case PARAM_NAME:
    case PARAM_TEXT:
        return read_text(compiler, param, value);
    case PARAM_CUE:
        return read_new_name(compiler, value, &compiler->defs->cues);
    case PARAM_STATE:
        return read_new_name(compiler, value, &compiler->defs->states);
    }
    return (BrainArg){0};
}
