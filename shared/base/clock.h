/* clock.h: the monotonic clock, for the outer loops. The simulation counts ticks instead. */
#pragma once
#include <stdint.h>

uint64_t clock_now_ns(void);

static inline uint64_t clock_now_ms(void)
{
    return clock_now_ns() / 1000000;
}

/* The processor time that this thread has used. */
uint64_t clock_cpu_ns(void);

/* The wall clock, which can jump. It is for what other processes must agree on. */
uint64_t clock_unix_ms(void);
