#include "admin/reads/survey.h"

#include <stdlib.h>
#include <string.h>

#include "ai/mind.h"

Surveyed survey_one(const Game *game, const Entity *entity, Arena *arena)
{
    const World *world = game_world(game);
    Surveyed copy = {.entity = *entity};
    if (entity->role == ROLE_PLAYER) {
        const Character *character = &world->characters.items[entity->part];
        copy.player.name = arena_copy_text(arena, character->name);
        copy.player.online = character->online;
    } else if (entity->role == ROLE_CORPSE) {
        copy.corpse.record = world->corpses.items[entity->part].record;
        copy.corpse.container = world->corpses.items[entity->part].container;
    } else if (entity->role == ROLE_DOOR) {
        copy.locked = world->doors.items[entity->part].locked;
    }
    return copy;
}

/* By state: whether it is the one asked for, or inside that. */
static const bool *wanted_states(Survey *survey, const Names *states)
{
    bool *wanted = ARENA_NEW(survey->arena, bool, states->count);
    size_t length = survey->state ? strlen(survey->state) : 0;
    for (uint32_t i = 0; i < states->count; i++) {
        const char *name = states->items[i];
        wanted[i] = !survey->state || (strncmp(name, survey->state, length) == 0 &&
                                       (!name[length] || name[length] == '.'));
        survey->state_exists |= wanted[i];
    }
    return wanted;
}

static void count_creature(Survey *survey, const Defs *defs, const Entity *creature)
{
    uint32_t **row = &survey->census[creature->kind];
    if (!*row)
        *row = ARENA_NEW(survey->arena, uint32_t, defs->states.count);
    (*row)[creature->state]++;
}

static bool in_box(const Survey *survey, Vec place)
{
    return place.x >= survey->low.x && place.x < survey->high.x && place.y >= survey->low.y &&
           place.y < survey->high.y;
}

static void find_slots(Survey *survey, const Game *game, Indexes found[ROLE_COUNT])
{
    const World *world = game_world(game);
    const bool *states = wanted_states(survey, &world->defs->states);
    KindId kind = survey->kind ? defs_find_kind(world->defs, survey->kind) : NO_ID;
    EntityId director = game_ai(game)->rules.director;
    for (uint32_t slot = 0; slot < world->slots_used; slot++) {
        const Entity *entity = &world->entities[slot];
        if (!entity->id || entity->id == director)
            continue;
        if (entity->role == ROLE_CREATURE) {
            count_creature(survey, world->defs, entity);
            if (!states[entity->state] || (survey->kind && entity->kind != kind))
                continue;
        }
        if (in_box(survey, entity->position))
            ARRAY_PUSH(found[entity->role], slot);
    }
}

/* Multiples of the golden ratio spread evenly, so those under a share are that share of any run of
 * slots, and a slot that is shown stays shown while the share changes little. */
static bool in_sample(uint32_t slot, uint32_t wanted, uint32_t total)
{
    return (uint64_t)(uint32_t)(slot * 2654435769U) * total < (uint64_t)wanted << 32;
}

static void copy_sample(Survey *survey, const Game *game, Role role, const Indexes *slots)
{
    uint32_t wanted = MIN(slots->count, survey->limit);
    Surveyed *list = survey->lists[role] = ARENA_NEW(survey->arena, Surveyed, wanted);
    uint32_t count = 0;
    /* The second pass makes up the few by which the sample falls short. */
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < slots->count && count < wanted; i++)
            if (in_sample(slots->items[i], wanted, slots->count) == (pass == 0))
                list[count++] =
                    survey_one(game, &game_world(game)->entities[slots->items[i]], survey->arena);
    survey->totals[role] = slots->count;
    survey->counts[role] = count;
}

void survey_take(const AdminWorld *served, void *into)
{
    Survey *survey = into;
    const World *world = game_world(served->game);
    survey->hour = world->hour;
    survey->daylight = world->daylight;
    survey->census = ARENA_NEW(survey->arena, uint32_t *, world->defs->kinds.count);
    Indexes found[ROLE_COUNT] = {{0}};
    find_slots(survey, served->game, found);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        copy_sample(survey, served->game, role, &found[role]);
        free(found[role].items);
    }
}
