/* main.c: gloam-sim, from its arguments to its exit status. */
#include <stdlib.h>
#include <string.h>

#include "arguments.h"
#include "forms.h"
#include "load/figure.h"
#include "load/report.h"
#include "load/search.h"
#include "load/spread.h"

static void complain(Text *error)
{
    if (error->length)
        fprintf(stderr, "gloam-sim: %s\n", text_get(error));
    text_clear(error);
}

/* A run that could not read the figures asked for would be wasted. */
static bool reach_admins(Arguments *arguments, Text *error)
{
    RunPlan *plan = &arguments->plan;
    if (!plan->admins)
        return true;
    Text cause = {0};
    ScrapeTrouble trouble = {0};
    plan->scraper = scraper_create(plan->admins, text_get(&arguments->admin_token), &cause);
    if (plan->scraper)
        scraper_begin(plan->scraper, &trouble);
    bool reached = plan->scraper && !trouble.misses;
    if (!reached)
        text_add(error, "--admin: %s%s", text_get(&cause), trouble.cause);
    text_free(&cause);
    return reached;
}

static bool check_thresholds(const Arguments *arguments, Text *error)
{
    json_t *blank = report_blank(&arguments->plan);
    bool fine = thresholds_check_names(&arguments->thresholds, blank, error);
    json_decref(blank);
    return fine;
}

static json_t *run_once(const Arguments *arguments, Text *error)
{
    Run *run = NEW(Run, 1);
    run->plan = arguments->plan;
    json_t *report = run_perform(run, error) ? report_make(run) : NULL;
    if (report)
        thresholds_judge(&arguments->thresholds, report);
    run_free(run);
    free(run);
    return report;
}

static void tell_problems(const json_t *report)
{
    const json_t *problems = json_object_get(report, "problems"), *problem;
    if (json_array_size(problems))
        fprintf(stderr, "gloam-sim: %.0f could not connect and %.0f were dropped:\n",
                figure_number(report, "failed"), figure_number(report, "dropped"));
    size_t i;
    json_array_foreach (problems, i, problem) {
        const char *reason = figure_text(problem, "reason");
        fprintf(stderr, "  %.0f x %s: %s\n", figure_number(problem, "count"), reason,
                figure_text(problem, "text"));
        bool token = strcmp(reason, gloam_reason_name(GLOAM_REASON_NEEDS_TOKEN)) == 0;
        if (token || strcmp(reason, gloam_reason_name(GLOAM_REASON_NEEDS_PASSWORD)) == 0)
            fprintf(stderr, "    Set GLOAM_ENTRY_%s as the server has it.\n",
                    token ? "KEY" : "PASSWORD");
    }
}

static int conclude(const json_t *report, const TextList *paths, Text *error)
{
    int status = figure_number(report, "passed") == 1 ? EXIT_FINE : EXIT_CHECK_FAILED;
    for (uint32_t i = 0; i < paths->count; i++) {
        if (!form_save(report, paths->items[i], error))
            status = EXIT_BAD_INPUT;
        complain(error);
    }
    summary_write(report, stdout);
    fflush(stdout);
    tell_problems(report);
    return status;
}

static int perform(Arguments *arguments, Text *error)
{
    RunPlan *plan = &arguments->plan;
    if (!run_allow_files(plan, error) || !reach_admins(arguments, error) ||
        !check_thresholds(arguments, error))
        return EXIT_BAD_INPUT;
    Text names = {0};
    int status = plan->spread ? spread_find(&plan->swarm, &names) : EXIT_FINE;
    if (plan->spread)
        plan->swarm.world = text_get(&names);
    if (status == EXIT_FINE) {
        json_t *report = arguments->search ? search_perform(plan, &arguments->thresholds, error)
                                           : run_once(arguments, error);
        status = report ? conclude(report, &arguments->reports, error) : EXIT_BAD_INPUT;
        json_decref(report);
    }
    text_free(&names);
    return status;
}

int main(int argc, char **argv)
{
    Arguments arguments = {0};
    Text error = {0};
    int status = EXIT_BAD_INPUT;
    if (arguments_read(&arguments, argc, argv, &status, &error))
        status = perform(&arguments, &error);
    complain(&error);
    scraper_destroy(arguments.plan.scraper);
    arguments_free(&arguments);
    text_free(&error);
    return status;
}
