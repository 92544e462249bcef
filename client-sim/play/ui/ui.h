/* ui.h: panels, labels and buttons, drawn anew each frame. Sizes are in points: the window is at
 * least UI_WIDTH by UI_HEIGHT of them, whatever its pixels. */
#pragma once
#include "play/paint/type.h"
#include "play/scene/style.h"
#include "play/ui/words.h"

enum { UI_WIDTH = 1100, UI_HEIGHT = 720 };
enum {
    INK = 0xf1e9d8,
    INK_DIM = 0xa9a6a8,
    INK_GOLD = 0xf2bd5e,
    INK_BAD = 0xff7d6e,
    INK_GOOD = 0x9bdc8c
};

typedef struct {
    Canvas *canvas;
    Type *type;
    double scale; /* Pixels a point. */
    double width, height;
    Point pointer;
    bool clicked; /* In this frame, and not yet taken by a button. */
} Ui;

void ui_begin(Ui *ui, Canvas *canvas, Point pointer_pixel);
Box ui_middle(const Ui *ui, double width, double height);

void ui_box(Ui *ui, Box box, double rounding, Colour colour);
void ui_frame(Ui *ui, Box box, double rounding, double width, Colour colour);
void ui_disc(Ui *ui, Point centre, double radius, Colour colour);
void ui_panel(Ui *ui, Box box);
void ui_veil(Ui *ui, Colour colour);
/* These return the width that they took. */
double ui_text(Ui *ui, Point at, Pen pen, const char *text);
double ui_text_width(Ui *ui, Pen pen, const char *text);
double ui_key(Ui *ui, Point left, const char *key);
/* Breaks the text into lines, of which `at` places the first, and returns their height. A pen with
 * no alpha only measures. */
double ui_paragraph(Ui *ui, Point at, double width, Pen pen, const char *text);

/* True when the box was clicked. */
bool ui_clicked(Ui *ui, Box box);
typedef enum { BUTTON_PLAIN, BUTTON_MAIN, BUTTON_OFF } ButtonLook;
bool ui_button(Ui *ui, Box box, const char *label, ButtonLook look);
/* The text being typed, with its end in view and a blinking caret. */
void ui_field(Ui *ui, Box box, const char *text, const char *hint, double time);
/* An item's picture, `size` points across. */
void ui_icon(Ui *ui, Point centre, double size, const Style *style);

/* Adds as many whole, printable characters as keep it within `most_bytes`. */
void typed_add(Words *typed, const char *text, int most_bytes);
void typed_erase(Words *typed);
