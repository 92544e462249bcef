#include "support/yard.h"

#include <stdlib.h>

#include "base/text.h"
#include "support/test.h"

static void write_config(const char *folder, int plain_side)
{
    static const struct {
        int x, y;
        char mark;
    } marks[] = {{10, 9, 'H'},  {11, 10, '+'}, {10, 11, '~'},
                 {11, 11, '='}, {12, 11, '#'}, {16, 14, 'm'}};
    Text world = {0};
    text_add(&world, "player_spawns: [[10, 10]]\nrespawn_seconds: 0\nmap: |\n");
    for (int y = 0; y < 40; y++) {
        char row[101] = "";
        for (int x = 0; x < 100; x++)
            row[x] = '.';
        for (size_t i = 0; i < COUNT_OF(marks); i++)
            if (marks[i].y == y)
                row[marks[i].x] = marks[i].mark;
        text_add(&world, "  %s\n", row);
    }
    free(test_write_file(folder, "worlds/yard.yaml", text_get(&world)));
    text_clear(&world);
    text_add(&world, "generate: {width: %d, height: %d}\n", plain_side, plain_side);
    free(test_write_file(folder, "worlds/plain.yaml", text_get(&world)));
    text_free(&world);
}

void yard_open(Yard *yard, const char *const *overrides)
{
    assert_int_equal(test_folder_setup(&yard->folder), 0);
    write_config(yard->folder, yard->plain_side ? yard->plain_side : 64);
    if (yard->text)
        free(test_write_file(yard->folder, "worlds/yard.yaml", yard->text));
    char *path = test_write_file(yard->folder, "gloam.yaml",
                                 "content: shipped\nworlds: [yard, plain]\nlisten: 127.0.0.1:0\n");
    Override given[8];
    size_t count = 0;
    for (; overrides && overrides[2 * count] && count < COUNT_OF(given); count++)
        given[count] = (Override){overrides[2 * count], overrides[2 * count + 1], "the test"};
    Problems problems = {0};
    yard->content = content_load(
        &(ContentOptions){.path = path, .overrides = given, .override_count = count}, &problems);
    problems_print(&problems, stderr);
    problems_free(&problems);
    free(path);
    if (!yard->content)
        abort();

    Defs *defs = yard->content->defs;
    WorldDef *def = &yard->content->worlds.items[0];
    PropDef *props = ARENA_NEW(&defs->arena, PropDef, def->prop_count + 1);
    for (uint32_t i = 0; i < def->prop_count; i++)
        props[i] = def->props[i];
    if (!yard->text)
        props[def->prop_count++] =
            (PropDef){.kind = defs_find_kind(defs, "crate"), .cell = {14, 14}};
    def->props = props;
    for (size_t i = 0; i < COUNT_OF(yard->games); i++)
        yard->games[i] = game_create(defs, &yard->content->worlds.items[i], 1 + i, 0);
    yard->world = game_world(yard->games[0]);
}

void yard_close(Yard *yard)
{
    for (size_t i = 0; i < COUNT_OF(yard->games); i++)
        game_destroy(yard->games[i]);
    content_destroy(yard->content);
    free(yard->commands.items);
    if (yard->folder)
        test_folder_teardown(&yard->folder);
    *yard = (Yard){0};
}

void yard_queue(Yard *yard, Command command)
{
    ARRAY_PUSH(yard->commands, command);
}

void yard_queue_spawn(Yard *yard, const char *kind, int x, int y)
{
    Command spawn = {.type = COMMAND_SPAWN};
    spawn.spawn.kind = defs_find_kind(yard->content->defs, kind);
    spawn.spawn.at = cell_at(x, y);
    yard_queue(yard, spawn);
}

void yard_step(Yard *yard, const Command *commands, size_t count)
{
    Command *all = NEW(Command, count + yard->commands.count);
    for (size_t i = 0; i < count + yard->commands.count; i++)
        all[i] = i < count ? commands[i] : yard->commands.items[i - count];
    game_step(yard->games[0], all, count + yard->commands.count);
    yard->commands.count = 0;
    free(all);
}

Entity *yard_find(const Yard *yard, const char *kind, Role role)
{
    KindId wanted = defs_find_kind(yard->content->defs, kind);
    for (uint32_t slot = 0; slot < yard->world->slots_used; slot++) {
        Entity *entity = &yard->world->entities[slot];
        if (entity->id && entity->kind == wanted && entity->role == role)
            return entity;
    }
    return NULL;
}

Character *yard_character(const Yard *yard, const char *name)
{
    CharacterId id = world_character_named(yard->world, name);
    assert_int_not_equal(id, NO_CHARACTER);
    return &yard->world->characters.items[id];
}
