/* hash.c: the brains' share of a world's hash. It reads fields, never bytes, because of padding. */
#include "ai/ai.h"
#include "base/digest.h"

static uint64_t add_all(uint64_t digest, const uint32_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        digest = digest_add(digest, values[i]);
    return digest;
}

static uint64_t add_cells(uint64_t digest, const int32_t *cells, uint32_t count)
{
    return add_all(digest, (const uint32_t *)cells, count);
}

static uint64_t add_travel(uint64_t digest, const Travel *travel)
{
    const uint32_t fields[] = {travel->phase,      travel->gait,        travel->next,
                               travel->winded,     travel->leg_ends_at, (uint32_t)travel->stamina,
                               travel->holds_rest, travel->settling};
    digest = add_all(digest, fields, COUNT_OF(fields));
    digest = digest_vec(digest_vec(digest, cell_centre(travel->goal)), cell_centre(travel->rest));
    for (uint32_t i = 0; i < travel->path.count; i++)
        digest = digest_vec(digest, cell_centre(travel->path.points[i]));
    return digest;
}

static uint64_t add_mind(uint64_t digest, const Mind *mind, const Brain *brain)
{
    const uint32_t fields[] = {
        mind->id,        mind->clock_behind,     mind->sense_at,        mind->decide_at,
        mind->urgent_at, mind->act_at,           mind->group,           mind->state,
        mind->interrupt, mind->work_status,      mind->happenings,      mind->suspended_ticks,
        mind->decisions, (uint32_t)mind->morale, mind->strike_ready_at,
    };
    digest = add_all(digest_add(digest, mind->rng.state), fields, COUNT_OF(fields));
    digest = add_all(digest, mind->entered_at, BRAIN_MAX_STATE_DEPTH);
    for (uint32_t i = 0; i < mind->percept_count; i++) {
        const Percept *percept = &mind->percepts[i];
        const uint32_t parts[] = {percept->id, percept->sensed_at, percept->seen_since,
                                  percept->seen, percept->saw_hide};
        digest = add_all(digest_vec(digest, percept->place), parts, COUNT_OF(parts));
    }
    digest = add_travel(digest, &mind->travel);
    return add_cells(digest, mind->cells, brain->memory_cells + brain->scratch_cells);
}

uint64_t ai_hash(const Ai *ai, uint64_t digest)
{
    const World *world = ai->world;
    for (uint32_t slot = 0; slot < world->slots_used; slot++) {
        const Entity *entity = &world->entities[slot];
        if (entity->id && entity->role == ROLE_CREATURE)
            digest = add_mind(digest, &ai->minds[slot], world_kind(world, entity)->brain);
    }
    if (ai->rules.director)
        digest =
            add_mind(digest, &ai->minds[entity_slot(ai->rules.director)], world->def->rules->brain);
    for (uint32_t i = 0; i < ai->groups.count; i++) {
        const Group *group = &ai->groups.items[i];
        if (!group->brain)
            continue;
        const uint32_t fields[] = {i, group->alive, group->start_size, group->lost_at};
        digest = add_all(digest, fields, COUNT_OF(fields));
        digest = add_cells(digest, group->cells, group->brain->group_memory_cells);
    }
    return add_cells(digest, ai->world_cells, world->defs->world_memory_cells);
}
