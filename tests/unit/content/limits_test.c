/* Every limit on files, met and then exceeded by one, with the real gloam under caps on its memory
 * and processor time. The cases that take seconds run only with GLOAM_TEST_LARGE=1. */
#include <dlfcn.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "base/fix.h"
#include "base/memory.h"
#include "base/text.h"
#include "support/process.h"

enum { MB = 1 << 20, REFUSING_MB = 512, ACCEPTING_MB = 2048, MOST_CPU_SECONDS = 30 };

#define MAP "<map tilewidth='1' tileheight='1' "
#define SMALL_MAP MAP "width='100' height='100'>"
#define JSON_MAP "{\"tilewidth\":1,\"tileheight\":1,\"height\":1,"
#define ISLE "map: \".\\n\"\n"
#define GAME "worlds: [isle]\ncontent: shipped\n"
/* The merged value is read, and then gives way to the file's own. */
#define GAME_WITH_SPARE GAME "<<: {content: "

static void repeat(FILE *out, const char *part, long times)
{
    for (size_t size = strlen(part); times > 0; times--)
        fwrite_unlocked(part, 1, size, out);
}

static void write_beside(const char *name, const char *start, const char *part, long times,
                         const char *end)
{
    FILE *out = fopen(name, "w");
    assert_non_null(out);
    fputs(start, out);
    repeat(out, part, times);
    fputs(end, out);
    assert_int_equal(fclose(out), 0);
}

/* ---- YAML ---- */

static void yaml_depth(FILE *out, long n)
{
    fputs(GAME_WITH_SPARE, out);
    repeat(out, "[", n - 1);
    repeat(out, "]", n - 1);
    fputs("}", out);
}

static void yaml_anchors(FILE *out, long n)
{
    fputs(GAME_WITH_SPARE "[", out);
    repeat(out, "&a 1,", n);
    fputs("]}", out);
}

/* Ten values, keys among them, stand outside the spare list. */
static void yaml_values(FILE *out, long n)
{
    fputs(GAME_WITH_SPARE "[&a [", out);
    repeat(out, "1,", 999);
    fputs("],", out);
    repeat(out, "*a,", (n - 10) / 1000 - 1);
    repeat(out, "1,", (n - 10) % 1000);
    fputs("]}", out);
}

/* Each value counts with its key, and 61 bytes stand outside the spare list. */
static void yaml_text(FILE *out, long n)
{
    enum { PART = 4096, KEY = sizeof "content" - 1 };
    fputs(GAME_WITH_SPARE "[&a ", out);
    repeat(out, "x", PART - 2 * KEY);
    repeat(out, ",*a", (n - 61) / PART - 1);
    fputs(",", out);
    repeat(out, "x", (n - 61) % PART);
    fputs("]}", out);
}

static void yaml_laughs(FILE *out, long n)
{
    fputs(GAME_WITH_SPARE "[&a0 [ha, ha]", out);
    for (long i = 1; i < n; i++)
        fprintf(out, ", &a%ld [*a%ld, *a%ld]", i, i - 1, i - 1);
    fputs("]}", out);
}

static void heirs_first(FILE *out, long n)
{
    for (long i = n; i > 1; i--)
        fprintf(out, "k%ld: {extends: k%ld}\n", i, i - 1);
    fputs("k1: {role: prop}\n", out);
}

static void heirs_last(FILE *out, long n)
{
    fputs("k1: {role: prop}\n", out);
    for (long i = 2; i <= n; i++)
        fprintf(out, "k%ld: {extends: k%ld}\n", i, i - 1);
}

/* As many as make `n` with the shipped ones, whose number `gloam check` prints after `lead`. */
static void write_named(FILE *out, long n, const char *lead, const char *body)
{
    TestRun run = test_run("gloam", "check", NULL);
    assert_contains(run.out, lead);
    const char *at = strstr(run.out, lead);
    for (n -= at ? strtol(at + strlen(lead), NULL, 10) : 0; n > 0; n--)
        fprintf(out, "n%ld: %s\n", n, body);
    test_run_free(&run);
}

static void kinds(FILE *out, long n)
{
    write_named(out, n, "worlds, ", "{role: prop}");
}

static void items(FILE *out, long n)
{
    write_named(out, n, "kinds and ", "{}");
}

static void fragments(FILE *out, long n)
{
    fprintf(out, "tree: f%ld\nfragments:\n  f1: {wait: 1}\n", n);
    for (long i = 2; i <= n; i++)
        fprintf(out, "  f%ld: f%ld\n", i, i - 1);
}

static void doubling_fragments(FILE *out, long n)
{
    fprintf(out, "tree: f%ld\nfragments:\n  f1: {wait: 1}\n", n);
    for (long i = 2; i <= n; i++)
        fprintf(out, "  f%ld: [f%ld, f%ld]\n", i, i - 1, i - 1);
}

static void copied_fragments(FILE *out, long n)
{
    fputs("fragments:\n  f: {takes: [a], is: {wait: [<a>", out);
    repeat(out, ",1", n);
    fputs("]}}\ntree: [", out);
    repeat(out, "f: 1,", n);
    fputs("]\n", out);
}

static void words(FILE *out, long n)
{
    fputs("tree: ", out);
    repeat(out, "{repeat: ", n - 1);
    fputs("{wait: 1}", out);
    repeat(out, "}", n - 1);
}

static void states(FILE *out, long n)
{
    repeat(out, "{states: {a: ", n);
    fputs("{do: {wait: 1}}", out);
    repeat(out, "}}", n);
}

/* ---- Maps ---- */

static void text_side(FILE *out, long n)
{
    repeat(out, ".\n", n);
}

static void moving_ai_side(FILE *out, long n)
{
    fprintf(out, "type octile\nheight 1\nwidth %ld\nmap\n", n);
    repeat(out, ".", n);
}

static void text_size(FILE *out, long n)
{
    fputs(".", out);
    if (n > 256L * MB)
        assert_int_equal(ftruncate(fileno(out), n), 0);
    else
        repeat(out, " ", n - 1);
}

static void text_markers(FILE *out, long n)
{
    for (long i = 0; i < 501L * 500; i++)
        fprintf(out, "%c%s", i < n ? '?' : '.', i % 500 == 499 ? "\n" : "");
}

static void listed_markers(FILE *out, long n)
{
    FILE *map = fopen("worlds/big.txt", "w");
    assert_non_null(map);
    text_markers(map, n - 1);
    fclose(map);
    fputs("map: big.txt\nobjects: [{class: zone, name: z, at: [0, 0]}]\n", out);
}

static void tiled_markers(FILE *out, long n)
{
    fputs(SMALL_MAP "<objectgroup>", out);
    repeat(out, "<object type='player_spawn' x='1' y='1'/>", n);
    fputs("</objectgroup></map>", out);
}

static void chunks(FILE *out, long n)
{
    fprintf(out,
            MAP "infinite='1'><layer><data><chunk x='-5' width='1' height='1'>0</chunk>"
                "<chunk x='%ld' width='1' height='1'>0</chunk></data></layer></map>",
            n - 6);
}

static void xml_groups(FILE *out, long n)
{
    fputs(SMALL_MAP, out);
    repeat(out, "<group>", n - 1);
    repeat(out, "</group>", n - 1);
    fputs("</map>", out);
}

static void json_groups(FILE *out, long n)
{
    fputs(JSON_MAP "\"width\":1,\"layers\":[", out);
    repeat(out, "{\"type\":\"group\",\"layers\":[", n - 1);
    repeat(out, "]}", n);
}

static void json_arrays(FILE *out, long n)
{
    fputs(JSON_MAP "\"width\":1,\"layers\":[],\"spare\":", out);
    repeat(out, "[", n);
    repeat(out, "]", n);
    fputs("}", out);
}

static void json_values(FILE *out, long n)
{
    fputs(JSON_MAP "\"width\":1,\"layers\":[],\"spare\":[0", out);
    repeat(out, ",0", n - 7);
    fputs("]}", out);
}

static void layers(FILE *out, long n)
{
    fputs(SMALL_MAP, out);
    repeat(out, "<objectgroup/>", n - 1);
    fputs("</map>", out);
}

static void write_element(FILE *out, long attributes)
{
    fputs("<spare", out);
    for (long i = 0; i < attributes; i++)
        fprintf(out, " a%ld='='", i);
    fputs("/>", out);
}

static void attributes_of_one(FILE *out, long n)
{
    fputs(SMALL_MAP, out);
    write_element(out, n);
    fputs("</map>", out);
}

static void attributes_of_all(FILE *out, long n)
{
    fputs(SMALL_MAP, out);
    for (n -= 4; n > 0; n -= 1000)
        write_element(out, MIN(n, 1000));
    fputs("</map>", out);
}

static void entities(FILE *out, long n)
{
    fputs("<!DOCTYPE map [<!ENTITY e0 'ha'>", out);
    for (long i = 1; i < n; i++)
        fprintf(out, "<!ENTITY e%ld '&e%ld;&e%ld;'>", i, i - 1, i - 1);
    fprintf(out, "]>" SMALL_MAP "&e%ld;</map>", n - 1);
}

static void nested_templates(FILE *out, long n)
{
    write_beside("t1.tx", "<template><object/></template>", "", 0, "");
    write_beside("t2.tx", "<template><object template='t1.tx'/></template>", "", 0, "");
    fprintf(out, SMALL_MAP "<objectgroup><object template='t%ld.tx'/></objectgroup></map>", n);
}

/* An element counts as 32 bytes, so each use comes to 1 MB. */
static void reused_template(FILE *out, long n)
{
    write_beside("t.tx", "<template><object name='", "x", MB - 36, "'/></template>");
    fputs(SMALL_MAP "<objectgroup>", out);
    repeat(out, "<object template='t.tx'/>", n);
    fputs("</objectgroup></map>", out);
}

static void reused_tileset(FILE *out, long n)
{
    write_beside("s.tsx", "<tileset>", "<tile/>", MB / 32 - 1, "</tileset>");
    fputs(SMALL_MAP, out);
    repeat(out, "<tileset source='s.tsx'/>", n);
    fputs("</map>", out);
}

/* Each spelling of its path counts as a file. */
static void write_tileset_uses(FILE *out, long n)
{
    fputs(SMALL_MAP, out);
    for (long i = 0; i < n; i++) {
        fputs("<tileset source='", out);
        for (int bit = 0; bit < 14; bit++)
            fputs(i >> bit & 1 ? ".//" : "./", out);
        fputs("s.tsx'/>", out);
    }
    fputs("</map>", out);
}

static void referred_files(FILE *out, long n)
{
    write_beside("s.tsx", "<tileset/>", "", 0, "");
    write_tileset_uses(out, n);
}

static void referred_megabytes(FILE *out, long n)
{
    write_beside("s.tsx", "<tileset/>", " ", MB - (long)strlen("<tileset/>"), "");
    write_tileset_uses(out, n);
}

/* ---- Compressed layers of empty tiles ---- */

static void write_layer(FILE *out, const char *size, const char *compression, Text *packed)
{
    size_t room = sodium_base64_encoded_len(packed->length, sodium_base64_VARIANT_ORIGINAL);
    char *text = sodium_bin2base64(NEW(char, room), room, (const uint8_t *)packed->bytes,
                                   packed->length, sodium_base64_VARIANT_ORIGINAL);
    fprintf(out, "<layer %s><data encoding='base64' compression='%s'>%s</data></layer>", size,
            compression, text);
    free(text);
    text_free(packed);
}

/* One frame of run-length blocks, as RFC 8878 has them. */
static Text zstd_zeros(long tiles, long window_log)
{
    Text packed = {0};
    text_add_bytes(&packed,
                   (uint8_t[]){0x28, 0xb5, 0x2f, 0xfd, 0, (uint8_t)((window_log - 10) << 3)}, 6);
    for (long left = 4 * tiles; left > 0; left -= 131072) {
        long head = MIN(left, 131072) << 3 | 2 | (left <= 131072);
        text_add_bytes(
            &packed, (uint8_t[]){(uint8_t)head, (uint8_t)(head >> 8), (uint8_t)(head >> 16), 0}, 4);
    }
    return packed;
}

/* Past 1 MB it repeats one flushed part, and has no end. */
static Text deflated_zeros(long tiles, int window_bits)
{
    uint8_t *zeros = NEW(uint8_t, MB), block[8192];
    Text packed = {0};
    z_stream stream = {0};
    assert_int_equal(deflateInit2(&stream, 9, Z_DEFLATED, window_bits, 8, Z_DEFAULT_STRATEGY),
                     Z_OK);
    for (long done = 0; done < 4 * tiles; done += MB) {
        if (done <= MB) {
            stream.next_in = zeros;
            stream.avail_in = (uInt)MIN(4 * tiles, MB);
            stream.next_out = block;
            stream.avail_out = sizeof block;
            deflate(&stream, 4 * tiles <= MB ? Z_FINISH : Z_FULL_FLUSH);
        }
        text_add_bytes(&packed, block, sizeof block - stream.avail_out);
    }
    deflateEnd(&stream);
    free(zeros);
    return packed;
}

static void write_small_map(FILE *out, const char *compression, Text packed)
{
    fputs(SMALL_MAP, out);
    write_layer(out, "", compression, &packed);
    fputs("</map>", out);
}

static void zlib_tiles(FILE *out, long n)
{
    write_small_map(out, "zlib", deflated_zeros(n, MAX_WBITS));
}

static void gzip_tiles(FILE *out, long n)
{
    write_small_map(out, "gzip", deflated_zeros(n, MAX_WBITS + 16));
}

static void zstd_tiles(FILE *out, long n)
{
    write_small_map(out, "zstd", zstd_zeros(n, 20));
}

static void zstd_window(FILE *out, long n)
{
    write_small_map(out, "zstd", zstd_zeros(10000, n));
}

static void cells(FILE *out, long n)
{
    const long whole = 8192L * 8192;
    fputs(MAP "width='8192' height='8192'>", out);
    for (; n > 0; n -= whole) {
        Text packed = zstd_zeros(n < whole ? 1 : whole, 20);
        write_layer(out, n < whole ? "width='1' height='1'" : "", "zstd", &packed);
    }
    fputs("</map>", out);
}

/* ---- The cases ---- */

typedef enum { QUICK, SLOW_TO_ACCEPT, SLOW } Cost;

typedef struct {
    const char *file;
    void (*write)(FILE *out, long n);
    long most; /* 0 where nothing is accepted. */
    const char *refusal;
    long far;          /* An amount far beyond the caps, or 0. */
    Cost cost;         /* Of the limit itself. */
    const char *start; /* In place of `write`: these two stand round the number. */
    const char *end;
} Limit;

#define WRITTEN(name, write_, most_, ...)                                                          \
    {                                                                                              \
        .file = (name), .write = (write_), .most = (most_), .refusal = __VA_ARGS__                 \
    }
#define NUMBER(name, start_, end_, most_, ...)                                                     \
    {                                                                                              \
        .file = (name), .start = (start_), .end = (end_), .most = (most_), .refusal = __VA_ARGS__  \
    }
#define WORLD "worlds/isle.yaml"

static const Limit limits[] = {
    WRITTEN("gloam.yaml", yaml_depth, 96, "the limit is 96 levels", .far = 100000),
    WRITTEN("gloam.yaml", yaml_anchors, 2000, "more than 2000 anchors"),
    WRITTEN("gloam.yaml", yaml_values, 500000, "more than 500000 values", .far = 100000000),
    WRITTEN("gloam.yaml", yaml_text, 80L * MB, "more than 80 MB of text", .far = 1500L * MB),
    WRITTEN("gloam.yaml", yaml_laughs, 0, "more than 500000 values", .far = 60),
    WRITTEN("kinds/a.yaml", heirs_first, 32, "only 32 kinds deep"),
    WRITTEN("kinds/a.yaml", heirs_last, 32, "only 32 kinds deep"),
    WRITTEN("kinds/a.yaml", kinds, 4096, "more than 4096 kinds", .cost = SLOW),
    WRITTEN("items.yaml", items, 1024, "more than 1024 items", .cost = SLOW),
    WRITTEN("brains/a.yaml", fragments, 32, "fragments more than 32 deep"),
    WRITTEN("brains/a.yaml", doubling_fragments, 0, "is too large to run", .far = 30),
    WRITTEN("brains/a.yaml", copied_fragments, 0, "more than 100000", .far = 10000),
    WRITTEN("brains/a.yaml", words, 32, "words more than 32 deep"),
    WRITTEN("brains/a.yaml", states, 4, "states more than 4 deep"),

    NUMBER("gloam.yaml", GAME "net.max_clients: ", "", 4000, "from 1 to 4000"),
    NUMBER(WORLD, ISLE "max_players: ", "", 100000, "from 1 to 100000"),
    NUMBER(WORLD, ISLE "max_characters: ", "", 10000000, "from 1 to 10000000"),
    NUMBER(WORLD, ISLE "max_corpses: ", "", 1000000, "from 1 to 1000000"),
    NUMBER(WORLD, ISLE "spawners: [{kind: deer, creatures: 9}, {kind: deer, creatures: ", "}]",
           500000 - 9, "more than 500000 creatures"),

    NUMBER(WORLD, "generate: {height: 1, walls: 0, width: ", "}", 8192, "from 1 to 8192"),
    NUMBER("a.tmx", MAP "height='1' width='", "'/>", 8192, "from 1 to 8192", .far = 2000000000),
    NUMBER("a.tmj", JSON_MAP "\"layers\":[],\"width\":", "}", 8192, "from 1 to 8192"),
    WRITTEN("a.txt", text_side, 8192, "may be 8192 at most"),
    WRITTEN("a.map", moving_ai_side, 8192, "from 1 to 8192"),
    WRITTEN("a.tmx", chunks, 8192, "may be 8192 at most", .far = 100000000),
    WRITTEN("a.tmx", cells, 1L << 28, "268435456 at most", .cost = SLOW_TO_ACCEPT),
    WRITTEN("a.txt", text_size, 256L * MB, "larger than 256 MB", .far = 100000L * MB,
            .cost = SLOW_TO_ACCEPT),

    WRITTEN("a.tmx", zlib_tiles, 10000, "more than the 10000 tiles", .far = 256L * MB),
    WRITTEN("a.tmx", gzip_tiles, 10000, "more than the 10000 tiles", .far = 256L * MB),
    WRITTEN("a.tmx", zstd_tiles, 10000, "more than the 10000 tiles", .far = 2048L * MB),
    WRITTEN("a.tmx", zstd_window, 31, "a window of more than 2 GB", .far = 41),

    WRITTEN("a.tmx", xml_groups, 100, "more than 100 deep", .far = 100000),
    WRITTEN("a.tmj", json_groups, 100, "more than 100 deep", .far = 100000),
    WRITTEN("a.tmj", json_arrays, 100, "more than 100 deep", .far = 100000),
    WRITTEN("a.tmx", entities, 0, "declares entities", .far = 60),
    WRITTEN("a.tmx", nested_templates, 1, "cannot refer to another template"),
    WRITTEN("a.tmx", reused_template, 128, "more than 128 MB", .far = 10000),
    WRITTEN("a.tmx", reused_tileset, 128, "more than 128 MB", .far = 10000, .cost = SLOW),
    WRITTEN("a.tmx", referred_files, 10000, "more than 10000 tilesets and templates", .cost = SLOW),
    WRITTEN("a.tmx", referred_megabytes, 256, "more than 256 MB of files", .cost = SLOW),
    WRITTEN("a.tmx", attributes_of_one, 1000, "more than 1000 attributes"),
    WRITTEN("a.tmx", attributes_of_all, 4000000, "more than 4000000 attributes", .cost = SLOW),
    WRITTEN("a.tmx", layers, 2000000, "more than 2000000 elements", .cost = SLOW),
    WRITTEN("a.tmj", json_values, 20000000, "more than 20000000 values", .cost = SLOW),
    WRITTEN("a.txt", text_markers, 250000, "more than 250000 markers"),
    WRITTEN(WORLD, listed_markers, 250000, "more than 250000 markers"),
    WRITTEN("a.tmx", tiled_markers, 250000, "more than 250000 markers", .cost = SLOW),
};

static double children_seconds(void)
{
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}

/* `refusal` is NULL if it must be accepted. Returns the processor time. */
static double run_capped(const char *file, const char *refusal)
{
    /* A sanitizer reserves terabytes of addresses, so it runs under no cap on them. */
    char memory[40] = "--as=unlimited", processor[40];
    if (!dlsym(RTLD_DEFAULT, "__sanitizer_print_stack_trace"))
        snprintf(memory, sizeof memory, "--as=%ld",
                 (long)(refusal ? REFUSING_MB : ACCEPTING_MB) * MB);
    snprintf(processor, sizeof processor, "--cpu=%d", MOST_CPU_SECONDS);
    const char *gloam = GLOAM_BIN_DIR "/gloam";
    const char *check[] = {"prlimit", memory, processor, gloam, "check", "--config", ".", NULL};
    const char *info[] = {"prlimit", memory, processor, gloam, "map", "info", file, NULL};
    double before = children_seconds();
    TestProcess process = {0};
    test_process_start(&process, strstr(file, ".yaml") ? check : info, NULL);
    int status = test_process_stop(&process, 0);
    if (refusal ? status != 1 && status != 2 : status != 0)
        fail_msg("%s gave status %d where %s was due:\n%s", file, status,
                 refusal ? refusal : "success", test_process_output(&process));
    if (refusal)
        assert_contains(test_process_output(&process), refusal);
    test_process_free(&process);
    return children_seconds() - before;
}

/* The shipped worlds are slow to load, so the game has only what is needed of its own. */
static void lay_out_game(void)
{
    free(test_write_file(".", "gloam.yaml", GAME));
    free(test_write_file(".", WORLD, ISLE));
    free(test_write_file(".", "kinds/a.yaml", ""));
    free(test_write_file(".", "items.yaml", ""));
    free(test_write_file(".", "brains/a.yaml", "tree: {wait: 1}\n"));
    for (const char *const *name = (const char *[]){"wilds", "manor", "outpost", NULL}; *name;
         name++) {
        char path[40];
        snprintf(path, sizeof path, "worlds/%s.yaml", *name);
        free(test_write_file(".", path, ISLE));
    }
}

static double try_amount(const Limit *limit, long n)
{
    lay_out_game();
    FILE *out = fopen(limit->file, "w");
    assert_non_null(out);
    if (limit->write)
        limit->write(out, n);
    else
        fprintf(out, "%s%ld%s", limit->start, n, limit->end);
    assert_int_equal(fclose(out), 0);
    return run_capped(limit->file, n > limit->most ? limit->refusal : NULL);
}

static void each_limit_can_be_met_and_not_exceeded(void **state)
{
    assert_int_equal(chdir(*state), 0);
    bool large = test_is_large();
    for (const Limit *limit = limits; limit < limits + COUNT_OF(limits); limit++) {
        bool accepts = limit->most && (large || limit->cost == QUICK);
        bool refuses = limit->most && (large || limit->cost != SLOW);
        double accepting = accepts ? try_amount(limit, limit->most) : 0;
        double refusing = refuses ? try_amount(limit, limit->most + 1) : 0;
        double far = limit->far ? try_amount(limit, limit->far) : 0;
        if (large)
            print_message("accepted in %.2f s, refused in %.2f s: %s, %s\n", accepting,
                          MAX(refusing, far), limit->file, limit->refusal);
    }
}

static void what_is_no_ordinary_file_is_not_waited_for(void **state)
{
    assert_int_equal(chdir(*state), 0);
    static const char *const files[] = {"gloam.yaml", WORLD, "kinds/a.yaml", "items.yaml", "a.tmx"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        lay_out_game();
        unlink(files[i]);
        assert_int_equal(mkfifo(files[i], 0600), 0);
        run_capped(files[i], "it is not an ordinary file");
        unlink(files[i]);
        assert_int_equal(symlink("/dev/zero", files[i]), 0);
        run_capped(files[i], "it is not an ordinary file");
        unlink(files[i]);
    }
    assert_int_equal(mkfifo("s.tsx", 0600), 0);
    write_beside("a.tmx", SMALL_MAP "<tileset source='s.tsx'/></map>", "", 0, "");
    run_capped("a.tmx", "it is not an ordinary file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(each_limit_can_be_met_and_not_exceeded, test_folder_setup,
                                        test_folder_teardown),
        cmocka_unit_test_setup_teardown(what_is_no_ordinary_file_is_not_waited_for,
                                        test_folder_setup, test_folder_teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
