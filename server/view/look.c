/* Holds what a player sees against the marks of what its client has. What differs becomes a
 * candidate for the snapshot, and what is not found is gone. */
#include "base/prefetch.h"
#include "view/internal.h"

/* So many Knowns are on their way from memory at once. */
enum { AHEAD = 12 };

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
        /* Its id has passed to another slot. The old one must not report it gone. */
        FiledMark *filed = &viewer->view->filed[viewer->marks.items[index].slot];
        filed->edition = MARK_GONE;
    }
    viewer->known.items[index].entity = entity->id;
    viewer->marks.items[index].wire_id = entity->wire_id;
    return index;
}

static bool had_in_view(const Viewer *viewer, uint32_t slot)
{
    const FiledMark *filed = &viewer->view->filed[slot];
    return filed->edition != MARK_GONE &&
           viewer->marks.items[filed->index].wire_id == viewer->view->scene.faces[slot].wire_id;
}

/* For a figure of which the client may lack something. */
static void notice(Viewer *viewer, const Eye *eye, const Figure *figure)
{
    View *view = viewer->view;
    const Face *face = &view->scene.faces[figure->slot];
    uint32_t index = view->filed[figure->slot].index;
    if (had_in_view(viewer, figure->slot))
        view->filed[figure->slot].edition = MARK_GONE;
    else
        index = meet(viewer, &eye->world->entities[figure->slot]);
    Mark *mark = &viewer->marks.items[index];
    Known *known = &viewer->known.items[index];
    bool privy = figure->edition & EDITION_IS_PRIVY;
    /* In a crowd most are waiting. What those need is found when their turn comes. */
    Need need = mark->waited ? NEED_WHOLE : interest_need(viewer, known, face, privy);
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
    FiledMark *marks = view->filed;
    const Eye own = *eye;
    uint32_t count = 0;
    for (uint32_t i = 0, end = view->seen->count; i < end; i++) {
        Figure figure = seen[i];
        if ((figure.edition & EDITION_HAS_PRIVY) &&
            knowledge_is_privy(&own, &faces[figure.slot].privy))
            figure.edition |= EDITION_IS_PRIVY;
        FiledMark *filed = &marks[figure.slot];
        uint32_t differs = filed->edition != figure.edition;
        filed->edition *= differs; /* MARK_GONE if they are the same, without a branch. */
        unsure[count] = figure;
        count += differs;
    }
    view->unsure.count = count;
}

static void prefetch_known(const Viewer *viewer, const Figure *figure)
{
    uint32_t index = viewer->view->filed[figure->slot].index;
    if (index < viewer->known.count && !viewer->marks.items[index].waited)
        prefetch_bytes(&viewer->known.items[index], sizeof(Known));
}

void look_around(Viewer *viewer, const Eye *eye)
{
    View *view = viewer->view;
    FiledMark *filed = view->filed;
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

    /* Those that are still filed were not found. With as many seen as marked, all were. */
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
