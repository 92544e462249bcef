/* knowledge.h: what a player may know. Every such rule is here, and nothing goes to a client that
 * has not passed through one of these functions. */
#pragma once
#include "protocol/snapshot.h"
#include "sim/sight.h"

/* A corpse shows its contents to players this near, and only its first few stacks, so that its
 * record fits the smallest datagram. */
#define CONTENTS_RANGE FIX(6)
#define CONTENTS_MAX_STACKS 24

/* A player's point of view in one tick. The dead look on from where they fell. */
typedef struct {
    const World *world;
    const Character *character;
    const Entity *body; /* Or NULL. */
    uint32_t own;       /* The body's wire id, or 0. */
    Vec position, viewpoint;
    Fix radius;
    bool by_sight;      /* Walls hide things. */
    const Sight *sight; /* Or NULL, and then it has no margin round corners. */
} Eye;

/* `sight` may be NULL. Otherwise it is brought up to date, if the world has a use for it. */
Eye knowledge_eye(const World *world, CharacterId character, Sight *sight);

/* Quicker than vec_distance_squared, since no place on a map can make it overflow. */
static inline int64_t knowledge_distance_squared(const Eye *eye, Vec place)
{
    int64_t x = (int64_t)place.x - eye->position.x, y = (int64_t)place.y - eye->position.y;
    return x * x + y * y;
}

static inline bool knowledge_within(const Eye *eye, Vec place, Fix range)
{
    return knowledge_distance_squared(eye, place) <= (int64_t)range * range;
}

/* Walls aside, they see what is within their radius. The margin round corners is a little wider for
 * what they `had` in view already. */
bool knowledge_sees_past_walls(const Eye *eye, Vec place, bool had);

static inline bool knowledge_sees_place(const Eye *eye, Vec place, bool had)
{
    return knowledge_within(eye, place, eye->radius) &&
           (!eye->by_sight || knowledge_sees_past_walls(eye, place, had));
}

/* Whether whoever sees its place sees it. */
static inline bool knowledge_in_the_open(const Entity *entity)
{
    return !(entity->flags & ENTITY_HIDDEN);
}

bool knowledge_sees(const Eye *eye, const Entity *entity, bool had);
/* How far they can follow a line that starts in view. */
Vec knowledge_line_end(const Eye *eye, Vec from, Vec to);

/* Whether an entity may be mentioned as a target or in an event, given that it is in view under
 * that id. */
bool knowledge_may_name(const Eye *eye, const Entity *entity, uint32_t wire_id);

/* What everyone who sees an entity is told. A leg whose true start would say too much is told as
 * of `told_at`: the present tick, or 0 for a form that changes only with the motion itself. */
WireMotion knowledge_motion(const World *world, const Entity *entity, uint32_t told_at);
WireDetails knowledge_details(const World *world, const Entity *entity);

/* What only some of those who see an entity are told: its target, or a corpse's contents. */
typedef struct {
    enum { PRIVY_NOTHING, PRIVY_TARGET, PRIVY_SECRET_TARGET, PRIVY_CONTENTS } sort;
    uint32_t digest; /* Of the contents, or the target's wire id. */
    Vec place;       /* Of the corpse or the target. */
} Privy;

Privy knowledge_privy(const World *world, const Entity *entity);

static inline bool knowledge_is_after(const Eye *eye, const Privy *privy)
{
    return (privy->sort != PRIVY_CONTENTS) & (privy->digest == eye->own) & (eye->own != 0);
}

static inline bool knowledge_is_privy(const Eye *eye, const Privy *privy)
{
    if (privy->sort == PRIVY_CONTENTS)
        return knowledge_within(eye, privy->place, CONTENTS_RANGE);
    return (privy->sort == PRIVY_TARGET && knowledge_sees_place(eye, privy->place, false)) ||
           knowledge_is_after(eye, privy);
}

/* What this player is told besides the motion and the details. */
WireExtras knowledge_extras(const Eye *eye, const Entity *entity,
                            WireStack contents[CONTENTS_MAX_STACKS]);

WireSelf knowledge_self(const Eye *eye);
void knowledge_inventory(const Eye *eye, WireStacks *stacks);

/* False for an event that no client is told. The ids in it are still to be checked for each. */
bool knowledge_event(const World *world, const Event *event, WireEvent *told);

/* How far a player may hear a sound, or 0. Whoever sees its `maker`, which may be NULL, learns of
 * it from that entity's cues and gait instead. */
Fix knowledge_sound_range(const World *world, const Event *sound, const Entity **maker);
/* What is told to someone who hears it from that far by foot. */
WireEvent knowledge_sound(const World *world, const Event *sound, Fix walk);
