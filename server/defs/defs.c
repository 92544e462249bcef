#include "defs/defs.h"

#include <stdlib.h>
#include <string.h>

static const char *const built_in_states[STATE_BUILT_IN_COUNT] = {
    [STATE_ALIVE] = "alive",     [STATE_DEAD] = "dead",   [STATE_HELD] = "held",
    [STATE_HIDDEN] = "hidden",   [STATE_STILL] = "still", [STATE_CLOSED] = "closed",
    [STATE_OPENING] = "opening", [STATE_OPEN] = "open",   [STATE_CLOSING] = "closing",
    [STATE_LOCKED] = "locked",
};

static const char *const built_in_cues[CUE_BUILT_IN_COUNT] = {
    [CUE_STEP_SNEAK] = "step_sneak", [CUE_STEP_WALK] = "step_walk", [CUE_STEP_RUN] = "step_run",
    [CUE_WIND_UP] = "wind_up",       [CUE_STRIKE] = "strike",       [CUE_SHOT] = "shot",
    [CUE_HARVEST] = "harvest",       [CUE_DOOR_OPEN] = "door_open", [CUE_DOOR_CLOSE] = "door_close",
    [CUE_DOOR_BANG] = "door_bang",   [CUE_TRANSFORM] = "transform", [CUE_LEAP] = "leap",
    [CUE_NOISE] = "noise",           [CUE_RELOAD] = "reload",       [CUE_EAT] = "eat",
    [CUE_CRAFT] = "craft",
};

static const char *const built_in_reasons[REASON_BUILT_IN_COUNT] = {[REASON_SPAWNED] = "spawned",
                                                                    [REASON_KILLED] = "killed",
                                                                    [REASON_ALWAYS] = "always",
                                                                    [REASON_RESUMED] = "resumed"};

static void add_all(Names *names, const char *const *list, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(*names, list[i]);
}

Defs *defs_create(uint32_t tick_rate)
{
    Defs *defs = NEW(Defs, 1);
    defs->tick_rate = tick_rate;
    defs->player = defs->door = defs->hiding_place = defs->campfire = defs->bundle = NO_ID;
    add_all(&defs->states, built_in_states, COUNT_OF(built_in_states));
    add_all(&defs->cues, built_in_cues, COUNT_OF(built_in_cues));
    add_all(&defs->reasons, built_in_reasons, COUNT_OF(built_in_reasons));
    return defs;
}

void defs_destroy(Defs *defs)
{
    if (!defs)
        return;
    free(defs->kinds.items);
    free(defs->items.items);
    free(defs->factions.items);
    free(defs->states.items);
    free(defs->cues.items);
    free(defs->reasons.items);
    free(defs->flags.items);
    free(defs->player_flags.items);
    free(defs->labels.items);
    free(defs->texts.items);
    free(defs->world_slots.items);
    text_free(&defs->capsule);
    arena_free(&defs->arena);
    free(defs);
}

uint16_t names_find(const Names *names, const char *name)
{
    for (uint32_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], name) == 0)
            return (uint16_t)i;
    return NO_ID;
}

uint16_t defs_intern(Defs *defs, Names *names, const char *name)
{
    uint16_t found = names_find(names, name);
    if (found != NO_ID || names->count == NO_ID)
        return found;
    ARRAY_PUSH(*names, arena_copy_text(&defs->arena, name));
    return (uint16_t)(names->count - 1);
}

KindId defs_find_kind(const Defs *defs, const char *name)
{
    for (uint32_t i = 0; i < defs->kinds.count; i++)
        if (strcmp(defs->kinds.items[i].name, name) == 0)
            return (KindId)i;
    return NO_ID;
}

ItemId defs_find_item(const Defs *defs, const char *name)
{
    for (uint32_t i = 0; i < defs->items.count; i++)
        if (strcmp(defs->items.items[i].name, name) == 0)
            return (ItemId)i;
    return NO_ID;
}
