/* items.c: items, recipes, loot tables and kits. */
#include "content/library.h"

typedef struct {
    uint32_t harvest_count;
    const Yaml *weapon, *consume, *recipe, *look;
} ItemKeys;

static const Field item_fields[] = {
    FIELD("harvest_count", WHOLE, ItemKeys, harvest_count, "1", 1, ITEM_MAX_COUNT,
          "How many one harvest takes from a corpse."),
    PART("weapon", ItemKeys, weapon, "weapon", "Makes it a weapon."),
    PART("consume", ItemKeys, consume, "consume", "Lets a player eat or apply it."),
    PART("recipe", ItemKeys, recipe, "recipe", "Lets a player make it."),
    PART("look", ItemKeys, look, "anything", "Anything at all, passed on to clients."),
};
const Form item_form = FORM("setting", item_fields);

typedef struct {
    Weapon weapon;
    int type;
    const Yaml *ammo;
} WeaponKeys;

#define WEAPON(name, usual, least, most, about)                                                    \
    FIELD(#name, NUMBER, WeaponKeys, weapon.name, usual, least, FIX(most), about)

static const char *const weapon_types[] = {"melee", "gun", NULL};

static const Field weapon_fields[] = {
    CHOICE("type", WeaponKeys, type, NULL, weapon_types, "Whether it strikes or shoots. Required."),
    WEAPON(damage, "0", 0, 30000, "Damage of one hit."),
    WEAPON(reach_cells, "1.5", FIX_HALF, 96, "How far it strikes or shoots."),
    WEAPON(cooldown_seconds, "0.5", 0, 60, "The pause after each use."),
    WEAPON(arc_degrees, "120", 0, 360, "Melee: how far the aim may be off, both sides together."),
    WEAPON(noise_cells, "0", 0, 96, "How far its sound carries."),
    FIELD("magazine", WHOLE, WeaponKeys, weapon.magazine, "0", 0, 10000,
          "Gun: shots between reloads. With 0 it needs none."),
    WEAPON(reload_seconds, "1.5", 0, 60, "Gun: how long a reload takes."),
    PART("ammo", WeaponKeys, ammo, "item_name", "Gun: the item of which each shot spends one."),
};
const Form weapon_form = FORM("setting", weapon_fields);

static const Field consume_fields[] = {
    FIELD("food", NUMBER, Nourishment, food, "0", 0, FIX_ONE,
          "The share of hunger that it takes away."),
    FIELD("health", NUMBER, Nourishment, health, "0", FIX(-30000), FIX(30000),
          "What it mends, or with a negative number what it costs."),
};
const Form consume_form = FORM("setting", consume_fields);

typedef struct {
    const Yaml *needs, *at;
    uint32_t makes;
} RecipeKeys;

static const Field recipe_fields[] = {
    PART("needs", RecipeKeys, needs, "item_counts",
         "The items that it uses up, and how many of each. Required."),
    FIELD("makes", WHOLE, RecipeKeys, makes, "1", 1, ITEM_MAX_COUNT, "How many it gives."),
    PART("at", RecipeKeys, at, "kind_name",
         "A kind of prop that must be in reach, such as campfire."),
};
const Form recipe_form = FORM("setting", recipe_fields);

typedef struct {
    const Yaml *count;
    Fix chance;
} LootKeys;

static const Field loot_row_fields[] = {
    PART("count", LootKeys, count, "count", "How many: a number, or [least, most]. By default 1."),
    FIELD("chance", NUMBER, LootKeys, chance, "100%", 0, FIX_ONE, "How often there are any."),
};
const Form loot_row_form = FORM("key", loot_row_fields);

static Weapon read_weapon(Library *library, const Yaml *value)
{
    if (!value)
        return (Weapon){.ammo = NO_ID};
    WeaponKeys keys = {0};
    bool fine = form_read(&weapon_form, value, &keys, &library->arena, library->problems);
    if (fine && !yaml_get(value, "type"))
        yaml_key_error(value, library->problems, "a weapon needs `type: melee` or `type: gun`");
    keys.weapon.type = keys.type ? WEAPON_GUN : WEAPON_MELEE;
    keys.weapon.ammo = shelf_read(&library->items, keys.ammo, library->problems);
    if (fine && keys.ammo && keys.weapon.type != WEAPON_GUN)
        yaml_key_error(keys.ammo, library->problems, "only a weapon of `type: gun` spends `ammo`");
    return keys.weapon;
}

static void read_count(const Yaml *value, LootRow *row, Problems *problems)
{
    const Yaml *ends[] = {value, value};
    if (value->type == YAML_LIST && value->count == 2) {
        ends[0] = &value->items[0];
        ends[1] = &value->items[1];
    } else if (value->type != YAML_SCALAR) {
        yaml_error(value, problems, "`%s` must be a count such as 2, or a range such as [1, 3]",
                   value->key);
        return;
    }
    int64_t least = 0;
    int64_t most = 0;
    if (!yaml_whole(ends[0], 0, ITEM_MAX_COUNT, &least, problems) ||
        !yaml_whole(ends[1], least, ITEM_MAX_COUNT, &most, problems))
        return;
    row->least = (int32_t)least;
    row->most = (int32_t)most;
}

static const LootRow *read_rows(Library *library, const Yaml *table, uint32_t *count)
{
    *count = yaml_is_map(table, library->problems) ? table->count : 0;
    LootRow *rows = ARENA_NEW(&library->defs->arena, LootRow, *count);
    for (uint32_t i = 0; i < *count; i++) {
        const Yaml *row = &table->items[i];
        LootKeys keys = {.count = row, .chance = FIX_ONE};
        if (row->type == YAML_MAP) {
            keys.count = NULL;
            form_read(&loot_row_form, row, &keys, &library->arena, library->problems);
        }
        Yaml name = key_as_value(row);
        rows[i] =
            (LootRow){shelf_read(&library->items, &name, library->problems), 1, 1, keys.chance};
        if (keys.count)
            read_count(keys.count, &rows[i], library->problems);
    }
    return rows;
}

void items_load(Library *library)
{
    Defs *defs = library->defs;
    for (uint32_t i = 0; i < library->items.all.count; i++) {
        const Definition *definition = library->items.all.items[i];
        ItemKeys keys = {0};
        form_read(&item_form, definition->body, &keys, &library->arena, library->problems);
        ItemDef item = {.name = arena_copy_text(&defs->arena, definition->name),
                        .harvest_count = (int32_t)keys.harvest_count};
        item.weapon = read_weapon(library, keys.weapon);
        item.consume.possible =
            keys.consume && form_read(&consume_form, keys.consume, &item.consume, &library->arena,
                                      library->problems);
        item.look = look_read(library, keys.look, (Look){0});
        ARRAY_PUSH(defs->items, item);
    }
    for (uint32_t i = 0; i < library->loot.all.count; i++) {
        Definition *table = library->loot.all.items[i];
        table->made.loot.rows = read_rows(library, table->body, &table->made.loot.count);
    }
}

void loot_read(Library *library, const Yaml *value, Kind *kind)
{
    if (value->type != YAML_SCALAR) {
        kind->loot = read_rows(library, value, &kind->loot_count);
        return;
    }
    uint16_t at = shelf_read(&library->loot, value, library->problems);
    if (at != NO_ID) {
        kind->loot = library->loot.all.items[at]->made.loot.rows;
        kind->loot_count = library->loot.all.items[at]->made.loot.count;
    }
}

static const Stack *read_stacks(Library *library, const Yaml *value, uint32_t *count)
{
    Stack *stacks = ARENA_NEW(&library->defs->arena, Stack, value->count);
    *count = 0;
    for (uint32_t i = 0; i < value->count; i++) {
        Yaml name = key_as_value(&value->items[i]);
        ItemId item = shelf_read(&library->items, &name, library->problems);
        int64_t number = 0;
        yaml_whole(&value->items[i], 0, ITEM_MAX_COUNT, &number, library->problems);
        if (number)
            stacks[(*count)++] = (Stack){item, (int32_t)number};
    }
    return stacks;
}

void kit_read(Library *library, const Yaml *value, Kind *kind)
{
    if (yaml_is_map(value, library->problems))
        kind->kit = read_stacks(library, value, &kind->kit_count);
}

static Recipe read_recipe(Library *library, const Yaml *value)
{
    Problems *problems = library->problems;
    RecipeKeys keys = {0};
    if (!form_read(&recipe_form, value, &keys, &library->arena, problems) ||
        !yaml_require(value, "needs", problems) || !yaml_is_map(keys.needs, problems))
        return (Recipe){0};
    Recipe recipe = {.makes = (int32_t)keys.makes,
                     .at = shelf_read(&library->kinds, keys.at, problems)};
    uint32_t errors = problems->errors;
    recipe.needs = read_stacks(library, keys.needs, &recipe.need_count);
    if (recipe.need_count == 0 && problems->errors == errors)
        yaml_error(keys.needs, problems, "a recipe must use something up; list at least one item");
    if (recipe.at != NO_ID && library->defs->kinds.items[recipe.at].role != ROLE_PROP)
        yaml_error(keys.at, problems, "`%s` is not a prop; name one, such as campfire",
                   keys.at->text);
    return recipe;
}

void recipes_load(Library *library)
{
    for (uint32_t i = 0; i < library->items.all.count; i++) {
        const Yaml *recipe = yaml_get(library->items.all.items[i]->body, "recipe");
        if (recipe)
            library->defs->items.items[i].recipe = read_recipe(library, recipe);
    }
}
