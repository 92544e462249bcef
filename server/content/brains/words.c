/* words.c: words and lists of words to BrainNodes, by the vocabulary's table. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "content/brains/compiler.h"

typedef ARRAY(BrainNode) Nodes;

static const struct {
    const char *noun, *article;
} places[] = {
    [AS_CONDITION] = {"condition", "a"},
    [AS_EFFECT] = {"effect", "an"},
    [AS_TREE] = {"action", "an"},
    [AS_NUMBER] = {"number", "a"},
};

static bool fits(const Word *word, Place place)
{
    if (place == AS_TREE)
        return word->run || word->test || word->apply;
    if (place == AS_CONDITION)
        return word->test;
    return place == AS_EFFECT ? word->apply != NULL : word->value != NULL;
}

static Place usual_place(const Word *word)
{
    if (word->test)
        return AS_CONDITION;
    if (word->apply)
        return AS_EFFECT;
    return word->run ? AS_TREE : AS_NUMBER;
}

static bool is_a_word(const Compiler *compiler, const char *name)
{
    return find_fragment(compiler, name) || vocabulary_find(name);
}

static bool read_use(Compiler *compiler, const Yaml *value, Place place, Use *use)
{
    *use = (Use){.source = value, .name = value->text};
    if (value->type == YAML_MAP && value->count) {
        use->name = value->items[0].key;
        use->first = value->items[0].type == YAML_NOTHING ? NULL : &value->items[0];
    } else if (value->type != YAML_SCALAR) {
        char wanted[32];
        snprintf(wanted, sizeof wanted, "%s %s", places[place].article, places[place].noun);
        return yaml_mismatch(value, wanted, compiler->problems);
    }
    return true;
}

static void report_unknown_word(Compiler *compiler, const Use *use, Place place)
{
    const char *space = strchr(use->name, ' ');
    const char *start = arena_format(&compiler->library->arena, "%.*s",
                                     space ? (int)(space - use->name) : 0, use->name);
    if (space && is_a_word(compiler, start)) {
        yaml_error(use->source, compiler->problems,
                   "`%s` needs a colon before its argument: {%s:%.60s}", start, start, space);
        return;
    }
    Unknown unknown = {.wrong = use->name};
    for (uint32_t i = 0; i < compiler->fragments.count; i++)
        unknown_offer(&unknown, compiler->fragments.items[i].source->key);
    if (place == AS_NUMBER) {
        offer_slots(compiler, 1U << SLOT_COUNTER, &unknown);
        offer_settings(compiler, &unknown);
    }
    const Topic *topic;
    for (size_t i = 0; (topic = vocabulary_topic(i)); i++)
        for (size_t j = 0; j < topic->count; j++)
            if (fits(&topic->words[j], place))
                unknown_offer(&unknown, topic->words[j].name);
    unknown_report(&unknown, places[place].noun, use->source, compiler->problems);
}

static void report_unknown_parameter(Compiler *compiler, const Use *use, const Yaml *member,
                                     const char *const *names, uint32_t count)
{
    Suggestion suggestion = {.wrong = member->key};
    for (uint32_t i = 0; i < count; i++)
        suggestion_offer(&suggestion, names[i]);
    if (is_a_word(compiler, member->key)) {
        Arena *arena = &compiler->library->arena;
        yaml_key_error(
            member, compiler->problems,
            "`%s` has no parameter `%s`; to use both words, make them a list%s", use->name,
            member->key,
            suggestion.best ? arena_format(arena, "; or did you mean `%s`?", suggestion.best) : "");
        return;
    }
    Unknown unknown = {.wrong = member->key};
    for (uint32_t i = use->first != NULL; i < count; i++)
        unknown_offer(&unknown, names[i]);
    unknown_report(&unknown, arena_format(&compiler->library->arena, "`%s` parameter", use->name),
                   member, compiler->problems);
}

bool match_arguments(Compiler *compiler, const Use *use, const char *const *names, uint32_t count,
                     const Yaml **values)
{
    uint32_t errors = compiler->problems->errors;
    for (uint32_t i = 0; i < count; i++)
        values[i] = i == 0 ? use->first : NULL;
    if (use->first && count == 0)
        yaml_error(use->first, compiler->problems, "`%s` takes no argument; write it alone",
                   use->name);
    for (uint32_t i = 1; i < use->source->count; i++) {
        const Yaml *member = &use->source->items[i];
        uint32_t at = 0;
        while (at < count && strcmp(names[at], member->key) != 0)
            at++;
        if (at == count)
            report_unknown_parameter(compiler, use, member, names, count);
        else if (values[at])
            yaml_key_error(member, compiler->problems,
                           "`%s` is already given, as the value after `%s`; remove one",
                           member->key, use->name);
        else
            values[at] = member;
    }
    return compiler->problems->errors == errors;
}

static const BrainArg *compile_arguments(Compiler *compiler, const Word *word, const Use *use)
{
    const char *names[WORD_MAX_PARAMS];
    const Yaml *values[WORD_MAX_PARAMS];
    uint32_t count = 0;
    for (; count < WORD_MAX_PARAMS && word->params[count].name; count++)
        names[count] = word->params[count].name;
    bool matched = match_arguments(compiler, use, names, count, values);
    BrainArg *args = ARENA_NEW(&compiler->defs->arena, BrainArg, count);
    for (uint32_t i = 0; i < count; i++) {
        const Param *param = &word->params[i];
        if (values[i]) {
            args[i] = compile_argument(compiler, param, values[i]);
        } else if (param->usual && *param->usual) {
            Yaml *usual = ARENA_NEW(&compiler->library->arena, Yaml, 1);
            *usual = key_as_value(use->source);
            usual->key = param->name;
            usual->text = param->usual;
            args[i] = compile_argument(compiler, param, usual);
        } else if (!param->usual && matched) {
            yaml_error(use->source, compiler->problems, "`%s` needs its `%s`: write `%s: ...`",
                       word->name, param->name, i ? param->name : word->name);
        }
    }
    return args;
}

static ReasonId reason(Compiler *compiler, const Use *use, const char *before, const char *after)
{
    Text text = {0};
    text_add(&text, "%s%s%s%.80s", before, use->name, *after ? " " : "", after);
    ReasonId id = defs_intern(compiler->defs, &compiler->defs->reasons, text_get(&text));
    text_free(&text);
    if (id == NO_ID)
        compiler_halt(compiler, use->source, "takes the game past 65535 different conditions");
    return id;
}

static void give_reasons(Compiler *compiler, const Use *use, Place place, BrainNode *node)
{
    if (!node->word->test || (node->word->run && place == AS_TREE)) {
        node->yes = reason(compiler, use, "", "done");
        node->no = reason(compiler, use, "", "failed");
    } else if (strcmp(use->name, "not") == 0 && node->args[0].nodes.count == 1) {
        node->yes = node->args[0].nodes.items[0].no;
        node->no = node->args[0].nodes.items[0].yes;
    } else {
        const char *argument = use->first ? use->first->text : "";
        node->yes = reason(compiler, use, "", argument);
        node->no = reason(compiler, use, "not ", argument);
    }
}

static void add_word(Compiler *compiler, Nodes *nodes, const Use *use, Place place)
{
    const Word *word = vocabulary_find(use->name);
    if (!word) {
        report_unknown_word(compiler, use, place);
        return;
    }
    if (!fits(word, place)) {
        Place usual = usual_place(word);
        const char *advice = usual == AS_TREE ? "; move it under `do`" : "";
        if (usual == AS_NUMBER && place == AS_CONDITION)
            advice = "; test it with `is`, as in {is: {NUMBER: ...}, at_least: 2}";
        yaml_error(use->source, compiler->problems, "`%s` is %s %s, and %s %s is needed here%s",
                   word->name, places[usual].article, places[usual].noun, places[place].article,
                   places[place].noun, advice);
        return;
    }
    if (vocabulary_needs_body(word))
        ARRAY_PUSH(compiler->mentions, (Mention){MENTION_BODY, word->name, use->source->file,
                                                 .line = use->source->line});
    BrainNode node = {.word = word, .scratch = (uint16_t)compiler->scratch};
    compiler->scratch += (word->run != NULL) + word->scratch_cells;
    if (compiler->scratch > BRAIN_MAX_CELLS)
        compiler_halt(compiler, use->source, "is too large to run; split its work among states");
    if (compiler->depth == BRAIN_MAX_TREE_DEPTH)
        compiler_halt(compiler, use->source, "has words more than 32 deep; flatten them");
    if (compiler->halted)
        return;
    compiler->depth++;
    node.args = compile_arguments(compiler, word, use);
    compiler->depth--;
    node.scratch_end = (uint16_t)compiler->scratch;
    give_reasons(compiler, use, place, &node);
    compiler_keep_origin(compiler, node.args, use->source);
    ARRAY_PUSH(*nodes, node);
}

static void add_value(Compiler *compiler, Nodes *nodes, const Yaml *value, Place place);

static void add_fragment(Compiler *compiler, Nodes *nodes, Fragment *fragment, const Use *use,
                         Place place)
{
    const Yaml *body = fragment_enter(compiler, fragment, use);
    if (!body)
        return;
    uint32_t at = nodes->count;
    add_value(compiler, nodes, body, place);
    fragment_leave(compiler);
    if (place == AS_EFFECT || at == nodes->count)
        return;
    BrainNode *node = &nodes->items[at];
    compiler_keep_origin(compiler, node->args, use->source);
    if (place == AS_CONDITION || (node->word->test && !node->word->run)) {
        node->yes = reason(compiler, use, "", "");
        node->no = reason(compiler, use, "not ", "");
    }
}

/* Adds one node; or among effects, as many as there are. */
static void add_value(Compiler *compiler, Nodes *nodes, const Yaml *value, Place place)
{
    if (!compiler_spend(compiler, value))
        return;
    Use use;
    if (value->type == YAML_LIST && place == AS_EFFECT) {
        for (uint32_t i = 0; i < value->count; i++)
            add_value(compiler, nodes, &value->items[i], place);
    } else if (value->type == YAML_LIST) {
        assert(place != AS_NUMBER);
        Yaml *list = arena_copy(&compiler->library->arena, value, 1, sizeof *value);
        Yaml *source = arena_copy(&compiler->library->arena, value, 1, sizeof *value);
        list->key = place == AS_TREE ? "steps" : "all";
        source->type = YAML_MAP;
        source->items = list;
        source->count = 1;
        add_word(compiler, nodes, &(Use){source, list->key, list}, place);
    } else if (read_use(compiler, value, place, &use)) {
        Fragment *fragment = find_fragment(compiler, use.name);
        if (fragment)
            add_fragment(compiler, nodes, fragment, &use, place);
        else
            add_word(compiler, nodes, &use, place);
    }
}

static BrainNodes keep(Compiler *compiler, Nodes *nodes)
{
    BrainNodes kept = {
        arena_copy(&compiler->defs->arena, nodes->items, nodes->count, sizeof(BrainNode)),
        nodes->count};
    free(nodes->items);
    return kept;
}

BrainNodes compile_words(Compiler *compiler, const Yaml *value, Place place)
{
    if (!value)
        return (BrainNodes){0};
    Nodes nodes = {0};
    uint32_t count;
    const Yaml *items = yaml_each(value, &count);
    /* An empty `when` is most likely a slip of indentation, and would always hold. */
    if (count == 0 && (place == AS_TREE || (place == AS_CONDITION && value->type != YAML_LIST)))
        yaml_error(value, compiler->problems, "`%s` is empty; put %s %s under it", value->key,
                   places[place].article, places[place].noun);
    for (uint32_t i = 0; i < count; i++)
        add_value(compiler, &nodes, &items[i], place);
    return keep(compiler, &nodes);
}

const BrainNode *compile_tree(Compiler *compiler, const Yaml *value)
{
    if (!value)
        return NULL;
    Nodes nodes = {0};
    add_value(compiler, &nodes, value, AS_TREE);
    BrainNodes kept = keep(compiler, &nodes);
    return kept.count ? kept.items : NULL;
}

BrainArg compile_number(Compiler *compiler, const Yaml *value)
{
    BrainArg arg = {0};
    Use use;
    if (!value || compile_plain_number(compiler, value, &arg) || !compiler_spend(compiler, value) ||
        !read_use(compiler, value, AS_NUMBER, &use))
        return arg;
    Fragment *fragment = find_fragment(compiler, use.name);
    if (!fragment) {
        Nodes nodes = {0};
        add_word(compiler, &nodes, &use, AS_NUMBER);
        return (BrainArg){ARG_NODES, .nodes = keep(compiler, &nodes)};
    }
    const Yaml *body = fragment_enter(compiler, fragment, &use);
    if (body) {
        arg = compile_number(compiler, body);
        fragment_leave(compiler);
    }
    return arg;
}
