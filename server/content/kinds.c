/* kinds.c: a kind is its parent, or the defaults, changed by a mapping. */
#include <stdlib.h>
#include <string.h>

#include "content/library.h"

enum { LONGEST_LINEAGE = 32 };

typedef struct KindDraft {
    Kind kind;
    const bool *given; /* For each number: whether it, or an ancestor, sets it. */
    uint32_t ancestors;
    bool broken; /* Its parent or brain is, so which settings it has is not known. */
} KindDraft;

typedef struct {
    const Yaml *role, *extends, *brain, *faction, *hunts, *fears, *loot, *kit, *look;
} KindKeys;

#define KEY(name, shape, about) PART(#name, KindKeys, name, shape, about)

static const Field fields[] = {
    KEY(role, "role", "What sort of thing it is. By default, a creature."),
    KEY(extends, "kind_name", "A kind to start from. Its own name means the one that it replaces."),
    KEY(brain, "brain_name", "The brain that runs a creature."),
    KEY(faction, "faction_name", "Its side. By default, the name of the kind."),
    KEY(hunts, "some faction_name", "The factions that a creature treats as enemies."),
    KEY(fears, "some faction_name", "The factions that a creature treats as threats."),
    KEY(loot, "loot_name or loot_table",
        "What its corpse holds, or it does as a container: the name of a loot table, or a table."),
    KEY(kit, "item_counts", "The items that it starts with, and how many of each."),
    KEY(look, "anything", "Anything at all, passed on to clients. It adds to the parent's."),
};
const Form kind_form = FORM("setting", fields);

static uint32_t count_numbers(const Brain *brain)
{
    return KIND_NUMBER_COUNT + (brain ? brain->setting_count : 0);
}

static const NumberInfo *number_info(const Brain *brain, uint32_t index)
{
    return index < KIND_NUMBER_COUNT ? kind_number_info((KindNumber)index)
                                     : &brain->settings[index - KIND_NUMBER_COUNT];
}

/* Starts from the defaults of its brain, and keeps by name what the parent was given. */
static void inherit_numbers(const KindDraft *parent, const Brain *brain, Fix *numbers, bool *given)
{
    for (uint32_t i = 0; i < count_numbers(brain); i++) {
        const NumberInfo *info = number_info(brain, i);
        numbers[i] = info->usual;
        for (uint32_t j = 0; parent && j < count_numbers(parent->kind.brain); j++) {
            if (parent->given[j] && !strcmp(number_info(parent->kind.brain, j)->name, info->name)) {
                numbers[i] = CLAMP(parent->kind.numbers[j], info->least, info->most);
                given[i] = true;
            }
        }
    }
}

static bool applies(Library *library, const Yaml *value, Role role, unsigned roles)
{
    if (value && !(roles & 1U << role))
        yaml_key_error(value, library->problems,
                       "`%s` means nothing to a kind whose role is %s; remove it", value->key,
                       role_name(role));
    return value && (roles & 1U << role);
}

static void read_number(const NumberInfo *info, const Yaml *value, Fix *out, Problems *problems)
{
    bool flag = false;
    int64_t whole = 0;
    if (info->form == NUMBER_REAL)
        yaml_number(value, info->least, info->most, out, problems);
    else if (info->form == NUMBER_FLAG && yaml_flag(value, &flag, problems))
        *out = flag ? FIX_ONE : 0;
    else if (info->form == NUMBER_WHOLE &&
             yaml_whole(value, fix_floor(info->least), fix_floor(info->most), &whole, problems))
        *out = FIX(whole);
}

/* `answers` are those of the numbers, in their order. */
static void read_numbers(Library *library, const KindDraft *parent, const Answer *answers,
                         KindDraft *draft)
{
    const Brain *brain = draft->kind.brain;
    Fix *numbers = ARENA_NEW(&library->defs->arena, Fix, count_numbers(brain));
    bool *given = ARENA_NEW(&library->arena, bool, count_numbers(brain));
    inherit_numbers(parent, brain, numbers, given);
    for (uint32_t i = 0; i < count_numbers(brain); i++) {
        const NumberInfo *info = number_info(brain, i);
        if (applies(library, answers[i].value, draft->kind.role, info->roles)) {
            read_number(info, answers[i].value, &numbers[i], library->problems);
            given[i] = true;
        }
    }
    const Yaml *least = answers[KIND_GROUP_LEAST].value;
    const Yaml *group = least ? least : answers[KIND_GROUP_MOST].value;
    if (group && numbers[KIND_GROUP_LEAST] > numbers[KIND_GROUP_MOST])
        yaml_error(group, library->problems,
                   "`group.least` is %d, which is more than `group.most`, %d; set both",
                   fix_floor(numbers[KIND_GROUP_LEAST]), fix_floor(numbers[KIND_GROUP_MOST]));
    draft->kind.numbers = numbers;
    draft->given = given;
}

static uint8_t read_faction(Library *library, const Yaml *value)
{
    Names *factions = &library->defs->factions;
    const char *name = "";
    if (!yaml_name(value, &name, library->problems))
        return 0;
    if (factions->count == FACTION_MAX && names_find(factions, name) == NO_ID) {
        yaml_error(value, library->problems,
                   "there are more than %d factions; give this kind the `faction` of another",
                   FACTION_MAX);
        return 0;
    }
    return (uint8_t)defs_intern(library->defs, factions, name);
}

static uint32_t read_factions(Library *library, const Yaml *value)
{
    const Names *factions = &library->defs->factions;
    uint32_t set = 0;
    uint32_t count;
    const Yaml *names = yaml_each(value, &count);
    for (uint32_t i = 0; i < count; i++) {
        Unknown unknown = {0};
        if (!yaml_text(&names[i], &unknown.wrong, library->problems))
            continue;
        uint16_t faction = names_find(factions, unknown.wrong);
        if (faction != NO_ID) {
            set |= 1U << faction;
        } else if (!library->kinds.incomplete) {
            for (uint32_t j = 0; j < factions->count; j++)
                unknown_offer(&unknown, factions->items[j]);
            unknown_report(&unknown, "faction", &names[i], library->problems);
        }
    }
    return set;
}

static Role read_role(const Yaml *value, Role usual, Problems *problems)
{
    static const Role roles[] = {ROLE_CREATURE, ROLE_PLAYER, ROLE_DOOR, ROLE_PROP};
    const char *names[COUNT_OF(roles) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        names[i] = role_name(roles[i]);
    int choice = 0;
    return yaml_choice(value, names, &choice, problems) ? roles[choice] : usual;
}

static void read_brain(Library *library, const Yaml *value, KindDraft *draft)
{
    uint16_t at = shelf_read(&library->brains, value, library->problems);
    const Definition *brain = at == NO_ID ? NULL : library->brains.all.items[at];
    if (brain && brain->only_a_part)
        yaml_error(value, library->problems,
                   "the brain `%s` has no `states` or `tree`, so it can only be included",
                   brain->name);
    draft->kind.brain = brain ? brain->made.brain : NULL;
    draft->broken |= !draft->kind.brain;
}

/* These come first, because they decide which other keys there are. */
static void read_role_and_brain(Library *library, const KindDraft *parent, const Yaml *body,
                                KindDraft *draft)
{
    Problems *problems = library->problems;
    const Yaml *role = yaml_get(body, "role");
    uint32_t errors = problems->errors;
    draft->kind.role = read_role(role, draft->kind.role, problems);
    if (role && parent && draft->kind.role != parent->kind.role)
        yaml_error(role, problems, "the role must stay %s, as in `%s`; remove it",
                   role_name(parent->kind.role), parent->kind.name);
    draft->broken |= problems->errors != errors;
    const Yaml *brain = yaml_get(body, "brain");
    if (applies(library, brain, draft->kind.role, 1U << ROLE_CREATURE))
        read_brain(library, brain, draft);
}

static void read_parts(Library *library, const KindKeys *keys, Kind *kind)
{
    const unsigned creatures = 1U << ROLE_CREATURE;
    const unsigned characters = creatures | 1U << ROLE_PLAYER;
    if (applies(library, keys->faction, kind->role, characters))
        kind->faction = read_faction(library, keys->faction);
    if (applies(library, keys->hunts, kind->role, creatures))
        kind->hunts = read_factions(library, keys->hunts);
    if (applies(library, keys->fears, kind->role, creatures))
        kind->fears = read_factions(library, keys->fears);
    if (applies(library, keys->loot, kind->role, characters | 1U << ROLE_PROP))
        loot_read(library, keys->loot, kind);
    if (applies(library, keys->kit, kind->role, characters))
        kit_read(library, keys->kit, kind);
    kind->look = look_read(library, keys->look, kind->look);
}

/* `draft` starts as a copy of the parent. `prefix` is that of its overrides, or NULL. */
static void change_kind(Library *library, const KindDraft *parent, const Yaml *body,
                        const char *prefix, KindDraft *draft)
{
    read_role_and_brain(library, parent, body, draft);
    Answers answers = form_ask(&kind_form);
    for (uint32_t i = 0; i < count_numbers(draft->kind.brain); i++)
        ARRAY_PUSH(answers, (Answer){.name = number_info(draft->kind.brain, i)->name});

    /* Errors that may only follow from the broken part would bury the real one. */
    Problems *problems = library->problems;
    Problems doubtful = {0};
    library->problems = draft->broken ? &doubtful : problems;
    answers_gather(&answers, body, kind_form.what, &library->arena, library->problems);
    if (prefix) {
        Answers numbers = {answers.items + kind_form.count, answers.count - kind_form.count, 0};
        overrides_answer(library, prefix, &numbers);
    }
    bool parent_is_known = parent ? !parent->broken : !yaml_get(body, "extends");
    if (parent_is_known && !yaml_get(body, "role"))
        library->problems = problems; /* Only its brain is broken, so the rest can be checked. */
    KindKeys keys = {0};
    form_store(&kind_form, &answers, &keys, &library->arena, library->problems);
    read_parts(library, &keys, &draft->kind);
    read_numbers(library, parent, answers.items + kind_form.count, draft);
    library->problems = problems;
    problems_free(&doubtful);
    free(answers.items);
}

typedef struct Lineage {
    const Definition *definition;
    const struct Lineage *child;
    uint32_t length;
} Lineage;

static void add_circle(Text *text, const Lineage *lineage, const Definition *start)
{
    if (lineage->definition != start && lineage->child)
        add_circle(text, lineage->child, start);
    text_add(text, "%s -> ", lineage->definition->name);
}

static const KindDraft *build_kind(Library *library, Definition *definition, const Lineage *child);

static const KindDraft *build_parent(Library *library, const Yaml *extends, const Lineage *lineage)
{
    uint16_t at = shelf_read(&library->kinds, extends, library->problems);
    if (at == NO_ID)
        return NULL;
    Definition *parent = library->kinds.all.items[at];
    if (strcmp(parent->name, lineage->definition->name) == 0 && lineage->definition->earlier)
        parent = lineage->definition->earlier;
    if (parent->progress == STARTED) {
        Text circle = {0};
        add_circle(&circle, lineage, parent);
        yaml_error(extends, library->problems, "`extends` goes in a circle: %s%s; remove one step",
                   text_get(&circle), parent->name);
        text_free(&circle);
        return NULL;
    }
    /* The first test bounds the recursion, and the second holds for a parent that is built. */
    const KindDraft *built =
        lineage->length < LONGEST_LINEAGE ? build_kind(library, parent, lineage) : NULL;
    if (built && built->ancestors + 1 < LONGEST_LINEAGE)
        return built;
    yaml_error(extends, library->problems, "`extends` may go only %d kinds deep", LONGEST_LINEAGE);
    return NULL;
}

static const KindDraft *build_kind(Library *library, Definition *definition, const Lineage *child)
{
    if (definition->progress == FINISHED)
        return definition->made.kind;
    definition->progress = STARTED;
    const Yaml *body = definition->body;
    const Yaml *extends = yaml_get(body, "extends");
    Lineage lineage = {definition, child, child ? child->length + 1 : 1};
    const KindDraft *parent = build_parent(library, extends, &lineage);
    KindDraft *draft = ARENA_NEW(&library->arena, KindDraft, 1);
    *draft = parent ? *parent : (KindDraft){.kind.role = ROLE_CREATURE};
    draft->ancestors += parent != NULL;
    draft->broken |= (extends && !parent) || !yaml_is_map(body, library->problems);
    draft->kind.name = arena_copy_text(&library->defs->arena, definition->name);
    uint16_t faction = names_find(&library->defs->factions, definition->name);
    if (!parent && faction != NO_ID)
        draft->kind.faction = (uint8_t)faction;

    uint32_t errors = library->problems->errors;
    const char *prefix = arena_format(&library->arena, "kinds.%s.", definition->name);
    change_kind(library, parent, body, prefix, draft);
    if (draft->kind.role == ROLE_CREATURE && !draft->kind.brain && !draft->broken) {
        if (library->problems->errors == errors || !yaml_get(body, "brain"))
            yaml_key_error(body, library->problems,
                           "the creature `%s` has no brain; give it `brain`, `extends` or another "
                           "`role`",
                           definition->name);
        draft->broken = true;
    }
    definition->progress = FINISHED;
    return definition->made.kind = draft;
}

/* A kind may hunt one that is defined after it, so all factions are known before any kind is. */
static void declare_factions(Library *library, const Definition *definition)
{
    const Yaml *faction = yaml_get(definition->body, "faction");
    const Yaml *extends = yaml_get(definition->body, "extends");
    const Yaml *role = yaml_get(definition->body, "role");
    bool has_a_side = !role || !strcmp(role->text, role_name(ROLE_CREATURE)) ||
                      !strcmp(role->text, role_name(ROLE_PLAYER));
    Yaml name = definition_place(definition);
    if (definition->earlier)
        declare_factions(library, definition->earlier);
    if (faction || (!extends && has_a_side))
        read_faction(library, faction ? faction : &name);
}

static KindId require_kind(Library *library, const Yaml *config, const char *name, Role role)
{
    KindId id = shelf_find(&library->kinds, name);
    if (id == NO_ID && !library->kinds.incomplete)
        problems_error(library->problems, config->file, 0,
                       "every game needs a kind named `%s`; define it under kinds/, or add "
                       "`content: shipped` to this file",
                       name);
    if (id != NO_ID && !library->drafts.items[id]->broken &&
        library->defs->kinds.items[id].role != role)
        yaml_key_error(library->kinds.all.items[id]->body, library->problems,
                       "the kind `%s` must have `role: %s`", name, role_name(role));
    return id;
}

void kinds_load(Library *library, const Yaml *config)
{
    Defs *defs = library->defs;
    for (uint32_t i = 0; i < library->kinds.all.count; i++)
        declare_factions(library, library->kinds.all.items[i]);
    for (uint32_t i = 0; i < library->kinds.all.count; i++) {
        Definition *definition = library->kinds.all.items[i];
        ARRAY_PUSH(defs->kinds, build_kind(library, definition, NULL)->kind);
        ARRAY_PUSH(library->drafts, definition->made.kind);
    }
    defs->player = require_kind(library, config, "player", ROLE_PLAYER);
    defs->door = require_kind(library, config, "door", ROLE_DOOR);
    defs->hiding_place = require_kind(library, config, "hiding_place", ROLE_PROP);
    defs->campfire = require_kind(library, config, "campfire", ROLE_PROP);
    defs->bundle = require_kind(library, config, "bundle", ROLE_PROP);
    recipes_load(library);
}

KindId content_derive_kind(Content *content, KindId base, const Yaml *with, Problems *problems)
{
    Library *library = content->library;
    library->problems = problems;
    uint32_t errors = problems->errors;
    const KindDraft *parent = library->drafts.items[base];
    KindDraft *draft = arena_copy(&library->arena, parent, 1, sizeof *parent);
    change_kind(library, parent, with, NULL, draft);
    const Yaml *extends = yaml_get(with, "extends");
    if (extends)
        yaml_key_error(extends, problems, "`extends` has no place here: this changes `%s`",
                       parent->kind.name);
    if (library->drafts.count == NO_ID)
        yaml_error(with, problems, "there are too many changed kinds; define one and share it");
    if (problems->errors != errors)
        return NO_ID;
    ARRAY_PUSH(library->drafts, draft);
    ARRAY_PUSH(content->defs->kinds, draft->kind);
    return (KindId)(content->defs->kinds.count - 1);
}
