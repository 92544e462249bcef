#include "description.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "content/forms.h"
#include "content/library.h"
#include "support/test.h"

#define REAL(number) fix_to_double(number)

/* Those of a form's values that lie in the `size` bytes at `from`. Paths are the machine's. */
static void add_form(Text *out, const char *owner, const Form *form, const void *from, size_t size)
{
    for (uint32_t i = 0; i < form->count; i++) {
        const Field *field = &form->fields[i];
        if (field->offset >= size || field->type == FIELD_PATH || field->type == FIELD_SEED)
            continue;
        const void *member = (const char *)from + field->offset;
        text_add(out, "%s: %s ", owner, field->name);
        if (field->type == FIELD_FLAG)
            text_add(out, "%s\n", *(const bool *)member ? "true" : "false");
        else if (field->type == FIELD_WHOLE)
            text_add(out, "%u\n", *(const uint32_t *)member);
        else if (field->type == FIELD_MILLISECONDS)
            text_add(out, "%g\n", *(const uint32_t *)member / 1000.0);
        else if (field->type == FIELD_NUMBER)
            text_add(out, "%g\n", REAL(*(const Fix *)member));
        else if (field->type == FIELD_CHOICE)
            text_add(out, "%s\n", field->choices[*(const int *)member]);
        else
            text_add(out, "\"%s\"\n", *(const char *const *)member);
    }
}

static void add_stacks(Text *out, const Defs *defs, const Stack *stacks, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        text_add(out, " %d %s", stacks[i].count, defs->items.items[stacks[i].item].name);
    text_add(out, "\n");
}

static void add_item(Text *out, const Defs *defs, const ItemDef *item)
{
    const Weapon *weapon = &item->weapon;
    text_add(out, "item %s: harvest_count %d\n", item->name, item->harvest_count);
    if (weapon->type != WEAPON_NONE)
        text_add(out, "item %s: %s, damage %g, reach %g, cooldown %g, noise %g, magazine %d\n",
                 item->name, weapon->type == WEAPON_GUN ? "gun" : "melee", REAL(weapon->damage),
                 REAL(weapon->reach_cells), REAL(weapon->cooldown_seconds),
                 REAL(weapon->noise_cells), weapon->magazine);
    if (item->consume.possible)
        text_add(out, "item %s: food %g, health %g\n", item->name, REAL(item->consume.food),
                 REAL(item->consume.health));
    if (item->recipe.makes) {
        text_add(out, "item %s: %d from", item->name, item->recipe.makes);
        add_stacks(out, defs, item->recipe.needs, item->recipe.need_count);
    }
}

static void add_brain(Text *out, const Defs *defs, const Kind *kind)
{
    const Brain *brain = kind->brain;
    text_add(out, "kind %s: brain %s", kind->name, brain->name);
    for (uint32_t i = 0; i < brain->state_count; i++)
        if (brain->states[i].name != NO_ID)
            text_add(out, ", %s with %u transitions", defs->states.items[brain->states[i].name],
                     brain->states[i].transitions.count);
    text_add(out, "\n");
}

static void add_kind(Text *out, const Defs *defs, const Kind *kind)
{
    text_add(out, "kind %s: %s\n", kind->name, role_name(kind->role));
    uint32_t count = KIND_NUMBER_COUNT + (kind->brain ? kind->brain->setting_count : 0);
    for (uint32_t i = 0; i < count; i++) {
        const NumberInfo *info = i < KIND_NUMBER_COUNT
                                     ? kind_number_info(i)
                                     : &kind->brain->settings[i - KIND_NUMBER_COUNT];
        if (kind->numbers[i] != info->usual)
            text_add(out, "kind %s: %s %g\n", kind->name, info->name, REAL(kind->numbers[i]));
    }
    for (uint32_t i = 0; i < kind->loot_count; i++)
        text_add(out, "kind %s: loot %d to %d %s, chance %g\n", kind->name, kind->loot[i].least,
                 kind->loot[i].most, defs->items.items[kind->loot[i].item].name,
                 REAL(kind->loot[i].chance));
    if (kind->kit_count) {
        text_add(out, "kind %s: kit", kind->name);
        add_stacks(out, defs, kind->kit, kind->kit_count);
    }
    if (kind->brain)
        add_brain(out, defs, kind);
}

static void add_digest(Text *out, const void *bytes, size_t size)
{
    uint8_t digest[crypto_hash_sha256_BYTES];
    char hex[17];
    crypto_hash_sha256(digest, bytes, size);
    text_add(out, ", digest %s\n", sodium_bin2hex(hex, sizeof hex, digest, sizeof hex / 2));
}

static void add_markers(Text *out, const WorldDef *world, MarkerClass type)
{
    Text all = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->map->markers.count; i++) {
        const Marker *marker = &world->map->markers.items[i];
        if (marker->type != type)
            continue;
        count++;
        text_add(&all, "%s %s %s %d %d %d %d %d %d %u\n", marker->name, marker->kind, marker->key,
                 marker->low.x, marker->low.y, marker->high.x, marker->high.y, marker->facing,
                 marker->open, marker->point_count);
    }
    if (count) {
        text_add(out, "world %s: %u %s", world->name, count, marker_class_name(type));
        add_digest(out, all.bytes, all.length);
    }
    text_free(&all);
}

static void add_world(Text *out, const Defs *defs, const WorldDef *world)
{
    char owner[80];
    snprintf(owner, sizeof owner, "world %s", world->name);
    add_form(out, owner, &world_form, world, sizeof *world);
    const Map *map = world->map;
    text_add(out, "%s: %d x %d cells", owner, map->width, map->height);
    add_digest(out, map->terrain, (size_t)map->width * (size_t)map->height);
    for (MarkerClass type = 0; type < MARKER_CLASS_COUNT; type++)
        add_markers(out, world, type);
    for (uint32_t i = 0; i < world->spawner_count; i++) {
        const SpawnerDef *spawner = &world->spawners[i];
        text_add(out, "%s: spawns %s %s, %u groups or %u creatures, from %d, %d to %d, %d\n", owner,
                 defs->kinds.items[spawner->kind].name, spawn_times[spawner->when], spawner->groups,
                 spawner->creatures, spawner->low.x, spawner->low.y, spawner->high.x,
                 spawner->high.y);
    }
    if (world->has_seed)
        text_add(out, "%s: seed %" PRIu64 "\n", owner, world->seed);
    if (world->rules)
        add_brain(out, defs, world->rules);
}

Text describe_config(const char *path)
{
    _Static_assert(offsetof(Config, settings) == 0, "config_form's offsets must fit a Settings");
    Problems problems = {0};
    Content *content =
        content_load(&(ContentOptions){.path = path, .every_world = true}, &problems);
    problems_print(&problems, stderr);
    problems_free(&problems);
    assert_non_null(content);
    const Defs *defs = content->defs;
    Text out = {0};
    text_add(&out, "\n");
    add_form(&out, "setting", &config_form, &content->settings, sizeof content->settings);
    for (uint32_t i = 0; i < defs->items.count; i++)
        add_item(&out, defs, &defs->items.items[i]);
    for (uint32_t i = 0; i < defs->kinds.count; i++)
        add_kind(&out, defs, &defs->kinds.items[i]);
    for (uint32_t i = 0; i < content->worlds.count; i++)
        if (content->worlds.items[i].copy <= 1)
            add_world(&out, defs, &content->worlds.items[i]);
    content_destroy(content);
    return out;
}
