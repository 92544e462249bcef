/* Keeps the entities that a client has in step with those that its player sees. No history of
 * snapshots is kept: each entity remembers what was last sent of it, and in which. */
#include "base/digest.h"
#include "view/internal.h"

static void notice(Viewer *viewer, const Eye *eye, const Entity *entity)
{
    uint32_t tick = eye->world->tick;
    Known *known = viewer_find(viewer, entity->wire_id);
    if (!knowledge_sees(eye, entity, known && !known->leaving))
        return;
    if (!known) {
        table_put(&viewer->known_by_wire, entity->wire_id, viewer->known.count);
        ARRAY_PUSH(viewer->known,
                   (Known){.wire_id = entity->wire_id, .entity = entity->id, .seen_tick = tick});
        return;
    }
    if (known->leaving)
        *known = (Known){.wire_id = entity->wire_id, .told = true};
    known->entity = entity->id;
    known->seen_tick = tick;
}

void interest_look(Viewer *viewer, const Eye *eye)
{
    const World *world = eye->world;
    if (eye->body)
        notice(viewer, eye, eye->body);
    SpaceQuery query = knowledge_around(eye);
    for (const Entity *entity; (entity = world_next(world, &query));)
        notice(viewer, eye, entity);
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

/* Ties go by the opaque id, so that the order of records says nothing of the server's own. */
static void propose(Viewer *viewer, uint32_t index, Part part, uint32_t urgency, uint64_t details)
{
    uint64_t key = (uint64_t)urgency << 32 | viewer->known.items[index].wire_id;
    ARRAY_PUSH(viewer->view->candidates, (Candidate){key, details, index, part});
}

/* False once the client is sure not to have it. */
static bool review_gone(Viewer *viewer, uint32_t index)
{
    Known *known = &viewer->known.items[index];
    if (!known->told)
        return false;
    if (!known->leaving) {
        known->leaving = true;
        known->details_sent = 0;
    }
    if (settle(viewer, &known->details_sent, &known->details) == FATE_APPLIED)
        return false;
    if (known->details_sent == 0)
        propose(viewer, index, PART_REMOVED, UINT32_MAX - 1, 0);
    viewer->leaving_count++;
    return true;
}

/* Each gets a share of the room that falls with its distance. Urgency grows with every tick of
 * waiting, so none starves. */
static uint32_t urgency_of(const Eye *eye, const Entity *entity, uint32_t waited, bool after_me)
{
    if (entity == eye->body)
        return UINT32_MAX;
    Vec between = vec_sub(entity->position, eye->position);
    uint32_t cells = (uint32_t)MAX(fix_abs(between.x), fix_abs(between.y)) / FIX_ONE;
    return MIN(waited + 1, 60000) * 65536 / (after_me ? 2 : 2 + cells);
}

static void review_seen(Viewer *viewer, const Eye *eye, uint32_t index)
{
    Known *known = &viewer->known.items[index];
    const Entity *entity = &eye->world->entities[entity_slot(known->entity)];
    const Face *face = view_face(viewer->view, entity);
    settle(viewer, &known->details_sent, &known->details);
    settle(viewer, &known->motion_sent, &known->motion);

    WireStack contents[CONTENTS_MAX_STACKS];
    WireExtras extras = knowledge_extras(eye, entity, contents);
    uint64_t details = face->details + ((uint64_t)extras.target << 1) + extras.has_contents;
    for (uint32_t i = 0; i < extras.stack_count; i++)
        details = digest_add(details, (uint64_t)contents[i].item << 32 | contents[i].count);

    if (known->details == details && known->motion == face->motion) {
        known->waited = 0;
        if (known->echo)
            propose(viewer, index, PART_MOVES, 0, details);
        return;
    }
    bool after_me = eye->body && extras.target == eye->body->wire_id;
    propose(viewer, index, known->details == details ? PART_MOVES : PART_ENTITIES,
            urgency_of(eye, entity, known->waited++, after_me), details);
}

static void sift_down(Candidate *heap, uint32_t count, uint32_t at)
{
    Candidate moving = heap[at];
    for (uint32_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && heap[child + 1].urgency > heap[child].urgency;
        if (heap[child].urgency <= moving.urgency)
            break;
        heap[at] = heap[child];
    }
    heap[at] = moving;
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
        move_record_encode(out, view_record(view, entity, false));
    } else {
        WireStack contents[CONTENTS_MAX_STACKS];
        WireExtras extras = knowledge_extras(eye, entity, contents);
        entity_record_encode(out, view_record(view, entity, true), &extras, contents);
    }
    if (!view_keep(view, candidate->part, before, most_bytes))
        return false;

    known->told = true;
    known->waited = 0;
    if (candidate->part != PART_MOVES) {
        known->details = candidate->details;
        known->details_sent = eye->world->tick;
    }
    if (candidate->part != PART_REMOVED) {
        uint64_t motion = view_face(view, entity)->motion;
        known->echo = viewer_lossy(viewer) && known->motion != motion;
        known->motion = motion;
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
        if (viewer->known.items[i].seen_tick == eye->world->tick)
            review_seen(viewer, eye, i++);
        else if (review_gone(viewer, i))
            i++;
        else
            forget(viewer, i);
    }

    /* A heap, since in a crowd only the first few of many are taken. */
    Candidate *heap = view->candidates.items;
    uint32_t count = view->candidates.count;
    for (uint32_t i = count / 2; i-- > 0;)
        sift_down(heap, count, i);
    while (count && write_candidate(viewer, eye, &heap[0], most_bytes)) {
        heap[0] = heap[--count];
        sift_down(heap, count, 0);
    }
}
