#include "sim/survival.h"

#include "sim/combat.h"
#include "sim/corpses.h"
#include "sim/entities.h"
#include "sim/items.h"
#include "sim/places.h"

static Character *character_of(const World *world, const Entity *player)
{
    return &world->characters.items[player->part];
}

static void live_a_second(World *world, Character *character, Entity *body)
{
    const Fix *numbers = world_kind(world, body)->numbers;
    Fix seconds = numbers[KIND_HUNGER_SECONDS];
    if (seconds > 0)
        character->hunger =
            MIN(fix_add(character->hunger, MAX(fix_div(FIX_ONE, seconds), 1)), FIX_ONE);
    if (character->hunger == FIX_ONE && numbers[KIND_HUNGER_DAMAGE] > 0)
        combat_damage(world, body, NULL, numbers[KIND_HUNGER_DAMAGE]);
    else if (character->hunger < numbers[KIND_HUNGER_HEAL_UNDER])
        entity_set_health(world, body, fix_add(body->health, numbers[KIND_HUNGER_HEAL]));
}

void survival_step(World *world)
{
    for (uint32_t i = 0; world->def->hunger && i < world->present.count; i++) {
        CharacterId id = world->present.items[i];
        if ((world->tick + id) % world->defs->tick_rate)
            continue;
        Character *character = &world->characters.items[id];
        Entity *body = world_find(world, character->body);
        if (character->online && entity_alive(body) && !(body->flags & ENTITY_FROZEN))
            live_a_second(world, character, body);
    }
}

/* The share of its hunger and health that it would put right, less what would go to waste. */
static Fix worth(const World *world, const Entity *player, const Nourishment *gives)
{
    Fix full = world_kind(world, player)->numbers[KIND_HEALTH];
    Fix fed = MIN(gives->food, character_of(world, player)->hunger);
    Fix mended = MIN(gives->health, full - player->health);
    Fix good = fix_add(fed, fix_div(mended, full));
    Fix waste = fix_add(gives->food - fed, fix_div(gives->health - mended, full));
    return good > 0 ? MAX(good - waste / 4, 1) : 0;
}

static ItemId best_to_consume(const World *world, const Entity *player)
{
    ItemId best = NO_ID;
    Fix most = -1;
    for (uint32_t at = items_of(world, player); at; at = items_next(world, at)) {
        ItemId item = items_at(world, at)->item;
        const Nourishment *gives = &world->defs->items.items[item].consume;
        if (gives->possible && worth(world, player, gives) > most) {
            most = worth(world, player, gives);
            best = item;
        }
    }
    return best;
}

Outcome survival_consume(World *world, Entity *player, ItemId item)
{
    bool chosen = item != NO_ID;
    if (!chosen)
        item = best_to_consume(world, player);
    if (items_count(world, items_of(world, player), item) == 0)
        return OUTCOME_GONE;
    const Nourishment *gives = &world->defs->items.items[item].consume;
    if (!gives->possible)
        return OUTCOME_UNUSABLE;
    if (!chosen && worth(world, player, gives) == 0)
        return OUTCOME_NO_NEED;

    items_move(world, holder_entity(player), HOLDER_NONE, item, 1, CAUSE_EATEN);
    event_cue(world, player, CUE_EAT);
    Character *character = character_of(world, player);
    character->hunger = CLAMP(character->hunger - gives->food, 0, FIX_ONE);
    if (gives->health < 0)
        combat_damage(world, player, NULL, -gives->health);
    else
        entity_set_health(world, player, fix_add(player->health, gives->health));
    return OUTCOME_DONE;
}

/* OUTCOME_DONE when it has that many that are its own to pass on. */
static Outcome owns(const World *world, const Entity *player, ItemId item, int32_t count)
{
    for (uint32_t at = items_of(world, player); at; at = items_next(world, at)) {
        const Holding *holding = items_at(world, at);
        if (holding->item == item && holding->count >= count)
            return holding->count - holding->lent >= count ? OUTCOME_DONE : OUTCOME_LENT;
    }
    return OUTCOME_GONE;
}

static bool stands_at(const World *world, const Entity *player, KindId station)
{
    SpaceQuery query =
        world_near(world, player->position, world_kind(world, player)->numbers[KIND_USE_CELLS],
                   SPACE_ROLE(ROLE_PROP));
    for (const Entity *prop; (prop = world_next(world, &query));)
        if (prop->kind == station && place_in_reach(world, player, prop))
            return true;
    return false;
}

static Outcome can_craft(const World *world, const Entity *player, ItemId item)
{
    if (item >= world->defs->items.count || !world->defs->items.items[item].recipe.makes)
        return OUTCOME_UNUSABLE;
    const Recipe *recipe = &world->defs->items.items[item].recipe;
    for (uint32_t i = 0; i < recipe->need_count; i++) {
        Outcome outcome = owns(world, player, recipe->needs[i].item, recipe->needs[i].count);
        if (outcome != OUTCOME_DONE)
            return outcome == OUTCOME_LENT ? outcome : OUTCOME_LACKING;
    }
    if (recipe->at != NO_ID && !stands_at(world, player, recipe->at))
        return OUTCOME_NO_STATION;
    bool room = items_count(world, items_of(world, player), item) <= ITEM_MAX_COUNT - recipe->makes;
    return room ? OUTCOME_DONE : OUTCOME_FULL;
}

Outcome survival_craft(World *world, Entity *player, ItemId item)
{
    for (ItemId each = 0; item == NO_ID && each < world->defs->items.count; each++)
        if (can_craft(world, player, each) == OUTCOME_DONE)
            item = each;
    Outcome outcome = item == NO_ID ? OUTCOME_LACKING : can_craft(world, player, item);
    if (outcome != OUTCOME_DONE)
        return outcome;
    const Recipe *recipe = &world->defs->items.items[item].recipe;
    for (uint32_t i = 0; i < recipe->need_count; i++)
        items_move(world, holder_entity(player), HOLDER_NONE, recipe->needs[i].item,
                   recipe->needs[i].count, CAUSE_CRAFT);
    items_move(world, HOLDER_NONE, holder_entity(player), item, recipe->makes, CAUSE_CRAFT);
    event_cue(world, player, CUE_CRAFT);
    return OUTCOME_DONE;
}

static int32_t portion(const World *world, ItemId item, int32_t count)
{
    return count > 0 ? count : world->defs->items.items[item].harvest_count;
}

Outcome survival_drop(World *world, Entity *player, ItemId item, int32_t count)
{
    Outcome outcome = owns(world, player, item, 1);
    if (outcome != OUTCOME_DONE)
        return outcome;
    Entity *bundle = corpse_bundle_at(world, player);
    if (!bundle || !items_move(world, holder_entity(player), holder_entity(bundle), item,
                               portion(world, item, count), CAUSE_DROP))
        return OUTCOME_FULL;
    return OUTCOME_DONE;
}

Outcome survival_give(World *world, Entity *player, Entity *receiver, ItemId item, int32_t count)
{
    Outcome outcome = owns(world, player, item, 1);
    if (outcome != OUTCOME_DONE)
        return outcome;
    return items_move(world, holder_entity(player), holder_entity(receiver), item,
                      portion(world, item, count), CAUSE_GIVE)
               ? OUTCOME_DONE
               : OUTCOME_FULL;
}
