/* Maps of every format. The first part of an input is the map, and the others are its tilesets and
 * templates, a `world.yaml` with its terrain, and Moving AI queries in `paths.scen`. What loads has
 * its ways searched, and is made into a world and played. */
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

#include "fuzz/support/editor.h"
#include "fuzz/support/stock.h"
#include "fuzz/support/trial.h"
#include "harness/path_check.h"
#include "harness/picture/plan.h"

enum { MOST_CELLS = 300 * 300, TICKS = 4 };

static void check_markers(const Map *map, const Grid *grid)
{
    for (uint32_t i = 0; i < map->markers.count; i++) {
        const Marker *marker = &map->markers.items[i];
        FUZZ_CHECK(grid_contains(grid, marker->cell));
        FUZZ_CHECK(grid_contains(grid, marker->low) && grid_contains(grid, marker->high));
        FUZZ_CHECK(marker->low.x <= marker->high.x && marker->low.y <= marker->high.y);
        FUZZ_CHECK(marker->route == NO_MARKER || marker->route < map->markers.count);
        FUZZ_CHECK(marker->alert_route == NO_MARKER || marker->alert_route < map->markers.count);
        for (uint32_t k = 0; k < marker->point_count; k++)
            FUZZ_CHECK(grid_contains(grid, marker->points[k]));
    }
}

static void check_ways(const Map *map)
{
    Grid grid = grid_create(map->width, map->height, map->terrain);
    check_markers(map, &grid);
    Nav *nav = nav_create(&grid, 0);
    Rng rng = rng_stream(1, 0);
    for (int i = 0; i < 8; i++) {
        Cell ends[2];
        for (int k = 0; k < 2; k++) {
            ends[k].x = (int16_t)rng_between(&rng, 0, map->width - 1);
            ends[k].y = (int16_t)rng_between(&rng, 0, map->height - 1);
        }
        NavPath path;
        FUZZ_CHECK(nav_find_now(nav, MOVER_WALKER, ends[0], ends[1], &path, NULL) ==
                   nav_reachable(nav, MOVER_WALKER, ends[1], ends[0]));
    }
    nav_destroy(nav);
    grid_destroy(&grid);

    Problems problems = {0};
    if (access(DISK_ROOT "paths.scen", F_OK) == 0)
        stock_check_problems(
            &problems, path_check_run(map, DISK_ROOT "paths.scen", &(PathCheck){0}, &problems));
}

/* It takes the map over. */
static void make_world(Map *map)
{
    Problems problems = {0};
    Content *content =
        content_load(&(ContentOptions){DISK_ROOT "config", .skip_worlds = true}, &problems);
    WorldDef world = world_def_defaults();
    world.name = "map";
    bool built = content && content_build_world(content, NULL, map, &world, &problems);
    stock_check_problems(&problems, built);
    if (built && trial_is_small(content->defs, &world)) {
        plan_draw_text(content->defs, &world, trial_sink());
        plan_draw_svg(content->defs, &world, trial_sink());
        trial_play(content, &world, TICKS);
    }
    if (!content)
        map_destroy(map);
    content_destroy(content);
}

static void run(const uint8_t *bytes, size_t size)
{
    const char *path = stock_mount((FuzzBytes){bytes, size});
    Problems problems = {0};
    Arena arena = {0};
    const Yaml *world = access(DISK_ROOT "world.yaml", F_OK) == 0
                            ? yaml_load(DISK_ROOT "world.yaml", &arena, &problems)
                            : NULL;
    Map *map =
        problems.errors ? NULL : content_load_map(path ? path : "none.tmx", world, &problems);
    stock_check_problems(&problems, map);
    bool is_small = map && map->width * map->height <= MOST_CELLS;
    if (is_small)
        check_ways(map);
    /* A world costs ten times what its map does. */
    if (is_small && size % 4 == 0)
        make_world(map);
    else
        map_destroy(map);
    arena_free(&arena);
    disk_unmount();
}

static Text pack_tiles(const char *compression)
{
    static const uint8_t tiles[] = {1, 0, 0, 0, 2, 0, 0, 128, 3, 0, 0, 0, 1, 0, 0, 0};
    uint8_t packed[128];
    z_stream stream = {.next_in = (uint8_t *)tiles, .avail_in = sizeof tiles};
    size_t size = sizeof tiles;
    memcpy(packed, tiles, size);
    if (strcmp(compression, "zstd") == 0) {
        size = ZSTD_compress(packed, sizeof packed, tiles, sizeof tiles, 1);
    } else if (*compression) {
        stream.next_out = packed;
        stream.avail_out = sizeof packed;
        deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + (*compression == 'g' ? 16 : 0), 1, 0);
        FUZZ_CHECK(deflate(&stream, Z_FINISH) == Z_STREAM_END);
        size = stream.total_out;
        deflateEnd(&stream);
    }
    char digits[2 * sizeof packed];
    Text text = {0};
    text_add(
        &text, "%s",
        sodium_bin2base64(digits, sizeof digits, packed, size, sodium_base64_VARIANT_ORIGINAL));
    return text;
}

static void offer_seeds(const FuzzSeeds *seeds)
{
    static const char *const compressions[] = {"", "zlib", "gzip", "zstd"};
    Text input = {0};
    for (size_t i = 0; i < COUNT_OF(compressions); i++) {
        Text tiles = pack_tiles(compressions[i]);
        text_add(&input,
                 "packed.tmx\n<map orientation='orthogonal' width='2' height='2' tilewidth='8' "
                 "tileheight='8'>\n<tileset firstgid='1' name='a' tilecount='3'>\n"
                 "<tile id='1' type='wall'/>\n</tileset>\n<layer name='b' width='2' height='2'>\n"
                 "<data encoding='base64' compression='%s'>\n%s\n</data>\n</layer>\n</map>\n",
                 compressions[i], text_get(&tiles));
        fuzz_seed(seeds, "packed tiles", input.bytes, input.length);
        text_clear(&input);
        text_free(&tiles);
    }
    stock_add_shipped(&input, "config/maps/starter.tmx");
    fuzz_seed(seeds, "config/maps/starter.tmx", input.bytes, input.length);
    text_free(&input);
}

static void seed(const FuzzSeeds *seeds)
{
    stock_offer_seeds(seeds, offer_seeds);
}

static void start(void)
{
    editor_start(false);
}

const FuzzTarget fuzz_map = {start, seed, run, .max_bytes = 8192};
