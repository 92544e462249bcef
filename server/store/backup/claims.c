#include "store/backup/claims.h"

#include <unistd.h>

#include "store/backup/transfer.h"

enum {
    /* It must outlast the writing of the worlds before, and is given up at the end. */
    CLAIM_MS = 30000,
    NOTICE_MS = 100,
    REPLICAS_MS = 3000, /* A whole world takes longer to reach them than a commit does. */
};

static bool accept_answer(const Claims *claims, const Target *target, KeysAnswer answer)
{
    const Log *log = claims->job->log;
    const char *holder = target->keys.holder.text;
    if (answer == KEYS_HELD)
        log_world(log, LOG_ERROR, target->name,
                  "not %s: it is running%s%s; stop that server and its standbys (one that "
                  "has crashed keeps the world until its lease runs out)",
                  claims->done, *holder ? " on " : "", holder);
    else if (answer == KEYS_REFUSED)
        log_world(log, LOG_ERROR, target->name,
                  "not imported: it is already stored; add --replace to overwrite it, or give it "
                  "another name with --as");
    else if (answer != KEYS_DONE)
        depot_fail(claims->depot, claims->job, target->name);
    return answer == KEYS_DONE;
}

static bool try_each(Claims *claims, KeysAnswer (*attempt)(Keys *, ClaimRules))
{
    ClaimRules rules = {.replace = claims->replace, .force = claims->depot->alone};
    for (uint32_t i = 0; i < claims->targets.count; i++) {
        Target *target = &claims->targets.items[i];
        if (!accept_answer(claims, target, attempt(&target->keys, rules)))
            return false;
    }
    return true;
}

/* Just after a restart of Redis, a running world has no lease. Its holder needs a beat to notice,
 * and at most another to connect again. */
bool claims_take(Claims *claims)
{
    for (uint32_t i = 0; i < claims->targets.count; i++) {
        Target *target = &claims->targets.items[i];
        keys_init(&target->keys, &claims->depot->link, claims->job->settings, target->name, "");
        target->keys.lease_ms = CLAIM_MS;
    }
    if (!try_each(claims, transfer_ask))
        return false;
    if (!claims->depot->alone)
        usleep((2 * keys_beat_ms(claims->job->settings->lease_ms) + NOTICE_MS) * 1000);
    return try_each(claims, transfer_claim);
}

bool claims_reach_replicas(Claims *claims, const char *world)
{
    const BackupJob *job = claims->job;
    Quorum quorum = {job->settings->replicas, MAX(job->settings->replica_wait_ms, REPLICAS_MS)};
    if (claims->depot->redis || durability_await(&claims->depot->link, quorum) == REPLICAS_ENOUGH)
        return true;
    depot_fail(claims->depot, job, world);
    log_world(job->log, LOG_ERROR, world, "the primary has it, but a failover could undo that; %s",
              claims->again);
    return false;
}

bool claims_write(Claims *claims, Target *target)
{
    KeysAnswer answer = transfer_write(&target->keys, target->world);
    if (accept_answer(claims, target, answer))
        return claims_reach_replicas(claims, target->name);
    if (answer == KEYS_FAILED)
        log_world(claims->job->log, LOG_ERROR, target->name,
                  "it is either as it was or wholly %s; %s", claims->done, claims->again);
    return false;
}

void claims_release(Claims *claims)
{
    /* A failure has closed the link. */
    bool linked = link_open(&claims->depot->link);
    for (uint32_t i = 0; i < claims->targets.count; i++) {
        Keys *keys = &claims->targets.items[i].keys;
        if (linked && keys->taken_at_ms)
            keys_release(keys);
        keys_free(keys);
    }
}
