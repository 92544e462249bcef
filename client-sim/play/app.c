#include "play/app.h"

#include "base/clock.h"
#include "base/options.h"
#include "base/secret.h"
#include "play/game.h"
#include "play/identity.h"
#include "play/ui/menu.h"
#include "play/window.h"

/* A little over 60 a second, so that a display's own pace decides where there is one. */
enum { FRAME_NS = 15000000 };

typedef struct {
    Window window;
    Ui ui;
    Menu menu;
    Game *game;    /* NULL in the menu. */
    Text password; /* It is kept until the program ends, and never written down. */
    Text token;
    bool quit;
} App;

static bool read_secret(const char *variable, Text *value)
{
    Text error = {0};
    text_clear(value);
    bool fine = secret_from_environment(variable, value, &error);
    if (!fine)
        fprintf(stderr, "gloam-play: %s\n", text_get(&error));
    text_free(&error);
    return fine;
}

/* A token is good for one join, so a launcher may have put a fresh one in its file. */
static void join(App *app, const char *world)
{
    GloamOptions options = app->menu.options;
    read_secret("GLOAM_ENTRY_TOKEN", &app->token);
    options.token = text_get(&app->token);
    options.password = text_get(&app->password);
    options.world = world;
    options.name = app->menu.name.text;
    menu_rest(&app->menu);
    app->menu.play = false;
    app->game = game_create(&options);
}

static void take_events(App *app)
{
    app->ui.clicked = false;
    /* A click ends the batch, so that it is taken where the pointer was. */
    for (SDL_Event event; !app->ui.clicked && SDL_PollEvent(&event);) {
        bool aiming = app->game && game_is_aiming(app->game);
        if (event.type == SDL_QUIT)
            app->quit = true;
        else if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_F11 && !event.key.repeat)
            window_toggle_full_screen(&app->window);
        else if (app->game && password_is_wanted(app->game))
            password_take(app->game, &event);
        else if (app->game)
            controls_take(app->game, &event);
        else
            menu_take(&app->menu, &event);
        app->ui.clicked =
            !aiming && event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT;
    }
}

static void play_frame(App *app, double seconds)
{
    Game *game = app->game;
    bool was_in = game->entered;
    game_update(game, &app->window.canvas, window_pointer(&app->window), seconds);
    if (game->entered && !was_in && !app->menu.options.guest)
        identity_remember(game->name.text);
    if (!game->entered)
        menu_draw_backdrop(&app->menu, &app->window.canvas);
    game_draw(game, &app->ui);
    app->quit |= game->exit == EXIT_TO_DESKTOP;
    if (game->exit == EXIT_TO_MENU) {
        game_destroy(game);
        app->game = NULL;
    } else if (game->exit == EXIT_TO_RETRY) {
        text_clear(&app->password);
        text_add(&app->password, "%s", game->password.text);
        join(app, game->world.text);
        game_destroy(game);
    }
}

static void menu_frame(App *app, double seconds)
{
    Menu *menu = &app->menu;
    menu_update(menu, seconds);
    menu_draw_backdrop(menu, &app->window.canvas);
    menu_draw(menu, &app->ui);
    if (menu->play && menu->worlds.count)
        join(app, menu->worlds.items[menu->chosen].name.text);
    menu->play = false;
}

static void loop(App *app)
{
    uint64_t last_ns = clock_now_ns();
    while (!app->quit) {
        uint64_t now_ns = clock_now_ns();
        double seconds = clamp((double)(now_ns - last_ns) / 1e9, 1e-4, 0.5);
        last_ns = now_ns;
        take_events(app);
        window_fit(&app->window);
        ui_begin(&app->ui, &app->window.canvas, window_pointer(&app->window));
        (app->game ? play_frame : menu_frame)(app, seconds);
        SDL_ShowCursor(!app->game || !game_is_aiming(app->game));
        window_show(&app->window);
        uint64_t spent_ns = clock_now_ns() - now_ns;
        if (spent_ns < FRAME_NS)
            SDL_Delay((Uint32)((FRAME_NS - spent_ns) / 1000000));
    }
}

int app_run(const GloamOptions *options, const char *font)
{
    App app = {.menu.options = *options};
    int status = EXIT_BAD_INPUT;
    typed_add(&app.menu.name, options->name ? options->name : identity_name().text,
              NAME_MOST_BYTES);
    if (read_secret("GLOAM_ENTRY_PASSWORD", &app.password) &&
        read_secret("GLOAM_ENTRY_TOKEN", &app.token) && (app.ui.type = type_create(font)) &&
        window_open(&app.window)) {
        if (options->world && app.menu.name.text[0])
            join(&app, options->world);
        loop(&app);
        const Words *trouble = app.game ? &app.game->trouble : &app.menu.trouble;
        status = trouble->text[0] ? EXIT_CHECK_FAILED : EXIT_FINE;
    }
    game_destroy(app.game);
    text_free(&app.password);
    text_free(&app.token);
    menu_free(&app.menu);
    type_destroy(app.ui.type);
    window_close(&app.window);
    return status;
}
