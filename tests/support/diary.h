/* diary.h: what one player was told of its own items, and so what it must be carrying. It suits a
 * player who starts with nothing, cannot die, and harvests or drops one item at a time. */
#pragma once
#include "base/memory.h"
#include "client/gloam_client.h"

/* The two differ when an answer was lost with the connection. */
typedef struct {
    int64_t least, most;
} Bounds;

typedef struct {
    uint64_t action;
    Bounds change;
} DiaryEntry;

/* Zeroed is new. */
typedef struct {
    uint64_t answered; /* The diary is complete up to this action. */
    uint64_t saved;    /* It was told that all up to this one would outlive a crash. */
    uint64_t settled;  /* After this one it carried exactly `carried`. */
    int64_t carried;
    ARRAY(DiaryEntry) entries; /* Those after `settled`, in order. */
    uint64_t harvests_saved, undone;
} Diary;

void diary_write(Diary *diary, const GloamEvent *event);
/* A welcome says this too, but not in its event. */
void diary_note_saved(Diary *diary, uint64_t action);
/* What it carried after an action from `settled` to `answered`. */
Bounds diary_carried_after(const Diary *diary, uint64_t action);
/* Ends all doubt up to a saved action, so that doubts do not add up over a long run. */
void diary_settle(Diary *diary, uint64_t action, int64_t carried);
/* How many items it has certainly moved in actions later than this one. */
uint32_t diary_moves_after(const Diary *diary, uint64_t action);
/* How many items it has certainly harvested after the first action, up to the last. */
uint32_t diary_harvests_between(const Diary *diary, uint64_t first, uint64_t last);
void diary_free(Diary *diary);
