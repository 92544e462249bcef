/* serve.c: `gloam serve`. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands.h"
#include "serve/serve.h"

typedef struct {
    const char *config, *listen, *advertise, *admin, *redis, *data_dir;
    TextList sets;
} Arguments;

typedef ARRAY(Override) Overrides;

static bool read_arguments(int argc, char **argv, Arguments *given, int *status)
{
    const Option options[] = {
        {"config", "FILE", "the game's gloam.yaml (default: the shipped one)",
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
        {"set", "KEY=VALUE", "change any setting; may be repeated", .list = &given->sets},
    };
    const Usage usage = {
        .program = "gloam serve",
        .about = "Serves the config's worlds until SIGTERM or Ctrl-C, and then saves them.\n"
                 "Flags beat GLOAM_* variables, such as GLOAM_REDIS, which beat the file.",
        .examples = "  gloam serve\n"
                    "  gloam serve --config my-game/gloam.yaml --listen 0.0.0.0:7777\n"
                    "  gloam serve --redis redis://127.0.0.1:6379/2 --set net.max_clients=200\n",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    return options_read(&usage, argc, argv, NULL, status);
}

static bool list_overrides(const Arguments *given, Arena *arena, Overrides *overrides)
{
    for (uint32_t i = 0; i < given->sets.count; i++) {
        const char *set = given->sets.items[i];
        int length = (int)strcspn(set, "=");
        /* The text is not quoted back, since it may hold a password. */
        if (!length || !set[length]) {
            fputs("gloam serve: --set takes KEY=VALUE, such as net.max_clients=200\n", stderr);
            return false;
        }
        const char *key = arena_format(arena, "%.*s", length, set);
        ARRAY_PUSH(*overrides, (Override){key, set + length + 1, "--set"});
    }
    const Override flags[] = {
        {"listen", given->listen, "--listen"},       {"advertise", given->advertise, "--advertise"},
        {"admin", given->admin, "--admin"},          {"redis", given->redis, "--redis"},
        {"data_dir", given->data_dir, "--data-dir"},
    };
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (flags[i].value)
            ARRAY_PUSH(*overrides, flags[i]);
    return true;
}

static int load_and_serve(const char *path, const Overrides *overrides)
{
    const ContentOptions options = {.path = path,
                                    .overrides = overrides->items,
                                    .override_count = overrides->count,
                                    .environment = environ};
    Problems problems = {0};
    Content *content = content_load(&options, &problems);
    problems_print(&problems, stderr);
    problems_free(&problems);
    if (!content)
        return EXIT_BAD_INPUT;
    int status = serve_run(content, &(Log){stderr, content->settings.log_level});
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
    Overrides overrides = {0};
    status = list_overrides(&given, &arena, &overrides) ? load_and_serve(given.config, &overrides)
                                                        : EXIT_BAD_INPUT;
    free(overrides.items);
    free(given.sets.items);
    arena_free(&arena);
    return status;
}
