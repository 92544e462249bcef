/* prompt.c: labels beside things in the world: what the use key would do, and what corpses hold. */
#include "play/game.h"

enum { MOST_ROWS = 5, ROW = 24 };

static Point place_of(Game *game, const Ui *ui, uint32_t id)
{
    const Actor *actor = cast_find(&game->scene.cast, id);
    Point pixel = camera_project(&game->scene.camera, actor ? actor->at : game->scene.viewer, 0);
    return point(pixel.x / ui->scale, pixel.y / ui->scale);
}

static uint32_t rows_of(const GloamEntity *entity)
{
    return !entity ? 0 : entity->content_count < MOST_ROWS ? entity->content_count : MOST_ROWS;
}

static Words words_of_stack(const Game *game, GloamStack stack)
{
    return words_of("%d × %s", stack.count, words_item(game->client, stack.item).text);
}

/* Below both the thing and the player, so that it hides neither. */
static void label(Game *game, Ui *ui, uint32_t id, const char *key, const char *text)
{
    const GloamEntity *entity = gloam_client_entity(game->client, id);
    Pen heading = {15, rgb(key ? INK : INK_DIM), .bold = true}, small = {14, .colour = rgb(INK)};
    uint32_t rows = rows_of(entity);
    double indent = key ? ui_text_width(ui, heading, key) + 20 : 0,
           width = ui_text_width(ui, heading, text) + indent;
    for (uint32_t i = 0; i < rows; i++)
        width = most(width,
                     30 + ui_text_width(ui, small, words_of_stack(game, entity->contents[i]).text));
    Point at = place_of(game, ui, id);
    at.y = most(at.y, place_of(game, ui, 0).y) + 0.7 * game->scene.camera.scale / ui->scale;
    Box panel = {at.x - width / 2 - 11, at.y, width + 22, 34 + rows * ROW + (rows ? 4 : 0)};
    ui_panel(ui, panel);
    at = point(panel.x + 10, panel.y + 17);
    if (key)
        ui_key(ui, at, key);
    ui_text(ui, point_shift(at, indent, 0), heading, text);
    for (uint32_t i = 0; i < rows; i++) {
        Style style = style_of_item(game->client, entity->contents[i].item);
        at.y += ROW + (i ? 0 : 3);
        ui_icon(ui, point_shift(at, 11, 0), 20, &style);
        ui_text(ui, point_shift(at, 30, 0), small, words_of_stack(game, entity->contents[i]).text);
    }
}

static void draw_loot(Game *game, Ui *ui, const GloamEntity *corpse)
{
    Point at = place_of(game, ui, corpse->id);
    double rows = rows_of(corpse), bob = 2 * sin(game->scene.time * 3);
    at = point_shift(at, -11 * (rows - 1), bob - game->scene.camera.scale / ui->scale);
    ui_box(ui, (Box){at.x - 14, at.y - 13, rows * 22 + 6, 26}, 13, rgba(0x14141d, 0.6));
    for (uint32_t i = 0; i < rows; i++) {
        Style style = style_of_item(game->client, corpse->contents[i].item);
        ui_icon(ui, point_shift(at, 22.0 * i, 0), 18, &style);
    }
}

static void offer_station(Game *game, Ui *ui)
{
    const GloamItem *item;
    for (int32_t i = 0; (item = gloam_client_item(game->client, i)); i++) {
        const GloamEntity *station =
            item->makes && item->station >= 0
                ? reach_nearest(game->client, GLOAM_ROLE_PROP, item->station)
                : NULL;
        if (station) {
            label(game, ui, station->id, "Tab",
                  words_of("Use the %s", words_kind(game->client, item->station).text).text);
            return;
        }
    }
}

void prompt_draw(Game *game, Ui *ui)
{
    const GloamEntity *entity;
    for (uint32_t i = 0; (entity = gloam_client_entity_at(game->client, i)); i++)
        if (entity->content_count && entity->id != game->reach.target &&
            sight_at(&game->scene.sight, point(entity->x, entity->y)) > 0.3)
            draw_loot(game, ui, entity);
    entity = gloam_client_entity(game->client, game->reach.target);
    if (!game->reach.target)
        offer_station(game, ui);
    else if (entity && entity->role == GLOAM_ROLE_CORPSE && entity->contents_known &&
             !entity->content_count)
        label(game, ui, entity->id, NULL, "Nothing to take");
    else
        label(game, ui, game->reach.target, "E", game->reach.label.text);
}
