#include "support/diary.h"

#include <stdlib.h>

static bool is_certain(const DiaryEntry *entry)
{
    return entry->change.least == entry->change.most;
}

static void note_outcome(Diary *diary, const GloamEvent *event)
{
    diary->answered = event->number;
    int64_t change = (event->action == GLOAM_ACTION_HARVEST) - (event->action == GLOAM_ACTION_DROP);
    if (change && event->outcome == GLOAM_OUTCOME_DONE)
        ARRAY_PUSH(diary->entries, (DiaryEntry){event->number, {change, change}});
    if (change && event->outcome == GLOAM_OUTCOME_LOST)
        ARRAY_PUSH(diary->entries, (DiaryEntry){event->number, {-(change < 0), change > 0}});
}

uint32_t diary_harvests_between(const Diary *diary, uint64_t first, uint64_t last)
{
    uint32_t harvests = 0;
    for (uint32_t i = 0; i < diary->entries.count; i++) {
        const DiaryEntry *entry = &diary->entries.items[i];
        harvests += entry->change.least > 0 && entry->action > first && entry->action <= last;
    }
    return harvests;
}

void diary_note_saved(Diary *diary, uint64_t action)
{
    diary->harvests_saved += diary_harvests_between(diary, diary->saved, action);
    if (action > diary->saved)
        diary->saved = action;
}

/* The numbers of the actions that were undone will be used again. */
static void rewind_to(Diary *diary, uint64_t action)
{
    while (diary->entries.count && diary->entries.items[diary->entries.count - 1].action > action)
        diary->undone += is_certain(&diary->entries.items[--diary->entries.count]);
    diary->answered = action;
}

void diary_write(Diary *diary, const GloamEvent *event)
{
    if (event->type == GLOAM_EVENT_OUTCOME)
        note_outcome(diary, event);
    else if (event->type == GLOAM_EVENT_SAVED)
        diary_note_saved(diary, event->number);
    else if (event->type == GLOAM_EVENT_WELCOME)
        rewind_to(diary, event->number);
}

Bounds diary_carried_after(const Diary *diary, uint64_t action)
{
    Bounds bounds = {diary->carried, diary->carried};
    for (uint32_t i = 0; i < diary->entries.count && diary->entries.items[i].action <= action;
         i++) {
        bounds.least += diary->entries.items[i].change.least;
        bounds.most += diary->entries.items[i].change.most;
    }
    return bounds;
}

void diary_settle(Diary *diary, uint64_t action, int64_t carried)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < diary->entries.count; i++)
        if (diary->entries.items[i].action > action)
            diary->entries.items[kept++] = diary->entries.items[i];
    diary->entries.count = kept;
    diary->settled = action;
    diary->carried = carried;
}

uint32_t diary_moves_after(const Diary *diary, uint64_t action)
{
    uint32_t moves = 0;
    for (uint32_t i = 0; i < diary->entries.count; i++)
        moves += diary->entries.items[i].action > action && is_certain(&diary->entries.items[i]);
    return moves;
}

void diary_free(Diary *diary)
{
    free(diary->entries.items);
    *diary = (Diary){0};
}
