/* Tiled files that are cut short, corrupt, huge or missing. */
#include <stdlib.h>
#include <string.h>

#include "base/rng.h"
#include "support/map_trial.h"

#define PACKED(compression, data)                                                                  \
    TMX(3, 2,                                                                                      \
        "<layer name='a'><data encoding='base64' compression='" compression "'>" data              \
        "</data></layer>")
#define WITH_TILESET(source) TMX(1, 1, "<tileset firstgid='9' source='" source "'/>")
#define WITH_TEMPLATE(source) TMX(1, 1, TMX_OBJECTS("<object template='" source "'/>"))
#define CHUNK(x) "<chunk x='" #x "' y='0' width='1' height='1'>1</chunk>"
#define FULL_LAYER "<layer><data encoding='base64' compression='zstd'>AAAA</data></layer>"

static void check_refusals(MapTrial *trial, const char *const cases[][2], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        map_trial_try(trial, "a.tmx", cases[i][0]);
        assert_contains(trial->messages, cases[i][1]);
        assert_null(trial->map);
    }
}

static void bad_layer_data_gets_its_line_and_cause(void **state)
{
    const char *const cases[][2] = {
        {TMX(2, 2, TMX_LAYER("name='a'", "\n1,1,\n1,x")), ":5: error: layer `a` has `x` where"},
        {TMX(2, 1, TMX_LAYER("", "1,4294967296")), "has `4294967296` where"},
        {TMX(2, 1, TMX_LAYER("", "1,-1")), "has `-1` where"},
        {TMX(2, 1, TMX_LAYER("", "1")), "has 1 tiles, but its size calls for 2"},
        {TMX(2, 1, TMX_LAYER("", "1,1,1")), "has more than the 2 tiles"},
        {TMX(2, 1, "<layer name='a'/>"), ":3: error: layer `a` has no data"},
        {TMX(2, 1, "<layer><data encoding='hex'/></layer>"), "unknown encoding `hex`"},
        {TMJ(2, 1, "\n{'type':'tilelayer','data':[1,null]}"), ":4: error: layer `` has `null`"},
        {TMJ(2, 1, "{'type':'tiles'}"), ":3: error: a layer's `type` must be"},
        {TMJ(2, 1, "{'type':'objectgroup','objects':[{'type':'door','x':null}]}"),
         ":3: error: the object's `x` is `null`"},
        {TMJ(2, 1, "7"), ":1: error: `layers` must be an array of objects"},
        {PACKED("lzma", "AAAA"), "unknown compression `lzma`"},
        {PACKED("", "AA\nA*"), ":4: error: the data of layer `a` is not valid base64"},
        {PACKED("", "AAAAAA=="), "has 1 tiles"},
        {PACKED("zlib", "eJxjZGBgYGJgaGBmYHBgYWBQYIDwPwAADg=="), "is damaged: it is cut short"},
        {PACKED("zlib", "eJxjZGBgYGJgaGBmYHBgYWBQYIDwPwAADpABAA=="),
         "is damaged: incorrect data check"},
        {PACKED("zstd", "KLUv/SAYwQAAAQAAAAIAAIADAABABAAAIAAAAAAC"),
         ":3: error: the zstd data of layer `a` is damaged"},
        {"<map width='1' height='1' tilewidth='8' tileheight='8'>" TMX_LAYER("", "3") "</map>",
         "uses tile 3, which is in no tileset"},
    };
    check_refusals(*state, cases, COUNT_OF(cases));
}

static void what_is_too_large_is_refused_before_it_is_unpacked(void **state)
{
    const char *const cases[][2] = {
        {PACKED("zlib", "eNrtwTEBAAAAwqD1T20JT6AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD4GdTAAAQ=="),
         "has more than the 6 tiles"},
        {PACKED("zstd", "KLUv/aAAABAATAAACAABAPz/ORACAgAQAAIAEAACABAAAgAQAAIAEAACABAAAwAQAA=="),
         "has more than the 6 tiles"},
        {TMX(2000000000, 1, ""),
         "`width` is `2000000000`, but must be a whole number from 1 to 8192"},
        {TMX(0, 1, ""), "`width` is `0`"},
        {TMX(8192, 8192, FULL_LAYER FULL_LAYER FULL_LAYER FULL_LAYER FULL_LAYER),
         "the layers hold 335544320 cells"},
        {TMX_WITH("infinite='1'", "<layer><data>" CHUNK(-9000) CHUNK(9000) "</data></layer>"),
         "the chunks span 18001 x 1 cells"},
        {TMX(1, 1, TMX_OBJECTS("<object type='wall'><polyline points='0,0 1e9,0 0,0'/></object>")),
         "cover too many cells"},
        {"<!DOCTYPE map [<!ENTITY a 'aaaa'>]>\n" TMX(1, 1, ""),
         ":1: error: a DOCTYPE that declares"},
    };
    check_refusals(*state, cases, COUNT_OF(cases));
}

static void groups_cannot_nest_without_end(void **state)
{
    MapTrial *trial = *state;
    const char *const parts[][2] = {{"<map>", "<group>"},
                                    {"{'layers':[", "{'type':'group','layers':["}};
    for (size_t format = 0; format < COUNT_OF(parts); format++) {
        Text text = {0};
        for (int i = 0; i < 20000; i++)
            text_add(&text, "%s\n", parts[format][i > 0]);
        assert_null(map_trial_try(trial, "a.tmx", text_get(&text)));
        text_free(&text);
        assert_contains(trial->messages, ":101: error: groups or elements nest more than 100 deep");
    }
}

static void a_bad_reference_names_the_file_and_what_is_wrong_with_it(void **state)
{
    map_trial_write(*state, "sets/trees.tsx", "<tileset/>");
    map_trial_write(*state, "loop.tsx", "<tileset source='loop.tsx'/>");
    map_trial_write(*state, "loop.tx", "<template>\n<object template='loop.tx'/></template>");
    map_trial_write(*state, "bare.tx", "<template/>");
    map_trial_write(*state, "cut.tsj", "{\n'name':");
    const char *const cases[][2] = {
        {WITH_TILESET("gone.tsx"), "a.tmx:3: error: cannot read the tileset"},
        {WITH_TILESET("sets/Tree.TSX"), "did you mean `trees.tsx`?"},
        {WITH_TILESET("Set/trees.tsx"), "did you mean `sets`?"},
        {WITH_TILESET("C:\\art\\trees.tsx"), "it names a Windows drive"},
        {WITH_TILESET("sets"), "it is a folder"},
        {WITH_TILESET("a.tmx"), "is a Tiled map, not a tileset"},
        {WITH_TILESET("loop.tsx"), "loop.tsx:1: error: a tileset's own file cannot refer"},
        {WITH_TILESET("cut.tsj"), "cut.tsj:2: error: bad JSON"},
        {WITH_TEMPLATE("gone.tx"), "a.tmx:3: error: cannot read the template"},
        {WITH_TEMPLATE("loop.tx"), "loop.tx:2: error: a template cannot refer to another"},
        {WITH_TEMPLATE("bare.tx"), "bare.tx:1: error: the template holds no object"},
    };
    check_refusals(*state, cases, COUNT_OF(cases));
}

static void a_file_that_is_no_orthogonal_map_is_told_what_it_is(void **state)
{
    const char *const cases[][2] = {
        {"<map orientation='isometric'/>", ":1: error: this map is isometric"},
        {"{'type':'map','orientation':'hexagonal'}", ":1: error: this map is hexagonal"},
        {"<tileset/>", "is a Tiled tileset, not a map"},
        {"{'name':'a package'}", "is not a Tiled map"},
        {"version 1", "this is not a Tiled file"},
        {"<map width='1' height='1'/>", "the map has no `tilewidth`"},
        {"<map>\n<layer></map>", ":2: error: bad XML at column 10: mismatched tag"},
        {"{'width':1,\n'width':2}", ":2: error: bad JSON"},
    };
    check_refusals(*state, cases, COUNT_OF(cases));
}

static const char *const whole_maps[] = {
    TMX(3, 2,
        "<group offsetx='1'><layer><data encoding='base64' "
        "compression='zlib'>eJxjZGBgYGJgaGBmYHBgYWBQYIDwPwAADpAB3Q==</data></layer></group>"
        "<objectgroup><object type='door' gid='2' x='9' y='20' width='30' rotation='30'/>"
        "<object type='route' id='3'><polyline points='1,1 20,20'/></object></objectgroup>"),
    TMJ_WITH("'infinite':true",
             "{'type':'tilelayer','chunks':[{'x':-1,'y':0,'width':2,'height':1,'data':[2,3]}]},"
             "{'type':'objectgroup','objects':[{'type':'spawner','x':1,'y':1,'ellipse':true,"
             "'properties':[{'name':'kind','value':'crow'}]}]}"),
};

static void a_file_cut_at_any_byte_is_refused(void **state)
{
    MapTrial *trial = *state;
    for (size_t i = 0; i < COUNT_OF(whole_maps); i++) {
        map_trial_load(trial, "a.tmx", whole_maps[i]);
        char *text = memory_copy_text(whole_maps[i]);
        for (size_t length = strlen(text) - 1; length > 0; length--) {
            text[length] = '\0';
            assert_null(map_trial_try(trial, "a.tmx", text));
            assert_contains(trial->messages, i ? "error: bad JSON" : "the file is cut short");
        }
        free(text);
    }
}

static void random_damage_gives_an_error_or_a_sound_map(void **state)
{
    static const char letters[] = "0123456789-.e,'<>/{}[] x";
    Rng rng = rng_stream(test_seed(1), 0);
    uint32_t loaded = 0;
    for (uint32_t round = 0; round < 1500; round++) {
        char *text = memory_copy_text(whole_maps[round % 2]);
        uint32_t at = rng_below(&rng, (uint32_t)strlen(text));
        text[at] = letters[rng_below(&rng, sizeof letters - 1)];
        const Map *map = map_trial_try(*state, "a.tmx", text);
        free(text);
        if (!map)
            continue;
        loaded++;
        for (int32_t i = 0; i < map->width * map->height; i++)
            assert_true(map->terrain[i] < TERRAIN_COUNT);
        for (uint32_t i = 0; i < map->markers.count; i++) {
            const Marker *marker = &map->markers.items[i];
            assert_true(marker->low.x >= 0 && marker->high.x < map->width);
            assert_true(marker->low.y >= 0 && marker->high.y < map->height);
            assert_in_range(marker->cell.x, marker->low.x, marker->high.x);
            assert_in_range(marker->cell.y, marker->low.y, marker->high.y);
        }
    }
    assert_in_range(loaded, 100, 1400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MAP_TEST(bad_layer_data_gets_its_line_and_cause),
        MAP_TEST(what_is_too_large_is_refused_before_it_is_unpacked),
        MAP_TEST(groups_cannot_nest_without_end),
        MAP_TEST(a_bad_reference_names_the_file_and_what_is_wrong_with_it),
        MAP_TEST(a_file_that_is_no_orthogonal_map_is_told_what_it_is),
        MAP_TEST(a_file_cut_at_any_byte_is_refused),
        MAP_TEST(random_damage_gives_an_error_or_a_sound_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
