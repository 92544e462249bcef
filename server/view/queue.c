/* When not all of a viewer's records fit its snapshot, each has an urgency: the ticks that it has
 * waited, times a weight for how near it is. So all wait longer in proportion, and none starves. */
#include "view/internal.h"

enum {
    NEAREST_WEIGHT = 32, /* Also for whatever is after the player. */
    MIDDLE_WEIGHT = 5,
    FAR_WEIGHT = 4,
    MIDDLE_BEYOND = 16, /* Up to twice as far as the nearest are. */
    /* The most bytes of a record, by need. */
    REMOVAL_BYTES = 5,
    MOVE_BYTES = 41,
    WHOLE_BYTES = 100,
    CONTENTS_BYTES = 10 * CONTENTS_MAX_STACKS,
};

static bool all_fit(const Queue *queue, uint32_t room_bytes)
{
    uint32_t bytes = 0;
    for (uint32_t i = 0; i < queue->count && bytes <= room_bytes; i++) {
        const Candidate *candidate = &queue->heap[i];
        if (candidate->need == NEED_WHOLE)
            bytes += WHOLE_BYTES + (candidate->privy ? CONTENTS_BYTES : 0);
        else
            bytes += candidate->need == NEED_REMOVAL ? REMOVAL_BYTES : MOVE_BYTES;
    }
    return bytes <= room_bytes;
}

/* The least remoteness within which the nearest are. Past `most` it may give UINT8_MAX. */
static uint8_t find_nearest(const Figures *seen, const Eye *eye, uint8_t most)
{
    uint32_t counts[UINT8_MAX + 1] = {0};
    uint64_t beyond = (uint64_t)2 << (most / 8 + REMOTENESS_LEAST_BIT);
    for (uint32_t i = 0; i < seen->count; i++)
        if ((uint64_t)knowledge_distance_squared(eye, seen->items[i].position) < beyond)
            counts[queue_remoteness(eye, seen->items[i].position)]++;
    uint8_t remoteness = 0;
    /* The player's own body is not one of them. */
    for (uint32_t sum = counts[0]; sum <= VIEW_NEAREST && remoteness < UINT8_MAX;)
        sum += counts[++remoteness];
    return remoteness;
}

static void weigh(Viewer *viewer, const Eye *eye, Queue *queue)
{
    /* They are seldom much farther than they were, and then few need counting. */
    queue->nearest =
        find_nearest(viewer->view->seen, eye, (uint8_t)MIN(viewer->nearest + 2, UINT8_MAX));
    if (queue->nearest == UINT8_MAX)
        queue->nearest = find_nearest(viewer->view->seen, eye, UINT8_MAX);
    viewer->nearest = queue->nearest;
    int middle = queue->nearest + MIDDLE_BEYOND;

    for (Candidate *each = queue->heap; each < queue->heap + queue->count; each++) {
        uint32_t weight = each->remoteness <= middle ? MIDDLE_WEIGHT : FAR_WEIGHT;
        weight +=
            (NEAREST_WEIGHT - weight) * ((each->remoteness <= queue->nearest) | each->after_me);
        uint32_t ticks = MIN(viewer->marks.items[each->known].waited + 1, UINT16_MAX);
        uint32_t urgency = ticks * weight << 8 | (UINT8_MAX - each->remoteness);
        if ((uint32_t)each->urgency == eye->own)
            urgency = UINT32_MAX;
        else if (each->need == NEED_REMOVAL)
            urgency = UINT32_MAX - 1;
        else if (each->need == NEED_ECHO)
            urgency = 0;
        each->urgency |= (uint64_t)urgency << 32;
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

Queue queue_candidates(Viewer *viewer, const Eye *eye, uint32_t room_bytes)
{
    Queue queue = {viewer->view->candidates.items, viewer->view->candidates.count, UINT8_MAX};
    if (!all_fit(&queue, room_bytes))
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

ViewBacklog queue_put_off(const Queue *queue, Viewer *viewer)
{
    ViewBacklog backlog = {0};
    for (uint32_t i = 0; i < queue->count; i++) {
        const Candidate *left = &queue->heap[i];
        if (left->need == NEED_ECHO)
            continue;
        uint32_t waited = ++viewer->marks.items[left->known].waited;
        backlog.all = MAX(backlog.all, waited);
        backlog.nearest = MAX(backlog.nearest, waited * (left->remoteness <= queue->nearest));
    }
    return backlog;
}
