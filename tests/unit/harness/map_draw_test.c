/* `gloam map draw`, as a designer runs it. */
#include <expat.h>
#include <stdlib.h>
#include <string.h>

#include "support/content_trial.h"

static const char world[] =
    "map: |\n"
    "  ############\n"
    "  #@..+..#...#\n"
    "  #.~=#...#..#\n"
    "  #...##.#####\n"
    "  #...#...####\n"
    "  ############\n"
    "spawners: [{kind: bear, at: [1, 4], route: [[2, 4], [3, 4]], when: night}]\n"
    "objects:\n"
    "  - {class: door, name: 'a<b', at: [4, 1], key: hide}\n"
    "  - {class: container, at: [6, 3]}\n"
    "  - {class: zone, name: vault, at: [9, 1], to: [10, 2]}\n";

static TestRun draw(ContentTrial *trial, const char *option)
{
    content_trial_write(trial, "worlds/w.yaml", world);
    return test_run("gloam", "map", "draw", "--world", "w", "--config", trial->folder, option,
                    NULL);
}

static void the_text_shows_what_is_locked_away_and_what_is_out_of_reach(void **state)
{
    TestRun run = draw(*state, NULL);
    assert_string_equal(run.err, "");
    /* A corner is no way through, and nor is a chest. */
    assert_contains(run.out, "   1 #@..L,,#xZx#\n"
                             "   2 #.~=#,,,#xx#\n"
                             "   3 #...##C#####\n"
                             "   4 #S**#xxx####\n");
    assert_contains(run.out, "[1, 4], kind bear, count 1, at night, on a route\n");
    assert_contains(run.out, "[4, 1], named a<b, key hide\n");
    assert_contains(run.out, "[9, 1] to [10, 2], named vault\n");
    assert_contains(run.out, "10 free, 6 behind a lock, 8 out of reach");
    test_run_free(&run);
}

static void the_picture_is_well_formed_and_names_what_is_there(void **state)
{
    TestRun run = draw(*state, "--picture=/dev/stdout");
    assert_int_equal(run.status, 0);
    XML_Parser parser = XML_ParserCreate(NULL);
    assert_int_equal(XML_Parse(parser, run.out, (int)strlen(run.out), true), XML_STATUS_OK);
    XML_ParserFree(parser);
    assert_contains(run.out, ">a&#60;b, key: hide<");
    assert_contains(run.out, ">bear at night<");
    assert_contains(run.out, ">vault<");
    assert_contains(run.out, "d='M8 1H11v1H8zM9 2H11v1H9zM5 4H8v1H5z'");
    test_run_free(&run);
}

static void expect(TestRun run, int status, const char *out, const char *err)
{
    assert_contains(run.err, err);
    assert_contains(run.out, out);
    assert_int_equal(run.status, status);
    test_run_free(&run);
}

static void a_map_with_a_mistake_is_drawn_and_bad_usage_is_named(void **state)
{
    ContentTrial *trial = *state;
    char *path = test_write_file(
        trial->folder, "m.tmx",
        "<map orientation='orthogonal' width='2' height='1' tilewidth='1' tileheight='1'>\n"
        "<objectgroup><object type='prop' x='0' y='0'><properties>"
        "<property name='kind' value='crat'/></properties></object></objectgroup></map>");
    expect(test_run("gloam", "map", "draw", path, NULL), 1, "   0 o.\n", "did you mean `crate`?");
    expect(test_run("gloam", "map", "draw", path, "--world", "w", NULL), 2, "", "either");
    expect(test_run("gloam", "map", "draw", "--world", "manr", NULL), 2, "", "`manor`?");
    expect(test_run("gloam", "map", "draw", "none.tmx", NULL), 2, "", "none.tmx");
    expect(draw(trial, "--picture=/dev/full"), 2, "", "cannot write the picture");
    free(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTENT_TEST(the_text_shows_what_is_locked_away_and_what_is_out_of_reach),
        CONTENT_TEST(the_picture_is_well_formed_and_names_what_is_there),
        CONTENT_TEST(a_map_with_a_mistake_is_drawn_and_bad_usage_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
