#include "play/paint/type.h"

#include <SDL_ttf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { LARGEST = 200, KEPT_LINES = 1024 };

/* Plain and bold. */
static const char *const known_fonts[][2] = {
    {"/usr/share/fonts/truetype/lato/Lato-Medium.ttf",
     "/usr/share/fonts/truetype/lato/Lato-Bold.ttf"},
    {"/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
     "/usr/share/fonts/truetype/noto/NotoSans-Bold.ttf"},
    {"/usr/share/fonts/noto/NotoSans-Regular.ttf", "/usr/share/fonts/noto/NotoSans-Bold.ttf"},
    {"/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf",
     "/usr/share/fonts/truetype/liberation/LiberationSans-Bold.ttf"},
    {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
     "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf"},
    {"/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
     "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans-Bold.ttf"},
    {"/usr/share/fonts/TTF/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans-Bold.ttf"},
};

typedef struct {
    TTF_Font *font;
    char *text;
    SDL_Surface *picture; /* NULL if it could not be drawn. */
} Line;

struct Type {
    const char *paths[2];
    TTF_Font *fonts[2][LARGEST + 1];
    Line lines[KEPT_LINES]; /* By their hash: a newcomer takes the place of the old. */
};

static bool opens(const char *path)
{
    TTF_Font *font = TTF_OpenFont(path, 16);
    if (font)
        TTF_CloseFont(font);
    return font != NULL;
}

Type *type_create(const char *wanted)
{
    if (TTF_Init() != 0) {
        fprintf(stderr, "gloam-play: cannot draw text: %s\n", TTF_GetError());
        return NULL;
    }
    Type *type = NEW(Type, 1);
    if (wanted && opens(wanted))
        type->paths[0] = type->paths[1] = wanted;
    for (size_t i = 0; i < COUNT_OF(known_fonts) && !wanted && !type->paths[0]; i++)
        if (opens(known_fonts[i][0])) {
            type->paths[0] = known_fonts[i][0];
            type->paths[1] = known_fonts[i][opens(known_fonts[i][1])];
        }
    if (type->paths[0])
        return type;
    if (wanted)
        fprintf(stderr, "gloam-play: cannot read the font `%s`: %s\n", wanted, TTF_GetError());
    else
        fputs("gloam-play: found no font. Install one (Debian: fonts-lato), or pass --font "
              "FILE.ttf\n",
              stderr);
    type_destroy(type);
    return NULL;
}

void type_destroy(Type *type)
{
    if (!type)
        return;
    for (int i = 0; i < KEPT_LINES; i++) {
        free(type->lines[i].text);
        SDL_FreeSurface(type->lines[i].picture);
    }
    for (int bold = 0; bold < 2; bold++)
        for (int size = 0; size <= LARGEST; size++)
            if (type->fonts[bold][size])
                TTF_CloseFont(type->fonts[bold][size]);
    free(type);
    TTF_Quit();
}

static TTF_Font *font_of(Type *type, Pen pen)
{
    int size = (int)clamp(pen.size + 0.5, 6, LARGEST);
    TTF_Font **font = &type->fonts[pen.bold][size];
    if (!*font && (*font = TTF_OpenFont(type->paths[pen.bold], size)))
        TTF_SetFontHinting(*font, TTF_HINTING_LIGHT);
    return *font;
}

static const SDL_Surface *picture_of(Type *type, Pen pen, const char *text)
{
    TTF_Font *font = font_of(type, pen);
    if (!font || !*text)
        return NULL;
    uint32_t hash = (uint32_t)pen.size * 2 + pen.bold;
    for (const char *at = text; *at; at++)
        hash = (hash ^ (uint8_t)*at) * 16777619U;
    Line *line = &type->lines[(hash >> 8) % KEPT_LINES];
    if (line->font != font || strcmp(line->text, text) != 0) {
        free(line->text);
        SDL_FreeSurface(line->picture);
        *line = (Line){font, memory_copy_text(text),
                       TTF_RenderUTF8_Blended(font, text, (SDL_Color){255, 255, 255, 255})};
    }
    return line->picture;
}

static void press(Canvas *canvas, const SDL_Surface *picture, int left, int top, Colour colour)
{
    uint32_t pixel = pixel_of(colour);
    for (int y = (int)most(-top, 0); y < picture->h && top + y < canvas->height; y++) {
        const uint32_t *row = (const uint32_t *)picture->pixels + (size_t)y * picture->pitch / 4;
        for (int x = (int)most(-left, 0); x < picture->w && left + x < canvas->width; x++)
            if (row[x] >> 24)
                pixel_cover(&canvas->pixels[(top + y) * canvas->width + left + x], pixel,
                            colour.alpha * (row[x] >> 24) / 255);
    }
}

double type_draw(Type *type, Canvas *canvas, Point at, Pen pen, const char *text)
{
    const SDL_Surface *picture = picture_of(type, pen, text);
    if (!picture)
        return 0;
    int left = floor_int(at.x - picture->w * (int)pen.align / 2.0),
        top = floor_int(at.y - picture->h / 2.0);
    for (int i = 0; i < 4 && pen.shadow; i++)
        press(canvas, picture, left + (i & 1 ? 1 : -1), top + (i & 2 ? 1 : 0),
              rgba(0x08080c, 0.6 * pen.colour.alpha * pen.colour.alpha));
    press(canvas, picture, left, top, pen.colour);
    return picture->w;
}

double type_width(Type *type, Pen pen, const char *text)
{
    const SDL_Surface *picture = picture_of(type, pen, text);
    return picture ? picture->w : 0;
}

int type_fit(Type *type, Pen pen, const char *text, double width)
{
    int size = (int)strlen(text), characters = 0, fits = 0;
    TTF_Font *font = font_of(type, pen);
    if (!font || type_width(type, pen, text) <= width)
        return size;
    TTF_MeasureUTF8(font, text, (int)width, NULL, &characters);
    do
        for (fits++; (text[fits] & 0xc0) == 0x80;)
            fits++;
    while (--characters > 0 && fits < size);
    for (int at = fits; at > 0 && fits < size; at--)
        if (text[at] == ' ')
            return at + 1;
    return fits;
}
