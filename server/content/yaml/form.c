#include "content/yaml/form.h"

#include <stdlib.h>
#include <string.h>

#include "content/spelling.h"
#include "content/yaml/decimal.h"

typedef struct {
    Answers *answers;
    const char *what;
    Arena *arena;
    Problems *problems;
} Gathering;

static Answer *find_answer(const Answers *answers, const char *name)
{
    for (uint32_t i = 0; i < answers->count; i++)
        if (strcmp(answers->items[i].name, name) == 0)
            return &answers->items[i];
    return NULL;
}

/* The first name that starts with `group` and a dot, or NULL. */
static const char *first_in_group(const Answers *answers, const char *group)
{
    size_t length = strlen(group);
    for (uint32_t i = 0; i < answers->count; i++) {
        const char *name = answers->items[i].name;
        if (strncmp(name, group, length) == 0 && name[length] == '.')
            return name;
    }
    return NULL;
}

/* Within a known group, only that group's names are offered. */
static void report_unknown(const Gathering *gathering, const Yaml *member, const char *group)
{
    Unknown unknown = {.wrong = member->key};
    for (uint32_t i = 0; i < gathering->answers->count; i++) {
        const char *name = gathering->answers->items[i].name;
        const char *dot = strrchr(name, '.');
        if (strncmp(name, group, strlen(group)) != 0)
            continue;
        if (dot && member->type == YAML_MAP) {
            const char *own = arena_format(gathering->arena, "%.*s", (int)(dot - name), name);
            if (first_in_group(gathering->answers, own) == name)
                unknown_offer(&unknown, own);
        } else {
            unknown_offer(&unknown, name);
        }
    }
    unknown_report(&unknown, gathering->what, member, gathering->problems);
}

/* `group` is "" or ends with a dot. */
static void gather(const Gathering *gathering, const Yaml *map, const char *group)
{
    for (uint32_t i = 0; i < map->count; i++) {
        const Yaml *member = &map->items[i];
        if (*group) {
            Yaml *renamed = arena_copy(gathering->arena, member, 1, sizeof *member);
            renamed->key = arena_format(gathering->arena, "%s%.200s", group, member->key);
            member = renamed;
        }
        Answer *answer = find_answer(gathering->answers, member->key);
        const char *inner = first_in_group(gathering->answers, member->key);
        if (inner && (member->type == YAML_MAP || (!answer && member->type == YAML_NOTHING)))
            gather(gathering, member, arena_format(gathering->arena, "%s.", member->key));
        else if (answer && answer->value)
            yaml_key_error(member, gathering->problems,
                           "`%s` is given twice, first on line %d; remove one", member->key,
                           answer->value->key_line);
        else if (answer)
            answer->value = member;
        else if (inner)
            yaml_key_error(member, gathering->problems,
                           "`%s` is a group and takes no value; set one of its parts, such as `%s`",
                           member->key, inner);
        else
            report_unknown(gathering, member, group);
    }
}

void answers_gather(Answers *answers, const Yaml *map, const char *what, Arena *arena,
                    Problems *problems)
{
    if (yaml_is_map(map, problems))
        gather(&(Gathering){answers, what, arena, problems}, map, "");
}

static void read_address(const Field *field, const Yaml *value, const char **out,
                         Problems *problems)
{
    const char *colon = strrchr(value->text, ':');
    size_t digits = colon ? strspn(colon + 1, "0123456789") : 0;
    bool has_port = digits && !colon[digits + 1] && strtoull(colon + 1, NULL, 10) <= UINT16_MAX;
    bool empty = value->type <= YAML_SCALAR && !*value->text;
    if (has_port || (empty && !field->least))
        *out = value->text;
    else
        yaml_mismatch(value, "HOST:PORT with a port up to 65535, such as 127.0.0.1:7777", problems);
}

static void read_field(const Field *field, const Yaml *value, void *member, Arena *arena,
                       Problems *problems)
{
    int64_t whole = 0;
    Fix seconds = 0;
    Decimal decimal;
    switch (field->type) {
    case FIELD_TEXT:
        if (value->type != YAML_NOTHING)
            yaml_text(value, member, problems);
        break;
    case FIELD_NAME:
        yaml_name(value, member, problems);
        break;
    case FIELD_PATH:
        /* Whoever opens it knows nothing of other spellings. */
        if (yaml_path(value, arena, member, problems) && value->line)
            *(const char **)member = spelling_on_disk(arena, *(const char **)member);
        break;
    case FIELD_ADDRESS:
        read_address(field, value, member, problems);
        break;
    case FIELD_FLAG:
        yaml_flag(value, member, problems);
        break;
    case FIELD_WHOLE:
        if (yaml_whole(value, field->least, field->most, &whole, problems))
            *(uint32_t *)member = (uint32_t)whole;
        break;
    case FIELD_NUMBER:
        yaml_number(value, (Fix)field->least, (Fix)field->most, member, problems);
        break;
    case FIELD_MILLISECONDS:
        if (yaml_number(value, (Fix)field->least, (Fix)field->most, &seconds, problems) &&
            decimal_read(value->text, 1000, &decimal))
            *(uint32_t *)member = (uint32_t)decimal.scaled;
        break;
    case FIELD_SEED:
        yaml_seed(value, member, problems);
        break;
    case FIELD_CHOICE:
        yaml_choice(value, field->choices, member, problems);
        break;
    case FIELD_YAML:
        *(const Yaml **)member = value;
        break;
    }
}

Answers form_ask(const Form *form)
{
    Answers answers = {0};
    ARRAY_RESERVE(answers, form->count);
    for (uint32_t i = 0; i < form->count; i++)
        ARRAY_PUSH(answers, (Answer){.name = form->fields[i].name});
    return answers;
}

void form_store(const Form *form, const Answers *answers, void *into, Arena *arena,
                Problems *problems)
{
    for (uint32_t i = 0; i < form->count; i++) {
        const Field *field = &form->fields[i];
        void *member = (char *)into + field->offset;
        if (field->usual) {
            Yaml usual = {YAML_SCALAR, .file = "default", .key = field->name, .text = field->usual};
            read_field(field, &usual, member, arena, problems);
        }
        if (answers->items[i].value)
            read_field(field, answers->items[i].value, member, arena, problems);
    }
}

bool form_read(const Form *form, const Yaml *map, void *into, Arena *arena, Problems *problems)
{
    uint32_t errors = problems->errors;
    Answers answers = form_ask(form);
    answers_gather(&answers, map, form->what, arena, problems);
    form_store(form, &answers, into, arena, problems);
    free(answers.items);
    return problems->errors == errors;
}
