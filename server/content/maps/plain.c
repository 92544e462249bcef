#include "content/maps/plain.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/encoding.h"
#include "content/maps/source.h"

typedef struct {
    Terrain terrain;
    MarkerClass marker;
    bool known, marks, open;
} Symbol;

typedef struct {
    Symbol symbols[256];
    const char *help;
} Legend;

static const Legend text_legend = {
    .symbols =
        {
            ['.'] = {.known = true},
            ['#'] = {.known = true, .terrain = TERRAIN_WALL},
            ['~'] = {.known = true, .terrain = TERRAIN_WATER},
            ['='] = {.known = true, .terrain = TERRAIN_LOW_COVER},
            ['+'] = {.known = true, .marks = true, .marker = MARKER_DOOR},
            ['/'] = {.known = true, .marks = true, .marker = MARKER_DOOR, .open = true},
            ['H'] = {.known = true, .marks = true, .marker = MARKER_HIDING_PLACE},
            ['?'] = {.known = true, .marks = true, .marker = MARKER_POINT_OF_INTEREST},
            ['m'] = {.known = true, .marks = true, .marker = MARKER_MIMIC_SPOT},
            ['F'] = {.known = true, .marks = true, .marker = MARKER_CAMPFIRE},
            ['@'] = {.known = true, .marks = true, .marker = MARKER_PLAYER_SPAWN},
        },
    .help = "a text map has . floor, # wall, ~ water, = low cover, + closed door, / open door, "
            "H hiding place, ? point of interest, m mimic spot, F campfire and @ player spawn",
};

static const Legend moving_ai_legend = {
    .symbols =
        {
            ['.'] = {.known = true},
            ['G'] = {.known = true},
            ['S'] = {.known = true},
            ['@'] = {.known = true, .terrain = TERRAIN_WALL},
            ['O'] = {.known = true, .terrain = TERRAIN_WALL},
            ['T'] = {.known = true, .terrain = TERRAIN_WALL},
            ['W'] = {.known = true, .terrain = TERRAIN_WATER},
        },
    .help = "a Moving AI map has . G S for floor, @ O T for walls and W for water",
};

/* Walks over the lines that are not blank. A copy of it reads ahead. */
typedef struct {
    const char *file;
    Problems *problems;
    const char *rest;
    int next_line;
    const char *row; /* Without the spaces round it. */
    size_t length;
    int line;
} Rows;

static bool rows_next(Rows *rows)
{
    while (*rows->rest) {
        const char *row = rows->rest + strspn(rows->rest, " \t");
        size_t length = strcspn(row, "\r\n");
        const char *end = row + length;
        rows->rest = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        int line = rows->next_line++;
        while (length && isblank((unsigned char)row[length - 1]))
            length--;
        if (length) {
            rows->row = row;
            rows->length = length;
            rows->line = line;
            return true;
        }
    }
    return false;
}

static bool check_symbols(const Rows *rows, const Legend *legend)
{
    for (size_t x = 0; x < rows->length; x++) {
        const char *at = rows->row + x;
        if (legend->symbols[(uint8_t)*at].known)
            continue;
        int size = 1;
        while (size < 4 && ((uint8_t)at[size] & 0xc0) == 0x80)
            size++;
        const Lookalike *odd = encoding_lookalike(at);
        if (odd && !odd->is_quote)
            problems_error(rows->problems, rows->file, rows->line, "at x = %zu this row has %s", x,
                           odd->advice);
        else if (text_is_printable(at, (size_t)size))
            problems_error(rows->problems, rows->file, rows->line,
                           "unknown symbol `%.*s` at x = %zu; %s", size, at, x, legend->help);
        else
            problems_error(rows->problems, rows->file, rows->line,
                           "unknown byte 0x%02x at x = %zu; %s", (uint8_t)*at, x, legend->help);
        return false;
    }
    return true;
}

static bool read_row(const Rows *rows, const Legend *legend, Map *map, int32_t y)
{
    if (!check_symbols(rows, legend))
        return false;
    if (rows->length != (size_t)map->width) {
        problems_error(rows->problems, rows->file, rows->line,
                       "this row has %zu cells, but the map is %d wide", rows->length, map->width);
        return false;
    }
    for (int32_t x = 0; x < map->width; x++) {
        const Symbol *symbol = &legend->symbols[(uint8_t)rows->row[x]];
        map->terrain[y * map->width + x] = (uint8_t)symbol->terrain;
        if (!symbol->marks)
            continue;
        if (map->markers.count == SOURCE_MOST_MARKERS) {
            problems_error(rows->problems, rows->file, 0, "the map has more than %d markers",
                           SOURCE_MOST_MARKERS);
            return false;
        }
        Marker *marker = map_add_marker(map, symbol->marker, cell_at(x, y));
        marker->line = rows->line;
        marker->open = symbol->open;
    }
    return true;
}

/* `rows` stands before the first row, and holds exactly `height` of them. */
static Map *read_rows(Rows rows, const Legend *legend, int32_t width, int32_t height)
{
    Map *map = map_create(rows.file, width, height);
    bool fine = true;
    for (int32_t y = 0; rows_next(&rows); y++)
        fine &= read_row(&rows, legend, map, y);
    if (fine)
        return map;
    map_destroy(map);
    return NULL;
}

static size_t rows_left(Rows rows)
{
    size_t count = 0;
    while (rows_next(&rows))
        count++;
    return count;
}

Map *map_from_text(const char *text, const char *file, int first_line, Problems *problems)
{
    Rows rows = {.file = file, .problems = problems, .rest = text, .next_line = first_line};
    Rows first = rows;
    if (!rows_next(&first)) {
        problems_error(problems, file, first_line, "the map has no rows");
        return NULL;
    }
    if (!check_symbols(&first, &text_legend))
        return NULL;
    size_t height = rows_left(rows);
    if (first.length > GRID_MAX_SIDE || height > GRID_MAX_SIDE) {
        problems_error(problems, file, first.line,
                       "the map is %zu x %zu cells, but a side may be %d at most", first.length,
                       height, GRID_MAX_SIDE);
        return NULL;
    }
    return read_rows(rows, &text_legend, (int32_t)first.length, (int32_t)height);
}

static bool starts_with_word(const Rows *rows, const char *word)
{
    size_t length = strlen(word);
    return strncasecmp(rows->row, word, length) == 0 &&
           (rows->length == length || isblank((unsigned char)rows->row[length]));
}

static bool read_side(const Rows *rows, const char *word, int32_t *side)
{
    char *end;
    long value = strtol(rows->row + strlen(word), &end, 10);
    if (end != rows->row + rows->length || value < 1 || value > GRID_MAX_SIDE) {
        problems_error(rows->problems, rows->file, rows->line,
                       "`%s` must be a whole number from 1 to %d", word, GRID_MAX_SIDE);
        return false;
    }
    *side = (int32_t)value;
    return true;
}

static bool read_header(Rows *rows, int32_t *width, int32_t *height)
{
    while (rows_next(rows)) {
        const Lookalike *odd = encoding_find_lookalike(rows->row);
        if (odd) {
            problems_error(rows->problems, rows->file, rows->line, "this line has %s", odd->advice);
            return false;
        }
        if (starts_with_word(rows, "map") && *width && *height)
            return true;
        if (starts_with_word(rows, "width")) {
            if (!read_side(rows, "width", width))
                return false;
        } else if (starts_with_word(rows, "height")) {
            if (!read_side(rows, "height", height))
                return false;
        } else if (!starts_with_word(rows, "type")) {
            break;
        }
    }
    problems_error(rows->problems, rows->file, rows->line,
                   "a Moving AI map starts with the lines `type octile`, `height N`, `width N` and "
                   "`map`; a text map's name ends in .txt");
    return false;
}

Map *map_from_moving_ai(const char *text, const char *file, Problems *problems)
{
    Rows rows = {.file = file, .problems = problems, .rest = text, .next_line = 1};
    int32_t width = 0;
    int32_t height = 0;
    if (!read_header(&rows, &width, &height))
        return NULL;
    size_t found = rows_left(rows);
    if (found != (size_t)height) {
        problems_error(problems, file, rows.line, "`height` is %d, but %zu rows follow", height,
                       found);
        return NULL;
    }
    return read_rows(rows, &moving_ai_legend, width, height);
}
