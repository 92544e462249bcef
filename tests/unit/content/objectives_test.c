/* What `gloam check` holds a world's keys and rules against. */
#include "base/text.h"
#include "support/content_trial.h"

#define ROOM "map: |\n  #######\n  #..+..#\n  #######\n"
#define LOCKED_ROOM ROOM "objects:\n  - {class: door, at: [3, 1], key: key}\n"

static ContentTrial *with_a_key(void **state)
{
    ContentTrial *trial = *state;
    trial->options.skip_worlds = false;
    content_trial_write(trial, "gloam.yaml", "content: shipped\nworlds: w");
    content_trial_write(trial, "items.yaml", "key: {}\nore: {}\nbar: {}");
    content_trial_write(
        trial, "kinds/k.yaml",
        "safe: {role: prop, loot: {key: 1}}\nbare: {role: prop, loot: {key: {chance: 0}}}\n"
        "seam: {role: prop, loot: {ore: 1}}\nwarden: {extends: bear, loot: {key: [0, 1]}}\n"
        "porter: {extends: bear, kit: {key: 1}}\ngenie: {brain: genie}");
    content_trial_write(trial, "brains/genie.yaml", "tree: {give: key, to: self}");
    content_trial_write(trial, "rules/gives.yaml", "states: {s: {enter: {give: key}}}");
    content_trial_write(trial, "rules/calls.yaml",
                        "states: {s: {enter: {spawn: genie, at: lair}}}");
    return trial;
}

static void a_key_that_nothing_gives_out_is_reported_at_its_door(void **state)
{
    static const char message[] =
        "worlds/w.yaml:6: error: this door needs the key `key`, which nothing in the world `w`";
    static const ContentMistake mistakes[] = {
        {LOCKED_ROOM, message},
        {LOCKED_ROOM "  - {class: container, at: [1, 1]}", message},
        {LOCKED_ROOM "  - {class: container, at: [1, 1], kind: bare}", message},
        {LOCKED_ROOM "  - {class: prop, at: [1, 1], kind: safe}", message},
        {LOCKED_ROOM "spawners: [{kind: warden, count: 0}, {kind: bear}]", message},
    };
    content_trial_mistakes(with_a_key(state), "worlds/w.yaml", mistakes, COUNT_OF(mistakes));
}

static void every_way_to_give_out_a_key_counts(void **state)
{
    static const char *const worlds[] = {
        LOCKED_ROOM "  - {class: container, at: [1, 1], kind: safe}",
        LOCKED_ROOM "spawners: [{kind: warden}]",
        LOCKED_ROOM "spawners: [{kind: porter}]",
        LOCKED_ROOM "spawners: [{kind: genie}]",
        LOCKED_ROOM "rules: gives",
        LOCKED_ROOM "  - {class: zone, name: lair, at: [1, 1]}\nrules: calls",
    };
    ContentTrial *trial = with_a_key(state);
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        content_trial_write(trial, "worlds/w.yaml", worlds[i]);
        content_trial_load(trial);
    }
    content_trial_write(trial, "worlds/w.yaml", LOCKED_ROOM);
    content_trial_write(trial, "kinds/p.yaml", "player: {extends: player, kit: {key: 1}}");
    content_trial_load(trial);
}

static void a_recipe_counts_only_where_it_can_be_made(void **state)
{
    ContentTrial *trial = with_a_key(state);
    content_trial_write(trial, "items.yaml",
                        "key: {recipe: {needs: {bar: 1}}}\nore: {}\n"
                        "bar: {recipe: {needs: {ore: 1}, at: campfire}}");
#define ORE "  - {class: container, at: [1, 1], kind: seam}\n"
#define FIRE "  - {class: campfire, at: [2, 1]}\n"
    static const ContentMistake mistakes[] = {{LOCKED_ROOM ORE, "needs the key `key`"},
                                              {LOCKED_ROOM FIRE, "needs the key `key`"}};
    content_trial_mistakes(trial, "worlds/w.yaml", mistakes, COUNT_OF(mistakes));
    content_trial_write(trial, "worlds/w.yaml", LOCKED_ROOM ORE FIRE);
    content_trial_load(trial);
}

#define RULES(rule)                                                                                \
    "world: {flags: [wins], memory: {seen: counter}}\nplayer: {flags: [lives]}\n"                  \
    "states: {s: {reactions: [" rule "]}}"

static void a_word_must_name_the_sort_of_thing_that_it_needs(void **state)
{
    static const ContentMistake mistakes[] = {
        {RULES("{then: {lock: yard}}"),
         "r.yaml:3: error: in the world `w`, `yard` is a zone, and a door is needed here"},
        {RULES("{when: {locked: yard}}"), "`yard` is a zone, and a door"},
        {RULES("{then: {unlock: gat}}"), "is named `gat`; did you mean `gate`?"},
        {RULES("{when: {entered: gate}}"), "`gate` is a door, and a zone is needed"},
        {RULES("{when: {exited: gate}}"), "`gate` is a door, and a zone is needed"},
        {RULES("{when: {in_zone: gate}}"), "`gate` is a door, and a zone is needed"},
        {RULES("{when: {named: yard}}"), "and a door, prop or container is needed"},
        {RULES("{when: {used: box}}"),
         "`box` is a container, and a door, prop or hiding place is needed"},
        {RULES("{when: {changed: world.seen}}"),
         "r.yaml:3: error: `world.seen` is a counter, and `changed` needs a flag"},
        {RULES("{then: {clear_for_all: world.seen}}"), "`clear_for_all` needs a flag"},
        {RULES("{then: {announce: '{world.wins} of {world.win}'}}"),
         "r.yaml:3: error: `{world.win}` names no flag; did you mean `{world.wins}`?"},
        {RULES("{then: {tell: '{player.wins}'}}"), "`{player.wins}` names no flag"},
        {RULES("{then: {objective: '{world.seen}'}}"), "`{world.seen}` names no flag"},
        {RULES("{then: {spawn: crate, at: yard}}"),
         "r.yaml:3: error: `crate` is a prop; name a kind that is a creature"},
    };
    ContentTrial *trial = with_a_key(state);
    content_trial_write(trial, "worlds/w.yaml",
                        ROOM "rules: r\nobjects: [{class: door, name: gate, at: [3, 1]},\n"
                             "  {class: container, name: box, at: [5, 1]},\n"
                             "  {class: zone, name: yard, at: [1, 1]}]");
    content_trial_mistakes(trial, "rules/r.yaml", mistakes, COUNT_OF(mistakes));
    content_trial_write(
        trial, "rules/r.yaml",
        RULES("{when: [entered: yard, used: gate, changed: player.lives], then: [lock: gate, "
              "tell: '{player} {player.lives} {world.wins} {other}', {spawn: wolf, at: gate}]}"));
    content_trial_load(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTENT_TEST(a_key_that_nothing_gives_out_is_reported_at_its_door),
        CONTENT_TEST(every_way_to_give_out_a_key_counts),
        CONTENT_TEST(a_recipe_counts_only_where_it_can_be_made),
        CONTENT_TEST(a_word_must_name_the_sort_of_thing_that_it_needs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
