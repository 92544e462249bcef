/* password.c: the question that a server with a password brings up. */
#include "play/game.h"

enum { PASSWORD_MOST_BYTES = 256, WIDTH = 400 };

bool password_is_wanted(const Game *game)
{
    return gloam_client_status(game->client) == GLOAM_STATUS_CLOSED &&
           (game->reason == GLOAM_REASON_NEEDS_PASSWORD ||
            (game->reason == GLOAM_REASON_DENIED && game->password_only));
}

void password_take(Game *game, const SDL_Event *event)
{
    SDL_Keycode key = event->type == SDL_KEYDOWN ? event->key.keysym.sym : SDLK_UNKNOWN;
    if (event->type == SDL_TEXTINPUT) {
        typed_add(&game->password, event->text.text, PASSWORD_MOST_BYTES);
    } else if (key == SDLK_v && event->key.keysym.mod & KMOD_CTRL) {
        char *pasted = SDL_GetClipboardText();
        typed_add(&game->password, pasted, PASSWORD_MOST_BYTES);
        SDL_free(pasted);
    } else if (key == SDLK_BACKSPACE) {
        typed_erase(&game->password);
    } else if (key == SDLK_ESCAPE) {
        game->exit = EXIT_TO_MENU;
    } else if ((key == SDLK_RETURN || key == SDLK_KP_ENTER) && game->password.text[0]) {
        game->exit = EXIT_TO_RETRY;
    }
}

static Words masked(const char *text)
{
    Words dots = {0};
    for (; *text; text++)
        if ((*text & 0xc0) != 0x80)
            typed_add(&dots, "•", sizeof dots.text - 1);
    return dots;
}

void password_draw(Game *game, Ui *ui)
{
    bool wrong = game->reason == GLOAM_REASON_DENIED, typed = game->password.text[0];
    Box panel = ui_middle(ui, WIDTH + 60, 290);
    Point at = point(ui->width / 2, panel.y + 44);
    if (game->entered)
        ui_veil(ui, rgba(0x05060c, 0.5));
    ui_panel(ui, panel);
    ui_text(ui, at, (Pen){26, rgb(INK_GOLD), ALIGN_CENTRE, .bold = true}, "Password");
    ui_text(ui, point_shift(at, 0, 42),
            (Pen){16, rgb(wrong ? INK_BAD : INK), ALIGN_CENTRE, .bold = wrong}, game->trouble.text);
    ui_field(ui, (Box){panel.x + 30, at.y + 70, WIDTH, 42}, masked(game->password.text).text,
             "Type the password", game->scene.time);
    ui_text(ui, point_shift(at, 0, 134), (Pen){13, rgb(INK_DIM), .align = ALIGN_CENTRE},
            "It is sent unencrypted. Never type one that guards anything else.");
    if (ui_button(ui, (Box){at.x - 170, at.y + 172, 160, 42}, "Join",
                  typed ? BUTTON_MAIN : BUTTON_OFF))
        game->exit = EXIT_TO_RETRY;
    if (ui_button(ui, (Box){at.x + 10, at.y + 172, 160, 42}, "Back", BUTTON_PLAIN))
        game->exit = EXIT_TO_MENU;
}
