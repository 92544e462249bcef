/* wake.h: condition variables that wait by clock_now_ms, so that a step of the wall clock neither
 * cuts a wait short nor stretches it. */
#pragma once
#include <pthread.h>
#include <stdint.h>
#include <time.h>

static inline void wake_init(pthread_cond_t *wake)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(wake, &attributes);
    pthread_condattr_destroy(&attributes);
}

/* For pthread_cond_timedwait on one of those. */
static inline struct timespec wake_deadline(uint64_t at_ms)
{
    return (struct timespec){(time_t)(at_ms / 1000), (long)(at_ms % 1000) * 1000000};
}
