#include "record/sound.h"

#include <stdlib.h>

#include "sim/entities.h"

Tickets tickets_create(uint32_t bound)
{
    return (Tickets){NEW(bool, bound), bound, 0};
}

bool tickets_take(Tickets *tickets, uint32_t number)
{
    if (number >= tickets->bound || tickets->taken[number])
        return false;
    tickets->taken[number] = true;
    tickets->count++;
    return true;
}

bool tickets_close(Tickets *tickets)
{
    free(tickets->taken);
    return tickets->count == tickets->bound;
}

static void check_items(Codec *codec, const Holding *items, uint32_t count, const Defs *defs)
{
    for (uint32_t i = 0; i < count; i++)
        codec_require(codec, items[i].item < defs->items.count, "a stored item is unknown");
}

bool sound_saved(Codec *codec, const SavedWorld *saved, const Defs *defs, const World *old)
{
    for (uint32_t i = 0; i < saved->character_count; i++)
        check_items(codec, saved->characters[i].items, saved->characters[i].item_count, defs);
    for (uint32_t i = 0; i < saved->corpse_count; i++) {
        check_items(codec, saved->corpses[i].items, saved->corpses[i].item_count, defs);
        codec_require(codec, saved->corpses[i].kind < defs->kinds.count,
                      "a stored corpse's kind is unknown");
    }
    return codec_require(codec, !old || saved->character_count >= old->characters.count,
                         "a reload leaves out characters");
}

bool sound_commands(Codec *codec, const Commands *commands, const World *world)
{
    for (uint32_t i = 0; i < commands->count && !codec->failed; i++) {
        const Command *command = &commands->items[i];
        if (command->type == COMMAND_JOIN)
            codec_require(codec, command->join.name[0], "a player has no name");
        if (command->type != COMMAND_RESTORE)
            continue;
        sound_saved(codec, command->restore, world->defs, NULL);
        codec_require(codec, i == 0 && entities_have_room(world, command->restore->corpse_count),
                      "the stored world has no room");
    }
    return !codec->failed;
}
