#include "content/kit/project.h"

#include "content/forms.h"
#include "content/maps/classes.h"

/* Tiled's name for the type, and the name of the list that it is picked from. */
static const struct {
    const char *stored_as, *list;
} types[] = {
    [PROPERTY_CREATURE] = {"string", "creature_kind"},
    [PROPERTY_PROP] = {"string", "prop_kind"},
    [PROPERTY_ITEM] = {"string", "item"},
    [PROPERTY_FACING] = {"string", "facing"},
    [PROPERTY_TIME] = {"string", "spawn_time"},
    [PROPERTY_WHOLE] = {"int", NULL},
    [PROPERTY_FLAG] = {"bool", NULL},
    [PROPERTY_ROUTE] = {"object", NULL},
};

/* Those of the class, and then `facing`. NULL past the last. */
static const ClassProperty *property_at(MarkerClass type, size_t index)
{
    const ClassProperty *own = class_info(type)->properties;
    size_t count = 0;
    while (own[count].name)
        count++;
    if (index < count)
        return &own[index];
    return index == count && type != MARKER_ZONE && type != MARKER_ROUTE ? &facing_property : NULL;
}

/* Object 0 is Tiled's "Unset". */
static const char *usual_text(const ClassProperty *property)
{
    return property->type == PROPERTY_ROUTE ? "0" : property->usual;
}

/* A list whose default is to give nothing starts with a blank. */
static json_t *values_of(PropertyType type, const Defs *defs)
{
    json_t *values = type == PROPERTY_TIME ? json_array() : json_pack("[s]", "");
    for (size_t i = 0; type == PROPERTY_TIME && spawn_times[i]; i++)
        json_array_append_new(values, json_string(spawn_times[i]));
    for (size_t i = 0; type == PROPERTY_FACING && compass_points[i]; i++)
        json_array_append_new(values, json_string(compass_points[i]));
    for (uint32_t i = 0; type == PROPERTY_ITEM && i < defs->items.count; i++)
        json_array_append_new(values, json_string(defs->items.items[i].name));
    for (uint32_t i = 0; type <= PROPERTY_PROP && i < defs->kinds.count; i++)
        if (defs->kinds.items[i].role == (type == PROPERTY_PROP ? ROLE_PROP : ROLE_CREATURE))
            json_array_append_new(values, json_string(defs->kinds.items[i].name));
    return values;
}

static json_t *members_of(MarkerClass type)
{
    json_t *members = json_array();
    const ClassProperty *property;
    for (size_t i = 0; (property = property_at(type, i)); i++) {
        const char *list = types[property->type].list;
        const char *usual = usual_text(property);
        json_t *value = list ? json_string(usual) : json_loads(usual, JSON_DECODE_ANY, NULL);
        json_array_append_new(members, json_pack("{ss ss ss* so}", "name", property->name, "type",
                                                 types[property->type].stored_as, "propertyType",
                                                 list, "value", value));
    }
    return members;
}

/* It takes the place and the id of a type of the same name. */
static void put_type(json_t *all, const char *name, json_t *type)
{
    json_int_t last_id = 0;
    json_object_set_new(type, "name", json_string(name));
    for (size_t i = 0; i < json_array_size(all); i++) {
        json_t *old = json_array_get(all, i);
        if (json_equal(json_object_get(old, "name"), json_object_get(type, "name"))) {
            json_object_update_new(old, type);
            return;
        }
        last_id = MAX(last_id, MIN(json_integer_value(json_object_get(old, "id")), INT32_MAX));
    }
    json_object_set_new(type, "id", json_integer(last_id + 1));
    json_array_append_new(all, type);
}

static json_t *class_of(const char *colour, json_t *members, json_t *uses)
{
    return json_pack("{ss ss+ so so}", "type", "class", "color", "#ff", colour + 1, "members",
                     members, "useAs", uses);
}

static const char *const terrain_colours[TERRAIN_COUNT] = {[TERRAIN_FLOOR] = "#e6e2d3",
                                                           [TERRAIN_WALL] = "#55584f",
                                                           [TERRAIN_WATER] = "#5a9fd0",
                                                           [TERRAIN_LOW_COVER] = "#b89c5a"};

void project_update(json_t *project, const Defs *defs)
{
    json_object_update_missing_new(project, json_pack("{s[s] s[] ss ss}", "folders", "maps",
                                                      "commands", "extensionsPath", "extensions",
                                                      "objectTypesFile", PROJECT_OBJECT_TYPES));
    if (!json_is_array(json_object_get(project, "propertyTypes")))
        json_object_set_new(project, "propertyTypes", json_array());
    json_t *all = json_object_get(project, "propertyTypes");
    for (PropertyType type = 0; types[type].list; type++)
        put_type(all, types[type].list,
                 json_pack("{ss ss so sb}", "type", "enum", "storageType", "string", "values",
                           values_of(type, defs), "valuesAsFlags", false));
    for (MarkerClass type = 0; type < MARKER_CLASS_COUNT; type++)
        put_type(all, marker_class_name(type),
                 class_of(class_info(type)->colour, members_of(type),
                          json_pack("[ss]", "object", "tile")));
    for (Terrain terrain = 0; terrain < TERRAIN_COUNT; terrain++)
        put_type(all, terrain_name(terrain),
                 class_of(terrain_colours[terrain], json_array(),
                          json_pack("[sss]", "object", "tile", "layer")));
}

void project_write_object_types(Text *out)
{
    text_add(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                  "<!-- Written by `gloam kit`, which replaces any edit. -->\n<objecttypes>\n");
    for (MarkerClass type = 0; type < MARKER_CLASS_COUNT; type++) {
        text_add(out, " <objecttype name=\"%s\" color=\"%s\">\n", marker_class_name(type),
                 class_info(type)->colour);
        const ClassProperty *property;
        for (size_t i = 0; (property = property_at(type, i)); i++) {
            text_add(out, "  <property name=\"%s\" type=\"%s\"", property->name,
                     types[property->type].stored_as);
            if (types[property->type].list)
                text_add(out, " propertytype=\"%s\"", types[property->type].list);
            text_add(out, " default=\"%s\"/>\n", usual_text(property));
        }
        text_add(out, " </objecttype>\n");
    }
    for (Terrain terrain = 0; terrain < TERRAIN_COUNT; terrain++)
        text_add(out, " <objecttype name=\"%s\" color=\"%s\"/>\n", terrain_name(terrain),
                 terrain_colours[terrain]);
    text_add(out, "</objecttypes>\n");
}
