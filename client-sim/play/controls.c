/* controls.c: keys and buttons. Keys go by their places, so WASD suits any layout. */
#include "play/game.h"

#define HARVEST_EVERY_SECONDS 0.35

void controls_act(Game *game, int32_t action, uint32_t target, int32_t item)
{
    gloam_client_act(game->client, action, game->scene.aim, target, item, 0);
}

static const GloamItem *melee_weapon(const GloamClient *client, const GloamSelf *self)
{
    for (uint32_t i = 0; i < self->stack_count; i++) {
        const GloamItem *item = gloam_client_item(client, self->stacks[i].item);
        if (item && item->weapon == GLOAM_WEAPON_MELEE)
            return item;
    }
    return gloam_client_hands(client);
}

/* With no gun, the trigger strikes. The pause only paces a button that is held down. */
static void attack(Game *game, bool trigger)
{
    const GloamSelf *self = gloam_client_self(game->client);
    const GloamItem *gun = trigger ? gloam_client_item(game->client, self->gun) : NULL;
    const GloamItem *weapon = gun ? gun : melee_weapon(game->client, self);
    Actor *actor = cast_find(&game->scene.cast, self->body);
    if (game->scene.time < game->attack_at || !weapon || (gun && self->reload_seconds > 0))
        return;
    game->attack_at = game->scene.time + weapon->cooldown_seconds + 0.06;
    controls_act(game, gun ? GLOAM_ACTION_SHOOT : GLOAM_ACTION_STRIKE, 0, -1);
    if (!actor || self->hidden || self->held)
        return;
    if (!gun) {
        scene_show_strike(&game->scene, actor);
    } else if (gun->ammo < 0 || gloam_client_carried(game->client, gun->ammo) > 0) {
        scene_show_shot(&game->scene, actor);
        game->scene.jolt = (Gesture){game->scene.time, 0.1};
    }
}

static void use(Game *game)
{
    const Reach *reach = &game->reach;
    game->use_at = game->scene.time + HARVEST_EVERY_SECONDS;
    if (reach->target)
        controls_act(game, reach->action, reach->action == GLOAM_ACTION_UNHIDE ? 0 : reach->target,
                     -1);
    else
        game_notify(game, "There is nothing in reach", INK_DIM);
}

static void repeat_held(Game *game)
{
    const GloamEntity *thing = gloam_client_entity(game->client, game->reach.target);
    if (game->striking || game->shooting)
        attack(game, !game->striking);
    if (game->using && thing && thing->content_count && game->scene.time >= game->use_at)
        use(game);
}

void controls_steer(Game *game)
{
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    int east = (down[SDL_SCANCODE_D] || down[SDL_SCANCODE_RIGHT]) -
               (down[SDL_SCANCODE_A] || down[SDL_SCANCODE_LEFT]);
    int south = (down[SDL_SCANCODE_S] || down[SDL_SCANCODE_DOWN]) -
                (down[SDL_SCANCODE_W] || down[SDL_SCANCODE_UP]);
    int32_t gait = down[SDL_SCANCODE_LCTRL] || down[SDL_SCANCODE_C]         ? GLOAM_GAIT_SNEAK
                   : down[SDL_SCANCODE_LSHIFT] || down[SDL_SCANCODE_RSHIFT] ? GLOAM_GAIT_SPRINT
                                                                            : GLOAM_GAIT_WALK;
    bool typing = game->panel == PANEL_CHAT;
    gloam_client_steer(game->client, !typing && (east || south), atan2(south, east),
                       typing ? GLOAM_GAIT_WALK : gait, game->scene.aim);
    if (game_is_aiming(game))
        repeat_held(game);
}

static void toggle(Game *game, Panel panel)
{
    game->panel = game->panel == panel ? PANEL_NONE : panel;
}

static void chat_key(Game *game, SDL_Keysym key)
{
    bool enter = key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER;
    if (key.sym == SDLK_BACKSPACE)
        typed_erase(&game->draft);
    if (key.sym == SDLK_v && key.mod & KMOD_CTRL) {
        char *pasted = SDL_GetClipboardText();
        typed_add(&game->draft, pasted, GLOAM_CHAT_MAX_BYTES);
        SDL_free(pasted);
    }
    if (enter && game->draft.text[0] && !gloam_client_say(game->client, game->draft.text))
        return;
    if (enter || key.sym == SDLK_ESCAPE) {
        game->draft = (Words){0};
        game->panel = PANEL_NONE;
    }
}

static void living_key(Game *game, const GloamSelf *self, SDL_Scancode key)
{
    uint32_t slot = key - SDL_SCANCODE_1;
    if (key == SDL_SCANCODE_TAB || key == SDL_SCANCODE_I) {
        toggle(game, PANEL_PACK);
    } else if (key == SDL_SCANCODE_M) {
        toggle(game, PANEL_MAP);
    } else if (key == SDL_SCANCODE_R) {
        controls_act(game, GLOAM_ACTION_RELOAD, 0, -1);
    } else if (slot < QUICK_SLOTS && slot < self->stack_count) {
        controls_act(game, GLOAM_ACTION_EAT, 0, self->stacks[slot].item);
    } else if (key == SDL_SCANCODE_E && game_is_aiming(game)) {
        game->using = true;
        use(game);
    } else if (key == SDL_SCANCODE_SPACE && game_is_aiming(game)) {
        game->striking = true;
        attack(game, false);
    }
}

static void press_key(Game *game, SDL_Keysym key)
{
    const GloamSelf *self = gloam_client_self(game->client);
    if (key.sym == SDLK_ESCAPE && !self)
        game->exit = EXIT_TO_MENU;
    else if (key.sym == SDLK_ESCAPE)
        game->panel = game->panel == PANEL_NONE ? PANEL_PAUSE : PANEL_NONE;
    else if (key.sym == SDLK_F1 || key.sym == SDLK_h)
        toggle(game, PANEL_HELP);
    else if (self && (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER))
        game->panel = PANEL_CHAT;
    else if (self && !self->dead)
        living_key(game, self, key.scancode);
    else if (self && key.sym == SDLK_SPACE)
        controls_act(game, GLOAM_ACTION_RESPAWN, 0, -1);
}

static void take_button(Game *game, const SDL_MouseButtonEvent *button)
{
    bool trigger = button->button == SDL_BUTTON_LEFT,
         down = button->state == SDL_PRESSED && game_is_aiming(game);
    if (!trigger && button->button != SDL_BUTTON_RIGHT)
        return;
    *(trigger ? &game->shooting : &game->striking) = down;
    if (down)
        attack(game, trigger);
}

static void take_wheel(Game *game, const SDL_MouseWheelEvent *wheel)
{
    if (game->panel == PANEL_PACK) {
        game->pack_row -= wheel->y;
        game->recipe_row -= wheel->y;
    } else {
        scene_zoom(&game->scene, wheel->y);
    }
}

void controls_take(Game *game, const SDL_Event *event)
{
    bool typing = game->panel == PANEL_CHAT && gloam_client_self(game->client);
    if (event->type == SDL_TEXTINPUT && typing) {
        typed_add(&game->draft, event->text.text, GLOAM_CHAT_MAX_BYTES);
    } else if (event->type == SDL_KEYDOWN && typing) {
        chat_key(game, event->key.keysym);
    } else if (event->type == SDL_KEYDOWN && !event->key.repeat) {
        press_key(game, event->key.keysym);
    } else if (event->type == SDL_KEYUP) {
        game->using &= event->key.keysym.scancode != SDL_SCANCODE_E;
        game->striking &= event->key.keysym.scancode != SDL_SCANCODE_SPACE;
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        take_button(game, &event->button);
    } else if (event->type == SDL_MOUSEWHEEL) {
        take_wheel(game, &event->wheel);
    }
}
