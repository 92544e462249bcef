/* pack_ai.c: the brains' share of a checkpoint. It is read over a new Ai, after the world. */
#include "ai/mind.h"
#include "record/members.h"
#include "record/pack.h"

static void pack_cells(Codec *codec, Ai *ai, int32_t **cells, uint32_t count)
{
    if (!codec->out)
        *cells = ai_take_cells(ai, count);
    PACK_EACH(codec, *cells, count);
}

/* clang-format off */
#define GROUP(X)                                                                                   \
    X(APART, brain) X(APART, cells) X(LINK, first, ai->world->slots_used) X(ONE, alive)            \
    X(WITHIN, start_size, it->alive, ai->world->slot_capacity) X(ONE, running)                     \
    X(ONE, clock_behind) X(ONE, stopped_at) X(ONE, lost_at) X(ONE, retired) X(ONE, serial)         \
    X(ONE, kept)
/* clang-format on */

/* A brain goes by a number: 0 for none, 1 for the world's rules, and then by a kind that has it. */
static const Brain *brain_numbered(const World *world, uint32_t number)
{
    if (number < 2)
        return number && world->def->rules ? world->def->rules->brain : NULL;
    return number - 2 < world->defs->kinds.count ? world->defs->kinds.items[number - 2].brain
                                                 : NULL;
}

static void pack_group(Codec *codec, Ai *ai, Group *group)
{
    uint32_t number = 0;
    while (codec->out && number < ai->world->defs->kinds.count + 2 &&
           brain_numbered(ai->world, number) != group->brain)
        number++;
    codec_u32(codec, &number);
    const Brain *brain = brain_numbered(ai->world, number);
    if (!codec->out)
        group->brain = brain;
    PACK_MEMBERS(codec, group, GROUP);
    if (brain)
        pack_cells(codec, ai, &group->cells,
                   brain->group_memory_cells + brain->group_scratch_cells);
}

/* clang-format off */
#define TRAVEL(X)                                                                                  \
    X(WITHIN, phase, 0, TRAVEL_ADRIFT) X(UNDER, gait, GAIT_COUNT) X(ONE, next) X(ONE, wanted)      \
    X(ONE, settling) X(ONE, holds_rest) X(ONE, winded) X(ONE, straight) X(ONE, leg_ends_at)        \
    X(WITHIN, stamina, 0, FIX_ONE) X(ONE, stamina_at) X(ONE, asked) X(INSIDE, goal, grid)          \
    X(INSIDE, reached, grid) X(INSIDE, rest, grid) X(ONE, door) X(APART, path)
#define MEETING(X) X(ONE, other) X(ONE, until) X(ONE, yields)
#define PERCEPT(X)                                                                                 \
    X(ONE, id) X(NEARBY, place) X(ONE, sensed_at) X(ONE, seen_since)                               \
    X(UNDER, faction, FACTION_MAX) X(ONE, seen) X(ONE, saw_hide)
#define HAPPENED(X) X(ONE, source) X(NEARBY, place) X(WITHIN, amount, 0, FIX_MAX)
#define MIND(X)                                                                                    \
    X(ONE, id) X(ONE, clock_behind) X(ONE, sense_at) X(ONE, decide_at) X(ONE, urgent_at)           \
    X(ONE, act_at) X(ONE, decisions) X(UNDER, group, ai->groups.count) X(APART, cells) X(ONE, rng) \
    X(LINK, state, brain->state_count) X(WITHIN, work_status, 0, STATUS_FAILED)                    \
    X(LINK, interrupt, brain->interrupts.count) X(ONE, atomic) X(ONE, happenings)                  \
    X(WITHIN, percept_count, 0, MIND_PERCEPTS) X(ONE, post_facing)                                 \
    X(WITHIN, morale, -FIX_MAX, FIX_MAX) X(ONE, has_shown_state) X(ONE, interrupt_in_doubt)        \
    X(ONE, acted_at) X(ONE, suspended_ticks) X(EACH, entered_at)                                   \
    X(LINK, next_mate, ai->world->slots_used) X(ONE, strike_ready_at) X(ONE, step_sound_at)        \
    X(ONE, glance_until) X(APART, meeting) X(APART, travel) X(BLOCK, percepts) X(ONE, rank)        \
    X(INSIDE, post, grid) X(APART, route) X(APART, alert_route) X(ONE, stopped_at)                 \
    X(ONE, stopped_leg) X(BLOCK, happened)
/* clang-format on */

static void pack_mind(Codec *codec, Packing *packing, Ai *ai, Mind *mind, const Brain *brain)
{
    const Grid *grid = &ai->world->grid;
    PACK_MEMBERS(codec, mind, MIND);
    PACK_MEMBERS(codec, &mind->travel, TRAVEL);
    pack_path(codec, &mind->travel.path, grid);
    PACK_MEMBERS(codec, &mind->meeting, MEETING);
    pack_route(codec, packing, &mind->route);
    pack_route(codec, packing, &mind->alert_route);
    if (codec->failed)
        return;
    for (int i = 0; i < mind->percept_count; i++)
        PACK_MEMBERS(codec, &mind->percepts[i], PERCEPT);
    for (int i = 0; i < HAPPENING_COUNT; i++)
        PACK_MEMBERS(codec, &mind->happened[i], HAPPENED);
    pack_cells(codec, ai, &mind->cells, brain->memory_cells + brain->scratch_cells);
}

static void pack_minds(Codec *codec, Packing *packing, Ai *ai)
{
    const World *world = ai->world;
    for (uint32_t slot = 0; slot < world->slots_used && !codec->failed; slot++) {
        const Entity *entity = &world->entities[slot];
        PACK(codec, ai->wake[slot]);
        if (entity->id && entity->id == ai->rules.director)
            pack_mind(codec, packing, ai, &ai->minds[slot], world->def->rules->brain);
        else if (entity->id && entity->role == ROLE_CREATURE)
            pack_mind(codec, packing, ai, &ai->minds[slot], world_kind(world, entity)->brain);
    }
}

/* clang-format off */
#define TRIGGER(X)                                                                                 \
    X(WITHIN, type, 0, TRIGGER_PLAYER_FLAG) X(LINK, player, world->characters.count) X(ONE, what)  \
    X(ONE, thing) X(NEARBY, at)
/* clang-format on */

/* clang-format off */
#define ORDER(X)                                                                                   \
    X(APART, at) X(UNDER, kind, world->defs->kinds.count) X(WITHIN, count, 0, WORLD_MAX_CREATURES)
#define RULES(X)                                                                                   \
    X(APART, director) X(APART, now) X(APART, triggers) X(APART, orders) X(ONE, events_read)       \
    X(LINK, last_fired, world->defs->reasons.count) X(APART, marker_labels)                        \
    X(APART, label_by_cell) X(APART, zones) X(LIST, player_cells)
/* clang-format on */

static void pack_rules(Codec *codec, Rules *rules, const World *world)
{
    const Map *map = world->def->map;
    PACK_MEMBERS(codec, rules, RULES);
    PACK_MEMBERS(codec, &rules->now, TRIGGER);
    PACK_COUNT(codec, rules->orders);
    for (uint32_t i = 0; i < rules->orders.count; i++) {
        Order *order = &rules->orders.items[i];
        uint32_t marker = order->at ? (uint32_t)(order->at - map->markers.items) + 1 : 0;
        PACK_MEMBERS(codec, order, ORDER);
        codec_u32(codec, &marker);
        if (!codec->out && marker && codec_expect(codec, marker <= map->markers.count))
            order->at = &map->markers.items[marker - 1];
    }
}

/* clang-format off */
#define HEADCOUNT(X) X(ONE, alive) X(ONE, most)
#define AI(X)                                                                                      \
    X(APART, world) X(APART, minds) X(APART, wake) X(APART, due) X(APART, groups)                  \
    X(LIST, free_groups) X(ONE, groups_made) X(BLOCK, factions) X(APART, world_cells)              \
    X(APART, rules) X(APART, rests) X(APART, claims) X(APART, features)                            \
    X(WITHIN, longest_touch, 0, SOUND_FARTHEST) X(WITHIN, longest_sight, 0, SOUND_FARTHEST)        \
    X(BLOCK, heard_by) X(BLOCK, felt_by) X(ONE, events_noticed) X(ONE, minds_made)                 \
    X(APART, candidates) X(APART, blocks) X(APART, free_blocks)
/* clang-format on */

void pack_ai(Codec *codec, Packing *packing, Ai *ai)
{
    const World *world = ai->world;
    PACK_MEMBERS(codec, ai, AI);
    for (int i = 0; i < FACTION_MAX; i++)
        PACK_MEMBERS(codec, &ai->factions[i], HEADCOUNT);
    PACK_EACH(codec, ai->world_cells, world->defs->world_memory_cells);
    PACK_EACH(codec, ai->rests, grid_strip_words(&world->grid));
    pack_table(codec, &ai->claims);
    pack_rules(codec, &ai->rules, world);
    PACK_COUNT(codec, ai->groups);
    for (uint32_t i = 0; i < ai->groups.count && !codec->failed; i++)
        pack_group(codec, ai, &ai->groups.items[i]);
    pack_minds(codec, packing, ai);
}
