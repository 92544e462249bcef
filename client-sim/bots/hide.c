/* The hider: it explores, shuts doors behind itself, and keeps out of the way of anything that is
 * roused. The distances here are its tactics, not rules of the game. */
#include "base/memory.h"
#include "bots/behaviour.h"

#define HOSTILE_CELLS 18.0 /* How near a creature in each mood must be to frighten it. */
#define SUSPICIOUS_CELLS 10.0
#define CLOSET_CELLS 14.0
#define CLEAR_OF_DOOR_CELLS 1.2
#define IN_COVER_CELLS 0.3
#define SURE_OF_REACH 0.85

enum {
    COVER_CELLS = 8,
    LOOK_EVERY_MS = 250,
    ACT_PAUSE_MS = 300,
    LIE_LOW_MS = 3000, /* After the last fright, and up to as long again. */
    PATIENCE_MS = 20000,
    BOLD_MS = 3000,
};

typedef enum { EXPLORING, TO_CLOSET, TO_COVER, CROUCHING } Plan;

/* Coming out of a closet gives a new body, and so a blank one of these. */
typedef struct {
    Plan plan;
    uint32_t closet; /* The nearest in view, or else the last that was. */
    Point closet_at, cover_at;
    uint32_t door; /* The last that it stood in, until it has shut it. */
    uint64_t look_again_ms, safe_ms, give_up_ms, bold_until_ms;
} Hider;

static bool is_threat(const GloamEntity *entity, double distance)
{
    return entity->role == GLOAM_ROLE_CREATURE && entity->mood != GLOAM_MOOD_CALM &&
           distance <= (entity->mood == GLOAM_MOOD_HOSTILE ? HOSTILE_CELLS : SUSPICIOUS_CELLS);
}

/* Notes the nearest closet, and returns the nearest threat or NULL. */
static const GloamEntity *look(const Pilot *pilot, Hider *hider)
{
    int32_t closets = gloam_client_find(pilot->client, GLOAM_TABLE_KINDS, "hiding_place");
    const GloamEntity *entity, *threat = NULL;
    double to_threat = INFINITY;
    for (uint32_t i = 0; (entity = gloam_client_entity_at(pilot->client, i)); i++) {
        double distance = point_distance(pilot->at, point_of(entity));
        if (is_threat(entity, distance) && distance < to_threat) {
            threat = entity;
            to_threat = distance;
        } else if (entity->kind == closets && hider->plan == EXPLORING &&
                   (!hider->closet || distance < point_distance(pilot->at, hider->closet_at))) {
            hider->closet = entity->id;
            hider->closet_at = point_of(entity);
        }
    }
    return threat;
}

/* The distance to the nearest cell that has low cover between it and the threat, or INFINITY. */
static double find_cover(const Pilot *pilot, Point threat, Point *best)
{
    double least = INFINITY;
    for (int down = -COVER_CELLS; down <= COVER_CELLS; down++) {
        for (int across = -COVER_CELLS; across <= COVER_CELLS; across++) {
            Point spot = {floor(pilot->at.x) + across + 0.5, floor(pilot->at.y) + down + 0.5};
            double distance = point_distance(pilot->at, spot);
            if (distance < least && !(land_at(&pilot->land, spot) & GLOAM_STOPS_FEET) &&
                (land_at(&pilot->land, point_ahead(spot, point_bearing(spot, threat), 1)) &
                 GLOAM_LOW_COVER)) {
                least = distance;
                *best = spot;
            }
        }
    }
    return least;
}

static void change_plan(Pilot *pilot, Hider *hider, Plan plan)
{
    hider->plan = plan;
    hider->give_up_ms = pilot->now_ms + PATIENCE_MS;
    hider->bold_until_ms = pilot->now_ms + BOLD_MS;
    pilot_stop(pilot);
}

static void take_fright(Pilot *pilot, Hider *hider, const GloamEntity *threat)
{
    hider->safe_ms = pilot->now_ms + LIE_LOW_MS + rng_below(&pilot->rng, LIE_LOW_MS);
    if (hider->plan != EXPLORING || pilot->now_ms < hider->bold_until_ms)
        return;
    double to_cover = find_cover(pilot, point_of(threat), &hider->cover_at);
    if (hider->closet &&
        point_distance(pilot->at, hider->closet_at) <= fmin(to_cover, CLOSET_CELLS))
        change_plan(pilot, hider, TO_CLOSET);
    else if (isfinite(to_cover))
        change_plan(pilot, hider, TO_COVER);
}

/* In and out of a doorway by the server's word, since it is the server that finds it blocked. */
static void shut_door_behind(Pilot *pilot, Hider *hider, double reach)
{
    const GloamSelf *self = gloam_client_self(pilot->client);
    Point at = {self->x, self->y};
    const GloamEntity *door;
    if (land_at(&pilot->land, at) & GLOAM_DOOR)
        for (uint32_t i = 0; (door = gloam_client_entity_at(pilot->client, i)); i++)
            if (door->role == GLOAM_ROLE_DOOR && floor(door->x) == floor(at.x) &&
                floor(door->y) == floor(at.y))
                hider->door = door->id;
    door = gloam_client_entity(pilot->client, hider->door);
    if (!door)
        return;
    double distance = point_distance(at, point_of(door));
    if (distance < CLEAR_OF_DOOR_CELLS)
        return;
    if (distance > reach || (door->stops & GLOAM_STOPS_FEET) ||
        pilot_act(pilot, GLOAM_ACTION_USE, door, -1, ACT_PAUSE_MS))
        hider->door = 0;
}

/* These two return false when there is no way there. */
static bool make_for_closet(Pilot *pilot, const Hider *hider, double reach)
{
    if (point_distance(pilot->at, hider->closet_at) > reach * SURE_OF_REACH ||
        !land_line_clear(&pilot->land, pilot->at, hider->closet_at, GLOAM_STOPS_SHOTS))
        return pilot_go(pilot, hider->closet_at, GLOAM_GAIT_SPRINT);
    const GloamEntity *closet = gloam_client_entity(pilot->client, hider->closet);
    if (closet)
        pilot_act(pilot, GLOAM_ACTION_HIDE, closet, -1, ACT_PAUSE_MS);
    return closet != NULL;
}

static bool make_for_cover(Pilot *pilot, Hider *hider)
{
    if (point_distance(pilot->at, hider->cover_at) > IN_COVER_CELLS)
        return pilot_go(pilot, hider->cover_at, GLOAM_GAIT_SPRINT);
    pilot->gait = GLOAM_GAIT_SNEAK;
    const GloamEntity *body =
        gloam_client_entity(pilot->client, gloam_client_self(pilot->client)->body);
    if (body && body->low) {
        pilot->tally->covers++;
        change_plan(pilot, hider, CROUCHING);
    }
    return true;
}

static void hide(Pilot *pilot, void *memory)
{
    Hider *hider = memory;
    double reach = gloam_client_world(pilot->client)->reach;
    if (pilot->now_ms >= hider->look_again_ms) {
        hider->look_again_ms = pilot->now_ms + LOOK_EVERY_MS;
        const GloamEntity *threat = look(pilot, hider);
        if (threat)
            take_fright(pilot, hider, threat);
    }
    bool enough = pilot->now_ms >= MIN(hider->safe_ms, hider->give_up_ms);
    if (gloam_client_self(pilot->client)->hidden) {
        if (enough)
            pilot_act(pilot, GLOAM_ACTION_UNHIDE, NULL, -1, ACT_PAUSE_MS);
        return;
    }
    shut_door_behind(pilot, hider, reach);
    if (hider->plan == EXPLORING) {
        pilot_roam(pilot);
        if (pilot->now_ms < hider->safe_ms)
            pilot->gait = GLOAM_GAIT_SPRINT;
    } else if (enough || (hider->plan == TO_CLOSET && !make_for_closet(pilot, hider, reach)) ||
               (hider->plan == TO_COVER && !make_for_cover(pilot, hider))) {
        hider->closet = 0;
        change_plan(pilot, hider, EXPLORING);
    }
}

const Behaviour behaviour_hide = {"hide", sizeof(Hider), hide};
