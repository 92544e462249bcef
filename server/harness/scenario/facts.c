#include "harness/scenario/facts.h"

#include <math.h>
#include <string.h>

#include "sim/items.h"
#include "sim/progress.h"

/* Directions match within this: half the way to the next point of the compass. */
#define DIRECTION_SLACK (ANGLE_QUARTER / 4)
#define CENTRE_SLACK (FIX_ONE / 100)

typedef struct {
    const Scene *scene;
    const Actor *actor;
    const Entity *body; /* NULL unless they are living. */
    const struct Fact *fact;
} Question;

typedef enum {
    ASKS_NUMBER,
    ASKS_FLAG,
    ASKS_DISTANCE, /* From the key `from`. */
    ASKS_NEAR,     /* With the key `within`. */
    ASKS_DIRECTION,
    ASKS_FACES,
    ASKS_STATE,
    ASKS_NOT_STATE,
    ASKS_MOOD,
    ASKS_TARGET,
    ASKS_HAS,
    ASKS_CORPSE_HAS,
} Asks;

typedef struct {
    const char *key;
    double (*measure)(const Question *question); /* NAN when they have no such thing. */
    Asks asks;
    bool about_the_dead;
} FactForm;

typedef struct Fact {
    const FactForm *form;
    Range range;
    Angle direction;
    Spot spot;
    Choices choices;
    Who who;
    ItemRanges items;
} Fact;

static double degrees(Angle angle)
{
    return angle * 360.0 / 65536;
}

static double health(const Question *q)
{
    return q->body ? fix_to_double(q->body->health) : q->actor->presence == ACTOR_DEAD ? 0 : NAN;
}

static CreatureFacts creature_facts(const Question *q)
{
    return q->body && q->body->role == ROLE_CREATURE ? game_creature_facts(q->scene->game, q->body)
                                                     : (CreatureFacts){0};
}

static double morale(const Question *q)
{
    CreatureFacts facts = creature_facts(q);
    return facts.has_morale ? fix_to_double(facts.morale) : NAN;
}

static double group_size(const Question *q)
{
    return q->body ? MAX(creature_facts(q).group_alive, 1) : (double)NAN;
}

static double hunger(const Question *q)
{
    if (!q->body || q->body->role != ROLE_PLAYER)
        return NAN;
    return fix_to_double(q->scene->world->characters.items[q->body->part].hunger);
}

static double stamina(const Question *q)
{
    if (!q->body || q->body->role != ROLE_PLAYER)
        return NAN;
    return fix_to_double(q->scene->world->characters.items[q->body->part].walker.stamina);
}

static double place_x(const Question *q)
{
    return fix_to_double(q->actor->position.x);
}

static double place_y(const Question *q)
{
    return fix_to_double(q->actor->position.y);
}

static double speed(const Question *q)
{
    return fix_to_double(vec_length(q->actor->stride)) * q->scene->world->defs->tick_rate;
}

static double still_for(const Question *q)
{
    return moment_seconds(q->scene->world->defs, q->scene->world->tick - q->actor->moved_at);
}

static double travelled(const Question *q)
{
    return q->actor->travelled_cells;
}

static double distance_to(const Question *q, bool to_farthest)
{
    Vec place;
    if (!spot_place(&q->fact->spot, q->scene, q->actor, to_farthest, &place))
        return NAN;
    return fix_to_double(vec_distance(q->actor->position, place));
}

static double nearest(const Question *q)
{
    return distance_to(q, false);
}

static double farthest(const Question *q)
{
    return distance_to(q, true);
}

static double facing(const Question *q)
{
    return q->body ? degrees(q->body->facing) : NAN;
}

static double heading(const Question *q)
{
    return vec_is_zero(q->actor->stride) ? NAN : degrees(vec_angle(q->actor->stride));
}

static double alive(const Question *q)
{
    return q->body != NULL;
}

static double frozen(const Question *q)
{
    return q->body && (q->body->flags & ENTITY_FROZEN);
}

static double on_centre(const Question *q)
{
    return vec_within(q->actor->position, cell_centre(cell_of(q->actor->position)), CENTRE_SLACK);
}

static double corpse(const Question *q)
{
    return world_find(q->scene->world, q->actor->corpse) != NULL;
}

static const FactForm forms[] = {
    {"state", NULL, ASKS_STATE, false},
    {"not_state", NULL, ASKS_NOT_STATE, false},
    {"mood", NULL, ASKS_MOOD, false},
    {"target", NULL, ASKS_TARGET, false},
    {"health", health, ASKS_NUMBER, false},
    {"morale", morale, ASKS_NUMBER, false},
    {"stamina", stamina, ASKS_NUMBER, false},
    {"hunger", hunger, ASKS_NUMBER, false},
    {"group_size", group_size, ASKS_NUMBER, false},
    {"x", place_x, ASKS_NUMBER, false},
    {"y", place_y, ASKS_NUMBER, false},
    {"speed", speed, ASKS_NUMBER, false},
    {"still_for", still_for, ASKS_NUMBER, false},
    {"travelled", travelled, ASKS_NUMBER, false},
    {"near", nearest, ASKS_NEAR, false},
    {"distance", nearest, ASKS_DISTANCE, false},
    {"farthest", farthest, ASKS_DISTANCE, false},
    {"facing", facing, ASKS_DIRECTION, false},
    {"heading", heading, ASKS_DIRECTION, false},
    {"faces", facing, ASKS_FACES, false},
    {"on_centre", on_centre, ASKS_FLAG, false},
    {"frozen", frozen, ASKS_FLAG, false},
    {"has", NULL, ASKS_HAS, false},
    {"alive", alive, ASKS_FLAG, true},
    {"corpse", corpse, ASKS_FLAG, true},
    {"corpse_has", NULL, ASKS_CORPSE_HAS, true},
};

const char *const fact_helper_keys[] = {"within", "from", NULL};

const char *fact_key(size_t index, const char **shape)
{
    static const char *const shapes[] = {
        [ASKS_NUMBER] = "range",         [ASKS_FLAG] = "flag",
        [ASKS_DISTANCE] = "range",       [ASKS_NEAR] = "cell or some text",
        [ASKS_DIRECTION] = "direction",  [ASKS_FACES] = "cell or some text",
        [ASKS_STATE] = "some text",      [ASKS_NOT_STATE] = "some text",
        [ASKS_MOOD] = "some mood",       [ASKS_TARGET] = "some text",
        [ASKS_HAS] = "mapping of range", [ASKS_CORPSE_HAS] = "mapping of range"};
    if (index >= COUNT_OF(forms))
        return NULL;
    *shape = shapes[forms[index].asks];
    return forms[index].key;
}

static Choices read_moods(const Reader *reader, const Yaml *value)
{
    const char *moods[MOOD_COUNT];
    for (Mood mood = 0; mood < MOOD_COUNT; mood++)
        moods[mood] = mood_name(mood);
    return read_choices(reader, value, "mood", moods, MOOD_COUNT);
}

static Fact read_fact(const Reader *reader, const Yaml *map, const FactForm *form)
{
    const Yaml *value = yaml_get(map, form->key);
    Fact fact = {.form = form};
    bool flag = false;
    Fix within = FIX_HALF;
    switch (form->asks) {
    case ASKS_DISTANCE:
        fact.spot = read_spot(reader, yaml_require(map, "from", reader->problems));
        fact.range = read_range(reader, value);
        break;
    case ASKS_NUMBER:
        fact.range = read_range(reader, value);
        break;
    case ASKS_FLAG:
        yaml_flag(value, &flag, reader->problems);
        fact.range = (Range){true, flag, flag};
        break;
    case ASKS_NEAR:
        fact.spot = read_spot(reader, value);
        yaml_number(yaml_get(map, "within"), 0, FIX(GRID_MAX_SIDE), &within, reader->problems);
        fact.range = (Range){true, 0, fix_to_double(within) + 0.001};
        break;
    case ASKS_DIRECTION:
        yaml_facing(value, &fact.direction, reader->problems);
        break;
    case ASKS_FACES:
        fact.spot = read_spot(reader, value);
        break;
    case ASKS_STATE:
    case ASKS_NOT_STATE:
        fact.choices = read_states(reader, value);
        break;
    case ASKS_MOOD:
        fact.choices = read_moods(reader, value);
        break;
    case ASKS_TARGET:
        fact.who = read_who(reader, value, WHO_MAY_BE_NOBODY | WHO_MAY_BE_CORPSE);
        break;
    case ASKS_HAS:
    case ASKS_CORPSE_HAS:
        fact.items = read_item_ranges(reader, value);
        break;
    }
    return fact;
}

/* `other_keys` end with NULL, as do `more_keys`. */
static void check_keys(const Reader *reader, const Yaml *map, const char *const *other_keys,
                       const char *const *more_keys)
{
    const char *keys[COUNT_OF(forms) + 24] = {0};
    size_t count = 0;
    for (; fact_helper_keys[count]; count++)
        keys[count] = fact_helper_keys[count];
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        keys[count++] = forms[i].key;
    while (*other_keys)
        keys[count++] = *other_keys++;
    while (*more_keys)
        keys[count++] = *more_keys++;
    yaml_check_keys(map, keys, reader->problems);
    if (yaml_get(map, "within") && !yaml_get(map, "near"))
        yaml_key_error(yaml_get(map, "within"), reader->problems, "`within` needs `near`");
    if (yaml_get(map, "from") && !yaml_get(map, "distance") && !yaml_get(map, "farthest"))
        yaml_key_error(yaml_get(map, "from"), reader->problems,
                       "`from` needs `distance` or `farthest`");
}

static Facts read_facts(const Reader *reader, const Yaml *map)
{
    Fact *items = ARENA_NEW(reader->arena, Fact, map ? map->count : 0);
    Facts facts = {.items = items};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (!yaml_get(map, forms[i].key))
            continue;
        Fact *fact = &items[facts.count++];
        *fact = read_fact(reader, map, &forms[i]);
        facts.about_the_dead |= forms[i].about_the_dead || (forms[i].asks == ASKS_STATE &&
                                                            states_include(fact->choices, "dead"));
    }
    return facts;
}

typedef struct FlagRange {
    uint16_t flag;
    Range range;
} FlagRange;

static void read_flags(const Reader *reader, const Yaml *map, Check *check)
{
    const Names *names = check->who.count ? &reader->defs->player_flags : &reader->defs->flags;
    if (!yaml_is_map(map, reader->problems))
        return;
    FlagRange *flags = ARENA_NEW(reader->arena, FlagRange, map->count);
    for (uint32_t i = 0; i < map->count; i++) {
        const Yaml *entry = &map->items[i];
        Yaml name = {YAML_SCALAR, .file = entry->file, .line = entry->key_line, .key = map->key,
                     .text = entry->key};
        if (read_choices(reader, &name, "flag", names->items, names->count).count)
            flags[check->flag_count++] =
                (FlagRange){names_find(names, entry->key), read_range(reader, entry)};
    }
    check->flags = flags;
}

static bool flags_hold(const Check *check, const World *world, CharacterId owner, Text *found)
{
    const Names *names = owner == NO_CHARACTER ? &world->defs->flags : &world->defs->player_flags;
    for (uint32_t i = 0; i < check->flag_count; i++) {
        double value = fix_to_double(progress_flag(world, owner, check->flags[i].flag));
        if (range_holds(check->flags[i].range, value))
            continue;
        if (found)
            text_add(found, "the flag %s was %g", names->items[check->flags[i].flag], value);
        return false;
    }
    return true;
}

const char *scene_rules_state(const Scene *scene)
{
    const World *world = scene->world;
    return world->rules_state == NO_ID ? NULL : world->defs->states.items[world->rules_state];
}

static bool progress_holds(const Check *check, const Scene *scene, Text *found)
{
    const World *world = scene->world;
    const char *state = scene_rules_state(scene);
    if (check->rules_states.count && !states_include(check->rules_states, state)) {
        if (found)
            text_add(found, "the world had state: %s", state ? state : "none");
        return false;
    }
    if (check->objective && !strstr(world->objective, check->objective)) {
        if (found)
            text_add(found, "the objective was `%s`", world->objective);
        return false;
    }
    for (uint32_t i = 0; check->flag_count && i < scene->cast->actors.count; i++) {
        const Actor *actor = &scene->cast->actors.items[i];
        if (who_includes(check->who, scene, actor, true) &&
            (actor->character == NO_CHARACTER ||
             !flags_hold(check, world, actor->character, found)))
            return false;
    }
    return check->who.count || flags_hold(check, world, NO_CHARACTER, found);
}

const char *const check_own_keys[] = {"who",   "where", "how_many",  "corpses",
                                      "total", "flags", "objective", NULL};

Check check_read(const Reader *reader, const Yaml *map, const char *const *own_keys)
{
    static const char *const none[] = {NULL};
    if (!yaml_is_map(map, reader->problems))
        return (Check){0};
    uint32_t errors = reader->problems->errors;
    const Yaml *where = yaml_get(map, "where");
    check_keys(reader, map, check_own_keys, own_keys);
    if (where)
        check_keys(reader, where, none, none);
    const Yaml *who = yaml_get(map, "who");
    bool of_world = who && strcmp(who->text, CAST_WORLD) == 0;
    Check check = {.who = read_who(reader, of_world ? NULL : who, 0)};
    check.where = read_facts(reader, where);
    check.facts = read_facts(reader, map);
    if (of_world && errors == reader->problems->errors) {
        check.rules_states = read_states(reader, yaml_get(map, "state"));
        if (where || yaml_get(map, "how_many") ||
            check.facts.count > (check.rules_states.count > 0))
            yaml_error(map, reader->problems,
                       "the world has no body; ask for its `state`, `flags` or `objective`");
    }
    check.how_many = read_range(reader, yaml_get(map, "how_many"));
    check.corpses = read_range(reader, yaml_get(map, "corpses"));
    check.total = read_item_ranges(reader, yaml_get(map, "total"));
    read_flags(reader, yaml_get(map, "flags"), &check);
    yaml_text(yaml_get(map, "objective"), &check.objective, reader->problems);

    bool of_characters = check.facts.count || check.how_many.given;
    if (of_characters || where)
        yaml_require(map, "who", reader->problems);
    if (errors == reader->problems->errors && !of_characters && !check.flag_count &&
        (check.who.count || !(check.corpses.given || check.total.count || check.objective)))
        yaml_error(map, reader->problems,
                   "this asks nothing; add a key such as `state`, `near` or `health`");
    return check;
}

static bool measure_holds(const Question *q, Text *found)
{
    const Fact *fact = q->fact;
    Asks asks = fact->form->asks;
    double value = fact->form->measure(q);
    bool holds = range_holds(fact->range, value);
    if (asks == ASKS_DIRECTION || asks == ASKS_FACES) {
        Vec place = q->actor->position;
        holds = !isnan(value) && (asks == ASKS_DIRECTION ||
                                  spot_place(&fact->spot, q->scene, q->actor, false, &place));
        Angle wanted =
            asks == ASKS_FACES ? vec_angle(vec_sub(place, q->actor->position)) : fact->direction;
        holds = holds && angle_between(angle_from_degrees(fix_from_double(value)), wanted) <=
                             DIRECTION_SLACK;
    }
    if (holds || !found)
        return holds;
    const char *key = asks == ASKS_NEAR    ? "distance"
                      : asks == ASKS_FACES ? "facing"
                                           : fact->form->key;
    if (asks == ASKS_FLAG)
        text_add(found, "%s: %s", key, value > 0 ? "true" : "false");
    else if (isnan(value))
        text_add(found, "no %s", key);
    else
        text_add(found, "%s: %.5g", key, value);
    return false;
}

static bool items_hold(const Question *q, Text *found)
{
    const World *world = q->scene->world;
    const Entity *holder = q->body;
    if (q->fact->form->asks == ASKS_CORPSE_HAS && !(holder = world_find(world, q->actor->corpse))) {
        if (found)
            text_add(found, "no corpse");
        return false;
    }
    uint32_t inventory = 0;
    if (holder)
        inventory = items_of(world, holder);
    else if (q->actor->character != NO_CHARACTER)
        inventory = world->characters.items[q->actor->character].items;
    bool holds = item_ranges_hold(q->fact->items, world, inventory);
    if (!holds && found) {
        text_add(found, "%s: ", q->fact->form->key);
        describe_items(world, inventory, found);
    }
    return holds;
}

static bool name_holds(const Question *q, Text *found)
{
    const World *world = q->scene->world;
    const char *key = q->fact->form->key, *name = NULL;
    bool holds = false;
    if (q->fact->form->asks == ASKS_MOOD) {
        name = q->body ? mood_name(q->body->mood) : NULL;
        holds = choices_include(q->fact->choices, name);
    } else if (q->fact->form->asks == ASKS_TARGET) {
        name = q->body ? cast_name(q->scene->cast, world, q->body->target, NO_CHARACTER) : NULL;
        holds = who_includes_name(q->fact->who, q->scene, name);
    } else {
        key = "state";
        name = actor_state(q->actor, world);
        holds = states_include(q->fact->choices, name) == (q->fact->form->asks == ASKS_STATE);
    }
    if (!holds && found)
        text_add(found, "%s: %s", key, name ? name : "none");
    return holds;
}

static bool facts_hold(const Facts *facts, const Scene *scene, const Actor *actor, Text *found)
{
    Question question = {scene, actor, actor_body(actor, scene->world), NULL};
    for (uint32_t i = 0; i < facts->count; i++) {
        question.fact = &facts->items[i];
        Asks asks = question.fact->form->asks;
        bool holds = question.fact->form->measure                  ? measure_holds(&question, found)
                     : asks == ASKS_HAS || asks == ASKS_CORPSE_HAS ? items_hold(&question, found)
                                                                   : name_holds(&question, found);
        if (!holds)
            return false;
    }
    return true;
}

static void describe_failure(const Facts *facts, const Scene *scene, const Actor *actor,
                             Text *found)
{
    const char *state = actor_state(actor, scene->world);
    text_add(found, "%s had ", actor->name);
    facts_hold(facts, scene, actor, found);
    text_add(found, " (%s, at %.2f, %.2f)", state ? state : "gone",
             fix_to_double(actor->position.x), fix_to_double(actor->position.y));
}

static CheckResult test_characters(const Check *check, const Scene *scene, Text *found)
{
    uint32_t asked = 0, held = 0;
    const Actor *failed = NULL;
    bool or_dead = check->facts.about_the_dead || check->where.about_the_dead;
    for (uint32_t i = 0; i < scene->cast->actors.count; i++) {
        const Actor *actor = &scene->cast->actors.items[i];
        if (!who_includes(check->who, scene, actor, or_dead) ||
            !facts_hold(&check->where, scene, actor, NULL))
            continue;
        asked++;
        if (facts_hold(&check->facts, scene, actor, NULL))
            held++;
        else if (!failed)
            failed = actor;
    }
    if (check->how_many.given ? range_holds(check->how_many, held) : asked && !failed)
        return CHECK_HOLDS;
    if (found && check->how_many.given)
        text_add(found, "there were %u%s", held, failed ? "; " : "");
    else if (found && !asked)
        text_add(found, "there was nobody of the sort");
    if (found && failed)
        describe_failure(&check->facts, scene, failed, found);
    return asked || check->how_many.given ? CHECK_FAILS : CHECK_FINDS_NOBODY;
}

CheckResult check_test(const Check *check, const Scene *scene, Text *found)
{
    const World *world = scene->world;
    if (check->corpses.given && !range_holds(check->corpses, world->counts[ROLE_CORPSE])) {
        if (found)
            text_add(found, "there were %u corpses", world->counts[ROLE_CORPSE]);
        return CHECK_FAILS;
    }
    for (uint32_t i = 0; i < check->total.count; i++) {
        ItemId item = check->total.items[i].item;
        double held = (double)(world->item_totals[item].made - world->item_totals[item].destroyed);
        if (range_holds(check->total.items[i].count, held))
            continue;
        if (found)
            text_add(found, "the world held %.0f %s", held, world->defs->items.items[item].name);
        return CHECK_FAILS;
    }
    if (!progress_holds(check, scene, found))
        return CHECK_FAILS;
    return check->who.count ? test_characters(check, scene, found) : CHECK_HOLDS;
}
