/* Keeps the entities that a client has in step with those that its player sees. No history of
 * snapshots is kept: each entity remembers what was last sent of it, and in which. */
#include "base/prefetch.h"
#include "view/internal.h"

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

static uint64_t details_for(const Face *face, bool privy)
{
    return face->details + (privy ? (uint64_t)face->privy.digest + 1 : 0);
}

Need interest_need(Viewer *viewer, Known *known, const Face *face, bool privy)
{
    settle(viewer, &known->details_sent, &known->details);
    settle(viewer, &known->motion_sent, &known->motion);
    if (known->details != details_for(face, privy))
        return NEED_WHOLE;
    if (known->motion != face->motion)
        return NEED_MOVE;
    return known->echo ? NEED_ECHO : NEED_NOTHING;
}

/* False once the client is sure not to have it. */
static bool review_gone(Viewer *viewer, uint32_t index)
{
    Known *known = &viewer->known.items[index];
    if (!known->told)
        return false;
    if (!known->leaving) {
        known->leaving = true;
        viewer->marks.items[index].waited = 0;
        known->details_sent = 0;
    }
    if (settle(viewer, &known->details_sent, &known->details) == FATE_APPLIED)
        return false;
    if (known->details_sent == 0)
        ARRAY_PUSH(viewer->view->candidates,
                   (Candidate){known->wire_id, index, UINT8_MAX, .need = NEED_REMOVAL});
    viewer->leaving_count++;
    return true;
}

static void forget(Viewer *viewer, uint32_t index)
{
    Known *known = &viewer->known.items[index];
    table_remove(&viewer->known_by_wire, known->wire_id);
    *known = viewer->known.items[--viewer->known.count];
    viewer->marks.items[index] = viewer->marks.items[--viewer->marks.count];
    if (index < viewer->known.count)
        table_put(&viewer->known_by_wire, known->wire_id, index);
}

static void encode(View *view, const Eye *eye, uint32_t slot, bool whole, Text *out)
{
    if (whole) {
        WireStack contents[CONTENTS_MAX_STACKS];
        WireExtras extras = knowledge_extras(eye, &eye->world->entities[slot], contents);
        entity_record_encode(out, scene_whole(&view->scene, slot), &extras, contents);
    } else {
        Span move = scene_move(&view->scene, slot);
        text_add_bytes(out, move.bytes, move.size);
    }
}

/* These two give false if it does not fit. */
static bool write_removal(Viewer *viewer, Known *known, uint32_t most_bytes)
{
    Text *out = &viewer->view->parts.bytes[PART_REMOVED];
    uint32_t before = out->length;
    pack_int(out, known->wire_id);
    if (!view_keep(viewer->view, PART_REMOVED, before, most_bytes))
        return false;
    known->details_sent = viewer->view->world->tick;
    return true;
}

static bool write_record(Viewer *viewer, const Eye *eye, Known *known, bool privy,
                         uint32_t most_bytes)
{
    View *view = viewer->view;
    const Face *face = &view->scene.faces[entity_slot(known->entity)];
    Need need = interest_need(viewer, known, face, privy);
    if (need == NEED_NOTHING)
        return true;
    Part part = need == NEED_WHOLE ? PART_ENTITIES : PART_MOVES;
    uint32_t before = view->parts.bytes[part].length;
    encode(view, eye, entity_slot(known->entity), need == NEED_WHOLE, &view->parts.bytes[part]);
    if (!view_keep(view, part, before, most_bytes))
        return false;
    known->told = true;
    if (need == NEED_WHOLE) {
        known->details = details_for(face, privy);
        known->details_sent = eye->world->tick;
    }
    known->echo = viewer_lossy(viewer) && known->motion != face->motion;
    known->motion = face->motion;
    known->motion_sent = eye->world->tick;
    return true;
}

void interest_write(Viewer *viewer, const Eye *eye, uint32_t most_bytes)
{
    View *view = viewer->view;
    uint32_t done = 0;
    viewer->leaving_count = 0;
    for (uint32_t i = 0; i < view->gone.count; i++)
        if (!review_gone(viewer, view->gone.items[i]))
            view->gone.items[done++] = view->gone.items[i];

    Queue queue =
        queue_candidates(viewer, eye, most_bytes - MIN(view_parts_size(view), most_bytes));
    for (; queue.count; queue_pop(&queue)) {
        const Candidate *next = &queue.heap[0];
        Known *known = &viewer->known.items[next->known];
        /* The one after is one of these two. */
        for (uint32_t i = 1; i < MIN(queue.count, 3); i++)
            prefetch_bytes(&viewer->known.items[queue.heap[i].known], sizeof(Known));
        if (next->need == NEED_REMOVAL ? !write_removal(viewer, known, most_bytes)
                                       : !write_record(viewer, eye, known, next->privy, most_bytes))
            break;
        viewer->marks.items[next->known].waited = 0;
    }
    viewer->backlog = queue_put_off(&queue, viewer);

    /* From the last, since each one's place goes to a later one. */
    while (done)
        forget(viewer, view->gone.items[--done]);
}
