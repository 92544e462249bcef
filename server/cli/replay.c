/* replay.c: `gloam replay`. */
#include <stdlib.h>

#include "cli/commands.h"
#include "harness/replay/replay.h"

typedef struct {
    const char *from, *to, *near, *every;
    TextList events;
    bool trace, summary;
} Arguments;

static bool read_arguments(int argc, char **argv, Arguments *given, ReplayOptions *replay,
                           int *status)
{
    const Option options[] = {
        {"trace", NULL, "print what happens, as JSON Lines", .flag = &given->trace},
        {"summary", NULL, "say what each file holds, without playing it", .flag = &given->summary},
        {"world", "NAME", "only this world's files", .text = &replay->filter.world},
        {"from", "TIME", "a date and time (UTC), or seconds of world time", .text = &given->from},
        {"to", "TIME", "likewise", .text = &given->to},
        {"who", "WHO", "trace only this id, player or kind; may be repeated",
         .list = &replay->filter.who},
        {"near", "X,Y[,RADIUS]", "trace only what happens there (default radius: 12)",
         .text = &given->near},
        {"event", "NAME,...", "trace only these events", .list = &given->events},
        {"every", "SECONDS", "trace samples this often (default: every tick)",
         .text = &given->every},
    };
    const Usage usage = {
        .program = "gloam replay",
        .operands = "FILE|FOLDER...",
        .about = "Plays what `gloam serve --record` wrote, and checks that it goes the same way.\n"
                 "It needs no config and no Redis. The last four options imply --trace.",
        .examples = "  gloam replay recordings\n"
                    "  gloam replay recordings --summary\n"
                    "  gloam replay recordings --world wilds --who wolf --event state \\\n"
                    "      --from 2026-03-14T21:05 --to 2026-03-14T21:10\n",
        .options = options,
        .option_count = COUNT_OF(options),
        .least_operands = 1,
        .most_operands = UINT32_MAX,
    };
    return options_read(&usage, argc, argv, &replay->paths, status);
}

static bool read_filter(const Arguments *given, Filter *filter, Text *error)
{
    for (uint32_t i = 0; i < given->events.count; i++)
        if (!filter_read_events(given->events.items[i], filter, error))
            return false;
    if ((given->from && !filter_read_moment(given->from, &filter->from, error)) ||
        (given->to && !filter_read_moment(given->to, &filter->to, error)))
        return false;
    if (filter->from.clock == filter->to.clock && filter->from.ms > filter->to.ms) {
        text_add(error, "--from is later than --to");
        return false;
    }
    return (!given->near || filter_read_place(given->near, filter, error)) &&
           (!given->every || filter_read_every(given->every, filter, error));
}

int command_replay(int argc, char **argv)
{
    Arguments given = {0};
    ReplayOptions options = {.out = stdout, .err = stderr};
    int status;
    if (!read_arguments(argc, argv, &given, &options, &status))
        return status;
    bool traces =
        given.trace || options.filter.who.count || given.near || given.events.count || given.every;
    options.mode = traces ? REPLAY_TRACE : given.summary ? REPLAY_SUMMARY : REPLAY_CHECK;
    Text error = {0};
    if (traces && given.summary)
        text_add(&error, "--summary plays nothing, so it can trace nothing; leave one out");
    status = EXIT_BAD_INPUT;
    if (!error.length && read_filter(&given, &options.filter, &error))
        status = replay_run(&options);
    else
        fprintf(stderr, "gloam replay: %s\n", text_get(&error));
    text_free(&error);
    free((void *)given.events.items);
    free((void *)options.filter.who.items);
    free((void *)options.paths.items);
    return status;
}
