#include "support/witness.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "support/test.h"

enum { AUDIT_EVERY_MS = 10, DROP_ONE_TICK_IN = 16 };

static const char glade[] = "map: |\n"
                            "  .......\n"
                            "  .......\n"
                            "  .......\n"
                            "  .......\n"
                            "  .......\n"
                            "spawners: [{kind: fawn, count: 3}]\n";

/* Nothing rots, eats or kills a player, so an item that goes missing was lost. */
void witness_write_world(const char *folder, const char *ground)
{
    Text text = {0};
    text_add(&text,
             "%s"
             "objects: [{class: container, kind: coffer, at: [3, 2]}]\n"
             "replace_seconds: 0\n"
             "spawn_in_sight: true\n"
             "rot_seconds: 315360000\n"
             "hunger: false\n"
             "players_invulnerable: true\n",
             ground);
    free(test_write_file(folder, "worlds/glade.yaml", text_get(&text)));
    text_free(&text);
}

char *witness_write_game(const char *folder, uint32_t copies)
{
    Text text = {0};
    text_add(&text, "%scopies: %u\n", glade, copies);
    witness_write_world(folder, text_get(&text));
    text_clear(&text);
    text_add(&text,
             "content: shipped\n"
             "worlds: [glade]\n"
             "items: {coin: {harvest_count: 1}}\n"
             "kinds:\n"
             "  coffer: {role: prop, loot: {coin: %d}}\n"
             "  fawn: {extends: deer, health: 1, group: {least: 1, most: 1}, loot: {raw_meat: 3},\n"
             "         speed: {walk: 0.5, run: 0.5, tired: 0.5}}\n"
             "  player: {extends: player, kit: {knife: 1}}\n",
             WITNESS_COINS);
    char *path = test_write_file(folder, "gloam.yaml", text_get(&text));
    text_free(&text);
    return path;
}

static void hunt_and_drop_coins(Pilot *pilot, void *memory)
{
    int32_t coin = gloam_client_find(pilot->client, GLOAM_TABLE_ITEMS, "coin");
    if (gloam_client_carried(pilot->client, coin) && !rng_below(&pilot->rng, DROP_ONE_TICK_IN))
        gloam_client_drop(pilot->client, coin, 1);
    else
        behaviour_hunt.think(pilot, memory);
}

void witness_accuse(Witness *witness, Harm harm, const char *format, ...)
{
    witness->harm = harm_worst(witness->harm, harm);
    if (witness->accusation.length)
        return;
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&witness->accusation, format, arguments);
    va_end(arguments);
    if (!witness->plan.counts)
        fail_msg("%s: %s", witness->plan.world, text_get(&witness->accusation));
}

static void see(void *context, uint32_t index, const GloamClient *client, const GloamEvent *event)
{
    Witness *witness = context;
    Diary *diary = &witness->diaries[index];
    if (event->type == GLOAM_EVENT_CLOSED)
        fail_msg("%s: hunter-%u gave up: %s", witness->plan.world, index + 1, event->text);
    if (event->type == GLOAM_EVENT_WELCOME && event->number < diary->saved)
        witness_accuse(
            witness,
            (Harm){.items_lost = diary_harvests_between(diary, event->number, diary->saved),
                   .actions_lost = (int64_t)(diary->saved - event->number)},
            "hunter-%u came back at action %" PRIu64 ", but %" PRIu64 " was saved", index + 1,
            event->number, diary->saved);
    diary_write(diary, event);
    const GloamSelf *self = gloam_client_self(client);
    if (event->type == GLOAM_EVENT_WELCOME && self)
        diary_note_saved(diary, MIN(self->saved_action, event->number));
}

Witness *witness_create(const WitnessPlan *plan)
{
    Witness *witness = NEW(Witness, 1);
    *witness = (Witness){.plan = *plan,
                         .behaviour = {"witness", behaviour_hunt.memory_size, hunt_and_drop_coins},
                         .diaries = NEW(Diary, plan->hunters),
                         .stored.socket = plan->redis_socket};
    witness->swarm = swarm_create(&(SwarmPlan){.server = plan->server,
                                               .world = plan->world,
                                               .prefix = "hunter",
                                               .behaviour = &witness->behaviour,
                                               .clients = plan->hunters,
                                               .joins_per_second = 500,
                                               .seed = plan->seed,
                                               .watcher = {see, witness}},
                                  &witness->tally);
    assert_non_null(witness->swarm);
    return witness;
}

void witness_destroy(Witness *witness)
{
    if (!witness)
        return;
    swarm_destroy(witness->swarm);
    tally_free(&witness->tally);
    for (uint32_t i = 0; i < witness->plan.hunters; i++)
        diary_free(&witness->diaries[i]);
    free(witness->diaries);
    stored_free(&witness->stored);
    free(witness->holders.items);
    text_free(&witness->accusation);
    free(witness);
}

static void audit_holder(Witness *witness)
{
    const HolderToken *holder = &witness->stored.holder;
    uint32_t at = 0, count = witness->holders.count;
    while (at < count && strcmp(witness->holders.items[at].text, holder->text) != 0)
        at++;
    if (at == count)
        ARRAY_PUSH(witness->holders, *holder);
    else if (at + 1 < count && !witness->redis_may_be_behind)
        fail_msg("%s: %s wrote after its successor", witness->plan.world, witness->stored.address);
}

static const json_t *record_of(const Witness *witness, uint32_t hunter)
{
    char name[24];
    snprintf(name, sizeof name, "hunter-%u", hunter + 1);
    return json_object_get(witness->stored.characters, name);
}

/* Adds to `harm`, which is of all hunters in this reading. */
static void audit_hunter(Witness *witness, uint32_t hunter, Harm *harm)
{
    Diary *diary = &witness->diaries[hunter];
    const json_t *record = record_of(witness, hunter);
    uint64_t action = (uint64_t)json_integer_value(json_object_get(record, "last_action"));
    if (action < diary->saved && !witness->redis_may_be_behind) {
        harm->actions_lost += (int64_t)(diary->saved - action);
        harm->items_lost += diary_harvests_between(diary, action, diary->saved);
        witness_accuse(witness, *harm,
                       "Redis has hunter-%u at action %" PRIu64 ", but %" PRIu64 " was saved",
                       hunter + 1, action, diary->saved);
    }
    if (action < diary->settled || action > diary->answered)
        return;
    int64_t carried = stored_spoils(record);
    Bounds bounds = diary_carried_after(diary, action);
    if (carried < bounds.least || carried > bounds.most) {
        harm->items_lost += MAX(bounds.least - carried, 0);
        harm->items_doubled += MAX(carried - bounds.most, 0);
        witness_accuse(witness, *harm,
                       "Redis has hunter-%u with %" PRId64 " items at action %" PRIu64
                       ", and its diary has %" PRId64 " to %" PRId64,
                       hunter + 1, carried, action, bounds.least, bounds.most);
    } else if (action <= diary->saved) {
        diary_settle(diary, action, carried);
    }
}

bool witness_audit(Witness *witness)
{
    const Stored *stored = &witness->stored;
    if (!stored_read(&witness->stored, witness->plan.redis_ports, witness->plan.world))
        return false;
    if (!stored->commit && (!witness->audits || witness->redis_may_be_behind))
        return false;
    witness->audits++;
    int64_t coins = stored_count(stored, "coin");
    if (coins != WITNESS_COINS)
        witness_accuse(witness,
                       (Harm){.items_lost = MAX(WITNESS_COINS - coins, 0),
                              .items_doubled = MAX(coins - WITNESS_COINS, 0)},
                       "Redis has %" PRId64 " coins of %d at commit %" PRIu64, coins, WITNESS_COINS,
                       stored->commit);
    audit_holder(witness);
    Harm harm = {0};
    for (uint32_t i = 0; i < witness->plan.hunters; i++)
        audit_hunter(witness, i, &harm);
    return true;
}

void witness_step(Witness *witness, BotMode mode)
{
    swarm_step(witness->swarm, mode);
    if (clock_now_ms() < witness->audit_due_ms)
        return;
    witness_audit(witness);
    uint32_t every_ms = witness->plan.audit_every_ms;
    witness->audit_due_ms = clock_now_ms() + (every_ms ? every_ms : AUDIT_EVERY_MS);
}

GloamClient *witness_client(const Witness *witness, uint32_t hunter)
{
    const Bot *bot = swarm_bot(witness->swarm, hunter);
    assert_non_null(bot);
    return bot_client(bot);
}

static bool hunter_agrees(const Witness *witness, uint32_t hunter)
{
    const Diary *diary = &witness->diaries[hunter];
    const GloamSelf *self = gloam_client_self(witness_client(witness, hunter));
    if (!self || self->last_action != diary->answered || diary->entries.count)
        return false;
    int64_t shown = 0;
    for (uint32_t i = 0; i < self->stack_count; i++)
        shown += self->stacks[i].count - self->stacks[i].lent;
    return shown == diary->carried && shown == stored_spoils(record_of(witness, hunter));
}

bool witness_agrees(Witness *witness)
{
    bool agrees = witness->tally.playing == witness->plan.hunters && witness_audit(witness);
    for (uint32_t i = 0; agrees && i < witness->plan.hunters; i++)
        agrees = hunter_agrees(witness, i);
    return agrees;
}
