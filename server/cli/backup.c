/* backup.c: `gloam export` and `gloam import`, which take the same settings. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/overrides.h"
#include "store/backup/backup.h"
#include "store/backup/job.h"

typedef struct {
    const char *config, *redis, *data_dir, *as;
    TextList sets, worlds, operands;
    bool replace;
} Arguments;

enum { IMPORT_ONLY_OPTIONS = 2 };

static bool read_arguments(Usage usage, bool importing, int argc, char **argv, Arguments *given,
                           int *status)
{
    const Option options[] = {
        {"config", "FILE", "the game's gloam.yaml (default: GLOAM_CONFIG, or the shipped one)",
         .text = &given->config},
        {"redis", "URL", "a redis:// or unix:// URL (default: the private Redis)",
         .text = &given->redis},
        {"data-dir", "DIR", "where the private Redis keeps its files (default: data)",
         .text = &given->data_dir},
        {"set", "KEY=VALUE", "change any setting; may be repeated", .list = &given->sets},
        {"world", "NAME", "only this world, and no bans; may be repeated", .list = &given->worlds},
        {"as", "NAME", "store the one world under another name, with no bans", .text = &given->as},
        {"replace", NULL, "overwrite a world that is already stored", .flag = &given->replace},
    };
    usage.options = options;
    usage.option_count = COUNT_OF(options) - (importing ? 0 : IMPORT_ONLY_OPTIONS);
    return options_read(&usage, argc, argv, &given->operands, status);
}

static bool check_name(const char *program, const char *name)
{
    if (!name || backup_is_world_name(name))
        return true;
    fprintf(stderr, "%s: `%.64s` cannot be a world's name\n", program, name);
    return false;
}

static Content *load_content(const char *program, const Arguments *given)
{
    const Override flags[] = {{"redis", given->redis, "--redis"},
                              {"data_dir", given->data_dir, "--data-dir"}};
    Arena arena = {0};
    Override *overrides = overrides_read(program, &given->sets, COUNT_OF(flags), &arena);
    ContentOptions options = {.path = given->config,
                              .overrides = overrides,
                              .override_count = given->sets.count,
                              .environment = environ};
    for (size_t i = 0; overrides && i < COUNT_OF(flags); i++)
        if (flags[i].value)
            overrides[options.override_count++] = flags[i];
    Problems problems = {0};
    Content *content = overrides ? content_load(&options, &problems) : NULL;
    if (!content)
        problems_print(&problems, stderr);
    problems_free(&problems);
    arena_free(&arena);
    return content;
}

/* Backups go by the names in Redis, which differ only for a world's first copy. */
static const char *stored_name(const Content *content, const char *name)
{
    for (uint32_t i = 0; name && i < content->worlds.count; i++)
        if (strcmp(content->worlds.items[i].name, name) == 0)
            return content->worlds.items[i].stored_as;
    return name;
}

/* The name of a world with copies stands for them all, except where only one can be meant. */
static void choose_worlds(const Arguments *given, const Content *content, BackupJob *job)
{
    for (uint32_t i = 0; i < given->worlds.count; i++)
        ARRAY_PUSH(job->chosen, stored_name(content, given->worlds.items[i]));
    const Names asked = {.items = given->worlds.items, .count = given->worlds.count};
    for (uint32_t i = 0; i < content->worlds.count; i++) {
        const WorldDef *world = &content->worlds.items[i];
        ARRAY_PUSH(job->listed, world->stored_as);
        if (world->copy <= 1)
            ARRAY_PUSH(job->originals, world->stored_as);
        if (world->copy == 1 && !given->as && names_find(&asked, world->copy_of) != NO_ID)
            ARRAY_PUSH(job->with_copies, world->stored_as);
    }
}

static bool run_job(const Arguments *given, const Content *content, bool importing)
{
    Log log = {.out = stderr, .least = content->settings.log_level};
    BackupJob job = {.settings = &content->settings,
                     .defs = content->defs,
                     .log = &log,
                     .path = given->operands.count ? given->operands.items[0] : "-",
                     .as = stored_name(content, given->as),
                     .replace = given->replace};
    choose_worlds(given, content, &job);
    /* A write that fails is to be reported, and must not end the process. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    bool done = importing ? backup_import(&job) : backup_export(&job);
    free(job.listed.items);
    free(job.chosen.items);
    free(job.originals.items);
    free(job.with_copies.items);
    return done;
}

static int run(Usage usage, bool importing, int argc, char **argv)
{
    Arguments given = {0};
    int status;
    if (!read_arguments(usage, importing, argc, argv, &given, &status))
        return status;
    bool named_well = check_name(usage.program, given.as);
    for (uint32_t i = 0; i < given.worlds.count; i++)
        named_well = named_well && check_name(usage.program, given.worlds.items[i]);
    Content *content = named_well ? load_content(usage.program, &given) : NULL;
    status = content && run_job(&given, content, importing) ? EXIT_FINE : EXIT_BAD_INPUT;
    content_destroy(content);
    free(given.sets.items);
    free(given.worlds.items);
    free(given.operands.items);
    return status;
}

int command_export(int argc, char **argv)
{
    const Usage usage = {
        .program = "gloam export",
        .operands = "[FILE]",
        .about =
            "Writes the saved state of the config's worlds, and the bans, as JSON: to FILE, or\n"
            "to standard output. The server may be running. Give it the server's settings.",
        .examples =
            "  gloam export backup.json\n"
            "  gloam export --config my-game/gloam.yaml --world wilds | gzip > wilds.json.gz\n",
        .most_operands = 1,
    };
    return run(usage, false, argc, argv);
}

int command_import(int argc, char **argv)
{
    const Usage usage = {
        .program = "gloam import",
        .operands = "FILE",
        .about = "Stores the worlds and bans that `gloam export` wrote; - is standard input.\n"
                 "It checks the whole file first, and refuses a world that is running.",
        .examples = "  gloam import backup.json\n"
                    "  gloam import backup.json --world wilds --replace\n"
                    "  gunzip < wilds.json.gz | gloam import - --as wilds-test\n",
        .least_operands = 1,
        .most_operands = 1,
    };
    return run(usage, true, argc, argv);
}
