/* overflow.c: puts by the stored corpses for which a world's entity pool has no room. */
#include <inttypes.h>
#include <string.h>

#include "store/shelves.h"

static void put_by(Archive *archive, const SavedCorpse *corpse)
{
    char field[24];
    snprintf(field, sizeof field, "%" PRIu64, corpse->record);
    Text *value = &archive->scratch;
    text_clear(value);
    record_write_corpse(archive->defs, corpse, json_object_get(archive->corpse_rests, field),
                        value);
    archive_shelve(archive, &archive->corpses,
                   (Shelved){field, text_get(value), strlen(field), value->length});
    json_object_del(archive->corpse_rests, field);
}

/* The oldest stay, since they rot first. So do containers, or the map would fill them afresh. */
void archive_limit_corpses(Archive *archive, Loaded *loaded, uint32_t most)
{
    SavedWorld *world = &loaded->world;
    archive->overflowed = world->corpse_count > most;
    if (!archive->overflowed)
        return;
    log_world(archive->log, LOG_WARNING, archive->world,
              "%u corpses are stored, but the entity pool has room for %u; the newest %u are kept, "
              "out of play, until a reload or a restart finds room for them",
              world->corpse_count, most, world->corpse_count - most);
    uint32_t containers = 0;
    for (uint32_t i = 0; i < world->corpse_count; i++)
        containers += world->corpses[i].container;
    containers = MIN(containers, most);
    uint32_t others = most - containers, kept = 0;
    SavedCorpse *corpses = (SavedCorpse *)world->corpses; /* They are in the arena of `loaded`. */
    for (uint32_t i = 0; i < world->corpse_count; i++) {
        uint32_t *room = corpses[i].container ? &containers : &others;
        if (*room) {
            --*room;
            corpses[kept++] = corpses[i];
        } else {
            put_by(archive, &corpses[i]);
        }
    }
    world->corpse_count = kept;
}
