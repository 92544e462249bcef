/* pack_game.c: a checkpoint. It is read by making a game of the same content, seed and size, and
 * then writing over all that play can change. */
#include "game/state.h"
#include "record/members.h"
#include "record/pack.h"
#include "record/sound.h"

/* clang-format off */
#define BROOD(X)                                                                                   \
    X(APART, def) X(UNDER, group, ai->groups.count) X(WITHIN, size, 0, WORLD_MAX_CREATURES)
/* clang-format on */
#define SPAWNERS(X) X(APART, broods) X(ONE, rng)

static void pack_spawners(Codec *codec, Spawners *spawners, const Ai *ai)
{
    const WorldDef *def = ai->world->def;
    PACK_MEMBERS(codec, spawners, SPAWNERS);
    PACK_COUNT(codec, spawners->broods);
    for (uint32_t i = 0; i < spawners->broods.count; i++) {
        Brood *brood = &spawners->broods.items[i];
        uint32_t spawner = codec->out ? (uint32_t)(brood->def - def->spawners) : 0;
        codec_u32(codec, &spawner);
        PACK_MEMBERS(codec, brood, BROOD);
        if (codec->out || !codec_expect(codec, spawner < def->spawner_count))
            continue;
        brood->def = &def->spawners[spawner];
        const Group *group = &ai->groups.items[brood->group];
        const Kind *kind = &ai->world->defs->kinds.items[brood->def->kind];
        codec_require(codec, group->kept && group->brain == kind->brain,
                      "a spawner's group is not its own");
    }
}

#define GAME(X) X(APART, world) X(APART, ai) X(APART, spawners) X(APART, spawned_groups)

static void pack_game(Codec *codec, Packing *packing, Game *game)
{
    PACK_MEMBERS(codec, game, GAME);
    pack_world(codec, packing, game->world);
    if (!codec->out && !sound_world(codec, game->world))
        return;
    pack_ai(codec, packing, game->ai);
    pack_spawners(codec, &game->spawners, game->ai);
    if (!codec->out && sound_ai(codec, game->ai))
        sound_nav(codec, game->ai);
}

void checkpoint_pack(Text *out, Packing *packing, const Game *game)
{
    Codec codec = {.out = out};
    codec_put(&codec, game->world->seed);
    codec_put(&codec, game->world->corpse_room);
    pack_game(&codec, packing, (Game *)game);
}

Game *checkpoint_unpack(Codec *codec, Packing *packing, const Defs *defs, const WorldDef *def)
{
    uint64_t seed = codec_get(codec, UINT64_MAX);
    Game *game = game_create(defs, def, seed, (uint32_t)codec_get(codec, UINT32_MAX));
    pack_game(codec, packing, game);
    if (!codec->failed)
        return game;
    game_destroy(game);
    return NULL;
}

void checkpoint_write(Text *out, Packing *packing, const Game *game)
{
    checkpoint_pack(out, packing, game);
    codec_put(&(Codec){.out = out}, game_hash(game));
}

Game *checkpoint_read(Codec *codec, Packing *packing, const Defs *defs, const WorldDef *def)
{
    Game *game = checkpoint_unpack(codec, packing, defs, def);
    uint64_t hash = codec_get(codec, UINT64_MAX);
    if (codec_require(codec, game && hash == game_hash(game),
                      "it does not give the game that it was taken of"))
        return game;
    game_destroy(game);
    return NULL;
}
