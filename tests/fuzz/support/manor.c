#include "fuzz/support/manor.h"

#include "fuzz/support/stock.h"

void manor_add(Text *input, const char *more)
{
    stock_add_part(input, "config/worlds/small.yaml", more);
    text_add(input, "%s",
             "max_corpses: 40\n"
             "max_players: 8\n"
             "replace_seconds: 1\n"
             "respawn_seconds: 0.5\n"
             "day_seconds: 30\n"
             "objects:\n"
             "  - {class: door, name: Gate, at: [8, 3]}\n"
             "  - {class: door, name: Cellar, at: [16, 3], key: knife}\n"
             "  - {class: prop, name: Generator, kind: generator, at: [21, 1]}\n"
             "  - {class: container, at: [5, 1]}\n"
             "  - {class: zone, name: exit, at: [1, 8], to: [5, 10]}\n"
             "  - {class: zone, name: Garden, at: [9, 8], to: [15, 10]}\n"
             "map: |\n"
             "  ########################\n"
             "  #F......#..m....#......#\n"
             "  #..@....#.....?.#..H...#\n"
             "  #.......+.......+......#\n"
             "  #.H..m..#..==...#...m..#\n"
             "  #.......#.......#......#\n"
             "  ###/#######+########.###\n"
             "  ........................\n"
             "  ..?..#...~~~...#..#.....\n"
             "  .....#.........#..#..?..\n"
             "  ........=..#............\n");
}

Rabble manor_open(const char *more, uint64_t seed)
{
    Text input = {0};
    manor_add(&input, more);
    stock_mount((FuzzBytes){(const uint8_t *)input.bytes, input.length});
    Problems problems = {0};
    Content *content =
        content_load(&(ContentOptions){DISK_ROOT "config", .keep_capsule = true}, &problems);
    disk_unmount();
    text_free(&input);
    if (!content) {
        problems_print(&problems, stderr);
        FUZZ_FAIL("the manor does not load");
    }
    problems_free(&problems);
    const WorldDef *def = content->worlds.items;
    return (Rabble){content, def, game_create(content->defs, def, seed, 0),
                    .rng = rng_stream(seed, 1)};
}
