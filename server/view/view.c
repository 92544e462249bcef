#include <sodium.h>
#include <stdlib.h>

#include "base/digest.h"
#include "protocol/terrain.h"
#include "view/catalogue.h"
#include "view/internal.h"

/* From the map as it was drawn, not the world's grid, which shows where disguises may stand. */
static void encode_map(View *view, const Map *map)
{
    uint32_t count = (uint32_t)(map->width * map->height);
    for (uint32_t at = 0; at < count;) {
        at = terrain_encode(&view->map, map->terrain, count, at, TERRAIN_COUNT);
        ARRAY_PUSH(view->chunk_ends, view->map.length);
    }
    uint8_t width[crypto_generichash_KEYBYTES_MIN] = {(uint8_t)map->width,
                                                      (uint8_t)(map->width >> 8)};
    uint8_t hash[sizeof view->map_id / 2];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)view->map.bytes, view->map.length, width,
                       sizeof width);
    sodium_bin2hex(view->map_id, sizeof view->map_id, hash, sizeof hash);
}

static View *create(const World *world, uint32_t catalogue_number)
{
    View *view = NEW(View, 1);
    view->world = world;
    view->faces = NEW(Face, world->slot_capacity);
    view->catalogue_number = catalogue_number;
    catalogue_encode(&view->catalogue, catalogue_number, world->defs, &world->walker_rules);
    encode_map(view, world->def->map);
    return view;
}

View *view_create(const World *world)
{
    return create(world, 1);
}

View *view_create_after(const World *world, const View *before)
{
    return create(world, before->catalogue_number + 1);
}

void view_destroy(View *view)
{
    if (!view)
        return;
    text_free(&view->catalogue);
    text_free(&view->map);
    text_free(&view->records);
    for (int part = 0; part < PART_COUNT; part++)
        text_free(&view->parts.bytes[part]);
    free(view->chunk_ends.items);
    hearing_free(&view->hearing);
    free(view->faces);
    free(view->events.items);
    free(view->candidates.items);
    free(view->stacks.items);
    free(view);
}

Span view_catalogue(const View *view)
{
    return (Span){view->catalogue.bytes, view->catalogue.length};
}

uint32_t view_map_chunk_count(const View *view)
{
    return view->chunk_ends.count;
}

Span view_map_chunk(const View *view, uint32_t index)
{
    uint32_t start = index ? view->chunk_ends.items[index - 1] : 0;
    return (Span){view->map.bytes + start, view->chunk_ends.items[index] - start};
}

Span view_map_id(const View *view)
{
    return span_of(view->map_id);
}

void view_stepped(View *view)
{
    const World *world = view->world;
    text_clear(&view->records);
    view->events.count = 0;
    hearing_gather(&view->hearing, world);
    for (uint32_t i = 0; i < world->events.count; i++) {
        WireEvent told;
        if (knowledge_event(world, &world->events.items[i], &told))
            ARRAY_PUSH(view->events, told);
    }
}

/* News is decided by these digests of what is public, never by `changed` itself, or a disguise
 * would give itself away by being sent again. */
const Face *view_face(View *view, const Entity *entity)
{
    Face *face = &view->faces[entity_slot(entity->id)];
    bool moving = leg_moving(&entity->leg, view->world->tick);
    if (face->wire_id == entity->wire_id && face->moving == moving &&
        face->changed == entity->changed && face->flags == entity->flags)
        return face;
    *face = (Face){.wire_id = entity->wire_id,
                   .changed = entity->changed,
                   .flags = entity->flags,
                   .moving = moving};

    WireMotion motion = knowledge_motion(view->world, entity, 0);
    uint64_t digest = digest_vec(digest_vec(0, motion.leg.origin), motion.leg.velocity);
    digest = digest_add(digest, (uint64_t)motion.leg.start << 32 | motion.leg.ticks);
    face->motion = digest_add(digest, (uint64_t)motion.facing << 8 | motion.gait);

    WireDetails details = knowledge_details(view->world, entity);
    digest = digest_add(digest_add(0, details.flags), (uint64_t)details.kind << 16 | details.state);
    face->details = digest_add(digest, (uint64_t)details.mood << 8 | details.health);
    return face;
}

Span view_record(View *view, const Entity *entity, bool whole)
{
    uint32_t tick = view->world->tick;
    Face *face = &view->faces[entity_slot(entity->id)];
    if (face->encoded_tick != tick) {
        WireMotion motion = knowledge_motion(view->world, entity, tick);
        WireDetails details = knowledge_details(view->world, entity);
        face->encoded_tick = tick;
        face->offset = view->records.length;
        motion_encode(&view->records, &motion, tick);
        face->motion_size = (uint8_t)(view->records.length - face->offset);
        details_encode(&view->records, &details);
        face->size = (uint8_t)(view->records.length - face->offset);
    }
    return (Span){view->records.bytes + face->offset, whole ? face->size : face->motion_size};
}

uint32_t view_parts_size(const View *view)
{
    uint32_t size = SNAPSHOT_FRAME_MAX_BYTES;
    for (int part = 0; part < PART_COUNT; part++)
        size += view->parts.bytes[part].length;
    return size;
}

bool view_keep(View *view, Part part, uint32_t before, uint32_t most_bytes)
{
    bool fits = view_parts_size(view) <= most_bytes;
    if (fits)
        view->parts.counts[part]++;
    else
        view->parts.bytes[part].length = before;
    return fits;
}
