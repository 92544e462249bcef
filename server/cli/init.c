/* init.c: `gloam init`. */
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "content/content.h"

static int init(char *folder)
{
    if (!*folder) {
        fputs("gloam init: DIR is empty; name a folder, such as my-game\n", stderr);
        return EXIT_BAD_INPUT;
    }
    for (size_t length = strlen(folder); length > 1 && folder[length - 1] == '/'; length--)
        folder[length - 1] = '\0';
    Problems problems = {0};
    bool copied = content_copy_shipped(folder, &problems);
    problems_print(&problems, stderr);
    problems_free(&problems);
    if (copied)
        printf("Your game is in %s. Edit it, and then:\n"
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
        .about = "Copies the shipped config to DIR, as the start of your own game. It never\n"
                 "overwrites a file.",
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
