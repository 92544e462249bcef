#include "base/digest.h"
#include "support/map_trial.h"

static uint32_t count_of(const Map *map, Terrain terrain)
{
    uint32_t count = 0;
    for (int32_t i = 0; i < map->width * map->height; i++)
        count += map->terrain[i] == terrain;
    return count;
}

static uint64_t hash_of(MapRecipe recipe)
{
    Map *map = map_generate(&recipe);
    uint64_t hash = digest_bytes(0, map->terrain, (size_t)map->width * (size_t)map->height);
    map_destroy(map);
    return hash;
}

static void any_recipe_gives_its_shares_and_stays_connected(void **state)
{
    (void)state;
    Rng rng = rng_stream(test_seed(1), 0);
    for (int i = 0; i < 360; i++) {
        MapRecipe recipe = {.seed = rng_next(&rng)};
        recipe.width = rng_between(&rng, 1, i < 144 ? 4 : 70);
        recipe.height = rng_between(&rng, 1, i < 72 ? 4 : 70);
        recipe.walls = i % 6 * FIX_HALF / 5;
        recipe.water = i / 6 % 6 * FIX_HALF / 5;
        Map *map = map_generate(&recipe);
        int64_t cells = (int64_t)recipe.width * recipe.height;
        int64_t water = cells * recipe.water / FIX_ONE;
        assert_int_equal(count_of(map, TERRAIN_WATER), water);
        /* One cell of floor is always left. */
        assert_int_equal(count_of(map, TERRAIN_WALL),
                         MIN(cells * recipe.walls / FIX_ONE, cells - water - 1));
        assert_int_equal(map_cells_cut_off(map), 0);
        map_destroy(map);
    }
}

static void obstacles_come_in_clumps(void **state)
{
    (void)state;
    Map *map = map_generate(&(MapRecipe){test_seed(1), 300, 300, FIX_ONE / 10, 0, 0});
    uint32_t pairs = 0;
    for (int32_t i = 1; i < 300 * 300; i++)
        pairs += map->terrain[i] == TERRAIN_WALL && map->terrain[i - 1] == TERRAIN_WALL;
    /* Scattered one by one, a tenth would have a wall to the west; in one mass, nearly all. */
    assert_in_range(pairs * 100 / count_of(map, TERRAIN_WALL), 50, 80);
    map_destroy(map);
}

static void a_seed_gives_the_same_map_on_every_compiler(void **state)
{
    (void)state;
    MapRecipe recipe = {7, 200, 150, FIX_ONE / 10, FIX_ONE / 20, 0};
    assert_int_equal(hash_of(recipe), 0xf0affecc5e47d629U);
    recipe.seed++;
    assert_int_not_equal(hash_of(recipe), 0xf0affecc5e47d629U);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MAP_TEST(any_recipe_gives_its_shares_and_stays_connected),
        MAP_TEST(obstacles_come_in_clumps),
        MAP_TEST(a_seed_gives_the_same_map_on_every_compiler),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
