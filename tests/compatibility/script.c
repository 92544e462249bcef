#include "script.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "fixture.h"

#define GREETING "Grüß euch"

enum { MOVES = 5, ACTIONS_IN_THE_SAVED_WORLD = 2 };

static const struct {
    int32_t action, outcome;
    double aim;
    const char *item;
} actions[] = {
    {GLOAM_ACTION_STRIKE, GLOAM_OUTCOME_MISSED, -M_PI_2, "club"},
    {GLOAM_ACTION_HARVEST, GLOAM_OUTCOME_DONE, 0, "hide"},
    {GLOAM_ACTION_SHOOT, GLOAM_OUTCOME_DONE, M_PI_2, "sling"},
    {GLOAM_ACTION_CRAFT, GLOAM_OUTCOME_DONE, 0, "cooked_meat"},
    {GLOAM_ACTION_EAT, GLOAM_OUTCOME_UNUSABLE, 0, "fuse"},
    {GLOAM_ACTION_DROP, GLOAM_OUTCOME_LENT, 0, "club"},
    {GLOAM_ACTION_GIVE, GLOAM_OUTCOME_GONE, 0, "hide"},
    {GLOAM_ACTION_RESPAWN, GLOAM_OUTCOME_ALIVE, 0, ""},
    {GLOAM_ACTION_HIDE, GLOAM_OUTCOME_DONE, 0, ""},
    {GLOAM_ACTION_UNHIDE, GLOAM_OUTCOME_DONE, 0, ""},
    {GLOAM_ACTION_RELOAD, GLOAM_OUTCOME_DONE, 0, "sling"},
    {GLOAM_ACTION_CRAFT, GLOAM_OUTCOME_DONE, 0, "bandage"},
};

int32_t script_outcome(uint32_t index)
{
    assert_true(index < COUNT_OF(actions));
    return actions[index].outcome;
}

uint32_t script_length(void)
{
    return COUNT_OF(actions);
}

GloamClient *script_connect(const char *name, uint16_t port)
{
    char server[24];
    snprintf(server, sizeof server, "127.0.0.1:%u", port);
    return gloam_client_create(&(GloamOptions){.size = sizeof(GloamOptions),
                                               .server = server,
                                               .world = "yard-1",
                                               .name = name,
                                               .secret = "a secret that is frozen too",
                                               .password = PASSWORD});
}

static void take_event(Script *script, const GloamEvent *event)
{
    if (event->type == GLOAM_EVENT_DISCONNECTED || event->type == GLOAM_EVENT_CLOSED)
        fail_msg("the connection ended: %s", event->text);
    if (event->type == GLOAM_EVENT_OUTCOME)
        assert_int_equal(event->outcome, script_outcome(script->answered++));
    script->heard |= event->type == GLOAM_EVENT_CHAT && strcmp(event->name, "Ada") == 0 &&
                     strcmp(event->text, GREETING) == 0;
    script->saw_shot |= event->type == GLOAM_EVENT_HIT && event->amount > 9;
    script->saw_death |=
        event->type == GLOAM_EVENT_DEATH &&
        event->kind == gloam_client_find(script->client, GLOAM_TABLE_KINDS, "dummy");
}

bool script_advance(Script *script)
{
    GloamClient *client = script->client;
    gloam_client_update(client, clock_now_ms());
    for (const GloamEvent *event; (event = gloam_client_next_event(client));)
        take_event(script, event);
    const GloamSelf *self = gloam_client_self(client);
    if (!self || script->answered < script->begun)
        return false;
    script->spoke = script->spoke || gloam_client_say(client, GREETING);
    if (script->begun < COUNT_OF(actions)) {
        uint32_t next = script->begun++;
        int32_t item = gloam_client_find(client, GLOAM_TABLE_ITEMS, actions[next].item);
        assert_true(gloam_client_act(client, actions[next].action, actions[next].aim, 0, item, 0));
        return false;
    }
    for (int i = 0; !script->moved && i < MOVES; i++)
        assert_true(gloam_client_move(client, true, 0, GLOAM_GAIT_WALK, 0));
    script->moved = true;
    return self->last_input == MOVES &&
           self->saved_action == ACTIONS_IN_THE_SAVED_WORLD + COUNT_OF(actions);
}

static const GloamEntity *entity_of(const GloamClient *client, const char *kind, int32_t role)
{
    const GloamEntity *entity;
    for (uint32_t i = 0; (entity = gloam_client_entity_at(client, i)); i++)
        if (entity->role == role &&
            strcmp(gloam_client_name(client, GLOAM_TABLE_KINDS, entity->kind), kind) == 0)
            return entity;
    fail_msg("the mirror has no %s", kind);
    abort();
}

static int32_t item_of(const GloamClient *client, const char *name)
{
    return gloam_client_find(client, GLOAM_TABLE_ITEMS, name);
}

static void check_world(const GloamClient *client)
{
    const GloamWorld *world = gloam_client_world(client);
    assert_string_equal(world->name, "yard-1");
    assert_int_equal(world->tick_rate, 30);
    assert_int_equal(world->width, 10);
    assert_int_equal(world->height, 5);
    assert_float_equal(world->hour, 9.5, 0.001);
    assert_float_equal(world->view_radius, 12, 0.001);
    assert_true(world->players_hurt_players && !world->hunger && world->saving);
    assert_int_equal(gloam_client_cell(client, 8, 1), GLOAM_STOPS_FEET);
    assert_int_equal(gloam_client_cell(client, 5, 2), GLOAM_STOPS_FEET | GLOAM_LOW_COVER);
    const GloamItem *sling = gloam_client_item(client, item_of(client, "sling"));
    assert_float_equal(sling->damage, 12, 0.001);
    assert_int_equal(sling->ammo, item_of(client, "ammo"));
    const GloamKind *dummy =
        gloam_client_kind(client, gloam_client_find(client, GLOAM_TABLE_KINDS, "dummy"));
    assert_string_equal(gloam_look_text(gloam_look_get(dummy->look, "colour"), ""), "#b9a27a");
}

void script_check_mirror(const Script *script)
{
    const GloamClient *client = script->client;
    assert_true(script->heard && script->saw_shot && script->saw_death);
    check_world(client);
    const GloamSelf *self = gloam_client_self(client);
    assert_float_equal(self->x, 2, 0.001);
    assert_float_equal(self->y, 2.5, 0.001);
    assert_float_equal(self->health, 95, 0.001);
    assert_int_equal(self->gun, item_of(client, "sling"));
    assert_string_equal(gloam_client_entity(client, self->body)->name, "Ada");
    assert_int_equal(gloam_client_carried(client, item_of(client, "ammo")), 5);
    assert_int_equal(gloam_client_carried(client, item_of(client, "bandage")), 2);
    assert_int_equal(gloam_client_carried(client, item_of(client, "cooked_meat")), 1);

    const GloamEntity *corpse = entity_of(client, "dummy", GLOAM_ROLE_CORPSE);
    assert_float_equal(corpse->y, 3.5, 0.001);
    assert_int_equal(corpse->content_count, 1);
    assert_int_equal(corpse->contents[0].item, item_of(client, "hide"));
    assert_float_equal(entity_of(client, "player", GLOAM_ROLE_CORPSE)->x, 7.5, 0.001);
    assert_float_equal(entity_of(client, "campfire", GLOAM_ROLE_PROP)->x, 2.5, 0.001);
    assert_int_equal(gloam_client_entity_count(client), 8);
}
