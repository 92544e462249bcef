#include "play/game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"

Game *game_create(const GloamOptions *options)
{
    Game *game = NEW(Game, 1);
    game->client = gloam_client_create(options);
    game->server = words_of("%s", options->server);
    game->name = words_of("%s", options->name);
    game->world = words_of("%s", options->world);
    game->password_only = *options->password && !*options->token;
    return game;
}

void game_destroy(Game *game)
{
    if (!game)
        return;
    gloam_client_destroy(game->client);
    scene_free(&game->scene);
    canvas_free(&game->chart);
    free(game->carried.items);
    free(game);
}

void game_notify(Game *game, const char *text, uint32_t ink)
{
    if (*text)
        game->notice = (Remark){words_of("%s", text), ink, game->scene.time};
}

bool game_is_aiming(const Game *game)
{
    const GloamSelf *self = gloam_client_self(game->client);
    return self && !self->dead && game->panel == PANEL_NONE;
}

static void welcome(Game *game)
{
    const GloamWorld *world = gloam_client_world(game->client);
    const GloamSelf *self = gloam_client_self(game->client);
    if (!world || !self)
        return;
    canvas_free(&game->chart);
    if (!game->entered)
        game->arrived = point(self->x, self->y);
    fprintf(stderr, "gloam-play: playing in %s as %s\n", world->name, game->name.text);
    scene_enter(&game->scene, game->client);
    if (!game->entered)
        game->entered_at = game->scene.time;
    else if (game->trouble.text[0]) /* A reload of the content also brings a welcome. */
        game_notify(game, "You are back", INK_GOOD);
    game->entered = true;
    game->trouble = (Words){0};
    game->reason = GLOAM_REASON_NONE;
    game->counted = false;
    game->deed = 0;
}

static void note_trouble(Game *game, const GloamEvent *event)
{
    /* Being sent to the right server is how a join goes in a fleet. */
    if (event->type == GLOAM_EVENT_REFUSED && event->reason == GLOAM_REASON_MOVED)
        return;
    if (event->reason != game->reason)
        fprintf(stderr, "gloam-play: %s %s: %s\n", game->entered ? "lost" : "cannot join",
                game->server.text, event->text);
    game->trouble = words_of("%s", event->text);
    game->reason = event->reason;
}

static void count_gains(Game *game)
{
    const GloamSelf *self = gloam_client_self(game->client);
    if (!self)
        return;
    for (uint32_t i = 0; i < self->stack_count && game->counted; i++) {
        GloamStack now = self->stacks[i];
        int32_t gained = now.count - now.lent;
        for (const GloamStack *was = game->carried.items;
             was && was < game->carried.items + game->carried.count; was++)
            gained -= was->item == now.item ? was->count - was->lent : 0;
        if (gained > 0)
            effects_word(&game->scene.effects, game->scene.viewer,
                         words_of("+%d %s", gained, words_item(game->client, now.item).text).text,
                         rgb(INK_GOOD));
    }
    game->carried.count = 0;
    for (uint32_t i = 0; i < self->stack_count; i++)
        ARRAY_PUSH(game->carried, self->stacks[i]);
    game->counted = true;
}

static void hear_chat(Game *game, const GloamEvent *event)
{
    if (event->chat == GLOAM_CHAT_OBJECTIVE) {
        game->objective = words_of("%s", event->text);
        return;
    }
    bool spoken = event->chat == GLOAM_CHAT_PLAYER;
    memmove(game->chat, game->chat + 1, sizeof game->chat - sizeof game->chat[0]);
    game->chat[CHAT_LINES - 1] =
        (Remark){words_of("%s%s%s", spoken ? event->name : "", spoken ? ": " : "", event->text),
                 spoken ? INK : INK_GOLD, game->scene.time};
}

static void hear_outcome(Game *game, const GloamEvent *event)
{
    game_notify(game, words_refusal(game->client, event->action, event->outcome).text, INK_BAD);
    if (event->outcome == GLOAM_OUTCOME_DONE &&
        (event->action == GLOAM_ACTION_HARVEST || event->action >= GLOAM_ACTION_EAT))
        game->deed = event->number;
}

static void mourn(Game *game, uint32_t killer)
{
    const GloamEntity *entity = gloam_client_entity(game->client, killer);
    game->killer = (Words){0};
    if (entity && *entity->name) {
        game->killer = words_of("%s", entity->name);
    } else if (entity) {
        Words kind = words_kind(game->client, entity->kind);
        game->killer = words_of("%s %s", strchr("aeiou", kind.text[0]) ? "an" : "a", kind.text);
    }
    game->died_at = game->scene.time;
    game->fell = game->scene.viewer;
    if (game->panel == PANEL_PACK || game->panel == PANEL_MAP)
        game->panel = PANEL_NONE;
}

static void take_event(Game *game, const GloamEvent *event)
{
    switch (event->type) {
    case GLOAM_EVENT_WELCOME:
        welcome(game);
        count_gains(game);
        break;
    case GLOAM_EVENT_REFUSED:
    case GLOAM_EVENT_DISCONNECTED:
    case GLOAM_EVENT_CLOSED:
        note_trouble(game, event);
        break;
    case GLOAM_EVENT_CATALOGUE:
        game->counted = false;
        break;
    case GLOAM_EVENT_INVENTORY:
        count_gains(game);
        break;
    case GLOAM_EVENT_OUTCOME:
        hear_outcome(game, event);
        break;
    case GLOAM_EVENT_CHAT:
        hear_chat(game, event);
        break;
    case GLOAM_EVENT_YOU_DIED:
        mourn(game, event->other);
        break;
    default:
        scene_show(&game->scene, game->client, event);
    }
}

void game_update(Game *game, const Canvas *canvas, Point pointer, double seconds)
{
    controls_steer(game);
    gloam_client_update(game->client, clock_now_ms());
    for (const GloamEvent *event; (event = gloam_client_next_event(game->client));)
        take_event(game, event);
    scene_update(&game->scene, game->client, canvas, game_is_aiming(game) ? &pointer : NULL,
                 seconds);
    game->reach = reach_find(game->client);
    const GloamSelf *self = gloam_client_self(game->client);
    if (!self)
        return;
    game->health_shown =
        most(self->health, approach(game->health_shown, self->health, 2.5, seconds));
    if (game->deed && self->saved_action >= game->deed) {
        game->deed = 0;
        game->saved_at = game->scene.time;
    }
}

void game_draw(Game *game, Ui *ui)
{
    const GloamSelf *self = gloam_client_self(game->client);
    if (game->entered)
        scene_draw(&game->scene, game->client, ui->canvas, ui->type);
    if (self && !self->dead && gloam_client_world(game->client)) {
        if (game->panel == PANEL_NONE)
            prompt_draw(game, ui);
        hud_draw(game, ui);
        chart_draw_marks(game, ui);
        if (game->panel == PANEL_MAP)
            chart_draw(game, ui);
        if (game->panel == PANEL_PACK)
            pack_draw(game, ui);
    }
    overlays_draw(game, ui);
    if (self && (game->panel == PANEL_NONE || game->panel == PANEL_CHAT))
        chat_draw(game, ui);
}
