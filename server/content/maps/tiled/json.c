/* json.c: TMJ, TSJ and TJ files to nodes. */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/fix.h"
#include "base/table.h"
#include "content/maps/tiled/node.h"

/* Jansson takes about 40 bytes for each number in an array. */
enum { MOST_VALUES = 20000000 };

typedef struct {
    Trees *trees;
    const char *file;
    /* Jansson keeps no positions, but it keeps order: the Nth object opens at the Nth brace. */
    ARRAY(int) brace_lines;
    uint32_t objects_seen;
    Table lines; /* By the address of an object. */
    Text scratch;
} JsonReader;

static Node *convert(JsonReader *reader, Node *parent, const char *tag, json_t *object);

/* It also holds the file to the limits, before Jansson spends memory on it. */
static bool find_braces(JsonReader *reader, const char *text)
{
    Trees *trees = reader->trees;
    const uint32_t nodes = trees->node_count, attributes = trees->attribute_count;
    int line = 1;
    int objects = 0, arrays = 0;
    uint32_t values = 0;
    bool quoted = false;
    for (const char *at = text; *at; at++) {
        line += *at == '\n';
        quoted ^= *at == '"';
        if (quoted) {
            at += *at == '\\' && at[1];
            continue;
        }
        objects += (*at == '{') - (*at == '}');
        arrays += (*at == '[') - (*at == ']');
        values += *at == ',' || *at == '[';
        if (*at != '{' && *at != '[' && *at != ':')
            continue;
        if (*at == '{')
            ARRAY_PUSH(reader->brace_lines, line);
        trees->node_count += *at != ':';
        trees->attribute_count += *at == ':';
        if (!node_fits(trees, MAX(objects, arrays), reader->file, line))
            return false;
    }
    trees->node_count = nodes;
    trees->attribute_count = attributes;
    if (values > MOST_VALUES)
        problems_error(trees->problems, reader->file, 0,
                       "the file lists more than %d values; choose a compressed Tile Layer Format",
                       MOST_VALUES);
    return values <= MOST_VALUES;
}

static void number_objects(JsonReader *reader, json_t *value)
{
    if (json_is_object(value) && reader->objects_seen < reader->brace_lines.count)
        table_put(&reader->lines, (uintptr_t)value,
                  (uint32_t)reader->brace_lines.items[reader->objects_seen++]);
    const char *key;
    json_t *inner;
    json_object_foreach (value, key, inner)
        number_objects(reader, inner);
    for (size_t i = 0; i < json_array_size(value); i++)
        number_objects(reader, json_array_get(value, i));
}

static Node *add_node(JsonReader *reader, Node *parent, const char *tag, const json_t *object)
{
    uint32_t line = parent ? (uint32_t)parent->line : 1;
    uint32_t own;
    if (table_get(&reader->lines, (uintptr_t)object, &own))
        line = own;
    return node_add(reader->trees, parent, tag, reader->file, (int)line);
}

/* Some serialisers capitalise keys. Of two that differ only by case, the one in lower case wins. */
static json_t *fold_keys(json_t *object)
{
    json_t *added = json_object();
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        char folded[32];
        text_fold(folded, sizeof folded, key);
        if (!json_object_get(object, folded))
            json_object_set(added, folded, value);
    }
    json_object_update(object, added);
    json_decref(added);
    return object;
}

static void add_value(Text *text, const json_t *value)
{
    if (json_is_string(value))
        text_add(text, "%s", json_string_value(value));
    else if (json_is_integer(value))
        text_add(text, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        text_add(text, "%.15g", json_real_value(value));
    else if (json_is_boolean(value))
        text_add(text, "%s", json_is_true(value) ? "true" : "false");
    else
        text_add(text, "%s",
                 json_is_array(value)    ? "[...]"
                 : json_is_object(value) ? "{...}"
                                         : "null");
}

static void set_attribute(JsonReader *reader, Node *node, const char *name, const json_t *value)
{
    /* Some tools write null for what is not set, but a place or a size must not turn into 0. */
    bool measures = !strcmp(name, "x") || !strcmp(name, "y") || !strcmp(name, "width") ||
                    !strcmp(name, "height");
    if (!value || (json_is_null(value) && !measures))
        return;
    text_clear(&reader->scratch);
    add_value(&reader->scratch, value);
    node_set(reader->trees, node, name, text_get(&reader->scratch));
}

static void set_tiles(JsonReader *reader, Node *node, const json_t *tiles)
{
    text_clear(&reader->scratch);
    if (!json_is_array(tiles))
        add_value(&reader->scratch, tiles);
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        add_value(&reader->scratch, json_array_get(tiles, i));
        text_add_bytes(&reader->scratch, ",", 1);
    }
    node->text = arena_copy_text(&reader->trees->arena, text_get(&reader->scratch));
}

static void add_points(JsonReader *reader, Node *parent, const char *tag, const json_t *points)
{
    text_clear(&reader->scratch);
    for (size_t i = 0; i < json_array_size(points); i++) {
        const json_t *point = fold_keys(json_array_get(points, i));
        add_value(&reader->scratch, json_object_get(point, "x"));
        text_add(&reader->scratch, ",");
        add_value(&reader->scratch, json_object_get(point, "y"));
        text_add(&reader->scratch, " ");
    }
    Node *node = add_node(reader, parent, tag, NULL);
    node_set(reader->trees, node, "points", text_get(&reader->scratch));
}

static void add_layer(JsonReader *reader, Node *parent, json_t *layer)
{
    static const char *const types[][2] = {{"tilelayer", "layer"},
                                           {"objectgroup", "objectgroup"},
                                           {"group", "group"},
                                           {"imagelayer", "imagelayer"}};
    const char *type = json_string_value(json_object_get(fold_keys(layer), "type"));
    for (size_t i = 0; type && i < COUNT_OF(types); i++) {
        if (same_word(type, types[i][0])) {
            convert(reader, parent, types[i][1], layer);
            return;
        }
    }
    const Node *node = add_node(reader, parent, "", layer);
    NODE_ERROR(reader->trees->problems, node,
               "a layer's `type` must be tilelayer, objectgroup, group or imagelayer");
}

/* A NULL `tag` is for layers, which name their own. */
static void add_list(JsonReader *reader, Node *parent, const char *key, const char *tag,
                     const json_t *list)
{
    bool fine = json_is_array(list) || json_is_null(list);
    for (size_t i = 0; fine && i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        fine = json_is_object(item);
        if (fine && tag)
            convert(reader, parent, tag, item);
        else if (fine)
            add_layer(reader, parent, item);
    }
    if (!fine)
        NODE_ERROR(reader->trees->problems, parent, "`%s` must be an array of objects", key);
}

static void add_properties(JsonReader *reader, Node *parent, json_t *properties)
{
    Node *list = add_node(reader, parent, "properties", properties);
    if (!json_is_object(properties))
        add_list(reader, list, "properties", "property", properties);
    /* Before Tiled 1.2 they were one object. */
    const char *name;
    json_t *value;
    json_object_foreach (properties, name, value) {
        Node *property = add_node(reader, list, "property", NULL);
        node_set(reader->trees, property, "name", name);
        set_attribute(reader, property, "value", value);
    }
}

/* Before Tiled 1.2, tiles and their properties were two objects keyed by the tile's id. */
static void add_old_tiles(JsonReader *reader, Node *node, const json_t *tileset)
{
    json_t *tiles = json_object_get(tileset, "tiles");
    json_t *properties = json_object_get(tileset, "tileproperties");
    const char *id;
    json_t *value;
    json_object_foreach (tiles, id, value) {
        Node *tile = convert(reader, node, "tile", value);
        node_set(reader->trees, tile, "id", id);
        if (json_object_get(properties, id))
            add_properties(reader, tile, json_object_get(properties, id));
    }
    json_object_foreach (properties, id, value) {
        if (json_object_get(tiles, id))
            continue;
        Node *tile = add_node(reader, node, "tile", value);
        node_set(reader->trees, tile, "id", id);
        add_properties(reader, tile, value);
    }
}

static void add_layer_data(JsonReader *reader, Node *node, const json_t *layer)
{
    json_t *tiles = json_object_get(layer, "data");
    json_t *chunks = json_object_get(layer, "chunks");
    Node *data = add_node(reader, node, "data", NULL);
    set_attribute(reader, data, "encoding", json_object_get(layer, "encoding"));
    set_attribute(reader, data, "compression", json_object_get(layer, "compression"));
    if (chunks)
        add_list(reader, data, "chunks", "chunk", chunks);
    else if (tiles)
        set_tiles(reader, data, tiles);
}

static void add_member(JsonReader *reader, Node *node, const char *key, json_t *value)
{
    static const struct {
        const char *key, *tag;
    } lists[] = {{"layers", NULL}, {"tilesets", "tileset"}, {"objects", "object"}};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (strcmp(key, lists[i].key) == 0) {
            add_list(reader, node, key, lists[i].tag, value);
            return;
        }
    }
    if (!strcmp(key, "properties")) {
        add_properties(reader, node, value);
    } else if (!strcmp(key, "tiles") && !json_is_object(value)) {
        add_list(reader, node, key, "tile", value);
    } else if (!strcmp(key, "polyline") || !strcmp(key, "polygon")) {
        add_points(reader, node, key, value);
    } else if (!strcmp(key, "ellipse") || !strcmp(key, "point")) {
        if (json_is_true(value))
            add_node(reader, node, key, NULL);
    } else if (!strcmp(key, "object") || !strcmp(key, "tileset") || !strcmp(key, "tileoffset")) {
        convert(reader, node, key, value);
    } else if (!strcmp(key, "data")) {
        if (node_is(node, "chunk"))
            set_tiles(reader, node, value);
    } else {
        set_attribute(reader, node, key, value);
    }
}

static Node *convert(JsonReader *reader, Node *parent, const char *tag, json_t *object)
{
    Node *node = add_node(reader, parent, tag, object);
    const char *key;
    json_t *value;
    fold_keys(object);
    json_object_foreach (object, key, value)
        if (!strpbrk(key, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
            add_member(reader, node, key, value);
    if (node_is(node, "layer"))
        add_layer_data(reader, node, object);
    else if (node_is(node, "tileset"))
        add_old_tiles(reader, node, object);
    return node;
}

/* Early versions of Tiled do not say what a file is. */
static const char *root_tag(const json_t *root)
{
    const char *type = json_string_value(json_object_get(root, "type"));
    if (type)
        return type;
    if (json_object_get(root, "layers"))
        return "map";
    return json_object_get(root, "tilewidth") ? "tileset" : "";
}

static Node *parse(JsonReader *reader, const Source *source)
{
    json_error_t error;
    json_t *root =
        json_loadb(text_get(&source->text), source->text.length, JSON_REJECT_DUPLICATES, &error);
    if (!root) {
        enum json_error_code code = json_error_code(&error);
        node_report_syntax(
            reader->trees, source, reader->file, MAX(error.line, 0),
            arena_format(&reader->trees->arena, "bad JSON at column %d: %s", error.column,
                         code == json_error_premature_end_of_input ? "the file is cut short"
                                                                   : error.text));
        return NULL;
    }
    number_objects(reader, root);
    Node *node = convert(reader, NULL, root_tag(fold_keys(root)), root);
    json_decref(root);
    return node;
}

Node *node_from_json(Trees *trees, const Source *source, const char *file)
{
    JsonReader reader = {.trees = trees, .file = file};
    uint32_t errors = trees->problems->errors;
    Node *root = find_braces(&reader, text_get(&source->text)) ? parse(&reader, source) : NULL;
    free(reader.brace_lines.items);
    table_free(&reader.lines);
    text_free(&reader.scratch);
    return trees->problems->errors == errors ? root : NULL;
}
