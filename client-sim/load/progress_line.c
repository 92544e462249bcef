#include "load/progress_line.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/text.h"

#define CLEAR_LINE "\r\033[K"

enum { PLAIN_EVERY_SECONDS = 5 };

Progress progress_begin(void)
{
    const char *kind = getenv("TERM");
    return (Progress){.terminal = isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0),
                      .next_seconds = 1};
}

static void describe(Text *line, const Run *run, const Window *lately)
{
    const Tally *tally = &run->whole;
    text_add(line, "%u/%u playing", tally->playing, run->plan.swarm.clients);
    if (tally->dropped)
        text_add(line, ", %u dropped", tally->dropped);
    if (tally->failed)
        text_add(line, ", %u failed", tally->failed);
    if (tally->connected == 0) {
        text_add(line, ", trying %s", run->plan.swarm.server);
        return;
    }
    uint64_t ns = lately->tally.server_ticks_ns;
    double ticks = (double)lately->tally.server_ticks;
    text_add(line, ", %.1f ticks/s, p99 %" PRIu64 " ms", ns ? ticks * NS_A_SECOND / (double)ns : 0,
             histogram_percentile(&lately->tally.input_latency_us, 99) / 1000);
    if (lately->saturated_seconds > 0)
        text_add(line, ", THIS TOOL IS SATURATED");
    if (tally->kills || tally->harvests)
        text_add(line, ", %" PRIu64 " kills, %" PRIu64 "/%" PRIu64 " harvests saved", tally->kills,
                 tally->harvests_saved, tally->harvests);
}

/* A line that wrapped could not be redrawn. */
static int columns(void)
{
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col - 1 : 79;
}

void progress_show(Progress *progress, const Run *run, const Window *lately, uint64_t seconds,
                   bool warming)
{
    if (seconds < progress->next_seconds)
        return;
    Text line = {0};
    text_add(&line, "%3" PRIu64 " s  %s", seconds, warming ? "warming up, " : "");
    describe(&line, run, lately);
    if (progress->terminal)
        fprintf(stderr, CLEAR_LINE "%.*s", columns(), text_get(&line));
    else
        fprintf(stderr, "%s\n", text_get(&line));
    text_free(&line);
    if (!progress->terminal)
        progress->next_seconds = seconds - seconds % PLAIN_EVERY_SECONDS + PLAIN_EVERY_SECONDS;
}

void progress_end(const Progress *progress)
{
    if (progress->terminal)
        fputs(CLEAR_LINE, stderr);
}
