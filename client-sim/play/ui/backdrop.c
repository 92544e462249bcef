/* backdrop.c: the picture behind the menu. */
#include "play/ui/menu.h"

enum { RIDGES = 4 };

static void paint_sky(Canvas *canvas)
{
    double height = canvas->height;
    for (int y = 0; y < canvas->height; y++) {
        Colour sky = colour_blend(rgb(0x11142e), rgb(0x53396a), ramp(-0.1, 0.45, y / height));
        sky = colour_blend(sky, rgb(0xe8895a), ramp(0.25, 0.68, y / height));
        for (int x = 0; x < canvas->width; x++)
            canvas->pixels[y * canvas->width + x] =
                pixel_of(colour_shade(sky, 0.99 + 0.02 * chance_at(x, y, 1)));
    }
    for (int star = 0; star < 140; star++) {
        double down = chance_at(star, 1, 2) * 0.4;
        canvas_disc(canvas, point(chance_at(star, 0, 2) * canvas->width, down * height),
                    height * (0.0005 + 0.0012 * chance_at(star, 2, 2)),
                    rgba(0xffffff, 0.9 - down * 2));
    }
    Point moon = point(canvas->width * 0.82, height * 0.22);
    canvas_glow(canvas, moon, height * 0.25, rgba(0xf0e0c0, 0.35));
    canvas_disc(canvas, moon, height * 0.045, rgb(0xf8eed6));
}

static void paint_ridge(Canvas *canvas, int ridge)
{
    double near = ridge / (RIDGES - 1.0), height = canvas->height,
           tall = height * (0.06 + 0.2 * near * near);
    Colour colour = colour_blend(rgb(0x7a4c68), rgb(0x0c0e1a), pow(near, 0.6));
    for (int x = 0; x < canvas->width; x++) {
        double ground =
            height * (0.58 + 0.26 * near + 0.09 * noise_at(x / height * 2, ridge * 3, 3));
        for (int y = (int)ground; y < canvas->height; y++)
            canvas->pixels[y * canvas->width + x] = pixel_of(colour);
        if (x % (int)most(tall * 0.2, 2) || chance_at(x, ridge, 4) < 0.25)
            continue;
        double size = tall * (0.6 + 0.6 * chance_at(x, ridge, 5));
        for (int tier = 0; tier < 5; tier++) {
            double hem = ground + size * (0.1 - tier * 0.17), half = size * (0.24 - tier * 0.04);
            canvas_polygon(canvas,
                           (Point[]){{x, hem - size * 0.36}, {x - half, hem}, {x + half, hem}}, 3,
                           colour);
        }
    }
}

static void draw_watchers(Canvas *canvas, double time)
{
    static const Point lairs[] = {{0.12, 0.9}, {0.24, 0.94}, {0.86, 0.92}};
    for (int i = 0; i < (int)COUNT_OF(lairs); i++) {
        double open = ramp(0.1, 0.4, sin(time * 0.5 + i * 2.2 + 0.6)), height = canvas->height;
        for (int eye = 0; eye < 2; eye++) {
            Point at = point(lairs[i].x * canvas->width + eye * height * 0.02, lairs[i].y * height);
            canvas_glow(canvas, at, height * 0.02, rgba(0xffc531, 0.5 * open));
            canvas_oval(canvas, at, height * 0.005, height * 0.0035 * open, 0, rgb(0xffd870));
        }
    }
}

void menu_draw_backdrop(Menu *menu, Canvas *canvas)
{
    Canvas *backdrop = &menu->backdrop;
    if (backdrop->width != canvas->width || backdrop->height != canvas->height) {
        canvas_resize(backdrop, canvas->width, canvas->height);
        paint_sky(backdrop);
        for (int ridge = 0; ridge < RIDGES; ridge++)
            paint_ridge(backdrop, ridge);
    }
    canvas_copy(canvas, backdrop, 0, 0);
    draw_watchers(canvas, menu->time);
}
