/* main.c: gloam-play's arguments. */
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/options.h"
#include "base/text.h"
#include "play/app.h"
#include "play/identity.h"
#include "play/ui/menu.h"

static bool check_text(const char *option, const char *text, size_t most_bytes)
{
    if (!text || (*text && strlen(text) <= most_bytes && text_is_printable(text, strlen(text))))
        return true;
    fprintf(stderr, "gloam-play: --%s takes 1 to %zu bytes of printable UTF-8\n", option,
            most_bytes);
    return false;
}

/* An address that can never work is a mistake in the arguments, and not worth a window. */
static bool check_server(const char *server)
{
    GloamClient *client = gloam_client_create(
        &(GloamOptions){.size = sizeof(GloamOptions), .server = server, .list_only = true});
    const GloamEvent *event = gloam_client_next_event(client);
    bool fine = !event || event->reason != GLOAM_REASON_BAD_OPTIONS;
    if (!fine)
        fprintf(stderr, "gloam-play: --server %s: %s\n", server, event->text);
    gloam_client_destroy(client);
    return fine;
}

int main(int argc, char **argv)
{
    GloamOptions client = {.size = sizeof client,
                           .server = "127.0.0.1:7777",
                           .look_up_names = true,
                           .network_seed = clock_now_ns()};
    const char *font = NULL;
    uint64_t loss = 0, latency = 0, jitter = 0;
    const Option options[] = {
        {"server", "HOST:PORT", "the game port (127.0.0.1:7777), or several with commas",
         .text = &client.server},
        {"world", "NAME", "join this world without the menu", .text = &client.world},
        {"name", "NAME", "who to play as (the last name played)", .text = &client.name},
        {"guest", NULL, "play a character that is not kept", .flag = &client.guest},
        {"loss", "PERCENT", "lose this share of datagrams, each way", .number = &loss, 0, 100},
        {"latency", "MS", "add this to the round trip", .number = &latency, 0, 10000},
        {"jitter", "MS", "vary each datagram's delay by up to this", .number = &jitter, 0, 10000},
        {"font", "FILE", "a TrueType font in place of the system's", .text = &font},
    };
    const Usage usage = {
        .program = "gloam-play",
        .about = "Plays on a Gloam server, in a window. F1 shows the keys.\n"
                 "It asks for a password when the server does, unless one is in\n"
                 "GLOAM_ENTRY_PASSWORD. A token goes in GLOAM_ENTRY_TOKEN. With _FILE\n"
                 "after it, either names a file.\n"
                 "The exit status is 1 if it is closed while it cannot connect.",
        .examples = "  gloam-play\n"
                    "  gloam-play --server example.org:7777 --world manor --name Ada\n"
                    "  gloam-play --guest --latency 150 --jitter 30 --loss 5\n",
        .options = options,
        .option_count = COUNT_OF(options)};
    int status;
    if (!options_read(&usage, argc, argv, NULL, &status))
        return status;
    Words secret;
    if (!check_text("server", client.server, 255) || !check_text("world", client.world, 255) ||
        !check_text("name", client.name, NAME_MOST_BYTES) || !check_server(client.server) ||
        (!client.guest && !identity_secret(client.server, &secret)))
        return EXIT_BAD_INPUT;
    client.secret =
        !client.guest || identity_guest_secret(client.server, &secret) ? secret.text : NULL;
    client.loss_percent = (double)loss;
    client.latency_ms = (uint32_t)latency;
    client.jitter_ms = (uint32_t)jitter;
    return app_run(&client, font);
}
