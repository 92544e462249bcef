#include <sodium.h>
#include <stdlib.h>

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
    view->scene = scene_create(world);
    view->filed = NEW(FiledMark, world->slot_capacity);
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
    for (int part = 0; part < PART_COUNT; part++)
        text_free(&view->parts.bytes[part]);
    free(view->chunk_ends.items);
    hearing_free(&view->hearing);
    scene_destroy(&view->scene);
    free(view->filed);
    free(view->unsure.items);
    free(view->gone.items);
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
    scene_stepped(&view->scene);
    hearing_gather(&view->hearing, view->world);
}
