/* schema_words.c: the vocabulary, as JSON Schema.
 *
 * A name that is no word may be a fragment that has yet to be written, so it is refused only when
 * it is one slip from a word. */
#include <stdlib.h>
#include <string.h>

#include "content/kit/schema.h"
#include "content/library.h"

typedef ARRAY(const Word *) Words;

static bool is(const char *text, const char *other)
{
    return strcmp(text, other) == 0;
}

/* The keys of each object are a set. */
typedef struct {
    Words words;
    json_t *word_names;
    json_t *fragments;
    json_t *takers; /* For each parameter's name, the words and fragments that have it. */
} Glossary;

static void add_taker(Glossary *glossary, const char *parameter, const char *taker)
{
    if (!json_object_get(glossary->takers, parameter))
        json_object_set_new(glossary->takers, parameter, json_object());
    json_object_set_new(json_object_get(glossary->takers, parameter), taker, json_true());
}

static void add_fragments(Glossary *glossary, const Definition *brain)
{
    const Yaml *fragments = yaml_get(brain->body, "fragments");
    for (uint32_t i = 0; fragments && i < fragments->count; i++) {
        const Yaml *fragment = &fragments->items[i];
        json_object_set_new(glossary->fragments, fragment->key, json_true());
        uint32_t count;
        const Yaml *takes = yaml_each(yaml_get(fragment, "takes"), &count);
        for (uint32_t j = 0; j < count; j++)
            add_taker(glossary, takes[j].text, fragment->key);
    }
    if (brain->earlier)
        add_fragments(glossary, brain->earlier);
}

static Glossary glossary_gather(const Library *library)
{
    Glossary glossary = {{0}, json_object(), json_object(), json_object()};
    const Topic *topic;
    for (size_t i = 0; (topic = vocabulary_topic(i)); i++) {
        for (const Word *word = topic->words; word < topic->words + topic->count; word++) {
            ARRAY_PUSH(glossary.words, word);
            json_object_set_new(glossary.word_names, word->name, json_true());
            for (const Param *param = word->params; param->name; param++)
                if (!is(param->name, word->name))
                    add_taker(&glossary, param->name, word->name);
        }
    }
    for (uint32_t i = 0; i < library->brains.all.count; i++)
        add_fragments(&glossary, library->brains.all.items[i]);
    return glossary;
}

static void glossary_free(Glossary *glossary)
{
    free(glossary->words.items);
    json_decref(glossary->word_names);
    json_decref(glossary->fragments);
    json_decref(glossary->takers);
}

static json_t *choices_of(Schema *schema, const Param *param)
{
    json_t *names = json_array();
    for (const char *const *choice = param->choices; *choice; choice++)
        json_array_append_new(names, json_string(*choice));
    json_t *one =
        json_pack("{s[{so} o]}", "anyOf", "enum", names, schema_shape(schema, "placeholder"));
    if (param->type == PARAM_CHOICE)
        return one;
    return json_pack("{s[O {ss so}]}", "anyOf", one, "type", "array", "items", one);
}

static json_t *param_schema(Schema *schema, const Param *param)
{
    const char *shape = "text";
    switch (param->type) {
    case PARAM_NUMBER:
        shape = "amount";
        break;
    case PARAM_WHO:
        shape = "subject";
        break;
    case PARAM_CONDITIONS:
        shape = "conditions";
        break;
    case PARAM_EFFECTS:
        shape = "effects";
        break;
    case PARAM_TREE:
    case PARAM_TREES:
        shape = "tree";
        break;
    case PARAM_ITEM:
        shape = "item_name or placeholder";
        break;
    case PARAM_KIND:
        shape = "kind_name or placeholder";
        break;
    default:
        break;
    }
    json_t *made = param->choices ? choices_of(schema, param) : schema_shape(schema, shape);
    const char *about =
        param->usual && *param->usual
            ? arena_format(&schema->arena, "%s By default `%s`.", param->about, param->usual)
            : param->about;
    json_object_set_new(made, "description", json_string(about));
    return made;
}

/* The mapping that starts with this word. */
static json_t *use_of(Schema *schema, const Word *word)
{
    json_t *made = schema_mapping();
    for (const Param *param = word->params; param->name; param++)
        schema_add_key(schema, made, param->name, param_schema(schema, param));
    json_t *first = word->params[0].name ? param_schema(schema, &word->params[0]) : json_false();
    schema_add_key(schema, made, word->name,
                   json_pack("{s{ss} so}", "if", "type", "null", "else", first));
    return made;
}

/* A schema cannot tell which key is first, so a key that is both a word and a parameter is taken
 * for the parameter when a word that has it is there too. */
static json_t *uses(Schema *schema, const Glossary *glossary)
{
    json_t *by_word = json_object();
    for (uint32_t i = 0; i < glossary->words.count; i++) {
        const Word *word = glossary->words.items[i];
        if (json_object_get(glossary->fragments, word->name))
            continue;
        json_t *use = use_of(schema, word);
        json_t *takers = json_object_get(glossary->takers, word->name);
        if (takers) {
            json_t *present = json_array();
            const char *taker;
            json_t *value;
            json_object_foreach (takers, taker, value)
                json_array_append_new(present, json_pack("{s[s]}", "required", taker));
            use = json_pack("{s{so} so}", "if", "anyOf", present, "else", use);
        }
        json_object_set_new(by_word, word->name, use);
    }
    return json_pack("{so so}", "propertyNames", schema_shape(schema, "word_name"), "dependencies",
                     by_word);
}

static json_t *word_name(const Glossary *glossary)
{
    json_t *known = json_copy(glossary->takers);
    json_object_update(known, glossary->word_names);
    json_object_update(known, glossary->fragments);
    json_t *made = schema_not_a_slip(known, glossary->word_names);
    json_decref(known);
    return made;
}

static bool belongs(const Word *word, const char *place)
{
    if (is(place, "conditions") || is(place, "effects"))
        return is(place, "conditions") ? word->test != NULL : word->apply != NULL;
    return is(place, "amount") ? word->value != NULL : word->run || word->test || word->apply;
}

/* Any of the ways to write a word. Those that belong in this place are offered. */
static json_t *place_schema(Schema *schema, const Glossary *glossary, const char *place)
{
    json_t *offered = json_object();
    json_t *bare = json_array();
    for (uint32_t i = 0; i < glossary->words.count; i++) {
        const Word *word = glossary->words.items[i];
        if (!belongs(word, place))
            continue;
        json_object_set_new(offered, word->name, json_pack("{ss}", "description", word->about));
        if (!word->params[0].name || word->params[0].usual)
            json_array_append_new(bare, json_string(word->name));
    }
    const char *name;
    json_t *value;
    json_object_foreach (glossary->fragments, name, value) {
        json_object_set_new(offered, name, json_pack("{ss}", "description", "A fragment."));
        json_array_append_new(bare, json_string(name));
    }
    json_t *all = json_pack("[o]", schema_shape(schema, "word_use"));
    json_t *made = json_pack("{so so so}", "properties", offered, "examples", bare, "allOf", all);
    /* A counter may have any name. */
    if (is(place, "amount")) {
        json_object_set_new(made, "type",
                            json_pack("[ssss]", "number", "boolean", "string", "object"));
        return made;
    }
    json_array_append_new(all, schema_shape(schema, "word_name"));
    json_object_set_new(made, "type", json_pack("[ssss]", "string", "object", "array", "null"));
    json_object_set_new(made, "items", schema_shape(schema, place));
    return made;
}

static json_t *subject_schema(void)
{
    json_t *names = json_array();
    for (Subject subject = 0; subject < SUBJECT_COUNT; subject++)
        json_array_append_new(names, json_string(subject_info(subject)->name));
    return json_pack("{ss so}", "type", "string", "examples", names);
}

json_t *schema_of_words(Schema *schema, const char *name)
{
    if (is(name, "placeholder"))
        return json_pack("{ss ss}", "type", "string", "pattern", "^<.+>$");
    if (is(name, "subject"))
        return subject_schema();
    Glossary glossary = glossary_gather(schema->library);
    json_t *made = NULL;
    if (is(name, "word_name"))
        made = word_name(&glossary);
    else if (is(name, "word_use"))
        made = uses(schema, &glossary);
    else if (is(name, "conditions") || is(name, "effects") || is(name, "tree") ||
             is(name, "amount"))
        made = place_schema(schema, &glossary, name);
    glossary_free(&glossary);
    return made;
}
