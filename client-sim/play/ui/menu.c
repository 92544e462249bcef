#include "play/ui/menu.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"

enum { ASK_EVERY_SECONDS = 3, MOST_ROWS = 4, ROW = 48, WIDTH = 360, ARROW = 26, PICKER = 150 };

static bool can_play(const Menu *menu)
{
    return menu->worlds.count && menu->name.text[0];
}

static uint32_t head_of(const Menu *menu, uint32_t index)
{
    return index - menu->worlds.items[index].copy;
}

static uint32_t next_head(const Menu *menu, uint32_t head)
{
    return head + 1 + menu->worlds.items[head].copies;
}

static void step_world(Menu *menu, int steps)
{
    for (; steps && menu->worlds.count; steps += steps < 0 ? 1 : -1) {
        uint32_t head = head_of(menu, menu->chosen);
        if (steps < 0 && head)
            menu->chosen = head_of(menu, head - 1);
        else if (steps > 0 && next_head(menu, head) < menu->worlds.count)
            menu->chosen = next_head(menu, head);
    }
}

/* It goes round, through the world itself, which leaves the choice to the server. */
static void step_copy(Menu *menu, int steps)
{
    if (!menu->worlds.count)
        return;
    uint32_t head = head_of(menu, menu->chosen);
    int choices = 1 + (int)menu->worlds.items[head].copies;
    menu->chosen =
        head + (uint32_t)(((int)(menu->chosen - head) + steps % choices + choices) % choices);
}

void menu_take(Menu *menu, const SDL_Event *event)
{
    SDL_Keycode key = event->type == SDL_KEYDOWN ? event->key.keysym.sym : SDLK_UNKNOWN;
    int wheel = event->type == SDL_MOUSEWHEEL ? event->wheel.y : 0;
    if (event->type == SDL_TEXTINPUT)
        typed_add(&menu->name, event->text.text, NAME_MOST_BYTES);
    else if (key == SDLK_BACKSPACE)
        typed_erase(&menu->name);
    else if (key == SDLK_DOWN || wheel < 0 || key == SDLK_PAGEDOWN)
        step_world(menu, key == SDLK_PAGEDOWN ? MOST_ROWS : 1);
    else if (key == SDLK_UP || wheel > 0 || key == SDLK_PAGEUP)
        step_world(menu, key == SDLK_PAGEUP ? -MOST_ROWS : -1);
    else if (key == SDLK_LEFT || key == SDLK_RIGHT)
        step_copy(menu,
                  (key == SDLK_LEFT ? -1 : 1) * (event->key.keysym.mod & KMOD_SHIFT ? 10 : 1));
    else if (key == SDLK_RETURN || key == SDLK_KP_ENTER)
        menu->play = can_play(menu);
}

static void read_list(Menu *menu)
{
    const GloamListing *listing;
    Words was =
        menu->chosen < menu->worlds.count ? menu->worlds.items[menu->chosen].name : (Words){0};
    menu->worlds.count = 0;
    for (uint32_t i = 0; (listing = gloam_client_listing(menu->client, i)); i++)
        ARRAY_PUSH(menu->worlds, (MenuWorld){words_of("%s", listing->name), listing->players,
                                             listing->open, listing->copies, listing->copy});
    for (uint32_t i = 0; i < menu->worlds.count; i++)
        if (strcmp(menu->worlds.items[i].name.text, was.text) == 0)
            menu->chosen = i;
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

static void draw_copy_picker(Menu *menu, Ui *ui, Box box, uint32_t copies)
{
    Pen pen = {13, rgb(INK), .align = ALIGN_CENTRE};
    uint32_t copy = menu->worlds.items[menu->chosen].copy;
    ui_text(ui, box_centre(box), pen,
            copy ? words_of("copy %u of %u", copy, copies).text : "your own copy");
    Box less = {box.x, box.y, ARROW, box.height};
    Box more = {box.x + box.width - ARROW, box.y, ARROW, box.height};
    pen = (Pen){22, rgb(INK_GOLD), ALIGN_CENTRE, .bold = true};
    ui_text(ui, box_centre(less), pen, "‹");
    ui_text(ui, box_centre(more), pen, "›");
    step_copy(menu, ui_clicked(ui, more) - ui_clicked(ui, less));
}

static void draw_world(Menu *menu, Ui *ui, Box row, uint32_t head)
{
    const MenuWorld *world = &menu->worlds.items[head];
    bool chosen = head == head_of(menu, menu->chosen);
    const MenuWorld *shown = chosen ? &menu->worlds.items[menu->chosen] : world;
    Words crowd = !shown->open ? words_of("not open")
                  : shown->players
                      ? words_of("%u playing%s", shown->players, shown->copies > 1 ? " in all" : "")
                      : words_of("nobody here yet");
    ui_box(ui, row, 6,
           chosen ? rgba(INK_GOLD, 0.16) : rgba(INK, box_holds(row, ui->pointer) ? 0.11 : 0.05));
    if (chosen)
        ui_frame(ui, row, 6, 1.5, rgb(INK_GOLD));
    double middle = box_centre(row).y, right = row.x + WIDTH - 14;
    bool several = world->copies > 1;
    ui_text(ui, point(row.x + 14, middle), (Pen){18, rgb(INK), .bold = true},
            words_title(world->name.text).text);
    Pen dim = {13, rgb(INK_DIM), .align = ALIGN_RIGHT};
    ui_text(ui, point(right, middle + (several ? 9 : 0)), dim, crowd.text);
    if (several && chosen)
        draw_copy_picker(menu, ui, (Box){right + 10 - PICKER, row.y, PICKER, row.height / 2 + 3},
                         world->copies);
    else if (several)
        ui_text(ui, point(right, middle - 9), dim, words_of("%u copies", world->copies).text);
    if (!chosen && ui_clicked(ui, row))
        menu->chosen = head;
}

/* How many rows come before the world at that index. */
static uint32_t rows_before(const Menu *menu, uint32_t index)
{
    uint32_t rows = 0;
    for (uint32_t head = 0; head < index; head = next_head(menu, head))
        rows++;
    return rows;
}

static void draw_worlds(Menu *menu, Ui *ui, Box row)
{
    uint32_t rows = rows_before(menu, menu->worlds.count);
    uint32_t chosen = rows_before(menu, head_of(menu, menu->chosen));
    if (rows > MOST_ROWS)
        ui_text(ui, point(row.x + WIDTH, row.y - 16), (Pen){13, rgb(INK_DIM), .align = ALIGN_RIGHT},
                words_of("%u of %u: scroll for more", chosen + 1, rows).text);
    for (uint32_t at = 0, head = 0; at < rows; at++, head = next_head(menu, head)) {
        if (at / MOST_ROWS != chosen / MOST_ROWS)
            continue;
        draw_world(menu, ui, row, head);
        row.y += ROW;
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
    double list = clamp(rows_before(menu, menu->worlds.count), 3, MOST_ROWS) * ROW;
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
