#include "fuzz/support/stock.h"

#include <ctype.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A shipped file, or one kind out of one. */
typedef struct {
    const char *word, *faction; /* Either calls for it. The second may be NULL. */
    const char *name, *text;
    bool taken;
} Piece;

static ARRAY(Piece) pieces;
static Arena arena;
static uint32_t loads, refusals;

/* What printf makes of a null pointer. A message may only have it by quoting the input. */
static const char null_printed[] = "(null)";
static bool input_has_null_printed;

static void read_shipped(Text *out, const char *name)
{
    Text path = {0}, file = {0};
    text_add(&path, GLOAM_SOURCE_DIR "/%s", name);
    fuzz_read_file(&file, text_get(&path));
    char *rest = (char *)text_get(&file);
    for (char *line; (line = strsep(&rest, "\n"));) {
        char *comment = strstr(name, ".yaml") ? strstr(line, "# ") : NULL;
        if (comment)
            *comment = '\0';
        if (line[strspn(line, " ")] && strcmp(line, "#") != 0)
            text_add(out, "%s\n", line);
    }
    text_free(&path);
    text_free(&file);
}

void stock_add_part(Text *input, const char *name, const char *text)
{
    text_add(input, "%s%s\n%s", input->length ? FUZZ_BREAK : "", name, text);
}

void stock_add_shipped(Text *input, const char *name)
{
    stock_add_part(input, name, "");
    read_shipped(input, name);
}

static void add_kinds(const char *text)
{
    for (const char *end = text; *text; text = end) {
        do
            end = strchr(end, '\n') + 1;
        while (*end == ' ');
        const char *word = arena_format(&arena, "%.*s", (int)strcspn(text, ":"), text);
        const char *kind = arena_format(&arena, "%.*s", (int)(end - text), text);
        const char *faction = strstr(kind, "faction: ");
        if (faction) {
            faction += strlen("faction: ");
            faction = arena_format(&arena, "%.*s", (int)strcspn(faction, " \n"), faction);
        }
        const char *name = arena_format(&arena, "config/kinds/%s.yaml", word);
        ARRAY_PUSH(pieces, (Piece){word, faction, name, kind, false});
    }
}

static void add_piece(const char *name)
{
    Text text = {0};
    read_shipped(&text, name);
    const char *file = strrchr(name, '/') + 1;
    size_t length = strstr(file, ".yaml") ? strcspn(file, ".") : strlen(file);
    if (strstr(name, "/kinds/"))
        add_kinds(text_get(&text));
    else
        ARRAY_PUSH(pieces, (Piece){arena_format(&arena, "%.*s", (int)length, file), NULL,
                                   arena_copy_text(&arena, name),
                                   arena_copy_text(&arena, text_get(&text)), false});
    text_free(&text);
}

static void read_pieces(void)
{
    static const char *const patterns[] = {
        GLOAM_SOURCE_DIR "/config/{kinds/*,brains/*,rules/*,items,loot}.yaml",
        GLOAM_SOURCE_DIR "/{config/maps/*.t[ms]x,tests/scenarios/*.txt}"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        glob_t found;
        FUZZ_CHECK(glob(patterns[i], GLOB_BRACE, NULL, &found) == 0);
        for (size_t k = 0; k < found.gl_pathc; k++)
            add_piece(found.gl_pathv[k] + sizeof GLOAM_SOURCE_DIR);
        globfree(&found);
    }
}

static bool is_letter(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

/* A key is no mention: `post:` and `soldier:` name things of their own. */
static bool mentions(const char *text, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = text; (at = strstr(at, word)); at++)
        if ((at == text || !is_letter(at[-1])) && !is_letter(at[length]) && at[length] != ':')
            return true;
    return false;
}

/* NOLINTNEXTLINE(misc-no-recursion): each piece is taken once. */
static void take_mentioned(const char *text)
{
    for (Piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        if (piece->taken ||
            !(mentions(text, piece->word) || (piece->faction && mentions(text, piece->faction))))
            continue;
        piece->taken = true;
        disk_put_text(piece->name, piece->text);
        take_mentioned(piece->text);
    }
}

const char *stock_mount(FuzzBytes input)
{
    static char first[128];
    if (!pieces.count)
        read_pieces();
    *first = '\0';
    input_has_null_printed =
        input.size && memmem(input.bytes, input.size, null_printed, strlen(null_printed));
    FuzzBytes rest = input;
    for (FuzzBytes part; fuzz_next_part(&rest, &part);) {
        char name[64] = "";
        size_t length = 0;
        for (char next; (next = (char)fuzz_next_byte(&part)) && next != '\n';)
            if (length < sizeof name - 1)
                name[length++] = next;
        disk_put(name, part);
        if (!*first)
            snprintf(first, sizeof first, DISK_ROOT "%s", name);
    }
    for (uint32_t i = 0; i < pieces.count; i++)
        pieces.items[i].taken = false;
    char *text = fuzz_copy_text(input.bytes, input.size);
    take_mentioned(text);
    take_mentioned("items loot player door hiding_place campfire bundle chest crate");
    free(text);
    disk_put_text("config/gloam.yaml", "tick_rate: 20\n");
    disk_mount();
    return *first ? first : NULL;
}

void stock_check_problems(Problems *problems, bool loaded)
{
    bool has_error = false;
    for (uint32_t i = 0; i < problems->list.count; i++) {
        const Problem *problem = &problems->list.items[i];
        has_error |= problem->is_error;
        if (getenv("GLOAM_FUZZ_PROBLEMS"))
            fprintf(stderr, "%s:%d: %s\n", problem->file, problem->line, problem->message);
        if (!*problem->file || problem->line < 0 || strlen(problem->message) < 8 ||
            (!input_has_null_printed && strstr(problem->message, null_printed)))
            FUZZ_FAIL("a poor message: %s:%d: %s", problem->file, problem->line, problem->message);
    }
    FUZZ_CHECK(has_error != loaded);
    problems_free(problems);
    loads += loaded;
    refusals += !loaded;
}

void stock_offer_seeds(const FuzzSeeds *seeds, void (*offer)(const FuzzSeeds *seeds))
{
    loads = refusals = 0;
    offer(seeds);
    FUZZ_CHECK(refusals * 4 <= loads);
}
