/* health.c: /healthz and /readyz. */
#include "admin/internal.h"
#include "base/clock.h"

/* With no tick for this long, the server counts as hung. */
enum { HUNG_MS = 5000 };

static Answer get_health(Request *request)
{
    if (clock_now_ms() - request->posting.posted_at_ms > HUNG_MS)
        return answer_error(HTTP_UNAVAILABLE, "the tick loop has stopped");
    return answer_json(HTTP_OK, json_pack("{sb}", "ok", true));
}

static Answer get_readiness(Request *request)
{
    const Posting *posting = &request->posting;
    if (posting->stopping || !posting->worlds.count)
        return answer_error(HTTP_UNAVAILABLE, "the server is %s",
                            posting->stopping ? "stopping" : "starting");
    if (*posting->unready)
        return answer_error(HTTP_UNAVAILABLE, "%s", posting->unready);
    return get_health(request);
}

const AdminRoute health_routes[] = {
    {"GET", "/healthz", get_health, true},
    {"GET", "/readyz", get_readiness, true},
    {0},
};
