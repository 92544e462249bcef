/* creature.c: what one creature knows, does and did. */
#include <stdlib.h>
#include <string.h>

#include "admin/internal.h"
#include "admin/reads/portrait.h"
#include "admin/reads/trees.h"

static json_t *mention_json(const Defs *defs, const Mention *mention)
{
    json_t *object = json_object();
    if (mention->id) {
        member_set(object, "id", id_json(mention->id));
        member_set(object, "kind",
                   mention->kind == NO_ID ? NULL
                                          : json_string(defs->kinds.items[mention->kind].name));
        member_set(object, "name", json_string(mention->name));
    }
    member_set_place(object, mention->place);
    return object;
}

/* A creature's own are `seen` or not, and those in a slot `lost` or not. */
static json_t *contacts_json(const Reading *reading, const Mention *contacts, uint32_t count,
                             bool own)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) {
        json_t *object = mention_json(reading->defs, &contacts[i]);
        member_set(object, own ? "seen" : "lost", json_boolean(contacts[i].in_touch == own));
        member_set(object, "seconds_ago", seconds_json(reading, contacts[i].ticks_ago));
        json_array_append_new(list, object);
    }
    return list;
}

static json_t *value_json(const Reading *reading, const Remembered *held)
{
    switch (held->slot->type) {
    case SLOT_COUNTER:
        return fix_json(held->number);
    case SLOT_STAMP:
        return held->set ? seconds_json(reading, (uint32_t)held->number) : json_null();
    case SLOT_MARKS:
        return json_integer(held->number);
    case SLOT_CONTACTS:
        return contacts_json(reading, held->mentions, held->mention_count, false);
    default:
        return held->mention_count ? mention_json(reading->defs, held->mentions) : json_null();
    }
}

static json_t *memory_json(const Reading *reading, Memory memory)
{
    json_t *list = json_array();
    for (const Remembered *held = memory.slots; held < memory.slots + memory.count; held++)
        json_array_append_new(list, json_pack("{ss ss so}", "name", held->slot->name, "type",
                                              slot_type_name(held->slot->type), "value",
                                              value_json(reading, held)));
    return list;
}

static json_t *senses_json(const Reading *reading, const Kind *kind, const Portrait *portrait)
{
    uint8_t state = portrait->mind.state;
    return json_pack(
        "{sb so so so so so}", "active",
        state == STATE_NONE || !kind->brain->states[state].senseless, "sight_cells",
        fix_json(portrait->sight_cells), "sight_degrees",
        fix_json(kind->numbers[KIND_SIGHT_DEGREES]), "hearing_cells",
        fix_json(kind->numbers[KIND_HEARING_CELLS]), "touch_cells",
        fix_json(kind->numbers[KIND_TOUCH_CELLS]), "contacts",
        contacts_json(reading, portrait->contacts, portrait->mind.percept_count, true));
}

static json_t *path_json(const Travel *travel)
{
    static const char *const phases[] = {
        [TRAVEL_RESTING] = "resting", [TRAVEL_WAITING] = "waiting", [TRAVEL_MOVING] = "moving",
        [TRAVEL_BLOCKED] = "blocked", [TRAVEL_THROWN] = "thrown",   [TRAVEL_ADRIFT] = "adrift"};
    static const char *const gaits[GAIT_COUNT] = {"sneak", "walk", "run"};
    bool has_path = travel->phase == TRAVEL_MOVING || travel->phase == TRAVEL_BLOCKED;
    bool has_goal = has_path || travel->phase == TRAVEL_WAITING;
    uint32_t next = MIN(travel->next, travel->path.count);
    return json_pack(
        "{ss ss so? so sb}", "phase", phases[travel->phase], "gait", gaits[travel->gait], "goal",
        has_goal ? point_json(cell_centre(travel->goal)) : NULL, "points",
        cells_json(travel->path.points + next, has_path ? travel->path.count - next : 0), "partial",
        has_path && travel->path.partial);
}

static json_t *morale_json(const Kind *kind, CreatureFacts facts)
{
    if (!facts.has_morale)
        return NULL;
    return json_pack("{so so so}", "value", fix_json(facts.morale), "start",
                     fix_json(kind->numbers[KIND_MORALE_START]), "low_under",
                     fix_json(kind->numbers[KIND_MORALE_LOW_UNDER]));
}

static json_t *squad_json(const Reading *reading, const Portrait *portrait)
{
    json_t *members = json_array();
    for (uint32_t i = 0; i < portrait->member_count; i++) {
        const Mention *member = &portrait->members[i];
        json_t *object = mention_json(reading->defs, member);
        member_set(object, "state", json_string(reading->defs->states.items[member->state]));
        json_array_append_new(members, object);
    }
    return json_pack("{si si si so so}", "alive", (int)portrait->facts.group_alive, "start_size",
                     (int)portrait->facts.group_start, "rank", (int)portrait->mind.rank, "members",
                     members, "memory", memory_json(reading, portrait->group));
}

static json_t *active_states_json(const Reading *reading, const Brain *brain,
                                  const Portrait *portrait)
{
    uint32_t depth = 0;
    for (uint8_t at = portrait->mind.state; at != STATE_NONE; at = brain->states[at].parent)
        depth++;
    json_t *list = json_array();
    for (uint8_t at = portrait->mind.state; depth-- > 0; at = brain->states[at].parent)
        if (brain->states[at].name != NO_ID)
            json_array_insert_new(
                list, 0,
                json_pack("{ss so}", "name", reading->defs->states.items[brain->states[at].name],
                          "seconds",
                          seconds_json(reading, portrait->now - portrait->mind.entered_at[depth])));
    return list;
}

/* Sibling states share their scratch, so only a walk down from the active root can be trusted. */
static void add_running(json_t *ids, const TreeNodes *nodes, const int32_t *scratch,
                        const BrainNode *node)
{
    if (!node || !node->word->run || !scratch[node->scratch])
        return;
    uint32_t id = 0;
    while (nodes->items[id] != node)
        id++;
    json_array_append_new(ids, json_integer(id));
    for (uint32_t i = 0; node->word->params[i].name; i++) {
        BrainNodes children = trees_children(node, i);
        for (uint32_t j = 0; j < children.count; j++)
            add_running(ids, nodes, scratch, &children.items[j]);
    }
}

static json_t *brain_json(const Reading *reading, const Brain *brain, const Portrait *portrait)
{
    static const char *const statuses[] = {
        [STATUS_RUNNING] = "running", [STATUS_DONE] = "done", [STATUS_FAILED] = "failed"};
    const Mind *mind = &portrait->mind;
    const BrainNode *work = mind->state == STATE_NONE ? NULL : brain->states[mind->state].work;
    bool interrupted = mind->interrupt != NO_RULE;
    json_t *running = json_array();
    TreeNodes nodes = trees_list(brain);
    add_running(running, &nodes, portrait->scratch,
                interrupted ? brain->interrupts.items[mind->interrupt].work : work);
    trees_free(&nodes);
    return json_pack("{ss so ss? so? so}", "name", brain->name, "states",
                     active_states_json(reading, brain, portrait), "work",
                     work ? statuses[mind->work_status] : NULL, "interrupt",
                     interrupted ? json_integer(mind->interrupt) : NULL, "running", running);
}

static json_t *transitions_json(const Reading *reading, const Portrait *portrait)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < portrait->transition_count; i++) {
        const Transition *transition = &portrait->transitions[i];
        json_t *why = json_array();
        for (uint32_t j = 0; j < transition->why_count; j++)
            json_array_append_new(why, json_string(transition->why[j]));
        json_array_append_new(
            list, json_pack("{sI so ss? ss? so}", "tick", (json_int_t)transition->tick,
                            "seconds_ago", seconds_json(reading, reading->tick - transition->tick),
                            "from", transition->from, "to", transition->to, "why", why));
    }
    return list;
}

static json_t *details_json(const Reading *reading, const Portrait *portrait)
{
    const Kind *kind = &reading->defs->kinds.items[portrait->body.entity.kind];
    const Mind *mind = &portrait->mind;
    json_t *object = json_pack("{sI sI}", "content", (json_int_t)reading->content, "tick",
                               (json_int_t)reading->tick);
    member_set(object, "max_health", fix_json(kind->numbers[KIND_HEALTH]));
    member_set(object, "items", items_json(reading->defs, portrait->items, false));
    member_set(object, "post", point_json(mind->post));
    member_set(object, "morale", morale_json(kind, portrait->facts));
    member_set(object, "senses", senses_json(reading, kind, portrait));
    member_set(object, "path", path_json(&mind->travel));
    member_set(object, "route", cells_json(mind->route.points, mind->route.count));
    member_set(object, "memory", memory_json(reading, portrait->own));
    member_set(object, "squad", squad_json(reading, portrait));
    member_set(object, "world_memory", memory_json(reading, portrait->world));
    member_set(object, "brain", brain_json(reading, kind->brain, portrait));
    member_set(object, "transitions", transitions_json(reading, portrait));
    return object;
}

static Answer describe_creature(Request *request, const Reading *reading, void *copy)
{
    const Portrait *portrait = copy;
    if (!portrait->found)
        return answer_error(HTTP_NOT_FOUND, "no living creature has the id %.24s", request->part);
    Answer answer = {.status = HTTP_OK};
    text_add_unclosed(&answer.body, details_json(reading, portrait));
    text_add(&answer.body, ",");
    surveyed_add_members(&answer.body, reading->defs, &portrait->body);
    text_add(&answer.body, "}\n");
    return answer;
}

static Answer get_creature(Request *request)
{
    if (request->part[strspn(request->part, "0123456789")])
        return answer_error(HTTP_BAD_REQUEST, "a creature's id is a whole number");
    unsigned long long id = strtoull(request->part, NULL, 10);
    Portrait portrait = {.id = id > UINT32_MAX ? NO_ENTITY : (EntityId)id,
                         .arena = &request->arena};
    return reading_answer(request, portrait_take, describe_creature, &portrait);
}

const AdminRoute creature_routes[] = {
    {"GET", "/api/worlds/WORLD/creatures/*", get_creature, false},
    {0},
};
