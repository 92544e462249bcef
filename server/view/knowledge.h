/* knowledge.h: what a player may know. Every such rule is here, and nothing goes to a client that
 * has not passed through one of these functions. */
#pragma once
#include "protocol/snapshot.h"
#include "sim/world.h"

/* A corpse shows its contents to players this near, and only its first few stacks, so that its
 * record fits the smallest datagram. */
#define CONTENTS_RANGE FIX(6)
#define CONTENTS_MAX_STACKS 24

/* A player's point of view in one tick. The dead look on from where they fell. */
typedef struct {
    const World *world;
    const Character *character;
    const Entity *body; /* Or NULL. */
    Vec position;
} Eye;

Eye knowledge_eye(const World *world, CharacterId character);

/* It yields every entity that they might see, for knowledge_sees to judge. */
SpaceQuery knowledge_around(const Eye *eye);
bool knowledge_sees_place(const Eye *eye, Vec place);
bool knowledge_sees(const Eye *eye, const Entity *entity);
/* How far they can follow a line that starts in view. */
Vec knowledge_line_end(const Eye *eye, Vec from, Vec to);

/* Whether an entity may be mentioned as a target or in an event, given that it is in view. */
bool knowledge_may_name(const Eye *eye, const Entity *entity);

/* What everyone who sees an entity is told. A prop's leg has no start that means anything, so it
 * is given `still_since`. */
WireMotion knowledge_motion(const Entity *entity, uint32_t still_since);
WireDetails knowledge_details(const World *world, const Entity *entity);
/* What this player is told besides. */
WireExtras knowledge_extras(const Eye *eye, const Entity *entity,
                            WireStack contents[CONTENTS_MAX_STACKS]);

WireSelf knowledge_self(const Eye *eye);
void knowledge_inventory(const Eye *eye, WireStacks *stacks);

/* False for an event that no client is told. The ids in it are still to be checked for each. */
bool knowledge_event(const World *world, const Event *event, WireEvent *told);
