/* board.h: what the tick thread has posted for the HTTP thread to read. */
#pragma once
#include <pthread.h>

#include "admin/admin.h"
#include "sim/saved.h"

typedef struct {
    AdminWorld facts; /* Without its `def` and `world`, which a reload may free. */
    char name[64];
    int32_t width, height;
    bool served;
    uint32_t tick, creatures, corpses;
} PostedWorld;

typedef struct {
    ARRAY(PostedWorld) worlds;
    uint64_t posted_at_ms;
    bool stopping;
} Posting;

typedef struct {
    uint64_t record;
    KindId kind;
    Vec position;
    uint32_t first_item, item_count; /* In the list's `items`. */
} ListedCorpse;

/* Zeroed is empty. */
typedef struct {
    bool served;
    Names kinds, item_names; /* By id. */
    Arena arena;
    ARRAY(ListedCorpse) corpses;
    ARRAY(Holding) items;
} CorpseList;

void corpse_list_free(CorpseList *list);

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t answered;
    Posting posting;
    /* Corpses are too many to copy every tick, so they are copied when asked for. */
    const char *wanted_world;
    CorpseList *wanted_list;
    bool closed;
} Board;

void board_init(Board *board);
void board_free(Board *board);

/* For the tick thread. After board_close, nobody waits for it any more. */
void board_post(Board *board, const AdminWorld *worlds, uint32_t count, bool stopping);
void board_close(Board *board);

/* For the one HTTP thread. The caller frees `worlds.items`. */
Posting board_read(Board *board);
/* Waits for the next tick. The list stays empty if none comes. */
CorpseList board_fetch_corpses(Board *board, const char *world);
