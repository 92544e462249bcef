#include "bots/churn.h"

#include "bots/tally.h"

static uint64_t draw_ns(Rng *rng, uint32_t mean_ms)
{
    return (uint64_t)rng_below(rng, mean_ms) * 2 * NS_A_MS;
}

Visit churn_draw_visit(const Churn *churn, Rng *rng, uint64_t now_ns)
{
    Visit visit = {.ends_ns = UINT64_MAX};
    if (!churn->stay_ms)
        return visit;
    visit.ends_ns = now_ns + draw_ns(rng, churn->stay_ms);
    visit.away_ns = draw_ns(rng, churn->away_ms);
    visit.vanishes = rng_below(rng, 100) < churn->vanish_percent;
    return visit;
}
