#include "base/options.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static void print_help(const Usage *usage)
{
    printf("Usage: %s%s%s [OPTION]...\n\n%s\n\nOptions:\n", usage->program,
           usage->operands ? " " : "", usage->operands ? usage->operands : "", usage->about);
    for (size_t i = 0; i < usage->option_count; i++) {
        const Option *option = &usage->options[i];
        int width = printf("  --%s %s", option->name, option->value ? option->value : "");
        printf("%*s%s\n", width < 28 ? 28 - width : 1, "", option->help);
    }
    printf("  %-26sshow this help\n  %-26sshow the version\n", "--help", "--version");
    printf("\nExamples:\n%s", usage->examples);
}

__attribute__((format(printf, 2, 3))) static bool refuse(const Usage *usage, const char *format,
                                                         ...)
{
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s: %s\nSee `%s --help`.\n", usage->program, text_get(&message),
            usage->program);
    text_free(&message);
    return false;
}

static const Option *find(const Usage *usage, const char *argument)
{
    const char *start = argument + strspn(argument, "-");
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    Suggestion suggestion = {.wrong = name};
    for (size_t i = 0; i < usage->option_count; i++) {
        if (start == argument + 2 && strcmp(usage->options[i].name, name) == 0)
            return &usage->options[i];
        suggestion_offer(&suggestion, usage->options[i].name);
    }
    int length = (int)strcspn(argument, "=");
    if (suggestion.best)
        refuse(usage, "unknown option `%.*s`; did you mean `--%s`?", length, argument,
               suggestion.best);
    else
        refuse(usage, "unknown option `%.*s`", length, argument);
    return NULL;
}

static bool store(const Usage *usage, const Option *option, const char *value)
{
    if (option->text) {
        *option->text = value;
    } else if (option->list) {
        ARRAY_PUSH(*option->list, value);
    } else {
        char *end = NULL;
        errno = 0;
        uint64_t number = strtoull(value, &end, 10);
        if (errno || *end || *value < '0' || *value > '9' || number < option->least ||
            number > option->most)
            return refuse(usage,
                          "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not `%s`",
                          option->name, option->least, option->most, value);
        *option->number = number;
    }
    return true;
}

static bool read_option(const Usage *usage, int argc, char **argv, int *at)
{
    const Option *option = find(usage, argv[*at]);
    if (!option)
        return false;
    if (option->given)
        *option->given = true;
    const char *equals = strchr(argv[*at], '=');
    if (option->flag) {
        *option->flag = true;
        return !equals || refuse(usage, "--%s takes no value", option->name);
    }
    if (!equals && *at + 1 == argc)
        return refuse(usage, "--%s needs a value: %s", option->name, option->value);
    return store(usage, option, equals ? equals + 1 : argv[++*at]);
}

static bool read_all(const Usage *usage, int argc, char **argv, TextList *operands, int *status)
{
    bool only_operands = false;
    for (int at = 1; at < argc; at++) {
        const char *argument = argv[at];
        if (only_operands || argument[0] != '-' || argument[1] == '\0') {
            if (!operands || operands->count == usage->most_operands)
                return refuse(usage, "unexpected argument `%s`", argument);
            ARRAY_PUSH(*operands, argument);
        } else if (strcmp(argument, "--") == 0) {
            only_operands = true;
        } else if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
            print_help(usage);
            *status = EXIT_FINE;
            return false;
        } else if (strcmp(argument, "--version") == 0) {
            printf("%.*s %s\n", (int)strcspn(usage->program, " "), usage->program, GLOAM_VERSION);
            *status = EXIT_FINE;
            return false;
        } else if (!read_option(usage, argc, argv, &at)) {
            return false;
        }
    }
    return !operands || operands->count >= usage->least_operands ||
           refuse(usage, "it needs %s", usage->operands);
}

static void empty(TextList *list)
{
    if (!list)
        return;
    free(list->items);
    *list = (TextList){0};
}

bool options_read(const Usage *usage, int argc, char **argv, TextList *operands, int *status)
{
    *status = EXIT_BAD_INPUT;
    if (read_all(usage, argc, argv, operands, status))
        return true;
    empty(operands);
    for (size_t i = 0; i < usage->option_count; i++)
        empty(usage->options[i].list);
    return false;
}
