/* world.h: all the state of one world, brains aside. It knows no clock, socket or file, so equal
 * definitions and equal commands give equal worlds.
 *
 * Code outside sim/ and ai/ reads it between steps and changes it only through commands. Keep
 * ids from one step to the next, not pointers. */
#pragma once
#include "base/rng.h"
#include "base/table.h"
#include "base/text.h"
#include "nav/nav.h"
#include "sim/event.h"
#include "sim/space.h"

typedef struct {
    uint64_t record;     /* Its stored id, which this world never uses again. */
    uint64_t rots_at_ms; /* In world time. */
    EntityId entity;     /* NO_ENTITY in an unused entry. */
    uint32_t group;      /* The `part` of the creature that died, or 0. It is not stored. */
    uint32_t heap_at;
    bool container;
} Corpse;

typedef struct {
    EntityId entity;
    uint32_t swing_ends_at; /* A tick. */
    ItemId key;             /* What unlocks it, or NO_ID. */
    bool locked;
    bool starts_locked, starts_open;
    bool swinging; /* It is listed in `swinging_doors`. */
} Door;

#define PROGRESS_TEXT_BYTES 200

typedef struct {
    Holding holding;
    uint32_t next;
} ItemNode;

/* made - destroyed is what the world holds of an item. */
typedef struct {
    int64_t made, destroyed;
} ItemTotals;

/* An ItemCause, or for a move to or from a holder that is never stored, one of these. */
typedef uint16_t Account;
enum { ACCOUNT_GUEST = CAUSE_COUNT, ACCOUNT_CREATURE };

/* Items that came to the holders that are stored, or with a negative count left them. A move
 * between two such holders is none. */
typedef struct {
    int64_t count;
    CharacterId character; /* The stored holder, or NO_CHARACTER for a corpse. */
    ItemId item;
    Account account;
} Booking;

typedef ARRAY(Booking) Bookings;

typedef struct {
    EntityId who, by;
} Death;

typedef ARRAY(uint32_t) Indexes;

typedef struct World {
    const Defs *defs;
    const WorldDef *def;
    uint64_t seed;
    uint32_t tick; /* The last one stepped, or being stepped. The first is 1. */
    uint64_t clock_base_ms;
    Fix hour, daylight; /* From 0 to 24, and from 0 at night to 1. */
    uint64_t next_record;

    Grid grid;
    Nav *nav;
    Space space;
    WalkerRules walker_rules; /* The players'. */

    /* Cleared as each step starts. */
    ARRAY(Event) events;
    ARRAY(Change) changes;
    Bookings bookings;
    Text texts; /* Those of the events, each terminated. */

    Fix *flags;          /* By the Defs' `flags`, or NULL while all are 0. */
    StateId rules_state; /* Or NO_ID. */
    char objective[PROGRESS_TEXT_BYTES + 1];
    EntityId *containers; /* As the WorldDef lists them. */

    Entity *entities; /* By slot. Only the first `slots_used` have ever held anything. */
    uint32_t slots_used, slot_capacity;
    uint32_t corpse_room; /* The `saved_corpses` that it was made with. */
    uint32_t counts[ROLE_COUNT];
    ARRAY(Character) characters;
    Indexes present; /* The characters who are online or still have a body. */
    ARRAY(Corpse) corpses;
    ARRAY(Door) doors;
    ItemTotals *item_totals; /* By item. */

    /* The rest is the simulation's own. */
    uint16_t *generations;
    uint32_t *free_slots; /* A queue, so that a slot rests for as long as it can. */
    uint32_t free_first, free_count;
    uint32_t wire_ids_drawn;
    uint64_t *moving; /* A bit a slot: a creature on a leg. */
    Vec *history;     /* By slot, then by tick modulo `history_depth`. */
    uint32_t history_depth;
    Table character_by_name, door_by_cell;
    Indexes free_characters, free_corpses, rot_heap, swinging_doors;
    ARRAY(ItemNode) item_nodes;
    uint32_t free_item_node;
    ARRAY(Death) deaths;
    ARRAY(EntityId) bumped; /* Creatures whose legs were cut short in this step. */
    Indexes found;          /* Scratch, for the results of a query. */
    Rng loot_rng, place_rng;
} World;

/* Borrows both definitions for its whole life. `saved_corpses` is how many a COMMAND_RESTORE
 * will bring, so that there is room for all of them whatever the world's limit is now. */
World *world_create(const Defs *defs, const WorldDef *def, uint64_t seed, uint32_t saved_corpses);
/* The most `saved_corpses` that fit beside the map's things and all players, `present` of whom are
 * there already. */
uint32_t world_most_saved_corpses(const WorldDef *def, uint32_t present);
void world_destroy(World *world); /* Accepts NULL. */

/* NULL for a stale id. */
static inline Entity *world_find(const World *world, EntityId id)
{
    uint32_t slot = entity_slot(id);
    return id && slot < world->slots_used && world->entities[slot].id == id ? &world->entities[slot]
                                                                            : NULL;
}

static inline SpaceQuery world_near(const World *world, Vec centre, Fix radius, uint32_t tags)
{
    return space_query(&world->space, centre, radius, tags);
}

/* The next entity of a query, or NULL. */
static inline Entity *world_next(const World *world, SpaceQuery *query)
{
    uint32_t slot = space_next(query);
    return slot == SPACE_END ? NULL : &world->entities[slot];
}

static inline const Kind *world_kind(const World *world, const Entity *entity)
{
    return &world->defs->kinds.items[entity->kind];
}

static inline uint32_t world_ticks(const World *world, Fix seconds)
{
    return fix_ticks(seconds, world->defs->tick_rate);
}

/* World time, which passes only while the world runs, and goes on across restarts. */
static inline uint64_t world_clock_ms(const World *world)
{
    return world->clock_base_ms + (uint64_t)world->tick * 1000 / world->defs->tick_rate;
}

/* NO_CHARACTER when nobody has that name. */
CharacterId world_character_named(const World *world, const char *name);

/* Stored ones, and the guests who are there. */
static inline uint32_t world_character_count(const World *world)
{
    return world->characters.count - world->free_characters.count;
}
