#include "fuzz/support/phrases.h"

#include "ai/word.h"
#include "content/forms.h"
#include "defs/kind.h"

#define ONE_OF(rng, list) (list)[rng_below(rng, COUNT_OF(list))]

const char *phrases_number(Rng *rng)
{
    static const char *const numbers[] = {
        "0",          "1",          "2",           "3",         "5",      "-1",    "0.5",
        "0.0001",     "0.02",       "16",          "64",        "96",     "100",   "255",
        "360",        "1000",       "8193",        "30000",     "-30000", "32767", "-32767",
        "32768",      "65536",      "1e30",        "-0.5",      "nan",    "1e-30", "3600",
        "2147483647", "4294967295", "-2147483648", "4294967296"};
    return ONE_OF(rng, numbers);
}

/* One that a brain takes. */
static const char *amount(Rng *rng)
{
    static const char *const amounts[] = {"0",  "1",  "2",      "5",     "0.1",    "0.5",      "-1",
                                          "12", "40", "0.0001", "32767", "-32767", "a_counter"};
    return ONE_OF(rng, amounts);
}

static const char *choice(Rng *rng, const char *const *choices)
{
    uint32_t count = 0;
    while (choices[count])
        count++;
    return choices[rng_below(rng, count)];
}

static bool suits(const Word *word, PhraseUse use, bool body)
{
    const bool can[] = {word->test, word->apply, word->run || word->apply, word->value};
    return can[use] && (body || !vocabulary_needs_body(word));
}

static const Word *any_word(Rng *rng, PhraseUse use, bool body, bool leaf)
{
    const Word *chosen = NULL;
    uint32_t seen = 0;
    for (size_t i = 0; vocabulary_topic(i); i++) {
        const Topic *topic = vocabulary_topic(i);
        for (const Word *word = topic->words; word < topic->words + topic->count; word++)
            if (suits(word, use, body) && (!leaf || word->params[0].type == PARAM_NUMBER) &&
                !rng_below(rng, ++seen))
                chosen = word;
    }
    return chosen;
}

typedef struct {
    Text *out;
    Rng *rng;
    bool body;
} Writer;

static void add_word(const Writer *writer, PhraseUse use, int depth);

static void add_slot(const Writer *writer, uint32_t types)
{
    SlotType type;
    do
        type = rng_below(writer->rng, SLOT_TYPE_COUNT);
    while (!(types >> type & 1));
    text_add(writer->out, "%s_%s", type == SLOT_ENTITY ? "an" : "a", slot_type_name(type));
}

static void add_list(const Writer *writer, PhraseUse use, int depth)
{
    text_add(writer->out, "[");
    for (uint32_t left = 1 + rng_below(writer->rng, 2); left--;) {
        add_word(writer, use, depth + 1);
        text_add(writer->out, left ? ", " : "]");
    }
}

static const char *name_for(Rng *rng, const Param *param)
{
    static const char *const items[] = {"knife", "ammo", "medkit", "fuse"};
    if (param->type == PARAM_ITEM)
        return ONE_OF(rng, items);
    if (param->type == PARAM_KIND)
        return "beast";
    if (param->type != PARAM_NAME)
        return "something";
    if (param->means == MEANS_ZONE || param->means == MEANS_ANY)
        return "exit";
    return "Gate";
}

static void add_argument(const Writer *writer, const Param *param, int depth)
{
    Rng *rng = writer->rng;
    ParamType type = param->type;
    if (type == PARAM_NUMBER && !rng_below(rng, 6))
        add_word(writer, PHRASE_NUMBER, depth + 1);
    else if (type == PARAM_NUMBER)
        text_add(writer->out, "%s", amount(rng));
    else if (type == PARAM_WHO && rng_below(rng, 2))
        text_add(writer->out, "%s", subject_info(rng_below(rng, SUBJECT_COUNT))->name);
    else if (type == PARAM_WHO)
        add_slot(writer, 1 << SLOT_ENTITY | 1 << SLOT_PLACE | 1 << SLOT_CLAIM);
    else if (param->means == MEANS_FLAG)
        text_add(writer->out, "world.a_flag");
    else if (type == PARAM_SLOT)
        add_slot(writer, param->slot_types);
    else if (type == PARAM_CHOICE || type == PARAM_CHOICES)
        text_add(writer->out, "%s", choice(rng, param->choices));
    else if (type == PARAM_CONDITIONS || type == PARAM_EFFECTS)
        add_list(writer, type == PARAM_EFFECTS ? PHRASE_EFFECT : PHRASE_CONDITION, depth);
    else if (type == PARAM_TREE || type == PARAM_TREES)
        add_list(writer, PHRASE_TREE, depth);
    else
        text_add(writer->out, "%s", name_for(rng, param));
}

static void add_word(const Writer *writer, PhraseUse use, int depth)
{
    const Word *word = any_word(writer->rng, use, writer->body, depth > 2);
    if (!word->params[0].name) {
        text_add(writer->out, "%s", word->name);
        return;
    }
    for (const Param *param = word->params; param->name; param++) {
        bool is_first = param == word->params;
        if (!is_first && param->usual && (depth > 2 || rng_below(writer->rng, 3)))
            continue;
        text_add(writer->out, "%s%s: ", is_first ? "{" : ", ", is_first ? word->name : param->name);
        add_argument(writer, param, depth);
    }
    text_add(writer->out, "}");
}

void phrases_word(Text *out, Rng *rng, PhraseUse use, bool body)
{
    add_word(&(Writer){out, rng, body}, use, 0);
}

static void add_field(Text *out, Rng *rng, const Field *field)
{
    text_add(out, "%s: ", field->name);
    int64_t limit = rng_below(rng, 2) ? field->least : field->most;
    if (field->choices)
        text_add(out, "%s", choice(rng, field->choices));
    else if (field->type == FIELD_FLAG)
        text_add(out, rng_below(rng, 2) ? "true" : "false");
    else if (field->type == FIELD_WHOLE)
        text_add(out, "%lld", (long long)limit);
    else if (field->type == FIELD_NUMBER)
        text_add(out, "%.5f", fix_to_double((Fix)limit));
    else
        text_add(out, "%s", phrases_number(rng));
}

void phrases_setting(Text *out, Rng *rng)
{
    static const Form *const forms[] = {
        &config_form, &world_form,   &world_form,    &world_form,      &spawner_form,
        &object_form, &kind_form,    &item_form,     &weapon_form,     &consume_form,
        &recipe_form, &brain_form,   &state_form,    &transition_form, &interrupt_form,
        &home_form,   &terrain_form, &loot_row_form, &modifier_form,   &brain_setting_form};
    if (rng_below(rng, 2)) {
        const Form *form = ONE_OF(rng, forms);
        add_field(out, rng, &form->fields[rng_below(rng, form->count)]);
        return;
    }
    const NumberInfo *number = kind_number_info(rng_below(rng, KIND_NUMBER_COUNT));
    text_add(out, "%s: %.5f", number->name,
             fix_to_double(rng_below(rng, 2) ? number->least : number->most));
}
