#include <assert.h>
#include <stdlib.h>

#include "base/digest.h"
#include "protocol/to_client.h"
#include "view/internal.h"

enum {
    HEARTBEATS_A_SECOND = 4,
    /* With a fifth lost, four a second would leave some client in a crowd with 2 s of silence. */
    LOSSY_HEARTBEATS_A_SECOND = 10,
    LOSSY_SECONDS = 10,
    /* A loss shows only when a later snapshot is acknowledged, so one soon follows any news. */
    FOLLOW_UP_TICKS = 3,
    LEAVING_MOST = 16384,
};

Viewer *viewer_create(View *view, CharacterId character)
{
    Viewer *viewer = NEW(Viewer, 1);
    viewer->view = view;
    viewer->character = character;
    return viewer;
}

void viewer_destroy(Viewer *viewer)
{
    if (!viewer)
        return;
    sight_free(&viewer->sight);
    free(viewer->known.items);
    free(viewer->marks.items);
    free(viewer->news.items);
    table_free(&viewer->known_by_wire);
    free(viewer);
}

AckSort viewer_acknowledge(Viewer *viewer, uint32_t tick, uint32_t bits)
{
    if (tick > viewer->sent_tick)
        return ACK_IMPOSSIBLE;
    if (tick <= viewer->acked_tick)
        return ACK_OLD;
    uint32_t gap = tick - viewer->acked_tick;
    viewer->acked_bits = (gap < 64 ? viewer->acked_bits << gap : 0) | (uint64_t)bits << 1 | 1;
    uint64_t sent =
        viewer->sent_tick - tick < 64 ? viewer->sent_bits >> (viewer->sent_tick - tick) : 0;
    const World *world = viewer->view->world;
    if (viewer->acked_tick && (sent & ~viewer->acked_bits & (((uint64_t)1 << MIN(gap, 32)) - 1)))
        viewer->lossy_until = world->tick + LOSSY_SECONDS * world->defs->tick_rate;
    viewer->acked_tick = tick;
    return ACK_NEW;
}

bool viewer_overwhelmed(const Viewer *viewer)
{
    return viewer->leaving_count > LEAVING_MOST;
}

ViewBacklog viewer_backlog(const Viewer *viewer)
{
    return viewer->backlog;
}

static bool self_equal(const WireSelf *a, const WireSelf *b)
{
    const Walker *one = &a->walker, *other = &b->walker;
    return a->body == b->body && a->flags == b->flags && a->health == b->health &&
           a->last_action == b->last_action && vec_equal(a->velocity, b->velocity) &&
           vec_equal(one->position, other->position) && one->stamina == other->stamina &&
           one->winded == other->winded && one->push_ticks == other->push_ticks &&
           vec_equal(one->push, other->push);
}

/* Returns whether it is not what the client would work out by itself. */
static bool write_self(Viewer *viewer, const Eye *eye)
{
    uint32_t tick = eye->world->tick;
    WireSelf self = knowledge_self(eye);
    Leg leg = {viewer->self.walker.position, viewer->self.velocity, viewer->self_tick, 0};
    viewer->self.walker.position = leg_position(&leg, tick);
    bool changed = viewer->self_since == 0 || !self_equal(&self, &viewer->self);
    viewer->self = self;
    viewer->self_tick = tick;
    if (changed)
        viewer->self_since = tick;
    if (viewer->acked_tick < viewer->self_since) {
        self_encode(&viewer->view->parts.bytes[PART_SELF], &self);
        viewer->view->parts.counts[PART_SELF] = 1;
        viewer->in_flight = true;
    }
    return changed;
}

static bool is_quiet_too_long(const Viewer *viewer)
{
    const World *world = viewer->view->world;
    uint32_t quiet = world->tick - viewer->sent_tick;
    uint32_t beats = viewer_lossy(viewer) ? LOSSY_HEARTBEATS_A_SECOND : HEARTBEATS_A_SECOND;
    return viewer->sent_tick == 0 || quiet >= world->defs->tick_rate / beats ||
           (viewer->in_flight && quiet >= FOLLOW_UP_TICKS);
}

static void finish(Viewer *viewer, const SnapshotParts *parts, Text *out)
{
    const World *world = viewer->view->world;
    uint32_t gap = world->tick - viewer->sent_tick;
    viewer->sent_bits = (gap < 64 ? viewer->sent_bits << gap : 0) | 1;
    viewer->sent_tick = world->tick;
    viewer->sent_input = world->characters.items[viewer->character].last_input;
    snapshot_encode(
        out, (SnapshotHeader){viewer->view->catalogue_number, world->tick, viewer->sent_input},
        parts);
}

bool viewer_heartbeat(Viewer *viewer, Text *out)
{
    if (!is_quiet_too_long(viewer))
        return false;
    finish(viewer, &(SnapshotParts){0}, out);
    return true;
}

bool viewer_snapshot(Viewer *viewer, uint32_t most_bytes, Text *out)
{
    assert(most_bytes >= VIEW_LEAST_BYTES);
    View *view = viewer->view;
    for (int part = 0; part < PART_COUNT; part++) {
        text_clear(&view->parts.bytes[part]);
        view->parts.counts[part] = 0;
    }
    viewer->in_flight = false;

    Eye eye = knowledge_eye(view->world, viewer->character, &viewer->sight);
    bool needed = write_self(viewer, &eye) || eye.character->last_input != viewer->sent_input;
    uint32_t bare = view_parts_size(view);
    look_around(viewer, &eye);
    news_gather(viewer, &eye);
    /* Events are sure of a quarter of the room, and may have what entities leave. */
    news_write(viewer, &eye, bare + most_bytes / 4);
    interest_write(viewer, &eye, most_bytes);
    news_write(viewer, &eye, most_bytes);

    if (!needed && view_parts_size(view) == bare && !is_quiet_too_long(viewer))
        return false;
    finish(viewer, &view->parts, out);
    return true;
}

bool viewer_inventory(Viewer *viewer, Text *out)
{
    View *view = viewer->view;
    Eye eye = knowledge_eye(view->world, viewer->character, NULL);
    knowledge_inventory(&eye, &view->stacks);
    uint64_t digest = 1;
    for (uint32_t i = 0; i < view->stacks.count; i++) {
        const WireStack *stack = &view->stacks.items[i];
        digest = digest_vec(digest_add(digest, stack->item), (Vec){stack->count, stack->lent});
    }
    if (digest == viewer->inventory)
        return false;
    viewer->inventory = digest;
    inventory_encode(out, view->world->tick, &view->stacks);
    return true;
}

EntityId viewer_resolve(const Viewer *viewer, uint32_t wire_id)
{
    const Known *known = viewer_find(viewer, wire_id);
    if (!known || !known->told || known->leaving)
        return NO_ENTITY;
    const Entity *entity = world_find(viewer->view->world, known->entity);
    return entity && entity->wire_id == wire_id ? entity->id : NO_ENTITY;
}

const Known *viewer_may_mention(const Viewer *viewer, const Eye *eye, uint32_t wire_id,
                                EntityId likely)
{
    if (!wire_id)
        return NULL;
    uint32_t index = viewer->view->filed[entity_slot(likely)].index;
    const Known *known =
        index < viewer->known.count && viewer->known.items[index].wire_id == wire_id
            ? &viewer->known.items[index]
            : viewer_find(viewer, wire_id);
    if (!known || known->leaving)
        return NULL;
    const Entity *entity = world_find(eye->world, known->entity);
    return !entity || knowledge_may_name(eye, entity, wire_id) ? known : NULL;
}

uint32_t viewer_mention(const Viewer *viewer, uint32_t wire_id)
{
    Eye eye = knowledge_eye(viewer->view->world, viewer->character, NULL);
    return viewer_may_mention(viewer, &eye, wire_id, NO_ENTITY) ? wire_id : 0;
}
