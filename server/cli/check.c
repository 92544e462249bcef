/* check.c: `gloam check`. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/overrides.h"
#include "content/spelling.h"

static const char *plural(uint32_t count)
{
    return count == 1 ? "" : "s";
}

/* With nothing to check, the fault is the caller's and not the game's. */
static bool can_open(const char *path)
{
    if (!path)
        return true;
    Arena arena = {0};
    struct stat about;
    path = spelling_on_disk(&arena, path);
    if (stat(path, &about) == 0 && S_ISDIR(about.st_mode))
        path = spelling_on_disk(&arena, arena_format(&arena, "%s/gloam.yaml", path));
    bool readable = access(path, R_OK) == 0;
    arena_free(&arena);
    return readable;
}

static int check(const char *path, const Override *overrides, size_t override_count)
{
    Problems problems = {0};
    const ContentOptions options = {.path = path,
                                    .overrides = overrides,
                                    .override_count = override_count,
                                    .environment = environ,
                                    .every_world = true};
    Content *content = content_load(&options, &problems);
    problems_print(&problems, stderr);
    problems_free(&problems);
    if (!content)
        return can_open(path) ? EXIT_CHECK_FAILED : EXIT_BAD_INPUT;
    uint32_t worlds = content->worlds.count;
    uint32_t kinds = content->defs->kinds.count;
    uint32_t items = content->defs->items.count;
    printf("no errors in %u world%s, %u kind%s and %u item%s\n", worlds, plural(worlds), kinds,
           plural(kinds), items, plural(items));
    content_destroy(content);
    return EXIT_FINE;
}

int command_check(int argc, char **argv)
{
    const char *path = NULL;
    TextList sets = {0};
    const Option options[] = {
        {"config", "FILE", "the gloam.yaml to check (default: GLOAM_CONFIG, or the shipped one)",
         .text = &path},
        {"set", "KEY=VALUE", "change a setting, as `gloam serve` would", .list = &sets},
    };
    const Usage usage = {
        .program = "gloam check",
        .about =
            "Loads a game's settings, kinds, brains, items, worlds and maps, and reports every\n"
            "mistake with its file and line. The exit status is 1 if there is one, and 2 if\n"
            "the config cannot be opened.",
        .examples = "  gloam check --config my-game/gloam.yaml\n"
                    "  gloam check --set worlds.wilds.rot_seconds=60\n",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    int status;
    if (!options_read(&usage, argc, argv, NULL, &status))
        return status;
    Arena arena = {0};
    const Override *overrides = overrides_read(usage.program, &sets, 0, &arena);
    status = overrides ? check(path, overrides, sets.count) : EXIT_BAD_INPUT;
    arena_free(&arena);
    free(sets.items);
    return status;
}
