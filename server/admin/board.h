/* board.h: what the tick thread has posted for the HTTP threads to read, and their
 * errands for it. */
#pragma once
#include <pthread.h>

#include "admin/admin.h"

typedef struct {
    AdminWorld facts; /* Without its pointers, which a reload may free. */
    char name[64];
    int32_t width, height;
    bool served;
    uint32_t tick, creatures, corpses;
    Fix hour;
} PostedWorld;

typedef struct {
    ARRAY(PostedWorld) worlds;
    uint64_t posted_at_ms;
    bool stopping;
    char unready[128]; /* Why the server is not ready, or "". */
} Posting;

/* It runs on the tick thread, between steps, on a world that is being served. It should only copy
 * plain data out: nothing that it can see outlasts the call. */
typedef void Visitor(const AdminWorld *served, void *context);

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t answered;
    Posting posting;
    struct Visit *visits; /* Those that wait, the oldest first. */
    bool closed;
} Board;

void board_init(Board *board);
void board_free(Board *board);

/* For the tick thread. After board_close, nobody waits for it any more. */
void board_post(Board *board, const AdminWorld *worlds, uint32_t count, bool stopping);
void board_post_unready(Board *board, const char *why);
void board_close(Board *board);

/* For the HTTP threads. The caller frees `worlds.items`. */
Posting board_read(Board *board);
/* Waits for its turn, a tick or a few. False if the visitor was not run, because the world is not
 * being served or no tick came. */
bool board_visit(Board *board, const char *world, Visitor *visitor, void *context);
