/* sound_ai.c: minds and groups. Their scratch is not checked, since sibling states share it and
 * nothing says whose it is. So a word must do no harm whatever its cells hold. */
#include "ai/slots.h"
#include "record/sound.h"

static bool sound_slot(const Slot *slot, const int32_t *memory)
{
    const int32_t *cells = memory + slot->offset;
    if (SLOTS_OF(slot->type) & SLOTS_REFS)
        return cells[REF_SET] >= 0 && sound_place((Vec){cells[REF_X], cells[REF_Y]});
    for (int row = 0; slot->type == SLOT_CONTACTS && row < SLOT_CONTACTS_MOST; row++) {
        if (!sound_place((Vec){cells[CONTACT_X], cells[CONTACT_Y]}))
            return false;
        cells += SLOT_CONTACT_CELLS;
    }
    return slot->type != SLOT_COUNTER || *cells >= -FIX_MAX;
}

static bool sound_memory(const Brain *brain, SlotScope scope, const int32_t *memory)
{
    for (uint32_t i = 0; i < brain->slot_count; i++)
        if (brain->slots[i].scope == scope && !sound_slot(&brain->slots[i], memory))
            return false;
    return true;
}

static bool sound_mind(const Ai *ai, const Entity *entity, const Brain *brain)
{
    const Mind *mind = ai_mind(ai, entity);
    const NavPath *path = &mind->travel.path;
    return mind->id == entity->id && ai->groups.items[mind->group].brain == brain &&
           (!mind->interrupt_in_doubt || mind->interrupt != NO_RULE) &&
           (!path->partial || path->count) && sound_memory(brain, SCOPE_OWN, mind->cells);
}

/* It has no body, so it goes nowhere and senses nothing. */
static bool sound_director(const Ai *ai)
{
    const World *world = ai->world;
    const Entity *director = world_find(world, ai->rules.director);
    if (!director || director->role != ROLE_PROP || director->flags != ENTITY_HIDDEN)
        return false;
    const Mind *mind = ai_mind(ai, director);
    return sound_mind(ai, director, world->def->rules->brain) && mind->next_mate == NO_SLOT &&
           ai->groups.items[mind->group].kept && mind->travel.phase == TRAVEL_RESTING;
}

static bool sound_minds(const Ai *ai)
{
    const World *world = ai->world;
    for (uint32_t slot = 0; slot < world->slots_used; slot++) {
        const Entity *entity = &world->entities[slot];
        if (entity->id && entity->role == ROLE_CREATURE) {
            if (!sound_mind(ai, entity, world_kind(world, entity)->brain))
                return false;
        } else if (ai->wake[slot] && (!entity->id || entity->id != ai->rules.director)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < world->defs->world_slots.count; i++) {
        const Slot *slot = world->defs->world_slots.items[i];
        if (slot->scope == SCOPE_WORLD && !sound_slot(slot, ai->world_cells))
            return false;
    }
    return !ai->rules.director || sound_director(ai);
}

/* `slots` are those of creatures that no group has listed yet. */
static bool sound_group(const Ai *ai, uint32_t index, Tickets *slots)
{
    const Group *group = &ai->groups.items[index];
    uint32_t alive = 0;
    for (uint32_t at = group->first; at != NO_SLOT; at = ai->minds[at].next_mate, alive++)
        if (!tickets_take(slots, at) || ai->minds[at].group != index)
            return false;
    return alive == group->alive && sound_memory(group->brain, SCOPE_GROUP, group->cells);
}

static bool sound_groups(const Ai *ai)
{
    const World *world = ai->world;
    Tickets slots = tickets_create(world->slots_used);
    for (uint32_t slot = 0; slot < world->slots_used; slot++)
        if (!world->entities[slot].id || world->entities[slot].role != ROLE_CREATURE)
            tickets_take(&slots, slot);
    Tickets groups = tickets_create(ai->groups.count);
    bool sound = true;
    for (uint32_t i = 0; sound && i < ai->groups.count; i++)
        if (ai->groups.items[i].brain)
            sound = tickets_take(&groups, i) && sound_group(ai, i, &slots);
    for (uint32_t i = 0; sound && i < ai->free_groups.count; i++)
        sound = tickets_take(&groups, ai->free_groups.items[i]);
    sound &= tickets_close(&groups);
    return tickets_close(&slots) && sound;
}

bool sound_ai(Codec *codec, const Ai *ai)
{
    return !codec->failed &&
           codec_require(codec, sound_minds(ai), "a mind does not fit its brain") &&
           codec_require(codec, sound_groups(ai), "the groups and their members disagree");
}
