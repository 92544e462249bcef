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

void tally_add_to_world(Tally *tally, const char *world)
{
    uint32_t at = 0;
    while (at < tally->worlds.count && strcmp(tally->worlds.items[at].world, world) != 0)
        at++;
    if (at == tally->worlds.count)
        ARRAY_PUSH(tally->worlds, (Crowd){memory_copy_text(world), 0});
    tally->worlds.items[at].count++;
}

void tally_free(Tally *tally)
{
    for (uint32_t i = 0; i < tally->worlds.count; i++)
        free(tally->worlds.items[i].world);
    free(tally->worlds.items);
    for (uint32_t i = 0; i < tally->problems.count; i++)
        free(tally->problems.items[i].text);
    free(tally->problems.items);
    memset(tally, 0, sizeof *tally);
}
