#include "ai/rules.h"

#include "ai/ai.h"
#include "ai/interpreter.h"
#include "sim/entities.h"
#include "sim/progress.h"

static const Cell nowhere = {-1, -1};

static bool stands_in_one_cell(MarkerClass type)
{
    return type == MARKER_DOOR || type == MARKER_HIDING_PLACE || type == MARKER_PROP ||
           type == MARKER_CAMPFIRE || type == MARKER_CONTAINER;
}

void rules_create(Ai *ai)
{
    World *world = ai->world;
    const Map *map = world->def->map;
    ai->rules.marker_labels = NEW(uint16_t, map->markers.count);
    for (uint32_t i = 0; i < map->markers.count; i++) {
        const Marker *marker = &map->markers.items[i];
        uint16_t label = names_find(&world->defs->labels, marker->name);
        ai->rules.marker_labels[i] = label;
        if (label != NO_ID && stands_in_one_cell(marker->type))
            table_put(&ai->rules.label_by_cell, grid_index(&world->grid, marker->cell), label);
        else if (label != NO_ID && marker->type == MARKER_ZONE)
            ARRAY_PUSH(ai->rules.zones, i);
    }
    if (world->def->rules)
        ai->rules.director = ai_add_director(ai)->id;
}

uint16_t rules_label_at(const Ai *ai, Cell cell)
{
    uint32_t label = NO_ID;
    if (grid_contains(&ai->world->grid, cell))
        table_get(&ai->rules.label_by_cell, grid_index(&ai->world->grid, cell), &label);
    return (uint16_t)label;
}

const Marker *rules_next_named(const Ai *ai, uint16_t label, uint32_t *at)
{
    const Map *map = ai->world->def->map;
    while (*at < map->markers.count)
        if (ai->rules.marker_labels[(*at)++] == label)
            return &map->markers.items[*at - 1];
    return NULL;
}

static void add(Ai *ai, TriggerType type, CharacterId player, uint16_t what, EntityId thing, Vec at)
{
    ARRAY_PUSH(ai->rules.triggers, (Trigger){type, player, what, thing, at});
}

/* A zone may be several rectangles of one name, and crossing from one to the next is no change. */
static bool in_zone(const Ai *ai, uint16_t label, Cell cell, uint32_t before)
{
    const Indexes *zones = &ai->rules.zones;
    for (uint32_t i = 0; i < before; i++)
        if (ai->rules.marker_labels[zones->items[i]] == label &&
            marker_contains(&ai->world->def->map->markers.items[zones->items[i]], cell))
            return true;
    return false;
}

/* Reports each zone that holds `inside` and not `outside`. */
static void cross_zones(Ai *ai, TriggerType type, CharacterId player, Cell inside, Cell outside)
{
    const Indexes *zones = &ai->rules.zones;
    for (uint32_t i = 0; i < zones->count; i++) {
        uint16_t label = ai->rules.marker_labels[zones->items[i]];
        if (marker_contains(&ai->world->def->map->markers.items[zones->items[i]], inside) &&
            !in_zone(ai, label, inside, i) && !in_zone(ai, label, outside, zones->count))
            add(ai, type, player, label, NO_ENTITY, cell_centre(inside));
    }
}

static void move_player(Ai *ai, CharacterId player, Cell to)
{
    Rules *rules = &ai->rules;
    while (rules->player_cells.count <= player)
        ARRAY_PUSH(rules->player_cells, nowhere);
    Cell from = rules->player_cells.items[player];
    if (cell_equal(from, to))
        return;
    rules->player_cells.items[player] = to;
    cross_zones(ai, TRIGGER_EXITED, player, from, to);
    cross_zones(ai, TRIGGER_ENTERED, player, to, from);
}

static void gather_event(Ai *ai, const Event *event)
{
    const Entity *other = world_find(ai->world, event->other);
    bool by_player = event->character != NO_CHARACTER;
    if (event->type == EVENT_JOINED && by_player) {
        add(ai, TRIGGER_JOINED, event->character, NO_ID, NO_ENTITY, event->at);
    } else if (event->type == EVENT_ACTED && event->answer.outcome == OUTCOME_DONE && other &&
               event->answer.action == ACTION_USE) {
        add(ai, TRIGGER_USED, event->character, rules_label_at(ai, cell_of(other->position)),
            other->id, other->position);
    } else if (event->type == EVENT_DIED) {
        add(ai, TRIGGER_DIED, by_player ? event->character : event->other_character, event->kind,
            event->corpse, event->at);
    } else if (event->type == EVENT_ITEM && event->item.cause == CAUSE_HARVEST && by_player) {
        /* The other half of the move comes just before. */
        add(ai, TRIGGER_HARVESTED, event->character, event->item.item, event[-1].who, event[-1].at);
    } else if (event->type == EVENT_FLAG) {
        add(ai, by_player ? TRIGGER_PLAYER_FLAG : TRIGGER_FLAG, event->character, event->flag.index,
            NO_ENTITY, event->at);
    }
}

static void gather(Ai *ai)
{
    const World *world = ai->world;
    Rules *rules = &ai->rules;
    for (; rules->events_read < world->events.count; rules->events_read++)
        gather_event(ai, &world->events.items[rules->events_read]);
    for (uint32_t i = 0; rules->zones.count && i < world->present.count; i++) {
        CharacterId id = world->present.items[i];
        const Character *character = &world->characters.items[id];
        const Entity *body = character->online ? world_find(world, character->body) : NULL;
        move_player(ai, id, entity_alive(body) ? cell_of(body->position) : nowhere);
    }
}

/* Stored by name, so that after a restart the rules go on in the state where they were. */
static void note_state(Ai *ai, const Entity *director)
{
    const Mind *mind = ai_mind(ai, director);
    StateId name = ai->world->def->rules->brain->states[mind->state].name;
    if (name != ai->world->rules_state) {
        ai->world->rules_state = name;
        progress_note_change(ai->world);
    }
}

void rules_run(Ai *ai)
{
    Rules *rules = &ai->rules;
    Entity *director = world_find(ai->world, rules->director);
    if (!director)
        return;
    rules->events_read = rules->triggers.count = 0;
    gather(ai);
    uint32_t most = rules->triggers.count + RULES_MOST_CHAINED;

    Thought thought = thought_begin(ai, director);
    interpreter_resume(&thought, ai->world->rules_state);
    if (ai->wake[entity_slot(director->id)] <= ai->world->tick)
        interpreter_think(ai, director);
    uint32_t done = 0;
    for (gather(ai); done < MIN(rules->triggers.count, most); gather(ai)) {
        rules->now = rules->triggers.items[done++];
        thought.mind->urgent_at = 0;
        interpreter_think(ai, director);
    }
    rules->now = (Trigger){.player = NO_CHARACTER};
    if (done < rules->triggers.count)
        event_add(ai->world, EVENT_RULES_OVERRAN, director, NULL)->rule.name = rules->last_fired;
    note_state(ai, director);
}
