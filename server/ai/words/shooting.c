/* shooting.c: guns, lines of fire and cover. */
#include "ai/words/topics.h"
#include "grid/line.h"
#include "sim/combat.h"
#include "sim/entities.h"

static void apply_shoot(Thought *thought, const BrainNode *node)
{
    enum { SHOOT_AT, SHOOT_DAMAGE, SHOOT_RANGE, SHOOT_ERROR, SHOOT_CARRIES };
    Entity *self = thought->self;
    Ref at = arg_who(thought, &node->args[SHOOT_AT]);
    if (!at.exists)
        return;
    Attack attack = {.damage = arg_number(thought, &node->args[SHOOT_DAMAGE])};
    attack.reach_cells = arg_number(thought, &node->args[SHOOT_RANGE]);
    entity_face_toward(thought->world, self, at.place);

    /* An error that grows in step with the distance is one and the same angle. */
    Fix error = fix_abs(arg_number(thought, &node->args[SHOOT_ERROR]));
    Fix aside = rng_between(&thought->mind->rng, -error, error);
    attack.aim = (Angle)(self->facing + vec_angle((Vec){attack.reach_cells, aside}));
    combat_shoot(thought->world, self, &attack);
    event_sound(thought->world, self, self->position, CUE_SHOT,
                arg_number(thought, &node->args[SHOOT_CARRIES]));
}

static bool test_can_shoot(Thought *thought, const BrainNode *node)
{
    Ref shooter = arg_who(thought, &node->args[3]);
    Vec from = shooter.place;
    Ref at = arg_who(thought, &node->args[0]);
    return at.exists && shooter.exists &&
           vec_within(from, at.place, arg_number(thought, &node->args[1])) &&
           vec_within(line_end(&thought->world->grid, from, at.place, CELL_STOPS_SHOTS), at.place,
                      arg_number(thought, &node->args[2]));
}

static bool test_covered(Thought *thought, const BrainNode *node)
{
    const Grid *grid = &thought->world->grid;
    Ref who = arg_who(thought, &node->args[0]);
    Ref from = arg_who(thought, &node->args[1]);
    if (!who.exists || !from.exists)
        return who.exists;
    bool crouching = arg_number(thought, &node->args[2]);
    return !line_clear(grid, from.place, who.place, CELL_STOPS_SIGHT) ||
           (crouching && line_ends_behind_cover(grid, from.place, who.place));
}

static Status run_crouch(Thought *thought, const BrainNode *node)
{
    entity_set_gait(thought->world, thought->self, GAIT_SNEAK);
    return node_run(thought, node->args[0].nodes.items);
}

static void finish_crouch(Thought *thought, const BrainNode *node)
{
    (void)node;
    entity_set_gait(thought->world, thought->self, GAIT_WALK);
}

static const Word words[] = {
    {"shoot",
     "Fires one shot. Walls stop it, and it hits the first enemy in its way.",
     {P_WHO("shoot", REQUIRED, "At whom or where."), P_NUMBER("damage", REQUIRED, "Of a hit."),
      P_NUMBER("range", REQUIRED, "Cells."),
      P_NUMBER("error", "0", "The most cells by which it misses at full range; less when nearer."),
      P_NUMBER("carries", "30", "How far its sound carries.")},
     .apply = apply_shoot},
    {"can_shoot",
     "A shot could reach a place, or close to it.",
     {P_WHO("can_shoot", REQUIRED, "Who or where."), P_NUMBER("range", REQUIRED, "Cells."),
      P_NUMBER("close", "0", "How far short a wall may stop the shot."),
      P_WHO("from", "self", "Where it would stand.")},
     .test = test_can_shoot},
    {"covered",
     "Someone there could not be seen from another place, whichever way the watcher faced.",
     {P_WHO("covered", "it", "Who or where."), P_WHO("from", "self", "The watcher's place."),
      P_NUMBER("crouching", "true", "Whether low cover counts, as well as walls.")},
     .test = test_covered},
    {"crouch",
     "Keeps low while its work runs, so that low cover hides and shields it.",
     {P_TREE("crouch", "The work.")},
     .run = run_crouch,
     .finish = finish_crouch},
};

const Topic topic_shooting = {"Guns and cover", words, COUNT_OF(words)};
