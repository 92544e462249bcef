#include "record/trace.h"

#include <assert.h>
#include <string.h>

#include "sim/items.h"

const TraceForm *trace_form(TraceEvent event)
{
    static const TraceForm forms[TRACE_EVENT_COUNT] = {
        [TRACE_SAMPLE] = {"sample",
                          {{"x", FIELD_NUMBER},
                           {"y", FIELD_NUMBER},
                           {"health", FIELD_NUMBER},
                           {"state", FIELD_TEXT},
                           {"mood", FIELD_TEXT},
                           {"target", FIELD_TEXT},
                           {"morale", FIELD_NUMBER},
                           {"stamina", FIELD_NUMBER},
                           {"hunger", FIELD_NUMBER},
                           {"facing", FIELD_NUMBER}}},
        [TRACE_STATE] = {"state", {{"from", FIELD_TEXT}, {"to", FIELD_TEXT}, {"why", FIELD_WORDS}}},
        [TRACE_HIT] = {"hit", {{"by", FIELD_TEXT}, {"amount", FIELD_NUMBER}}},
        [TRACE_SHOT] = {"shot", {{"x", FIELD_NUMBER}, {"y", FIELD_NUMBER}, {"hit", FIELD_TEXT}}},
        [TRACE_CORPSE] = {"corpse",
                          {{"x", FIELD_NUMBER},
                           {"y", FIELD_NUMBER},
                           {"items", FIELD_ITEMS},
                           {"by", FIELD_TEXT}}},
        [TRACE_DOOR] = {"door", {{"x", FIELD_NUMBER}, {"y", FIELD_NUMBER}, {"did", FIELD_TEXT}}},
        [TRACE_ITEM] = {"item",
                        {{"item", FIELD_TEXT}, {"count", FIELD_NUMBER}, {"cause", FIELD_TEXT}}},
        [TRACE_CUE] = {"cue", {{"name", FIELD_TEXT}}},
        [TRACE_SPAWN] = {"spawn", {{"x", FIELD_NUMBER}, {"y", FIELD_NUMBER}, {"kind", FIELD_TEXT}}},
        [TRACE_SOUND] = {"sound",
                         {{"x", FIELD_NUMBER},
                          {"y", FIELD_NUMBER},
                          {"name", FIELD_TEXT},
                          {"carries", FIELD_NUMBER}}},
        [TRACE_ACT] = {"act", {{"action", FIELD_TEXT}, {"outcome", FIELD_TEXT}}},
        [TRACE_HIDE] = {"hide", {{"x", FIELD_NUMBER}, {"y", FIELD_NUMBER}}},
        [TRACE_LEAVE] = {.name = "leave"},
        [TRACE_RULE] = {"rule",
                        {{"rule", FIELD_TEXT}, {"why", FIELD_WORDS}, {"player", FIELD_TEXT}}},
        [TRACE_FLAG] = {"flag", {{"flag", FIELD_TEXT}, {"value", FIELD_NUMBER}}},
        [TRACE_ANNOUNCE] = {"announce", {{"text", FIELD_TEXT}, {"player", FIELD_TEXT}}},
        [TRACE_OBJECTIVE] = {"objective", {{"text", FIELD_TEXT}}},
        [TRACE_OVERRUN] = {"overrun", {{"rule", FIELD_TEXT}}},
        [TRACE_TELEPORT] = {.name = "teleport"},
    };
    assert(event < TRACE_EVENT_COUNT);
    return &forms[event];
}

static TraceValue *field(TraceLine *line, const char *name)
{
    const TraceForm *form = trace_form(line->event);
    size_t i = 0;
    while (form->fields[i].name && strcmp(form->fields[i].name, name) != 0)
        i++;
    assert(form->fields[i].name);
    line->values[i].given = true;
    return &line->values[i];
}

static void put_fix(TraceLine *line, const char *name, Fix value)
{
    field(line, name)->number = fix_to_double(value);
}

static void put_place(TraceLine *line, Vec place)
{
    put_fix(line, "x", place.x);
    put_fix(line, "y", place.y);
}

static const char *name_in(const Names *names, uint16_t id)
{
    return id < names->count ? names->items[id] : NULL;
}

static void put_reasons(TraceLine *line, const ReasonId *why, uint8_t count)
{
    field(line, "why")->words = why;
    field(line, "why")->word_count = count;
}

/* What the world's rules did. False for any other event. */
static bool describe_rules(const World *world, const Cast *cast, const Event *event,
                           TraceLine *line)
{
    const Defs *defs = world->defs;
    const char *player = cast_name(cast, world, NO_ENTITY, event->character);
    if (line->event == TRACE_RULE || line->event == TRACE_OVERRUN)
        field(line, "rule")->text = name_in(&defs->reasons, event->rule.name);
    else if (line->event == TRACE_ANNOUNCE || line->event == TRACE_OBJECTIVE)
        field(line, "text")->text = world->texts.bytes + event->text;
    else if (line->event != TRACE_FLAG)
        return false;

    if (line->event == TRACE_RULE)
        put_reasons(line, event->rule.why, event->rule.why_count);
    if (line->event == TRACE_RULE || line->event == TRACE_ANNOUNCE)
        field(line, "player")->text = player;
    if (line->event == TRACE_FLAG) {
        const Names *flags = event->character == NO_CHARACTER ? &defs->flags : &defs->player_flags;
        field(line, "flag")->text = name_in(flags, event->flag.index);
        put_fix(line, "value", event->flag.value);
    }
    if (line->event != TRACE_FLAG || !player) {
        line->who = CAST_WORLD;
        line->actor = NO_ACTOR;
    }
    return true;
}

static void describe(const World *world, const Event *event, const char *other, TraceLine *line)
{
    static const char *const deeds[] = {"bang", "open", "close", "lock", "unlock"};
    const Defs *defs = world->defs;
    const Entity *corpse = NULL;
    switch (line->event) {
    case TRACE_STATE:
        field(line, "from")->text = name_in(&defs->states, event->state.from);
        field(line, "to")->text = name_in(&defs->states, event->state.to);
        put_reasons(line, event->state.why, event->state.why_count);
        break;
    case TRACE_HIT:
        field(line, "by")->text = other;
        put_fix(line, "amount", event->amount);
        break;
    case TRACE_SHOT:
        put_place(line, event->end);
        field(line, "hit")->text = other;
        break;
    case TRACE_CORPSE:
        corpse = world_find(world, event->corpse);
        put_place(line, corpse ? corpse->position : event->at);
        field(line, "items")->items = corpse ? corpse->items : 0;
        field(line, "by")->text = other;
        break;
    case TRACE_DOOR:
        put_place(line, event->at);
        field(line, "did")->text = deeds[event->door];
        break;
    case TRACE_ITEM:
        field(line, "item")->text = defs->items.items[event->item.item].name;
        field(line, "count")->number = event->item.count;
        field(line, "cause")->text = cause_name(event->item.cause);
        break;
    case TRACE_CUE:
        field(line, "name")->text = name_in(&defs->cues, event->cue.id);
        break;
    case TRACE_SPAWN:
        put_place(line, event->at);
        field(line, "kind")->text = defs->kinds.items[event->kind].name;
        break;
    case TRACE_SOUND:
        put_place(line, event->at);
        field(line, "name")->text = name_in(&defs->cues, event->sound.cue);
        put_fix(line, "carries", event->sound.carries);
        break;
    case TRACE_ACT:
        field(line, "action")->text = action_name(event->answer.action);
        field(line, "outcome")->text = outcome_name(event->answer.outcome);
        break;
    case TRACE_HIDE:
        put_place(line, event->at);
        break;
    default:
        break;
    }
}

bool trace_event(const World *world, const Cast *cast, const Event *event, TraceLine *line)
{
    static const TraceEvent traced_as[] = {
        [EVENT_LEFT] = TRACE_LEAVE,
        [EVENT_ACTED] = TRACE_ACT,
        [EVENT_SPAWNED] = TRACE_SPAWN,
        [EVENT_STATE] = TRACE_STATE,
        [EVENT_HIT] = TRACE_HIT,
        [EVENT_SHOT] = TRACE_SHOT,
        [EVENT_DIED] = TRACE_CORPSE,
        [EVENT_DOOR] = TRACE_DOOR,
        [EVENT_ITEM] = TRACE_ITEM,
        [EVENT_CUE] = TRACE_CUE,
        [EVENT_SOUND] = TRACE_SOUND,
        [EVENT_HID] = TRACE_HIDE,
        [EVENT_RULE] = TRACE_RULE,
        [EVENT_FLAG] = TRACE_FLAG,
        [EVENT_ANNOUNCE] = TRACE_ANNOUNCE,
        [EVENT_OBJECTIVE] = TRACE_OBJECTIVE,
        [EVENT_RULES_OVERRAN] = TRACE_OVERRUN,
        [EVENT_TELEPORTED] = TRACE_TELEPORT,
    };
    if ((size_t)event->type >= COUNT_OF(traced_as) || traced_as[event->type] == TRACE_SAMPLE ||
        (event->type == EVENT_SPAWNED && !event->who))
        return false;
    *line = (TraceLine){
        .event = traced_as[event->type],
        .who = cast_name(cast, world, event->who, event->character),
        .actor = cast_find(cast, event->who, event->character),
    };
    if (!describe_rules(world, cast, event, line))
        describe(world, event, cast_name(cast, world, event->other, event->other_character), line);
    return true;
}

bool trace_sample(const Game *game, const Cast *cast, uint32_t index, TraceLine *line)
{
    const World *world = game_world(game);
    const Actor *actor = &cast->actors.items[index];
    const Entity *body = actor_body(actor, world);
    bool is_player = actor->character != NO_CHARACTER;
    if (!body && !(is_player && actor->presence == ACTOR_DEAD))
        return false;
    *line = (TraceLine){.event = TRACE_SAMPLE, .who = actor->name, .actor = index};
    put_place(line, actor->position);
    put_fix(line, "health", body ? body->health : 0);
    if (!body)
        return true;
    field(line, "facing")->number = body->facing * 360.0 / 65536;
    if (is_player) {
        put_fix(line, "stamina", world->characters.items[actor->character].walker.stamina);
        put_fix(line, "hunger", world->characters.items[actor->character].hunger);
        return true;
    }
    field(line, "state")->text = actor_state(actor, world);
    field(line, "mood")->text = mood_name(body->mood);
    field(line, "target")->text = cast_name(cast, world, body->target, NO_CHARACTER);
    CreatureFacts facts = game_creature_facts(game, body);
    if (facts.has_morale)
        put_fix(line, "morale", facts.morale);
    return true;
}

/* Four decimals are as fine as a Fix, and read as the designer wrote them: 0.4, not 0.399994. */
json_t *trace_number(double value)
{
    json_int_t scaled = (json_int_t)(value * 10000 + (value < 0 ? -0.5 : 0.5));
    return scaled % 10000 ? json_real((double)scaled / 10000) : json_integer(scaled / 10000);
}

static json_t *text_json(const char *text)
{
    return text ? json_string(text) : json_null();
}

static json_t *value_json(const World *world, FieldType type, const TraceValue *value)
{
    if (type == FIELD_NUMBER)
        return trace_number(value->number);
    if (type == FIELD_TEXT)
        return text_json(value->text);
    if (type == FIELD_WORDS) {
        json_t *words = json_array();
        for (uint8_t i = 0; i < value->word_count; i++)
            json_array_append_new(words,
                                  text_json(name_in(&world->defs->reasons, value->words[i])));
        return words;
    }
    json_t *items = json_object();
    for (uint32_t at = value->items; at; at = items_next(world, at)) {
        const Holding *holding = items_at(world, at);
        json_object_set_new(items, world->defs->items.items[holding->item].name,
                            json_integer(holding->count));
    }
    return items;
}

json_t *trace_json(const World *world, const TraceLine *line, double t)
{
    const TraceForm *form = trace_form(line->event);
    json_t *object = json_object();
    json_object_set_new(object, "t", trace_number(t));
    json_object_set_new(object, "event", json_string(form->name));
    json_object_set_new(object, "who", text_json(line->who));
    for (size_t i = 0; form->fields[i].name; i++)
        if (line->values[i].given)
            json_object_set_new(object, form->fields[i].name,
                                value_json(world, form->fields[i].type, &line->values[i]));
    return object;
}

const char *command_order_name(CommandType type)
{
    static const char *const names[] = {
        [COMMAND_SPAWN] = "spawn",       [COMMAND_TELEPORT] = "teleport",
        [COMMAND_DAMAGE] = "damage",     [COMMAND_FREEZE] = "freeze",
        [COMMAND_THAW] = "thaw",         [COMMAND_SOUND] = "sound",
        [COMMAND_GIVE] = "items",        [COMMAND_VANISH] = "vanish",
        [COMMAND_GRANT] = "items",       [COMMAND_SET_FLAG] = "flags",
        [COMMAND_PLACE] = "teleport",    [COMMAND_FREEZE_ALL] = "freeze_all",
        [COMMAND_THAW_ALL] = "thaw_all",
    };
    return (size_t)type < COUNT_OF(names) ? names[type] : NULL;
}

bool command_names_character(CommandType type)
{
    return type == COMMAND_GRANT || type == COMMAND_SET_FLAG || type == COMMAND_PLACE;
}

static void print_line(const World *world, const TraceLine *line, double t, FILE *out)
{
    json_t *object = trace_json(world, line, t);
    json_dumpf(object, out, JSON_COMPACT | JSON_REAL_PRECISION(12));
    fputc('\n', out);
    json_decref(object);
}

void trace_print_step(const Game *game, const Cast *cast, double t, FILE *out)
{
    const World *world = game_world(game);
    TraceLine line;
    for (uint32_t i = 0; i < world->events.count; i++)
        if (trace_event(world, cast, &world->events.items[i], &line))
            print_line(world, &line, t, out);
    for (uint32_t i = 0; i < cast->actors.count; i++)
        if (trace_sample(game, cast, i, &line))
            print_line(world, &line, t, out);
}
