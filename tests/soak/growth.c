/* What is sampled, and how much of it may grow. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "soak.h"
#include "support/scrape.h"
#include "support/trend.h"

enum { KB = 1024, MB = KB * KB };

typedef struct {
    const char *name;
    double percent, least; /* As for trend_judge. */
} Gauge;

/* Counts swing with the crowd and with the time of day, and so are allowed more than bytes. */
static const Gauge gauges[] = {
    {"Server's resident memory, kB", 2, 256},
    {"Redis's used memory, kB", 3, 64},
    {"Stored keys, kB", 5, 16},
    {"Stored fields", 5, 100},
    {"Append-only file, kB", 0, 0},
    {"Creatures and corpses", 15, 100},
    {"Connections", 5, 10},
    {"Open files", 0, 2},
    {"Threads", 0, 2},
    {"Lines of /metrics", 3, 20},
    {"Kept characters", 0, 0},
};
static_assert(COUNT_OF(gauges) == SOAK_GAUGES, "each has a series");
enum { GAUGE_FILE = 4 };

/* Redis rewrites it once it has doubled, and has reached a size that the server sets. */
enum { FILE_MOST_KB = 20 * MB / KB };

/* Over every key, so that a new one is not missed: their bytes, fields, and kept characters. */
static const char weigh_keys[] =
    "local bytes, fields, characters = 0, 0, 0\n"
    "for _, key in ipairs(redis.call('KEYS', '*')) do\n"
    "  bytes = bytes + redis.call('MEMORY', 'USAGE', key, 'SAMPLES', 0)\n"
    "  local count = redis.call('TYPE', key).ok == 'hash' and redis.call('HLEN', key) or 1\n"
    "  fields = fields + count\n"
    "  if key:find(':characters$') then characters = characters + count end\n"
    "end\n"
    "return {bytes, fields, characters}\n";

static double info_figure(const redisReply *info, const char *label)
{
    assert_contains(info->str, label);
    return strtod(strstr(info->str, label) + strlen(label), NULL);
}

/* But for those of a kind in a state, which the content bounds, and which some only reach by night.
 */
static double count_lines(const char *page)
{
    static const char census[] = "\ngloam_creatures{";
    double lines = 0;
    for (; *page; page++)
        lines += *page == '\n' && strncmp(page, census, strlen(census)) != 0;
    return lines;
}

static void write_samples(Soak *soak, const double *values)
{
    FILE *file = soak->sample_file;
    if (soak->samples[0].count == 1) {
        fputs("Seconds", file);
        for (size_t i = 0; i < SOAK_GAUGES; i++)
            fprintf(file, "\t%s", gauges[i].name);
        fputc('\n', file);
    }
    fprintf(file, "%.0f", (double)(clock_now_ms() - soak->began_ms) / 1000);
    for (size_t i = 0; i < SOAK_GAUGES; i++)
        fprintf(file, "\t%.0f", values[i]);
    fputc('\n', file);
    fflush(file);
}

void growth_sample(Soak *soak)
{
    char *page = test_scrape(&soak->server);
    redisReply *info = redisCommand(soak->redis, "INFO");
    redisReply *keys = redisCommand(soak->redis, "EVAL %s 0", weigh_keys);
    if (!info || !keys || keys->elements != 3) {
        fail_msg("Redis was not weighed: %s", keys ? keys->str : soak->redis->errstr);
        return;
    }
    const double values[SOAK_GAUGES] = {
        test_scraped(page, "process_resident_memory_bytes") / KB,
        info_figure(info, "\nused_memory:") / KB,
        (double)keys->element[0]->integer / KB,
        (double)keys->element[1]->integer,
        info_figure(info, "\naof_current_size:") / KB,
        test_scraped(page, "gloam_creatures_alive") + test_scraped(page, "gloam_corpses"),
        test_scraped(page, "gloam_connections"),
        test_scraped(page, "process_open_fds"),
        test_scraped(page, "process_threads"),
        count_lines(page),
        (double)keys->element[2]->integer,
    };
    for (size_t i = 0; i < SOAK_GAUGES; i++)
        ARRAY_PUSH(soak->samples[i], values[i]);
    if (soak->sample_file)
        write_samples(soak, values);
    freeReplyObject(info);
    freeReplyObject(keys);
    free(page);
}

static double peak(const double *samples, size_t count)
{
    double most = 0;
    for (size_t i = 0; i < count; i++)
        most = MAX(most, samples[i]);
    return most;
}

void growth_report(Soak *soak, bool judge)
{
    puts("\n| | Middle third | Last third | Growth allowed | Peak |\n|---|---|---|---|---|");
    for (size_t i = 0; i < SOAK_GAUGES; i++) {
        const double *samples = soak->samples[i].items;
        size_t count = soak->samples[i].count;
        Trend trend = trend_judge(samples, count, gauges[i].percent, gauges[i].least);
        double most = peak(samples, count);
        /* A sawtooth, so it is held to its ceiling. */
        bool capped = i == GAUGE_FILE;
        printf("| %s | %.0f | %.0f | %s%.0f | %.0f |\n", gauges[i].name, trend.middle, trend.last,
               capped ? "to " : "", capped ? FILE_MOST_KB : trend.allowed, most);
        if (capped ? most > FILE_MOST_KB : judge && !trend.flat)
            soak_fail(soak, "it grew: %s", gauges[i].name);
    }
    putchar('\n');
}

void growth_free(Soak *soak)
{
    for (size_t i = 0; i < SOAK_GAUGES; i++)
        free(soak->samples[i].items);
}
