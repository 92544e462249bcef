#include "store/member.h"

#include <string.h>

#include "base/text.h"

enum { MOST_TEXT_BYTES = 270, MOST_WORLD_BYTES = 64, MOST_PLAYERS = 1000000 };

static const char *const states[CLAIM_STATE_COUNT] = {"",      "taking",  "ready",
                                                      "stuck", "refused", "holding"};

static json_t *encode_claim(const Claim *claim)
{
    if (claim->state != CLAIM_HOLDING)
        return json_pack("{ss}", "state", states[claim->state]);
    return json_pack("{ss sI sI sb sb sb ss}", "state", states[claim->state], "taken_at_ms",
                     (json_int_t)claim->taken_at_ms, "players", (json_int_t)claim->players,
                     "saving", claim->saving, "paused", claim->paused, "stays", claim->stays,
                     "heir", claim->heir);
}

json_t *member_encode(const Member *member)
{
    json_t *worlds = json_object();
    for (uint32_t i = 0; i < member->claim_count; i++)
        json_object_set_new(worlds, member->claims[i].world, encode_claim(&member->claims[i]));
    return json_pack("{ss ss ss ss sI sb so}", "name", member->name, "address", member->address,
                     "admin_address", member->admin_address, "version", member->version,
                     "max_worlds", (json_int_t)member->max_worlds, "draining", member->draining,
                     "worlds", worlds);
}

static bool is_fit(const char *text, size_t most_bytes)
{
    return text && strlen(text) <= most_bytes && text_is_printable(text, strlen(text));
}

static bool is_world_name(const char *text)
{
    return is_fit(text, MOST_WORLD_BYTES) && *text;
}

static const char *text_in(const json_t *object, const char *key, Arena *arena)
{
    const char *text = json_string_value(json_object_get(object, key));
    return is_fit(text, MOST_TEXT_BYTES) ? arena_copy_text(arena, text) : "";
}

static uint64_t number_in(const json_t *object, const char *key, uint64_t most)
{
    json_int_t number = json_integer_value(json_object_get(object, key));
    return number < 0 ? 0 : (uint64_t)number > most ? most : (uint64_t)number;
}

static Claim decode_claim(const char *world, const json_t *record, Arena *arena)
{
    Claim claim = {.world = arena_copy_text(arena, world),
                   .heir = text_in(record, "heir", arena),
                   .taken_at_ms = number_in(record, "taken_at_ms", INT64_MAX),
                   .players = (uint32_t)number_in(record, "players", MOST_PLAYERS),
                   .saving = json_is_true(json_object_get(record, "saving")),
                   .paused = json_is_true(json_object_get(record, "paused")),
                   .stays = json_is_true(json_object_get(record, "stays"))};
    const char *state = json_string_value(json_object_get(record, "state"));
    for (ClaimState i = 0; state && i < CLAIM_STATE_COUNT; i++)
        if (strcmp(state, states[i]) == 0)
            claim.state = i;
    return claim;
}

bool member_decode(json_t *entry, Member *member, Arena *arena)
{
    json_t *worlds = json_object_get(entry, "worlds"), *record;
    if (!json_is_object(worlds))
        return false;
    Claim *claims = ARENA_NEW(arena, Claim, json_object_size(worlds));
    *member = (Member){.name = text_in(entry, "name", arena),
                       .address = text_in(entry, "address", arena),
                       .admin_address = text_in(entry, "admin_address", arena),
                       .version = text_in(entry, "version", arena),
                       .max_worlds = (uint32_t)number_in(entry, "max_worlds", UINT32_MAX),
                       .up_ms = number_in(entry, "up_ms", UINT64_C(1) << 52),
                       .draining = json_is_true(json_object_get(entry, "draining")),
                       .claims = claims};
    if (!member_can_be_reached_at(member->address))
        member->address = "";
    const char *world;
    json_object_foreach (worlds, world, record) {
        Claim claim = decode_claim(world, record, arena);
        if (claim.state != CLAIM_NONE && is_world_name(world))
            claims[member->claim_count++] = claim;
    }
    return true;
}

const WorldList *member_decode_list(const json_t *names, Arena *arena)
{
    WorldList *list = ARENA_NEW(arena, WorldList, 1);
    list->names = ARENA_NEW(arena, const char *, json_array_size(names));
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (is_world_name(name))
            list->names[list->count++] = arena_copy_text(arena, name);
    }
    return list;
}

bool member_can_be_reached_at(const char *address)
{
    return is_fit(address, MOST_TEXT_BYTES) && *address && strncmp(address, "0.0.0.0:", 8) != 0;
}
