#include "ai/senses.h"

#include "grid/line.h"
#include "sim/daylight.h"

static bool senseless(const Thought *thought)
{
    uint8_t state = thought->mind->state;
    return state != STATE_NONE && thought->brain->states[state].senseless;
}

static bool cares_about(const Thought *thought, const Entity *other)
{
    const Kind *kind = thought->kind;
    if (!entity_alive(other) || other == thought->self || (other->flags & ENTITY_HIDDEN) ||
        entity_disguised(other))
        return false;
    return (kind->hunts | kind->fears) >> world_kind(thought->world, other)->faction & 1;
}

static bool within_its_world(const Thought *thought, Vec place)
{
    return !thought->brain->senses_only_reachable ||
           nav_reachable(thought->world->nav, thought_mover(thought),
                         cell_of(thought->self->position), cell_of(place));
}

static Fix sight_cells(const Thought *thought)
{
    const Fix *numbers = thought->kind->numbers;
    Fix cells = numbers[KIND_SIGHT_CELLS];
    return daylight_blend(thought->world, fix_mul(cells, numbers[KIND_SIGHT_AT_NIGHT]), cells);
}

static bool in_view(const Thought *thought, Vec place, Fix range)
{
    const Entity *self = thought->self;
    Fix cone = thought->kind->numbers[KIND_SIGHT_DEGREES];
    return vec_within(self->position, place, range) &&
           (cone >= FIX(360) || vec_within(self->position, place, FIX_ONE / 4) ||
            angle_in_cone(vec_angle(vec_sub(place, self->position)), self->facing, cone)) &&
           line_clear(&thought->world->grid, self->position, place, CELL_STOPS_SIGHT);
}

bool senses_place_in_view(const Thought *thought, Vec place)
{
    return !senseless(thought) && in_view(thought, place, sight_cells(thought));
}

static bool can_see(const Thought *thought, Vec place, bool low, bool already_seen)
{
    const Fix *numbers = thought->kind->numbers;
    Fix range = sight_cells(thought);
    if (range == 0)
        return false;
    if (low)
        range = fix_mul(range, numbers[KIND_SIGHT_SNEAKING]);
    if (already_seen)
        range += numbers[KIND_SIGHT_KEEP_CELLS];
    return in_view(thought, place, range) &&
           !(low &&
             line_ends_behind_cover(&thought->world->grid, thought->self->position, place)) &&
           within_its_world(thought, place);
}

bool senses_still_sees(const Thought *thought, const Percept *percept, const Entity *other)
{
    return percept->seen && (vec_equal(percept->place, other->position) ||
                             can_see(thought, other->position, other->flags & ENTITY_LOW, true));
}

Percept *senses_percept(const Thought *thought, EntityId id)
{
    for (uint32_t i = 0; i < thought->mind->percept_count; i++)
        if (thought->mind->percepts[i].id == id)
            return &thought->mind->percepts[i];
    return NULL;
}

static int64_t distance_to(const Thought *thought, Vec place)
{
    return vec_distance_squared(thought->self->position, place);
}

/* Where a new percept would go: a free entry, or the one that matters least if that is out of
 * sight or farther than `distance`. Its target is never given up. */
static Percept *room_for(const Thought *thought, int64_t distance)
{
    Mind *mind = thought->mind;
    if (mind->percept_count < MIND_PERCEPTS)
        return &mind->percepts[mind->percept_count];
    Percept *least = NULL;
    for (Percept *percept = mind->percepts; percept < mind->percepts + MIND_PERCEPTS; percept++) {
        int64_t rank = distance_to(thought, percept->place) + (percept->seen ? 0 : INT64_MAX / 2);
        if (rank > distance && percept->id != thought->self->target) {
            distance = rank;
            least = percept;
        }
    }
    return least;
}

static void fill(const Thought *thought, Percept *percept, const Entity *other, bool seen)
{
    Mind *mind = thought->mind;
    if (percept == &mind->percepts[mind->percept_count])
        mind->percept_count++;
    *percept = (Percept){.id = other->id,
                         .place = other->position,
                         .sensed_at = thought->now,
                         .seen_since = thought->now,
                         .faction = world_kind(thought->world, other)->faction,
                         .seen = seen};
}

/* By some other sense than sight. */
static void sense(const Thought *thought, const Entity *other)
{
    if (senseless(thought) || !cares_about(thought, other) ||
        !within_its_world(thought, other->position))
        return;
    Percept *percept = senses_percept(thought, other->id);
    if (percept) {
        percept->place = other->position;
        percept->sensed_at = thought->now;
    } else if ((percept = room_for(thought, 0))) {
        fill(thought, percept, other, false);
    }
}

/* Returns whether to keep it. */
static bool refresh(const Thought *thought, Percept *percept)
{
    const Entity *other = world_find(thought->world, percept->id);
    if (entity_alive(other) && (other->flags & ENTITY_HIDDEN))
        return percept->saw_hide;
    if (!cares_about(thought, other))
        return false;
    bool seen = can_see(thought, other->position, other->flags & ENTITY_LOW, percept->seen);
    if (seen && !percept->seen) {
        percept->seen_since = thought->now;
        thought->mind->urgent_at = 0;
    }
    if (seen || percept->saw_hide) {
        percept->place = other->position;
        percept->sensed_at = thought->now;
    }
    percept->seen = seen;
    percept->saw_hide = false;
    return thought->now - percept->sensed_at <=
           world_ticks(thought->world, thought->kind->numbers[KIND_REMEMBER_SECONDS]);
}

static void sort_percepts(const Thought *thought)
{
    Percept *percepts = thought->mind->percepts;
    for (uint32_t i = 1; i < thought->mind->percept_count; i++) {
        Percept moved = percepts[i];
        int64_t distance = distance_to(thought, moved.place);
        uint32_t at = i;
        for (; at > 0 && distance_to(thought, percepts[at - 1].place) > distance; at--)
            percepts[at] = percepts[at - 1];
        percepts[at] = moved;
    }
}

static void feel(const Thought *thought, const Entity *other)
{
    Entity *self = thought->self;
    Fix reach = thought->kind->numbers[KIND_TOUCH_CELLS];
    if (reach == 0 || !vec_within(self->position, other->position, reach) || mind_stopped(self) ||
        senseless(thought) || !cares_about(thought, other) ||
        !line_clear(&thought->world->grid, self->position, other->position, CELL_STOPS_SHOTS))
        return;
    sense(thought, other);
    senses_tell(thought->ai, self, HAPPENING_TOUCH,
                (Happened){other->id, other->position, FIX_ONE});
}

void senses_look(Thought *thought)
{
    Mind *mind = thought->mind;
    uint8_t kept = 0;
    bool blind = senseless(thought);
    for (uint32_t i = 0; i < mind->percept_count && !blind; i++)
        if (refresh(thought, &mind->percepts[i]))
            mind->percepts[kept++] = mind->percepts[i];
    mind->percept_count = kept;

    const Kind *kind = thought->kind;
    if (blind || !(kind->hunts | kind->fears))
        return;
    Fix range = MAX(sight_cells(thought), kind->numbers[KIND_TOUCH_CELLS]);
    SpaceQuery query =
        world_near(thought->world, thought->self->position, range, kind->hunts | kind->fears);
    for (const Entity *other; (other = world_next(thought->world, &query));) {
        if (other->role == ROLE_CREATURE)
            feel(thought, other);
        if (senses_percept(thought, other->id) || !cares_about(thought, other))
            continue;
        Percept *room = room_for(thought, distance_to(thought, other->position));
        if (room && can_see(thought, other->position, other->flags & ENTITY_LOW, false)) {
            fill(thought, room, other, true);
            mind->urgent_at = 0;
        }
    }
    sort_percepts(thought);
}

void senses_feel_players(Ai *ai)
{
    const World *world = ai->world;
    for (uint32_t i = 0; ai->longest_touch && i < world->present.count; i++) {
        const Entity *body =
            world_find(world, world->characters.items[world->present.items[i]].body);
        if (!body)
            continue;
        SpaceQuery query =
            world_near(world, body->position, ai->longest_touch, SPACE_ROLE(ROLE_CREATURE));
        for (Entity *creature; (creature = world_next(world, &query));) {
            Thought thought = thought_begin(ai, creature);
            feel(&thought, body);
        }
    }
}

static void force_decision(Ai *ai, const Entity *creature)
{
    ai_mind(ai, creature)->urgent_at = 0;
    if (!mind_stopped(creature))
        ai->wake[entity_slot(creature->id)] = ai->world->tick;
}

void senses_tell(Ai *ai, Entity *creature, Happening happening, Happened what)
{
    Mind *mind = ai_mind(ai, creature);
    if (mind->happenings >> happening & 1)
        what.amount = fix_add(what.amount, mind->happened[happening].amount);
    mind->happened[happening] = what;
    mind->happenings |= (uint8_t)(1U << happening);
    if (happening != HAPPENING_SOUND && happening != HAPPENING_NEAR_MISS)
        force_decision(ai, creature);
}

static void notice_hit(Ai *ai, const Event *event)
{
    Entity *victim = world_find(ai->world, event->who);
    if (!entity_alive(victim) || victim->role != ROLE_CREATURE)
        return;
    Thought thought = thought_begin(ai, victim);
    const Entity *attacker = world_find(ai->world, event->other);
    sense(&thought, attacker);
    Fix lost = fix_mul(event->amount, thought.kind->numbers[KIND_MORALE_PER_DAMAGE]);
    thought.mind->morale = MAX(thought.mind->morale - lost, 0);
    senses_tell(ai, victim, HAPPENING_HIT,
                (Happened){event->other, attacker ? attacker->position : event->at, event->amount});
}

/* Whether it is awake to what the source does. Everyone heeds what has no source. */
static bool heeds(const Thought *thought, const Entity *source)
{
    return entity_alive(thought->self) && !mind_stopped(thought->self) && !senseless(thought) &&
           (!source || cares_about(thought, source));
}

static void notice_sound(Ai *ai, const Event *event)
{
    const World *world = ai->world;
    const Entity *source = world_find(world, event->who);
    SpaceQuery query = world_near(world, event->at, fix_add(event->sound.carries, FIX(2)),
                                  SPACE_ROLE(ROLE_CREATURE));
    for (Entity *listener; (listener = world_next(world, &query));) {
        Fix limit =
            MIN(event->sound.carries, world_kind(world, listener)->numbers[KIND_HEARING_CELLS]);
        if (limit == 0 || !entity_alive(listener) ||
            !vec_within(listener->position, event->at, limit))
            continue;
        Thought thought = thought_begin(ai, listener);
        if (!heeds(&thought, source) || (source && !within_its_world(&thought, source->position)) ||
            nav_distance(world->nav, MOVER_DOOR_OPENER, cell_of(event->at),
                         cell_of(listener->position), limit, world->def->door_muffle_cells) > limit)
            continue;
        sense(&thought, source);
        senses_tell(ai, listener, HAPPENING_SOUND, (Happened){event->who, event->at, FIX_ONE});
    }
}

static void notice_shot(Ai *ai, const Event *event)
{
    const World *world = ai->world;
    const Entity *shooter = world_find(world, event->who);
    Fix widest = kind_number_info(KIND_NEAR_MISS_CELLS)->most;
    SpaceQuery query = world_near(world, event->at, vec_distance(event->at, event->end) + widest,
                                  SPACE_ROLE(ROLE_CREATURE));
    for (Entity *creature; (creature = world_next(world, &query));) {
        Fix margin = world_kind(world, creature)->numbers[KIND_NEAR_MISS_CELLS];
        if (margin == 0 || !entity_alive(creature))
            continue;
        Vec passes = vec_nearest_on_segment(event->at, event->end, creature->position);
        Thought thought = thought_begin(ai, creature);
        if (!vec_within(passes, creature->position, margin) || !heeds(&thought, shooter) ||
            !line_clear(&world->grid, passes, creature->position, CELL_STOPS_SHOTS))
            continue;
        sense(&thought, shooter);
        senses_tell(ai, creature, HAPPENING_NEAR_MISS, (Happened){event->who, event->at, FIX_ONE});
    }
}

/* Those who have the player in sight at that moment know where they went. The rest lose them. */
static void notice_hiding(Ai *ai, const Event *event)
{
    const World *world = ai->world;
    const Entity *player = world_find(world, event->who);
    if (!player)
        return;
    SpaceQuery query =
        world_near(world, event->at, 2 * ai->longest_sight, SPACE_ROLE(ROLE_CREATURE));
    for (Entity *creature; (creature = world_next(world, &query));) {
        if (!entity_alive(creature))
            continue;
        Thought thought = thought_begin(ai, creature);
        Percept *percept = senses_percept(&thought, player->id);
        if (!percept)
            continue;
        percept->saw_hide = !mind_stopped(creature) &&
                            can_see(&thought, event->at, player->flags & ENTITY_LOW, percept->seen);
        percept->seen = false;
        if (percept->saw_hide)
            percept->place = player->position;
        force_decision(ai, creature);
    }
}

void senses_notice_events(Ai *ai)
{
    for (; ai->events_noticed < ai->world->events.count; ai->events_noticed++) {
        const Event *event = &ai->world->events.items[ai->events_noticed];
        if (event->type == EVENT_HIT)
            notice_hit(ai, event);
        else if (event->type == EVENT_SOUND)
            notice_sound(ai, event);
        else if (event->type == EVENT_SHOT)
            notice_shot(ai, event);
        else if (event->type == EVENT_HID)
            notice_hiding(ai, event);
    }
}
