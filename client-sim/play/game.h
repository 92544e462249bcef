/* game.h: one stay in one world: the client, the picture of it, and what is shown over that. */
#pragma once
#include <SDL.h>

#include "play/scene/scene.h"
#include "play/ui/ui.h"

typedef enum { PANEL_NONE, PANEL_PACK, PANEL_MAP, PANEL_CHAT, PANEL_HELP, PANEL_PAUSE } Panel;
typedef enum { EXIT_NOWHERE, EXIT_TO_MENU, EXIT_TO_RETRY, EXIT_TO_DESKTOP } Exit;

enum { CHAT_LINES = 8, QUICK_SLOTS = 9 };

typedef struct {
    Words words;
    uint32_t ink;
    double at; /* The scene's time. */
} Remark;

/* What the use key would do now. */
typedef struct {
    uint32_t target; /* 0 for nothing. */
    int32_t action;
    Words label;
} Reach;

typedef struct {
    GloamClient *client;
    Words server, name;
    Words world;        /* As it was asked for. */
    Words password;     /* Being typed, for another try. */
    bool password_only; /* It gave a password and no token. */
    Scene scene;
    bool entered;  /* It has been in the world, so there is a scene to show. */
    Words trouble; /* Why it is not playing, or "". */
    int32_t reason;

    Panel panel;
    Exit exit;
    Words draft, objective, killer;
    Remark chat[CHAT_LINES], notice; /* The newest line is the last. */
    ARRAY(GloamStack) carried;       /* As of the last change, to tell what was gained. */
    bool counted;
    int pack_row, recipe_row; /* The first that are shown. */
    Reach reach;
    Canvas chart;
    Point arrived, fell; /* Where the player joined, and last died. */
    uint64_t deed;       /* The last action that moved items. */
    double saved_at, entered_at, died_at, health_shown;
    bool shooting, striking, using; /* Their buttons are down. */
    double attack_at, use_at;       /* When a button that is held down next repeats. */
} Game;

/* Starts to join. */
Game *game_create(const GloamOptions *options);
void game_destroy(Game *game); /* Accepts NULL. */
/* `pointer` is in the canvas's pixels. */
void game_update(Game *game, const Canvas *canvas, Point pointer, double seconds);
void game_draw(Game *game, Ui *ui);
void game_notify(Game *game, const char *text, uint32_t ink);
/* True while the pointer aims a weapon. */
bool game_is_aiming(const Game *game);

/* controls.c */
void controls_take(Game *game, const SDL_Event *event);
void controls_steer(Game *game);
void controls_act(Game *game, int32_t action, uint32_t target, int32_t item);
/* reach.c */
Reach reach_find(const GloamClient *client);
/* The nearest entity within reach that has the role, or the kind if that is not -1; or NULL. */
const GloamEntity *reach_nearest(const GloamClient *client, int32_t role, int32_t kind);

/* In ui/. The first three need a client that is playing. */
void hud_draw(Game *game, Ui *ui);
void prompt_draw(Game *game, Ui *ui);
void pack_draw(Game *game, Ui *ui);
void chart_draw(Game *game, Ui *ui);
void chart_draw_marks(Game *game, Ui *ui);
void chat_draw(Game *game, Ui *ui);
void overlays_draw(Game *game, Ui *ui);
bool password_is_wanted(const Game *game);
void password_take(Game *game, const SDL_Event *event);
void password_draw(Game *game, Ui *ui);
