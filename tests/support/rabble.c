#include "support/rabble.h"

#include <stdlib.h>
#include <string.h>

#include "support/test.h"

enum { PLAYERS = 8 };

Rabble rabble_open(const char *world, uint64_t seed)
{
    const Override overrides[] = {{"worlds", world, NULL},
                                  {"bench.creatures", "200", NULL},
                                  {"bench.size", "96", NULL},
                                  {"worlds.bench.path_budget", "10", NULL}};
    bool is_bench = strcmp(world, "bench") == 0;
    Problems problems = {0};
    Rabble rabble = {.rng = rng_stream(seed, 1)};
    rabble.content =
        content_load(&(ContentOptions){.path = is_bench ? GLOAM_SOURCE_DIR "/config/bench.yaml"
                                                        : GLOAM_SOURCE_DIR "/config/gloam.yaml",
                                       .overrides = overrides,
                                       .override_count = is_bench ? COUNT_OF(overrides) : 1,
                                       .keep_capsule = true},
                     &problems);
    problems_print(&problems, stderr);
    problems_free(&problems);
    if (!rabble.content)
        abort();
    rabble.def = &rabble.content->worlds.items[0];
    rabble.game = game_create(rabble.content->defs, rabble.def, seed, 0);
    return rabble;
}

void rabble_close(Rabble *rabble)
{
    game_destroy(rabble->game);
    content_destroy(rabble->content);
    free(rabble->commands.items);
    arena_free(&rabble->stored);
}

static uint32_t draw(Rabble *rabble, uint32_t bound)
{
    return rng_below(&rabble->rng, bound);
}

static const Entity *anyone(Rabble *rabble)
{
    const World *world = game_world(rabble->game);
    return &world->entities[draw(rabble, world->slots_used)];
}

static void draw_join(Rabble *rabble, Command *command)
{
    uint32_t player = draw(rabble, PLAYERS);
    snprintf(command->join.name, sizeof command->join.name, "player-%u", player);
    /* Now and then someone tries a name that is not theirs. */
    memset(command->join.secret_hash, (int)('A' + player + !draw(rabble, 5)), SECRET_HASH_BYTES);
    command->join.guest = player == 0;
}

static void draw_act(Rabble *rabble, Action *act)
{
    *act = (Action){.type = draw(rabble, ACTION_COUNT), .item = NO_ID};
    act->aim = (Angle)draw(rabble, 65536);
    act->seen_tick = game_world(rabble->game)->tick - draw(rabble, 5);
}

static void draw_details(Rabble *rabble, Command *command)
{
    const Defs *defs = rabble->content->defs;
    Cell cell = cell_of(anyone(rabble)->position);
    CommandType type = command->type;
    if (type == COMMAND_JOIN) {
        draw_join(rabble, command);
    } else if (type == COMMAND_LEAVE) {
        command->leave.at_once = draw(rabble, 2);
    } else if (type == COMMAND_ACT) {
        draw_act(rabble, &command->act);
    } else if (type == COMMAND_SPAWN) {
        command->spawn.kind = (KindId)draw(rabble, defs->kinds.count);
        command->spawn.at = cell;
    } else if (type == COMMAND_TELEPORT || type == COMMAND_PLACE) {
        command->teleport = cell;
    } else if (type == COMMAND_DAMAGE) {
        command->damage.amount = FIX(1) * (Fix)draw(rabble, 150);
        command->damage.by = anyone(rabble)->id;
    } else if (type == COMMAND_SOUND) {
        command->sound.at = cell;
        command->sound.carries = FIX(20);
    } else if (type == COMMAND_GIVE || type == COMMAND_GRANT) {
        command->give.item = (ItemId)draw(rabble, defs->items.count);
        command->give.count = (int32_t)draw(rabble, 8) - 2;
    } else if (type == COMMAND_SET_FLAG) {
        command->character = draw(rabble, 2) ? command->character : NO_CHARACTER;
        command->flag.index = (uint16_t)draw(rabble, 3);
        command->flag.value = FIX(1) * (Fix)draw(rabble, 3);
    }
}

static void add(Rabble *rabble, CommandType type)
{
    Command command;
    memset(&command, 0, sizeof command);
    command.type = type;
    command.character = draw(rabble, PLAYERS);
    command.entity = anyone(rabble)->id;
    draw_details(rabble, &command);
    ARRAY_PUSH(rabble->commands, command);
}

static const SavedWorld *stored_world(Rabble *rabble)
{
    static const Holding items[] = {{0, 5, 2}, {2, 1, 0}};
    static const SavedCharacter away[] = {{"away",
                                           {1},
                                           false,
                                           {FIX(9), FIX(7)},
                                           FIX(31),
                                           FIX_ONE / 2,
                                           FIX_ONE / 4,
                                           77,
                                           items,
                                           2,
                                           NULL,
                                           0}};
    const World *world = game_world(rabble->game);
    const Defs *defs = world->defs;
    SavedCorpse corpse = {
        3, defs_find_kind(defs, "deer"), {FIX(8), FIX(8)}, 99, 9000000, false, &items[1], 1};
    SavedFlag flag = {defs->flags.count ? defs->flags.items[0] : "unknown", FIX(2)};
    SavedLock lock = {.locked = true};
    if (world->doors.count)
        lock.cell = cell_of(world_find(world, world->doors.items[0].entity)->position);
    /* The shipped wilds are a minute from dusk. */
    SavedWorld saved = {.clock_ms = 540000,
                        .progress = {arena_copy(&rabble->stored, &flag, 1, sizeof flag), 1,
                                     arena_copy(&rabble->stored, &lock, 1, sizeof lock), 1, NULL,
                                     "Live."},
                        .next_record = 4,
                        .characters = away,
                        .character_count = 1,
                        .corpses = arena_copy(&rabble->stored, &corpse, 1, sizeof corpse),
                        .corpse_count = 1};
    return arena_copy(&rabble->stored, &saved, 1, sizeof saved);
}

void rabble_step(Rabble *rabble)
{
    uint32_t tick = game_world(rabble->game)->tick;
    rabble->commands.count = 0;
    if (tick == 0)
        ARRAY_PUSH(rabble->commands,
                   (Command){COMMAND_RESTORE,
                             .restore = rabble->saved ? rabble->saved : stored_world(rabble)});
    for (CharacterId id = 0; id < PLAYERS; id++) {
        if (!draw(rabble, 30)) {
            rabble->moves[id].direction = (Angle)draw(rabble, 65536);
            rabble->moves[id].gait = draw(rabble, GAIT_COUNT);
            rabble->moves[id].moving = draw(rabble, 4);
        }
        ARRAY_PUSH(rabble->commands, (Command){COMMAND_INPUT, .character = id,
                                               .input = {tick, rabble->moves[id], (Angle)tick}});
    }
    if (tick % 10 == 0)
        add(rabble, COMMAND_JOIN);
    add(rabble, COMMAND_ACT);
    if (tick % 3 == 0)
        add(rabble, COMMAND_JOIN + draw(rabble, COMMAND_THAW_ALL));
    if (tick % 20 == 0)
        add(rabble, COMMAND_THAW_ALL);
    game_step(rabble->game, rabble->commands.items, rabble->commands.count);
}
