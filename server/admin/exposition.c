#include "admin/exposition.h"

#include <stdio.h>
#include <string.h>

static void begin_family(Exposition *page, const char *name, const char *type, const char *help)
{
    page->name = name;
    text_add(page->out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

void expose_family(Exposition *page, const char *name, const char *help)
{
    const char *last_word = strrchr(name, '_');
    begin_family(page, name, last_word && strcmp(last_word, "_total") == 0 ? "counter" : "gauge",
                 help);
}

void expose_histogram_family(Exposition *page, const char *name, const char *help)
{
    begin_family(page, name, "histogram", help);
}

static void add_label(Text *out, bool first, const char *name, const char *value)
{
    text_add(out, "%s%s=\"", first ? "{" : ",", name);
    for (; *value; value++) {
        text_add_bytes(out, "\\", *value == '\\' || *value == '"' || *value == '\n');
        text_add_bytes(out, *value == '\n' ? "n" : value, 1);
    }
    text_add(out, "\"");
}

static void add_line(Exposition *page, const char *suffix, const char *const *labels,
                     const char *bound, double value)
{
    text_add(page->out, "%s%s", page->name, suffix);
    for (size_t i = 0; labels && labels[i]; i += 2)
        add_label(page->out, i == 0, labels[i], labels[i + 1]);
    if (bound)
        add_label(page->out, !labels, "le", bound);
    text_add(page->out, "%s %.15g\n", labels || bound ? "}" : "", value);
}

void expose_sample(Exposition *page, const char *const *labels, double value)
{
    add_line(page, "", labels, NULL, value);
}

void expose_value(Exposition *page, const char *name, const char *help, double value)
{
    expose_family(page, name, help);
    expose_sample(page, NULL, value);
}

void expose_durations(Exposition *page, const char *const *labels, const Durations *durations)
{
    uint64_t so_far = 0;
    for (uint32_t i = 0; i < durations->bound_count; i++) {
        char bound[24];
        snprintf(bound, sizeof bound, "%g", durations->bounds_us[i] / 1e6);
        so_far += durations->counts[i];
        add_line(page, "_bucket", labels, bound, (double)so_far);
    }
    add_line(page, "_bucket", labels, "+Inf", (double)durations->count);
    add_line(page, "_sum", labels, NULL, (double)durations->sum_ns / 1e9);
    add_line(page, "_count", labels, NULL, (double)durations->count);
}
