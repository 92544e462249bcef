/* view.h: one world as the messages that tell of it. A View holds what all of its clients share,
 * and a Viewer what one of them has been told. Neither knows a socket or a clock. */
#pragma once
#include "protocol/pack.h"
#include "sim/world.h"

typedef struct View View;
typedef struct Viewer Viewer;

/* Borrows the world for its whole life. */
View *view_create(const World *world);
/* For a world that was reloaded. No client can take its snapshots for those of `before`. */
View *view_create_after(const World *world, const View *before);
void view_destroy(View *view); /* Accepts NULL. */

/* Whole messages, which last as long as the View. */
Span view_catalogue(const View *view);
uint32_t view_map_chunk_count(const View *view);
Span view_map_chunk(const View *view, uint32_t index);
/* The same for equal maps, in any process. */
Span view_map_id(const View *view);

/* Call it once after each step, before any snapshot. */
void view_stepped(View *view);

/* Destroy it before its View. */
Viewer *viewer_create(View *view, CharacterId character);
void viewer_destroy(Viewer *viewer); /* Accepts NULL. */

/* Only for speed. The first: it will soon be used. The rest follow it in this order, each a little
 * after the last, before a snapshot. */
void viewer_prefetch(const Viewer *viewer);
void viewer_prefetch_knowledge(const Viewer *viewer);
void viewer_prefetch_place(const Viewer *viewer);
void viewer_prefetch_sights(const Viewer *viewer);

/* The least room that a snapshot needs: what the smallest MTU leaves. */
#define VIEW_LEAST_BYTES 548

/* Appends this tick's snapshot, of at most `most_bytes`, or returns false when none is needed.
 * Call this or the next one once after every step. */
bool viewer_snapshot(Viewer *viewer, uint32_t most_bytes, Text *out);
/* For a client that is still loading: now and then, a snapshot with nothing in it. */
bool viewer_heartbeat(Viewer *viewer, Text *out);

/* In a crowd, this many of the entities in view are kept freshest. */
#define VIEW_NEAREST 30

/* For how many ticks the oldest change has waited for room, after the last snapshot. */
typedef struct {
    uint32_t nearest, all;
} ViewBacklog;

ViewBacklog viewer_backlog(const Viewer *viewer);

typedef enum { ACK_NEW, ACK_OLD, ACK_IMPOSSIBLE } AckSort;
AckSort viewer_acknowledge(Viewer *viewer, uint32_t tick, uint32_t bits);

/* Whether it holds too much for a client that does not acknowledge. */
bool viewer_overwhelmed(const Viewer *viewer);

/* Appends the inventory message, or returns false when the last one still holds. */
bool viewer_inventory(Viewer *viewer, Text *out);
/* Likewise for the player's condition, and for the time of day. */
bool viewer_condition(Viewer *viewer, Text *out);
bool viewer_sky(Viewer *viewer, Text *out);

/* The entity behind an id that is in this client's view, or NO_ENTITY. */
EntityId viewer_resolve(const Viewer *viewer, uint32_t wire_id);
/* The id back, if this client may be told of it; or else 0. */
uint32_t viewer_mention(const Viewer *viewer, uint32_t wire_id);
