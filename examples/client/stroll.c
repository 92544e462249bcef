/* stroll [HOST:PORT]: joins as a guest, says hello, walks for two seconds and looks around. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: for clock_gettime and nanosleep. */
#include <gloam_client.h>
#include <stdio.h>
#include <time.h>

static uint64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

/* A game would draw them, in every frame. */
static void look_around(const GloamClient *client)
{
    const GloamEntity *entity;
    for (uint32_t i = 0; (entity = gloam_client_entity_at(client, i)); i++) {
        double x = 0, y = 0;
        gloam_client_draw_position(client, entity->id, &x, &y);
        printf("%s at %.1f, %.1f\n", gloam_client_kind(client, entity->kind)->name, x, y);
    }
}

int main(int argc, char **argv)
{
    char name[32]; /* A guest's name stays taken until their body has gone. */
    snprintf(name, sizeof name, "Stroller %u", (unsigned)(now_ms() % 100000));
    GloamOptions options = {.size = sizeof options, .name = name, .guest = true};
    options.server = argc > 1 ? argv[1] : "127.0.0.1:7777";
    options.give_up_ms = 5000;
    GloamClient *client = gloam_client_create(&options);
    int status = 0;
    for (uint64_t leave_ms = UINT64_MAX; status == 0 && now_ms() < leave_ms;) {
        gloam_client_steer(client, true, 0, GLOAM_GAIT_WALK, 0); /* East. */
        gloam_client_update(client, now_ms());
        for (const GloamEvent *event; (event = gloam_client_next_event(client));) {
            if (event->type == GLOAM_EVENT_WELCOME) {
                gloam_client_say(client, "Hello!");
                leave_ms = now_ms() + 2000;
            } else if (event->type == GLOAM_EVENT_CHAT) {
                printf("%s: %s\n", event->name, event->text);
            } else if (event->type == GLOAM_EVENT_CLOSED) {
                fprintf(stderr, "%s\n", event->text);
                status = 1;
            }
        }
        nanosleep(&(struct timespec){.tv_nsec = 16000000}, NULL);
    }
    look_around(client);
    gloam_client_destroy(client);
    return status;
}
