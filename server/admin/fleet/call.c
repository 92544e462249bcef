#include "admin/fleet/call.h"

#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "base/clock.h"

enum { CONNECT_MS = 1500, WANTED_FILES = 65536, MOST_ANSWER_BYTES = 256 << 20 };

struct Calls {
    CURLM *multi;
    struct curl_slist *headers;
};

typedef struct Transfer {
    CURLM *multi;
    CURL *easy;
    struct curl_slist *headers;
    char error[CURL_ERROR_SIZE];
} Transfer;

bool calls_init(void)
{
    /* Each stream takes a socket for every other process, and the usual soft limit is 1,024. */
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < WANTED_FILES) {
        files.rlim_cur = MIN(files.rlim_max, WANTED_FILES);
        setrlimit(RLIMIT_NOFILE, &files);
    }
    return curl_global_init(CURL_GLOBAL_NOTHING) == CURLE_OK;
}

void calls_cleanup(void)
{
    curl_global_cleanup();
}

/* A value that the other process would refuse must stay so, without ending its line early. */
static void add_header(struct curl_slist **headers, const char *name, const char *value)
{
    if (!value)
        return;
    Text line = {0};
    text_add(&line, "%s%s%s", name, *value ? ": " : ";", value);
    for (uint32_t i = 0; i < line.length; i++)
        if ((unsigned char)line.bytes[i] < ' ')
            line.bytes[i] = '\x7f';
    *headers = curl_slist_append(*headers, text_get(&line));
    text_free(&line);
}

Calls *calls_open(const Request *request)
{
    Calls *calls = NEW(Calls, 1);
    calls->multi = curl_multi_init();
    add_header(&calls->headers, "Authorization", request_header(request, "Authorization"));
    add_header(&calls->headers, "Idempotency-Key", request_header(request, "Idempotency-Key"));
    add_header(&calls->headers, CALLER_HEADER, request->peer);
    add_header(&calls->headers, "Content-Type", "application/json");
    add_header(&calls->headers, "Connection", "close");
    calls->headers = curl_slist_append(calls->headers, "Expect:");
    return calls;
}

void calls_close(Calls *calls)
{
    curl_multi_cleanup(calls->multi);
    curl_slist_free_all(calls->headers);
    free(calls);
}

static size_t on_bytes(char *bytes, size_t size, size_t count, void *context)
{
    Call *call = context;
    if (call->body.length > MOST_ANSWER_BYTES)
        return 0;
    text_add_bytes(&call->body, bytes, size * count);
    call->heard_ms = clock_now_ms();
    return size * count;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): libcurl gives the type. */
static int on_connected(void *call, char *peer, char *own, int peer_port, int own_port)
{
    (void)peer, (void)own, (void)peer_port, (void)own_port;
    ((Call *)call)->sent = true;
    return CURL_PREREQFUNC_OK;
}

static void let_go(Call *call)
{
    Transfer *transfer = call->transfer;
    if (!transfer)
        return;
    curl_multi_remove_handle(transfer->multi, transfer->easy);
    curl_easy_cleanup(transfer->easy);
    curl_slist_free_all(transfer->headers);
    free(transfer);
    call->transfer = NULL;
}

void call_give_up(Call *call, const char *why)
{
    if (call->over)
        return;
    call->over = true;
    text_add(&call->failure, "%s", why);
    let_go(call);
}

static void aim(CURL *easy, const char *address, const char *method, const char *target)
{
    Text url = {0};
    text_add(&url, "http://%s%s", address, target);
    curl_easy_setopt(easy, CURLOPT_URL, text_get(&url));
    text_free(&url);
    curl_easy_setopt(easy, CURLOPT_CUSTOMREQUEST, method);
    curl_easy_setopt(easy, CURLOPT_PATH_AS_IS, 1L);
    curl_easy_setopt(easy, CURLOPT_PROXY, "");
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    /* libcurl sends a request again when a connection that it has reused turns out dead. */
    curl_easy_setopt(easy, CURLOPT_FORBID_REUSE, 1L);
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT_MS, (long)CONNECT_MS);
}

static bool is_host_and_port(const char *address)
{
    return strchr(address, ':') && !strpbrk(address, "/\\@?# ");
}

Call *call_start(Calls *calls, const FleetMember *member, const char *method, const char *target,
                 const Text *body)
{
    Call *call = NEW(Call, 1);
    Text label = {0};
    text_add(&label, "process `%s` (%s)%s%s", member->name, member->id,
             *member->admin_address ? " at " : "", member->admin_address);
    *call = (Call){
        .process = memory_copy_text(member->id), .label = label.bytes, .heard_ms = clock_now_ms()};
    if (!is_host_and_port(member->admin_address)) {
        call_give_up(call, "it has no admin address for its peers");
        return call;
    }
    Transfer *transfer = call->transfer = NEW(Transfer, 1);
    CURL *easy = transfer->easy = curl_easy_init();
    transfer->multi = calls->multi;
    for (const struct curl_slist *line = calls->headers; line; line = line->next)
        transfer->headers = curl_slist_append(transfer->headers, line->data);
    add_header(&transfer->headers, RELAY_HEADER, member->id);
    aim(easy, member->admin_address, method, target);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, transfer->headers);
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, transfer->error);
    curl_easy_setopt(easy, CURLOPT_PRIVATE, call);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, on_bytes);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, call);
    curl_easy_setopt(easy, CURLOPT_PREREQFUNCTION, on_connected);
    curl_easy_setopt(easy, CURLOPT_PREREQDATA, call);
    if (body && body->length) {
        curl_easy_setopt(easy, CURLOPT_POSTFIELDSIZE, (long)body->length);
        curl_easy_setopt(easy, CURLOPT_COPYPOSTFIELDS, body->bytes);
    }
    if (curl_multi_add_handle(calls->multi, easy) != CURLM_OK)
        call_give_up(call, "this process is out of memory or of files");
    return call;
}

static void finish(Call *call, CURLcode result)
{
    Transfer *transfer = call->transfer;
    long status = 0;
    const char *type = NULL;
    curl_easy_getinfo(transfer->easy, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(transfer->easy, CURLINFO_CONTENT_TYPE, &type);
    if (result != CURLE_OK) {
        call_give_up(call, *transfer->error ? transfer->error : curl_easy_strerror(result));
    } else if (!type || strcmp(type, "application/json") != 0) {
        call_give_up(call, "the answer is not that of an admin port");
    } else {
        call->over = true;
        call->status = (unsigned)status;
        let_go(call);
    }
}

void calls_turn(Calls *calls, int most_ms)
{
    int left;
    curl_multi_poll(calls->multi, NULL, 0, most_ms, NULL);
    curl_multi_perform(calls->multi, &left);
    for (const CURLMsg *news; (news = curl_multi_info_read(calls->multi, &left));) {
        char *call = NULL;
        curl_easy_getinfo(news->easy_handle, CURLINFO_PRIVATE, &call);
        finish((Call *)(void *)call, news->data.result);
    }
}

void call_end(Call *call)
{
    if (!call)
        return;
    let_go(call);
    text_free(&call->body);
    text_free(&call->failure);
    free(call->process);
    free(call->label);
    free(call);
}

void call_add_cause(const Call *call, Text *cause)
{
    json_t *answer = call->status ? json_loads(text_get(&call->body), 0, NULL) : NULL;
    const char *error = json_string_value(json_object_get(answer, "error"));
    text_add(cause, "%s", error ? error : text_get(&call->failure));
    json_decref(answer);
}
