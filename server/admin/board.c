#include "admin/board.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "base/wake.h"

enum {
    VISIT_WAIT_MS = 3000,
    /* However many wait, a tick starts no more of them after this long. */
    VISITS_A_TICK_NS = 2000000,
};

/* It lives on the stack of the thread that waits. */
typedef struct Visit {
    struct Visit *next;
    const char *world;
    Visitor *visitor;
    void *context;
    bool over, made;
} Visit;

void board_init(Board *board)
{
    *board = (Board){.posting.posted_at_ms = clock_now_ms()};
    pthread_mutex_init(&board->lock, NULL);
    wake_init(&board->answered);
}

void board_free(Board *board)
{
    pthread_cond_destroy(&board->answered);
    pthread_mutex_destroy(&board->lock);
    free(board->posting.worlds.items);
}

static PostedWorld posted_form(AdminWorld facts)
{
    const World *world = facts.game ? game_world(facts.game) : NULL;
    PostedWorld posted = {
        .facts = facts, .width = facts.def->map->width, .height = facts.def->map->height};
    snprintf(posted.name, sizeof posted.name, "%s", facts.def->name);
    posted.facts.def = NULL;
    posted.facts.game = NULL;
    posted.facts.transitions = NULL;
    if (world) {
        posted.served = true;
        posted.tick = world->tick;
        posted.hour = world->hour;
        posted.creatures = world->counts[ROLE_CREATURE];
        posted.corpses = world->counts[ROLE_CORPSE];
    }
    return posted;
}

static void make_visits(Board *board, const AdminWorld *worlds, uint32_t count)
{
    uint64_t deadline = clock_now_ns() + VISITS_A_TICK_NS;
    do {
        Visit *visit = board->visits;
        board->visits = visit->next;
        visit->over = true;
        for (uint32_t i = 0; i < count && !visit->made; i++) {
            visit->made = worlds[i].game && strcmp(worlds[i].def->name, visit->world) == 0;
            if (visit->made)
                visit->visitor(&worlds[i], visit->context);
        }
    } while (board->visits && clock_now_ns() < deadline);
    pthread_cond_broadcast(&board->answered);
}

void board_post_unready(Board *board, const char *why)
{
    pthread_mutex_lock(&board->lock);
    snprintf(board->posting.unready, sizeof board->posting.unready, "%s", why);
    pthread_mutex_unlock(&board->lock);
}

void board_post(Board *board, const AdminWorld *worlds, uint32_t count, bool stopping)
{
    pthread_mutex_lock(&board->lock);
    Posting *posting = &board->posting;
    posting->posted_at_ms = clock_now_ms();
    posting->stopping = stopping;
    posting->worlds.count = 0;
    for (uint32_t i = 0; i < count; i++)
        ARRAY_PUSH(posting->worlds, posted_form(worlds[i]));
    if (board->visits)
        make_visits(board, worlds, count);
    pthread_mutex_unlock(&board->lock);
}

void board_close(Board *board)
{
    pthread_mutex_lock(&board->lock);
    board->closed = true;
    pthread_cond_broadcast(&board->answered);
    pthread_mutex_unlock(&board->lock);
}

Posting board_read(Board *board)
{
    pthread_mutex_lock(&board->lock);
    Posting copy = board->posting;
    memset(&copy.worlds, 0, sizeof copy.worlds);
    for (uint32_t i = 0; i < board->posting.worlds.count; i++)
        ARRAY_PUSH(copy.worlds, board->posting.worlds.items[i]);
    pthread_mutex_unlock(&board->lock);
    return copy;
}

/* The pointer to a waiting visit, or with NULL the one at the end. */
static Visit **link_to(Board *board, const Visit *visit)
{
    Visit **link = &board->visits;
    while (*link && *link != visit)
        link = &(*link)->next;
    return link;
}

bool board_visit(Board *board, const char *world, Visitor *visitor, void *context)
{
    Visit visit = {.world = world, .visitor = visitor, .context = context};
    struct timespec deadline = wake_deadline(clock_now_ms() + VISIT_WAIT_MS);

    pthread_mutex_lock(&board->lock);
    *link_to(board, NULL) = &visit;
    while (!visit.over && !board->closed &&
           pthread_cond_timedwait(&board->answered, &board->lock, &deadline) == 0)
        continue;
    if (!visit.over)
        *link_to(board, &visit) = visit.next;
    pthread_mutex_unlock(&board->lock);
    return visit.made;
}
