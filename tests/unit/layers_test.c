/* Holds every #include of shared/, server/ and client-sim/ against the table of layers. */
#include <fts.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "support/test.h"

typedef struct {
    const char *folder;
    const char *uses[5]; /* And whatever those use. */
    bool pure;           /* It knows no socket, clock, file or Redis. */
} Layer;

static const Layer layers[] = {
    {"shared/base", {NULL}, false},
    {"shared/grid", {"shared/base"}, true},
    {"shared/protocol", {"shared/grid"}, false},
    {"shared/client", {"shared/protocol"}, false},
    {"shared/token", {"shared/base"}, false},
    {"client-sim", {"shared/client", "shared/token"}, false},
    {"server/defs", {"shared/grid"}, true},
    {"server/nav", {"shared/grid"}, true},
    {"server/sim", {"server/defs", "server/nav"}, true},
    {"server/ai", {"server/sim"}, true},
    {"server/game", {"server/ai"}, true},
    {"server/content", {"server/defs", "server/ai/word.h"}, false},
    {"server/view", {"server/sim", "shared/protocol"}, false},
    {"server/access", {"server/defs", "shared/token"}, false},
    {"server/net", {"server/view", "server/access"}, false},
    {"server/store", {"server/sim", "server/access"}, false},
    {"server/admin", {"server/access", "server/game"}, false},
    {"server/record", {"server/game"}, false},
    {"server/harness", {"server/record", "server/content"}, false},
    {"server/serve", {"server/net", "server/store", "server/admin", "server/harness"}, false},
    {"server/cli", {"server/serve"}, false},
};

/* The only system headers for pure code, and the parts of base that are not pure. */
static const char *const pure_headers[] = {
    "assert.h", "ctype.h",   "endian.h", "inttypes.h", "limits.h", "math.h",   "stdalign.h",
    "stdarg.h", "stdbool.h", "stddef.h", "stdint.h",   "stdlib.h", "string.h", "strings.h"};
static const char *const impure_base[] = {"shared/base/clock.h", "shared/base/log.h",
                                          "shared/base/options.h", "shared/base/secret.h",
                                          "shared/base/wake.h"};

static bool listed(const char *const *list, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(list[i], name) == 0)
            return true;
    return false;
}

static bool lies_in(const char *path, const char *place)
{
    size_t length = strlen(place);
    return strncmp(path, place, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

static const Layer *layer_of(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        if (lies_in(path, layers[i].folder))
            return &layers[i];
    return NULL;
}

static bool may_include(const char *user, const char *header)
{
    if (lies_in(header, user))
        return true;
    const Layer *layer = layer_of(user);
    if (strcmp(layer->folder, user) != 0)
        return false; /* One header of a folder, which brings nothing else with it. */
    for (const char *const *used = layer->uses; *used; used++)
        if (may_include(*used, header))
            return true;
    return false;
}

/* Pure code includes the rest of base, so those headers must be pure too. */
static bool must_be_pure(const char *file)
{
    if (lies_in(file, "shared/base"))
        return file[strlen(file) - 1] == 'h' && !listed(impure_base, COUNT_OF(impure_base), file);
    return layer_of(file)->pure;
}

typedef struct {
    char root[PATH_MAX];
    Text faults;
    unsigned includes;
} Audit;

/* Finds a header as the compiler would. Returns its path within the project, or else NULL. */
static const char *resolve(const Audit *audit, const char *file, const char *name,
                           char found[PATH_MAX])
{
    char beside[PATH_MAX];
    snprintf(beside, sizeof beside, "%.*s", (int)(strrchr(file, '/') - file), file);
    const char *const folders[] = {beside, "shared", "server", "client-sim", "tests", "."};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        Text path = {0};
        text_add(&path, "%s/%s/%s", audit->root, folders[i], name);
        bool inside = realpath(text_get(&path), found) && lies_in(found, audit->root);
        text_free(&path);
        if (inside)
            return found + strlen(audit->root) + 1;
    }
    return NULL;
}

static void audit_include(Audit *audit, const char *file, int line, const char *name)
{
    char found[PATH_MAX];
    const char *header = resolve(audit, file, name, found);
    const char *folder = layer_of(file)->folder;
    bool pure = header ? !listed(impure_base, COUNT_OF(impure_base), header)
                       : listed(pure_headers, COUNT_OF(pure_headers), name);
    audit->includes++;
    if (header && !may_include(folder, header))
        text_add(&audit->faults, "%s:%d: %s may not include %s\n", file, line, folder, header);
    else if (!pure && must_be_pure(file))
        text_add(&audit->faults, "%s:%d: pure code may not include %s\n", file, line, name);
}

static void audit_file(Audit *audit, const char *path)
{
    const char *file = path + strlen(audit->root) + 1;
    if (!layer_of(file)) {
        text_add(&audit->faults, "%s: its folder is not in the table of layers\n", file);
        return;
    }
    FILE *in = fopen(path, "r");
    assert_non_null(in);
    char text[1024];
    char name[256];
    for (int line = 1; fgets(text, sizeof text, in); line++)
        if (sscanf(text, " # include %*1[<\"]%255[^>\"]", name) == 1)
            audit_include(audit, file, line, name);
    fclose(in);
}

static void audit_project(Audit *audit, const char *root)
{
    *audit = (Audit){0};
    assert_non_null(realpath(root, audit->root));
    Arena arena = {0};
    char *tops[] = {arena_format(&arena, "%s/shared", audit->root),
                    arena_format(&arena, "%s/server", audit->root),
                    arena_format(&arena, "%s/client-sim", audit->root), NULL};
    FTS *walk = fts_open(tops, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    assert_non_null(walk);
    for (const FTSENT *entry; (entry = fts_read(walk));) {
        const char *ending = strrchr(entry->fts_path, '.');
        if (entry->fts_info == FTS_F && ending && (!strcmp(ending, ".c") || !strcmp(ending, ".h")))
            audit_file(audit, entry->fts_path);
    }
    fts_close(walk);
    arena_free(&arena);
}

static void every_include_keeps_to_the_layers(void **state)
{
    (void)state;
    Audit audit;
    audit_project(&audit, GLOAM_SOURCE_DIR);
    fputs(text_get(&audit.faults), stderr);
    assert_int_equal(audit.faults.length, 0);
    assert_true(audit.includes > 100);
}

static void a_bad_include_is_reported_and_a_good_one_is_not(void **state)
{
    static const char *const headers[] = {
        "shared/base/clock.h", "shared/base/log.h",  "shared/protocol/wire.h", "server/nav/nav.h",
        "server/sim/world.h",  "server/ai/senses.h", "server/ai/word.h"};
    static const struct {
        const char *file, *text, *fault;
    } cases[] = {
        {"server/game/a.c", "#include \"nav/nav.h\"\n#include <stdlib.h>\n", ""},
        {"server/net/a.c", "#include \"protocol/wire.h\"\n#include \"base/log.h\"\n", ""},
        {"server/content/a.c", "#include \"ai/word.h\"\n#include <stdio.h>\n", ""},
        {"server/content/a.c", "#include \"ai/senses.h\"\n", "not include server/ai/senses.h"},
        {"server/nav/a.c", "\n#include \"sim/world.h\"\n", "server/nav/a.c:2: server/nav may not"},
        {"server/nav/a.c", "  #  include <sim/world.h>\n", "not include server/sim/world.h"},
        {"server/nav/a.c", "#include \"../sim/world.h\"\n", "not include server/sim/world.h"},
        {"server/store/a.h", "#include \"protocol/wire.h\"\n", "not include shared/protocol"},
        {"shared/client/a.c", "#include \"nav/nav.h\"\n", "not include server/nav/nav.h"},
        {"client-sim/bots/a.c", "#include \"nav/nav.h\"\n", "not include server/nav/nav.h"},
        {"server/game/a.c", "#include \"base/clock.h\"\n", "pure code may not include base/clock"},
        {"server/sim/a.c", "#include \"base/log.h\"\n", "pure code may not include base/log.h"},
        {"server/ai/words/a.c", "#include <stdio.h>\n", "pure code may not include stdio.h"},
        {"server/defs/a.c", "#include <hiredis/hiredis.h>\n", "pure code may not include hiredis"},
        {"shared/base/a.h", "#include <sys/socket.h>\n", "pure code may not include sys/socket"},
        {"server/extra/a.c", "", "not in the table"},
    };
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        free(test_write_file(*state, headers[i], ""));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *path = test_write_file(*state, cases[i].file, cases[i].text);
        Audit audit;
        audit_project(&audit, *state);
        if (*cases[i].fault)
            assert_contains(text_get(&audit.faults), cases[i].fault);
        else
            assert_string_equal(text_get(&audit.faults), "");
        text_free(&audit.faults);
        assert_int_equal(remove(path), 0);
        free(path);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_include_keeps_to_the_layers),
        cmocka_unit_test_setup_teardown(a_bad_include_is_reported_and_a_good_one_is_not,
                                        test_folder_setup, test_folder_teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
