#include "ai/happenings.h"

#include "ai/senses.h"
#include "grid/line.h"

static void force_decision(Ai *ai, const Entity *creature)
{
    ai_mind(ai, creature)->urgent_at = 0;
    if (!mind_stopped(creature))
        ai->wake[entity_slot(creature->id)] = ai->world->tick;
}

void happenings_tell(Ai *ai, Entity *creature, Happening happening, Happened what)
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
    senses_note(&thought, attacker);
    Fix lost = fix_mul(event->amount, thought.kind->numbers[KIND_MORALE_PER_DAMAGE]);
    thought.mind->morale = MAX(thought.mind->morale - lost, 0);
    happenings_tell(
        ai, victim, HAPPENING_HIT,
        (Happened){event->other, attacker ? attacker->position : event->at, event->amount});
}

/* Whether it is awake to what the source does. Everyone heeds what has no source. */
static bool heeds(const Thought *thought, const Entity *source)
{
    return entity_alive(thought->self) && !mind_stopped(thought->self) && !senses_off(thought) &&
           (!source || senses_care_about(thought, source));
}

static void notice_sound(Ai *ai, const Event *event)
{
    const World *world = ai->world;
    const Entity *source = world_find(world, event->who);
    uint32_t listeners =
        source ? ai->heard_by[world_kind(world, source)->faction] : SPACE_ROLE(ROLE_CREATURE);
    if (!listeners)
        return;
    SpaceQuery query = world_near(world, event->at, event->sound.carries, listeners);
    for (Entity *listener; (listener = world_next(world, &query));) {
        Fix limit =
            MIN(event->sound.carries, world_kind(world, listener)->numbers[KIND_HEARING_CELLS]);
        if (listener->role != ROLE_CREATURE || limit == 0 || !entity_alive(listener) ||
            !vec_within(listener->position, event->at, limit))
            continue;
        Thought thought;
        thought_set_up(&thought, ai, listener);
        if (!heeds(&thought, source) || (source && !senses_reach(&thought, source->position)) ||
            nav_distance(world->nav, MOVER_DOOR_OPENER, cell_of(event->at),
                         cell_of(listener->position), limit, world->def->door_muffle_cells) > limit)
            continue;
        senses_note(&thought, source);
        happenings_tell(ai, listener, HAPPENING_SOUND, (Happened){event->who, event->at, FIX_ONE});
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
        senses_note(&thought, shooter);
        happenings_tell(ai, creature, HAPPENING_NEAR_MISS,
                        (Happened){event->who, event->at, FIX_ONE});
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
        if (senses_note_hiding(&thought, player, event->at))
            force_decision(ai, creature);
    }
}

void happenings_notice_events(Ai *ai)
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
