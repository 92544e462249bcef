/* map_draw.c: `gloam map draw`. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "content/content.h"
#include "harness/picture/plan.h"

typedef struct {
    const char *file, *world, *config, *picture;
} Request;

static bool draw(const Defs *defs, const WorldDef *world, const char *picture, Problems *problems)
{
    if (!picture) {
        plan_draw_text(defs, world, stdout);
        return true;
    }
    FILE *out = fopen(picture, "we");
    if (out)
        plan_draw_svg(defs, world, out);
    bool written = out && !ferror(out);
    written &= out && fclose(out) == 0;
    if (!written)
        problems_error(problems, picture, 0, "cannot write the picture: %s", strerror(errno));
    return written;
}

/* A map whose markers have mistakes is still drawn, since that helps to find them. */
static int load_and_draw(const Request *request, Problems *problems)
{
    const Override only = {"worlds", request->world, "--world"};
    const ContentOptions options = {.path = request->config,
                                    .overrides = &only,
                                    .override_count = request->world != NULL,
                                    .skip_worlds = !request->world};
    Content *content = content_load(&options, problems);
    if (!content)
        return EXIT_BAD_INPUT;
    WorldDef world = request->world ? content->worlds.items[0] : world_def_defaults();
    Map *map = request->file ? content_load_map(request->file, NULL, problems) : NULL;
    if (map) {
        world.name = request->file;
        content_build_world(content, NULL, map, &world, problems);
    }
    bool drawn = world.map && draw(content->defs, &world, request->picture, problems);
    content_destroy(content);
    if (!drawn)
        return EXIT_BAD_INPUT;
    return problems->errors ? EXIT_CHECK_FAILED : EXIT_FINE;
}

int command_map_draw(int argc, char **argv)
{
    Request request = {0};
    const Option options[] = {
        {"world", "NAME", "draw a world, with all that its file adds to its map",
         .text = &request.world},
        {"config", "FILE", "the game's gloam.yaml (default: the shipped one)",
         .text = &request.config},
        {"picture", "FILE.svg", "write a picture, in place of text", .text = &request.picture},
    };
    const Usage usage = {
        .program = "gloam map draw",
        .operands = "[FILE]",
        .about = "Draws a map, or a world, as the server understands it: its terrain, all that is\n"
                 "placed on it, and the cells that players cannot walk to.",
        .examples = "  gloam map draw --world manor --picture manor.svg\n"
                    "  gloam map draw my-game/maps/starter.tmx --config my-game/gloam.yaml\n",
        .options = options,
        .option_count = COUNT_OF(options),
        .most_operands = 1,
    };
    TextList files = {0};
    int status;
    if (!options_read(&usage, argc, argv, &files, &status))
        return status;
    request.file = files.count ? files.items[0] : NULL;
    free(files.items);
    if (!request.file == !request.world) {
        fputs("gloam map draw: give either a map's FILE or --world NAME\n", stderr);
        return EXIT_BAD_INPUT;
    }
    Problems problems = {0};
    status = load_and_draw(&request, &problems);
    problems_print(&problems, stderr);
    problems_free(&problems);
    return status;
}
