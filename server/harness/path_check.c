#include "harness/path_check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/encoding.h"
#include "content/maps/source.h"
#include "nav/nav.h"

/* Published lengths are rounded, some to six digits. */
#define TOLERANCE 0.006
#define BLANKS " \t\r\n"

/* The numbers that end a line. Before them stand a bucket and a map name, which may hold spaces. */
enum { WIDTH, HEIGHT, FROM_X, FROM_Y, TO_X, TO_Y, LENGTH, NUMBER_COUNT };

typedef struct {
    Cell from, to;
    double published;
    int line;
    bool found;
    double length; /* NAN when the path breaks a rule. */
} Query;

typedef struct {
    const Map *map;
    const char *file;
    Problems *problems;
    ARRAY(Query) queries;
} Scenario;

static bool read_numbers(char *text, double numbers[NUMBER_COUNT])
{
    const char *last[NUMBER_COUNT] = {0};
    size_t words = 0;
    char *rest = NULL;
    for (char *word = strtok_r(text, BLANKS, &rest); word; word = strtok_r(NULL, BLANKS, &rest))
        last[words++ % NUMBER_COUNT] = word;
    if (words < NUMBER_COUNT + 2)
        return false;
    for (size_t i = 0; i < NUMBER_COUNT; i++) {
        char *end = NULL;
        numbers[i] = strtod(last[(words + i) % NUMBER_COUNT], &end);
        if (*end || !isfinite(numbers[i]) || (i != LENGTH && numbers[i] != floor(numbers[i])))
            return false;
    }
    return true;
}

static bool on_map(const Map *map, double x, double y)
{
    return x >= 0 && x < map->width && y >= 0 && y < map->height;
}

static bool read_query(Scenario *scenario, char *text, int line)
{
    const Map *map = scenario->map;
    double n[NUMBER_COUNT];
    const Lookalike *odd = encoding_find_lookalike(text);
    if (!read_numbers(text, n)) {
        problems_error(scenario->problems, scenario->file, line,
                       "a query is a bucket, a map name, the map's width and height, the start's x "
                       "and y, the goal's x and y, and a length%s%s",
                       odd ? "; this line has " : "", odd ? odd->advice : "");
        return false;
    }
    if (n[WIDTH] != map->width || n[HEIGHT] != map->height) {
        problems_error(scenario->problems, scenario->file, line,
                       "this query is for a map of %g x %g, but %s is %d x %d", n[WIDTH], n[HEIGHT],
                       map->source, map->width, map->height);
        return false;
    }
    if (!on_map(map, n[FROM_X], n[FROM_Y]) || !on_map(map, n[TO_X], n[TO_Y])) {
        problems_error(scenario->problems, scenario->file, line,
                       "the start or the goal lies outside the map");
        return false;
    }
    ARRAY_PUSH(scenario->queries, (Query){.from = cell_at((int)n[FROM_X], (int)n[FROM_Y]),
                                          .to = cell_at((int)n[TO_X], (int)n[TO_Y]),
                                          .published = n[LENGTH],
                                          .line = line});
    return true;
}

static bool read_lines(Scenario *scenario, char *rest)
{
    char *text;
    for (int line = 1; (text = strsep(&rest, "\n")); line++) {
        text += strspn(text, BLANKS);
        bool heading =
            !scenario->queries.count && strncasecmp(text, "version", strlen("version")) == 0;
        if (!heading && *text && !read_query(scenario, text, line))
            return false;
    }
    return true;
}

static bool read_scenario(Scenario *scenario)
{
    Source source;
    const char *why = source_read(scenario->file, &source);
    if (why)
        problems_error(scenario->problems, scenario->file, 0, "cannot read it: %s", why);
    bool fine = !why && read_lines(scenario, source.text.bytes);
    text_free(&source.text);
    return fine;
}

static uint32_t skip_blocked(Scenario *scenario, const Grid *grid)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scenario->queries.count; i++) {
        Query query = scenario->queries.items[i];
        if (grid_walkable(grid, query.from) && grid_walkable(grid, query.to))
            scenario->queries.items[kept++] = query;
        else
            problems_note(scenario->problems, scenario->file, query.line,
                          "skipped: the start or the goal is a blocked cell");
    }
    uint32_t skipped = scenario->queries.count - kept;
    scenario->queries.count = kept;
    return skipped;
}

/* Measured here, step by step, so that the pathfinder's word counts for nothing. */
static double walked_length(const Grid *grid, const Query *query, const Cell *steps, uint32_t count)
{
    double length = 0;
    Cell at = query->from;
    for (const Cell *next = steps; next < steps + count; at = *next++) {
        if (abs(next->x - at.x) > 1 || abs(next->y - at.y) > 1 || !grid_walkable(grid, *next) ||
            !grid_walkable(grid, (Cell){next->x, at.y}) ||
            !grid_walkable(grid, (Cell){at.x, next->y}))
            return NAN;
        length += next->x != at.x && next->y != at.y ? M_SQRT2 : 1;
    }
    return cell_equal(at, query->to) ? length : NAN;
}

/* Returns the nanoseconds of processor time that it took to find the paths and list their cells. */
static uint64_t search_all(Scenario *scenario, const Grid *grid)
{
    Nav *nav = nav_create(grid, 0);
    Cell *steps = NEW(Cell, (size_t)grid->width * (size_t)grid->height);
    uint64_t took = 0;
    for (uint32_t i = 0; i < scenario->queries.count; i++) {
        Query *query = &scenario->queries.items[i];
        uint32_t count = 0;
        uint64_t started = clock_cpu_ns();
        query->found = nav_find_steps(nav, MOVER_WALKER, query->from, query->to, steps, &count);
        took += clock_cpu_ns() - started;
        query->length = walked_length(grid, query, steps, count);
    }
    free(steps);
    nav_destroy(nav);
    return took;
}

static bool judge(const Scenario *scenario, const Query *query)
{
    double length = query->length;
    if (query->found && fabs(length - query->published) <= TOLERANCE)
        return true;
    if (query->found && isnan(length))
        problems_note(scenario->problems, scenario->file, query->line, "the path cannot be walked");
    else if (query->found)
        problems_note(scenario->problems, scenario->file, query->line,
                      "the path is %.4f long, not %.4f", length, query->published);
    else
        problems_note(scenario->problems, scenario->file, query->line,
                      "there is no path, though one of %.4f is listed", query->published);
    return false;
}

static bool check_scenario(Scenario *scenario, PathCheck *out)
{
    Grid grid = grid_create(scenario->map->width, scenario->map->height, scenario->map->terrain);
    grid_add_marks(&grid);
    out->skipped = skip_blocked(scenario, &grid);
    out->queries = scenario->queries.count;
    if (out->queries)
        out->mean_us = (double)search_all(scenario, &grid) / 1000 / out->queries;
    else
        problems_error(scenario->problems, scenario->file, 0, "it has no query that can be run");
    for (uint32_t i = 0; i < out->queries; i++)
        out->optimal += judge(scenario, &scenario->queries.items[i]);
    grid_destroy(&grid);
    return out->queries > 0;
}

bool path_check_run(const Map *map, const char *file, PathCheck *out, Problems *problems)
{
    *out = (PathCheck){0};
    Scenario scenario = {.map = map, .file = file, .problems = problems};
    bool usable = read_scenario(&scenario) && check_scenario(&scenario, out);
    free(scenario.queries.items);
    return usable;
}
