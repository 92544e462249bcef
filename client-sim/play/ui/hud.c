/* hud.c: what is always on show: bars, the gun, what is carried, the clock and notices. */
#include "play/game.h"

enum { EDGE = 16, SLOT = 48 };

static void bar(Ui *ui, Point left, const char *label, double share, double was, Colour colour)
{
    Box track = {left.x + 62, left.y - 6, 150, 12};
    ui_text(ui, left, (Pen){13, rgb(share < 0.2 ? INK_BAD : INK), .bold = true}, label);
    ui_box(ui, track, 6, rgba(0x000000, 0.55));
    ui_box(ui, (Box){track.x, track.y, track.width * clamp(was, 0, 1) - 1, track.height}, 6,
           rgba(INK, 0.8));
    track.width *= clamp(share, 0, 1);
    ui_box(ui, track, 6, colour);
    ui_box(ui, (Box){track.x + 4, track.y + 2, track.width - 8, 3}, 2, rgba(0xffffff, 0.25));
}

static void draw_bars(Game *game, Ui *ui, const GloamSelf *self, const GloamWorld *world)
{
    double height = world->hunger ? 86 : 62, full = most(self->max_health, 1);
    Box panel = {EDGE, ui->height - EDGE - height, 240, height};
    Point left = point(panel.x + 14, panel.y + 19);
    ui_panel(ui, panel);
    bar(ui, left, "Health", self->health / full, game->health_shown / full, rgb(0xdc4f48));
    bar(ui, point_shift(left, 0, 24), self->winded ? "Winded" : "Stamina", self->stamina, 0,
        rgb(self->winded ? 0x7a8490 : 0x58b8c4));
    if (world->hunger)
        bar(ui, point_shift(left, 0, 48), self->hunger >= 1 ? "Starving" : "Food", 1 - self->hunger,
            0, rgb(0xe2a23f));
}

static void draw_gun(Game *game, Ui *ui, const GloamSelf *self)
{
    const GloamItem *gun = gloam_client_item(game->client, self->gun);
    if (!gun)
        return;
    Box panel = {ui->width - EDGE - 190, ui->height - EDGE - 62, 190, 62};
    Style style = style_of_item(game->client, self->gun);
    int32_t carried = gloam_client_carried(game->client, gun->ammo),
            loaded = gun->magazine ? self->loaded : carried;
    ui_panel(ui, panel);
    ui_icon(ui, point(panel.x + 36, panel.y + 31), 42, &style);
    Point at = point(panel.x + 72, panel.y + (gun->magazine ? 22 : 31));
    if (self->reload_seconds > 0) {
        ui_text(ui, at, (Pen){16, rgb(INK_GOLD), .bold = true}, "Reloading");
        loaded = (int32_t)(gun->magazine *
                           clamp(1 - self->reload_seconds / most(gun->reload_seconds, 0.01), 0, 1));
    } else if (gun->ammo >= 0) {
        at.x += ui_text(ui, at, (Pen){24, rgb(loaded ? INK : INK_BAD), .bold = true},
                        words_of("%d", loaded).text);
        if (gun->magazine)
            ui_text(ui, point_shift(at, 6, 3), (Pen){15, .colour = rgb(INK_DIM)},
                    words_of("+ %d", carried > loaded ? carried - loaded : 0).text);
    }
    double pips = least(gun->magazine, 26), pitch = 104 / most(pips, 1);
    for (int i = 0; i < pips; i++)
        ui_box(ui, (Box){panel.x + 72 + i * pitch, panel.y + 41, pitch * 0.7, 9}, 2,
               i / pips * gun->magazine < loaded ? rgb(INK_GOLD) : rgba(INK, 0.15));
}

static void draw_slots(Game *game, Ui *ui, const GloamSelf *self)
{
    uint32_t count = self->stack_count < QUICK_SLOTS ? self->stack_count : QUICK_SLOTS;
    for (uint32_t i = 0; i < count; i++) {
        Box slot = {(ui->width - count * (SLOT + 6.0) + 6) / 2 + i * (SLOT + 6.0),
                    ui->height - EDGE - SLOT, SLOT, SLOT};
        const GloamItem *item = gloam_client_item(game->client, self->stacks[i].item);
        Style style = style_of_item(game->client, self->stacks[i].item);
        ui_panel(ui, slot);
        ui_icon(ui, box_centre(slot), 32, &style);
        if (self->stacks[i].count > 1)
            ui_text(ui, point(slot.x + SLOT - 4, slot.y + SLOT - 10),
                    (Pen){13, rgb(INK), ALIGN_RIGHT, .bold = true, .shadow = true},
                    words_of("%d", self->stacks[i].count).text);
        if (item && item->consumable)
            ui_key(ui, point(slot.x - 2, slot.y - 2), words_of("%u", i + 1).text);
    }
}

static void draw_clock(Game *game, Ui *ui, const GloamWorld *world)
{
    Words name = words_title(world->name);
    Pen dim = {12, .colour = rgb(INK_DIM)};
    double width = most(ui_text_width(ui, dim, name.text) + 70, 126), light = game->scene.daylight;
    Box panel = {ui->width - EDGE - width, EDGE, width, 54};
    Point dial = point(panel.x + 28, panel.y + 27);
    Colour sky = colour_blend(rgb(0x1c2648), rgb(0x6fb0dc), light);
    ui_panel(ui, panel);
    ui_disc(ui, dial, 18, sky);
    ui_disc(ui, dial, 9, rgb(light > 0.4 ? 0xffd76a : 0xe4e8f4));
    for (int ray = 0; ray < 8 && light > 0.4; ray++)
        ui_disc(ui, point_toward(dial, ray * TURN / 8, 13), 1.5, rgb(0xffe9a8));
    if (light <= 0.4)
        ui_disc(ui, point_shift(dial, 4.5, -3), 8, sky);
    int minutes = (int)(world->hour * 60);
    ui_text(ui, point(panel.x + 56, panel.y + 19), (Pen){19, rgb(INK), .bold = true},
            words_of("%02d:%02d", minutes / 60, minutes % 60).text);
    ui_text(ui, point(panel.x + 56, panel.y + 39), dim, name.text);
}

static void draw_saving(Game *game, Ui *ui, const GloamWorld *world)
{
    Pen pen = {14, rgb(INK_DIM), ALIGN_CENTRE, .bold = true};
    const char *text = "Saving…";
    if (!world->saving) {
        pen.colour = rgb(INK_BAD);
        text = "Not saving: what you do now may be lost";
    } else if (world->paused) {
        pen.colour = rgb(INK);
        text = "The world is paused";
    } else if (!game->deed) {
        pen.colour =
            rgba(INK_GOOD, game->saved_at > 0 ? ramp(3, 2, game->scene.time - game->saved_at) : 0);
        text = "Saved";
    }
    double width = ui_text_width(ui, pen, text) + 24;
    Box pill = {ui->width - EDGE - width, EDGE + 62, width, 26};
    ui_box(ui, pill, 13, rgba(0x14141d, 0.8 * pen.colour.alpha));
    ui_text(ui, box_centre(pill), pen, text);
}

/* The keys, for the first while; after that, only the one that leads to the rest. */
static void draw_hints(Game *game, Ui *ui)
{
    static const char *const hints[][2] = {{"F1", "Help"},
                                           {"WASD", "Walk"},
                                           {"Left click", "Shoot"},
                                           {"Right click", "Strike"},
                                           {"E", "Use, harvest"},
                                           {"Tab", "Pack, crafting"},
                                           {"M", "Map"}};
    int count = game->scene.time - game->entered_at < 25 && game->panel == PANEL_NONE
                    ? (int)COUNT_OF(hints)
                    : 1;
    if (count > 1)
        ui_panel(ui, (Box){EDGE, EDGE, 160, 27.0 * count + 14});
    for (int i = 0; i < count; i++) {
        Point at = point(EDGE + 10, EDGE + 20 + 27.0 * i);
        at.x += ui_key(ui, at, hints[i][0]) + 8;
        ui_text(ui, at, (Pen){14, rgb(INK), .shadow = true}, hints[i][1]);
    }
}

static void banner(Ui *ui, double y, const char *text, Colour colour)
{
    Pen pen = {16, colour_fade(colour, 0), ALIGN_CENTRE, .bold = true};
    if (!*text || colour.alpha <= 0)
        return;
    double width = least(ui_text_width(ui, pen, text), 560) + 32,
           height = ui_paragraph(ui, point(0, 0), 560, pen, text) + 12;
    pen.colour = colour;
    ui_box(ui, (Box){(ui->width - width) / 2, y - 17, width, height}, 17,
           rgba(0x14141d, 0.85 * colour.alpha));
    ui_paragraph(ui, point(ui->width / 2, y), 560, pen, text);
}

void hud_draw(Game *game, Ui *ui)
{
    const GloamSelf *self = gloam_client_self(game->client);
    const GloamWorld *world = gloam_client_world(game->client);
    if (self->hidden) {
        ui_veil(ui, rgba(0x05060c, 0.3));
        banner(ui, ui->height - 140, "You are hiding", rgb(INK));
    }
    if (self->held)
        banner(ui, ui->height - 140, "Something has hold of you", rgb(INK_BAD));
    draw_bars(game, ui, self, world);
    draw_gun(game, ui, self);
    draw_slots(game, ui, self);
    draw_clock(game, ui, world);
    draw_saving(game, ui, world);
    draw_hints(game, ui);
    banner(ui, EDGE + 17, game->objective.text, rgb(INK_GOLD));
    banner(ui, ui->height - 98, game->notice.words.text,
           rgba(game->notice.ink, ramp(2.6, 2, game->scene.time - game->notice.at)));
}
