#include "progress_line.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/text.h"

#define CLEAR_LINE "\r\033[K"

enum { FIRST_MS = 1000, REDRAW_MS = 500, PLAIN_MS = 5000 };

Progress progress_begin(uint64_t now_ms)
{
    const char *kind = getenv("TERM");
    return (Progress){.terminal = isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0),
                      .began_ms = now_ms,
                      .next_ms = now_ms + FIRST_MS};
}

static void describe(Text *line, const Progress *progress, const Run *run)
{
    const Tally *tally = &run->tally;
    text_add(line, "%u/%u playing", tally->playing, run->plan.clients);
    if (tally->dropped)
        text_add(line, ", %u dropped", tally->dropped);
    if (tally->failed)
        text_add(line, ", %u failed", tally->failed);
    if (tally->connected == 0) {
        text_add(line, ", trying %s", run->plan.server);
        return;
    }
    uint64_t ns = tally->server_ticks_ns - progress->server_ticks_ns;
    double ticks = (double)(tally->server_ticks - progress->server_ticks);
    text_add(line, ", %.1f ticks/s, p99 %" PRIu64 " ms", ns ? ticks * NS_A_SECOND / (double)ns : 0,
             histogram_percentile(&tally->input_latency_us, 99) / 1000);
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

void progress_show(Progress *progress, const Run *run, uint64_t now_ms)
{
    if (now_ms < progress->next_ms)
        return;
    Text line = {0};
    text_add(&line, "%3" PRIu64 " s  ", (now_ms - progress->began_ms) / 1000);
    describe(&line, progress, run);
    if (progress->terminal)
        fprintf(stderr, CLEAR_LINE "%.*s", columns(), text_get(&line));
    else
        fprintf(stderr, "%s\n", text_get(&line));
    text_free(&line);

    uint64_t every_ms = progress->terminal ? REDRAW_MS : PLAIN_MS;
    progress->next_ms = now_ms + every_ms - (now_ms - progress->began_ms) % every_ms;
    progress->server_ticks = run->tally.server_ticks;
    progress->server_ticks_ns = run->tally.server_ticks_ns;
}

void progress_end(const Progress *progress)
{
    if (progress->terminal)
        fputs(CLEAR_LINE, stderr);
}
