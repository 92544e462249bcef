#include "record/sound.h"
#include "sim/doors.h"
#include "sim/entities.h"

static bool has_role(const World *world, EntityId id, Role role, uint32_t part)
{
    const Entity *entity = world_find(world, id);
    return entity && entity->role == role && entity->part == part;
}

/* Whether its kind suits its role, and its part leads back to it. */
static bool plays_its_part(const World *world, const Entity *entity)
{
    uint32_t part = entity->part;
    if (entity->role == ROLE_CORPSE)
        return part < world->corpses.count && world->corpses.items[part].entity == entity->id;
    if (world_kind(world, entity)->role != entity->role)
        return false;
    if (entity->role == ROLE_PLAYER)
        return part < world->characters.count && world->characters.items[part].body == entity->id;
    if (entity->role == ROLE_DOOR)
        return part < world->doors.count && world->doors.items[part].entity == entity->id;
    return true;
}

static bool sound_entities(const World *world)
{
    uint32_t counts[ROLE_COUNT] = {0};
    for (uint32_t slot = 0; slot < world->slots_used; slot++) {
        const Entity *entity = &world->entities[slot];
        if (entity->id && (entity_slot(entity->id) != slot || !plays_its_part(world, entity)))
            return false;
        if (entity->items && (!entity->id || entity->role == ROLE_PLAYER))
            return false;
        if (entity_disguised(entity) && entity->role != ROLE_CREATURE)
            return false;
        counts[entity->role] += entity->id != NO_ENTITY;
    }
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (counts[role] != world->counts[role])
            return false;
    return true;
}

static bool sound_free_slots(const World *world)
{
    Tickets slots = tickets_create(world->slots_used);
    bool sound = entities_have_room(world, 0);
    for (uint32_t slot = 0; slot < world->slots_used; slot++)
        if (world->entities[slot].id)
            tickets_take(&slots, slot);
    for (uint32_t i = 0; i < world->free_count; i++)
        sound &=
            tickets_take(&slots, world->free_slots[(world->free_first + i) % world->slot_capacity]);
    return tickets_close(&slots) && sound;
}

static bool sound_motion(const World *world)
{
    for (uint32_t slot = 0; slot < (world->slots_used / 64 + 1) * 64; slot++)
        if ((world->moving[slot / 64] >> slot % 64 & 1) &&
            (slot >= world->slots_used || !world->entities[slot].id ||
             world->entities[slot].role != ROLE_CREATURE))
            return false;
    for (size_t i = 0; i < (size_t)world->slots_used * world->history_depth; i++)
        if (!sound_place(world->history[i]))
            return false;
    return true;
}

static bool node_agrees(const World *world, uint32_t slot)
{
    const Entity *entity = &world->entities[slot];
    const SpaceNode *node = &world->space.nodes[slot];
    uint32_t tags = SPACE_ROLE(entity->role);
    if (entity->role <= ROLE_CREATURE)
        tags |= 1U << world_kind(world, entity)->faction;
    /* The director of the world's rules has no tags. */
    return vec_equal(node->position, entity->position) &&
           (node->tags == tags || (!node->tags && entity->role == ROLE_PROP));
}

static bool sound_space(const World *world)
{
    const Space *space = &world->space;
    Tickets slots = tickets_create(world->slots_used);
    for (uint32_t slot = 0; slot < world->slots_used; slot++)
        if (!world->entities[slot].id)
            tickets_take(&slots, slot);
    bool sound = true;
    for (int32_t i = 0; i < space->columns * space->rows; i++) {
        const SpaceEntry *entries = &space->entries.items[space->buckets[i].first];
        for (uint32_t at = 0; sound && at < space->buckets[i].count; at++)
            sound = tickets_take(&slots, entries[at].slot) && node_agrees(world, entries[at].slot);
    }
    return tickets_close(&slots) && sound;
}

/* A body that overlaps the edge could walk over it. */
static bool is_clear_of_edge(const World *world, Vec at)
{
    Fix radius = world->walker_rules.radius;
    return MIN(at.x, at.y) >= radius && at.x <= FIX(world->grid.width) - radius &&
           at.y <= FIX(world->grid.height) - radius;
}

static bool sound_character(const World *world, CharacterId id)
{
    const Character *character = &world->characters.items[id];
    if (character->body)
        return has_role(world, character->body, ROLE_PLAYER, id) && character->present &&
               !character->dead && character->name[0] &&
               is_clear_of_edge(world, character->walker.position);
    return !character->online || (character->present && character->dead && character->name[0]);
}

static bool sound_characters(const World *world)
{
    const Character *characters = world->characters.items;
    Tickets listed = tickets_create(world->characters.count);
    bool sound = true;
    for (uint32_t i = 0; sound && i < world->present.count; i++)
        sound = tickets_take(&listed, world->present.items[i]) &&
                characters[world->present.items[i]].present;
    for (CharacterId id = 0; sound && id < world->characters.count; id++)
        sound = characters[id].present == listed.taken[id] && sound_character(world, id);
    for (uint32_t i = 0; sound && i < world->free_characters.count; i++) {
        CharacterId id = world->free_characters.items[i];
        sound = tickets_take(&listed, id) && !characters[id].name[0] && !characters[id].items &&
                !characters[id].flags;
    }
    for (uint32_t i = 0, at = 0, id = 0; sound && i < world->character_by_name.count; i++) {
        table_copy_next(&world->character_by_name, &at, &(uint64_t){0}, &id);
        sound = id < world->characters.count && characters[id].name[0];
    }
    tickets_close(&listed);
    return sound;
}

/* Each entry is unused, in the heap, or one of the map's containers. */
static bool sound_corpses(const World *world)
{
    const Corpse *corpses = world->corpses.items;
    Tickets parts = tickets_create(world->corpses.count);
    bool sound = true;
    for (uint32_t i = 0; sound && i < world->free_corpses.count; i++)
        sound = tickets_take(&parts, world->free_corpses.items[i]) &&
                !corpses[world->free_corpses.items[i]].entity;
    for (uint32_t i = 0; sound && i < world->rot_heap.count; i++) {
        uint32_t part = world->rot_heap.items[i];
        sound = tickets_take(&parts, part) && corpses[part].heap_at == i &&
                !corpses[part].container &&
                has_role(world, corpses[part].entity, ROLE_CORPSE, part);
    }
    for (uint32_t i = 0; sound && i < world->def->container_count; i++) {
        const Entity *entity = world_find(world, world->containers[i]);
        sound = entity && entity->role == ROLE_CORPSE && tickets_take(&parts, entity->part) &&
                corpses[entity->part].container;
    }
    return tickets_close(&parts) && sound;
}

/* `door_by_cell` is the new world's, so this holds them against the map. */
static bool sound_doors(const World *world)
{
    for (uint32_t i = 0; i < world->doors.count; i++) {
        EntityId id = world->doors.items[i].entity;
        const Entity *door = world_find(world, id);
        if (!has_role(world, id, ROLE_DOOR, i) || door_at(world, cell_of(door->position)) != door)
            return false;
    }
    for (uint32_t i = 0; i < world->swinging_doors.count; i++)
        if (world->swinging_doors.items[i] >= world->doors.count)
            return false;
    return world->doors.count == world->door_by_cell.count;
}

/* Its items rise, and none is empty. */
static bool sound_inventory(const World *world, Tickets *nodes, uint32_t at)
{
    for (uint32_t least = 0; at; at = world->item_nodes.items[at].next) {
        if (!tickets_take(nodes, at))
            return false;
        Holding holding = world->item_nodes.items[at].holding;
        if (holding.item < least || holding.item >= world->defs->items.count || !holding.count)
            return false;
        least = holding.item + 1U;
    }
    return true;
}

static bool sound_items(const World *world)
{
    Tickets nodes = tickets_create(world->item_nodes.count);
    bool sound = tickets_take(&nodes, 0);
    for (uint32_t at = world->free_item_node; sound && at;) {
        sound = tickets_take(&nodes, at);
        at = sound ? world->item_nodes.items[at].next : 0;
    }
    for (uint32_t slot = 0; sound && slot < world->slots_used; slot++)
        sound = sound_inventory(world, &nodes, world->entities[slot].items);
    for (uint32_t i = 0; sound && i < world->characters.count; i++)
        sound = sound_inventory(world, &nodes, world->characters.items[i].items);
    return tickets_close(&nodes) && sound;
}

static bool sound_deaths(const World *world)
{
    Tickets slots = tickets_create(world->slots_used);
    for (uint32_t slot = 0; slot < world->slots_used; slot++)
        if (!(world->entities[slot].flags & ENTITY_DYING))
            tickets_take(&slots, slot);
    bool sound = true;
    for (uint32_t i = 0; sound && i < world->deaths.count; i++) {
        const Entity *dying = world_find(world, world->deaths.items[i].who);
        sound =
            dying && dying->role <= ROLE_CREATURE && tickets_take(&slots, entity_slot(dying->id));
    }
    return tickets_close(&slots) && sound;
}

bool sound_world(Codec *codec, const World *world)
{
    static const struct {
        bool (*holds)(const World *world);
        const char *flaw;
    } checks[] = {
        {sound_entities, "an entity is not what its role says"},
        {sound_free_slots, "the list of free slots is wrong"},
        {sound_motion, "something moves that cannot"},
        {sound_space, "the index of places is wrong"},
        {sound_characters, "the characters and their lists disagree"},
        {sound_corpses, "the corpses and their lists disagree"},
        {sound_doors, "the doors are not those of the map"},
        {sound_items, "an inventory is malformed"},
        {sound_deaths, "the list of the dying is wrong"},
    };
    for (size_t i = 0; i < COUNT_OF(checks) && !codec->failed; i++)
        codec_require(codec, checks[i].holds(world), checks[i].flaw);
    return !codec->failed;
}
