/* survey.h: guesses scenery from the shapes on a map. The server tells only of floor, wall, water
 * and low cover: thin straight walls are taken for masonry, what they enclose for rooms, and
 * clumps for woods. Nothing here changes where a player can walk or see. */
#pragma once
#include "client/gloam_client.h"

typedef enum {
    FEATURE_NONE,
    FEATURE_WATER,
    FEATURE_TREE,
    FEATURE_ROCK,
    FEATURE_HEDGE,
    FEATURE_MASONRY,
    FEATURE_SHELVES,
    FEATURE_BUSH,
    FEATURE_SANDBAGS,
    FEATURE_TABLE
} Feature;

typedef enum {
    FLOOR_EARTH,
    FLOOR_BOARDS,
    FLOOR_FLAGS,
    FLOOR_TILES,
    FLOOR_RED_CARPET,
    FLOOR_BLUE_CARPET
} Floor;

typedef struct {
    uint8_t feature, floor;
} Plot;

/* Zeroed is empty. */
typedef struct {
    Plot *plots;
    int width, height;
} Survey;

/* The client must have a world. */
void survey_make(Survey *survey, const GloamClient *client);
void survey_free(Survey *survey);

/* Off the map there are woods. */
static inline Plot survey_at(const Survey *survey, int x, int y)
{
    if (x < 0 || y < 0 || x >= survey->width || y >= survey->height)
        return (Plot){FEATURE_TREE, FLOOR_EARTH};
    return survey->plots[y * survey->width + x];
}

static inline bool survey_is(const Survey *survey, int x, int y, Feature feature)
{
    return survey_at(survey, x, y).feature == feature;
}
