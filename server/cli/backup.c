/* backup.c: `gloam export`, `import` and `audit`, which take the same settings. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/overrides.h"
#include "store/audit/audit.h"

typedef struct {
    const char *config, *redis, *data_dir, *as;
    TextList sets, worlds, operands;
    bool replace, json, write_off;
} Arguments;

typedef enum { TASK_EXPORT, TASK_IMPORT, TASK_AUDIT } Task;

enum { COMMON_OPTIONS = 5, OWN_OPTIONS = 2 };

static bool read_arguments(Usage usage, Task task, int argc, char **argv, Arguments *given,
                           int *status)
{
    Option options[COMMON_OPTIONS + OWN_OPTIONS] = {
        {"config", "FILE", "the game's gloam.yaml (default: GLOAM_CONFIG, or the shipped one)",
         .text = &given->config},
        {"redis", "URL", "a redis:// or unix:// URL (default: the private Redis)",
         .text = &given->redis},
        {"data-dir", "DIR", "where the private Redis keeps its files (default: data)",
         .text = &given->data_dir},
        {"set", "KEY=VALUE", "change any setting; may be repeated", .list = &given->sets},
        {"world", "NAME",
         task == TASK_AUDIT ? "only this world; may be repeated"
                            : "only this world, and no bans; may be repeated",
         .list = &given->worlds},
    };
    const Option of_import[OWN_OPTIONS] = {
        {"as", "NAME", "store the one world under another name, with no bans", .text = &given->as},
        {"replace", NULL, "overwrite a world that is already stored", .flag = &given->replace},
    };
    const Option of_audit[OWN_OPTIONS] = {
        {"json", NULL, "print JSON, not tables", .flag = &given->json},
        {"write-off", NULL, "enter every difference in the books; stop the server first",
         .flag = &given->write_off},
    };
    memcpy(options + COMMON_OPTIONS, task == TASK_AUDIT ? of_audit : of_import, sizeof of_import);
    usage.options = options;
    usage.option_count = task == TASK_EXPORT ? COMMON_OPTIONS : COUNT_OF(options);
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

static int do_task(const Arguments *given, const BackupJob *job, Task task)
{
    static const int statuses[] = {[AUDIT_BALANCED] = EXIT_FINE,
                                   [AUDIT_UNBALANCED] = EXIT_CHECK_FAILED,
                                   [AUDIT_FAILED] = EXIT_BAD_INPUT};
    if (task == TASK_AUDIT)
        return statuses[audit_run(job, given->json, given->write_off)];
    bool done = task == TASK_IMPORT ? backup_import(job) : backup_export(job);
    return done ? EXIT_FINE : EXIT_BAD_INPUT;
}

static int run_job(const Arguments *given, const Content *content, Task task)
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
    int status = do_task(given, &job, task);
    free(job.listed.items);
    free(job.chosen.items);
    free(job.originals.items);
    free(job.with_copies.items);
    return status;
}

static int run(Usage usage, Task task, int argc, char **argv)
{
    Arguments given = {0};
    int status;
    if (!read_arguments(usage, task, argc, argv, &given, &status))
        return status;
    bool named_well = check_name(usage.program, given.as);
    for (uint32_t i = 0; i < given.worlds.count; i++)
        named_well = named_well && check_name(usage.program, given.worlds.items[i]);
    Content *content = named_well ? load_content(usage.program, &given) : NULL;
    status = content ? run_job(&given, content, task) : EXIT_BAD_INPUT;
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
    return run(usage, TASK_EXPORT, argc, argv);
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
    return run(usage, TASK_IMPORT, argc, argv);
}

int command_audit(int argc, char **argv)
{
    const Usage usage = {
        .program = "gloam audit",
        .about =
            "Checks the books of each saved world: of every item, as many must be held or gone as\n"
            "were made. The server may be running. Give it the server's settings.\n"
            "Exits with 0 if the books balance, 1 if they do not, and 2 if they cannot be read.",
        .examples = "  gloam audit\n"
                    "  gloam audit --redis redis://127.0.0.1:6379 --world wilds --json\n"
                    "  gloam audit --write-off    # after editing records by hand\n",
    };
    return run(usage, TASK_AUDIT, argc, argv);
}
