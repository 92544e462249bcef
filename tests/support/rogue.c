#include "support/rogue.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "protocol/to_server.h"
#include "support/entry.h"
#include "support/wire.h"

enum {
    MOST_DEEDS_A_STEP = 1200,
    LINKS = 16,
    PLAYING_LINKS = 4,
    BEYOND_MAX_CLIENTS = 80,
    ACKNOWLEDGE_EVERY_MS = 100
};

void precinct_open(Precinct *precinct, const char *folder)
{
    static const char *const worlds[][2] = {
        {"worlds/ledge.yaml", "player_spawns: [[0, 0]]\nmap: |\n  ...H\n"},
        {"worlds/cell.yaml", "player_spawns: [[1, 1]]\nmap: |\n  ....\n  ..#.\n  .#H.\n  ....\n"},
        {"worlds/closet.yaml", "player_spawns: [[0, 0]]\nmap: |\n  .H\n"},
        {"worlds/den.yaml", "player_spawns: [[3, 0]]\nmap: |\n  ....\n"
                            "spawners: [{kind: stalker, creatures: 1, at: [2, 0]}]\n"},
    };
    static const char *const keyed[] = {"GLOAM_ENTRY_KEY=" TEST_KEY, NULL};
    for (size_t i = 0; i < COUNT_OF(worlds); i++)
        free(test_write_file(folder, worlds[i][0], worlds[i][1]));
    char *config = test_write_file(folder, "gloam.yaml",
                                   "content: shipped\nworlds: [wilds, ledge, cell, closet, den]\n");
    char limit[40];
    snprintf(limit, sizeof limit, "net.max_clients=%u", precinct->max_clients);
    precinct->server.environment = precinct->tokens ? keyed : NULL;
    test_server_start(&precinct->server, folder, "--config", config, "--set", limit, "--set",
                      "worlds.wilds.players_invulnerable=true", NULL);
    free(config);
}

GloamClient *precinct_visitor(const Precinct *precinct, const char *name)
{
    EntryToken token = entry_token(name, NULL);
    return gloam_client_create(&(GloamOptions){.size = sizeof(GloamOptions),
                                               .server = precinct->server.address,
                                               .name = name,
                                               .secret = "an honest player's secret",
                                               .token = precinct->tokens ? token.text : NULL});
}

/* Each kind has 65,536 addresses of its own, within 127.0.0.0/8. */
static uint32_t address_of(const Rogue *rogue, uint64_t turn)
{
    uint32_t own = INADDR_LOOPBACK + (((uint32_t)(rogue->kind - rogue_kinds) + 1) << 16);
    return own + (rogue->kind->scattered ? (uint32_t)(turn % 65535) : 0);
}

Rogue *rogue_create(const RogueKind *kind, const Precinct *precinct, uint64_t seed)
{
    Rogue *rogue = NEW(Rogue, 1);
    *rogue = (Rogue){
        .kind = kind, .precinct = precinct, .rng = rng_stream(seed, 0), .began_ms = clock_now_ms()};
    if (kind->stage != ROGUE_UNCONNECTED)
        rogue->link_count = kind->crowds ? precinct->max_clients + BEYOND_MAX_CLIENTS
                            : kind->stage == ROGUE_PLAYING ? PLAYING_LINKS
                                                           : LINKS;
    rogue->links = NEW(RogueLink, rogue->link_count + 1);
    rogue->socket = loopback_socket(address_of(rogue, 0));
    return rogue;
}

void rogue_destroy(Rogue *rogue)
{
    if (!rogue)
        return;
    for (uint32_t i = 0; i < rogue->link_count; i++) {
        if (rogue->links[i].bare.host)
            enet_peer_disconnect_now(rogue->links[i].bare.peer, 0);
        bare_close(&rogue->links[i].bare);
    }
    enet_socket_destroy(rogue->socket);
    free(rogue->links);
    free(rogue);
}

void rogue_send_datagram(Rogue *rogue, const void *bytes, size_t size)
{
    if (rogue->kind->scattered) {
        enet_socket_destroy(rogue->socket);
        rogue->socket = loopback_socket(address_of(rogue, rogue->deeds));
    }
    loopback_send(rogue->socket, rogue->precinct->server.game_port, bytes, size);
}

void rogue_say_hello(const Rogue *rogue, RogueLink *link, const char *name, const char *token)
{
    Text packet = {0};
    hello_encode(&packet, &(Hello){.version = PROTOCOL_VERSION,
                                   .world = span_of(rogue->kind->world),
                                   .name = span_of(name),
                                   .secret = span_of("a rogue's own secret"),
                                   .token = span_of(token),
                                   .guest = true});
    bare_send(&link->bare, CHANNEL_RELIABLE, packet);
}

/* Whether it has got as far as its kind goes. */
static bool advance(Rogue *rogue, RogueLink *link)
{
    const RogueKind *kind = rogue->kind;
    BarePeer *bare = &link->bare;
    if (!bare->connected || bare->reason || kind->stage == ROGUE_CONNECTED)
        return bare->connected && !bare->reason;
    if (!link->greeted) {
        char name[WIRE_NAME_MAX_BYTES + 1];
        snprintf(name, sizeof name, "rogue-%u",
                 (uint32_t)rng_next(&rogue->rng) ^ address_of(rogue, 0));
        rogue_say_hello(rogue, link, name, NULL);
        link->greeted = true;
    }
    if (bare->welcomed && !kind->mute &&
        clock_now_ms() - link->acknowledged_ms >= ACKNOWLEDGE_EVERY_MS) {
        link->acknowledged_ms = clock_now_ms();
        bare_send(bare, CHANNEL_SNAPSHOTS, wire_from_json("[3, %u, 0]", bare->snapshot_tick));
    }
    return bare->snapshot_tick != 0;
}

static bool step_link(Rogue *rogue, RogueLink *link, bool may_act)
{
    const RogueKind *kind = rogue->kind;
    BarePeer *bare = &link->bare;
    bare_update(bare);
    if (bare->disconnected) {
        rogue->told +=
            bare->reason == kind->told && strstr(bare->text, kind->text ? kind->text : "");
        bare_close(bare);
    }
    if (!bare->host && may_act) {
        *link = (RogueLink){0};
        bare_open_from(bare, address_of(rogue, rogue->connections++),
                       rogue->precinct->server.game_port, CHANNEL_COUNT);
    }
    if (!advance(rogue, link) || !may_act || (link->deeds && !kind->repeats))
        return false;
    if (kind->act)
        kind->act(rogue, link);
    link->deeds++;
    return true;
}

void rogue_step(Rogue *rogue)
{
    uint64_t due = (clock_now_ms() - rogue->began_ms) * rogue->kind->each_second / 1000;
    uint64_t enough = MIN(due, rogue->deeds + MOST_DEEDS_A_STEP);
    for (; !rogue->link_count && rogue->deeds < enough; rogue->deeds++)
        rogue->kind->act(rogue, NULL);
    uint32_t first = rng_below(&rogue->rng, MAX(rogue->link_count, 1));
    for (uint32_t i = 0; i < rogue->link_count; i++)
        rogue->deeds +=
            step_link(rogue, &rogue->links[(first + i) % rogue->link_count], rogue->deeds < enough);
}
