/* cursor.h: the id of an event in a stream. It says how far the reader has come in the events of
 * each process, as `PROCESS-NUMBER` with dots between, so that any process can go on from it. */
#pragma once
#include "base/memory.h"
#include "base/text.h"

enum { PROCESS_ID_LENGTH = 16, CURSOR_MOST_MARKS = 2048 };

/* In place of a number: whatever comes next. It is written as `next`. */
#define MARK_NEXT UINT64_MAX

typedef struct {
    char process[PROCESS_ID_LENGTH + 1];
    uint64_t after;
} Mark;

typedef ARRAY(Mark) Cursor;

/* Reads one mark, and returns what follows it. NULL if there is none. */
const char *mark_read(const char *text, Mark *mark);
void mark_write(const Mark *mark, Text *text);
/* "" is an empty cursor. The caller frees `items`, also after false. */
bool cursor_read(const char *text, Cursor *cursor);
/* NULL if it has none for that process. */
const Mark *cursor_find(const Cursor *cursor, const char *process);
