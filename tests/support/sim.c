#include "support/sim.h"

#include <stdlib.h>

#include "base/memory.h"
#include "load/figure.h"

void sim_launch(Venue *venue, ...)
{
    static const char program[] = GLOAM_BIN_DIR "/gloam-sim";
    char *report = test_write_file(venue->folder, "report.json", "");
    const char *argv[40] = {program, "--server", venue->server.address, "--report", report};
    va_list arguments;
    va_start(arguments, venue);
    for (size_t i = 5; i + 1 < COUNT_OF(argv) && argv[i - 1]; i++)
        argv[i] = va_arg(arguments, const char *);
    va_end(arguments);
    test_process_start(&venue->other.process, argv, venue->other.environment);
    free(report);
}

int sim_finish(Venue *venue, int signal)
{
    return test_process_stop(&venue->other.process, signal);
}

const char *sim_output(Venue *venue)
{
    return test_process_output(&venue->other.process);
}

json_t *sim_report(const Venue *venue)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/report.json", venue->folder);
    json_t *report = json_load_file(path, 0, NULL);
    assert_non_null(report);
    return report;
}

double sim_figure(const Venue *venue, const char *path)
{
    json_t *report = sim_report(venue);
    bool found = figure_find(report, path);
    double number = figure_number(report, path);
    json_decref(report);
    if (!found)
        fail_msg("the report has no `%s`", path);
    return number;
}

int sim_count(const Venue *venue, const char *path)
{
    return (int)sim_figure(venue, path);
}
