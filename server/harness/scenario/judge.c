#include "harness/scenario/judge.h"

#include <stdlib.h>

enum { TIMES_LISTED = 6, STATES_LISTED = 10 };

typedef struct {
    uint32_t actor; /* Or NO_ACTOR. */
    Moment at;
    const char *state; /* For a change of state. */
} Occurrence;

typedef ARRAY(Occurrence) Occurrences;

typedef struct {
    bool held, failed;
    Occurrences matches; /* At any time, to tell of those that came too early or too late. */
    Text found;
} Case;

struct Judge {
    const Expectation *expectations;
    Case *cases;
    uint32_t count;
    Occurrences changes;
    ARRAY(const char *) player_states; /* By actor. */
};

Judge *judge_create(const Expectation *expectations, uint32_t count)
{
    Judge *judge = NEW(Judge, 1);
    *judge = (Judge){.expectations = expectations, .cases = NEW(Case, count + 1), .count = count};
    return judge;
}

void judge_destroy(Judge *judge)
{
    for (uint32_t i = 0; i < judge->count; i++) {
        free(judge->cases[i].matches.items);
        text_free(&judge->cases[i].found);
    }
    free(judge->cases);
    free(judge->changes.items);
    free(judge->player_states.items);
    free(judge);
}

static Moment now(const Scene *scene)
{
    return scene->world->tick - 1;
}

static bool covers(const Expectation *expectation, Moment moment)
{
    return moment >= expectation->first && moment <= expectation->last;
}

static void follow_line(Judge *judge, const Scene *scene, const TraceLine *line)
{
    Occurrence occurrence = {line->actor, now(scene), NULL};
    if (line->event == TRACE_STATE) {
        occurrence.state = line->values[TRACE_STATE_TO].text;
        ARRAY_PUSH(judge->changes, occurrence);
    }
    for (uint32_t i = 0; i < judge->count; i++) {
        const Expectation *expectation = &judge->expectations[i];
        if (expectation->type <= EXPECT_NEVER &&
            pattern_matches(&expectation->pattern, scene, line))
            ARRAY_PUSH(judge->cases[i].matches, occurrence);
    }
}

/* Only creatures' changes of state are events, but a player too can enter `dead` or `held`. */
static void follow_players(Judge *judge, const Scene *scene)
{
    for (uint32_t i = 0; i < scene->cast->actors.count; i++) {
        const Actor *actor = &scene->cast->actors.items[i];
        if (i == judge->player_states.count)
            ARRAY_PUSH(judge->player_states, NULL);
        const char *state = actor_state(actor, scene->world);
        if (actor->character == NO_CHARACTER || !state || state == judge->player_states.items[i])
            continue;
        TraceLine line = {.event = TRACE_STATE, .who = actor->name, .actor = i};
        line.values[TRACE_STATE_FROM].text = judge->player_states.items[i];
        line.values[TRACE_STATE_TO].text = state;
        follow_line(judge, scene, &line);
        judge->player_states.items[i] = state;
    }
}

/* With NO_ACTOR, of the world's rules. */
static void judge_never(const Pattern *pattern, Case *record, const Scene *scene, uint32_t index)
{
    const Actor *actor = index == NO_ACTOR ? NULL : &scene->cast->actors.items[index];
    const char *state = actor ? actor_state(actor, scene->world) : scene_rules_state(scene);
    for (uint32_t j = record->matches.count; j-- && record->matches.items[j].at == now(scene);)
        if (record->matches.items[j].actor == index)
            state = record->matches.items[j].state;
    record->held = true;
    record->failed = states_include(pattern->enters, state);
    if (record->failed)
        text_add(&record->found, "at t = %g %s was in %s",
                 moment_seconds(scene->world->defs, now(scene)), actor ? actor->name : CAST_WORLD,
                 state);
}

static void follow_never(const Expectation *expectation, Case *record, const Scene *scene)
{
    const Pattern *pattern = &expectation->pattern;
    if (pattern->of_world && scene_rules_state(scene))
        judge_never(pattern, record, scene, NO_ACTOR);
    for (uint32_t i = 0; i < scene->cast->actors.count && !record->failed; i++)
        if (who_includes(pattern->who, scene, &scene->cast->actors.items[i], true))
            judge_never(pattern, record, scene, i);
}

static void follow_check(const Expectation *expectation, Case *record, const Scene *scene)
{
    CheckResult result = check_test(&expectation->check, scene, NULL);
    record->held |= result == CHECK_HOLDS;
    bool always = expectation->type == EXPECT_ALWAYS;
    record->failed =
        always ? result == CHECK_FAILS : !record->held && now(scene) == expectation->last;
    if (!record->failed)
        return;
    bool spans = !always && expectation->first < expectation->last;
    text_add(&record->found, "%sat t = %g ", spans ? "it never held; " : "",
             moment_seconds(scene->world->defs, now(scene)));
    check_test(&expectation->check, scene, &record->found);
}

void judge_follow(Judge *judge, const Scene *scene)
{
    const World *world = scene->world;
    if (!judge->count)
        return;
    TraceLine line;
    for (uint32_t i = 0; i < world->events.count; i++)
        if (trace_event(world, scene->cast, &world->events.items[i], &line))
            follow_line(judge, scene, &line);
    follow_players(judge, scene);

    for (uint32_t i = 0; i < judge->count; i++) {
        const Expectation *expectation = &judge->expectations[i];
        Case *record = &judge->cases[i];
        if (!covers(expectation, now(scene)) || record->failed)
            continue;
        if (expectation->type == EXPECT_NEVER)
            follow_never(expectation, record, scene);
        else if (expectation->type == EXPECT_ALWAYS ||
                 (expectation->type == EXPECT_SOMETIME && !record->held))
            follow_check(expectation, record, scene);
    }
}

/* With NO_ACTOR, of everyone. */
static uint32_t count_matches(const Expectation *expectation, const Case *record, uint32_t actor)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < record->matches.count; i++) {
        const Occurrence *match = &record->matches.items[i];
        count += covers(expectation, match->at) && (actor == NO_ACTOR || match->actor == actor);
    }
    return count;
}

static void list_occurrences(const Occurrences *list, const Scene *scene, uint32_t actor,
                             bool with_states, Text *text)
{
    uint32_t listed = 0, most = with_states ? STATES_LISTED : TIMES_LISTED;
    for (uint32_t i = 0; i < list->count && listed <= most; i++) {
        const Occurrence *occurrence = &list->items[i];
        if (actor != NO_ACTOR && occurrence->actor != actor)
            continue;
        double t = moment_seconds(scene->world->defs, occurrence->at);
        if (listed == most)
            text_add(text, ", ...");
        else if (with_states)
            text_add(text, "%s%s at %g", listed ? ", " : "; its states were ", occurrence->state,
                     t);
        else
            text_add(text, "%s%g", listed ? ", " : "; in the whole run, at t = ", t);
        listed++;
    }
}

static void describe_count(const Judge *judge, const Scene *scene, uint32_t index, uint32_t actor)
{
    const Expectation *expectation = &judge->expectations[index];
    Case *record = &judge->cases[index];
    uint32_t count = count_matches(expectation, record, actor);
    text_add(&record->found, "it happened %u time%s", count, count == 1 ? "" : "s");
    if (actor != NO_ACTOR)
        text_add(&record->found, " for %s", scene->cast->actors.items[actor].name);
    bool with_states = actor != NO_ACTOR && expectation->pattern.event == TRACE_STATE;
    list_occurrences(with_states ? &judge->changes : &record->matches, scene, actor, with_states,
                     &record->found);
}

static bool each_holds(const Judge *judge, const Scene *scene, uint32_t index)
{
    const Expectation *expectation = &judge->expectations[index];
    Case *record = &judge->cases[index];
    uint32_t held = 0, failed = NO_ACTOR;
    for (uint32_t i = 0; i < scene->cast->actors.count; i++) {
        if (!who_includes(expectation->pattern.who, scene, &scene->cast->actors.items[i], true))
            continue;
        if (range_holds(expectation->times, count_matches(expectation, record, i)))
            held++;
        else if (failed == NO_ACTOR)
            failed = i;
    }
    if (expectation->how_many.given ? range_holds(expectation->how_many, held)
                                    : held && failed == NO_ACTOR)
        return true;
    if (expectation->how_many.given)
        text_add(&record->found, "it held for %u of them", held);
    else if (failed != NO_ACTOR)
        describe_count(judge, scene, index, failed);
    return false;
}

static bool events_hold(const Judge *judge, const Scene *scene, uint32_t index)
{
    const Expectation *expectation = &judge->expectations[index];
    bool for_each = expectation->pattern.who.count;
    Range total = for_each ? expectation->in_all : expectation->times;
    if (total.given &&
        !range_holds(total, count_matches(expectation, &judge->cases[index], NO_ACTOR))) {
        describe_count(judge, scene, index, NO_ACTOR);
        return false;
    }
    return !for_each || !expectation->times.given || each_holds(judge, scene, index);
}

const char *judge_verdict(Judge *judge, const Scene *scene, uint32_t index)
{
    Case *record = &judge->cases[index];
    if (judge->expectations[index].type == EXPECT_EVENTS ? events_hold(judge, scene, index)
                                                         : record->held && !record->failed)
        return NULL;
    return record->found.length ? text_get(&record->found) : "there was nobody of the sort";
}
