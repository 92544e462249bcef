/* fighting.c: striking, wounds and healing. */
#include "ai/travel.h"
#include "ai/words/topics.h"
#include "grid/line.h"
#include "sim/combat.h"
#include "sim/entities.h"
#include "sim/motion.h"

static bool test_in_reach(Thought *thought, const BrainNode *node)
{
    return combat_in_reach(thought->world, thought->self, arg_who(thought, &node->args[0]).entity,
                           arg_number(thought, &node->args[1]));
}

enum {
    STRIKE_WHO,
    STRIKE_DAMAGE,
    STRIKE_REACH,
    STRIKE_WIND_UP,
    STRIKE_COOLDOWN,
    STRIKE_ARC,
    STRIKE_KNOCKBACK
};

static Status run_strike(Thought *thought, const BrainNode *node)
{
    World *world = thought->world;
    Mind *mind = thought->mind;
    const BrainArg *args = node->args;
    Entity *victim = arg_who(thought, &args[STRIKE_WHO]).entity;
    if (!entity_alive(victim) || (victim->flags & ENTITY_HIDDEN))
        return STATUS_FAILED;
    Fix reach = arg_number(thought, &args[STRIKE_REACH]);
    pursuit_close_in(thought, ref_entity(victim), reach, GAIT_SPRINT, false);
    entity_face_toward(world, thought->self, victim->position);
    if (thought->now < mind->strike_ready_at) {
        thought_act_in(thought, mind->strike_ready_at - thought->now);
        return STATUS_RUNNING;
    }

    int32_t *lands_at = node_cells(thought, node);
    bool starting = *lands_at == 0;
    bool due = thought_timer_ended(thought, lands_at, &args[STRIKE_WIND_UP]);
    if (starting)
        event_cue(world, thought->self, CUE_WIND_UP)->cue.seconds =
            fix_seconds((uint32_t)*lands_at - thought->work_now, world->defs->tick_rate);
    if (!due)
        return STATUS_RUNNING;

    mind->strike_ready_at = thought->now + MAX(arg_ticks(thought, &args[STRIKE_COOLDOWN]), 1);
    Attack attack = {.reach_cells = reach, .aim = thought->self->facing, .target = victim->id};
    attack.damage = arg_number(thought, &args[STRIKE_DAMAGE]);
    attack.arc_degrees = arg_number(thought, &args[STRIKE_ARC]);
    attack.knockback_cells = arg_number(thought, &args[STRIKE_KNOCKBACK]);
    return combat_strike(world, thought->self, &attack) ? STATUS_DONE : STATUS_FAILED;
}

static Status run_leap(Thought *thought, const BrainNode *node)
{
    enum { LEAP_AT, LEAP_SECONDS, LEAP_HEIGHT, LEAP_CELLS, LEAP_DAMAGE, LEAP_REACH, LEAP_SHORT };
    World *world = thought->world;
    Entity *self = thought->self;
    const BrainArg *args = node->args;
    int32_t *lands_at = node_cells(thought, node);
    Ref victim = arg_who(thought, &args[LEAP_AT]);
    if (*lands_at == 0) {
        if (!victim.exists || entity_disguised(self))
            return STATUS_FAILED;
        uint32_t ticks = MAX(arg_ticks(thought, &args[LEAP_SECONDS]), 1);
        *lands_at = (int32_t)(thought->work_now + ticks);
        /* It aims to come down just short of where they will be. */
        Vec way = vec_sub(pursuit_lead(thought, victim, ticks), self->position);
        Fix seconds = fix_seconds(ticks, world->defs->tick_rate);
        Fix most = arg_number(thought, &args[LEAP_CELLS]);
        most = CLAMP(most, 0, fix_mul(seconds, MOTION_FASTEST_THROW));
        Fix short_by = arg_number(thought, &args[LEAP_SHORT]);
        way = vec_resize(way, CLAMP(fix_add(vec_length(way), -short_by), 0, most));
        entity_face_toward(world, self, victim.place);
        travel_throw(
            thought,
            line_end(&world->grid, self->position, vec_add(self->position, way), CELL_STOPS_FEET),
            ticks);
        Fix height = arg_number(thought, &args[LEAP_HEIGHT]);
        Event *cue = event_cue(world, self, CUE_LEAP);
        cue->cue.seconds = seconds;
        cue->cue.height = height;
    }
    if (!thought_timer_ended(thought, lands_at, &args[LEAP_SECONDS]))
        return STATUS_RUNNING;
    if (!combat_in_reach(world, self, victim.entity, arg_number(thought, &args[LEAP_REACH])))
        return STATUS_FAILED;
    combat_damage(world, victim.entity, self, arg_number(thought, &args[LEAP_DAMAGE]));
    return STATUS_DONE;
}

static void apply_mend(Thought *thought, const BrainNode *node)
{
    Fix amount = arg_number(thought, &node->args[0]);
    entity_set_health(thought->world, thought->self,
                      fix_add(thought->self->health, MAX(amount, 0)));
}

static void apply_hurt(Thought *thought, const BrainNode *node)
{
    Entity *victim = arg_who(thought, &node->args[0]).entity;
    if (entity_alive(victim) && !(victim->flags & ENTITY_HIDDEN))
        combat_damage(thought->world, victim, thought->self,
                      arg_given(&node->args[1]) ? arg_number(thought, &node->args[1])
                                                : victim->health);
}

static bool test_health_under(Thought *thought, const BrainNode *node)
{
    Fix share = arg_number(thought, &node->args[0]);
    return thought->self->health < fix_mul(thought->kind->numbers[KIND_HEALTH], share);
}

static Status run_heal(Thought *thought, const BrainNode *node)
{
    Fix gained = thought_accrue(thought, node_cells(thought, node), &node->args[0]);
    if (gained > 0 && thought->self->health < thought->kind->numbers[KIND_HEALTH])
        entity_set_health(thought->world, thought->self, fix_add(thought->self->health, gained));
    return STATUS_RUNNING;
}

static const Word words[] = {
    {"in_reach",
     "A strike could land on them now.",
     {P_WHO("in_reach", REQUIRED, "Who."), P_NUMBER("reach", "$attack.reach_cells", "Cells.")},
     .test = test_in_reach},
    {"strike",
     "Winds up while it closes in, then strikes. It fails if they have got clear by then, or are "
     "behind a wall.",
     {P_WHO("strike", REQUIRED, "Who."), P_NUMBER("damage", "$attack.damage", "Of a hit."),
      P_NUMBER("reach", "$attack.reach_cells", "Cells."),
      P_NUMBER("wind_up", "$attack.wind_up_seconds", "Seconds."),
      P_NUMBER("cooldown", "$attack.cooldown_seconds", "Seconds before it can wind up again."),
      P_NUMBER("arc", "$attack.arc_degrees", "It hits other enemies within these degrees too."),
      P_NUMBER("knockback", "$attack.knockback_cells", "How far it throws them, up to 16.")},
     .scratch_cells = 1,
     .run = run_strike},
    {"leap",
     "Faces someone and leaps at them. It deals damage once, if they are in reach as it lands, and "
     "otherwise fails. Clients get the time and the height, to draw the arc.",
     {P_WHO("leap", REQUIRED, "At whom."), P_NUMBER("seconds", REQUIRED, "In the air."),
      P_NUMBER("height", REQUIRED, "Of the arc, in cells."),
      P_NUMBER("cells", REQUIRED, "The farthest that it leaps, at up to 30 cells a second."),
      P_NUMBER("damage", "$attack.damage", "Of a hit."),
      P_NUMBER("reach", "$attack.reach_cells", "From where it lands."),
      P_NUMBER("short", "0.8", "How many cells short of them it aims to land.")},
     .scratch_cells = 1,
     .run = run_leap},
    {"mend",
     "Regains health at once.",
     {P_NUMBER("mend", REQUIRED, "How much.")},
     .apply = apply_mend},
    {"hurt",
     "Deals damage at once, with no wind-up and no miss.",
     {P_WHO("hurt", REQUIRED, "Who."),
      P_NUMBER("damage", OPTIONAL, "Without it, all the health that they have.")},
     .apply = apply_hurt},
    {"health_under",
     "Its health is under a share of the full.",
     {P_NUMBER("health_under", REQUIRED, "From 0 to 100%.")},
     .test = test_health_under},
    {"heal",
     "Regains health for as long as it runs.",
     {P_NUMBER("heal", REQUIRED, "Health a second.")},
     .scratch_cells = 1,
     .run = run_heal},
};

const Topic topic_fighting = {"Fighting", words, COUNT_OF(words)};
