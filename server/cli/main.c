/* main.c: finds the subcommand that the arguments name. */
#include <malloc.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "cli/commands.h"

typedef struct {
    const char *name, *second; /* `second` is NULL for a name of one word. */
    int (*run)(int argc, char **argv);
    const char *about;
} Subcommand;

static const Subcommand subcommands[] = {
    {"serve", NULL, command_serve, "run a server"},
    {"health", NULL, command_health, "ask a running server whether it is well"},
    {"token", NULL, command_token, "mint a token that lets a player join"},
    {"export", NULL, command_export, "write the saved worlds and the bans as JSON"},
    {"import", NULL, command_import, "store what `gloam export` wrote"},
    {"audit", NULL, command_audit, "check that no saved item has been doubled or lost"},
    {"init", NULL, command_init, "copy the shipped config, as the start of your own game"},
    {"kit", NULL, command_kit, "bring a game's Tiled project and YAML schemas up to date"},
    {"check", NULL, command_check, "load a game and report every mistake in it"},
    {"brain", NULL, command_brain, "draw a creature's brain as a Mermaid diagram"},
    {"map", "info", command_map_info, "load a map and count what is in it"},
    {"map", "draw", command_map_draw, "draw a map as the server understands it"},
    {"map", "paths", command_map_paths, "check the pathfinder against a Moving AI scenario file"},
    {"words", NULL, command_words, "list the words that brains are made of"},
    {"settings", NULL, command_settings, "list every key of a game's files"},
    {"scenario", NULL, command_scenario, "run scripted worlds and check what they expect"},
    {"replay", NULL, command_replay, "play a recording again, check it and trace it"},
    {"bench", NULL, command_bench, "time the simulation alone"},
    {NULL, NULL, NULL, NULL},
};

static void list_subcommands(FILE *out, const char *only)
{
    for (const Subcommand *command = subcommands; command->name; command++) {
        if (only && strcmp(command->name, only) != 0)
            continue;
        int width = fprintf(out, "  %s %s", command->name, command->second ? command->second : "");
        fprintf(out, "%*s%s\n", 14 - width, "", command->about);
    }
}

static void print_help(FILE *out, const char *only)
{
    fputs("Usage: gloam COMMAND [ARGUMENT]...\n\n"
          "An authoritative server for multiplayer survival games.\n\nCommands:\n",
          out);
    list_subcommands(out, only);
    fputs("\nExamples:\n"
          "  gloam serve\n"
          "  gloam init my-game && gloam serve --config my-game/gloam.yaml\n"
          "  gloam scenario --help\n",
          out);
}

static bool asks_for_help(const char *argument)
{
    return !strcmp(argument, "--help") || !strcmp(argument, "-h") || !strcmp(argument, "help");
}

/* A world reserves its slots at once, and pays only for the pages that it touches. But once glibc
 * has freed so large a block, it takes the next from the heap and clears every page of it, unless
 * the threshold is set. That also stops it adapting when it trims, so that is set too. */
static void keep_large_blocks_mapped(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 256 << 10);
    mallopt(M_TRIM_THRESHOLD, 8 << 20);
#endif
}

int main(int argc, char **argv)
{
    keep_large_blocks_mapped();
    if (argc < 2 || asks_for_help(argv[1])) {
        print_help(argc < 2 ? stderr : stdout, NULL);
        return argc < 2 ? EXIT_BAD_INPUT : EXIT_FINE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("gloam " GLOAM_VERSION);
        return EXIT_FINE;
    }

    Suggestion suggestion = {.wrong = argv[1]};
    bool names_a_family = false;
    for (const Subcommand *command = subcommands; command->name; command++) {
        suggestion_offer(&suggestion, command->name);
        if (strcmp(command->name, argv[1]) != 0)
            continue;
        if (!command->second)
            return command->run(argc - 1, argv + 1);
        if (argc > 2 && strcmp(command->second, argv[2]) == 0)
            return command->run(argc - 2, argv + 2);
        names_a_family = true;
    }

    if (names_a_family && argc > 2 && asks_for_help(argv[2])) {
        print_help(stdout, argv[1]);
        return EXIT_FINE;
    }
    if (names_a_family) {
        fprintf(stderr, "gloam: `%s` needs a second word:\n", argv[1]);
        list_subcommands(stderr, argv[1]);
    } else if (suggestion.best) {
        fprintf(stderr, "gloam: unknown command `%s`; did you mean `%s`?\n", argv[1],
                suggestion.best);
    } else {
        fprintf(stderr, "gloam: unknown command `%s`; see `gloam --help`\n", argv[1]);
    }
    return EXIT_BAD_INPUT;
}
