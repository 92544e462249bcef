/* feed.h: the latest events of every world, in a ring. The tick thread only copies plain data in,
 * and keeps nothing for any reader: one that falls behind finds that the ring has moved on. */
#pragma once
#include "admin/admin.h"

enum { FEED_EVENTS = 8192, FEED_MOST_READERS = 32, FEED_NAME_SIZE = 64, FEED_TEXT_SIZE = 241 };

typedef enum {
    FEED_JOIN,
    FEED_LEAVE,
    FEED_DEATH,
    FEED_RESPAWN,
    FEED_HARVEST,
    FEED_ITEM,
    FEED_FLAG,
    FEED_TELEPORT,
    FEED_CHAT,
    FEED_ANNOUNCEMENT,
    FEED_OBJECTIVE,
    FEED_SAVED, /* From here on they tell of the world's running, and concern every player. */
    FEED_PAUSE,
    FEED_RESUME,
    FEED_RELOAD,
    FEED_START,
    FEED_STOP,
    FEED_TYPE_COUNT
} FeedType;

/* Zeroed is nobody. */
typedef struct {
    char player[NAME_MAX_BYTES + 1], kind[FEED_NAME_SIZE];
    bool guest;
    EntityId entity;
} FeedParty;

/* It holds names and no indexes, since it may outlive its world's content. */
typedef struct {
    FeedType type;
    uint32_t tick;
    uint64_t unix_ms;
    char world[FEED_NAME_SIZE];
    FeedParty who, other; /* The other killed, or was harvested. */
    bool placed;
    Vec at;
    char text[FEED_TEXT_SIZE]; /* Or the name of the item or flag. */
    const char *cause;         /* Of an item's move or a leave. It lasts for ever. */
    int32_t amount;            /* A count, or a flag's Fix. */
    uint64_t corpse;           /* Its stored id. */
} FeedEvent;

Feed *feed_create(void);
void feed_destroy(Feed *feed);

/* For the tick thread. It returns an event to fill in, which readers get after a feed_publish. */
FeedEvent *feed_add(Feed *feed, FeedType type, const char *world, uint32_t tick);
/* Call it once a tick. If a reader is in the way, the events wait for the next call. */
void feed_publish(Feed *feed);
/* Ends the feed, and gives its readers a moment to send the last of it. */
void feed_close(Feed *feed);

/* For the HTTP threads. Events are numbered from 1, and this word tells the numbers of one process
 * from those of any other. */
const char *feed_run(const Feed *feed);
uint64_t feed_latest(Feed *feed);
/* False when there are FEED_MOST_READERS. */
bool feed_enter(Feed *feed);
void feed_leave(Feed *feed);

typedef struct {
    uint64_t missed; /* How many came before these and are no longer in the ring. */
    uint32_t count;
    bool ended;
    FeedEvent events[32];
} FeedBatch;

/* Copies what follows event number `after`. With none, it waits until then by clock_now_ms. */
void feed_read(Feed *feed, uint64_t after, uint64_t until_ms, FeedBatch *batch);
