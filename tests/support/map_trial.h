/* map_trial.h: writes map files into a folder, loads them, and shows what came of it. */
#pragma once
#include "base/text.h"
#include "content/maps/load.h"
#include "support/test.h"

typedef struct {
    void *folder;
    MapOptions options;
    Map *map; /* From the latest load. */
    MapCounts counts;
    char *messages; /* Its errors and notes, as they are printed. */
    Text picture;
} MapTrial;

/* The state is a MapTrial. */
int map_trial_setup(void **state);
int map_trial_teardown(void **state);
#define MAP_TEST(test) cmocka_unit_test_setup_teardown(test, map_trial_setup, map_trial_teardown)

/* Each ' in the text is written as ", which keeps XML and JSON readable in C. */
void map_trial_write(MapTrial *trial, const char *name, const char *text);
void map_trial_write_bytes(MapTrial *trial, const char *name, const void *bytes, size_t size);
/* A name that starts with / is a whole path. Checks that errors and a map exclude each other. */
Map *map_trial_open(MapTrial *trial, const char *name);
/* Writes and opens it. Without a map, map_trial_load fails the test. */
Map *map_trial_try(MapTrial *trial, const char *name, const char *text);
Map *map_trial_load(MapTrial *trial, const char *name, const char *text);
/* The terrain in the legend of text maps, with a space between rows. */
const char *map_trial_picture(MapTrial *trial);

/* How many floor cells a walker cannot reach from the first. */
uint32_t map_cells_cut_off(const Map *map);

#define assert_cell(cell, want_x, want_y)                                                          \
    do {                                                                                           \
        assert_int_equal((cell).x, want_x);                                                        \
        assert_int_equal((cell).y, want_y);                                                        \
    } while (0)

/* A TMX map of 16-pixel tiles whose body starts on line 3. Its tiles are 1 floor, 2 wall, 3 water,
 * 4 low cover and 5 decoration. */
#define TMX_TILES                                                                                  \
    "<tile id='0' type='floor'/><tile id='1' type='wall'/><tile id='2' type='water'/>"             \
    "<tile id='3' type='low_cover'/>"
#define TMX_WITH(attributes, body)                                                                 \
    "<map orientation='orthogonal' tilewidth='16' tileheight='16' " attributes ">\n"               \
    "<tileset firstgid='1' name='base' tilecount='5' tilewidth='16' tileheight='16'>" TMX_TILES    \
    "</tileset>\n" body "</map>"
#define TMX(width, height, body) TMX_WITH("width='" #width "' height='" #height "'", body)
#define TMX_LAYER(attributes, csv)                                                                 \
    "<layer " attributes "><data encoding='csv'>" csv "</data></layer>"
#define TMX_OBJECTS(objects) "<objectgroup name='things'>" objects "</objectgroup>"
#define TMX_PROPERTY(name, value) "<property name='" name "' value='" value "'/>"
#define TMX_PROPERTIES(properties) "<properties>" properties "</properties>"

/* The same in JSON. */
#define TMJ_TILES                                                                                  \
    "'tiles':[{'id':0,'type':'floor'},{'id':1,'type':'wall'},{'id':2,'type':'water'},"             \
    "{'id':3,'type':'low_cover'}]"
#define TMJ_WITH(members, layers)                                                                  \
    "{'type':'map','orientation':'orthogonal','tilewidth':16,'tileheight':16," members ",\n"       \
    "'tilesets':[{'firstgid':1,'name':'base','tilecount':5," TMJ_TILES "}],\n"                     \
    "'layers':[" layers "]}"
#define TMJ(width, height, layers) TMJ_WITH("'width':" #width ",'height':" #height, layers)
