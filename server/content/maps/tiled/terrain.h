/* terrain.h: which terrain a tile or an object stands for.
 *
 * The world's rules come before whatever the map says, and the particular before the general:
 * a rule by id, property, class or layer; then the thing's own word; then its layer's. */
#pragma once
#include "content/maps/load.h"
#include "content/maps/tiled/tilesets.h"

/* Decoration: what lies below it decides. */
#define TERRAIN_UNSAID TERRAIN_COUNT

typedef struct {
    Terrain by_rule, own;
} Verdict;

typedef struct {
    Trees *trees;
    const TerrainRule *rules;
    uint32_t rule_count;
} TerrainJudge;

/* What a layer, a group or an object says, and `outer` where it says nothing. Accepts NULL. */
Verdict terrain_of_node(const TerrainJudge *judge, const Node *node, Verdict outer);
Verdict terrain_of_tile(const TerrainJudge *judge, Tile tile);
/* For cells with no tile on any layer. */
Terrain terrain_of_empty(const TerrainJudge *judge);

static inline Verdict verdict_over(Verdict inner, Verdict outer)
{
    return (Verdict){inner.by_rule == TERRAIN_UNSAID ? outer.by_rule : inner.by_rule,
                     inner.own == TERRAIN_UNSAID ? outer.own : inner.own};
}

static inline Terrain verdict_terrain(Verdict verdict)
{
    return verdict.by_rule == TERRAIN_UNSAID ? verdict.own : verdict.by_rule;
}

#define NO_VERDICT ((Verdict){TERRAIN_UNSAID, TERRAIN_UNSAID})

/* Reports each rule that names something which the map and all its files lack. */
void terrain_check_rules(const TerrainJudge *judge, const Node *map, const Tilesets *sets,
                         const Files *files);
