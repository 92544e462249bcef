#include "ai/senses.h"

#include "ai/happenings.h"
#include "grid/line.h"
#include "sim/daylight.h"

bool senses_off(const Thought *thought)
{
    uint8_t state = thought->mind->state;
    return state != STATE_NONE && thought->brain->states[state].senseless;
}

static bool hunts_or_fears(const Thought *thought, const Entity *other)
{
    const Kind *kind = thought->kind;
    return (kind->hunts | kind->fears) >> world_kind(thought->world, other)->faction & 1;
}

bool senses_care_about(const Thought *thought, const Entity *other)
{
    if (!entity_alive(other) || other == thought->self || (other->flags & ENTITY_HIDDEN) ||
        entity_disguised(other))
        return false;
    return hunts_or_fears(thought, other);
}

bool senses_reach(const Thought *thought, Vec place)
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
    return !senses_off(thought) && in_view(thought, place, sight_cells(thought));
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
           senses_reach(thought, place);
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

void senses_note(const Thought *thought, const Entity *other)
{
    if (senses_off(thought) || !senses_care_about(thought, other) ||
        !senses_reach(thought, other->position))
        return;
    Percept *percept = senses_percept(thought, other->id);
    if (percept) {
        percept->place = other->position;
        percept->sensed_at = thought->now;
    } else if ((percept = room_for(thought, 0))) {
        fill(thought, percept, other, false);
    }
}

bool senses_note_hiding(const Thought *thought, const Entity *player, Vec from)
{
    Percept *percept = senses_percept(thought, player->id);
    bool looking = thought->mind->sense_at && !mind_stopped(thought->self) && !senses_off(thought);
    bool saw = looking && hunts_or_fears(thought, player) &&
               can_see(thought, from, player->flags & ENTITY_LOW, percept && percept->seen);
    /* They may have come into view since its last look. */
    if (saw && !percept && (percept = room_for(thought, distance_to(thought, from))))
        fill(thought, percept, player, false);
    if (!percept)
        return false;
    percept->seen = false;
    percept->saw_hide = saw;
    if (saw)
        percept->place = player->position;
    return true;
}

/* Returns whether to keep it. */
static bool refresh(const Thought *thought, Percept *percept)
{
    const Entity *other = world_find(thought->world, percept->id);
    if (entity_alive(other) && (other->flags & ENTITY_HIDDEN))
        return percept->saw_hide;
    if (!senses_care_about(thought, other))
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
        senses_off(thought) || !senses_care_about(thought, other) ||
        !line_clear(&thought->world->grid, self->position, other->position, CELL_STOPS_SHOTS))
        return;
    senses_note(thought, other);
    happenings_tell(thought->ai, self, HAPPENING_TOUCH,
                    (Happened){other->id, other->position, FIX_ONE});
}

/* The square of the distance at which there stops being room for someone new. */
static int64_t room_ends_at(const Thought *thought)
{
    const Percept *least = room_for(thought, 0);
    if (!least)
        return 0;
    return thought->mind->percept_count < MIND_PERCEPTS || !least->seen
               ? INT64_MAX
               : distance_to(thought, least->place);
}

static void look_for_others(const Thought *thought)
{
    const Kind *kind = thought->kind;
    Fix touch = kind->numbers[KIND_TOUCH_CELLS];
    SpaceQuery query = world_near(thought->world, thought->self->position,
                                  MAX(sight_cells(thought), touch), kind->hunts | kind->fears);
    int64_t farthest = room_ends_at(thought);
    for (;;) {
        /* In a crowd the look soon closes in. What it feels could make room again. */
        if (!touch)
            query.radius_squared = MIN(query.radius_squared, farthest);
        const Entity *other = world_next(thought->world, &query);
        if (!other)
            return;
        if (touch && other->role == ROLE_CREATURE) {
            feel(thought, other);
            farthest = room_ends_at(thought);
        }
        int64_t distance = distance_to(thought, other->position);
        if (distance >= farthest || senses_percept(thought, other->id) ||
            !senses_care_about(thought, other) ||
            !can_see(thought, other->position, other->flags & ENTITY_LOW, false))
            continue;
        fill(thought, room_for(thought, distance), other, true);
        thought->mind->urgent_at = 0;
        farthest = room_ends_at(thought);
    }
}

void senses_look(Thought *thought)
{
    Mind *mind = thought->mind;
    uint8_t kept = 0;
    bool blind = senses_off(thought);
    for (uint32_t i = 0; i < mind->percept_count && !blind; i++)
        if (refresh(thought, &mind->percepts[i]) && kept++ != i)
            mind->percepts[kept - 1] = mind->percepts[i];
    mind->percept_count = kept;

    if (blind || !(thought->kind->hunts | thought->kind->fears))
        return;
    look_for_others(thought);
    sort_percepts(thought);
}

void senses_survey_kinds(Ai *ai)
{
    const Defs *defs = ai->world->defs;
    for (uint32_t i = 0; i < defs->kinds.count; i++) {
        const Kind *kind = &defs->kinds.items[i];
        for (int faction = 0; faction < FACTION_MAX && kind->role == ROLE_CREATURE; faction++) {
            uint32_t bit = ((kind->hunts | kind->fears) >> faction & 1) << kind->faction;
            ai->heard_by[faction] |= kind->numbers[KIND_HEARING_CELLS] ? bit : 0;
            ai->felt_by[faction] |= kind->numbers[KIND_TOUCH_CELLS] ? bit : 0;
        }
    }
}

void senses_feel_players(Ai *ai)
{
    const World *world = ai->world;
    uint32_t feelers = ai->felt_by[world->defs->kinds.items[world->defs->player].faction];
    for (uint32_t i = 0; ai->longest_touch && i < world->present.count; i++) {
        const Entity *body =
            world_find(world, world->characters.items[world->present.items[i]].body);
        if (!body)
            continue;
        SpaceQuery query = world_near(world, body->position, ai->longest_touch, feelers);
        for (Entity *creature; (creature = world_next(world, &query));) {
            if (creature->role != ROLE_CREATURE)
                continue;
            Thought thought = thought_begin(ai, creature);
            feel(&thought, body);
        }
    }
}
