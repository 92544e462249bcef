/* words.c: `gloam words`. */
#include <stdio.h>

#include "cli/commands.h"
#include "content/reference.h"

int command_words(int argc, char **argv)
{
    const Usage usage = {
        .program = "gloam words",
        .about = "Prints every word that a brain can use, as Markdown.",
        .examples = "  gloam words | less\n",
    };
    int status = EXIT_FINE;
    if (!options_read(&usage, argc, argv, NULL, &status))
        return status;
    Text page = {0};
    reference_write_vocabulary(&page);
    fputs(text_get(&page), stdout);
    text_free(&page);
    return EXIT_FINE;
}
