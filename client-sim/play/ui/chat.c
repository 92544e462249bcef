/* chat.c: the last lines of chat, and the one being typed. */
#include "play/game.h"

enum { WIDTH = 420, SHOWN_SECONDS = 14 };

void chat_draw(Game *game, Ui *ui)
{
    bool typing = game->panel == PANEL_CHAT;
    double bottom = ui->height - 112;
    if (typing) {
        ui_field(ui, (Box){16, bottom - 32, WIDTH, 32}, game->draft.text,
                 "Say something to everyone", game->scene.time);
        bottom -= 38;
    }
    for (int i = CHAT_LINES - 1; i >= 0 && game->chat[i].words.text[0] && bottom > 260; i--) {
        const Remark *line = &game->chat[i];
        double alpha =
            typing ? 1 : ramp(SHOWN_SECONDS, SHOWN_SECONDS - 1, game->scene.time - line->at);
        if (alpha <= 0)
            break;
        Pen pen = {15, .colour = rgba(line->ink, 0)};
        double height = ui_paragraph(ui, point(0, 0), WIDTH - 20, pen, line->words.text) + 4;
        bottom -= height + 2;
        pen.colour.alpha = alpha;
        ui_box(
            ui,
            (Box){16, bottom, least(ui_text_width(ui, pen, line->words.text) + 20, WIDTH), height},
            6, rgba(0x14141d, 0.7 * alpha));
        ui_paragraph(ui, point(26, bottom + 12), WIDTH - 20, pen, line->words.text);
    }
}
