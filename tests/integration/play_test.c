/* The real gloam-play in a real X server, played by key and mouse against a real server. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "support/entry.h"
#include "support/redis.h"
#include "support/screen.h"
#include "support/server.h"

/* The deer's dye, the menu's choices and main buttons, the health bar, and the ink of trouble. */
enum { DYE = 0xf010f0, GOLD = 0xf2bd5e, HEALTH = 0xdc4f48, TROUBLE = 0xff7d6e };

typedef struct {
    Arena arena;
    char *folder;
    TestScreen screen;
    TestRedis redis;
    TestServer server;
    TestProcess play;
    const char *variable; /* One more NAME=value for gloam-play, or NULL. */
    bool guest;           /* Only with a world. */
} Desk;

static int desk_setup(void **state)
{
    Desk *desk = *state = NEW(Desk, 1);
    return test_folder_setup((void **)&desk->folder);
}

static int desk_teardown(void **state)
{
    Desk *desk = *state;
    test_process_free(&desk->play);
    test_server_free(&desk->server);
    test_redis_free(&desk->redis);
    test_screen_free(&desk->screen);
    int result = test_folder_teardown((void **)&desk->folder);
    arena_free(&desk->arena);
    free(desk);
    return result;
}

/* In `ford`, a dyed deer that can barely move stands at the far end of a causeway. */
static void serve(Desk *desk, const char *listen)
{
    free(test_write_file(desk->folder, "gloam.yaml",
                         "content: shipped\nworlds: [lobby, ford]\nstore: {key_prefix: gloam}\n"));
    free(test_write_file(desk->folder, "worlds/lobby.yaml", "map: |\n  ...\n  ...\n"));
    free(test_write_file(desk->folder, "worlds/ford.yaml",
                         "map: |\n  ~.~\n  ~.~\n  ~.~\n  ~.~\n  ~.~\n  ~.~\n  ~~~\n"
                         "player_spawns: [[1, 0]]\n"
                         "spawners: [{kind: dyed_deer, creatures: 1, at: [1, 5]}]\n"));
    free(test_write_file(desk->folder, "kinds/dyed.yaml",
                         "dyed_deer:\n"
                         "  extends: deer\n"
                         "  group: {least: 1, most: 1}\n"
                         "  fears: []\n"
                         "  speed: {walk: 0.01, run: 0.01, tired: 0.01}\n"
                         "  look: {colour: '#f010f0'}\n"));
    if (!desk->redis.port)
        test_redis_start(&desk->redis, NULL);
    test_server_start(&desk->server, desk->folder, "--config",
                      arena_format(&desk->arena, "%s/gloam.yaml", desk->folder), "--redis",
                      desk->redis.url, "--listen", listen, NULL);
}

/* `user` names a config folder. `world` is NULL for the menu. */
static void start_play(Desk *desk, const char *user, const char *server, const char *world)
{
    if (!desk->screen.frame)
        test_screen_start(&desk->screen, desk->folder);
    test_process_free(&desk->play);
    const char *program = GLOAM_BIN_DIR "/gloam-play";
    /* With no OpenGL and no desktop bus, any leak that is reported is our own. */
    const char *environment[] = {
        desk->screen.variable,
        "SDL_VIDEODRIVER=x11",
        "SDL_RENDER_DRIVER=software",
        "SDL_FRAMEBUFFER_ACCELERATION=0",
        "DBUS_SESSION_BUS_ADDRESS=disabled:",
        "DBUS_SYSTEM_BUS_ADDRESS=disabled:",
        arena_format(&desk->arena, "XDG_CONFIG_HOME=%s/%s", desk->folder, user),
        desk->variable,
        NULL};
    test_process_start(&desk->play,
                       (const char *[]){program, "--server", server, "--name", "Ada",
                                        world ? "--world" : NULL, world,
                                        desk->guest ? "--guest" : NULL, NULL},
                       environment);
}

/* SDL takes this signal as it does the closing of the window. */
static void close_play(Desk *desk, int expected)
{
    int status = test_process_stop(&desk->play, SIGTERM);
    const char *output = test_process_output(&desk->play);
    if (status != expected || strstr(output, "Sanitizer"))
        fail_msg("gloam-play ended with %d, and should with %d:\n%s", status, expected, output);
}

static int count_pixels(const Desk *desk, uint32_t colour)
{
    return test_screen_find(&desk->screen, colour, 3).count;
}

static TestPixels find_deer(const Desk *desk)
{
    return test_screen_find(&desk->screen, DYE, 60);
}

static void click(Desk *desk, int x, int y)
{
    test_screen_do(&desk->screen, "mousemove", arena_format(&desk->arena, "%d", x),
                   arena_format(&desk->arena, "%d", y), "click", "1", NULL);
}

static size_t count_corpses(const Desk *desk)
{
    json_t *corpses = test_http_json(desk->server.admin_port, "/api/worlds/ford/corpses");
    size_t count = json_array_size(corpses);
    json_decref(corpses);
    return count;
}

/* Fires only once the pointer rests on the deer, since the view leans after the pointer. */
static bool shoot_deer(Desk *desk, TestPixels *aimed)
{
    TestPixels deer = find_deer(desk);
    if (count_corpses(desk))
        return true;
    if (deer.count && abs(deer.x - aimed->x) + abs(deer.y - aimed->y) < 4)
        click(desk, deer.x, deer.y);
    else if (deer.count)
        test_screen_do(&desk->screen, "mousemove", arena_format(&desk->arena, "%d", deer.x),
                       arena_format(&desk->arena, "%d", deer.y), NULL);
    *aimed = deer;
    return false;
}

static const char *saved_ada(Desk *desk)
{
    return test_redis_ask(&desk->redis, "HGET", "gloam:{ford}:characters", "ada", NULL);
}

static double saved_number(Desk *desk, const char *key, const char *inner)
{
    json_t *record = json_loads(saved_ada(desk), 0, NULL), *value = json_object_get(record, key);
    double number = json_number_value(inner ? json_object_get(value, inner) : value);
    json_decref(record);
    return number;
}

static bool harvest_all(Desk *desk)
{
    test_screen_do(&desk->screen, "key", "e", NULL);
    return count_corpses(desk) == 0;
}

/* The pack's second recipe. A click is refused while the hands are still busy harvesting. */
static bool make_bandages(Desk *desk)
{
    click(desk, 1048, 211);
    return saved_number(desk, "items", "bandage") == 2;
}

static void a_player_picks_a_world_shoots_a_deer_walks_to_it_and_harvests_it(void **state)
{
    Desk *desk = *state;
    serve(desk, "127.0.0.1:0");
    start_play(desk, "ada", desk->server.address, NULL);
    WAIT_UNTIL(count_pixels(desk, GOLD) > 10000);
    test_screen_do(&desk->screen, "mousemove", "900", "200", "key", "Down", "Return", NULL);
    test_process_await(&desk->play, "playing in ford as Ada");
    WAIT_UNTIL(count_pixels(desk, HEALTH) > 800 && find_deer(desk).count > 60);
    assert_true(find_deer(desk).y > SCREEN_HEIGHT / 2 + 100);
    assert_int_equal(count_corpses(desk), 0);

    TestPixels aimed = {0};
    WAIT_UNTIL(shoot_deer(desk, &aimed));
    test_screen_do(&desk->screen, "keydown", "s", NULL);
    WAIT_UNTIL(harvest_all(desk));
    test_screen_do(&desk->screen, "keyup", "s", NULL);
    WAIT_UNTIL(saved_number(desk, "items", "hide") == 1 &&
               saved_number(desk, "items", "raw_meat") >= 2);
    assert_true(saved_number(desk, "y", NULL) > 3);
    WAIT_UNTIL(find_deer(desk).count == 0);

    test_screen_do(&desk->screen, "key", "Tab", NULL);
    WAIT_UNTIL(count_pixels(desk, GOLD) > 2400);
    WAIT_UNTIL(make_bandages(desk));
    close_play(desk, 0);
}

static void it_says_that_it_cannot_connect_and_joins_once_it_can(void **state)
{
    Desk *desk = *state;
    serve(desk, "127.0.0.1:0");
    const char *address = arena_copy_text(&desk->arena, desk->server.address);
    assert_int_equal(test_process_stop(&desk->server.process, SIGTERM), 0);
    start_play(desk, "ada", address, "lobby");
    test_process_await(&desk->play, arena_format(&desk->arena, "cannot join %s", address));
    WAIT_UNTIL(count_pixels(desk, TROUBLE) > 300);

    serve(desk, address);
    WAIT_UNTIL(count_pixels(desk, HEALTH) > 800 && count_pixels(desk, TROUBLE) < 50);
    assert_int_equal(test_process_stop(&desk->server.process, SIGTERM), 0);
    test_process_await(&desk->play, "shutting down");
    WAIT_UNTIL(count_pixels(desk, TROUBLE) > 300);
    close_play(desk, 1);
}

static void a_guest_who_is_killed_is_let_back_in_at_once(void **state)
{
    Desk *desk = *state;
    serve(desk, "127.0.0.1:0");
    desk->guest = true;
    for (int i = 0; i < 2; i++) {
        start_play(desk, "ada", desk->server.address, "lobby");
        test_process_await(&desk->play, "playing in lobby as Ada");
        test_process_stop(&desk->play, SIGKILL);
    }
    assert_contains(test_process_output(&desk->server.process), "left (taken_over)");
}

static void a_name_is_kept_for_whoever_has_its_secret(void **state)
{
    Desk *desk = *state;
    serve(desk, "127.0.0.1:0");
    start_play(desk, "ada", desk->server.address, "lobby");
    test_process_await(&desk->play, "playing in lobby as Ada");
    close_play(desk, 0);
    struct stat file;
    assert_int_equal(
        stat(arena_format(&desk->arena, "%s/ada/gloam/secret-127.0.0.1", desk->folder), &file), 0);
    assert_int_equal(file.st_mode & 0777, 0600);

    start_play(desk, "stranger", desk->server.address, "lobby");
    test_process_await(&desk->play, "claimed with another secret");
    WAIT_UNTIL(count_pixels(desk, TROUBLE) > 300);
    close_play(desk, 1);

    start_play(desk, "ada", desk->server.address, "lobby");
    test_process_await(&desk->play, "playing in lobby as Ada");
    close_play(desk, 0);

    free(test_write_file(desk->folder, "ada/gloam/secret-127.0.0.1", "short\n"));
    start_play(desk, "ada", desk->server.address, "lobby");
    test_process_await(&desk->play, "should hold a secret");
    assert_int_equal(test_process_stop(&desk->play, 0), 2);
}

static void type_line(Desk *desk, const char *text)
{
    click(desk, 20, 20);
    test_screen_do(&desk->screen, "type", text, NULL);
    test_screen_do(&desk->screen, "key", "Return", NULL);
}

static void it_asks_for_a_password_until_it_is_right_and_takes_a_token(void **state)
{
    Desk *desk = *state;
    desk->server.environment = (const char *[]){"GLOAM_ENTRY_PASSWORD=" TEST_PASSWORD, NULL};
    serve(desk, "127.0.0.1:0");
    start_play(desk, "ada", desk->server.address, "lobby");
    test_process_await(&desk->play, "asks for a password");
    type_line(desk, "mistaken");
    test_process_await(&desk->play, "password is wrong");
    WAIT_UNTIL(count_pixels(desk, TROUBLE) > 50);
    type_line(desk, TEST_PASSWORD);
    test_process_await(&desk->play, "playing in lobby as Ada");
    close_play(desk, 0);
    assert_null(strstr(test_process_output(&desk->play), TEST_PASSWORD));

    test_process_stop(&desk->server.process, SIGTERM);
    desk->server.environment = (const char *[]){"GLOAM_ENTRY_KEY=" TEST_KEY, NULL};
    serve(desk, "127.0.0.1:0");
    desk->variable =
        arena_format(&desk->arena, "GLOAM_ENTRY_TOKEN=%s", entry_token("Ada", NULL).text);
    start_play(desk, "another device", desk->server.address, "lobby");
    test_process_await(&desk->play, "playing in lobby as Ada");
    close_play(desk, 0);
}

static void bad_flags_are_named_before_any_window_opens(void **state)
{
    (void)state;
    static const char *const mistakes[][3] = {{"--name", "", "--name takes"},
                                              {"--loss", "101", "--loss"},
                                              {"--server", "127.0.0.1:port", "--server"},
                                              {"--font", "/dev/null", "cannot read the font"}};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        TestRun run = test_run("gloam-play", "--guest", mistakes[i][0], mistakes[i][1], NULL);
        assert_int_equal(run.status, 2);
        assert_contains(run.err, mistakes[i][2]);
        test_run_free(&run);
    }
}

static void with_no_display_the_play_script_says_so(void **state)
{
    Desk *desk = *state;
    const char *script = GLOAM_SOURCE_DIR "/deploy/run";
    test_process_start(&desk->play,
                       (const char *[]){"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u",
                                        "SDL_VIDEODRIVER", script, "--play", "--help", NULL},
                       NULL);
    assert_int_equal(test_process_stop(&desk->play, 0), 2);
    assert_contains(test_process_output(&desk->play), "there is no display");
}

#define DESK_TEST(test) cmocka_unit_test_setup_teardown(test, desk_setup, desk_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_player_picks_a_world_shoots_a_deer_walks_to_it_and_harvests_it),
        DESK_TEST(it_says_that_it_cannot_connect_and_joins_once_it_can),
        DESK_TEST(a_guest_who_is_killed_is_let_back_in_at_once),
        DESK_TEST(a_name_is_kept_for_whoever_has_its_secret),
        DESK_TEST(it_asks_for_a_password_until_it_is_right_and_takes_a_token),
        cmocka_unit_test(bad_flags_are_named_before_any_window_opens),
        DESK_TEST(with_no_display_the_play_script_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
