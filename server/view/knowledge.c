#include "view/knowledge.h"

#include "base/digest.h"
#include "grid/line.h"
#include "sim/containers.h"
#include "sim/daylight.h"
#include "sim/doors.h"
#include "sim/items.h"

/* A sound is placed in the middle of a square this wide, and has one of so many loudnesses. An
 * error drawn at random would not do: a client could average it away. */
enum { SOUND_SQUARE_CELLS = 4, LOUDNESS_LEVELS = 4 };

/* How much of a leg's past is told under `sight`: enough for a client that draws a little late. */
#define LEG_PAST_SECONDS (FIX_ONE / 4)

Eye knowledge_eye(const World *world, CharacterId character, Sight *sight)
{
    const Character *own = &world->characters.items[character];
    Eye eye = {.world = world,
               .character = own,
               .body = world_find(world, own->body),
               .position = own->walker.position,
               .viewpoint = sight_viewpoint(world, own),
               .radius = daylight_view_cells(world),
               .by_sight = world->def->visibility == VISIBILITY_SIGHT,
               .sight = sight};
    eye.own = eye.body ? eye.body->wire_id : 0;
    if (eye.by_sight && sight)
        sight_update(sight, &world->grid, eye.viewpoint, eye.radius);
    return eye;
}

bool knowledge_sees_past_walls(const Eye *eye, Vec place, bool had)
{
    if (eye->sight &&
        sight_steps(eye->sight, cell_of(place)) <= (had ? SIGHT_KEEP_STEPS : SIGHT_MARGIN_STEPS))
        return true;
    /* The steps are counted from the centres of cells, and can miss a far view through a slit. */
    return line_clear(&eye->world->grid, eye->viewpoint, place, CELL_STOPS_SIGHT);
}

bool knowledge_sees(const Eye *eye, const Entity *entity, bool had)
{
    return entity == eye->body ||
           (knowledge_in_the_open(entity) && knowledge_sees_place(eye, entity->position, had));
}

Vec knowledge_line_end(const Eye *eye, Vec from, Vec to)
{
    if (knowledge_sees_place(eye, to, true))
        return to;
    /* Its true end would give away where someone out of view was hit. */
    for (int i = 0; i < 16; i++) {
        Vec middle = vec_add(from, vec_scale(vec_sub(to, from), FIX_HALF));
        if (knowledge_sees_place(eye, middle, true))
            from = middle;
        else
            to = middle;
    }
    return from;
}

/* No real prop is ever hunted or makes a sound. */
static bool is_secret(const Entity *entity)
{
    return (entity->flags & ENTITY_HIDDEN) || entity_disguised(entity);
}

bool knowledge_may_name(const Eye *eye, const Entity *entity, uint32_t wire_id)
{
    /* Only those who watched it change have the id from before a disguise. */
    return entity == eye->body || !is_secret(entity) ||
           (entity_disguised(entity) && wire_id != entity->wire_id);
}

/* Real props and disguises share every line below, so they cannot come to differ. */
static bool looks_like_prop(const Entity *entity)
{
    return entity->role == ROLE_PROP || entity_disguised(entity);
}

/* With neither its end nor more than a moment of its past, which may both lie out of sight. */
static Leg present_leg(const World *world, const Entity *entity, uint32_t told_at)
{
    Leg leg = entity->leg;
    if (leg.ticks && !leg_moving(&leg, world->tick))
        leg = (Leg){.origin = entity->position, .start = MIN(leg.start + leg.ticks, world->tick)};
    uint32_t past = world_ticks(world, LEG_PAST_SECONDS);
    uint32_t start = MAX(leg.start, told_at - MIN(past, told_at));
    return (Leg){leg_position(&leg, start), leg.velocity, start, 0};
}

WireMotion knowledge_motion(const World *world, const Entity *entity, uint32_t told_at)
{
    if (looks_like_prop(entity))
        return (WireMotion){.id = entity->wire_id,
                            .leg = {.origin = entity->position, .start = told_at},
                            .facing = entity->facing};
    bool by_sight = world->def->visibility == VISIBILITY_SIGHT;
    return (WireMotion){entity->wire_id,
                        by_sight ? present_leg(world, entity, told_at) : entity->leg,
                        entity->facing, entity->gait};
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
        details.flags = WIRE_CORPSE | (entity_is_container(world, entity) &&
                                               world_kind(world, entity)->numbers[KIND_SOLID]
                                           ? CELL_STOPS_FEET
                                           : 0);
    else if (entity->flags & ENTITY_LOW)
        details.flags = WIRE_LOW;
    return details;
}

static uint32_t list_contents(const World *world, const Entity *corpse,
                              WireStack contents[CONTENTS_MAX_STACKS])
{
    uint32_t count = 0;
    for (uint32_t at = corpse->items; at && count < CONTENTS_MAX_STACKS;
         at = items_next(world, at)) {
        const Holding *holding = items_at(world, at);
        contents[count++] = (WireStack){holding->item, holding->count, 0};
    }
    return count;
}

Privy knowledge_privy(const World *world, const Entity *entity)
{
    if (looks_like_prop(entity))
        return (Privy){0};
    if (entity->role == ROLE_CORPSE) {
        WireStack contents[CONTENTS_MAX_STACKS];
        uint64_t digest = 0;
        for (uint32_t i = 0, count = list_contents(world, entity, contents); i < count; i++)
            digest = digest_vec(digest, (Vec){contents[i].item, contents[i].count});
        return (Privy){PRIVY_CONTENTS, (uint32_t)digest, entity->position};
    }
    const Entity *target = world_find(world, entity->target);
    if (!target)
        return (Privy){0};
    return (Privy){is_secret(target) ? PRIVY_SECRET_TARGET : PRIVY_TARGET, target->wire_id,
                   target->position};
}

WireExtras knowledge_extras(const Eye *eye, const Entity *entity,
                            WireStack contents[CONTENTS_MAX_STACKS])
{
    const World *world = eye->world;
    WireExtras extras = {0};
    if (entity->role == ROLE_PLAYER && !looks_like_prop(entity))
        extras.name = span_of(world->characters.items[entity->part].name);
    Privy privy = knowledge_privy(world, entity);
    if (!knowledge_is_privy(eye, &privy))
        return extras;
    extras.has_contents = privy.sort == PRIVY_CONTENTS;
    if (extras.has_contents)
        extras.stack_count = list_contents(world, entity, contents);
    else
        extras.target = privy.digest;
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

Fix knowledge_sound_range(const World *world, const Event *sound, const Entity **maker)
{
    *maker = world_find(world, sound->who);
    bool secret = *maker && is_secret(*maker);
    if (sound->sound.cue == CUE_DOOR_OPEN || sound->sound.cue == CUE_DOOR_CLOSE)
        *maker = door_at(world, cell_of(sound->at));
    Fix hearing = world->defs->kinds.items[world->defs->player].numbers[KIND_HEARING_CELLS];
    Fix range = MIN(sound->sound.carries, hearing);
    bool seen_by_all = *maker && world->def->visibility == VISIBILITY_RADIUS &&
                       range <= daylight_view_cells(world);
    return secret || seen_by_all ? 0 : range;
}

static Fix roughly(Fix along, int32_t side)
{
    int32_t first = fix_floor(along) / SOUND_SQUARE_CELLS * SOUND_SQUARE_CELLS;
    return (FIX(first) + FIX(MIN(first + SOUND_SQUARE_CELLS, side))) / 2;
}

WireEvent knowledge_sound(const World *world, const Event *sound, Fix walk)
{
    int64_t fainter =
        MIN((int64_t)walk * LOUDNESS_LEVELS / sound->sound.carries, LOUDNESS_LEVELS - 1);
    return (WireEvent){
        .type = NEWS_SOUND,
        .tick = world->tick,
        .at = {roughly(sound->at.x, world->grid.width), roughly(sound->at.y, world->grid.height)},
        .index = sound->sound.cue,
        .amount = FIX_ONE - (Fix)fainter * (FIX_ONE / LOUDNESS_LEVELS)};
}
