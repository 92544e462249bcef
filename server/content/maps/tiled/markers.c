#include "content/maps/tiled/markers.h"

#include <stdlib.h>
#include <string.h>

#include "content/maps/classes.h"

enum { MOST_GROUPS = 1000000, TWO_ROUTES = SOURCE_MOST_MARKERS };

MarkerClass marker_class_named(const char *name)
{
    MarkerClass type = 0;
    while (type < MARKER_CLASS_COUNT && !same_word(name, marker_class_name(type)))
        type++;
    return type;
}

void markers_pass_over(Markers *markers, const Object *object)
{
    Problems *problems = markers->trees->problems;
    const char *name = node_text(object_holder(object, "name"), "name");
    Suggestion suggestion = {.wrong = object_class(object)};
    if (!*suggestion.wrong) {
        if (marker_class_named(name) != MARKER_CLASS_COUNT)
            NODE_NOTE(problems, object->own,
                      "the object named `%s` has no class, so it is ignored; set its Class (Type "
                      "in older versions of Tiled)",
                      name);
        return;
    }
    if (table_get(&markers->classes_noted, text_key(suggestion.wrong), NULL))
        return;
    table_put(&markers->classes_noted, text_key(suggestion.wrong), 1);
    for (MarkerClass type = 0; type < MARKER_CLASS_COUNT; type++)
        suggestion_offer(&suggestion, marker_class_name(type));
    for (Terrain terrain = 0; terrain < TERRAIN_COUNT; terrain++)
        suggestion_offer(&suggestion, terrain_name(terrain));
    NODE_NOTE(problems, object->own, "objects of the class `%.80s` are ignored%s", suggestion.wrong,
              hint(markers->trees, &suggestion, ""));
}

/* A designer may keep properties for other tools, so only likely mistakes are noted. */
static void check_property(Markers *markers, MarkerClass type, const Node *property)
{
    Suggestion suggestion = {.wrong = node_text(property, "name")};
    if (same_word(suggestion.wrong, "facing"))
        return;
    suggestion_offer(&suggestion, "facing");
    for (const ClassProperty *known = class_info(type)->properties; known->name; known++) {
        if (same_word(suggestion.wrong, known->name))
            return;
        suggestion_offer(&suggestion, known->name);
    }
    if (same_word(suggestion.wrong, "kind") && type == MARKER_MIMIC_SPOT)
        suggestion.best = "prop";
    if (suggestion.best)
        NODE_NOTE(markers->trees->problems, property,
                  "a %s has no property `%s`; did you mean `%s`?", marker_class_name(type),
                  suggestion.wrong, suggestion.best);
}

static void check_properties(Markers *markers, MarkerClass type, const Object *object)
{
    const Node *holders[] = {object->own, object->inherited, object->tile.node};
    for (size_t i = 0; i < COUNT_OF(holders); i++) {
        for (const Node *at = node_first_property(holders[i]); at; at = at->next)
            check_property(markers, type, at);
    }
}

/* A property that is present but blank counts as not given. */
static const Node *given(const Object *object, const char *name)
{
    const Node *property = object_property(object, name);
    return *property_value(property) ? property : NULL;
}

/* Without the spaces round it, which Tiled does not show. */
static const char *keep_text(Arena *arena, const char *text)
{
    text += strspn(text, " \t\r\n");
    size_t length = strlen(text);
    while (length && strchr(" \t\r\n", text[length - 1]))
        length--;
    return length ? arena_format(arena, "%.*s", (int)length, text) : "";
}

static const char *read_text(Markers *markers, const Object *object, const char *name)
{
    return keep_text(&markers->map->arena, property_value(object_property(object, name)));
}

static Angle read_facing(Markers *markers, const Object *object, Angle usual)
{
    static const char *const compass[8][2] = {
        {"east", "e"}, {"south_east", "se"}, {"south", "s"}, {"south_west", "sw"},
        {"west", "w"}, {"north_west", "nw"}, {"north", "n"}, {"north_east", "ne"}};
    const Node *property = given(object, "facing");
    if (!property)
        return usual;
    Suggestion suggestion = {.wrong = property_value(property)};
    double degrees;
    if (parse_number(suggestion.wrong, NULL, &degrees))
        return angle_of_degrees(degrees);
    for (uint32_t i = 0; i < COUNT_OF(compass); i++) {
        if (same_word(suggestion.wrong, compass[i][0]) ||
            same_word(suggestion.wrong, compass[i][1]))
            return (Angle)(i * ANGLE_QUARTER / 2);
        suggestion_offer(&suggestion, compass[i][0]);
    }
    NODE_ERROR(markers->trees->problems, property,
               "`facing` is `%.40s`, but must be a compass point or degrees clockwise from east%s",
               suggestion.wrong, hint(markers->trees, &suggestion, ""));
    return usual;
}

static SpawnTime read_spawn_time(Markers *markers, const Object *object)
{
    static const char *const times[] = {"always", "day", "night"};
    const Node *property = given(object, "when");
    for (uint32_t i = 0; property && i < COUNT_OF(times); i++)
        if (same_word(property_value(property), times[i]))
            return (SpawnTime)i;
    if (property)
        NODE_ERROR(markers->trees->problems, property,
                   "`when` is `%.40s`, but must be always, day or night", property_value(property));
    return SPAWN_ALWAYS;
}

static void read_spawner(Markers *markers, Marker *marker, const Object *object)
{
    Problems *problems = markers->trees->problems;
    marker->kind = read_text(markers, object, "kind");
    if (!*marker->kind)
        NODE_ERROR(problems, object->own, "a spawner needs the property `kind`: what it makes");
    const Node *count = given(object, "count");
    int64_t groups = 1;
    if (count && !parse_whole(property_value(count), 0, MOST_GROUPS, &groups))
        NODE_ERROR(problems, count, "`count` is `%.40s`, but must be a whole number from 0 to %d",
                   property_value(count), MOST_GROUPS);
    marker->count = (uint32_t)groups;
    marker->when = read_spawn_time(markers, object);
    for (int alert = 0; alert < 2; alert++) {
        RouteLink link = {markers->map->markers.count - 1, alert,
                          given(object, alert ? "alert_route" : "route")};
        if (link.property)
            ARRAY_PUSH(markers->links, link);
    }
}

static void read_route(Markers *markers, Marker *marker, const Object *object, const Shape *shape,
                       const Frame *frame)
{
    Problems *problems = markers->trees->problems;
    uint32_t index = markers->map->markers.count - 1;
    int64_t id = node_whole(problems, object->own, "id", 0, 0, UINT32_MAX);
    table_put(&markers->routes_by_id, (uint64_t)id, index);
    bool taken = table_get(&markers->routes_by_name, text_key(marker->name), NULL);
    table_put(&markers->routes_by_name, text_key(marker->name), taken ? TWO_ROUTES : index);

    if (!node_is(object_outline(object), "polyline") &&
        !node_is(object_outline(object), "polygon")) {
        NODE_ERROR(problems, object->own, "a route must be a polyline or a polygon");
        return;
    }
    Cell *points = ARENA_NEW(&markers->map->arena, Cell, shape->points.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape->points.count; i++) {
        if (!frame_cell(frame, shape->points.items[i], &points[count]))
            NODE_ERROR(problems, object->own, "point %u of the route is off the map", i + 1);
        else if (count == 0 || !cell_equal(points[count], points[count - 1]))
            count++;
    }
    /* A route loops by itself, so a last point drawn on the first adds nothing. */
    marker->point_count = count - (count > 1 && cell_equal(points[0], points[count - 1]));
    marker->points = points;
}

static bool has_room(Markers *markers)
{
    if (markers->map->markers.count < SOURCE_MOST_MARKERS)
        return true;
    problems_error(markers->trees->problems, markers->map->source, 0,
                   "the map has more than %d markers", SOURCE_MOST_MARKERS);
    return false;
}

/* Replaces the newest marker with a door for each cell. */
static void read_doors(Markers *markers, const Object *object, const Cells *covered)
{
    Map *map = markers->map;
    Marker door = map->markers.items[--map->markers.count];
    door.key = read_text(markers, object, "key");
    const Node *open = given(object, "open");
    if (open && !parse_truth(property_value(open), &door.open))
        NODE_ERROR(markers->trees->problems, open, "`open` is `%.40s`, but must be true or false",
                   property_value(open));
    for (uint32_t i = 0; i < covered->count && has_room(markers); i++) {
        Cell cell = covered->items[i];
        uint32_t key = (uint32_t)(cell.y * map->width + cell.x);
        if (table_get(&markers->door_cells, key, NULL)) {
            NODE_NOTE(markers->trees->problems, object->own,
                      "this door overlaps an earlier one, which keeps the cells that they share");
            continue;
        }
        table_put(&markers->door_cells, key, 1);
        door.cell = door.low = door.high = cell;
        ARRAY_PUSH(map->markers, door);
    }
}

void markers_add(Markers *markers, MarkerClass type, const Object *object, const Shape *shape,
                 const Cells *covered, const Frame *frame)
{
    if (!has_room(markers))
        return;
    check_properties(markers, type, object);
    Marker *marker = map_add_marker(markers->map, type, shape->centre);
    marker->name =
        keep_text(&markers->map->arena, node_text(object_holder(object, "name"), "name"));
    marker->line = object->own->line;
    marker->low = shape->low;
    marker->high = shape->high;
    marker->facing = read_facing(markers, object, shape->rotation);
    if (type == MARKER_SPAWNER)
        read_spawner(markers, marker, object);
    else if (type == MARKER_ROUTE)
        read_route(markers, marker, object, shape, frame);
    else if (type == MARKER_DOOR)
        read_doors(markers, object, covered);
    else if (type == MARKER_MIMIC_SPOT)
        marker->kind = read_text(markers, object, "prop");
    else if (type == MARKER_PROP || type == MARKER_CONTAINER)
        marker->kind = read_text(markers, object, "kind");
}

static uint32_t route_named(Markers *markers, const Node *property)
{
    Trees *trees = markers->trees;
    Suggestion suggestion = {.wrong = keep_text(&trees->arena, property_value(property))};
    uint32_t index;
    if (table_get(&markers->routes_by_name, text_key(suggestion.wrong), &index)) {
        if (index != TWO_ROUTES)
            return index;
        NODE_ERROR(trees->problems, property, "two routes are named `%s`; rename one",
                   suggestion.wrong);
        return NO_MARKER;
    }
    for (uint32_t i = 0; i < markers->map->markers.count; i++) {
        const Marker *other = &markers->map->markers.items[i];
        if (other->type == MARKER_ROUTE && *other->name)
            suggestion_offer(&suggestion, other->name);
    }
    NODE_ERROR(trees->problems, property, "no object of the class `route` is named `%.80s`%s",
               suggestion.wrong, hint(trees, &suggestion, ""));
    return NO_MARKER;
}

static uint32_t route_referred_to(Markers *markers, const Node *property)
{
    Problems *problems = markers->trees->problems;
    int64_t id = node_whole(problems, property, "value", 0, 0, UINT32_MAX);
    uint32_t index;
    if (id == 0) /* Tiled's "Unset". */
        return NO_MARKER;
    if (table_get(&markers->routes_by_id, (uint64_t)id, &index))
        return index;
    NODE_ERROR(problems, property, "`%s` refers to object %s, which is not a route on this map",
               node_text(property, "name"), property_value(property));
    return NO_MARKER;
}

static bool has_floor(const Map *map, Cell low, Cell high)
{
    for (int32_t y = low.y; y <= high.y; y++) {
        if (memchr(&map->terrain[y * map->width + low.x], TERRAIN_FLOOR,
                   (size_t)high.x - low.x + 1))
            return true;
    }
    return false;
}

static void check_footing(const Map *map, const Marker *marker, Problems *problems)
{
    bool spawns = marker->type == MARKER_SPAWNER || marker->type == MARKER_PLAYER_SPAWN;
    if (spawns && !has_floor(map, marker->low, marker->high))
        problems_note(problems, map->source, marker->line, "the %s at %d, %d covers no floor",
                      marker_class_name(marker->type), marker->cell.x, marker->cell.y);
    for (uint32_t i = 0; i < marker->point_count; i++) {
        Cell point = marker->points[i];
        if (!has_floor(map, point, point))
            problems_note(problems, map->source, marker->line,
                          "the route's point at %d, %d is not on floor", point.x, point.y);
    }
}

void markers_finish(Markers *markers)
{
    Map *map = markers->map;
    for (uint32_t i = 0; i < markers->links.count; i++) {
        RouteLink link = markers->links.items[i];
        Marker *spawner = &map->markers.items[link.spawner];
        *(link.alert ? &spawner->alert_route : &spawner->route) =
            same_word(node_text(link.property, "type"), "object")
                ? route_referred_to(markers, link.property)
                : route_named(markers, link.property);
    }
    for (uint32_t i = 0; i < map->markers.count; i++) {
        const Marker *marker = &map->markers.items[i];
        if (class_info(marker->type)->clears_cell)
            map->terrain[marker->cell.y * map->width + marker->cell.x] = TERRAIN_FLOOR;
    }
    for (uint32_t i = 0; i < map->markers.count; i++)
        check_footing(map, &map->markers.items[i], markers->trees->problems);
}

void markers_free(Markers *markers)
{
    free(markers->links.items);
    table_free(&markers->routes_by_id);
    table_free(&markers->routes_by_name);
    table_free(&markers->door_cells);
    table_free(&markers->classes_noted);
}
