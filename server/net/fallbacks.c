/* The other servers that clients are told of. */
#include <stdlib.h>

#include "base/rng.h"
#include "net/internal.h"

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool has_just(const Net *net, const char *const *sorted, uint32_t count)
{
    bool same = count == net->fallbacks.count;
    for (uint32_t i = 0; same && i < count; i++)
        same = strcmp(sorted[i], net->fallbacks.items[i]) == 0;
    return same;
}

void net_set_fallbacks(Net *net, const char *const *addresses, size_t count)
{
    ARRAY(const char *) usable = {0};
    for (size_t i = 0; i < count; i++)
        if (directory_is_other(net, addresses[i]))
            ARRAY_PUSH(usable, addresses[i]);
    if (usable.count)
        qsort(usable.items, usable.count, sizeof *usable.items, compare_texts);
    if (!has_just(net, usable.items, usable.count)) {
        while (net->fallbacks.count)
            free(net->fallbacks.items[--net->fallbacks.count]);
        for (uint32_t i = 0; i < usable.count; i++)
            ARRAY_PUSH(net->fallbacks, memory_copy_text(usable.items[i]));
        net->fallbacks_edition++;
    }
    free(usable.items);
}

/* Each client starts at another, so that those of a dead server do not all ask one survivor. They
 * are taken far apart, since neighbours in the order tend to share a machine. */
uint32_t fallbacks_choose(Session *session, Span addresses[WELCOME_MAX_FALLBACKS])
{
    const Net *net = session->net;
    uint32_t all = net->fallbacks.count, count = MIN(all, WELCOME_MAX_FALLBACKS);
    uint32_t start = (uint32_t)rng_scramble(session->tag) >> 1;
    for (uint32_t i = 0; i < count; i++)
        addresses[i] = span_of(net->fallbacks.items[(start + i * all / count) % all]);
    session->fallbacks_edition = net->fallbacks_edition;
    return count;
}

void fallbacks_refresh(Session *session)
{
    if (session->fallbacks_edition == session->net->fallbacks_edition)
        return;
    Span addresses[WELCOME_MAX_FALLBACKS];
    uint32_t count = fallbacks_choose(session, addresses);
    fallbacks_encode(session_draft(session), addresses, count);
    session_post(session);
}
