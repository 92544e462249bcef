/* The linker sends the project's calls to the allocator through this file, which counts them. */
#include <stdlib.h>

#include "content/content.h"
#include "game/game.h"
#include "support/test.h"

static uint64_t allocations;

/* NOLINTBEGIN(bugprone-reserved-identifier): these are the names that --wrap uses. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size)
{
    allocations++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    allocations++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size)
{
    allocations++;
    return __real_realloc(block, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static uint32_t step(Game *game, uint32_t ticks)
{
    const World *world = game_world(game);
    uint32_t deaths = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        game_step(game, NULL, 0);
        for (uint32_t i = 0; i < world->events.count; i++)
            deaths += world->events.items[i].type == EVENT_DIED;
    }
    return deaths;
}

/* Hunts, deaths, rot and replacement all go on. The warm-up outlasts the first corpses. */
static void a_steady_step_allocates_nothing(void **state)
{
    (void)state;
    const Override overrides[] = {{"bench.creatures", "200", "test"},
                                  {"bench.size", "160", "test"}};
    char *path = content_shipped_path("bench.yaml");
    Problems problems = {0};
    Content *content = content_load(
        &(ContentOptions){.path = path, .overrides = overrides, .override_count = 2}, &problems);
    assert_non_null(content);

    allocations = 0;
    Game *game = game_create(content->defs, &content->worlds.items[0], 1, 0);
    step(game, 2400);
    assert_true(allocations > 0);
    allocations = 0;
    assert_true(step(game, 600) > 0);
    assert_int_equal(allocations, 0);

    game_destroy(game);
    content_destroy(content);
    problems_free(&problems);
    free(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_steady_step_allocates_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
