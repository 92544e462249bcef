/* kit.c: `gloam kit`. */
#include "harness/kit.h"

#include <stdlib.h>

#include "cli/commands.h"

int command_kit(int argc, char **argv)
{
    const Usage usage = {
        .program = "gloam kit",
        .operands = "DIR",
        .about =
            "Writes the Tiled project and the YAML schemas of the game in DIR, as `gloam init`\n"
            "does. Run it after adding kinds, items, settings or fragments, so that editors\n"
            "offer them.",
        .examples = "  gloam kit my-game\n",
        .least_operands = 1,
        .most_operands = 1,
    };
    TextList operands = {0};
    int status;
    if (!options_read(&usage, argc, argv, &operands, &status))
        return status;
    Problems problems = {0};
    const char *folder = *operands.items[0] ? operands.items[0] : ".";
    bool written = kit_write(folder, &problems);
    problems_print(&problems, stderr);
    if (written)
        printf("Wrote " KIT_PROJECT
               " and schemas/ in %s. If Tiled is open, open the project again.\n",
               folder);
    problems_free(&problems);
    free(operands.items);
    return written ? EXIT_FINE : EXIT_BAD_INPUT;
}
