/* pack.c: what the player carries and what they can make. */
#include "play/game.h"

enum { ROW = 52, MOST_ROWS = 8, LEFT_WIDTH = 500, RIGHT_WIDTH = 370, MARGIN = 22 };

static Words describe(const GloamItem *item, GloamStack stack)
{
    Words about = {0};
    if (item->weapon != GLOAM_WEAPON_NONE)
        about =
            words_of("%g damage, reach %g   ", round(item->damage), round(item->reach * 10) / 10);
    if (item->consumable && item->food != 0)
        about = words_of("%s%+.0f%% food   ", about.text, item->food * 100);
    if (item->consumable && item->health != 0)
        about = words_of("%s%+.0f health   ", about.text, item->health);
    if (stack.lent)
        about = stack.lent == stack.count
                    ? words_of("%sStarting kit", about.text)
                    : words_of("%s%d from the starting kit", about.text, stack.lent);
    return about;
}

/* Returns where the second line starts. */
static Point begin_row(Game *game, Ui *ui, Box row, int32_t item, int32_t count, bool detailed)
{
    Style style = style_of_item(game->client, item);
    Point at = point(row.x + 52, row.y + (detailed ? 15 : 23));
    ui_box(ui, row, 7, rgba(INK, box_holds(row, ui->pointer) ? 0.1 : 0.05));
    ui_icon(ui, point(row.x + 26, box_centre(row).y), 32, &style);
    double width = ui_text(ui, at, (Pen){16, rgb(INK), .bold = true},
                           words_title(words_item(game->client, item).text).text);
    if (count > 1)
        ui_text(ui, point_shift(at, width + 8, 0), (Pen){15, .colour = rgb(INK_GOLD)},
                words_of("× %d", count).text);
    return point(at.x, row.y + 34);
}

static Box button_of(Box row, int from_right)
{
    return (Box){row.x + row.width - 62.0 * from_right - 4, row.y + 9, 56, 28};
}

static void draw_stack(Game *game, Ui *ui, Box row, GloamStack stack, const GloamEntity *neighbour)
{
    const GloamItem *item = gloam_client_item(game->client, stack.item);
    if (!item)
        return;
    Words about = describe(item, stack);
    ui_text(ui, begin_row(game, ui, row, stack.item, stack.count, about.text[0]),
            (Pen){12, .colour = rgb(INK_DIM)}, about.text);
    int32_t own = stack.count - stack.lent, count = SDL_GetModState() & KMOD_SHIFT ? own : 0;
    if (item->consumable &&
        ui_button(ui, button_of(row, 3), item->food > 0 ? "Eat" : "Use", BUTTON_MAIN))
        controls_act(game, GLOAM_ACTION_EAT, 0, stack.item);
    if (own && ui_button(ui, button_of(row, 2), "Drop", BUTTON_PLAIN))
        gloam_client_drop(game->client, stack.item, count);
    if (own && ui_button(ui, button_of(row, 1), "Give", neighbour ? BUTTON_PLAIN : BUTTON_OFF) &&
        neighbour)
        gloam_client_give(game->client, neighbour->id, stack.item, count);
}

static void draw_recipe(Game *game, Ui *ui, Box row, int32_t made)
{
    const GloamItem *item = gloam_client_item(game->client, made);
    Point at = begin_row(game, ui, row, made, item->makes, true);
    bool ready = true;
    for (uint32_t i = 0; i < item->need_count; i++) {
        GloamStack need = item->needs[i];
        int32_t has = gloam_client_carried(game->client, need.item);
        ready &= has >= need.count;
        at.x +=
            10 + ui_text(ui, at, (Pen){12, .colour = rgb(has >= need.count ? INK_GOOD : INK_BAD)},
                         words_of("%d %s (have %d)", need.count,
                                  words_item(game->client, need.item).text, has)
                             .text);
    }
    if (item->station >= 0) {
        bool near = reach_nearest(game->client, GLOAM_ROLE_PROP, item->station);
        ready &= near;
        ui_text(ui, at, (Pen){12, .colour = rgb(near ? INK_GOOD : INK_BAD)},
                words_of("at a %s", words_kind(game->client, item->station).text).text);
    }
    /* It can be pressed even when something seems lacking, since the server has the last word. */
    if (ui_button(ui, button_of(row, 1), "Make", ready ? BUTTON_MAIN : BUTTON_PLAIN))
        controls_act(game, GLOAM_ACTION_CRAFT, 0, made);
}

static int count_recipes(const GloamClient *client)
{
    int count = 0;
    const GloamItem *item;
    for (int32_t i = 0; (item = gloam_client_item(client, i)); i++)
        count += item->makes > 0;
    return count;
}

/* Keeps `first` within the list, and returns the box of the first row. */
static Box begin_column(Ui *ui, Point corner, double width, const char *title, int count,
                        int *first)
{
    *first = (int)clamp(*first, 0, most((double)count - MOST_ROWS, 0));
    ui_text(ui, point_shift(corner, 0, 30), (Pen){21, rgb(INK_GOLD), .bold = true}, title);
    if (count > MOST_ROWS)
        ui_text(ui, point_shift(corner, width, 32), (Pen){13, rgb(INK_DIM), .align = ALIGN_RIGHT},
                words_of("%d to %d of %d: scroll for more", *first + 1, *first + MOST_ROWS, count)
                    .text);
    if (!count)
        ui_text(ui, point_shift(corner, 0, 78), (Pen){15, .colour = rgb(INK_DIM)}, "Nothing");
    return (Box){corner.x, corner.y + 56, width, ROW - 5};
}

void pack_draw(Game *game, Ui *ui)
{
    const GloamSelf *self = gloam_client_self(game->client);
    const GloamEntity *neighbour = reach_nearest(game->client, GLOAM_ROLE_PLAYER, -1);
    int recipes = count_recipes(game->client), stacks = (int)self->stack_count;
    /* Its top stays put as rows come and go, so no button slides from under the pointer. */
    Box panel = ui_middle(ui, LEFT_WIDTH + RIGHT_WIDTH + 3 * MARGIN, MOST_ROWS * ROW + 144);
    panel.height = clamp(most(stacks, recipes), 4, MOST_ROWS) * ROW + 96;
    ui_panel(ui, panel);

    Box row = begin_column(ui, point(panel.x + MARGIN, panel.y), LEFT_WIDTH, "Pack", stacks,
                           &game->pack_row);
    for (int i = game->pack_row; i < stacks && i < game->pack_row + MOST_ROWS; i++, row.y += ROW)
        draw_stack(game, ui, row, self->stacks[i], neighbour);

    row = begin_column(ui, point(panel.x + LEFT_WIDTH + 2 * MARGIN, panel.y), RIGHT_WIDTH,
                       "Crafting", recipes, &game->recipe_row);
    const GloamItem *item;
    for (int32_t i = 0, seen = 0; (item = gloam_client_item(game->client, i)); i++) {
        seen += item->makes > 0;
        if (item->makes && seen > game->recipe_row && seen <= game->recipe_row + MOST_ROWS) {
            draw_recipe(game, ui, row, i);
            row.y += ROW;
        }
    }

    Words giving = neighbour ? words_of("Give hands it to %s.", neighbour->name)
                             : words_of("To give, stand beside another player.");
    ui_text(ui, point(panel.x + MARGIN, panel.y + panel.height - 22),
            (Pen){13, .colour = rgb(INK_DIM)},
            words_of("%s Hold Shift to drop or give all. Tab closes this.", giving.text).text);
}
