/* bot.h: one simulated player: a client, a behaviour to drive it and a meter to measure it. */
#pragma once
#include "bots/behaviour.h"
#include "bots/tally.h"

typedef struct Bot Bot;

/* Sees each of a bot's events, before the bot does. */
typedef struct {
    void (*see)(void *context, uint32_t index, const GloamClient *client, const GloamEvent *event);
    void *context;
} BotWatcher;

/* The bot borrows all that this points to, except the texts of `client`, which are copied. */
typedef struct {
    GloamOptions client;
    const Behaviour *behaviour;
    uint64_t seed;
    uint32_t index; /* Gives it its own random stream, and its own moment within the tick. */
    Scout *scout;
    Tally *tally;
    BotWatcher watcher; /* Optional. */
} BotOptions;

typedef enum {
    BOT_ACTIVE,
    BOT_STANDING, /* It sends input, but neither moves nor acts. */
    BOT_FINISHING /* It sends no input, and only waits for answers. */
} BotMode;

Bot *bot_create(const BotOptions *options, uint64_t now_ns);
/* Leaves the game, and closes its account in the tally. Accepts NULL. */
void bot_destroy(Bot *bot, uint64_t now_ns);
/* From now on nothing that it sends arrives, not even its goodbye. Only destroy it afterwards. */
void bot_cut_off(Bot *bot, uint64_t now_ns);
GloamClient *bot_client(const Bot *bot);
/* Asks the cache for a bot whose turn is so many off, to read a `snapshot` or else to move. Call it
 * for each number from BOT_PREFETCH_TURNS down to 1. */
enum { BOT_PREFETCH_TURNS = 3 };
void bot_prefetch(const Bot *bot, uint32_t turns, bool snapshot);
const char *bot_name(const Bot *bot);
bool bot_playing(const Bot *bot);

/* Call it whenever the client's socket is readable. */
void bot_receive(Bot *bot, uint64_t now_ns);
/* Sends the input that is due. Call it at bot_due_ns, which either of these two can change. */
void bot_tick(Bot *bot, uint64_t now_ns, BotMode mode);
uint64_t bot_due_ns(const Bot *bot);
/* Whether it is playing, with all that it sent answered and every harvest saved. */
bool bot_settled(const Bot *bot);
