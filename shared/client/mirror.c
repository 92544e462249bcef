#include "client/mirror.h"

#include <math.h>
#include <stdlib.h>

/* Far above any real view; they bound what a bad server can make a client hold. */
enum { MIRROR_MOST = 1 << 18, CONTENTS_MOST = 64 };

void mirror_check(const Mirror *mirror, const Snapshot *snapshot, const Catalogue *catalogue,
                  Reader *reader)
{
    if (mirror->entities.count + snapshot->entities.count > MIRROR_MOST)
        reader_fail(reader, "more than %d entities are in view", MIRROR_MOST);
    for (uint32_t i = 0; i < snapshot->entities.count; i++) {
        const WireDetails *details = &snapshot->entities.items[i].details;
        catalogue_require(catalogue, reader, GLOAM_TABLE_KINDS, details->kind);
        catalogue_require(catalogue, reader, GLOAM_TABLE_STATES, details->state);
        catalogue_require(catalogue, reader, GLOAM_TABLE_MOODS, details->mood);
    }
    for (uint32_t i = 0; i < snapshot->stacks.count; i++)
        catalogue_require(catalogue, reader, GLOAM_TABLE_ITEMS, snapshot->stacks.items[i].item);
    for (uint32_t i = 0; i < snapshot->events.count; i++) {
        const WireEvent *event = &snapshot->events.items[i];
        if (event->type == NEWS_CUE || event->type == NEWS_SOUND)
            catalogue_require(catalogue, reader, GLOAM_TABLE_CUES, event->index);
        if (event->type == NEWS_DEATH)
            catalogue_require(catalogue, reader, GLOAM_TABLE_KINDS, event->index);
    }
}

Mirrored *mirror_find(const Mirror *mirror, uint32_t id)
{
    uint32_t index = 0;
    return table_get(&mirror->by_id, id, &index) ? &mirror->entities.items[index] : NULL;
}

static uint32_t cell_flags_of(const GloamEntity *entity)
{
    return entity->stops | (entity->role == GLOAM_ROLE_DOOR ? GLOAM_DOOR : 0);
}

static void empty(Mirror *mirror, Mirrored *entity)
{
    mirror->cells_stale |= cell_flags_of(&entity->shown) != 0;
    free(entity->name);
    free(entity->contents);
    entity->name = NULL;
    entity->contents = NULL;
}

static void set_motion(Mirror *mirror, Mirrored *entity, const WireMotion *motion)
{
    trail_add(&entity->trail, &motion->leg, mirror->draw_tick, mirror->now_ms);
    entity->shown.facing = motion->facing * (M_PI / ANGLE_HALF);
    entity->shown.gait = motion->gait < GAIT_COUNT ? motion->gait : GAIT_WALK;
    mirror->cells_stale |= cell_flags_of(&entity->shown) != 0;
}

static void set_extras(Mirrored *entity, const WireExtras *extras, const WireStacks *stacks)
{
    entity->shown.target = extras->target;
    if (extras->name.size)
        entity->name =
            memcpy(NEW(char, extras->name.size + 1), extras->name.bytes, extras->name.size);
    entity->shown.name = entity->name ? entity->name : "";
    entity->shown.contents_known = extras->has_contents;
    entity->shown.content_count = MIN(extras->stack_count, CONTENTS_MOST);
    if (extras->stack_count == 0)
        return;
    entity->shown.contents = entity->contents = NEW(GloamStack, entity->shown.content_count);
    for (uint32_t i = 0; i < entity->shown.content_count; i++) {
        const WireStack *stack = &stacks->items[extras->first_stack + i];
        entity->contents[i] = (GloamStack){stack->item, stack->count, stack->lent};
    }
}

static void put(Mirror *mirror, const WireEntity *record, const WireStacks *stacks,
                const Catalogue *catalogue)
{
    uint32_t index = mirror->entities.count;
    if (!table_get(&mirror->by_id, record->motion.id, &index)) {
        table_put(&mirror->by_id, record->motion.id, index);
        ARRAY_PUSH(mirror->entities, (Mirrored){0});
    }
    Mirrored *entity = &mirror->entities.items[index];
    empty(mirror, entity);
    const WireDetails *details = &record->details;
    entity->shown = (GloamEntity){
        .id = record->motion.id,
        .kind = details->kind,
        .role =
            details->flags & WIRE_CORPSE ? GLOAM_ROLE_CORPSE : catalogue->kinds[details->kind].role,
        .state = details->state,
        .mood = details->mood,
        .health = details->health / 255.0,
        .stops = details->flags & WIRE_STOPS,
        .low = details->flags & WIRE_LOW,
    };
    set_motion(mirror, entity, &record->motion);
    set_extras(entity, &record->extras, stacks);
}

static void take_out(Mirror *mirror, uint32_t id)
{
    uint32_t index = 0;
    if (!table_get(&mirror->by_id, id, &index))
        return;
    Mirrored *entity = &mirror->entities.items[index];
    empty(mirror, entity);
    table_remove(&mirror->by_id, id);
    *entity = mirror->entities.items[--mirror->entities.count];
    if (index < mirror->entities.count)
        table_put(&mirror->by_id, entity->shown.id, index);
}

void mirror_apply(Mirror *mirror, const Snapshot *snapshot, const Catalogue *catalogue)
{
    for (uint32_t i = 0; i < snapshot->entities.count; i++)
        put(mirror, &snapshot->entities.items[i], &snapshot->stacks, catalogue);
    for (uint32_t i = 0; i < snapshot->moves.count; i++) {
        /* Unknown when its whole record was lost, which the server will send again. */
        uint32_t index = 0;
        if (table_get(&mirror->by_id, snapshot->moves.items[i].id, &index))
            set_motion(mirror, &mirror->entities.items[index], &snapshot->moves.items[i]);
    }
    for (uint32_t i = 0; i < snapshot->removed.count; i++)
        take_out(mirror, snapshot->removed.items[i]);
}

static uint64_t cell_key(int32_t x, int32_t y)
{
    return (uint64_t)(uint32_t)x << 32 | (uint32_t)y;
}

static uint64_t cell_mark(int32_t x, int32_t y)
{
    return (uint64_t)1 << (((uint32_t)y & 7) << 3 | ((uint32_t)x & 7));
}

uint32_t mirror_cell_flags(const Mirror *mirror, int32_t x, int32_t y)
{
    uint32_t flags = 0;
    if (mirror->cell_marks & cell_mark(x, y))
        table_get(&mirror->flags_by_cell, cell_key(x, y), &flags);
    return flags;
}

const GloamEntity *mirror_show(const Mirror *mirror, Mirrored *entity)
{
    const Leg *leg = entity->trail.legs;
    Vec place = leg_position(leg, mirror->tick);
    double rate = leg_moving(leg, mirror->tick) ? mirror->tick_rate : 0;
    entity->shown.x = fix_to_double(place.x);
    entity->shown.y = fix_to_double(place.y);
    entity->shown.velocity_x = fix_to_double(leg->velocity.x) * rate;
    entity->shown.velocity_y = fix_to_double(leg->velocity.y) * rate;
    return &entity->shown;
}

void mirror_settle(Mirror *mirror, uint32_t tick, uint32_t tick_rate)
{
    mirror->tick = tick;
    mirror->tick_rate = tick_rate;
    if (!mirror->cells_stale)
        return;
    mirror->cells_stale = false;
    mirror->cell_marks = 0;
    table_clear(&mirror->flags_by_cell);
    for (uint32_t i = 0; i < mirror->entities.count; i++) {
        const Mirrored *entity = &mirror->entities.items[i];
        uint32_t flags = cell_flags_of(&entity->shown);
        if (!flags)
            continue;
        Vec place = leg_position(entity->trail.legs, tick);
        int32_t x = fix_floor(place.x), y = fix_floor(place.y);
        table_put(&mirror->flags_by_cell, cell_key(x, y), flags | mirror_cell_flags(mirror, x, y));
        mirror->cell_marks |= cell_mark(x, y);
    }
}

void mirror_free(Mirror *mirror)
{
    for (uint32_t i = 0; i < mirror->entities.count; i++)
        empty(mirror, &mirror->entities.items[i]);
    free(mirror->entities.items);
    table_free(&mirror->by_id);
    table_free(&mirror->flags_by_cell);
    *mirror = (Mirror){0};
}
