/* brain.c: `gloam brain`. */
#include <stdlib.h>

#include "cli/commands.h"
#include "content/brains/diagram.h"
#include "content/yaml/read.h"

static bool draw(const Content *content, const char *name, Problems *problems)
{
    const Yaml operand = {YAML_SCALAR, .file = "gloam brain", .key = "KIND", .text = name};
    KindId id = content_read_kind(content->defs, &operand, problems);
    if (id == NO_ID)
        return false;
    const Kind *kind = &content->defs->kinds.items[id];
    if (!kind->brain) {
        yaml_error(&operand, problems, "`%s` is a %s, and only a creature has a brain", name,
                   role_name(kind->role));
        return false;
    }
    Text diagram = {0};
    brain_diagram(content, kind->brain, &diagram);
    fputs(text_get(&diagram), stdout);
    text_free(&diagram);
    return true;
}

int command_brain(int argc, char **argv)
{
    const char *path = NULL;
    const Option options[] = {
        {"config", "FILE", "the game's gloam.yaml (default: the shipped one)", .text = &path},
    };
    const Usage usage = {
        .program = "gloam brain",
        .operands = "KIND",
        .about =
            "Prints the brain of a kind of creature as a Mermaid diagram: its states and what\n"
            "leads from one to another, or its tree.",
        .examples = "  gloam brain wolf\n"
                    "  gloam brain ghoul --config my-game/gloam.yaml > ghoul.mmd\n",
        .options = options,
        .option_count = COUNT_OF(options),
        .least_operands = 1,
        .most_operands = 1,
    };
    TextList operands = {0};
    int status;
    if (!options_read(&usage, argc, argv, &operands, &status))
        return status;
    Problems problems = {0};
    Content *content = content_load(&(ContentOptions){path, .skip_worlds = true}, &problems);
    bool drawn = content && draw(content, operands.items[0], &problems);
    problems_print(&problems, stderr);
    problems_free(&problems);
    content_destroy(content);
    free(operands.items);
    return drawn ? EXIT_FINE : EXIT_BAD_INPUT;
}
