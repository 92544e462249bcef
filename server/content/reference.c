#include "content/reference.h"

#include "ai/word.h"

static void write_type(Text *out, const Param *param)
{
    static const char *const names[] = {
        [PARAM_NUMBER] = "number",
        [PARAM_WHO] = "who or where",
        [PARAM_CONDITIONS] = "conditions",
        [PARAM_EFFECTS] = "effects",
        [PARAM_TREE] = "tree",
        [PARAM_TREES] = "trees",
        [PARAM_ITEM] = "item",
        [PARAM_KIND] = "kind",
        [PARAM_CUE] = "cue",
        [PARAM_STATE] = "state",
        [PARAM_NAME] = "name on the map",
        [PARAM_TEXT] = "text",
    };
    const char *separator = "";
    if (param->type == PARAM_SLOT) {
        for (SlotType type = 0; type < SLOT_TYPE_COUNT; type++) {
            if (param->slot_types >> type & 1) {
                text_add(out, "%s%s", separator, slot_type_name(type));
                separator = ", ";
            }
        }
        text_add(out, " slot");
    } else if (param->choices) {
        for (const char *const *choice = param->choices; *choice; choice++, separator = ", ")
            text_add(out, "%s`%s`", separator, *choice);
    } else {
        text_add(out, "%s", names[param->type]);
    }
}

static void write_word(Text *out, const Word *word)
{
    const char *use = word->test ? "condition" : "action";
    if (!word->test && (word->apply || word->value))
        use = word->apply ? "effect" : "number";
    text_add(out, "\n### `%s` (%s)\n\n%s\n", word->name, use, word->about);
    if (word->params[0].name)
        text_add(out, "\n| Key | Takes | Default | |\n|---|---|---|---|\n");
    for (const Param *param = word->params; param->name; param++) {
        text_add(out, "| `%s` | ", param->name);
        write_type(out, param);
        if (param->usual && *param->usual)
            text_add(out, " | `%s`", param->usual);
        else
            text_add(out, " | %s", param->usual ? "none" : "required");
        text_add(out, " | %s |\n", param->about);
    }
}

void reference_write_vocabulary(Text *out)
{
    text_add(out, "# The vocabulary of brains\n\n"
                  "Every word that a brain can use. [Brains](brains.md) explains how they fit "
                  "together.\nThis page is the output of `gloam words`.\n\n"
                  "## Subjects\n\nThese, and the brain's own slots, say who or where.\n\n"
                  "| Subject | |\n|---|---|\n");
    for (Subject subject = 0; subject < SUBJECT_COUNT; subject++)
        text_add(out, "| `%s` | %s |\n", subject_info(subject)->name, subject_info(subject)->about);
    const Topic *topic = NULL;
    for (size_t i = 0; (topic = vocabulary_topic(i)); i++) {
        text_add(out, "\n## %s\n", topic->name);
        for (size_t word = 0; word < topic->count; word++)
            write_word(out, &topic->words[word]);
    }
}
