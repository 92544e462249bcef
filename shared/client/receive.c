/* What each message from the server does to the client. */
#include <stdlib.h>

#include "client/internal.h"
#include "client/look.h"
#include "protocol/terrain.h"

static uint32_t cell_count(const GloamClient *client)
{
    return (uint32_t)(client->map->width * client->map->height);
}

/* Until the first snapshot the user has not heard of the welcome, which will cover it. */
static void tell(GloamClient *client, GloamEvent event)
{
    if (client->status == GLOAM_STATUS_PLAYING)
        events_add(client, event);
}

static void take_closed(GloamClient *client, Reader *reader)
{
    Closed closed = closed_decode(reader);
    if (reader_ok(reader))
        link_lost(client, &closed);
}

static void keep_listing(GloamClient *client, const Listing *world)
{
    Arena *names = &client->listing_names;
    const char *name = span_copy(names, world->name);
    ARRAY_PUSH(client->listings, (GloamListing){name, world->players, world->max_players,
                                                world->open, .copies = world->copies});
    for (uint32_t i = 1; i <= world->copies; i++)
        ARRAY_PUSH(client->listings,
                   (GloamListing){arena_format(names, "%s-%u", name, i), world[i].players,
                                  world[i].max_players, world[i].open, .copy = i});
}

static void take_fallbacks(GloamClient *client, Reader *reader)
{
    Span addresses[WELCOME_MAX_FALLBACKS];
    uint32_t count = fallbacks_decode(reader, addresses);
    if (reader_ok(reader))
        route_set_fallbacks(&client->link.route, addresses, count);
}

static void take_worlds(GloamClient *client, Reader *reader)
{
    Listings worlds = {0};
    worlds_decode(reader, &worlds);
    if (reader_ok(reader) && client->options.list_only) {
        for (uint32_t i = 0; i < worlds.count; i += 1 + worlds.items[i].copies)
            keep_listing(client, &worlds.items[i]);
        events_add(client, (GloamEvent){.type = GLOAM_EVENT_WORLDS});
        client_close(client, GLOAM_REASON_NONE, span_of("The list of worlds has arrived."));
    }
    free(worlds.items);
}

static void take_map_of(GloamClient *client, const Welcome *welcome)
{
    SharedMap *old = client->map;
    client->map = welcome->map_follows
                      ? map_cache_provide(client->options.map_cache, client->options.world, welcome)
                      : shared_map_hold(client->offered_map);
    shared_map_release(old);
    client->cells_loaded = welcome->map_follows ? 0 : cell_count(client);
}

static void take_welcome(GloamClient *client, Reader *reader)
{
    Welcome welcome = welcome_decode(reader);
    if (client->status == GLOAM_STATUS_PLAYING) {
        client->reloading = true;
        client->saved_before_reload = client->self.saved_action;
    }
    /* On a second welcome, the server goes by the map that it has sent. */
    if (client->status != GLOAM_STATUS_CONNECTING && client->map && client->map->complete) {
        shared_map_release(client->offered_map);
        client->offered_map = shared_map_hold(client->map);
    }
    if (!welcome.map_follows && !shared_map_matches(client->offered_map, &welcome))
        reader_fail(reader, "it sends no map, and the client lacks it");
    if (!reader_ok(reader))
        return;
    client->status = GLOAM_STATUS_LOADING;
    intent_reset(client, welcome.last_action);
    route_set_fallbacks(&client->link.route, welcome.fallbacks, welcome.fallback_count);
    text_clear(&client->next_world);
    text_add_bytes(&client->next_world, welcome.world.bytes, welcome.world.size);
    mirror_free(&client->mirror);
    catalogue_free(&client->catalogue);
    take_map_of(client, &welcome);

    free(client->world_name);
    client->world_name =
        memcpy(NEW(char, welcome.world.size + 1), welcome.world.bytes, welcome.world.size);
    client->world = (GloamWorld){.name = client->world_name,
                                 .tick_rate = welcome.tick_rate,
                                 .width = welcome.width,
                                 .height = welcome.height,
                                 .view_radius = fix_to_double(welcome.view_radius),
                                 .hunger = welcome.hunger,
                                 .players_hurt_players = welcome.players_hurt_players,
                                 .visibility = welcome.by_sight ? GLOAM_VISIBILITY_SIGHT
                                                                : GLOAM_VISIBILITY_RADIUS,
                                 .saving = welcome.saving};
    client->self =
        (GloamSelf){.last_action = welcome.last_action, .saved_action = welcome.saved_action};
    client->tick = welcome.tick;
    client->prediction = (Prediction){0};
    client->steering.changed = true;
    client->sky = (WireSky){welcome.tick, FIX(12), FIX_ONE, welcome.view_radius, 0};
    living_show(client);
}

static void take_catalogue(GloamClient *client, Reader *reader)
{
    /* Every index in these was into the old one. */
    mirror_free(&client->mirror);
    client->self.stack_count = 0;
    client->condition = (WireCondition){.gun = -1};
    catalogue_decode(reader, &client->catalogue);
    if (!reader_ok(reader))
        return;
    for (int gait = 0; gait < GAIT_COUNT; gait++)
        client->world.speed[gait] =
            fix_to_double(client->catalogue.rules.speed[gait]) * client->world.tick_rate;
    client->world.reach = fix_to_double(client->catalogue.reach);
    client->self.max_health = fix_to_double(client->catalogue.health);
    tell(client, (GloamEvent){.type = GLOAM_EVENT_CATALOGUE, .tick = client->tick});
}

static void take_map(GloamClient *client, Reader *reader)
{
    client->cells_loaded =
        terrain_decode(reader, client->map->cells, cell_count(client), client->cells_loaded);
    if (reader_ok(reader) && client->cells_loaded == cell_count(client))
        client->map->complete = true;
}

static void keep_time(GloamClient *client, bool first)
{
    Timing *timing = &client->timing;
    if (first)
        *timing = timing_start(client->world.tick_rate, client->tick, client->now_ms);
    if (first && client->world.paused)
        timing_hold(timing, client->tick);
    timing_arrived(timing, client->tick, client->now_ms);
    client->stats.jitter_ms = (uint32_t)MIN(timing->lateness / timing->ticks_a_ms, UINT32_MAX);
    client->mirror.draw_tick = timing->draw_tick;
    client->mirror.now_ms = client->now_ms;
}

static void apply_self(GloamClient *client, const WireSelf *self)
{
    client->wire_self = *self;
    client->self_tick = client->tick;
    client->self.body = self->body;
    client->self.health = fix_to_double(self->health);
    client->self.stamina = fix_to_double(self->walker.stamina);
    client->self.dead = self->flags & SELF_DEAD;
    client->self.held = self->flags & SELF_HELD;
    client->self.hidden = self->flags & SELF_HIDDEN;
    client->self.winded = self->walker.winded;
    client->self.last_action = self->last_action;
}

/* What was kept from the user while the new content was loading. */
static void end_reload(GloamClient *client)
{
    client->reloading = false;
    tell(client, (GloamEvent){.type = GLOAM_EVENT_CATALOGUE, .tick = client->tick});
    if (client->self.saved_action > client->saved_before_reload)
        tell(client, (GloamEvent){.type = GLOAM_EVENT_SAVED,
                                  .tick = client->tick,
                                  .number = client->self.saved_action});
}

static void apply_snapshot(GloamClient *client, const Snapshot *snapshot)
{
    bool first = client->status == GLOAM_STATUS_LOADING;
    client->tick = snapshot->header.tick;
    client->self.last_input = snapshot->header.last_input;
    client->unsettled = true;
    client->stats.snapshots++;
    keep_time(client, first);
    intent_acknowledge(client, client->tick, snapshot->header.last_input);
    mirror_apply(&client->mirror, snapshot, &client->catalogue);
    if (snapshot->has_self)
        apply_self(client, &snapshot->self);
    if (first) {
        client->status = GLOAM_STATUS_PLAYING;
        link_note_playing(client);
        client->stats.welcomes++;
        events_add(client, (GloamEvent){.type = GLOAM_EVENT_WELCOME,
                                        .tick = client->tick,
                                        .number = client->intent.last_action});
    }
    client->link.played_ms = client->now_ms;
    if (client->reloading)
        end_reload(client);
    for (uint32_t i = 0; i < snapshot->events.count; i++)
        events_add_seen(client, &snapshot->events.items[i]);
}

static void take_snapshot(GloamClient *client, Reader *reader)
{
    Snapshot *snapshot = &client->snapshot;
    snapshot_decode(reader, snapshot);
    bool usable = client->catalogue.number && client->cells_loaded == cell_count(client) &&
                  snapshot->header.catalogue == client->catalogue.number &&
                  (client->status == GLOAM_STATUS_PLAYING || snapshot->has_self);
    if (!reader_ok(reader) || !usable || snapshot->header.tick <= client->intent.ack_tick)
        return;
    mirror_check(&client->mirror, snapshot, &client->catalogue, reader);
    if (reader_ok(reader))
        apply_snapshot(client, snapshot);
}

static void take_inventory(GloamClient *client, Reader *reader)
{
    WireStacks *stacks = &client->snapshot.stacks;
    uint32_t tick = inventory_decode(reader, stacks);
    for (uint32_t i = 0; i < stacks->count; i++)
        catalogue_require(&client->catalogue, reader, GLOAM_TABLE_ITEMS, stacks->items[i].item);
    if (!reader_ok(reader))
        return;
    client->stacks.count = 0;
    for (uint32_t i = 0; i < stacks->count; i++) {
        const WireStack *stack = &stacks->items[i];
        ARRAY_PUSH(client->stacks, (GloamStack){stack->item, stack->count, stack->lent});
    }
    client->self.stacks = client->stacks.items;
    client->self.stack_count = client->stacks.count;
    tell(client, (GloamEvent){.type = GLOAM_EVENT_INVENTORY, .tick = tick});
}

static void take_outcome(GloamClient *client, Reader *reader)
{
    WireOutcome outcome = outcome_decode(reader);
    if (reader_ok(reader))
        intent_answered(client, &outcome);
}

static void take_saved(GloamClient *client, Reader *reader)
{
    uint64_t number = saved_decode(reader);
    if (!reader_ok(reader))
        return;
    client->self.saved_action = number;
    tell(client, (GloamEvent){.type = GLOAM_EVENT_SAVED, .tick = client->tick, .number = number});
}

static void take_saving(GloamClient *client, Reader *reader)
{
    bool saving = saving_decode(reader);
    if (!reader_ok(reader))
        return;
    client->world.saving = saving;
    tell(client, (GloamEvent){.type = GLOAM_EVENT_SAVING, .tick = client->tick});
}

static void take_died(GloamClient *client, Reader *reader)
{
    Died died = died_decode(reader);
    if (reader_ok(reader))
        tell(client,
             (GloamEvent){.type = GLOAM_EVENT_YOU_DIED, .tick = died.tick, .other = died.by});
}

static void take_early(GloamClient *client, Reader *reader)
{
    steering_early(&client->steering, early_decode(reader));
    client->stats.early_ticks += (uint64_t)client->steering.early_ticks;
}

static const struct {
    MessageType type;
    bool needs_welcome; /* Otherwise it is passed over: a snapshot can overtake the welcome. */
    void (*take)(GloamClient *client, Reader *reader);
} handlers[] = {
    {MESSAGE_SNAPSHOT, true, take_snapshot},   {MESSAGE_CLOSED, false, take_closed},
    {MESSAGE_WORLDS, false, take_worlds},      {MESSAGE_WELCOME, false, take_welcome},
    {MESSAGE_CATALOGUE, true, take_catalogue}, {MESSAGE_MAP, true, take_map},
    {MESSAGE_INVENTORY, true, take_inventory}, {MESSAGE_OUTCOME, true, take_outcome},
    {MESSAGE_SAVED, true, take_saved},         {MESSAGE_SAVING, true, take_saving},
    {MESSAGE_DIED, true, take_died},           {MESSAGE_EARLY, true, take_early},
    {MESSAGE_PAUSED, false, pause_take},       {MESSAGE_CONDITION, true, living_take_condition},
    {MESSAGE_SKY, true, living_take_sky},      {MESSAGE_CHAT, true, living_take_chat},
    {MESSAGE_FALLBACKS, true, take_fallbacks},
};

void client_receive(GloamClient *client, const void *bytes, size_t size)
{
    bool welcomed =
        client->status == GLOAM_STATUS_LOADING || client->status == GLOAM_STATUS_PLAYING;
    Reader reader;
    reader_open(&reader, bytes, size);
    for (size_t i = 0; i < COUNT_OF(handlers) && reader_ok(&reader); i++)
        if (handlers[i].type == reader.type && (welcomed || !handlers[i].needs_welcome))
            handlers[i].take(client, &reader);
    if (!reader_ok(&reader)) {
        Text text = {0};
        text_add(&text, "The server sent a message that cannot be read: %s.", reader.problem);
        link_lost(client,
                  &(Closed){.reason = GLOAM_REASON_BAD_SERVER, .text = span_of(text_get(&text))});
        text_free(&text);
    }
    reader_close(&reader);
}

void client_settle(GloamClient *client)
{
    if (!client->unsettled)
        return;
    client->unsettled = false;
    mirror_settle(&client->mirror, client->tick, client->world.tick_rate);
    Leg leg = {client->wire_self.walker.position, client->wire_self.velocity, client->self_tick, 0};
    Walker confirmed = client->wire_self.walker;
    confirmed.position = leg_position(&leg, client->tick);
    client->self.x = fix_to_double(confirmed.position.x);
    client->self.y = fix_to_double(confirmed.position.y);
    if (client->status == GLOAM_STATUS_PLAYING)
        prediction_reconcile(client, confirmed);
}
