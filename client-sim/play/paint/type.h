/* type.h: text, in a font of the system's. */
#pragma once
#include "play/paint/canvas.h"

typedef struct Type Type;

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct {
    double size; /* Pixels. */
    Colour colour;
    Align align;
    bool bold, shadow;
} Pen;

/* Uses the file `wanted`, or with NULL the first well-known font that is installed. Returns NULL
 * after saying why on standard error. */
Type *type_create(const char *wanted);
void type_destroy(Type *type); /* Accepts NULL. */

/* One line of UTF-8, with its middle at the height of `at`. Both return its width. */
double type_draw(Type *type, Canvas *canvas, Point at, Pen pen, const char *text);
double type_width(Type *type, Pen pen, const char *text);
/* How many bytes of the text make a line no wider than `width`: whole words if it can, and at
 * least one character. */
int type_fit(Type *type, Pen pen, const char *text, double width);
