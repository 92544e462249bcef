/* compile.c: gathers a brain's files, and runs the stages in order. */
#include <stdlib.h>
#include <string.h>

#include "content/brains/compiler.h"

enum { MOST_WORK = 100000, MOST_PARTS = 64 };

#define KEY(name, shape, about) PART(#name, BrainPart, name, shape, about)

static const Field fields[] = {
    KEY(include, "some brain_name", "Other brains, whose contents come before this one's."),
    KEY(settings, "mapping of declaration",
        "The numbers that kinds may set, with their defaults. Words read them as $name."),
    KEY(memory, "mapping of slot_type", "Each creature's slots, and their types."),
    PART("group.memory", BrainPart, group_memory, "mapping of slot_type",
         "Each group's slots, written group.NAME."),
    PART("group.rules", BrainPart, group_rules, "list of group_rule",
         "Rules that run once for a whole group."),
    PART("world.memory", BrainPart, world_memory, "mapping of slot_type",
         "The world's slots, written world.NAME."),
    PART("world.flags", BrainPart, flags, "some name",
         "The names of counters that are stored with the world, written world.NAME."),
    PART("player.flags", BrainPart, player_flags, "some name",
         "The names of counters that are stored with each character, written player.NAME."),
    KEY(opens_doors, "flag", "Whether its paths lead through closed doors."),
    KEY(senses_only_reachable, "flag", "Whether it ignores those whom it cannot walk to."),
    KEY(initial, "text", "The state that it starts in, or `home`. By default the first."),
    KEY(home, "list of home",
        "Rules that choose where `to: home` leads. By default, to `initial`."),
    KEY(modifiers, "list of modifier", "Rules that speed up or slow down its waiting."),
    KEY(reactions, "list of reaction", "Rules with effects and no change of state."),
    KEY(any, "list of transition", "Transitions that apply in any state."),
    KEY(interrupts, "list of interrupt", "Work that suspends the state's own until it is done."),
    KEY(fragments, "mapping of new_word", "New words, made of other words."),
    KEY(states, "mapping of state", "Its states, by name."),
    KEY(tree, "tree", "A behaviour tree, in place of `states`."),
};
const Form brain_form = FORM("key", fields);

void compiler_halt(Compiler *compiler, const Yaml *where, const char *why)
{
    if (!compiler->halted && !fragments_report_circle(compiler))
        yaml_error(where, compiler->problems, "the brain `%s` %s", compiler->brain->name, why);
    compiler->halted = true;
}

bool compiler_spend(Compiler *compiler, const Yaml *where)
{
    if (++compiler->work > MOST_WORK)
        compiler_halt(compiler, where,
                      "grows too large, to more than 100000 values, as its fragments are expanded; "
                      "use fewer inside one another");
    return !compiler->halted;
}

void compiler_keep_origin(Compiler *compiler, const void *part, const Yaml *source)
{
    ARRAY_PUSH(compiler->library->origins, (Origin){part, source});
}

typedef struct Includer {
    const Definition *definition;
    const struct Includer *outer;
    uint32_t depth;
} Includer;

static void add_circle(Text *text, const Includer *includer, const Definition *start)
{
    if (includer->definition != start)
        add_circle(text, includer->outer, start);
    text_add(text, "%s -> ", includer->definition->name);
}

static bool gather_parts(Compiler *compiler, const Definition *definition, const Includer *outer);

static bool include(Compiler *compiler, const Yaml *name, const Includer *includer)
{
    const Shelf *shelf = &compiler->library->brains;
    uint16_t at = shelf_read(shelf, name, compiler->problems);
    if (at == NO_ID)
        return false;
    const Definition *included = shelf->all.items[at];
    if (includer->definition->earlier && strcmp(included->name, includer->definition->name) == 0)
        included = includer->definition->earlier;
    for (const Includer *outer = includer; outer; outer = outer->outer) {
        if (outer->definition != included)
            continue;
        Text circle = {0};
        add_circle(&circle, includer, included);
        yaml_error(name, compiler->problems, "`include` goes in a circle: %s%s; remove one step",
                   text_get(&circle), included->name);
        text_free(&circle);
        return false;
    }
    for (uint32_t i = 0; i < compiler->parts.count; i++)
        if (compiler->parts.items[i].definition == included)
            return true;
    if (compiler->parts.count + includer->depth < MOST_PARTS)
        return gather_parts(compiler, included, includer);
    yaml_error(name, compiler->problems, "a brain may be made of only %d files", MOST_PARTS);
    return false;
}

/* False when a part is missing, so that what the brain declares is not known. */
static bool gather_parts(Compiler *compiler, const Definition *definition, const Includer *outer)
{
    if (!yaml_is_map(definition->body, compiler->problems))
        return false;
    BrainPart part = {.definition = definition};
    bool whole = form_read(&brain_form, definition->body, &part, &compiler->library->arena,
                           compiler->problems);
    Includer includer = {definition, outer, outer ? outer->depth + 1 : 1};
    uint32_t count;
    const Yaml *names = yaml_each(part.include, &count);
    for (uint32_t i = 0; i < count; i++)
        whole &= include(compiler, &names[i], &includer);
    ARRAY_PUSH(compiler->parts, part);
    return whole;
}

static bool has_behaviour(const Compiler *compiler)
{
    for (uint32_t i = 0; i < compiler->parts.count; i++)
        if (compiler->parts.items[i].states || compiler->parts.items[i].tree)
            return true;
    return false;
}

static void compile(Compiler *compiler)
{
    Brain *brain = compiler->brain;
    uint32_t errors = compiler->problems->errors;
    for (uint32_t i = 0; i < compiler->parts.count; i++) {
        const BrainPart *part = &compiler->parts.items[i];
        yaml_flag(part->opens_doors, &brain->opens_doors, compiler->problems);
        yaml_flag(part->senses_only_reachable, &brain->senses_only_reachable, compiler->problems);
    }
    declare_settings(compiler);
    declare_memory(compiler);
    declare_fragments(compiler);
    declare_states(compiler);
    compile_brain_rules(compiler);
    compile_states(compiler);
    if (compiler->problems->errors != errors)
        return;
    check_states_are_reached(compiler);
    fragments_note_unused(compiler);
}

static void load_brain(Library *library, Definition *definition)
{
    Compiler *compiler = NEW(Compiler, 1);
    compiler->library = library;
    compiler->defs = library->defs;
    compiler->problems = library->problems;
    if (gather_parts(compiler, definition, NULL)) {
        definition->only_a_part = !has_behaviour(compiler);
        if (!definition->only_a_part) {
            compiler->brain = ARENA_NEW(&library->defs->arena, Brain, 1);
            compiler->brain->name = arena_copy_text(&library->defs->arena, definition->name);
            definition->made.brain = compiler->brain;
            compile(compiler);
            definition->mention_count = compiler->mentions.count;
            definition->mentions = arena_copy(&library->arena, compiler->mentions.items,
                                              compiler->mentions.count, sizeof(Mention));
        }
    }
    free(compiler->parts.items);
    free(compiler->mentions.items);
    free(compiler->fragments.items);
    free(compiler->world_slots.items);
    free(compiler);
}

void brains_load(Library *library)
{
    for (uint32_t i = 0; i < library->brains.all.count; i++)
        load_brain(library, library->brains.all.items[i]);
}
