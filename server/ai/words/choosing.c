/* choosing.c: `pick`, the one word that chooses among places and things. */
#include "ai/groups.h"
#include "ai/ways.h"
#include "ai/words/topics.h"
#include "sim/containers.h"
#include "sim/props.h"

enum {
    PICK_INTO,
    PICK_FROM,
    PICK_AROUND,
    PICK_WITHIN,
    PICK_BEYOND,
    PICK_WHERE,
    PICK_BY,
    PICK_DRAWN_TO,
    PICK_PULL,
    PICK_LONGEST_WALK
};

enum {
    FROM_CELLS = 1 << 0,
    FROM_POINTS_OF_INTEREST = 1 << 1,
    FROM_HIDING_PLACES = 1 << 2,
    FROM_MIMIC_SPOTS = 1 << 3,
    FROM_COVERS = 1 << 4,
    FROM_CORPSES = 1 << 5,
    FROM_MATES = 1 << 6,
    FROM_CONTAINERS = 1 << 7,
    FROM_PLAYERS = 1 << 8,
    FROM_PROPS = 1 << 9,
};
static const char *const sources[] = {
    "cells", "points_of_interest", "hiding_places", "mimic_spots", "covers", "corpses",
    "mates", "containers",         "players",       "props",       NULL};

enum { BY_RANDOM, BY_DISTANCE, BY_PATH };
static const char *const orders[] = {"random", "distance", "path", NULL};

enum {
    CELL_SAMPLES = 12, /* Tries at a random cell. */
    MOST_PATHS = 4,    /* Paths measured one by one for a pick. */
    WIDEST_SCAN = 32,  /* Cells are listed one by one no farther than this. */
};

typedef struct {
    Thought *thought;
    const BrainNode *node;
    Vec centre;
    Fix within, beyond;
    uint32_t first; /* Its candidates start here, so that a `where` may hold another pick. */
} Pick;

static bool in_ring(const Pick *pick, Vec place)
{
    return vec_within(pick->centre, place, pick->within) &&
           (pick->beyond <= 0 || !vec_within(pick->centre, place, pick->beyond - 1));
}

static bool passes(const Pick *pick, Ref candidate)
{
    Thought *thought = pick->thought;
    thought->it = candidate;
    if (pick->node->args[PICK_INTO].slot->type == SLOT_CLAIM) {
        EntityId claimant = slots_claimant(thought, candidate);
        if (claimant && claimant != thought->self->id)
            return false;
    }
    return nodes_hold(thought, pick->node->args[PICK_WHERE].nodes);
}

static Ref sample_cells(const Pick *pick)
{
    Thought *thought = pick->thought;
    Ref magnet = arg_who(thought, &pick->node->args[PICK_DRAWN_TO]);
    Fix pull = magnet.exists ? arg_number(thought, &pick->node->args[PICK_PULL]) : 0;
    Fix within = CLAMP(pick->within, 0, FIX(GRID_MAX_SIDE));
    Fix inner = CLAMP(fix_div(pick->beyond, within), 0, FIX_ONE);
    for (int attempt = 0; attempt < CELL_SAMPLES; attempt++) {
        Angle angle = (Angle)rng_below(&thought->mind->rng, 65536);
        /* The larger of two draws spreads the points evenly over a disc. */
        Fix one = rng_between(&thought->mind->rng, inner, FIX_ONE);
        Fix other = rng_between(&thought->mind->rng, inner, FIX_ONE);
        Vec place = vec_add(pick->centre, vec_from_angle(angle, fix_mul(within, MAX(one, other))));
        /* The later tries go without the pull, in case that is what rules them out. */
        if (attempt < CELL_SAMPLES / 2)
            place = vec_add(place, vec_scale(vec_sub(magnet.place, place), pull));
        Cell cell = cell_of(place);
        Ref candidate = ref_place(cell_centre(cell));
        if (grid_walkable(&thought->world->grid, cell) && in_ring(pick, candidate.place) &&
            passes(pick, candidate))
            return candidate;
    }
    return (Ref){0};
}

static void offer(const Pick *pick, Ref ref)
{
    Thought *thought = pick->thought;
    if (!in_ring(pick, ref.place))
        return;
    int64_t order = pick->node->args[PICK_BY].value == BY_RANDOM
                        ? rng_between(&thought->mind->rng, 0, FIX_MAX)
                        : vec_distance(thought->self->position, ref.place);
    ARRAY_PUSH(thought->ai->candidates, (Candidate){ref, order});
}

static bool is_wall(const Grid *grid, int32_t x, int32_t y)
{
    return (grid_flags(grid, cell_at(x, y)) & (CELL_STOPS_SHOTS | CELL_DOOR)) == CELL_STOPS_SHOTS;
}

/* Floor beside low cover, or beside a wall that ends there. */
static bool is_cover(const Grid *grid, Cell cell)
{
    static const int8_t sides[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (size_t i = 0; i < 4; i++) {
        int32_t x = cell.x + sides[i][0];
        int32_t y = cell.y + sides[i][1];
        if (grid_flags(grid, cell_at(x, y)) & CELL_LOW_COVER)
            return true;
        if (is_wall(grid, x, y) && (!is_wall(grid, x + sides[i][1], y + sides[i][0]) ||
                                    !is_wall(grid, x - sides[i][1], y - sides[i][0])))
            return true;
    }
    return false;
}

/* For one strip of a row: a bit for each cell with anything beside it, as cover must have. */
static uint32_t beside_anything(const Grid *grid, Cell cell)
{
    if (cell.y == 0 || cell.y == grid->height - 1 || cell.x < GRID_STRIP_CELLS ||
        (cell.x | (GRID_STRIP_CELLS - 1)) >= grid->width - 1)
        return UINT32_MAX;
    const uint32_t *marks = &grid->marks[grid_strip_index(grid, cell)];
    return marks[-1] | marks[1] | *marks << 1 | *marks >> 1 |
           marks[-grid->height] >> (GRID_STRIP_CELLS - 1) |
           marks[grid->height] << (GRID_STRIP_CELLS - 1);
}

static void offer_cells(const Pick *pick, bool only_covers)
{
    const Grid *grid = &pick->thought->world->grid;
    Cell middle = cell_of(pick->centre);
    int32_t reach = CLAMP(fix_floor(pick->within) + 1, 0, WIDEST_SCAN);
    int32_t last_x = MIN(middle.x + reach, grid->width - 1);
    for (int32_t y = MAX(middle.y - reach, 0); y <= MIN(middle.y + reach, grid->height - 1); y++) {
        for (int32_t x = MAX(middle.x - reach, 0); x <= last_x; x++) {
            Cell cell = cell_at(x, y);
            uint32_t ahead = only_covers ? beside_anything(grid, cell) >> x % GRID_STRIP_CELLS : 1;
            if (!(ahead & 1)) {
                x = ahead ? x + __builtin_ctz(ahead) - 1 : x | (GRID_STRIP_CELLS - 1);
                continue;
            }
            if (!(grid_flags(grid, cell) & (CELL_STOPS_FEET | CELL_DOOR)) &&
                (!only_covers || is_cover(grid, cell)))
                offer(pick, ref_place(cell_centre(cell)));
        }
    }
}

static void offer_features(const Pick *pick, int32_t from)
{
    const Space *features = &pick->thought->ai->features;
    uint32_t tags = (from & FROM_POINTS_OF_INTEREST ? FEATURE_POINT_OF_INTEREST : 0) |
                    (from & FROM_MIMIC_SPOTS ? FEATURE_MIMIC_SPOT : 0);
    SpaceQuery query = space_query(features, pick->centre, pick->within, tags);
    for (uint32_t index; tags && (index = space_next(&query)) != SPACE_END;) {
        Ref ref = ref_place(features->nodes[index].position);
        ref.detail = features->nodes[index].tags == FEATURE_MIMIC_SPOT ? index + 1 : 0;
        offer(pick, ref);
    }
}

static void offer_entities(const Pick *pick, int32_t from)
{
    const Thought *thought = pick->thought;
    const World *world = thought->world;
    uint32_t tags = (from & (FROM_HIDING_PLACES | FROM_PROPS) ? SPACE_ROLE(ROLE_PROP) : 0) |
                    (from & (FROM_CORPSES | FROM_CONTAINERS) ? SPACE_ROLE(ROLE_CORPSE) : 0) |
                    (from & FROM_PLAYERS ? SPACE_ROLE(ROLE_PLAYER) : 0);
    bool is_rules = thought->self->id == thought->ai->rules.director;
    SpaceQuery query = world_near(world, pick->centre, pick->within, tags);
    for (Entity *entity; tags && (entity = world_next(world, &query));) {
        int32_t source = entity_is_container(world, entity) ? FROM_CONTAINERS : FROM_CORPSES;
        if (entity->role == ROLE_PROP)
            source = prop_is_hiding_place(world, entity) ? FROM_HIDING_PLACES : FROM_PROPS;
        else if (entity->role == ROLE_PLAYER)
            source = is_rules || slot_knows_place_of(thought, entity) ? FROM_PLAYERS : 0;
        if ((from & source) && entity->id != thought->ai->rules.director)
            offer(pick,
                  entity->role == ROLE_PROP ? ref_place(entity->position) : ref_entity(entity));
    }
    Entity *mate = from & FROM_MATES ? group_first(thought->ai, thought_group(thought)) : NULL;
    for (; mate; mate = group_next(thought->ai, mate))
        if (mate != thought->self)
            offer(pick, ref_entity(mate));
}

/* Brings the next in order to `at`. Most picks end within a few, which a full sort would waste. */
static Candidate next_candidate(Ai *ai, uint32_t at)
{
    Candidate *items = ai->candidates.items;
    uint32_t best = at;
    int64_t least = items[at].order;
    for (uint32_t i = at + 1; i < ai->candidates.count; i++) {
        best = items[i].order < least ? i : best;
        least = MIN(items[i].order, least);
    }
    Candidate next = items[best];
    items[best] = items[at];
    return next;
}

/* The first from `at` on that fits, in their order. */
static Ref first_that_passes(const Pick *pick, uint32_t at)
{
    for (Ai *ai = pick->thought->ai; at < ai->candidates.count; at++) {
        Candidate candidate = next_candidate(ai, at);
        if (passes(pick, candidate.ref))
            return candidate.ref;
    }
    return (Ref){0};
}

/* Orders those from `at` on by the walk to them, and drops those that are farther than `limit`. */
static void order_by_walk(const Pick *pick, uint32_t at, Fix limit)
{
    Ai *ai = pick->thought->ai;
    ways_flood(pick->thought, limit);
    uint32_t kept = at;
    for (; at < ai->candidates.count; at++) {
        Ref ref = ai->candidates.items[at].ref;
        Fix walk = nav_flood_distance(ai->world->nav, cell_of(ref.place));
        if (walk != NAV_FAR)
            ai->candidates.items[kept++] = (Candidate){ref, walk};
    }
    ai->candidates.count = kept;
}

/* No path is shorter than the straight line, so the search ends at the first candidate that is
 * farther off than the best path so far. Where a few paths do not settle it, one flood does. */
static Ref nearest_by_path(const Pick *pick)
{
    Thought *thought = pick->thought;
    Ai *ai = thought->ai;
    Ref best = {0};
    Fix limit = CLAMP(arg_number(thought, &pick->node->args[PICK_LONGEST_WALK]), 0, NAV_FLOOD_MOST);
    int paths = 0;
    for (uint32_t at = pick->first; at < ai->candidates.count; at++) {
        Candidate candidate = next_candidate(ai, at);
        if (candidate.order > limit)
            break;
        if (paths == MOST_PATHS) {
            ai->candidates.items[at] = candidate;
            order_by_walk(pick, at, limit);
            Ref nearer = first_that_passes(pick, at);
            return nearer.exists ? nearer : best;
        }
        Cell cell = cell_of(candidate.ref.place);
        if (!passes(pick, candidate.ref) || !ways_reachable(thought, cell))
            continue;
        paths++;
        Fix length = ways_length(thought, cell, limit);
        if (length != NAV_FAR) {
            limit = length - 1;
            best = candidate.ref;
        }
    }
    return best;
}

static bool test_pick(Thought *thought, const BrainNode *node)
{
    Ref around = arg_who(thought, &node->args[PICK_AROUND]);
    if (!around.exists)
        return false;
    Pick pick = {thought, node, around.place, 0, 0, thought->ai->candidates.count};
    pick.within = arg_number(thought, &node->args[PICK_WITHIN]);
    pick.beyond = arg_number(thought, &node->args[PICK_BEYOND]);
    int32_t from = node->args[PICK_FROM].value;
    ReasonId detail = thought->detail;
    Ref before = thought->it;

    Ref chosen;
    if (from == FROM_CELLS && node->args[PICK_BY].value == BY_RANDOM) {
        chosen = sample_cells(&pick);
    } else {
        if (from & (FROM_CELLS | FROM_COVERS))
            offer_cells(&pick, !(from & FROM_CELLS));
        offer_features(&pick, from);
        offer_entities(&pick, from);
        chosen = node->args[PICK_BY].value == BY_PATH ? nearest_by_path(&pick)
                                                      : first_that_passes(&pick, pick.first);
        thought->ai->candidates.count = pick.first;
    }
    thought->detail = detail;
    thought->it = chosen.exists ? chosen : before;
    return chosen.exists && slot_write(thought, node->args[PICK_INTO].slot, chosen);
}

static Status run_pick(Thought *thought, const BrainNode *node)
{
    enum { MOST_TICKS_WAITED = 5 };
    int32_t *waited = node_cells(thought, node);
    *waited = fix_add(*waited, 1);
    if (node->args[PICK_BY].value == BY_PATH && *waited <= MOST_TICKS_WAITED &&
        nav_stats(thought->world->nav).budget_left == 0) {
        thought_act_in(thought, 1);
        return STATUS_RUNNING;
    }
    return test_pick(thought, node) ? STATUS_DONE : STATUS_FAILED;
}

static void apply_pick(Thought *thought, const BrainNode *node)
{
    if (!test_pick(thought, node))
        thought->it = (Ref){0};
}

static const Word words[] = {
    {"pick",
     "Chooses one place or thing and remembers it. It fails, leaving the slot alone, when none "
     "fits. For a claim it passes over what others have claimed, and a creature passes over "
     "players who hid unseen.",
     {P_SLOT("pick", REQUIRED, SLOTS_REFS, "The slot."),
      P_CHOICES("from", REQUIRED, sources, "One source, or a list."),
      P_WHO("around", "self", "The middle of the search."),
      P_NUMBER("within", "$sight.cells", "The most cells from there, in a straight line."),
      P_NUMBER("beyond", "0", "The least."),
      P_CONDITIONS("where", OPTIONAL, "What must hold of the candidate, as `it`."),
      P_CHOICE("by", "random", orders, "Any that fits, or the nearest to the creature."),
      P_WHO("drawn_to", OPTIONAL, "Random cells are moved toward this."),
      P_NUMBER("pull", "0", "By this share of the way."),
      P_NUMBER("longest_walk", "96", "By `path`, the most cells that it would walk, up to 96.")},
     .scratch_cells = 1,
     .test = test_pick,
     .apply = apply_pick,
     .run = run_pick},
};

const Topic topic_choosing = {"Choosing", words, COUNT_OF(words)};
