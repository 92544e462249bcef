/* declarations.c: a brain's settings and its memory. */
#include <stdlib.h>
#include <string.h>

#include "content/brains/compiler.h"

enum { MOST_SETTINGS = 512, WIDEST_SETTING = FIX(30000) };

typedef struct {
    const Yaml *usual;
    NumberInfo info;
} SettingKeys;

static const Field setting_fields[] = {
    PART("default", SettingKeys, usual, "number or flag", "A number, or true or false. Required."),
    FIELD("least", NUMBER, SettingKeys, info.least, NULL, -FIX_MAX, FIX_MAX,
          "The least that a kind may set: 0, or -30000 when the default is negative."),
    FIELD("most", NUMBER, SettingKeys, info.most, NULL, -FIX_MAX, FIX_MAX,
          "The most that a kind may set: 30000."),
    FIELD("about", TEXT, SettingKeys, info.about, NULL, 0, 0, "What it means, in a line."),
};
const Form brain_setting_form = FORM("key", setting_fields);

typedef ARRAY(NumberInfo) Numbers;

static bool is_within(const char *name, const char *group)
{
    size_t length = strlen(group);
    return strncmp(name, group, length) == 0 && (name[length] == '.' || !name[length]);
}

static bool form_has(const Form *form, const char *name)
{
    for (uint32_t i = 0; i < form->count; i++)
        if (is_within(name, form->fields[i].name))
            return true;
    return false;
}

static bool check_setting_name(Compiler *compiler, const Yaml *value, const char *name)
{
    Yaml word = *value;
    char *rest = arena_copy_text(&compiler->library->arena, name);
    while ((word.key = strsep(&rest, ".")))
        if (!yaml_key_is_name(&word, compiler->problems))
            return false;
    bool taken = form_has(&kind_form, name);
    for (KindNumber number = 0; number < KIND_NUMBER_COUNT; number++)
        taken |= strcmp(kind_number_info(number)->name, name) == 0;
    if (taken)
        yaml_key_error(value, compiler->problems,
                       "every kind already has `%s`; set it in the kind, or choose another name",
                       name);
    return !taken;
}

static void read_setting(Compiler *compiler, const Yaml *value, NumberInfo *info)
{
    SettingKeys keys = {value, *info};
    if (value->type == YAML_MAP) {
        keys.usual = NULL;
        if (form_read(&brain_setting_form, value, &keys, &compiler->library->arena,
                      compiler->problems))
            yaml_require(value, "default", compiler->problems);
    }
    *info = keys.info;
    info->about = arena_copy_text(&compiler->defs->arena, info->about);
    if (!keys.usual)
        return;
    const char *text = keys.usual->text;
    if (!strcasecmp(text, "true") || !strcasecmp(text, "false")) {
        info->form = NUMBER_FLAG;
        info->most = FIX_ONE;
        info->usual = strcasecmp(text, "true") ? 0 : FIX_ONE;
        return;
    }
    if (*text == '-' && info->least == 0 && !yaml_get(value, "least"))
        info->least = -WIDEST_SETTING;
    yaml_number(keys.usual, info->least, info->most, &info->usual, compiler->problems);
}

static bool is_group_of_settings(const Yaml *value)
{
    for (uint32_t i = 0; i < brain_setting_form.count; i++) {
        const Yaml *member = yaml_get(value, setting_fields[i].name);
        if (member && member->type != YAML_MAP)
            return false;
    }
    return value->type == YAML_MAP;
}

/* Declaring one again changes it, which is how an includer gives it another default. */
static void add_settings(Compiler *compiler, Numbers *numbers, const Yaml *map, const char *group)
{
    for (uint32_t i = 0; i < map->count; i++) {
        const Yaml *value = &map->items[i];
        const char *name = arena_format(&compiler->defs->arena, "%s%s%.200s", group,
                                        *group ? "." : "", value->key);
        if (is_group_of_settings(value)) {
            add_settings(compiler, numbers, value, name);
            continue;
        }
        uint32_t at = 0;
        while (at < numbers->count && strcmp(numbers->items[at].name, name) != 0)
            at++;
        if (at == MOST_SETTINGS) {
            compiler_halt(compiler, value, "has more than 512 settings");
            return;
        }
        if (!check_setting_name(compiler, value, name))
            continue;
        if (at == numbers->count)
            ARRAY_PUSH(*numbers, (NumberInfo){.name = name,
                                              .most = WIDEST_SETTING,
                                              .roles = 1 << ROLE_CREATURE,
                                              .about = ""});
        read_setting(compiler, value, &numbers->items[at]);
    }
}

void declare_settings(Compiler *compiler)
{
    Numbers numbers = {0};
    for (uint32_t i = 0; i < compiler->parts.count; i++)
        if (yaml_is_map(compiler->parts.items[i].settings, compiler->problems))
            add_settings(compiler, &numbers, compiler->parts.items[i].settings, "");
    compiler->brain->settings =
        arena_copy(&compiler->defs->arena, numbers.items, numbers.count, sizeof(NumberInfo));
    compiler->brain->setting_count = numbers.count;
    free(numbers.items);
}

static const char *const scope_prefixes[] = {[SCOPE_OWN] = "",
                                             [SCOPE_GROUP] = "group.",
                                             [SCOPE_WORLD] = "world.",
                                             [SCOPE_FLAG] = "world.",
                                             [SCOPE_PLAYER_FLAG] = "player."};

uint16_t reserve_memory(Compiler *compiler, SlotScope scope, uint16_t cells, const Yaml *where)
{
    uint16_t *sizes[] = {[SCOPE_OWN] = &compiler->brain->memory_cells,
                         [SCOPE_GROUP] = &compiler->brain->group_memory_cells,
                         [SCOPE_WORLD] = &compiler->defs->world_memory_cells};
    uint16_t offset = *sizes[scope];
    if (offset + cells > BRAIN_MAX_CELLS)
        compiler_halt(compiler, where, "needs more than 4096 cells of memory; use fewer slots");
    else
        *sizes[scope] += cells;
    return offset;
}

static bool check_slot_name(Compiler *compiler, const Yaml *value, SlotScope scope)
{
    if (!yaml_key_is_name(value, compiler->problems))
        return false;
    bool taken = scope == SCOPE_WORLD && form_has(&world_form, value->key);
    if (scope == SCOPE_OWN) {
        taken = !strcasecmp(value->key, "true") || !strcasecmp(value->key, "false");
        for (Subject subject = 0; subject < SUBJECT_COUNT; subject++)
            taken |= strcmp(subject_info(subject)->name, value->key) == 0;
    }
    if (taken)
        yaml_key_error(value, compiler->problems,
                       "`%s` already has a meaning; give the slot another name", value->key);
    return !taken;
}

static bool read_slot(Compiler *compiler, const Yaml *value, SlotScope scope, Slot *slot)
{
    const char *types[SLOT_TYPE_COUNT + 1] = {0};
    for (SlotType type = 0; type < SLOT_TYPE_COUNT; type++)
        types[type] = slot_type_name(type);
    int type = 0;
    if (!check_slot_name(compiler, value, scope) ||
        !yaml_choice(value, types, &type, compiler->problems))
        return false;
    *slot = (Slot){arena_copy_text(&compiler->defs->arena, value->key), (SlotType)type, scope, 0};
    return !compiler->halted;
}

/* Files that declare the same slot share it. */
static bool is_same_slot(Compiler *compiler, const Slot *slot, const Slot *old, const Yaml *value)
{
    if (old->scope != slot->scope || strcmp(old->name, slot->name) != 0)
        return false;
    if (old->type != slot->type)
        yaml_error(value, compiler->problems,
                   "the slot `%s` is already declared with the type %s; choose another name",
                   slot->name, slot_type_name(old->type));
    return true;
}

typedef ARRAY(Slot) Slots;

static void add_slots(Compiler *compiler, Slots *slots, const Yaml *map, SlotScope scope)
{
    if (!yaml_is_map(map, compiler->problems))
        return;
    for (uint32_t i = 0; i < map->count; i++) {
        const Yaml *value = &map->items[i];
        Slot slot;
        if (!read_slot(compiler, value, scope, &slot))
            continue;
        uint32_t at = 0;
        while (at < slots->count && !is_same_slot(compiler, &slot, &slots->items[at], value))
            at++;
        if (at < slots->count)
            continue;
        slot.offset = reserve_memory(compiler, scope, slot_type_cells(slot.type), value);
        ARRAY_PUSH(*slots, slot);
    }
}

static void add_world_slots(Compiler *compiler, const Yaml *map)
{
    Defs *defs = compiler->defs;
    if (!yaml_is_map(map, compiler->problems))
        return;
    for (uint32_t i = 0; i < map->count; i++) {
        const Yaml *value = &map->items[i];
        Slot slot;
        if (!read_slot(compiler, value, SCOPE_WORLD, &slot))
            continue;
        uint32_t at = 0;
        while (at < defs->world_slots.count &&
               !is_same_slot(compiler, &slot, defs->world_slots.items[at], value))
            at++;
        if (at == defs->world_slots.count) {
            slot.offset = reserve_memory(compiler, SCOPE_WORLD, slot_type_cells(slot.type), value);
            ARRAY_PUSH(defs->world_slots, arena_copy(&defs->arena, &slot, 1, sizeof slot));
        }
        ARRAY_PUSH(compiler->world_slots, defs->world_slots.items[at]);
    }
}

static void add_flags(Compiler *compiler, const Yaml *list, SlotScope scope)
{
    enum { MOST_FLAGS = 1024 };
    Defs *defs = compiler->defs;
    Names *known = scope == SCOPE_FLAG ? &defs->flags : &defs->player_flags;
    uint32_t count;
    const Yaml *names = yaml_each(list, &count);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = "";
        if (!yaml_name(&names[i], &name, compiler->problems))
            continue;
        const Slot *old = find_slot(
            compiler, arena_format(&compiler->library->arena, "%s%s", scope_prefixes[scope], name));
        if (old && old->scope != scope)
            yaml_error(&names[i], compiler->problems,
                       "`%s` is already in `world.memory`; give the flag another name", name);
        else if (known->count == MOST_FLAGS && names_find(known, name) == NO_ID)
            compiler_halt(compiler, &names[i], "takes the game past 1024 flags");
        else if (!old) {
            uint16_t index = defs_intern(defs, known, name);
            Slot slot = {known->items[index], SLOT_COUNTER, scope, index};
            ARRAY_PUSH(compiler->world_slots, arena_copy(&defs->arena, &slot, 1, sizeof slot));
        }
    }
}

void declare_memory(Compiler *compiler)
{
    uint32_t errors = compiler->problems->errors;
    Slots slots = {0};
    ARRAY_PUSH(slots, (Slot){.name = "target", .type = SLOT_ENTITY});
    compiler->brain->memory_cells = slot_type_cells(SLOT_ENTITY);
    for (uint32_t i = 0; i < compiler->parts.count; i++) {
        const BrainPart *part = &compiler->parts.items[i];
        add_slots(compiler, &slots, part->memory, SCOPE_OWN);
        add_slots(compiler, &slots, part->group_memory, SCOPE_GROUP);
        add_world_slots(compiler, part->world_memory);
        add_flags(compiler, part->flags, SCOPE_FLAG);
        add_flags(compiler, part->player_flags, SCOPE_PLAYER_FLAG);
    }
    compiler->brain->slots =
        arena_copy(&compiler->defs->arena, slots.items, slots.count, sizeof(Slot));
    compiler->brain->slot_count = slots.count;
    compiler->slots_incomplete = compiler->problems->errors != errors;
    free(slots.items);
}

/* The brain's own and its group's, then the world's. NULL past the last. */
static const Slot *slot_at(const Compiler *compiler, uint32_t index)
{
    if (index < compiler->brain->slot_count)
        return &compiler->brain->slots[index];
    index -= compiler->brain->slot_count;
    return index < compiler->world_slots.count ? compiler->world_slots.items[index] : NULL;
}

const Slot *find_slot(const Compiler *compiler, const char *name)
{
    const Slot *slot;
    for (uint32_t i = 0; (slot = slot_at(compiler, i)); i++) {
        size_t length = strlen(scope_prefixes[slot->scope]);
        if (!strncmp(name, scope_prefixes[slot->scope], length) &&
            !strcmp(name + length, slot->name))
            return slot;
    }
    return NULL;
}

void offer_slots(const Compiler *compiler, uint32_t types, Unknown *unknown)
{
    const Slot *slot;
    for (uint32_t i = 0; (slot = slot_at(compiler, i)); i++)
        if (types & 1U << slot->type)
            unknown_offer(unknown, arena_format(&compiler->library->arena, "%s%s",
                                                scope_prefixes[slot->scope], slot->name));
}
