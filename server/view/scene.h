/* scene.h: one tick of a world, as far as it is the same for all who look. Each part is worked out
 * when the first of them does, so a place that nobody sees costs nothing. */
#pragma once
#include "view/knowledge.h"

/* An edition changes with anything that anyone is told of a slot's entity. It is at least
 * EDITION_STEP. Only a viewer sets EDITION_IS_PRIVY, in its own copy. */
enum { EDITION_HAS_PRIVY = 1, EDITION_IS_PRIVY = 2, EDITION_STEP = 4 };

/* What is told of the entity in a slot. */
typedef struct {
    uint32_t wire_id, changed; /* The entity's, when the digests were taken. */
    uint16_t flags;
    bool moving;
    uint8_t move_size, whole_size; /* They follow one another in Scene.records. */
    uint32_t encoded_round, offset;
    uint32_t edition;
    uint64_t motion, details; /* Digests. */
    Privy privy;
} Face;

/* All that is read of an entity for a viewer who already has its edition. */
typedef struct {
    Vec position;
    uint32_t slot, edition;
} Figure;

typedef ARRAY(Figure) Figures;

typedef struct {
    WireEvent event;
    EntityId who, other;
    uint32_t before; /* The last in the same square: an index plus one, or 0. */
} PlacedEvent;

/* A bucket of the world's Space. Each half holds only in the round that it names. */
typedef struct {
    uint32_t figures_round, first_figure, figure_count;
    uint32_t events_round, last_event; /* An index plus one. */
} Square;

typedef struct {
    const World *world;
    uint32_t round; /* It counts the steps. */
    Face *faces;    /* By slot. */
    Square *squares;
    Figures figures;
    ARRAY(PlacedEvent) events;
    Text records;
    /* The answers of the two queries below. */
    Figures near_figures;
    Indexes near_events;
} Scene;

Scene scene_create(const World *world);
void scene_destroy(Scene *scene);
void scene_stepped(Scene *scene);

/* Those within the eye's radius that are not hidden. Their faces are then up to date, and the
 * caller may change the list. */
Figures *scene_figures_near(Scene *scene, const Eye *eye);
/* Likewise for one entity, hidden or not. */
Figure scene_figure(Scene *scene, const Entity *entity);
/* The indexes of the events within the eye's radius, in the order in which they happened. */
const Indexes *scene_events_near(Scene *scene, const Eye *eye);

/* A figure's move record; and the motion and details that begin its whole one. Each is encoded once
 * a tick, and lasts until the next call. */
Span scene_move(Scene *scene, uint32_t slot);
Span scene_whole(Scene *scene, uint32_t slot);
