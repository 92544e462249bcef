/* objectives.c: a world's rules, held against its map. */
#include <string.h>

#include "content/library.h"

static void check_name(Library *library, const Map *map, const Mention *mention, const char *world)
{
    Suggestion suggestion = {.wrong = mention->text};
    for (uint32_t i = 0; i < map->markers.count; i++) {
        if (strcmp(map->markers.items[i].name, mention->text) == 0)
            return;
        suggestion_offer(&suggestion, map->markers.items[i].name);
    }
    const char *advice = suggestion.best && *suggestion.best
                             ? arena_format(&library->arena, "did you mean `%s`?", suggestion.best)
                             : "give a zone, door, prop or container that name";
    problems_error(library->problems, mention->file, mention->line,
                   "nothing on the map of the world `%s` is named `%s`; %s", world, mention->text,
                   advice);
}

/* The director has every default, and a brain's settings keep theirs. */
static const Kind *make_director(Library *library, const Brain *brain)
{
    Fix *numbers = ARENA_NEW(&library->arena, Fix, KIND_NUMBER_COUNT + brain->setting_count);
    for (KindNumber number = 0; number < KIND_NUMBER_COUNT; number++)
        numbers[number] = kind_number_info(number)->usual;
    for (uint32_t i = 0; i < brain->setting_count; i++)
        numbers[KIND_NUMBER_COUNT + i] = brain->settings[i].usual;
    numbers[KIND_SIGHT_CELLS] = FIX(2 * GRID_MAX_SIDE); /* So that a `pick` covers the map. */
    Kind kind = {.name = "world", .role = ROLE_PROP, .brain = brain, .numbers = numbers};
    return arena_copy(&library->arena, &kind, 1, sizeof kind);
}

void objectives_read(Library *library, const Yaml *name, WorldDef *world)
{
    uint16_t at = shelf_read(&library->brains, name, library->problems);
    if (at == NO_ID)
        return;
    const Definition *definition = library->brains.all.items[at];
    if (definition->only_a_part)
        yaml_error(name, library->problems,
                   "`%s` has no `states`, so it can only be included; give it at least one",
                   name->text);
    const Brain *brain = definition->made.brain;
    if (!brain)
        return;
    for (uint32_t i = 0; i < definition->mention_count; i++) {
        const Mention *mention = &definition->mentions[i];
        if (mention->type == MENTION_NAME && world->map)
            check_name(library, world->map, mention, world->name);
        else if (mention->type == MENTION_BODY)
            problems_error(library->problems, mention->file, mention->line,
                           "`%s` needs a body, and the rules of the world `%s` have none",
                           mention->text, world->name);
    }
    world->rules = make_director(library, brain);
}
