/* mirror.h: the entities in a client's view. */
#pragma once
#include "base/table.h"
#include "client/catalogue.h"
#include "client/trail.h"
#include "protocol/snapshot.h"

typedef struct {
    GloamEntity shown;
    Trail trail;
    char *name;
    GloamStack *contents;
} Mirrored;

/* Zeroed is empty. */
typedef struct {
    ARRAY(Mirrored) entities;
    Table by_id;
    Table flags_by_cell; /* What doors and solid props add to the terrain. */
    uint64_t cell_marks; /* A bit for each of those, by its place in a square of 8 by 8. */
    bool cells_stale;
    uint32_t tick, tick_rate; /* As last settled. */
    /* What is being drawn. Set them before mirror_apply. */
    double draw_tick;
    uint64_t now_ms;
} Mirror;

/* Checks the snapshot's indexes, and that the mirror has room for it. */
void mirror_check(const Mirror *mirror, const Snapshot *snapshot, const Catalogue *catalogue,
                  Reader *reader);
/* Call mirror_settle before the mirror is read again. */
void mirror_apply(Mirror *mirror, const Snapshot *snapshot, const Catalogue *catalogue);
/* Moves it to a tick, and works out what stands on which cell. */
void mirror_settle(Mirror *mirror, uint32_t tick, uint32_t tick_rate);
/* Leaves it empty. */
void mirror_free(Mirror *mirror);

Mirrored *mirror_find(const Mirror *mirror, uint32_t id);
/* Brings an entity's position up to the mirror's tick. Most are never asked for, so that waits
 * until now. */
const GloamEntity *mirror_show(const Mirror *mirror, Mirrored *entity);
uint32_t mirror_cell_flags(const Mirror *mirror, int32_t x, int32_t y);
