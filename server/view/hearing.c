/* Who hears each of a tick's sounds. */
#include <stdlib.h>

#include "view/internal.h"

static void add(Hearing *hearing, CharacterId listener, Heard heard)
{
    table_get(&hearing->last_by_character, listener, &heard.before);
    ARRAY_PUSH(hearing->heard, heard);
    table_put(&hearing->last_by_character, listener, hearing->heard.count);
}

static void spread(Hearing *hearing, const World *world, const Event *sound)
{
    const Entity *maker = NULL;
    Fix range = knowledge_sound_range(world, sound, &maker);
    if (range == 0)
        return;
    ranging_begin(&hearing->ranging, world->nav, MOVER_DOOR_OPENER, cell_of(sound->at), range,
                  world->def->door_muffle_cells);
    SpaceQuery query = world_near(world, sound->at, range, SPACE_ROLE(ROLE_PLAYER));
    for (const Entity *body; (body = world_next(world, &query));) {
        Eye eye = knowledge_eye(world, body->part, NULL);
        if (maker && knowledge_sees(&eye, maker, false))
            continue;
        Fix walk = ranging_to(&hearing->ranging, cell_of(eye.viewpoint));
        if (walk <= range)
            add(hearing, body->part,
                (Heard){knowledge_sound(world, sound, walk), maker ? maker->wire_id : 0, 0});
    }
}

void hearing_gather(Hearing *hearing, const World *world)
{
    if (hearing->heard.count)
        table_clear(&hearing->last_by_character);
    hearing->heard.count = 0;
    for (uint32_t i = 0; i < world->events.count; i++)
        if (world->events.items[i].type == EVENT_SOUND)
            spread(hearing, world, &world->events.items[i]);
}

const Heard *hearing_next(const Hearing *hearing, CharacterId listener, const Heard *previous)
{
    uint32_t number = previous ? previous->before : 0;
    if (!previous)
        table_get(&hearing->last_by_character, listener, &number);
    return number ? &hearing->heard.items[number - 1] : NULL;
}

void hearing_free(Hearing *hearing)
{
    ranging_free(&hearing->ranging);
    table_free(&hearing->last_by_character);
    free(hearing->heard.items);
}
