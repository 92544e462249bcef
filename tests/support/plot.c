#include "support/plot.h"

#include <stdlib.h>

#include "base/text.h"
#include "sim/items.h"

int plot_setup(void **state)
{
    Plot *plot = *state = NEW(Plot, 1);
    void *trial = NULL;
    int status = content_trial_setup(&trial);
    plot->trial = trial;
    return status;
}

int plot_teardown(void **state)
{
    Plot *plot = *state;
    void *trial = plot->trial;
    game_destroy(plot->game);
    free(plot);
    return content_trial_teardown(&trial);
}

void plot_open(Plot *plot, const char *world)
{
    game_destroy(plot->game);
    plot->game = NULL;
    Text text = {0};
    text_add(&text, "hunger: false\n%s", world);
    content_trial_write(plot->trial, "worlds/plot.yaml", text_get(&text));
    text_free(&text);
    content_trial_write(plot->trial, "gloam.yaml", "content: shipped\nworlds: [plot]\n");
    plot->trial->options.skip_worlds = false;
    plot->defs = content_trial_load(plot->trial)->defs;
    plot_restart(plot, 1, NULL);
}

void plot_restart(Plot *plot, uint64_t seed, const SavedWorld *saved)
{
    game_destroy(plot->game);
    plot->game = game_create(plot->defs, &plot->trial->content->worlds.items[0], seed,
                             saved ? saved->corpse_count : 0);
    plot->world = game_world(plot->game);
    game_step(plot->game, &(Command){.type = COMMAND_RESTORE, .restore = saved}, saved != NULL);
}

void plot_do(Plot *plot, Command command)
{
    game_step(plot->game, &command, 1);
}

void plot_wait(Plot *plot, uint32_t ticks)
{
    for (uint32_t i = 0; i < ticks; i++)
        game_step(plot->game, NULL, 0);
}

const Event *plot_event(const Plot *plot, EventType type)
{
    for (uint32_t i = 0; i < plot->world->events.count; i++)
        if (plot->world->events.items[i].type == type)
            return &plot->world->events.items[i];
    return NULL;
}

static Event expect_event(const Plot *plot, EventType type)
{
    const Event *event = plot_event(plot, type);
    assert_non_null(event);
    return event ? *event : (Event){0};
}

Command plot_claim(const char *name, uint8_t secret, bool guest)
{
    Command join = {.type = COMMAND_JOIN, .join = {.secret_hash = {secret}, .guest = guest}};
    snprintf(join.join.name, sizeof join.join.name, "%s", name);
    return join;
}

Outcome plot_try(Plot *plot, Command join_or_spawn)
{
    plot_do(plot, join_or_spawn);
    EventType answer = join_or_spawn.type == COMMAND_JOIN ? EVENT_JOINED : EVENT_SPAWNED;
    return expect_event(plot, answer).answer.outcome;
}

CharacterId plot_join(Plot *plot, const char *name, int x, int y)
{
    Command join = plot_claim(name, 1, false);
    join.join.placed = true;
    join.join.at = cell_at(x, y);
    assert_int_equal(plot_try(plot, join), OUTCOME_DONE);
    return expect_event(plot, EVENT_JOINED).character;
}

EntityId plot_spawn(Plot *plot, const char *kind, int x, int y)
{
    Command spawn = {.type = COMMAND_SPAWN,
                     .spawn = {.kind = defs_find_kind(plot->defs, kind), .at = cell_at(x, y)}};
    assert_int_equal(plot_try(plot, spawn), OUTCOME_DONE);
    return expect_event(plot, EVENT_SPAWNED).who;
}

EntityId plot_kill(Plot *plot, EntityId victim)
{
    plot_do(plot, (Command){.type = COMMAND_DAMAGE, .entity = victim, .damage.amount = FIX(30000)});
    return expect_event(plot, EVENT_DIED).corpse;
}

Outcome plot_act(Plot *plot, CharacterId who, Action action)
{
    plot_do(plot, (Command){.type = COMMAND_ACT, .character = who, .act = action});
    const Event *answer = plot_event(plot, EVENT_ACTED);
    return answer ? answer->answer.outcome : OUTCOME_COUNT;
}

const Character *plot_character(const Plot *plot, CharacterId who)
{
    return &plot->world->characters.items[who];
}

ItemId plot_item(const Plot *plot, const char *name)
{
    ItemId item = defs_find_item(plot->defs, name);
    assert_int_not_equal(item, NO_ID);
    return item;
}

int32_t plot_carried(const Plot *plot, CharacterId who, const char *item)
{
    return items_count(plot->world, plot_character(plot, who)->items, plot_item(plot, item));
}
