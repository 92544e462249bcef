/* The player's condition, the time of day, and chat. */
#include <assert.h>
#include <math.h>

#include "client/internal.h"

static_assert(GLOAM_CHAT_MAX_BYTES == CHAT_MAX_BYTES && (int)GLOAM_CHAT_OBJECTIVE == CHAT_OBJECTIVE,
              "the library's numbers are the wire's");

void living_take_condition(GloamClient *client, Reader *reader)
{
    WireCondition condition = condition_decode(reader);
    if (condition.gun >= 0)
        catalogue_require(&client->catalogue, reader, GLOAM_TABLE_ITEMS, (uint32_t)condition.gun);
    if (reader_ok(reader))
        client->condition = condition;
}

void living_take_sky(GloamClient *client, Reader *reader)
{
    WireSky sky = sky_decode(reader);
    if (reader_ok(reader))
        client->sky = sky;
}

void living_take_chat(GloamClient *client, Reader *reader)
{
    WireChat chat = chat_decode(reader);
    if (reader_ok(reader))
        events_add_chat(client, &chat);
}

void living_show(GloamClient *client)
{
    const WireCondition *condition = &client->condition;
    double tick = gloam_client_estimated_tick(client, client->now_ms);
    double rate = client->world.tick_rate, passed = fmax(tick - condition->tick, 0);
    client->self.hunger = fix_to_double(condition->hunger);
    client->self.gun = condition->gun;
    client->self.loaded = condition->loaded;
    client->self.reload_seconds = fmax(condition->reload_ticks - passed, 0) / rate;
    client->self.respawn_seconds = fmax(condition->respawn_ticks - passed, 0) / rate;

    const WireSky *sky = &client->sky;
    double days = sky->day_seconds ? fmax(tick - sky->tick, 0) / rate / sky->day_seconds : 0;
    client->world.hour = fmod(fix_to_double(sky->hour) + 24 * days, 24);
    client->world.daylight = fix_to_double(sky->light);
    client->world.view_radius_now = fix_to_double(sky->view_radius);
    client->world.day_seconds = sky->day_seconds;
}

bool gloam_client_say(GloamClient *client, const char *text)
{
    if (client->status != GLOAM_STATUS_PLAYING || !chat_text_is_fit(span_of(text)))
        return false;
    text_clear(&client->out);
    say_encode(&client->out, span_of(text));
    link_send(client, CHANNEL_RELIABLE);
    return true;
}
