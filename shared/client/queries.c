/* The functions that only read. */
#include <math.h>

#include "client/internal.h"

int32_t gloam_client_status(const GloamClient *client)
{
    return client->status;
}

int32_t gloam_client_socket(const GloamClient *client)
{
    return client->link.host ? client->link.host->socket : -1;
}

const GloamListing *gloam_client_listing(const GloamClient *client, uint32_t index)
{
    return index < client->listings.count ? &client->listings.items[index] : NULL;
}

const GloamStats *gloam_client_stats(const GloamClient *client)
{
    return &client->stats;
}

const GloamWorld *gloam_client_world(const GloamClient *client)
{
    bool whole = client->catalogue.number && client->map->complete;
    return whole && client->status != GLOAM_STATUS_LOADING ? &client->world : NULL;
}

int32_t gloam_client_terrain(const GloamClient *client, int32_t x, int32_t y)
{
    const SharedMap *map = client->map;
    if (!map || x < 0 || y < 0 || x >= map->width || y >= map->height)
        return -1;
    uint8_t terrain = map->cells[y * map->width + x];
    return terrain < client->catalogue.tables[GLOAM_TABLE_TERRAINS].count ? terrain : -1;
}

uint32_t gloam_client_cell(const GloamClient *client, int32_t x, int32_t y)
{
    int32_t terrain = gloam_client_terrain(client, x, y);
    if (terrain < 0)
        return CELL_SOLID;
    return client->catalogue.terrain_flags[terrain] | mirror_cell_flags(&client->mirror, x, y);
}

int32_t gloam_client_count(const GloamClient *client, int32_t table)
{
    return table >= 0 && table < TABLE_COUNT ? (int32_t)client->catalogue.tables[table].count : 0;
}

static bool has_row(const GloamClient *client, int32_t table, int32_t index)
{
    return index >= 0 && index < gloam_client_count(client, table);
}

const char *gloam_client_name(const GloamClient *client, int32_t table, int32_t index)
{
    return has_row(client, table, index) ? client->catalogue.tables[table].names[index] : "";
}

int32_t gloam_client_find(const GloamClient *client, int32_t table, const char *name)
{
    for (int32_t i = 0; name && has_row(client, table, i); i++)
        if (strcmp(client->catalogue.tables[table].names[i], name) == 0)
            return i;
    return -1;
}

const GloamKind *gloam_client_kind(const GloamClient *client, int32_t kind)
{
    return has_row(client, GLOAM_TABLE_KINDS, kind) ? &client->catalogue.kinds[kind] : NULL;
}

const GloamItem *gloam_client_item(const GloamClient *client, int32_t item)
{
    return has_row(client, GLOAM_TABLE_ITEMS, item) ? &client->catalogue.items[item] : NULL;
}

const GloamItem *gloam_client_hands(const GloamClient *client)
{
    return gloam_client_world(client) ? &client->catalogue.hands : NULL;
}

uint32_t gloam_client_tick(const GloamClient *client)
{
    return client->tick;
}

double gloam_client_estimated_tick(const GloamClient *client, uint64_t now_ms)
{
    if (client->status != GLOAM_STATUS_PLAYING)
        return client->tick;
    return timing_estimate(&client->timing, (double)now_ms);
}

uint32_t gloam_client_entity_count(const GloamClient *client)
{
    return client->mirror.entities.count;
}

const GloamEntity *gloam_client_entity_at(const GloamClient *client, uint32_t index)
{
    const Mirror *mirror = &client->mirror;
    return index < mirror->entities.count ? mirror_show(mirror, &mirror->entities.items[index])
                                          : NULL;
}

const GloamEntity *gloam_client_entity(const GloamClient *client, uint32_t id)
{
    Mirrored *entity = mirror_find(&client->mirror, id);
    return entity ? mirror_show(&client->mirror, entity) : NULL;
}

bool gloam_client_position(const GloamClient *client, uint32_t id, double tick, double *x,
                           double *y)
{
    const Mirrored *entity = mirror_find(&client->mirror, id);
    if (!entity || !isfinite(tick))
        return false;
    Point place = leg_point(entity->trail.legs, tick);
    *x = place.x;
    *y = place.y;
    return true;
}

double gloam_client_draw_tick(const GloamClient *client)
{
    return client->timing.draw_tick;
}

bool gloam_client_draw_position(const GloamClient *client, uint32_t id, double *x, double *y)
{
    const Mirrored *entity = mirror_find(&client->mirror, id);
    Point place = {client->self.draw_x, client->self.draw_y};
    if (id == 0 || id != client->self.body) {
        if (!entity)
            return false;
        place = trail_point(&entity->trail, client->timing.draw_tick, client->timing.drawn_ms);
    }
    *x = place.x;
    *y = place.y;
    return true;
}

const GloamSelf *gloam_client_self(const GloamClient *client)
{
    return client->status == GLOAM_STATUS_PLAYING ? &client->self : NULL;
}

int32_t gloam_client_carried(const GloamClient *client, int32_t item)
{
    for (uint32_t i = 0; i < client->self.stack_count; i++)
        if (client->self.stacks[i].item == item)
            return client->self.stacks[i].count;
    return 0;
}
