#include "sim/progress.h"

#include <string.h>

#include "sim/doors.h"
#include "sim/entities.h"

static const Names *flag_names(const World *world, CharacterId character)
{
    return character == NO_CHARACTER ? &world->defs->flags : &world->defs->player_flags;
}

Fix progress_flag(const World *world, CharacterId character, uint16_t flag)
{
    const Fix *flags =
        character == NO_CHARACTER ? world->flags : world->characters.items[character].flags;
    return flags ? flags[flag] : 0;
}

static void put_flag(World *world, CharacterId character, uint16_t flag, Fix value)
{
    Fix **flags =
        character == NO_CHARACTER ? &world->flags : &world->characters.items[character].flags;
    if (!*flags)
        *flags = NEW(Fix, flag_names(world, character)->count);
    (*flags)[flag] = value;
}

void progress_note_change(World *world)
{
    ARRAY_PUSH(world->changes, (Change){.type = CHANGE_PROGRESS});
}

void progress_set_flag(World *world, CharacterId character, uint16_t flag, Fix value)
{
    if (progress_flag(world, character, flag) == value)
        return;
    put_flag(world, character, flag, value);
    const Character *owner = character == NO_CHARACTER ? NULL : &world->characters.items[character];
    Event *event =
        event_add(world, EVENT_FLAG, owner ? world_find(world, owner->body) : NULL, NULL);
    event->character = character;
    event->flag.index = flag;
    event->flag.value = value;
    if (!owner)
        progress_note_change(world);
    else if (!owner->guest)
        ARRAY_PUSH(world->changes, (Change){.type = CHANGE_CHARACTER, .character = character});
}

/* Appends what a name in braces stands for. False when it stands for nothing. */
static bool add_field(World *world, const char *start, size_t length, CharacterId about)
{
    char name[96] = {0};
    memcpy(name, start, MIN(length, sizeof name - 1));
    if (strcmp(name, "player") == 0) {
        text_add(&world->texts, "%s",
                 about == NO_CHARACTER ? "Someone" : world->characters.items[about].name);
        return true;
    }
    bool of_player = strncmp(name, "player.", 7) == 0 && about != NO_CHARACTER;
    if (!of_player && strncmp(name, "world.", 6) != 0)
        return false;
    CharacterId owner = of_player ? about : NO_CHARACTER;
    uint16_t flag = names_find(flag_names(world, owner), strchr(name, '.') + 1);
    if (flag != NO_ID)
        text_add(&world->texts, "%d", fix_round(progress_flag(world, owner, flag)));
    return flag != NO_ID;
}

static size_t fitting_length(const char *text)
{
    size_t length = strnlen(text, PROGRESS_TEXT_BYTES);
    while (length && ((unsigned char)text[length] & 0xc0) == 0x80)
        length--;
    return length;
}

/* Adds the text to the world's `texts`, and returns where it starts. */
static uint32_t expand(World *world, const char *text, CharacterId about)
{
    Text *out = &world->texts;
    uint32_t start = out->length;
    while (*text) {
        const char *end = *text == '{' ? strchr(text, '}') : NULL;
        if (end && add_field(world, text + 1, (size_t)(end - text - 1), about))
            text = end + 1;
        else
            text_add_bytes(out, text++, 1);
    }
    if (out->length > start)
        out->length = start + (uint32_t)fitting_length(out->bytes + start);
    text_add_bytes(out, "", 1);
    return start;
}

static void put_objective(World *world, const char *text)
{
    size_t length = fitting_length(text);
    memcpy(world->objective, text, length);
    world->objective[length] = '\0';
}

void progress_set_objective(World *world, const char *text, CharacterId about)
{
    uint32_t at = expand(world, text, about);
    if (strcmp(world->objective, world->texts.bytes + at) == 0)
        return;
    put_objective(world, world->texts.bytes + at);
    event_add(world, EVENT_OBJECTIVE, NULL, NULL)->text = at;
    progress_note_change(world);
}

void progress_announce(World *world, const char *text, CharacterId about, CharacterId to)
{
    uint32_t at = expand(world, text, about);
    Event *event = event_add(world, EVENT_ANNOUNCE, NULL, NULL);
    event->character = to;
    event->text = at;
}

void progress_restore_flags(World *world, CharacterId character, const SavedFlag *flags,
                            uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint16_t flag = names_find(flag_names(world, character), flags[i].name);
        if (flag != NO_ID)
            put_flag(world, character, flag, flags[i].value);
    }
}

void progress_restore(World *world, const SavedProgress *saved)
{
    progress_restore_flags(world, NO_CHARACTER, saved->flags, saved->flag_count);
    for (uint32_t i = 0; i < saved->lock_count; i++) {
        Entity *door = door_at(world, saved->locks[i].cell);
        if (door)
            door_restore_lock(world, door, saved->locks[i].locked);
    }
    put_objective(world, saved->objective ? saved->objective : "");
    world->rules_state =
        saved->rules_state ? names_find(&world->defs->states, saved->rules_state) : NO_ID;
}
