/* What a client sees and hears of doors, closets and enemies, under `visibility: sight`. */
#include <math.h>

#include "support/loop.h"
#include "support/test.h"

/* Ada starts at 2, 1, beside a closet and a closed door. */
#define HOUSE                                                                                      \
    "visibility: sight\n"                                                                          \
    "players_invulnerable: true\n"                                                                 \
    "player_spawns: [[2, 1]]\n"                                                                    \
    "map: |\n"                                                                                     \
    "  .H.#.................\n"                                                                    \
    "  ...+................m\n"                                                                    \
    "  ...#.................\n"                                                                    \
    "  ##########.##########\n"                                                                    \
    "  ..#..................\n"

static LoopPlayer *begin(Loop *loop, const char *world, const char *const *overrides)
{
    loop->yard.text = world;
    loop_serve(loop, overrides);
    return loop_join(loop, (GloamOptions){.name = "Ada"});
}

static void teleport(Loop *loop, EntityId entity, int x, int y)
{
    yard_queue(&loop->yard,
               (Command){.type = COMMAND_TELEPORT, .entity = entity, .teleport = cell_at(x, y)});
    loop_ticks(loop, 4);
}

static void put(Loop *loop, const char *name, int x, int y)
{
    teleport(loop, yard_character(&loop->yard, name)->body, x, y);
}

static const Entity *spawn(Loop *loop, const char *kind, int x, int y)
{
    yard_queue_spawn(&loop->yard, kind, x, y);
    loop_ticks(loop, 1);
    return yard_find(&loop->yard, kind, ROLE_CREATURE);
}

static void make_noise(Loop *loop, int x, int y, int carries)
{
    yard_queue(&loop->yard,
               (Command){.type = COMMAND_SOUND, .sound = {cell_at(x, y), FIX(carries)}});
    loop_ticks(loop, 4);
}

static const GloamEvent *cue_of(const LoopPlayer *player, int32_t type, const char *name)
{
    int32_t cue = gloam_client_find(player->client, GLOAM_TABLE_CUES, name);
    for (uint32_t i = 0; i < player->events.count; i++)
        if (player->events.items[i].type == type && player->events.items[i].cue == cue)
            return &player->events.items[i];
    return NULL;
}

static const GloamEntity *told(const LoopPlayer *player, const Entity *entity)
{
    return gloam_client_entity(player->client, entity->wire_id);
}

static bool in_state(const LoopPlayer *player, const Entity *entity, const char *state)
{
    const GloamEntity *shown = told(player, entity);
    return shown && shown->state == gloam_client_find(player->client, GLOAM_TABLE_STATES, state);
}

static void a_door_is_seen_to_swing_and_a_closet_to_stand(void **state)
{
    Loop *loop = *state;
    LoopPlayer *ada = begin(loop, HOUSE, NULL);
    const Entity *door = yard_find(&loop->yard, "door", ROLE_DOOR);
    assert_int_equal(told(ada, yard_find(&loop->yard, "hiding_place", ROLE_PROP))->role,
                     GLOAM_ROLE_PROP);
    assert_true(gloam_client_cell(ada->client, 3, 1) & GLOAM_STOPS_SIGHT);
    loop_act(loop, ada, GLOAM_ACTION_USE, door->wire_id);
    LOOP_UNTIL(loop, in_state(ada, door, "opening"));
    LOOP_UNTIL(loop, in_state(ada, door, "open"));
    assert_int_equal(gloam_client_cell(ada->client, 3, 1), GLOAM_DOOR);
    loop_act(loop, ada, GLOAM_ACTION_USE, door->wire_id);
    LOOP_UNTIL(loop, in_state(ada, door, "closing"));
    LOOP_UNTIL(loop, in_state(ada, door, "closed"));
    assert_int_equal(cue_of(ada, GLOAM_EVENT_CUE, "door_open")->who, door->wire_id);
    assert_int_equal(cue_of(ada, GLOAM_EVENT_CUE, "door_close")->who, door->wire_id);
    assert_int_equal(loop_count(ada, GLOAM_EVENT_SOUND), 0);
}

static void someone_round_a_corner_comes_early_and_goes_late(void **state)
{
    Loop *loop = *state;
    LoopPlayer *ada = begin(loop,
                            "visibility: sight\nplayer_spawns: [[0, 0]]\nmap: |\n"
                            "  ........\n  #######.\n  ........\n",
                            NULL);
    loop_join(loop, (GloamOptions){.name = "Bob"});
    const Entity *bob = world_find(loop->yard.world, yard_character(&loop->yard, "Bob")->body);
    static const struct {
        int x;
        bool told;
    } stops[] = {{0, false}, {5, false}, {6, true}, {5, true}, {4, false}};
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        put(loop, "Bob", stops[i].x, 2);
        assert_int_equal(told(ada, bob) != NULL, stops[i].told);
    }
}

static void a_sound_goes_by_foot_and_a_closed_door_muffles_it(void **state)
{
    Loop *loop = *state;
    LoopPlayer *ada = begin(loop, HOUSE, NULL);
    make_noise(loop, 1, 4, 30); /* Near, but walled up. */
    make_noise(loop, 9, 1, 10);
    assert_int_equal(loop_count(ada, GLOAM_EVENT_SOUND), 0);
    make_noise(loop, 9, 1, 11);
    GloamEvent faint = loop_await(loop, ada, GLOAM_EVENT_SOUND);
    assert_true(faint.x == 10 && faint.y == 2 && faint.amount == 0.25 && faint.who == 0);
    assert_string_equal(gloam_client_name(ada->client, GLOAM_TABLE_CUES, faint.cue), "noise");
    loop_act(loop, ada, GLOAM_ACTION_USE, yard_find(&loop->yard, "door", ROLE_DOOR)->wire_id);
    make_noise(loop, 9, 1, 11);
    assert_true(loop_await(loop, ada, GLOAM_EVENT_SOUND).amount == 0.5);
    assert_int_equal(loop_count(ada, GLOAM_EVENT_SOUND), 2);
}

static void listening_does_not_alter_the_world(void **state)
{
    Loop *loop = *state;
    LoopPlayer *ada = begin(loop, HOUSE, NULL);
    uint64_t before = nav_stats(loop->yard.world->nav).nodes;
    make_noise(loop, 15, 4, 30);
    loop_await(loop, ada, GLOAM_EVENT_SOUND);
    assert_int_equal(nav_stats(loop->yard.world->nav).nodes, before);
}

static void a_shot_is_seen_with_its_shooter_and_otherwise_only_heard(void **state)
{
    Loop *loop = *state;
    LoopPlayer *ada = begin(loop, HOUSE, NULL);
    LoopPlayer *bob = loop_join(loop, (GloamOptions){.name = "Bob"});
    put(loop, "Bob", 4, 1);
    loop_act(loop, bob, GLOAM_ACTION_SHOOT, 0);
    LOOP_UNTIL(loop, cue_of(ada, GLOAM_EVENT_SOUND, "shot"));
    assert_true(cue_of(ada, GLOAM_EVENT_SOUND, "shot")->x == 6);
    assert_int_equal(loop_count(ada, GLOAM_EVENT_SHOT) + loop_count(ada, GLOAM_EVENT_CUE), 0);

    put(loop, "Ada", 4, 2);
    LOOP_UNTIL(loop, loop_act(loop, bob, GLOAM_ACTION_SHOOT, 0).outcome == GLOAM_OUTCOME_MISSED);
    GloamEvent shot = loop_await(loop, ada, GLOAM_EVENT_SHOT);
    assert_true(shot.who == gloam_client_self(bob->client)->body && shot.x == 4.5);
    assert_true(shot.end_x > 10);
    assert_int_equal(loop_count(ada, GLOAM_EVENT_SOUND), 1);
}

static void under_radius_a_shot_from_beyond_the_view_is_heard(void **state)
{
    Loop *loop = *state;
    LoopPlayer *ada = begin(loop, NULL, NULL);
    LoopPlayer *bob = loop_join(loop, (GloamOptions){.name = "Bob"});
    put(loop, "Ada", 20, 20);
    put(loop, "Bob", 47, 20);
    loop_act(loop, bob, GLOAM_ACTION_SHOOT, 0);
    LOOP_UNTIL(loop, cue_of(ada, GLOAM_EVENT_SOUND, "shot"));
    assert_int_equal(loop_count(ada, GLOAM_EVENT_SHOT) + loop_count(bob, GLOAM_EVENT_SOUND), 0);
}

static void stings_and_bangs_are_cues_to_those_who_see_and_sounds_to_the_rest(void **state)
{
    Loop *loop = *state;
    LoopPlayer *ada = begin(loop, HOUSE, NULL);
    LoopPlayer *bob = loop_join(loop, (GloamOptions){.name = "Bob"});
    put(loop, "Bob", 12, 2);
    const Entity *stalker = spawn(loop, "stalker", 7, 2);
    LOOP_UNTIL(loop,
               cue_of(bob, GLOAM_EVENT_CUE, "sting") && cue_of(ada, GLOAM_EVENT_SOUND, "sting"));
    assert_int_equal(told(bob, stalker)->mood, GLOAM_MOOD_HOSTILE);
    assert_int_equal(told(bob, stalker)->target, gloam_client_self(bob->client)->body);
    put(loop, "Bob", 0, 4);
    LOOP_UNTIL(loop, (make_noise(loop, 2, 1, 20), cue_of(ada, GLOAM_EVENT_SOUND, "door_bang")));
    assert_null(told(ada, stalker));
    assert_null(cue_of(ada, GLOAM_EVENT_CUE, "door_bang"));
    put(loop, "Bob", 19, 1);
    LOOP_UNTIL(loop, cue_of(bob, GLOAM_EVENT_CUE, "door_bang"));
    LOOP_UNTIL(loop, told(ada, stalker));
}

static void a_mimic_is_watched_as_it_changes_and_as_it_leaps(void **state)
{
    Loop *loop = *state;
    LoopPlayer *ada = begin(loop, HOUSE, NULL);
    put(loop, "Ada", 4, 1);
    const Entity *mimic = spawn(loop, "mimic", 18, 1);
    uint32_t before = mimic->wire_id;
    LOOP_UNTIL(loop, cue_of(ada, GLOAM_EVENT_CUE, "transform"));
    assert_int_equal(cue_of(ada, GLOAM_EVENT_CUE, "transform")->who, before);
    assert_int_equal(told(ada, mimic)->role, GLOAM_ROLE_PROP);
    assert_true(gloam_client_cell(ada->client, 20, 1) & GLOAM_STOPS_FEET);

    put(loop, "Ada", 18, 1);
    LOOP_UNTIL(loop, cue_of(ada, GLOAM_EVENT_CUE, "leap"));
    const GloamEvent *leap = cue_of(ada, GLOAM_EVENT_CUE, "leap");
    assert_true(fabs(leap->seconds - 0.6) < 0.001 && leap->height == 1);
    assert_int_equal(leap->who, mimic->wire_id);
}

static void open_ended_legs_keep_the_client_in_step(void **state)
{
    Loop *loop = *state;
    LoopPlayer *ada = begin(loop,
                            HOUSE "spawners: [{kind: stalker, creatures: 1, at: [5, 0],"
                                  " route: [[5, 0], [19, 0], [17, 2]]}]\n",
                            (const char *[]){"kinds.stalker.sight.cells", "0", NULL});
    put(loop, "Ada", 5, 2);
    const Entity *stalker = yard_find(&loop->yard, "stalker", ROLE_CREATURE);
    double farthest = 0;
    for (int tick = 0; tick < 400; tick++) {
        loop_ticks(loop, 1);
        LOOP_UNTIL(loop, told(ada, stalker));
        double x = 0, y = 0;
        gloam_client_position(ada->client, stalker->wire_id, loop->yard.world->tick, &x, &y);
        assert_true(x == fix_to_double(stalker->position.x) &&
                    y == fix_to_double(stalker->position.y));
        Vec end = leg_position(&stalker->leg, UINT32_MAX);
        assert_true(vec_within(stalker->position, end, FIX(5)));
        farthest = fmax(farthest, x);
    }
    assert_true(farthest > 19);
}

static void a_spawner_waits_for_a_player_who_can_see_it_and_for_no_other(void **state)
{
    Loop *loop = *state;
    begin(loop, HOUSE "replace_seconds: 0\nspawners: [{kind: bear, creatures: 1, at: [4, 1]}]\n",
          NULL);
    put(loop, "Ada", 19, 1);
    yard_queue(&loop->yard, (Command){.type = COMMAND_DAMAGE,
                                      .entity = yard_find(&loop->yard, "bear", ROLE_CREATURE)->id,
                                      .damage.amount = FIX(9000)});
    loop_ticks(loop, 60);
    assert_null(yard_find(&loop->yard, "bear", ROLE_CREATURE));
    put(loop, "Ada", 2, 1);
    loop_ticks(loop, 20);
    assert_non_null(yard_find(&loop->yard, "bear", ROLE_CREATURE));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOOP_TEST(a_door_is_seen_to_swing_and_a_closet_to_stand),
        LOOP_TEST(someone_round_a_corner_comes_early_and_goes_late),
        LOOP_TEST(a_sound_goes_by_foot_and_a_closed_door_muffles_it),
        LOOP_TEST(listening_does_not_alter_the_world),
        LOOP_TEST(a_shot_is_seen_with_its_shooter_and_otherwise_only_heard),
        LOOP_TEST(under_radius_a_shot_from_beyond_the_view_is_heard),
        LOOP_TEST(stings_and_bangs_are_cues_to_those_who_see_and_sounds_to_the_rest),
        LOOP_TEST(a_mimic_is_watched_as_it_changes_and_as_it_leaps),
        LOOP_TEST(open_ended_legs_keep_the_client_in_step),
        LOOP_TEST(a_spawner_waits_for_a_player_who_can_see_it_and_for_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
