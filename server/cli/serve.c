/* serve.c: `gloam serve`. */
#include <stdlib.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/overrides.h"
#include "serve/serve.h"

typedef struct {
    const char *config, *listen, *advertise, *admin, *redis, *data_dir, *record;
    TextList sets;
    bool watch;
} Arguments;

static bool read_arguments(int argc, char **argv, Arguments *given, int *status)
{
    const Option options[] = {
        {"config", "FILE", "the game's gloam.yaml (default: GLOAM_CONFIG, or the shipped one)",
         .text = &given->config},
        {"listen", "HOST:PORT", "the game port, UDP (default: 127.0.0.1:7777)",
         .text = &given->listen},
        {"advertise", "HOST:PORT", "where clients are told that this server is",
         .text = &given->advertise},
        {"admin", "HOST:PORT", "the admin port, HTTP (default: 127.0.0.1:7778)",
         .text = &given->admin},
        {"redis", "URL", "a redis:// or unix:// URL (default: a private Redis)",
         .text = &given->redis},
        {"data-dir", "DIR", "where the private Redis keeps its files (default: data)",
         .text = &given->data_dir},
        {"record", "DIR", "record all play in this folder, for `gloam replay`",
         .text = &given->record},
        {"watch", NULL, "reload the content whenever one of its files is saved",
         .flag = &given->watch},
        {"set", "KEY=VALUE", "change any setting; may be repeated", .list = &given->sets},
    };
    const Usage usage = {
        .program = "gloam serve",
        .about = "Serves the config's worlds until SIGTERM or Ctrl-C, and then saves them.\n"
                 "SIGHUP reloads the content, with players connected.\n"
                 "Flags beat GLOAM_* variables, such as GLOAM_REDIS, which beat the file.",
        .examples = "  gloam serve\n"
                    "  gloam serve --config my-game/gloam.yaml --listen 0.0.0.0:7777\n"
                    "  gloam serve --redis redis://127.0.0.1:6379/2 --set net.max_clients=200\n",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    return options_read(&usage, argc, argv, NULL, status);
}

/* The named flags come last, so they beat --set. NULL after printing a mistake. */
static Override *list_overrides(const Arguments *given, Arena *arena, size_t *count)
{
    const Override flags[] = {
        {"listen", given->listen, "--listen"},       {"advertise", given->advertise, "--advertise"},
        {"admin", given->admin, "--admin"},          {"redis", given->redis, "--redis"},
        {"data_dir", given->data_dir, "--data-dir"}, {"record.dir", given->record, "--record"},
    };
    Override *overrides = overrides_read("gloam serve", &given->sets, COUNT_OF(flags), arena);
    *count = given->sets.count;
    for (size_t i = 0; overrides && i < COUNT_OF(flags); i++)
        if (flags[i].value)
            overrides[(*count)++] = flags[i];
    return overrides;
}

static int load_and_serve(const Arguments *given, const Override *overrides, size_t count)
{
    Log log = {.out = stderr, .least = LOG_INFO};
    ContentOptions options = {.path = given->config,
                              .log_format = &log.format,
                              .overrides = overrides,
                              .override_count = count,
                              .environment = environ};
    serve_hold_signals();
    Problems problems = {0};
    Content *content = content_load(&options, &problems);
    options.log_format = NULL; /* A reload cannot change it. */
    if (content)
        log.least = content->settings.log_level;
    Spool *spool = spool_start(&log);
    problems_log(&problems, &log);
    int status = EXIT_BAD_INPUT;
    if (content)
        status = serve_run(&(ServeOptions){.content = content,
                                           .source = &options,
                                           .inputs = &problems,
                                           .watch = given->watch,
                                           .spool = spool},
                           &log);
    spool_stop(spool);
    problems_free(&problems);
    content_destroy(content);
    return status;
}

int command_serve(int argc, char **argv)
{
    Arguments given = {0};
    int status;
    if (!read_arguments(argc, argv, &given, &status))
        return status;
    Arena arena = {0};
    size_t count;
    const Override *overrides = list_overrides(&given, &arena, &count);
    status = overrides ? load_and_serve(&given, overrides, count) : EXIT_BAD_INPUT;
    free(given.sets.items);
    arena_free(&arena);
    return status;
}
