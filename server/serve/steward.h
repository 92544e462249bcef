/* steward.h: carries out one world's orders, and decides whether the world takes a step.
 *
 *     if (steward_begin(steward, served))
 *         step with steward_commands, and note the step in the store
 *     steward_end(steward, served);
 */
#pragma once
#include "serve/deed.h"

/* An answer that waits for Redis. */
typedef struct {
    Order *order;
    json_t *answer;
    uint64_t ticket, give_up_at_ms;
} Pending;

/* Set `orders`, and leave the rest zeroed. */
typedef struct {
    Orders *orders;
    bool paused;
    bool owes_step;  /* Set it to have one taken even while it is paused. */
    Order *stepping; /* The order to step that is under way. */
    uint32_t stepped;
    ARRAY(Deed) deeds; /* This tick's. */
    CommandList commands;
    ARRAY(Pending) pending;
} Steward;

/* Takes the orders that have come. True if the world is to take a step. */
bool steward_begin(Steward *steward, const Served *served);
/* Its own commands, and after them the `count` others. Valid until the next tick. */
const Command *steward_commands(Steward *steward, const Command *others, size_t *count);
void steward_end(Steward *steward, const Served *served);

/* For a world that takes no more steps: it only answers what Redis has confirmed meanwhile. */
void steward_wind_down(Steward *steward, const Served *served);
/* For a world that is not being served. It answers every order with that, and ends any pause. */
void steward_dismiss(Steward *steward, const char *world);
/* Dismiss it first. */
void steward_free(Steward *steward);
