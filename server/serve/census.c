#include "serve/census.h"

#include <stdlib.h>

static void count_creature(Census *census, const Entity *creature)
{
    uint32_t key = (uint32_t)creature->kind << 16 | creature->state;
    uint32_t row;
    if (!table_get(&census->row_by_kind_and_state, key, &row)) {
        row = census->counts.count;
        table_put(&census->row_by_kind_and_state, key, row);
        ARRAY_PUSH(census->counts, 0);
        ARRAY_PUSH(census->keys, key);
    }
    census->counts.items[row]++;
    census->asleep_so_far += (creature->flags & ENTITY_ASLEEP) != 0;
    census->frozen_so_far += (creature->flags & ENTITY_FROZEN) != 0;
}

static void finish_count(Census *census, const Defs *defs)
{
    census->rows.count = 0;
    for (uint32_t row = 0; row < census->counts.count; row++) {
        uint32_t kind = census->keys.items[row] >> 16, state = census->keys.items[row] & UINT16_MAX;
        ARRAY_PUSH(census->rows,
                   (KindCount){defs->kinds.items[kind].name,
                               state < defs->states.count ? defs->states.items[state] : "",
                               census->counts.items[row]});
        census->counts.items[row] = 0;
    }
    census->asleep = census->asleep_so_far;
    census->frozen = census->frozen_so_far;
    census->asleep_so_far = census->frozen_so_far = census->next_slot = 0;
    census->rest_ticks = defs->tick_rate;
    census->number++;
}

void census_advance(Census *census, const World *world)
{
    if (census->rest_ticks && --census->rest_ticks)
        return;
    uint32_t end = MIN(census->next_slot + CENSUS_SLOTS_A_TICK, world->slots_used);
    for (uint32_t slot = census->next_slot; slot < end; slot++) {
        const Entity *entity = &world->entities[slot];
        if (entity->id && entity->role == ROLE_CREATURE)
            count_creature(census, entity);
    }
    census->next_slot = end;
    if (end == world->slots_used)
        finish_count(census, world->defs);
}

void census_reset(Census *census)
{
    free(census->rows.items);
    free(census->counts.items);
    free(census->keys.items);
    table_free(&census->row_by_kind_and_state);
    *census = (Census){.number = census->number + 1};
}
