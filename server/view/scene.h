/* scene.h: one tick of a world, as far as it is the same for all who look. It covers only the
 * buckets of the world's Space that some player is near. */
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

typedef struct {
    uint32_t first_figure, figure_count;
    uint32_t last_event; /* An index plus one, or 0. */
} Square;

typedef struct {
    const World *world;
    uint32_t round; /* It counts the steps. */
    bool built;     /* In this round. The first to look does it. */
    Fix radius;     /* Of the eye that it was built for. */
    Face *faces;    /* By slot. */
    /* By bucket: a bit for each that is covered, and what it then holds. */
    uint64_t *covered;
    Square *squares;
    Figures figures; /* Square by square, so those of squares side by side follow one another. */
    Figures unsorted;
    ARRAY(PlacedEvent) events;
    Text records;
    /* The answers of the two queries below. */
    Figures near_figures;
    Indexes near_events;
} Scene;

Scene scene_create(const World *world);
void scene_destroy(Scene *scene);
void scene_stepped(Scene *scene);

/* Those within the eye's radius that are not hidden. The caller may change the list. */
Figures *scene_figures_near(Scene *scene, const Eye *eye);
/* One entity, hidden or not. It brings its face up to date. */
Figure scene_figure(Scene *scene, const Entity *entity);
/* After scene_figures_near: the indexes of the events within the radius, in the order in which they
 * happened. */
const Indexes *scene_events_near(Scene *scene, const Eye *eye);

/* Ask the cache for what a look from there will read: first the squares, and later the figures. */
void scene_prefetch_squares(const Scene *scene, Vec place);
void scene_prefetch_figures(const Scene *scene, Vec place);

/* A figure's move record; and the motion and details that begin its whole one. Each is encoded once
 * a tick, and lasts until the next call. */
Span scene_move(Scene *scene, uint32_t slot);
Span scene_whole(Scene *scene, uint32_t slot);
