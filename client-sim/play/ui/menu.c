#include "play/ui/menu.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"

enum { ASK_EVERY_SECONDS = 3, MOST_ROWS = 4, ROW = 48, WIDTH = 360 };

static bool can_play(const Menu *menu)
{
    return menu->worlds.count && menu->name.text[0];
}

void menu_take(Menu *menu, const SDL_Event *event)
{
    SDL_Keycode key = event->type == SDL_KEYDOWN ? event->key.keysym.sym : SDLK_UNKNOWN;
    int wheel = event->type == SDL_MOUSEWHEEL ? event->wheel.y : 0;
    if (event->type == SDL_TEXTINPUT)
        typed_add(&menu->name, event->text.text, NAME_MOST_BYTES);
    else if (key == SDLK_BACKSPACE)
        typed_erase(&menu->name);
    else if ((key == SDLK_DOWN || wheel < 0) && menu->chosen + 1 < menu->worlds.count)
        menu->chosen++;
    else if ((key == SDLK_UP || wheel > 0) && menu->chosen)
        menu->chosen--;
    else if (key == SDLK_RETURN || key == SDLK_KP_ENTER)
        menu->play = can_play(menu);
}

static void read_list(Menu *menu)
{
    const GloamListing *listing;
    menu->worlds.count = 0;
    for (uint32_t i = 0; (listing = gloam_client_listing(menu->client, i)); i++)
        ARRAY_PUSH(menu->worlds,
                   (MenuWorld){words_of("%s", listing->name), listing->players, listing->open});
    if (menu->chosen >= menu->worlds.count)
        menu->chosen = 0;
    menu->trouble = (Words){0};
}

void menu_rest(Menu *menu)
{
    gloam_client_destroy(menu->client);
    menu->client = NULL;
}

void menu_update(Menu *menu, double seconds)
{
    menu->time += seconds;
    if (!menu->client && menu->time >= menu->ask_at) {
        GloamOptions options = menu->options;
        options.list_only = options.no_rejoin = true;
        menu->client = gloam_client_create(&options);
    }
    if (!menu->client)
        return;
    gloam_client_update(menu->client, clock_now_ms());
    for (const GloamEvent *event; (event = gloam_client_next_event(menu->client));) {
        if (event->type == GLOAM_EVENT_WORLDS) {
            read_list(menu);
        } else if (event->type == GLOAM_EVENT_CLOSED && event->reason != GLOAM_REASON_NONE) {
            if (!menu->trouble.text[0])
                fprintf(stderr, "gloam-play: cannot connect to %s: %s\n", menu->options.server,
                        event->text);
            menu->trouble = words_of("%s", event->text);
            menu->worlds.count = 0;
        }
    }
    if (gloam_client_status(menu->client) == GLOAM_STATUS_CLOSED) {
        menu_rest(menu);
        menu->ask_at = menu->time + ASK_EVERY_SECONDS;
    }
}

static void draw_worlds(Menu *menu, Ui *ui, Box row)
{
    uint32_t first = menu->chosen / MOST_ROWS * MOST_ROWS;
    if (menu->worlds.count > MOST_ROWS)
        ui_text(ui, point(row.x + WIDTH, row.y - 16), (Pen){13, rgb(INK_DIM), .align = ALIGN_RIGHT},
                words_of("%u of %u: scroll for more", menu->chosen + 1, menu->worlds.count).text);
    for (uint32_t i = first; i < menu->worlds.count && i < first + MOST_ROWS; i++, row.y += ROW) {
        const MenuWorld *world = &menu->worlds.items[i];
        Words crowd = !world->open     ? words_of("not open")
                      : world->players ? words_of("%u playing", world->players)
                                       : words_of("nobody here yet");
        if (ui_clicked(ui, row))
            menu->chosen = i;
        ui_box(ui, row, 6,
               i == menu->chosen ? rgba(INK_GOLD, 0.16)
                                 : rgba(INK, box_holds(row, ui->pointer) ? 0.11 : 0.05));
        if (i == menu->chosen)
            ui_frame(ui, row, 6, 1.5, rgb(INK_GOLD));
        ui_text(ui, point(row.x + 14, box_centre(row).y), (Pen){18, rgb(INK), .bold = true},
                words_title(world->name.text).text);
        ui_text(ui, point(row.x + WIDTH - 14, box_centre(row).y),
                (Pen){13, rgb(INK_DIM), .align = ALIGN_RIGHT}, crowd.text);
    }
}

static void draw_no_worlds(const Menu *menu, Ui *ui, Point at)
{
    if (!menu->trouble.text[0]) {
        ui_text(ui, at, (Pen){15, .colour = rgb(INK)}, "Asking the server…");
        return;
    }
    ui_text(ui, at, (Pen){19, rgb(INK_BAD), .bold = true}, "Cannot connect");
    at.y += 30;
    at.y += ui_paragraph(ui, at, WIDTH, (Pen){15, .colour = rgb(INK)}, menu->trouble.text) + 4;
    ui_paragraph(
        ui, at, WIDTH, (Pen){14, .colour = rgb(INK_DIM)},
        "Still trying. Start a server with deploy/run, or name another with --server HOST:PORT.");
}

void menu_draw(Menu *menu, Ui *ui)
{
    double list = clamp(menu->worlds.count, 3, MOST_ROWS) * ROW;
    Box panel = ui_middle(ui, WIDTH + 56, list + 216);
    panel.y += 70;
    Pen caption = {13, rgb(INK_DIM), .bold = true};
    double left = panel.x + 28;
    ui_text(ui, point(ui->width / 2, panel.y - 96),
            (Pen){92, rgb(0xfbeed2), ALIGN_CENTRE, .bold = true}, "G L O A M");
    ui_panel(ui, panel);
    ui_text(ui, point(left, panel.y + 28), caption,
            menu->options.guest ? "YOUR NAME, AS A GUEST" : "YOUR NAME");
    ui_field(ui, (Box){left, panel.y + 44, WIDTH, 42}, menu->name.text, "Type a name", menu->time);
    ui_text(ui, point(left, panel.y + 112), caption, "WORLD");
    if (menu->worlds.count)
        draw_worlds(menu, ui, (Box){left, panel.y + 128, WIDTH, ROW - 6});
    else
        draw_no_worlds(menu, ui, point(left, panel.y + 144));
    menu->play |= ui_button(ui, (Box){left, panel.y + list + 142, WIDTH, 48}, "Play",
                            can_play(menu) ? BUTTON_MAIN : BUTTON_OFF);
    ui_text(ui, point(ui->width / 2, ui->height - 20),
            (Pen){13, rgba(INK, 0.5), .align = ALIGN_CENTRE}, menu->options.server);
}

void menu_free(Menu *menu)
{
    menu_rest(menu);
    free(menu->worlds.items);
    canvas_free(&menu->backdrop);
}
