/* chart.c: finding one's way: a map of the world, and marks for what is in sight but off screen. */
#include "play/game.h"

static Colour colour_of(Plot plot)
{
    static const uint32_t colours[] = {
        [FEATURE_NONE] = 0x6f9150,    [FEATURE_WATER] = 0x3f7f98, [FEATURE_TREE] = 0x2c4c34,
        [FEATURE_ROCK] = 0x74767a,    [FEATURE_HEDGE] = 0x234029, [FEATURE_MASONRY] = 0x34323c,
        [FEATURE_SHELVES] = 0x4a3220, [FEATURE_BUSH] = 0x517a3e,  [FEATURE_SANDBAGS] = 0xb8a578,
        [FEATURE_TABLE] = 0x7d5838};
    return rgb(plot.floor && plot.feature == FEATURE_NONE ? 0xb08e66 : colours[plot.feature]);
}

static void paint(Canvas *chart, const Survey *survey, int width, int height)
{
    canvas_resize(chart, width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            chart->pixels[y * width + x] = pixel_of(colour_of(
                survey_at(survey, x * survey->width / width, y * survey->height / height)));
}

static void pin(Ui *ui, Box map, double scale, Point at, const char *label, Colour colour)
{
    at = point(map.x + at.x * scale, map.y + at.y * scale);
    ui_disc(ui, at, 6.5, rgb(0x14141d));
    ui_disc(ui, at, 4.5, colour);
    ui_text(ui, point_shift(at, 0, -17),
            (Pen){14, colour, ALIGN_CENTRE, .bold = true, .shadow = true}, label);
}

void chart_draw(Game *game, Ui *ui)
{
    const Survey *survey = &game->scene.survey;
    double scale = least(800.0 / survey->width, 580.0 / survey->height);
    Box map = ui_middle(ui, survey->width * scale, survey->height * scale);
    map.y -= 30;
    int width = (int)most(map.width * ui->scale, 1), height = (int)most(map.height * ui->scale, 1);
    if (game->chart.width != width || game->chart.height != height)
        paint(&game->chart, survey, width, height);
    ui_panel(ui, box_grow(map, 12));
    canvas_copy(ui->canvas, &game->chart, (int)(map.x * ui->scale), (int)(map.y * ui->scale));
    pin(ui, map, scale, game->arrived, "", rgb(INK_GOLD));
    if (game->died_at > 0)
        pin(ui, map, scale, game->fell, "You fell here", rgb(INK_BAD));
    pin(ui, map, scale, game->scene.viewer, "You", rgb(0xffffff));
}

void chart_draw_marks(Game *game, Ui *ui)
{
    const Scene *scene = &game->scene;
    Box screen = {0, 0, ui->canvas->width, ui->canvas->height};
    double size = 8 * ui->scale;
    for (uint32_t i = 0; i < scene->cast.count; i++) {
        const Actor *actor = &scene->cast.items[i];
        Point at = camera_project(&scene->camera, actor->at, ATTACK_HEIGHT);
        if (!actor_is_alive(actor) || actor->alpha < 0.1 || box_holds(screen, at))
            continue;
        double angle = point_angle(scene->viewer, actor->at);
        Colour colour =
            actor->role == GLOAM_ROLE_PLAYER ? rgb(0xd5e8ff) : scene_mood_colour(actor->mood);
        at = point(clamp(at.x, 1.5 * size, screen.width - 1.5 * size),
                   clamp(at.y, 1.5 * size, screen.height - 1.5 * size));
        for (int edge = 1; edge >= 0; edge--) {
            double out = size + 2.5 * edge;
            Point corners[] = {point_toward(at, angle, out), point_toward(at, angle + 2.4, out),
                               point_toward(at, angle - 2.4, out)};
            canvas_polygon(ui->canvas, corners, 3,
                           colour_fade(edge ? rgb(0x14141d) : colour, 0.85 * actor->alpha));
        }
    }
}
