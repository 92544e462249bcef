#include "plot.h"

#include <math.h>
#include <string.h>

#include "load/figure.h"
#include "markup.h"

enum { X_STEPS = 5, Y_STEPS = 4, DOTS_MOST_POINTS = 12 };
/* A threshold farther above the figures would flatten them, so it is only named. */
#define LIMIT_MOST_TIMES 4

typedef struct {
    double step, end;
} Axis;

typedef struct {
    const Plot *plot;
    const Series *series;
    int line_count;
    size_t point_count;
    Axis x, y;
    FILE *out;
} Sheet;

static double figure_at(const Sheet *sheet, size_t point, const char *path)
{
    return figure_number(json_array_get(sheet->series->points, point), path);
}

/* These are in percent of the sheet, from its left and its top. */
static double across(const Sheet *sheet, size_t point)
{
    return figure_at(sheet, point, sheet->series->path) / sheet->x.end * 100;
}

static double down(const Sheet *sheet, double value)
{
    return 100 - value / sheet->y.end * 100;
}

static double greatest(const Sheet *sheet, const char *path)
{
    double most = NAN;
    for (size_t i = 0; i < sheet->point_count; i++)
        most = fmax(most, figure_at(sheet, i, path));
    return most;
}

/* The first threshold on a line, or NULL. */
static const json_t *threshold_of(const Sheet *sheet, int line)
{
    size_t i;
    const json_t *threshold;
    json_array_foreach (sheet->series->thresholds, i, threshold) {
        if (strcmp(figure_text(threshold, "name"), sheet->plot->lines[line].path) == 0)
            return threshold;
    }
    return NULL;
}

static double round_step(double least)
{
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static double time_step(double least)
{
    static const double steps[] = {1,   2,   5,    10,   15,   30,    60,    120,
                                   300, 600, 1200, 1800, 3600, 10800, 21600, 43200};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++)
        if (steps[i] >= least)
            return steps[i];
    return round_step(least / 86400) * 86400;
}

/* False if there is nothing to draw. */
static bool scale(Sheet *sheet)
{
    double most = NAN, last = fmax(greatest(sheet, sheet->series->path), 1);
    for (int line = 0; line < sheet->line_count; line++)
        most = fmax(most, greatest(sheet, sheet->plot->lines[line].path));
    if (isnan(most))
        return false;
    double top = most;
    for (int line = 0; line < sheet->line_count; line++) {
        double limit = figure_number(threshold_of(sheet, line), "limit");
        top = limit <= most * LIMIT_MOST_TIMES ? fmax(top, limit) : top;
    }
    top = top > 0 ? top * 1.02 : 1;
    sheet->y.step = round_step(top / (Y_STEPS + 1));
    sheet->y.end = ceil(top / sheet->y.step) * sheet->y.step;
    sheet->x.step =
        sheet->series->of_time ? time_step(last / X_STEPS) : round_step(fmax(last / X_STEPS, 1));
    sheet->x.end = last;
    return true;
}

static void write_x(const Sheet *sheet, double x)
{
    long seconds = lround(x);
    if (!sheet->series->of_time)
        markup_number(sheet->out, x);
    else if (sheet->x.end < 3600)
        fprintf(sheet->out, "%ld:%02ld", seconds / 60, seconds % 60);
    else
        fprintf(sheet->out, "%ld:%02ld:%02ld", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

static void write_caption(const Sheet *sheet)
{
    const Plot *plot = sheet->plot;
    fprintf(sheet->out, "<figcaption><h3>%s <small>%s</small></h3><ul>", plot->title, plot->unit);
    for (int line = 0; line < sheet->line_count; line++)
        if (!isnan(greatest(sheet, plot->lines[line].path)))
            fprintf(sheet->out, "<li class='c%d'>%s</li>", line, plot->lines[line].label);
    for (int line = 0; line < sheet->line_count; line++) {
        const json_t *threshold = threshold_of(sheet, line);
        if (!threshold)
            continue;
        fprintf(sheet->out, "<li class='limit'>%s limit ", plot->lines[line].label);
        markup_number(sheet->out, figure_number(threshold, "limit"));
        fputs("</li>", sheet->out);
    }
    fputs("</ul></figcaption>", sheet->out);
}

static void write_backdrop(const Sheet *sheet)
{
    FILE *out = sheet->out;
    double warm = 0;
    for (size_t i = 0; i < sheet->point_count && figure_at(sheet, i, "warm_up") == 1; i++)
        warm = across(sheet, i);
    if (warm > 0)
        fprintf(out, "<div class='warm' style='width:%.2f%%'>warm-up</div>", warm);
    for (int i = 0; i <= lround(sheet->y.end / sheet->y.step); i++) {
        fprintf(out, "<div class='y' style='top:%.2f%%'><span>", down(sheet, i * sheet->y.step));
        markup_number(out, i * sheet->y.step);
        fputs("</span></div>", out);
    }
    for (int i = 0; i * sheet->x.step <= sheet->x.end; i++) {
        fprintf(out, "<div class='x' style='left:%.2f%%'>", i * sheet->x.step / sheet->x.end * 100);
        write_x(sheet, i * sheet->x.step);
        fputs("</div>", out);
    }
}

/* A gap in the figures is a gap in the line. A step of no length shows as a dot. */
static void write_line(const Sheet *sheet, int line, bool dots)
{
    fprintf(sheet->out, "<path class='c%d%s' d='", line, dots ? " dots" : "");
    bool joined = false;
    for (size_t i = 0; i < sheet->point_count; i++) {
        double value = figure_at(sheet, i, sheet->plot->lines[line].path);
        if (!isnan(value))
            fprintf(sheet->out, joined ? "L%.2f %.2f" : "M%.2f %.2fh0", across(sheet, i),
                    down(sheet, value));
        joined = !dots && !isnan(value);
    }
    fputs("'/>", sheet->out);
}

/* A strip for each point, which shows its figures under the pointer. */
static void write_strips(const Sheet *sheet)
{
    FILE *out = sheet->out;
    for (size_t i = 0; i < sheet->point_count; i++) {
        double at = across(sheet, i), left = i ? (across(sheet, i - 1) + at) / 2 : 0;
        double right = i + 1 < sheet->point_count ? (at + across(sheet, i + 1)) / 2 : 100;
        fprintf(out, "<rect x='%.2f' width='%.2f' height='100'><title>", left, right - left);
        write_x(sheet, figure_at(sheet, i, sheet->series->path));
        for (int line = 0; line < sheet->line_count; line++) {
            fprintf(out, "\n%s: ", sheet->plot->lines[line].label);
            markup_number(out, figure_at(sheet, i, sheet->plot->lines[line].path));
        }
        fputs("</title></rect>", out);
    }
}

void plot_write(const Plot *plot, const Series *series, FILE *out)
{
    Sheet sheet = {plot, series, .point_count = json_array_size(series->points), .out = out};
    while (sheet.line_count < PLOT_MOST_LINES && plot->lines[sheet.line_count].path)
        sheet.line_count++;
    if (!scale(&sheet))
        return;
    fputs("<figure>", out);
    write_caption(&sheet);
    fputs("<div class='sheet'>", out);
    write_backdrop(&sheet);
    fprintf(out,
            "<svg viewBox='0 0 100 100' preserveAspectRatio='none' role='img' aria-label='%s'>",
            plot->title);
    for (int line = sheet.line_count; line-- > 0;) {
        double limit = figure_number(threshold_of(&sheet, line), "limit");
        if (limit >= 0 && limit <= sheet.y.end)
            fprintf(out, "<path class='limit' d='M0 %.2fH100'/>", down(&sheet, limit));
        write_line(&sheet, line, false);
        if (!series->of_time || sheet.point_count <= DOTS_MOST_POINTS)
            write_line(&sheet, line, true);
    }
    write_strips(&sheet);
    fputs("</svg></div></figure>\n", out);
}
