#include "harness/scenario/run.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "harness/invariants.h"
#include "harness/scenario/director.h"
#include "harness/scenario/judge.h"

typedef struct {
    Game *game;
    Cast cast;
    Scene scene;
} Stage;

/* How one expectation, or the invariants, fared over the seeds. */
typedef struct {
    uint32_t failed;
    uint64_t seed; /* The first that failed. */
    Text found;    /* With that seed. */
} Tally;

static void stage_open(Stage *stage, const Scenario *scenario, uint64_t seed)
{
    const Defs *defs = scenario->content->defs;
    *stage = (Stage){.game = game_create(defs, &scenario->world, seed, 0)};
    stage->scene = (Scene){stage->game, game_world(stage->game), &stage->cast};
    for (uint32_t i = 0; i < scenario->listed.actors.count; i++) {
        const Actor *actor = &scenario->listed.actors.items[i];
        cast_await(&stage->cast, defs, actor->kind, strchr(actor->name, '#') ? NULL : actor->name);
    }
}

static void stage_step(Stage *stage, const Commands *commands)
{
    game_step(stage->game, commands->items, commands->count);
    cast_follow(&stage->cast, stage->scene.world);
}

static void stage_close(Stage *stage)
{
    cast_free(&stage->cast);
    game_destroy(stage->game);
}

/* Commands name entities by id, and nobody has one before the first step. A rehearsal of that
 * step gives the ids that the real one will, so a script can act at t = 0. */
static void direct_opening(const Scenario *scenario, uint64_t seed, Director *director,
                           Commands *commands)
{
    for (uint32_t i = 0; i < scenario->entrants.count; i++)
        ARRAY_PUSH(*commands, scenario->entrants.items[i].command);
    if (!scenario->entrants.count && !scenario->script.count)
        return;
    Stage rehearsal;
    stage_open(&rehearsal, scenario, seed);
    stage_step(&rehearsal, commands);
    for (uint32_t i = 0; i < scenario->entrants.count; i++) {
        const Entrant *entrant = &scenario->entrants.items[i];
        EntityId body = rehearsal.cast.actors.items[i].body;
        for (uint32_t j = 0; j < entrant->item_count; j++)
            ARRAY_PUSH(*commands,
                       (Command){COMMAND_GIVE, .entity = body, .give = entrant->items[j]});
        director_face(director, i, entrant->facing);
    }
    director_direct(director, &rehearsal.scene, 0, commands);
    stage_close(&rehearsal);
}

static bool all_appeared(const Cast *cast, Text *breach)
{
    for (uint32_t i = 0; i < cast->actors.count; i++) {
        if (cast->actors.items[i].presence != ACTOR_AWAITED)
            continue;
        text_add(breach, "the world had no room for %s", cast->actors.items[i].name);
        return false;
    }
    return true;
}

static void tally_failure(Tally *tally, uint64_t seed, const char *found)
{
    if (!found || tally->failed++)
        return;
    tally->seed = seed;
    text_add(&tally->found, "%s", found);
}

static void draw(const Scenario *scenario, uint64_t seed, const Stage *stage, const Tracks *tracks,
                 const RunOptions *options)
{
    const Defs *defs = scenario->content->defs;
    const char *slash = strrchr(scenario->path, '/');
    Text subtitle = {0};
    text_add(&subtitle, "seed %" PRIu64 ", t = %g to %g s", seed,
             moment_seconds(defs, options->first),
             moment_seconds(defs, MIN(options->last, scenario->last)));
    PictureOptions view = options->view;
    view.title = slash ? slash + 1 : scenario->path;
    view.subtitle = text_get(&subtitle);
    picture_draw(stage->scene.world, &stage->cast, tracks, &view, options->picture);
    text_free(&subtitle);
}

/* A breach does not stop the run, so that the trace and the picture show what came of it. */
static void check_invariants(Invariants *invariants, const Stage *stage, Text *breach)
{
    const World *world = stage->scene.world;
    if (breach->length || ((world->tick > 1 || all_appeared(&stage->cast, breach)) &&
                           invariants_hold(invariants, world, &stage->cast, breach)))
        return;
    text_add(breach, " at t = %g", moment_seconds(world->defs, world->tick - 1));
}

/* The last tally is the invariants'. */
static void run_seed(const Scenario *scenario, uint64_t seed, const RunOptions *options,
                     Tally *tallies)
{
    uint32_t count = scenario->expectations.count;
    Judge *judge = judge_create(scenario->expectations.items, count);
    Director *director =
        director_create(scenario->script.items, scenario->script.count, scenario->entrants.count);
    Commands commands = {0};
    Invariants invariants = {0};
    Tracks tracks = {0};
    Text breach = {0};
    direct_opening(scenario, seed, director, &commands);
    Stage stage;
    stage_open(&stage, scenario, seed);

    for (Moment moment = 0; moment <= scenario->last; moment++) {
        if (moment)
            director_direct(director, &stage.scene, moment, &commands);
        stage_step(&stage, &commands);
        judge_follow(judge, &stage.scene);
        check_invariants(&invariants, &stage, &breach);
        if (options->trace)
            trace_print_step(stage.game, &stage.cast,
                             moment_seconds(scenario->content->defs, moment), options->trace);
        if (options->picture && moment >= options->first && moment <= options->last)
            tracks_follow(&tracks, stage.scene.world, &stage.cast);
        commands.count = 0;
    }

    for (uint32_t i = 0; i < count; i++)
        tally_failure(&tallies[i], seed, judge_verdict(judge, &stage.scene, i));
    tally_failure(&tallies[count], seed, breach.length ? text_get(&breach) : NULL);
    if (options->picture)
        draw(scenario, seed, &stage, &tracks, options);
    stage_close(&stage);
    text_free(&breach);
    tracks_free(&tracks);
    invariants_free(&invariants);
    free(commands.items);
    director_destroy(director);
    judge_destroy(judge);
}

static bool report(const Scenario *scenario, const Expectation *expectation, const Tally *tally,
                   const RunOptions *options)
{
    uint32_t passed = scenario->seeds - tally->failed;
    bool holds = pass_rate_holds(expectation->rate, passed, scenario->seeds);
    bool is_chance = expectation->rate.at_least < FIX_ONE;
    if (holds && !(options->verbose && is_chance))
        return true;
    Text text = {0};
    text_add(&text, "%s:%d: %s ", scenario->path, expectation->source->line,
             holds ? "as expected:" : "expected");
    describe_yaml(expectation->source, &text);
    if (scenario->seeds > 1 || is_chance)
        text_add(&text, "\n    it held with %u of %u seeds (%.0f%%)", passed, scenario->seeds,
                 100.0 * passed / scenario->seeds);
    if (tally->failed && !holds)
        text_add(&text, "\n    with seed %" PRIu64 ", %s", tally->seed, text_get(&tally->found));
    fprintf(options->report, "%s\n", text_get(&text));
    text_free(&text);
    return holds;
}

bool scenario_run(const Scenario *scenario, const RunOptions *options)
{
    uint32_t count = scenario->expectations.count;
    Tally *tallies = NEW(Tally, count + 1);
    const RunOptions unseen = {0};
    for (uint32_t i = 0; i < scenario->seeds; i++)
        run_seed(scenario, scenario->seed + i, i ? &unseen : options, tallies);

    bool passed = !tallies[count].failed;
    if (!passed)
        fprintf(options->report, "%s: an invariant was broken\n    with seed %" PRIu64 ", %s\n",
                scenario->path, tallies[count].seed, text_get(&tallies[count].found));
    for (uint32_t i = 0; i < count; i++)
        passed &= report(scenario, &scenario->expectations.items[i], &tallies[i], options);
    for (uint32_t i = 0; i <= count; i++)
        text_free(&tallies[i].found);
    free(tallies);
    return passed;
}
