/* Ghosts: what a mirror holds and the server does not, and whom the server holds with no bot.
 *
 * Ids on the wire tell nothing of the server's, so an entity is known by its role, its kind or
 * name, and its place. Each of the server's can account for only one in a mirror. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/digest.h"
#include "soak.h"
#include "support/scrape.h"
#include "support/shapes.h"

enum {
    MIRROR_LAG_MOST_TICKS = 10, /* One that is further behind is not compared. */
    LOOKS_TO_BE_A_GHOST = 3,
    SILENCE_SECONDS = 10, /* After which the server gives a client up. */
    GRACE_SECONDS = 5,
    TICK_RATE = 20,
};

#define MOVER_OFF_MOST_CELLS 3.0
#define FIXTURE_OFF_MOST_CELLS 0.1

typedef struct {
    int32_t role;
    uint64_t label; /* Of a player's name, or of the kind that players see. */
    double x, y;
    uint32_t claimed_by; /* The last bot, from 1, whose mirror it accounted for. */
} Fact;

typedef ARRAY(Fact) Facts;

static uint64_t label_of(const char *text)
{
    uint64_t label = 0;
    for (; *text; text++)
        label = digest_add(label, (uint8_t)*text);
    return label;
}

static const char *word(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static void add_facts(Facts *facts, const json_t *list, int32_t role)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entity = json_array_get(list, i);
        const char *disguise = word(entity, "disguise");
        const char *text = word(entity, role == GLOAM_ROLE_PLAYER ? "name" : "kind");
        ARRAY_PUSH(*facts, (Fact){.role = disguise ? GLOAM_ROLE_PROP : role,
                                  .label = label_of(disguise ? disguise : text),
                                  .x = json_number_at(entity, "x"),
                                  .y = json_number_at(entity, "y")});
    }
}

static const char *text_of(const GloamClient *client, const GloamEntity *entity)
{
    return entity->role == GLOAM_ROLE_PLAYER
               ? entity->name
               : gloam_client_name(client, GLOAM_TABLE_KINDS, entity->kind);
}

static bool claim_nearest(Facts *facts, uint32_t bot, const GloamClient *client,
                          const GloamEntity *entity)
{
    bool moves = entity->role == GLOAM_ROLE_PLAYER || entity->role == GLOAM_ROLE_CREATURE;
    double best = pow(moves ? MOVER_OFF_MOST_CELLS : FIXTURE_OFF_MOST_CELLS, 2);
    uint64_t label = label_of(text_of(client, entity));
    Fact *nearest = NULL;
    for (uint32_t i = 0; i < facts->count; i++) {
        Fact *fact = &facts->items[i];
        if (fact->label != label || fact->role != entity->role || fact->claimed_by == bot + 1)
            continue;
        double dx = fact->x - entity->x, dy = fact->y - entity->y;
        if (dx * dx + dy * dy <= best) {
            best = dx * dx + dy * dy;
            nearest = fact;
        }
    }
    if (nearest)
        nearest->claimed_by = bot + 1;
    return nearest != NULL;
}

static void compare_mirror(Soak *soak, uint32_t index, Facts *facts, const Table *before,
                           Table *strays)
{
    const Bot *bot = swarm_bot(soak->swarm, index);
    const GloamClient *client = bot_client(bot);
    const GloamEntity *entity;
    for (uint32_t i = 0; (entity = gloam_client_entity_at(client, i)); i++) {
        soak->entities_compared++;
        if (claim_nearest(facts, index, client, entity))
            continue;
        uint64_t key = (uint64_t)index << 32 | entity->id;
        uint32_t looks = 0;
        table_get(before, key, &looks);
        table_put(strays, key, ++looks);
        if (looks != LOOKS_TO_BE_A_GHOST)
            continue;
        soak->mirror_ghosts++;
        soak_fail(soak, "%s in %s sees a ghost: %s `%s` at %.1f, %.1f", bot_name(bot),
                  gloam_client_world(client)->name,
                  gloam_client_name(client, GLOAM_TABLE_ROLES, entity->role),
                  text_of(client, entity), entity->x, entity->y);
    }
}

static void compare_mirrors(Soak *soak, uint32_t world, const json_t *entities)
{
    static const char *const lists[] = {[GLOAM_ROLE_PLAYER] = "players",
                                        [GLOAM_ROLE_CREATURE] = "creatures",
                                        [GLOAM_ROLE_CORPSE] = "corpses",
                                        [GLOAM_ROLE_DOOR] = "doors",
                                        [GLOAM_ROLE_PROP] = "props"};
    assert_true(json_is_false(json_object_get(entities, "truncated")));
    Facts facts = {0};
    for (int32_t role = 0; role < (int32_t)COUNT_OF(lists); role++)
        add_facts(&facts, json_at(entities, lists[role]), role);

    Table strays = {0};
    for (uint32_t i = 0; i < soak->plan.bots; i++) {
        const Bot *bot = swarm_bot(soak->swarm, i);
        const GloamClient *client = bot ? bot_client(bot) : NULL;
        if (client && gloam_client_self(client) &&
            strcmp(gloam_client_world(client)->name, soak_worlds[world]) == 0 &&
            fabs(json_number_at(entities, "tick") - gloam_client_tick(client)) <=
                MIRROR_LAG_MOST_TICKS)
            compare_mirror(soak, i, &facts, &soak->suspects[world].strays, &strays);
    }
    table_free(&soak->suspects[world].strays);
    soak->suspects[world].strays = strays;
    free(facts.items);
}

static uint64_t patience_seconds(const Soak *soak)
{
    return SILENCE_SECONDS + soak->plan.linger_seconds + GRACE_SECONDS;
}

/* In ticks, because a server that falls behind counts its linger in them. */
static void compare_players(Soak *soak, uint32_t world, const json_t *players, uint32_t tick,
                            const Table *bots, Table *orphans)
{
    for (size_t i = 0; i < json_array_size(players); i++) {
        const char *name = word(json_array_get(players, i), "name");
        uint64_t label = label_of(name);
        soak->players_compared++;
        if (table_get(bots, label, NULL) || table_get(orphans, label, NULL))
            continue;
        uint32_t since = tick;
        table_get(&soak->suspects[world].orphans, label, &since);
        if (since < tick && tick - since > patience_seconds(soak) * TICK_RATE) {
            soak->server_ghosts++;
            soak_fail(soak, "%s still has `%s`, whose bot has gone", soak_worlds[world], name);
            since = UINT32_MAX;
        }
        table_put(orphans, label, since);
    }
}

void ghosts_look(Soak *soak, uint32_t world)
{
    json_t *entities = soak_ask(soak, world, "entities?limit=20000");
    compare_mirrors(soak, world, entities);

    Table bots = {0}, orphans = {0};
    for (uint32_t i = 0; i < soak->plan.bots; i++)
        if (swarm_bot(soak->swarm, i))
            table_put(&bots, label_of(bot_name(swarm_bot(soak->swarm, i))), i);
    /* The one list has every body, and the other the dead who are connected. */
    json_t *players = soak_ask(soak, world, "players");
    uint32_t tick = (uint32_t)json_number_at(entities, "tick");
    compare_players(soak, world, json_object_get(entities, "players"), tick, &bots, &orphans);
    compare_players(soak, world, players, tick, &bots, &orphans);
    table_free(&soak->suspects[world].orphans);
    soak->suspects[world].orphans = orphans;
    table_free(&bots);
    json_decref(players);
    json_decref(entities);
}

void ghosts_watch(void *context, uint32_t index, const GloamClient *client, const GloamEvent *event)
{
    (void)client;
    Soak *soak = context;
    for (uint32_t i = 0; event->type == GLOAM_EVENT_WELCOME && i < SOAK_WORLDS; i++)
        table_remove(&soak->suspects[i].orphans, label_of(bot_name(swarm_bot(soak->swarm, index))));
}

static size_t count_left(const Soak *soak)
{
    size_t left = (size_t)test_metric(&soak->server, "gloam_connections");
    for (uint32_t world = 0; world < SOAK_WORLDS; world++) {
        json_t *players = soak_ask(soak, world, "players");
        json_t *entities = soak_ask(soak, world, "entities?limit=1");
        left += json_array_size(players);
        left += (size_t)json_number_at(entities, "total.players");
        json_decref(entities);
        json_decref(players);
    }
    return left;
}

static size_t count_characters(const Soak *soak)
{
    size_t count = 0;
    for (uint32_t world = 0; world < SOAK_WORLDS; world++) {
        json_t *all = soak_ask(soak, world, "players?all=true&limit=20000");
        count += json_array_size(all);
        json_decref(all);
    }
    return count;
}

void ghosts_check_empty(Soak *soak)
{
    uint64_t deadline_ms = clock_now_ms() + patience_seconds(soak) * 1000 + TEST_PATIENCE_MS;
    size_t left;
    while ((left = count_left(soak)) && clock_now_ms() < deadline_ms)
        continue; /* Each answer takes a tick. */
    soak->server_ghosts += left;
    if (left)
        soak_fail(soak, "%zu connections, players and bodies outlasted the last bot", left);

    size_t kept = 0, characters = count_characters(soak);
    for (uint32_t i = 0; i < soak->plan.bots; i++)
        kept += !swarm_is_guest(&soak->crowd, i);
    if (characters != kept)
        soak_fail(soak, "the server has %zu characters for %zu kept bots", characters, kept);
}

void ghosts_free(Soak *soak)
{
    for (uint32_t i = 0; i < SOAK_WORLDS; i++) {
        table_free(&soak->suspects[i].strays);
        table_free(&soak->suspects[i].orphans);
    }
}
