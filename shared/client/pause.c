/* A world that an operator has paused: its clock stands, and the player makes no moves. */
#include "client/internal.h"

static void resume(GloamClient *client)
{
    double now_ms = (double)client->now_ms;
    timing_release(&client->timing, client->now_ms);
    /* Neither the moves that waited out the pause nor those never made in it are late. */
    for (uint32_t i = 0; i < client->intent.move_count; i++)
        client->intent.moves[i].made_ms = now_ms;
    client->steering.next_ms = now_ms;
}

void pause_take(GloamClient *client, Reader *reader)
{
    Paused news = paused_decode(reader);
    if (!reader_ok(reader))
        return;
    if (news.paused)
        timing_hold(&client->timing, MAX(news.tick, client->tick));
    if (news.paused == client->world.paused)
        return;
    client->world.paused = news.paused;
    if (!news.paused)
        resume(client);
    events_add(client, (GloamEvent){.type = news.paused ? GLOAM_EVENT_PAUSED : GLOAM_EVENT_RESUMED,
                                    .tick = news.tick});
}
