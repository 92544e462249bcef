#include "play/ui/ui.h"

#include <string.h>

#include "base/text.h"

static Point pixel_of_point(const Ui *ui, Point at)
{
    return point(at.x * ui->scale, at.y * ui->scale);
}

static Box pixels_of_box(const Ui *ui, Box box)
{
    return (Box){round(box.x * ui->scale), round(box.y * ui->scale), round(box.width * ui->scale),
                 round(box.height * ui->scale)};
}

static Pen scaled(const Ui *ui, Pen pen)
{
    pen.size *= ui->scale;
    return pen;
}

void ui_begin(Ui *ui, Canvas *canvas, Point pointer_pixel)
{
    ui->canvas = canvas;
    ui->scale = least((double)canvas->width / UI_WIDTH, (double)canvas->height / UI_HEIGHT);
    ui->width = canvas->width / ui->scale;
    ui->height = canvas->height / ui->scale;
    ui->pointer = point(pointer_pixel.x / ui->scale, pointer_pixel.y / ui->scale);
}

Box ui_middle(const Ui *ui, double width, double height)
{
    return (Box){(ui->width - width) / 2, (ui->height - height) / 2, width, height};
}

void ui_box(Ui *ui, Box box, double rounding, Colour colour)
{
    canvas_box(ui->canvas, pixels_of_box(ui, box), rounding * ui->scale, colour);
}

void ui_frame(Ui *ui, Box box, double rounding, double width, Colour colour)
{
    canvas_frame(ui->canvas, pixels_of_box(ui, box), rounding * ui->scale, width * ui->scale,
                 colour);
}

void ui_disc(Ui *ui, Point centre, double radius, Colour colour)
{
    canvas_disc(ui->canvas, pixel_of_point(ui, centre), radius * ui->scale, colour);
}

void ui_panel(Ui *ui, Box box)
{
    ui_box(ui, box, 10, rgba(0x14141d, box.height > 200 ? 0.95 : 0.8));
    ui_frame(ui, box, 10, 1, rgba(INK, 0.14));
}

void ui_veil(Ui *ui, Colour colour)
{
    ui_box(ui, (Box){-8, -8, ui->width + 16, ui->height + 16}, 0, colour);
}

double ui_text(Ui *ui, Point at, Pen pen, const char *text)
{
    return type_draw(ui->type, ui->canvas, pixel_of_point(ui, at), scaled(ui, pen), text) /
           ui->scale;
}

double ui_text_width(Ui *ui, Pen pen, const char *text)
{
    return type_width(ui->type, scaled(ui, pen), text) / ui->scale;
}

double ui_key(Ui *ui, Point left, const char *key)
{
    Pen pen = {12, rgb(0x1c1a22), ALIGN_CENTRE, .bold = true};
    Box cap = {left.x, left.y - 10, most(ui_text_width(ui, pen, key) + 12, 21), 19};
    ui_box(ui, (Box){cap.x, cap.y + 2, cap.width, cap.height}, 4, rgb(0x8a8274));
    ui_box(ui, cap, 4, rgb(0xe6dcc6));
    ui_text(ui, box_centre(cap), pen, key);
    return cap.width;
}

double ui_paragraph(Ui *ui, Point at, double width, Pen pen, const char *text)
{
    double height = 0;
    while (*text) {
        int size = type_fit(ui->type, scaled(ui, pen), text, width * ui->scale);
        if (pen.colour.alpha > 0)
            ui_text(ui, point_shift(at, 0, height), pen, words_of("%.*s", size, text).text);
        text += size;
        height += pen.size * 1.4;
    }
    return height;
}

bool ui_clicked(Ui *ui, Box box)
{
    if (!ui->clicked || !box_holds(box, ui->pointer))
        return false;
    ui->clicked = false;
    return true;
}

bool ui_button(Ui *ui, Box box, const char *label, ButtonLook look)
{
    bool hovered = look != BUTTON_OFF && box_holds(box, ui->pointer);
    Colour fill =
        look == BUTTON_MAIN ? rgb(INK_GOLD) : rgba(0x3a3a4a, look == BUTTON_OFF ? 0.35 : 1);
    Colour ink = look == BUTTON_MAIN ? rgb(0x241a0c) : rgba(INK, look == BUTTON_OFF ? 0.35 : 1);
    ui_box(ui, box, 6, colour_pale(fill, hovered ? 0.18 : 0));
    ui_text(ui, box_centre(box), (Pen){box.height > 34 ? 17 : 13, ink, ALIGN_CENTRE, .bold = true},
            label);
    return look != BUTTON_OFF && ui_clicked(ui, box);
}

void ui_field(Ui *ui, Box box, const char *text, const char *hint, double time)
{
    Pen pen = {least(box.height * 0.5, 18), rgb(INK), .align = ALIGN_LEFT};
    Point left = point(box.x + 12, box_centre(box).y);
    ui_box(ui, box, 6, rgba(0x08080e, 0.85));
    ui_frame(ui, box, 6, 1, rgba(INK_GOLD, 0.7));
    while (*text && ui_text_width(ui, pen, text) > box.width - 28)
        text += type_fit(ui->type, scaled(ui, pen), text, 20);
    double width = ui_text(ui, left, pen, text);
    pen.colour = rgba(INK_DIM, 0.7);
    if (!*text)
        ui_text(ui, point_shift(left, 5, 0), pen, hint);
    if (fraction(time) < 0.6)
        ui_box(ui, (Box){left.x + width + 1, left.y - 10, 2, 20}, 0, rgb(INK_GOLD));
}

void typed_add(Words *typed, const char *text, int most_bytes)
{
    for (size_t size; *text; text += size) {
        for (size = 1; (text[size] & 0xc0) == 0x80;)
            size++;
        if (strlen(typed->text) + size > (size_t)most_bytes)
            return;
        if (text_is_printable(text, size))
            strncat(typed->text, text, size);
    }
}

void typed_erase(Words *typed)
{
    size_t size = strlen(typed->text);
    while (size && (typed->text[--size] & 0xc0) == 0x80)
        continue;
    typed->text[size] = 0;
}
