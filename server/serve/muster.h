/* muster.h: the fleet at one moment. It joins this process's own state to the latest roll, and
 * works out from them where each world belongs. */
#pragma once
#include "serve/placement.h"
#include "store/roll.h"

/* Members and worlds have the same numbers throughout. It borrows texts from the roll and from
 * this process's Member. Zeroed is empty. */
typedef struct {
    FleetView view; /* All but the edition, the flags and the totals. */
    const Member *members;
    const Place *places;
    const ClaimState *next_claims; /* For each world, that of the member who should take it. */
    const uint32_t *fallen;        /* Likewise, the last to fall silent taking it, or NO_MEMBER. */
    Situation situation;           /* It alone has the worlds in the order of deciding. */
    const uint32_t *ranks;         /* Each world's number there. */
    json_t *numbers;               /* Of the worlds, by name. */
    Arena arena;
} Muster;

/* `roll` may be NULL. */
void muster_take(Muster *muster, const Member *own, const Roll *roll, uint32_t lease_ms);
void muster_free(Muster *muster);

#define NO_WORLD UINT32_MAX
/* The world's number, or NO_WORLD. */
uint32_t muster_find(const Muster *muster, const char *world);

/* It is another process, which is known to be running. */
bool muster_is_alive(const Muster *muster, uint32_t member);
/* Its address if this process can send clients there, or else NULL. */
const char *muster_address(const Muster *muster, uint32_t member);
/* Another process that is running has this one's address. */
bool muster_has_twin(const Muster *muster, uint32_t member);
/* Whether this process is to watch the world's lease while the registry is out of reach. */
bool muster_watches(const Muster *muster, uint32_t world);
