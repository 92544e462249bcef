/* Which terrain a Tiled map's tiles and shapes give. */
#include "support/map_trial.h"

/* A map made for another game: nothing in it names one of our terrains. */
static const char foreign[] =
    "<map width='6' height='1' tilewidth='8' tileheight='8'>"
    "<tileset firstgid='1' name='Forest' tilecount='9'>"
    "<tile id='1' type='Tree'/>"
    "<tile id='2' type='Tree'><properties><property name='short' type='bool' value='true'/>"
    "<property name='burnt' type='bool' value='false'/></properties></tile>"
    "<tile id='3' type='Tree'><properties><property name='short' type='bool' value='true'/>"
    "</properties></tile></tileset>"
    "<group name='Scenery'><layer name='Plants'><data encoding='csv'>1,2,3,4,0,0</data></layer>"
    "</group><layer name='Grass'><data encoding='csv'>0,0,0,0,1,0</data></layer></map>";

static void the_topmost_tile_with_a_terrain_decides(void **state)
{
    /* A bridge over water, a flower on a wall, a wall on floor, and a flower alone. */
    map_trial_load(*state, "a.tmx", TMX(4, 1, TMX_LAYER("", "3,2,1,0") TMX_LAYER("", "1,5,2,5")));
    assert_string_equal(map_trial_picture(*state), ".##.");
}

static void a_property_comes_before_a_class_and_a_tile_before_its_layer(void **state)
{
    map_trial_load(*state, "a.tmx",
                   TMX(4, 1,
                       "<tileset firstgid='6'><tile id='0' type='wall'><properties>"
                       "<property name='Terrain' value='LOW COVER'/></properties></tile></tileset>"
                       "<layer class='Water'><data encoding='csv'>6,2,5,0</data></layer>"));
    assert_string_equal(map_trial_picture(*state), "=#~.");
}

static void the_more_particular_rule_wins_in_any_order(void **state)
{
    MapTrial *trial = *state;
    const TerrainRule rules[] = {
        {.by = TERRAIN_BY_EMPTY, .terrain = TERRAIN_WALL},
        {.by = TERRAIN_BY_LAYER, .name = "scenery", .terrain = TERRAIN_WATER},
        {.by = TERRAIN_BY_CLASS, .name = "tree", .terrain = TERRAIN_WALL},
        {.by = TERRAIN_BY_PROPERTY, .name = "short", .terrain = TERRAIN_LOW_COVER},
        {.by = TERRAIN_BY_ID, .name = "forest", .first = 3, .last = 8, .terrain = TERRAIN_FLOOR},
    };
    const char *const pictures[] = {"......", ".....#", "~~~~.#", "~###.#", "~#==.#", "~#=..#"};
    for (uint32_t count = 0; count <= COUNT_OF(rules); count++) {
        trial->options = (MapOptions){rules, count};
        map_trial_load(trial, "a.tmx", foreign);
        assert_string_equal(map_trial_picture(trial), pictures[count]);
        if (count == 0)
            assert_contains(trial->messages, "note: no tile has a terrain");
    }
    const TerrainRule reversed[] = {rules[4], rules[3], rules[2], rules[1], rules[0]};
    trial->options.rules = reversed;
    map_trial_load(trial, "a.tmx", foreign);
    assert_string_equal(map_trial_picture(trial), "~#=..#");
}

static void a_rule_overrules_what_the_map_says(void **state)
{
    MapTrial *trial = *state;
    const TerrainRule rule = {.by = TERRAIN_BY_LAYER, .name = "Collision", .terrain = TERRAIN_WALL};
    trial->options = (MapOptions){&rule, 1};
    map_trial_load(trial, "a.tmx", TMX(3, 1, TMX_LAYER("name='Collision' visible='0'", "1,3,0")));
    assert_string_equal(map_trial_picture(trial), "##.");
    assert_string_equal(trial->messages, "");
    map_trial_load(trial, "a.tmx",
                   TMX(3, 1,
                       "<objectgroup name='Collision'><object x='16' y='0' width='32' "
                       "height='16'/></objectgroup>"));
    assert_string_equal(map_trial_picture(trial), ".##");
}

static void a_rule_that_matches_nothing_is_an_error_where_it_is_written(void **state)
{
    MapTrial *trial = *state;
    const struct {
        TerrainRule rule;
        const char *message;
    } cases[] = {
        {{.by = TERRAIN_BY_LAYER, .name = "Plnts"}, "called `Plnts`; did you mean `Plants`?"},
        {{.by = TERRAIN_BY_CLASS, .name = "trees"}, "class `trees`; did you mean `Tree`?"},
        {{.by = TERRAIN_BY_PROPERTY, .name = "shrot"}, "`shrot`; did you mean `short`?"},
        {{.by = TERRAIN_BY_PROPERTY, .name = "burnt"}, "never set to true"},
        {{.by = TERRAIN_BY_ID, .name = "forrest"}, "`forrest`; did you mean `Forest`?"},
        {{.by = TERRAIN_BY_ID, .name = "Forest", .last = 9}, "no tile 9; its ids run from 0 to 8"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TerrainRule rule = cases[i].rule;
        rule.file = "world.yaml";
        rule.line = 7;
        trial->options = (MapOptions){&rule, 1};
        assert_null(map_trial_try(trial, "a.tmx", foreign));
        assert_contains(trial->messages, "world.yaml:7: error:");
        assert_contains(trial->messages, cases[i].message);
        assert_null(map_trial_try(trial, "a.txt", "..."));
        assert_contains(trial->messages, "world.yaml:7: error: a `terrain` mapping is for Tiled");
    }
}

static void a_rule_finds_a_class_that_only_a_template_has(void **state)
{
    MapTrial *trial = *state;
    const TerrainRule rule = {
        .by = TERRAIN_BY_CLASS, .name = "rock", .terrain = TERRAIN_WALL, .file = "w"};
    trial->options = (MapOptions){&rule, 1};
    map_trial_write(trial, "rock.tx", "<template><object type='rock'/></template>");
    map_trial_load(trial, "a.tmx", TMX(2, 1, TMX_OBJECTS("<object template='rock.tx' x='20'/>")));
    assert_string_equal(map_trial_picture(trial), ".#");
}

#define ONE_TILE(tile) TMX(1, 1, "<tileset firstgid='6'>" tile "</tileset>" TMX_LAYER("", "6"))
#define TILE_WITH(name, value) "<tile id='0'>" TMX_PROPERTIES(TMX_PROPERTY(name, value)) "</tile>"

static void a_misspelt_terrain_gets_a_suggestion_and_a_foreign_one_loads(void **state)
{
    MapTrial *trial = *state;
    assert_null(map_trial_try(trial, "a.tmx", ONE_TILE(TILE_WITH("terrain", "watr"))));
    assert_contains(trial->messages,
                    "a.tmx:3: error: unknown terrain `watr`; did you mean `water`?");
    map_trial_load(trial, "a.tmx", ONE_TILE(TILE_WITH("terrain", "sand")));
    assert_contains(trial->messages, "note: the terrain `sand` is ignored");
    map_trial_load(trial, "a.tmx", ONE_TILE(TILE_WITH("terain", "wall")));
    assert_contains(trial->messages, "`terain` is ignored; did you mean `terrain`?");
    map_trial_load(trial, "a.tmx", ONE_TILE("<tile id='0' type='wal'/>"));
    assert_contains(trial->messages, "`wal` is ignored; did you mean `wall`?");
}

static void a_tile_that_cannot_do_what_was_meant_gets_a_note(void **state)
{
    MapTrial *trial = *state;
    map_trial_load(trial, "a.tmx", ONE_TILE("<tile id='0' type='door'/>"));
    assert_contains(trial->messages, "make no marker; place them as objects");
    map_trial_load(trial, "a.tmx", TMX(1, 1, TMX_LAYER("", "6")));
    assert_contains(trial->messages, "uses tiles beyond the end of the tileset `base`");
}

static void shapes_paint_the_cells_whose_centres_they_hold(void **state)
{
    const char *const cases[][2] = {
        {"<object type='water' x='0' y='0' width='64' height='64'><ellipse/></object>",
         ".~~. ~~~~ ~~~~ .~~."},
        {"<object type='wall' x='0' y='0'><polygon points='0,0 60,0 0,60'/></object>",
         "###. ##.. #... ...."},
        {"<object type='wall' x='8' y='8'><polyline points='0,0 48,0 48,32'/></object>",
         "#### ...# ...# ...."},
        {"<object type='wall' x='32' y='4' width='40' height='40' rotation='45'/>",
         ".... .##. .##. ...."},
        {"<object type='wall' x='9' y='7' width='66' height='3' rotation='45'/>",
         "#... .#.. ..#. ...#"},
        {"<object gid='4' x='16' y='32' width='32' height='16'/>", ".... .==. .... ...."},
        {"<object type='wall' x='-50' y='48' width='70' height='500'/>", ".... .... .... #..."},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text text = {0};
        text_add(&text, TMX(4, 4, TMX_OBJECTS("%s")), cases[i][0]);
        map_trial_load(*state, "a.tmx", text_get(&text));
        text_free(&text);
        assert_string_equal(map_trial_picture(*state), cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MAP_TEST(the_topmost_tile_with_a_terrain_decides),
        MAP_TEST(a_property_comes_before_a_class_and_a_tile_before_its_layer),
        MAP_TEST(the_more_particular_rule_wins_in_any_order),
        MAP_TEST(a_rule_overrules_what_the_map_says),
        MAP_TEST(a_rule_that_matches_nothing_is_an_error_where_it_is_written),
        MAP_TEST(a_rule_finds_a_class_that_only_a_template_has),
        MAP_TEST(a_misspelt_terrain_gets_a_suggestion_and_a_foreign_one_loads),
        MAP_TEST(a_tile_that_cannot_do_what_was_meant_gets_a_note),
        MAP_TEST(shapes_paint_the_cells_whose_centres_they_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
