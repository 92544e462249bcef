#include "sim/props.h"

#include "sim/combat.h"
#include "sim/entities.h"
#include "sim/motion.h"
#include "sim/places.h"

void prop_add(World *world, const PropDef *prop)
{
    Entity *entity =
        entity_add(world, ROLE_PROP, prop->kind, cell_centre(prop->cell), prop->facing);
    entity->state = STATE_STILL;
    entity_set_flags(world, entity, ENTITY_USABLE, prop->named);
    if (world_kind(world, entity)->numbers[KIND_SOLID])
        grid_add_flags(&world->grid, prop->cell, CELL_STOPS_FEET);
}

bool prop_is_hiding_place(const World *world, const Entity *entity)
{
    return entity->role == ROLE_PROP && entity->kind == world->defs->hiding_place;
}

static void set_solid(World *world, const Entity *creature, bool solid)
{
    if (!world->defs->kinds.items[creature->shown].numbers[KIND_SOLID])
        return;
    Cell cell = cell_of(creature->position);
    uint8_t flags = grid_flags(&world->grid, cell);
    grid_set_flags(&world->grid, cell,
                   (uint8_t)(solid ? flags | CELL_STOPS_FEET : flags & ~CELL_STOPS_FEET));
    nav_cell_changed(world->nav, cell);
}

void prop_disguise(World *world, Entity *creature, const PropDef *spot)
{
    event_cue(world, creature, CUE_TRANSFORM);
    motion_place(world, creature, cell_centre(spot->cell));
    creature->shown = spot->kind;
    creature->facing = spot->facing;
    entity_draw_wire_id(world, creature);
    set_solid(world, creature, true);
}

void prop_reveal(World *world, Entity *creature)
{
    if (!entity_disguised(creature))
        return;
    set_solid(world, creature, false);
    creature->shown = creature->kind;
    entity_draw_wire_id(world, creature);
    event_cue(world, creature, CUE_TRANSFORM);
}

Outcome prop_hide(World *world, Entity *player, Entity *place)
{
    if (!place_in_reach(world, player, place))
        return OUTCOME_TOO_FAR;
    if (entity_disguised(place)) {
        combat_damage(world, place, player, 0);
        return OUTCOME_BLOCKED;
    }
    /* There is always room: a refusal would give away whoever is inside. */
    event_add(world, EVENT_HID, player, place);
    world->characters.items[player->part].hid_from = player->position;
    motion_place(world, player, place->position);
    entity_set_flags(world, player, ENTITY_HIDDEN, true);
    return OUTCOME_DONE;
}

Vec prop_way_out(const World *world, const Character *character)
{
    const Entity *body = world_find(world, character->body);
    bool shut_in = body && (body->flags & ENTITY_HIDDEN) &&
                   !grid_walkable(&world->grid, cell_of(body->position));
    return shut_in ? character->hid_from : character->walker.position;
}

void prop_unhide(World *world, Entity *player)
{
    if (!(player->flags & ENTITY_HIDDEN))
        return;
    entity_set_flags(world, player, ENTITY_HIDDEN, false);
    entity_draw_wire_id(world, player);
    if (!grid_walkable(&world->grid, cell_of(player->position))) {
        Vec outside = world->characters.items[player->part].hid_from;
        motion_place(world, player, place_for_body(world, outside));
    }
}
