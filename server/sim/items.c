#include "sim/items.h"

#include <assert.h>

#include "sim/entities.h"

int32_t items_count(const World *world, uint32_t inventory, ItemId item)
{
    for (uint32_t at = inventory; at; at = items_next(world, at))
        if (items_at(world, at)->item == item)
            return items_at(world, at)->count;
    return 0;
}

Holder holder_entity(Entity *entity)
{
    return (Holder){entity, entity->role == ROLE_PLAYER ? entity->part : NO_CHARACTER};
}

Holder holder_character(const World *world, CharacterId character)
{
    return (Holder){world_find(world, world->characters.items[character].body), character};
}

static uint32_t *inventory_of(const World *world, Holder holder)
{
    if (holder.character == NO_CHARACTER)
        return holder.entity ? &holder.entity->items : NULL;
    assert(world->characters.items);
    return &world->characters.items[holder.character].items;
}

/* The link that leads to the item's node, or to where that belongs. */
static uint32_t *link_to(const World *world, uint32_t *link, ItemId item)
{
    while (*link && items_at(world, *link)->item < item)
        link = &world->item_nodes.items[*link].next;
    return link;
}

static Holding holding_of(const World *world, uint32_t *inventory, ItemId item)
{
    uint32_t at = *link_to(world, inventory, item);
    return at && items_at(world, at)->item == item ? *items_at(world, at) : (Holding){item, 0, 0};
}

Holding items_holding(const World *world, uint32_t inventory, ItemId item)
{
    return holding_of(world, &inventory, item);
}

static void set_holding(World *world, uint32_t *inventory, Holding holding)
{
    if (!world->free_item_node) {
        world->free_item_node = world->item_nodes.count;
        ARRAY_PUSH(world->item_nodes, (ItemNode){0});
    }
    ItemNode *nodes = world->item_nodes.items;
    uint32_t *link = link_to(world, inventory, holding.item);
    uint32_t at = *link;
    if (!at || nodes[at].holding.item != holding.item) {
        at = world->free_item_node;
        world->free_item_node = nodes[at].next;
        nodes[at].next = *link;
        *link = at;
    }
    nodes[at].holding = holding;
    if (holding.count == 0) {
        *link = nodes[at].next;
        nodes[at].next = world->free_item_node;
        world->free_item_node = at;
    }
}

static bool is_stored(const World *world, Holder holder)
{
    if (holder.character != NO_CHARACTER)
        return !world->characters.items[holder.character].guest;
    return holder.entity && holder.entity->role == ROLE_CORPSE;
}

static void book(World *world, Holder from, Holder to, ItemId item, int32_t count, ItemCause cause)
{
    bool gained = is_stored(world, to);
    if (cause == CAUSE_RESTORED || gained == is_stored(world, from))
        return;
    Holder stored = gained ? to : from;
    Holder other = gained ? from : to;
    Account account = other.character != NO_CHARACTER ? ACCOUNT_GUEST
                      : other.entity                  ? ACCOUNT_CREATURE
                                                      : (Account)cause;
    ARRAY_PUSH(world->bookings,
               (Booking){gained ? count : -count, stored.character, item, account});
}

static void report(World *world, Holder holder, ItemId item, int32_t count, ItemCause cause)
{
    if (cause == CAUSE_RESTORED)
        return;
    Event *event = event_add(world, EVENT_ITEM, holder.entity, NULL);
    event->character = holder.character;
    event->item.item = item;
    event->item.count = count;
    event->item.cause = cause;

    if (!is_stored(world, holder))
        return;
    if (holder.character != NO_CHARACTER) {
        ARRAY_PUSH(world->changes,
                   (Change){.type = CHANGE_CHARACTER, .character = holder.character});
    } else {
        entity_touch(world, holder.entity);
        ARRAY_PUSH(world->changes,
                   (Change){.type = CHANGE_CORPSE,
                            .corpse = holder.entity->id,
                            .record = world->corpses.items[holder.entity->part].record});
    }
}

int32_t items_move(World *world, Holder from, Holder to, ItemId item, int32_t count,
                   ItemCause cause)
{
    uint32_t *source = inventory_of(world, from);
    uint32_t *sink = inventory_of(world, to);
    assert(item < world->defs->items.count && source != sink);
    Holding had = source ? holding_of(world, source, item) : (Holding){item, count, 0};
    Holding has = sink ? holding_of(world, sink, item) : (Holding){item, 0, 0};
    bool passed_on = sink || cause == CAUSE_CRAFT || cause == CAUSE_BRIDGE;
    int32_t available = passed_on ? had.count - had.lent : had.count;
    count = MIN(MIN(count, available), ITEM_MAX_COUNT - has.count);
    if (count <= 0)
        return 0;

    book(world, from, to, item, count, cause);
    if (source) {
        had.count -= count;
        had.lent = passed_on ? had.lent : MAX(had.lent - count, 0);
        set_holding(world, source, had);
        report(world, from, item, -count, cause);
    } else {
        world->item_totals[item].made += count;
    }
    if (sink) {
        has.count += count;
        has.lent += cause == CAUSE_KIT && to.character != NO_CHARACTER ? count : 0;
        set_holding(world, sink, has);
        report(world, to, item, count, cause);
    } else {
        world->item_totals[item].destroyed += count;
    }
    return count;
}

void items_move_all(World *world, Holder from, Holder to, ItemCause cause)
{
    const uint32_t *inventory = inventory_of(world, from);
    while (*inventory) {
        Holding holding = *items_at(world, *inventory);
        items_move(world, from, HOLDER_NONE, holding.item, holding.lent, CAUSE_KIT);
        items_move(world, from, to, holding.item, holding.count, cause);
        items_move(world, from, HOLDER_NONE, holding.item, holding.count, cause);
    }
}

void items_give_kit(World *world, Holder to, const Kind *kind)
{
    for (uint32_t i = 0; i < kind->kit_count; i++)
        items_move(world, HOLDER_NONE, to, kind->kit[i].item, kind->kit[i].count, CAUSE_KIT);
}

void items_restore(World *world, Holder to, const Holding *items, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        int32_t made =
            items_move(world, HOLDER_NONE, to, items[i].item, items[i].count, CAUSE_RESTORED);
        if (made == 0 || to.character == NO_CHARACTER)
            continue;
        uint32_t at = *link_to(world, inventory_of(world, to), items[i].item);
        world->item_nodes.items[at].holding.lent += CLAMP(items[i].lent, 0, made);
    }
}
