#include "view/catalogue.h"

#include "protocol/protocol.h"
#include "sim/command.h"
#include "sim/weapons.h"

static void look_encode(Text *out, const Look *look)
{
    switch (look->type) {
    case LOOK_BOOL:
        pack_bool(out, look->truth);
        break;
    case LOOK_INT:
        pack_int(out, look->whole);
        break;
    case LOOK_REAL:
        pack_real(out, look->real);
        break;
    case LOOK_TEXT:
        pack_text(out, look->text);
        break;
    case LOOK_LIST:
        pack_list(out, look->count);
        for (uint32_t i = 0; i < look->count; i++)
            look_encode(out, &look->members[i]);
        break;
    case LOOK_MAP:
        pack_map(out, look->count);
        for (uint32_t i = 0; i < look->count; i++) {
            pack_text(out, look->members[i].key);
            look_encode(out, &look->members[i]);
        }
        break;
    case LOOK_NONE: /* Not nil, which would leave a hole in a Lua list. */
        pack_map(out, 0);
        break;
    }
}

static void kind_encode(Text *out, const Kind *kind)
{
    pack_map(out, 5);
    pack_key_span(out, "name", span_of(kind->name));
    pack_key_int(out, "role", kind->role);
    pack_key_int(out, "radius", kind->numbers[KIND_RADIUS]);
    pack_key_bool(out, "solid", kind->role == ROLE_PROP && kind->numbers[KIND_SOLID]);
    pack_text(out, "look");
    look_encode(out, &kind->look);
}

static void weapon_encode(Text *out, const Weapon *weapon)
{
    bool gun = weapon->type == WEAPON_GUN;
    pack_map(out, gun ? 8 : 6);
    pack_key_span(out, "type", span_of(gun ? "gun" : "melee"));
    pack_key_int(out, "damage", weapon->damage);
    pack_key_int(out, "reach", weapon->reach_cells);
    pack_key_int(out, "cooldown", weapon->cooldown_seconds);
    pack_key_int(out, "arc", weapon->arc_degrees);
    pack_key_int(out, "ammo", gun && weapon->ammo != NO_ID ? weapon->ammo : -1);
    if (gun) {
        pack_key_int(out, "magazine", weapon->magazine);
        pack_key_int(out, "reload", weapon->reload_seconds);
    }
}

static void recipe_encode(Text *out, const Recipe *recipe)
{
    pack_map(out, 3);
    pack_key_int(out, "makes", recipe->makes);
    pack_key_int(out, "at", recipe->at == NO_ID ? -1 : recipe->at);
    pack_text(out, "needs");
    pack_list(out, recipe->need_count);
    for (uint32_t i = 0; i < recipe->need_count; i++) {
        pack_list(out, 2);
        pack_int(out, recipe->needs[i].item);
        pack_int(out, recipe->needs[i].count);
    }
}

static void item_encode(Text *out, const ItemDef *item)
{
    bool is_weapon = item->weapon.type != WEAPON_NONE, is_made = item->recipe.makes > 0;
    pack_map(out, 2U + is_weapon + item->consume.possible + is_made);
    pack_key_span(out, "name", span_of(item->name));
    pack_text(out, "look");
    look_encode(out, &item->look);
    if (is_weapon) {
        pack_text(out, "weapon");
        weapon_encode(out, &item->weapon);
    }
    if (item->consume.possible) {
        pack_text(out, "consume");
        pack_map(out, 2);
        pack_key_int(out, "food", item->consume.food);
        pack_key_int(out, "health", item->consume.health);
    }
    if (is_made) {
        pack_text(out, "recipe");
        recipe_encode(out, &item->recipe);
    }
}

static void player_encode(Text *out, const Defs *defs, const WalkerRules *rules)
{
    const Kind *kind = &defs->kinds.items[defs->player];
    pack_text(out, "player");
    pack_map(out, 9);
    pack_key_int(out, "kind", defs->player);
    pack_key_int(out, "health", kind->numbers[KIND_HEALTH]);
    pack_key_int(out, "reach", kind->numbers[KIND_USE_CELLS]);
    pack_key_int(out, "radius", rules->radius);
    pack_text(out, "speeds");
    pack_list(out, GAIT_COUNT);
    for (int gait = 0; gait < GAIT_COUNT; gait++)
        pack_int(out, rules->speed[gait]);
    pack_key_int(out, "stamina_drain", rules->stamina_drain);
    pack_key_int(out, "stamina_recover", rules->stamina_recover);
    pack_key_int(out, "stamina_resume", rules->stamina_resume);
    Weapon hands = weapon_bare_hands(kind);
    pack_text(out, "hands");
    weapon_encode(out, &hands);
}

static void start_table(Text *out, const char *key, uint32_t count)
{
    pack_text(out, key);
    pack_list(out, count);
}

static void names_encode(Text *out, const char *key, const Names *names)
{
    start_table(out, key, names->count);
    for (uint32_t i = 0; i < names->count; i++)
        pack_text(out, names->items[i]);
}

static void engine_tables_encode(Text *out)
{
    start_table(out, "moods", MOOD_COUNT);
    for (int i = 0; i < MOOD_COUNT; i++)
        pack_text(out, mood_name((Mood)i));
    start_table(out, "actions", ACTION_COUNT);
    for (int i = 0; i < ACTION_COUNT; i++)
        pack_text(out, action_name((ActionType)i));
    start_table(out, "outcomes", OUTCOME_COUNT);
    for (int i = 0; i < OUTCOME_COUNT; i++)
        pack_text(out, outcome_name((Outcome)i));
    start_table(out, "roles", ROLE_COUNT);
    for (int i = 0; i < ROLE_COUNT; i++)
        pack_text(out, role_name((Role)i));
    start_table(out, "terrains", TERRAIN_COUNT);
    for (int i = 0; i < TERRAIN_COUNT; i++) {
        pack_map(out, 2);
        pack_key_span(out, "name", span_of(terrain_name((Terrain)i)));
        pack_key_int(out, "flags", terrain_flags((Terrain)i));
    }
}

void catalogue_encode(Text *out, uint32_t number, const Defs *defs, const WalkerRules *rules)
{
    pack_list(out, 3);
    pack_int(out, MESSAGE_CATALOGUE);
    pack_int(out, number);
    pack_map(out, 10);
    start_table(out, "kinds", defs->kinds.count);
    for (uint32_t i = 0; i < defs->kinds.count; i++)
        kind_encode(out, &defs->kinds.items[i]);
    start_table(out, "items", defs->items.count);
    for (uint32_t i = 0; i < defs->items.count; i++)
        item_encode(out, &defs->items.items[i]);
    player_encode(out, defs, rules);
    names_encode(out, "states", &defs->states);
    names_encode(out, "cues", &defs->cues);
    engine_tables_encode(out);
}
