/* copies.c: a world that is served several times over. */
#include <string.h>

#include "content/library.h"

enum { MOST_WORLDS = 4096 };

/* Each copy has its own chance, and the first has that of the world without copies. */
static WorldDef make_copy(Library *library, const WorldDef *world, uint32_t number)
{
    WorldDef copy = *world;
    copy.name = arena_format(&library->arena, "%s-%u", world->name, number);
    copy.copy_of = world->name;
    copy.copy = number;
    copy.stored_as = number == 1 ? world->name : copy.name;
    copy.seed += number - 1;
    return copy;
}

void copies_add(Library *library, const Definition *definition, const WorldDef *world)
{
    Content *content = library->content;
    Yaml place = definition_place(definition);
    if (content->worlds.count + MAX(world->copies, 1) > MOST_WORLDS) {
        yaml_error(&place, library->problems,
                   "with `%s` there are more than %d worlds, counting each of their `copies`",
                   world->name, MOST_WORLDS);
        return;
    }
    if (!world->copies)
        ARRAY_PUSH(content->worlds, *world);
    for (uint32_t number = 1; number <= world->copies; number++) {
        WorldDef copy = make_copy(library, world, number);
        /* Even one that is not served may be stored. */
        if (shelf_find(&library->worlds, copy.name) != NO_ID)
            yaml_error(&place, library->problems,
                       "copy %u of `%s` is named `%s`, and so is another world; rename one of them",
                       number, world->name, copy.name);
        ARRAY_PUSH(content->worlds, copy);
    }
}

const char *copies_origin(const Library *library, const char *name)
{
    for (uint32_t i = 0; i < library->content->worlds.count; i++)
        if (strcmp(library->content->worlds.items[i].name, name) == 0)
            return library->content->worlds.items[i].copy_of;
    return NULL;
}
