/* Tiled's objects and templates, as markers. */
#include <stdlib.h>
#include <string.h>

#include "support/map_trial.h"

/* Loads the objects on an open map of 8 x 8 cells. */
static const Map *try_objects(MapTrial *trial, const char *objects)
{
    Text text = {0};
    text_add(&text, TMX(8, 8, TMX_OBJECTS("%s")), objects);
    map_trial_try(trial, "a.tmx", text_get(&text));
    text_free(&text);
    return trial->map;
}

static const Marker *load_objects(MapTrial *trial, const char *objects)
{
    const Map *map = try_objects(trial, objects);
    if (map)
        return map->markers.items;
    fail_msg("%s", trial->messages);
    abort();
}

static void a_spawner_finds_its_routes_by_name_and_by_reference(void **state)
{
    const char *const texts[] = {
        TMX(8, 8,
            TMX_OBJECTS(
                "<object id='1' name='post' class='Spawner' x='16' y='32' width='48' height='16'>"
                "<properties><property name='Kind' value='guard '/>"
                "<property name='count' type='int' value='3'/><property name='route' value='beat'/>"
                "<property name='alert_route' type='object' value='9'/></properties></object>\n"
                "<object id='2' name='beat' type='route' x='8' y='8'>"
                "<polyline points='0,0 1,1 120,0 32,32 0,0'/></object>"
                "<object id='9' type='route' x='8' y='8' rotation='90'>"
                "<polygon points='0,0 32,0'/></object>")),
        TMJ(8, 8,
            "{'type':'objectgroup','name':'a } and a \\' {','objects':["
            "{'id':1,'name':'post','class':'Spawner','x':16,'y':32,'width':48,'height':16,"
            "'properties':[{'name':'Kind','value':'guard '},{'name':'count','value':3},"
            "{'name':'route','value':'beat'},{'name':'alert_route','type':'object','value':9}]},\n"
            "{'id':2,'name':'beat','type':'route','x':8,'y':8,'polyline':[{'x':0,'y':0},"
            "{'x':1,'y':1},{'x':120,'y':0},{'x':32,'y':32},{'x':0,'y':0}]},"
            "{'id':9,'type':'route','x':8,'y':8,'rotation':90,"
            "'polygon':[{'x':0,'y':0},{'x':32,'y':0}]}]}"),
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const Marker *markers = map_trial_load(*state, "a.tmx", texts[i])->markers.items;
        assert_string_equal(markers[0].name, "post");
        assert_string_equal(markers[0].kind, "guard");
        assert_int_equal(markers[0].count, 3);
        assert_cell(markers[0].low, 1, 2);
        assert_cell(markers[0].cell, 2, 2);
        assert_cell(markers[0].high, 3, 2);
        assert_int_equal(markers[0].route, 1);
        assert_int_equal(markers[0].alert_route, 2);
        assert_int_equal(markers[0].line, 3);
        assert_int_equal(markers[1].line, 4);
        assert_int_equal(markers[1].point_count, 3);
        assert_cell(markers[1].points[1], 7, 0);
        assert_cell(markers[1].points[2], 2, 2);
        assert_cell(markers[2].points[1], 0, 2);
    }
}

static void every_class_is_known_however_its_words_are_joined(void **state)
{
    const Marker *markers =
        load_objects(*state, "<object type='PlayerSpawn'/><object type='hiding place'/>"
                             "<object type='POINT_OF_INTEREST'/>"
                             "<object type='mimic-spot'><properties><property name='prop' "
                             "value='chair'/></properties></object>"
                             "<object type='prop'><properties><property name='kind' "
                             "value='barrel'/></properties></object>"
                             "<object type='campfire'/>"
                             "<object type='container'><properties><property name='kind' "
                             "value='chest'/></properties></object>"
                             "<object type='zone'/>");
    assert_int_equal(markers[0].type, MARKER_PLAYER_SPAWN);
    for (int i = 1; i < 8; i++)
        assert_int_equal(markers[i].type, MARKER_HIDING_PLACE + i - 1);
    assert_string_equal(markers[3].kind, "chair");
    assert_string_equal(markers[4].kind, "barrel");
    assert_string_equal(markers[6].kind, "chest");
}

static void a_wide_door_gives_one_for_each_cell_and_things_clear_the_wall(void **state)
{
    const Map *map = map_trial_load(
        *state, "a.tmx",
        TMX(7, 1,
            TMX_LAYER(
                "",
                "2,2,2,2,2,2,2") "<objectgroup><object type='door' x='15' y='1' width='34' "
                                 "height='3'><properties>"
                                 "<property name='key' value='brass_key'/><property name='open' "
                                 "type='bool' value='true'/>"
                                 "</properties></object><object type='door' x='40' y='8'/>"
                                 "<object type='hiding_place' x='72' y='8'/><object type='prop' "
                                 "x='88' y='8'/>"
                                 "<object type='point_of_interest' x='104' y='8'/></objectgroup>"));
    assert_string_equal(map_trial_picture(*state), "#..#..#");
    assert_int_equal(map->markers.count, 5);
    for (int i = 0; i < 2; i++) {
        const Marker *door = &map->markers.items[i];
        assert_cell(door->cell, i + 1, 0);
        assert_string_equal(door->key, "brass_key");
        assert_true(door->open);
    }
    assert_contains(((MapTrial *)*state)->messages, "this door overlaps an earlier one");
}

static void an_object_turns_about_its_origin_on_tiles_that_are_not_square(void **state)
{
    const Map *map =
        map_trial_load(*state, "a.tmx",
                       "<map width='9' height='9' tilewidth='32' tileheight='8'><objectgroup>"
                       "<object type='zone' x='96' y='16' width='32' height='64' rotation='90'/>"
                       "</objectgroup></map>");
    assert_cell(map->markers.items[0].low, 1, 2);
    assert_cell(map->markers.items[0].high, 2, 5);
    assert_int_equal(map->markers.items[0].facing, ANGLE_QUARTER);
}

static void a_tile_object_hangs_from_the_anchor_that_its_tileset_sets(void **state)
{
    const struct {
        const char *alignment;
        int x, y;
    } cases[] = {{"unspecified", 4, 2}, {"topleft", 4, 4},    {"top", 3, 4},   {"topright", 2, 4},
                 {"left", 4, 3},        {"center", 3, 3},     {"right", 2, 3}, {"bottomleft", 4, 2},
                 {"bottom", 3, 2},      {"bottomright", 2, 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text text = {0};
        /* The object is flipped, and takes its class and its size from the tile. */
        text_add(&text,
                 TMX(8, 8,
                     "<tileset firstgid='6' tilewidth='32' tileheight='32' objectalignment='%s'>"
                     "<tile id='0' type='zone'/></tileset>"
                     "<objectgroup><object gid='2147483654' x='64' y='64'/></objectgroup>"),
                 cases[i].alignment);
        const Marker *zone = map_trial_load(*state, "a.tmx", text_get(&text))->markers.items;
        text_free(&text);
        assert_cell(zone->low, cases[i].x, cases[i].y);
        assert_cell(zone->high, cases[i].x + 1, cases[i].y + 1);
    }
}

static void an_instance_overrides_its_template_which_overrides_its_tile(void **state)
{
    map_trial_write(*state, "parts/icons.tsx",
                    "<tileset><tile id='1' type='spawner'><properties>"
                    "<property name='kind' value='crow'/><property name='count' value='1'/>"
                    "</properties></tile></tileset>");
    map_trial_write(*state, "parts/nest.tj",
                    "{'type':'template','tileset':{'firstgid':1,'source':'icons.tsx'},'object':"
                    "{'gid':2,'name':'nest','width':16,'height':16,"
                    "'properties':[{'name':'count','type':'int','value':2}]}}");
    map_trial_write(
        *state, "parts/beat.tx",
        "<template><object type='route'><polyline points='0,0 32,0'/></object></template>");
    const Marker *markers =
        load_objects(*state, "<object template='parts/nest.tj' x='0' y='32'/>"
                             "<object template='parts/nest.tj' name='big' x='0' y='32' width='48'>"
                             "<properties><property name='count' value='5'/></properties></object>"
                             "<object template='parts/beat.tx' x='24' y='24'/>");
    assert_string_equal(markers[0].kind, "crow");
    assert_string_equal(markers[0].name, "nest");
    assert_int_equal(markers[0].count, 2);
    assert_cell(markers[0].high, 0, 1);
    assert_string_equal(markers[1].name, "big");
    assert_int_equal(markers[1].count, 5);
    assert_cell(markers[1].high, 2, 1);
    assert_cell(markers[2].points[1], 3, 1);
}

#define OBJECT(type, properties) "<object type='" type "'>" TMX_PROPERTIES(properties) "</object>"
#define FACING(value) OBJECT("prop", TMX_PROPERTY("facing", value))
#define SPAWNER(more) OBJECT("spawner", more TMX_PROPERTY("kind", "crow"))
#define ROUTE(name, points)                                                                        \
    "<object type='route' name='" name "'><polyline points='" points "'/></object>"

static void facing_is_a_compass_point_or_degrees(void **state)
{
    const Marker *markers = load_objects(*state, FACING("West") FACING("north-east") FACING("SW")
                                                     FACING("-90") FACING("450.0"));
    const int eighths[] = {4, 7, 3, 6, 2};
    for (size_t i = 0; i < COUNT_OF(eighths); i++)
        assert_int_equal(markers[i].facing, eighths[i] * ANGLE_QUARTER / 2);
}

static void a_mistake_in_an_object_gets_its_line_and_a_suggestion(void **state)
{
    MapTrial *trial = *state;
    const char *const cases[][2] = {
        {"<object type='spwner'/>",
         ":3: note: objects of the class `spwner` are ignored; did you mean `spawner`?"},
        {"<object name='door'/>", ":3: note: the object named `door` has no class"},
        {SPAWNER(TMX_PROPERTY("cuont", "2")),
         ":3: note: a spawner has no property `cuont`; did you mean `count`?"},
        {"<object type='spawner'/>", ":3: error: a spawner needs the property `kind`"},
        {SPAWNER(TMX_PROPERTY("count", "2.5")), ":3: error: `count` is `2.5`"},
        {SPAWNER(TMX_PROPERTY("count", "-1")), ":3: error: `count` is `-1`"},
        {SPAWNER(TMX_PROPERTY("route", "bet")) ROUTE("beat", "0,0"),
         "is named `bet`; did you mean `beat`?"},
        {SPAWNER(TMX_PROPERTY("route", "a")) ROUTE("a", "0,0") ROUTE("a", "9,9"),
         ":3: error: two routes are named `a`"},
        {SPAWNER("<property name='route' type='object' value='4'/>"),
         ":3: error: `route` refers to object 4, which is not a route"},
        {"<object type='route'/>", ":3: error: a route must be a polyline"},
        {ROUTE("a", "0,0 200,0"), ":3: error: point 2 of the route is off the map"},
        {ROUTE("a", "0,0 5"), ":3: error: point 2 of the polyline is not a pair of numbers"},
        {ROUTE("a", "0,0 5,5") "<object type='wall'/>",
         ":3: note: the route's point at 0, 0 is not on floor"},
        {"<object type='player_spawn'/><object type='water'/>",
         ":3: note: the player_spawn at 0, 0 covers no floor"},
        {FACING("nrth"), "degrees clockwise from east; did you mean `north`?"},
        {OBJECT("door", TMX_PROPERTY("open", "ajar")), ":3: error: `open` is `ajar`"},
        {"<object type='door' x='-20'/>", ":3: error: this door is off the map"},
        {"<object type='zone' x='nan'/>", ":3: error: the object's `x` is `nan`"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bool loaded = try_objects(trial, cases[i][0]);
        assert_contains(trial->messages, cases[i][1]);
        assert_int_equal(loaded, strstr(cases[i][1], "note:") != NULL);
    }
    load_objects(trial, SPAWNER(TMX_PROPERTY(
                            "author", "Ann") "<property name='route' type='object' value='0'/>"));
    assert_string_equal(trial->messages, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MAP_TEST(a_spawner_finds_its_routes_by_name_and_by_reference),
        MAP_TEST(every_class_is_known_however_its_words_are_joined),
        MAP_TEST(a_wide_door_gives_one_for_each_cell_and_things_clear_the_wall),
        MAP_TEST(an_object_turns_about_its_origin_on_tiles_that_are_not_square),
        MAP_TEST(a_tile_object_hangs_from_the_anchor_that_its_tileset_sets),
        MAP_TEST(an_instance_overrides_its_template_which_overrides_its_tile),
        MAP_TEST(facing_is_a_compass_point_or_degrees),
        MAP_TEST(a_mistake_in_an_object_gets_its_line_and_a_suggestion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
