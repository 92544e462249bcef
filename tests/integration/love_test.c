/* The LÖVE client, run by the real `love` against a real server. Its players are in love/. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "support/entry.h"
#include "support/redis.h"
#include "support/server.h"

typedef struct {
    char *folder, *config;
    TestRedis redis;
    TestServer server;
    TestProcess love, screen;
    char display[32]; /* DISPLAY=:N, once there is a screen. */
} Glade;

static void serve(Glade *glade, const char *address)
{
    test_server_start(&glade->server, glade->folder, "--config", glade->config, "--redis",
                      glade->redis.url, "--listen", address, "--set", "kinds.player.health=10",
                      NULL);
}

static int glade_setup(void **state)
{
    Glade *glade = *state = NEW(Glade, 1);
    assert_int_equal(test_folder_setup((void **)&glade->folder), 0);
    glade->config = test_write_file(glade->folder, "gloam.yaml",
                                    "content: shipped\n"
                                    "worlds: [glade, den]\n");
    free(test_write_file(glade->folder, "loot.yaml", "game: {raw_meat: 2, hide: 1}\n"));
    free(test_write_file(glade->folder, "worlds/glade.yaml",
                         "map: |\n"
                         "  ############\n"
                         "  #..........#\n"
                         "  #..........#\n"
                         "  #..........#\n"
                         "  ############\n"
                         "player_spawns: [[1, 2]]\n"
                         "spawners: [{kind: deer, creatures: 1, at: [9, 2]}]\n"));
    free(test_write_file(glade->folder, "worlds/den.yaml",
                         "map: |\n"
                         "  #########\n"
                         "  #.##....#\n"
                         "  #..+....#\n"
                         "  #########\n"
                         "respawn_seconds: 0\n"
                         "player_spawns: [[1, 2]]\n"
                         "spawners: [{kind: bear, creatures: 1, at: [6, 2]}]\n"));
    test_redis_start(&glade->redis, NULL);
    serve(glade, "127.0.0.1:0");
    return 0;
}

static int glade_teardown(void **state)
{
    Glade *glade = *state;
    test_process_free(&glade->love);
    if (test_process_running(&glade->screen))
        test_process_stop(&glade->screen, SIGTERM); /* So that it removes its socket. */
    test_process_free(&glade->screen);
    test_server_free(&glade->server);
    test_redis_free(&glade->redis);
    int result = test_folder_teardown((void **)&glade->folder);
    free(glade->config);
    free(glade);
    return result;
}

/* Xvfb picks a free display, and prints its number once it is ready. */
static void open_screen(Glade *glade)
{
    test_process_start(&glade->screen,
                       (const char *const[]){"sh", "-c",
                                             "exec Xvfb -displayfd 1 -screen 0 1024x640x24 "
                                             "-nolisten tcp 2>/dev/null",
                                             NULL},
                       NULL);
    test_process_await(&glade->screen, "\n");
    snprintf(glade->display, sizeof glade->display, "DISPLAY=:%ld",
             strtol(test_process_output(&glade->screen), NULL, 10));
}

/* `variable` is one more NAME=value, or NULL. */
static void start_love(Glade *glade, const char *script, const char *server, const char *world,
                       const char *variable)
{
    static const char players[] = GLOAM_SOURCE_DIR "/tests/integration/love";
    char saves[512];
    snprintf(saves, sizeof saves, "XDG_DATA_HOME=%s", glade->folder);
    bool windowed = glade->display[0];
    test_process_start(
        &glade->love, (const char *const[]){"love", players, script, server, world, NULL},
        (const char *const[]){saves, windowed ? glade->display : "DISPLAY=", "SDL_VIDEODRIVER=x11",
                              windowed ? "GLOAM_TEST_WINDOW=1" : "GLOAM_TEST_WINDOW=0", variable,
                              NULL});
}

static void assert_love_ends(Glade *glade, const char *last_words, int status)
{
    test_process_await(&glade->love, last_words);
    assert_int_equal(test_process_stop(&glade->love, 0), status);
}

static void assert_harvest_is_stored(Glade *glade)
{
    json_t *record = json_loads(
        test_redis_ask(&glade->redis, "HGET", "gloam:{glade}:characters", "ada", NULL), 0, NULL);
    json_t *items = json_object_get(record, "items");
    assert_int_equal(json_integer_value(json_object_get(items, "raw_meat")), 2);
    assert_int_equal(json_integer_value(json_object_get(items, "hide")), 1);
    json_decref(record);
}

static void the_module_joins_walks_kills_a_deer_and_its_harvest_is_saved(void **state)
{
    Glade *glade = *state;
    start_love(glade, "hunt", glade->server.address, NULL, NULL);
    test_process_await(&glade->love, "saved: 2 raw_meat and 1 hide");
    test_process_stop(&glade->server.process, SIGKILL); /* It gets no chance to save more. */
    assert_harvest_is_stored(glade);
    assert_int_equal(test_process_stop(&glade->love, 0), 0);
}

static void the_game_hunts_by_keys_and_mouse_and_draws_the_player_in_its_colour(void **state)
{
    Glade *glade = *state;
    open_screen(glade);
    start_love(glade, "game", glade->server.address, NULL, NULL);
    test_process_await(&glade->love, "saved: 2 raw_meat and 1 hide");
    assert_harvest_is_stored(glade);
    assert_love_ends(glade, "the middle of the window is #4c9be8", 0);
}

static void the_game_strikes_opens_a_door_dies_and_respawns(void **state)
{
    Glade *glade = *state;
    open_screen(glade);
    start_love(glade, "death", glade->server.address, "den", NULL);
    assert_love_ends(glade, "alive with 10 health", 0);
}

static void prediction_eases_round_a_corner_as_the_server_does(void **state)
{
    Glade *glade = *state;
    start_love(glade, "corner", glade->server.address, "den", NULL);
    assert_love_ends(glade, "off by 0.000 cells", 0);
}

static void a_stride_is_the_move_that_it_stands_for(void **state)
{
    Glade *glade = *state;
    start_love(glade, "stride", glade->server.address, NULL, NULL);
    assert_love_ends(glade, "both give 12.4999084", 0);
}

static void the_module_rejoins_a_restarted_server_and_keeps_its_map(void **state)
{
    Glade *glade = *state;
    char address[sizeof glade->server.address];
    memcpy(address, glade->server.address, sizeof address);
    start_love(glade, "rejoin", address, NULL, NULL);
    test_process_await(&glade->love, "ready");
    assert_int_equal(test_process_stop(&glade->server.process, SIGTERM), 0);
    serve(glade, address);
    assert_love_ends(glade, "Ada said: Back again, café", 0);
}

static void the_module_sits_out_a_pause(void **state)
{
    Glade *glade = *state;
    start_love(glade, "pause", glade->server.address, NULL, NULL);
    test_process_await(&glade->love, "ready");
    free(test_http(glade->server.admin_port, "POST", "/api/worlds/glade/pause").head);
    test_process_await(&glade->love, "still");
    free(test_http(glade->server.admin_port, "POST", "/api/worlds/glade/resume").head);
    assert_love_ends(glade, "moving again", 0);
}

static void what_keeps_it_from_joining_is_named(void **state)
{
    Glade *glade = *state;
    const char *address = glade->server.address;
    start_love(glade, "refused", address, "nowhere", NULL);
    assert_love_ends(glade, "glade", 0);
    start_love(glade, "refused", "127.0.0.1:port", NULL, NULL);
    assert_love_ends(glade, "must be HOST or HOST:PORT", 0);
    start_love(glade, "refused", address, NULL, "LUA_PATH=/nonexistent/?.lua");
    assert_love_ends(glade, "Gloam needs lua-MessagePack", 1);
    kill(glade->server.process.pid, SIGSTOP);
    start_love(glade, "refused", address, NULL, NULL);
    assert_love_ends(glade, "closed: No answer from 127.0.0.1:", 0);
}

static void serve_again_with(Glade *glade, const char *const *environment)
{
    char address[sizeof glade->server.address];
    memcpy(address, glade->server.address, sizeof address);
    assert_int_equal(test_process_stop(&glade->server.process, SIGTERM), 0);
    glade->server.environment = environment;
    serve(glade, address);
}

static void the_game_asks_for_a_password_and_rejoins_after_a_token(void **state)
{
    static const char *const password[] = {"GLOAM_ENTRY_PASSWORD=mellön, friend", NULL};
    static const char *const key[] = {"GLOAM_ENTRY_KEY=" TEST_KEY, NULL};
    Glade *glade = *state;
    open_screen(glade);
    serve_again_with(glade, password);
    start_love(glade, "password", glade->server.address, NULL, NULL);
    assert_love_ends(glade, "in glade", 0);
    assert_contains(test_process_output(&glade->love), "asks for a password");
    assert_contains(test_process_output(&glade->love), "password is wrong");
    assert_null(strstr(test_process_output(&glade->love), "friend"));

    serve_again_with(glade, key);
    char *path = test_write_file(glade->folder, "token", entry_token("Ada", "den").text);
    char variable[512];
    snprintf(variable, sizeof variable, "GLOAM_ENTRY_TOKEN_FILE=%s", path);
    free(path);
    start_love(glade, "admitted", glade->server.address, NULL, variable);
    test_process_await(&glade->love, "in den");
    serve_again_with(glade, key);
    assert_love_ends(glade, "back in den", 0);
}

#define GLADE_TEST(test) cmocka_unit_test_setup_teardown(test, glade_setup, glade_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        GLADE_TEST(the_module_joins_walks_kills_a_deer_and_its_harvest_is_saved),
        GLADE_TEST(the_game_hunts_by_keys_and_mouse_and_draws_the_player_in_its_colour),
        GLADE_TEST(the_game_strikes_opens_a_door_dies_and_respawns),
        GLADE_TEST(prediction_eases_round_a_corner_as_the_server_does),
        GLADE_TEST(the_module_rejoins_a_restarted_server_and_keeps_its_map),
        GLADE_TEST(the_game_asks_for_a_password_and_rejoins_after_a_token),
        GLADE_TEST(a_stride_is_the_move_that_it_stands_for),
        GLADE_TEST(the_module_sits_out_a_pause),
        GLADE_TEST(what_keeps_it_from_joining_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
