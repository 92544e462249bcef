/* What a server sends, through libgloam-client and on into its mirror and its prediction. Each part
 * is a byte that says what the player does next, and then the message. */
#include <math.h>

#include "client/gloam_client.h"
#include "fuzz/support/conduit.h"
#include "fuzz/support/messages.h"
#include "support/wire.h"

enum { MOVES = 1, STEERS = 2, ACTS = 4, WAITS = 8, WAITS_LONG = 16, DIRECTION_SHIFT = 5 };

/* Whatever it was told, a client says only what a server can read. */
static void hear(ENetPeer *peer, FuzzBytes message)
{
    (void)peer;
    int64_t type = message_check(message);
    FUZZ_CHECK(type >= MESSAGE_HELLO && type <= MESSAGE_SAY);
    FUZZ_CHECK(message.size <= WIRE_CLIENT_MAX_BYTES);
}

static bool is_text(const char *text)
{
    return text_is_printable(text, strlen(text));
}

static void check_stacks(const GloamClient *client, const GloamStack *stacks, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        FUZZ_CHECK(gloam_client_item(client, stacks[i].item) && stacks[i].lent <= stacks[i].count);
}

static void check_look(const GloamLook *look)
{
    const GloamLook *member;
    for (uint32_t i = 0; (member = gloam_look_at(look, i)); i++) {
        FUZZ_CHECK(!gloam_look_key(member) || gloam_look_get(look, gloam_look_key(member)));
        check_look(member);
    }
}

static void check_catalogue(const GloamClient *client)
{
    for (int32_t i = 0; i < gloam_client_count(client, GLOAM_TABLE_KINDS); i++) {
        const GloamKind *kind = gloam_client_kind(client, i);
        FUZZ_CHECK(kind->role < gloam_client_count(client, GLOAM_TABLE_ROLES));
        FUZZ_CHECK(gloam_client_find(client, GLOAM_TABLE_KINDS, kind->name) >= 0);
        check_look(kind->look);
    }
    for (int32_t i = 0; i < gloam_client_count(client, GLOAM_TABLE_ITEMS); i++) {
        const GloamItem *item = gloam_client_item(client, i);
        FUZZ_CHECK(item->ammo == -1 || gloam_client_item(client, item->ammo));
        FUZZ_CHECK(item->station == -1 || gloam_client_kind(client, item->station));
        check_stacks(client, item->needs, item->need_count);
        check_look(item->look);
    }
}

static void check_entities(const GloamClient *client)
{
    for (uint32_t i = 0; i < gloam_client_entity_count(client); i++) {
        const GloamEntity *entity = gloam_client_entity_at(client, i);
        FUZZ_CHECK(gloam_client_entity(client, entity->id) == entity);
        FUZZ_CHECK(gloam_client_kind(client, entity->kind) && is_text(entity->name));
        check_stacks(client, entity->contents, entity->content_count);
        double x = NAN, y = NAN;
        FUZZ_CHECK(gloam_client_draw_position(client, entity->id, &x, &y) && isfinite(x + y));
    }
}

static void check_self(const GloamClient *client)
{
    const GloamSelf *self = gloam_client_self(client);
    if (!self)
        return;
    FUZZ_CHECK(gloam_client_world(client) && isfinite(gloam_client_world(client)->hour));
    FUZZ_CHECK(isfinite(self->draw_x + self->draw_y + gloam_client_draw_tick(client)));
    FUZZ_CHECK(self->gun == -1 || gloam_client_item(client, self->gun));
    check_stacks(client, self->stacks, self->stack_count);
}

static void read_events(GloamClient *client)
{
    for (const GloamEvent *event; (event = gloam_client_next_event(client));) {
        FUZZ_CHECK(is_text(event->text) && is_text(event->name));
        FUZZ_CHECK(event->reason != GLOAM_REASON_BAD_SERVER || *event->text);
        FUZZ_CHECK(event->type != GLOAM_EVENT_DEATH || gloam_client_kind(client, event->kind));
        if (event->type == GLOAM_EVENT_WELCOME || event->type == GLOAM_EVENT_CATALOGUE)
            check_catalogue(client);
    }
}

static void update(GloamClient *client, uint64_t now_ms)
{
    gloam_client_update(client, now_ms);
    conduit_clear();
    read_events(client);
    check_entities(client);
    check_self(client);
}

static void play(GloamClient *client, uint8_t deeds)
{
    double direction = (deeds >> DIRECTION_SHIFT) * M_PI / 4;
    if (deeds & MOVES)
        gloam_client_move(client, true, direction, deeds % 3, 0);
    if (deeds & STEERS)
        gloam_client_steer(client, true, direction, deeds % 3, 0);
    if (deeds & ACTS)
        gloam_client_act(client, GLOAM_ACTION_STRIKE, direction, 0, -1, 0);
}

static void run(const uint8_t *bytes, size_t size)
{
    FuzzBytes rest = {bytes, size};
    conduit_listen(hear);
    GloamClient *client = gloam_client_create(&(GloamOptions){.size = sizeof(GloamOptions),
                                                              .server = "127.0.0.1:1",
                                                              .name = "Ada",
                                                              .guest = true,
                                                              .list_only = size && *bytes == 'L'});
    uint64_t now_ms = 1000;
    for (FuzzBytes part; fuzz_next_part(&rest, &part);) {
        if (gloam_client_status(client) == GLOAM_STATUS_CLOSED)
            break;
        /* Long enough for it to drop any attempt, and then to begin another. */
        if (gloam_client_status(client) == GLOAM_STATUS_CONNECTING) {
            update(client, now_ms += 60000);
            update(client, now_ms += 1000);
            conduit_post(ENET_EVENT_TYPE_CONNECT, NULL, (FuzzBytes){0});
            update(client, now_ms);
        }
        uint8_t deeds = fuzz_next_byte(&part);
        conduit_post(ENET_EVENT_TYPE_RECEIVE, NULL, part);
        update(client, ++now_ms);
        play(client, deeds);
        if (deeds & WAITS)
            update(client, now_ms += deeds & WAITS_LONG ? 20000 : 60);
    }
    for (uint32_t i = 0; gloam_client_listing(client, i); i++)
        FUZZ_CHECK(is_text(gloam_client_listing(client, i)->name));
    gloam_client_destroy(client);
}

#define SELF "[9, 0, 65536, 65536, 0, 0, 65536, 65536, 127, 9000, 0, 2]"
#define RECORD "[9, 65536, 65536, 9830, 0, 1, 0, 0, 1, 0, 0, 0, 255, 1, 0, \"Ada\", [[0, 2]]]"

static void add_joining(Text *input)
{
    message_add_part(input, 0, wire_example("welcome"));
    message_add_part(input, 0, wire_example("catalogue"));
    message_add_part(input, 0, wire_example("map"));
    message_add_part(input, MOVES | ACTS | WAITS,
                     wire_from_json("[37, 1, 1201, 0, " SELF ", [" RECORD "], [], [], "
                                    "[[0, 0, 9, 0, 1, 1, 0, 0, 0], [3, 0, 9, 0, 1, 1, 0, 4]]]"));
}

static void seed(const FuzzSeeds *seeds)
{
    static const char *const examples[] = {"outcome", "inventory", "condition", "sky",    "chat",
                                           "early",   "paused",    "saved",     "saving", "died",
                                           "closed",  "referral",  "fallbacks"};
    Text input = {0};
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        add_joining(&input);
        message_add_part(&input, STEERS | WAITS, wire_example(examples[i]));
        message_add_part(
            &input, WAITS,
            wire_from_json("[37, 1, 1202, 1, [], [], [[9, 1, 1, 0, 0, 0, 0, 0, 0]], [8]]"));
        message_seed(seeds, examples[i], &input);
    }
    add_joining(&input);
    add_joining(&input);
    message_seed(seeds, "a reload", &input);
    message_add_part(&input, 'L', wire_example("copies"));
    message_seed(seeds, "a list", &input);
}

const FuzzTarget fuzz_to_client = {.seed = seed, .run = run, .max_bytes = 4096};
