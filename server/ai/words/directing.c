/* directing.c: what a world's rules do. A creature's brain may use these too. */
#include "ai/ai.h"
#include "ai/rules.h"
#include "ai/words/topics.h"
#include "sim/containers.h"
#include "sim/corpses.h"
#include "sim/doors.h"
#include "sim/items.h"
#include "sim/places.h"
#include "sim/players.h"
#include "sim/progress.h"

/* A dead player has no body, and can still be given things. */
static Holder holder_of(Thought *thought, const BrainArg *who)
{
    if (who->form == ARG_SUBJECT && who->value == SUBJECT_PLAYER && thought->player != NO_CHARACTER)
        return holder_character(thought->world, thought->player);
    Entity *entity = arg_who(thought, who).entity;
    return entity && entity->role <= ROLE_CORPSE ? holder_entity(entity) : HOLDER_NONE;
}

static bool is_someone(Holder holder)
{
    return holder.entity || holder.character != NO_CHARACTER;
}

static void apply_give(Thought *thought, const BrainNode *node)
{
    Holder to = holder_of(thought, &node->args[1]);
    if (is_someone(to))
        items_move(thought->world, HOLDER_NONE, to, (ItemId)node->args[0].value,
                   fix_round(arg_number(thought, &node->args[2])), CAUSE_RULE);
}

static void apply_take_away(Thought *thought, const BrainNode *node)
{
    Holder from = holder_of(thought, &node->args[1]);
    if (is_someone(from))
        items_move(thought->world, from, HOLDER_NONE, (ItemId)node->args[0].value,
                   fix_round(arg_number(thought, &node->args[2])), CAUSE_RULE);
}

static void apply_confiscate(Thought *thought, const BrainNode *node)
{
    World *world = thought->world;
    ItemId item = (ItemId)node->args[0].value;
    for (CharacterId id = 0; id < world->characters.count; id++)
        items_move(world, holder_character(world, id), HOLDER_NONE, item, ITEM_MAX_COUNT,
                   CAUSE_RULE);
    for (uint32_t slot = 0; slot < world->slots_used; slot++)
        if (world->entities[slot].items)
            items_move(world, holder_entity(&world->entities[slot]), HOLDER_NONE, item,
                       ITEM_MAX_COUNT, CAUSE_RULE);
}

static void apply_clear_for_all(Thought *thought, const BrainNode *node)
{
    const Slot *flag = node->args[0].slot;
    if (flag->scope != SCOPE_PLAYER_FLAG)
        slot_clear(thought, flag);
    for (CharacterId id = 0;
         flag->scope == SCOPE_PLAYER_FLAG && id < thought->world->characters.count; id++)
        progress_set_flag(thought->world, id, flag->offset, 0);
}

/* The next door that has the name in the word's first argument, or NULL. */
static Entity *next_door(const Thought *thought, const BrainNode *node, uint32_t *at)
{
    for (const Marker *marker;
         (marker = rules_next_named(thought->ai, (uint16_t)node->args[0].value, at));)
        if (marker->type == MARKER_DOOR)
            return door_at(thought->world, marker->cell);
    return NULL;
}

static void apply_lock(Thought *thought, const BrainNode *node)
{
    uint32_t at = 0;
    for (Entity *door; (door = next_door(thought, node, &at));)
        door_set_locked(thought->world, door, true);
}

static void apply_unlock(Thought *thought, const BrainNode *node)
{
    uint32_t at = 0;
    for (Entity *door; (door = next_door(thought, node, &at));)
        door_set_locked(thought->world, door, false);
}

static void apply_open_door(Thought *thought, const BrainNode *node)
{
    uint32_t at = 0;
    for (Entity *door; (door = next_door(thought, node, &at));) {
        door_set_locked(thought->world, door, false);
        door_open(thought->world, NULL, door);
    }
}

static void apply_close_door(Thought *thought, const BrainNode *node)
{
    uint32_t at = 0;
    for (Entity *door; (door = next_door(thought, node, &at));)
        door_close(thought->world, NULL, door);
}

static bool test_locked(Thought *thought, const BrainNode *node)
{
    uint32_t at = 0;
    const Entity *door = next_door(thought, node, &at);
    return door && thought->world->doors.items[door->part].locked;
}

/* One of the markers of that name, by chance. */
static const Marker *any_named(Thought *thought, const BrainArg *name)
{
    const Marker *chosen = NULL;
    uint32_t at = 0;
    uint32_t seen = 0;
    for (const Marker *marker;
         (marker = rules_next_named(thought->ai, (uint16_t)name->value, &at));)
        if (rng_below(&thought->mind->rng, ++seen) == 0)
            chosen = marker;
    return chosen;
}

static void apply_teleport(Thought *thought, const BrainNode *node)
{
    Entity *who = arg_who(thought, &node->args[0]).entity;
    const Marker *to = any_named(thought, &node->args[1]);
    if (entity_alive(who) && to)
        ai_teleport(thought->ai, who,
                    place_in_area(thought->world, &thought->mind->rng, to->low, to->high));
}

static void apply_spawn(Thought *thought, const BrainNode *node)
{
    enum { MOST_AT_ONCE = 64 };
    const Marker *at = any_named(thought, &node->args[1]);
    int32_t count = fix_round(arg_number(thought, &node->args[2]));
    if (at && count > 0)
        ARRAY_PUSH(thought->ai->rules.orders,
                   (Order){at, (KindId)node->args[0].value, (uint32_t)MIN(count, MOST_AT_ONCE)});
}

static const char *text_of(const Thought *thought, const BrainNode *node)
{
    return thought->world->defs->texts.items[node->args[0].value];
}

static void apply_announce(Thought *thought, const BrainNode *node)
{
    progress_announce(thought->world, text_of(thought, node), thought->player, NO_CHARACTER);
}

static void apply_tell(Thought *thought, const BrainNode *node)
{
    if (thought->player != NO_CHARACTER)
        progress_announce(thought->world, text_of(thought, node), thought->player, thought->player);
}

static void apply_objective(Thought *thought, const BrainNode *node)
{
    progress_set_objective(thought->world, text_of(thought, node), thought->player);
}

static void apply_reset_world(Thought *thought, const BrainNode *node)
{
    World *world = thought->world;
    bool wipe = arg_number(thought, &node->args[0]);
    for (CharacterId id = 0; id < world->characters.count; id++)
        player_start_over(world, id, wipe);
    if (wipe)
        corpses_clear(world);
    containers_refill(world);
    doors_reset(world);
    ARRAY_PUSH(thought->ai->rules.orders, (Order){0});
}

#define P_NAME(name, about) P_OF(PARAM_NAME, name, REQUIRED, about)
#define P_DOOR(name)                                                                               \
    P_MEANING(PARAM_NAME, MEANS_DOOR, name, REQUIRED, "The door's name on the map.")
#define P_ITEM(name) P_OF(PARAM_ITEM, name, REQUIRED, "The item.")
#define P_TEXT(name)                                                                               \
    P_OF(PARAM_TEXT, name, REQUIRED, "It may hold `{player}`, `{world.FLAG}` and `{player.FLAG}`.")

static const Word words[] = {
    {"give",
     "Makes items, and puts them with a character or in a container.",
     {P_MEANING(PARAM_ITEM, MEANS_GIVEN, "give", REQUIRED, "The item."),
      P_WHO("to", "player", "Who or what gets them."), P_NUMBER("count", "1", "How many.")},
     .apply = apply_give},
    {"take_away",
     "Destroys items that a character or a container holds.",
     {P_ITEM("take_away"), P_WHO("from", "player", "Who or what loses them."),
      P_NUMBER("count", "1", "The most.")},
     .apply = apply_take_away},
    {"confiscate",
     "Destroys all of an item, wherever it is, even with players who are away.",
     {P_ITEM("confiscate")},
     .apply = apply_confiscate},
    {"clear_for_all",
     "Clears a player's flag for every character, even those who are away.",
     {P_STORED_FLAG("clear_for_all")},
     .apply = apply_clear_for_all},
    {"lock",
     "Locks a door. If it is open, it shuts as soon as the doorway is clear.",
     {P_DOOR("lock")},
     .apply = apply_lock},
    {"unlock", "Unlocks a door.", {P_DOOR("unlock")}, .apply = apply_unlock},
    {"open_door", "Unlocks a door and opens it.", {P_DOOR("open_door")}, .apply = apply_open_door},
    {"close_door",
     "Shuts a door, unless someone is in the doorway.",
     {P_DOOR("close_door")},
     .apply = apply_close_door},
    {"locked", "A door is locked.", {P_DOOR("locked")}, .test = test_locked},
    {"teleport",
     "Puts a character somewhere else.",
     {P_WHO("teleport", REQUIRED, "Who."),
      P_NAME("to", "The name of a zone or any other object on the map.")},
     .apply = apply_teleport},
    {"spawn",
     "Makes one group of creatures at the end of the tick. Nothing replaces them.",
     {P_MEANING(PARAM_KIND, MEANS_SPAWNED, "spawn", REQUIRED, "Their kind."),
      P_NAME("at", "The name of an object on the map. A route or a spawner gives them its route."),
      P_NUMBER("count", "1", "How many, up to 64.")},
     .apply = apply_spawn},
    {"announce", "Shows a line to every player.", {P_TEXT("announce")}, .apply = apply_announce},
    {"tell", "Shows a line to `player` alone.", {P_TEXT("tell")}, .apply = apply_tell},
    {"objective",
     "Sets the objective that clients show. It is stored.",
     {P_TEXT("objective")},
     .apply = apply_objective},
    {"reset_world",
     "Starts a new round. Every character goes back to a spawn, alive, whole and with the kit made "
     "up; containers are filled again; doors are as the map has them; and at the end of the tick "
     "all creatures start afresh. Flags stay as they are.",
     {P_NUMBER("wipe", "false", "Whether inventories and corpses go too.")},
     .apply = apply_reset_world},
};

const Topic topic_directing = {"What world rules do", words, COUNT_OF(words)};
