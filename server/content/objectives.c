/* objectives.c: what brains mention, held against the game, and a world's rules against its map. */
#include <string.h>

#include "content/library.h"
#include "content/spelling.h"

static bool fits(MarkerClass type, Meaning means)
{
    if (means == MEANS_DOOR || means == MEANS_ZONE)
        return type == (means == MEANS_DOOR ? MARKER_DOOR : MARKER_ZONE);
    if (type == MARKER_CONTAINER)
        return means != MEANS_USABLE;
    return means == MEANS_ANY || type == MARKER_DOOR || type == MARKER_HIDING_PLACE ||
           type == MARKER_PROP || type == MARKER_CAMPFIRE;
}

static const char *wanted(Meaning means)
{
    if (means == MEANS_DOOR || means == MEANS_ZONE)
        return means == MEANS_DOOR ? "door" : "zone";
    if (means == MEANS_USABLE)
        return "door, prop or hiding place";
    return means == MEANS_THING ? "door, prop or container" : "zone, door, prop or container";
}

static void check_name(Library *library, const Map *map, const Mention *mention, const char *world)
{
    Suggestion suggestion = {.wrong = mention->text};
    const Marker *misfit = NULL;
    for (uint32_t i = 0; i < map->markers.count; i++) {
        const Marker *marker = &map->markers.items[i];
        bool same = strcmp(marker->name, mention->text) == 0;
        if (!fits(marker->type, mention->means))
            misfit = same ? marker : misfit;
        else if (same)
            return;
        else
            suggestion_offer(&suggestion, marker->name);
    }
    const char *advice =
        suggestion.best && *suggestion.best
            ? arena_format(&library->arena, "did you mean `%s`?", suggestion.best)
            : arena_format(&library->arena, "give a %s that name", wanted(mention->means));
    if (misfit)
        problems_error(library->problems, mention->file, mention->line,
                       "in the world `%s`, `%s` is a %s, and a %s is needed here; %s", world,
                       mention->text, marker_class_name(misfit->type), wanted(mention->means),
                       advice);
    else
        problems_error(library->problems, mention->file, mention->line,
                       "nothing on the map of the world `%s` is named `%s`; %s", world,
                       mention->text, advice);
}

/* Each `{SCOPE.name}` in the text must be among `flags`. */
static void check_fields(Library *library, const Mention *mention, const char *scope,
                         const Names *flags)
{
    const char *start = arena_format(&library->arena, "{%s.", scope);
    for (const char *at = mention->text; (at = strstr(at, start));) {
        at += strlen(start);
        const char *name = arena_format(&library->arena, "%.*s", (int)strcspn(at, "}"), at);
        if (!strchr(at, '}') || names_find(flags, name) != NO_ID)
            continue;
        Suggestion suggestion = {.wrong = name};
        for (uint32_t i = 0; i < flags->count; i++)
            suggestion_offer(&suggestion, flags->items[i]);
        problems_error(
            library->problems, mention->file, mention->line, "`%s%s}` names no flag; %s", start,
            name,
            suggestion.best
                ? arena_format(&library->arena, "did you mean `%s%s}`?", start, suggestion.best)
                : arena_format(&library->arena, "declare it under `%s.flags`", scope));
    }
}

void objectives_check_brains(Library *library)
{
    for (uint32_t i = 0; i < library->brains.all.count; i++) {
        const Definition *brain = library->brains.all.items[i];
        for (uint32_t j = 0; j < brain->mention_count; j++) {
            const Mention *mention = &brain->mentions[j];
            if (mention->type == MENTION_TEXT) {
                check_fields(library, mention, "world", &library->defs->flags);
                check_fields(library, mention, "player", &library->defs->player_flags);
            } else if (mention->means == MEANS_SPAWNED) {
                population_is_creature(library, mention->id,
                                       &(Yaml){.file = mention->file, .line = mention->line});
            }
        }
    }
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

static void note_other_case(Library *library, const Map *map, const Mention *mention)
{
    const char *alike = NULL;
    for (uint32_t i = 0; i < map->markers.count; i++) {
        const char *name = map->markers.items[i].name;
        if (strcmp(name, mention->text) == 0)
            return;
        alike = spelling_alike(name, mention->text) ? name : alike;
    }
    if (alike)
        problems_note(library->problems, mention->file, mention->line,
                      "`%s` does not match `%s` in %s, since letter case matters", mention->text,
                      alike, map->source);
}

static bool runs_a_creature(const Defs *defs, const Brain *brain)
{
    for (uint32_t i = 0; brain && i < defs->kinds.count; i++)
        if (defs->kinds.items[i].brain == brain)
            return true;
    return false;
}

/* A creature's brain serves many worlds, so a name that one map lacks is no mistake. */
static void note_near_names(Library *library, const Map *map)
{
    for (uint32_t i = 0; map && i < library->brains.all.count; i++) {
        const Definition *brain = library->brains.all.items[i];
        for (uint32_t j = 0; j < brain->mention_count; j++)
            if (brain->mentions[j].type == MENTION_NAME &&
                runs_a_creature(library->defs, brain->made.brain))
                note_other_case(library, map, &brain->mentions[j]);
    }
}

void objectives_read(Library *library, const Yaml *name, WorldDef *world)
{
    note_near_names(library, world->map);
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
