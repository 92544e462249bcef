#include "harness/replay/story.h"

#include <string.h>

typedef struct {
    EntityId id;
    CharacterId character;
    KindId kind;
    const char *kind_name, *player; /* Either may be NULL. */
} Party;

static const World *world_of(const Story *story)
{
    return game_world(story->now->game);
}

static Party party_of(const Story *story, EntityId id, CharacterId character)
{
    const World *world = world_of(story);
    const Entity *entity = world_find(world, id);
    Party party = {id, character, NO_ID, NULL, NULL};
    uint32_t at = 0;
    if (entity) {
        party.kind = entity->kind;
        party.character = entity->role == ROLE_PLAYER ? entity->part : character;
    } else if (id && table_get(&story->gone, id, &at)) {
        party.kind = world->events.items[at].kind;
        party.character = world->events.items[at].character;
    }
    if (party.character < world->characters.count) {
        const char *name = world->characters.items[party.character].name;
        party.kind = world->defs->player;
        party.player = *name ? name : NULL;
    }
    if (party.kind < world->defs->kinds.count)
        party.kind_name = world->defs->kinds.items[party.kind].name;
    return party;
}

static bool wants(const Story *story, const Party *who, const Party *other)
{
    const Filter *filter = story->filter;
    return !filter->who.count || filter_names(filter, who->id, who->kind_name, who->player) ||
           (other && filter_names(filter, other->id, other->kind_name, other->player));
}

/* Puts them in the cast, and returns their name. Doors and props go by their kind alone. */
static const char *introduce(Story *story, const Party *party)
{
    const Entity *entity = world_find(world_of(story), party->id);
    if (!party->kind_name ||
        (entity && entity->role != ROLE_CORPSE && entity->role > ROLE_CREATURE))
        return cast_name(&story->cast, world_of(story), party->id, NO_CHARACTER);
    bool is_corpse = entity && entity->role == ROLE_CORPSE;
    const char *name = party->player
                           ? party->player
                           : arena_format(&story->cast.arena, "%s%s#%u", is_corpse ? "corpse:" : "",
                                          party->kind_name, party->id);
    cast_add(&story->cast, (Actor){.name = name,
                                   .kind = party->kind,
                                   .presence = entity ? ACTOR_LIVING : ACTOR_DEAD,
                                   .character = party->character,
                                   .body = party->id,
                                   .position = entity ? entity->position : (Vec){0, 0}});
    return name;
}

static void set_number(json_t *line, const char *name, Fix value)
{
    json_object_set_new(line, name, trace_number(fix_to_double(value)));
}

static void set_place(json_t *line, Vec place)
{
    if (json_object_get(line, "x"))
        return;
    set_number(line, "x", place.x);
    set_number(line, "y", place.y);
}

static double seconds_of(const Story *story)
{
    return (double)story->now->world_ms / 1000;
}

static void print(Story *story, json_t *line, EntityId id)
{
    if (id)
        json_object_set_new(line, "id", json_integer(id));
    json_object_set_new(line, "world", json_string(story->now->head.world));
    json_object_set_new(line, "tick", json_integer(story->now->tick));
    json_object_set_new(line, "time", json_string(format_time(story->now->unix_ms).text));
    json_dumpf(line, story->out, JSON_COMPACT | JSON_REAL_PRECISION(14));
    fputc('\n', story->out);
    json_decref(line);
    cast_clear(&story->cast);
    story->lines++;
}

static json_t *own_line(const Story *story, uint32_t event, const char *who)
{
    return json_pack("{sossss?}", "t", trace_number(seconds_of(story)), "event",
                     filter_event_name(event), "who", who);
}

/* What a reader asks next, on seeing that a creature has changed its mind. */
static void add_circumstances(Story *story, json_t *line, const Entity *creature)
{
    if (!creature || creature->role != ROLE_CREATURE)
        return;
    Party target = party_of(story, creature->target, NO_CHARACTER);
    CreatureFacts facts = game_creature_facts(story->now->game, creature);
    set_number(line, "health", creature->health);
    if (facts.has_morale)
        set_number(line, "morale", facts.morale);
    const char *name = introduce(story, &target);
    json_object_set_new(line, "target", name ? json_string(name) : json_null());
    json_object_set_new(line, "group_alive", json_integer(facts.group_alive));
    json_object_set_new(line, "group_start", json_integer(facts.group_start));
}

static void tell_join(Story *story, const Event *event, const Party *who)
{
    json_t *line = own_line(story, STORY_JOIN, introduce(story, who));
    json_object_set_new(line, "outcome", json_string(outcome_name(event->answer.outcome)));
    if (who->id)
        set_place(line, event->at);
    print(story, line, who->id);
}

static void tell_event(Story *story, const Event *event)
{
    const World *world = world_of(story);
    TraceLine traced = {0};
    bool is_join = event->type == EVENT_JOINED;
    if (!is_join && !trace_event(world, &story->cast, event, &traced))
        return;
    if (!filter_wants_event(story->filter, is_join ? STORY_JOIN : traced.event) ||
        !filter_wants_place(story->filter, event->at))
        return;
    Party who = party_of(story, event->who, event->character);
    Party other = party_of(story, event->other, event->other_character);
    if (!wants(story, &who, &other))
        return;
    if (is_join) {
        tell_join(story, event, &who);
        return;
    }
    introduce(story, &who);
    introduce(story, &other);
    trace_event(world, &story->cast, event, &traced);
    json_t *line = trace_json(world, &traced, seconds_of(story));
    bool is_someone = traced.actor != NO_ACTOR && event->who;
    if (is_someone)
        set_place(line, event->at);
    if (traced.event == TRACE_STATE)
        add_circumstances(story, line, world_find(world, event->who));
    print(story, line, is_someone ? event->who : NO_ENTITY);
}

static void tell_sample(Story *story, const Entity *entity)
{
    Party who = party_of(story, entity->id, NO_CHARACTER);
    if (!wants(story, &who, NULL) || !filter_wants_place(story->filter, entity->position))
        return;
    Party target = party_of(story, entity->target, NO_CHARACTER);
    introduce(story, &who);
    introduce(story, &target);
    TraceLine traced;
    trace_sample(story->now->game, &story->cast, 0, &traced);
    print(story, trace_json(world_of(story), &traced, seconds_of(story)), entity->id);
}

static void tell_samples(Story *story)
{
    const World *world = world_of(story);
    uint64_t every = MAX((uint64_t)story->filter->every_ms * world->defs->tick_rate / 1000, 1);
    if (!filter_wants_event(story->filter, TRACE_SAMPLE) || world->tick % every)
        return;
    for (uint32_t slot = 0; slot < world->slots_used; slot++)
        if (world->entities[slot].id && world->entities[slot].role <= ROLE_CREATURE)
            tell_sample(story, &world->entities[slot]);
}

static void add_particulars(json_t *line, const Command *command, const Defs *defs)
{
    const Names *flags = command->character == NO_CHARACTER ? &defs->flags : &defs->player_flags;
    if (command->type == COMMAND_SPAWN && command->spawn.kind < defs->kinds.count) {
        json_object_set_new(line, "kind", json_string(defs->kinds.items[command->spawn.kind].name));
        set_place(line, cell_centre(command->spawn.at));
    } else if (command->type == COMMAND_PLACE) {
        set_place(line, cell_centre(command->teleport));
    } else if (command->type == COMMAND_GRANT && command->give.item < defs->items.count) {
        json_object_set_new(line, "item", json_string(defs->items.items[command->give.item].name));
        json_object_set_new(line, "count", json_integer(command->give.count));
    } else if (command->type == COMMAND_SET_FLAG && command->flag.index < flags->count) {
        json_object_set_new(line, "flag", json_string(flags->items[command->flag.index]));
        set_number(line, "value", command->flag.value);
    }
}

/* What came of it shows in the events that follow. */
static void tell_order(Story *story, const Command *command)
{
    const char *did = command_order_name(command->type);
    if (!did || !filter_wants_event(story->filter, STORY_ORDER))
        return;
    Party who =
        party_of(story, command->entity,
                 command_names_character(command->type) ? command->character : NO_CHARACTER);
    /* One that names nobody concerns everybody. */
    if (who.kind_name && !wants(story, &who, NULL))
        return;
    const char *name = introduce(story, &who);
    json_t *line = own_line(story, STORY_ORDER, name ? name : CAST_WORLD);
    json_object_set_new(line, "did", json_string(did));
    add_particulars(line, command, world_of(story)->defs);
    print(story, line, who.id);
}

static void tell_step(Story *story)
{
    const World *world = world_of(story);
    table_clear(&story->gone);
    for (uint32_t i = 0; i < world->events.count; i++)
        if (world->events.items[i].who && world->events.items[i].kind != NO_ID)
            table_put(&story->gone, world->events.items[i].who, i);
    for (uint32_t i = 0; i < story->now->commands.count; i++)
        tell_order(story, &story->now->commands.items[i]);
    for (uint32_t i = 0; i < world->events.count; i++)
        tell_event(story, &world->events.items[i]);
    tell_samples(story);
}

/* Ids start over at these, so they pass any filter by who or by place. */
static void tell_turn(Story *story, uint32_t event)
{
    if (!filter_wants_event(story->filter, event))
        return;
    print(story, own_line(story, event, CAST_WORLD), NO_ENTITY);
}

static void tell_reload(Story *story)
{
    tell_turn(story, STORY_RELOAD);
    if (!story->filter->who.count || !filter_wants_event(story->filter, STORY_RELOAD))
        return;
    for (uint32_t i = 0; i < story->now->successions.count; i++) {
        Succession ids = story->now->successions.items[i];
        Party is = party_of(story, ids.is, NO_CHARACTER);
        Party was = is;
        was.id = ids.was;
        if (!wants(story, &is, &was))
            continue;
        json_t *line = own_line(story, STORY_RELOAD, introduce(story, &is));
        json_object_set_new(line, "was", json_integer(ids.was));
        print(story, line, ids.is);
    }
}

void story_tell(Story *story, const PlaybackState *now, Played played)
{
    story->now = now;
    if (filter_is_early(story->filter, now->unix_ms, now->world_ms))
        return;
    if (played == PLAYED_RELOAD)
        tell_reload(story);
    if (played == PLAYED_STEP && now->tick == 1)
        tell_turn(story, STORY_START);
    if (played == PLAYED_STEP)
        tell_step(story);
}

void story_free(Story *story)
{
    table_free(&story->gone);
    cast_free(&story->cast);
}
