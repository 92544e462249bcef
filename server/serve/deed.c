#include "serve/deed.h"

#include <string.h>

#include "sim/entities.h"
#include "sim/items.h"
#include "sim/places.h"
#include "sim/progress.h"

#define REFUSE(deed, ...) (order_refuse((deed)->order, __VA_ARGS__), false)

static bool refuse_unknown(const Deed *deed, const char *what, const Suggestion *suggestion)
{
    if (suggestion->best)
        return REFUSE(deed, HTTP_UNPROCESSABLE, "unknown %s `%s`; did you mean `%s`?", what,
                      suggestion->wrong, suggestion->best);
    return REFUSE(deed, HTTP_UNPROCESSABLE,
                  "unknown %s `%s`; /api/worlds/%s/catalogue lists what there is", what,
                  suggestion->wrong, deed->order->world);
}

bool deed_find_player(Deed *deed, const Served *served)
{
    deed->character = world_character_named(served->world, deed->order->player);
    if (deed->character == NO_CHARACTER)
        return REFUSE(deed, HTTP_NOT_FOUND, "`%s` has no character in world `%s`",
                      deed->order->player, served->name);
    const Character *character = &served->world->characters.items[deed->character];
    memcpy(deed->player, character->name, sizeof deed->player);
    deed->guest = character->guest;
    if (!store_keeps_character(served->store, deed->player))
        return REFUSE(deed, HTTP_CONFLICT, "the stored record of `%s` is malformed; see the log",
                      deed->player);
    return true;
}

static bool check_cell(const Deed *deed, const World *world)
{
    Cell at = deed->order->at;
    const Grid *grid = &world->grid;
    if (!grid_contains(grid, at))
        return REFUSE(deed, HTTP_UNPROCESSABLE, "cell %d, %d is off the map, which is %d by %d",
                      at.x, at.y, grid->width, grid->height);
    if (grid_walkable(grid, at))
        return true;
    Terrain terrain = world->def->map->terrain[grid_index(grid, at)];
    Cell floor = place_nearest_floor(world, at);
    return REFUSE(deed, HTTP_UNPROCESSABLE,
                  "nobody can stand in cell %d, %d (%s); the nearest floor is %d, %d", at.x, at.y,
                  terrain == TERRAIN_FLOOR ? "a door or a prop" : terrain_name(terrain), floor.x,
                  floor.y);
}

static void put_place(json_t *answer, Vec at)
{
    json_object_set_new(answer, "x", json_real(fix_to_double(at.x)));
    json_object_set_new(answer, "y", json_real(fix_to_double(at.y)));
}

static bool is_creature(const Entity *entity)
{
    return entity_alive(entity) && entity->id && entity->role == ROLE_CREATURE;
}

bool deed_plan_freeze(Deed *deed, const Served *served, CommandList *commands)
{
    const World *world = served->world;
    EntityId id = deed->order->creature;
    bool freezing = deed->order->type == ORDER_FREEZE;
    if (id && !is_creature(world_find(world, id)))
        return REFUSE(deed, HTTP_NOT_FOUND, "no living creature has the id %u", id);
    for (uint32_t slot = 0; !id && slot < world->slots_used; slot++) {
        const Entity *entity = &world->entities[slot];
        deed->count += is_creature(entity) && freezing == !(entity->flags & ENTITY_FROZEN);
    }
    CommandType one = freezing ? COMMAND_FREEZE : COMMAND_THAW;
    CommandType all = freezing ? COMMAND_FREEZE_ALL : COMMAND_THAW_ALL;
    ARRAY_PUSH(*commands, (Command){.type = id ? one : all, .entity = id});
    return true;
}

void deed_report_freeze(const Deed *deed, const World *world, json_t *answer)
{
    EntityId id = deed->order->creature;
    const Entity *creature = world_find(world, id);
    bool frozen =
        id ? creature && (creature->flags & ENTITY_FROZEN) : deed->order->type == ORDER_FREEZE;
    json_object_set_new(answer, id ? "id" : "changed", json_integer(id ? id : deed->count));
    json_object_set_new(answer, "frozen", json_boolean(frozen));
}

static bool refuse_kind(const Deed *deed, const Defs *defs)
{
    Suggestion suggestion = {.wrong = deed->order->kind};
    for (uint32_t i = 0; i < defs->kinds.count; i++)
        if (defs->kinds.items[i].role == ROLE_CREATURE)
            suggestion_offer(&suggestion, defs->kinds.items[i].name);
    return refuse_unknown(deed, "kind of creature", &suggestion);
}

static bool has_room(const World *world, const CommandList *commands, uint32_t count)
{
    for (uint32_t i = 0; i < commands->count; i++)
        count += commands->items[i].type == COMMAND_SPAWN;
    return entities_may_spawn(world, count);
}

bool deed_plan_spawn(Deed *deed, const Served *served, CommandList *commands)
{
    const World *world = served->world;
    const Order *order = deed->order;
    KindId kind = defs_find_kind(world->defs, order->kind);
    if (kind == NO_ID || world->defs->kinds.items[kind].role != ROLE_CREATURE)
        return refuse_kind(deed, world->defs);
    if (!check_cell(deed, world))
        return false;
    if (!has_room(world, commands, order->count))
        return REFUSE(deed, HTTP_CONFLICT, "the world has no room for %u more", order->count);
    deed->tag = commands->count + 1;
    Command spawn = {.type = COMMAND_SPAWN,
                     .tag = deed->tag,
                     .spawn = {kind, order->at, order->facing, .group = deed->tag}};
    for (uint32_t i = 0; i < order->count; i++)
        ARRAY_PUSH(*commands, spawn);
    return true;
}

void deed_report_spawn(const Deed *deed, const World *world, json_t *answer)
{
    json_t *ids = json_array();
    for (uint32_t i = 0; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        if (event->type == EVENT_SPAWNED && event->answer.tag == deed->tag && event->who)
            json_array_append_new(ids, json_integer(event->who));
    }
    json_object_set_new(answer, "kind", json_string(deed->order->kind));
    put_place(answer, cell_centre(deed->order->at));
    json_object_set_new(answer, "ids", ids);
}

static bool refuse_item(const Deed *deed, const Defs *defs, const char *name)
{
    Suggestion suggestion = {.wrong = name};
    for (uint32_t i = 0; i < defs->items.count; i++)
        suggestion_offer(&suggestion, defs->items.items[i].name);
    return refuse_unknown(deed, "item", &suggestion);
}

static bool check_change(const Deed *deed, const World *world, const char *name, int32_t count)
{
    ItemId item = defs_find_item(world->defs, name);
    if (item == NO_ID)
        return refuse_item(deed, world->defs, name);
    Holding has = items_holding(world, world->characters.items[deed->character].items, item);
    if (-count > has.count - has.lent)
        return REFUSE(deed, HTTP_CONFLICT, "%s has %d `%s`, and not %d%s", deed->player,
                      has.count - has.lent, name, -count,
                      has.lent ? "; what came with the starting kit is lent, and does not count"
                               : "");
    if (count > ITEM_MAX_COUNT - has.count)
        return REFUSE(deed, HTTP_CONFLICT, "%s has %d `%s`, and nobody can hold more than %d",
                      deed->player, has.count, name, ITEM_MAX_COUNT);
    return true;
}

static bool check_key(Deed *deed, const Served *served)
{
    const Order *order = deed->order;
    if (deed->guest)
        return REFUSE(deed, HTTP_CONFLICT,
                      "%s is a guest, who is never saved, so an Idempotency-Key could not be kept",
                      deed->player);
    const json_t *before = store_receipt(served->store, deed->player, order->key);
    deed->repeated = before != NULL;
    if (before && !json_equal(before, order->values))
        return REFUSE(deed, HTTP_UNPROCESSABLE,
                      "that Idempotency-Key has been used for another change to %s's items",
                      deed->player);
    return true;
}

bool deed_plan_items(Deed *deed, const Served *served, CommandList *commands)
{
    const Order *order = deed->order;
    if (!deed_find_player(deed, served) || (order->key && !check_key(deed, served)))
        return false;
    if (deed->repeated)
        return true;
    if (!served->saving && !deed->guest)
        return REFUSE(deed, HTTP_UNAVAILABLE, "world `%s` is not saving, so nothing was done",
                      served->name);
    const char *name;
    json_t *count;
    json_object_foreach (order->values, name, count) {
        if (!check_change(deed, served->world, name, (int32_t)json_integer_value(count)))
            return false;
    }
    json_object_foreach (order->values, name, count) {
        Stack stack = {defs_find_item(served->world->defs, name),
                       (int32_t)json_integer_value(count)};
        ARRAY_PUSH(*commands,
                   (Command){.type = COMMAND_GRANT, .character = deed->character, .give = stack});
    }
    if (order->key)
        store_add_receipt(served->store, deed->player, order->key, order->values);
    return true;
}

void deed_report_items(const Deed *deed, const World *world, json_t *answer)
{
    json_t *items = json_object();
    for (uint32_t at = world->characters.items[deed->character].items; at;
         at = items_next(world, at))
        json_object_set_new(items, world->defs->items.items[items_at(world, at)->item].name,
                            json_integer(items_at(world, at)->count));
    json_object_set_new(answer, "items", items);
    json_object_set_new(answer, "repeated", json_boolean(deed->repeated));
}

static const Names *flags_of(const Deed *deed, const World *world)
{
    return deed->character == NO_CHARACTER ? &world->defs->flags : &world->defs->player_flags;
}

static bool refuse_flag(const Deed *deed, const Names *flags, const char *name)
{
    Suggestion suggestion = {.wrong = name};
    for (uint32_t i = 0; i < flags->count; i++)
        suggestion_offer(&suggestion, flags->items[i]);
    return refuse_unknown(deed, deed->order->player ? "player flag" : "world flag", &suggestion);
}

bool deed_plan_flags(Deed *deed, const Served *served, CommandList *commands)
{
    if (deed->order->player && !deed_find_player(deed, served))
        return false;
    const Names *flags = flags_of(deed, served->world);
    const char *name;
    json_t *value;
    json_object_foreach (deed->order->values, name, value) {
        if (names_find(flags, name) == NO_ID)
            return refuse_flag(deed, flags, name);
    }
    json_object_foreach (deed->order->values, name, value) {
        Command set = {.type = COMMAND_SET_FLAG,
                       .character = deed->character,
                       .flag = {names_find(flags, name), fix_from_double(json_real_value(value))}};
        ARRAY_PUSH(*commands, set);
    }
    return true;
}

void deed_report_flags(const Deed *deed, const World *world, json_t *answer)
{
    json_t *flags = json_object(), *asked;
    const char *name;
    json_object_foreach (deed->order->values, name, asked) {
        Fix value = progress_flag(world, deed->character, names_find(flags_of(deed, world), name));
        json_object_set_new(flags, name,
                            value % FIX_ONE ? json_real(fix_to_double(value))
                                            : json_integer(value / FIX_ONE));
    }
    json_object_set_new(answer, "flags", flags);
}

bool deed_plan_teleport(Deed *deed, const Served *served, CommandList *commands)
{
    if (!deed_find_player(deed, served) || !check_cell(deed, served->world))
        return false;
    const Character *character = &served->world->characters.items[deed->character];
    if (character->dead ||
        (character->body && !entity_alive(world_find(served->world, character->body))))
        return REFUSE(deed, HTTP_CONFLICT, "%s is dead", deed->player);
    ARRAY_PUSH(*commands, (Command){.type = COMMAND_PLACE,
                                    .character = deed->character,
                                    .teleport = deed->order->at});
    return true;
}

void deed_report_teleport(const Deed *deed, const World *world, json_t *answer)
{
    put_place(answer, world->characters.items[deed->character].walker.position);
}
