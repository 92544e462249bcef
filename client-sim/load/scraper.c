#include "load/scraper.h"

#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "bots/tally.h"
#include "protocol/transport.h"

enum { PATIENCE_MS = 2000, PAGE_MOST_BYTES = 64 << 20 };

typedef struct {
    Address address;
    CURL *easy;
    Text page;
    uint64_t answered_ns;
    bool known; /* Whether the next answer can be held against `last`. */
    Effort last;
} Source;

struct Scraper {
    CURLM *multi;
    struct curl_slist *headers;
    Source sources[SCRAPER_MOST_SERVERS];
    uint32_t count;
};

static size_t on_bytes(char *bytes, size_t size, size_t count, void *context)
{
    Source *source = context;
    if (source->page.length > PAGE_MOST_BYTES)
        return 0;
    source->answered_ns = clock_now_ns();
    text_add_bytes(&source->page, bytes, size * count);
    return size * count;
}

/* The server's log gives its admin port as a URL. */
static Span without_scheme(Span text)
{
    const Span scheme = span_of("http://");
    if (text.size <= scheme.size || memcmp(text.bytes, scheme.bytes, scheme.size) != 0)
        return text;
    uint32_t slash = text.bytes[text.size - 1] == '/';
    return (Span){text.bytes + scheme.size, text.size - scheme.size - slash};
}

static bool add_source(Scraper *scraper, Span text, Text *error)
{
    if (scraper->count == SCRAPER_MOST_SERVERS) {
        text_add(error, "at most %d can be given", SCRAPER_MOST_SERVERS);
        return false;
    }
    Source *source = &scraper->sources[scraper->count];
    Span bare = without_scheme(text);
    if (!memchr(bare.bytes, ':', bare.size) || !address_parse(bare, &source->address) ||
        source->address.port == 0 || strpbrk(source->address.host, "/\\@?# ")) {
        text_add(error, "`%.*s` is not an address: write it as HOST:PORT, as in 127.0.0.1:7778",
                 (int)text.size, text.bytes);
        return false;
    }
    scraper->count++;
    Text url = {0};
    text_add(&url, "http://%s:%u/metrics", source->address.host, source->address.port);
    CURL *easy = source->easy = curl_easy_init();
    curl_easy_setopt(easy, CURLOPT_URL, text_get(&url));
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, scraper->headers);
    curl_easy_setopt(easy, CURLOPT_PROXY, "");
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT_MS, (long)PATIENCE_MS);
    curl_easy_setopt(easy, CURLOPT_PRIVATE, source);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, on_bytes);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, source);
    text_free(&url);
    return true;
}

Scraper *scraper_create(const char *addresses, const char *token, Text *error)
{
    if (!text_is_printable(token, strlen(token))) {
        text_add(error, "GLOAM_ADMIN_TOKEN must be printable text");
        return NULL;
    }
    if (curl_global_init(CURL_GLOBAL_NOTHING) != CURLE_OK) {
        text_add(error, "libcurl could not be started");
        return NULL;
    }
    Scraper *scraper = NEW(Scraper, 1);
    scraper->multi = curl_multi_init();
    Text header = {0};
    text_add(&header, "Authorization: Bearer %s", token);
    scraper->headers = *token ? curl_slist_append(NULL, text_get(&header)) : NULL;
    text_free(&header);
    for (const char *at = addresses; at;) {
        Span text = {at, (uint32_t)strcspn(at, ",")};
        if (!add_source(scraper, text, error)) {
            scraper_destroy(scraper);
            return NULL;
        }
        at = at[text.size] ? at + text.size + 1 : NULL;
    }
    return scraper;
}

void scraper_destroy(Scraper *scraper)
{
    if (!scraper)
        return;
    for (uint32_t i = 0; i < scraper->count; i++) {
        curl_easy_cleanup(scraper->sources[i].easy);
        text_free(&scraper->sources[i].page);
    }
    curl_multi_cleanup(scraper->multi);
    curl_slist_free_all(scraper->headers);
    curl_global_cleanup();
    free(scraper);
}

/* NULL when `reading` has been filled in. */
static const char *read_answer(const Source *source, CURLcode result, Effort *reading)
{
    long status = 0;
    curl_easy_getinfo(source->easy, CURLINFO_RESPONSE_CODE, &status);
    if (result != CURLE_OK)
        return curl_easy_strerror(result);
    if (status == 401)
        return "it wants its token; set GLOAM_ADMIN_TOKEN as the server has it";
    if (status == 403 || status == 421)
        return "it refuses this caller; use its IP address, and see its log";
    if (status == 429 || status == 503)
        return "it is too busy to answer";
    if (status != 200 || !effort_read(reading, text_get(&source->page)))
        return "the answer is not that of a Gloam admin port";
    reading->seconds = (double)source->answered_ns / NS_A_SECOND;
    return NULL;
}

static void take_answer(Source *source, CURLcode result, bool afresh, Effort *effort,
                        ScrapeTrouble *trouble)
{
    Effort reading = {0};
    const char *cause = read_answer(source, result, &reading);
    if (cause) {
        if (trouble->misses++ == 0)
            snprintf(trouble->cause, sizeof trouble->cause, "%s:%u: %s", source->address.host,
                     source->address.port, cause);
        source->known &= !afresh;
        return;
    }
    if (source->known) {
        bool restarted = reading.started_at != source->last.started_at;
        trouble->restarts += restarted;
        Effort rise = reading;
        effort_add(&rise, restarted ? &(Effort){.seconds = source->last.seconds} : &source->last,
                   -1);
        effort_add(effort, &rise, 1);
    }
    source->last = reading;
    source->known = true;
}

void scraper_read(Scraper *scraper, bool afresh, Effort efforts[SCRAPER_MOST_SERVERS],
                  ScrapeTrouble *trouble)
{
    for (uint32_t i = 0; i < scraper->count; i++) {
        text_clear(&scraper->sources[i].page);
        curl_multi_add_handle(scraper->multi, scraper->sources[i].easy);
    }
    int left = 0;
    while (curl_multi_perform(scraper->multi, &left) == CURLM_OK && left)
        curl_multi_poll(scraper->multi, NULL, 0, PATIENCE_MS, NULL);
    for (const CURLMsg *news; (news = curl_multi_info_read(scraper->multi, &left));) {
        char *own = NULL;
        curl_easy_getinfo(news->easy_handle, CURLINFO_PRIVATE, &own);
        Source *source = (Source *)(void *)own;
        take_answer(source, news->data.result, afresh, &efforts[source - scraper->sources],
                    trouble);
    }
    for (uint32_t i = 0; i < scraper->count; i++)
        curl_multi_remove_handle(scraper->multi, scraper->sources[i].easy);
}

void scraper_begin(Scraper *scraper, ScrapeTrouble *trouble)
{
    for (uint32_t i = 0; i < scraper->count; i++)
        scraper->sources[i].known = false;
    Effort *none = NEW(Effort, SCRAPER_MOST_SERVERS);
    scraper_read(scraper, true, none, trouble);
    free(none);
}

const Effort *scraper_sample(const Scraper *scraper)
{
    return &scraper->sources[0].last;
}
