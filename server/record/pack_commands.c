/* pack_commands.c: commands, and the stored world that one of them brings. */
#include "record/members.h"
#include "record/pack.h"

/* The items of a list that a SavedWorld points to. A read makes them. */
#define STORED(codec, packing, items, count)                                                       \
    (codec_count(codec, &(count), sizeof *(items)),                                                \
     (codec)->out ? (void *)(items)                                                                \
                  : (void *)((items) = arena_new(&(packing)->stored, count, sizeof *(items))))

#define FLAG(X) X(APART, name) X(ONE, value)

static void pack_flags(Codec *codec, Packing *packing, const SavedFlag **list, uint32_t *count)
{
    SavedFlag *flags = STORED(codec, packing, *list, *count);
    for (uint32_t i = 0; i < *count; i++) {
        PACK_MEMBERS(codec, &flags[i], FLAG);
        codec_text(codec, &flags[i].name, &packing->stored);
    }
}

static void pack_items(Codec *codec, Packing *packing, const Holding **list, uint32_t *count)
{
    Holding *items = STORED(codec, packing, *list, *count);
    for (uint32_t i = 0; i < *count; i++)
        pack_holding(codec, &items[i]);
}

/* clang-format off */
#define CHARACTER(X)                                                                               \
    X(CHARS, name) X(BLOCK, secret_hash) X(ONE, dead) X(ONE, position) X(ONE, health)              \
    X(ONE, stamina) X(ONE, hunger) X(ONE, last_action) X(APART, items) X(APART, item_count)        \
    X(APART, flags) X(APART, flag_count)
/* clang-format on */

static void pack_character(Codec *codec, Packing *packing, SavedCharacter *character)
{
    PACK_MEMBERS(codec, character, CHARACTER);
    pack_secret(codec, packing, character->secret_hash);
    pack_items(codec, packing, &character->items, &character->item_count);
    pack_flags(codec, packing, &character->flags, &character->flag_count);
}

/* clang-format off */
#define CORPSE(X)                                                                                  \
    X(ONE, record) X(ONE, kind) X(ONE, position) X(ONE, facing) X(ONE, rots_at_ms)                 \
    X(ONE, container) X(APART, items) X(APART, item_count)
/* clang-format on */

static void pack_corpse(Codec *codec, Packing *packing, SavedCorpse *corpse)
{
    PACK_MEMBERS(codec, corpse, CORPSE);
    pack_items(codec, packing, &corpse->items, &corpse->item_count);
}

static void pack_text_or_none(Codec *codec, Packing *packing, const char **text)
{
    bool given = *text != NULL;
    codec_bool(codec, &given);
    if (given)
        codec_text(codec, text, &packing->stored);
}

/* clang-format off */
#define LOCK(X) X(ONE, cell) X(ONE, locked)
#define PROGRESS(X)                                                                                \
    X(APART, flags) X(APART, flag_count) X(APART, locks) X(APART, lock_count)                      \
    X(APART, rules_state) X(APART, objective)
/* clang-format on */

static void pack_progress(Codec *codec, Packing *packing, SavedProgress *progress)
{
    PACK_MEMBERS(codec, progress, PROGRESS);
    pack_flags(codec, packing, &progress->flags, &progress->flag_count);
    SavedLock *locks = STORED(codec, packing, progress->locks, progress->lock_count);
    for (uint32_t i = 0; i < progress->lock_count; i++)
        PACK_MEMBERS(codec, &locks[i], LOCK);
    pack_text_or_none(codec, packing, &progress->rules_state);
    pack_text_or_none(codec, packing, &progress->objective);
}

/* clang-format off */
#define SAVED(X)                                                                                   \
    X(ONE, clock_ms) X(APART, progress) X(ONE, next_record) X(APART, characters)                   \
    X(APART, character_count) X(APART, corpses) X(APART, corpse_count)
/* clang-format on */

void pack_saved(Codec *codec, Packing *packing, SavedWorld *saved)
{
    PACK_MEMBERS(codec, saved, SAVED);
    pack_progress(codec, packing, &saved->progress);
    SavedCharacter *characters = STORED(codec, packing, saved->characters, saved->character_count);
    for (uint32_t i = 0; i < saved->character_count && !codec->failed; i++)
        pack_character(codec, packing, &characters[i]);
    SavedCorpse *corpses = STORED(codec, packing, saved->corpses, saved->corpse_count);
    for (uint32_t i = 0; i < saved->corpse_count && !codec->failed; i++)
        pack_corpse(codec, packing, &corpses[i]);
}

#define INPUT(X) X(ONE, number) X(APART, move) X(ONE, aim)
#define MOVE(X) X(ONE, moving) X(ONE, direction) X(ONE, gait)

/* A player who holds a course gives the same bytes in every tick, which compress to nothing. */
static void pack_input(Codec *codec, Packing *packing, Command *command)
{
    __typeof__(*packing->inputs) *last = &packing->inputs[command->character % PACK_INPUT_ROWS];
    __typeof__(command->input) change = command->input;
    change.number -= last->number;
    change.move.direction = (Angle)(change.move.direction - last->direction);
    change.aim = (Angle)(change.aim - last->aim);
    PACK_MEMBERS(codec, &change, INPUT);
    PACK_MEMBERS(codec, &change.move, MOVE);
    change.number = last->number += change.number;
    change.move.direction = last->direction = (Angle)(last->direction + change.move.direction);
    change.aim = last->aim = (Angle)(last->aim + change.aim);
    if (!codec->out)
        command->input = change;
}

/* clang-format off */
#define JOIN(X)                                                                                    \
    X(CHARS, name) X(BLOCK, secret_hash) X(ONE, guest) X(ONE, invulnerable) X(ONE, placed)         \
    X(ONE, at)
#define LEAVE(X) X(ONE, at_once)
#define ACTION(X)                                                                                  \
    X(ONE, number) X(ONE, type) X(ONE, aim) X(ONE, target) X(ONE, target_gone) X(ONE, item)        \
    X(ONE, count) X(ONE, seen_tick)
#define SPAWN(X)                                                                                   \
    X(ONE, kind) X(ONE, at) X(ONE, facing) X(ONE, health) X(ONE, group) X(APART, route)            \
    X(APART, alert_route)
#define DAMAGE(X) X(ONE, amount) X(ONE, by)
#define SOUND(X) X(ONE, at) X(ONE, carries)
#define STACK(X) X(ONE, item) X(ONE, count)
#define SET_FLAG(X) X(ONE, index) X(WITHIN, value, -FIX_MAX, FIX_MAX)
/* clang-format on */

/* It has no default, so that a new type of command does not compile until it is here. */
static bool pack_details(Codec *codec, Packing *packing, Command *command)
{
    switch (command->type) {
    case COMMAND_RESTORE:
        if (!codec->out)
            command->restore = ARENA_NEW(&packing->stored, SavedWorld, 1);
        pack_saved(codec, packing, (SavedWorld *)command->restore);
        return true;
    case COMMAND_JOIN:
        PACK_MEMBERS(codec, &command->join, JOIN);
        pack_secret(codec, packing, command->join.secret_hash);
        return true;
    case COMMAND_LEAVE:
        PACK_MEMBERS(codec, &command->leave, LEAVE);
        return true;
    case COMMAND_INPUT:
        pack_input(codec, packing, command);
        return true;
    case COMMAND_ACT:
        PACK_MEMBERS(codec, &command->act, ACTION);
        return true;
    case COMMAND_SPAWN:
        PACK_MEMBERS(codec, &command->spawn, SPAWN);
        pack_route(codec, packing, &command->spawn.route);
        pack_route(codec, packing, &command->spawn.alert_route);
        return true;
    case COMMAND_TELEPORT:
    case COMMAND_PLACE:
        PACK(codec, command->teleport);
        return true;
    case COMMAND_DAMAGE:
        PACK_MEMBERS(codec, &command->damage, DAMAGE);
        return true;
    case COMMAND_SOUND:
        PACK_MEMBERS(codec, &command->sound, SOUND);
        return true;
    case COMMAND_GIVE:
    case COMMAND_GRANT:
        PACK_MEMBERS(codec, &command->give, STACK);
        return true;
    case COMMAND_SET_FLAG:
        PACK_MEMBERS(codec, &command->flag, SET_FLAG);
        return true;
    case COMMAND_FREEZE:
    case COMMAND_THAW:
    case COMMAND_VANISH:
    case COMMAND_FREEZE_ALL:
    case COMMAND_THAW_ALL:
        return true;
    }
    return false;
}

#define COMMAND(X) X(ONE, type) X(ONE, tag) X(APART, character) X(ONE, entity) X(BLOCK, details)

/* A character is written as its difference from that of the command before. */
void pack_commands(Codec *codec, Packing *packing, Commands *commands)
{
    PACK_COUNT(codec, *commands);
    CharacterId before = 0;
    for (uint32_t i = 0; i < commands->count && !codec->failed; i++) {
        Command *command = &commands->items[i];
        PACK_MEMBERS(codec, command, COMMAND);
        int32_t step = (int32_t)(command->character - before);
        codec_i32(codec, &step);
        before += (uint32_t)step;
        if (!codec->out)
            command->character = before;
        codec_expect(codec, pack_details(codec, packing, command));
    }
}
