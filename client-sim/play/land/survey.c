#include "play/land/survey.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "play/paint/maths.h"

enum { LARGEST_ROOM = 450, WIDEST_DOORWAY = 2 };
/* In place of a floor, until the passages that meet there have theirs. */
enum { CROSSING = UINT8_MAX };
/* Where this share of a map is masonry, it is a great house in its gardens. */
#define GREAT_HOUSE 0.11

typedef struct {
    int x, y;
} Spot;

static const Spot sides[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

/* Visits each joined group of the cells that pass a test. */
typedef struct {
    Survey *survey;
    bool (*belongs)(const Survey *survey, int x, int y);
    bool *seen;
    int next;
    ARRAY(Spot) cells;
    Spot low, high;
} Clump;

static Plot *plot_of(const Survey *survey, Spot at)
{
    return &survey->plots[at.y * survey->width + at.x];
}

static bool on_map(const Survey *survey, int x, int y)
{
    return x >= 0 && y >= 0 && x < survey->width && y < survey->height;
}

static void clump_offer(Clump *clump, int x, int y)
{
    const Survey *survey = clump->survey;
    if (!on_map(survey, x, y) || clump->seen[y * survey->width + x] ||
        !clump->belongs(survey, x, y))
        return;
    clump->seen[y * survey->width + x] = true;
    ARRAY_PUSH(clump->cells, (Spot){x, y});
    clump->low = (Spot){(int)least(clump->low.x, x), (int)least(clump->low.y, y)};
    clump->high = (Spot){(int)most(clump->high.x, x), (int)most(clump->high.y, y)};
}

/* After the last, it frees what it used and returns false. */
static bool clump_next(Clump *clump)
{
    int width = clump->survey->width, total = width * clump->survey->height;
    if (!clump->seen)
        clump->seen = NEW(bool, total);
    for (clump->cells.count = 0; clump->next < total && !clump->cells.count; clump->next++) {
        clump->low = clump->high = (Spot){clump->next % width, clump->next / width};
        clump_offer(clump, clump->low.x, clump->low.y);
    }
    for (uint32_t i = 0; i < clump->cells.count; i++)
        for (int side = 0; side < 4; side++)
            clump_offer(clump, clump->cells.items[i].x + sides[side].x,
                        clump->cells.items[i].y + sides[side].y);
    if (clump->cells.count)
        return true;
    free(clump->seen);
    free(clump->cells.items);
    return false;
}

static void clump_set(const Clump *clump, Feature feature)
{
    for (uint32_t i = 0; i < clump->cells.count; i++)
        plot_of(clump->survey, clump->cells.items[i])->feature = (uint8_t)feature;
}

static bool clump_is_oblong(const Clump *clump)
{
    return (clump->high.x - clump->low.x + 1) * (clump->high.y - clump->low.y + 1) ==
           (int)clump->cells.count;
}

static bool clump_at_edge(const Clump *clump)
{
    return !on_map(clump->survey, clump->low.x - 1, clump->low.y - 1) ||
           !on_map(clump->survey, clump->high.x + 1, clump->high.y + 1);
}

static bool clump_has(const Clump *clump, int x, int y)
{
    return on_map(clump->survey, x, y) && clump->belongs(clump->survey, x, y);
}

/* The share of its cells that lie within a straight line one cell thick. */
static double clump_straightness(const Clump *clump)
{
    double straight = 0;
    for (uint32_t i = 0; i < clump->cells.count; i++) {
        Spot at = clump->cells.items[i];
        int across = clump_has(clump, at.x - 1, at.y) + clump_has(clump, at.x + 1, at.y);
        int down = clump_has(clump, at.x, at.y - 1) + clump_has(clump, at.x, at.y + 1);
        straight += across + down == 2 && across != 1;
    }
    return straight / clump->cells.count;
}

static bool is_tree(const Survey *survey, int x, int y)
{
    return survey_is(survey, x, y, FEATURE_TREE);
}

static bool is_bush(const Survey *survey, int x, int y)
{
    return survey_is(survey, x, y, FEATURE_BUSH);
}

static bool is_masonry(const Survey *survey, int x, int y)
{
    return survey_is(survey, x, y, FEATURE_MASONRY);
}

static bool is_barrier(const Survey *survey, int x, int y)
{
    return is_masonry(survey, x, y) || survey_is(survey, x, y, FEATURE_HEDGE);
}

/* True if it found a great house. */
static bool find_masonry(Survey *survey)
{
    double built = 0;
    for (Clump clump = {.survey = survey, .belongs = is_tree}; clump_next(&clump);) {
        uint32_t size = clump.cells.count;
        if ((size >= 5 && clump_straightness(&clump) > 0.36) ||
            (size >= 8 && clump_is_oblong(&clump))) {
            clump_set(&clump, FEATURE_MASONRY);
            built += clump_at_edge(&clump) ? 0 : size;
        } else if (size <= 12 && chance_at(clump.low.x, clump.low.y, 1) < (size > 2 ? 0.45 : 0.1)) {
            clump_set(&clump, FEATURE_ROCK);
        }
    }
    bool large_building = built > GREAT_HOUSE * survey->width * survey->height;
    /* What fences in the grounds of a great house is a hedge. */
    for (Clump clump = {.survey = survey, .belongs = is_masonry}; clump_next(&clump);)
        if (large_building && clump_at_edge(&clump))
            clump_set(&clump, FEATURE_HEDGE);
    return large_building;
}

static int steps_to_masonry(const Survey *survey, int x, int y, Spot way)
{
    int steps = 1;
    while (steps <= WIDEST_DOORWAY && !is_masonry(survey, x + way.x * steps, y + way.y * steps))
        steps++;
    return steps;
}

static bool is_doorway(const Survey *survey, int x, int y)
{
    for (int axis = 0; axis < 2; axis++)
        if (steps_to_masonry(survey, x, y, sides[axis]) +
                steps_to_masonry(survey, x, y, sides[axis + 2]) <=
            WIDEST_DOORWAY + 1)
            return !is_barrier(survey, x, y);
    return false;
}

static bool is_open(const Survey *survey, int x, int y)
{
    return !is_barrier(survey, x, y) && !is_doorway(survey, x, y);
}

static bool clump_is_room(const Clump *clump)
{
    if (clump->cells.count > LARGEST_ROOM || clump_at_edge(clump))
        return false;
    for (uint32_t i = 0; i < clump->cells.count; i++)
        for (int side = 0; side < 4; side++)
            if (survey_is(clump->survey, clump->cells.items[i].x + sides[side].x,
                          clump->cells.items[i].y + sides[side].y, FEATURE_HEDGE))
                return false;
    return true;
}

static bool is_passage(const Survey *survey, int x, int y)
{
    return is_doorway(survey, x, y) || survey_at(survey, x, y).floor == CROSSING;
}

static void mark_crossing(const Clump *crossing)
{
    for (uint32_t i = 0; i < crossing->cells.count; i++)
        plot_of(crossing->survey, crossing->cells.items[i])->floor = CROSSING;
}

static void lay_floor(const Clump *room)
{
    static const Floor floors[] = {FLOOR_BOARDS, FLOOR_BOARDS, FLOOR_BOARDS, FLOOR_FLAGS,
                                   FLOOR_TILES};
    Spot low = room->low, high = room->high;
    Floor base = floors[(int)(chance_at(low.x, low.y, 2) * 5)];
    Floor carpet = chance_at(low.x, low.y, 3) < 0.6 ? FLOOR_RED_CARPET : FLOOR_BLUE_CARPET;
    bool carpeted = base != FLOOR_FLAGS && high.x - low.x >= 6 && high.y - low.y >= 5 &&
                    room->cells.count > 0.8 * (high.x - low.x + 1) * (high.y - low.y + 1);
    for (uint32_t i = 0; i < room->cells.count; i++) {
        Spot at = room->cells.items[i];
        bool inner = at.x > low.x + 1 && at.x < high.x - 1 && at.y > low.y + 1 && at.y < high.y - 1;
        plot_of(room->survey, at)->floor = (uint8_t)(carpeted && inner ? carpet : base);
    }
}

/* A doorway or a narrow passage takes the floor of a room that it leads to. */
static void lay_passage(const Clump *passage)
{
    uint8_t found = FLOOR_EARTH;
    for (uint32_t i = 0; i < passage->cells.count; i++)
        plot_of(passage->survey, passage->cells.items[i])->floor = FLOOR_EARTH;
    for (uint32_t i = 0; i < passage->cells.count && !found; i++)
        for (int side = 0; side < 4 && !found; side++)
            found = survey_at(passage->survey, passage->cells.items[i].x + sides[side].x,
                              passage->cells.items[i].y + sides[side].y)
                        .floor;
    for (uint32_t i = 0; i < passage->cells.count; i++)
        plot_of(passage->survey, passage->cells.items[i])->floor =
            found < FLOOR_RED_CARPET ? found : FLOOR_BOARDS;
}

static void furnish(Survey *survey, bool gardens)
{
    for (int i = 0; i < survey->width * survey->height; i++) {
        Plot *plot = &survey->plots[i];
        if (plot->floor && plot->feature == FEATURE_BUSH)
            plot->feature = FEATURE_TABLE;
        else if (plot->floor && (plot->feature == FEATURE_TREE || plot->feature == FEATURE_ROCK))
            plot->feature = FEATURE_SHELVES;
    }
    for (Clump clump = {.survey = survey, .belongs = is_bush}; clump_next(&clump);)
        if (!gardens && clump.cells.count >= 4 && clump_straightness(&clump) >= 0.4)
            clump_set(&clump, FEATURE_SANDBAGS);
}

static Feature first_guess(const GloamClient *client, int x, int y)
{
    const char *terrain =
        gloam_client_name(client, GLOAM_TABLE_TERRAINS, gloam_client_terrain(client, x, y));
    if (strcmp(terrain, "floor") == 0)
        return FEATURE_NONE;
    if (strcmp(terrain, "water") == 0)
        return FEATURE_WATER;
    /* By its flags, so that a terrain from a later server still shows what it stops. */
    uint32_t flags = gloam_client_cell(client, x, y);
    if (flags & GLOAM_STOPS_SIGHT)
        return FEATURE_TREE;
    return flags & GLOAM_STOPS_FEET ? FEATURE_BUSH : FEATURE_NONE;
}

void survey_make(Survey *survey, const GloamClient *client)
{
    const GloamWorld *world = gloam_client_world(client);
    survey_free(survey);
    *survey =
        (Survey){NEW(Plot, (size_t)world->width * world->height), world->width, world->height};
    for (int y = 0; y < survey->height; y++)
        for (int x = 0; x < survey->width; x++)
            plot_of(survey, (Spot){x, y})->feature = (uint8_t)first_guess(client, x, y);
    bool gardens = find_masonry(survey);
    for (Clump room = {.survey = survey, .belongs = is_open}; clump_next(&room);)
        if (clump_is_room(&room))
            (room.cells.count <= (uint32_t)WIDEST_DOORWAY * WIDEST_DOORWAY ? mark_crossing
                                                                           : lay_floor)(&room);
    for (Clump passage = {.survey = survey, .belongs = is_passage}; clump_next(&passage);)
        lay_passage(&passage);
    furnish(survey, gardens);
}

void survey_free(Survey *survey)
{
    free(survey->plots);
    *survey = (Survey){0};
}
