/* A client's life, from its options to its end. */
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/internal.h"
#include "protocol/closing.h"

enum { UPDATE_EVERY_MS = 100, DELAY_MOST_MS = 10000 };

static_assert((int)GLOAM_REASON_THROTTLED == (int)CLOSE_THROTTLED, "the reasons are the wire's");

bool gloam_secret_make(char secret[GLOAM_SECRET_SIZE])
{
    uint8_t random[GLOAM_SECRET_SIZE / 2];
    secret[0] = '\0';
    if (getentropy(random, sizeof random) != 0)
        return false;
    for (size_t i = 0; i < sizeof random; i++)
        snprintf(secret + 2 * i, 3, "%02x", random[i]);
    return true;
}

static const char *own_text(const char *text)
{
    return memory_copy_text(text ? text : "");
}

static bool copy_options(GloamClient *client, const GloamOptions *given)
{
    GloamOptions *options = &client->options;
    if (given)
        memcpy(options, given, MIN(given->size, sizeof *options));
    char made[GLOAM_SECRET_SIZE] = "";
    bool random = gloam_secret_make(client->resume) && gloam_secret_make(made);
    options->server = own_text(options->server);
    options->world = own_text(options->world);
    options->name = own_text(options->name);
    bool needs_none = options->guest || (options->token && *options->token);
    options->secret = own_text(needs_none && !options->secret ? made : options->secret);
    options->password = own_text(options->password);
    options->token = own_text(options->token);
    /* With a cache of its own, a client still keeps its map across a rejoin. */
    options->map_cache =
        options->map_cache ? map_cache_hold(options->map_cache) : gloam_map_cache_create();
    return random;
}

static void encode_hello(GloamClient *client, Span map_id, bool rejoin)
{
    const GloamOptions *options = &client->options;
    Hello hello = {.version = PROTOCOL_VERSION,
                   .world = span_of(client->next_world.length ? text_get(&client->next_world)
                                                              : options->world),
                   .name = span_of(options->name),
                   .secret = span_of(options->secret),
                   .resume = span_of(client->resume),
                   .password = span_of(options->password),
                   .token = span_of(options->token),
                   .map_id = map_id,
                   .guest = options->guest,
                   .rejoin = rejoin,
                   .referral = span_of(text_get(&client->referral))};
    text_clear(&client->out);
    hello_encode(&client->out, &hello);
}

void client_greeting(GloamClient *client)
{
    if (client->options.list_only) {
        text_clear(&client->out);
        list_worlds_encode(&client->out);
        return;
    }
    shared_map_release(client->offered_map);
    client->offered_map = map_cache_find(client->options.map_cache, client->options.world);
    encode_hello(client, span_of(client->offered_map ? client->offered_map->id : NULL),
                 client->stats.welcomes > 0);
    /* The world that the server chose, and its referral, may crowd a long token. */
    if (client->out.length > WIRE_CLIENT_MAX_BYTES)
        encode_hello(client, span_of(NULL), client->stats.welcomes > 0);
}

/* The server drops a message that is too long for a datagram, and could not say why. */
static bool hello_fits(GloamClient *client)
{
    const char longest_id[WIRE_MAP_ID_MAX_BYTES] = {0};
    encode_hello(client, (Span){longest_id, sizeof longest_id}, true);
    return client->out.length <= WIRE_CLIENT_MAX_BYTES;
}

GloamClient *gloam_client_create(const GloamOptions *options)
{
    GloamClient *client = NEW(GloamClient, 1);
    const GloamOptions *own = &client->options;
    const char *problem = NULL;
    if (!copy_options(client, options))
        problem = "The system gave no random bytes for a secret.";
    else if (!options || options->size == 0)
        problem = "Set the options' `size` to sizeof(GloamOptions).";
    else if (!hello_fits(client))
        problem = "The names, the password and the token are too long for one datagram.";
    else if (!gloam_client_impair(client, own->loss_percent, own->latency_ms, own->jitter_ms))
        problem = "The loss must be 0 to 100 percent, and latency and jitter at most 10000 ms.";
    client->link.shaper.rng = rng_stream(own->network_seed, 0);
    if (problem)
        client_close(client, GLOAM_REASON_BAD_OPTIONS, span_of(problem));
    else
        link_start(client);
    return client;
}

void gloam_client_destroy(GloamClient *client)
{
    if (!client)
        return;
    link_hang_up(client);
    const GloamOptions *options = &client->options;
    const char *texts[] = {options->server, options->world,    options->name,
                           options->secret, options->password, options->token};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free((void *)texts[i]);
    gloam_map_cache_destroy(options->map_cache);
    shared_map_release(client->map);
    shared_map_release(client->offered_map);
    catalogue_free(&client->catalogue);
    snapshot_free(&client->snapshot);
    mirror_free(&client->mirror);
    events_free(client);
    arena_free(&client->listing_names);
    text_free(&client->out);
    free(client->listings.items);
    free(client->stacks.items);
    free(client->world_name);
    text_free(&client->next_world);
    text_free(&client->referral);
    route_free(&client->link.route);
    free(client);
}

void client_close(GloamClient *client, int32_t reason, Span text)
{
    link_hang_up(client);
    client->status = GLOAM_STATUS_CLOSED;
    events_add_ending(client, GLOAM_EVENT_CLOSED, reason, text);
}

void gloam_client_update(GloamClient *client, uint64_t now_ms)
{
    if (client->status == GLOAM_STATUS_CLOSED)
        return;
    client->now_ms = MAX(client->now_ms, now_ms);
    if (!client->started)
        client->link.route.trying_since_ms = client->now_ms;
    client->started = true;
    if (client->status == GLOAM_STATUS_PLAYING)
        timing_advance(&client->timing, client->now_ms);
    link_update(client);
    client_settle(client);
    if (client->status == GLOAM_STATUS_PLAYING) {
        steering_update(client);
        prediction_show(client);
        living_show(client);
    }
    if (client->status == GLOAM_STATUS_PLAYING || client->status == GLOAM_STATUS_LOADING)
        intent_send_if_due(client);
}

uint64_t gloam_client_due_ms(const GloamClient *client)
{
    const Steering *steering = &client->steering;
    uint64_t due_ms = MIN(client->now_ms + UPDATE_EVERY_MS, shaper_due_ms(&client->link.shaper));
    if (client->status == GLOAM_STATUS_CONNECTING)
        return MAX(MIN(due_ms, link_due_ms(client)), client->now_ms);
    if (client->status != GLOAM_STATUS_PLAYING)
        return due_ms;
    if (steering->on && !client->world.paused &&
        (steering->changed || steering->wish.walk.moving ||
         client->now_ms < steering->lively_until_ms))
        due_ms = MIN(due_ms, (uint64_t)ceil(steering->next_ms));
    return MAX(MIN(due_ms, intent_due_ms(&client->intent)), client->now_ms);
}

const char *gloam_client_server(const GloamClient *client)
{
    return client->server;
}

bool gloam_client_impair(GloamClient *client, double loss_percent, uint32_t latency_ms,
                         uint32_t jitter_ms)
{
    if (!(loss_percent >= 0 && loss_percent <= 100) || MAX(latency_ms, jitter_ms) > DELAY_MOST_MS)
        return false;
    Shaper *shaper = &client->link.shaper;
    shaper->loss = loss_percent / 100;
    shaper->latency_ms = latency_ms;
    shaper->jitter_ms = jitter_ms;
    return true;
}

const char *gloam_reason_name(int32_t reason)
{
    static const char *const own[] = {"silence", "bad_server", "bad_options", "no_socket"};
    uint32_t index = (uint32_t)reason - GLOAM_REASON_SILENCE;
    return index < COUNT_OF(own) ? own[index] : close_reason_name((uint32_t)reason);
}
