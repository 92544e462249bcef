#include "bots/tally.h"

#include <stdlib.h>
#include <string.h>

/* A server can word each refusal differently. Past this many, the reason alone tells them apart. */
enum { WORDINGS_MOST = 16 };

void tally_add_problem(Tally *tally, int32_t reason, const char *text)
{
    for (uint32_t i = 0; i < tally->problems.count; i++) {
        Problem *known = &tally->problems.items[i];
        if (known->reason == reason &&
            (tally->problems.count >= WORDINGS_MOST || strcmp(known->text, text) == 0)) {
            known->count++;
            return;
        }
    }
    ARRAY_PUSH(tally->problems, (Problem){reason, memory_copy_text(text), 1});
}

void tally_free(Tally *tally)
{
    for (uint32_t i = 0; i < tally->problems.count; i++)
        free(tally->problems.items[i].text);
    free(tally->problems.items);
    memset(tally, 0, sizeof *tally);
}
