#include "support/scrape.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

char *test_scrape(const TestServer *server)
{
    TestResponse response = test_http(server->admin_port, "GET", "/metrics");
    assert_int_equal(response.status, 200);
    assert_contains(response.head, "Content-Type: text/plain; version=0.0.4");
    char *page = memory_copy_text(response.body);
    free(response.head);
    return page;
}

double test_scraped(const char *page, const char *series)
{
    size_t length = strlen(series);
    double sum = 0;
    bool found = false;
    for (const char *line = page, *end; (end = strchr(line, '\n')); line = end + 1) {
        if (strncmp(line, series, length) != 0 || !strchr(" {,}", line[length]))
            continue;
        sum += strtod(memrchr(line, ' ', (size_t)(end - line)), NULL);
        found = true;
    }
    if (!found)
        fail_msg("/metrics has no %s", series);
    return sum;
}

double test_metric(const TestServer *server, const char *series)
{
    char *page = test_scrape(server);
    double value = test_scraped(page, series);
    free(page);
    return value;
}
