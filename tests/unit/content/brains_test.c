/* The brain compiler. */
#include <string.h>

#include "ai/word.h"
#include "base/text.h"
#include "content/brains/diagram.h"
#include "support/content_trial.h"

static const Brain *compile(ContentTrial *trial, const char *text)
{
    content_trial_write(trial, "brains/b.yaml", text);
    content_trial_write(trial, "kinds/k.yaml", "k: {brain: b}");
    content_trial_load(trial);
    return content_trial_kind(trial, "k")->brain;
}

static const char nested[] = "initial: home\n"
                             "home: [{when: has_route, to: idle}, {to: fight.idle}]\n"
                             "any: [{from: fight, when: {held: done, for: 1}, to: idle}]\n"
                             "states:\n"
                             "  idle: {do: {wait: 1}, transitions: [{when: done, to: fight}]}\n"
                             "  fight:\n"
                             "    mood: hostile\n"
                             "    senses: none\n"
                             "    initial: fire\n"
                             "    transitions: [{when: {chance: 5%}, to: home}]\n"
                             "    states:\n"
                             "      idle: {senses: all, do: [{wait: 1}, stand]}\n"
                             "      fire: {do: stand, transitions: [{to: idle, cooldown: 2}]}\n";

static void names_resolve_among_siblings_first(void **state)
{
    ContentTrial *trial = *state;
    const Brain *brain = compile(trial, nested);
    assert_string_equal(trial->content->defs->states.items[brain->states[2].name], "fight.idle");
    assert_int_equal(brain->initial, STATE_HOME);
    assert_int_equal(brain->states[3].transitions.items[0].to, 2);
    assert_int_equal(brain->any.items[0].to, 0);
    assert_int_equal(brain->any.items[0].from, 0xe);
    assert_int_equal(brain->home.items[1].to, 2);
    assert_int_equal(brain->states[1].initial, 3);
    assert_int_equal(brain->states[1].transitions.items[0].to, STATE_HOME);
    assert_int_equal(brain->states[3].mood, MOOD_HOSTILE);
    assert_true(brain->states[3].senseless && !brain->states[2].senseless);
    assert_int_equal(brain->states[3].transitions.items[0].cooldown_cell, SLOT_REF_CELLS);
    assert_int_equal(brain->memory_cells, SLOT_REF_CELLS + 1);
}

static void sibling_states_share_scratch_after_their_parents(void **state)
{
    const Brain *brain = compile(*state, nested);
    const BrainState *states = brain->states;
    uint16_t shared = vocabulary_find("held")->scratch_cells;
    assert_int_equal(states[0].scratch, shared);
    assert_int_equal(states[1].scratch, shared);
    assert_int_equal(states[1].scratch_end, shared + vocabulary_find("chance")->scratch_cells);
    assert_int_equal(states[2].scratch, states[1].scratch_end);
    assert_int_equal(states[3].scratch, states[1].scratch_end);
    const BrainNode *steps = states[2].work;
    const BrainNode *children = steps->args[0].nodes.items;
    assert_int_equal(children[0].scratch, steps->scratch + 1 + steps->word->scratch_cells);
    assert_int_equal(children[1].scratch, children[0].scratch_end);
    assert_int_equal(children[1].scratch_end, steps->scratch_end);
    assert_int_equal(brain->scratch_cells, steps->scratch_end);
}

static void group_rules_use_the_groups_cells(void **state)
{
    const Brain *brain = compile(*state, "group:\n  memory: {n: counter}\n"
                                         "  rules: [{every: 1, when: {chance: group.n}}]\n"
                                         "tree: stand");
    assert_int_equal(brain->group_rules.items[0].cooldown_cell, 1);
    assert_int_equal(brain->group_memory_cells, 2);
    assert_int_equal(brain->group_scratch_cells, vocabulary_find("chance")->scratch_cells);
    assert_int_equal(brain->states[0].work->scratch, 0);
    assert_int_equal(brain->states[0].name, NO_ID);
}

static void reasons_are_the_designers_words(void **state)
{
    ContentTrial *trial = *state;
    const Brain *brain =
        compile(trial, "settings: {x: 1}\nfragments: {calm: [done, failed]}\n"
                       "reactions:\n- when: [detects: threat, after: $x, calm,\n"
                       "    not: calm, not: {event: hit}, either: [done], done: ]\n"
                       "tree: {go: target}");
    static const char *const expected[][2] = {{"detects threat", "not detects threat"},
                                              {"after $x", "not after $x"},
                                              {"calm", "not calm"},
                                              {"not calm", "calm"},
                                              {"not event hit", "event hit"},
                                              {"either", "not either"},
                                              {"done", "not done"}};
    const char **reasons = trial->content->defs->reasons.items;
    BrainNodes when = brain->reactions.items[0].when;
    assert_int_equal(when.count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_string_equal(reasons[when.items[i].yes], expected[i][0]);
        assert_string_equal(reasons[when.items[i].no], expected[i][1]);
    }
    assert_string_equal(when.items[2].word->name, "all");
    assert_string_equal(reasons[brain->states[0].work->no], "go failed");
}

static void fragments_stand_wherever_words_do(void **state)
{
    const Brain *brain = compile(*state, "fragments:\n"
                                         "  pause: 3\n"
                                         "  twice: {takes: [what], is: [<what>, <what>]}\n"
                                         "states:\n  s:\n"
                                         "    enter: [{twice: {twice: {cue: a}}}, {cue: b}]\n"
                                         "    do: {twice: {wait: pause}}");
    assert_int_equal(brain->states[0].enter.count, 5);
    const BrainNode *work = brain->states[0].work;
    assert_string_equal(work->word->name, "steps");
    const BrainNode *waits = work->args[0].nodes.items;
    assert_int_equal(waits[1].args[0].form, ARG_LITERAL);
    assert_int_equal(waits[1].args[0].value, FIX(3));
    assert_int_not_equal(waits[0].scratch, waits[1].scratch);
}

static void an_includer_comes_after_and_may_redefine(void **state)
{
    content_trial_write(*state, "brains/base.yaml",
                        "settings: {x: {default: 1, most: 5}}\nfragments: {pause: 1}\n"
                        "opens_doors: true\nreactions:\n"
                        "- {from: [s, absent], when: {after: pause}}\n- {from: absent}\n"
                        "interrupts: [{name: door, do: stand}]");
    content_trial_write(*state, "brains/middle.yaml", "include: base");
    const Brain *brain =
        compile(*state, "include: [middle, base]\nsettings: {x: 2}\n"
                        "fragments: {pause: 9}\nreactions: [{when: done}]\n"
                        "interrupts: [{name: door, do: {wait: 1}}]\nstates: {s: }");
    assert_true(brain->opens_doors);
    assert_int_equal(brain->setting_count, 1);
    assert_int_equal(brain->settings[0].usual, FIX(2));
    assert_int_equal(brain->settings[0].most, FIX(5));
    assert_int_equal(brain->reactions.count, 2);
    assert_int_equal(brain->reactions.items[0].from, 1);
    assert_int_equal(brain->reactions.items[0].when.items[0].args[0].value, FIX(9));
    assert_int_equal(brain->interrupts.count, 1);
    assert_string_equal(brain->interrupts.items[0].work->word->name, "wait");
}

static void mistakes_in_brains_are_named(void **state)
{
    static const ContentMistake mistakes[] = {
        {"tree:\n- stand\n- wiat: 1",
         "b.yaml:3: error: unknown action `wiat`; did you mean `wait`?"},
        {"tree: wait 3", "`wait` needs a colon"},
        {"tree: wait", "`wait` needs its `wait`"},
        {"tree: {stand: 3}", "`stand` takes no argument"},
        {"tree: {go: target, giat: run}", "did you mean `gait`?"},
        {"tree: {go: target, gait: rnu}", "did you mean `run`?"},
        {"tree: {go: target, wait: 1}", "make them a list"},
        {"tree: {go: traget}", "did you mean `target`?"},
        {"tree: {wait: $helth}", "did you mean `$health`?"},
        {"tree: {wait: sight.cells}", "did you mean `$sight.cells`?"},
        {"tree: {wait: [1, 2]}", "`wait` must be a number, not a list"},
        {"tree: {stamp: target}", "has the type entity, and `stamp` needs stamp"},
        {"tree: {stamp: seen}", "declare it under `memory`"},
        {"tree: {wait_until: players}", "and a condition is needed here; test it with `is`"},
        {"tree: {wait_until: stand}", "`stand` is an action, and a condition is needed here"},
        {"tree: []", "is empty"},
        {"tree: stand\nreactions:\n- when:", "b.yaml:3: error: `when` is empty"},
        {"tree: stand\nreactions: [{to: a}]", "unknown key `to`"},
        {"tree: stand\nmemory: {enemy: entity}", "`enemy` already has a meaning"},
        {"tree: stand\nmemory: {target: place}", "already declared with the type entity"},
        {"tree: {go: x}\nmemory: {x: palce}", "did you mean `place`?"},
        {"tree: stand\nsettings: {health: 3}", "every kind already has `health`"},
        {"tree: stand\nsettings: {x: {default: 3, most: 2}}", "must be from 0 to 2"},
        {"tree: stand\nstates: {s: }", "`states` or a `tree`, not both"},
        {"tree: stand\ninclude: b", "`include` goes in a circle: b -> b"},
        {"tree: {wait: $x}\ninclude: raoming", "did you mean `roaming`?"},
        {"tree: a\nfragments: {a: {try: b}, b: [a]}", "fragments go in a circle"},
        {"tree: {wait: a}\nfragments: {a: a}", "fragments go in a circle: a -> a"},
        {"tree: a\nfragments: {a: {takes: x, is: <x>}}", "`a` needs `x`"},
        {"tree: {a: 1}\nfragments: {a: {takes: x, is: {wait: <y>}}}", "did you mean `<x>`?"},
        {"states: {}", "`states` is empty"},
        {"states: {home: }", "give the state another name"},
        {"states: {idle: {transitions: [{to: idel}]}}", "did you mean `idle`?"},
        {"states: {a: {transitions: [{when: done}]}}", "`to` is missing"},
        {"states: {a: }\nany: [{from: b, to: a}]", "unknown state `b`"},
        {"states:\n  a:\n  b: {transitions: [{to: a}]}", ":3: error: the state `b` is unreachable"},
        {"states: {a: , b: }\nany: [{from: b, to: b}]", "the state `b` is unreachable"},
        {"states: {a: {states: {x: , y: }}}", "the state `a.y` is unreachable"},
        {"states: {a: {do: stand, states: {x: }}}", "has no `do` of its own"},
        {"states: {a: {states: {b: {states: {c: {states: {d: {states: {e: }}}}}}}}}", "4 deep"},
        {"states: {a: }\ninitial: home", "needs rules under `home`"},
        {"states: {a: }\nhome: [{when: done, to: a}]", "must have no `when`"},
    };
    content_trial_mistakes(*state, "brains/b.yaml", mistakes, COUNT_OF(mistakes));
}

/* `row` is written for each number from 0 to count - 1, in place of `@`; `^` is the next number. */
static void refuse_repeated(ContentTrial *trial, const char *start, const char *row, int count,
                            const char *message)
{
    Text text = {0};
    text_add(&text, "%s\n", start);
    for (int i = 0; i < count; i++) {
        for (const char *letter = row; *letter; letter++) {
            if (*letter == '@' || *letter == '^')
                text_add(&text, "%d", i + (*letter == '^'));
            else
                text_add_bytes(&text, letter, 1);
        }
        text_add(&text, "\n");
    }
    content_trial_mistakes(trial, "brains/b.yaml", &(ContentMistake){text_get(&text), message}, 1);
    text_free(&text);
}

static void every_size_is_bounded_at_load(void **state)
{
    refuse_repeated(*state, "states:", "  s@:", 65, "more than 64 states");
    refuse_repeated(*state, "tree: stand\nmemory:", "  m@: marks", 90, "4096 cells of memory");
    refuse_repeated(*state, "tree:", "- wait: @", 2100, "too large to run");
    refuse_repeated(*state, "tree: stand\ninterrupts:", "- do: stand", 65, "64 interrupts");
    refuse_repeated(*state, "tree: f0\nfragments:\n  f20: stand", "  f@: {try: {try: f^}}", 20,
                    "words more than 32 deep");
    refuse_repeated(*state, "states: {s: {enter: f0}}\nfragments:\n  f30: []", "  f@: [f^, f^]", 30,
                    "grows too large");
}

static void a_diagram_nests_states_and_labels_arrows(void **state)
{
    ContentTrial *trial = *state;
    const Brain *brain = compile(trial, nested);
    Text text = {0};
    brain_diagram(trial->content, brain, &text);
    assert_contains(text_get(&text), "    state \"fight\" as fight_1 {\n        state \"idle\"");
    assert_contains(text_get(&text),
                    "        [*] --> fire_3\n        fire_3 --> idle_2 : always\n    }");
    assert_contains(text_get(&text), "    fight_1 --> home : chance 5%\n");
    assert_contains(text_get(&text), "    home --> idle_0 : has_route\n");
    assert_contains(text_get(&text), "state \"from fight\" as any0");
    assert_contains(text_get(&text), "    any0 --> idle_0 : held done for 1\n");
    text_free(&text);
}

static void a_bare_tree_is_drawn_as_a_flowchart(void **state)
{
    ContentTrial *trial = *state;
    const Brain *brain =
        compile(trial, "tree: {priority: [{if: {sees: enemy}, do: {go: enemy, gait: run}}, done]}");
    Text text = {0};
    brain_diagram(trial->content, brain, &text);
    assert_string_equal(text_get(&text), "flowchart LR\n"
                                         "    n0[\"priority\"]\n"
                                         "    n1[\"if sees enemy\"]\n"
                                         "    n2[\"go enemy gait run\"]\n"
                                         "    n1 -->|do| n2\n"
                                         "    n0 -->|1| n1\n"
                                         "    n3{{\"done\"}}\n"
                                         "    n0 -->|2| n3\n");
    text_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTENT_TEST(names_resolve_among_siblings_first),
        CONTENT_TEST(sibling_states_share_scratch_after_their_parents),
        CONTENT_TEST(group_rules_use_the_groups_cells),
        CONTENT_TEST(reasons_are_the_designers_words),
        CONTENT_TEST(fragments_stand_wherever_words_do),
        CONTENT_TEST(an_includer_comes_after_and_may_redefine),
        CONTENT_TEST(mistakes_in_brains_are_named),
        CONTENT_TEST(every_size_is_bounded_at_load),
        CONTENT_TEST(a_diagram_nests_states_and_labels_arrows),
        CONTENT_TEST(a_bare_tree_is_drawn_as_a_flowchart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
