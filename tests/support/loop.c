#include "support/loop.h"

#include <stdlib.h>

#include "support/test.h"
#include "support/wire.h"

int loop_setup(void **state)
{
    Loop *loop = NEW(Loop, 1);
    loop->now_ms = 1000;
    *state = loop;
    return 0;
}

int loop_teardown(void **state)
{
    Loop *loop = *state;
    for (uint32_t i = 0; i < loop->player_count; i++) {
        gloam_client_destroy(loop->players[i].client);
        free(loop->players[i].events.items);
    }
    bare_close(&loop->bare);
    relay_close(&loop->relay);
    net_destroy(loop->net);
    yard_close(&loop->yard);
    free(loop);
    return 0;
}

void loop_serve(Loop *loop, const char *const *overrides)
{
    Yard yard = {.plain_side = loop->yard.plain_side, .text = loop->yard.text};
    Text error = {0};
    yard_open(&yard, overrides);
    net_destroy(loop->net);
    yard_close(&loop->yard);
    loop->yard = yard;
    Settings settings = yard.content->settings;
    if (loop->address[0])
        settings.listen = loop->address;
    loop->net = net_create(&settings, NULL, &error);
    assert_string_equal(text_get(&error), "");
    snprintf(loop->address, sizeof loop->address, "%s", net_address(loop->net));
    for (size_t i = 0; i < COUNT_OF(loop->worlds); i++) {
        const World *world = game_world(yard.games[i]);
        loop->worlds[i] = net_add_world(loop->net, world->def->name);
        loop->open[i] = net_world_open(loop->worlds[i], world, &error);
        assert_true(loop->open[i]);
    }
}

static void update_clients(Loop *loop)
{
    bare_update(&loop->bare);
    for (uint32_t i = 0; i < loop->player_count; i++) {
        LoopPlayer *player = &loop->players[i];
        if (!player->client || player->stalled)
            continue;
        gloam_client_update(player->client, loop->now_ms);
        for (const GloamEvent *event; (event = gloam_client_next_event(player->client));) {
            if (event->text[0])
                snprintf(player->text, sizeof player->text, "%s", event->text);
            if (event->name[0])
                snprintf(player->name, sizeof player->name, "%s", event->name);
            ARRAY_PUSH(player->events, *event);
        }
    }
}

static void step_world(Loop *loop, size_t index)
{
    size_t count = 0;
    const Command *commands = net_world_commands(loop->worlds[index], &count);
    if (index == 0)
        yard_step(&loop->yard, commands, count);
    else
        game_step(loop->yard.games[index], commands, count);
    net_world_stepped(loop->worlds[index]);
}

static void tick_server(Loop *loop)
{
    net_service(loop->net, loop->now_ms);
    for (size_t i = 0; i < COUNT_OF(loop->worlds); i++)
        if (loop->open[i])
            step_world(loop, i);
    net_flush(loop->net, loop->now_ms);
}

void loop_frame(Loop *loop)
{
    /* Not quite three to a tick, so that frames meet ticks at every phase. */
    for (int left_ms = ++loop->frames % 4 ? 17 : 16; left_ms > 0; left_ms--) {
        loop->now_ms++;
        enet_time_set(enet_time_get() + 1);
        if (loop->now_ms % 50 == 0)
            tick_server(loop);
        else if (loop->now_ms % 10 == 0)
            net_service(loop->net, loop->now_ms);
    }
    if (loop->relay.own.port)
        relay_pump(&loop->relay);
    update_clients(loop);
}

void loop_play(Loop *loop, uint32_t least_ms)
{
    for (uint64_t end_ms = loop->now_ms + least_ms; loop->now_ms < end_ms;)
        loop_frame(loop);
}

void loop_ticks(Loop *loop, uint32_t count)
{
    for (uint32_t tick = 0; tick < count; tick++) {
        update_clients(loop);
        if (loop->relay.own.port)
            relay_pump(&loop->relay);
        loop->now_ms += 50;
        tick_server(loop);
        if (loop->relay.own.port)
            relay_pump(&loop->relay);
        update_clients(loop);
    }
}

LoopPlayer *loop_add(Loop *loop, GloamOptions options)
{
    assert_in_range(loop->player_count, 0, COUNT_OF(loop->players) - 1);
    options.size = sizeof options;
    options.server = options.server ? options.server : loop->address;
    options.secret = options.secret ? options.secret : LOOP_SECRET;
    LoopPlayer *player = &loop->players[loop->player_count++];
    player->client = gloam_client_create(&options);
    return player;
}

LoopPlayer *loop_join(Loop *loop, GloamOptions options)
{
    LoopPlayer *player = loop_add(loop, options);
    loop_await(loop, player, GLOAM_EVENT_WELCOME);
    return player;
}

void loop_connect_bare(Loop *loop, const char *name)
{
    bare_close(&loop->bare);
    bare_open(&loop->bare, net_port(loop->net), CHANNEL_COUNT);
    LOOP_UNTIL(loop, loop->bare.connected);
    if (!name)
        return;
    bare_send(&loop->bare, CHANNEL_RELIABLE,
              wire_from_json("[1, 1, {\"name\": \"%s\", \"secret\": \"" LOOP_SECRET "\"}]", name));
    LOOP_UNTIL(loop, loop->bare.welcomed && loop->bare.snapshot_tick);
}

uint32_t loop_count(const LoopPlayer *player, int32_t type)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < player->events.count; i++)
        count += player->events.items[i].type == type;
    return count;
}

GloamEvent loop_await(Loop *loop, const LoopPlayer *player, int32_t type)
{
    LOOP_UNTIL(loop, loop_count(player, type) > 0);
    uint32_t index = player->events.count - 1;
    while (player->events.items[index].type != type)
        index--;
    return player->events.items[index];
}

GloamEvent loop_act(Loop *loop, const LoopPlayer *player, int32_t action, uint32_t target)
{
    uint32_t before = loop_count(player, GLOAM_EVENT_OUTCOME);
    uint64_t number = gloam_client_act(player->client, action, 0, target, -1, 0);
    LOOP_UNTIL(loop, loop_count(player, GLOAM_EVENT_OUTCOME) > before);
    GloamEvent outcome = loop_await(loop, player, GLOAM_EVENT_OUTCOME);
    assert_int_equal(outcome.number, number);
    return outcome;
}
