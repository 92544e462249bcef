/* settings.c: `gloam settings`. */
#include "cli/commands.h"
#include "content/kit/settings_page.h"

int command_settings(int argc, char **argv)
{
    const char *path = NULL;
    const Option options[] = {
        {"config", "FILE", "the game whose brains to list (default: the shipped one)",
         .text = &path},
    };
    const Usage usage = {
        .program = "gloam settings",
        .about =
            "Prints every key of a game's files, with its default and its limits, as Markdown.",
        .examples = "  gloam settings | less\n",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    int status;
    if (!options_read(&usage, argc, argv, NULL, &status))
        return status;
    Problems problems = {0};
    Content *content = content_load(&(ContentOptions){path, .skip_worlds = true}, &problems);
    problems_print(&problems, stderr);
    problems_free(&problems);
    if (!content)
        return EXIT_BAD_INPUT;
    Text page = {0};
    settings_page_write(content, &page);
    fputs(text_get(&page), stdout);
    text_free(&page);
    content_destroy(content);
    return EXIT_FINE;
}
