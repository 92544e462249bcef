/* Who is let in: from the hello to the welcome. */
#include <assert.h>
#include <sodium.h>

#include "access/likeness.h"
#include "net/internal.h"
#include "protocol/to_client.h"
#include "token/token.h"

static_assert(NAME_MAX_BYTES == WIRE_NAME_MAX_BYTES, "a name must fit both ends");
static_assert((int)NAME_MAX_BYTES == LIKENESS_MAX_BYTES, "no longer name may count as fit");

/* Beyond its share of players, so many more bodies a minute may come from an address. */
enum { SPARE_ARRIVALS = 8, ARRIVALS_US = 60000000 };

/* These hashes are stored, so this must never change. A secret is random and not a password, so a
 * quick hash will do; the name is in it so that two names do not show that they share one. */
static void hash_secret(uint8_t hash[SECRET_HASH_BYTES], Span name, Span secret)
{
    static const char key[] = "gloam.secret.one";
    uint8_t both[NAME_MAX_BYTES + 1 + WIRE_SECRET_MAX_BYTES] = {0};
    for (uint32_t i = 0; i < name.size; i++) {
        char letter = name.bytes[i];
        both[i] = (uint8_t)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
    }
    memcpy(both + name.size + 1, secret.bytes, secret.size);
    crypto_generichash(hash, SECRET_HASH_BYTES, both, name.size + 1 + secret.size,
                       (const uint8_t *)key, sizeof key - 1);
}

bool entry_same_name(const char *a, const char *b)
{
    char first[NAME_MAX_BYTES + 2], second[NAME_MAX_BYTES + 2];
    text_fold(first, sizeof first, a);
    text_fold(second, sizeof second, b);
    return strcmp(first, second) == 0;
}

static bool is_sane_secret(Span secret)
{
    return secret.size >= WIRE_SECRET_MIN_BYTES && secret.size <= WIRE_SECRET_MAX_BYTES;
}

static CloseReason judge_hello(const Session *session, const Hello *hello)
{
    const Net *net = session->net;
    if (!session->likeness)
        return CLOSE_BAD_NAME;
    /* No URL can hold these, so an operator could not look such a player up or kick them. */
    if (span_equal(hello->name, span_of(".")) || span_equal(hello->name, span_of("..")))
        return CLOSE_BAD_NAME;
    bool needs_secret = hello->secret.size || net->policy->mode != ENTRY_TOKEN;
    if ((needs_secret && !is_sane_secret(hello->secret)) ||
        (hello->resume.size && !is_sane_secret(hello->resume)))
        return CLOSE_BAD_SECRET;
    return hello->guest && !net->allow_guests ? CLOSE_NO_GUESTS : CLOSE_NONE;
}

/* The connection that this join would take over. */
static const Session *find_holder(const NetWorld *world, const Command *join)
{
    CharacterId character = world_character_named(world->state, join->join.name);
    if (character == NO_CHARACTER ||
        sodium_memcmp(world->state->characters.items[character].secret_hash, join->join.secret_hash,
                      SECRET_HASH_BYTES) != 0)
        return NULL;
    return net_world_session(world, character);
}

static bool address_is_full(const Session *session)
{
    const Net *net = session->net;
    if (net->max_clients_per_address == 0)
        return false;
    uint32_t count = 0;
    for (size_t i = 0; i < net->gate.in_use; i++)
        count += net->sessions[i].world &&
                 net->sessions[i].peer->address.host == session->peer->address.host;
    return count >= net->max_clients_per_address;
}

/* Bodies linger and characters are kept, so one who comes and goes could otherwise fill a world,
 * and Redis, with never more than one connection. */
static bool take_arrival(const Session *session, const NetWorld *world)
{
    Net *net = session->net;
    CharacterId known = world_character_named(world->state, session->name);
    if (net->max_clients_per_address == 0 ||
        (known != NO_CHARACTER && world->state->characters.items[known].present))
        return true;
    return allowance_spend(&net->arrivals[gate_place(&net->gate, session->peer)->bucket],
                           ARRIVALS_US / (net->max_clients_per_address + SPARE_ARRIVALS),
                           ARRIVALS_US, net->gate.now_ms);
}

static bool is_sealed(const Character *character)
{
    for (int i = 0; i < SECRET_HASH_BYTES; i++)
        if (character->secret_hash[i] != SEALED_HASH_BYTE)
            return false;
    return true;
}

/* A token is the identity, so its join carries the hash that the character has, or is about to. */
static void vouch_for(Command *join, const NetWorld *world, bool has_secret)
{
    CharacterId id = world_character_named(world->state, join->join.name);
    const Character *known = id == NO_CHARACTER ? NULL : &world->state->characters.items[id];
    const uint8_t *hash = known && !is_sealed(known) ? known->secret_hash : NULL;
    for (uint32_t i = 0; !known && !hash && i < world->joins.count; i++)
        if (entry_same_name(world->joins.items[i].join.name, join->join.name))
            hash = world->joins.items[i].join.secret_hash;
    if (hash)
        memcpy(join->join.secret_hash, hash, SECRET_HASH_BYTES);
    else if (!has_secret)
        randombytes_buf(join->join.secret_hash, SECRET_HASH_BYTES);
}

static void ask_to_join(Session *session, NetWorld *world, const Hello *hello, bool at_home)
{
    Net *net = session->net;
    Ticket ticket;
    if (!credentials_check(session, world, hello, at_home, &ticket))
        return;
    Command join = {.type = COMMAND_JOIN, .tag = session->tag, .join.guest = hello->guest};
    memcpy(join.join.name, hello->name.bytes, hello->name.size);
    hash_secret(join.join.secret_hash, hello->name, hello->secret);
    hash_secret(session->resume_hash, hello->name, hello->resume);
    if (net->policy->mode == ENTRY_TOKEN)
        vouch_for(&join, world, hello->secret.size > 0);

    const Session *holder = find_holder(world, &join);
    CloseReason likeness = namesakes_judge(world, session);
    if (likeness != CLOSE_NONE) {
        session_close(session, likeness, "That name is too like another player's.", NULL);
    } else if (hello->rejoin && hello->resume.size && eviction_was_kicked(world, session)) {
        session_close(session, CLOSE_KICKED, NULL, NULL);
    } else if (holder && hello->rejoin &&
               sodium_memcmp(holder->resume_hash, session->resume_hash, SECRET_HASH_BYTES) != 0) {
        /* It missed being told that it was replaced. Let in, the two would fight for ever. */
        session_close(session, CLOSE_TAKEN_OVER, NULL, NULL);
    } else if (!holder && net->admitted >= net->max_clients) {
        session_close(session, CLOSE_FULL, NULL, NULL);
    } else if (!holder && address_is_full(session)) {
        session_close(session, CLOSE_FULL, "Too many players share your address.", NULL);
    } else if (!take_arrival(session, world)) {
        session_close(session, CLOSE_THROTTLED,
                      "Too many players have come from your address. Wait a little.", NULL);
    } else {
        memcpy(ticket.name, session->name, sizeof ticket.name);
        ticket.likeness = session->likeness;
        session->state = SESSION_JOINING;
        session->world = world;
        session->has_map = span_equal(hello->map_id, view_map_id(world->view));
        net->admitted++;
        ARRAY_PUSH(world->joins, join);
        ARRAY_PUSH(world->tickets, ticket);
    }
}

void entry_go(Session *session, NetWorld *world, const Hello *hello, bool at_home)
{
    if (world->state)
        ask_to_join(session, world, hello, at_home);
    else
        session_close(session, world->reason, world->text, world->redirect);
}

/* A hello that names no world, or no copy, goes to that of its token. */
static Span world_wanted(const Net *net, const Hello *hello, char *claimed)
{
    if (net->policy->mode == ENTRY_TOKEN)
        token_peek_world(hello->token.bytes, hello->token.size, claimed);
    const NetWorld *named = *claimed ? directory_find(net, span_of(claimed)) : NULL;
    bool narrower = named && span_equal(hello->world, span_of(named->copy_of));
    return hello->world.size == 0 || narrower ? span_of(claimed) : hello->world;
}

static void go_to_world(Session *session, const Hello *hello)
{
    char claimed[TOKEN_WORLD_MAX_BYTES + 1] = "";
    Span name = world_wanted(session->net, hello, claimed);
    NetWorld *first = directory_find_copies(session->net, name);
    NetWorld *world = directory_find(session->net, name);
    if (first)
        homes_route(session, first, hello);
    else if (world)
        entry_go(session, world, hello, false);
    else
        directory_refuse(session, name);
}

void entry_hello(Session *session, const Hello *hello)
{
    if (hello->version != PROTOCOL_VERSION) {
        char text[128];
        snprintf(text, sizeof text, "The server speaks version %d of the protocol, not %u.",
                 PROTOCOL_VERSION, hello->version);
        session_close(session, CLOSE_VERSION, text, NULL);
        return;
    }
    CloseReason reason = judge_hello(session, hello);
    if (reason != CLOSE_NONE)
        session_close(session, reason, NULL, NULL);
    else if (!eviction_bars(session))
        go_to_world(session, hello);
}

void entry_welcome(Session *session)
{
    const NetWorld *world = session->world;
    const World *state = world->state;
    const Character *character = &state->characters.items[session->character];
    Welcome message = {
        .world = span_of(world->name),
        .name = span_of(character->name),
        .tick_rate = state->defs->tick_rate,
        .tick = state->tick,
        .view_radius = state->def->view_cells,
        .by_sight = state->def->visibility == VISIBILITY_SIGHT,
        .width = state->grid.width,
        .height = state->grid.height,
        .map_id = view_map_id(world->view),
        .map_follows = !session->has_map,
        .last_action = character->last_action,
        .saved_action = net_world_saved_action(world, session->character),
        .saving = world->saving,
        .hunger = state->def->hunger,
        .players_hurt_players = state->def->players_hurt_players,
    };
    message.fallback_count = fallbacks_choose(session, message.fallbacks);
    welcome_encode(session_draft(session), &message);
    session_post(session);
    session_send(session, view_catalogue(world->view));
    chat_tell_objective(session);
}

static Ticket take_ticket(NetWorld *world, uint32_t tag)
{
    for (uint32_t i = 0; i < world->tickets.count; i++) {
        Ticket ticket = world->tickets.items[i];
        if (ticket.tag == tag) {
            world->tickets.items[i] = world->tickets.items[--world->tickets.count];
            return ticket;
        }
    }
    return (Ticket){0};
}

void entry_answered(NetWorld *world, const Event *event)
{
    if (!(event->answer.tag >> 31))
        return;
    Ticket ticket = take_ticket(world, event->answer.tag);
    Session *session = session_by_tag(world->net, event->answer.tag);
    if (session && session->state != SESSION_JOINING)
        session = NULL;
    if (event->character == NO_CHARACTER) {
        bool taken = event->answer.outcome == OUTCOME_NAME_TAKEN;
        const World *state = world->state;
        bool no_new = !taken && state->present.count < state->def->max_players &&
                      world_character_count(state) >= state->def->max_characters;
        if (session)
            session_close(session, taken ? CLOSE_NAME_TAKEN : CLOSE_FULL,
                          no_new ? "This world has no room for a new character." : NULL, NULL);
        return;
    }
    namesakes_note(world, event->character);
    Session *holder = net_world_session(world, event->character);
    if (holder)
        session_close(holder, CLOSE_TAKEN_OVER, NULL, NULL);
    /* Even if its connection is gone: the client will come back by its pass. */
    credentials_spend(world, &ticket);
    if (session) {
        session->pass = ticket.pass;
        net_world_admit(world, session, event->character);
        entry_welcome(session);
    } else if (!holder) {
        net_world_leave(world, event->character);
    }
}
