/* Keeps the entities that a client has in step with those that its player sees. No history of
 * snapshots is kept: each entity remembers what was last sent of it, and in which. */
#include "base/prefetch.h"
#include "view/internal.h"

/* So many Knowns are on their way from memory at once. */
enum { AHEAD = 12 };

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

static Need need_of(Viewer *viewer, Known *known, const Face *face, bool privy)
{
    settle(viewer, &known->details_sent, &known->details);
    settle(viewer, &known->motion_sent, &known->motion);
    if (known->details != details_for(face, privy))
        return NEED_WHOLE;
    if (known->motion != face->motion)
        return NEED_MOVE;
    return known->echo ? NEED_ECHO : NEED_NOTHING;
}

/* For an entity that was not in that slot and in view at the last look. Returns its index. */
static uint32_t meet(Viewer *viewer, const Entity *entity)
{
    uint32_t index = viewer->known.count;
    if (!table_get(&viewer->known_by_wire, entity->wire_id, &index)) {
        table_put(&viewer->known_by_wire, entity->wire_id, index);
        ARRAY_PUSH(viewer->known, (Known){.wire_id = entity->wire_id});
        ARRAY_PUSH(viewer->marks, (Mark){0});
    } else if (viewer->known.items[index].gone) {
        viewer->known.items[index] = (Known){.wire_id = entity->wire_id, .told = true};
        viewer->marks.items[index].waited = 0;
    } else {
        FiledMark *filed = &viewer->view->marks[viewer->marks.items[index].slot];
        filed->edition = MARK_GONE;
    }
    viewer->known.items[index].entity = entity->id;
    viewer->marks.items[index].wire_id = entity->wire_id;
    return index;
}

static bool had_in_view(const Viewer *viewer, uint32_t slot)
{
    const FiledMark *filed = &viewer->view->marks[slot];
    return filed->edition != MARK_GONE &&
           viewer->marks.items[filed->index].wire_id == viewer->view->scene.faces[slot].wire_id;
}

/* For a figure of which the client may lack something. */
static void notice(Viewer *viewer, const Eye *eye, const Figure *figure)
{
    View *view = viewer->view;
    const Face *face = &view->scene.faces[figure->slot];
    uint32_t index = view->marks[figure->slot].index;
    if (had_in_view(viewer, figure->slot))
        view->marks[figure->slot].edition = MARK_GONE;
    else
        index = meet(viewer, &eye->world->entities[figure->slot]);
    Mark *mark = &viewer->marks.items[index];
    Known *known = &viewer->known.items[index];
    bool privy = figure->edition & EDITION_IS_PRIVY;
    /* In a crowd most are waiting. What those need is found when their turn comes. */
    Need need = mark->waited ? NEED_WHOLE : need_of(viewer, known, face, privy);
    mark->slot = figure->slot;
    mark->edition = MARK_UNSURE;
    if (need != NEED_NOTHING)
        ARRAY_PUSH(view->candidates,
                   (Candidate){face->wire_id, index, queue_remoteness(eye, figure->position),
                               (uint8_t)need, privy,
                               privy & knowledge_is_after(eye, &face->privy)});
    else if (!known->details_sent && !known->motion_sent)
        mark->edition = figure->edition;
}

/* All that the player sees. */
static Figures *gather(Viewer *viewer, const Eye *eye)
{
    Scene *scene = &viewer->view->scene;
    Figures *seen = scene_figures_near(scene, eye);
    if (!eye->by_sight && (!eye->body || (knowledge_in_the_open(eye->body) &&
                                          knowledge_sees_place(eye, eye->body->position, true))))
        return seen;
    uint32_t own = eye->body ? entity_slot(eye->body->id) : UINT32_MAX, kept = 0;
    for (uint32_t i = 0; i < seen->count; i++) {
        Figure figure = seen->items[i];
        if (figure.slot != own &&
            (!eye->by_sight ||
             knowledge_sees_past_walls(eye, figure.position, had_in_view(viewer, figure.slot))))
            seen->items[kept++] = figure;
    }
    seen->count = kept;
    if (eye->body)
        ARRAY_PUSH(*seen, scene_figure(scene, eye->body));
    return seen;
}

/* Passes over the figures that the client has in full, and lists the rest. */
static void sift(const Viewer *viewer, const Eye *eye)
{
    View *view = viewer->view;
    const Figure *seen = view->seen->items;
    Figure *unsure = ARRAY_RESERVE(view->unsure, view->seen->count);
    const Face *faces = view->scene.faces;
    FiledMark *marks = view->marks;
    const Eye own = *eye;
    uint32_t count = 0;
    for (uint32_t i = 0, end = view->seen->count; i < end; i++) {
        Figure figure = seen[i];
        if ((figure.edition & EDITION_HAS_PRIVY) &&
            knowledge_is_privy(&own, &faces[figure.slot].privy))
            figure.edition |= EDITION_IS_PRIVY;
        FiledMark *filed = &marks[figure.slot];
        uint32_t differs = filed->edition != figure.edition;
        filed->edition *= differs;
        unsure[count] = figure;
        count += differs;
    }
    view->unsure.count = count;
}

static void prefetch_known(const Viewer *viewer, const Figure *figure)
{
    uint32_t index = viewer->view->marks[figure->slot].index;
    if (index < viewer->known.count && !viewer->marks.items[index].waited)
        prefetch_bytes(&viewer->known.items[index], sizeof(Known));
}

void interest_look(Viewer *viewer, const Eye *eye)
{
    View *view = viewer->view;
    FiledMark *filed = view->marks;
    view->candidates.count = view->gone.count = 0;
    for (uint32_t i = 0; i < viewer->marks.count; i++) {
        const Mark *mark = &viewer->marks.items[i];
        if (mark->edition != MARK_GONE)
            filed[mark->slot] = (FiledMark){i, mark->edition};
    }

    view->seen = gather(viewer, eye);
    sift(viewer, eye);
    for (uint32_t i = 0; i < view->unsure.count + AHEAD; i++) {
        if (i < view->unsure.count)
            prefetch_known(viewer, &view->unsure.items[i]);
        if (i >= AHEAD)
            notice(viewer, eye, &view->unsure.items[i - AHEAD]);
    }

    /* Those that are still filed were not found. */
    for (uint32_t i = 0; view->seen->count < viewer->marks.count && i < viewer->marks.count; i++) {
        Mark *mark = &viewer->marks.items[i];
        if (filed[mark->slot].edition != MARK_GONE && filed[mark->slot].index == i) {
            filed[mark->slot].edition = mark->edition = MARK_GONE;
            viewer->known.items[i].gone = true;
        }
        if (mark->edition == MARK_GONE)
            ARRAY_PUSH(view->gone, i);
    }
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
    Need need = need_of(viewer, known, face, privy);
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
