#include "content/problems.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { MOST_LISTED = 200 };

static bool listed(const Problems *problems, const Problem *problem)
{
    for (uint32_t i = 0; i < problems->list.count; i++) {
        const Problem *other = &problems->list.items[i];
        if (other->line == problem->line && strcmp(other->file, problem->file) == 0 &&
            strcmp(other->message, problem->message) == 0)
            return true;
    }
    return false;
}

__attribute__((format(printf, 3, 0))) static void add(Problems *problems, Problem problem,
                                                      const char *format, va_list arguments)
{
    problems->errors += problem.is_error;
    /* Notes take half of the list at most, so that they cannot crowd out an error. */
    if (problems->list.count >= (problem.is_error ? MOST_LISTED : MOST_LISTED / 2))
        return;
    Text message = {0};
    text_add_list(&message, format, arguments);
    problem.message = text_get(&message);
    if (!listed(problems, &problem)) {
        problem.file = arena_copy_text(&problems->arena, problem.file);
        problem.message = arena_copy_text(&problems->arena, problem.message);
        ARRAY_PUSH(problems->list, problem);
    }
    text_free(&message);
}

void problems_error(Problems *problems, const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(problems, (Problem){.is_error = true, .file = file, .line = line}, format, arguments);
    va_end(arguments);
}

void problems_note(Problems *problems, const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(problems, (Problem){.file = file, .line = line}, format, arguments);
    va_end(arguments);
}

void problems_print(const Problems *problems, FILE *out)
{
    for (uint32_t i = 0; i < problems->list.count; i++) {
        const Problem *problem = &problems->list.items[i];
        fputs(problem->file, out);
        if (problem->line)
            fprintf(out, ":%d", problem->line);
        fprintf(out, ": %s: %s\n", problem->is_error ? "error" : "note", problem->message);
    }
    if (problems->list.count >= MOST_LISTED)
        fprintf(out, "only the first %d problems are listed\n", MOST_LISTED);
}

void problems_log(const Problems *problems, const Log *log)
{
    for (uint32_t i = 0; i < problems->list.count; i++) {
        const Problem *problem = &problems->list.items[i];
        char line[16] = "";
        if (problem->line)
            snprintf(line, sizeof line, ":%d", problem->line);
        log_write(log, problem->is_error ? LOG_ERROR : LOG_INFO, "%s%s: %s", problem->file, line,
                  problem->message);
    }
    if (problems->list.count >= MOST_LISTED)
        log_write(log, LOG_ERROR, "only the first %d problems are listed", MOST_LISTED);
}

void problems_free(Problems *problems)
{
    free(problems->list.items);
    free(problems->inputs.items);
    arena_free(&problems->arena);
    *problems = (Problems){0};
}
