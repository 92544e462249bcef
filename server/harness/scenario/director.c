#include "harness/scenario/director.h"

#include <stdlib.h>
#include <string.h>

#include "harness/scenario/steer.h"
#include "sim/doors.h"

#define DONE UINT32_MAX
/* Someone who follows a target stops this near to it. */
#define FOLLOW_CELLS FIX_ONE

typedef struct {
    const Spot *goal; /* NULL while they stand. */
    bool opens_doors;
    Steering steering;
    Gait gait;
    Angle aim;
    bool aimed;      /* In this step, which then beats facing the way they go. */
    bool teleported; /* In this step, to `arrives_at`. */
    Vec arrives_at;
    bool hurt, respawned, held_over; /* In this step. */
    bool leaving, dead;
    uint32_t inputs;
} Puppet;

/* One actor's part in a line. */
typedef struct {
    const ScriptLine *line;
    uint32_t actor;
} Part;

struct Director {
    ARRAY(Part) held_over; /* To the next step. */
    const ScriptLine *lines;
    Moment *due; /* By line. */
    uint32_t count;
    Puppet *puppets; /* By actor. */
    uint32_t listed;
};

Director *director_create(const ScriptLine *lines, uint32_t count, uint32_t listed)
{
    Director *director = NEW(Director, 1);
    *director = (Director){.lines = lines,
                           .due = NEW(Moment, count + 1),
                           .count = count,
                           .puppets = NEW(Puppet, listed + 1),
                           .listed = listed};
    for (uint32_t i = 0; i < count; i++)
        director->due[i] = lines[i].first;
    for (uint32_t i = 0; i < listed; i++)
        director->puppets[i].gait = GAIT_WALK;
    return director;
}

void director_destroy(Director *director)
{
    free(director->held_over.items);
    free(director->due);
    free(director->puppets);
    free(director);
}

void director_face(Director *director, uint32_t actor, Angle facing)
{
    director->puppets[actor].aim = facing;
}

static void aim_at(Puppet *puppet, const Scene *scene, const Actor *actor, const Spot *spot)
{
    Vec place;
    if (spot->given && spot_place(spot, scene, actor, false, &place) &&
        !vec_equal(place, actor->position))
        puppet->aim = vec_angle(vec_sub(place, actor->position));
    puppet->aimed = true;
}

/* The nearest corpse of the target's that is still there. */
static EntityId find_corpse(const Scene *scene, const Actor *actor, Who target)
{
    const Entity *best = NULL;
    for (uint32_t i = 0; i < scene->cast->actors.count; i++) {
        const Actor *dead = &scene->cast->actors.items[i];
        const Entity *corpse = world_find(scene->world, dead->corpse);
        if (corpse && who_includes(target, scene, dead, true) &&
            (!best || vec_distance_squared(corpse->position, actor->position) <
                          vec_distance_squared(best->position, actor->position)))
            best = corpse;
    }
    return best ? best->id : NO_ENTITY;
}

static EntityId first_body(const Scene *scene, Who who)
{
    for (uint32_t i = 0; i < scene->cast->actors.count; i++)
        if (who_includes(who, scene, &scene->cast->actors.items[i], false))
            return scene->cast->actors.items[i].body;
    return NO_ENTITY;
}

static void act(Puppet *puppet, const Scene *scene, const Actor *actor, const ScriptLine *line,
                Commands *commands)
{
    static const ActionType actions[VERB_COUNT] = {
        [VERB_STRIKE] = ACTION_STRIKE,   [VERB_SHOOT] = ACTION_SHOOT,
        [VERB_HIDE] = ACTION_HIDE,       [VERB_UNHIDE] = ACTION_UNHIDE,
        [VERB_USE] = ACTION_USE,         [VERB_HARVEST] = ACTION_HARVEST,
        [VERB_RESPAWN] = ACTION_RESPAWN, [VERB_RELOAD] = ACTION_RELOAD,
        [VERB_EAT] = ACTION_EAT,         [VERB_CRAFT] = ACTION_CRAFT,
        [VERB_DROP] = ACTION_DROP,       [VERB_GIVE] = ACTION_GIVE,
    };
    Action action = {
        .type = actions[line->verb], .item = line->item, .count = (int32_t)line->count};
    if (line->verb == VERB_STRIKE || line->verb == VERB_SHOOT)
        aim_at(puppet, scene, actor, &line->spot);
    action.aim = puppet->aim;
    if ((line->verb == VERB_HARVEST || line->verb == VERB_GIVE) && line->spot.given) {
        action.target = line->verb == VERB_GIVE ? first_body(scene, line->spot.who)
                                                : find_corpse(scene, actor, line->spot.who);
        action.target_gone = !action.target;
    }
    if (line->verb == VERB_HIDE || line->verb == VERB_RESPAWN)
        puppet->goal = NULL;
    if (line->verb == VERB_RESPAWN)
        ARRAY_PUSH(*commands, (Command){COMMAND_VANISH, .entity = actor->body});
    ARRAY_PUSH(*commands, (Command){COMMAND_ACT, .character = actor->character, .act = action});
}

static void direct_player(Puppet *puppet, const Scene *scene, const Actor *actor,
                          const ScriptLine *line, Commands *commands)
{
    if (line->verb <= VERB_SPRINT) {
        puppet->goal = &line->spot;
        puppet->gait = (Gait)line->verb;
        puppet->opens_doors = line->open_doors;
    } else if (line->verb == VERB_STOP) {
        puppet->goal = NULL;
    } else if (line->verb == VERB_FACE) {
        aim_at(puppet, scene, actor, &line->spot);
    } else if (line->verb == VERB_LEAVE) {
        puppet->leaving = true;
        ARRAY_PUSH(*commands,
                   (Command){COMMAND_LEAVE, .character = actor->character, .leave.at_once = true});
    } else {
        act(puppet, scene, actor, line, commands);
    }
}

static Command operate(const Scene *scene, const Actor *actor, const ScriptLine *line)
{
    Command command = {line->verb == VERB_FREEZE ? COMMAND_FREEZE : COMMAND_THAW,
                       .entity = actor->body};
    if (line->verb == VERB_TELEPORT) {
        command.type = COMMAND_TELEPORT;
        command.teleport = line->spot.cell;
    } else if (line->verb == VERB_DAMAGE) {
        command.type = COMMAND_DAMAGE;
        command.damage.amount = line->amount;
        command.damage.by = first_body(scene, line->by);
    }
    return command;
}

static void rejoin(Puppet *puppet, const Scene *scene, uint32_t actor, Commands *commands)
{
    const Character *character =
        &scene->world->characters.items[scene->cast->actors.items[actor].character];
    Command command = {COMMAND_JOIN, .tag = actor + 1};
    memcpy(command.join.name, character->name, sizeof command.join.name);
    command.join.invulnerable = character->invulnerable;
    ARRAY_PUSH(*commands, command);
    puppet->leaving = false;
    puppet->goal = NULL;
}

/* A death is settled only at the end of a step, and a new body has no id until then. What needs
 * either waits, and so does all that follows it. */
static bool must_wait(const Puppet *puppet, Verb verb)
{
    return puppet->held_over || (puppet->hurt && verb == VERB_RESPAWN) ||
           (puppet->respawned && verb >= VERB_TELEPORT);
}

static void do_part(Director *director, const Scene *scene, Part part, Commands *commands)
{
    const ScriptLine *line = part.line;
    const Actor *actor = &scene->cast->actors.items[part.actor];
    Puppet *puppet = actor->character == NO_CHARACTER ? NULL : &director->puppets[part.actor];
    if (puppet && must_wait(puppet, line->verb)) {
        puppet->held_over = true;
        ARRAY_PUSH(director->held_over, part);
        return;
    }
    if (puppet) {
        puppet->hurt |= line->verb == VERB_DAMAGE;
        puppet->respawned |= line->verb == VERB_RESPAWN;
    }
    if (puppet && line->verb == VERB_JOIN && actor->presence == ACTOR_LEFT)
        rejoin(puppet, scene, part.actor, commands);
    if (puppet && line->verb < VERB_JOIN && !puppet->leaving)
        direct_player(puppet, scene, actor, line, commands);
    if (line->verb < VERB_TELEPORT || actor->presence != ACTOR_LIVING)
        return;
    ARRAY_PUSH(*commands, operate(scene, actor, line));
    if (puppet && line->verb == VERB_TELEPORT) {
        puppet->goal = NULL;
        puppet->teleported = true;
        puppet->arrives_at = cell_centre(line->spot.cell);
    }
}

static void do_held_over(Director *director, const Scene *scene, Commands *commands)
{
    Part *parts = director->held_over.items;
    uint32_t count = director->held_over.count;
    /* Those that must wait again are written back over the ones already read. */
    director->held_over.count = 0;
    for (uint32_t i = 0; i < count; i++)
        do_part(director, scene, parts[i], commands);
}

static void do_line(Director *director, const Scene *scene, const ScriptLine *line,
                    Commands *commands)
{
    if (line->verb == VERB_SOUND)
        ARRAY_PUSH(*commands, (Command){COMMAND_SOUND, .sound = {line->spot.cell, line->amount}});
    for (uint32_t i = 0; i < scene->cast->actors.count; i++)
        if (who_includes(line->who, scene, &scene->cast->actors.items[i], true))
            do_part(director, scene, (Part){line, i}, commands);
}

static WalkerInput next_move(Puppet *puppet, const Scene *scene, const Actor *actor)
{
    Walker walker = scene->world->characters.items[actor->character].walker;
    if (puppet->teleported)
        walker.position = puppet->arrives_at;
    Vec place;
    if (!puppet->goal || !spot_place(puppet->goal, scene, actor, false, &place) ||
        (puppet->goal->who.count && vec_within(walker.position, place, FOLLOW_CELLS)))
        return (WalkerInput){.gait = puppet->gait};
    WalkerInput move =
        steer(&puppet->steering, scene->world, &walker, cell_of(place), puppet->gait);
    /* Once there, they do not walk back from wherever they are knocked to. */
    if (!move.moving && !puppet->goal->who.count &&
        cell_equal(cell_of(walker.position), cell_of(place)))
        puppet->goal = NULL;
    return move;
}

static void open_door_ahead(const Puppet *puppet, const Scene *scene, const Actor *actor,
                            Commands *commands)
{
    Cell here = cell_of(actor->position);
    Cell point = puppet->steering.path.points[puppet->steering.next];
    Cell ahead =
        cell_at(here.x + CLAMP(point.x - here.x, -1, 1), here.y + CLAMP(point.y - here.y, -1, 1));
    const Entity *door = door_at(scene->world, ahead);
    if (door && !door_is_open(door))
        ARRAY_PUSH(*commands,
                   (Command){COMMAND_ACT, .character = actor->character,
                             .act = {.type = ACTION_USE, .target = door->id, .item = NO_ID}});
}

static void send_input(Puppet *puppet, const Scene *scene, const Actor *actor, Commands *commands)
{
    Command command = {COMMAND_INPUT, .character = actor->character};
    command.input.move = next_move(puppet, scene, actor);
    if (command.input.move.moving && !puppet->aimed)
        puppet->aim = command.input.move.direction;
    if (puppet->goal && puppet->opens_doors && !command.input.move.moving)
        open_door_ahead(puppet, scene, actor, commands);
    command.input.aim = puppet->aim;
    command.input.number = ++puppet->inputs;
    ARRAY_PUSH(*commands, command);
}

void director_direct(Director *director, const Scene *scene, Moment moment, Commands *commands)
{
    /* A move ends with the mover's life. */
    for (uint32_t i = 0; i < director->listed; i++) {
        Puppet *puppet = &director->puppets[i];
        bool dead = scene->cast->actors.items[i].presence == ACTOR_DEAD;
        if (dead && !puppet->dead)
            puppet->goal = NULL;
        puppet->dead = dead;
        puppet->hurt = puppet->respawned = puppet->held_over = false;
    }
    do_held_over(director, scene, commands);
    for (uint32_t i = 0; i < director->count; i++) {
        const ScriptLine *line = &director->lines[i];
        if (moment < director->due[i] || moment > line->last ||
            (line->waits && check_test(&line->when, scene, NULL) != CHECK_HOLDS))
            continue;
        director->due[i] = line->every ? moment + line->every : DONE;
        do_line(director, scene, line, commands);
    }
    for (uint32_t i = 0; i < director->listed; i++) {
        const Actor *actor = &scene->cast->actors.items[i];
        Puppet *puppet = &director->puppets[i];
        if (actor->character != NO_CHARACTER && actor->presence == ACTOR_LIVING && !puppet->leaving)
            send_input(puppet, scene, actor, commands);
        puppet->aimed = puppet->teleported = false;
    }
}
