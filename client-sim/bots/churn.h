/* churn.h: when a simulated player comes and goes, and how it takes its leave. */
#pragma once
#include "base/rng.h"

/* Zeroed is none: each bot stays to the end. */
typedef struct {
    uint32_t stay_ms, away_ms; /* Means. Each time is drawn evenly from 0 to twice that. */
    uint32_t vanish_percent;   /* Of visits, those that end without a word to the server. */
} Churn;

/* One visit, and the absence after it. */
typedef struct {
    uint64_t ends_ns; /* UINT64_MAX for never. */
    uint64_t away_ns;
    bool vanishes;
} Visit;

Visit churn_draw_visit(const Churn *churn, Rng *rng, uint64_t now_ns);
