#include "view/knowledge.h"

#include "sim/items.h"

Eye knowledge_eye(const World *world, CharacterId character)
{
    const Character *own = &world->characters.items[character];
    return (Eye){world, own, world_find(world, own->body), own->walker.position};
}

SpaceQuery knowledge_around(const Eye *eye)
{
    return world_near(eye->world, eye->position, eye->world->def->view_cells, SPACE_ALL);
}

bool knowledge_sees_place(const Eye *eye, Vec place)
{
    return vec_within(eye->position, place, eye->world->def->view_cells);
}

bool knowledge_sees(const Eye *eye, const Entity *entity)
{
    return entity == eye->body ||
           (!(entity->flags & ENTITY_HIDDEN) && knowledge_sees_place(eye, entity->position));
}

Vec knowledge_line_end(const Eye *eye, Vec from, Vec to)
{
    if (knowledge_sees_place(eye, to))
        return to;
    /* Its true end would give away where someone out of view was hit. */
    for (int i = 0; i < 16; i++) {
        Vec middle = vec_add(from, vec_scale(vec_sub(to, from), FIX_HALF));
        if (knowledge_sees_place(eye, middle))
            from = middle;
        else
            to = middle;
    }
    return from;
}

bool knowledge_may_name(const Eye *eye, const Entity *entity)
{
    /* No real prop is ever hunted or makes a sound. */
    return entity == eye->body || !((entity->flags & ENTITY_HIDDEN) || entity_disguised(entity));
}

/* Real props and disguises share every line below, so they cannot come to differ. */
static bool looks_like_prop(const Entity *entity)
{
    return entity->role == ROLE_PROP || entity_disguised(entity);
}

WireMotion knowledge_motion(const Entity *entity, uint32_t still_since)
{
    if (looks_like_prop(entity))
        return (WireMotion){.id = entity->wire_id,
                            .leg = {.origin = entity->position, .start = still_since},
                            .facing = entity->facing};
    return (WireMotion){entity->wire_id, entity->leg, entity->facing, entity->gait};
}

WireDetails knowledge_details(const World *world, const Entity *entity)
{
    if (looks_like_prop(entity)) {
        bool solid = world->defs->kinds.items[entity->shown].numbers[KIND_SOLID];
        return (WireDetails){entity->shown, STATE_STILL, MOOD_CALM, UINT8_MAX,
                             solid ? CELL_STOPS_FEET : 0};
    }
    WireDetails details = {entity->kind, entity->state, entity->mood, entity->health_share, 0};
    if (entity->role == ROLE_DOOR)
        details.flags = grid_flags(&world->grid, cell_of(entity->position)) & WIRE_STOPS;
    else if (entity->role == ROLE_CORPSE)
        details.flags = WIRE_CORPSE;
    else if (entity->flags & ENTITY_LOW)
        details.flags = WIRE_LOW;
    return details;
}

WireExtras knowledge_extras(const Eye *eye, const Entity *entity,
                            WireStack contents[CONTENTS_MAX_STACKS])
{
    const World *world = eye->world;
    WireExtras extras = {0};
    if (looks_like_prop(entity))
        return extras;
    const Entity *target = world_find(world, entity->target);
    if (target && knowledge_sees(eye, target) && knowledge_may_name(eye, target))
        extras.target = target->wire_id;
    if (entity->role == ROLE_PLAYER)
        extras.name = span_of(world->characters.items[entity->part].name);
    extras.has_contents =
        entity->role == ROLE_CORPSE && vec_within(eye->position, entity->position, CONTENTS_RANGE);
    for (uint32_t at = extras.has_contents ? entity->items : 0;
         at && extras.stack_count < CONTENTS_MAX_STACKS; at = items_next(world, at)) {
        const Holding *holding = items_at(world, at);
        contents[extras.stack_count++] = (WireStack){holding->item, holding->count, 0};
    }
    return extras;
}

WireSelf knowledge_self(const Eye *eye)
{
    const Character *own = eye->character;
    WireSelf self = {.walker = own->walker, .health = own->health, .last_action = own->last_action};
    self.flags = own->dead ? SELF_DEAD : 0;
    if (!eye->body)
        return self;
    self.body = eye->body->wire_id;
    self.flags |= eye->body->flags & ENTITY_HELD ? SELF_HELD : 0;
    self.flags |= eye->body->flags & ENTITY_HIDDEN ? SELF_HIDDEN : 0;
    if (leg_moving(&eye->body->leg, eye->world->tick))
        self.velocity = eye->body->leg.velocity;
    return self;
}

void knowledge_inventory(const Eye *eye, WireStacks *stacks)
{
    stacks->count = 0;
    for (uint32_t at = eye->character->items; at; at = items_next(eye->world, at)) {
        const Holding *holding = items_at(eye->world, at);
        ARRAY_PUSH(*stacks, (WireStack){holding->item, holding->count, holding->lent});
    }
}

bool knowledge_event(const World *world, const Event *event, WireEvent *told)
{
    *told = (WireEvent){
        .tick = world->tick, .who = event->who_wire, .other = event->other_wire, .at = event->at};
    switch (event->type) {
    case EVENT_CUE:
        told->type = NEWS_CUE;
        told->index = event->cue.id;
        told->seconds = event->cue.seconds;
        told->height = event->cue.height;
        return !event->cue.implied;
    case EVENT_HIT:
        told->type = NEWS_HIT;
        told->amount = event->amount;
        return true;
    case EVENT_SHOT:
        told->type = NEWS_SHOT;
        told->end = event->end;
        return true;
    case EVENT_DIED: {
        const Entity *corpse = world_find(world, event->corpse);
        told->type = NEWS_DEATH;
        told->index = event->kind;
        told->corpse = corpse ? corpse->wire_id : 0;
        return true;
    }
    default:
        return false;
    }
}
