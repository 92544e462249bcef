/* yard.h: the shipped content, with two worlds for tests of what clients are told.
 *
 * `yard` is 100 x 40 and holds no creatures. Players appear at 10, 10, with these around them:
 *
 *     . H . .      H  a hiding place at 10, 9     c  a crate at 14, 14
 *     . @ + .      +  a closed door at 11, 10     m  a mimic spot at 16, 14
 *     . ~ = #
 *
 * `plain` is generated, and square. */
#pragma once
#include "content/content.h"
#include "game/game.h"

typedef struct {
    int plain_side;   /* Set it before opening, or leave it 0 for 64. */
    const char *text; /* Likewise: a world's file to use in place of the yard's. */
    void *folder;
    Content *content;
    Game *games[2];
    const World *world;      /* The yard's. */
    ARRAY(Command) commands; /* For its next step. */
} Yard;

/* Each override is a key and then a value; the list ends with NULL. It may itself be NULL. */
void yard_open(Yard *yard, const char *const *overrides);
void yard_close(Yard *yard);

/* Steps the yard with these commands and then its own. */
void yard_step(Yard *yard, const Command *commands, size_t count);
void yard_queue(Yard *yard, Command command);
void yard_queue_spawn(Yard *yard, const char *kind, int x, int y);

/* The first of that kind and role, or NULL. */
Entity *yard_find(const Yard *yard, const char *kind, Role role);
Character *yard_character(const Yard *yard, const char *name);
