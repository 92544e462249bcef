/* The events that a client is told. Each is sent again if it is lost, until it is stale. */
#include "view/internal.h"

enum { RANK_VITAL, RANK_FIGHT, RANK_CUE, RANK_STEP, RANK_COUNT };

/* In a crowd, the lesser ranks stop being queued first. */
static const uint32_t room_by_rank[RANK_COUNT] = {96, 64, 48, 24};

/* An acknowledgement covers 32 ticks. Past that, one that arrived might look lost and repeat. */
enum { STALE_MOST_TICKS = 30 };

static uint8_t rank_of(const Eye *eye, const WireEvent *event)
{
    if (event->type == NEWS_DEATH ||
        (eye->own && (event->who == eye->own || event->other == eye->own)))
        return RANK_VITAL;
    if (event->type == NEWS_SOUND)
        return event->index <= CUE_STEP_RUN ? RANK_STEP : RANK_CUE;
    return event->type == NEWS_CUE ? RANK_CUE : RANK_FIGHT;
}

static bool is_stale(const World *world, const News *news)
{
    uint32_t ticks = world->defs->tick_rate / (news->rank >= RANK_CUE ? 2 : 1);
    return world->tick - news->event.tick > MIN(ticks, STALE_MOST_TICKS);
}

/* Someone may have hidden or put on a disguise while it waited. */
static bool has_become_secret(const Eye *eye, EntityId id, uint32_t wire_id)
{
    const Entity *entity = world_find(eye->world, id);
    return entity && !knowledge_may_name(eye, entity, wire_id);
}

static void settle(Viewer *viewer, const Eye *eye)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < viewer->news.count; i++) {
        News news = viewer->news.items[i];
        Fate fate = news.sent ? viewer_fate(viewer, news.sent) : FATE_LOST;
        if (fate == FATE_APPLIED || is_stale(eye->world, &news) ||
            has_become_secret(eye, news.who, news.event.who))
            continue;
        if (has_become_secret(eye, news.other, news.event.other))
            news.event.other = 0;
        if (fate == FATE_LOST)
            news.sent = 0;
        else
            viewer->in_flight = true;
        viewer->news.items[kept++] = news;
    }
    viewer->news.count = kept;
}

static void gather_sounds(Viewer *viewer, const Eye *eye)
{
    const Hearing *hearing = &viewer->view->hearing;
    for (const Heard *heard = NULL; (heard = hearing_next(hearing, viewer->character, heard));) {
        const Known *maker = heard->maker ? viewer_find(viewer, heard->maker) : NULL;
        News news = {.event = heard->event, .rank = rank_of(eye, &heard->event)};
        if ((!maker || maker->gone) && viewer->news.count < room_by_rank[news.rank])
            ARRAY_PUSH(viewer->news, news);
    }
}

void news_gather(Viewer *viewer, const Eye *eye)
{
    Scene *scene = &viewer->view->scene;
    settle(viewer, eye);
    const Indexes *near = scene_events_near(scene, eye);
    for (uint32_t i = 0; i < near->count; i++) {
        const PlacedEvent *placed = &scene->events.items[near->items[i]];
        const WireEvent *event = &placed->event;
        uint8_t rank = rank_of(eye, event);
        if (viewer->news.count >= room_by_rank[rank] || !knowledge_sees_place(eye, event->at, true))
            continue;
        const Known *who = viewer_may_mention(viewer, eye, event->who, placed->who);
        if (event->who && !who)
            continue;
        const Known *other = viewer_may_mention(viewer, eye, event->other, placed->other);
        News news = {*event, who ? who->entity : NO_ENTITY, other ? other->entity : NO_ENTITY,
                     .rank = rank};
        news.event.other = other ? event->other : 0;
        news.event.corpse =
            viewer_may_mention(viewer, eye, event->corpse, NO_ENTITY) ? event->corpse : 0;
        if (event->type == NEWS_SHOT)
            news.event.end = knowledge_line_end(eye, event->at, event->end);
        ARRAY_PUSH(viewer->news, news);
    }
    gather_sounds(viewer, eye);
}

void news_write(Viewer *viewer, const Eye *eye, uint32_t most_bytes)
{
    Text *out = &viewer->view->parts.bytes[PART_EVENTS];
    for (int rank = 0; viewer->news.count && rank < RANK_COUNT; rank++) {
        for (uint32_t i = 0; i < viewer->news.count; i++) {
            News *news = &viewer->news.items[i];
            if (news->rank != rank || news->sent)
                continue;
            uint32_t before = out->length;
            event_encode(out, &news->event, eye->world->tick);
            if (!view_keep(viewer->view, PART_EVENTS, before, most_bytes))
                return;
            news->sent = eye->world->tick;
        }
    }
}
