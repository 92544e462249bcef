/* Linked round a gloam with --wrap, this gives it the bug that SABOTAGE names, for the fault run to
 * catch. The result is never installed. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "store/keys.h"

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
KeysAnswer __real_keys_commit(Keys *keys, const Writes *writes);
KeysAnswer __wrap_keys_commit(Keys *keys, const Writes *writes);
StoreNews __real_store_poll(Store *store);
StoreNews __wrap_store_poll(Store *store);

enum { HOARD_BYTES = 65536, STALL_US = 120000 };

static bool has_bug(const char *name)
{
    const char *chosen = getenv("SABOTAGE");
    return chosen && strcmp(chosen, name) == 0;
}

/* The hunter gets the last item in one commit, and the emptied corpse goes in the next. */
static KeysAnswer commit_in_halves(Keys *keys, const Writes *writes)
{
    Writes first = *writes;
    first.removed_corpses = (Request){0};
    KeysAnswer answer = __real_keys_commit(keys, &first);
    return answer == KEYS_DONE ? __real_keys_commit(keys, writes) : answer;
}

KeysAnswer __wrap_keys_commit(Keys *keys, const Writes *writes)
{
    if (has_bug("split") && writes->removed_corpses.words.count)
        return commit_in_halves(keys, writes);
    KeysAnswer answer = __real_keys_commit(keys, writes);
    /* What was sent is called saved, whether or not Redis has confirmed it. */
    return has_bug("hasty") && answer == KEYS_FAILED ? KEYS_DONE : answer;
}

/* In each tick of an outage, `hoard` keeps more memory and `stall` waits. */
StoreNews __wrap_store_poll(Store *store)
{
    static void *volatile hoard;
    StoreNews news = __real_store_poll(store);
    bool outage = news.state == STORE_HELD && !news.saving;
    if (outage && has_bug("hoard")) {
        void **more = memset(NEW(char, HOARD_BYTES), 1, HOARD_BYTES);
        *more = hoard;
        hoard = (void *)more;
    }
    if (outage && has_bug("stall"))
        usleep(STALL_US);
    return news;
}
/* NOLINTEND(bugprone-reserved-identifier) */
