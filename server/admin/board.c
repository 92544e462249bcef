#include "admin/board.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "sim/items.h"

enum { FETCH_WAIT_SECONDS = 3 };

void board_init(Board *board)
{
    *board = (Board){.posting.posted_at_ms = clock_now_ms()};
    pthread_mutex_init(&board->lock, NULL);
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&board->answered, &attributes);
    pthread_condattr_destroy(&attributes);
}

void board_free(Board *board)
{
    pthread_cond_destroy(&board->answered);
    pthread_mutex_destroy(&board->lock);
    free(board->posting.worlds.items);
}

void corpse_list_free(CorpseList *list)
{
    free(list->corpses.items);
    free(list->items.items);
    free(list->kinds.items);
    free(list->item_names.items);
    arena_free(&list->arena);
}

static void copy_corpses(const World *world, CorpseList *list)
{
    const Defs *defs = world->defs;
    list->served = true;
    for (uint32_t i = 0; i < defs->kinds.count; i++)
        ARRAY_PUSH(list->kinds, arena_copy_text(&list->arena, defs->kinds.items[i].name));
    for (uint32_t i = 0; i < defs->items.count; i++)
        ARRAY_PUSH(list->item_names, arena_copy_text(&list->arena, defs->items.items[i].name));
    ARRAY_RESERVE(list->corpses, world->counts[ROLE_CORPSE]);
    for (uint32_t i = 0; i < world->corpses.count; i++) {
        const Corpse *corpse = &world->corpses.items[i];
        const Entity *entity = world_find(world, corpse->entity);
        if (!entity)
            continue;
        ListedCorpse copy = {.record = corpse->record,
                             .kind = entity->kind,
                             .position = entity->position,
                             .first_item = list->items.count};
        for (uint32_t at = entity->items; at; at = items_next(world, at), copy.item_count++)
            ARRAY_PUSH(list->items, *items_at(world, at));
        ARRAY_PUSH(list->corpses, copy);
    }
}

static PostedWorld posted_form(AdminWorld facts)
{
    const World *world = facts.world;
    PostedWorld posted = {
        .facts = facts, .width = facts.def->map->width, .height = facts.def->map->height};
    snprintf(posted.name, sizeof posted.name, "%s", facts.def->name);
    posted.facts.def = NULL;
    posted.facts.world = NULL;
    if (world) {
        posted.served = true;
        posted.tick = world->tick;
        posted.creatures = world->counts[ROLE_CREATURE];
        posted.corpses = world->counts[ROLE_CORPSE];
    }
    return posted;
}

void board_post(Board *board, const AdminWorld *worlds, uint32_t count, bool stopping)
{
    pthread_mutex_lock(&board->lock);
    Posting *posting = &board->posting;
    posting->posted_at_ms = clock_now_ms();
    posting->stopping = stopping;
    posting->worlds.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        ARRAY_PUSH(posting->worlds, posted_form(worlds[i]));
        if (board->wanted_world && worlds[i].world &&
            strcmp(worlds[i].def->name, board->wanted_world) == 0)
            copy_corpses(worlds[i].world, board->wanted_list);
    }
    board->wanted_world = NULL;
    pthread_cond_signal(&board->answered);
    pthread_mutex_unlock(&board->lock);
}

void board_close(Board *board)
{
    pthread_mutex_lock(&board->lock);
    board->closed = true;
    pthread_cond_signal(&board->answered);
    pthread_mutex_unlock(&board->lock);
}

Posting board_read(Board *board)
{
    pthread_mutex_lock(&board->lock);
    Posting copy = {.posted_at_ms = board->posting.posted_at_ms,
                    .stopping = board->posting.stopping};
    for (uint32_t i = 0; i < board->posting.worlds.count; i++)
        ARRAY_PUSH(copy.worlds, board->posting.worlds.items[i]);
    pthread_mutex_unlock(&board->lock);
    return copy;
}

CorpseList board_fetch_corpses(Board *board, const char *world)
{
    CorpseList list = {0};
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec += FETCH_WAIT_SECONDS;

    pthread_mutex_lock(&board->lock);
    board->wanted_world = world;
    board->wanted_list = &list;
    while (board->wanted_world && !board->closed &&
           pthread_cond_timedwait(&board->answered, &board->lock, &deadline) == 0)
        continue;
    board->wanted_world = NULL;
    board->wanted_list = NULL;
    pthread_mutex_unlock(&board->lock);
    return list;
}
