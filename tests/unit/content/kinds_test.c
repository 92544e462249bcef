/* Kinds, items and loot. */
#include <string.h>

#include "support/content_trial.h"

static const Look *member(const Look *look, const char *key)
{
    for (uint32_t i = 0; i < look->count; i++)
        if (strcmp(look->members[i].key, key) == 0)
            return &look->members[i];
    fail_msg("the look has no `%s`", key);
    return look;
}

static void a_kind_keeps_what_it_does_not_change(void **state)
{
    ContentTrial *trial = *state;
    content_trial_write(trial, "kinds/k.yaml",
                        "cub: {extends: cat, speed.run: 7, look: {size: 2, eyes: {lit: true}}}\n"
                        "cat:\n  brain: animal\n  hunts: [mouse, players]\n"
                        "  speed: {walk: 1.25, run: 6}\n"
                        "  look: {size: 0.5, tag: '7', eyes: {count: 2}, calls: [a, b]}\n"
                        "mouse: {brain: animal, fears: cat}\n");
    const Defs *defs = content_trial_load(trial)->defs;
    const Kind *cub = content_trial_kind(trial, "cub");
    assert_int_equal(cub->numbers[KIND_SPEED_WALK], 81920);
    assert_int_equal(cub->numbers[KIND_SPEED_RUN], FIX(7));
    assert_string_equal(defs->factions.items[cub->faction], "cat");
    assert_int_equal(cub->hunts, 1U << content_trial_kind(trial, "mouse")->faction |
                                     1U << content_trial_kind(trial, "player")->faction);
    assert_int_equal(member(&cub->look, "size")->whole, 2);
    assert_string_equal(member(&cub->look, "tag")->text, "7");
    assert_true(member(member(&cub->look, "eyes"), "lit")->truth);
    assert_int_equal(member(member(&cub->look, "eyes"), "count")->whole, 2);
    assert_string_equal(member(&cub->look, "calls")->members[1].text, "b");
    const Look *parents = &content_trial_kind(trial, "cat")->look;
    assert_true(member(parents, "size")->real == 0.5);
    assert_int_equal(member(parents, "eyes")->count, 1);
}

static void with_a_new_brain_only_settings_that_were_given_carry_over(void **state)
{
    ContentTrial *trial = *state;
    content_trial_write(trial, "brains/one.yaml", "settings: {x: 1, y: 2}\ntree: stand");
    content_trial_write(trial, "brains/two.yaml", "settings: {y: 20, x: 10}\ntree: stand");
    content_trial_write(trial, "kinds/k.yaml",
                        "a: {brain: one, x: 1}\nb: {extends: a, brain: two}");
    content_trial_load(trial);
    const Fix *settings = content_trial_kind(trial, "b")->numbers + KIND_NUMBER_COUNT;
    assert_int_equal(settings[0], FIX(20));
    assert_int_equal(settings[1], FIX(1));
}

static void loot_is_a_count_a_range_or_a_chance(void **state)
{
    ContentTrial *trial = *state;
    content_trial_write(trial, "loot.yaml",
                        "t: {hide: 2, ammo: [1, 3], knife: {count: [4, 5], chance: 25%}}");
    content_trial_write(trial, "kinds/k.yaml",
                        "a: {extends: wolf, loot: t, kit: {ammo: 3, hide: 0}}\n"
                        "b: {extends: a, loot: {}}");
    const Defs *defs = content_trial_load(trial)->defs;
    const Kind *kind = content_trial_kind(trial, "a");
    const LootRow rows[] = {{defs_find_item(defs, "hide"), 2, 2, FIX_ONE},
                            {defs_find_item(defs, "ammo"), 1, 3, FIX_ONE},
                            {defs_find_item(defs, "knife"), 4, 5, FIX_ONE / 4}};
    assert_int_equal(kind->loot_count, COUNT_OF(rows));
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_int_equal(kind->loot[i].item, rows[i].item);
        assert_int_equal(kind->loot[i].least, rows[i].least);
        assert_int_equal(kind->loot[i].most, rows[i].most);
        assert_int_equal(kind->loot[i].chance, rows[i].chance);
    }
    assert_int_equal(kind->kit_count, 1);
    assert_int_equal(kind->kit[0].count, 3);
    assert_int_equal(content_trial_kind(trial, "b")->loot_count, 0);
}

static void a_gun_may_name_ammunition_that_is_defined_after_it(void **state)
{
    ContentTrial *trial = *state;
    content_trial_write(trial, "items.yaml",
                        "bow: {weapon: {type: gun, damage: 9, ammo: arrow}}\narrow:\n");
    const Defs *defs = content_trial_load(trial)->defs;
    const Weapon *bow = &defs->items.items[defs_find_item(defs, "bow")].weapon;
    assert_int_equal(bow->type, WEAPON_GUN);
    assert_int_equal(bow->damage, FIX(9));
    assert_string_equal(defs->items.items[bow->ammo].name, "arrow");
    assert_int_equal(defs->items.items[bow->ammo].weapon.type, WEAPON_NONE);
}

static void a_derived_kind_is_a_copy_under_the_same_name(void **state)
{
    ContentTrial *trial = *state;
    Arena arena = {0};
    trial->options.extra = yaml_from_text("kinds: {imp: {brain: idle, health: 5, radius: 1}}\n"
                                          "brains: {idle: {tree: stand}}\nwith: {health: 6}",
                                          "scenario", &arena, &trial->problems);
    const Defs *defs = content_trial_load(trial)->defs;
    KindId base = defs_find_kind(defs, "imp");
    KindId copy = content_derive_kind(trial->content, base, yaml_get(trial->options.extra, "with"),
                                      &trial->problems);
    arena_free(&arena);
    assert_int_equal(copy, defs->kinds.count - 1);
    assert_string_equal(defs->kinds.items[copy].name, "imp");
    assert_int_equal(defs->kinds.items[copy].numbers[KIND_HEALTH], FIX(6));
    assert_int_equal(defs->kinds.items[copy].numbers[KIND_RADIUS], FIX(1));
    assert_int_equal(defs->kinds.items[base].numbers[KIND_HEALTH], FIX(5));
}

static void mistakes_in_kinds_are_named(void **state)
{
    static const ContentMistake mistakes[] = {
        {"a:\n  extends: wolf\n  helth: 3",
         "kinds/k.yaml:3: error: unknown setting `helth`; did you mean `health`?"},
        {"a: {extends: wolf, health:3}", "put a space after the colon"},
        {"a: {extends: wolf, health: 0}", "`health` must be from 0.01 to 30000, not `0`"},
        {"a: {extends: wolf, speed: 3}", "`speed` is a group"},
        {"a: {extends: wolf, solid: true}", "means nothing to a kind whose role is creature"},
        {"a: {extends: wlof, flee.scatter_degrees: 3}", "did you mean `wolf`?"},
        {"a: {brain: anmial, flee.scatter_degrees: 3}", "did you mean `animal`?"},
        {"a: {brain: morale}", "can only be included"},
        {"a: {health: 3}", "the creature `a` has no brain"},
        {"a: {role: porp, solid: true}", "did you mean `prop`?"},
        {"a: {extends: wolf, role: prop}", "the role must stay creature"},
        {"a: {extends: b}\nb: {extends: c}\nc: {extends: b}",
         "k.yaml:3: error: `extends` goes in a circle: b -> c -> b"},
        {"a: {extends: a}", "circle: a -> a"},
        {"a: {extends: wolf, hunts: [player]}",
         "unknown faction `player`; did you mean `players`?"},
        {"a: {brain: animal, group.least: 3}", "more than `group.most`"},
        {"a: {extends: wolf, loot: {hid: 1}}", "unknown item `hid`; did you mean `hide`?"},
        {"a: {extends: wolf, loot: {hide: [3, 1]}}", "must be a whole number from 3"},
        {"a:\n  extends: wolf\n  look:\n    colour: #ff0000",
         "k.yaml:4: error: `colour` has no value"},
        {"a: {extends: wolf, look: {a: [[[[[[[[1]]]]]]]]}}", "nested only 8 deep"},
        {"dire wolf: {extends: wolf}", "`dire wolf` cannot be a name"},
        {"door: {role: prop}", "must have `role: door`"},
    };
    content_trial_mistakes(*state, "kinds/k.yaml", mistakes, COUNT_OF(mistakes));
}

static void mistakes_in_items_are_named(void **state)
{
    static const ContentMistake mistakes[] = {
        {"axe: {weapon: {damage: 3}}", "a weapon needs `type: melee` or `type: gun`"},
        {"axe: {weapon: {type: melee, ammo: ammo}}", "only a weapon of `type: gun`"},
        {"axe: {weapon: {type: gnu, ammo: ammo}}", "did you mean `gun`?"},
        {"axe: {harvest_count: 0}", "from 1 to"},
    };
    content_trial_mistakes(*state, "items.yaml", mistakes, COUNT_OF(mistakes));
}

static void two_files_of_a_folder_may_not_define_one_kind(void **state)
{
    content_trial_write(*state, "kinds/b.yaml", "x: {extends: wolf}");
    content_trial_write(*state, "kinds/a.yaml", "x: {extends: wolf}");
    assert_contains(content_trial_refuse(*state),
                    "kinds/b.yaml:1: error: the kind `x` is already defined in kinds/a.yaml");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTENT_TEST(a_kind_keeps_what_it_does_not_change),
        CONTENT_TEST(with_a_new_brain_only_settings_that_were_given_carry_over),
        CONTENT_TEST(loot_is_a_count_a_range_or_a_chance),
        CONTENT_TEST(a_gun_may_name_ammunition_that_is_defined_after_it),
        CONTENT_TEST(a_derived_kind_is_a_copy_under_the_same_name),
        CONTENT_TEST(mistakes_in_kinds_are_named),
        CONTENT_TEST(mistakes_in_items_are_named),
        CONTENT_TEST(two_files_of_a_folder_may_not_define_one_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
