/* The trace and the picture, read as another program would read them. */
#include <expat.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "content/maps/source.h"
#include "support/test.h"

static const char skirmish[] =
    "seconds: 4\n"
    "map: |\n"
    "  ############\n"
    "  #+.........#\n"
    "  #~=H.......#\n"
    "  ############\n"
    "creatures: [{kind: wolf, at: [10, 1]}]\n"
    "players: [{name: p, at: [2, 1]}]\n"
    "script:\n"
    "  - {t: 0, who: p, do: use}\n"
    "  - {t: 0.5, every: 0.5, until: 1, who: p, do: shoot, target: wolf}\n"
    "  - {t: 2, who: p, do: walk, to: [5, 1]}\n"
    "  - {t: 3.5, who: p, do: damage, amount: 100}\n";

static json_t *trace_of(const char *folder, const char *text, const char *seed)
{
    char *path = test_write_file(folder, "s.yaml", text);
    TestRun run = test_run("gloam", "scenario", path, "--trace", "--seed", seed, NULL);
    assert_int_equal(run.status, 0);
    json_t *lines = json_array();
    for (const char *at = run.out; *at; at = strchr(at, '\n') + 1) {
        json_t *line = json_loadb(at, strcspn(at, "\n"), 0, NULL);
        assert_non_null(line);
        json_array_append_new(lines, line);
    }
    test_run_free(&run);
    free(path);
    return lines;
}

/* How many lines have all the fields of `wanted`, which is JSON with ' for ". */
static int count_lines(json_t *lines, const char *wanted)
{
    char *text = strdup(wanted);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *fields = json_loads(text, 0, NULL), *line, *value;
    assert_non_null(fields);
    size_t index;
    const char *key;
    int count = 0;
    json_array_foreach (lines, index, line) {
        bool matches = true;
        json_object_foreach (fields, key, value)
            matches &= json_equal(json_object_get(line, key), value);
        count += matches;
    }
    json_decref(fields);
    free(text);
    return count;
}

static void the_trace_has_every_event_with_its_documented_fields(void **state)
{
    static const char *const once[] = {
        "{'t':0,'event':'sample','who':'p','x':2.5,'y':1.5,'health':100}",
        "{'t':0,'event':'state','who':'wolf#1','from':null,'to':'patrol','why':['spawned']}",
        "{'t':0.45,'event':'sample','state':'chase','mood':'hostile','target':'p','morale':100}",
        "{'t':0,'event':'door','who':'p','x':1.5,'y':1.5,'did':'open'}",
        "{'t':0.5,'event':'shot','who':'p','hit':'wolf#1'}",
        "{'t':0.5,'event':'hit','who':'wolf#1','by':'p','amount':25}",
        "{'t':0.5,'event':'item','who':'p','item':'ammo','count':-1,'cause':'spent'}",
        "{'t':0.5,'event':'cue','who':'p','name':'shot'}",
        "{'t':1,'event':'state','who':'wolf#1','to':'dead','why':['killed']}",
        "{'t':1,'event':'corpse','who':'wolf#1','by':'p'}",
        "{'t':1,'event':'item','who':'corpse:wolf#1','item':'raw_meat','cause':'loot'}",
        "{'t':3.5,'event':'corpse','who':'p','items':{}}",
        "{'t':4,'event':'sample','who':'p','health':0,'y':1.5}",
    };
    json_t *lines = trace_of(*state, skirmish, "1");
    for (size_t i = 0; i < COUNT_OF(once); i++)
        if (count_lines(lines, once[i]) != 1)
            fail_msg("%d lines match %s", count_lines(lines, once[i]), once[i]);
    assert_int_equal(count_lines(lines, "{'event':'sample','who':'p'}"), 81);
    assert_int_equal(count_lines(lines, "{'event':'sample','who':'wolf#1'}"), 20);
    json_decref(lines);
}

#define STROLL "seconds: 20\nmap_file: " GLOAM_SOURCE_DIR "/tests/scenarios/field.txt\n"

static void a_seed_decides_the_whole_trace(void **state)
{
    static const char text[] = STROLL "creatures: [{kind: deer, at: [20, 20]}]\n";
    json_t *first = trace_of(*state, text, "5"), *again = trace_of(*state, text, "5");
    json_t *other = trace_of(*state, text, "6");
    assert_true(json_equal(first, again));
    assert_false(json_equal(first, other));
    json_decref(first);
    json_decref(again);
    json_decref(other);
}

static void XMLCALL gather_text(void *text, const XML_Char *bytes, int size)
{
    text_add_bytes(text, bytes, (size_t)size);
}

static void the_picture_is_well_formed_and_names_everyone_and_their_states(void **state)
{
    char *path = test_write_file(*state, "<a&b>\xe9\x1b\uffff\u00e9.yaml", skirmish);
    char *picture = test_write_file(*state, "out.svg", "");
    TestRun run = test_run("gloam", "scenario", path, "--picture", picture, NULL);
    assert_int_equal(run.status, 0);
    Source svg = {0};
    assert_null(source_read(picture, &svg));

    Text words = {0};
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, &words);
    XML_SetCharacterDataHandler(parser, gather_text);
    assert_int_equal(XML_Parse(parser, text_get(&svg.text), (int)svg.text.length, 1),
                     XML_STATUS_OK);
    static const char *const shown[] = {"<a&b>?????\u00e9.yaml", "\nwolf#1\n", "\np\n", "\nchase\n",
                                        "\nwalk\n"};
    for (size_t i = 0; i < COUNT_OF(shown); i++)
        assert_contains(text_get(&words), shown[i]);
    assert_null(strstr(text_get(&words), "flee"));

    XML_ParserFree(parser);
    text_free(&words);
    text_free(&svg.text);
    test_run_free(&run);
    free(picture);
    free(path);
}

static void a_picture_that_cannot_be_made_is_refused(void **state)
{
    char *path = test_write_file(*state, "s.yaml", skirmish);
    char *picture = test_write_file(*state, "out.svg", "");
    TestRun runs[] = {
        test_run("gloam", "scenario", path, "--picture", *state, NULL),
        test_run("gloam", "scenario", path, path, "--picture", picture, NULL),
        test_run("gloam", "scenario", path, "--picture", picture, "--crop", "5,5,1,1", NULL),
        test_run("gloam", "scenario", path, "--picture", picture, "--during", "9,10", NULL),
    };
    static const char *const messages[] = {"cannot write", "one scenario", "--crop", "--during"};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        assert_int_equal(runs[i].status, 2);
        assert_contains(runs[i].err, messages[i]);
        test_run_free(&runs[i]);
    }
    free(picture);
    free(path);
}

#define IN_FOLDER(test)                                                                            \
    cmocka_unit_test_setup_teardown(test, test_folder_setup, test_folder_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(the_trace_has_every_event_with_its_documented_fields),
        IN_FOLDER(a_seed_decides_the_whole_trace),
        IN_FOLDER(the_picture_is_well_formed_and_names_everyone_and_their_states),
        IN_FOLDER(a_picture_that_cannot_be_made_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
