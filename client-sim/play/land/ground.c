#include "play/land/ground.h"

/* Painting the whole first view at once would keep a new connection waiting. */
enum { TILES_A_FRAME = 3 };

static int tile_of(int cell)
{
    return floor_int((double)cell / TILE_CELLS);
}

static void paint(Tile *tile, const Survey *survey, int x, int y, int scale)
{
    int side = TILE_CELLS * scale;
    Camera camera = {scale, x * side, y * side, side, side};
    canvas_resize(&tile->picture, side, side);
    tile->x = x;
    tile->y = y;
    surface_paint(survey, &tile->picture, &camera);
    clutter_paint(survey, &tile->picture, &camera);
}

static void draw_ripples(const Survey *survey, Canvas *canvas, const Camera *camera, double time)
{
    CellRange view = camera_cells(camera, 0);
    for (int y = view.top; y <= view.bottom; y++)
        for (int x = view.left; x <= view.right; x++) {
            if (!survey_is(survey, x, y, FEATURE_WATER) ||
                !survey_is(survey, x + 1, y, FEATURE_WATER))
                continue;
            double age = time * 0.35 + chance_at(x, y, 4) * 2,
                   swell = sin(fraction(age / 2) * TURN);
            if (swell <= 0)
                continue;
            int wave = (int)(age / 2);
            Point at = point(x + 0.55 + fraction(age / 2) * 0.8 + chance_at(x, y, wave) * 0.4,
                             y + 0.3 + chance_at(y, x, wave) * 0.4);
            Point pixel = camera_project(camera, at, 0);
            canvas_oval(canvas, pixel, camera->scale * (0.12 + 0.22 * swell), camera->scale * 0.04,
                        0.5, rgba(0xd8f2f0, 0.5 * swell));
        }
}

static void forget_distant(Ground *ground, CellRange kept)
{
    for (int row = 0; row < GROUND_TILES; row++)
        for (Tile *tile = ground->tiles[row]; tile < ground->tiles[row] + GROUND_TILES; tile++)
            if (tile->x < kept.left - 1 || tile->x > kept.right + 1 || tile->y < kept.top - 1 ||
                tile->y > kept.bottom + 1)
                canvas_free(&tile->picture);
}

bool ground_draw(Ground *ground, const Survey *survey, Canvas *canvas, const Camera *camera,
                 double time, bool finish)
{
    bool whole = true;
    CellRange cells = camera_cells(camera, 0);
    CellRange view = {tile_of(cells.left), tile_of(cells.top), tile_of(cells.right),
                      tile_of(cells.bottom)};
    int side = TILE_CELLS * camera->scale, painted = 0;
    forget_distant(ground,
                   (CellRange){view.left - 1, view.top - 1, view.right + 1, view.bottom + 1});
    for (int y = view.top - 1; y <= view.bottom + 1; y++)
        for (int x = view.left - 1; x <= view.right + 1; x++) {
            Tile *tile = &ground->tiles[(unsigned)y % GROUND_TILES][(unsigned)x % GROUND_TILES];
            bool shown = x >= view.left && x <= view.right && y >= view.top && y <= view.bottom;
            bool ready = tile->picture.width == side && tile->x == x && tile->y == y;
            /* Those just out of view are painted ahead, one a frame, so that walking is smooth. */
            if (!ready && (shown ? finish || painted < TILES_A_FRAME : finish && !painted)) {
                paint(tile, survey, x, y, camera->scale);
                painted++;
                ready = true;
            }
            int left = x * side - camera->left, top = y * side - camera->top;
            if (ready)
                canvas_copy(canvas, &tile->picture, left, top);
            else if (shown)
                whole = false;
        }
    draw_ripples(survey, canvas, camera, time);
    return whole;
}

void ground_free(Ground *ground)
{
    for (int row = 0; row < GROUND_TILES; row++)
        for (int column = 0; column < GROUND_TILES; column++)
            canvas_free(&ground->tiles[row][column].picture);
}
