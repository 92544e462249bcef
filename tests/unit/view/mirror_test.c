/* Whatever befalls the world and the link, a second after the link heals each client's mirror is
 * the world again. The server's network, its views and the clients are the real ones. */
#include <math.h>
#include <stdlib.h>

#include "grid/line.h"
#include "net/internal.h"
#include "store/archive.h"
#include "support/loop.h"
#include "support/test.h"
#include "view/internal.h"

enum { PLAYERS = 3, WIDTH = 48, HEIGHT = 24, ROOM = 8, ROUNDS = 18, HERD = 280 };

static const char *const names[PLAYERS] = {"Ada", "Bo", "Cy"};

typedef struct {
    Loop *loop;
    Rng rng;
    Text world_file;
    Relay relays[PLAYERS];
    uint16_t ports[PLAYERS]; /* Each client's own. */
    WorldDef defs[2];        /* Reloads take them in turn. */
    uint32_t reloads;
    uint32_t compared[2], reused_slots; /* Entities, and the first by whether walls hid things. */
} Trial;

static int setup(void **state)
{
    Trial *trial = *state = NEW(Trial, 1);
    return loop_setup((void **)&trial->loop);
}

static int teardown(void **state)
{
    Trial *trial = *state;
    loop_teardown((void **)&trial->loop);
    for (int i = 0; i < PLAYERS; i++)
        relay_close(&trial->relays[i]);
    text_free(&trial->world_file);
    free(trial);
    return 0;
}

static bool one_in(Trial *trial, uint32_t odds)
{
    return rng_below(&trial->rng, odds) == 0;
}

static int mark_at(Trial *trial, int x, int y)
{
    int across = x % ROOM, down = y % ROOM;
    if ((across == 0 && down == ROOM / 2) || (down == 0 && across == ROOM / 2))
        return x && y && one_in(trial, 2) ? '+' : '.';
    if (across == 0 || down == 0)
        return one_in(trial, 5) ? '.' : '#';
    return across == 1 && down == 1 ? "H~m."[rng_below(&trial->rng, 4)] : '.';
}

static void serve(Trial *trial)
{
    Text *file = &trial->world_file;
    text_clear(file);
    text_add(file, "player_spawns: [[12, 12], [28, 12]]\nrespawn_seconds: 0\nrot_seconds: 3\n"
                   "linger_seconds: 2\nview_radius: 11\nmap: |");
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        text_add(file, "%s%c", i % WIDTH ? "" : "\n  ", mark_at(trial, i % WIDTH, i / WIDTH));
    trial->loop->yard.text = text_get(file);
    loop_serve(trial->loop, NULL);
}

/* Each one changes what walls hide. */
static void reload(Trial *trial)
{
    Yard *yard = &trial->loop->yard;
    WorldDef *def = &trial->defs[trial->reloads++ % 2];
    *def = *yard->world->def;
    def->visibility = def->visibility == VISIBILITY_SIGHT ? VISIBILITY_RADIUS : VISIBILITY_SIGHT;
    const Defs *defs = yard->content->defs;
    Archive *archive = archive_create(
        defs, &(Keys){.meta = "meta", .corpses = "corpses", .characters = "characters"}, NULL);
    Commit *all = commit_copy_world(yard->world);
    Loaded loaded = {0};
    archive_reload(archive, defs, all, &loaded);
    Game *old = yard->games[0];
    yard->games[0] = game_reload(old, defs, def, &loaded.world);
    yard->world = game_world(yard->games[0]);
    net_world_reload(trial->loop->worlds[0], yard->world);
    game_destroy(old);
    arena_free(&loaded.arena);
    commit_destroy(all);
    archive_destroy(archive);
}

/* A new connection has a new port, which nothing on its way to the old one can reach. */
static void carry_datagrams(Trial *trial, int player)
{
    Relay *relay = &trial->relays[player];
    ENetAddress own = {0};
    enet_socket_get_address(gloam_client_socket(trial->loop->players[player].client), &own);
    if (own.port != trial->ports[player]) {
        trial->ports[player] = own.port;
        while (relay->held.count)
            text_free(&relay->held.items[--relay->held.count].bytes);
        relay_change_address(relay);
    }
    relay_pump(relay);
}

static void pass_tick(Trial *trial)
{
    Loop *loop = trial->loop;
    for (uint32_t tick = loop->yard.world->tick; tick == loop->yard.world->tick;)
        loop_frame(loop);
    for (int i = 0; i < PLAYERS; i++) {
        carry_datagrams(trial, i);
        gloam_client_update(loop->players[i].client, loop->now_ms);
        carry_datagrams(trial, i);
        assert_int_not_equal(gloam_client_status(loop->players[i].client), GLOAM_STATUS_CLOSED);
    }
}

static void wander(Trial *trial)
{
    uint32_t player = rng_below(&trial->rng, 8 * PLAYERS);
    double heading = rng_below(&trial->rng, 628) / 100.0;
    bool moving = !one_in(trial, 3);
    if (player < PLAYERS)
        gloam_client_steer(trial->loop->players[player].client, moving, heading,
                           (int32_t)rng_below(&trial->rng, GAIT_COUNT), heading);
}

static void stir(Trial *trial)
{
    static const char *const kinds[] = {"deer", "deer", "wolf", "mimic", "stalker", "soldier"};
    static const int32_t actions[] = {GLOAM_ACTION_USE,     GLOAM_ACTION_HARVEST,
                                      GLOAM_ACTION_HIDE,    GLOAM_ACTION_UNHIDE,
                                      GLOAM_ACTION_RESPAWN, GLOAM_ACTION_SHOOT};
    Rng *rng = &trial->rng;
    Yard *yard = &trial->loop->yard;
    const World *world = yard->world;
    wander(trial);
    GloamClient *client = trial->loop->players[rng_below(rng, PLAYERS)].client;
    if (one_in(trial, 2))
        gloam_client_act(client, actions[rng_below(rng, COUNT_OF(actions))], 0, 0, -1, 0);
    int x = rng_between(rng, 1, WIDTH - 1), y = rng_between(rng, 1, HEIGHT - 1);
    if (one_in(trial, 3) && world->counts[ROLE_CREATURE] < 20)
        yard_queue_spawn(yard, kinds[rng_below(rng, COUNT_OF(kinds))], x, y);
    Command blow = {.type = COMMAND_DAMAGE, .damage.amount = FIX(rng_between(rng, 1, 200))};
    if (one_in(trial, 3))
        blow = (Command){.type = COMMAND_TELEPORT, .teleport = cell_at(x, y)};
    blow.entity = world->entities[rng_below(rng, world->slots_used)].id;
    yard_queue(yard, blow);
}

/* Too many for a snapshot, and then enough free slots that the world starts to reuse them. */
static void plague(Trial *trial)
{
    Yard *yard = &trial->loop->yard;
    for (int i = 0; i < HERD; i++)
        yard_queue_spawn(yard, "deer", 2 + i % (WIDTH - 3), 2 + i / (WIDTH - 3) * 3);
    pass_tick(trial);
    for (uint32_t slot = 0; slot < yard->world->slots_used; slot++)
        yard_queue(yard, (Command){.type = COMMAND_DAMAGE,
                                   .entity = yard->world->entities[slot].id,
                                   .damage.amount = FIX(500)});
}

/* A relay is pumped twice a tick, so the longest delay is four seconds. */
static void spoil_links(Trial *trial)
{
    static const uint32_t losses[] = {0, 10, 30, 60, 100}, delays[] = {0, 2, 8, 40, 160};
    for (int i = 0; i < PLAYERS; i++) {
        Relay *relay = &trial->relays[i];
        relay->loss_percent = losses[rng_below(&trial->rng, COUNT_OF(losses))];
        relay->repeat_percent = rng_below(&trial->rng, 50);
        relay->most_delay = delays[rng_below(&trial->rng, COUNT_OF(delays))];
    }
}

static void storm(Trial *trial, bool reloads)
{
    spoil_links(trial);
    uint32_t ticks = 20 + rng_below(&trial->rng, 140), reload_at = rng_below(&trial->rng, ticks);
    for (uint32_t tick = 0; tick < ticks || reloads; tick++) {
        if (reloads && tick >= reload_at && game_can_reload(trial->loop->yard.games[0])) {
            reload(trial);
            plague(trial);
            reloads = false;
        }
        if (one_in(trial, 60))
            spoil_links(trial);
        stir(trial);
        pass_tick(trial);
    }
    while (trial->loop->yard.world->counts[ROLE_CORPSE] > HERD / 8)
        pass_tick(trial);
    for (int i = 0; i < PLAYERS; i++) {
        Relay *relay = &trial->relays[i];
        relay->loss_percent = relay->repeat_percent = relay->most_delay = 0;
    }
}

static Session *session_of(const Trial *trial, int player)
{
    const NetWorld *world = trial->loop->worlds[0];
    CharacterId character = world_character_named(world->state, names[player]);
    for (uint32_t i = 0; i < world->members.count; i++)
        if (world->members.items[i]->character == character)
            return world->members.items[i];
    return NULL;
}

/* It is connected, and nothing old is on its way. */
static bool has_healed(const Trial *trial, int player)
{
    const Session *session = session_of(trial, player);
    const GloamClient *client = trial->loop->players[player].client;
    return session && session->queued_bytes == 0 && trial->relays[player].held.count == 0 &&
           gloam_client_status(client) == GLOAM_STATUS_PLAYING &&
           gloam_client_tick(client) == trial->loop->yard.world->tick;
}

static void assert_same_stacks(const GloamStack *shown, uint32_t count, const WireStack *stacks,
                               uint32_t true_count)
{
    assert_int_equal(count, true_count);
    for (uint32_t i = 0; i < MIN(count, true_count); i++)
        assert_true(shown[i].item == stacks[i].item && shown[i].count == stacks[i].count &&
                    shown[i].lent == stacks[i].lent);
}

static void assert_shown_truly(const GloamClient *client, const Eye *eye, const Entity *entity)
{
    const GloamEntity *shown = gloam_client_entity(client, entity->wire_id);
    double x = 0, y = 0;
    assert_true(gloam_client_position(client, entity->wire_id, eye->world->tick, &x, &y));
    assert_true(x == fix_to_double(entity->position.x) && y == fix_to_double(entity->position.y));
    assert_int_equal(lround(shown->facing / M_PI * ANGLE_HALF), entity->facing);

    WireDetails details = knowledge_details(eye->world, entity);
    assert_int_equal(shown->kind, details.kind);
    assert_int_equal(shown->role, entity_disguised(entity) ? ROLE_PROP : entity->role);
    assert_int_equal(shown->state, details.state);
    assert_int_equal(shown->mood, details.mood);
    assert_int_equal(lround(shown->health * UINT8_MAX), details.health);
    Cell cell = cell_of(entity->position);
    if (entity->role == ROLE_DOOR)
        assert_int_equal(gloam_client_cell(client, cell.x, cell.y) & WIRE_STOPS,
                         grid_flags(&eye->world->grid, cell) & WIRE_STOPS);

    WireStack contents[CONTENTS_MAX_STACKS];
    WireExtras extras = knowledge_extras(eye, entity, contents);
    assert_int_equal(shown->target, extras.target);
    assert_true(span_equal(span_of(shown->name), extras.name));
    assert_int_equal(shown->contents_known, extras.has_contents);
    assert_same_stacks(shown->contents, shown->content_count, contents, extras.stack_count);
}

static void assert_self_is_true(const GloamClient *client, const Eye *eye)
{
    const GloamSelf *self = gloam_client_self(client);
    assert_int_equal(self->body, eye->body ? eye->body->wire_id : 0);
    assert_int_equal(self->dead, eye->character->dead);
    assert_true(self->health == fix_to_double(eye->character->health));
    if (gloam_client_tick(client) == eye->world->tick)
        assert_true(self->x == fix_to_double(eye->position.x) &&
                    self->y == fix_to_double(eye->position.y));
    WireStacks stacks = {0};
    knowledge_inventory(eye, &stacks);
    assert_same_stacks(self->stacks, self->stack_count, stacks.items, stacks.count);
    free(stacks.items);
}

/* Round a corner it is for the view to say who is shown. Elsewhere it has no choice. */
static bool belongs(const Viewer *viewer, const Eye *eye, const Entity *entity)
{
    if (entity == eye->body)
        return true;
    if ((entity->flags & ENTITY_HIDDEN) ||
        !vec_within(eye->position, entity->position, eye->radius))
        return false;
    if (!eye->by_sight ||
        line_clear(&eye->world->grid, eye->viewpoint, entity->position, CELL_STOPS_SIGHT))
        return true;
    return sight_steps(eye->sight, cell_of(entity->position)) <= SIGHT_KEEP_STEPS &&
           viewer_resolve(viewer, entity->wire_id) == entity->id;
}

static void assert_mirror_is_the_world(Trial *trial, int player)
{
    const World *world = trial->loop->yard.world;
    const GloamClient *client = trial->loop->players[player].client;
    Session *session = session_of(trial, player);
    assert_non_null(session);
    Eye eye = knowledge_eye(world, session->character, &session->viewer->sight);
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < world->slots_used; slot++) {
        const Entity *entity = &world->entities[slot];
        if (!entity->id || !belongs(session->viewer, &eye, entity))
            continue;
        assert_shown_truly(client, &eye, entity);
        count++;
        trial->reused_slots += entity->id >> ENTITY_SLOT_BITS > 1;
    }
    assert_int_equal(gloam_client_entity_count(client), count);
    assert_self_is_true(client, &eye);
    trial->compared[eye.by_sight] += count;
}

static void calm(Trial *trial)
{
    uint32_t second = trial->loop->yard.world->defs->tick_rate, waited = 0;
    for (int i = 0; i < PLAYERS; i++)
        for (; !has_healed(trial, i); pass_tick(trial))
            assert_in_range(waited++, 0, 30 * second);
    for (uint32_t tick = 0; tick < 2 * second; tick++) {
        wander(trial);
        pass_tick(trial);
        for (int i = 0; i < PLAYERS && tick >= second; i++)
            assert_mirror_is_the_world(trial, i);
    }
}

static void a_second_after_the_link_heals_each_mirror_is_the_world(void **state)
{
    Trial *trial = *state;
    Loop *loop = trial->loop;
    trial->rng = rng_stream(test_seed(1), 0);
    serve(trial);
    for (int i = 0; i < PLAYERS; i++) {
        char address[32];
        relay_open(&trial->relays[i], net_port(loop->net), rng_next(&trial->rng));
        snprintf(address, sizeof address, "127.0.0.1:%u", trial->relays[i].own.port);
        loop_add(loop, (GloamOptions){.name = names[i], .server = address});
    }
    calm(trial);
    for (int round = 1; round <= ROUNDS; round++) {
        /* The new server has another map, and gives out the old one's ids again. */
        if (round == ROUNDS / 2)
            serve(trial);
        storm(trial, round % 3 == 0);
        calm(trial);
    }
    uint32_t rejoins = 0, deaths = 0;
    for (int i = 0; i < PLAYERS; i++) {
        rejoins += loop_count(&loop->players[i], GLOAM_EVENT_DISCONNECTED);
        deaths += loop_count(&loop->players[i], GLOAM_EVENT_DEATH);
    }
    print_message("%u + %u entities compared, %u in reused slots; %u rejoins, %u deaths\n",
                  trial->compared[false], trial->compared[true], trial->reused_slots, rejoins,
                  deaths);
    assert_true(trial->compared[false] > 1000 && trial->compared[true] > 1000);
    assert_true(trial->reused_slots > 100 && rejoins > PLAYERS && deaths > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test_setup_teardown(
        a_second_after_the_link_heals_each_mirror_is_the_world, setup, teardown)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
