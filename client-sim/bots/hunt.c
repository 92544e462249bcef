/* The hunter: it fights what attacks it, empties the corpses that it sees, stalks any creature,
 * and otherwise roams. The distances here are its tactics, not rules of the game. */
#include "base/memory.h"
#include "bots/behaviour.h"

#define STALK_CELLS 14.0   /* It sneaks from here on, */
#define POUNCE_CELLS 5.0   /* and sprints from here. */
#define SURE_OF_REACH 0.85 /* Both may have moved by the time that an action lands. */

enum {
    LOOK_EVERY_MS = 250,
    PATIENCE_MS = 25000,
    SHUN_MS = 30000,
    HARVEST_PAUSE_MS = 250,
    COOLDOWN_MARGIN_MS = 30,
    /* How many cells nearer each seems when it chooses. */
    LURE_OF_ATTACKER = 100,
    LURE_OF_CORPSE = 12,
    LURE_OF_QUARRY = 3,
};

typedef struct {
    uint32_t quarry; /* A creature or a corpse, or 0. */
    uint64_t look_again_ms, give_up_ms;
    struct {
        uint32_t id;
        uint64_t until_ms;
    } shunned[8]; /* What it could not get at. */
    uint32_t shun_count;
} Hunter;

typedef struct {
    int32_t item;
    double damage, reach, cooldown_seconds;
} Arm;

static bool is_shunned(const Hunter *hunter, uint32_t id, uint64_t now_ms)
{
    for (size_t i = 0; i < COUNT_OF(hunter->shunned); i++)
        if (hunter->shunned[i].id == id && now_ms < hunter->shunned[i].until_ms)
            return true;
    return false;
}

static void give_up(Pilot *pilot, Hunter *hunter)
{
    size_t slot = hunter->shun_count++ % COUNT_OF(hunter->shunned);
    hunter->shunned[slot].id = hunter->quarry;
    hunter->shunned[slot].until_ms = pilot->now_ms + SHUN_MS;
    hunter->quarry = 0;
    pilot_stop(pilot);
}

static bool is_game(const GloamEntity *entity)
{
    if (entity->role == GLOAM_ROLE_CORPSE)
        return !entity->contents_known || entity->content_count > 0;
    return entity->role == GLOAM_ROLE_CREATURE;
}

static void choose_quarry(Pilot *pilot, Hunter *hunter)
{
    uint32_t body = gloam_client_self(pilot->client)->body, best = 0;
    double least = INFINITY;
    const GloamEntity *entity;
    for (uint32_t i = 0; (entity = gloam_client_entity_at(pilot->client, i)); i++) {
        if (!is_game(entity))
            continue;
        bool attacks = entity->target == body && entity->mood == GLOAM_MOOD_HOSTILE;
        double seems = point_distance(pilot->at, point_of(entity)) - attacks * LURE_OF_ATTACKER -
                       (entity->role == GLOAM_ROLE_CORPSE) * LURE_OF_CORPSE -
                       (entity->id == hunter->quarry) * LURE_OF_QUARRY;
        if (seems < least && (attacks || !is_shunned(hunter, entity->id, pilot->now_ms))) {
            least = seems;
            best = entity->id;
        }
    }
    hunter->look_again_ms = pilot->now_ms + LOOK_EVERY_MS;
    if (best == hunter->quarry)
        return;
    hunter->quarry = best;
    hunter->give_up_ms = pilot->now_ms + PATIENCE_MS;
    pilot_stop(pilot);
}

/* The hardest hitter of its sort that can be used now, or else `arm`. */
static Arm best_arm(const GloamClient *client, int32_t weapon, Arm arm)
{
    const GloamSelf *self = gloam_client_self(client);
    for (uint32_t i = 0; i < self->stack_count; i++) {
        const GloamItem *item = gloam_client_item(client, self->stacks[i].item);
        if (item && item->weapon == weapon && item->damage > arm.damage &&
            (item->ammo < 0 || gloam_client_carried(client, item->ammo) > 0))
            arm = (Arm){self->stacks[i].item, item->damage, item->reach, item->cooldown_seconds};
    }
    return arm;
}

static bool can_touch(const Pilot *pilot, const GloamEntity *thing, double reach)
{
    return point_distance(pilot->at, point_of(thing)) <= reach * SURE_OF_REACH &&
           land_line_clear(&pilot->land, pilot->at, point_of(thing), GLOAM_STOPS_SHOTS);
}

static bool attack(Pilot *pilot, int32_t action, Arm arm, const GloamEntity *prey)
{
    if (!can_touch(pilot, prey, arm.reach))
        return false;
    pilot_act(pilot, action, prey, arm.item,
              (uint32_t)(arm.cooldown_seconds * 1000) + COOLDOWN_MARGIN_MS);
    return true;
}

static int32_t gait_for(const Pilot *pilot, const GloamEntity *prey)
{
    double distance = point_distance(pilot->at, point_of(prey));
    if (distance > STALK_CELLS)
        return GLOAM_GAIT_WALK;
    bool unaware = prey->mood == GLOAM_MOOD_CALM;
    return unaware && distance > POUNCE_CELLS ? GLOAM_GAIT_SNEAK : GLOAM_GAIT_SPRINT;
}

/* These two return false when there is no way to the quarry. */
static bool pursue(Pilot *pilot, const GloamEntity *prey)
{
    /* The catalogue does not describe bare hands, so these are guesses. */
    const Arm hands = {.item = -1, .reach = 1, .cooldown_seconds = 0.5};
    Arm gun = best_arm(pilot->client, GLOAM_WEAPON_GUN, (Arm){.item = -1});
    if (attack(pilot, GLOAM_ACTION_STRIKE, best_arm(pilot->client, GLOAM_WEAPON_MELEE, hands),
               prey) ||
        (gun.item >= 0 && attack(pilot, GLOAM_ACTION_SHOOT, gun, prey))) {
        pilot_stop(pilot);
        return true;
    }
    return pilot_go(pilot, point_of(prey), gait_for(pilot, prey));
}

static bool harvest(Pilot *pilot, const GloamEntity *corpse)
{
    const GloamWorld *world = gloam_client_world(pilot->client);
    if (!world || !can_touch(pilot, corpse, world->reach))
        return pilot_go(pilot, point_of(corpse), GLOAM_GAIT_WALK);
    pilot_stop(pilot);
    pilot_act(pilot, GLOAM_ACTION_HARVEST, corpse, -1, HARVEST_PAUSE_MS);
    return true;
}

static void hunt(Pilot *pilot, void *memory)
{
    Hunter *hunter = memory;
    const GloamEntity *quarry = gloam_client_entity(pilot->client, hunter->quarry);
    if (pilot->now_ms >= hunter->look_again_ms || (hunter->quarry && !quarry)) {
        choose_quarry(pilot, hunter);
        quarry = gloam_client_entity(pilot->client, hunter->quarry);
    }
    if (!quarry)
        pilot_roam(pilot);
    else if (pilot->now_ms >= hunter->give_up_ms ||
             !(quarry->role == GLOAM_ROLE_CORPSE ? harvest : pursue)(pilot, quarry))
        give_up(pilot, hunter);
}

const Behaviour behaviour_hunt = {"hunt", sizeof(Hunter), hunt};
