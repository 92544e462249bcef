/* Tiled's tile layers, tilesets and files. */
#include <stdlib.h>
#include <string.h>

#include "support/map_trial.h"

#define FLIPPED "1,2147483650,1073741827,536870916,0,4026531842"

static void every_encoding_gives_the_same_cells_in_both_formats(void **state)
{
    MapTrial *trial = *state;
    /* Each holds the tiles of FLIPPED. */
    const char *const packed[][2] = {
        {"", "AQAAAAIAAIADAABABAAAIAAAAAACAADw"},
        {"zlib", "eJxjZGBgYGJgaGBmYHBgYWBQYIDwPwAADpAB3Q=="},
        {"gzip", "H4sIAAAAAAACA2NkYGBgYmBoYGZgcGBhYFBggPA/AABxtKBQGAAAAA=="},
        {"zstd", "KLUv/SAYwQAAAQAAAAIAAIADAABABAAAIAAAAAACAADw"},
    };
    Arena arena = {0};
    const char *texts[3 + 2 * COUNT_OF(packed)] = {
        TMX(3, 2, TMX_LAYER("", "\r\n" FLIPPED "\r\n")),
        TMX(3, 2,
            "<layer><data><tile gid='1'/><tile gid='2147483650'/>\n<tile gid='3'></tile>"
            "<tile gid='4'/><tile/><tile gid='2'/></data></layer>"),
        TMJ(3, 2, "{'type':'tilelayer','data':[" FLIPPED "]}"),
    };
    for (size_t i = 0; i < COUNT_OF(packed); i++) {
        texts[3 + 2 * i] = arena_format(
            &arena,
            TMX(3, 2, "<layer><data encoding='base64' compression='%s'>\n %s\n</data></layer>"),
            packed[i][0], packed[i][1]);
        texts[4 + 2 * i] = arena_format(
            &arena,
            TMJ(3, 2, "{'type':'tilelayer','encoding':'base64','compression':'%s','data':'%s'}"),
            packed[i][0], packed[i][1]);
    }
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        map_trial_load(trial, texts[i][0] == '<' ? "a.tmx" : "a.tmj", texts[i]);
        assert_string_equal(map_trial_picture(trial), ".#~ =.#");
        assert_int_equal(trial->counts.tiles, 5);
        assert_string_equal(trial->messages, "");
    }
    arena_free(&arena);
}

static void an_infinite_map_is_the_box_round_its_chunks_and_objects_move_with_it(void **state)
{
    const char *const texts[] = {
        TMX_WITH("infinite='1' width='30' height='20'",
                 "<layer><data encoding='csv'><chunk x='-2' y='-1' width='2' height='1'>2,3</chunk>"
                 "<chunk x='1' y='0' width='1' height='2'>4,2</chunk></data></layer>"
                 "<layer><data encoding='csv'/></layer>"
                 "<objectgroup><object type='campfire' x='-8' y='8'/></objectgroup>"),
        TMJ_WITH("'infinite':true,'width':30,'height':20",
                 "{'type':'tilelayer','chunks':[{'x':-2,'y':-1,'width':2,'height':1,'data':[2,3]},"
                 "{'x':1,'y':0,'width':1,'height':2,'data':[4,2]}]},"
                 "{'type':'tilelayer','chunks':[]},"
                 "{'type':'objectgroup','objects':[{'class':'campfire','x':-8,'y':8}]}"),
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const Map *map = map_trial_load(*state, i ? "a.json" : "a.tmx", texts[i]);
        assert_string_equal(map_trial_picture(*state), "#~.. ...= ...#");
        assert_cell(map->markers.items[0].cell, 1, 1);
    }
    map_trial_load(*state, "a.tmx", TMX_WITH("infinite='1' width='2' height='1'", ""));
    assert_string_equal(map_trial_picture(*state), "..");
}

static void offsets_add_up_through_groups(void **state)
{
    MapTrial *trial = *state;
    const Map *map = map_trial_load(
        trial, "a.tmx",
        TMX(3, 2,
            "<group offsetx='10'><group offsetx='6' offsety='-8'>"
            "<layer name='rocks'><data encoding='csv'>2,0,2,3,0,0</data></layer>"
            "<objectgroup offsety='24'><object type='zone' x='20' y='4'/></objectgroup>"
            "</group></group>"));
    assert_string_equal(map_trial_picture(trial), ".#. .~.");
    assert_cell(map->markers.items[0].cell, 2, 1);
    assert_int_equal(trial->counts.tiles, 3);
    assert_contains(trial->messages, "note: some tiles of layer `rocks` lie off the map");
}

static void a_hidden_layer_counts_and_an_ignored_one_does_not(void **state)
{
    MapTrial *trial = *state;
    map_trial_load(
        trial, "a.tmj",
        TMJ(2, 1,
            "{'type':'group','visible':false,'layers':["
            "{'type':'tilelayer','name':'low','data':[2,0]}]},"
            "{'type':'group','properties':[{'name':'ignore','type':'bool','value':true}],'layers':["
            "{'type':'tilelayer','data':[3,3]},{'type':'objectgroup','objects':[{'type':'door'}]}]"
            "}"));
    assert_string_equal(map_trial_picture(trial), "#.");
    assert_int_equal(trial->map->markers.count, 0);
    assert_int_equal(trial->counts.tiles, 3);
    assert_int_equal(trial->counts.objects, 1);
    assert_contains(trial->messages, "a.tmj:3: note: layer `low` is hidden but still counts");
}

static void tilesets_are_found_from_the_map_in_either_format(void **state)
{
    MapTrial *trial = *state;
    map_trial_write(trial, "tile sets/a.TSX",
                    "<tileset name='a'><tile id='1' class='Wall'><objectgroup>"
                    "<object type='door'/></objectgroup></tile></tileset>");
    map_trial_write(trial, "tile sets/b.tsj", "{'type':'tileset','name':'b'," TMJ_TILES "}");
    map_trial_load(trial, "maps/a.TMX",
                   "<map width='3' height='1' tilewidth='8' tileheight='8'>"
                   "<tileset firstgid='11' source='..\\tile sets\\b.tsj'/>"
                   "<tileset firstgid='1' source='../tile sets/a.TSX'/>"
                   "<layer><data encoding='csv'>2,13,14</data></layer></map>");
    assert_string_equal(map_trial_picture(trial), "#~=");
    assert_int_equal(trial->counts.objects, 0);
}

static void files_from_early_versions_of_tiled_load(void **state)
{
    map_trial_load(*state, "a.tmx",
                   "<!DOCTYPE map SYSTEM 'map.dtd'>" TMX(1, 1, TMX_LAYER("", "2")));
    assert_string_equal(map_trial_picture(*state), "#");
    map_trial_load(*state, "a.json",
                   "{'width':3,'height':1,'tilewidth':8,'tileheight':8,'tilesets':[{'firstgid':1,"
                   "'tiles':{'0':{'type':'wall'}},'tileproperties':{'2':{'terrain':'water'}}}],"
                   "'layers':[{'type':'tilelayer','data':[1,2,3]}]}");
    assert_string_equal(map_trial_picture(*state), "#.~");
}

static void byte_order_marks_and_utf16_change_nothing(void **state)
{
    const char *const texts[] = {
        "<?xml version='1.0' encoding='UTF-16'?>" TMX(2, 1, TMX_LAYER("", "2,3")),
        TMJ(2, 1, "{'type':'tilelayer','data':[2,3]}")};
    for (size_t form = 0; form < 8; form++) {
        bool big_endian = form & 1;
        bool marked = form & 2;
        Text wide = {0};
        text_add_bytes(&wide, big_endian ? "\xfe\xff" : "\xff\xfe", marked ? 2 : 0);
        for (const char *at = texts[form / 4]; *at; at++) {
            char pair[2] = {0};
            pair[big_endian] = (char)(*at == '\'' ? '"' : *at);
            text_add_bytes(&wide, pair, 2);
        }
        map_trial_write_bytes(*state, "wide.tmx", wide.bytes, wide.length);
        text_free(&wide);
        map_trial_open(*state, "wide.tmx");
        assert_string_equal(map_trial_picture(*state), "#~");
    }
    map_trial_load(*state, "a.json", "\xef\xbb\xbf" TMJ(1, 1, "{'type':'tilelayer','data':[2]}"));
    assert_string_equal(map_trial_picture(*state), "#");
}

static void every_map_of_the_outside_index_gives_its_figures(void **state)
{
    MapTrial *trial = *state;
    const char *folder = test_data_folder();
    Arena arena = {0};
    FILE *index = fopen(arena_format(&arena, "%s/tiled/index.tsv", folder), "r");
    assert_non_null(index);
    char line[1024];
    assert_non_null(fgets(line, sizeof line, index));
    int loaded = 0;
    int refused = 0;
    while (fgets(line, sizeof line, index)) {
        char *rest = line;
        const char *path = arena_format(&arena, "%s/tiled/%s", folder, strsep(&rest, "\t"));
        const char *orientation = strsep(&rest, "\t");
        const Map *map = map_trial_open(trial, path);
        if (strcmp(orientation, "orthogonal") != 0) {
            assert_contains(trial->messages,
                            arena_format(&arena, "error: this map is %s", orientation));
            refused++;
        } else if (map) {
            assert_int_equal(map->width, strtol(rest, &rest, 10));
            assert_int_equal(map->height, strtol(rest, &rest, 10));
            assert_int_equal(trial->counts.tiles, strtol(rest, &rest, 10));
            assert_int_equal(trial->counts.objects, strtol(rest, &rest, 10));
            loaded++;
        } else {
            fail_msg("%s", trial->messages);
        }
    }
    fclose(index);
    arena_free(&arena);
    assert_true(loaded > 0 && refused > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MAP_TEST(every_encoding_gives_the_same_cells_in_both_formats),
        MAP_TEST(an_infinite_map_is_the_box_round_its_chunks_and_objects_move_with_it),
        MAP_TEST(offsets_add_up_through_groups),
        MAP_TEST(a_hidden_layer_counts_and_an_ignored_one_does_not),
        MAP_TEST(tilesets_are_found_from_the_map_in_either_format),
        MAP_TEST(files_from_early_versions_of_tiled_load),
        MAP_TEST(byte_order_marks_and_utf16_change_nothing),
        MAP_TEST(every_map_of_the_outside_index_gives_its_figures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
