/* relay.h: lets any process answer for the fleet, by passing a request on to the one that holds its
 * world, to the one that it names, or to all. What has been passed on is never passed on again. */
#pragma once
#include "admin/http.h"

/* It leaves room on the admin port for acts, streams and probes. */
enum { MOST_RELAYS = 96 };

bool relay_received(const Request *request);
/* For the audit: the client's address, and that of the process that passed its request on. */
void relay_add_caller(const Request *request, Text *line);

/* Sets `member` to the process that the query names, or to NULL if it names none. False after
 * setting `refusal`. */
bool relay_named(Request *request, const FleetMember **member, Answer *refusal);

/* The route's answer, from the process that the request is for. It may wait a moment for a world
 * that is between processes. */
Answer relay_answer(Request *request, const AdminRoute *route);

/* Takes this process's answer to an act on the whole server. If the act was done, it has the other
 * processes do it too, and sums their answers up. */
Answer relay_to_all(Request *request, Answer own);
