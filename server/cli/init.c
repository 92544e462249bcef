/* init.c: `gloam init`. */
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "content/content.h"
#include "harness/kit.h"

static bool nothing_in_the_way(const char *folder, Problems *problems)
{
    char *path = kit_existing_file(folder);
    bool clear = !path;
    if (path)
        problems_error(problems, path, 0,
                       "this already exists, so nothing was copied; choose another folder");
    free(path);
    return clear;
}

static int init(char *folder)
{
    if (!*folder) {
        fputs("gloam init: DIR is empty; name a folder, such as my-game\n", stderr);
        return EXIT_BAD_INPUT;
    }
    for (size_t length = strlen(folder); length > 1 && folder[length - 1] == '/'; length--)
        folder[length - 1] = '\0';
    Problems problems = {0};
    bool copied = nothing_in_the_way(folder, &problems) &&
                  content_copy_shipped(folder, &problems) && kit_write(folder, &problems);
    problems_print(&problems, stderr);
    problems_free(&problems);
    if (copied)
        printf("Your game is in %s. Open " KIT_PROJECT " there in Tiled, and the folder\n"
               "in your editor. After an edit:\n"
               "  gloam check --config %s/gloam.yaml\n"
               "  gloam serve --config %s/gloam.yaml\n",
               folder, folder, folder);
    return copied ? EXIT_FINE : EXIT_BAD_INPUT;
}

int command_init(int argc, char **argv)
{
    const Usage usage = {
        .program = "gloam init",
        .operands = "DIR",
        .about =
            "Copies the shipped config to DIR, as the start of your own game, and adds a Tiled\n"
            "project and schemas for the YAML files. It never overwrites a file.",
        .examples = "  gloam init my-game && gloam serve --config my-game/gloam.yaml\n",
        .least_operands = 1,
        .most_operands = 1,
    };
    TextList operands = {0};
    int status;
    if (!options_read(&usage, argc, argv, &operands, &status))
        return status;
    char *folder = memory_copy_text(operands.items[0]);
    status = init(folder);
    free(folder);
    free(operands.items);
    return status;
}
