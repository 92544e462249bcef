/* pack.h: commands, stored worlds and whole games, to the bytes of a recording and back. Every
 * function serves both directions; see base/codec.h and members.h. */
#pragma once
#include "base/codec.h"
#include "game/game.h"

enum { PACK_KEY_BYTES = 16, PACK_INPUT_ROWS = 4096 };

/* What the records of one file share. Zeroed is ready. */
typedef struct {
    /* For writing. The hash of a player's secret would let a reader try guesses, and a game only
     * compares them. So each is written as a short hash under this key, which is never written. */
    uint8_t key[PACK_KEY_BYTES];
    /* An input is written as its difference from the last of that character. */
    struct {
        uint32_t number;
        Angle direction, aim;
    } inputs[PACK_INPUT_ROWS];
    const Map *map;
    Table marker_by_points;
    Arena routes; /* For reading: it must outlive the game. */
    Arena stored; /* For reading: what a SavedWorld points to. */
} Packing;

/* The map whose routes creatures follow from now on. With NULL, those are read as none. */
void packing_use_map(Packing *packing, const Map *map);
/* It leaves it zeroed. */
void packing_free(Packing *packing);

typedef ARRAY(Command) Commands;

void pack_commands(Codec *codec, Packing *packing, Commands *commands);
void pack_saved(Codec *codec, Packing *packing, SavedWorld *saved);

/* An exact copy of a game between two steps, from which it goes on as the game itself does. */
void checkpoint_write(Text *out, Packing *packing, const Game *game);
/* NULL if the bytes are not a checkpoint of this content, or do not give the hash that they name.
 * Whatever they hold, a game that it returns is safe to step. */
Game *checkpoint_read(Codec *codec, Packing *packing, const Defs *defs, const WorldDef *def);
/* Why a read has failed. */
const char *pack_flaw(const Codec *codec);

/* The same without the hash, which a forger can work out too. */
void checkpoint_pack(Text *out, Packing *packing, const Game *game);
Game *checkpoint_unpack(Codec *codec, Packing *packing, const Defs *defs, const WorldDef *def);

/* The parts, for this folder. */
void pack_secret(Codec *codec, const Packing *packing, uint8_t hash[SECRET_HASH_BYTES]);
void pack_route(Codec *codec, Packing *packing, Route *route);
void pack_holding(Codec *codec, Holding *holding);
void pack_table(Codec *codec, Table *table);
void pack_path(Codec *codec, NavPath *path, const Grid *grid);
void pack_world(Codec *codec, const Packing *packing, World *world);
void pack_nav(Codec *codec, Nav *nav, uint32_t askers);
void pack_ai(Codec *codec, Packing *packing, struct Ai *ai);
