/* What one player's snapshots hold, and what they must never hold. */
#include <stdlib.h>

#include "protocol/snapshot.h"
#include "support/test.h"
#include "support/wire.h"
#include "support/yard.h"
#include "view/view.h"

enum { ROOM_BYTES = 1172 };

/* The yard, as Ada sees it. */
typedef struct {
    Yard yard;
    View *view;
    Viewer *viewer;
    Text packet; /* The last tick's; empty if it had none. */
    Snapshot snapshot;
} Watch;

static void queue_join(Yard *yard, const char *name, int x, int y)
{
    Command join = {.type = COMMAND_JOIN, .join = {.placed = true, .at = cell_at(x, y)}};
    snprintf(join.join.name, sizeof join.join.name, "%s", name);
    yard_queue(yard, join);
}

static void queue_act(Yard *yard, const char *name, ActionType type)
{
    yard_queue(yard, (Command){.type = COMMAND_ACT,
                               .character = world_character_named(yard->world, name),
                               .act = {.type = type, .item = NO_ID}});
}

static void queue_on(Yard *yard, CommandType type, EntityId entity)
{
    yard_queue(yard, (Command){.type = type, .entity = entity, .damage.amount = FIX(500)});
}

static void queue_teleport(Yard *yard, EntityId entity, int x, int y)
{
    yard_queue(yard,
               (Command){.type = COMMAND_TELEPORT, .entity = entity, .teleport = cell_at(x, y)});
}

static int watch_setup(void **state)
{
    Watch *watch = *state = NEW(Watch, 1);
    yard_open(&watch->yard, (const char *[]){"worlds.yard.players_invulnerable", "true", NULL});
    queue_join(&watch->yard, "Ada", 20, 20);
    yard_step(&watch->yard, NULL, 0);
    watch->view = view_create(watch->yard.world);
    watch->viewer = viewer_create(watch->view, 0);
    return 0;
}

static int watch_teardown(void **state)
{
    Watch *watch = *state;
    viewer_destroy(watch->viewer);
    view_destroy(watch->view);
    yard_close(&watch->yard);
    text_free(&watch->packet);
    snapshot_free(&watch->snapshot);
    free(watch);
    return 0;
}

typedef enum { LOST, ARRIVES } Luck;

static void look(Watch *watch, Luck luck)
{
    view_stepped(watch->view);
    text_clear(&watch->packet);
    snapshot_free(&watch->snapshot);
    if (!viewer_snapshot(watch->viewer, ROOM_BYTES, &watch->packet))
        return;
    assert_in_range(watch->packet.length, 1, ROOM_BYTES);
    Reader reader;
    reader_open(&reader, watch->packet.bytes, watch->packet.length);
    snapshot_decode(&reader, &watch->snapshot);
    assert_string_equal(reader.problem, "");
    reader_close(&reader);
    if (luck == ARRIVES)
        viewer_acknowledge(watch->viewer, watch->snapshot.header.tick, 0);
}

static void tick(Watch *watch, Luck luck)
{
    yard_step(&watch->yard, NULL, 0);
    look(watch, luck);
}

static const WireEntity *record_of(const Watch *watch, uint32_t id)
{
    for (uint32_t i = 0; i < watch->snapshot.entities.count; i++)
        if (watch->snapshot.entities.items[i].motion.id == id)
            return &watch->snapshot.entities.items[i];
    return NULL;
}

static Entity *frozen(Watch *watch, const char *kind, int x, int y)
{
    yard_queue_spawn(&watch->yard, kind, x, y);
    yard_step(&watch->yard, NULL, 0);
    Entity *creature = yard_find(&watch->yard, kind, ROLE_CREATURE);
    queue_on(&watch->yard, COMMAND_FREEZE, creature->id);
    return creature;
}

static void a_straight_walk_is_told_once_and_in_short(void **state)
{
    Watch *watch = *state;
    tick(watch, ARRIVES);
    for (uint32_t number = 1; number <= 20; number++) {
        yard_queue(&watch->yard,
                   (Command){.type = COMMAND_INPUT, .input = {number, {true, 0, GAIT_WALK}, 0}});
        tick(watch, ARRIVES);
        assert_int_equal(watch->snapshot.header.last_input, number);
        assert_int_equal(watch->snapshot.moves.count, number == 1);
        assert_int_equal(watch->snapshot.has_self, number == 1);
        assert_int_equal(watch->snapshot.entities.count, 0);
    }
}

static void a_lost_death_is_told_again_and_then_no_more(void **state)
{
    Watch *watch = *state;
    const Entity *deer = frozen(watch, "deer", 25, 20);
    uint32_t id = deer->wire_id;
    tick(watch, ARRIVES);
    queue_on(&watch->yard, COMMAND_DAMAGE, deer->id);
    tick(watch, LOST);
    assert_int_equal(watch->snapshot.removed.count, 1);
    uint32_t removals = 0, deaths = 0, corpses = 0;
    for (int i = 0; i < 60; i++) {
        tick(watch, ARRIVES);
        removals += watch->snapshot.removed.count && watch->snapshot.removed.items[0] == id;
        corpses += watch->snapshot.entities.count;
        for (uint32_t j = 0; j < watch->snapshot.events.count; j++)
            deaths += watch->snapshot.events.items[j].type == NEWS_DEATH;
    }
    assert_true(removals == 1 && deaths == 1 && corpses == 1);
    assert_int_equal(viewer_resolve(watch->viewer, id), NO_ENTITY);
}

static void nothing_beyond_the_view_is_sent_named_or_reachable(void **state)
{
    Watch *watch = *state;
    Entity *wolf = frozen(watch, "wolf", 43, 20);
    Entity *deer = frozen(watch, "deer", 45, 20);
    tick(watch, ARRIVES);
    wolf->target = deer->id;
    yard_queue(&watch->yard,
               (Command){.type = COMMAND_DAMAGE, .entity = wolf->id, .damage = {FIX(1), deer->id}});
    tick(watch, ARRIVES);
    assert_non_null(record_of(watch, wolf->wire_id));
    assert_int_equal(watch->snapshot.events.count, 1);
    assert_false(wire_holds_id(&watch->packet, deer->wire_id));
    assert_int_equal(viewer_resolve(watch->viewer, deer->wire_id), NO_ENTITY);

    queue_teleport(&watch->yard, yard_character(&watch->yard, "Ada")->body, 22, 20);
    tick(watch, ARRIVES);
    assert_int_equal(record_of(watch, wolf->wire_id)->extras.target, deer->wire_id);
    assert_int_equal(viewer_resolve(watch->viewer, deer->wire_id), deer->id);
}

static void a_shot_is_told_only_as_far_as_the_view_reaches(void **state)
{
    Watch *watch = *state;
    queue_join(&watch->yard, "Bo", 40, 20);
    const Entity *bear = frozen(watch, "bear", 50, 20);
    queue_act(&watch->yard, "Bo", ACTION_SHOOT);
    tick(watch, ARRIVES);
    assert_true(bear->health_share < UINT8_MAX);
    const WireEvent *shot = &watch->snapshot.events.items[0];
    assert_true(shot->type == NEWS_SHOT && shot->other == 0);
    assert_in_range(shot->end.x, FIX(44.4), FIX(44.5));
}

static void a_hidden_player_is_in_no_record_target_or_event(void **state)
{
    Watch *watch = *state;
    Yard *yard = &watch->yard;
    queue_join(yard, "Bo", 9, 9);
    Entity *wolf = frozen(watch, "wolf", 18, 14);
    const Entity *bo = world_find(yard->world, yard_character(yard, "Bo")->body);
    tick(watch, ARRIVES);
    wolf->target = bo->id;
    /* This cue is still owed when he hides. */
    queue_act(yard, "Bo", ACTION_STRIKE);
    tick(watch, LOST);
    assert_int_equal(record_of(watch, wolf->wire_id)->extras.target, bo->wire_id);
    queue_act(yard, "Bo", ACTION_HIDE);
    tick(watch, ARRIVES);
    assert_true(bo->flags & ENTITY_HIDDEN);
    assert_int_equal(watch->snapshot.removed.items[0], bo->wire_id);
    assert_int_equal(record_of(watch, wolf->wire_id)->extras.target, 0);

    for (int i = 0; i < 40; i++) {
        yard_queue(yard,
                   (Command){.type = COMMAND_DAMAGE, .entity = bo->id, .damage = {1, wolf->id}});
        yard_queue(yard,
                   (Command){.type = COMMAND_DAMAGE, .entity = wolf->id, .damage = {1, bo->id}});
        if (i == 20) {
            viewer_destroy(watch->viewer);
            watch->viewer = viewer_create(watch->view, 0);
        }
        tick(watch, ARRIVES);
        assert_int_equal(watch->snapshot.events.count, 1);
        assert_false(wire_holds_id(&watch->packet, bo->wire_id));
    }
}

static void a_disguise_is_byte_for_byte_the_prop_that_it_shows(void **state)
{
    Watch *watch = *state;
    Entity *deer = frozen(watch, "deer", 60, 20);
    Entity *crate = yard_find(&watch->yard, "crate", ROLE_PROP);
    tick(watch, LOST);
    Text honest = watch->packet;
    watch->packet = (Text){0};

    /* The crate's slot now holds a wounded, hostile creature in mid-stride, in a crate's shape. */
    Entity real = *crate;
    *crate = (Entity){.id = real.id,
                      .flags = ENTITY_LOW,
                      .role = ROLE_CREATURE,
                      .kind = deer->kind,
                      .shown = real.kind,
                      .position = real.position,
                      .wire_id = real.wire_id,
                      .changed = watch->yard.world->tick,
                      .leg = {real.position, {7, 7}, watch->yard.world->tick, 9},
                      .target = yard_character(&watch->yard, "Ada")->body,
                      .state = deer->state,
                      .mood = MOOD_HOSTILE,
                      .gait = GAIT_SPRINT,
                      .health_share = 9};
    viewer_destroy(watch->viewer);
    watch->viewer = viewer_create(watch->view, 0);
    look(watch, ARRIVES);
    assert_non_null(record_of(watch, real.wire_id));
    assert_int_equal(watch->packet.length, honest.length);
    assert_memory_equal(watch->packet.bytes, honest.bytes, honest.length);
    text_free(&honest);
    *crate = real;
}

static void what_goes_on_under_a_disguise_sends_nothing(void **state)
{
    Watch *watch = *state;
    Entity *deer = frozen(watch, "deer", 25, 20);
    deer->shown = defs_find_kind(watch->yard.content->defs, "crate");
    tick(watch, ARRIVES);
    assert_int_equal(record_of(watch, deer->wire_id)->details.kind, deer->shown);
    for (int i = 0; i < 10; i++) {
        yard_step(&watch->yard, NULL, 0);
        deer->mood = (uint8_t)(i % MOOD_COUNT);
        deer->changed = watch->yard.world->tick;
        World *world = (World *)watch->yard.world;
        ARRAY_PUSH(world->events, (Event){.type = EVENT_CUE,
                                          .who = deer->id,
                                          .who_wire = deer->wire_id,
                                          .at = deer->position});
        look(watch, ARRIVES);
        assert_false(wire_holds_id(&watch->packet, deer->wire_id));
    }
}

static void a_leap_is_told_with_its_time_its_height_and_its_leg(void **state)
{
    Watch *watch = *state;
    const Defs *defs = watch->yard.content->defs;
    yard_queue_spawn(&watch->yard, "mimic", 26, 20);
    WireEvent leap = {0};
    for (uint32_t i = 0; i < 10 * defs->tick_rate && !leap.who; i++) {
        tick(watch, ARRIVES);
        for (uint32_t at = 0; at < watch->snapshot.events.count; at++) {
            const WireEvent *event = &watch->snapshot.events.items[at];
            if (event->type == NEWS_CUE && event->index == CUE_LEAP)
                leap = *event;
        }
    }
    const Entity *mimic = yard_find(&watch->yard, "mimic", ROLE_CREATURE);
    assert_int_equal(leap.who, mimic->wire_id);
    assert_int_equal(leap.height, FIX_ONE);
    assert_in_range(leap.seconds, FIX(6) / 10, FIX(6) / 10 + 1);
    const WireEntity *record = record_of(watch, leap.who);
    assert_non_null(record);
    assert_int_equal(record->motion.leg.ticks, defs->tick_rate * 6 / 10);
}

static void a_corpse_shows_its_contents_only_to_those_near_it(void **state)
{
    Watch *watch = *state;
    queue_on(&watch->yard, COMMAND_DAMAGE, frozen(watch, "deer", 27, 20)->id);
    tick(watch, ARRIVES);
    uint32_t corpse = yard_find(&watch->yard, "deer", ROLE_CORPSE)->wire_id;
    assert_false(record_of(watch, corpse)->extras.has_contents);
    queue_teleport(&watch->yard, yard_character(&watch->yard, "Ada")->body, 22, 20);
    tick(watch, ARRIVES);
    assert_int_equal(record_of(watch, corpse)->extras.stack_count, 2);
}

static void in_a_crowd_the_near_come_first_and_nobody_starves(void **state)
{
    enum { CROWD = 400, TICKS = 200 };
    Watch *watch = *state;
    Yard *yard = &watch->yard;
    for (int i = 0; i < CROWD; i++) {
        char name[16];
        snprintf(name, sizeof name, "p%d", i);
        queue_join(yard, name, 21 + i % 20, 10 + i / 20);
    }
    tick(watch, ARRIVES);
    uint32_t told_at[CROWD] = {0}, longest[CROWD] = {0};
    ViewBacklog most = {0};
    for (uint32_t now = 1; now <= TICKS; now++) {
        for (CharacterId id = 1; id <= CROWD; id++)
            yard_queue(yard, (Command){.type = COMMAND_INPUT,
                                       .character = id,
                                       .input = {now, {false, 0, GAIT_WALK}, (Angle)(now * 99)}});
        tick(watch, ARRIVES);
        ViewBacklog backlog = viewer_backlog(watch->viewer);
        if (now >= 40 && now < TICKS)
            most = (ViewBacklog){MAX(most.nearest, backlog.nearest), MAX(most.all, backlog.all)};
        for (int i = 0; i < CROWD; i++) {
            const Entity *body = world_find(yard->world, yard->world->characters.items[i + 1].body);
            /* The first two seconds go on telling who everybody is. */
            if (now > 40)
                longest[i] = MAX(longest[i], now - told_at[i]);
            if (wire_holds_id(&watch->packet, body->wire_id))
                told_at[i] = now;
        }
    }
    assert_in_range(longest[200], 1, 3); /* In the next cell. */
    uint32_t longest_of_all = 0, longest_of_nearest = 0, near = 0;
    for (int i = 0; i < CROWD; i++) {
        assert_in_range(longest[i], 1, 20);
        longest_of_all = MAX(longest_of_all, longest[i]);
        int across = 1 + i % 20, down = i / 20 - 10;
        if (across * across + down * down <= 20) {
            longest_of_nearest = MAX(longest_of_nearest, longest[i]);
            near++;
        }
    }
    assert_int_equal(near, VIEW_NEAREST);
    assert_in_range(longest_of_nearest, 1, 3);
    /* One that is told at every tick has not waited at all. */
    assert_int_equal(most.all, longest_of_all - 1);
    assert_int_equal(most.nearest, longest_of_nearest - 1);
}

int main(void)
{
#define WATCH_TEST(test) cmocka_unit_test_setup_teardown(test, watch_setup, watch_teardown)
    const struct CMUnitTest tests[] = {
        WATCH_TEST(a_straight_walk_is_told_once_and_in_short),
        WATCH_TEST(a_lost_death_is_told_again_and_then_no_more),
        WATCH_TEST(nothing_beyond_the_view_is_sent_named_or_reachable),
        WATCH_TEST(a_shot_is_told_only_as_far_as_the_view_reaches),
        WATCH_TEST(a_hidden_player_is_in_no_record_target_or_event),
        WATCH_TEST(a_disguise_is_byte_for_byte_the_prop_that_it_shows),
        WATCH_TEST(what_goes_on_under_a_disguise_sends_nothing),
        WATCH_TEST(a_leap_is_told_with_its_time_its_height_and_its_leg),
        WATCH_TEST(a_corpse_shows_its_contents_only_to_those_near_it),
        WATCH_TEST(in_a_crowd_the_near_come_first_and_nobody_starves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
