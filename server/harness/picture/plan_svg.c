#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "content/maps/classes.h"
#include "harness/picture/access.h"
#include "harness/picture/canvas.h"
#include "harness/picture/plan.h"

enum {
    MARGIN = 40,
    HEADER = 72,
    MOST_PIXELS = 1300,
    LEGEND_WIDTH = 190,
    ROW = 20,
    MOST_LABELS = 600
};

#define LOCK_COLOUR "#b3261e"
#define BY_KEY_COLOUR "#fbe9a8"
#define UNREACHABLE_COLOUR "#f3a9c4"

typedef struct {
    Pixel low, high;
} Box;

typedef struct {
    Canvas canvas;
    const Defs *defs;
    const WorldDef *world;
    ARRAY(Box) taken; /* By labels and things. */
    uint32_t label_count;
    Pixel legend; /* Where its next row goes. */
    Arena arena;
} Plan;

static Box box_of(const Plan *plan, Cell low, Cell high)
{
    Pixel a = canvas_pixel(&plan->canvas, cell_centre(low));
    Pixel b = canvas_pixel(&plan->canvas, cell_centre(high));
    double half = plan->canvas.scale / 2;
    return (Box){{a.x - half, a.y - half}, {b.x + half, b.y + half}};
}

static void draw_box(const Plan *plan, Box box, const char *colour, double opacity, bool dashed)
{
    fprintf(plan->canvas.out,
            "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' stroke='%s' fill='%s' "
            "fill-opacity='%.2f' stroke-width='1.2'%s/>\n",
            box.low.x, box.low.y, box.high.x - box.low.x, box.high.y - box.low.y, colour, colour,
            opacity, dashed ? " stroke-dasharray='5 4'" : "");
}

static void draw_access(const Plan *plan, const uint8_t *access, Access which, const char *colour)
{
    const Canvas *canvas = &plan->canvas;
    const Map *map = plan->world->map;
    fprintf(canvas->out, "<path transform='translate(%.2f %.2f) scale(%.4f)' fill='%s' d='",
            canvas->origin.x, canvas->origin.y, canvas->scale, colour);
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t x = 0; x < map->width; x++) {
            int32_t first = x;
            while (x < map->width && access[(size_t)y * map->width + x] == which)
                x++;
            if (x > first)
                fprintf(canvas->out, "M%d %dH%dv1H%dz", first, y, x, first);
        }
    }
    fputs("'/>\n", canvas->out);
}

static void draw_route(const Plan *plan, Route route)
{
    FILE *out = plan->canvas.out;
    const char *colour = class_info(MARKER_ROUTE)->colour;
    if (!route.count)
        return;
    fprintf(out, "<polygon stroke='%s' stroke-opacity='0.55' stroke-width='1.2' points='", colour);
    for (uint32_t i = 0; i < route.count; i++) {
        Pixel at = canvas_pixel(&plan->canvas, cell_centre(route.points[i]));
        fprintf(out, "%.1f,%.1f ", at.x, at.y);
    }
    fputs("'/>\n", out);
    for (uint32_t i = 0; i < route.count; i++) {
        Pixel at = canvas_pixel(&plan->canvas, cell_centre(route.points[i]));
        fprintf(out, "<circle cx='%.1f' cy='%.1f' r='2.5' fill='%s'/>\n", at.x, at.y, colour);
    }
}

/* A route that is a marker is drawn as one. */
static void draw_unmarked_route(const Plan *plan, Route route)
{
    const Map *map = plan->world->map;
    for (uint32_t i = 0; route.count && i < map->markers.count; i++)
        if (map->markers.items[i].points == route.points)
            return;
    draw_route(plan, route);
}

static void draw_things(const Plan *plan)
{
    const WorldDef *world = plan->world;
    for (uint32_t i = 0; i < world->map->markers.count; i++) {
        const Marker *marker = &world->map->markers.items[i];
        Box area = box_of(plan, marker->low, marker->high);
        Box cell = box_of(plan, marker->cell, marker->cell);
        const char *colour = class_info(marker->type)->colour;
        if (marker->type == MARKER_ROUTE)
            draw_route(plan, (Route){marker->points, marker->point_count});
        else if (marker->type == MARKER_ZONE)
            draw_box(plan, area, colour, 0.05, true);
        else if (marker->type == MARKER_PLAYER_SPAWN)
            draw_box(plan, area, colour, 0.25, false);
        else if (marker->type == MARKER_CONTAINER)
            draw_box(plan, cell, colour, 1, false);
        else if (*marker->key)
            draw_box(plan, cell, LOCK_COLOUR, 1, false);
    }
    for (uint32_t i = 0; i < world->spawner_count; i++) {
        const SpawnerDef *spawner = &world->spawners[i];
        draw_box(plan, box_of(plan, spawner->low, spawner->high),
                 class_info(MARKER_SPAWNER)->colour, 0.12, false);
        draw_unmarked_route(plan, spawner->route);
        draw_unmarked_route(plan, spawner->alert_route);
    }
}

static bool is_free(const Plan *plan, Box box)
{
    for (uint32_t i = 0; i < plan->taken.count; i++) {
        Box other = plan->taken.items[i];
        if (box.low.x < other.high.x && other.low.x < box.high.x && box.low.y < other.high.y &&
            other.low.y < box.high.y)
            return false;
    }
    return true;
}

/* The first place beside the thing that covers no other label or thing, or else above it. */
static Box place_label(const Plan *plan, Box of, Pixel size)
{
    const Canvas *canvas = &plan->canvas;
    double above = of.low.y - size.y - 1, below = of.high.y + 1, before = of.high.x - size.x;
    const Pixel places[] = {{of.low.x, above},
                            {of.low.x, below},
                            {before, above},
                            {before, below},
                            {of.high.x + 2, of.low.y + 2},
                            {of.low.x - size.x - 2, of.low.y + 2},
                            {of.low.x, above - size.y},
                            {of.low.x, below + size.y},
                            {of.low.x, above}};
    Box box = {0};
    for (size_t i = 0; i < COUNT_OF(places) && (i == 0 || !is_free(plan, box)); i++) {
        box.low.x =
            MAX(MIN(places[i].x, canvas->origin.x + canvas->size.x - size.x), canvas->origin.x);
        box.low.y =
            MAX(MIN(places[i].y, canvas->origin.y + canvas->size.y - size.y), canvas->origin.y);
        box.high = (Pixel){box.low.x + size.x, box.low.y + size.y};
    }
    return box;
}

static void draw_label(Plan *plan, Box of, const char *colour, const char *text)
{
    if (!*text || plan->label_count == MOST_LABELS)
        return;
    Box box = place_label(plan, of, (Pixel){(double)strlen(text) * 6.2, 12});
    ARRAY_PUSH(plan->taken, box);
    plan->label_count++;
    Pixel at = {box.low.x, box.high.y - 2};
    canvas_text(&plan->canvas, at, "font-size='11' stroke='" PAPER "' stroke-width='3'", text);
    canvas_text(&plan->canvas, at, arena_format(&plan->arena, "font-size='11' fill='%s'", colour),
                text);
}

static void label_marker(Plan *plan, const Marker *marker)
{
    Box box = marker->point_count ? box_of(plan, marker->points[0], marker->points[0])
                                  : box_of(plan, marker->low, marker->high);
    const char *text = marker->name;
    const char *colour = INK;
    if (*marker->key) {
        text = arena_format(&plan->arena, "%s%skey: %s", text, *text ? ", " : "", marker->key);
        colour = LOCK_COLOUR;
    } else if (marker->type == MARKER_ZONE) {
        box.low.x += 3; /* Inside it, since zones often touch. */
        box.low.y += 15;
        box.high = (Pixel){box.low.x, box.low.y};
        colour = class_info(marker->type)->colour;
    } else if (marker->type == MARKER_ROUTE || marker->type == MARKER_PLAYER_SPAWN) {
        colour = class_info(marker->type)->colour;
    } else if (plan->canvas.scale < 12) {
        return; /* Its name would hide its neighbours. */
    }
    draw_label(plan, box, colour, text);
}

static void draw_labels(Plan *plan)
{
    static const char *const times[] = {"", " by day", " at night"};
    const WorldDef *world = plan->world;
    for (uint32_t i = 0; i < world->map->markers.count; i++) {
        const Marker *marker = &world->map->markers.items[i];
        if (cell_equal(marker->low, marker->high))
            ARRAY_PUSH(plan->taken, box_of(plan, marker->cell, marker->cell));
    }
    for (uint32_t i = 0; i < world->spawner_count; i++) {
        const SpawnerDef *spawner = &world->spawners[i];
        uint32_t count = spawner->creatures ? spawner->creatures : spawner->groups;
        draw_label(plan, box_of(plan, spawner->low, spawner->high),
                   class_info(MARKER_SPAWNER)->colour,
                   arena_format(&plan->arena, "%s%s%s", plan->defs->kinds.items[spawner->kind].name,
                                count == 1 ? "" : arena_format(&plan->arena, " x%u", count),
                                times[spawner->when]));
    }
    const Marker *markers = world->map->markers.items;
    for (uint32_t i = 0; i < world->map->markers.count; i++) {
        bool same_door =
            i && markers[i].type == MARKER_DOOR && markers[i - 1].type == MARKER_DOOR &&
            markers[i].name == markers[i - 1].name && markers[i].line == markers[i - 1].line;
        if (markers[i].type != MARKER_SPAWNER && !same_door)
            label_marker(plan, &markers[i]);
    }
}

static void legend_row(Plan *plan, const char *text, const char *colour, double opacity,
                       bool dashed)
{
    Pixel at = plan->legend;
    if (colour)
        draw_box(plan, (Box){at, {at.x + 14, at.y + 14}}, colour, opacity, dashed);
    canvas_text(&plan->canvas, (Pixel){at.x + (colour ? 22 : 0), at.y + 11}, "fill='" INK "'",
                text);
    plan->legend.y += ROW;
}

enum { LEGEND_ROWS = 17 };

static void draw_legend(Plan *plan)
{
    static const char *const signs[] = {"+ door, / open door", "H hiding place", "F campfire",
                                        "? point of interest", "m mimic spot"};
    for (Terrain terrain = 0; terrain < TERRAIN_COUNT; terrain++)
        if (terrain_colour(terrain))
            legend_row(plan, terrain_name(terrain), terrain_colour(terrain), 1, false);
    legend_row(plan, "out of players' reach", UNREACHABLE_COLOUR, 1, false);
    legend_row(plan, "behind a lock", BY_KEY_COLOUR, 1, false);
    legend_row(plan, "locked door", LOCK_COLOUR, 1, false);
    legend_row(plan, "container", class_info(MARKER_CONTAINER)->colour, 1, false);
    legend_row(plan, "prop", PROP_COLOUR, 1, false);
    legend_row(plan, "player spawn", class_info(MARKER_PLAYER_SPAWN)->colour, 0.25, false);
    legend_row(plan, "spawner", class_info(MARKER_SPAWNER)->colour, 0.12, false);
    legend_row(plan, "zone", class_info(MARKER_ZONE)->colour, 0.05, true);
    legend_row(plan, "route", class_info(MARKER_ROUTE)->colour, 0, false);
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        legend_row(plan, signs[i], NULL, 0, false);
}

static void draw_page(Plan *plan, const uint8_t *access)
{
    const Canvas *canvas = &plan->canvas;
    const Map *map = plan->world->map;
    double width = MAX(plan->legend.x + LEGEND_WIDTH, 640);
    double height = HEADER + MAX(canvas->size.y, LEGEND_ROWS * ROW) + MARGIN / 2.0;
    fprintf(canvas->out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%.0f' "
            "viewBox='0 0 %.0f %.0f' font-family='sans-serif' font-size='12' fill='none' "
            "stroke-linejoin='round'>\n<rect width='100%%' height='100%%' fill='" PAPER "'/>\n",
            width, height, width, height);
    canvas_text(canvas, (Pixel){MARGIN, 26}, "font-size='16' font-weight='bold' fill='" INK "'",
                plan->world->name);
    canvas_text(canvas, (Pixel){MARGIN, 44}, "fill='" FAINT_INK "'",
                arena_format(&plan->arena,
                             "%d x %d. Cells of floor: %u free, %u behind a lock, %u out of reach.",
                             map->width, map->height, access_count(map, access, ACCESS_FREE),
                             access_count(map, access, ACCESS_BY_KEY),
                             access_count(map, access, ACCESS_NONE)));
}

void plan_draw_svg(const Defs *defs, const WorldDef *world, FILE *out)
{
    const Map *map = world->map;
    double scale = MIN((double)MOST_PIXELS / MAX(map->width, map->height), 28);
    scale = scale > 1 ? (int)scale : scale; /* Whole pixels leave no seams between rows. */
    Plan plan = {.canvas = {.out = out,
                            .high = cell_at(map->width - 1, map->height - 1),
                            .scale = scale,
                            .origin = {MARGIN, HEADER},
                            .size = {map->width * scale, map->height * scale}},
                 .defs = defs,
                 .world = world,
                 .legend = {MARGIN + map->width * scale + 24, HEADER}};
    uint8_t *access = access_find(defs, world);
    draw_page(&plan, access);
    draw_access(&plan, access, ACCESS_BY_KEY, BY_KEY_COLOUR);
    draw_access(&plan, access, ACCESS_NONE, UNREACHABLE_COLOUR);
    canvas_draw_map(&plan.canvas, world);
    draw_things(&plan);
    draw_labels(&plan);
    draw_legend(&plan);
    fputs("</svg>\n", out);
    free(access);
    free(plan.taken.items);
    arena_free(&plan.arena);
}
