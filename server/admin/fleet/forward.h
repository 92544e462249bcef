/* forward.h: one request, put to another process as it came, and the truth about how that ended. */
#pragma once
#include "admin/fleet/call.h"

Call *forward_start(Calls *calls, const Request *request, const FleetMember *member);
/* Returns once all are over. It gives up on one that takes too long, or whose process has left the
 * fleet, and on all when this process stops. */
void forward_await(Calls *calls, const Request *request, Call *const *all, uint32_t count);
/* The other process's answer, or else a 503 if nothing was done and a 504 if that is unknown. */
Answer forward_answer(const Request *request, Call *call);
