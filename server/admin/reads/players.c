/* players.c: a world's characters, and its flags. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "admin/internal.h"
#include "sim/progress.h"

enum { USUAL_LIMIT = 1000, MOST_LIMIT = 20000 };

/* Neither a character's secret nor its pointers are copied. */
typedef struct {
    char name[NAME_MAX_BYTES + 1];
    EntityId body;
    bool online, guest, dead;
    Vec position;
    Fix health, stamina, hunger;
} Listed;

static Listed listed_form(const Character *character)
{
    Listed listed = {.body = character->body,
                     .online = character->online,
                     .guest = character->guest,
                     .dead = character->dead,
                     .position = character->walker.position,
                     .health = character->health,
                     .stamina = character->walker.stamina,
                     .hunger = character->hunger};
    memcpy(listed.name, character->name, sizeof listed.name);
    return listed;
}

static json_t *listed_json(const Listed *listed)
{
    json_t *object =
        json_pack("{ss so sb sb sb}", "name", listed->name, "id", id_json(listed->body), "online",
                  listed->online, "guest", listed->guest, "dead", listed->dead);
    member_set_place(object, listed->position);
    member_set(object, "health", fix_json(listed->health));
    return object;
}

typedef struct {
    bool all;
    uint32_t offset, limit;
    ARRAY(Listed) found;
} Roll;

static void copy_roll(const AdminWorld *served, void *into)
{
    Roll *roll = into;
    const World *world = game_world(served->game);
    for (uint32_t i = 0; !roll->all && i < world->present.count; i++)
        ARRAY_PUSH(roll->found, listed_form(&world->characters.items[world->present.items[i]]));
    uint32_t passed = 0;
    for (uint32_t i = 0;
         roll->all && i < world->characters.count && roll->found.count < roll->limit; i++)
        if (world->characters.items[i].name[0] && passed++ >= roll->offset)
            ARRAY_PUSH(roll->found, listed_form(&world->characters.items[i]));
}

static int compare_names(const void *a, const void *b)
{
    return strcasecmp(((const Listed *)a)->name, ((const Listed *)b)->name);
}

static Answer describe_roll(Request *request, const Reading *reading, void *copy)
{
    (void)request;
    (void)reading;
    Roll *roll = copy;
    if (!roll->all && roll->found.count)
        qsort(roll->found.items, roll->found.count, sizeof(Listed), compare_names);
    Answer answer = {.status = HTTP_OK};
    text_add(&answer.body, "[");
    for (uint32_t i = 0; i < roll->found.count; i++) {
        text_add_bytes(&answer.body, ",", i > 0);
        text_add_json(&answer.body, listed_json(&roll->found.items[i]));
    }
    text_add(&answer.body, "]\n");
    free(roll->found.items);
    return answer;
}

static Answer get_players(Request *request)
{
    const char *all = request_query(request, "all");
    Roll roll = {.all = all && strcmp(all, "true") == 0, .limit = USUAL_LIMIT};
    if (all && !roll.all && strcmp(all, "false") != 0)
        return answer_error(HTTP_BAD_REQUEST, "`all` must be true or false");
    Answer refusal;
    if (!reading_count(request, "offset", 0, UINT32_MAX, &roll.offset, &refusal) ||
        !reading_count(request, "limit", 0, MOST_LIMIT, &roll.limit, &refusal))
        return refusal;
    return reading_answer(request, copy_roll, describe_roll, &roll);
}

static const Fix *copy_flags(const World *world, CharacterId whose, const Names *names,
                             Arena *arena)
{
    Fix *values = ARENA_NEW(arena, Fix, names->count);
    for (uint32_t i = 0; i < names->count; i++)
        values[i] = progress_flag(world, whose, (uint16_t)i);
    return values;
}

static json_t *flags_json(const Names *names, const Fix *values)
{
    json_t *object = json_object();
    for (uint32_t i = 0; i < names->count; i++)
        member_set(object, names->items[i], fix_json(values[i]));
    return object;
}

typedef struct {
    Request *request;
    bool found;
    Listed listed;
    const Holding *items;
    const Fix *flags;
} Profile;

static void copy_profile(const AdminWorld *served, void *into)
{
    Profile *profile = into;
    const World *world = game_world(served->game);
    Arena *arena = &profile->request->arena;
    const char *name = profile->request->part;
    CharacterId id =
        strlen(name) > NAME_MAX_BYTES ? NO_CHARACTER : world_character_named(world, name);
    profile->found = id != NO_CHARACTER;
    if (!profile->found)
        return;
    profile->listed = listed_form(&world->characters.items[id]);
    profile->items = reading_copy_items(world, world->characters.items[id].items, arena);
    profile->flags = copy_flags(world, id, &world->defs->player_flags, arena);
}

static Answer describe_profile(Request *request, const Reading *reading, void *copy)
{
    const Profile *profile = copy;
    const Defs *defs = reading->defs;
    if (!profile->found)
        return answer_error(HTTP_NOT_FOUND, "world `%s` has no character named `%.64s`",
                            request->world->name, request->part);
    json_t *object = listed_json(&profile->listed);
    member_set(object, "max_health",
               fix_json(defs->kinds.items[defs->player].numbers[KIND_HEALTH]));
    member_set(object, "stamina", fix_json(profile->listed.stamina));
    member_set(object, "hunger", fix_json(profile->listed.hunger));
    member_set(object, "items", items_json(defs, profile->items, false));
    member_set(object, "lent", items_json(defs, profile->items, true));
    member_set(object, "flags", flags_json(&defs->player_flags, profile->flags));
    return answer_json(HTTP_OK, object);
}

static Answer get_player(Request *request)
{
    return reading_answer(request, copy_profile, describe_profile, &(Profile){.request = request});
}

typedef struct {
    Arena *arena;
    const Fix *flags;
    const char *objective;
    StateId rules_state;
} Progress;

static void copy_progress(const AdminWorld *served, void *into)
{
    Progress *progress = into;
    const World *world = game_world(served->game);
    progress->flags = copy_flags(world, NO_CHARACTER, &world->defs->flags, progress->arena);
    progress->objective = arena_copy_text(progress->arena, world->objective);
    progress->rules_state = world->rules_state;
}

static Answer describe_progress(Request *request, const Reading *reading, void *copy)
{
    (void)request;
    const Progress *progress = copy;
    const Defs *defs = reading->defs;
    StateId state = progress->rules_state;
    json_t *object = json_pack("{so}", "flags", flags_json(&defs->flags, progress->flags));
    member_set(object, "objective", *progress->objective ? json_string(progress->objective) : NULL);
    member_set(object, "rules_state",
               state == NO_ID ? NULL : json_string(defs->states.items[state]));
    return answer_json(HTTP_OK, object);
}

static Answer get_flags(Request *request)
{
    return reading_answer(request, copy_progress, describe_progress,
                          &(Progress){.arena = &request->arena});
}

const AdminRoute player_routes[] = {
    {"GET", "/api/worlds/WORLD/players", get_players, false},
    {"GET", "/api/worlds/WORLD/players/*", get_player, false},
    {"GET", "/api/worlds/WORLD/flags", get_flags, false},
    {0},
};
