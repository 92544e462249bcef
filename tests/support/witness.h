/* witness.h: hunters who play one world through any fault, and fail the test if an item is lost or
 * doubled. No server is asked. Two things are held against what Redis stores, many times a second:
 *
 *   - the world's coins, of which there are WITNESS_COINS for ever. They start in a chest, and the
 *     hunters keep dropping them and picking them up.
 *   - each hunter's diary of what it harvested and dropped, and of what it was told was saved.
 *
 * It also fails if a holder that has had a successor writes the world again. */
#pragma once
#include "base/text.h"
#include "bots/swarm.h"
#include "support/diary.h"
#include "support/stored.h"

enum { WITNESS_COINS = 12 };

/* Writes a game with that many copies of a small world, `glade-1` and so on, and returns the path
 * of its gloam.yaml. The caller frees it. */
char *witness_write_game(const char *folder, uint32_t copies);
/* Writes the world again, with `ground` for its map and its spawners. The chest is at [3, 2], and
 * the quarry's kind is `fawn`. */
void witness_write_world(const char *folder, const char *ground);

/* The witness borrows the texts and the ports. */
typedef struct {
    const char *server, *world;
    const uint16_t *redis_ports; /* Of every node, ended by 0. */
    const char *redis_socket;    /* In place of those. */
    uint32_t hunters;
    uint64_t seed;
    uint32_t audit_every_ms; /* 0 is 10. */
    bool counts; /* A loss or a double only goes into `harm`, and the caller must fail for it. */
} WitnessPlan;

/* Each is the most that any one reading has shown. */
typedef struct {
    int64_t items_lost, items_doubled;
    int64_t actions_lost; /* Of those that were called saved. */
} Harm;

static inline Harm harm_worst(Harm a, Harm b)
{
    return (Harm){MAX(a.items_lost, b.items_lost), MAX(a.items_doubled, b.items_doubled),
                  MAX(a.actions_lost, b.actions_lost)};
}

typedef struct {
    WitnessPlan plan;
    Behaviour behaviour;
    Swarm *swarm;
    Tally tally;
    Diary *diaries;
    Stored stored; /* As last read. */
    ARRAY(HolderToken) holders;
    uint64_t audits, audit_due_ms;
    Harm harm;
    Text accusation; /* The first harm, in words. */
    /* Set it while Redis may lack what it has confirmed, until the holder has written that again.
     * What Redis does hold must still add up. */
    bool redis_may_be_behind;
} Witness;

Witness *witness_create(const WitnessPlan *plan);
void witness_destroy(Witness *witness); /* Accepts NULL. */

/* Plays for a millisecond, and audits Redis when that is due. */
void witness_step(Witness *witness, BotMode mode);
/* Audits Redis now. False if no node could be read. */
bool witness_audit(Witness *witness);

/* For harm that the caller has found by other means. */
void witness_accuse(Witness *witness, Harm harm, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

GloamClient *witness_client(const Witness *witness, uint32_t hunter);
/* Whether every hunter is playing, with all of its moves of items answered and saved, and is shown
 * carrying what both its diary and Redis say. Standing hunters must come to this. */
bool witness_agrees(Witness *witness);
