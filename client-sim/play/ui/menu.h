/* menu.h: the first screen, where a name and one of the server's worlds are chosen. */
#pragma once
#include <SDL.h>

#include "base/memory.h"
#include "play/ui/ui.h"

enum { NAME_MOST_BYTES = 32 };

typedef struct {
    Words name;
    uint32_t players;
    bool open;
    uint32_t copies, copy; /* As in GloamListing. */
} MenuWorld;

/* Set the first two fields and zero the rest. */
typedef struct {
    GloamOptions options; /* Of the server to ask. */
    Words name;

    GloamClient *client;
    double time, ask_at;
    ARRAY(MenuWorld) worlds;
    uint32_t chosen; /* A world is one row, whichever of its copies this is. */
    Words trouble;   /* Why there is no list, or "". */
    bool play;       /* The choice has been made. */
    Canvas backdrop;
} Menu;

void menu_take(Menu *menu, const SDL_Event *event);
void menu_update(Menu *menu, double seconds);
void menu_draw(Menu *menu, Ui *ui);
/* A forest at dusk, over the whole canvas. */
void menu_draw_backdrop(Menu *menu, Canvas *canvas);
/* Stops asking for the list, until the next update. */
void menu_rest(Menu *menu);
void menu_free(Menu *menu);
