#include <stdlib.h>

#include "harness/picture/access.h"
#include "harness/picture/plan.h"

static const char legend[] =
    ". floor   , floor behind a lock   x floor that players cannot reach\n"
    "# wall   ~ water   = low cover   + door   / open door   L locked door\n"
    "@ player spawn   S spawner   * waypoint   Z zone   C container   o prop\n"
    "H hiding place   F campfire   ? point of interest   m mimic spot\n";

static char marker_sign(const Marker *marker)
{
    static const char signs[MARKER_CLASS_COUNT] = {
        [MARKER_PLAYER_SPAWN] = '@', [MARKER_HIDING_PLACE] = 'H', [MARKER_POINT_OF_INTEREST] = '?',
        [MARKER_MIMIC_SPOT] = 'm',   [MARKER_PROP] = 'o',         [MARKER_CAMPFIRE] = 'F',
        [MARKER_CONTAINER] = 'C',    [MARKER_ZONE] = 'Z'};
    if (marker->type != MARKER_DOOR)
        return signs[marker->type];
    if (*marker->key)
        return 'L';
    return marker->open ? '/' : '+';
}

static void put_route(char *signs, const Map *map, Route route)
{
    for (uint32_t i = 0; i < route.count; i++)
        signs[route.points[i].y * map->width + route.points[i].x] = '*';
}

static void put_markers(char *signs, const Map *map, bool zones)
{
    for (uint32_t i = 0; i < map->markers.count; i++) {
        const Marker *marker = &map->markers.items[i];
        if (zones)
            put_route(signs, map, (Route){marker->points, marker->point_count});
        if (marker_sign(marker) && zones == (marker->type == MARKER_ZONE))
            signs[marker->cell.y * map->width + marker->cell.x] = marker_sign(marker);
    }
}

static void print_cells(const WorldDef *world, const uint8_t *access, FILE *out)
{
    static const char terrains[] = {[TERRAIN_FLOOR] = '.',
                                    [TERRAIN_WALL] = '#',
                                    [TERRAIN_WATER] = '~',
                                    [TERRAIN_LOW_COVER] = '='};
    static const char floors[] = {
        [ACCESS_NONE] = 'x', [ACCESS_BLOCKED] = 0, [ACCESS_BY_KEY] = ',', [ACCESS_FREE] = 0};
    const Map *map = world->map;
    size_t cells = (size_t)map->width * map->height;
    char *signs = NEW(char, cells);
    for (size_t i = 0; i < cells; i++)
        signs[i] = (char)(floors[access[i]] ? floors[access[i]] : terrains[map->terrain[i]]);
    put_markers(signs, map, true);
    for (uint32_t i = 0; i < world->spawner_count; i++) {
        put_route(signs, map, world->spawners[i].route);
        put_route(signs, map, world->spawners[i].alert_route);
    }
    for (uint32_t i = 0; i < world->spawner_count; i++) {
        Cell low = world->spawners[i].low, high = world->spawners[i].high;
        signs[(low.y + high.y) / 2 * map->width + (low.x + high.x) / 2] = 'S';
    }
    put_markers(signs, map, false);
    fputs("     ", out);
    for (int32_t x = 0; x < map->width; x += 10)
        fprintf(out, "%-*d", x + 10 < map->width ? 10 : 0, x);
    fputc('\n', out);
    for (int32_t y = 0; y < map->height; y++)
        fprintf(out, "%4d %.*s\n", y, map->width, &signs[(size_t)y * map->width]);
    free(signs);
}

static void print_place(const char *what, Cell low, Cell high, FILE *out)
{
    fprintf(out, "%-13s [%d, %d]", what, low.x, low.y);
    if (!cell_equal(low, high))
        fprintf(out, " to [%d, %d]", high.x, high.y);
}

static void print_marker(const Marker *marker, FILE *out)
{
    bool matters = *marker->name || *marker->key || marker->type == MARKER_CONTAINER ||
                   marker->type == MARKER_PLAYER_SPAWN || marker->type == MARKER_ROUTE;
    if (!matters || marker->type == MARKER_SPAWNER)
        return;
    print_place(marker_class_name(marker->type), marker->low, marker->high, out);
    if (*marker->name)
        fprintf(out, ", named %s", marker->name);
    if (*marker->kind)
        fprintf(out, ", kind %s", marker->kind);
    if (*marker->key)
        fprintf(out, ", key %s", marker->key);
    if (marker->point_count)
        fprintf(out, ", %u waypoints", marker->point_count);
    fputc('\n', out);
}

void plan_draw_text(const Defs *defs, const WorldDef *world, FILE *out)
{
    static const char *const times[] = {"", ", by day", ", at night"};
    const Map *map = world->map;
    uint8_t *access = access_find(defs, world);
    print_cells(world, access, out);
    fprintf(out, "\n%s\n", legend);
    for (uint32_t i = 0; i < world->spawner_count; i++) {
        const SpawnerDef *spawner = &world->spawners[i];
        print_place("spawner", spawner->low, spawner->high, out);
        fprintf(out, ", kind %s, %s %u%s%s\n", defs->kinds.items[spawner->kind].name,
                spawner->creatures ? "creatures" : "count",
                spawner->creatures ? spawner->creatures : spawner->groups, times[spawner->when],
                spawner->route.count ? ", on a route" : "");
    }
    for (uint32_t i = 0; i < map->markers.count; i++)
        print_marker(&map->markers.items[i], out);
    fprintf(out, "\nCells of floor: %u free, %u behind a lock, %u out of reach.\n",
            access_count(map, access, ACCESS_FREE), access_count(map, access, ACCESS_BY_KEY),
            access_count(map, access, ACCESS_NONE));
    free(access);
}
