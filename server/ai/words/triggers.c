/* triggers.c: what a world's rules react to, and what they ask of players and zones. */
#include <string.h>

#include "ai/rules.h"
#include "ai/words/topics.h"
#include "sim/items.h"

/* If it is so, `it` becomes the thing involved. */
static bool triggered(Thought *thought, TriggerType type, const BrainArg *what)
{
    const Trigger *now = &thought->ai->rules.now;
    if (now->type != type || (what && arg_given(what) && what->value != now->what))
        return false;
    Entity *thing = world_find(thought->world, now->thing);
    thought->it = thing ? ref_entity(thing) : ref_place(now->at);
    return true;
}

static bool test_entered(Thought *thought, const BrainNode *node)
{
    return triggered(thought, TRIGGER_ENTERED, &node->args[0]);
}

static bool test_exited(Thought *thought, const BrainNode *node)
{
    return triggered(thought, TRIGGER_EXITED, &node->args[0]);
}

static bool test_used(Thought *thought, const BrainNode *node)
{
    return triggered(thought, TRIGGER_USED, &node->args[0]);
}

static bool test_died(Thought *thought, const BrainNode *node)
{
    const Kind *kinds = thought->world->defs->kinds.items;
    /* By name, because a scenario's `with` makes a copy of a kind. */
    return triggered(thought, TRIGGER_DIED, NULL) &&
           (!arg_given(&node->args[0]) ||
            strcmp(kinds[node->args[0].value].name, kinds[thought->ai->rules.now.what].name) == 0);
}

static bool test_harvested(Thought *thought, const BrainNode *node)
{
    return triggered(thought, TRIGGER_HARVESTED, &node->args[0]);
}

static bool test_joined(Thought *thought, const BrainNode *node)
{
    (void)node;
    return triggered(thought, TRIGGER_JOINED, NULL);
}

static bool test_changed(Thought *thought, const BrainNode *node)
{
    const Slot *flag = node->args[0].slot;
    const Trigger *now = &thought->ai->rules.now;
    return now->what == flag->offset &&
           ((now->type == TRIGGER_FLAG && flag->scope == SCOPE_FLAG) ||
            (now->type == TRIGGER_PLAYER_FLAG && flag->scope == SCOPE_PLAYER_FLAG));
}

static bool test_hour_strikes(Thought *thought, const BrainNode *node)
{
    const World *world = thought->world;
    int32_t *last = node_cells(thought, node); /* The hour when last asked, plus 1; and the tick. */
    Fix before = fix_add(last[0], -1);
    bool lately = last[0] && world->tick - (uint32_t)last[1] <= world->defs->tick_rate;
    last[0] = world->hour + 1;
    last[1] = (int32_t)world->tick;
    Fix hour = arg_number(thought, &node->args[0]) % FIX(24);
    return lately && (before <= world->hour ? before < hour && hour <= world->hour
                                            : before < hour || hour <= world->hour);
}

static Fix value_hour(Thought *thought, const BrainNode *node)
{
    (void)node;
    return thought->world->hour;
}

static bool test_in_zone(Thought *thought, const BrainNode *node)
{
    Ref who = arg_who(thought, &node->args[1]);
    uint32_t at = 0;
    for (const Marker *zone;
         ref_present(who) &&
         (zone = rules_next_named(thought->ai, (uint16_t)node->args[0].value, &at));)
        if (marker_contains(zone, cell_of(who.place)))
            return true;
    return false;
}

static bool test_named(Thought *thought, const BrainNode *node)
{
    Ref what = arg_who(thought, &node->args[1]);
    return what.exists && rules_label_at(thought->ai, cell_of(what.place)) == node->args[0].value;
}

/* Counts the players for whom the conditions hold, and has the effects for each. */
static Fix visit_players(Thought *thought, BrainNodes where, BrainNodes effects)
{
    const World *world = thought->world;
    CharacterId player = thought->player;
    Ref it = thought->it;
    ReasonId detail = thought->detail;
    Fix count = 0;
    for (uint32_t i = 0; i < world->present.count; i++) {
        thought->player = world->present.items[i];
        const Character *character = &world->characters.items[thought->player];
        thought->it = ref_entity(world_find(world, character->body));
        if (character->online && nodes_hold(thought, where)) {
            count = fix_add(count, FIX_ONE);
            nodes_apply(thought, effects);
        }
    }
    thought->player = player;
    thought->it = it;
    thought->detail = detail;
    return count;
}

static Fix value_players(Thought *thought, const BrainNode *node)
{
    return visit_players(thought, node->args[0].nodes, (BrainNodes){0});
}

static void apply_for_each_player(Thought *thought, const BrainNode *node)
{
    visit_players(thought, node->args[1].nodes, node->args[0].nodes);
}

static bool test_everyone(Thought *thought, const BrainNode *node)
{
    const World *world = thought->world;
    CharacterId player = thought->player;
    Ref it = thought->it;
    ReasonId detail = thought->detail;
    bool any = false;
    bool all = true;
    for (uint32_t i = 0; all && i < world->present.count; i++) {
        thought->player = world->present.items[i];
        const Character *character = &world->characters.items[thought->player];
        thought->it = ref_entity(world_find(world, character->body));
        if (character->online && entity_alive(thought->it.entity)) {
            any = true;
            all = nodes_hold(thought, node->args[0].nodes);
        }
    }
    thought->player = player;
    thought->it = it;
    thought->detail = detail;
    return any && all;
}

static Fix value_in_play(Thought *thought, const BrainNode *node)
{
    const World *world = thought->world;
    ItemId item = (ItemId)node->args[0].value;
    int64_t count = world->item_totals[item].made - world->item_totals[item].destroyed;
    for (uint32_t i = 0; count && i < world->characters.count; i++)
        if (!world->characters.items[i].present)
            count -= items_count(world, world->characters.items[i].items, item);
    return fix_saturate(MIN(count, INT16_MAX) * FIX_ONE);
}

static Fix value_alive(Thought *thought, const BrainNode *node)
{
    const World *world = thought->world;
    const Kind *kind = &world->defs->kinds.items[node->args[0].value];
    SpaceQuery query = world_near(world, (Vec){0, 0}, FIX_MAX, 1U << kind->faction);
    Fix count = 0;
    for (const Entity *entity; (entity = world_next(world, &query));)
        if (entity_alive(entity) && strcmp(world_kind(world, entity)->name, kind->name) == 0)
            count = fix_add(count, FIX_ONE);
    /* Rules may decide again before a `spawn` is obeyed, and must not take its wave for dead. */
    for (uint32_t i = 0; i < thought->ai->rules.orders.count; i++) {
        const Order *order = &thought->ai->rules.orders.items[i];
        if (order->at && order->kind == node->args[0].value)
            count = fix_add(count, (Fix)order->count * FIX_ONE);
    }
    return count;
}

#define P_ZONE(name)                                                                               \
    P_MEANING(PARAM_NAME, MEANS_ZONE, name, REQUIRED, "The zone's name on the map.")

static const Word words[] = {
    {"entered",
     "`player` has just walked, appeared or been put into a zone.",
     {P_ZONE("entered")},
     .test = test_entered},
    {"exited",
     "`player` has just left a zone, or died or left the world in it.",
     {P_ZONE("exited")},
     .test = test_exited},
    {"used",
     "`player` has just used a door, a hiding place or a named prop, which becomes `it`.",
     {P_MEANING(PARAM_NAME, MEANS_USABLE, "used", OPTIONAL, "Its name on the map.")},
     .test = test_used},
    {"died",
     "Someone has just died, and their corpse becomes `it`. `player` is the one who died or, for "
     "a creature, the player who killed it.",
     {P_OF(PARAM_KIND, "died", OPTIONAL, "Their kind, such as `player`.")},
     .test = test_died},
    {"harvested",
     "`player` has just taken something from a corpse or container, which becomes `it`.",
     {P_OF(PARAM_ITEM, "harvested", OPTIONAL, "The item.")},
     .test = test_harvested},
    {"joined", "`player` has just joined the world, for the first time or again.",
     .test = test_joined},
    {"changed",
     "A flag has just changed. For a player's flag, `player` is its owner.",
     {P_STORED_FLAG("changed")},
     .test = test_changed},
    {"hour_strikes",
     "The time of day has just reached an hour.",
     {P_NUMBER("hour_strikes", REQUIRED, "From 0 to 24.")},
     .scratch_cells = 2,
     .test = test_hour_strikes},
    {"hour", "The time of day, from 0 to 24.", .value = value_hour},
    {"in_zone",
     "Someone or something is in a zone.",
     {P_ZONE("in_zone"), P_WHO("who", "it", "Who or where.")},
     .test = test_in_zone},
    {"named",
     "A door, prop or container has a name on the map.",
     {P_MEANING(PARAM_NAME, MEANS_THING, "named", REQUIRED, "The name."),
      P_WHO("what", "it", "The thing.")},
     .test = test_named},
    {"players",
     "How many players are online, dead or alive.",
     {P_CONDITIONS("players", OPTIONAL, "What must hold of each, as `player` and `it`.")},
     .value = value_players},
    {"everyone",
     "There are living players online, and some conditions hold for every one.",
     {P_CONDITIONS("everyone", REQUIRED, "What must hold of each, as `player` and `it`.")},
     .test = test_everyone},
    {"for_each_player",
     "Has some effects for each player online, as `player` and `it`.",
     {P_EFFECTS("for_each_player", REQUIRED, "The effects."),
      P_CONDITIONS("where", OPTIONAL, "What must hold of them.")},
     .apply = apply_for_each_player},
    {"in_play",
     "How many of an item the world holds, but for those of players who are away.",
     {P_OF(PARAM_ITEM, "in_play", REQUIRED, "The item.")},
     .value = value_in_play},
    {"alive",
     "How many of a kind are alive, with those that a `spawn` is about to make.",
     {P_OF(PARAM_KIND, "alive", REQUIRED, "The kind.")},
     .value = value_alive},
};

const Topic topic_triggers = {"What world rules react to", words, COUNT_OF(words)};
