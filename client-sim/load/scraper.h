/* scraper.h: reads /metrics from the admin ports of the servers under test. */
#pragma once
#include "base/text.h"
#include "load/effort.h"

enum { SCRAPER_MOST_SERVERS = 16 };

typedef struct Scraper Scraper;

/* What went wrong in some scrapes. Zeroed is nothing. */
typedef struct {
    uint32_t misses, restarts;
    char cause[512]; /* Of the first miss. */
} ScrapeTrouble;

/* `addresses` is a list of HOST:PORT with commas, and the token may be "". It asks nothing yet.
 * NULL after adding the cause to `error`. Call it before there are threads. */
Scraper *scraper_create(const char *addresses, const char *token, Text *error);
void scraper_destroy(Scraper *scraper); /* Accepts NULL. */

/* Takes the readings that the next are held against. */
void scraper_begin(Scraper *scraper, ScrapeTrouble *trouble);
/* Asks all at once, and waits up to 2 s. To each server's effort it adds all since that one's last
 * answer. With `afresh`, what came before this call is never added after it. */
void scraper_read(Scraper *scraper, bool afresh, Effort efforts[SCRAPER_MOST_SERVERS],
                  ScrapeTrouble *trouble);
/* The last answer of the first server. */
const Effort *scraper_sample(const Scraper *scraper);
