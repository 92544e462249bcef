#include "harness/picture/picture.h"

#include <stdlib.h>
#include <string.h>

#include "harness/picture/canvas.h"

enum {
    WHOLE_MAP_CELLS = 64, /* A map up to this size is never cut down. */
    CROP_MARGIN_CELLS = 6,
    MARGIN = 40,
    HEADER = 72,
    LEGEND_WIDTH = 170,
    LEGEND_ROW = 20,
    FONT = 12,
};

typedef struct {
    Pixel low, high;
} Box;

typedef struct {
    Canvas canvas;
    const Cast *cast;
    const Tracks *tracks;
    const char **colours; /* By style. */
    double line, mark;    /* The width of a track and the radius of a mark, in pixels. */
    ARRAY(Box) labels;
    Pixel legend; /* Where its next row goes. */
} Picture;

/* A state's colour comes from its mood, so that any brain's picture reads the same way. */
static const char **choose_colours(const Tracks *tracks)
{
    static const char *const by_mood[MOOD_COUNT][5] = {
        [MOOD_CALM] = {"#3a9a5c", "#12909b", "#8a9a22", "#1f5c3a", "#7d8c86"},
        [MOOD_SUSPICIOUS] = {"#e8a200", "#9a6a2c", "#c9c21a", "#f08a5d", "#66521a"},
        [MOOD_HOSTILE] = {"#e03a2f", "#8e1f8f", "#ec5fa5", "#7a1616", "#a878e0"},
    };
    const char **colours = NEW(const char *, tracks->styles.count + 1);
    uint32_t used[MOOD_COUNT] = {0};
    for (uint32_t i = 0; i < tracks->styles.count; i++) {
        const TrackStyle *style = &tracks->styles.items[i];
        if (!style->of_player)
            colours[i] = by_mood[style->mood][used[style->mood]++ % COUNT_OF(by_mood[0])];
        else if (strcmp(style->name, "sneak") == 0)
            colours[i] = "#86b1ee";
        else
            colours[i] = strcmp(style->name, "walk") == 0 ? "#2f6fdd" : "#15296e";
    }
    return colours;
}

static void frame_tracks(Canvas *canvas, const Tracks *tracks)
{
    Cell low = canvas->high, high = canvas->low;
    bool any = false;
    for (uint32_t i = 0; i < tracks->tracks.count; i++) {
        const Track *track = &tracks->tracks.items[i];
        for (uint32_t j = 0; j < track->points.count; j++) {
            Cell cell = cell_of(track->points.items[j].at);
            low = cell_at(MIN(low.x, cell.x), MIN(low.y, cell.y));
            high = cell_at(MAX(high.x, cell.x), MAX(high.y, cell.y));
            any = true;
        }
    }
    if (!any)
        return;
    canvas->low = cell_at(MAX(low.x - CROP_MARGIN_CELLS, 0), MAX(low.y - CROP_MARGIN_CELLS, 0));
    canvas->high = cell_at(MIN(high.x + CROP_MARGIN_CELLS, canvas->high.x),
                           MIN(high.y + CROP_MARGIN_CELLS, canvas->high.y));
}

static Canvas lay_out(const Map *map, const Tracks *tracks, const PictureOptions *options)
{
    Canvas canvas = {.high = cell_at(map->width - 1, map->height - 1), .origin = {MARGIN, HEADER}};
    if (options->cropped) {
        canvas.low = cell_at(CLAMP(options->low.x, 0, canvas.high.x),
                             CLAMP(options->low.y, 0, canvas.high.y));
        canvas.high = cell_at(CLAMP(options->high.x, canvas.low.x, canvas.high.x),
                              CLAMP(options->high.y, canvas.low.y, canvas.high.y));
    } else if (MAX(map->width, map->height) > WHOLE_MAP_CELLS) {
        frame_tracks(&canvas, tracks);
    }
    int32_t columns = canvas.high.x - canvas.low.x + 1, rows = canvas.high.y - canvas.low.y + 1;
    int32_t side = MAX(columns, rows);
    int32_t whole_pixels = MIN((side > 100 ? 1600 : 1100) / side, 56);
    canvas.scale = whole_pixels ? whole_pixels : 1600.0 / side;
    canvas.size = (Pixel){columns * canvas.scale, rows * canvas.scale};
    return canvas;
}

/* Draws the stretches of a track that are in one style. */
static void draw_stretches(const Picture *picture, const Track *track, uint16_t style)
{
    FILE *out = picture->canvas.out;
    bool begun = false, joined = false;
    for (uint32_t i = 1; i < track->points.count; i++) {
        const TrackPoint *point = &track->points.items[i];
        if (point->style != style || point->jumped) {
            joined = false;
            continue;
        }
        Pixel from = canvas_pixel(&picture->canvas, point[-1].at);
        Pixel to = canvas_pixel(&picture->canvas, point->at);
        fputs(begun ? "" : "<path d='", out);
        if (!joined)
            fprintf(out, "M%.1f %.1f", from.x, from.y);
        fprintf(out, "L%.1f %.1f", to.x, to.y);
        begun = joined = true;
    }
    fputs(begun ? "'/>\n" : "", out);
}

/* Calm tracks are most of any picture, so they lie lowest and faintest. */
static void draw_tracks(const Picture *picture)
{
    const Tracks *tracks = picture->tracks;
    for (int layer = 0; layer <= MOOD_COUNT; layer++) {
        for (uint32_t i = 0; i < tracks->styles.count; i++) {
            const TrackStyle *style = &tracks->styles.items[i];
            if ((style->of_player ? MOOD_COUNT : (int)style->mood) != layer)
                continue;
            bool calm = layer == MOOD_CALM;
            double faint = picture->canvas.scale < 12 ? 0.35 : 0.6;
            fprintf(picture->canvas.out,
                    "<g stroke='%s' stroke-width='%.1f' stroke-opacity='%.2f'>\n",
                    picture->colours[i], picture->line * (calm ? 0.75 : 1), calm ? faint : 0.9);
            for (uint32_t j = 0; j < tracks->tracks.count; j++)
                draw_stretches(picture, &tracks->tracks.items[j], (uint16_t)i);
            fputs("</g>\n", picture->canvas.out);
        }
    }
}

static void draw_dashes(const Picture *picture, Pixel from, Pixel to, const char *colour,
                        const char *pattern)
{
    fprintf(picture->canvas.out,
            "<path d='M%.1f %.1fL%.1f %.1f' stroke='%s' stroke-dasharray='%s'/>\n", from.x, from.y,
            to.x, to.y, colour, pattern);
}

static void draw_jump(const Picture *picture, Pixel from, Pixel to)
{
    draw_dashes(picture, from, to, FAINT_INK, "1 4");
}

static void draw_incident(const Picture *picture, int type, Pixel at, Pixel to)
{
    FILE *out = picture->canvas.out;
    double size = picture->mark;
    if (type == INCIDENT_SHOT) {
        draw_dashes(picture, at, to, INK, "6 3");
    } else if (type == INCIDENT_HIT) {
        size *= 0.6;
        fprintf(out,
                "<path d='M%.1f %.1fl%.1f %.1fl%.1f %.1fl%.1f %.1fz' fill='#fff' "
                "stroke='#b3120a'/>\n",
                at.x, at.y - size, size, size, -size, size, -size, -size);
    } else {
        for (int halo = 1; halo >= 0; halo--)
            fprintf(out,
                    "<path d='M%.1f %.1fl%.1f %.1fm0 %.1fl%.1f %.1f' stroke='%s' "
                    "stroke-width='%.1f'/>\n",
                    at.x - size, at.y - size, 2 * size, 2 * size, -2 * size, -2 * size, 2 * size,
                    halo ? PAPER : INK, size / 2 + 2.5 * halo);
    }
}

static void draw_dot(const Picture *picture, Pixel at, const char *colour, bool is_end)
{
    fprintf(picture->canvas.out,
            "<circle cx='%.1f' cy='%.1f' r='%.1f' fill='%s' stroke='%s' stroke-width='%.1f'/>\n",
            at.x, at.y, picture->mark * (is_end ? 1 : 0.8), is_end ? colour : PAPER,
            is_end ? INK : colour, is_end ? 1 : MAX(picture->mark / 3, 1));
}

static void draw_marks(const Picture *picture)
{
    const Tracks *tracks = picture->tracks;
    const Canvas *canvas = &picture->canvas;
    for (uint32_t i = 0; i < tracks->tracks.count; i++) {
        const Track *track = &tracks->tracks.items[i];
        for (uint32_t j = 0; j < track->points.count; j++) {
            const TrackPoint *point = &track->points.items[j];
            Pixel at = canvas_pixel(canvas, point->at);
            if (j == 0)
                draw_dot(picture, at, picture->colours[point->style], false);
            else if (point->jumped)
                draw_jump(picture, canvas_pixel(canvas, point[-1].at), at);
        }
    }
    for (uint32_t i = 0; i < tracks->tracks.count; i++) {
        const Track *track = &tracks->tracks.items[i];
        if (!track->points.count || track->ends_dead)
            continue;
        const TrackPoint *last = &track->points.items[track->points.count - 1];
        draw_dot(picture, canvas_pixel(canvas, last->at), picture->colours[last->style], true);
    }
    for (int type = 0; type < INCIDENT_TYPE_COUNT; type++) {
        for (uint32_t i = 0; i < tracks->incidents.count; i++) {
            const Incident *incident = &tracks->incidents.items[i];
            if ((int)incident->type == type)
                draw_incident(picture, type, canvas_pixel(canvas, incident->at),
                              canvas_pixel(canvas, incident->to));
        }
    }
}

static bool claim_room(Picture *picture, Box box)
{
    const Canvas *canvas = &picture->canvas;
    if (box.low.x < canvas->origin.x || box.high.x > canvas->origin.x + canvas->size.x ||
        box.low.y < canvas->origin.y || box.high.y > canvas->origin.y + canvas->size.y)
        return false;
    for (uint32_t i = 0; i < picture->labels.count; i++) {
        const Box *other = &picture->labels.items[i];
        if (box.low.x < other->high.x && other->low.x < box.high.x && box.low.y < other->high.y &&
            other->low.y < box.high.y)
            return false;
    }
    ARRAY_PUSH(picture->labels, box);
    return true;
}

/* At the first corner of the mark that has room. In a crowd, a name is left out. */
static void draw_name(Picture *picture, const char *name, Pixel mark)
{
    double width = (double)strlen(name) * FONT * 0.62, gap = picture->mark + 1;
    for (int corner = 0; corner < 4; corner++) {
        Pixel low = {corner & 1 ? mark.x - gap - width : mark.x + gap,
                     corner & 2 ? mark.y + gap / 2 : mark.y - gap / 2 - FONT};
        if (!claim_room(picture, (Box){low, {low.x + width, low.y + FONT}}))
            continue;
        Pixel at = {low.x, low.y + FONT - 2};
        canvas_text(&picture->canvas, at, "stroke='" PAPER "' stroke-width='3' opacity='0.85'",
                    name);
        canvas_text(&picture->canvas, at, "fill='" INK "'", name);
        return;
    }
}

/* Those whom the designer named choose first. On a large map, one name does for a group. */
static void draw_names(Picture *picture)
{
    for (int numbered = 0; numbered < 2; numbered++) {
        const char *last_name = "";
        Vec last_at = {0, 0};
        for (uint32_t i = 0; i < picture->tracks->tracks.count; i++) {
            const Track *track = &picture->tracks->tracks.items[i];
            const char *name = picture->cast->actors.items[i].name, *hash = strchr(name, '#');
            if (!track->points.count || (hash != NULL) != numbered)
                continue;
            Vec at = track->points.items[track->points.count - 1].at;
            bool beside_its_like = hash && !strncmp(name, last_name, (size_t)(hash - name) + 1) &&
                                   vec_within(at, last_at, FIX(12));
            if (!canvas_shows(&picture->canvas, at) ||
                (beside_its_like && picture->canvas.scale < 12))
                continue;
            draw_name(picture, name, canvas_pixel(&picture->canvas, at));
            last_name = name;
            last_at = at;
        }
    }
}

/* Returns the middle of the row's symbol. */
static Pixel legend_row(Picture *picture, const char *text)
{
    Pixel row = picture->legend;
    canvas_text(&picture->canvas, (Pixel){row.x + 34, row.y + 4}, "fill='" INK "'", text);
    picture->legend.y += LEGEND_ROW;
    return (Pixel){row.x + 12, row.y};
}

static void draw_legend_styles(Picture *picture, bool of_player)
{
    bool any = false;
    for (uint32_t i = 0; i < picture->tracks->styles.count; i++) {
        if (picture->tracks->styles.items[i].of_player != of_player)
            continue;
        if (!any) {
            canvas_text(&picture->canvas, (Pixel){picture->legend.x, picture->legend.y + 4},
                        "font-weight='bold' fill='" INK "'", of_player ? "Players" : "Creatures");
            picture->legend.y += LEGEND_ROW;
        }
        any = true;
        Pixel at = legend_row(picture, picture->tracks->styles.items[i].name);
        fprintf(picture->canvas.out, "<path d='M%.1f %.1fh20' stroke='%s' stroke-width='4'/>\n",
                at.x - 10, at.y, picture->colours[i]);
    }
    picture->legend.y += any ? LEGEND_ROW / 2.0 : 0;
}

enum { LEGEND_FIXED_ROWS = 12 };

static void draw_legend(Picture *picture)
{
    static const char *const incidents[INCIDENT_TYPE_COUNT] = {"hit", "shot", "death"};
    picture->mark = 5;
    draw_legend_styles(picture, false);
    draw_legend_styles(picture, true);
    draw_dot(picture, legend_row(picture, "start"), FAINT_INK, false);
    draw_dot(picture, legend_row(picture, "end"), FAINT_INK, true);
    for (int type = 0; type < INCIDENT_TYPE_COUNT; type++) {
        Pixel at = legend_row(picture, incidents[type]);
        double reach = type == INCIDENT_SHOT ? 12 : 0;
        draw_incident(picture, type, (Pixel){at.x - reach, at.y}, (Pixel){at.x + reach, at.y});
    }
    Pixel at = legend_row(picture, "teleport, respawn");
    draw_jump(picture, (Pixel){at.x - 11, at.y}, (Pixel){at.x + 11, at.y});
    for (Terrain terrain = 0; terrain < TERRAIN_COUNT; terrain++) {
        if (!terrain_colour(terrain))
            continue;
        at = legend_row(picture, terrain_name(terrain));
        fprintf(picture->canvas.out, "<path d='M%.1f %.1fh14v14h-14z' fill='%s'/>\n", at.x - 7,
                at.y - 7, terrain_colour(terrain));
    }
}

static void draw_page(const Picture *picture, const PictureOptions *options)
{
    const Canvas *canvas = &picture->canvas;
    double legend_height = (picture->tracks->styles.count + LEGEND_FIXED_ROWS) * LEGEND_ROW;
    double title_width = (double)strlen(options->title) * 11 + 2 * MARGIN;
    double width = MAX(picture->legend.x + LEGEND_WIDTH, title_width);
    double height = HEADER + MAX(canvas->size.y, legend_height) + MARGIN / 2.0;
    fprintf(canvas->out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%.0f' "
            "viewBox='0 0 %.0f %.0f' font-family='sans-serif' font-size='%d' fill='none' "
            "stroke-linecap='round' stroke-linejoin='round'>\n"
            "<rect width='100%%' height='100%%' fill='" PAPER "'/>\n"
            "<clipPath id='map'><rect x='%.1f' y='%.1f' width='%.1f' height='%.1f'/></clipPath>\n",
            width, height, width, height, FONT, canvas->origin.x, canvas->origin.y, canvas->size.x,
            canvas->size.y);
    canvas_text(canvas, (Pixel){MARGIN, 26}, "font-size='16' font-weight='bold' fill='" INK "'",
                options->title);
    canvas_text(canvas, (Pixel){MARGIN, 44}, "fill='" FAINT_INK "'", options->subtitle);
}

void picture_draw(const World *world, const Cast *cast, const Tracks *tracks,
                  const PictureOptions *options, FILE *out)
{
    Picture picture = {.canvas = lay_out(world->def->map, tracks, options),
                       .cast = cast,
                       .tracks = tracks,
                       .colours = choose_colours(tracks)};
    picture.canvas.out = out;
    picture.line = CLAMP(picture.canvas.scale / 8, 1.6, 4);
    picture.mark = CLAMP(picture.canvas.scale / 4, 3.5, 9);
    picture.legend = (Pixel){MARGIN + picture.canvas.size.x + 24, HEADER + 8};

    draw_page(&picture, options);
    canvas_draw_map(&picture.canvas, world->def);
    fputs("<g clip-path='url(#map)'>\n", out);
    draw_tracks(&picture);
    draw_marks(&picture);
    fputs("</g>\n", out);
    draw_names(&picture);
    draw_legend(&picture);
    fputs("</svg>\n", out);
    free(picture.colours);
    free(picture.labels.items);
}
