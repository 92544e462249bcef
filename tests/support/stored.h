/* stored.h: reads a world straight from Redis, in one transaction, with none of the server's code.
 */
#pragma once
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char text[72];
} HolderToken;

typedef struct {
    char text[96];
} StoredKey;

/* One of a world's keys, such as "meta". A first copy is stored under its original's name. */
StoredKey stored_key(const char *world, const char *part);

/* Zeroed has read nothing. */
typedef struct {
    const char
        *socket; /* Optional and borrowed: the path of a Redis to ask in place of any port. */

    uint16_t port; /* Of the node that answered. */
    uint64_t commit;
    HolderToken holder;
    char address[32];             /* The holder's. */
    json_t *characters, *corpses; /* Objects of records, by field. */

    struct redisContext *connection;
    uint32_t next_node;
} Stored;

/* Asks the node that answered last, or else the next of `ports`, which end with 0. False, with
 * nothing changed, if that node is down or does not have all of the world's slot. */
bool stored_read(Stored *stored, const uint16_t *ports, const char *world);
/* How many of the item lie in all corpses and characters. */
int64_t stored_count(const Stored *stored, const char *item);
/* How many items a record holds, apart from those of a starting kit. */
int64_t stored_spoils(const json_t *record);
void stored_free(Stored *stored);
