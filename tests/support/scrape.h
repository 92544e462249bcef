/* scrape.h: reads a real server's /metrics. */
#pragma once
#include "support/server.h"

/* The page, which the caller frees. */
char *test_scrape(const TestServer *server);
/* The sum of the samples that start with `series`: a whole name, or a name and its first labels,
 * such as `gloam_creatures{world="cave"`. It fails the test if there are none. */
double test_scraped(const char *page, const char *series);
/* Both of those. */
double test_metric(const TestServer *server, const char *series);
