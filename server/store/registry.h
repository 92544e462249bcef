/* registry.h: the thread that writes this process's entry in the fleet's hash, and reads the
 * others'. All that it says is advice: only a lease lets a process write a world. */
#pragma once
#include "store/roll.h"
#include "store/url.h"

typedef struct Registry Registry;

/* Borrows all that it is given. It writes nothing until it has a list and an entry. */
Registry *registry_start(const RedisUrl *url, const Settings *settings, const char *id,
                         const Log *log);
/* Asks it to remove the entry and end, and does not wait. Accepts NULL. */
void registry_stop(Registry *registry);
/* It may wait for one request to time out. Accepts NULL. */
void registry_close(Registry *registry);

/* Both copy. An entry goes out with the next beat, or if it is `urgent` at once. */
void registry_set_list(Registry *registry, const WorldList *list);
void registry_set_entry(Registry *registry, const Member *own, bool urgent);

typedef struct {
    Roll *roll;                /* The caller's, or NULL if there has been none since the last. */
    uint64_t failing_since_ms; /* 0 unless the last request failed. */
} RegistryNews;

/* The entry is renewed only while this keeps being called. With `hurry`, far more often. */
RegistryNews registry_poll(Registry *registry, bool hurry);
/* For the start: waits until the first request has ended, but no longer than this. */
void registry_await_first(Registry *registry, uint32_t most_ms);
