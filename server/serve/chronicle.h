/* chronicle.h: copies what happens in one world into the feed of events. */
#pragma once
#include "admin/feed.h"
#include "serve/deed.h"

typedef struct {
    char text[NAME_MAX_BYTES + 1];
} KeptName;

/* The events up to a tick, and the store's ticket for them. A tick of 0 is none. */
typedef struct {
    uint32_t tick;
    uint64_t ticket;
} SaveMark;

/* Set the first two, which it borrows, and leave the rest zeroed. */
typedef struct {
    Feed *feed;
    const char *world;
    uint32_t tick;
    bool started, paused;
    SaveMark oldest, newest;
    /* By character. A guest's name leaves the world in the step in which they do. */
    ARRAY(KeptName) guests;
} Chronicle;

void chronicle_free(Chronicle *chronicle);

/* Call these in every tick of a world that is served: the second only after a step, once the store
 * has noted it. */
void chronicle_hear(Chronicle *chronicle, const Served *served, bool paused);
void chronicle_note_step(Chronicle *chronicle, const Served *served);

void chronicle_note_reload(Chronicle *chronicle);
/* Call it once the world's clients have been sent away. Repeats cost nothing. */
void chronicle_note_stop(Chronicle *chronicle, NetWorld *clients);
