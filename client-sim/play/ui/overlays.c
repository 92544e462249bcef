/* overlays.c: whatever covers the game: help, the pause menu, death and a connection in trouble. */
#include "play/game.h"

static void draw_help(Ui *ui)
{
    static const char *const keys[][2] = {{"WASD", "Walk"},
                                          {"Shift", "Sprint: fast, loud and tiring"},
                                          {"Ctrl or C", "Sneak: slow and silent"},
                                          {"Left click", "Shoot at the pointer"},
                                          {"Right click or Space", "Strike"},
                                          {"R", "Reload"},
                                          {"E", "Harvest, open a door, hide"},
                                          {"Tab", "Pack and crafting"},
                                          {"1 to 9", "Eat or use what is in that slot"},
                                          {"M", "Map"},
                                          {"Enter", "Chat"},
                                          {"Wheel", "Zoom"},
                                          {"F11", "Full screen"},
                                          {"Esc", "Menu"}};
    static const char *const advice[] = {
        "Kill an animal and harvest it. The pack shows what you can make of it, and where.",
        "Walls and trees block sight, and sound carries round them. Rings mark what you hear.",
        "A red arc means that a blow is coming. Get clear before it fills.",
        "Sneak right behind low cover to stay unseen. Hide only when nothing is watching."};
    static const char *const moods[] = {"Calm", "Suspicious", "Hostile"};
    Box panel = ui_middle(ui, 820, 516);
    Pen heading = {21, rgb(INK_GOLD), .bold = true}, plain = {15, .colour = rgb(INK)};
    ui_veil(ui, rgba(0x05060c, 0.4));
    ui_panel(ui, panel);
    Point at = point(panel.x + 30, panel.y + 36);
    ui_text(ui, at, heading, "Keys");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        Point row = point_shift(at, 0, 42 + 31.0 * (double)i);
        ui_key(ui, row, keys[i][0]);
        ui_text(ui, point_shift(row, 148, 0), plain, keys[i][1]);
    }
    at.x += 430;
    ui_text(ui, at, heading, "Staying alive");
    at.y += 42;
    for (size_t i = 0; i < COUNT_OF(advice); i++)
        at.y += ui_paragraph(ui, at, 330, plain, advice[i]) + 14;
    ui_text(ui, point_shift(at, 0, 14), heading, "Watch their eyes");
    for (int mood = 0; mood < 3; mood++) {
        Point row = point_shift(at, 6, 52 + 28.0 * mood);
        ui_disc(ui, row, 4, scene_mood_colour(mood));
        ui_disc(ui, point_shift(row, 13, 0), 4, scene_mood_colour(mood));
        ui_text(ui, point_shift(row, 32, 0), plain, moods[mood]);
    }
}

static void draw_pause(Game *game, Ui *ui)
{
    Box panel = ui_middle(ui, 320, 310), button = {panel.x + 30, panel.y + 30, 260, 44};
    ui_veil(ui, rgba(0x05060c, 0.4));
    ui_panel(ui, panel);
    if (ui_button(ui, button, "Back to the game", BUTTON_MAIN))
        game->panel = PANEL_NONE;
    button.y += 56;
    if (ui_button(ui, button, "Help", BUTTON_PLAIN))
        game->panel = PANEL_HELP;
    button.y += 56;
    if (ui_button(ui, button, "Change world", BUTTON_PLAIN))
        game->exit = EXIT_TO_MENU;
    button.y += 56;
    if (ui_button(ui, button, "Quit", BUTTON_PLAIN))
        game->exit = EXIT_TO_DESKTOP;
    ui_text(ui, point(ui->width / 2, button.y + 78), (Pen){14, rgb(INK_DIM), .align = ALIGN_CENTRE},
            "The world does not pause.");
}

static void draw_death(Game *game, Ui *ui, const GloamSelf *self)
{
    double shown = ramp(0, 1.2, game->scene.time - game->died_at);
    Point at = point(ui->width / 2, ui->height * 0.22);
    Pen pen = {18, rgba(INK, shown), ALIGN_CENTRE, .shadow = true};
    ui_veil(ui, rgba(0x12060a, 0.55 * shown));
    ui_text(ui, at, (Pen){60, rgba(0xf06a5c, shown), ALIGN_CENTRE, .bold = true, .shadow = true},
            "You died");
    if (game->killer.text[0])
        ui_text(ui, point_shift(at, 0, 54), pen, words_of("Killed by %s", game->killer.text).text);
    at.y = ui->height * 0.7;
    ui_text(ui, at, pen, "What you gathered lies where you fell.");
    bool waiting = self->respawn_seconds > 0;
    Words label = waiting ? words_of("Rise again in %.0f", ceil(self->respawn_seconds))
                          : words_of("Rise again (Space)");
    if (ui_button(ui, (Box){at.x - 120, at.y + 30, 240, 46}, label.text,
                  waiting ? BUTTON_OFF : BUTTON_MAIN))
        controls_act(game, GLOAM_ACTION_RESPAWN, 0, -1);
}

static const char *advice_on(int32_t reason)
{
    switch (reason) {
    case GLOAM_REASON_SILENCE:
        return "Check that the server is running at that address, and that UDP can reach it.";
    case GLOAM_REASON_NAME_TAKEN:
        return "Go back and choose another name.";
    case GLOAM_REASON_NO_SUCH_WORLD:
        return "Go back to see which worlds it has.";
    case GLOAM_REASON_NEEDS_TOKEN:
        return "Get one from whoever runs it, and start gloam-play with it in GLOAM_ENTRY_TOKEN.";
    default:
        return "";
    }
}

static void draw_connection(Game *game, Ui *ui)
{
    bool closed = gloam_client_status(game->client) == GLOAM_STATUS_CLOSED,
         troubled = game->trouble.text[0];
    const char *title = closed          ? (game->entered ? "Disconnected" : "Cannot join")
                        : game->entered ? "Connection lost: rejoining"
                        : troubled      ? "Cannot connect"
                                        : "Joining";
    Box panel = ui_middle(ui, 600, 270);
    Point at = point(ui->width / 2, panel.y + 44);
    if (game->entered)
        ui_veil(ui, rgba(0x05060c, 0.5));
    ui_panel(ui, panel);
    ui_text(ui, at, (Pen){26, rgb(troubled ? INK_BAD : INK_GOLD), ALIGN_CENTRE, .bold = true},
            title);
    at.y += 44;
    at.y += 6 + ui_paragraph(ui, at, 540, (Pen){16, rgb(INK), .align = ALIGN_CENTRE},
                             troubled ? game->trouble.text : game->server.text);
    ui_paragraph(ui, at, 540, (Pen){14, rgb(INK_DIM), .align = ALIGN_CENTRE},
                 advice_on(game->reason));
    at.y = panel.y + panel.height - 100;
    if (!closed && troubled)
        ui_text(ui, point_shift(at, 0, -6), (Pen){14, rgb(INK_DIM), .align = ALIGN_CENTRE},
                "Still trying");
    for (int dot = -1; dot <= 1 && !closed; dot++)
        ui_disc(ui, point_shift(at, dot * 16.0, 16), 4,
                rgba(INK, 0.55 + 0.4 * sin(game->scene.time * 5 - dot)));
    if (ui_button(ui, (Box){at.x - 170, at.y + 36, 160, 42}, "Back", BUTTON_MAIN))
        game->exit = EXIT_TO_MENU;
    if (ui_button(ui, (Box){at.x + 10, at.y + 36, 160, 42}, "Quit", BUTTON_PLAIN))
        game->exit = EXIT_TO_DESKTOP;
}

static void draw_sights(Ui *ui)
{
    for (int coat = 0; coat < 2; coat++) {
        Colour colour = coat ? rgb(0xfff6e0) : rgba(0x0c0c10, 0.6);
        Point centre = point(ui->pointer.x * ui->scale, ui->pointer.y * ui->scale);
        for (int arm = 0; arm < 4; arm++)
            canvas_line(ui->canvas, point_toward(centre, arm * TURN / 4, 5 * ui->scale),
                        point_toward(centre, arm * TURN / 4, 10 * ui->scale),
                        (coat ? 2 : 4) * ui->scale, colour);
    }
}

void overlays_draw(Game *game, Ui *ui)
{
    const GloamSelf *self = gloam_client_self(game->client);
    if (password_is_wanted(game))
        password_draw(game, ui);
    else if (!self)
        draw_connection(game, ui);
    else if (game->panel == PANEL_HELP)
        draw_help(ui);
    else if (game->panel == PANEL_PAUSE)
        draw_pause(game, ui);
    else if (self->dead)
        draw_death(game, ui, self);
    else if (game_is_aiming(game))
        draw_sights(ui);
}
