#include "support/map_trial.h"

#include <stdlib.h>
#include <string.h>

int map_trial_setup(void **state)
{
    MapTrial *trial = NEW(MapTrial, 1);
    *state = trial;
    return test_folder_setup(&trial->folder);
}

int map_trial_teardown(void **state)
{
    MapTrial *trial = *state;
    int result = test_folder_teardown(&trial->folder);
    map_destroy(trial->map);
    free(trial->messages);
    text_free(&trial->picture);
    free(trial);
    return result;
}

void map_trial_write_bytes(MapTrial *trial, const char *name, const void *bytes, size_t size)
{
    char *path = test_write_file(trial->folder, name, "");
    FILE *file = fopen(path, "ab");
    free(path);
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void map_trial_write(MapTrial *trial, const char *name, const char *text)
{
    char *copy = memory_copy_text(text);
    for (char *at = copy; (at = strchr(at, '\''));)
        *at = '"';
    free(test_write_file(trial->folder, name, copy));
    free(copy);
}

Map *map_trial_open(MapTrial *trial, const char *name)
{
    Text path = {0};
    if (name[0] != '/')
        text_add(&path, "%s/", (const char *)trial->folder);
    text_add(&path, "%s", name);
    Problems problems = {0};
    map_destroy(trial->map);
    trial->map = map_load(text_get(&path), &trial->options, &trial->counts, &problems);
    text_free(&path);

    free(trial->messages);
    size_t size;
    FILE *out = open_memstream(&trial->messages, &size);
    problems_print(&problems, out);
    fclose(out);
    bool failed = problems.errors > 0;
    problems_free(&problems);
    assert_int_equal(failed, trial->map == NULL);
    return trial->map;
}

Map *map_trial_try(MapTrial *trial, const char *name, const char *text)
{
    map_trial_write(trial, name, text);
    return map_trial_open(trial, name);
}

Map *map_trial_load(MapTrial *trial, const char *name, const char *text)
{
    if (!map_trial_try(trial, name, text))
        fail_msg("%s", trial->messages);
    return trial->map;
}

const char *map_trial_picture(MapTrial *trial)
{
    const Map *map = trial->map;
    if (!map)
        return trial->messages;
    text_clear(&trial->picture);
    for (int32_t i = 0; i < map->width * map->height; i++)
        text_add(&trial->picture, "%s%c", i && i % map->width == 0 ? " " : "",
                 ".#~="[map->terrain[i]]);
    return text_get(&trial->picture);
}

uint32_t map_cells_cut_off(const Map *map)
{
    static const Cell sides[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    Grid grid = grid_create(map->width, map->height, map->terrain);
    ARRAY(Cell) reached = {0};
    uint32_t floor = 0;
    for (int32_t i = 0; i < map->width * map->height; i++) {
        if (map->terrain[i] == TERRAIN_FLOOR && floor++ == 0) {
            ARRAY_PUSH(reached, cell_at(i % map->width, i / map->width));
            grid.flags[i] = CELL_SOLID;
        }
    }
    for (uint32_t i = 0; i < reached.count; i++) {
        for (size_t side = 0; side < COUNT_OF(sides); side++) {
            Cell next =
                cell_at(reached.items[i].x + sides[side].x, reached.items[i].y + sides[side].y);
            if (grid_walkable(&grid, next)) {
                grid.flags[grid_index(&grid, next)] = CELL_SOLID;
                ARRAY_PUSH(reached, next);
            }
        }
    }
    free(reached.items);
    grid_destroy(&grid);
    return floor - reached.count;
}
