/* states.c: the tree of a brain's states. Each comes before the states inside it. */
#include <stdlib.h>
#include <string.h>

#include "content/brains/compiler.h"

#define KEY(name, shape, about) PART(#name, StateDraft, name, shape, about)

static const Field fields[] = {
    KEY(mood, "mood", "How it seems to clients. By default its parent's, or calm."),
    KEY(senses, "senses",
        "`none` makes it blind and deaf here, and `all` undoes a parent's `none`."),
    KEY(enter, "effects", "Effects as it enters."),
    KEY(exit, "effects", "Effects as it leaves."),
    KEY(reactions, "list of reaction", "Rules with effects and no change of state."),
    KEY(transitions, "list of transition",
        "Ways out. The first that holds is taken, and a parent's come first."),
    PART("do", StateDraft, work, "tree", "Its action or tree, if it has no states inside it."),
    KEY(initial, "text", "Which of its states it enters. By default the first."),
    KEY(states, "mapping of state", "The states inside it."),
};
const Form state_form = FORM("key", fields);
const char *const state_senses[] = {"all", "none", NULL};

uint64_t state_family(const Brain *brain, uint8_t state)
{
    uint64_t family = UINT64_C(1) << state;
    for (uint32_t i = state + 1U; i < brain->state_count; i++)
        if (brain->states[i].parent != STATE_NONE && family >> brain->states[i].parent & 1)
            family |= UINT64_C(1) << i;
    return family;
}

static uint8_t find_within(const Compiler *compiler, const char *name, uint8_t scope)
{
    const char *outer = scope == STATE_NONE ? "" : compiler->drafts[scope].name;
    size_t length = strlen(outer);
    for (uint8_t i = 0; i < compiler->brain->state_count; i++) {
        const char *whole = compiler->drafts[i].name;
        if (whole && !strncmp(whole, outer, length) && (!length || whole[length] == '.') &&
            !strcmp(whole + length + (length > 0), name))
            return i;
    }
    return STATE_NONE;
}

/* Among its siblings, then outward, and last among its own children. */
uint8_t find_state(const Compiler *compiler, const char *name, uint8_t state)
{
    for (uint8_t scope = state; scope != STATE_NONE;) {
        scope = compiler->states[scope].parent;
        uint8_t found = find_within(compiler, name, scope);
        if (found != STATE_NONE)
            return found;
    }
    return find_within(compiler, name, state);
}

uint8_t read_state(Compiler *compiler, const Yaml *name, uint8_t state)
{
    Unknown unknown = {0};
    if (!yaml_text(name, &unknown.wrong, compiler->problems))
        return STATE_NONE;
    uint8_t found = find_state(compiler, unknown.wrong, state);
    if (found != STATE_NONE || compiler->halted)
        return found;
    for (uint8_t i = 0; i < compiler->brain->state_count; i++) {
        const StateDraft *draft = &compiler->drafts[i];
        if (draft->name)
            unknown_offer(&unknown, find_state(compiler, draft->source->key, state) == i
                                        ? draft->source->key
                                        : draft->name);
    }
    unknown_report(&unknown, "state", name, compiler->problems);
    return STATE_NONE;
}

static void read_manner(Compiler *compiler, const StateDraft *draft, BrainState *state)
{
    const char *moods[MOOD_COUNT + 1] = {0};
    for (Mood mood = 0; mood < MOOD_COUNT; mood++)
        moods[mood] = mood_name(mood);
    if (state->parent != STATE_NONE) {
        state->mood = compiler->states[state->parent].mood;
        state->senseless = compiler->states[state->parent].senseless;
    }
    int choice = 0;
    if (yaml_choice(draft->mood, moods, &choice, compiler->problems))
        state->mood = (Mood)choice;
    if (yaml_choice(draft->senses, state_senses, &choice, compiler->problems))
        state->senseless = choice;
}

static uint8_t read_initial_child(Compiler *compiler, uint8_t parent)
{
    const Yaml *initial = compiler->drafts[parent].initial;
    uint8_t first = parent + 1 < compiler->brain->state_count ? (uint8_t)(parent + 1) : STATE_NONE;
    Unknown unknown = {0};
    if (!yaml_text(initial, &unknown.wrong, compiler->problems))
        return first;
    uint8_t found = find_within(compiler, unknown.wrong, parent);
    if (found != STATE_NONE && compiler->states[found].parent == parent)
        return found;
    for (uint8_t i = first; i < compiler->brain->state_count; i++)
        if (compiler->states[i].parent == parent)
            unknown_offer(&unknown, compiler->drafts[i].source->key);
    unknown_report(&unknown, "inner state", initial, compiler->problems);
    return first;
}

static bool may_add(Compiler *compiler, const Yaml *source, uint32_t depth)
{
    if (compiler->brain->state_count == BRAIN_MAX_STATES)
        compiler_halt(compiler, source, "has more than 64 states; move some into a tree");
    if (depth > BRAIN_MAX_STATE_DEPTH)
        compiler_halt(compiler, source, "has states more than 4 deep; flatten them");
    if (strcmp(source->key, "home") == 0) {
        yaml_key_error(
            source, compiler->problems,
            "`home` is where the brain's `home` rules lead; give the state another name");
        return false;
    }
    return !compiler->halted && yaml_key_is_name(source, compiler->problems);
}

static void add_state(Compiler *compiler, const Yaml *source, uint8_t parent, uint32_t depth,
                      bool included)
{
    if (!may_add(compiler, source, depth))
        return;
    Arena *arena = &compiler->library->arena;
    uint8_t index = compiler->brain->state_count++;
    StateDraft *draft = &compiler->drafts[index];
    *draft = (StateDraft){.name = source->key, .source = source, .included = included};
    if (parent != STATE_NONE)
        draft->name = arena_format(arena, "%s.%s", compiler->drafts[parent].name, source->key);
    form_read(&state_form, source, draft, arena, compiler->problems);

    BrainState *state = &compiler->states[index];
    state->name = defs_intern(compiler->defs, &compiler->defs->states, draft->name);
    if (state->name == NO_ID)
        compiler_halt(compiler, source, "takes the game past 65535 states");
    state->parent = parent;
    read_manner(compiler, draft, state);
    if (yaml_is_map(draft->states, compiler->problems))
        for (uint32_t i = 0; i < draft->states->count; i++)
            add_state(compiler, &draft->states->items[i], index, depth + 1, included);
    state->initial = read_initial_child(compiler, index);
    if (draft->work && state->initial != STATE_NONE)
        yaml_key_error(draft->work, compiler->problems,
                       "a state with `states` has no `do` of its own; move it into one of them");
}

/* The last file's version of a state stands in the place of the first file's. */
static void add_top_state(Compiler *compiler, const char *name)
{
    if (find_within(compiler, name, STATE_NONE) != STATE_NONE)
        return;
    for (uint32_t i = compiler->parts.count; i-- > 0;) {
        const Yaml *source = yaml_get(compiler->parts.items[i].states, name);
        if (source) {
            add_state(compiler, source, STATE_NONE, 1, i + 1 < compiler->parts.count);
            return;
        }
    }
}

void declare_states(Compiler *compiler)
{
    Brain *brain = compiler->brain;
    compiler->states = ARENA_NEW(&compiler->defs->arena, BrainState, BRAIN_MAX_STATES);
    brain->states = compiler->states;
    const Yaml *tree = NULL;
    const Yaml *states = NULL;
    for (uint32_t i = 0; i < compiler->parts.count; i++) {
        const BrainPart *part = &compiler->parts.items[i];
        tree = part->tree ? part->tree : tree;
        if (!yaml_is_map(part->states, compiler->problems))
            continue;
        states = part->states;
        for (uint32_t j = 0; j < states->count && !compiler->halted; j++)
            add_top_state(compiler, states->items[j].key);
    }
    if (tree && states) {
        yaml_key_error(tree, compiler->problems,
                       "a brain has `states` or a `tree`, not both; move it under a state's `do`");
    } else if (tree) {
        compiler->drafts[0] = (StateDraft){.source = tree, .work = tree};
        compiler->states[0] = (BrainState){NO_ID, STATE_NONE, .initial = STATE_NONE};
        brain->state_count = 1;
    } else if (states && !states->count && !brain->state_count) {
        yaml_key_error(states, compiler->problems, "`states` is empty; put a state under it");
    }
}

static void read_initial(Compiler *compiler)
{
    const Yaml *initial = NULL;
    for (uint32_t i = 0; i < compiler->parts.count; i++)
        if (compiler->parts.items[i].initial)
            initial = compiler->parts.items[i].initial;
    if (!initial)
        return;
    if (strcmp(initial->text, "home") != 0)
        compiler->brain->initial = read_state(compiler, initial, STATE_NONE);
    else if (compiler->brain->home.count)
        compiler->brain->initial = STATE_HOME;
    else if (!compiler->halted)
        yaml_error(initial, compiler->problems,
                   "`initial: home` needs rules under `home`; add them, or name a state");
}

void compile_states(Compiler *compiler)
{
    Brain *brain = compiler->brain;
    read_initial(compiler);
    uint16_t shared = brain->scratch_cells = (uint16_t)compiler->scratch;
    for (uint8_t i = 0; i < brain->state_count; i++) {
        const StateDraft *draft = &compiler->drafts[i];
        BrainState *state = &compiler->states[i];
        state->scratch =
            state->parent == STATE_NONE ? shared : compiler->states[state->parent].scratch_end;
        compiler->scratch = state->scratch;
        state->enter = compile_words(compiler, draft->enter, AS_EFFECT);
        state->exit = compile_words(compiler, draft->exit, AS_EFFECT);
        state->reactions = compile_state_rules(compiler, &reaction_form, draft->reactions, i);
        state->transitions = compile_state_rules(compiler, &transition_form, draft->transitions, i);
        state->work = compile_tree(compiler, draft->work);
        state->scratch_end = (uint16_t)compiler->scratch;
        brain->scratch_cells = MAX(brain->scratch_cells, state->scratch_end);
    }
}
