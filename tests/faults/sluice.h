/* sluice.h: a TCP relay on the loopback between a server and its Redis, on threads of its own. It
 * can hold one commit at a chosen point of its way, and then let it go on or cut its connection. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef struct Sluice Sluice;

/* Zeroed lets everything through. */
typedef struct {
    bool shut;               /* New connections are closed at once. */
    uint32_t reply_delay_ms; /* For each reply. */
    uint32_t bytes_a_ms;     /* Of each connection's requests. */
} Flow;

/* In the order in which a commit passes them. */
typedef enum {
    SNARE_NONE,
    SNARE_SENT, /* Redis has none of it. */
    SNARE_TORN, /* Redis has the first half. */
    SNARE_RUN,  /* Redis has run it, and the server lacks the reply. */
} Snare;

Sluice *sluice_open(uint16_t redis_port);
/* End Redis first, in case it is paused. Accepts NULL. */
void sluice_close(Sluice *sluice);
uint16_t sluice_port(const Sluice *sluice);
void sluice_set_flow(Sluice *sluice, Flow flow);

/* For the next commit that changes a hunter. One that is being held goes on to this later point. */
void sluice_set_snare(Sluice *sluice, Snare snare);
bool sluice_has_caught(Sluice *sluice);
/* Both do nothing if no snare is set. */
void sluice_release(Sluice *sluice);
void sluice_cut(Sluice *sluice);

/* How many requests so far have had at least 10,000 words. */
uint32_t sluice_large_requests(Sluice *sluice);
