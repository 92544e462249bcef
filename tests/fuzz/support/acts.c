#include "fuzz/support/acts.h"

#include <string.h>

#include "access/bans.h"
#include "admin/internal.h"
#include "admin/orders.h"
#include "fuzz/rig/fuzz.h"

/* It takes no orders, so an act that is well formed gets a 503 at once. */
static Admin *admin;
static Log audit_log;

static void check_line(void *taker, LogLevel level, const Text *line)
{
    (void)taker, (void)level;
    FUZZ_CHECK(text_is_printable(line->bytes, line->length - 1));
}

void acts_try(const char *path, char *text)
{
    Text body = {text, (uint32_t)strlen(text), 0};
    admin->server.bans = bans_create();
    bans_note_saved(admin->server.bans, UINT64_MAX);
    Request request = {
        .admin = admin, .method = strstr(path, "/bans/") ? "DELETE" : "POST", .peer = "127.0.0.1"};
    Answer answer = routes_answer(&request, path, &body);
    json_t *told = json_loadb(answer.body.bytes, answer.body.length, 0, NULL);
    FUZZ_CHECK(told);
    if (answer.status >= HTTP_BAD_REQUEST)
        FUZZ_CHECK(json_string_length(json_object_get(told, "error")));
    json_decref(told);
    text_free(&answer.body);
    bans_destroy(admin->server.bans);
}

void acts_start(void)
{
    Text error = {0};
    audit_log = (Log){.take = check_line};
    admin =
        admin_create(&(Settings){.admin = "127.0.0.1:0", .admin_token_file = "", .tick_rate = 20},
                     (AdminServer){"127.0.0.1:1", "open", NULL}, &audit_log, &error);
    FUZZ_CHECK(admin);
    daemon_stop(admin->daemon);
    orders_close(admin->orders);
    PostedWorld world = {.name = "w", .served = true};
    ARRAY_PUSH(admin->board.posting.worlds, world);
}
