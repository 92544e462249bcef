#include "content/yaml/read.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "content/spelling.h"
#include "content/yaml/decimal.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define NAME_RULE "up to 48 letters, digits, _ and -, starting with a letter"

static int find_choice(const char *text, const char *const *choices)
{
    for (int i = 0; choices[i]; i++)
        if (strcmp(choices[i], text) == 0)
            return i;
    return -1;
}

static void report_choice(const char *wrong, const char *const *choices, const char *what,
                          const Yaml *where, Problems *problems)
{
    Unknown unknown = {.wrong = wrong};
    for (; *choices; choices++)
        unknown_offer(&unknown, *choices);
    unknown_report(&unknown, what, where, problems);
}

bool yaml_check_keys(const Yaml *map, const char *const *keys, Problems *problems)
{
    if (!yaml_is_map(map, problems))
        return false;
    uint32_t errors = problems->errors;
    for (uint32_t i = 0; i < map->count; i++)
        if (find_choice(map->items[i].key, keys) < 0)
            report_choice(map->items[i].key, keys, "key", &map->items[i], problems);
    return problems->errors == errors;
}

const Yaml *yaml_require(const Yaml *map, const char *key, Problems *problems)
{
    const Yaml *value = yaml_get(map, key);
    if (!value && yaml_is_map(map, problems))
        yaml_key_error(map, problems, "`%s` is missing here; add it", key);
    return value;
}

/* A limit as it was written: 0.01, not the 0.009995 that a Fix holds. */
static double as_written(Fix limit)
{
    int64_t thousandths = ((int64_t)limit * 1000 + (limit < 0 ? -FIX_HALF : FIX_HALF)) / FIX_ONE;
    return (double)thousandths / 1000;
}

bool yaml_number(const Yaml *value, Fix least, Fix most, Fix *out, Problems *problems)
{
    if (!value)
        return false;
    Decimal decimal;
    if (!decimal_read(value->text, FIX_ONE, &decimal))
        return yaml_mismatch(value, "a number such as 2, 2.5 or 30%", problems);
    if (decimal.scaled < least || decimal.scaled > most) {
        char wanted[96];
        snprintf(wanted, sizeof wanted, "from %g to %g%s", as_written(least), as_written(most),
                 least == 0 && most == FIX_ONE ? " (or 0% to 100%)" : "");
        return yaml_mismatch(value, wanted, problems);
    }
    *out = (Fix)decimal.scaled;
    return true;
}

bool yaml_whole(const Yaml *value, int64_t least, int64_t most, int64_t *out, Problems *problems)
{
    if (!value)
        return false;
    Decimal decimal;
    /* Past 12 digits a Decimal may have saturated. */
    if (!decimal_read(value->text, 1, &decimal) || !decimal.whole || decimal.percent ||
        decimal.scaled < least || decimal.scaled > most || llabs(decimal.scaled) > 1000000000000) {
        char wanted[96];
        snprintf(wanted, sizeof wanted, "a whole number from %" PRId64 " to %" PRId64, least, most);
        return yaml_mismatch(value, wanted, problems);
    }
    *out = decimal.scaled;
    return true;
}

bool yaml_seed(const Yaml *value, uint64_t *out, Problems *problems)
{
    if (!value)
        return false;
    errno = 0;
    uint64_t seed = strtoull(value->text, NULL, 10);
    if (errno || !*value->text || value->text[strspn(value->text, "0123456789")])
        return yaml_mismatch(value, "a whole number from 0 to 18446744073709551615", problems);
    *out = seed;
    return true;
}

bool yaml_flag(const Yaml *value, bool *out, Problems *problems)
{
    static const char *const spellings[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    if (!value)
        return false;
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (strcasecmp(value->text, spellings[i]) == 0) {
            *out = i % 2;
            return true;
        }
    }
    return yaml_mismatch(value, "true or false", problems);
}

bool yaml_text(const Yaml *value, const char **out, Problems *problems)
{
    if (!value)
        return false;
    if (value->type != YAML_SCALAR)
        return yaml_mismatch(value, "text", problems);
    *out = value->text;
    return true;
}

static bool is_name(const char *text)
{
    size_t length = strspn(text, LETTERS "0123456789_-");
    return strspn(text, LETTERS) > 0 && !text[length] && length <= YAML_LONGEST_NAME;
}

bool yaml_name(const Yaml *value, const char **out, Problems *problems)
{
    if (!value)
        return false;
    if (!is_name(value->text))
        return yaml_mismatch(value, "a name (" NAME_RULE ")", problems);
    *out = value->text;
    return true;
}

bool yaml_key_is_name(const Yaml *value, Problems *problems)
{
    if (!is_name(value->key))
        yaml_key_error(value, problems, "`%.60s` cannot be a name; use " NAME_RULE, value->key);
    return is_name(value->key);
}

bool yaml_choice(const Yaml *value, const char *const *choices, int *out, Problems *problems)
{
    const char *text = "";
    if (!yaml_text(value, &text, problems))
        return false;
    int found = find_choice(text, choices);
    if (found >= 0) {
        *out = found;
        return true;
    }
    char what[96];
    snprintf(what, sizeof what, "`%.80s` value", value->key);
    report_choice(text, choices, what, value, problems);
    return false;
}

bool yaml_cell(const Yaml *value, int32_t width, int32_t height, Cell *out, Problems *problems)
{
    if (!value)
        return false;
    if (value->type != YAML_LIST)
        return yaml_mismatch(value, "a cell, written [x, y]", problems);
    Decimal x;
    Decimal y;
    if (value->count != 2 || !decimal_read(value->items[0].text, 1, &x) ||
        !decimal_read(value->items[1].text, 1, &y) || !x.whole || !y.whole) {
        yaml_error(value, problems, "a cell of `%s` must be two whole numbers, written [x, y]",
                   value->key);
        return false;
    }
    if (x.scaled < 0 || x.scaled >= width || y.scaled < 0 || y.scaled >= height) {
        yaml_error(value, problems,
                   "cell [%.20s, %.20s] is off the map, which runs from [0, 0] to [%d, %d]",
                   value->items[0].text, value->items[1].text, width - 1, height - 1);
        return false;
    }
    *out = cell_at((int32_t)x.scaled, (int32_t)y.scaled);
    return true;
}

const char *const compass_points[] = {
    "east", "south_east", "south", "south_west", "west", "north_west", "north", "north_east", NULL};

bool yaml_facing(const Yaml *value, Angle *out, Problems *problems)
{
    Decimal decimal;
    if (value && decimal_read(value->text, 1, &decimal)) {
        Fix degrees = 0;
        if (!yaml_number(value, FIX(-360), FIX(360), &degrees, problems))
            return false;
        *out = angle_from_degrees(degrees);
        return true;
    }
    int point = 0;
    if (!yaml_choice(value, compass_points, &point, problems))
        return false;
    *out = (Angle)(point * (ANGLE_QUARTER / 2));
    return true;
}

/* In double quotes a backslash starts an escape, so "maps\town.tmx" holds a tab. */
static bool holds_escape(const char *path)
{
    for (const char *at = path; *at; at++)
        if ((uint8_t)*at < ' ')
            return true;
    return strstr(path, "\xc2\x85") || strstr(path, "\u2028") || strstr(path, "\u2029");
}

static const char *fault_of_path(const Yaml *value)
{
    if (spelling_is_windows_root(value->text))
        return "names a Windows drive or share; give the path on this machine";
    if (strncmp(value->text, "~/", 2) == 0 || strncmp(value->text, "~\\", 2) == 0)
        return "starts with `~`, which only a shell understands; write the home folder out";
    if (value->line && holds_escape(value->text))
        return "has a backslash in double quotes, which starts an escape; write the path with /";
    return NULL;
}

bool yaml_path(const Yaml *value, Arena *arena, const char **out, Problems *problems)
{
    if (!value)
        return false;
    if (!*value->text)
        return yaml_mismatch(value, "a path", problems);
    if (fault_of_path(value)) {
        yaml_error(value, problems, "`%.80s` %s", value->key, fault_of_path(value));
        return false;
    }
    char *path = arena_copy_text(arena, value->text);
    if (value->line)
        spelling_turn_backslashes(path);
    const char *slash = value->line && *path != '/' ? strrchr(value->file, '/') : NULL;
    int folder_length = slash ? (int)(slash - value->file) + 1 : 0;
    *out = arena_format(arena, "%.*s%s", folder_length, value->file, path);
    return true;
}
