#include "store/commit.h"

#include <stdlib.h>
#include <string.h>

#include "sim/items.h"
#include "sim/props.h"

void commit_destroy(Commit *commit)
{
    if (!commit)
        return;
    free(commit->characters.items);
    free(commit->character_ids.items);
    free(commit->corpses.items);
    free(commit->gone.items);
    free(commit->passes.items);
    free(commit->bookings.items);
    json_decref(commit->receipts);
    arena_free(&commit->arena);
    free(commit);
}

void backlog_free(Backlog *backlog)
{
    free(backlog->marks.items);
    free(backlog->characters.items);
    free(backlog->corpses.items);
    table_free(&backlog->corpse_by_record);
    free(backlog->gone.items);
    *backlog = (Backlog){0};
}

static CharacterMark *mark_of(Backlog *backlog, CharacterId id)
{
    while (backlog->marks.count <= id)
        ARRAY_PUSH(backlog->marks, (CharacterMark){0});
    return &backlog->marks.items[id];
}

static void note_character(Backlog *backlog, CharacterId id)
{
    CharacterMark *mark = mark_of(backlog, id);
    if (!mark->changed)
        ARRAY_PUSH(backlog->characters, id);
    mark->changed = true;
}

static void note_corpse(Backlog *backlog, const Change *change)
{
    if (table_get(&backlog->corpse_by_record, change->record, NULL))
        return;
    table_put(&backlog->corpse_by_record, change->record, backlog->corpses.count);
    ARRAY_PUSH(backlog->corpses, (ChangedCorpse){change->record, change->corpse});
}

static void note_corpse_gone(Backlog *backlog, const Change *change)
{
    uint32_t at;
    if (table_get(&backlog->corpse_by_record, change->record, &at)) {
        ChangedCorpse last = backlog->corpses.items[--backlog->corpses.count];
        backlog->corpses.items[at] = last;
        table_put(&backlog->corpse_by_record, last.record, at);
        table_remove(&backlog->corpse_by_record, change->record);
    }
    if (change->record < backlog->first_unsent)
        ARRAY_PUSH(backlog->gone, (GoneCorpse){change->record, change->rotted});
}

void backlog_note_step(Backlog *backlog, const World *world)
{
    for (uint32_t i = 0; i < world->changes.count; i++) {
        const Change *change = &world->changes.items[i];
        if (change->type == CHANGE_CHARACTER)
            note_character(backlog, change->character);
        else if (change->type == CHANGE_PROGRESS)
            backlog->progress = true;
        else if (change->type == CHANGE_CORPSE_GONE)
            note_corpse_gone(backlog, change);
        else if (world_find(world, change->corpse))
            note_corpse(backlog, change);
    }
}

static bool is_stored(const Character *character)
{
    return character->name[0] && !character->guest;
}

void backlog_note_vitals(Backlog *backlog, const World *world)
{
    for (uint32_t i = 0; i < world->present.count; i++) {
        CharacterId id = world->present.items[i];
        const Character *now = &world->characters.items[id];
        const CharacterMark *sent = mark_of(backlog, id);
        bool same = vec_equal(sent->position, now->walker.position) &&
                    sent->health == now->health && sent->stamina == now->walker.stamina &&
                    sent->hunger == now->hunger && sent->last_action == now->last_action;
        if (!same && is_stored(now))
            note_character(backlog, id);
    }
}

static const Holding *copy_items(Commit *commit, const World *world, uint32_t inventory,
                                 uint32_t *count)
{
    *count = 0;
    for (uint32_t at = inventory; at; at = items_next(world, at))
        (*count)++;
    Holding *holdings = ARENA_NEW(&commit->arena, Holding, *count);
    Holding *next = holdings;
    for (uint32_t at = inventory; at; at = items_next(world, at))
        *next++ = *items_at(world, at);
    return holdings;
}

/* Those that are 0 are left out. */
static const SavedFlag *copy_flags(Commit *commit, const Names *names, const Fix *values,
                                   uint32_t *count)
{
    SavedFlag *flags = ARENA_NEW(&commit->arena, SavedFlag, values ? names->count : 0);
    *count = 0;
    for (uint32_t i = 0; values && i < names->count; i++)
        if (values[i])
            flags[(*count)++] =
                (SavedFlag){arena_copy_text(&commit->arena, names->items[i]), values[i]};
    return flags;
}

static void add_progress(Commit *commit, const World *world)
{
    SavedProgress *progress = ARENA_NEW(&commit->arena, SavedProgress, 1);
    progress->flags = copy_flags(commit, &world->defs->flags, world->flags, &progress->flag_count);
    SavedLock *locks = ARENA_NEW(&commit->arena, SavedLock, world->doors.count);
    for (uint32_t i = 0; i < world->doors.count; i++) {
        const Door *door = &world->doors.items[i];
        if (door->locked != door->starts_locked)
            locks[progress->lock_count++] =
                (SavedLock){cell_of(world_find(world, door->entity)->position), door->locked};
    }
    progress->locks = locks;
    if (world->rules_state != NO_ID)
        progress->rules_state =
            arena_copy_text(&commit->arena, world->defs->states.items[world->rules_state]);
    progress->objective = arena_copy_text(&commit->arena, world->objective);
    commit->progress = progress;
}

static SavedCharacter copy_character(Commit *commit, const World *world, const Character *character)
{
    SavedCharacter saved = {.dead = character->dead,
                            .position = prop_way_out(world, character),
                            .health = character->health,
                            .stamina = character->walker.stamina,
                            .hunger = character->hunger,
                            .last_action = character->last_action};
    memcpy(saved.name, character->name, sizeof saved.name);
    memcpy(saved.secret_hash, character->secret_hash, sizeof saved.secret_hash);
    saved.items = copy_items(commit, world, character->items, &saved.item_count);
    saved.flags =
        copy_flags(commit, &world->defs->player_flags, character->flags, &saved.flag_count);
    return saved;
}

static void add_character(Commit *commit, Backlog *backlog, const World *world, CharacterId id)
{
    const Character *character = &world->characters.items[id];
    *mark_of(backlog, id) = (CharacterMark){.position = character->walker.position,
                                            .health = character->health,
                                            .stamina = character->walker.stamina,
                                            .hunger = character->hunger,
                                            .last_action = character->last_action};
    if (!is_stored(character))
        return;
    ARRAY_PUSH(commit->characters, copy_character(commit, world, character));
    ARRAY_PUSH(commit->character_ids, id);
}

static void add_corpse(Commit *commit, const World *world, EntityId id)
{
    const Entity *entity = world_find(world, id);
    if (!entity)
        return;
    const Corpse *corpse = &world->corpses.items[entity->part];
    SavedCorpse saved = {.record = corpse->record,
                         .kind = entity->kind,
                         .position = entity->position,
                         .facing = entity->facing,
                         .rots_at_ms = corpse->rots_at_ms,
                         .container = corpse->container};
    saved.items = copy_items(commit, world, entity->items, &saved.item_count);
    ARRAY_PUSH(commit->corpses, saved);
}

Commit *backlog_cut(Backlog *backlog, const World *world, bool whole)
{
    Commit *commit = NEW(Commit, 1);
    commit->whole = whole;
    commit->clock_ms = world_clock_ms(world);
    commit->next_record = backlog->first_unsent = world->next_record;

    if (whole || backlog->progress) {
        add_progress(commit, world);
        /* Else a crash could leave a player at the last round's exit, or behind a door since
         * locked. */
        backlog_note_vitals(backlog, world);
    }
    backlog->progress = false;

    uint32_t characters = whole ? world->characters.count : backlog->characters.count;
    for (uint32_t i = 0; i < characters; i++)
        add_character(commit, backlog, world, whole ? i : backlog->characters.items[i]);
    uint32_t corpses = whole ? world->corpses.count : backlog->corpses.count;
    for (uint32_t i = 0; i < corpses; i++)
        add_corpse(commit, world,
                   whole ? world->corpses.items[i].entity : backlog->corpses.items[i].entity);
    for (uint32_t i = 0; i < backlog->gone.count; i++)
        ARRAY_PUSH(commit->gone, backlog->gone.items[i]);

    /* One by one: clearing the table would cost as much as the largest backlog so far. */
    for (uint32_t i = 0; i < backlog->corpses.count; i++)
        table_remove(&backlog->corpse_by_record, backlog->corpses.items[i].record);
    backlog->characters.count = backlog->corpses.count = backlog->gone.count = 0;
    return commit;
}

Commit *commit_copy_world(const World *world)
{
    Commit *commit = NEW(Commit, 1);
    commit->clock_ms = world_clock_ms(world);
    commit->next_record = world->next_record;
    add_progress(commit, world);
    bool *guests = ARENA_NEW(&commit->arena, bool, world->characters.count);
    commit->guests = guests;
    for (uint32_t i = 0; i < world->characters.count; i++) {
        guests[i] = !is_stored(&world->characters.items[i]);
        ARRAY_PUSH(commit->characters, copy_character(commit, world, &world->characters.items[i]));
    }
    for (uint32_t i = 0; i < world->corpses.count; i++)
        add_corpse(commit, world, world->corpses.items[i].entity);
    return commit;
}
