#include "cli/overrides.h"

#include <string.h>

Override *overrides_read(const char *program, const TextList *sets, size_t spare, Arena *arena)
{
    Override *overrides = ARENA_NEW(arena, Override, sets->count + spare);
    for (uint32_t i = 0; i < sets->count; i++) {
        const char *set = sets->items[i];
        int length = (int)strcspn(set, "=");
        /* The text is not quoted back, since it may hold a password. */
        if (!length || !set[length]) {
            fprintf(stderr, "%s: --set takes KEY=VALUE, such as kinds.wolf.health=50\n", program);
            return NULL;
        }
        overrides[i] =
            (Override){arena_format(arena, "%.*s", length, set), set + length + 1, "--set"};
    }
    return overrides;
}
