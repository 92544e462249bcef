#include "client/ahead.h"

#include "base/prefetch.h"
#include "client/internal.h"

enum { USUAL_MOVES = 4, LIST_MOST_BYTES = 768, ENTITIES_MOST_BYTES = 12288 };

static void prefetch_between(const void *start, const void *end)
{
    prefetch_bytes(start, (size_t)((const char *)end - (const char *)start));
}

static void prefetch_start(const void *items, size_t bytes, size_t most)
{
    if (bytes)
        prefetch_bytes(items, MIN(bytes, most));
}

#define PREFETCH_LIST(list)                                                                        \
    prefetch_start((list).items, (list).capacity * sizeof *(list).items, LIST_MOST_BYTES)

void client_prefetch(const GloamClient *client)
{
    const Intent *intent = &client->intent;
    prefetch_between(client, &intent->moves[USUAL_MOVES]);
    prefetch(&intent->move_count);
    prefetch_between(&intent->action_count, client + 1);
}

static void prefetch_for_snapshot(const GloamClient *client)
{
    const ENetHost *host = client->link.host;
    const Mirror *mirror = &client->mirror;
    prefetch(&host->commandCount);
    prefetch_between(&host->bufferCount, &host->packetData[0][256]);
    PREFETCH_LIST(client->snapshot.entities);
    PREFETCH_LIST(client->snapshot.moves);
    PREFETCH_LIST(client->snapshot.events);
    PREFETCH_LIST(client->events);
    table_prefetch(&mirror->by_id);
    prefetch_start(mirror->entities.items, mirror->entities.count * sizeof(Mirrored),
                   ENTITIES_MOST_BYTES);
}

static void prefetch_ground(const GloamClient *client)
{
    const SharedMap *map = client->map;
    if (!map || !map->cells)
        return;
    Cell cell = cell_of(client->prediction.walker.position);
    for (int32_t y = cell.y - 1; y <= cell.y + 1; y++)
        prefetch(&map->cells[CLAMP(y, 0, map->height - 1) * map->width +
                             CLAMP(cell.x, 0, map->width - 1)]);
}

void client_prefetch_parts(const GloamClient *client, bool snapshot)
{
    const Link *link = &client->link;
    if (!link->host || !link->peer)
        return;
    prefetch_between(link->host, link->host->commands);
    prefetch_between(&link->host->receivedAddress, link->host + 1);
    prefetch_bytes(link->peer, sizeof *link->peer);
    prefetch(client->out.bytes);
    prefetch_ground(client);
    if (snapshot)
        prefetch_for_snapshot(client);
}
