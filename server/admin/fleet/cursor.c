#include "admin/fleet/cursor.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 18 };

const char *mark_read(const char *text, Mark *mark)
{
    if (strspn(text, "0123456789abcdef") != PROCESS_ID_LENGTH || text[PROCESS_ID_LENGTH] != '-')
        return NULL;
    *mark = (Mark){.after = MARK_NEXT};
    memcpy(mark->process, text, PROCESS_ID_LENGTH);
    const char *number = text + PROCESS_ID_LENGTH + 1;
    if (strncmp(number, "next", 4) == 0)
        return number + 4;
    size_t digits = strspn(number, "0123456789");
    mark->after = strtoull(number, NULL, 10);
    return digits && digits <= MOST_DIGITS ? number + digits : NULL;
}

void mark_write(const Mark *mark, Text *text)
{
    if (mark->after == MARK_NEXT)
        text_add(text, "%s-next", mark->process);
    else
        text_add(text, "%s-%" PRIu64, mark->process, mark->after);
}

bool cursor_read(const char *text, Cursor *cursor)
{
    while (*text) {
        Mark mark;
        if (cursor->count == CURSOR_MOST_MARKS || (cursor->count && *text++ != '.'))
            return false;
        text = mark_read(text, &mark);
        if (!text || cursor_find(cursor, mark.process))
            return false;
        ARRAY_PUSH(*cursor, mark);
    }
    return true;
}

const Mark *cursor_find(const Cursor *cursor, const char *process)
{
    for (uint32_t i = 0; i < cursor->count; i++)
        if (strcmp(cursor->items[i].process, process) == 0)
            return &cursor->items[i];
    return NULL;
}
