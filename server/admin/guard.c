#include "admin/guard.h"

#include <arpa/inet.h>
#include <inttypes.h>
#include <sodium.h>
#include <string.h>
#include <strings.h>

#include "admin/internal.h"
#include "base/clock.h"

enum { LOG_EVERY_MS = 5000 };

/* Hashes are compared, so that the time taken tells nothing of the token, not even its length. */
static void hash_token(uint8_t hash[32], const char *token)
{
    crypto_generichash(hash, 32, (const uint8_t *)token, strlen(token), NULL, 0);
}

/* What every client can put in a header unchanged. */
static bool is_visible_ascii(const char *text)
{
    while (*text > ' ' && *text < 0x7f)
        text++;
    return !*text;
}

bool guard_init(Guard *guard, const char *token, bool on_loopback, Text *error)
{
    guard->needs_token = *token;
    hash_token(guard->token_hash, token);
    if (!*token && !on_loopback)
        text_add(error,
                 "it is not on loopback, so it needs a token in GLOAM_ADMIN_TOKEN, or in the "
                 "file that `admin_token_file` names; `openssl rand -hex 32` makes one");
    else if (*token && (strlen(token) < GUARD_TOKEN_MIN_BYTES || !is_visible_ascii(token)))
        text_add(error,
                 "its token must be at least %d characters of ASCII, with no spaces; "
                 "`openssl rand -hex 32` makes one",
                 GUARD_TOKEN_MIN_BYTES);
    else
        return true;
    return false;
}

/* Browsers say where a request comes from, and pages cannot forge it. They leave out
 * Sec-Fetch-Site over plain HTTP to other machines, and then Origin tells. */
static bool comes_from_another_site(const Request *request)
{
    const char *site = request_header(request, "Sec-Fetch-Site");
    if (site)
        return strcmp(site, "same-origin") != 0 && strcmp(site, "none") != 0;
    const char *origin = request_header(request, "Origin");
    if (!origin)
        return false;
    const char *host = request_header(request, "Host");
    const char *after_scheme = strstr(origin, "://");
    return !host || !after_scheme || strcasecmp(after_scheme + 3, host) != 0;
}

/* A site that points its own name at 127.0.0.1 is, to the browser, of the same origin. Only the
 * Host header gives it away. */
static bool names_loopback(const char *host)
{
    char name[64] = "";
    size_t length = *host == '[' ? strcspn(host, "]") + 1 : strcspn(host, ":");
    if (length < sizeof name)
        snprintf(name, sizeof name, "%.*s", (int)length, host);
    struct in_addr address;
    return strcasecmp(name, "localhost") == 0 || strcmp(name, "[::1]") == 0 ||
           (inet_pton(AF_INET, name, &address) == 1 && ntohl(address.s_addr) >> 24 == 127);
}

/* Anyone can cause these lines, so they are rationed. The URL stays out: it may hold a secret. */
static void note_refusal(GuardRefusals *refusals, const Request *request, const char *reason)
{
    uint64_t count = ++refusals->count, now_ms = clock_now_ms();
    uint_fast64_t until_ms = refusals->quiet_until_ms;
    bool due =
        now_ms >= until_ms &&
        atomic_compare_exchange_strong(&refusals->quiet_until_ms, &until_ms, now_ms + LOG_EVERY_MS);
    LogFields fields = {.event = "admin_refused", .address = request->peer, .reason = reason};
    log_about(request->admin->log, due ? LOG_INFO : LOG_DEBUG, &fields,
              "admin request refused (%s): from %s; %" PRIu64 " so far", reason, request->peer,
              count);
}

static bool bears_token(Guard *guard, const Request *request, Answer *refusal)
{
    const char *header = request_header(request, "Authorization");
    if (!header || strncasecmp(header, "Bearer ", 7) != 0) {
        note_refusal(&guard->no_token, request, "no_token");
        *refusal = answer_error(HTTP_UNAUTHORIZED,
                                "this needs the admin token, as `Authorization: Bearer TOKEN`");
        return false;
    }
    uint8_t hash[sizeof guard->token_hash];
    hash_token(hash, header + 7 + strspn(header + 7, " "));
    if (sodium_memcmp(hash, guard->token_hash, sizeof hash) == 0)
        return true;
    note_refusal(&guard->wrong_token, request, "wrong_token");
    *refusal = answer_error(HTTP_UNAUTHORIZED, "that is not the admin token");
    return false;
}

bool guard_has_room(Guard *guard, const Request *request, Answer *refusal)
{
    if (lobby_held(request->admin->lobby) <= LOBBY_BUSY)
        return true;
    note_refusal(&guard->busy, request, "busy");
    *refusal = answer_error(HTTP_UNAVAILABLE,
                            "%d requests and streams are under way, which is the most; try again",
                            LOBBY_BUSY);
    return false;
}

bool guard_admits(Guard *guard, const Request *request, bool open, Answer *refusal)
{
    const char *mode = request_header(request, "Sec-Fetch-Mode");
    bool follows_link = open && mode && strcmp(mode, "navigate") == 0;
    const char *host = request_header(request, "Host");
    if (!follows_link && comes_from_another_site(request))
        *refusal = answer_error(HTTP_FORBIDDEN, "requests from other sites' pages are refused");
    else if (!guard->needs_token && host && !names_loopback(host))
        *refusal = answer_error(HTTP_FORBIDDEN,
                                "with no admin token, the URL must name localhost or 127.0.0.1");
    else
        return open || !guard->needs_token || bears_token(guard, request, refusal);
    note_refusal(&guard->foreign, request, "cross_site");
    return false;
}
