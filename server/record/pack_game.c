/* pack_game.c: a checkpoint. It is read by making a game of the same content, seed and size, and
 * then writing over all that play can change. */
#include "game/state.h"
#include "record/members.h"
#include "record/pack.h"
#include "record/sound.h"

#define BROOD(X) X(APART, def) X(ONE, group) X(ONE, size)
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
        if (!codec->out &&
            codec_expect(codec, spawner < def->spawner_count && brood->group < ai->groups.count))
            brood->def = &def->spawners[spawner];
    }
}

#define GAME(X) X(APART, world) X(APART, ai) X(APART, spawners) X(APART, spawned_groups)

static void pack_game(Codec *codec, Packing *packing, Game *game)
{
    PACK_MEMBERS(codec, game, GAME);
    pack_world(codec, packing, game->world);
    if (codec->failed || (!codec->out && !codec_expect(codec, sound_world(game->world))))
        return;
    pack_ai(codec, packing, game->ai);
    pack_spawners(codec, &game->spawners, game->ai);
}

void checkpoint_write(Text *out, Packing *packing, const Game *game)
{
    Codec codec = {.out = out};
    codec_put(&codec, game->world->seed);
    codec_put(&codec, game->world->corpse_room);
    pack_game(&codec, packing, (Game *)game);
    codec_put(&codec, game_hash(game));
}

Game *checkpoint_read(Codec *codec, Packing *packing, const Defs *defs, const WorldDef *def)
{
    uint64_t seed = codec_get(codec, UINT64_MAX);
    Game *game = game_create(defs, def, seed, (uint32_t)codec_get(codec, UINT32_MAX));
    pack_game(codec, packing, game);
    uint64_t hash = codec_get(codec, UINT64_MAX);
    if (!codec->failed && hash == game_hash(game))
        return game;
    game_destroy(game);
    return NULL;
}
