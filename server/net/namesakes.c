/* Keeps a newcomer from taking a name that looks like another's in the same world. */
#include "access/likeness.h"
#include "net/internal.h"

static uint64_t likeness_of_character(const NetWorld *world, CharacterId id)
{
    const char *name = world->state->characters.items[id].name;
    return likeness_of(name, strlen(name));
}

void namesakes_index(NetWorld *world)
{
    table_clear(&world->character_by_likeness);
    for (CharacterId id = 0; id < world->state->characters.count; id++)
        table_put(&world->character_by_likeness, likeness_of_character(world, id), id);
}

void namesakes_note(NetWorld *world, CharacterId character)
{
    /* Guests leave their rows behind. */
    if (world->character_by_likeness.count > 2 * world->state->characters.count)
        namesakes_index(world);
    table_put(&world->character_by_likeness, likeness_of_character(world, character), character);
}

CloseReason namesakes_judge(const NetWorld *world, const Session *session)
{
    if (world_character_named(world->state, session->name) != NO_CHARACTER)
        return CLOSE_NONE;
    CharacterId other = NO_CHARACTER;
    if (table_get(&world->character_by_likeness, session->likeness, &other) &&
        likeness_of_character(world, other) == session->likeness)
        return CLOSE_NAME_TAKEN;
    /* The step may yet turn that other hello away. */
    for (uint32_t i = 0; i < world->tickets.count; i++)
        if (world->tickets.items[i].likeness == session->likeness &&
            !entry_same_name(world->tickets.items[i].name, session->name))
            return CLOSE_NOT_READY;
    return CLOSE_NONE;
}
