#include "content/maps/tiled/terrain.h"

static Terrain terrain_named(const char *name, Suggestion *suggestion)
{
    *suggestion = (Suggestion){.wrong = name};
    for (Terrain terrain = 0; terrain < TERRAIN_COUNT; terrain++) {
        if (same_word(name, terrain_name(terrain)))
            return terrain;
        suggestion_offer(suggestion, terrain_name(terrain));
    }
    return TERRAIN_UNSAID;
}

static bool is_slip(const Suggestion *suggestion)
{
    return suggestion->best && suggestion->distance <= 1;
}

static void note_slips(Trees *trees, const Node *node)
{
    for (const Node *property = node_first_property(node); property; property = property->next) {
        Suggestion suggestion = {.wrong = node_text(property, "name")};
        suggestion_offer(&suggestion, "terrain");
        if (is_slip(&suggestion))
            NODE_NOTE(trees->problems, property, "the property `%s` is ignored%s", suggestion.wrong,
                      hint(trees, &suggestion, ""));
    }
}

/* A map made for another game may have terrains of its own, so only a near miss is an error. */
static Terrain terrain_of_property(Trees *trees, const Node *property, bool overruled)
{
    Suggestion suggestion;
    Terrain terrain = terrain_named(property_value(property), &suggestion);
    if (terrain != TERRAIN_UNSAID || overruled || !*suggestion.wrong)
        return terrain;
    if (is_slip(&suggestion))
        NODE_ERROR(trees->problems, property, "unknown terrain `%s`; did you mean `%s`?",
                   suggestion.wrong, suggestion.best);
    else
        NODE_NOTE(trees->problems, property,
                  "the terrain `%.40s` is ignored; it may be floor, wall, water or low_cover",
                  suggestion.wrong);
    return terrain;
}

static Terrain own_terrain(Trees *trees, const Node *node, bool overruled)
{
    const Node *property = node_property(node, "terrain");
    Terrain terrain = property ? terrain_of_property(trees, property, overruled) : TERRAIN_UNSAID;
    if (terrain != TERRAIN_UNSAID)
        return terrain;
    Suggestion suggestion;
    terrain = terrain_named(node_class(node), &suggestion);
    if (terrain != TERRAIN_UNSAID || overruled || property)
        return terrain;
    note_slips(trees, node);
    if (is_slip(&suggestion) && node_is(node, "tile"))
        NODE_NOTE(trees->problems, node, "the class `%s` is ignored; did you mean `%s`?",
                  suggestion.wrong, suggestion.best);
    return terrain;
}

static bool has_true_property(const Node *node, const char *name)
{
    bool value;
    return parse_truth(property_value(node_property(node, name)), &value) && value;
}

static bool is_layer(const Node *node)
{
    return node_is(node, "layer") || node_is(node, "objectgroup") || node_is(node, "group");
}

/* `tile` is NULL for a layer or an object. */
static bool matches(const TerrainRule *rule, const Node *node, const Tile *tile)
{
    switch (rule->by) {
    case TERRAIN_BY_LAYER:
        return is_layer(node) && same_word(node_text(node, "name"), rule->name);
    case TERRAIN_BY_CLASS:
        return !is_layer(node) && *node_class(node) && same_word(node_class(node), rule->name);
    case TERRAIN_BY_PROPERTY:
        return has_true_property(node, rule->name);
    case TERRAIN_BY_ID:
        return tile && same_word(tile->set->name, rule->name) && tile->id >= rule->first &&
               tile->id <= rule->last;
    case TERRAIN_BY_EMPTY:
        break;
    }
    return false;
}

static Verdict judge_node(const TerrainJudge *judge, const Node *node, const Tile *tile)
{
    static const int rank[TERRAIN_BY_EMPTY + 1] = {[TERRAIN_BY_ID] = 4,
                                                   [TERRAIN_BY_PROPERTY] = 3,
                                                   [TERRAIN_BY_CLASS] = 2,
                                                   [TERRAIN_BY_LAYER] = 1};
    Verdict verdict = NO_VERDICT;
    int best = 0;
    for (uint32_t i = 0; i < judge->rule_count; i++) {
        const TerrainRule *rule = &judge->rules[i];
        if (rank[rule->by] > best && matches(rule, node, tile)) {
            best = rank[rule->by];
            verdict.by_rule = rule->terrain;
        }
    }
    if (node)
        verdict.own = own_terrain(judge->trees, node, best > 0);
    return verdict;
}

Verdict terrain_of_node(const TerrainJudge *judge, const Node *node, Verdict outer)
{
    return verdict_over(judge_node(judge, node, NULL), outer);
}

Verdict terrain_of_tile(const TerrainJudge *judge, Tile tile)
{
    return tile.set ? judge_node(judge, tile.node, &tile) : NO_VERDICT;
}

Terrain terrain_of_empty(const TerrainJudge *judge)
{
    for (uint32_t i = 0; i < judge->rule_count; i++) {
        if (judge->rules[i].by == TERRAIN_BY_EMPTY)
            return judge->rules[i].terrain;
    }
    return TERRAIN_FLOOR;
}

/* Looks for what a rule names, and gathers the names that it might have meant. */
typedef struct {
    const TerrainRule *rule;
    Suggestion suggestion;
    bool found;
} Search;

static void offer(Search *search, const char *name)
{
    if (*name && same_word(name, search->rule->name))
        search->found = true;
    else if (*name)
        suggestion_offer(&search->suggestion, name);
}

static void search_tree(Search *search, const Node *parent)
{
    for (const Node *node = parent->first; node && !search->found; node = node->next) {
        bool thing = node_is(node, "tile") || node_is(node, "object");
        if (!thing && !is_layer(node))
            continue;
        if (search->rule->by == TERRAIN_BY_LAYER && !thing)
            offer(search, node_text(node, "name"));
        if (search->rule->by == TERRAIN_BY_CLASS && thing)
            offer(search, node_class(node));
        if (search->rule->by == TERRAIN_BY_PROPERTY) {
            search->found |= has_true_property(node, search->rule->name);
            for (const Node *at = node_first_property(node); at; at = at->next)
                suggestion_offer(&search->suggestion, node_text(at, "name"));
        }
        if (!thing)
            search_tree(search, node);
    }
}

static void search_tileset(Search *search, const Tileset *set, Problems *problems)
{
    const TerrainRule *rule = search->rule;
    if (rule->by != TERRAIN_BY_ID) {
        search_tree(search, set->node);
        return;
    }
    offer(search, set->name);
    if (same_word(set->name, rule->name) && set->tile_count && rule->last >= set->tile_count)
        problems_error(problems, rule->file, rule->line,
                       "the tileset `%s` has no tile %u; its ids run from 0 to %u", set->name,
                       rule->last, set->tile_count - 1);
}

void terrain_check_rules(const TerrainJudge *judge, const Node *map, const Tilesets *sets,
                         const Files *files)
{
    static const char *const lacks[] = {[TERRAIN_BY_LAYER] = "layer or group called",
                                        [TERRAIN_BY_CLASS] = "tile of the class",
                                        [TERRAIN_BY_PROPERTY] = "tile with a true property",
                                        [TERRAIN_BY_ID] = "tileset called"};
    for (uint32_t i = 0; i < judge->rule_count; i++) {
        const TerrainRule *rule = &judge->rules[i];
        if (rule->by == TERRAIN_BY_EMPTY)
            continue;
        Search search = {.rule = rule, .suggestion = {.wrong = rule->name}};
        search_tree(&search, map);
        for (uint32_t set = 0; set < sets->count; set++)
            search_tileset(&search, &sets->items[set], judge->trees->problems);
        for (uint32_t file = 0; file < files->roots.count; file++) {
            if (files->roots.items[file])
                search_tree(&search, files->roots.items[file]);
        }
        if (search.found)
            continue;
        bool spelt_right = search.suggestion.best && search.suggestion.distance == 0;
        problems_error(judge->trees->problems, rule->file, rule->line, "`%s` has no %s `%s`%s",
                       map->file, lacks[rule->by], rule->name,
                       spelt_right ? "; it has that property, but never set to true"
                                   : hint(judge->trees, &search.suggestion, ""));
    }
}
