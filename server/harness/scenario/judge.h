/* judge.h: holds one run against a scenario's expectations. */
#pragma once
#include "harness/scenario/expect.h"

typedef struct Judge Judge;

/* Borrows the expectations. */
Judge *judge_create(const Expectation *expectations, uint32_t count);
void judge_destroy(Judge *judge);

/* Call it after every step. */
void judge_follow(Judge *judge, const Scene *scene);

/* Call it once for each, after the last step. NULL when it held; otherwise what happened instead,
 * which lasts as long as the judge. */
const char *judge_verdict(Judge *judge, const Scene *scene, uint32_t index);
