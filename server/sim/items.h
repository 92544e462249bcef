/* items.h: inventories. One function makes, moves and destroys every item. */
#pragma once
#include "sim/world.h"

/* An inventory is a list in the order of its items' ids: an Entity's or a Character's `items`.
 *
 *     for (uint32_t at = items_of(world, entity); at; at = items_next(world, at))
 *         use(items_at(world, at));
 */
static inline uint32_t items_of(const World *world, const Entity *entity)
{
    return entity->role == ROLE_PLAYER ? world->characters.items[entity->part].items
                                       : entity->items;
}

static inline const Holding *items_at(const World *world, uint32_t at)
{
    return &world->item_nodes.items[at].holding;
}

static inline uint32_t items_next(const World *world, uint32_t at)
{
    return world->item_nodes.items[at].next;
}

int32_t items_count(const World *world, uint32_t inventory, ItemId item);
/* With a count of 0 if there is none. */
Holding items_holding(const World *world, uint32_t inventory, ItemId item);

/* An entity, or a character who may have no body. HOLDER_NONE is outside the world. */
typedef struct {
    Entity *entity;
    CharacterId character;
} Holder;

#define HOLDER_NONE ((Holder){NULL, NO_CHARACTER})
Holder holder_entity(Entity *entity);
Holder holder_character(const World *world, CharacterId character);

/* Moves up to `count`, and returns how many it moved. From HOLDER_NONE makes them, and to it
 * destroys them. What a player is handed with CAUSE_KIT is lent: it is destroyed first, and it is
 * never moved, made into something else or sold to a backend. This keeps the totals, and reports
 * the events, the changes and the bookings. */
int32_t items_move(World *world, Holder from, Holder to, ItemId item, int32_t count,
                   ItemCause cause);

/* Moves all that can be moved, and destroys the rest. */
void items_move_all(World *world, Holder from, Holder to, ItemCause cause);
void items_give_kit(World *world, Holder to, const Kind *kind);
void items_restore(World *world, Holder to, const Holding *items, uint32_t count);
