/* Keeps the entities that a client has in step with those that its player sees. No history of
 * snapshots is kept: each entity remembers what was last sent of it, and in which. */
#include "view/internal.h"

static uint8_t remoteness_of(uint64_t distance_squared)
{
    /* The place of the top bit and the three bits below it, from a quarter of a cell up. */
    enum { LEAST_BIT = 28 };
    int top = 63 - __builtin_clzll(distance_squared | 1 << LEAST_BIT);
    return (uint8_t)((top - LEAST_BIT) << 3 | (int)(distance_squared >> (top - 3) & 7));
}

/* The one that it had in view from that slot, or NULL. */
static Known *known_in_slot(const Viewer *viewer, uint32_t slot)
{
    uint32_t index = viewer->view->known_by_slot[slot];
    Known *known = index < viewer->known.count ? &viewer->known.items[index] : NULL;
    return known && entity_slot(known->entity) == slot && !known->leaving ? known : NULL;
}

/* For an entity that was not in view a tick ago. */
static Known *meet(Viewer *viewer, const Entity *entity)
{
    Known *known = viewer_find(viewer, entity->wire_id);
    if (!known) {
        table_put(&viewer->known_by_wire, entity->wire_id, viewer->known.count);
        ARRAY_PUSH(viewer->known, (Known){.wire_id = entity->wire_id, .entity = entity->id});
        return &viewer->known.items[viewer->known.count - 1];
    }
    if (known->leaving)
        *known = (Known){.wire_id = entity->wire_id, .told = true};
    known->entity = entity->id;
    known->edition = 0;
    return known;
}

static inline void notice(Viewer *viewer, const Eye *eye, const Figure *figure, bool sure)
{
    const Face *face = &viewer->view->scene.faces[figure->slot];
    Known *known = known_in_slot(viewer, figure->slot);
    if (known && known->edition != figure->edition) {
        known->edition = 0;
        known = known->wire_id == face->wire_id ? known : NULL;
    }
    if (!sure && !knowledge_sees_past_walls(eye, figure->position, known))
        return;
    if (!known)
        known = meet(viewer, &eye->world->entities[figure->slot]);
    bool privy = (figure->edition & EDITION_HAS_PRIVY) && knowledge_is_privy(eye, &face->privy);
    known->edition = privy == known->privy ? known->edition : 0;
    known->privy = privy;
    known->seen_tick = eye->world->tick;
    known->remoteness =
        remoteness_of((uint64_t)vec_distance_squared(figure->position, eye->position));
}

void interest_look(Viewer *viewer, const Eye *eye)
{
    View *view = viewer->view;
    for (uint32_t i = 0; i < viewer->known.count; i++)
        if (!viewer->known.items[i].leaving)
            view->known_by_slot[entity_slot(viewer->known.items[i].entity)] = i;

    const Figures *near = scene_figures_near(&view->scene, eye);
    uint32_t own = eye->body ? entity_slot(eye->body->id) : UINT32_MAX;
    for (uint32_t i = 0; i < near->count; i++)
        if (near->items[i].slot != own)
            notice(viewer, eye, &near->items[i], !eye->by_sight);
    if (eye->body) {
        Figure body = scene_figure(&view->scene, eye->body);
        notice(viewer, eye, &body, true);
    }
}

static void forget(Viewer *viewer, uint32_t index)
{
    Known *known = &viewer->known.items[index];
    table_remove(&viewer->known_by_wire, known->wire_id);
    *known = viewer->known.items[--viewer->known.count];
    if (index < viewer->known.count)
        table_put(&viewer->known_by_wire, known->wire_id, index);
}

/* Learns what became of a snapshot. What was lost counts as never sent. */
static Fate settle(Viewer *viewer, uint32_t *sent, uint64_t *digest)
{
    if (*sent == 0)
        return FATE_UNKNOWN;
    Fate fate = viewer_fate(viewer, *sent);
    if (fate == FATE_UNKNOWN)
        viewer->in_flight = true;
    else
        *sent = 0;
    if (fate == FATE_LOST)
        *digest = 0;
    return fate;
}

static void propose(Viewer *viewer, uint32_t index, Part part)
{
    ARRAY_PUSH(viewer->view->candidates, (Candidate){.known = index, .part = part});
}

/* False once the client is sure not to have it. */
static bool review_gone(Viewer *viewer, uint32_t index)
{
    Known *known = &viewer->known.items[index];
    if (!known->told)
        return false;
    if (!known->leaving) {
        known->leaving = true;
        known->waited = 0;
        known->details_sent = 0;
    }
    if (settle(viewer, &known->details_sent, &known->details) == FATE_APPLIED)
        return false;
    if (known->details_sent == 0)
        propose(viewer, index, PART_REMOVED);
    viewer->leaving_count++;
    return true;
}

static const Face *face_of(const Viewer *viewer, const Known *known)
{
    return &viewer->view->scene.faces[entity_slot(known->entity)];
}

static uint64_t details_for(const Known *known, const Face *face)
{
    return face->details + (known->privy ? (uint64_t)face->privy.digest + 1 : 0);
}

static void review_seen(Viewer *viewer, uint32_t index)
{
    Known *known = &viewer->known.items[index];
    const Face *face = face_of(viewer, known);
    settle(viewer, &known->details_sent, &known->details);
    settle(viewer, &known->motion_sent, &known->motion);
    bool same_details = known->details == details_for(known, face);
    if (!same_details || known->motion != face->motion) {
        known->waited = (uint16_t)MIN(known->waited + 1, UINT16_MAX);
        propose(viewer, index, same_details ? PART_MOVES : PART_ENTITIES);
        return;
    }
    known->waited = 0;
    if (known->echo)
        propose(viewer, index, PART_MOVES);
    else if (!known->details_sent && !known->motion_sent)
        known->edition = face->edition;
}

static bool write_candidate(Viewer *viewer, const Eye *eye, const Candidate *candidate,
                            uint32_t most_bytes)
{
    View *view = viewer->view;
    Known *known = &viewer->known.items[candidate->known];
    const Entity *entity = &eye->world->entities[entity_slot(known->entity)];
    Text *out = &view->parts.bytes[candidate->part];
    uint32_t before = out->length;
    if (candidate->part == PART_REMOVED) {
        pack_int(out, known->wire_id);
    } else if (candidate->part == PART_MOVES) {
        Span move = scene_move(&view->scene, entity_slot(known->entity));
        text_add_bytes(out, move.bytes, move.size);
    } else {
        WireStack contents[CONTENTS_MAX_STACKS];
        WireExtras extras = knowledge_extras(eye, entity, contents);
        entity_record_encode(out, scene_whole(&view->scene, entity_slot(known->entity)), &extras,
                             contents);
    }
    if (!view_keep(view, candidate->part, before, most_bytes))
        return false;

    const Face *face = face_of(viewer, known);
    known->told = true;
    known->waited = 0;
    if (candidate->part != PART_MOVES) {
        known->details = details_for(known, face);
        known->details_sent = eye->world->tick;
    }
    if (candidate->part != PART_REMOVED) {
        known->echo = viewer_lossy(viewer) && known->motion != face->motion;
        known->motion = face->motion;
        known->motion_sent = eye->world->tick;
    }
    return true;
}

void interest_write(Viewer *viewer, const Eye *eye, uint32_t most_bytes)
{
    View *view = viewer->view;
    view->candidates.count = 0;
    viewer->leaving_count = 0;
    for (uint32_t i = 0; i < viewer->known.count;) {
        const Known *known = &viewer->known.items[i];
        if (known->seen_tick != eye->world->tick) {
            if (!review_gone(viewer, i)) {
                forget(viewer, i);
                continue;
            }
        } else if (!known->edition) {
            review_seen(viewer, i);
        }
        i++;
    }

    Queue queue =
        queue_candidates(viewer, eye, most_bytes - MIN(view_parts_size(view), most_bytes));
    while (queue.count && write_candidate(viewer, eye, &queue.heap[0], most_bytes))
        queue_pop(&queue);
    viewer->backlog = queue_backlog(&queue, viewer);
}
