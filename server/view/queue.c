/* When not all of a viewer's records fit its snapshot, each has an urgency: the ticks that it has
 * waited, times a weight for how near it is. So all wait longer in proportion, and none starves. */
#include "view/internal.h"

enum {
    NEAREST_WEIGHT = 32, /* Also for whatever is after the player. */
    MIDDLE_WEIGHT = 5,
    FAR_WEIGHT = 4,
    MIDDLE_COUNT = 4 * VIEW_NEAREST,
    /* The most bytes of a record, by part. */
    REMOVAL_BYTES = 5,
    MOVE_BYTES = 41,
    WHOLE_BYTES = 100,
    CONTENTS_BYTES = 10 * CONTENTS_MAX_STACKS,
};

static bool all_fit(const Viewer *viewer, const Queue *queue, uint32_t room_bytes)
{
    uint32_t bytes = 0;
    for (uint32_t i = 0; i < queue->count && bytes <= room_bytes; i++) {
        const Candidate *candidate = &queue->heap[i];
        if (candidate->part == PART_ENTITIES)
            bytes +=
                WHOLE_BYTES + (viewer->known.items[candidate->known].privy ? CONTENTS_BYTES : 0);
        else
            bytes += candidate->part == PART_MOVES ? MOVE_BYTES : REMOVAL_BYTES;
    }
    return bytes <= room_bytes;
}

/* The least remoteness within which that many are. */
static uint8_t holding(const uint32_t counts[UINT8_MAX + 1], uint32_t count)
{
    uint8_t remoteness = 0;
    for (uint32_t sum = counts[0]; sum < count && remoteness < UINT8_MAX;)
        sum += counts[++remoteness];
    return remoteness;
}

static bool is_after(const Viewer *viewer, const Known *known, uint32_t own)
{
    const Privy *privy = &viewer->view->scene.faces[entity_slot(known->entity)].privy;
    return known->privy && privy->digest == own && privy->sort != PRIVY_CONTENTS;
}

static void weigh(const Viewer *viewer, const Eye *eye, Queue *queue)
{
    uint32_t counts[UINT8_MAX + 1] = {0};
    for (uint32_t i = 0; i < viewer->known.count; i++)
        counts[viewer->known.items[i].remoteness] += !viewer->known.items[i].leaving;
    /* The player's own body is not one of them. */
    queue->nearest = holding(counts, VIEW_NEAREST + 1);
    uint8_t middle = holding(counts, MIDDLE_COUNT);

    uint32_t own = eye->body ? eye->body->wire_id : 0;
    for (uint32_t i = 0; i < queue->count; i++) {
        const Known *known = &viewer->known.items[queue->heap[i].known];
        uint32_t weight = known->remoteness <= middle ? MIDDLE_WEIGHT : FAR_WEIGHT;
        weight = known->remoteness <= queue->nearest || is_after(viewer, known, own)
                     ? NEAREST_WEIGHT
                     : weight;
        uint32_t urgency = known->waited * weight << 8 | (UINT8_MAX - known->remoteness);
        if (known->wire_id == own)
            urgency = UINT32_MAX;
        else if (known->leaving)
            urgency = UINT32_MAX - 1;
        queue->heap[i].urgency |= (uint64_t)urgency << 32;
    }
}

static void sift_down(Queue *queue, uint32_t at)
{
    Candidate *heap = queue->heap, moving = heap[at];
    for (uint32_t child; (child = 2 * at + 1) < queue->count; at = child) {
        child += child + 1 < queue->count && heap[child + 1].urgency > heap[child].urgency;
        if (heap[child].urgency <= moving.urgency)
            break;
        heap[at] = heap[child];
    }
    heap[at] = moving;
}

Queue queue_candidates(const Viewer *viewer, const Eye *eye, uint32_t room_bytes)
{
    Queue queue = {viewer->view->candidates.items, viewer->view->candidates.count, UINT8_MAX};
    /* Ties go by the opaque id, so that the order of records says nothing of the server's own. */
    for (uint32_t i = 0; i < queue.count; i++)
        queue.heap[i].urgency = viewer->known.items[queue.heap[i].known].wire_id;
    if (!all_fit(viewer, &queue, room_bytes))
        weigh(viewer, eye, &queue);
    /* A heap, since in a crowd only the first few of many are taken. */
    for (uint32_t i = queue.count / 2; i-- > 0;)
        sift_down(&queue, i);
    return queue;
}

void queue_pop(Queue *queue)
{
    queue->heap[0] = queue->heap[--queue->count];
    sift_down(queue, 0);
}

ViewBacklog queue_backlog(const Queue *queue, const Viewer *viewer)
{
    ViewBacklog backlog = {0};
    for (uint32_t i = 0; i < queue->count; i++) {
        const Known *known = &viewer->known.items[queue->heap[i].known];
        backlog.all = MAX(backlog.all, known->waited);
        backlog.nearest =
            MAX(backlog.nearest, known->remoteness <= queue->nearest ? known->waited : 0);
    }
    return backlog;
}
