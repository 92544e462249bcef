/* The admin API's read routes, on a real server. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "support/shapes.h"
#include "support/venue.h"

#define ODD_NAME "<b>\"Zo\xc3\xab\"/\\"
#define ODD_NAME_IN_URL "%3CB%3E%22zo%C3%AB%22%2F%5C"

typedef struct {
    Venue *venue;
    json_t *answer; /* The latest. */
} Desk;

static int setup(void **state)
{
    Desk *desk = *state = NEW(Desk, 1);
    return venue_setup((void **)&desk->venue);
}

static int teardown(void **state)
{
    Desk *desk = *state;
    json_decref(desk->answer);
    int result = venue_teardown((void **)&desk->venue);
    free(desk);
    return result;
}

/* It lasts until the next. A player, if there is one, goes on playing. */
__attribute__((format(printf, 2, 3))) static json_t *get(Desk *desk, const char *format, ...)
{
    Text path = {0};
    text_add(&path, "/api/worlds/");
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&path, format, arguments);
    va_end(arguments);
    if (desk->venue->client)
        venue_play(desk->venue);
    json_decref(desk->answer);
    desk->answer = NULL;
    desk->answer = test_http_json(desk->venue->server.admin_port, text_get(&path));
    text_free(&path);
    return desk->answer;
}

static void put(const Desk *desk, const char *name, const char *text)
{
    free(test_write_file(desk->venue->folder, name, text));
}

static void serve(Desk *desk, const char *worlds)
{
    Venue *venue = desk->venue;
    test_server_start(&venue->server, venue->folder, "--config", venue->config, "--set", worlds,
                      NULL);
}

static unsigned id_of(Desk *desk, const char *world, const char *kind)
{
    return (unsigned)json_number_at(get(desk, "%s/entities?kind=%s", world, kind),
                                    "creatures.0.id");
}

static void the_map_the_catalogue_and_the_server_are_described(void **state)
{
    Desk *desk = *state;
    put(desk, "worlds/meadow.yaml",
        "map: |\n  #.~=?\n  .+H..\n  .....\nspawners: [{kind: bear, creatures: 1, at: [0, 2]}]\n");
    serve(desk, "worlds=meadow,manor");
    json_t *server = test_http_json(desk->venue->server.admin_port, "/api/server");
    assert_string_equal(json_text_at(server, "address"), desk->venue->server.address);
    assert_string_equal(json_text_at(server, "entry"), "open");
    assert_json(json_at(server, "tick_rate"), "20");
    json_decref(server);

    double content = json_number_at(get(desk, "meadow"), "content");
    json_t *map = get(desk, "meadow/map");
    assert_true(json_number_at(map, "content") == content);
    assert_json(json_at(map, "terrain"), "['#.~=.', '.....', '.....']");
    assert_json(json_at(map, "points"), "[{'type':'point_of_interest','name':'','x':4.5,'y':0.5}]");
    assert_json(json_at(map, "spawners"), "[{'kind':'bear','x':0,'y':2,'width':1,'height':1,"
                                          "'groups':null,'creatures':1,'when':'always'}]");
    json_t *all = get(desk, "meadow/entities");
    assert_json(json_at(all, "total"),
                "{'players':0,'creatures':1,'corpses':0,'doors':1,'props':1}");
    assert_json(json_at(all, "doors.0.state"), "'closed'");
    assert_json(json_at(all, "props.0.x"), "2.5");

    json_t *wolf = json_with(json_at(get(desk, "meadow/catalogue"), "kinds"), "name", "wolf");
    assert_json(json_at(wolf, "states"), "['patrol','chase','attack','flee']");
    assert_json(json_at(wolf, "look.shape"), "'beast'");
    assert_json(json_at(get(desk, "manor/flags"), "rules_state"), "'find_the_fuse'");
    assert_json(json_at(desk->answer, "flags.escapes"), "0");
    /* The entity that thinks for the rules is a prop there, and no part of the world. */
    assert_json(json_at(get(desk, "manor/entities?width=0.1&height=0.1"), "props"), "[]");
    assert_true(json_array_size(json_at(get(desk, "manor/map"), "routes")) > 0);
}

/* Returns the id that the next node should have. */
static json_int_t check_numbering(const json_t *node, json_int_t id)
{
    if (json_is_null(node))
        return id;
    assert_int_equal(json_integer_value(json_at(node, "id")), id++);
    assert_contains(json_text_at(node, "text"), json_text_at(node, "word"));
    for (size_t i = 0; i < json_array_size(json_at(node, "children")); i++)
        id = check_numbering(json_array_get(json_at(node, "children"), i), id);
    return id;
}

static void every_shipped_brain_is_put_into_words(void **state)
{
    Desk *desk = *state;
    serve(desk, "worlds=cave");
    json_t *kinds = json_incref(json_at(get(desk, "cave/catalogue"), "kinds"));
    for (size_t i = 0; i < json_array_size(kinds); i++) {
        const json_t *kind = json_array_get(kinds, i);
        if (json_is_null(json_at(kind, "brain")))
            continue;
        assert_true(json_array_size(json_at(kind, "states")) > 0);
        json_t *brain = get(desk, "cave/brains/%s", json_text_at(kind, "name"));
        json_int_t id = check_numbering(json_at(brain, "tree"), 0);
        for (size_t j = 0; j < json_array_size(json_at(brain, "states")); j++)
            id = check_numbering(json_at(json_array_get(json_at(brain, "states"), j), "work"), id);
        for (size_t j = 0; j < json_array_size(json_at(brain, "interrupts")); j++)
            id = check_numbering(json_at(json_array_get(json_at(brain, "interrupts"), j), "work"),
                                 id);
        assert_true(id > 0);
    }
    json_decref(kinds);
}

static const char watcher_brain[] =
    "memory: {met: stamp, spot: place}\n"
    "group: {memory: {known: contacts, alarms: counter}}\n"
    "initial: idle\n"
    "states:\n"
    "  idle:\n"
    "    do: {wait: 1000}\n"
    "    transitions:\n"
    "      - when: {detects: enemy}\n"
    "        then: [{set: target, to: enemy}, {stamp: met}, {add: 1.5, to: group.alarms}]\n"
    "        to: alert\n"
    "  alert:\n"
    "    mood: hostile\n"
    "    initial: stare\n"
    "    states:\n"
    "      stare:\n"
    "        do: [{wait: 0.05}, {go: target, gait: sneak}]\n";

static void a_creature_shows_what_it_senses_knows_and_does(void **state)
{
    Desk *desk = *state;
    put(desk, "brains/watcher.yaml", watcher_brain);
    put(desk, "kinds/watcher.yaml",
        "watcher: {brain: watcher, faction: wolves, hunts: [players], health: 7, speed.sneak: "
        "0.02,\n"
        "  sight.cells: 15, morale: {start: 80, low_under: 20}}\n");
    put(desk, "worlds/meadow.yaml",
        "map: |\n  ............\nplayer_spawns: [[0, 0]]\nspawn_in_sight: true\n"
        "spawners: [{kind: watcher, creatures: 1, at: [9, 0]}]\n");
    serve(desk, "worlds=meadow");
    json_t *brain = get(desk, "meadow/brains/watcher");
    assert_json(json_at(brain, "states.0.transitions.0"),
                "{'name':null,'from':null,'when':['detects enemy'],'why':['detects enemy'],"
                "'then':['set target to enemy','stamp met','add 1.5 to group.alarms'],"
                "'to':'alert','cooldown':null}");
    assert_json(json_at(brain, "states.2.parent"), "'alert'");
    assert_json(json_at(brain, "states.2.work.children.1"),
                "{'id':3,'word':'go','type':'action','text':'go target gait sneak','label':null,"
                "'children':[]}");
    unsigned id = id_of(desk, "meadow", "watcher");
    assert_json(json_at(get(desk, "meadow/creatures/%u", id), "brain.running"), "[0]");

    venue_join(desk->venue, &desk->venue->server);
    WAIT_UNTIL(!strcmp(json_text_at(get(desk, "meadow/creatures/%u", id), "path.phase"), "moving"));
    json_t *creature = desk->answer;
    assert_json(json_at(creature, "brain.running"), "[1,3]");
    assert_json(json_at(creature, "brain.states.0.name"), "'alert'");
    assert_json(json_at(creature, "brain.states.1.name"), "'alert.stare'");
    assert_json(json_at(creature, "mood"), "'hostile'");
    assert_json(json_at(creature, "morale"), "{'value':80,'start':80,'low_under':20}");
    assert_json(json_at(creature, "senses.sight_cells"), "15");
    assert_json(json_at(creature, "senses.contacts.0.name"), "'Ada'");
    assert_json(json_at(creature, "senses.contacts.0.seen"), "true");
    assert_true(json_number_at(creature, "path.points.0.0") < 2);
    json_t *memory = json_at(creature, "memory");
    assert_json(json_at(json_with(memory, "name", "target"), "value.x"), "0.5");
    assert_json(json_at(json_with(memory, "name", "spot"), "value"), "null");
    assert_json(json_at(json_with(json_at(creature, "squad.memory"), "name", "alarms"), "value"),
                "1.5");
    assert_json(json_at(creature, "transitions.0.why"), "['detects enemy']");
    assert_json(json_at(creature, "transitions.0.from"), "'idle'");
    assert_json(json_at(creature, "transitions.1.from"), "null");
    double since = json_number_at(creature, "transitions.0.seconds_ago");
    assert_true(since > 0 && json_number_at(json_with(memory, "name", "met"), "value") == since);
    assert_true(json_number_at(creature, "brain.states.0.seconds") == since);
    double target = json_number_at(creature, "target");
    assert_true(json_number_at(get(desk, "meadow/players"), "0.id") == target);
}

static void a_squad_shows_where_it_last_saw_a_player(void **state)
{
    Desk *desk = *state;
    put(desk, "worlds/meadow.yaml",
        "map: |\n  ....\n  ....\nplayer_spawns: [[3, 0]]\nspawn_in_sight: true\n"
        "players_invulnerable: true\nspawners: [{kind: soldier, creatures: 3, at: [0, 0]}]\n");
    serve(desk, "worlds=meadow");
    unsigned id = id_of(desk, "meadow", "soldier");
    venue_join(desk->venue, &desk->venue->server);
    WAIT_UNTIL(
        json_array_size(json_at(get(desk, "meadow/creatures/%u", id), "squad.memory.0.value")));
    json_t *known = json_at(desk->answer, "squad.memory.0.value.0");
    assert_json(json_at(known, "name"), "'Ada'");
    assert_json(json_at(known, "x"), "3.5");
    assert_json(json_at(known, "lost"), "false");
    assert_true(json_number_at(known, "seconds_ago") <= json_number_at(desk->answer, "tick") / 20);
    assert_json(json_at(desk->answer, "squad.alive"), "3");
    assert_int_equal(json_array_size(json_at(desk->answer, "squad.members")), 3);
}

static void reload(Desk *desk, const char *world)
{
    double content = json_number_at(get(desk, "%s", world), "content");
    kill(desk->venue->server.process.pid, SIGHUP);
    WAIT_UNTIL(json_number_at(get(desk, "%s", world), "content") != content);
}

static void the_last_transitions_are_kept_unwatched_and_outlast_a_reload(void **state)
{
    Desk *desk = *state;
    put(desk, "brains/clock.yaml",
        "memory: {swings: counter}\ninitial: tick\nstates:\n"
        "  tick: {transitions: [{when: {is: swings, at_least: 10}, to: run_down}, {to: tock}]}\n"
        "  tock: {transitions: [{then: {add: 1, to: swings}, to: tick}]}\n"
        "  run_down: {}\n");
    put(desk, "kinds/clock.yaml", "clock: {brain: clock, faction: deer, decide_every: 0.05}\n");
    put(desk, "worlds/cave.yaml",
        "map: |\n  .....\nspawners: [{kind: clock, creatures: 1, at: [4, 0]}]\n");
    serve(desk, "worlds=cave");
    WAIT_UNTIL(json_number_at(get(desk, "cave/entities?state=run_down"), "total.creatures") > 0);
    unsigned id = id_of(desk, "cave", "clock");
    json_t *before = json_incref(json_at(get(desk, "cave/creatures/%u", id), "transitions"));
    assert_int_equal(json_array_size(before), 12);
    assert_json(json_at(before, "0.why"), "['is swings']");
    assert_json(json_at(before, "11.to"), "'tick'");
    for (size_t i = 1; i < 12; i++)
        assert_string_equal(json_text_at(json_array_get(before, i), "to"),
                            json_text_at(json_array_get(before, i - 1), "from"));

    /* The door takes its slot, and most of the names that it remembers go. */
    put(desk, "brains/clock.yaml", "initial: run_down\nstates: {run_down: {}}\n");
    put(desk, "worlds/cave.yaml",
        "map: |\n  .+...\nspawners: [{kind: clock, creatures: 1, at: [4, 0]}]\n");
    reload(desk, "cave");
    assert_int_not_equal(id_of(desk, "cave", "clock"), id);
    json_t *after =
        json_at(get(desk, "cave/creatures/%u", id_of(desk, "cave", "clock")), "transitions");
    for (size_t i = 0; i < 12; i++) {
        json_object_del(json_array_get(before, i), "seconds_ago");
        json_object_del(json_array_get(after, i), "seconds_ago");
    }
    assert_true(json_equal(before, after));
    json_decref(before);
}

static void a_crowd_is_boxed_filtered_and_sampled_evenly(void **state)
{
    Desk *desk = *state;
    put(desk, "worlds/cave.yaml",
        "generate: {width: 256, height: 256}\n"
        "spawners: [{kind: deer, creatures: 300}, {kind: bear, creatures: 20}]\n");
    serve(desk, "worlds=cave");
    assert_json(json_at(get(desk, "cave/entities?kind=bear"), "total.creatures"), "20");
    assert_json(json_at(desk->answer, "truncated"), "false");
    double counted = 0;
    const json_t *census = json_at(desk->answer, "census");
    for (size_t i = 0; i < json_array_size(census); i++)
        counted += json_number_at(json_array_get(census, i), "count");
    assert_int_equal(counted, 320);

    json_t *boxed =
        json_at(get(desk, "cave/entities?x=-9&y=64&width=137&height=128.5"), "creatures");
    assert_in_range(json_array_size(boxed), 1, 319);
    for (size_t i = 0; i < json_array_size(boxed); i++) {
        assert_in_range(json_number_at(json_array_get(boxed, i), "x"), 0, 128);
        assert_in_range(json_number_at(json_array_get(boxed, i), "y"), 64, 192);
    }

    json_t *sample = json_at(get(desk, "cave/entities?limit=80"), "creatures");
    assert_int_equal(json_array_size(sample), 80);
    assert_json(json_at(desk->answer, "truncated"), "true");
    assert_json(json_at(desk->answer, "total.creatures"), "320");
    size_t bears = 0;
    for (size_t i = 0; i < 80; i++)
        bears += strcmp(json_text_at(json_array_get(sample, i), "kind"), "bear") == 0;
    assert_in_range(bears, 3, 7);
}

/* The large map takes many ticks to send and the small one none to make, so the swap falls in the
 * middle of the answers. The first content is never freed, so the large one is the second. */
static void a_reload_frees_nothing_that_is_being_read(void **state)
{
    enum { READERS = 24 };
    Desk *desk = *state;
    put(desk, "gloam.yaml", "content: shipped\ntick_rate: 60\n");
    serve(desk, "worlds=cave");
    put(desk, "worlds/cave.yaml", "generate: {width: 2048, height: 2048, walls: 0}\n");
    reload(desk, "cave");
    assert_int_equal(strlen(json_text_at(get(desk, "cave/map"), "terrain.2047")), 2048);

    put(desk, "worlds/cave.yaml", "map: |\n  ...\n");
    int readers[READERS];
    for (int i = 0; i < READERS; i++) {
        readers[i] = test_connect(desk->venue->server.admin_port);
        dprintf(readers[i], "GET /api/worlds/cave/map HTTP/1.0\r\nHost: localhost\r\n\r\n");
    }
    reload(desk, "cave");
    for (int i = 0; i < READERS; i++) {
        char head[32] = "";
        assert_true(read(readers[i], head, sizeof head - 1) > 0);
        assert_contains(head, " 200 ");
        close(readers[i]);
    }
    assert_json(json_at(get(desk, "cave/map"), "terrain"), "['...']");
}

static void players_are_found_by_any_name_online_or_not(void **state)
{
    Desk *desk = *state;
    Venue *venue = desk->venue;
    put(desk, "worlds/meadow.yaml", "map: |\n  ...\nlinger_seconds: 0\n");
    serve(desk, "worlds=meadow");
    venue_join(venue, &venue->server);
    venue_leave(venue);
    venue->client = gloam_client_create(&(GloamOptions){.size = sizeof(GloamOptions),
                                                        .server = venue->server.address,
                                                        .name = ODD_NAME,
                                                        .secret = "sixteen or more bytes"});
    WAIT_UNTIL(venue_play(venue) && json_array_size(get(desk, "meadow/players")) == 1);
    assert_string_equal(json_text_at(desk->answer, "0.name"), ODD_NAME);
    assert_string_equal(json_text_at(get(desk, "meadow/entities"), "players.0.name"), ODD_NAME);
    assert_json(json_at(get(desk, "meadow/players/%s", ODD_NAME_IN_URL), "online"), "true");

    json_t *ada = get(desk, "meadow/players/ADA");
    assert_json(json_at(ada, "online"), "false");
    assert_json(json_at(ada, "id"), "null");
    assert_json(json_at(ada, "items.knife"), "1");
    assert_json(json_at(ada, "lent.knife"), "1");
    assert_json(json_at(get(desk, "meadow/players?all=true&limit=1"), "0.name"), "'Ada'");
    assert_int_equal(json_array_size(desk->answer), 1);
    assert_string_equal(json_text_at(get(desk, "meadow/players?all=true&offset=1"), "0.name"),
                        ODD_NAME);
}

static void a_bad_question_is_told_its_mistake(void **state)
{
    static const struct {
        const char *path;
        int status;
        const char *cause;
    } cases[] = {
        {"/api/worlds/cave/entities?x=east", 400, "`x` must be a number"},
        {"/api/worlds/cave/entities?y=nan", 400, "`y` must be a number"},
        {"/api/worlds/cave/entities?width=-1", 400, "must not be negative"},
        {"/api/worlds/cave/entities?limit=20001", 400, "from 0 to 20000"},
        {"/api/worlds/cave/entities?limit=-1", 400, "`limit`"},
        {"/api/worlds/cave/entities?kind=yeti", 400, "no kind `yeti`"},
        {"/api/worlds/cave/entities?state=dozing", 400, "no state `dozing`"},
        {"/api/worlds/cave/entities?x=-1e300&width=1e308", 200, "bear"},
        {"/api/worlds/cave/creatures/bear", 400, "whole number"},
        {"/api/worlds/cave/creatures/0", 404, "no living creature"},
        {"/api/worlds/cave/creatures/4294967295", 404, "no living creature"},
        {"/api/worlds/cave/creatures/4296015872", 404, "no living creature"},
        {"/api/worlds/cave/brains/door", 404, "`door`"},
        {"/api/worlds/cave/players/nobody", 404, "`nobody`"},
        {"/api/worlds/cave/players?all=yes", 400, "true or false"},
        {"/api/worlds/moor/map", 404, "no such world"},
    };
    Desk *desk = *state;
    serve(desk, "worlds=cave");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TestResponse response = test_http(desk->venue->server.admin_port, "GET", cases[i].path);
        assert_contains(response.body, cases[i].cause);
        assert_int_equal(response.status, cases[i].status);
        free(response.head);
    }
}

#define DESK_TEST(test) cmocka_unit_test_setup_teardown(test, setup, teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(the_map_the_catalogue_and_the_server_are_described),
        DESK_TEST(every_shipped_brain_is_put_into_words),
        DESK_TEST(a_creature_shows_what_it_senses_knows_and_does),
        DESK_TEST(a_squad_shows_where_it_last_saw_a_player),
        DESK_TEST(the_last_transitions_are_kept_unwatched_and_outlast_a_reload),
        DESK_TEST(a_crowd_is_boxed_filtered_and_sampled_evenly),
        DESK_TEST(a_reload_frees_nothing_that_is_being_read),
        DESK_TEST(players_are_found_by_any_name_online_or_not),
        DESK_TEST(a_bad_question_is_told_its_mistake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
