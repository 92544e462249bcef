#include "client/catalogue.h"

#include <stdlib.h>

#include "client/look.h"
#include "protocol/to_client.h"

static const char *const table_keys[TABLE_COUNT] = {
    "kinds", "items", "states", "moods", "cues", "actions", "outcomes", "roles", "terrains"};

static Fix member_fix(Reader *reader, Value map, const char *key)
{
    return (Fix)read_int(reader, value_member(map, key), key, -FIX_MAX, FIX_MAX);
}

static Fix member_share(Reader *reader, Value map, const char *key)
{
    return (Fix)read_int(reader, value_member(map, key), key, 0, FIX_ONE);
}

static double member_real(Reader *reader, Value map, const char *key)
{
    return fix_to_double(member_fix(reader, map, key));
}

/* A row is a name, or a map with one. Names are the designer's, so any bytes will do. */
static void read_names(Reader *reader, Catalogue *catalogue, int32_t table, Value list)
{
    uint32_t count = read_list(reader, list, table_keys[table], WIRE_INDEX_MAX + 1);
    const char **names = ARENA_NEW(&catalogue->arena, const char *, count);
    for (uint32_t i = 0; i < count; i++) {
        Value row = value_at(list, i);
        Value name = row && row->type == MSGPACK_OBJECT_MAP ? value_member(row, "name") : row;
        names[i] =
            span_copy(&catalogue->arena, read_bytes(reader, name, "name", WIRE_SERVER_MAX_BYTES));
    }
    catalogue->tables[table].names = names;
    catalogue->tables[table].count = count;
}

static void read_kinds(Reader *reader, Catalogue *catalogue, Value list)
{
    uint32_t count = catalogue->tables[GLOAM_TABLE_KINDS].count;
    catalogue->kinds = ARENA_NEW(&catalogue->arena, GloamKind, count);
    for (uint32_t i = 0; i < count; i++) {
        Value row = value_at(list, i);
        GloamKind *kind = &catalogue->kinds[i];
        kind->name = catalogue->tables[GLOAM_TABLE_KINDS].names[i];
        kind->role =
            (int32_t)read_int(reader, value_member(row, "role"), "role", 0, WIRE_INDEX_MAX);
        catalogue_require(catalogue, reader, GLOAM_TABLE_ROLES, (uint32_t)kind->role);
        kind->radius = member_real(reader, row, "radius");
        kind->solid = read_bool(reader, value_member(row, "solid"), "solid");
        kind->look = look_copy(&catalogue->arena, value_member(row, "look"));
    }
}

static void read_weapon(Reader *reader, GloamItem *item, Value weapon, uint32_t item_count)
{
    Span type = read_text(reader, value_member(weapon, "type"), "type", WIRE_TEXT_MAX_BYTES);
    if (span_equal(type, span_of("gun")))
        item->weapon = GLOAM_WEAPON_GUN;
    else if (span_equal(type, span_of("melee")))
        item->weapon = GLOAM_WEAPON_MELEE;
    else
        return;
    item->damage = member_real(reader, weapon, "damage");
    item->reach = member_real(reader, weapon, "reach");
    item->cooldown_seconds = member_real(reader, weapon, "cooldown");
    item->arc_degrees = member_real(reader, weapon, "arc");
    item->ammo = (int32_t)read_int(reader, value_member(weapon, "ammo"), "ammo", -1,
                                   (int64_t)item_count - 1);
    item->magazine =
        (int32_t)read_int_or(reader, value_member(weapon, "magazine"), "magazine", 0, INT32_MAX, 0);
    item->reload_seconds = fix_to_double(
        (Fix)read_int_or(reader, value_member(weapon, "reload"), "reload", 0, FIX_MAX, 0));
}

static void read_consume(Reader *reader, GloamItem *item, Value consume)
{
    item->consumable = true;
    item->food = member_real(reader, consume, "food");
    item->health = member_real(reader, consume, "health");
}

static void read_recipe(Reader *reader, Catalogue *catalogue, GloamItem *item, Value recipe)
{
    int64_t kind_count = catalogue->tables[GLOAM_TABLE_KINDS].count;
    item->makes = (int32_t)read_int(reader, value_member(recipe, "makes"), "makes", 1, INT32_MAX);
    item->station = (int32_t)read_int(reader, value_member(recipe, "at"), "at", -1, kind_count - 1);
    WireStacks listed = {0};
    stacks_decode(reader, value_member(recipe, "needs"), &listed);
    GloamStack *needs = ARENA_NEW(&catalogue->arena, GloamStack, listed.count);
    for (uint32_t i = 0; i < listed.count; i++) {
        catalogue_require(catalogue, reader, GLOAM_TABLE_ITEMS, listed.items[i].item);
        needs[i] = (GloamStack){listed.items[i].item, listed.items[i].count, 0};
    }
    item->needs = needs;
    item->need_count = listed.count;
    free(listed.items);
}

static void read_items(Reader *reader, Catalogue *catalogue, Value list)
{
    uint32_t count = catalogue->tables[GLOAM_TABLE_ITEMS].count;
    catalogue->items = ARENA_NEW(&catalogue->arena, GloamItem, count);
    for (uint32_t i = 0; i < count; i++) {
        Value row = value_at(list, i);
        GloamItem *item = &catalogue->items[i];
        item->name = catalogue->tables[GLOAM_TABLE_ITEMS].names[i];
        item->look = look_copy(&catalogue->arena, value_member(row, "look"));
        item->ammo = item->station = -1;
        read_weapon(reader, item, read_map(reader, value_member(row, "weapon"), "weapon"), count);
        if (value_member(row, "consume"))
            read_consume(reader, item, value_member(row, "consume"));
        if (value_member(row, "recipe"))
            read_recipe(reader, catalogue, item, value_member(row, "recipe"));
    }
}

static void read_terrains(Reader *reader, Catalogue *catalogue, Value list)
{
    uint32_t count = catalogue->tables[GLOAM_TABLE_TERRAINS].count;
    memset(catalogue->terrain_flags, CELL_SOLID, sizeof catalogue->terrain_flags);
    for (uint32_t i = 0; i < MIN(count, sizeof catalogue->terrain_flags); i++)
        catalogue->terrain_flags[i] = (uint8_t)read_int(
            reader, value_member(value_at(list, i), "flags"), "flags", 0, UINT32_MAX);
}

static void read_player(Reader *reader, Catalogue *catalogue, Value player)
{
    WalkerRules *rules = &catalogue->rules;
    catalogue->health = member_fix(reader, player, "health");
    catalogue->reach = member_fix(reader, player, "reach");
    rules->radius = member_fix(reader, player, "radius");
    rules->stamina_drain = member_share(reader, player, "stamina_drain");
    rules->stamina_recover = member_share(reader, player, "stamina_recover");
    rules->stamina_resume = member_share(reader, player, "stamina_resume");
    catalogue->hands = (GloamItem){.name = "", .ammo = -1, .station = -1};
    read_weapon(reader, &catalogue->hands, read_map(reader, value_member(player, "hands"), "hands"),
                0);
    for (uint32_t gait = 0; gait < GAIT_COUNT; gait++)
        rules->speed[gait] = (Fix)read_int(reader, value_at(value_member(player, "speeds"), gait),
                                           "speeds", 0, FIX_MAX);
}

void catalogue_decode(Reader *reader, Catalogue *catalogue)
{
    catalogue_free(catalogue);
    catalogue->number =
        (uint32_t)read_int(reader, reader_field(reader, 1), "number", 1, UINT32_MAX);
    Value map = read_map(reader, reader_field(reader, 2), "catalogue");
    for (int32_t table = 0; table < TABLE_COUNT; table++)
        read_names(reader, catalogue, table, value_member(map, table_keys[table]));
    read_kinds(reader, catalogue, value_member(map, "kinds"));
    read_items(reader, catalogue, value_member(map, "items"));
    read_terrains(reader, catalogue, value_member(map, "terrains"));
    read_player(reader, catalogue, value_member(map, "player"));
    if (!reader_ok(reader))
        catalogue_free(catalogue);
}

void catalogue_free(Catalogue *catalogue)
{
    arena_free(&catalogue->arena);
    *catalogue = (Catalogue){0};
}

void catalogue_require(const Catalogue *catalogue, Reader *reader, int32_t table, uint32_t index)
{
    if (index >= catalogue->tables[table].count)
        reader_fail(reader, "the catalogue's `%s` has no row %u", table_keys[table], index);
}
